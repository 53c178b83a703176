package crowd

import (
	"github.com/gridless/gridless/crowd/internal/formation"
	"github.com/gridless/gridless/crowd/internal/traffic"
	"github.com/gridless/gridless/geom"
)

func (a *agent) isNearEnough() bool { return a.wouldBeNearEnough(a.toGo()) }

// isAbreast is isNearEnough for a goal that may have moved on from the end of the route.
func (a *agent) isAbreast() bool { return a.wouldBeNearEnough(a.toGo() + a.drift()) }

// drift returns how far the goal is from the point that the agent's route was made for.
func (a *agent) drift() float64 { return a.route.Goal.Dist(a.group.point) }

// wouldBeNearEnough reports whether the agent would count as arrived with so much still to go.
func (a *agent) wouldBeNearEnough(toGo float64) bool {
	g := a.group
	switch {
	case g.isIdle():
		return toGo <= a.spread()
	case a.reason != 0:
		return toGo <= a.spread()
	case g.goal.Leave:
		return false
	case g.marches():
		return a.placing < placed && toGo <= a.spread() || a.placing == placed && toGo <= 2*a.Radius
	case g.goal.Range > 0:
		return toGo <= a.spread()+g.goal.Range && a.isInRange(a.spot())
	}
	spread := a.spread()
	switch {
	case a.placing != placed:
		return toGo+a.route.Short <= spread
	case g.goal.hasTarget():
		return toGo <= touchingGap*a.Radius || !g.allTouch && toGo <= 2*a.Radius
	case a.place.Dist(g.point) > spread:
		return toGo <= 2*a.Radius
	}
	return toGo <= spread && a.At.Dist(g.point) <= spread
}

// isAtPlace reports whether the agent is so near its place that the rest is not worth a shove.
func (a *agent) isAtPlace() bool {
	return a.placing == placed && a.toGo() <= touchingGap*a.Radius && (a.group.goal.Range == 0 || a.stalled > contentBeats)
}

// isThere reports whether the agent is just where it was going.
func (w *worker) isThere(a *agent, toGo float64) bool {
	tolerance := a.ground().Tolerance()
	if a.acceleration > 0 {
		tolerance = max(tolerance, a.Radius/100) // braking only ever comes close
	}
	switch goal := &a.group.goal; {
	case toGo <= tolerance:
		return true
	case a.placing == placed || a.reason != 0 || goal.Surround && a.lacksPlace():
		return false
	case goal.Range > 0:
		return (!goal.hasTarget() || w.isDue(a, 4)) && a.isInRange(a.spot())
	}
	return toGo <= a.within()-a.route.Short
}

// settles reports whether the agent is to stop: at its goal, as near as others let
// it come, or for good. It comes to rest as soon as it has braked.
func (w *worker) settles(a *agent, preferred geom.Vec) bool {
	// One who is pushed against a blockade, or whose slot is beyond it, must still come to give up.
	if a.lost || a.basis != currentBasis || a.follows() || a.push.isActive() || (a.placing >= inFile || a.isGivingWay() && (!a.group.goal.Leave || a.reason != 0)) && a.stalled <= blockedBeats {
		return false
	}
	if a.stage == underWay && a.reason == 0 && !a.group.isIdle() && a.drift() > a.spread() {
		return false // its route came late, and has yet to be led on
	}
	toGo := a.toGo()
	stops, reason := w.isThere(a, toGo), a.reason
	if !stops && (a.stalled > contentBeats || a.stage == arrived || a.pace < heldUpPace || a.restless > 0 || a.isWornOut()) {
		stops, reason = w.makesDo(a, toGo, preferred)
	}
	if !stops {
		return false
	}
	if a.acceleration > 0 && a.Velocity.Len() > a.acceleration*w.dt {
		return true
	}
	// One who had given up may have been pushed to its goal, or far from it.
	switch r := &a.route; {
	case reason == 0, a.group.isIdle(), reason == Blocked && r.Reached && r.End == r.Anchor && toGo <= a.within()-r.Short && a.drift() == 0,
		(reason == Blocked || reason == NoRoom) && a.hasGoalInRange():
		reason = a.verdict(toGo)
	case reason == NoRoom && a.At.Dist(r.Anchor) > a.spread()+min(a.group.goal.Range, float64(a.spread()/2)+a.rangeOnRoute()):
		reason = Blocked
	}
	if a.reason != reason {
		a.plannedAt = w.now
	}
	switch {
	case a.placing >= inFile:
		a.placing = placeless // its formation goes on without it
	case a.placing == placed && !a.group.isIdle() && a.isRestless() && a.isNearEnough() && !a.wouldCreep():
		a.setPlace(a.spot())
	}
	a.setReason(reason)
	a.rest()
	a.task = toAnnounce
	return true
}

