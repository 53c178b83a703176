package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/crowd/internal/traffic"
	"github.com/gridless/gridless/geom"
)

// bypass is the memory of one who has long been held up, and tries routes from points to one side.
type bypass struct {
	wanted       bool
	barred       bool // by those who hold their ground
	tries, taken int32
	delayed      float64 // the beats for which it has been held up since its last try
}

func (w *worker) noteHoldUp(a *agent) {
	b := &a.bypass
	// A bypass leads to the goal, so one who is stuck far from its place gives that up.
	if a.stalled > blockedBeats && a.placing == placed && a.stage == underWay && a.reason == 0 && !a.group.isIdle() && a.toGo() > a.spread()+a.group.march.Extent() {
		w.losePlace(a)
	}
	if a.placing == placed || a.pace > 2*heldUpPace && a.stalled < skirtingBeats {
		b.wanted = false // it has got going before its turn came
	}
	if a.stalled < contentBeats && a.pace >= heldUpPace || a.stage != underWay || a.placing == placed || a.placing == inRank ||
		b.wanted || a.reason != 0 || b.taken >= 2*mostBypasses || !w.obeys(ruleBypass) {
		return
	}
	// On a last leg there is no corner to miss, and others are walked round, unless they bar the way.
	if !a.route.WalksOn() && a.stalled < shoveBeats {
		return
	}
	if b.delayed += w.elapsed; b.delayed > bypassBeats/2 {
		b.wanted, b.delayed = true, 0
		b.barred = slices.ContainsFunc(w.near, func(n neighbour) bool { return n.fixed && n.resting && n.gap < 4*a.Radius })
		b.tries++
	}
}

// isThronged reports whether an agent would be held up at a point, by several others who are.
func (c *Crowd) isThronged(a *agent, p geom.Vec) bool {
	count := 0
	c.paths.Spend(2)
	return !c.index.Each(c.bodies, proximity.Disc{At: p, Radius: traffic.ThrongReach * a.Radius}, 0, func(slot int32) bool {
		if b := &c.agents[slot]; b != a && b.mode == walking && b.pace < heldUpPace && a.Meets(b.Layers) && a.Sheet == b.Sheet {
			count++
		}
		return count < throngCount
	})
}

// routeOf returns the points of an agent's way, which are good until the next use of c.points.
func (c *Crowd) routeOf(a *agent) []geom.Vec {
	c.index.Refresh(c.bodies)
	c.points = a.route.Append(append(c.points[:0], a.At))
	return c.points
}

// tryBypass begins a search from the end of a dog-leg if the agent sees one, or else from
// a point to one side. The latter mostly fail, so if another has just had one it goes without.
func (c *Crowd) tryBypass(s *pathqueue.Search, a *agent) {
	var corner, start geom.Vec
	walker, found := a.walker(), false
	c.paths.Spend(joinWork)
	if a.stalled > patientBeats && a.bypass.tries%blockadeTries == 0 && c.goesRoundBlockade(a) {
		return
	}
	if a.bypass.taken >= mostBypasses {
		a.bypass.wanted, a.plannedAt = false, c.now
		return
	}
	if c.obeys(ruleDetour) && !a.bypass.barred {
		corner, start, found = walker.DogLeg(func(p geom.Vec) bool { return c.isThronged(a, p) }, c.routeOf(a))
	}
	if g := a.ground(); !found && c.tick >= c.bypassedAt+bypassTicks {
		corner, start = walker.Aside(a.bypass.tries)
		// The grass beside a road is no other lane.
		found = a.bypass.barred || g.After(a.At, start).Price(start) <= max(g.Price(a.route.Foot(a.At)), g.Least)*g.Dear/g.Usual
	}
	under := a.ground().After(a.At, corner).After(corner, start)
	if !found || !c.paths.MayLaunch() || !c.paths.Knows(a.class.planner, under.DeckOf(under.Sheet()), a.destination()) {
		a.bypass.wanted, a.plannedAt = false, c.now
		return
	}
	c.launch(s, a, pathqueue.Errand{Purpose: forBypass, Corner: corner, Destination: a.destination()}, start, under)
}

// favoursBypass leads a path from the agent by a corner, and reports whether it beats the agent's route. Each
// is charged for the throngs that it meets; for the jam, half of what that has cost so far; and for a blockade, all.
func (c *Crowd) favoursBypass(a *agent, corner geom.Vec, path *gridless.Path, reached bool) bool {
	g, b, walker := a.ground(), &a.bypass, a.walker()
	b.wanted, a.plannedAt, c.bypassedAt = false, c.now, c.tick
	if !reached || c.meetsBlockade(a, path) {
		return false
	}
	jam := proximity.Disc{At: a.route.Target, Radius: 4 * a.Radius}
	if !a.route.WalksOn() {
		jam.At = a.route.Ahead(a.At, 2*a.Radius)
	}
	meetsJam := passes(path, jam)
	corridor.LeadInto(path, g, a.At, corner, a.route.Ceiling)
	thronged := func(p geom.Vec) bool { return c.isThronged(a, p) }
	staying := a.route.CostToGo(g, a.At) + walker.Delay(thronged, c.routeOf(a)...)
	switch {
	case meetsJam:
		staying = min(staying, a.route.CostToGo(g, a.At))
	case b.barred:
		staying = math.MaxFloat64
	default:
		staying += float64(float64(b.tries) * bypassBeats / 4 * a.Radius)
	}
	return path.Cost+walker.Delay(thronged, path.Points...) < staying
}

func (c *Crowd) takeBypass(a *agent, r corridor.Route) {
	r.HeadFor(1)
	a.doubted, a.bypass.wanted, a.bypass.barred = false, false, false
	a.bypass.taken++
	c.adopt(a, r)
	a.makeHeadway()
}

func (c *Crowd) meetsBlockade(a *agent, path *gridless.Path) bool {
	return !c.index.Each(c.bodies, a.Disc(), blockadeReach*a.Radius, func(slot int32) bool {
		b := &c.agents[slot]
		return b == a || !b.barsTheWay() || !a.Meets(b.Layers) || a.Sheet != b.Sheet || !passes(path, proximity.Disc{At: b.At, Radius: a.Radius + b.Radius})
	})
}

// passes reports whether a path touches a disc.
func passes(path *gridless.Path, d proximity.Disc) bool {
	for i, to := range path.Points {
		if (geom.Segment{A: path.Points[max(i-1, 0)], B: to}).Dist(d.At) < d.Radius {
			return true
		}
	}
	return false
}
