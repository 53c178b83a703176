package collider

import (
	"fmt"
	"math"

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
	s.site.WallsIn(bounds, func(wall int32) {
		side := s.site.Segment(wall)
		middle := side.A.Lerp(side.B, 0.5)
		// A wall on the outline itself may have its obstacle to either side.
		behind := middle.Add(side.A.Sub(side.B).Unit().Perp().Scale(3 * lattice.Tolerance))
		found = found || deep(side.A) || deep(middle) || deep(behind) && len(s.site.Footing(make([]mesh.Spot, 0, 4), behind)) == 0
	})
	return found
}
