package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// Planners know nothing of agents, so all take one lane and leave the next empty.
// One who has long been held up tries the route from a point to one side.

// bypass is an agent's memory of that.
type bypass struct {
	wanted       bool
	barred       bool // by those who hold their ground
	tries, taken int32
	lost         float64 // the beats for which it has been held up since its last try
}

func (a *agent) wantsBypass() bool { return a.bypass.wanted && a.route.need == needReview }

func (w *worker) noteHoldUp(a *agent) {
	b := &a.bypass
	if a.wantsBypass() && a.pace > 2*heldUpPace && a.stalled < skirtingBeats {
		b.wanted, a.route.need = false, needNothing // it has got going before its turn came
	}
	if a.stalled < contentBeats && a.pace >= heldUpPace || a.stage != underWay || a.placing == placed || a.placing == inRank ||
		a.route.need != needNothing || a.reason != 0 || b.taken >= mostBypasses || !w.obeys(ruleBypass) {
		return
	}
	// On a last leg there is no corner to miss, and others are walked round, unless they bar the way.
	if !a.route.walksOn() && a.stalled < shoveBeats {
		return
	}
	if b.lost += w.elapsed; b.lost > bypassBeats/2 {
		b.wanted, b.lost = true, 0
		b.barred = slices.ContainsFunc(w.near, func(n neighbour) bool { return n.fixed && n.resting && n.gap < 4*a.radius })
		b.tries++
		a.route.ask(needReview)
	}
}

// tryBypass begins a search for a held-up agent: from the end of a detour if it sees one, or else
// from a point to one side. The latter mostly fail, so if another has just had one it goes without.
func (c *Crowd) tryBypass(s *search, a *agent) {
	corner, start, purpose := geom.Vec{}, geom.Vec{}, forDetour
	found := false
	if c.obeys(ruleDetour) && !a.bypass.barred {
		corner, start, found = c.findDetour(a)
	}
	if !found {
		if c.tick < c.bypassedAt+bypassTicks {
			a.forgoBypass(c.now)
			return
		}
		corner, start = a.bypassStart()
		purpose = forBypass
	}
	s.prepare(a, purpose)
	s.corner, a.route.tried = corner, c.published
	if r := &a.route; r.next <= r.last && r.corridor.cut < r.next {
		c.spliceInto(s, r.corridor, r.next, a.at.Dist(start))
	}
	c.launch(s, a, start)
}

func (a *agent) forgoBypass(now float64) {
	if a.route.need == needReview {
		a.route.need = needNothing
	}
	a.bypass.wanted, a.route.plannedAt = false, now
}

// bypassStart returns the point to try from: to the right and the left by turns, and ever farther.
// The way there is by a point a little behind the agent, which takes it out of a doorway.
func (a *agent) bypassStart() (behind, start geom.Vec) {
	radii := [...]float64{8, -8, 16, -16, 32, -32, 64, -64}[(a.bypass.tries-1)&7]
	way := a.ahead(farthestNeighbour * a.radius).Sub(a.at).Unit().Scale(a.radius)
	behind, _, _ = a.ground().Cast(a.at, a.at.Sub(way.Scale(4)))
	start, _, _ = a.ground().Cast(behind, behind.Add(way.Perp().Scale(radii)))
	return behind, start
}

// takesBypass leads a path from the agent, and reports whether it and the stops after it keep
// clear of the jam and take less extra time than half of what the agent has lost. If those
// who hold their ground bar its way, waiting won't help, and any path clear of them will do.
func (c *Crowd) takesBypass(a *agent, behind geom.Vec, path *gridless.Path, tail []stop) bool {
	g, jam := a.ground(), a.route.target
	if !a.route.walksOn() {
		jam = a.ahead(2 * a.radius)
	}
	if passes(path, disc{jam, 4 * a.radius}) {
		return false
	}
	for b := range c.present {
		if b.holdsGround && b.mode == resting && passes(path, disc{b.at, a.radius + b.radius}) && b.at.Dist(a.at) < rejoinReach*a.radius {
			return false
		}
	}
	lead := []geom.Vec{a.at, behind}
	if g.CanWalk(a.at, path.Points[0]) {
		lead = lead[:1]
	}
	cost, lost := a.leadInto(path, tail, lead...), float64(float64(a.bypass.tries)*bypassBeats/2*a.radius)
	return !math.IsInf(cost, 1) && (a.bypass.barred || cost <= a.costToGo()+float64(lost/2))
}

// leadInto puts some points before a path, and returns the cost of it and the stops after it: +Inf if they can't be walked.
func (a *agent) leadInto(path *gridless.Path, tail []stop, lead ...geom.Vec) float64 {
	path.Points = slices.Insert(path.Points, 0, lead...)
	for i := range path.Jumps {
		path.Jumps[i].Index += len(lead)
	}
	cost := path.Cost
	for i := range lead {
		cost += a.ground().Cost(path.Points[i], path.Points[i+1])
	}
	if len(tail) > 0 {
		cost += tail[0].cost
	}
	return cost
}

// passes reports whether a path touches a disc.
func passes(path *gridless.Path, d disc) bool {
	for i, to := range path.Points {
		if (geom.Segment{A: path.Points[max(i-1, 0)], B: to}).Dist(d.at) < d.radius {
			return true
		}
	}
	return false
}
