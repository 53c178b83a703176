package crowd

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// deliver puts a search's path to use. It is false if the search was a short cut that won't do:
// a splice, or one on a planner that lagged.
func (c *Crowd) deliver(s *search, a *agent, path *gridless.Path) bool {
	found := path.Status != gridless.Failed && len(path.Points) > 0
	var out outcome
	var tail []stop
	if found && s.splice != nil {
		tail = s.splice.stops[s.joint:]
		out = a.complete(path, destination{point: tail[0].at})
		found = out.short <= a.ground().Space.Tolerance() && path.Cost <= s.most && s.splice.cut <= s.joint
		out, s.destination = s.splice.outcome, s.splice.destination
	} else if found {
		out = a.complete(path, s.destination)
	}
	if s.purpose >= forBypass {
		a.forgoBypass(c.now)
		c.bypassedAt = c.tick
		if !found || !out.reached || s.purpose == forBypass && !c.takesBypass(a, s.corner, path, tail) || s.purpose == forDetour && !c.takesDetour(a, s.corner, path, tail) {
			return true
		}
		a.bypass.barred = false
		a.bypass.taken++
	}
	switch {
	case !found && s.splice != nil, s.lagged && (!found || !out.reached && s.unseen.opens):
		return false
	case s.purpose == forPlace && (!found || out.short > a.radius):
		c.losePlace(a)
		return true
	case !found:
		c.countPlan(a)
		c.fail(a, NoWay)
		return true
	}
	k, open := c.newCorridor(s.class, path, tail, s.unseen.since != c.version)
	defer c.release(k)
	if !open {
		return !s.lagged || s.purpose >= forBypass // an edit has overtaken it, and the agent asks again
	}
	k.destination, k.outcome, k.version = s.destination, out, s.unseen.since
	if s.splice != nil {
		k.version, k.doubted = s.splice.version, s.splice.doubted
	}
	r := a.route
	r.follow(k, 0)
	switch s.purpose {
	case forPlace:
		was := &a.route
		r.goal, r.searched, r.anchor, r.outcome = was.goal, was.searched, was.anchor, was.outcome
		r.corridor, r.need, r.basis = was.corridor, needNothing, currentBasis
		a.route, a.least = r, math.Inf(1)
		c.setCorridor(&a.route, k)
		c.countPlan(a)
	case forBypass, forDetour:
		r.headFor(1)
		c.adopt(a, r)
		a.makeHeadway()
	default:
		c.share(k)
		c.adopt(a, r)
		a.group.march.rerouted = true
		if k.doubted = k.doubted || s.unseen.doubts(k); k.doubted {
			a.route.doubt(c.version)
		}
	}
	return true
}

// complete walks the last bit of a path straight, since a grid's ends at a node, and returns how near it then comes.
func (a *agent) complete(path *gridless.Path, to destination) outcome {
	space, end := a.ground().Space, path.Points[len(path.Points)-1]
	reached := path.Status == gridless.Reached
	if to.reach > 0 && reached {
		return outcome{reached: true}
	}
	shortOf := func(p geom.Vec) float64 {
		if to.target != (collider.ID{}) {
			return space.Gap(p, to.target)
		}
		return p.Dist(to.point)
	}
	if reached && shortOf(end) > space.Tolerance() {
		last, _, _ := a.ground().Cast(end, to.point)
		if shortOf(last) < shortOf(end) && a.ground().CanWalk(end, last) {
			path.Points, end = append(path.Points, last), last
		}
	}
	return outcome{reached, min(shortOf(end), math.MaxFloat64)}
}

// adopt makes a route to an agent's goal its own.
func (c *Crowd) adopt(a *agent, r route) {
	c.countPlan(a)
	r.doubtedIn = 0
	// A goal at the foot of a wall is reached by the agent that covers it.
	reason := Reason(0)
	if !r.reached && (r.short > max(a.within(), 1.5*a.radius) || a.group.goal.Range > 0) {
		reason = NoWay
	}
	if a.reason == NoWay && reason == NoWay && a.route.need == needReview && r.anchor.Dist(a.route.anchor) < a.radius {
		a.route.need, a.route.goal, a.route.doubtedIn = needNothing, a.group.point, 0
		return // nothing has changed for it
	}
	if a.reason == NoWay {
		a.group.march.reform()
	}
	k := r.corridor
	r.corridor, r.need, r.basis, r.plannedAt = a.route.corridor, needNothing, currentBasis, c.now
	a.route = r
	c.setCorridor(&a.route, k)
	c.resume(a)
	if a.setReason(reason); reason != 0 {
		c.announce(a)
	}
	a.least = math.Inf(1)
}

func (c *Crowd) countPlan(a *agent) {
	if c.stats.Plans++; a.planned {
		c.stats.Replans++
	}
	a.planned, a.route.plannedAt = true, c.now
}

func (c *Crowd) fail(a *agent, reason Reason) {
	if a.group.isIdle() {
		c.halt(a)
	} else {
		c.giveUp(a, reason)
	}
}
