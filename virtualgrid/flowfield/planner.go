// Package flowfield leads any number of agents to the same goals for the price
// of one search.
//
// A [Planner] samples the world on a square grid, with the cost of its ground.
// A [Field] spreads from one goal or many over all of that grid, and can then
// tell the way from any point, at any angle, in a few nanoseconds. After an edit
// it is repaired where the way has changed.
package flowfield

import (
	"fmt"
	"math"
	"sync/atomic"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// Config says how to sample the world. The zero Config is useful.
type Config struct {
	// Spacing is the distance between neighbouring nodes. With 0 it is a round
	// number that gives at most about 100,000 nodes.
	Spacing float64
	// Radius keeps the agent's centre that far from every obstacle.
	Radius float64
	// Mover, if set, also says what is solid to the agent. Its radius counts, and
	// Radius must be 0 or the same.
	Mover *collider.Mover
	// MaxNodes refuses a larger grid, with an error that names a spacing that
	// fits. 0 stands for 4,096 × 4,096.
	MaxNodes int
}

// A Planner holds the grid that its fields share. It is safe for any number of
// goroutines.
type Planner struct {
	versions     grid.Versions
	searches     pool.Of[querySearch]
	scratchBytes atomic.Int64
}

// New samples a world. It refuses a grid past the node limit, or one too coarse
// to have a walkable node, with an error that names a spacing that fits.
func New(snapshot *collider.Snapshot, c Config) (*Planner, error) {
	g, err := grid.New(snapshot, grid.Config{Spacing: c.Spacing, Radius: c.Radius, Mover: c.Mover, MaxNodes: c.MaxNodes, Terrain: true, NearWalls: true})
	if err != nil {
		return nil, fmt.Errorf("flowfield: %w", err)
	}
	p := new(Planner)
	p.versions.Store(g)
	return p, nil
}

// Sync samples again where the world has changed. Queries in flight keep their
// version, and so does each field until [Field.Repair]. On error nothing changes.
func (p *Planner) Sync(snapshot *collider.Snapshot) error {
	if err := p.versions.Sync(snapshot); err != nil {
		return fmt.Errorf("flowfield: %w", err)
	}
	return nil
}

// FindPath spreads a field from the query's goal as far as its start, and puts
// the walk down that field into path. It keeps nothing for the next query:
// agents that share a goal should share a [Field].
//
// If the budget runs out before the field gets to the start, the path goes
// straight toward the goal as far as it can. Among regions it follows a second
// field, spread from the start with the same budget. Links are not taken.
func (p *Planner) FindPath(path *gridless.Path, q gridless.Query) error {
	s := p.searches.Get()
	defer p.release(s)
	return s.answer(p.versions.Load(), path, q, false)
}

// Inspect returns the whole field of a query's goal, and the nodes that the
// query expands.
func (p *Planner) Inspect(q gridless.Query) (*gridless.Insides, error) {
	var s querySearch
	var path gridless.Path
	if err := s.answer(p.versions.Load(), &path, q, true); err != nil {
		return nil, err
	}
	if len(path.Points) == 0 {
		return &gridless.Insides{Spacing: p.Spacing()}, nil
	}
	var searched []geom.Vec
	for _, n := range s.flow.trail {
		searched = append(searched, s.trip.Position(n))
	}
	s.flow.recording = false
	s.seedGoal()
	s.flow.spread(grid.None, math.MaxInt)
	insides := s.flow.inspect()
	insides.Searched = searched
	return insides, nil
}

// Space returns the free space of the current version.
func (p *Planner) Space() *collider.Space { return p.versions.Load().Space }

// Spacing returns the distance between neighbouring nodes, as given or as picked.
func (p *Planner) Spacing() float64 { return p.versions.Load().Spacing }

// Bytes returns the memory held beyond the Space: the grid, and the scratch of
// as many queries as have run at once. Each field counts its own.
func (p *Planner) Bytes() int { return p.versions.Load().Bytes() + int(p.scratchBytes.Load()) }

func (p *Planner) release(s *querySearch) {
	p.scratchBytes.Add(int64(s.flow.bytes() - s.counted))
	s.counted, s.flow.Pricer = s.flow.bytes(), grid.Pricer{}
	s.trip.End()
	p.searches.Put(s)
}
