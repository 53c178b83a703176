// Package virtualgrid finds paths on a grid of nodes laid over a polygon world.
//
// The world needs no grid of its own. It is sampled at any spacing: a node is
// walkable if its point is, and a step if its whole segment is, so no path
// crosses a wall however thin. A way narrower than the spacing may be missed.
//
// A path leads from its start to the nearest node in sight, or on along the step
// that the start is on, and from there along steps.
// It has reached its goal when it ends within three spacings of it, with a clear
// line to it, and a Range only when it ends in range. [Config] picks among seven
// searches and four lattices.
package virtualgrid

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A Planner searches one grid. It is safe for any number of goroutines.
type Planner struct {
	config       Config
	versions     grid.Versions
	searchers    pool.Of[searcher]
	scratchBytes atomic.Int64
}

// New samples a world. It refuses a grid past the node limit, or one too coarse
// to have a walkable node, with an error that names a spacing that fits.
func New(snapshot *collider.Snapshot, c Config) (*Planner, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	g, err := grid.New(snapshot, c.sampling())
	if err != nil {
		return nil, fmt.Errorf("virtualgrid: %w", err)
	}
	p := &Planner{config: c.resolved()}
	p.versions.Store(g)
	// The first query of a game should be as quick as any other.
	s := p.borrow(false)
	s.firstEngine().prepare(g)
	s.Drop()
	return p, nil
}

// Sync samples again where the world has changed. Queries in flight keep their
// version. On error nothing changes.
func (p *Planner) Sync(snapshot *collider.Snapshot) error {
	if err := p.versions.Sync(snapshot); err != nil {
		return fmt.Errorf("virtualgrid: %w", err)
	}
	return nil
}

// FindPath answers a query into path. A warm query allocates nothing. Links are
// not taken. JumpPoint refuses rules that could forbid some of the world's
// ground, with an error that wraps [errors.ErrUnsupported].
func (p *Planner) FindPath(path *gridless.Path, q gridless.Query) error {
	s := p.borrow(false)
	defer s.Drop()
	return s.answer(p.versions.Load(), path, q)
}

// Start makes the planner a [gridless.Resumable], with any search. Each search
// under way holds scratch memory for the whole grid: 2 bytes a node for Dijkstra
// and the default A*, none for jump points, and otherwise up to 16.
func (p *Planner) Start(q gridless.Query) (gridless.Search, error) {
	s := p.borrow(true)
	if err := s.begin(p.versions.Load(), &s.scratch, q); err != nil {
		s.Drop()
		return nil, err
	}
	return s, nil
}

// Inspect answers a query, and returns the walkable nodes and those expanded.
func (p *Planner) Inspect(q gridless.Query) (*gridless.Insides, error) {
	s, g := p.borrow(true), p.versions.Load()
	defer s.Drop()
	if err := s.answer(g, new(gridless.Path), q); err != nil {
		return nil, err
	}
	insides := &gridless.Insides{Spacing: g.Spacing, Searched: make([]geom.Vec, len(s.trail))}
	for n := range g.OpenNodes {
		insides.Nodes = append(insides.Nodes, g.Position(n))
	}
	for i, n := range s.trail {
		insides.Searched[i] = g.Position(n)
	}
	return insides, nil
}

// Space returns the free space of the current version.
func (p *Planner) Space() *collider.Space { return p.versions.Load().Space }

// Spacing returns the distance between neighbouring nodes, as given or as picked.
func (p *Planner) Spacing() float64 { return p.versions.Load().Spacing }

// Bytes returns the memory held beyond the Space: the grid, and the scratch of
// as many queries as have run at once.
func (p *Planner) Bytes() int { return p.versions.Load().Bytes() + int(p.scratchBytes.Load()) }

func (p *Planner) borrow(recording bool) *searcher {
	s := p.searchers.Get()
	s.planner, s.config, s.recording = p, &p.config, recording
	return s
}

var errJumpsForbid = fmt.Errorf("virtualgrid: jump point search skips over the ground without looking at its kind, so it can't keep out of any; use A*: %w", errors.ErrUnsupported)
