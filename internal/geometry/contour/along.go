package contour

import (
	"iter"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// SharedWith yields the stretches of the figure's outline that another has too, within the
// tolerance, with its ground on the same side. Each figure comes with its bounds.
func (f *Figure) SharedWith(bounds geom.Rect, g *Figure, gBounds geom.Rect) iter.Seq[geom.Segment] {
	return func(yield func(geom.Segment) bool) {
		theirs := g.edgesNear(bounds)
		if len(theirs) == 0 {
			return
		}
		tree := bvh.OfSegments(theirs)
		for _, edge := range f.edgesNear(gBounds) {
			if !tree.Search(geom.BoundsOf(edge.A, edge.B).Grow(lattice.Tolerance).Intersects, func(i int) bool {
				stretch, shared := partAlong(edge, theirs[i])
				return !shared || yield(stretch)
			}) {
				return
			}
		}
	}
}

// AppendOutside appends a curve round the skin that lies outside a stretch of outline, with its mitres.
func AppendOutside(dst []Vertex, stretch geom.Segment, skin float64) []Vertex {
	along := stretch.B.Sub(stretch.A).Unit()
	a, b := stretch.A.Sub(along.Scale(Reach(0, skin))), stretch.B.Add(along.Scale(Reach(0, skin)))
	out := along.Perp().Scale(-skin - 2)
	return append(dst, Vertex{At: b}, Vertex{At: a}, Vertex{At: a.Add(out)}, Vertex{At: b.Add(out)})
}

// edgesNear returns at least those edges of the figure's outline, with no skin, that come near a rectangle.
func (f *Figure) edgesNear(r geom.Rect) (edges []geom.Segment) {
	var spare []Vertex
	r = r.Grow(lattice.Tolerance)
	f.Near(&bvh.Tree{Leaves: []geom.Rect{r}}, Reach(0, 0), &spare, func(_ int, s Stroke) {
		curve := s.Ring
		if s.Pen > 0 {
			curve = s.Grow(nil, 0, 0)
		}
		for i, v := range curve {
			if edge := (geom.Segment{A: v.At, B: curve[(i+1)%len(curve)].At}); r.Intersects(Bounds([]Vertex{v, {At: edge.B}})) {
				edges = append(edges, edge)
			}
		}
	})
	return edges
}

// partAlong returns the part of s that t runs along, if it does.
func partAlong(s, t geom.Segment) (geom.Segment, bool) {
	along := s.B.Sub(s.A).Unit()
	low, high := max(t.A.Sub(s.A).Dot(along), 0), min(t.B.Sub(s.A).Dot(along), s.Len())
	part := geom.Segment{A: s.A.Add(along.Scale(low)), B: s.A.Add(along.Scale(high))}
	return part, high-low > lattice.Tolerance && max(t.Dist(part.A), t.Dist(part.B)) <= lattice.Tolerance
}
