// Package crowd moves many agents at once, as bodies that take up room.
//
// Each agent follows a route from any planner, or a flow field that it shares
// with others, and avoids its neighbours by ORCA (van den Berg, Guy, Lin and
// Manocha, "Reciprocal n-Body Collision Avoidance"). No agent enters a wall or
// another agent, or outruns its speed. Where avoidance alone would jam, the
// agent with the older order goes first and the others make way.
//
// The same calls give the same positions, bit for bit, on every platform and
// with any number of cores.
package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/navmesh"
)

// Config sets up a crowd. The zero value is useful.
type Config struct {
	// Planner makes the planner for agents of one radius. It is called once for
	// each radius, and the crowd keeps the result in sync. Nil makes a navmesh.
	// With a [flowfield.Planner], agents that share a goal share one field.
	Planner func(world *collider.Snapshot, radius float64) (gridless.Planner, error)
	// PlansPerStep is the most agents that one Step plans for; others wait their
	// turn. With 0 it is a thirtieth of the agents, and at least 32. A plan is
	// one search, or up to three for an agent that seeks a way round a jam.
	PlansPerStep int
	// Workers is the most goroutines that a Step uses; with 0, GOMAXPROCS.
	Workers int
}

// A Crowd is a set of agents in one world. It is for one goroutine at a time.
type Crowd struct {
	config Config
	world  *collider.Snapshot
	builds []*build
	rules  []*collider.Rules
	stats  Stats

	agents   []agent
	vacant   []int32 // slots of agents that can be used again
	leavers  []ID    // those to take away in the next Step
	topSpeed float64 // of any agent so far
	serial   uint32  // of the last agent added
	parties  map[Goal]*party

	now      float64 // in seconds
	tick     int     // counts the parts of Steps
	nextPlan int     // the slot at which the search for agents to plan goes on
	path     gridless.Path
	index    index
	team     team
}

// A build is what agents of one radius share.
type build struct {
	radius  float64
	space   *collider.Space
	planner gridless.Planner
}

// New returns an empty crowd.
func New(world *collider.Snapshot, config Config) (*Crowd, error) {
	switch {
	case world == nil:
		return nil, errors.New("crowd: the snapshot is nil")
	case config.PlansPerStep < 0:
		return nil, fmt.Errorf("crowd: PlansPerStep is %d; it must be 0 or more", config.PlansPerStep)
	case config.Workers < 0:
		return nil, fmt.Errorf("crowd: Workers is %d; it must be 0 or more", config.Workers)
	}
	if config.Planner == nil {
		config.Planner = func(world *collider.Snapshot, radius float64) (gridless.Planner, error) {
			return navmesh.New(world, navmesh.Config{Radius: radius})
		}
	}
	return &Crowd{config: config, world: world, parties: map[Goal]*party{}}, nil
}

func (c *Crowd) buildFor(radius float64) (*build, error) {
	for _, b := range c.builds {
		if b.radius == radius {
			return b, nil
		}
	}
	space, err := c.world.Space(radius)
	if err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	planner, err := c.config.Planner(c.world, radius)
	if err != nil {
		return nil, fmt.Errorf("crowd: the planner for radius %g: %w", radius, err)
	}
	if planner == nil {
		return nil, fmt.Errorf("crowd: Config.Planner returned nil for radius %g", radius)
	}
	b := &build{radius, space, planner}
	c.builds = append(c.builds, b)
	return b, nil
}

// A long Step is taken in parts, in which nobody moves more than half its
// radius. These limits keep a tiny, fast agent or a huge dt from stalling a game.
const (
	shortestPart = 1.0 / 60
	mostParts    = 1000
)

// Step moves the crowd on by dt seconds. Once every agent has its route, it
// allocates nothing.
//
// If a planner refuses an agent's query, that agent becomes [Unreachable], the
// others move as usual, and Step returns the planner's error.
func (c *Crowd) Step(dt float64) error {
	if !(dt >= 0) || math.IsInf(dt, 0) {
		return fmt.Errorf("crowd: the time step is %g; it must be finite, and 0 or more", dt)
	}
	c.dropLeavers()
	longest, err := c.planSome()
	if dt == 0 {
		return err
	}
	parts := max(1, min(math.Ceil(dt/max(longest, shortestPart)-0.1), mostParts))
	for range int(parts) {
		c.tick++
		c.now += dt / parts
		c.index.fill(c.agents)
		c.team.moveAll(c, dt/parts)
		c.index.stale = true
		c.followUp(dt / parts)
	}
	return err
}

// followUp does the part of a step that agents can't do each on its own.
func (c *Crowd) followUp(dt float64) {
	for i := range c.agents {
		if a := &c.agents[i]; a.id.serial != 0 {
			if a.wantsPlace {
				c.handPlace(a)
			} else if a.partner != nil {
				tradePlaces(a, a.partner)
			}
			a.wantsPlace, a.partner = false, nil
			if a.idle {
				c.noteUnrest(a, dt/a.beat(dt))
			} else if a.hasLeft() {
				c.leavers = append(c.leavers, a.id)
			}
			if a.flight.active {
				c.fly(a, dt)
			}
		}
	}
}
