package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// need is how badly a route must be planned.
type need uint8

const (
	needNothing need = iota
	needReview       // there may be a better one
	needRepair       // its goal has moved
	needMending      // it is broken or lost
	needOrder        // the game has given a new goal
)

// basis is the goal that a route was made for.
type basis uint8

const (
	noBasis      basis = iota // none: the agent stands until it has a route
	oldBasis                  // an earlier one, which it follows meanwhile
	currentBasis              // its own, though that may have moved since
)

// A route is one agent's way: the stops of a corridor from next to last, and then
// its own end. With no corridor it leads straight there.
type route struct {
	// target is the next point, and beyond the length from there to the end.
	target geom.Vec
	beyond float64
	end    geom.Vec
	// While the target is out of sight, or dear to go straight to, the agent is astray and heads for via.
	via        geom.Vec
	astray     bool
	need       need
	basis      basis
	next, last int32
	corridor   *corridor
	from       geom.Vec // where a route with no corridor began
	// ceiling is the price of the dearest ground that the route crosses here, and endCeiling that of its last leg.
	ceiling, endCeiling float64

	// goal is the point that it leads toward, searched the one that it was planned
	// for, and seen the goal's point at the last Step.
	goal, searched, seen geom.Vec
	// anchor is where the way to the goal ends. So does the route, unless it leads on to a place.
	anchor geom.Vec
	outcome

	plannedAt float64
	doubtedIn int64 // the version of the world that called for a review
	tried     int64 // Crowd.published when it last failed to do without a search
}

// point returns a stop of the route, its end after those, or its beginning before.
func (r *route) point(i int32) geom.Vec {
	switch {
	case i > r.last:
		return r.end
	case r.corridor == nil:
		return r.from
	}
	return r.corridor.stops[max(i, 0)].at
}

// isLink reports whether a link leads from a point to the next.
func (r *route) isLink(i int32) bool {
	return i >= 0 && i <= r.last && r.corridor.stops[i].link != noLink
}

// walksOn reports whether the route goes on from the target on foot.
func (r *route) walksOn() bool { return r.next <= r.last && !r.isLink(r.next) }

func (r *route) ridesLater() bool {
	for i := r.next; i <= r.last; i++ {
		if r.isLink(i) {
			return true
		}
	}
	return false
}

func (r *route) ceilingTo(i int32) float64 {
	if i > r.last {
		return r.endCeiling
	}
	return r.corridor.stops[i].ceiling
}

func (r *route) headFor(next int32) {
	r.next, r.target, r.beyond, r.astray = next, r.point(next), 0, false
	if next <= r.last {
		stops := r.corridor.stops
		r.beyond = stops[next].toGo - stops[r.last].toGo + stops[r.last].at.Dist(r.end)
	}
	r.ceiling = r.ceilingTo(next)
}

// follow sets the route, which need not hold its corridor yet, to the whole rest of that.
func (r *route) follow(k *corridor, next int32) {
	final := int32(len(k.stops) - 1)
	r.corridor, r.last, r.end, r.endCeiling = k, final-1, k.stops[final].at, k.stops[final].ceiling
	if final == 0 || r.isLink(final-1) {
		r.last = final
	}
	r.goal, r.searched, r.anchor, r.outcome = k.point, k.point, r.end, k.outcome
	r.headFor(next)
}

func (r *route) ask(n need) {
	if n > r.need {
		r.need, r.tried = n, -1
	}
}

// doubt asks for a review in the light of a version of the world.
func (r *route) doubt(version int64) {
	if r.need == needNothing {
		r.ask(needReview)
	}
	r.doubtedIn = version
}

// nearestLeg is that function for the points of the route from first to last.
func (r *route) nearestLeg(first, last int32, p geom.Vec) (next int32, foot geom.Vec) {
	least, from := math.Inf(1), r.point(first-1)
	for i := first; i <= last; i++ {
		to := r.point(i)
		if !r.isLink(i - 1) {
			near := geom.Segment{A: from, B: to}.Nearest(p)
			if dist := p.Dist(near); dist <= least {
				next, foot, least = i, near, dist
			}
		}
		from = to
	}
	if math.IsInf(least, 1) {
		return last, from
	}
	return next, foot
}

// along returns where a walk of some length ends that goes to a point of the
// route and on along it, and the point that is then next. It takes no link.
func (r *route) along(from geom.Vec, next int32, length float64) (geom.Vec, int32) {
	for ; ; next++ {
		to := r.point(next)
		dist := from.Dist(to)
		if dist > length {
			return from.Lerp(to, length/dist), next
		}
		if from, length = to, length-dist; next > r.last || r.isLink(next) {
			return to, next
		}
	}
}

// ahead returns the point that lies some length along the agent's route.
func (a *agent) ahead(length float64) geom.Vec {
	p, _ := a.route.along(a.at, a.route.next, max(0, length))
	return p
}

// toGo returns the length of what is left of the agent's route.
func (a *agent) toGo() float64 { return a.at.Dist(a.route.target) + a.route.beyond }

// costToGo returns about what the rest of the agent's route costs.
func (a *agent) costToGo() float64 {
	r, g := &a.route, a.ground()
	cost := g.Toll(a.at, r.target)
	if r.next <= r.last {
		stops := r.corridor.stops
		cost += stops[r.next].cost - stops[r.last].cost + g.Toll(stops[r.last].at, r.end)
	}
	return cost
}

// goStraight gives an agent a route with no corridor.
func (c *Crowd) goStraight(a *agent, to geom.Vec) {
	r := &a.route
	c.setCorridor(r, nil)
	r.from, r.end, r.last, r.endCeiling = a.at, to, -1, a.ground().Ceiling(a.at, to)
	r.headFor(0)
}

// dropRoute leaves an agent with no way to follow, and in need of one.
func (c *Crowd) dropRoute(a *agent) {
	c.goStraight(a, a.at)
	r := &a.route
	r.basis, r.anchor, r.outcome = noBasis, a.at, outcome{}
	r.ask(needMending)
}

// mayWalk reports whether the agent can make a straight walk, over no ground
// that is dearer than a ceiling or than that at its ends.
func (a *agent) mayWalk(from, to geom.Vec, ceiling float64) bool {
	g := a.ground()
	if !g.CanWalk(from, to) {
		return false
	}
	dearest := g.Ceiling(from, to)
	return dearest <= max(ceiling, g.Dear) || dearest <= max(g.Price(from), g.Price(to))
}

// moveEnd repairs a route for a new end, if that is in sight of where the route ends or of the point before.
func (a *agent) moveEnd(r *route, end geom.Vec) bool {
	final := r.last
	if r.corridor != nil {
		final = int32(len(r.corridor.stops) - 1)
	}
	for last := r.last; last <= min(final, r.last+1); last++ {
		from := a.at
		if last >= r.next {
			from = r.corridor.stops[last].at
		}
		if last > r.last && from != r.end {
			break // the end has been moved before
		}
		if a.mayWalk(from, end, r.endCeiling) {
			if r.corridor == nil {
				r.from = a.at
			}
			was := *r
			r.last, r.end, r.endCeiling = last, end, a.ground().Ceiling(from, end)
			if r.headFor(r.next); r.next <= was.last {
				r.astray = was.astray
			}
			return true
		}
	}
	return false
}
