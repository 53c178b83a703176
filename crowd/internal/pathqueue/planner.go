package pathqueue

import (
	"fmt"
	"math"
	"sync"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/navmesh"
)

// A Planner serves one mover. One of the game's own is synced at once. A navmesh of the crowd's
// lags behind its world, and goes on answering while it catches up by counted work.
type Planner struct {
	Mover collider.Mover
	// Version is that of the world that it answers for, or unbuilt.
	Version int64
	// Kept is set if it stays while no agent uses it.
	Kept bool
	*engine

	// target is the world that it is catching up with, or nil. Later edits wait, or a cart that
	// moves in every frame would starve it. granted is the work that this has had.
	target        *collider.Snapshot
	targetVersion int64
	granted       int64
	lag           float64 // in seconds
	awaited       Need
}

const unbuilt = -1

// An engine is a planner's insides. Clones share one that can't be cloned, and each brings it to its own world before use.
type engine struct {
	sync.Mutex
	gridless.Planner
	world  *collider.Snapshot
	fields []field
	// prepared is how much of the granted work has been done. A clone or a restored one has yet to do it.
	prepared int64
}

func (e *engine) mesh() *navmesh.Planner {
	nav, _ := e.Planner.(*navmesh.Planner)
	return nav
}

// syncTo needs the lock.
func (e *engine) syncTo(world *collider.Snapshot) error {
	if e.world == world {
		return nil
	}
	if err := e.Sync(world); err != nil {
		return err
	}
	e.world = world
	return nil
}

// Engine returns the planner itself.
func (p *Planner) Engine() gridless.Planner { return p.Planner }

// SpaceIn returns the space of its agents. With any planner but a navmesh they keep to the ground.
func (p *Planner) SpaceIn(world *collider.Snapshot) (*collider.Space, error) {
	if p.mesh() == nil {
		return access.GroundSpace(world, p.Mover)
	}
	return world.SpaceFor(p.Mover)
}

// IsBuilt reports whether it can answer.
func (p *Planner) IsBuilt() bool { return p.Version != unbuilt }

// BringTo syncs the planner at once.
func (p *Planner) BringTo(world *collider.Snapshot, version int64) error {
	p.Lock()
	defer p.Unlock()
	p.target, p.targetVersion, p.granted, p.prepared, p.lag, p.awaited = nil, 0, 0, 0, 0, Nothing
	if err := p.syncTo(world); err != nil {
		return fmt.Errorf("crowd: the world for radius %g: %w", p.Mover.Radius, err)
	}
	p.Version = version
	return nil
}

// Find returns the planner for a mover, or nil.
func (q *Queue) Find(mover collider.Mover) *Planner {
	for _, p := range q.Planners {
		if p.Mover.Equal(mover) {
			return p
		}
	}
	return nil
}

// New makes a planner that is none of the queue's.
func (q *Queue) New(mover collider.Mover, world *collider.Snapshot, version int64) (*Planner, error) {
	var made gridless.Planner
	mover, err := access.Mover(&mover, 0)
	if err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	if own, _ := access.Mover(&mover, 0); q.Make != nil {
		made, err = q.Make(world, own)
	} else {
		made, err = navmesh.New(world, navmesh.Config{Mover: &own, Slack: q.Slack})
	}
	if err != nil {
		return nil, fmt.Errorf("crowd: the planner for radius %g: %w", mover.Radius, err)
	}
	if made == nil {
		return nil, fmt.Errorf("crowd: PlannerFor returned a nil planner for radius %g", mover.Radius)
	}
	return &Planner{Mover: mover, Version: version, engine: &engine{Planner: made, world: world}}, nil
}

// Obtain returns the planner for a mover, which it builds at once if it must.
func (q *Queue) Obtain(mover collider.Mover, world *collider.Snapshot, version int64) (*Planner, error) {
	p := q.Find(mover)
	if p != nil && !p.IsBuilt() {
		return p, p.BringTo(world, version)
	}
	if p != nil {
		return p, nil
	}
	p, err := q.New(mover, world, version)
	if err == nil {
		q.Planners = append(q.Planners, p)
	}
	return p, err
}

// Prepare is Obtain, but that a navmesh starts in an empty world and is left to catch up.
func (q *Queue) Prepare(mover collider.Mover, world *collider.Snapshot, version int64) (*Planner, error) {
	if p := q.Find(mover); p != nil {
		return p, nil
	}
	if q.Make == nil {
		world, version = collider.NewWorld(world.Bounds()).Snapshot(), unbuilt
	}
	return q.Obtain(mover, world, version)
}

// Lend returns a planner for the game to use. Nothing that is done to it bears on the queue's.
func (q *Queue) Lend(mover collider.Mover, world *collider.Snapshot) (*Planner, error) {
	p := q.Find(mover)
	if p == nil {
		return q.New(mover, world, 0)
	}
	p = p.clone()
	return p, p.BringTo(world, 0)
}

// clone gives a navmesh a copy of its own, since its paths depend on the edits that it has seen.
func (p *Planner) clone() *Planner {
	twin := *p
	if nav := p.mesh(); nav != nil {
		twin.engine = &engine{Planner: nav.Clone(), world: p.world}
	}
	return &twin
}

const (
	// mostLag is how many seconds a planner puts off a sync that nobody is waiting for.
	mostLag = 0.25
	// syncSlice is the work that a sync is given at a time, and finishWork that of its end.
	syncSlice, finishWork = 250, 250
)

// Age notes that time has passed in a world of some version.
func (q *Queue) Age(version int64, dt float64) {
	for _, p := range q.Planners {
		if p.Version != version {
			p.lag += dt
		}
	}
}

// CatchUp takes the planners that lag toward a world, while more than a share of the tick's work is left.
// Those that are waited for go first. It reports whether one of them has got there.
func (q *Queue) CatchUp(world *collider.Snapshot, version int64, leave float64) (awaited bool, err error) {
	for q.credit > leave*q.budget {
		p := q.mostBehind(version)
		if p == nil {
			break
		}
		if p.target == nil {
			p.target, p.targetVersion = world, version
		}
		p.granted += syncSlice
		q.Spend(syncSlice)
		ready, failure := p.mesh().PrepareSync(p.target, int(min(p.granted-p.prepared, math.MaxInt32)))
		p.prepared = p.granted
		if ready || failure != nil {
			q.Spend(finishWork)
			awaited = awaited || p.awaited != Nothing
			if err = p.BringTo(p.target, p.targetVersion); err != nil {
				break
			}
		}
	}
	return awaited, err
}

func (q *Queue) mostBehind(version int64) (most *Planner) {
	for _, p := range q.Planners {
		due := p.Version != version && (p.awaited != Nothing || p.lag >= mostLag || p.target != nil || !p.IsBuilt())
		if due && (most == nil || p.awaited > most.awaited || p.awaited == most.awaited && p.lag > most.lag) {
			most = p
		}
	}
	return most
}
