package crowd

import (
	"errors"
	"slices"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// Sync brings the crowd and its planners up to date with an edited world. Routes
// that are broken are mended in the next Steps, and then those that may have got
// shorter are reviewed. Agents under a new collider, or on ground that is now
// forbidden to them, step out to the nearest room within half a second, as fast as
// that takes. On error, the crowd keeps the world that it had.
func (c *Crowd) Sync(world *collider.Snapshot) error {
	if world == nil {
		return errors.New("crowd: the snapshot is nil")
	}
	if world == c.world {
		return nil
	}
	c.dropUnusedClasses()
	began := time.Now()
	edits, err := c.syncPlanners(world)
	c.stats.Planning += time.Since(began)
	if err != nil {
		return err
	}
	c.world, c.index.stale = world, true
	c.version++
	for i, k := range c.classes {
		if k.ground = edits[i].after; k.planner.lag > 0 {
			k.planner.unseen.add(&edits[i])
		}
	}
	for i := range c.searches {
		if s := &c.searches[i]; s.run != nil {
			s.unseen.add(&edits[s.class.index])
		}
	}
	for _, k := range c.corridors.all {
		if k.users > 0 {
			c.checkCorridor(k, &edits[k.class.index])
		}
	}
	c.unshare(func(k *corridor) bool { return k.cut > 0 || k.doubted && c.now > k.madeAt+reviewSeconds })
	for _, g := range c.groups.all {
		if g.members > 0 {
			c.locateGoal(g)
			g.vacant = slices.DeleteFunc(g.vacant, func(p place) bool {
				return len(edits[p.class.index].opened) > 0 || edits[p.class.index].displaces(p.at)
			})
		}
	}
	for a := range c.present {
		c.adapt(a, &edits[a.class.index])
	}
	for i := range c.passages {
		p := &c.passages[i]
		if slices.ContainsFunc(edits, func(e edit) bool { return e.touches(p.bounds()) }) {
			p.regime = abandoned
		}
	}
	c.rehouse()
	return nil
}

// checkCorridor notes, once for all who follow it, where an edit cuts a corridor and whether it may have opened a better way.
func (c *Crowd) checkCorridor(k *corridor, e *edit) {
	k.doubted = k.doubted || e.doubts(k)
	if !e.linksChanged && !e.touches(k.bounds) {
		return
	}
	if e.displaces(k.stops[len(k.stops)-1].at) {
		k.cut = max(1, int32(len(k.stops)-1))
	}
	for i := int32(len(k.stops) - 1); i > k.cut; i-- {
		from, to := &k.stops[i-1], &k.stops[i]
		if from.link == noLink && e.breaks(from.at, to.at) ||
			from.link != noLink && !(c.legCost(k.class, from, to, true) <= float64(dearer*(from.cost-to.cost))+e.after.Space.Tolerance()) {
			k.cut = i
		}
	}
}

// adapt fits an agent to an edit.
func (c *Crowd) adapt(a *agent, e *edit) {
	r, g := &a.route, a.group
	if a.mode == crammed || a.takesRoom() && e.displaces(a.at) {
		c.evict(a, e.before)
		return
	}
	switch {
	case a.stage == underControl || g.gone:
	case a.placing == placed && e.displaces(a.place):
		if c.losePlace(a); !g.isIdle() && g.march.phase == noMarch {
			c.resume(a)
		}
	case a.reason == NoWay || a.reason == Refused:
		if len(e.opened) > 0 || e.displaces(r.anchor) {
			r.doubt(c.version)
		}
		if a.mode != resting && a.isRouteBroken(e) {
			r.ask(needMending)
		}
	case a.reason != 0:
		if len(e.opened) > 0 && e.touches(geom.BoundsOf(a.at, g.point).Grow(rejoinReach*a.radius)) {
			a.gaveUpAt = -1
		}
	case g.goal.Range > 0 && a.stage == arrived && g.march.phase == noMarch:
		if e.touches(geom.BoundsOf(a.at).Grow(g.goal.Range)) && !a.isInRange(a.at) {
			c.resume(a)
			c.dropRoute(a)
		}
	case a.mode == resting:
	case a.isRouteBroken(e) || a.hasLostTarget(e):
		r.ask(needMending)
	case len(e.opened) > 0 && a.placing != placed && r.need == needNothing && (!r.reached || e.mayShorten(a.at, r.end, a.roughCostToGo())):
		r.doubt(c.version)
	}
}

func (a *agent) isRouteBroken(e *edit) bool {
	r := &a.route
	if r.next <= r.last && (r.corridor.cut > r.next || e.breaks(r.point(r.last), r.end)) {
		return true
	}
	// One who has been pushed out of sight of its target counts on the leg that leads there.
	return e.displaces(r.end) || e.breaks(a.at, r.target) ||
		!r.isLink(r.next-1) && e.breaks(r.point(r.next-1), r.target) && !e.before.CanWalk(a.at, r.target)
}

// hasLostTarget reports whether the agent's route no longer ends against its target, or in range of its goal.
func (a *agent) hasLostTarget(e *edit) bool {
	goal, r := &a.group.goal, &a.route
	switch {
	case a.placing == placed || r.basis != currentBasis || !e.touches(geom.BoundsOf(r.anchor).Grow(goal.Range)):
		return false
	case goal.Range > 0:
		return !a.isInRange(r.anchor)
	}
	return goal.hasTarget() && e.after.Space.Gap(r.anchor, goal.Target) > r.short+e.after.Space.Tolerance()
}

// roughCostToGo is costToGo for less work: it takes the way to the target to be on open ground, or as dear as it may be.
func (a *agent) roughCostToGo() float64 {
	r, g := &a.route, a.ground()
	if !g.Uneven && r.next > r.last {
		return a.toGo()
	}
	price := 1.0
	if g.Uneven {
		price = max(r.ceiling, g.Dear)
	}
	cost := float64(price * a.at.Dist(r.target))
	if r.next <= r.last {
		cost += r.corridor.stops[r.next].cost
	}
	return cost
}
