// Package cdt builds constrained Delaunay triangulations on the lattice.
package cdt

import (
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// None stands for a missing twin or mark.
const None = -1

// A Triangulation covers the whole lattice. Triangle t has the half-edges 3t,
// 3t+1 and 3t+2, and lies to their left.
type Triangulation struct {
	// Points are those given, and after them the four corners of the lattice.
	Points []lattice.Point
	// Origin, Twin and Mark are indexed by half-edge. The caller sets Mark on
	// both halves of a constraint; a marked edge never flips.
	Origin, Twin, Mark []int32

	leaving []int32
	stack   []int32
	crossed []pair
	suspect []pair
}

// Next returns the half-edge after e in its triangle.
func Next(e int32) int32 {
	if uint32(e)%3 == 2 {
		return e - 2
	}
	return e + 1
}

// Prev returns the half-edge before e in its triangle.
func Prev(e int32) int32 {
	if uint32(e)%3 == 0 {
		return e + 2
	}
	return e - 1
}

// New triangulates distinct points that lie strictly within lattice.Limit. It
// is quick when points that are near in the slice are near in the plane.
func New(meter *work.Meter, points []lattice.Point) *Triangulation {
	const far = lattice.Limit
	n := int32(len(points))
	edges := 6*n + 6
	t := &Triangulation{
		Points:  append(points[:n:n], []lattice.Point{{X: -far, Y: -far}, {X: far, Y: -far}, {X: far, Y: far}, {X: -far, Y: far}}...),
		Origin:  append(make([]int32, 0, edges), n, n+1, n+2, n, n+2, n+3),
		Twin:    append(make([]int32, 0, edges), None, None, 3, 2, None, None),
		Mark:    make([]int32, edges),
		leaving: make([]int32, n+4),
	}
	// Ever denser samples keep the flips few even when the points run along a line.
	stride, near := int32(1), int32(0)
	for stride*8 < n {
		stride *= 4
	}
	for coarsest := stride; stride > 0; stride /= 4 {
		for i := int32(0); i < n; i += stride {
			if stride == coarsest || i&(4*stride-1) != 0 {
				meter.Spend(2)
				near = t.locate(t.Points[i], near)
				t.insert(i, near)
			}
		}
	}
	for e, origin := range t.Origin {
		t.leaving[origin], t.Mark[e] = int32(e), None
		meter.Tick(e)
	}
	return t
}

// Outside returns a half-edge on the rim of the lattice.
func (t *Triangulation) Outside() int32 { return t.leaving[len(t.leaving)-1] }

// locate walks to the first half-edge of a triangle that holds p.
func (t *Triangulation) locate(p lattice.Point, e int32) int32 {
	for {
		a, b, c := t.Points[t.Origin[e]], t.Points[t.Origin[e+1]], t.Points[t.Origin[e+2]]
		switch {
		case lattice.Orient(a, b, p) < 0:
			e = t.Twin[e]
		case lattice.Orient(b, c, p) < 0:
			e = t.Twin[e+1]
		case lattice.Orient(c, a, p) < 0:
			e = t.Twin[e+2]
		default:
			return e
		}
		e = int32(uint32(e) / 3 * 3)
	}
}

// insert splits triangle e in three. If the point is on an edge, one of the
// three is flat, and the first flip removes it.
func (t *Triangulation) insert(point, e int32) {
	a, b, c := t.Origin[e], t.Origin[e+1], t.Origin[e+2]
	f := int32(len(t.Origin))
	g := f + 3
	t.Origin[e+2] = point
	t.Origin = append(t.Origin, b, c, point, c, a, point)
	t.Twin = append(t.Twin, None, g+2, e+1, None, e+2, f+1)
	t.join(f, t.Twin[e+1])
	t.join(g, t.Twin[e+2])
	t.Twin[e+1], t.Twin[e+2] = f+2, g+1

	stack := append(t.stack[:0], e, f, g)
	for len(stack) > 0 {
		e = stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if twin := t.Twin[e]; twin != None && t.breaksDelaunay(e) {
			t.flip(e)
			stack = append(stack, e, Next(twin))
		}
	}
	t.stack = stack
}

func (t *Triangulation) breaksDelaunay(e int32) bool {
	twin := t.Twin[e]
	return lattice.InCircle(t.Points[t.Origin[e]], t.Points[t.Origin[twin]],
		t.Points[t.Origin[Prev(e)]], t.Points[t.Origin[Prev(twin)]])
}

// flip swaps the diagonal e for the other one, which is then Prev(e). The
// half-edges e and its old twin take over the sides that Prev held.
func (t *Triangulation) flip(e int32) {
	twin := t.Twin[e]
	before, twinBefore := Prev(e), Prev(twin)
	t.Origin[e], t.Origin[twin] = t.Origin[twinBefore], t.Origin[before]
	t.join(e, t.Twin[twinBefore])
	t.join(twin, t.Twin[before])
	t.join(before, twinBefore)
}

func (t *Triangulation) join(e, twin int32) {
	t.Twin[e] = twin
	if twin != None {
		t.Twin[twin] = e
	}
}
