// Package cells turns sets of unit squares into few polygons.
package cells

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/disjoint"
)

// A Run is the cells From ≤ x < To of row Y.
type Run struct{ Y, From, To int32 }

// Append adds a cell, as part of the last run if it continues that.
func Append(runs []Run, x, y int) []Run {
	if last := len(runs) - 1; last >= 0 && runs[last].Y == int32(y) && runs[last].To == int32(x) {
		runs[last].To++
		return runs
	}
	return append(runs, Run{int32(y), int32(x), int32(x + 1)})
}

// Count returns the number of cells in the runs.
func Count(runs []Run) (cells int) {
	for _, run := range runs {
		cells += int(run.To - run.From)
	}
	return cells
}

// A Patch is the rings of cells that are joined by their sides: the outer
// ring, then the holes. A ring may touch itself or another at a corner.
type Patch [][]geom.Vec

// Trace outlines the union of the runs, which it reorders. No ring has a point
// in line with its neighbours. Time and memory follow the runs, not the area.
// It gives up, with false, once there are more corners than most.
func Trace(runs []Run, most int) ([]Patch, bool) { return trace(runs, most, 1) }

// TraceJoiningCorners is Trace without a limit, in which cells that meet at a corner are one patch.
func TraceJoiningCorners(runs []Run) []Patch {
	patches, _ := trace(runs, math.MaxInt, 0)
	return patches
}

func trace(runs []Run, most int, firstSide int32) ([]Patch, bool) {
	t := tracer{runs: Merged(runs), firstSide: firstSide}
	t.up, t.down, t.joined = make([]int32, 2*len(t.runs)), make([]int32, 2*len(t.runs)), disjoint.New(len(t.runs))
	var above span
	for above.end < int32(len(t.runs)) {
		row := span{above.end, above.end}
		for row.end < int32(len(t.runs)) && t.runs[row.end].Y == t.runs[row.start].Y {
			row.end++
		}
		if above.end > 0 && t.runs[above.start].Y+1 != t.runs[row.start].Y {
			t.joinRows(above, span{})
			above = span{}
		}
		t.joinRows(above, row)
		above = row
	}
	t.joinRows(above, span{})
	if t.corners > most {
		return nil, false
	}
	return t.patches(), true
}

// Holds reports whether merged runs hold a cell.
func Holds(runs []Run, x, y int) bool {
	i := sort.Search(len(runs), func(i int) bool { return int(runs[i].Y) > y || int(runs[i].Y) == y && int(runs[i].To) > x })
	return i < len(runs) && int(runs[i].Y) == y && int(runs[i].From) <= x
}

// CountShared returns how many cells of some runs are also in merged ones.
func CountShared(runs, merged []Run) (count int) {
	for _, run := range runs {
		for x := run.From; x < run.To; x++ {
			if Holds(merged, int(x), int(run.Y)) {
				count++
			}
		}
	}
	return count
}

// Merged sorts runs and joins those that touch, in place.
func Merged(runs []Run) []Run {
	slices.SortFunc(runs, func(a, b Run) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.From, b.From)) })
	out := runs[:0]
	for _, run := range runs {
		if last := len(out) - 1; last >= 0 && out[last].Y == run.Y && out[last].To >= run.From {
			out[last].To = max(out[last].To, run.To)
		} else if run.From < run.To {
			out = append(out, run)
		}
	}
	return out
}

// span is the runs of one row.
type span struct{ start, end int32 }

// A tracer works on the sides of runs: 2i is the left of run i, and 2i+1 its right.
type tracer struct {
	runs []Run
	// up and down give the side that the outline goes on to from a side's top and bottom.
	up, down []int32
	// joined has the runs of each patch; a patch's root is its first run.
	joined  disjoint.Sets
	corners int
	// firstSide is 1 or 0: whether the right or the left side goes first where cells meet only at a corner.
	firstSide int32
}

func (t *tracer) x(side int32) int32 {
	if side&1 == 0 {
		return t.runs[side/2].From
	}
	return t.runs[side/2].To
}

// joinRows draws the outline along the line between two rows. Taken from left
// to right, the sides that end on that line pair up. Where cells meet only at
// a corner, taking the right side first keeps the two apart.
func (t *tracer) joinRows(above, below span) {
	a, b := 2*above.start, 2*below.start
	next := func() (side int32, onward *int32) {
		takeAbove := b == 2*below.end || a < 2*above.end && (t.x(a) < t.x(b) || t.x(a) == t.x(b) && a&1 == t.firstSide)
		if a&1 == 1 && b&1 == 1 { // Inside a run of each row.
			t.joined.Join(a/2, b/2)
		}
		if takeAbove {
			a++
			return a - 1, &t.down[a-1]
		}
		b++
		return b - 1, &t.up[b-1]
	}
	for a < 2*above.end || b < 2*below.end {
		left, fromLeft := next()
		right, fromRight := next()
		*fromLeft, *fromRight = right, left
		if t.x(left) != t.x(right) {
			t.corners += 2
		}
	}
}

func (t *tracer) patches() []Patch {
	var patches []Patch
	patchOf, walked := make([]int32, len(t.runs)), make([]bool, len(t.up))
	for side := range int32(len(walked)) {
		if walked[side] {
			continue
		}
		root := t.joined.Root(side / 2)
		if side == 2*root {
			patchOf[root] = int32(len(patches))
			patches = append(patches, nil)
		}
		patches[patchOf[root]] = append(patches[patchOf[root]], t.ring(side, walked))
	}
	return patches
}

// ring follows an outline up left sides and down right sides.
func (t *tracer) ring(side int32, walked []bool) []geom.Vec {
	var ring []geom.Vec
	for !walked[side] {
		walked[side] = true
		next, y := t.up[side], float64(t.runs[side/2].Y)
		if side&1 == 1 {
			next, y = t.down[side], y+1
		}
		if from, to := t.x(side), t.x(next); from != to {
			ring = append(ring, geom.V(float64(from), y), geom.V(float64(to), y))
		}
		side = next
	}
	return ring
}
