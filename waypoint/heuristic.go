package waypoint

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// A heuristic knows where a search is going, and how near it has come.
type heuristic struct {
	goal  geom.Vec
	price float64
	given map[NodeID]float64
	// nearest is the expanded node with the least gap to the goal.
	nearest NodeID
	gap     float64
}

func newHeuristic(goal geom.Vec, price float64, given map[NodeID]float64) heuristic {
	return heuristic{goal, price, given, none, math.Inf(1)}
}

func (h *heuristic) estimate(node NodeID, at geom.Vec) float64 {
	if estimate, ok := h.given[node]; ok {
		return estimate
	}
	return float64(at.Dist(h.goal) * h.price)
}

func (h *heuristic) note(node NodeID, at geom.Vec) {
	if gap := at.Dist(h.goal); gap < h.gap {
		h.nearest, h.gap = node, gap
	}
}

// outcome returns the last node of a search that is over, and how it ended.
func (h *heuristic) outcome(f *frontier) (NodeID, gridless.Status) {
	switch {
	case f.ranOut:
		return h.nearest, gridless.OutOfBudget
	case f.exit == none:
		return h.nearest, gridless.Nearest
	}
	return f.exit, gridless.Reached
}