// wouldCreep reports whether making its spot its place would take an agent yet farther beyond its spread.
func (a *agent) wouldCreep() bool {
	g := a.group
	return !g.goal.hasTarget() && a.At.Dist(g.point) > max(a.spread()+g.goal.Range, a.place.Dist(g.point))
}

func (a *agent) hasGoalInRange() bool {
	return a.group.goal.Range > 0 && !a.group.marches() && a.isInRange(a.spot())
}

// verdict returns why an agent that comes to rest, for whatever cause, is not at its goal; or 0 if it is.
func (a *agent) verdict(toGo float64) Reason {
	g := a.group
	if a.placing == placed {
		toGo += a.within() // its place has taken that up already
	}
	switch {
	case g.isIdle():
		return 0
	case toGo > a.spread()+g.goal.Range+g.march.Extent():
		return Blocked
	case g.goal.Range == 0 || g.marches() || a.At.Dist(a.route.Anchor) <= rangeSlack*a.Radius || a.isInRange(a.spot()):
		return 0
	case toGo > a.spread()+a.rangeOnRoute():
		return Blocked
	}
	return NoRoom
}

// rangeOnRoute returns how much of the agent's route may be in range of its goal. One that was
// repaired or is straight runs on to the goal itself; any other ends where it comes into range.
func (a *agent) rangeOnRoute() float64 {
	if a.route.Anchor == a.route.Goal {
		return a.group.goal.Range
	}
	return 0
}

// settle follows up an agent's coming to rest, or catching up.
func (c *Crowd) settle(a *agent) {
	if a.reason == Blocked && !a.barred {
		c.planRetry(a)
	}
	if a.mode == resting {
		switch isIdle := a.group.isIdle(); {
		case isIdle && a.retries >= mostReturns:
			c.halt(a)
			a.retries = mostReturns // or those about it would oust each other from their new posts in turn
		case isIdle && (a.At.Dist(a.place) > 2*touchingGap*a.Radius || !a.ground().EndsOn(a.At, a.placeSpot())):
			c.planRetry(a)
		case a.placing == placed && a.place == a.At:
			a.goStraight(a.placeSpot())
		case isIdle:
			a.retryAt = never
		}
		c.aim(a)
	}
	c.announce(a)
}

// aim sets the way that an agent at rest looks.
func (c *Crowd) aim(a *agent) {
	g := a.group
	switch toGoal := g.point.Sub(a.At).Unit(); {
	case g.isIdle():
	case g.march.Phase == formation.Formed:
		a.gaze = g.march.Front
	case g.goal.Facing != geom.Vec{} && a.reason == 0:
		a.gaze = direction(g.goal.Facing)
	case g.goal.hasTarget():
		var beside bool
		if a.gaze, beside = a.ground().Toward(a.At, g.goal.Target); !beside {
			a.gaze = toGoal
		}
	case g.goal.Chase != ID{} || g.goal.Range > 0:
		a.gaze = toGoal
	}
}

