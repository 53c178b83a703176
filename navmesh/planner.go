// Package navmesh finds shortest paths, at any angle, on a mesh of convex faces.
// It is the planner to start with: it needs no tuning, follows edits within a
// frame, is exact on even ground and within 1% through terrain, and takes links.
//
// For many agents in a world that changes, set [Config.Slack]. For a world
// that stands still, [Planner.Bake] is both exact and many times quicker.
package navmesh

import (
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/pool"
)

// Config says whom a planner is for. The zero Config is for agents with no body.
type Config struct {
	// Radius keeps an agent's centre that far from every collider, floor edge and bound.
	Radius float64
	// Mover, if set, says what is solid to the agents. Its radius counts, and Radius must be 0 or the same.
	Mover *collider.Mover
	// Slack is the share by which a path may cost more than the best, in exchange
	// for speed: 0.2 suits a game with many agents, and most paths then cost under 1% more.
	// Paths are as taut, and statuses the same. With 0,
	// even ground is exact; terrain may cost 1% more even then.
	Slack float64
}

// A Planner is a [gridless.Planner], and [gridless.Resumable]. All its methods are safe for many goroutines.
type Planner struct {
	settings
	syncing sync.Mutex
	// draft is what PrepareSync has begun, or nil. It needs syncing.
	draft   *draft
	current atomic.Pointer[version]
	// queries is shared with clones.
	queries *pool.Of[query]
}

// New returns a planner for a snapshot.
func New(snapshot *collider.Snapshot, config Config) (*Planner, error) {
	p, err := newPlanner(config)
	if err != nil {
		return nil, fmt.Errorf("navmesh: %w", err)
	}
	if err := p.Sync(snapshot); err != nil {
		return nil, err
	}
	return p, nil
}

func newPlanner(config Config) (*Planner, error) {
	if !(config.Slack >= 0) || math.IsInf(config.Slack, 0) {
		return nil, fmt.Errorf("the slack is %g; it must be a finite share, 0 or more, such as 0.03", config.Slack)
	}
	mover, err := access.Mover(config.Mover, config.Radius)
	return &Planner{settings: settings{mover, config.Slack}, queries: new(pool.Of[query])}, err
}

// Sync brings the planner up to a snapshot, doing again only what edits touched.
// Queries under way finish on the version that they began with.
func (p *Planner) Sync(snapshot *collider.Snapshot) error {
	p.syncing.Lock()
	defer p.syncing.Unlock()
	if p.keepDraftOf(snapshot) {
		return nil
	}
	var o outcome
	if d := p.draft; d != nil {
		d.job.Resume(math.MaxInt)
		o, p.draft = *d.outcome, nil
		d.drop()
	} else {
		o.version, o.err = p.derive(nil, snapshot, p.current.Load())
	}
	if o.err != nil {
		return fmt.Errorf("navmesh: %w", o.err)
	}
	p.current.Store(o.version)
	return nil
}

// PrepareSync spreads the work of a Sync over frames, for a game with no core to spare. It does about
// so many expansions' worth, and reports whether Sync of that snapshot now has next to nothing left.
// That depends only on the snapshots and on the sum of the work, so peers agree on it. Queries answer as
// before until the Sync. Another snapshot begins anew.
func (p *Planner) PrepareSync(snapshot *collider.Snapshot, work int) (ready bool, err error) {
	p.syncing.Lock()
	defer p.syncing.Unlock()
	if p.keepDraftOf(snapshot) {
		return true, nil
	}
	if p.draft == nil {
		p.draft = p.newDraft(snapshot, p.current.Load())
	}
	_, ready = p.draft.job.Resume(work)
	if ready && p.draft.err != nil {
		return false, fmt.Errorf("navmesh: %w", p.draft.err)
	}
	return ready, nil
}

// keepDraftOf drops the draft of any other snapshot, and reports whether the planner is up to this one.
func (p *Planner) keepDraftOf(snapshot *collider.Snapshot) (isCurrent bool) {
	if p.draft != nil && p.draft.snapshot != snapshot {
		p.draft.drop()
		p.draft = nil
	}
	v := p.current.Load()
	return v != nil && v.space.Snapshot() == snapshot
}

