package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/geom"
)

// Agents that share a goal are each handed a place about it as they come near,
// the far side first. Places are not owned: two neighbours trade them whenever
// that untangles their ways, so one who is in the way moves up instead of being
// walked round.

// seating is the places of a group that have yet to be handed out.
type seating struct {
	vacant  []place
	laidFor geom.Vec // where the goal was then
	// allTouch is set if there is a place against the Target for every member.
	allTouch bool
	// flow adds up the directions in which the comers came for their places.
	flow   geom.Vec
	comers float64
}

// A breed is what agents of a group must have in common to use each other's places.
type breed struct {
	class     int32
	maxSpread float64
	cutOff    bool // their places are where their way ends, and not at the goal
}

type place struct {
	ground.Spot
	Radius float64
	breed
}

func (a *agent) breed() breed { return breed{a.class.id, a.maxSpread, a.reason == NoWay} }

// lacksPlace reports whether the agent is one that will be handed a place.
func (a *agent) lacksPlace() bool {
	g := a.group
	return a.placing == unplaced && g.members > 1 && (!g.goal.Leave || a.reason != 0) && !g.marches() && !a.itinerary.goesOn() && !a.IsGhost()
}

func (a *agent) mayTradeWith(n *neighbour) bool {
	g := a.group
	return a.placing == placed && n.placed && n.group == g.index && n.Radius == a.Radius && !n.fixed && !g.march.OwnSlots &&
		(!g.isIdle() || a.retries > 0) // guards do so only where they can't get past each other
}

// seekPlace notes whether the agent is due for a place, or whom it should trade with.
func (w *worker) seekPlace(a *agent, preferred geom.Vec) {
	if a.task != noTask || a.need() > pathqueue.Review {
		return
	}
	isStill := w.now >= a.shiftedAt+stillSeconds || a.group.goal.Surround && a.goalVelocity == geom.Vec{}
	if a.lacksPlace() && isStill && (a.drift() < a.Radius || a.reason != 0) {
		lead := a.spread() + float64(4*a.Radius) + a.rangeOnRoute()
		isSettled := func(n neighbour) bool { return n.resting && n.group == a.group.index && n.gap < a.Radius && !n.blocked }
		if (a.toGo() < lead || slices.ContainsFunc(w.near, isSettled)) && !a.route.RidesLater() {
			a.task = toBePlaced
		}
	}
	if a.placing != placed || !w.obeys(ruleTrade) {
		return
	}
	most := a.Radius * a.Radius / 100 // less is not worth a trade
	for i := range w.near {
		n := &w.near[i]
		if !a.mayTradeWith(n) {
			continue
		}
		// Routes change their ends only between ticks, so another agent's can be read.
		gain := n.dist * n.toward.Dot(a.route.End.Sub(w.agents[n.slot].route.End))
		if a.route.Beyond > 0 && n.resting {
			gain = n.dist * n.toward.Dot(preferred.Unit()) * a.toGo()
		}
		if gain > most && (!n.resting || n.gap < 2*a.Radius) {
			most, a.task, a.partner = gain, toTrade, n.slot
		}
	}
}

// tradePlaces swaps the routes of two agents, if that lessens the sum of the
// squares of their lengths. Ways with the least such sum don't cross.
func (c *Crowd) tradePlaces(a, b *agent) {
	if a.breed() != b.breed() || a.mode > walking || b.mode > walking || b.placing != placed || a.need() != pathqueue.Nothing || b.need() != pathqueue.Nothing {
		return
	}
	// One who is blocked may have a place that is only out of the way, and far from the goal.
	if (a.reason == Blocked) != (b.reason == Blocked) {
		return
	}
	before := geom.V(a.toGo(), b.toGo())
	after := geom.V(a.At.Dist(b.route.Target)+b.route.Beyond, b.At.Dist(a.route.Target)+a.route.Beyond)
	if after.Dot(after) >= before.Dot(before) || !b.route.Sees(a.ground(), a.At) || !a.route.Sees(b.ground(), b.At) && b.mode != resting {
		return
	}
	a.route, b.route = b.route, a.route
	a.place, b.place = b.place, a.place
	a.placeSheet, b.placeSheet = b.placeSheet, a.placeSheet
	if b.reason == NoRoom && b.announced {
		b.reason, b.announced = 0, false
	}
	c.wake(b)
	a.doubted, b.doubted = false, false
	a.tradedFor(after.X - before.X)
	b.tradedFor(after.Y - before.Y)
}

// tradedFor sets an agent on a route that is so much longer. Far from its place that
// is no headway, or a throng at a blockade would trade for ever and never give up.
func (a *agent) tradedFor(longer float64) {
	a.mode, a.route.Astray, a.route.InSight = walking, false, false
	if a.least += longer; a.toGo() <= a.spread() {
		a.makeHeadway()
	}
}

// handPlace gives an agent the vacant place that leaves most room for those to come.
func (c *Crowd) handPlace(a *agent) {
	if !a.lacksPlace() {
		return
	}
	g, spot := a.group, a.placeCentre()
	centre := spot.At
	if g.laidFor.Dist(g.point) > a.Radius/8 {
		g.vacant, g.laidFor = g.vacant[:0], g.point
	}
	reach := float64(2*a.spread()) + g.goal.Range
	suits := func(p place) bool {
		return p.breed == a.breed() && p.Sheet == spot.Sheet && (a.ringsGoal() || p.At.Dist(centre) <= reach)
	}
	first := 0
	if !slices.ContainsFunc(g.vacant, suits) {
		first, reach = c.layOutPlaces(a, spot), math.Inf(1)
	}
	// When they come from all sides the flow cancels out, and each takes the nearest.
	g.flow, g.comers = g.flow.Add(centre.Sub(a.At).Unit()), g.comers+1
	flow, best, most := g.flow.Scale(1/g.comers), -1, math.Inf(-1)
	for i, p := range g.vacant {
		if worth := p.At.Sub(centre).Dot(flow) - float64(p.At.Dist(a.At)/2); i >= first && worth > most && suits(p) {
			best, most = i, worth
		}
	}
	if best < 0 {
		a.placing = placeless
		return
	}
	at := g.vacant[best].Spot
	g.vacant = slices.Delete(g.vacant, best, best+1)
	c.sendToPlace(a, at)
}

func (c *Crowd) sendToPlace(a *agent, at ground.Spot) {
	a.setPlace(at)
	a.placing, a.bypass.wanted = placed, false
	if a.need() > pathqueue.Review || !a.leadToPlace() {
		c.lose(a, 0)
	}
}

// losePlace sends an agent on to the goal itself, or has an idle one stay where it is. Only the latter touches others.
func (c *Crowd) losePlace(a *agent) {
	if a.group.isIdle() {
		c.halt(a)
		return
	}
	if a.mode == resting {
		a.mode = walking
	}
	a.placing = placeless
	c.lose(a, 0)
}
