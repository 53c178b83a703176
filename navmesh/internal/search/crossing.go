package search

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// Via returns the point of a segment by which the way from p to q is shortest.
func Via(s geom.Segment, p, q geom.Vec) geom.Vec {
	along := s.B.Sub(s.A)
	p, q = p.Sub(s.A), q.Sub(s.A)
	toP, toQ, share := math.Abs(along.Cross(p)), math.Abs(along.Cross(q)), 0.0
	if toP+toQ > 0 {
		share = toQ / (toP + toQ)
	}
	switch reach, whole := q.Lerp(p, share).Dot(along), along.Dot(along); {
	case reach <= 0:
		return s.A
	case reach >= whole:
		return s.B
	default:
		return s.A.Add(along.Scale(reach / whole))
	}
}

// OnLine is how near, in lattice steps, a point that was worked out in floats must
// be to a line or a vertex to count as on it. Coordinates are under 2³⁰, so one
// rounding is under 2⁻²³ steps; this leaves room for thousands.
const OnLine = 1e-3

// Refract returns the point of a border by which the way from p to q is
// cheapest, given the price on each one's side of it: Snell's law.
func Refract(border geom.Segment, p, q geom.Vec, pPrice, qPrice float64) geom.Vec {
	if pPrice == qPrice || border.A == border.B {
		return Via(border, p, q)
	}
	cheap, dear, ratio := p.Sub(border.A), q.Sub(border.A), pPrice/qPrice
	if pPrice > qPrice {
		cheap, dear, ratio = dear, cheap, qPrice/pPrice
	}
	length := border.Len()
	along := border.B.Sub(border.A).Scale(1 / length)
	cheapDepth, dearDepth := max(math.Abs(along.Cross(cheap)), OnLine*OnLine), float64(math.Abs(along.Cross(dear))*ratio)
	apart := cheap.Sub(dear).Dot(along)
	whole, flat := math.Abs(apart), 1-float64(ratio*ratio)

	// The unknown is the slope on the cheap side. The distance that the two sides
	// cover together is concave in it, so Newton's steps rise to the root. The cost
	// is flat there, so to miss by 1e-5 is to be dear by some 1e-10.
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
	case !(reach > OnLine):
		return border.A
	case reach >= length-OnLine:
		return border.B
	default:
		return border.A.Add(along.Scale(reach))
	}
}
