package virtualgrid

import (
	"errors"
	"fmt"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// DefaultMaxNodes is the node limit of a [Config] that names none: 4,096 × 4,096.
const DefaultMaxNodes = grid.DefaultMaxNodes

// Config says how to sample the world and how to search it. The zero Config is
// A* in eight directions, at a spacing that suits the bounds.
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
	// fits. 0 stands for [DefaultMaxNodes].
	MaxNodes int

	Search    Search
	Heuristic Heuristic
	Lattice   Lattice
	EndNode   EndNode

	// Smooth drops the points that a straight line can skip at no greater cost.
	Smooth bool
	// ExactEnd walks on from the last node to the goal itself, or to the
	// target's outline.
	ExactEnd bool
	// PointsOnly tests the nodes but not the steps between them, so a path may
	// cross any obstacle thinner than the spacing. It is there to show that flaw.
	PointsOnly bool
}

// Validate says what, if anything, is wrong with the choices, whatever the world.
func (c Config) Validate() error {
	err := errors.Join(searches.Check(c.Search), heuristics.Check(c.Heuristic), lattices.Check(c.Lattice), endNodes.Check(c.EndNode))
	switch {
	case err != nil:
		return err
	case c.Search == JumpPoint && c.Lattice != Eight:
		return fmt.Errorf("virtualgrid: jump point search skips nodes by the symmetry of eight directions, which lattice %q lacks; use lattice %q or search %q: %w",
			c.Lattice, Eight, AStar, errors.ErrUnsupported)
	case c.Search == Theta && c.PointsOnly:
		return fmt.Errorf("virtualgrid: Theta* tests whole lines against the outlines, so it can't test points only: %w", errors.ErrUnsupported)
	}
	return nil
}

// resolved returns c with the heuristic that its search really uses.
func (c Config) resolved() Config {
	switch {
	case c.Search == Dijkstra || c.Search == BreadthFirst || c.Search == DepthFirst:
		c.Heuristic = noHeuristic
	case c.Heuristic != Tightest:
	case c.Search == Theta:
		c.Heuristic = Euclidean
	case c.Lattice == Eight:
		c.Heuristic = Octile
	case c.Lattice == Four:
		c.Heuristic = Manhattan
	case c.Lattice == Hexagonal:
		c.Heuristic = hexSteps
	default:
		c.Heuristic = triangleSteps
	}
	return c
}

func (c Config) sampling() grid.Config {
	jumps := c.Search == JumpPoint
	return grid.Config{
		Spacing: c.Spacing, Radius: c.Radius, Mover: c.Mover, Lattice: grid.Lattice(c.Lattice), MaxNodes: c.MaxNodes,
		PointsOnly: c.PointsOnly, Terrain: !jumps, Jumps: jumps,
	}
}
