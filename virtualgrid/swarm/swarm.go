// Package swarm moves agents in lockstep over a square grid, one to a node.
//
// In a step each agent stays or goes to a neighbouring node. No two ever share
// a node, swap nodes, or cross on diagonals. Every step takes the same time, so
// regions' costs and links play no part. The same calls give the same moves on
// every platform.
package swarm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A Method is a way to choose the agents' steps.
type Method uint8

const (
	// LaCAM plans for all agents together, by PIBT within LaCAM's search. Agents
	// make way for each other in corridors and dead ends. Given the budget, it
	// finds a solution whenever there is one, though not the shortest.
	LaCAM Method = iota
	// AStar has each agent in turn plan afresh at every step, by A* round the
	// nodes that others hold. One whose goal is taken stops at the next free
	// node. Nobody makes way, so two that meet in a corridor are stuck.
	AStar
	// BFS is AStar with breadth-first search.
	BFS
)

// String returns "lacam", "astar" or "bfs".
func (m Method) String() string {
	if m > BFS {
		return fmt.Sprintf("Method(%d)", uint8(m))
	}
	return [...]string{"lacam", "astar", "bfs"}[m]
}

// Config sets up a swarm. The zero value is useful.
type Config struct {
	// Spacing is the distance between nodes; with 0, one is chosen for the world.
	Spacing float64
	// Radius keeps the nodes that far from walls. It does not keep agents apart:
	// a Spacing of three times the radius does.
	Radius float64
	// Mover, if set, also says what is solid to the agent. Its radius counts, and
	// Radius must be 0 or the same.
	Mover *collider.Mover
	// Diagonals gives a node eight neighbours instead of four.
	Diagonals bool
	// MaxNodes is the most nodes that the grid may have; with 0, 2²⁴.
	MaxNodes int

	Method Method
	// Seed decides LaCAM's choices between equally good steps.
	Seed uint64
	// Budget is the most moves of single agents that one LaCAM search may try;
	// with 0, 4 million. Each takes about 10 bytes. When it runs out, the agents
	// go as far as the search got, and search again from there.
	Budget int
}

const defaultBudget = 4_000_000

// A Swarm is a set of agents on one grid. It is for one goroutine at a time.
type Swarm struct {
	config Config
	graph  *graph
	random *rand.PCG

	agents []*agent // in the order of their IDs
	lastID ID
	holder []*agent // by node
	fields map[node]*distances

	// changed is set until the agents' goals and the plan have been made to fit the last call.
	changed bool
	plan    [][]node // LaCAM's steps still to take, each by agent
	stumped bool     // its last search brought nobody nearer
	pathing pathing
}

// New samples a world into a grid, and returns an empty swarm on it.
func New(world *collider.Snapshot, config Config) (*Swarm, error) {
	switch {
	case world == nil:
		return nil, errors.New("swarm: the snapshot is nil")
	case config.Method > BFS:
		return nil, fmt.Errorf("swarm: there is no %v", config.Method)
	case config.Budget < 0:
		return nil, fmt.Errorf("swarm: Budget is %d; it must be 0 or more", config.Budget)
	case config.Budget == 0:
		config.Budget = defaultBudget
	}
	lattice := grid.Four
	if config.Diagonals {
		lattice = grid.Eight
	}
	g, err := grid.New(world, grid.Config{Spacing: config.Spacing, Radius: config.Radius, Mover: config.Mover, Lattice: lattice, MaxNodes: config.MaxNodes})
	if err != nil {
		return nil, fmt.Errorf("swarm: %w", err)
	}
	s := &Swarm{config: config, random: rand.NewPCG(config.Seed, 0)}
	s.setGraph(newGraph(g))
	return s, nil
}

func (s *Swarm) setGraph(g *graph) {
	s.graph, s.holder, s.fields, s.changed = g, make([]*agent, g.len()), map[node]*distances{}, true
}

// Spacing returns the distance between neighbouring nodes that are not diagonal.
func (s *Swarm) Spacing() float64 { return s.graph.grid.Spacing }

// Sync brings the swarm up to date with an edited world. An agent whose node is
// gone is put on the nearest free one. On error, nothing changes.
func (s *Swarm) Sync(world *collider.Snapshot) error {
	if world == nil {
		return errors.New("swarm: the snapshot is nil")
	}
	if world == s.graph.grid.Space.Snapshot() {
		return nil
	}
	synced, err := s.graph.grid.Sync(world)
	if err != nil {
		return fmt.Errorf("swarm: %w", err)
	}
	before, g := s.graph, newGraph(synced)
	if g.len() < len(s.agents) {
		return fmt.Errorf("swarm: %w: the world has %d nodes left for %d agents", ErrNoRoom, g.len(), len(s.agents))
	}
	s.setGraph(g)
	var displaced []*agent
	for _, a := range s.agents {
		p := before.position(a.at)
		if n := g.nodeAt(p); g.position(n) == p {
			s.put(a, n)
		} else {
			displaced = append(displaced, a)
		}
	}
	for _, a := range displaced {
		s.put(a, s.freeNodeNear(g.nodeAt(before.position(a.at))))
	}
	for _, a := range s.agents {
		s.resolveGoal(a)
	}
	return nil
}

// freeNodeNear returns the nearest free node that is connected to n, or else
// any free node. There must be one.
func (s *Swarm) freeNodeNear(n node) node {
	for near := range s.graph.nearestFirst(n) {
		if s.holder[near] == nil {
			return near
		}
	}
	return node(slices.Index(s.holder, nil))
}

func (s *Swarm) put(a *agent, n node) { a.at, s.holder[n] = n, a }

// Step moves every agent by at most one node. It returns false, and moves
// nobody, once there is nothing more to do: all have arrived, or are stuck.
//
// With LaCAM, the first Step after any other change searches for the whole
// solution, and the rest only play it out. The error is for a swarm too large to plan for.
func (s *Swarm) Step() (bool, error) {
	if s.changed {
		s.dropLeavers()
		if err := s.prepare(); err != nil {
			return false, err
		}
	}
	if s.config.Method == LaCAM {
		return s.stepTogether(), nil
	}
	s.dropLeavers()
	return s.stepInTurn(), nil
}

// dropLeavers takes away those who leave on arrival, and have arrived.
func (s *Swarm) dropLeavers() {
	s.agents = slices.DeleteFunc(s.agents, func(a *agent) bool {
		gone := a.at == nowhere || a.leaves() && a.at == a.goal
		if gone && a.at != nowhere {
			s.holder[a.at] = nil
		}
		return gone
	})
}
