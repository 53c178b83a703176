package overlay

import (
	"slices"
	"sync"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// A segment is one edge of a ring.
type segment struct {
	a, b lattice.Point
	// index is that of a among the points of the rings.
	index int32
}

func (s *segment) box() lattice.Box { return lattice.BoxOf(s.a, s.b) }

// A splitter halves the plane until few segments are left in each cell, so
// that all pairs of them can be tried. Cells are visited neighbour after
// neighbour, and every lattice point near a segment is in exactly one.
type splitter struct {
	// reach is how near to a cell a segment must come to be listed in it.
	reach int32
	// visit returns false to stop.
	visit func(cell lattice.Box, segments []segment) bool
	stack []segment
	meter *work.Meter
}

const (
	leafPoints   = 12
	leafSegments = 48
	// Bundles of parallel segments never come apart; give up on them after so many halvings.
	maxStalls = 3
)

// stacks is a [sync.Pool], which lets go of a whole world's stack in time.
var stacks = sync.Pool{New: func() any { return new([]segment) }}

func forEachLeaf(meter *work.Meter, segments []segment, reach int32, visit func(lattice.Box, []segment) bool) {
	if len(segments) == 0 {
		return
	}
	cell := segments[0].box()
	for i := range segments {
		cell = cell.Union(segments[i].box())
	}
	stack := stacks.Get().(*[]segment)
	s := splitter{meter: meter, reach: reach, visit: visit, stack: append(slices.Grow((*stack)[:0], 9*len(segments)/4+4*leafSegments), segments...)}
	s.split(cell, 0, len(segments), 0)
	*stack = s.stack
	stacks.Put(stack)
}

// split handles the segments from stack[first] on, of which points start in the cell.
func (s *splitter) split(cell lattice.Box, first, points, stalls int) bool {
	last := len(s.stack)
	count, size := last-first, cell.Max.Sub(cell.Min)
	if size == (lattice.Point{}) || points <= leafPoints && (count <= leafSegments || stalls >= maxStalls) {
		return count == 0 || s.visit(cell, s.stack[first:])
	}
	halves := [2]lattice.Box{cell, cell}
	if size.X >= size.Y {
		halves[0].Max.X = cell.Min.X + size.X/2
		halves[1].Min.X = halves[0].Max.X + 1
	} else {
		halves[0].Max.Y = cell.Min.Y + size.Y/2
		halves[1].Min.Y = halves[0].Max.Y + 1
	}
	s.meter.Spend(1)
	for _, half := range halves {
		near, inside := half.Grow(s.reach), 0
		for i, seg := range s.stack[first:last] {
			s.meter.Tick(4*i + 3)
			if half.Contains(seg.a) {
				inside++
			} else if !near.Meets(seg.a, seg.b) {
				continue
			}
			s.stack = append(s.stack, seg)
		}
		stalled := 0
		if 10*(len(s.stack)-last) > 9*count {
			stalled = stalls + 1
		}
		// A small edit in a vast world goes down many levels that part nothing. Those need no copy.
		from := last
		if len(s.stack)-last == count {
			from, s.stack = first, s.stack[:last]
		}
		if !s.split(half, from, inside, stalled) {
			return false
		}
		s.stack = s.stack[:last]
	}
	return true
}
