package design

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// Covers reports whether a point lies in a shape, or on it.
func Covers(shape collider.Shape, p geom.Vec) bool {
	return slices.ContainsFunc(shape.Parts(), func(part collider.Part) bool {
		if part.Form == collider.PolygonForm {
			within := func(ring []geom.Vec) bool { return planar.RingContains(orb.Ring(geom.LineString(ring)), p.Point()) }
			return within(part.Points) && !slices.ContainsFunc(part.Holes, within)
		}
		for i, b := range part.Points {
			if (geom.Segment{A: part.Points[max(i-1, 0)], B: b}).Dist(p) <= part.Radius {
				return true
			}
		}
		return false
	})
}
