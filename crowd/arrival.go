package crowd

import (
	"github.com/gridless/gridless/geom"
)

func (a *agent) isNearEnough() bool { return a.wouldBeNearEnough(a.toGo()) }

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
	case g.march.phase != noMarch:
		return a.placing < placed && toGo <= a.spread() || a.placing == placed && toGo <= 2*a.radius
	case g.goal.Range > 0:
		return toGo <= a.spread()+g.goal.Range && a.isInRange(a.at)
	}
	spread := a.spread()
	switch {
	case a.placing != placed:
		return toGo+a.route.short <= spread
	case g.goal.hasTarget():
		return toGo <= touchingGap*a.radius || !g.allTouch && toGo <= 2*a.radius
	case a.place.Dist(g.point) > spread:
		return toGo <= 2*a.radius
	}
	return toGo <= spread && a.at.Dist(g.point) <= spread
}

// isAtPlace reports whether the agent is so near its place that the rest is not worth a shove.
func (a *agent) isAtPlace() bool {
	return a.placing == placed && a.toGo() <= touchingGap*a.radius && (a.group.goal.Range == 0 || a.stalled > contentBeats)
}

// isThere reports whether the agent is just where it was going.
func (w *worker) isThere(a *agent, toGo float64) bool {
	tolerance := a.ground().Space.Tolerance()
	if a.acceleration > 0 {
		tolerance = max(tolerance, a.radius/100) // braking only ever comes close
	}
	switch goal := &a.group.goal; {
	case toGo <= tolerance:
		return true
	case a.placing == placed || a.reason != 0:
		return false
	case goal.Range > 0:
		return (!goal.hasTarget() || w.isDue(a, 4)) && a.isInRange(a.at)
	}
	return toGo <= a.within()-a.route.short
}

// settles reports whether the agent is to stop: at its goal, as near as others let
// it come, or for good. It comes to rest as soon as it has braked.
func (w *worker) settles(a *agent, preferred geom.Vec) bool {
	r := &a.route
	// One who is pushed against a blockade, or whose slot is beyond it, must still come to give up.
	if r.need >= needRepair || (a.placing >= inFile || a.isGivingWay() && !a.group.goal.Leave) && a.stalled <= blockedBeats {
		return false
	}
	toGo := a.toGo()
	stops, reason := w.isThere(a, toGo), a.reason
	if !stops && (a.stalled > contentBeats || a.stage == arrived || a.pace < heldUpPace || a.restless > 0) {
		stops, reason = w.makesDo(a, toGo, preferred)
	}
	if !stops {
		return false
	}
	if a.acceleration > 0 && a.velocity.Len() > a.acceleration*w.dt {
		return true
	}
	if g := a.group; reason == 0 && g.goal.Range > 0 && g.march.phase == noMarch && a.at.Dist(r.anchor) > rangeSlack*a.radius && !a.isInRange(a.at) {
		reason = NoRoom
	}
	if a.reason != reason {
		r.plannedAt = w.now
	}
	if a.placing == placed && a.isRestless() {
		a.place = a.at
	} else if a.placing >= inFile {
		a.placing = placeless // its formation goes on without it
	}
	a.setReason(reason)
	a.rest()
	a.task = toAnnounce
	return true
}

// makesDo reports whether an agent that others keep from where it was going should stop short, and why if it gives up.
func (w *worker) makesDo(a *agent, toGo float64, preferred geom.Vec) (bool, Reason) {
	g, near := a.group, a.wouldBeNearEnough(toGo)
	if a.isWornOut() && a.stalled > contentBeats {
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
	if a.stalled > hopelessBeats || a.stalled > blockedBeats && a.stalled*a.beat(w.dt) > hopelessSeconds {
		return true, max(a.reason, Blocked)
	}
	for i := range w.near {
		n := &w.near[i]
		if n.gap > a.radius/2 {
			break
		}
		if !n.resting && !n.blocked || n.toward.Dot(preferred) <= 0 {
			continue
		}
		shares := a.sharesGoal(n) && (!g.goal.Leave || a.reason != 0)
		switch {
		case near && (a.stalled > 2*contentBeats || a.settlesBy(n) && a.pace < heldUpPace),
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
	if a.placing == placed && (a.stage == arrived || a.toGo() <= a.spread()) && (a.pace < 2*heldUpPace || a.stalled > skirtingBeats || a.isGivingWay()) {
		a.restless += w.elapsed
	}
	if a.group.jostled && (a.pace < 2*heldUpPace || a.isGivingWay()) && a.toGo() <= a.spread()+a.group.goal.Range {
		a.scuffled += w.elapsed
	}
}

// isRestless reports whether the agent has striven long enough for its place, and will make do with where it is.
func (a *agent) isRestless() bool {
	switch g := a.group; {
	case a.restless > restlessBeats:
		return true
	case a.restless <= patientBeats || g.isIdle() || g.march.phase != noMarch:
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
	a.mode, a.stage, a.velocity, a.queue = resting, arrived, geom.Vec{}, queuing{}
	if a.wantsBypass() {
		a.route.need = needNothing
	}
	a.rightOfWay = newRightOfWay(0)
}

// settlesBy reports whether the agent, if near enough, rests where it meets one who stands.
func (a *agent) settlesBy(n *neighbour) bool { return a.placing != placed && a.sharesGoal(n) }

// sharesGoal reports whether the two can't both have the spot that they want.
func (a *agent) sharesGoal(n *neighbour) bool {
	return n.group == a.group.index && !a.group.isIdle() || a.at.Add(n.toward.Scale(n.dist)).Dist(a.route.end) < latticeSlack*(a.radius+n.radius)
}
