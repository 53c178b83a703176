package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// Agents that share a goal are each handed a place about it as they come near,
// the far side first. Places are not owned: two neighbours trade them whenever
// that untangles their ways, so one who is in the way moves up instead of being
// walked round.

// A breed is what agents of a group must have in common to use each other's places.
type breed struct {
	class     *class
	maxSpread float64
}

type place struct {
	at geom.Vec
	breed
}

func (a *agent) breed() breed { return breed{a.class, a.maxSpread} }

// lacksPlace reports whether the agent is one that will be handed a place.
func (a *agent) lacksPlace() bool {
	g := a.group
	return a.placing == unplaced && g.members > 1 && (!g.goal.Leave || a.reason != 0) && g.march.phase == noMarch
}

func (a *agent) mayTradeWith(n *neighbour) bool {
	g := a.group
	return a.placing == placed && n.placed && n.group == g.index && n.radius == a.radius && !n.fixed && !g.march.ownSlots &&
		(!g.isIdle() || a.restless > 2*patientBeats)
}

// seekPlace notes whether the agent is due for a place, or whom it should trade with.
func (w *worker) seekPlace(a *agent, preferred geom.Vec) {
	if a.task != noTask || a.route.need > needReview {
		return
	}
	if a.lacksPlace() && w.now >= a.shiftedAt+stillSeconds && (a.route.goal.Dist(a.group.point) < a.radius || a.reason != 0) {
		// A route that was repaired or is straight runs on to the goal itself.
		lead := a.spread() + float64(4*a.radius)
		if a.route.anchor == a.group.point {
			lead += a.group.goal.Range
		}
		if a.toGo() < lead && !a.route.ridesLater() || slices.ContainsFunc(w.near, func(n neighbour) bool {
			return n.resting && n.group == a.group.index && n.gap < a.radius && !n.blocked
		}) {
			a.task = toBePlaced
		}
	}
	if a.placing != placed || !w.obeys(ruleTrade) {
		return
	}
	most := a.radius * a.radius / 100 // less is not worth a trade
	for i := range w.near {
		n := &w.near[i]
		if !a.mayTradeWith(n) {
			continue
		}
		// Routes change their ends only between ticks, so another agent's can be read.
		gain := n.dist * n.toward.Dot(a.route.end.Sub(w.agents[n.slot].route.end))
		if a.route.beyond > 0 && n.resting {
			gain = n.dist * n.toward.Dot(preferred.Unit()) * a.toGo()
		}
		if gain > most && (!n.resting || n.gap < 2*a.radius) {
			most, a.task, a.partner = gain, toTrade, n.slot
		}
	}
}

// tradePlaces swaps the routes of two agents, if that lessens the sum of the
// squares of their lengths. Ways with the least such sum don't cross.
func (c *Crowd) tradePlaces(a, b *agent) {
	if a.breed() != b.breed() || a.route.reached != b.route.reached || (a.reason == NoWay) != (b.reason == NoWay) || b.holdsGround && a.group.isIdle() || a.mode > walking || b.mode > walking || b.placing != placed || a.route.need != needNothing || b.route.need != needNothing {
		return
	}
	before := geom.V(a.toGo(), b.toGo())
	after := geom.V(a.at.Dist(b.route.target)+b.route.beyond, b.at.Dist(a.route.target)+a.route.beyond)
	if after.Dot(after) >= before.Dot(before) || !a.mayWalk(a.at, b.route.target, b.route.ceiling) ||
		!a.mayWalk(b.at, a.route.target, a.route.ceiling) && b.mode != resting {
		return
	}
	a.route, b.route = b.route, a.route
	a.place, b.place = b.place, a.place
	if b.reason == NoRoom && b.announced {
		b.reason, b.announced = 0, false
	}
	a.tradedFor(after.X - before.X)
	b.tradedFor(after.Y - before.Y)
}

// tradedFor sets an agent on a route that is so much longer. Far from its place that
// is no headway, or a throng at a blockade would trade for ever and never give up.
func (a *agent) tradedFor(longer float64) {
	a.mode, a.route.astray = walking, false
	if a.least += longer; a.toGo() <= a.spread() {
		a.makeHeadway()
	}
}

// handPlace gives an agent the vacant place that leaves most room for those to come.
func (c *Crowd) handPlace(a *agent) {
	if !a.lacksPlace() || a.reason == NoWay && a.route.need != needNothing {
		return
	}
	g, centre := a.group, a.placeCentre()
	suits := func(p place) bool {
		return p.breed == a.breed() && (a.ringsGoal() || p.at.Dist(centre) <= float64(2*a.spread())+g.goal.Range)
	}
	if !slices.ContainsFunc(g.vacant, suits) {
		c.layOutPlaces(a, centre)
		suits = func(p place) bool { return p.breed == a.breed() }
	}
	// When they come from all sides the flow cancels out, and each takes the nearest.
	g.flow, g.comers = g.flow.Add(centre.Sub(a.at).Unit()), g.comers+1
	flow, best, most := g.flow.Scale(1/g.comers), -1, math.Inf(-1)
	for i, p := range g.vacant {
		if worth := p.at.Sub(centre).Dot(flow) - float64(p.at.Dist(a.at)/2); worth > most && suits(p) {
			best, most = i, worth
		}
	}
	if best < 0 {
		a.placing = placeless
		return
	}
	at := g.vacant[best].at
	g.vacant = slices.Delete(g.vacant, best, best+1)
	c.sendToPlace(a, at)
}

func (c *Crowd) sendToPlace(a *agent, at geom.Vec) {
	if a.place, a.placing = at, placed; a.route.need == needReview && a.reason == 0 {
		a.route.need = needNothing
	}
	if a.route.need == needNothing && c.leadToPlace(a) {
		return
	}
	a.route.ask(needMending)
}

// losePlace sends an agent on to the goal itself, or has an idle one stay where it is.
func (c *Crowd) losePlace(a *agent) {
	if a.group.isIdle() {
		c.halt(a)
		return
	}
	if a.placing = placeless; a.mode == resting {
		a.mode = walking
	}
	a.route.ask(needMending)
	a.route.tried = -1
}
