// Package visibility finds what a beam of rays sees of a mesh, by triangular
// expansion (Bungiu, Hemmer, Hershberger, Huang and Kröller, 2014) over convex
// faces. It is exact, and its time grows only with what is seen.
//
// A beam is a visibility cone from one point, or a strip of parallel rays. It
// is closed and never of zero width, so what lies along a ray beyond a corner
// that the ray grazes may be left out.
package visibility

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Ray bounds a beam. Through is a cone's apex, or any point of a strip's ray.
type Ray struct{ Through, Toward lattice.Point }

// Side is positive if p lies left of the ray, and 0 if on its line.
func (r Ray) Side(p lattice.Point) int64 { return r.Toward.Cross(p.Sub(r.Through)) }

// Meet returns where the ray's line crosses that of a segment, which must not be parallel to it.
func (r Ray) Meet(s geom.Segment) geom.Vec {
	toward := r.Toward.Vec()
	return s.A.Lerp(s.B, toward.Cross(r.Through.Vec().Sub(s.A))/toward.Cross(s.B.Sub(s.A)))
}

// A Window is the part of a half-edge, between two rays, by which a beam leaves a face.
type Window struct {
	Edge        int32
	Right, Left Ray
}

// Segment returns the window as a part of its half-edge, however slantwise the rays meet that.
func (w Window) Segment(m *mesh.Mesh) geom.Segment {
	from, to := m.Ends(w.Edge)
	meet := func(r Ray) geom.Vec {
		before, after := float64(r.Side(from)), float64(r.Side(to))
		return from.Vec().Lerp(to.Vec(), before/(before-after))
	}
	return geom.Segment{A: meet(w.Right), B: meet(w.Left)}
}

// A Visitor is told what a sweep sees.
type Visitor interface {
	// Corner is called, perhaps more than once, for each half-edge whose first
	// point is a reflex vertex in the beam.
	Corner(edge int32)
	// Window is called for each window, on walls too, from right to left. If it
	// is a portal and the answer is true, what lies beyond comes next.
	Window(w Window) (enter bool)
}

// A Sweep keeps its memory from one beam to the next. The zero Sweep is ready.
type Sweep struct {
	faces []int32
	first []Window
}

// Around looks from a spot in every direction. Faces that share the spot are
// taken in no particular order.
func (s *Sweep) Around(m *mesh.Mesh, from mesh.Spot, visitor Visitor) {
	b := beam{Mesh: m, visitor: visitor, apex: from.At}
	s.faces = m.AppendFacesAt(s.faces[:0], from)
	for _, face := range s.faces {
		if !m.Holds(face, from.At) {
			continue
		}
		sides := m.Sides(face)
		for i := range sides {
			edge, start, end := face+int32(i), sides[i].From, sides[(i+1)%len(sides)].From
			if sides[i].Flags&mesh.Reflex != 0 {
				visitor.Corner(edge)
			}
			if right := b.through(start); right.Side(end) > 0 {
				b.leave(&sides[i], Window{edge, right, b.through(end)})
			}
		}
	}
}

// Cone looks from a spot between two directions, left being less than half a turn from right.
func (s *Sweep) Cone(m *mesh.Mesh, from mesh.Spot, right, left lattice.Point, visitor Visitor) {
	s.faces = m.AppendFacesAt(s.faces[:0], from)
	s.faces = slices.DeleteFunc(s.faces, func(face int32) bool { return !m.Holds(face, from.At) })
	s.start(&beam{Mesh: m, visitor: visitor, apex: from.At}, Ray{from.At, right}, Ray{from.At, left})
}

// Strip looks in one direction from all points of a segment that lies in a face.
func (s *Sweep) Strip(m *mesh.Mesh, face int32, right, left, toward lattice.Point, visitor Visitor) {
	if r := (Ray{right, toward}); r.Side(left) > 0 {
		s.faces = append(s.faces[:0], face)
		s.start(&beam{Mesh: m, visitor: visitor, toward: toward}, r, Ray{left, toward})
	}
}

// start sends a beam out of the faces in which it begins.
func (s *Sweep) start(b *beam, right, left Ray) {
	s.first = s.first[:0]
	for _, face := range s.faces {
		sides := b.Sides(face)
		for i := range sides {
			edge, start, end := face+int32(i), sides[i].From, sides[(i+1)%len(sides)].From
			if sides[i].Flags&mesh.Reflex != 0 && start != right.Through && right.Side(start) >= 0 && left.Side(start) <= 0 {
				b.visitor.Corner(edge)
			}
			w := Window{edge, b.through(start), b.through(end)}
			switch side := right.Side(start); {
			case w.Right.Side(end) <= 0:
				continue
			case side <= 0 && right.Side(end) > 0:
				w.Right = right
			case side < 0 || left.Side(start) >= 0:
				continue
			}
			if left.Side(end) >= 0 {
				w.Left = left
			}
			s.first = append(s.first, w)
		}
	}
	slices.SortFunc(s.first, func(v, w Window) int {
		// One of the two terms is 0: a cone's rays share their point, and a strip's their direction.
		return cmp.Compare(0, v.Right.Toward.Cross(w.Right.Toward)+v.Right.Side(w.Right.Through))
	})
	for _, w := range s.first {
		b.leave(b.Edge(w.Edge), w)
	}
}

// A beam is a cone from an apex or, if it has a direction, a strip.
type beam struct {
	*mesh.Mesh
	visitor      Visitor
	apex, toward lattice.Point
}

func (b *beam) through(p lattice.Point) Ray {
	if b.toward == (lattice.Point{}) {
		return Ray{b.apex, p.Sub(b.apex)}
	}
	return Ray{p, b.toward}
}

// leave shows the visitor a window, and carries the beam over the face beyond.
// Seen from the portal, that face's far sides run from right to left.
func (b *beam) leave(edge *mesh.Edge, w Window) {
	if !b.visitor.Window(w) || edge.Twin == mesh.None {
		return
	}
	face := b.FaceOf(edge.Twin)
	sides, entry := b.Sides(face), int(edge.Twin-face)
	after := func(i int) int {
		if i+1 == len(sides) {
			return 0
		}
		return i + 1
	}
	i := after(entry)
	pastRight, pastLeft := w.Right.Side(sides[i].From), w.Left.Side(sides[i].From)
	for pastLeft <= 0 {
		if pastRight >= 0 && sides[i].Flags&mesh.Reflex != 0 {
			b.visitor.Corner(face + int32(i))
		}
		if i == entry {
			return
		}
		next := after(i)
		endPastRight, endPastLeft := w.Right.Side(sides[next].From), w.Left.Side(sides[next].From)
		if endPastRight > 0 && pastLeft < 0 {
			onward := Window{face + int32(i), w.Right, w.Left}
			if pastRight > 0 {
				onward.Right = b.through(sides[i].From)
			}
			if endPastLeft < 0 {
				onward.Left = b.through(sides[next].From)
			}
			b.leave(&sides[i], onward)
		}
		if pastLeft == 0 && endPastLeft != 0 {
			return
		}
		i, pastRight, pastLeft = next, endPastRight, endPastLeft
	}
}
