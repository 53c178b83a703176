package waypoint

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/queue"
)

// A NodeID names a node of one graph. Nodes are numbered from 0, in the order added.
type NodeID int

// A Node is a place that a character can stand on. All its points are on the
// ground, and none is relative to another.
type Node struct {
	// At is where a character stands.
	At geom.Vec
	// Shape, if set, is where a click picks the node.
	Shape *collider.Shape
	// Cost is for a unit of length across the node; 0 stands for 1. Half of each
	// step lies in either node, so in a row of unit tiles a fence of cost 10
	// costs 10 to cross.
	Cost float64
	// Boundary holds the points at which the node joins others that have them too.
	Boundary []geom.Vec
	// Disabled takes the node out of routes and clicks. It keeps its edges.
	Disabled bool
}

// An Edge joins two nodes wherever they are. In the directions that it goes, it
// takes the place of a join by boundary points.
type Edge struct {
	From, To NodeID
	// Cost is for the whole edge; 0 leaves it to the length and the nodes' costs.
	Cost   float64
	OneWay bool
}

// A Graph is a set of nodes as it changes. Any number of goroutines may read
// and search it while none edits it. An edit that returns an error leaves it as
// it was. The zero Graph is empty, and has the default snap of [NewGraph].
type Graph struct {
	snap  float64
	nodes []entry
	// ports has the boundary points, by square of side snap.
	ports map[geom.Vec][]port
	// leastPrice is what a unit of length has ever cost at least; 0 until there is a node.
	leastPrice float64
}

type entry struct {
	Node
	// outline is the Shape, ready to be tested.
	outline outline
	// edges are those from and to the node.
	edges []Edge
	// touching lists the nodes that share a boundary point with it.
	touching []NodeID
}

const (
	// defaultSnap outweighs the rounding of coordinates up to 1e9, and is far under any tile.
	defaultSnap = 1e-6
	// largest bounds costs and coordinates, so that their sums and products stay finite.
	largest = 1e100
)

// NewGraph returns an empty graph, in which boundary points coincide if they are
// at most snap apart. A snap of 0 stands for 1e-6.
func NewGraph(snap float64) (*Graph, error) {
	if err := checkAmount("snap", snap); err != nil {
		return nil, fmt.Errorf("waypoint: %w", err)
	}
	return &Graph{snap: snap}, nil
}

// Add adds a copy of a node.
func (g *Graph) Add(node Node) (NodeID, error) {
	id := NodeID(len(g.nodes))
	if id >= queue.Limit {
		return none, fmt.Errorf("waypoint: a graph holds at most %d nodes", queue.Limit)
	}
	if err := node.validate(id); err != nil {
		return none, err
	}
	g.nodes = append(g.nodes, entry{})
	g.put(id, node)
	return id, nil
}

// Replace changes a node, which keeps its edges. Use it to turn a bridge or
// reprice a fence.
func (g *Graph) Replace(id NodeID, node Node) error {
	if err := cmp.Or(g.check(id), node.validate(id)); err != nil {
		return err
	}
	g.put(id, node)
	return nil
}

// Move shifts a node with its shape and boundary points, which makes and breaks joins.
func (g *Graph) Move(id NodeID, by geom.Vec) error {
	node, ok := g.Node(id)
	if !ok {
		return g.check(id)
	}
	node.At = node.At.Add(by)
	for i, p := range node.Boundary {
		node.Boundary[i] = p.Add(by)
	}
	if node.Shape != nil {
		*node.Shape = node.Shape.Moved(by)
	}
	return g.Replace(id, node)
}

// SetEnabled makes a node appear or vanish.
func (g *Graph) SetEnabled(id NodeID, enabled bool) error {
	err := g.check(id)
	if err == nil {
		g.nodes[id].Disabled = !enabled
	}
	return err
}

// Node returns a copy of a node, or false if the ID names none.
func (g *Graph) Node(id NodeID) (Node, bool) {
	if !g.has(id) {
		return Node{}, false
	}
	return g.nodes[id].clone(), true
}

// Nodes yields a copy of each node, enabled or not, in order.
func (g *Graph) Nodes() iter.Seq2[NodeID, Node] {
	return func(yield func(NodeID, Node) bool) {
		for id := range g.nodes {
			if !yield(NodeID(id), g.nodes[id].clone()) {
				return
			}
		}
	}
}

func (g *Graph) has(id NodeID) bool { return id >= 0 && int(id) < len(g.nodes) }

func (g *Graph) enabled(id NodeID) bool { return g.has(id) && !g.nodes[id].Disabled }

func (g *Graph) check(id NodeID) error {
	if !g.has(id) {
		return fmt.Errorf("waypoint: there is no node %d; the graph has %d, numbered from 0", id, len(g.nodes))
	}
	return nil
}

func (g *Graph) put(id NodeID, node Node) {
	g.detach(id)
	e := &g.nodes[id]
	e.Node, e.outline = node.clone(), outlineOf(node.Shape)
	g.attach(id)
	g.notePrices(id)
}

func (n Node) clone() Node {
	if n.Boundary = slices.Clone(n.Boundary); n.Shape != nil {
		n.Shape = new(*n.Shape)
	}
	return n
}

func (n Node) price() float64 { return cmp.Or(n.Cost, 1) }

func (n Node) validate(id NodeID) error {
	err := cmp.Or(checkPoint("position", n.At), checkAmount("cost", n.Cost))
	for _, p := range n.Boundary {
		err = cmp.Or(err, checkPoint("boundary point", p))
	}
	if err == nil && n.Shape != nil {
		err = n.Shape.Validate()
	}
	if err != nil {
		return fmt.Errorf("waypoint: node %d: %w", id, err)
	}
	return nil
}

func checkPoint(what string, p geom.Vec) error {
	if !geom.R(-largest, -largest, largest, largest).Contains(p) {
		return fmt.Errorf("the %s is %v; coordinates must be finite, and within ±%g", what, p, largest)
	}
	return nil
}

func checkAmount(what string, amount float64) error {
	if !(amount >= 0 && amount <= largest) {
		return fmt.Errorf("the %s is %g; it must be from 0 to %g", what, amount, largest)
	}
	return nil
}
