package collider

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// Centroid returns the centre of the shape's area or, if it has none, of its
// lines. It need not lie in a concave shape.
func (s Shape) Centroid() geom.Vec {
	if s.Validate() != nil {
		return geom.Vec{}
	}
	bounds := s.Bounds()
	if len(s.parts) == 1 && s.parts[0].Form == CircleForm {
		return s.parts[0].Points[0]
	}
	// Moments are taken about a near point, lest a far origin swallow the digits.
	origin := bounds.Center()
	var moment geom.Vec
	weight := 0.0
	for _, ring := range s.areaRings(bounds) {
		for i := range ring {
			a, b := ring[i].Sub(origin), ring[(i+1)%len(ring)].Sub(origin)
			weight, moment = weight+a.Cross(b), moment.Add(a.Add(b).Scale(a.Cross(b)))
		}
	}
	if weight > 0 {
		return origin.Add(moment.Scale(1 / float64(3*weight)))
	}
	for _, part := range s.parts {
		for i, b := range part.Points[1:] {
			a := part.Points[i]
			weight, moment = weight+a.Dist(b), moment.Add(a.Lerp(b, 0.5).Sub(origin).Scale(a.Dist(b)))
		}
	}
	if weight > 0 {
		return origin.Add(moment.Scale(1 / weight))
	}
	return origin
}

// areaRings returns the outline of the shape's area, with the area to its left.
func (s Shape) areaRings(bounds geom.Rect) (rings [][]geom.Vec) {
	// Any margin will do that keeps the outline off the frame's rim.
	frame, err := lattice.NewFrame(bounds.Grow(float64(0.1 * bounds.Diagonal())))
	if err != nil {
		return nil
	}
	strokes, err := areaOf(&frame, s.parts).Inside()
	if err != nil {
		return nil
	}
	for _, stroke := range strokes {
		ring := make([]geom.Vec, len(stroke.Ring))
		for i, v := range stroke.Ring {
			if ring[i] = frame.Out(v.At); v.Given != nil {
				ring[i] = *v.Given
			}
		}
		if !stroke.Thin {
			rings = append(rings, ring)
		}
	}
	return rings
}

// areaOf gathers the parts that cover any area.
func areaOf(frame *lattice.Frame, parts []Part) *contour.Area {
	area := &contour.Area{Frame: frame}
	for _, part := range parts {
		if part.Form == PolygonForm {
			area.AddPolygon(part.Points, part.Holes)
		} else if part.Radius > 0 {
			area.AddStroke(contour.Line(frame, part.Points, part.Radius))
		}
	}
	return area
}
