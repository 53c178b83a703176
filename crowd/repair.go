package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// Most routes need no search: they are repaired, are straight, or join a corridor.

// planWithoutSearch gives an agent a route by the quick means, if there are any.
func (c *Crowd) planWithoutSearch(a *agent) bool {
	r := &a.route
	if r.tried == c.published || a.wantsBypass() {
		return false
	}
	r.tried = c.published
	c.spend(rayWork)
	switch {
	case r.need == needRepair && c.repair(a):
		r.need = needNothing
	case a.headsForPlace():
		if !c.leadToPlace(a) {
			return false
		}
		r.need = needNothing
	default:
		return c.planStraight(a) || c.join(a)
	}
	return true
}

// headsForPlace reports whether the route that the agent needs is one to its place, not to its goal.
func (a *agent) headsForPlace() bool {
	return a.placing == placed && (a.reason != NoWay || a.route.need != needReview && a.route.doubtedIn <= 0)
}

// standpoint returns where the agent can stand for its goal's point, and how far off that is.
func (a *agent) standpoint() (at geom.Vec, short float64, ok bool) {
	g := a.group
	if g.goal.hasTarget() {
		return at, 0, false
	}
	at, ok = a.ground().Space.Nearest(g.point)
	short = at.Dist(g.point)
	return at, short, ok && (short == 0 || g.goal.Chase != ID{} && short <= a.radius)
}

// repair leads an agent's route on to where its goal has moved.
func (c *Crowd) repair(a *agent) bool {
	before := a.toGo()
	if !a.retarget(&a.route) {
		return false
	}
	a.least += a.toGo() - before
	a.group.march.rerouted = true
	return true
}

func (a *agent) retarget(r *route) bool {
	point := a.group.point
	if a.group.goal.Range > 0 && r.reached && a.isInRange(r.anchor) {
		r.goal = point
		return r.end == r.anchor || a.moveEnd(r, r.anchor)
	}
	if r.searched.Dist(point) > float64(repairDrift*(a.at.Dist(r.target)+r.beyond))+float64(4*a.radius) && !a.isStraightBest(r) {
		return false
	}
	end, short, ok := a.standpoint()
	if !ok || !a.moveEnd(r, end) {
		return false
	}
	r.goal, r.anchor, r.outcome = point, end, outcome{true, short}
	return true
}

// isStraightBest reports whether the agent is on a last leg, in a world where nothing beats a straight walk.
func (a *agent) isStraightBest(r *route) bool {
	g := a.ground()
	return r.next > r.last && !g.Uneven && !g.Space.Snapshot().HasLinks()
}

// planStraight spares the navmesh a search that would find a straight line. A game's own planner may have its reasons.
func (c *Crowd) planStraight(a *agent) bool {
	if !c.ownsPlanners() || !a.isStraightBest(&route{last: -1}) {
		return false
	}
	end, short, ok := a.standpoint()
	if !ok || !a.ground().CanWalk(a.at, end) {
		return false
	}
	r := a.route
	r.corridor, r.from, r.end, r.last, r.endCeiling = nil, a.at, end, -1, 0
	r.goal, r.searched, r.anchor, r.outcome = a.group.point, a.group.point, end, outcome{true, short}
	r.headFor(0)
	c.adopt(a, r)
	a.group.march.rerouted = true
	return true
}

// candidates returns the shared corridors to about the agent's goal that begin nearest to it.
func (c *Crowd) candidates(a *agent) (best [joinTries]*corridor) {
	want, g := a.destination(), a.group
	drift := joinDetour
	if a.shiftedAt+stillSeconds > c.now {
		drift = repairDrift
	}
	var dists [joinTries]float64
	for _, k := range c.shared {
		if k.target != want.target || k.reach != want.reach || k.sight != want.sight ||
			k.class != a.class && (g.march.phase == noMarch || !k.reached || !k.class.covers(a.class)) ||
			a.route.need == needReview && k.version < a.route.doubtedIn ||
			k.point != want.point && (!k.reached || k.point.Dist(want.point) > drift*a.at.Dist(want.point)) {
			continue
		}
		dist := k.stops[0].at.Dist(a.at)
		for i := range best {
			if best[i] == nil || dist < dists[i] {
				if best[i], dists[i], k, dist = k, dist, best[i], dists[i]; k == nil {
					break
				}
			}
		}
	}
	return best
}

// join puts an agent on a corridor that passes within its sight. If that is
// a shortest way, the agent's is longer than its own best by at most twice the distance to it.
func (c *Crowd) join(a *agent) bool {
	breadth := 2 * a.radius
	if a.group.members > 1 {
		breadth = float64(8*a.radius) + float64(3*math.Sqrt(a.group.bulk))
	}
	for _, k := range c.candidates(a) {
		if k == nil {
			break
		}
		c.spend(joinWork)
		next, foot := nearestLeg(k.stops, a.at)
		toGo := k.stops[next].toGo + k.stops[next].at.Dist(foot)
		if a.at.Dist(foot) > min(breadth+float64(joinDetour*toGo), float64(2*a.radius)+float64(toGo/2)) {
			continue
		}
		r := a.route
		if r.follow(k, next); !a.regain(&r, next, foot) || k.point != a.group.point && !a.retarget(&r) {
			continue
		}
		if c.adopt(a, r); k.doubted {
			a.route.doubt(c.version)
		}
		c.share(k)
		return true
	}
	return false
}

// leadToPlace routes an agent to its place, if that needs no search.
func (c *Crowd) leadToPlace(a *agent) bool {
	r := &a.route
	switch {
	case a.mayWalk(a.at, a.place, r.ceiling) && (!r.ridesLater() || a.at.Dist(a.place) < a.spread()):
		c.goStraight(a, a.place)
	case r.need != needNothing || !a.moveEnd(r, a.place):
		return false
	}
	r.basis, a.least = currentBasis, math.Inf(1)
	return true
}
