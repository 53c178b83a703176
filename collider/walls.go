package collider

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Wallside is one straight piece of the outline of a [Space]. It is
// comparable. The zero Wallside is none, and its methods return zero values.
type Wallside struct {
	mesh *mesh.Mesh
	edge int32
}

// Segment returns the piece, on the outside of the skin. Free ground lies to the
// side that [geom.Vec.Perp] of B − A points to.
func (w Wallside) Segment() geom.Segment {
	if w.mesh == nil {
		return geom.Segment{}
	}
	s := w.mesh.Segment(w.edge)
	return geom.Segment{A: w.mesh.Frame.Out(s.A), B: w.mesh.Frame.Out(s.B)}
}

// Next returns the piece that starts where this one ends. Going on leads round
// the obstacle and back; shapes that touch are one obstacle.
func (w Wallside) Next() Wallside {
	if w.mesh != nil {
		w.edge = w.mesh.WallAfter(w.edge)
	}
	return w
}

// Prev returns the piece that ends where this one starts.
func (w Wallside) Prev() Wallside {
	if w.mesh != nil {
		w.edge = w.mesh.WallBefore(w.edge)
	}
	return w
}

// AppendWalls appends each piece of the sheet's outline that touches a rectangle. Seams are none.
func (s *Space) AppendWalls(dst []Wallside, near geom.Rect) []Wallside {
	s.site.EdgesIn(s.site.On, lattice.Around(s.frame.RectIn(near)), func(e int32) {
		if s.site.Edge(e).Twin == mesh.None {
			dst = append(dst, Wallside{s.site.Mesh, e})
		}
	})
	return dst
}

// Outlines returns the sheet's whole outline, its seams included, as rings that never cross. Free
// ground is what an odd number of them enclose.
func (s *Space) Outlines() (rings [][]geom.Vec) {
	var faces mesh.Set
	near := lattice.Around(s.frame.Guard)
	if deck := s.ground.item(s.Deck(), deckRole); deck != nil {
		near = lattice.Around(s.frame.RectIn(deck.bounds).Grow(2 * seamSlack(s.frame)))
	}
	for face := range s.site.FacesNear(near) {
		if s.site.Sheet(face) == s.site.On {
			faces.Add(face)
		}
	}
	s.site.TraceRims(nil, &faces, func(edges []int32) {
		ring := make([]geom.Vec, len(edges))
		for i, e := range edges {
			ring[i] = s.frame.Out(s.site.Edge(e).From.Vec())
		}
		rings = append(rings, ring)
	})
	return rings
}
