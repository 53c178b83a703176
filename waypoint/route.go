package waypoint

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/gridless/gridless"
)

// A RouteQuery asks for a way from one node to another.
type RouteQuery struct {
	From, To NodeID
	Search   Search
	// Estimates, for AStar and Greedy, are guesses at the cost from nodes to To. A
	// node without one gets its straight distance at the graph's least price.
	Estimates map[NodeID]float64
	// Budget, if over 0, is the most nodes that the search may expand.
	Budget int
}

// A Route is a graph's answer. Reuse one for many queries: it keeps the search's
// memory, so a warm query allocates nothing. The zero Route is ready.
type Route struct {
	// Status is Nearest if To is disabled or cut off; the route then ends on the
	// reachable node nearest to it. It is Failed if From is disabled.
	Status gridless.Status
	// Nodes run from the start to the end. There are none if the search failed.
	Nodes []NodeID
	Cost  float64
	// Expanded counts the nodes that the search expanded.
	Expanded int

	frontier frontier
	arcs     []arc
}

// FindRoute replaces the route with the answer to a query. An error means bad
// input, never that there is no way.
func (g *Graph) FindRoute(route *Route, q RouteQuery) error {
	if route == nil {
		return errors.New("waypoint: the route is nil; pass a pointer to a Route")
	}
	route.Status, route.Nodes, route.Cost, route.Expanded = gridless.Failed, route.Nodes[:0], 0, 0
	if q.Budget < 0 {
		return fmt.Errorf("waypoint: the query's Budget is %d; it must be over 0, or 0 for no limit", q.Budget)
	}
	err := cmp.Or(g.check(q.From), g.check(q.To), searches.Check(q.Search), g.checkEstimates(q.Estimates))
	if err != nil || !g.enabled(q.From) {
		return err
	}

	f, h := &route.frontier, newHeuristic(g.nodes[q.To].At, g.leastPrice, q.Estimates)
	f.begin(q.Search, len(g.nodes), q.Budget)
	f.offer(none, arc{to: q.From}, 0)
	for node, ok := f.next(); ok; node, ok = f.next() {
		if h.note(node, g.nodes[node].At); node == q.To {
			f.finish(node, 0)
			break
		}
		route.arcs = g.appendArcs(route.arcs[:0], node)
		for _, step := range route.arcs {
			f.offer(node, step, h.estimate(step.to, g.nodes[step.to].At))
		}
	}
	last, status := h.outcome(f)
	route.Status, route.Nodes, route.Expanded = status, f.appendWay(route.Nodes, last), f.expanded
	for i := 1; i < len(route.Nodes); i++ {
		route.Cost += g.cheapestStep(route, route.Nodes[i-1], route.Nodes[i])
	}
	return nil
}

// cheapestStep prices a step afresh, as a search that weighs nothing may have
// taken the dearer of two edges.
func (g *Graph) cheapestStep(route *Route, from, to NodeID) float64 {
	least := math.Inf(1)
	route.arcs = g.appendArcs(route.arcs[:0], from)
	for _, step := range route.arcs {
		if step.to == to {
			least = min(least, step.cost)
		}
	}
	return least
}

// checkEstimates names the first node whose estimate is unfit.
func (g *Graph) checkEstimates(estimates map[NodeID]float64) (first error) {
	culprit := NodeID(math.MaxInt)
	for id, estimate := range estimates {
		err := g.check(id)
		if problem := checkAmount("estimate", estimate); problem != nil {
			err = fmt.Errorf("waypoint: node %d: %w", id, problem)
		}
		if err != nil && id <= culprit {
			culprit, first = id, err
		}
	}
	return first
}
