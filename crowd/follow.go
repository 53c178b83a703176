package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// followRoute returns the velocity with which a would go on if it were alone.
func (w *worker) followRoute(a *agent) geom.Vec {
	r, step := &a.route, float64(a.speed*w.dt)
	if r.basis == noBasis && r.need != needNothing {
		return geom.Vec{}
	}
	if a.placing == inRank {
		if w.isDue(a, 16) {
			a.cutAhead(step)
		}
		return w.keepStation(a)
	}
	if w.isDue(a, 16) || w.isDue(a, 4) && (a.grazing || r.astray) || r.astray && a.at.Dist(r.via) < step {
		a.findRoute()
	}
	dist := a.at.Dist(r.target)
	if r.next <= r.last && (dist < 2*step || r.next == 0 || w.isDue(a, 16) || w.isDue(a, 4) && dist < farthestSight*a.radius) {
		a.cutAhead(step)
		dist = a.at.Dist(r.target)
	}
	if r.isLink(r.next) && r.basis == currentBasis && dist < max(a.radius, 2*step) {
		a.errand = toBoard
	}
	if a.placing >= inFile {
		step = float64(min(a.speed, a.marchSpeed) * w.dt)
	}
	if a.placing == placed && r.next > r.last && len(w.near) > 0 && w.near[0].gap < yieldingGap*a.radius {
		// It eases into its place, or its neighbours would make way as if it were going on.
		step = min(step, max(step/8, dist*w.beats/(2*yieldingGap)))
	}
	if a.acceleration > 0 {
		step = min(step, float64(a.brakingSpeed(w.dt)*w.dt))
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

// mayRunPast reports whether a stride beyond the target leaves the point after
// it in sight. Round a curve it does, and so the agent loses no speed there.
func (a *agent) mayRunPast(stride geom.Vec) bool {
	r, past := &a.route, a.at.Add(stride)
	if !r.walksOn() {
		return false
	}
	after := r.point(r.next + 1)
	return after.Sub(r.target).Dot(stride) > 0 && a.mayWalk(a.at, past, r.ceiling) && a.mayWalk(past, after, r.ceilingTo(r.next+1))
}

// sweepsCorners moves an agent along its route, round any corners, if it is too
// fast for a tick to be straight and nobody is within its reach.
func (w *worker) sweepsCorners(a *agent) bool {
	r, step := &a.route, float64(a.speed*w.dt)
	if step < (1+partSlack)*a.radius/2 || a.acceleration+a.turnRate > 0 || a.placing >= inFile || r.astray ||
		!r.walksOn() || a.at.Dist(r.target) >= step || r.need >= needMending || !a.ground().CanWalk(a.at, r.target) {
		return false
	}
	to, next := r.along(a.at, r.next, step)
	// Each may close half of any gap.
	if len(w.near) > 0 && w.near[0].gap < 2*to.Dist(a.at) || !a.ground().Allows(to) {
		return false
	}
	a.velocity, a.at, a.clearance, a.leeway = to.Sub(a.at).Scale(1/w.dt), to, 0, 0
	a.intent, a.facing = a.velocity, to.Sub(r.point(next-1)).Unit()
	if a.facing == (geom.Vec{}) {
		a.facing = geom.V(1, 0)
	}
	r.headFor(next)
	return true
}

// mostCuts is how many stops an agent passes over in a tick: those of a right angle.
const mostCuts = 8

// cutAhead passes over stops while the straight way is clear and costs no more.
func (a *agent) cutAhead(step float64) {
	r, g := &a.route, a.ground()
	for range mostCuts {
		if !r.walksOn() {
			return
		}
		after, dist := r.point(r.next+1), a.at.Dist(r.target)
		if dist > g.Space.Tolerance() {
			direct := g.Cost(a.at, after)
			if math.IsInf(direct, 1) {
				return
			}
			if g.Uneven {
				// In a throng few can touch the stop itself, so a radius more is allowed for.
				slack := g.Space.Tolerance()
				if dist < step || dist < 2*a.radius && a.pace < 0.9 {
					slack = float64(g.Dear * a.radius / 2)
				}
				if direct > g.Toll(a.at, r.target)+g.Toll(r.target, after)+slack {
					return
				}
			}
		}
		r.headFor(r.next + 1)
	}
}

// lookBack is how many stops behind and ahead an agent that has lost its route looks for it.
const lookBack = 64

// findRoute leads an agent that has been pushed aside back to its route, if it has
// lost sight of its target or the straight way there has become dearer.
func (a *agent) findRoute() {
	r, g := &a.route, a.ground()
	r.astray = false
	direct := g.Cost(a.at, r.target)
	lost := math.IsInf(direct, 1)
	if !lost && (!g.Uneven || direct <= g.Least*a.at.Dist(r.target)) {
		return
	}
	first, last := r.next, r.next
	for first > max(0, r.next-lookBack) && !r.isLink(first-1) && !r.isLink(first-2) {
		first--
	}
	for last < r.next+lookBack && last <= r.last && !r.isLink(last) {
		last++
	}
	if !lost {
		next, foot := r.nearestLeg(first, r.next, a.at)
		if foot.Dist(a.at) < g.Space.Tolerance() {
			return
		}
		r.via, _ = r.along(foot, next, min(foot.Dist(r.point(next)), float64(4*a.radius)+foot.Dist(a.at)))
		// The way back must save something that rounding can't.
		if g.Cost(a.at, r.via)+g.Toll(r.via, r.point(next))+g.Toll(r.point(next), r.target) < direct-float64(g.Least*a.radius/8) {
			r.headFor(next)
			r.astray = r.via != r.target
		}
		return
	}
	for _, last := range [...]int32{last, r.next} {
		if next, foot := r.nearestLeg(first, last, a.at); a.regain(r, next, foot) {
			return
		}
	}
	r.ask(needMending)
}

// regain heads the agent for a leg of a route, if it has a straight way to that.
func (a *agent) regain(r *route, next int32, foot geom.Vec) bool {
	to, tolerance := r.point(next), a.ground().Space.Tolerance()
	ahead, _ := r.along(foot, next, min(foot.Dist(to), 4*a.radius))
	for i, via := range [...]geom.Vec{to, ahead, foot} {
		if (i == 0 || via != to && a.at.Dist(via) > tolerance) && a.mayWalk(a.at, via, r.ceilingTo(next)) {
			r.headFor(next)
			r.via, r.astray = via, i > 0
			return true
		}
	}
	return false
}
