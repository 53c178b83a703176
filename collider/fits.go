package collider

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// Fits reports whether all of a shape lies on free ground; touching is fine. To ask
// whether a house may stand somewhere, use a mover that keeps off what can't be built
// on. Its radius is the room that the house must leave. The error is for a bad shape.
func (s *Space) Fits(shape Shape) (bool, error) {
	if err := checkShape(s.frame, shape); err != nil {
		return false, fmt.Errorf("collider: %w", err)
	}
	if within, bounds := s.snapshot.bounds.Grow(s.Tolerance()), shape.Bounds(); !within.Contains(bounds.Min) || !within.Contains(bounds.Max) {
		return false, nil
	}
	strokes, err := areaOf(s.frame, shape.parts).Inside()
	if err != nil {
		return false, fmt.Errorf("collider: %w", err)
	}
	for _, part := range shape.parts {
		if part.Form != PolygonForm && s.Check(part.Points) != nil {
			return false, nil
		}
	}
	for _, stroke := range strokes {
		// The first corner is passed once more, lest a thin wall slip in there.
		walk := make([]geom.Vec, len(stroke.Ring)+2)
		for i := range walk {
			walk[i] = s.frame.Out(stroke.Ring[i%len(stroke.Ring)].At)
		}
		if s.Check(walk) != nil {
			return false, nil
		}
	}
	return !s.enclosesObstacle(strokes, lattice.Around(s.frame.RectIn(shape.Bounds())).Grow(lattice.Tolerance)), nil
}

// enclosesObstacle looks within an outline that no wall crosses.
func (s *Space) enclosesObstacle(strokes []contour.Stroke, bounds lattice.Box) (found bool) {
	deep := func(p geom.Vec) bool {
		winding, least := 0, math.Inf(1)
		for _, stroke := range strokes {
			winding, least = winding+contour.Winding(stroke.Ring, p), min(least, distToCurve(stroke.Ring, p))
		}
		return winding > 0 && least > lattice.Tolerance
	}
	s.site.EdgesIn(s.site.On, bounds, func(wall int32) {
		side := s.site.Segment(wall)
		middle := side.A.Lerp(side.B, 0.5)
		// A wall on the outline itself may have its obstacle to either side.
		behind := middle.Add(side.A.Sub(side.B).Unit().Perp().Scale(3 * lattice.Tolerance))
		found = found || deep(side.A) || deep(middle) || deep(behind) && len(s.site.FootingOn(make([]mesh.Spot, 0, 4), s.site.On, behind)) == 0
		if s.site.Edge(wall).Twin != mesh.None {
			found = found || crossesDeeply(strokes, side, deep)
		}
	})
	return found
}

// crossesDeeply reports whether a seam, which stops no walk, passes through an outline.
func crossesDeeply(strokes []contour.Stroke, seam geom.Segment, deep func(geom.Vec) bool) bool {
	along := seam.B.Sub(seam.A)
	shares := []float64{0, 1}
	for _, stroke := range strokes {
		for i, v := range stroke.Ring {
			edge := stroke.Ring[(i+1)%len(stroke.Ring)].At.Sub(v.At)
			if share := v.At.Sub(seam.A).Cross(edge) / along.Cross(edge); share > 0 && share < 1 {
				shares = append(shares, share)
			}
		}
	}
	slices.Sort(shares)
	for i := 1; i < len(shares); i++ {
		if deep(seam.A.Lerp(seam.B, (shares[i-1]+shares[i])/2)) {
			return true
		}
	}
	return false
}
