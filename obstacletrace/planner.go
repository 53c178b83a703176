// Package obstacletrace is Obstacle Tracing: cast a ray at the goal, walk to what
// it hits, go round that by its corners, and cast again. It tries both ways round
// each obstacle and looks no further, so it is quick in open country, looks like
// someone who doesn't know the way, and is seldom shortest round a concave shape.
//
// The method is that of Husniah, Mahendra, Kholimi and Cahyono, "Comparison
// Between A* And Obstacle Tracing Pathfinding In Gridless Isometric Game". Shapes
// that touch are one obstacle, and it is rounded on the side that can be left
// sooner. The rule for leaving is of the Bug family, so the walk always ends,
// and arrives whenever a way exists. From a start that touches an outline it is
// stricter, so that one who plans again in every frame arrives too; in a cave
// such a path keeps to the wall for longer.
//
// It takes no links and heeds no costs, though a path reports its true cost.
package obstacletrace

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/pool"
)

// Config says whom a planner is for. The zero Config is for agents with no body.
type Config struct {
	// Radius keeps an agent's centre that far from every collider, floor edge and bound.
	Radius float64
	// Mover, if set, also says what is solid to the agent. Its radius counts, and
	// Radius must be 0 or the same.
	Mover *collider.Mover
}

// A Planner is a [gridless.Planner]. All its methods are safe for many goroutines.
type Planner struct {
	mover   collider.Mover
	space   atomic.Pointer[collider.Space]
	tracers pool.Of[tracer]
}

// New returns a planner for a snapshot.
func New(snapshot *collider.Snapshot, config Config) (*Planner, error) {
	mover, err := access.Mover(config.Mover, config.Radius)
	if err != nil {
		return nil, fmt.Errorf("obstacletrace: %w", err)
	}
	p := &Planner{mover: mover}
	if err := p.Sync(snapshot); err != nil {
		return nil, err
	}
	return p, nil
}

// Sync brings the planner up to a snapshot, tracing again only the outlines that
// edits touched. Queries under way finish on the version that they began with.
func (p *Planner) Sync(snapshot *collider.Snapshot) error {
	space, err := access.GroundSpace(snapshot, p.mover)
	if err != nil {
		return fmt.Errorf("obstacletrace: %w", err)
	}
	p.space.Store(space)
	return nil
}

// Space returns the free ground that the planner now plans in.
func (p *Planner) Space() *collider.Space { return p.space.Load() }

// Bytes returns the memory that the outlines and their index take. The planner
// has nothing else, and shares those with all others of its mover.
func (p *Planner) Bytes() int { return site.Of(p.Space()).Bytes() }

// FindPath replaces the path with the traced one. An expansion, for
// Query.Budget, is one ray cast or one side of an obstacle followed. Rules that
// forbid anything get an error that wraps [errors.ErrUnsupported].
func (p *Planner) FindPath(path *gridless.Path, q gridless.Query) error { return p.find(path, q, nil) }

// Inspect returns the rays that a query casts, and where they hit. Among them
// are those tried from corners at which the walk did not leave.
func (p *Planner) Inspect(q gridless.Query) (*gridless.Insides, error) {
	insides := &gridless.Insides{}
	if err := p.find(new(gridless.Path), q, insides); err != nil {
		return nil, err
	}
	return insides, nil
}

var errForbids = fmt.Errorf("rays see no kinds of ground, so the query's Rules can't forbid any; use the navmesh: %w", errors.ErrUnsupported)

func (p *Planner) find(path *gridless.Path, q gridless.Query, insides *gridless.Insides) error {
	space := p.Space()
	start, ok, err := path.Begin(space, q)
	if err == nil && access.Forbids(q.Rules) {
		err = errForbids
	}
	if err != nil {
		return fmt.Errorf("obstacletrace: %w", err)
	}
	if ok {
		t := p.tracers.Get()
		t.site, t.insides = site.Of(space), insides
		status := t.answer(space, path, q, start)
		path.Points, status = t.goal.Area.Finish(access.Tidy(space, path.Points), status)
		t.site, t.insides = nil, nil
		t.goal.Area.Release()
		p.tracers.Put(t)
		path.Finish(space, q, status)
	}
	return nil
}