// Clone returns, in constant time, a planner that answers bit for bit as this one
// does, also after the same further edits. Keep one for a rollback: with
// slack, a planner that is synced back may pick other paths than it first did.
func (p *Planner) Clone() *Planner {
	clone := &Planner{settings: p.settings, queries: p.queries}
	clone.current.Store(p.current.Load())
	return clone
}

// Space returns the free ground that the planner now plans in.
func (p *Planner) Space() *collider.Space { return p.current.Load().space }

// Bytes returns the memory that the mesh takes, with the planner's index and baked data.
func (p *Planner) Bytes() int { return p.current.Load().bytes() }

// FindPath replaces the path with the shortest, or with regions or links the
// cheapest. An expansion, for Query.Budget, takes about a fifth of a microsecond.
func (p *Planner) FindPath(path *gridless.Path, q gridless.Query) error {
	_, err := p.find(path, q, nil)
	return err
}

func (p *Planner) find(path *gridless.Path, q gridless.Query, goals []Goal) (int, error) {
	u := p.newQuery(p.current.Load())
	defer u.Drop()
	if err := u.begin(path, q, goals); err != nil {
		return -1, err
	}
	u.Resume(math.MaxInt)
	return u.report(path), nil
}

// Start begins a search that can be spread over many frames.
func (p *Planner) Start(q gridless.Query) (gridless.Search, error) {
	return p.newQuery(p.current.Load()).start(q)
}

// Distance returns the Cost and the Status of the path that FindPath would give,
// and spares the work of tracing it. Without regions, links or rules, that is its Length.
func (p *Planner) Distance(q gridless.Query) (float64, gridless.Status, error) {
	u := p.newQuery(p.current.Load())
	defer u.Drop()
	if err := u.begin(&u.blank, q, nil); err != nil {
		return 0, gridless.Failed, err
	}
	if u.Resume(math.MaxInt); u.stage == nil && u.status != gridless.Failed && !u.Uneven {
		return float64(u.answer.walk * u.Frame.Step), u.status, nil
	}
	u.report(&u.blank)
	return u.blank.Cost, u.blank.Status, nil
}

// A Goal is a point or, if Target is set, a collider to walk up to.
type Goal struct {
	To     geom.Vec
	Target collider.ID
	// Deck is the one that To is on, or zero for the ground.
	Deck collider.ID
}

// FindNearest replaces the path with that to the goal which is the shortest
// walk away, or the cheapest. The goals take the place of the query's To and
// Target, and a target counts where it is first touched. It returns the goal's
// index, or −1 if the search failed or ran out of budget. A goal that is too far
// off to be the one costs next to nothing.
//
// If no goal can be reached, the path leads as near to one as can be.
func (p *Planner) FindNearest(path *gridless.Path, q gridless.Query, goals []Goal) (int, error) {
	if len(goals) == 0 {
		return -1, fmt.Errorf("navmesh: FindNearest needs at least one goal")
	}
	q.To, q.Target, q.ToDeck = geom.Vec{}, collider.ID{}, collider.ID{}
	return p.find(path, q, goals)
}

// Inspect returns the faces of the mesh, and which of them a query's search
// enters. A trip that is found on the planner's index enters few, or none.
func (p *Planner) Inspect(q gridless.Query) (*gridless.Insides, error) {
	v := p.current.Load()
	u, entered := p.newQuery(v), make([]bool, v.site.Size())
	defer u.Drop()
	if err := u.begin(&u.blank, q, nil); err != nil {
		return nil, err
	}
	u.Watch = func(face int32) { entered[face] = true }
	u.Resume(math.MaxInt)
	insides := &gridless.Insides{}
	for face := range u.Faces() {
		if entered[face] {
			insides.SearchedFaces = append(insides.SearchedFaces, len(insides.Faces))
		}
		var ring []geom.Vec
		for _, side := range u.Sides(face) {
			ring = append(ring, u.Frame.Out(side.From.Vec()))
		}
		insides.Faces = append(insides.Faces, ring)
	}
	return insides, nil
}
