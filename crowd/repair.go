package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// Most routes need no search: they are repaired, are straight, or join a corridor.

// planWithoutSearch gives an agent a route by the quick means, if there are any.
func (c *Crowd) planWithoutSearch(a *agent) bool {
	c.paths.Spend(rayWork)
	if a.headsForPlace() {
		return a.leadToPlace()
	}
	return c.planStraight(a) || c.join(a)
}

// standpoint returns where the agent can stand for its goal's point, and how far off that is.
func (a *agent) standpoint() (at ground.Spot, short float64, ok bool) {
	g, at := a.group, a.goalSpot()
	if g.goal.hasTarget() || !a.ground().Has(at.Sheet) {
		return at, 0, false
	}
	at.At, ok = a.ground().On(at.Sheet).Nearest(g.point)
	short = at.At.Dist(g.point)
	return at, short, ok && (short == 0 || g.goal.Chase != ID{} && short <= a.Radius)
}

// retarget leads a route on to where the agent's goal has moved.
func (a *agent) retarget(r *corridor.Route) bool {
	g, point := a.ground(), a.group.point
	if a.group.goal.Range > 0 && r.Reached && a.goalVelocity == (geom.Vec{}) && a.isInRange(r.AnchorSpot()) {
		r.Goal = point
		return r.End == r.Anchor || r.MoveEnd(g, a.At, r.AnchorSpot())
	}
	if r.Searched.Dist(point) > float64(repairDrift*r.ToGo(a.At))+float64(4*a.Radius) && (r.Next <= r.Last || !g.IsEven()) {
		return false
	}
	end, short, ok := a.standpoint()
	if !ok || !r.MoveEnd(g, a.At, end) {
		return false
	}
	r.Goal, r.Anchor, r.AnchorSheet, r.Outcome = point, end.At, end.Sheet, corridor.Outcome{Reached: true, Short: short}
	return true
}

// planStraight spares the navmesh a search that would find a straight line. A game's own planner may have its reasons.
func (c *Crowd) planStraight(a *agent) bool {
	g, point := a.ground(), a.group.point
	if c.config.PlannerFor != nil || !g.IsEven() {
		return false
	}
	end, short, ok := a.standpoint()
	if !ok || !g.Leads(a.At, end) {
		return false
	}
	r := corridor.Route{Version: c.version, Goal: point, Searched: point, Anchor: end.At, AnchorSheet: end.Sheet, Outcome: corridor.Outcome{Reached: true, Short: short}}
	r.GoStraight(g, a.At, end)
	c.adopt(a, r)
	a.group.march.Rerouted = true
	return true
}

// mayJoin reports whether a corridor leads to about where the agent wants to go, on ground that it can walk.
func (c *Crowd) mayJoin(a *agent, k *corridor.Corridor, want *corridor.Destination) bool {
	if k.Target != want.Target || k.Deck != want.Deck || k.Reach != want.Reach || k.Sight != want.Sight || k.Version < a.wants {
		return false
	}
	drift := joinDetour
	if a.shiftedAt+stillSeconds > c.now {
		drift = repairDrift
	}
	if k.Point != want.Point && (!k.Reached || k.Point.Dist(want.Point) > drift*a.At.Dist(want.Point)) {
		return false
	}
	class := c.classOf(k.Class)
	return class == a.class || class != nil && a.group.marches() && k.Reached && class.covers(a.class)
}

// join puts an agent on a corridor that passes within its sight. If that is
// a shortest way, the agent's is longer than its own best by at most twice the distance to it.
func (c *Crowd) join(a *agent) bool {
	g, want, breadth := a.ground(), a.destination(), 2*a.Radius
	if a.group.members > 1 {
		breadth = float64(8*a.Radius) + float64(3*math.Sqrt(a.group.bulk))
	}
	for _, k := range c.shared.Nearest(a.At, func(k *corridor.Corridor) bool { return c.mayJoin(a, k, &want) }) {
		if k == nil {
			break
		}
		c.paths.Spend(joinWork)
		next, foot := corridor.NearestLeg(k.Stops, a.At)
		toGo := k.Stops[next].ToGo + k.Stops[next].At.Dist(foot)
		if a.At.Dist(foot) > min(breadth+float64(joinDetour*toGo), float64(2*a.Radius)+float64(toGo/2)) {
			continue
		}
		r := corridor.Along(k, next)
		if !r.Regain(g, a.At, next, foot) || k.Point != want.Point && !a.retarget(&r) {
			continue
		}
		// A search would do better than a corridor that its planner knows to be out of date.
		if edits := c.journal.Since(k.Version); k.Version < a.class.planner.Version && (edits.Breaks(g, &r, a.At) || edits.MayBetter(g, &r, a.At)) {
			c.shared.Drop(k)
			continue
		}
		c.adopt(a, r)
		c.shared.Use(k)
		return true
	}
	return false
}

// leadToPlace routes an agent to its place, if that needs no search.
func (a *agent) leadToPlace() bool {
	r, g := &a.route, a.ground()
	switch {
	case g.MayLead(a.At, a.placeSpot(), r.Ceiling) && (!r.RidesLater() || a.At.Dist(a.place) < a.spread()):
		a.goStraight(a.placeSpot())
	case a.lost || a.basis != currentBasis || !r.MoveEnd(g, a.At, a.placeSpot()):
		return false
	}
	a.basis, a.lost, a.least = currentBasis, false, math.Inf(1)
	return true
}
