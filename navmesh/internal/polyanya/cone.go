package polyanya

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A Cone is what lies between two rays from a point. With no rays it is everything.
type Cone struct{ Apex, Right, Left lattice.Point }

func (c Cone) holds(p lattice.Point) bool {
	p = p.Sub(c.Apex)
	return c.Right.Cross(p) >= 0 && c.Left.Cross(p) <= 0
}

// Clip returns the part of a segment that is in the cone. A point must be on the lattice.
func (c *Cone) Clip(s geom.Segment) (geom.Segment, bool) {
	if s.A == s.B {
		return s, c.holds(lattice.Round(s.A))
	}
	for _, inward := range [2]geom.Vec{c.Right.Vec().Perp(), c.Left.Vec().Perp().Scale(-1)} {
		switch a, b := s.A.Sub(c.Apex.Vec()).Dot(inward), s.B.Sub(c.Apex.Vec()).Dot(inward); {
		case a < 0 && b < 0:
			return s, false
		case a < 0:
			s.A = s.A.Lerp(s.B, a/(a-b))
		case b < 0:
			s.B = s.A.Lerp(s.B, a/(a-b))
		}
	}
	return s, true
}

// interval returns the cone's part of the edge from a to b, which are relative to the apex.
func (c *Cone) interval(a, b lattice.Point) geom.Segment {
	apex := c.Apex.Vec()
	return geom.Segment{A: apex.Add(pointOn(c.Right, a, b)), B: apex.Add(pointOn(c.Left, a, b))}
}

// distanceThrough returns the length of the shortest way from the apex through
// that interval to a point, other walls aside, and how much of it lies beyond the interval.
func (c *Cone) distanceThrough(a, b lattice.Point, to geom.Vec) (whole, beyond float64) {
	to = to.Sub(c.Apex.Vec())
	along := b.Sub(a).Vec()
	// A point on this side of the edge is as far as its mirror image.
	depth := along.Cross(to.Sub(a.Vec()))
	if depth > 0 {
		to = to.Sub(along.Perp().Scale(2 * depth / along.Dot(along)))
	}
	ray := c.Right
	if ray.Vec().Cross(to) >= 0 {
		if ray = c.Left; ray.Vec().Cross(to) <= 0 {
			whole, depth = to.Len(), math.Abs(depth)
			return whole, float64(whole*depth) / (depth + math.Abs(float64(a.Cross(b))))
		}
	}
	end := pointOn(ray, a, b)
	beyond = end.Dist(to)
	return end.Len() + beyond, beyond
}

// pointOn returns where a ray from the origin meets the edge from a to b.
func pointOn(ray, a, b lattice.Point) geom.Vec {
	if ray == a || ray == b {
		return ray.Vec()
	}
	return ray.Vec().Scale(float64(a.Cross(b)) / float64(ray.Cross(b.Sub(a))))
}
