package traffic

import "github.com/gridless/gridless/geom"

// Planners know nothing of agents, so all take one lane and leave the next empty; and where
// streams cross, a throng grows faster than it drains. The cheapest route from any point nearby
// leads back into it. So one who is held up looks for another point to plan from.

const (
	// ThrongReach is the radius, in radii, within which a throng is counted.
	ThrongReach = 2.5
	// throngToll is what a unit of way through a throng costs more.
	throngToll = 12
	// detourReach is how far one looks along its route for the end of a throng. It looks half as far to the side.
	detourReach = 128
)

// Thronged reports whether a walker would be held up at a point.
type Thronged func(geom.Vec) bool

// Delay returns what throngs add to the cost of a walk, as far as the walker looks ahead.
func (a *Walker) Delay(thronged Thronged, points ...geom.Vec) (delay float64) {
	stride, left := float64(2*ThrongReach*a.Radius), float64(2*detourReach*a.Radius)
	at := stride / 2
	for i := 1; i < len(points); i++ {
		length := points[i-1].Dist(points[i])
		for ; at < length && left > 0; at, left = at+stride, left-stride {
			if thronged(points[i-1].Lerp(points[i], at/length)) {
				delay += float64(throngToll * stride)
			}
		}
		at -= length
	}
	return delay
}

// DogLeg returns the two corners of the best way round the throng ahead, out to one side and then
// on with a wall between, if any seems to pay. The route as it is has the points given.
func (a *Walker) DogLeg(thronged Thronged, route []geom.Vec) (corner, end geom.Vec, found bool) {
	r, g, toGo := a.Route, a.Ground, a.Route.ToGo(a.At)
	stride, depth := float64(2*ThrongReach*a.Radius), 0.0
	for length := stride; length <= min(detourReach*a.Radius, depth+float64(3*stride), toGo); length += stride {
		if thronged(r.Ahead(a.At, length)) {
			depth = length
		}
	}
	if depth == 0 || depth+float64(4*stride) > toGo {
		return corner, end, false
	}
	beyond := r.Ahead(a.At, depth+float64(2*stride))
	past, least := beyond.Sub(a.At), float64(a.Delay(thronged, route...)/2)
	for _, degrees := range [...]float64{70, -70, 90, -90, 110, -110, 135, -135} {
		way := past.Unit().Turn(degrees)
		wall, _, _ := g.Cast(a.At, a.At.Add(way.Scale(detourReach*a.Radius/2)))
		for length := 2 * stride; length < a.At.Dist(wall) && length < least; length += stride {
			p := a.At.Add(way.Scale(length))
			q := p.Add(past.Unit().Scale(beyond.Sub(p).Dot(past.Unit())))
			if !g.After(a.At, p).Clear(p, q) || g.Clear(a.At, q) {
				continue
			}
			extra := length + p.Dist(q) + q.Dist(beyond) - past.Len()
			if extra < least {
				extra += a.Delay(thronged, a.At, p, q)
			}
			if extra < least && g.MayWalk(a.At, p, r.Ceiling) && g.After(a.At, p).MayWalk(p, q, r.Ceiling) {
				corner, end, least, found = p, q, extra, true
			}
		}
	}
	return corner, end, found
}

// Aside returns a point to the right and the left by turns, and farther with each try.
// The way there is by a corner a little behind the walker, which takes it out of a doorway.
func (a *Walker) Aside(try int32) (corner, end geom.Vec) {
	radii := [...]float64{8, -8, 16, -16, 32, -32, 64, -64}[(try-1)&7]
	way := a.Route.Ahead(a.At, 12*a.Radius).Sub(a.At).Unit().Scale(a.Radius)
	corner, _, _ = a.Ground.Cast(a.At, a.At.Sub(way.Scale(4)))
	end, _, _ = a.Ground.After(a.At, corner).Cast(corner, corner.Add(way.Perp().Scale(radii)))
	return corner, end
}
