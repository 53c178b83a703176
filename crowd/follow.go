package crowd

import (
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
	// What one in a jam can see changes slowly.
	seldom := int64(1)
	if a.isJammed() {
		seldom = 4
	}
	if w.isDue(a, 16*seldom) || w.isDue(a, 8*seldom) && (a.grazing || r.astray) || r.astray && a.at.Dist(r.via) < step {
		w.findRoute(a, a.grazing || w.isDue(a, 128))
	}
	dist := a.at.Dist(r.target)
	if r.next <= r.last && (dist < 2*step || r.next == 0 || w.isDue(a, 32) || w.isDue(a, 4*seldom) && dist < farthestNeighbour*a.radius) {
		a.cutAhead(step)
		dist = a.at.Dist(r.target)
	}
	if r.isLink(r.next) && r.basis == currentBasis && dist < max(a.radius, 2*step) {
		a.task = toBoard
	}
	if a.placing >= inFile {
		if a.toGo() < a.within()+float64(2*a.radius) {
			a.stalled = 0
			return geom.Vec{} // until the rest come up
		}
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
	a.velocity, a.at = to.Sub(a.at).Scale(1/w.dt), to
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
			if !g.CanWalk(a.at, after) || g.Uneven && !a.mayCut(after, dist < step || a.group.members > 1 || a.pace < 0.9) {
				return
			}
		}
		r.headFor(r.next + 1)
	}
}

// mayCut reports whether it costs the agent no more to leave out its target. That is judged
// nearby, since legs may be long. In a throng few can touch the stop itself, so there a little more is allowed.
func (a *agent) mayCut(after geom.Vec, thronged bool) bool {
	g, target := a.ground(), a.route.target
	slack := g.Space.Tolerance()
	if thronged {
		slack = float64(g.Dear * min(a.radius, a.at.Dist(target)/2))
	}
	if length, enough := target.Dist(after), float64(farthestNeighbour*a.radius)+a.at.Dist(target); length > enough {
		after = target.Lerp(after, enough/length)
	}
	direct := g.Toll(a.at, after)
	return direct <= g.Least*(a.at.Dist(target)+target.Dist(after)) || direct <= g.Toll(a.at, target)+g.Toll(target, after)+slack
}

// lookBack is how many stops behind and ahead an agent that has lost its route looks for it.
const lookBack = 64

// findRoute leads an agent that has been pushed aside back to its route, if it has lost sight of its
// target, or has left a road. If it is thorough, it also does so if the straight way crosses dear ground.
func (w *worker) findRoute(a *agent, thorough bool) {
	r, g := &a.route, a.ground()
	r.astray = false
	lost := !g.CanWalk(a.at, r.target)
	if !lost && !g.Uneven {
		return
	}
	if !lost {
		foot := geom.Segment{A: r.point(r.next - 1), B: r.target}.Nearest(a.at)
		lead := float64(6*a.radius) + foot.Dist(a.at)
		if r.isLink(r.next-1) || foot.Dist(a.at) < g.Space.Tolerance() || foot.Dist(r.target) <= lead {
			return
		}
		r.via = foot.Lerp(r.target, lead/foot.Dist(r.target))
		if price := w.here.Price(); price > g.Least && price > g.Price(r.via) && price > g.Price(foot) {
			r.astray = a.mayWalk(a.at, r.via, r.ceiling)
		} else if thorough && g.Ceiling(a.at, r.target) > max(r.ceiling, g.Dear, price) {
			r.astray = g.CanWalk(a.at, r.via)
		}
		return
	}
	first, last := r.next, r.next
	for first > max(0, r.next-lookBack) && !r.isLink(first-1) && !r.isLink(first-2) {
		first--
	}
	for last < r.next+lookBack && last <= r.last && !r.isLink(last) {
		last++
	}
	for _, last := range [...]int32{last, r.next} {
		if next, foot := r.nearestLeg(first, last, a.at); a.regain(r, next, foot) {
			return
		}
	}
	// One who has given up has no use for a route, and would only try in vain again.
	if a.stage != arrived || a.reason <= NoWay {
		r.ask(needMending)
	}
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
