package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// Where two can't pass, being pushed away is too weak a rule: the push fades along
// a file, and ends in the outer corner of the first bend. There an agent walks
// ahead of the claim's owner, on the owner's route, until there is room beside it.

// narrows is an agent's memory of such a passage. Times are in beats.
type narrows struct {
	hemmedIn float64 // the time for which it takes itself to be in one
	// While it is dodging, it dashes across the pusher's front to a niche, with a
	// claim that is just better than the pusher's.
	dodging float64
	niche   geom.Vec
	due     float64
}

// hemmedBeats is how long an agent remembers that it had no room to pass.
const hemmedBeats = 4

// backOut changes a duty to one that leads out of a narrow passage, if a is in one.
func (w *worker) backOut(a *agent, d *duty) {
	n, along := d.to, d.push.Unit()
	radii := a.radius + n.radius
	if a.clearance >= radii || d.push.Dot(n.toward) > -0.05*n.speed || math.Abs(along.Cross(n.toward))*n.dist >= radii {
		return
	}
	if a.widthAcross(along, 2*n.radius) < 2*n.radius {
		a.hemmedIn = hemmedBeats
	}
	if a.hemmedIn <= 0 {
		return
	}
	// Routes change only between ticks, so another agent's can be read.
	stops := w.agents[d.claim.owner].route.stops
	if len(stops) == 0 { // the owner has gone
		return
	}
	leg, foot := nearestLeg(stops, a.at)
	ahead := pointAhead(stops[leg:], foot, 2*a.radius)
	if way := ahead.Sub(a.at).Unit(); foot.Dist(a.at) < radii && ahead.Dist(foot) > a.radius && way.Dot(along) > 0.2 {
		side := ahead.Sub(foot).Unit().Perp().Scale(1.05 * radii)
		if side.Dot(n.toward) > 0 {
			side = side.Scale(-1)
		}
		for _, niche := range [...]geom.Vec{foot.Add(side), foot.Sub(side)} {
			if _, passed := nearestLeg(stops, niche); passed.Dist(niche) > radii && (a.hasArrived || a.heading.Dot(along) < 0) && a.canWalk(a.at, niche) {
				if niche.Sub(a.at).Dot(d.normal) <= 0 && d.least > 0 {
					a.narrows = narrows{0, 4 + 2*niche.Dist(a.at)/a.radius, niche, d.claim.due - float64(w.perLength*a.radius)}
				}
				return
			}
		}
		along = way
	}
	haste := min(1, 2-2*n.gap/(yieldingGap*a.radius))
	d.halfPlane = halfPlane{along, haste * min(a.speed, n.speed)}
}

// widthAcross returns how far the agent's centre can move across a unit vector,
// from wall to wall, or at least enough.
func (a *agent) widthAcross(along geom.Vec, enough float64) float64 {
	space, side := a.build.space, along.Perp().Scale(enough)
	wall, blocked := space.Raycast(a.at, a.at.Add(side))
	if !blocked {
		if wall, blocked = space.Raycast(a.at, a.at.Sub(side)); !blocked {
			return enough
		}
	}
	if other, blocked := space.Raycast(wall.Point, wall.Point.Add(wall.Normal.Scale(enough))); blocked {
		return other.Dist
	}
	return math.Inf(1)
}

// followDodge returns the wish of an agent that is dodging, and ends the dodge in time.
func (w *worker) followDodge(a *agent) geom.Vec {
	way := a.niche.Sub(a.at)
	a.dodging -= w.beats
	a.deference = 2
	if way.Len() <= a.speed*w.dt {
		a.dodging = 0
		return way.Scale(1 / w.dt)
	}
	return way.Unit().Scale(a.speed)
}
