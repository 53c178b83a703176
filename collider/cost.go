package collider

import (
	"github.com/gridless/gridless/geom"
)

// CostAt returns the cost of a unit of length at p: that of the cheaper side on
// a border, and +Inf where p is blocked or forbidden.
func (s *Space) CostAt(p geom.Vec, rules *Rules) float64 {
	return s.site.PriceAt(s.site.On, s.frame.In(p), blur, func(region int32) float64 { return s.price(region, rules) })
}

// Cost returns the cost of the straight walk from a to b, +Inf if it enters a
// forbidden kind. It doesn't say whether the walk is clear: whatever lies beyond
// a wall counts as open ground.
func (s *Space) Cost(a, b geom.Vec, rules *Rules) float64 {
	if a == b {
		return 0
	}
	if !s.snapshot.HasRegions() || !s.frame.Holds(a) || !s.frame.Holds(b) {
		return float64(a.Dist(b) * rules.price(Ground, 1))
	}
	line := geom.Segment{A: s.frame.In(a), B: s.frame.In(b)}
	return float64(s.site.CostOn(s.site.On, line, blur, func(region int32) float64 { return s.price(region, rules) }) * s.frame.Step)
}

func (s *Space) price(region int32, rules *Rules) float64 {
	terrain := s.site.Terrain(region)
	return rules.price(Kind(terrain.Kind), terrain.Cost)
}
