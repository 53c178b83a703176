package crowd

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// steppingOutSeconds is the longest that an agent takes to get out from under a new collider.
const steppingOutSeconds = 0.5

// Sync brings the crowd and its planners up to date with an edited world. Agents
// whose way is broken, or may have got shorter, plan again in the next Steps.
// Those under a new collider step out to the nearest free ground within half a
// second, as fast as that takes. On error, the crowd keeps the world that it had.
func (c *Crowd) Sync(world *collider.Snapshot) error {
	if world == nil {
		return errors.New("crowd: the snapshot is nil")
	}
	if world == c.world {
		return nil
	}
	began := time.Now()
	spaces, err := c.syncPlanners(world)
	c.stats.Planning += time.Since(began)
	if err != nil {
		return err
	}
	c.world = world
	for _, p := range c.parties {
		p.vacant = nil // they are laid out again on the new ground
	}
	for i, b := range c.builds {
		e := newEdit(b.space, spaces[i])
		b.space = spaces[i]
		for slot := range c.agents {
			if a := &c.agents[slot]; a.build == b {
				c.adapt(a, e)
			}
		}
	}
	return nil
}

// syncPlanners syncs all planners or none, and returns the new space for each.
func (c *Crowd) syncPlanners(world *collider.Snapshot) ([]*collider.Space, error) {
	spaces := make([]*collider.Space, len(c.builds))
	for i, b := range c.builds {
		var err error
		if spaces[i], err = world.Space(b.radius); err == nil {
			err = b.planner.Sync(world)
		}
		if err != nil {
			for _, synced := range c.builds[:i] {
				err = errors.Join(err, synced.planner.Sync(c.world))
			}
			return nil, fmt.Errorf("crowd: the world for radius %g: %w", b.radius, err)
		}
	}
	return spaces, nil
}

// adapt fits an agent to an edit.
func (c *Crowd) adapt(a *agent, e *edit) {
	r := &a.route
	a.clearance = 0
	a.strain, a.shunsPlaces, a.bypass.wanted = 0, false, false
	if a.placed && !a.mayStand(a.place) {
		a.losePlace()
	}
	if a.takesRoom() && e.touches(a.at, a.at) && !a.build.space.Walkable(a.at) {
		c.stepOut(a, e.before)
		return
	}
	if a.idle {
		return
	}
	_, stands := c.world.Collider(a.party.goal.Target)
	hasTarget := a.party.goal.Target != collider.ID{}
	switch {
	case hasTarget && (!stands || e.touches(r.end, r.end)):
		r.ask(needsMending)
	case r.cutOff:
		r.ask(needsReview)
	case a.resting:
	case a.isRouteBroken(e):
		r.ask(needsMending)
	case e.mayShorten(a):
		r.ask(needsReview)
	}
}

func (a *agent) isRouteBroken(e *edit) bool {
	r, from := &a.route, a.at
	for i := r.next; i < len(r.stops); i++ {
		to := r.stops[i].at
		switch {
		case i > r.next && r.isLink(i-1):
			if e.linksChanged {
				return true
			}
		case e.touches(from, to) && (e.regionsChanged || !a.canWalk(from, to)):
			return true
		}
		from = to
	}
	return false
}

// stepOut moves an agent from blocked ground to the nearest room. It prefers a
// room to which the old world had a straight way, so that nobody is put through a wall.
func (c *Crowd) stepOut(a *agent, before *collider.Space) {
	space, from := a.build.space, a.body().At
	nearest, ok := space.Nearest(a.at)
	if !ok {
		a.giveUp()
		return
	}
	room, found := nearest, before.Clear(from, nearest) && c.index.isFree(c.agents, disc{nearest, a.radius})
	if !found {
		room, found = c.firstRoom(a, spreadFrom(before, nil, a.at, tightSpacing*a.radius, math.Inf(1)))
	}
	if !found {
		room, found = c.firstRoom(a, a.groundAbout(nearest, tightSpacing, math.Inf(1)))
	}
	if !found {
		room = nearest
	}
	seconds := min(from.Dist(room)/a.speed, steppingOutSeconds)
	if a.flight.active {
		seconds = min(seconds, a.flight.secondsToFly)
	}
	if !before.Clear(from, room) {
		seconds = 0
	}
	a.resting = false
	a.route.ask(needsMending)
	c.moveTo(a, room, seconds)
}

func (c *Crowd) firstRoom(a *agent, places iter.Seq[geom.Vec]) (geom.Vec, bool) {
	for at := range places {
		if a.build.space.Walkable(at) && c.index.isFree(c.agents, disc{at, a.radius}) {
			return at, true
		}
	}
	return geom.Vec{}, false
}
