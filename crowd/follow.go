package crowd

import (
	"cmp"

	"github.com/gridless/gridless/geom"
)

// followRoute returns the velocity with which a would go on if it were alone.
func (w *worker) followRoute(a *agent) geom.Vec {
	r, g := &a.route, a.ground()
	if a.basis == noBasis {
		return geom.Vec{}
	}
	if a.placing == inRank {
		if w.isDue(a, 16) {
			r.KeepAbreast(g, a.At)
		}
		return w.keepStation(a)
	}
	w.keepToRoute(a)
	step, dist := float64(w.routeSpeed(a)*w.dt), a.At.Dist(r.Aim())
	if r.Boards && a.basis == currentBasis && a.At.Dist(r.Target) < max(a.Radius, 2*a.speed*w.dt) {
		a.task = toBoard
	}
	if dist == 0 || step == 0 {
		return geom.Vec{}
	}
	stride := r.Aim().Sub(a.At).Scale(step / dist)
	if dist < step && (r.Astray || !r.MayRunPast(g, a.At, stride)) {
		stride = r.Aim().Sub(a.At)
	}
	return stride.Scale(1 / w.dt)
}

// keepToRoute, now and then, finds the route again and passes over its stops.
func (w *worker) keepToRoute(a *agent) {
	r, g, step := &a.route, a.ground(), float64(a.speed*w.dt)
	// What one in a jam can see changes slowly.
	seldom := int64(1)
	if a.isJammed() {
		seldom = 4
	}
	period := 32 * seldom
	if a.grazing || r.Astray || g.Uneven && w.here.Price() > g.Least {
		period /= 4
	}
	if w.isDue(a, period) || r.Astray && a.At.Dist(r.Via) < step {
		// One who has given up has no use for a route, and would only try in vain again.
		if !r.Find(g, a.At, w.here.Price(), a.grazing || w.isDue(a, 128)) && !a.lost && (a.stage != arrived || a.reason <= NoWay) {
			w.lose(a, 0)
		}
	}
	dist := a.At.Dist(r.Target)
	if r.Next <= r.Last && (dist < 2*step || r.Next == 0 || w.isDue(a, 32) || w.isDue(a, 4*seldom) && r.MayCutSoon(g, a.At)) {
		r.CutAhead(g, a.At, step, a.group.members > 1 || a.pace < 0.9)
	}
}

// routeSpeed returns how fast the agent would go along its route.
func (w *worker) routeSpeed(a *agent) float64 {
	r, speed := &a.route, a.speed
	switch {
	case a.placing >= inFile && a.toGo() < a.within()+float64(2*a.Radius):
		a.stalled = 0
		return 0 // until the rest come up
	case a.placing >= inFile:
		speed = min(speed, a.marchSpeed)
	case a.follows():
		return w.keepUp(a)
	case a.placing == placed && r.Next > r.Last && len(w.near) > 0 && w.near[0].gap < yieldingGap*a.Radius:
		// It eases into its place, or its neighbours would make way as if it were going on.
		speed = min(speed, max(speed/8, a.toGo()/(2*yieldingGap*a.beat(w.dt))))
	}
	if a.acceleration > 0 && !a.itinerary.goesOn() {
		left := a.toGo()
		if a.placing != placed && a.reason == 0 {
			left = max(left-a.within(), 0) + min(a.within(), a.Radius/16)
		}
		speed = min(speed, brakingSpeed(left, a.acceleration, w.dt))
	}
	return speed
}

// follows reports whether the agent is after a goal that moves, and is not to stop there.
func (a *agent) follows() bool {
	return a.goalVelocity != geom.Vec{} && a.stage == underWay && a.reason == 0 && a.placing < placed &&
		!a.group.goal.Leave && !a.itinerary.goesOn()
}

// keepUp returns the speed that closes on a goal that moves and then matches it, and tells when it has caught up.
func (w *worker) keepUp(a *agent) float64 {
	r, g := &a.route, a.group
	lag := a.toGo() + r.Short - a.within()
	if dist := a.At.Dist(g.point); g.goal.Range > 0 && a.area().sees(a.spot(), a.goalSpot()) {
		lag = dist - a.reach()
	} else if g.goal.Range == 0 && r.Next > r.Last && a.basis == currentBasis {
		lag = dist - a.within()
	}
	switch {
	case lag <= 0 && !a.keepsUp && a.basis == currentBasis && !a.lost:
		a.keepsUp, a.task = true, toAnnounce
	case lag > a.Radius && a.keepsUp:
		a.keepsUp, a.announced = false, false
	}
	// It aims a little nearer than it must, so that it gets there and stays.
	lag += float64(a.Radius / 8)
	closing := lag / (followingBeats * a.beat(w.dt))
	if a.acceleration > 0 && lag > 0 {
		closing = min(closing, brakingSpeed(lag, a.acceleration, w.dt))
	}
	receding := a.goalVelocity.Dot(g.point.Sub(a.At).Unit())
	return max(0, min(a.speed, max(0, receding)+closing))
}

func (a *agent) maySweep() bool {
	return a.acceleration+a.turnRate == 0 && a.placing < inFile && a.stage == underWay && a.basis == currentBasis && !a.lost && !a.route.Astray
}

// sweeps moves an agent right along its route, round any corners, if it has no more to mind than that.
func (w *worker) sweeps(a *agent) bool {
	r, step := &a.route, float64(a.speed*w.dt)
	if !a.maySweep() || w.presses ||
		a.toGo() <= a.shortBy+step || !r.WalksOn() && a.At.Dist(r.Target) <= max(a.Radius, 2*step) {
		return false
	}
	to, next := r.Walk(a.At, r.Next, step)
	// Each may close half of any gap.
	if len(w.near) > 0 && w.near[0].gap < 2*to.Dist(a.At) || !r.InSight && !r.Sees(a.ground(), a.At) || !r.IsOpenTo(a.ground(), next) {
		return false
	}
	// A game draws the step as a straight line, which must clip no corner of dear ground.
	if next != r.Next && a.ground().Ceiling(a.At, to) > max(a.ground().Dear, r.Ceiling, r.CeilingTo(next)) {
		return false
	}
	if w.hasSwept = next != r.Next; w.hasSwept {
		a.Sheet = r.GroundAt(a.ground(), next, to).Sheet()
		r.HeadFor(next)
	}
	a.Velocity, a.At, r.InSight = to.Sub(a.At).Scale(1/w.dt), to, true
	a.heading = cmp.Or(r.Target.Sub(to).Unit(), a.facing)
	a.intent, a.facing = a.Velocity, a.heading
	w.takeStock(a, a.Velocity)
	return true
}
