package crowd

import (
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// review holds an agent's order against the world as it is now, and asks for the route that it needs.
func (c *Crowd) review(a *agent, dt float64) {
	g := a.group
	if !g.isIdle() {
		c.locate(g)
		a.track(c.now)
	}
	if a.route.Version != c.version {
		c.heedEdits(a)
	}
	switch {
	case a.itinerary.goesOn() && c.isPassing(a, dt):
		c.pass(a)
	case g.gone:
		if a.reason != TargetGone || a.need() != pathqueue.Nothing && !a.headsForPlace() {
			c.giveUp(a, TargetGone)
		}
	case !g.isIdle() && a.route.Goal != g.point && a.basis == currentBasis && c.followGoal(a):
	case a.mode == resting, a.mode == walking && a.reason == Blocked && c.now >= a.retryAt:
		c.reconsider(a)
	}
	if a.keepsUp && !a.isAbreast() {
		a.keepsUp, a.announced = false, false
	}
	a.shortBy = a.within() + a.group.goal.Range
	if a.itinerary.goesOn() {
		a.shortBy += a.passingReach(dt)
	}
	c.publish(a)
}

// track works out the velocity of the agent's goal from how it has moved.
func (a *agent) track(now float64) {
	g := a.group
	switch interval := now - a.shiftedAt; {
	case g.point != a.seen:
		a.goalVelocity = geom.Vec{}
		if moved := g.point.Sub(a.seen); interval > 0 && interval < stillSeconds && !g.jostled && moved.Len() < 4*a.speed*interval {
			a.goalVelocity, a.stillAt = moved.Scale(1/interval), now+float64(2.5*interval)
		}
		a.seen, a.shiftedAt = g.point, now
	case now > a.stillAt:
		a.goalVelocity = geom.Vec{}
	}
	if !g.jostled {
		a.scuffled = 0
	}
}

// followGoal leads an agent on to where its goal has moved. It is false if that doesn't matter yet.
func (c *Crowd) followGoal(a *agent) bool {
	g, r := a.group, &a.route
	drift := a.drift()
	switch {
	case a.lost:
		return false
	case a.reason == NoWay:
		if drift > a.Radius || c.now > a.shiftedAt+stillSeconds {
			a.doubt(a.wants)
		}
		return false
	case a.stage == arrived && a.isContentWith(drift):
		return false
	case a.reason != 0 && c.now < a.plannedAt+reviewSeconds:
		return false
	case a.reason != 0 && a.isWornOut() && drift < 4*a.Radius && !a.hasGoalInRange():
		return false // or it would stir the scrum up again
	case a.stage != arrived && drift <= idleDrift*a.toGo() && c.now <= a.shiftedAt+stillSeconds:
		return false
	}
	g.march.Reform()
	c.resume(a)
	before := a.toGo()
	if a.retarget(r) {
		a.least += a.toGo() - before
		g.march.Rerouted = true
	} else {
		a.basis = oldBasis
		c.reissue(a)
	}
	return true
}

// isContentWith reports whether an agent that has arrived may stay, now that its goal has moved.
func (a *agent) isContentWith(drift float64) bool {
	switch g := a.group; {
	case g.goal.Range > 0 && a.reason == 0 && !g.marches():
		return a.isInRange(a.spot())
	case g.goal.Leave || g.goal.hasTarget():
		return false
	default:
		return drift < a.Radius && (g.members > 1 || g.goal.Chase != ID{})
	}
}

// reconsider has an agent at rest try again, if others kept it from its goal or its post and may have gone.
func (c *Crowd) reconsider(a *agent) {
	g := a.group
	if c.announce(a); g.goal.Chase != (ID{}) {
		c.aim(a)
	}
	isDue := c.now >= a.retryAt
	switch {
	case g.isIdle() && isDue && c.isPostTaken(a):
		a.retryAt = c.now + retrySeconds
	case g.isIdle() && isDue:
		a.mode, a.restless, a.retryAt, a.rightOfWay = walking, 0, never, newRightOfWay(c.now)
		c.lose(a, c.version)
	case a.reason != Blocked && a.reason != NoRoom:
	case isDue || a.gaveUpAt != c.openings && c.now > a.plannedAt+reviewSeconds:
		a.scuffled = 0
		c.resume(a)
		c.dropRoute(a)
		if isDue && a.retries > 1 && a.placing <= placed {
			a.placing = placeless // or it would strive again for the place that it has failed to keep
		}
	}
}

// isPostTaken reports whether another has as good a right to stand on an idle agent's post.
func (c *Crowd) isPostTaken(a *agent) bool {
	post := proximity.Disc{At: a.place, Radius: (1 - touchingGap) * a.Radius}
	return !c.index.Each(c.bodies, post, 0, func(slot int32) bool {
		b := &c.agents[slot]
		return b == a || !b.Solid || !a.Meets(b.Layers) || b.Sheet != a.placeSheet || !post.Overlaps(b.Disc()) || b.group.isIdle() && b.retryAt != never
	})
}

// planRetry sets when an agent that others have kept from where it was going tries again. It waits twice as long each time.
func (c *Crowd) planRetry(a *agent) {
	if a.retryAt != never {
		return // it has only been pushed about since
	}
	a.retryAt = c.now + float64(retrySeconds*float64(int(1)<<min(a.retries, mostDoublings)))
	a.retries++
}

// heedEdits holds an agent's route and its place against the edits that they have not seen.
func (c *Crowd) heedEdits(a *agent) {
	r, g, under := &a.route, a.group, a.ground()
	edits := c.journal.Since(r.Version)
	r.Version = c.version
	displaces := func(s ground.Spot) bool { return edits.Touches(under, geom.BoundsOf(s.At)) && !under.Holds(s) }
	if a.stage == underControl || g.gone || a.basis == noBasis || a.mode == crammed {
		return
	}
	switch isBroken := displaces(r.Spot(r.Last+1)) || edits.Breaks(under, r, a.At); {
	case a.mode == resting && isBroken:
		a.goStraight(a.spot()) // it has stopped short, and must not take up the rest again
	case a.mode != resting && (isBroken || a.hasLostTarget(edits)):
		c.lose(a, c.version)
	}
	switch {
	case a.placing == placed && displaces(a.placeSpot()):
		c.losePlace(a)
		if a.wants = c.version; !g.isIdle() && !g.marches() {
			c.resume(a)
		}
	case a.reason == Blocked || a.reason == NoRoom:
		if edits.Opens() && edits.Touches(under, geom.BoundsOf(a.At, g.point).Grow(blockadeReach*a.Radius)) {
			a.gaveUpAt = -1
		}
	case g.goal.Range > 0 && a.stage == arrived && a.reason == 0 && !g.marches():
		if edits.Touches(under, geom.BoundsOf(a.At).Grow(g.goal.Range)) && !a.isInRange(a.spot()) {
			c.resume(a)
			c.dropRoute(a)
			a.wants = c.version
		}
	}
	switch {
	case a.reason == NoWay || a.reason == Refused:
		if edits.Opens() || displaces(r.AnchorSpot()) {
			a.doubt(c.version)
			a.reviewed = a.reviewed && !a.mayGetNearer()
		}
	case a.stage == underWay && a.placing != placed && !a.lost && !a.doubted && edits.MayBetter(under, r, a.At):
		a.doubt(c.version)
	}
}

// mayGetNearer reports whether one who had no way is no longer walled off from its goal.
func (a *agent) mayGetNearer() bool {
	g, goal := a.ground(), a.goalSpot()
	at, ok := g.On(goal.Sheet).Nearest(goal.At)
	isNearer := at.Dist(goal.At) < a.route.Anchor.Dist(goal.At)-a.Radius || goal.Sheet != a.route.AnchorSheet
	return ok && isNearer && g.Reachable(a.At, ground.Spot{At: at, Sheet: goal.Sheet})
}

// hasLostTarget reports whether the agent's route no longer ends against its target, or in range of its goal.
func (a *agent) hasLostTarget(edits corridor.Journal) bool {
	goal, r, g := &a.group.goal, &a.route, a.ground()
	switch {
	case a.placing == placed || a.basis != currentBasis || !r.Reached || !edits.Touches(g, geom.BoundsOf(r.Anchor).Grow(goal.Range)):
		return false
	case goal.Range > 0:
		return !a.isInRange(r.AnchorSpot())
	}
	return goal.hasTarget() && g.On(r.AnchorSheet).Gap(r.Anchor, goal.Target) > r.Short+g.Tolerance()
}
