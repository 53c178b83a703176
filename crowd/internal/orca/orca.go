// Package orca is the geometry of optimal reciprocal collision avoidance (van den
// Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance"): velocity
// obstacles, and the linear program that picks a velocity outside them.
package orca

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A HalfPlane is the velocities v with v·Normal ≥ Least. Normal has length 1.
type HalfPlane struct {
	Normal geom.Vec
	Least  float64
}

// Escape returns the least change to the relative velocity v of two discs that
// puts it on the edge of their velocity obstacle, and the outward normal there.
// The other disc lies dist away along the unit vector toward. The obstacle is
// the velocities that make them touch within 1/urgency seconds: a cone from the
// origin, cut off by a circle. The change is along the normal.
func Escape(toward geom.Vec, dist, radii float64, v geom.Vec, urgency float64) (normal geom.Vec, change float64) {
	fromCutOff := v.Sub(toward.Scale(dist * urgency))
	ahead, squared := fromCutOff.Dot(toward), fromCutOff.Dot(fromCutOff)
	if ahead < 0 && ahead*ahead*dist*dist > radii*radii*squared {
		length := math.Sqrt(squared)
		return fromCutOff.Scale(1 / length), float64(radii*urgency) - length
	}
	sin, cos := 1.0, 0.0
	if radii < dist {
		sin = radii / dist
		cos = math.Copysign(math.Sqrt(1-float64(sin*sin)), toward.Cross(v))
	}
	normal = toward.Perp().Scale(cos).Sub(toward.Scale(sin))
	return normal, -v.Dot(normal)
}

// Solve returns the velocity nearest to the preferred one that is no faster than
// speed and lies in the half-planes. They come in order of importance, and one
// that can't be met along with those before it is eased so as to allow standing
// still, or else struck out. If that befalls one of the first hard ones, which
// all allow standing still, the result is zero.
func Solve(planes []HalfPlane, hard int, preferred geom.Vec, speed float64) geom.Vec {
	v := preferred
	if squared := v.Dot(v); squared > speed*speed {
		v = v.Scale(speed / math.Sqrt(squared))
	}
	for i := 0; i < len(planes); i++ {
		h := &planes[i]
		if v.Dot(h.Normal) >= h.Least {
			continue
		}
		if onEdge, ok := nearestOnEdge(h, planes[:i], preferred, speed); ok {
			v = onEdge
		} else if i < hard {
			return geom.Vec{}
		} else if h.Least > 0 {
			h.Least = 0
			i--
		} else {
			h.Least = -2 * speed
		}
	}
	return v
}

// rounding, as a share of the speed, is some thousand times the error of the few
// operations that lead to a bound. Half-planes that miss each other by less meet.
const rounding = 1e-12

// nearestOnEdge is Solve for the velocities on the edge of h.
func nearestOnEdge(h *HalfPlane, others []HalfPlane, preferred geom.Vec, speed float64) (geom.Vec, bool) {
	squared := float64(speed*speed) - float64(h.Least*h.Least)
	if squared < 0 {
		return geom.Vec{}, false
	}
	foot, along := h.Normal.Scale(h.Least), h.Normal.Perp()
	high := math.Sqrt(squared)
	low, slack := -high, float64(speed*rounding)
	for i := range others {
		o := &others[i]
		rate, lack := along.Dot(o.Normal), o.Least-foot.Dot(o.Normal)-slack
		switch lowFits, highFits := rate*low >= lack, rate*high >= lack; {
		case lowFits && highFits:
		case lowFits:
			high = lack / rate
		case highFits:
			low = lack / rate
		default:
			return geom.Vec{}, false
		}
	}
	offset := preferred.Dot(along)
	if offset > high {
		offset = high
	}
	if offset < low {
		offset = low
	}
	return foot.Add(along.Scale(offset)), true
}
