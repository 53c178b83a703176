// Package navmesh finds exact shortest paths, at any angle, on a mesh of convex
// faces. It is the planner to start with: it needs no tuning, follows edits
// within a frame, weighs terrain to within 1% of the optimum, and takes links.
//
// The search is Polyanya (Cui, Harabor and Grastien, IJCAI 2017). For a world
// that stands still, [Planner.Bake] makes it many times quicker again.
package navmesh

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/navmesh/internal/hubs"
)

// Config says whom a planner is for. The zero Config is for agents with no body.
type Config struct {
	// Radius keeps an agent's centre that far from every collider, floor edge and bound.
	Radius float64
	// Mover, if set, says what is solid to the agents. Its radius counts, and Radius must be 0 or the same.
	Mover *collider.Mover
	// Slack is the share by which a path may cost more than the best, in exchange for speed.
	Slack float64
}

// A Planner is a [gridless.Planner]. All its methods are safe for many goroutines.
type Planner struct {
	config  Config
	syncing sync.Mutex
	current atomic.Pointer[version]
	jobs    pool.Of[job]
}

// A version is the planner's view of one snapshot.
type version struct {
	space *collider.Space
	*site.Site[collider.ID]
	baked atomic.Pointer[hubs.Index]
}

// New returns a planner for a snapshot.
func New(snapshot *collider.Snapshot, config Config) (*Planner, error) {
	p := &Planner{config: config}
	if err := p.Sync(snapshot); err != nil {
		return nil, err
	}
	return p, nil
}

// Sync brings the planner up to a snapshot, cutting again only the faces that
// edits touched. Queries under way finish on the version that they began with.
func (p *Planner) Sync(snapshot *collider.Snapshot) error {
	p.syncing.Lock()
	defer p.syncing.Unlock()
	mover, err := p.config.Mover.Resolve(p.config.Radius)
	if err != nil {
		return fmt.Errorf("navmesh: %w", err)
	}
	space, err := snapshot.SpaceFor(mover)
	if err != nil {
		return fmt.Errorf("navmesh: %w", err)
	}
	if old := p.current.Load(); old == nil || old.space != space {
		p.current.Store(&version{space: space, Site: site.Of[collider.ID](space)})
	}
	return nil
}

// Space returns the free ground that the planner now plans in.
func (p *Planner) Space() *collider.Space { return p.current.Load().space }

// Bytes returns the memory that the mesh takes, with its baked data.
func (p *Planner) Bytes() int {
	v := p.current.Load()
	if index := v.baked.Load(); index != nil {
		return v.Bytes() + index.Bytes()
	}
	return v.Bytes()
}

// FindPath replaces the path with the shortest, or with regions or links the
// cheapest. An expansion, for Query.Budget, is one view into one face.
func (p *Planner) FindPath(path *gridless.Path, q gridless.Query) error {
	j := p.jobs.Get()
	defer p.release(j)
	_, err := j.run(p.current.Load(), path, q, nil)
	return err
}

// Distance returns the Cost and the Status of the path that FindPath would give,
// and spares the work of tracing it. Without regions, links or rules, that is its Length.
func (p *Planner) Distance(q gridless.Query) (float64, gridless.Status, error) {
	j := p.jobs.Get()
	defer p.release(j)
	start, status, err := j.solve(p.current.Load(), &j.scratch, q, nil)
	switch {
	case status == gridless.Failed:
		return 0, status, err
	case status == gridless.OutOfBudget || j.space.Snapshot().HasRegions():
		// Terrain's last gains come from polishing the path.
		j.answer(&j.scratch, q, start, status)
		return j.scratch.Cost, status, nil
	}
	return float64(j.best.walk * j.Frame.Step), status, nil
}

func (p *Planner) release(j *job) {
	j.version, j.rules, j.watch, j.lookup.Index = nil, nil, nil, nil
	p.jobs.Put(j)
}

// A Goal is a point or, if Target is set, a collider to walk up to.
type Goal struct {
	To     geom.Vec
	Target collider.ID
}

// FindNearest replaces the path with that to the goal which is the shortest
// walk away, or the cheapest, in one search. The goals take the place of the
// query's To and Target, and a target counts where it is first touched. It
// returns the goal's index, or −1 if the search failed or ran out of budget.
//
// If no goal can be reached, the path leads as near to one as can be.
func (p *Planner) FindNearest(path *gridless.Path, q gridless.Query, goals []Goal) (int, error) {
	if len(goals) == 0 {
		return -1, fmt.Errorf("navmesh: FindNearest needs at least one goal")
	}
	j := p.jobs.Get()
	defer p.release(j)
	return j.run(p.current.Load(), path, q, goals)
}

// Inspect returns the faces of the mesh, and which of them a query's search enters.
func (p *Planner) Inspect(q gridless.Query) (*gridless.Insides, error) {
	v, j := p.current.Load(), p.jobs.Get()
	defer p.release(j)
	entered := make([]bool, v.Size())
	j.watch = func(face int32) { entered[face] = true }
	if _, err := j.run(v, new(gridless.Path), q, nil); err != nil {
		return nil, err
	}
	insides := &gridless.Insides{}
	for face := range v.Faces() {
		if entered[face] {
			insides.SearchedFaces = append(insides.SearchedFaces, len(insides.Faces))
		}
		ring := j.appendRing(nil, face)
		for i, at := range ring {
			ring[i] = v.Frame.Out(at)
		}
		insides.Faces = append(insides.Faces, ring)
	}
	return insides, nil
}
