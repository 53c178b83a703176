package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/navmesh"
)

// A planner serves the classes of one mover.
type planner struct {
	mover collider.Mover
	// lag is 0 if it is synced to the crowd's world, and else one more than the Steps for which it has not been.
	// Among regions a sync takes milliseconds, so the crowd's own planners put it off: see catchUp.
	lag    int32
	unseen backlog // while it lags
	// granted is the work that its catching up has had. It is overtaken if an edit came before that was enough.
	granted int64
	*engine
}

// An engine is a planner's insides. Clones share one that can't be cloned, and each brings it to its own world before use.
type engine struct {
	sync.Mutex
	gridless.Planner
	world  *collider.Snapshot
	fields []field
	// prepared is how much of the planner's granted work has been done. A clone or a restored one has yet to do it.
	prepared int64
}

const overtaken = -1

func (e *engine) isMesh() bool {
	_, is := e.Planner.(*navmesh.Planner)
	return is
}

// syncTo needs the lock.
func (e *engine) syncTo(world *collider.Snapshot) error {
	if e.world != world {
		if err := e.Sync(world); err != nil {
			return err
		}
		e.world = world
	}
	return nil
}

func (p *planner) bringTo(world *collider.Snapshot) error {
	p.Lock()
	defer p.Unlock()
	p.granted, p.prepared = 0, 0
	err := p.syncTo(world)
	if err != nil {
		return fmt.Errorf("crowd: the world for radius %g: %w", p.mover.Radius, err)
	}
	return nil
}

// Planner returns a planner like the crowd's own for a mover, such as
// collider.Mover{Radius: 0.3}, and from then on keeps it in sync. Neither this
// call nor any use of the planner changes what the crowd does.
func (c *Crowd) Planner(mover collider.Mover) (gridless.Planner, error) {
	for _, p := range c.lent {
		if p.mover.Equal(mover) {
			return p.Planner, nil
		}
	}
	p, err := c.Clone().plannerFor(mover)
	if err == nil {
		err = p.bringTo(c.world)
	}
	if err != nil {
		return nil, err
	}
	c.lent = append(c.lent, p)
	return p.Planner, nil
}

func (c *Crowd) plannerFor(mover collider.Mover) (*planner, error) {
	for _, p := range c.planners {
		if p.mover.Equal(mover) {
			return p, nil
		}
	}
	mover, err := access.Mover(&mover, 0)
	if err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	var made gridless.Planner
	if c.ownsPlanners() {
		made, err = navmesh.New(c.world, navmesh.Config{Mover: &mover, Slack: c.slack()})
	} else {
		made, err = c.config.PlannerFor(c.world, copyMover(mover))
	}
	if err != nil {
		return nil, fmt.Errorf("crowd: the planner for radius %g: %w", mover.Radius, err)
	}
	if made == nil {
		return nil, fmt.Errorf("crowd: the Config's function returned a nil planner for radius %g", mover.Radius)
	}
	p := &planner{mover: mover, engine: &engine{Planner: made, world: c.world}}
	c.planners = append(c.planners, p)
	return p, nil
}

func (c *Crowd) ownsPlanners() bool { return c.config.PlannerFor == nil }

func (c *Crowd) slack() float64 { return max(0, cmp.Or(c.config.Slack, usualSlack)) }

// catchUp takes a planner that lags a slice further, and syncs it if that was the last. That takes the rest of a
// Step's budget. One that edits have overtaken is synced at once, or a cart that moves in every frame would starve it.
func (c *Crowd) catchUp(p *planner, budget int64) error {
	c.spend(max(0, budget-c.debt))
	if nav, ok := p.Planner.(*navmesh.Planner); ok && p.granted != overtaken {
		p.granted += max(budget, baseWork)
		ready, err := nav.PrepareSync(c.world, int(min(p.granted-p.prepared, math.MaxInt32)))
		if p.prepared = p.granted; !ready && err == nil {
			return nil
		}
	}
	p.lag = 0
	return p.bringTo(c.world)
}

// servesNow reports whether an agent's planner is fit to search for it: it is in sync, or
// the edits that it lacks are far from the straight way, and called for no review of that.
func (c *Crowd) servesNow(a *agent) bool {
	p, r, g := a.class.planner, &a.route, a.group
	switch {
	case p.lag == 0:
		return true
	case r.need == needReview && !a.wantsBypass() && p.unseen.since < r.doubtedIn:
		return false
	}
	way := geom.BoundsOf(a.at, g.point)
	if g.isIdle() {
		way = geom.BoundsOf(a.at, a.place)
	} else if shape, ok := c.world.Collider(g.goal.Target); ok {
		if _, knows := p.world.Collider(g.goal.Target); !knows {
			return false
		}
		way = way.Union(shape.Bounds())
	}
	return !p.unseen.isSet || !p.unseen.area.Intersects(way.Grow(float64(rejoinReach*a.radius)+g.goal.Range))
}

// mostLagging returns the planner that has lagged longest, or nil if none does.
func (c *Crowd) mostLagging() (most *planner) {
	for _, p := range c.planners {
		if p.lag > 0 && (most == nil || p.lag > most.lag) {
			most = p
		}
	}
	return most
}

// clone gives a navmesh a copy of its own, since its paths depend on the edits that it has seen.
func (p *planner) clone() *planner {
	twin := &planner{mover: p.mover, lag: p.lag, granted: p.granted, unseen: p.unseen, engine: p.engine}
	if nav, ok := p.Planner.(*navmesh.Planner); ok {
		twin.engine = &engine{Planner: nav.Clone(), world: p.world}
	}
	return twin
}

// syncPlanners syncs all planners or none, and returns the edit for each class.
func (c *Crowd) syncPlanners(world *collider.Snapshot) ([]edit, error) {
	edits := make([]edit, len(c.classes))
	for i, k := range c.classes {
		space, err := world.SpaceFor(k.planner.mover)
		if err != nil {
			return nil, fmt.Errorf("crowd: the world for radius %g: %w", k.radius, err)
		}
		edits[i] = newEdit(k.ground, ground.New(space, k.ground.Rules))
	}
	for _, p := range c.lent {
		if err := p.bringTo(world); err != nil {
			return nil, err
		}
	}
	defers := c.ownsPlanners()
	for i, p := range c.planners {
		if defers {
			continue
		}
		if err := p.bringTo(world); err != nil {
			for _, synced := range c.planners[:i] {
				synced.lag, err = 0, errors.Join(err, synced.bringTo(c.world))
			}
			return nil, err
		}
	}
	for _, p := range c.planners {
		if !defers {
			p.lag = 0
		} else if p.lag == 0 {
			p.lag, p.unseen = 1, backlog{since: c.version}
		} else if p.granted > 0 {
			p.granted = overtaken
		}
	}
	return edits, nil
}
