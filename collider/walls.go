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

// AppendWalls appends each piece of the outline that touches a rectangle.
func (s *Space) AppendWalls(dst []Wallside, near geom.Rect) []Wallside {
	s.site.WallsIn(lattice.Around(s.frame.RectIn(near)), func(wall int32) { dst = append(dst, Wallside{s.site.Mesh, wall}) })
	return dst
}

// Outlines returns the whole outline as rings, which never cross. Free ground is
// what an odd number of them enclose.
func (s *Space) Outlines() [][]geom.Vec {
	var rings [][]geom.Vec
	traced := make([]bool, s.site.Size())
	for face := range s.site.Faces() {
		for i, edge := range s.site.Sides(face) {
			var ring []geom.Vec
			for wall := face + int32(i); edge.Twin == mesh.None && !traced[wall]; wall = s.site.WallAfter(wall) {
				traced[wall], ring = true, append(ring, s.frame.Out(s.site.Edge(wall).From.Vec()))
			}
			if ring != nil {
				rings = append(rings, ring)
			}
		}
	}
	return rings
}
