package waypoint

import (
	"errors"
	"fmt"

	"github.com/gridless/gridless/geom"
)

// State tells what a walker is doing.
type State uint8

// The states.
const (
	// Arrived: it stands on the last node of its route, or has been given none.
	Arrived State = iota
	// Walking: it is on its way to the next node, or back to the last good one.
	Walking
	// Stopped: its route broke, and it stands on the last good node. It waits for
	// a new route even if the old one mends.
	Stopped
	// Stranded: the node that it is on has vanished. It stays where it is until
	// that comes back.
	Stranded
)

// String returns arrived, walking, stopped or stranded.
func (s State) String() string {
	if names := [...]string{"arrived", "walking", "stopped", "stranded"}; int(s) < len(names) {
		return names[s]
	}
	return fmt.Sprintf("state %d", uint8(s))
}

// A Walker goes from node to node while the graph changes under it, and rides
// along when the node that it is on moves.
type Walker struct {
	graph *Graph
	// node is the last that the walker stood on, and offset how far it has come from there.
	node   NodeID
	offset geom.Vec
	// ahead holds the nodes yet to reach, in the memory of route.
	ahead, route []NodeID
	broken       bool
}

// NewWalker returns a walker that stands on a node.
func (g *Graph) NewWalker(on NodeID) (*Walker, error) {
	if err := g.check(on); err != nil {
		return nil, err
	}
	return &Walker{graph: g, node: on}, nil
}

// At returns where the walker is.
func (w *Walker) At() geom.Vec { return w.graph.nodes[w.node].At.Add(w.offset) }

// Node returns the node that the walker last stood on: where its next route must start.
func (w *Walker) Node() NodeID { return w.node }

// Ahead returns the nodes that the walker has yet to reach. They are its own,
// and good until it is next given a route.
func (w *Walker) Ahead() []NodeID { return w.ahead }

// Follow gives the walker a copy of a route that starts at [Walker.Node]. One
// who is between nodes first goes back, unless the route goes on the same way.
func (w *Walker) Follow(route *Route) error {
	if route == nil || len(route.Nodes) == 0 {
		return errors.New("waypoint: the route has no nodes; its search failed or was not made")
	}
	nodes := route.Nodes
	if nodes[0] != w.node {
		return fmt.Errorf("waypoint: the route starts at node %d, and the walker is on node %d", nodes[0], w.node)
	}
	for _, id := range nodes {
		if err := w.graph.check(id); err != nil {
			return err
		}
	}
	if w.offset == (geom.Vec{}) || len(nodes) > 1 && len(w.ahead) > 0 && nodes[1] == w.ahead[0] {
		nodes = nodes[1:]
	}
	w.route = append(w.route[:0], nodes...)
	w.ahead, w.broken = w.route, false
	return nil
}

// Advance walks a distance. It never steps toward a node that is disabled or no
// longer joined; if that happens in mid-step, it turns back.
func (w *Walker) Advance(dist float64) State {
	if !(dist > 0) {
		dist = 0
	}
	for {
		if len(w.ahead) > 0 && !w.mayStep(w.ahead[0]) {
			w.ahead, w.broken = append(w.route[:0], w.node), true
		}
		switch {
		case !w.graph.enabled(w.node) && (len(w.ahead) == 0 || w.ahead[0] == w.node):
			return Stranded
		case len(w.ahead) == 0 && w.broken:
			return Stopped
		case len(w.ahead) == 0:
			return Arrived
		}
		step := w.graph.nodes[w.ahead[0]].At.Sub(w.graph.nodes[w.node].At)
		gap := w.offset.Dist(step)
		if gap > dist {
			w.offset = w.offset.Lerp(step, dist/gap)
			return Walking
		}
		w.node, w.ahead, w.offset, dist = w.ahead[0], w.ahead[1:], geom.Vec{}, dist-gap
	}
}

// mayStep reports whether the walker can go on to a node. If the one behind
// vanishes in mid-step, the one ahead is the only good one left.
func (w *Walker) mayStep(to NodeID) bool {
	leaving := w.offset != (geom.Vec{}) && !w.graph.enabled(w.node)
	return to == w.node || w.graph.Joined(w.node, to) || leaving && w.graph.enabled(to)
}