// makesDo reports whether an agent that others keep from where it was going should stop short, and why if it gives up.
func (w *worker) makesDo(a *agent, toGo float64, preferred geom.Vec) (bool, Reason) {
	g, near := a.group, a.wouldBeNearEnough(toGo)
	if a.isWornOut() && (a.stalled > contentBeats || a.scuffled > 2*scuffleBeats && a.pace < heldUpPace) {
		if !near && g.goal.Range == 0 {
			return true, max(a.reason, Blocked)
		}
		return true, a.reason
	}
	if a.isRestless() || a.isAtPlace() && (a.pace < heldUpPace || a.stalled > skirtingBeats) {
		return true, a.reason
	}
	if a.stage == arrived && (a.reason > NoWay || near && !g.isIdle() && (a.placing != placed || a.stalled > contentBeats)) {
		return true, a.reason
	}
	if a.stalled > blockedBeats && near || a.stalled > patientBeats && a.reason == NoWay {
		return true, a.reason
	}
	if a.stalled > hopelessBeats || a.stalled > blockedBeats && a.stalled*a.beat(w.dt) > hopelessSeconds {
		return true, max(a.reason, Blocked)
	}
	for i := range w.near {
		n := &w.near[i]
		// It need not find out for itself what one of its own has.
		isTold := n.blocked && n.group == g.index && a.stalled > patientBeats
		if !isTold && (n.gap > a.Radius/2 || !n.resting && !n.blocked || n.toward.Dot(preferred) <= 0) {
			continue
		}
		shares := a.sharesGoal(n) && (!g.goal.Leave || a.reason != 0)
		switch {
		case g.isIdle() && w.sharesPost(a, n),
			near && (a.stalled > 2*contentBeats || a.settlesBy(n) && a.pace < heldUpPace),
			shares && !n.blocked && a.stalled > crowdedBeats:
			return true, a.reason
		case n.fixed && a.stalled > blockedBeats && !n.steered || n.blocked && a.stalled > shoveBeats:
			if a.reason != 0 || toGo <= a.spread() && !g.goal.Leave && g.goal.Range == 0 && shares && !n.blocked {
				return true, a.reason
			}
			a.barred = true
			return true, Blocked
		}
	}
	return false, 0
}

// noteUnrest counts the time for which an agent that is as good as there is kept from its very place.
// In a packed yard, those who go back to their places would otherwise oust each other for ever.
func (w *worker) noteUnrest(a *agent) {
	if (a.stage == arrived || a.placing == placed && a.toGo() <= a.spread()) && (a.pace < 2*heldUpPace || a.stalled > skirtingBeats || a.isGivingWay()) {
		a.restless += w.elapsed
	}
	if a.group.jostled && (a.pace < 2*heldUpPace || a.isGivingWay()) &&
		min(a.toGo()-a.rangeOnRoute(), a.At.Dist(a.group.point)-a.group.goal.Range) <= a.spread() {
		a.scuffled += w.elapsed
	}
}

// isRestless reports whether the agent has striven long enough for its place, and will make do with where it is.
func (a *agent) isRestless() bool {
	switch g := a.group; {
	case a.restless > restlessBeats:
		return true
	case a.restless <= patientBeats || g.isIdle() || g.marches():
		return false
	case g.goal.hasTarget() && g.goal.Range == 0:
		return !g.allTouch && a.toGo() <= a.spread()
	}
	return a.isNearEnough()
}

// isWornOut reports whether a chaser has had enough of a scrum, and only goes where there is room.
// It would else push its quarry about, and follow it, for ever.
func (a *agent) isWornOut() bool { return a.scuffled > scuffleBeats && a.group.jostled }

func (a *agent) rest() {
	a.mode, a.stage, a.Velocity, a.queue = resting, arrived, geom.Vec{}, traffic.Ticket{}
	a.keepsUp, a.doubted = false, a.doubted && (a.reason == NoWay || a.reason == Refused)
	a.rightOfWay = newRightOfWay(0)
}

// settlesBy reports whether the agent, if near enough, rests where it meets one who stands.
func (a *agent) settlesBy(n *neighbour) bool { return a.placing != placed && a.sharesGoal(n) }

// sharesGoal reports whether the two can't both have the spot that they want.
func (a *agent) sharesGoal(n *neighbour) bool {
	return n.group == a.group.index && !a.group.isIdle() || a.At.Add(n.toward.Scale(n.dist)).Dist(a.route.End) < latticeSlack*(a.Radius+n.Radius)
}

// sharesPost reports whether a guard's post overlaps that of a neighbour. Whoever is there first stays, or they would oust each other by turns.
func (w *worker) sharesPost(a *agent, n *neighbour) bool {
	return n.group == a.group.index && w.agents[n.slot].route.End.Dist(a.place) < (1-touchingGap)*(a.Radius+n.Radius)
}
