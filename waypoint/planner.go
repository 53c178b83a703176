package waypoint

import (
	"errors"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/pool"
)

// Config says whom a planner is for, and what it searches. The zero Config is A*
// over the obstacles' corners, for agents with no body.
type Config struct {
	// Radius keeps an agent's centre that far from every collider, floor edge and bound.
	Radius float64
	// Mover, if set, also says what is solid to the agent. Its radius counts, and
	// Radius must be 0 or the same.
	Mover  *collider.Mover
	Search Search
	// Graph, if set, is searched in place of the corners. New and Sync copy it as
	// it then is, less the nodes and joins that the colliders block, so nobody
	// may edit it during those calls.
	Graph *Graph
	// Estimates are for the Graph's nodes, as in a [RouteQuery]. They suit a level
	// that has one goal.
	Estimates map[NodeID]float64
}

// A Planner is a [gridless.Planner]. All its methods are safe for many goroutines.
//
// Over the corners it arrives whenever a way exists, and A* and Dijkstra find
// the shortest path to a point. Over a [Graph] it goes only where that does: a
// path gets on at the node under its start, or else the nearest in sight, and
// off in the same way. If the graph doesn't join the two, or the goal is on a
// disabled node, the path ends on the nearest node that it can, as Nearest.
//
// It takes no links and heeds no regions. A path's Cost is what it costs on the
// ground, as for every planner; the nodes' costs only steer it.
type Planner struct {
	config    Config
	mover     collider.Mover
	syncing   sync.Mutex
	current   atomic.Pointer[network]
	searchers pool.Of[querySearch]
}

// New returns a planner for a snapshot.
func New(snapshot *collider.Snapshot, config Config) (*Planner, error) {
	if err := searches.Check(config.Search); err != nil {
		return nil, err
	}
	if config.Estimates = maps.Clone(config.Estimates); len(config.Estimates) > 0 {
		if config.Graph == nil {
			return nil, errors.New("waypoint: the config has Estimates, and no Graph whose nodes they name")
		}
		if err := config.Graph.checkEstimates(config.Estimates); err != nil {
			return nil, err
		}
	}
	mover, err := access.Mover(config.Mover, config.Radius)
	if err != nil {
		return nil, fmt.Errorf("waypoint: %w", err)
	}
	p := &Planner{config: config, mover: mover}
	if err := p.Sync(snapshot); err != nil {
		return nil, err
	}
	return p, nil
}

// Sync brings the planner up to a snapshot and to its Graph, whose every join it
// tests again. Of corners, only those that could see an edit look round again.
// Queries under way finish on the version that they began with.
func (p *Planner) Sync(snapshot *collider.Snapshot) error {
	p.syncing.Lock()
	defer p.syncing.Unlock()
	space, err := access.GroundSpace(snapshot, p.mover)
	if err != nil {
		return fmt.Errorf("waypoint: %w", err)
	}
	if old := p.current.Load(); p.config.Graph != nil {
		p.current.Store(authoredNetwork(space, p.config.Graph))
	} else if old == nil || old.space != space {
		p.current.Store(cornerNetwork(space, old))
	}
	return nil
}

// Space returns the free ground that the planner now plans in.
func (p *Planner) Space() *collider.Space { return p.current.Load().space }

// Bytes returns the memory that the nodes and their joins take.
func (p *Planner) Bytes() int { return p.current.Load().bytes() }

// FindPath replaces the path with one through the nodes. An expansion, for
// Query.Budget, is one node. Rules that forbid anything get an error that wraps
// [errors.ErrUnsupported].
func (p *Planner) FindPath(path *gridless.Path, q gridless.Query) error {
	return p.find(p.current.Load(), path, q, nil)
}

// Inspect returns the nodes in use, their joins, and the nodes that a query expands.
func (p *Planner) Inspect(q gridless.Query) (*gridless.Insides, error) {
	n, insides := p.current.Load(), &gridless.Insides{}
	if err := p.find(n, new(gridless.Path), q, insides); err != nil {
		return nil, err
	}
	for from, vertex := range n.vertices {
		if vertex.inUse() {
			insides.Nodes = append(insides.Nodes, vertex.at)
		}
		for _, step := range vertex.arcs {
			if NodeID(from) < step.to || !n.vertices[step.to].leadsTo(NodeID(from)) {
				insides.Edges = append(insides.Edges, geom.Segment{A: vertex.at, B: n.vertices[step.to].at})
			}
		}
	}
	return insides, nil
}

var errForbids = fmt.Errorf("joins know no kinds of ground, so the query's Rules can't forbid any; use the navmesh: %w", errors.ErrUnsupported)

func (p *Planner) find(n *network, path *gridless.Path, q gridless.Query, insides *gridless.Insides) error {
	start, ok, err := path.Begin(n.space, q)
	switch {
	case err != nil:
		return fmt.Errorf("waypoint: %w", err)
	case access.Forbids(q.Rules):
		return fmt.Errorf("waypoint: %w", errForbids)
	case ok:
		s := p.searchers.Get()
		s.network, s.insides = n, insides
		status := s.answer(path, q, start, &p.config)
		path.Points, status = s.ends.Area.Finish(path.Points, status)
		path.Finish(n.space, q, status)
		s.ends.Area.Release()
		s.network, s.insides = nil, nil
		p.searchers.Put(s)
	}
	return nil
}
