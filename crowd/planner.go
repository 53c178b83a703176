package crowd

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/navmesh"
)

// A planner serves the classes of one mover.
type planner struct {
	mover collider.Mover
	// held is set if the game may hold it, so that it must be kept in sync for good.
	held bool
	// due is set while it has yet to be synced to the crowd's world. Among regions that takes milliseconds,
	// so the crowd's own planners take turns at it in the Steps after an edit. None ever skips a version.
	due bool
	*engine
	// original is what Config.Planner gave, if a restored planner has taken its place. It is still kept in sync.
	original *engine
}

// An engine is a planner's insides. Clones share one that can't be cloned, and each brings it to its own world before use.
type engine struct {
	sync.Mutex
	gridless.Planner
	world  *collider.Snapshot
	fields []field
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
	err := p.syncTo(world)
	if err == nil && p.original != nil {
		err = p.original.syncTo(world)
	}
	if err != nil {
		return fmt.Errorf("crowd: the world for radius %g: %w", p.mover.Radius, err)
	}
	return nil
}

// Planner returns the planner that the crowd uses for a mover, such as
// collider.Mover{Radius: 0.3}, so that a game needs no second one. From then on
// the crowd keeps it in sync. After a Restore, or of a clone, ask for it anew.
func (c *Crowd) Planner(mover collider.Mover) (gridless.Planner, error) {
	p, err := c.plannerFor(mover)
	if err == nil {
		err = p.bringTo(c.world)
	}
	if err != nil {
		return nil, err
	}
	p.held, p.due = true, false
	return p.Planner, nil
}

func (c *Crowd) plannerFor(mover collider.Mover) (*planner, error) {
	for _, p := range c.planners {
		if p.mover.Equal(mover) {
			return p, nil
		}
	}
	mover, err := mover.Resolve(0)
	if err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	var made gridless.Planner
	switch {
	case c.config.PlannerFor != nil:
		made, err = c.config.PlannerFor(c.world, copyMover(mover))
	case c.config.Planner == nil:
		made, err = navmesh.New(c.world, navmesh.Config{Mover: &mover, Slack: c.slack()})
	case isPlain(mover):
		made, err = c.config.Planner(c.world, mover.Radius)
	default:
		err = errors.New("Config.Planner knows only radii; for agents with a Mover, set Config.PlannerFor")
	}
	if err != nil {
		return nil, fmt.Errorf("crowd: the planner for radius %g: %w", mover.Radius, err)
	}
	if made == nil {
		return nil, fmt.Errorf("crowd: the Config's function returned a nil planner for radius %g", mover.Radius)
	}
	p := &planner{mover: mover, held: c.config.Planner != nil, engine: &engine{Planner: made, world: c.world}}
	c.planners = append(c.planners, p)
	return p, nil
}

// slack is what the crowd's own navmeshes are made with. Among regions it makes long
// trips many times quicker. Elsewhere the index that it needs would cost more than it saves.
func (c *Crowd) slack() float64 {
	if c.world.HasRegions() {
		return terrainSlack
	}
	return 0
}

// catchUp syncs one planner that is due: that of the first who needs a route, if any.
func (c *Crowd) catchUp() (did bool, err error) {
	i := slices.IndexFunc(c.planners, func(p *planner) bool { return p.due })
	if i < 0 {
		return false, nil
	}
	p := c.planners[i]
	if i = slices.IndexFunc(c.needy, func(q request) bool { return c.agents[q.slot].class.planner.due }); i >= 0 {
		p = c.agents[c.needy[i].slot].class.planner
	}
	p.due = false
	return true, p.bringTo(c.world)
}

// clone gives a navmesh a copy of its own, since its paths depend on the edits that it has seen.
func (p *planner) clone() *planner {
	twin := &planner{mover: p.mover, held: p.held, due: p.due, engine: p.engine}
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
	defers := world.HasRegions() && c.config.Planner == nil && c.config.PlannerFor == nil
	for i, p := range c.planners {
		var err error
		if p.due {
			err = p.bringTo(c.world)
		}
		if p.due = defers && !p.held; err == nil && !p.due {
			err = p.bringTo(world)
		}
		if err != nil {
			for _, synced := range c.planners[:i] {
				err = errors.Join(err, synced.bringTo(c.world))
			}
			return nil, err
		}
	}
	return edits, nil
}
