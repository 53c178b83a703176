package contour

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// RunsAlong reports whether two figures have a stretch of outline in common, within
// the tolerance, with their ground on the same side of it. Each comes with its bounds.
func (f *Figure) RunsAlong(bounds geom.Rect, g *Figure, gBounds geom.Rect) bool {
	theirs := g.edgesNear(bounds)
	if len(theirs) == 0 {
		return false
	}
	tree := bvh.OfSegments(theirs)
	for _, edge := range f.edgesNear(gBounds) {
		if !tree.Search(geom.BoundsOf(edge.A, edge.B).Grow(lattice.Tolerance).Intersects, func(i int) bool { return !runsAlong(edge, theirs[i]) }) {
			return true
		}
	}
	return false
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

func runsAlong(s, t geom.Segment) bool {
	along := s.B.Sub(s.A).Unit()
	low, high := max(t.A.Sub(s.A).Dot(along), 0), min(t.B.Sub(s.A).Dot(along), s.Len())
	return high-low > lattice.Tolerance && max(t.Dist(s.A.Add(along.Scale(low))), t.Dist(s.A.Add(along.Scale(high)))) <= lattice.Tolerance
}
