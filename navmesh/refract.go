package navmesh

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// refract returns the point of a border by which the way from p to q is
// cheapest, given the price on each's side of it: Snell's law.
func refract(border geom.Segment, p, q geom.Vec, pPrice, qPrice float64) geom.Vec {
	if pPrice == qPrice || border.A == border.B {
		return bestOn(border, p, q)
	}
	cheap, dear, ratio := p.Sub(border.A), q.Sub(border.A), pPrice/qPrice
	if pPrice > qPrice {
		cheap, dear, ratio = dear, cheap, qPrice/pPrice
	}
	length := border.Len()
	along := border.B.Sub(border.A).Scale(1 / length)
	cheapDepth, dearDepth := max(math.Abs(along.Cross(cheap)), 1e-6), float64(math.Abs(along.Cross(dear))*ratio)
	apart := cheap.Sub(dear).Dot(along)
	whole, flat := math.Abs(apart), 1-float64(ratio*ratio)

	// The unknown is the slope on the cheap side. The distance that the two sides
	// cover together is concave in it, so Newton's steps rise to the root.
	slope := max(whole/(cheapDepth+dearDepth), (whole-dearDepth/math.Sqrt(flat))/cheapDepth)
	var covered float64
	for range 8 {
		shrink := 1 / math.Sqrt(1+float64(flat*slope*slope))
		covered = float64(dearDepth * slope * shrink)
		missing := whole - covered - float64(cheapDepth*slope)
		if missing <= 1e-5*whole {
			break
		}
		slope += missing / (cheapDepth + float64(dearDepth*shrink*shrink*shrink))
	}
	switch reach := dear.Dot(along) + math.Copysign(covered, apart); {
	case !(reach > onEdge):
		return border.A
	case reach >= length-onEdge:
		return border.B
	default:
		return border.A.Add(along.Scale(reach))
	}
}

// leastOn returns the point of a segment at which a convex function is least.
func leastOn(s geom.Segment, f func(geom.Vec) float64) geom.Vec {
	if s.A == s.B {
		return s.A
	}
	const golden = 0.6180339887498949
	near, far := s.B.Lerp(s.A, golden), s.A.Lerp(s.B, golden)
	atNear, atFar := f(near), f(far)
	for range 24 {
		if atNear <= atFar {
			s.B, far, atFar = far, near, atNear
			near = s.B.Lerp(s.A, golden)
			atNear = f(near)
		} else {
			s.A, near, atNear = near, far, atFar
			far = s.A.Lerp(s.B, golden)
			atFar = f(far)
		}
	}
	if atNear <= atFar {
		return s.A
	}
	return s.B
}
