package waypoint

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A port is one boundary point of a node.
type port struct {
	node NodeID
	at   geom.Vec
}

// Join adds an edge. If several lead the same way between two nodes, the
// cheapest counts.
func (g *Graph) Join(edge Edge) error {
	if err := cmp.Or(g.check(edge.From), g.check(edge.To)); err != nil {
		return err
	}
	if edge.From == edge.To {
		return fmt.Errorf("waypoint: an edge joins node %d to itself", edge.From)
	}
	if err := checkAmount("cost", edge.Cost); err != nil {
		return fmt.Errorf("waypoint: the edge from node %d to node %d: %w", edge.From, edge.To, err)
	}
	for _, id := range [2]NodeID{edge.From, edge.To} {
		if e := &g.nodes[id]; !slices.Contains(e.edges, edge) {
			e.edges = append(e.edges, edge)
		}
	}
	g.noteEdgePrice(edge)
	return nil
}

// Unjoin takes away all edges between two nodes, in either direction. A join by
// boundary points stays.
func (g *Graph) Unjoin(a, b NodeID) error {
	if err := cmp.Or(g.check(a), g.check(b)); err != nil {
		return err
	}
	between := func(e Edge) bool { return e.From == a && e.To == b || e.From == b && e.To == a }
	g.nodes[a].edges, g.nodes[b].edges = slices.DeleteFunc(g.nodes[a].edges, between), slices.DeleteFunc(g.nodes[b].edges, between)
	return nil
}

// Joined reports whether one can now step from one node to another.
func (g *Graph) Joined(from, to NodeID) bool {
	return g.enabled(from) && g.enabled(to) && (slices.Contains(g.nodes[from].touching, to) || g.hasEdge(from, to))
}

// Neighbors returns, in order, the nodes that one can now step to from a node.
func (g *Graph) Neighbors(from NodeID) []NodeID {
	var ids []NodeID
	for _, step := range g.appendArcs(nil, from) {
		ids = append(ids, step.to)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// leadsTo returns where an edge leads from one of its ends, or none.
func (e Edge) leadsTo(from NodeID) NodeID {
	switch {
	case from == e.From:
		return e.To
	case e.OneWay:
		return none
	}
	return e.From
}

func (g *Graph) hasEdge(from, to NodeID) bool {
	return slices.ContainsFunc(g.nodes[from].edges, func(e Edge) bool { return e.leadsTo(from) == to })
}

// appendArcs appends the steps that can now be taken from a node.
func (g *Graph) appendArcs(dst []arc, from NodeID) []arc {
	if !g.enabled(from) {
		return dst
	}
	for _, edge := range g.nodes[from].edges {
		if to := edge.leadsTo(from); g.enabled(to) {
			dst = append(dst, arc{to, cmp.Or(edge.Cost, g.stepCost(from, to))})
		}
	}
	for _, to := range g.nodes[from].touching {
		if g.enabled(to) && !g.hasEdge(from, to) {
			dst = append(dst, arc{to, g.stepCost(from, to)})
		}
	}
	return dst
}

func (g *Graph) stepCost(from, to NodeID) float64 {
	a, b := &g.nodes[from], &g.nodes[to]
	return float64(a.At.Dist(b.At) * (a.price() + b.price()) / 2)
}

// notePrices keeps leastPrice true after a node has changed.
func (g *Graph) notePrices(id NodeID) {
	if price := g.nodes[id].price(); len(g.nodes) == 1 || price < g.leastPrice {
		g.leastPrice = price
	}
	for _, edge := range g.nodes[id].edges {
		g.noteEdgePrice(edge)
	}
}

func (g *Graph) noteEdgePrice(edge Edge) {
	if edge.Cost > 0 {
		g.leastPrice = min(g.leastPrice, edge.Cost/g.nodes[edge.From].At.Dist(g.nodes[edge.To].At))
	}
}

func (g *Graph) square(p geom.Vec) geom.Vec {
	snap := cmp.Or(g.snap, defaultSnap)
	return geom.V(math.Floor(p.X/snap), math.Floor(p.Y/snap))
}

// attach files a node's boundary points, and joins it to the nodes that share one.
func (g *Graph) attach(id NodeID) {
	if g.ports == nil {
		g.ports = map[geom.Vec][]port{}
	}
	e := &g.nodes[id]
	for _, p := range e.Boundary {
		square := g.square(p)
		for i := range 9 {
			for _, other := range g.ports[square.Add(geom.V(float64(i%3-1), float64(i/3-1)))] {
				if other.node != id && other.at.Dist(p) <= cmp.Or(g.snap, defaultSnap) && !slices.Contains(e.touching, other.node) {
					e.touching = append(e.touching, other.node)
					g.nodes[other.node].touching = append(g.nodes[other.node].touching, id)
				}
			}
		}
		g.ports[square] = append(g.ports[square], port{id, p})
	}
}

// detach undoes attach.
func (g *Graph) detach(id NodeID) {
	e := &g.nodes[id]
	for _, p := range e.Boundary {
		square := g.square(p)
		if g.ports[square] = slices.DeleteFunc(g.ports[square], func(p port) bool { return p.node == id }); len(g.ports[square]) == 0 {
			delete(g.ports, square)
		}
	}
	for _, other := range e.touching {
		g.nodes[other].touching = slices.DeleteFunc(g.nodes[other].touching, func(n NodeID) bool { return n == id })
	}
	e.touching = e.touching[:0]
}
