package crowd

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// need is how badly a route must be planned.
type need uint8

const (
	needsNothing need = iota
	needsReview       // there may be a better one
	needsMending      // it is broken, or leads to an old goal
	needsFirst        // there is none to follow meanwhile
)

// A stop is a point of a route.
type stop struct {
	at   geom.Vec
	toGo float64     // the length from here to the end
	link collider.ID // the link to the next stop, if that is not walked to
}

type route struct {
	// target, beyond and end repeat what each tick needs of stops.
	target, end geom.Vec
	beyond      float64
	stops       []stop
	next        int
	// While the next stop is out of sight, the agent heads for via.
	via      geom.Vec
	astray   bool
	short    float64 // how far the end is from the goal
	cutOff   bool    // the goal can't be reached
	obsolete bool    // it leads to an earlier goal
	need     need
}

func (r *route) goStraightTo(p geom.Vec) {
	*r = route{stops: append(r.stops[:0], stop{at: p}), end: p}
	r.headFor(0)
}

func (r *route) set(path *gridless.Path) {
	*r = route{stops: r.stops[:0]}
	for _, p := range path.Points {
		r.stops = append(r.stops, stop{at: p})
	}
	for _, jump := range path.Jumps {
		r.stops[jump.Index].link = jump.Link
	}
	last := len(r.stops) - 1
	for i := last - 1; i >= 0; i-- {
		r.stops[i].toGo = r.stops[i+1].toGo + r.stops[i].at.Dist(r.stops[i+1].at)
	}
	r.end = r.stops[last].at
	r.headFor(0)
}

func (r *route) headFor(next int) {
	r.next, r.target, r.beyond, r.astray = next, r.stops[next].at, r.stops[next].toGo, false
}

func (r *route) isLink(from int) bool { return r.stops[from].link != collider.ID{} }

// walksOn reports whether the route goes on from the next stop on foot.
func (r *route) walksOn() bool { return r.next+1 < len(r.stops) && !r.isLink(r.next) }

func (r *route) ask(n need) { r.need = max(r.need, n) }

// nearestLeg returns the point nearest p on a walk through stops, and the index of
// the stop that follows it. Links are left out.
func nearestLeg(stops []stop, p geom.Vec) (next int, foot geom.Vec) {
	next = len(stops) - 1
	foot = stops[next].at
	for i := next; i > 0; i-- {
		near := geom.Segment{A: stops[i-1].at, B: stops[i].at}.Nearest(p)
		if p.Dist(near) < p.Dist(foot) && stops[i-1].link == (collider.ID{}) {
			next, foot = i, near
		}
	}
	return next, foot
}

// pointAhead returns where a walk of some length through stops ends. It takes no link.
func pointAhead(stops []stop, from geom.Vec, length float64) geom.Vec {
	for _, s := range stops {
		dist := from.Dist(s.at)
		if dist > length {
			return from.Lerp(s.at, length/dist)
		}
		if from, length = s.at, length-dist; s.link != (collider.ID{}) {
			break
		}
	}
	return from
}

// toGo returns the length of what is left of the agent's route.
func (a *agent) toGo() float64 { return a.at.Dist(a.route.target) + a.route.beyond }

// AppendRoute appends the points that an agent has yet to pass, for drawing.
// There are none if it is at rest, waits for a route, or is not in the crowd.
func (c *Crowd) AppendRoute(points []geom.Vec, id ID) []geom.Vec {
	if !c.has(id) {
		return points
	}
	if a := &c.agents[id.slot]; !a.resting && a.route.need != needsFirst {
		for _, s := range a.route.stops[a.route.next:] {
			points = append(points, s.at)
		}
	}
	return points
}

// cost returns the cost to the agent of a straight walk, or +Inf if it can't take it.
func (a *agent) cost(from, to geom.Vec) float64 {
	space := a.build.space
	switch {
	case !space.Clear(from, to):
		return math.Inf(1)
	case !a.mindsGround():
		return from.Dist(to)
	}
	return space.Cost(from, to, a.rules)
}

func (a *agent) mindsGround() bool { return a.rules != nil || a.build.space.Snapshot().HasRegions() }

func (a *agent) canWalk(from, to geom.Vec) bool { return !math.IsInf(a.cost(from, to), 1) }
