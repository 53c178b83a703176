package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// followRoute returns the velocity with which a would go on if it were alone.
func (w *worker) followRoute(a *agent) geom.Vec {
	r, step := &a.route, float64(a.speed*w.dt)
	if r.need == needsFirst {
		return geom.Vec{}
	}
	if w.isDue(a, 16) || w.isDue(a, 4) && (a.grazing || r.astray) || r.astray && a.at.Dist(r.via) < step {
		a.findRoute()
	}
	dist := a.at.Dist(r.target)
	if r.next+1 < len(r.stops) && (dist < 2*step || r.next == 0 || w.isDue(a, 4)) {
		a.cutAhead(step)
		if dist = a.at.Dist(r.target); r.isLink(r.next) && !r.obsolete && dist < max(a.radius, 2*step) {
			a.board()
			return geom.Vec{}
		}
	}
	aim := r.target
	if r.astray {
		aim, dist = r.via, a.at.Dist(r.via)
	}
	if dist == 0 {
		return geom.Vec{}
	}
	stride := aim.Sub(a.at).Scale(step / dist)
	if dist < step && (r.astray || !a.mayRunPast(stride)) {
		stride = aim.Sub(a.at)
	}
	return stride.Scale(1 / w.dt)
}

// mayRunPast reports whether a stride beyond the next stop leaves the one after
// it in sight. Round a curve it does, and so the agent loses no speed there.
func (a *agent) mayRunPast(stride geom.Vec) bool {
	r, past := &a.route, a.at.Add(stride)
	return r.walksOn() && r.stops[r.next+1].at.Sub(r.target).Dot(stride) > 0 &&
		a.canWalk(a.at, past) && a.canWalk(past, r.stops[r.next+1].at)
}

// cutAhead passes over stops while the straight way is clear and costs no more.
func (a *agent) cutAhead(step float64) {
	r := &a.route
	for range 8 {
		if !r.walksOn() {
			return
		}
		after, dist := r.stops[r.next+1].at, a.at.Dist(r.target)
		if dist > a.build.space.Tolerance() {
			direct := a.cost(a.at, after)
			if math.IsInf(direct, 1) {
				return
			}
			// In a throng few can touch the stop itself, so near is enough.
			near := dist < step || dist < 2*a.radius && a.pace < 0.9
			if !near && a.mindsGround() && direct > (1+1e-9)*(a.cost(a.at, r.target)+a.cost(r.target, after)) {
				return
			}
		}
		r.headFor(r.next + 1)
	}
}

// findRoute leads an agent that has been pushed aside back to its route, if it has
// lost sight of the next stop or the straight way there has become dearer.
func (a *agent) findRoute() {
	r := &a.route
	r.astray = false
	direct := a.cost(a.at, r.target)
	lost := math.IsInf(direct, 1)
	if !lost && !a.mindsGround() {
		return
	}
	first := r.next
	for first > max(0, r.next-256) && !r.isLink(first-1) {
		first--
	}
	next, foot := nearestLeg(r.stops[first:r.next+1], a.at)
	next += first
	ahead := pointAhead(r.stops[next:next+1], foot, 4*a.radius)
	if !lost {
		r.via = ahead
		r.astray = a.cost(a.at, ahead)+a.cost(ahead, r.target) < 0.999*direct
		return
	}
	if a.at.Dist(foot) < farthestSight*a.radius {
		for _, via := range [...]geom.Vec{r.stops[next].at, ahead, foot} {
			if a.at.Dist(via) > a.build.space.Tolerance() && a.canWalk(a.at, via) {
				r.headFor(next)
				r.via, r.astray = via, via != r.target
				return
			}
		}
	}
	r.ask(needsMending)
}
