package crowd

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// Where streams cross, a throng grows faster than it drains, while the next street is empty. The
// cheapest route from any point nearby leads back into it. So one who is held up at its rim
// looks for a dog-leg: out to one side, and then on past the throng with a wall between.

// isThronged reports whether an agent would be held up at a point, by several others who are.
func (c *Crowd) isThronged(a *agent, p geom.Vec) bool {
	var buffer [16]span
	x, count, near := &c.index, 0, disc{p, float64(throngReach * a.radius)}
	for _, s := range x.appendSpans(buffer[:0], p, near.radius) {
		for i := s.from; i < s.to; i++ {
			if b := &c.agents[x.slots[i]]; x.discs[i].overlaps(near) && b != a && b.mode == walking && b.pace < heldUpPace {
				count++
			}
		}
	}
	return count >= throngCount
}

// delayOn returns what throngs add to the cost of a walk, as far as the agent looks ahead.
func (c *Crowd) delayOn(a *agent, points ...geom.Vec) (delay float64) {
	stride, left := float64(2*throngReach*a.radius), float64(2*detourReach*a.radius)
	at := stride / 2
	for i := 1; i < len(points); i++ {
		length := points[i-1].Dist(points[i])
		for ; at < length && left > 0; at, left = at+stride, left-stride {
			if c.spend(1); c.isThronged(a, points[i-1].Lerp(points[i], at/length)) {
				delay += float64(throngToll * stride)
			}
		}
		at -= length
	}
	return delay
}

// delayAhead is delayOn for the agent's route.
func (c *Crowd) delayAhead(a *agent) float64 {
	c.points = a.appendRoute(append(c.points[:0], a.at))
	return c.delayOn(a, c.points...)
}

// findDetour returns the two corners of the best dog-leg round the throng ahead of an agent, if any seems to pay.
func (c *Crowd) findDetour(a *agent) (corner, end geom.Vec, found bool) {
	c.index.refresh(c)
	g, stride, depth := a.ground(), float64(2*throngReach*a.radius), 0.0
	for length := stride; length <= min(detourReach*a.radius, depth+float64(3*stride), a.toGo()); length += stride {
		if c.spend(1); c.isThronged(a, a.ahead(length)) {
			depth = length
		}
	}
	if depth == 0 || depth+float64(4*stride) > a.toGo() {
		return corner, end, false
	}
	beyond := a.ahead(depth + float64(2*stride))
	past, least := beyond.Sub(a.at), float64(c.delayAhead(a)/2)
	for _, degrees := range [...]float64{70, -70, 90, -90, 110, -110, 135, -135} {
		way := past.Unit().Turn(degrees)
		wall, _, _ := g.Cast(a.at, a.at.Add(way.Scale(detourReach*a.radius/2)))
		c.spend(rayWork)
		for length := 2 * stride; length < a.at.Dist(wall) && length < least; length += stride {
			p := a.at.Add(way.Scale(length))
			q := p.Add(past.Unit().Scale(beyond.Sub(p).Dot(past.Unit())))
			if c.spend(rayWork); !g.Space.Clear(p, q) || g.Space.Clear(a.at, q) {
				continue
			}
			extra := length + p.Dist(q) + q.Dist(beyond) - past.Len()
			if extra < least {
				extra += c.delayOn(a, a.at, p, q)
			}
			if extra < least && a.mayWalk(a.at, p, a.route.ceiling) && a.mayWalk(p, q, a.route.ceiling) {
				corner, end, least, found = p, q, extra, true
			}
		}
	}
	return corner, end, found
}

// takesDetour leads a path from the agent by a corner, and reports whether it and the stops after it beat its route, throngs and all.
func (c *Crowd) takesDetour(a *agent, corner geom.Vec, path *gridless.Path, tail []stop) bool {
	c.index.refresh(c)
	cost := a.leadInto(path, tail, a.at, corner)
	return !math.IsInf(cost, 1) && cost+c.delayOn(a, path.Points...) < a.costToGo()+c.delayAhead(a)
}
