package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A halfPlane is the velocities v with v·normal ≥ least. The normal has length 1.
type halfPlane struct {
	normal geom.Vec
	least  float64
}

func (h halfPlane) excludes(v geom.Vec) bool { return v.Dot(h.normal) < h.least }

// nearestAllowed returns the velocity nearest to wish that is no faster than
// speed and lies in the half-planes. They come in order of importance, and one
// that can't be met along with those before it is eased so as to allow standing
// still, or else struck out. If that befalls
// one of the first hard ones, which all allow standing still, the result is zero.
func nearestAllowed(planes []halfPlane, hard int, wish geom.Vec, speed float64) geom.Vec {
	v := wish
	if squared := v.Dot(v); squared > speed*speed {
		v = v.Scale(speed / math.Sqrt(squared))
	}
	for i := 0; i < len(planes); i++ {
		if !planes[i].excludes(v) {
			continue
		}
		if onEdge, ok := nearestOnEdge(planes[i], planes[:i], wish, speed); ok {
			v = onEdge
		} else if i < hard {
			return geom.Vec{}
		} else if planes[i].least > 0 {
			planes[i].least = 0
			i--
		} else {
			planes[i].least = -2 * speed
		}
	}
	return v
}

// nearestOnEdge is nearestAllowed for the velocities on the edge of h.
func nearestOnEdge(h halfPlane, others []halfPlane, wish geom.Vec, speed float64) (geom.Vec, bool) {
	squared := float64(speed*speed) - float64(h.least*h.least)
	if squared < 0 {
		return geom.Vec{}, false
	}
	foot, along := h.normal.Scale(h.least), h.normal.Perp()
	high := math.Sqrt(squared)
	low, rounding := -high, float64(speed*1e-12)
	for _, o := range others {
		rate, lack := along.Dot(o.normal), o.least-foot.Dot(o.normal)-rounding
		switch {
		case rate*low >= lack && rate*high >= lack:
		case rate*low >= lack:
			high = lack / rate
		case rate*high >= lack:
			low = lack / rate
		default:
			return geom.Vec{}, false
		}
	}
	return foot.Add(along.Scale(max(low, min(high, wish.Dot(along))))), true
}
