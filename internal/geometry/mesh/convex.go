package mesh

import (
	"errors"
	"math"
	"slices"

	"github.com/gridless/gridless/internal/geometry/cdt"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A draft is an outline cut into strictly convex faces, not yet in a mesh. Its
// half-edges are those of a triangulation; Mark is twice the number of a line,
// plus one on the line's right.
type draft struct {
	*cdt.Triangulation
	lines []Line
	// label, deadEnd, parent and sides are indexed by triangle.
	label   []int32
	deadEnd []bool
	parent  []int32
	sides   []uint8
	// next and prev link the faces' half-edges; next is None where one was merged away.
	next, prev []int32
}

var errLeak = errors.New("the outline is not closed")

func newDraft(outline Outline) (*draft, error) {
	outline = outline.simplified()
	d := &draft{Triangulation: cdt.New(outline.Vertices), lines: outline.Lines}
	for i, line := range d.lines {
		e, err := d.Constrain(line.A, line.B)
		if err != nil {
			return nil, err
		}
		if d.Mark[e] != cdt.None {
			return nil, errLeak
		}
		d.Mark[e], d.Mark[d.Twin[e]] = int32(2*i), int32(2*i+1)
	}
	if err := d.paint(); err != nil {
		return nil, err
	}
	d.findDeadEnds()
	d.merge()
	return d, nil
}

func (d *draft) labelBeside(mark int32) int32 {
	if mark&1 == 0 {
		return d.lines[mark/2].Left
	}
	return d.lines[mark/2].Right
}

// paint spreads the lines' labels over the triangles, and checks that they agree.
func (d *draft) paint() error {
	d.label = slices.Repeat([]int32{Solid}, len(d.Origin)/3)
	var stack []int32
	for seed, mark := range d.Mark {
		if mark == cdt.None || d.label[seed/3] != Solid || d.labelBeside(mark) == Solid {
			continue
		}
		label := d.labelBeside(mark)
		d.label[seed/3] = label
		for stack = append(stack, int32(seed/3)); len(stack) > 0; {
			triangle := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for e := 3 * triangle; e < 3*triangle+3; e++ {
				twin, mark := d.Twin[e], d.Mark[e]
				if twin == cdt.None || mark != cdt.None && d.labelBeside(mark) != label {
					return errLeak
				}
				if mark == cdt.None && d.label[twin/3] == Solid {
					d.label[twin/3] = label
					stack = append(stack, twin/3)
				}
			}
		}
	}
	return nil
}

// findDeadEnds peels off, again and again, the triangles with one way out.
func (d *draft) findDeadEnds() {
	d.deadEnd = make([]bool, len(d.label))
	for first := range d.label {
		for triangle := int32(first); d.label[triangle] != Solid && !d.deadEnd[triangle]; {
			ways, onward := 0, triangle
			for e := 3 * triangle; e < 3*triangle+3; e++ {
				if mark := d.Mark[e]; mark != cdt.None && d.lines[mark/2].portal {
					ways += 2
				} else if other := d.Twin[e] / 3; d.label[other] != Solid && !d.deadEnd[other] {
					ways, onward = ways+1, other
				}
			}
			if ways > 1 {
				break
			}
			d.deadEnd[triangle], triangle = true, onward
		}
	}
}

// merge removes diagonals, the longest first, wherever the face stays strictly
// convex. Dead ends stay apart from thoroughfares, so that a search can skip them.
func (d *draft) merge() {
	d.next, d.prev = make([]int32, len(d.Origin)), make([]int32, len(d.Origin))
	d.parent, d.sides = make([]int32, len(d.label)), make([]uint8, len(d.label))
	diagonals := make([]uint64, 0, len(d.label))
	for triangle, label := range d.label {
		d.parent[triangle], d.sides[triangle] = int32(triangle), 3
		for e := int32(3 * triangle); e < int32(3*triangle+3); e++ {
			if d.next[e] = None; label == Solid {
				continue
			}
			d.next[e], d.prev[e] = cdt.Next(e), cdt.Prev(e)
			if twin := d.Twin[e]; e < twin && d.Mark[e] == cdt.None && d.deadEnd[triangle] == d.deadEnd[twin/3] {
				length := float32(d.point(e).Dist(d.point(twin)))
				diagonals = append(diagonals, uint64(^math.Float32bits(length))<<32|uint64(e))
			}
		}
	}
	slices.Sort(diagonals)
	for _, key := range diagonals {
		e := int32(uint32(key))
		twin := d.Twin[e]
		if !d.staysConvex(e, twin) || !d.staysConvex(twin, e) {
			continue
		}
		one, other := d.faceOf(e), d.faceOf(twin)
		if d.sides[one]+d.sides[other]-2 > MaxSides {
			continue
		}
		d.parent[other], d.sides[one] = one, d.sides[one]+d.sides[other]-2
		d.next[d.prev[e]], d.prev[d.next[twin]] = d.next[twin], d.prev[e]
		d.next[d.prev[twin]], d.prev[d.next[e]] = d.next[e], d.prev[twin]
		d.next[e], d.next[twin] = None, None
	}
}

func (d *draft) point(e int32) lattice.Point { return d.Points[d.Origin[e]] }

// staysConvex looks at the corner that would be left at the start of e.
func (d *draft) staysConvex(e, twin int32) bool {
	return lattice.Orient(d.point(d.prev[e]), d.point(e), d.point(d.next[d.next[twin]])) > 0
}

func (d *draft) faceOf(e int32) int32 {
	face := e / 3
	for d.parent[face] != face {
		d.parent[face] = d.parent[d.parent[face]]
		face = d.parent[face]
	}
	return face
}

// faces returns a half-edge of each face. Faces that lie near each other come
// near each other, and dead ends last, which keeps a search in the cache.
func (d *draft) faces() []int32 {
	bucketOf := func(e int) int32 {
		if d.deadEnd[e/3] {
			return d.Origin[e] + int32(len(d.Points))
		}
		return d.Origin[e]
	}
	var firsts []int32
	listed := make([]bool, len(d.label))
	starts := make([]int32, 2*len(d.Points)+1)
	for e, next := range d.next {
		if next == None {
			continue
		}
		if face := d.faceOf(int32(e)); !listed[face] {
			listed[face], firsts = true, append(firsts, int32(e))
			starts[bucketOf(e)+1]++
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := make([]int32, len(firsts))
	for _, e := range firsts {
		sorted[starts[bucketOf(int(e))]] = e
		starts[bucketOf(int(e))]++
	}
	return sorted
}
