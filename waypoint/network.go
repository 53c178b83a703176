package waypoint

import (
	"slices"
	"unsafe"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A network is the planner's view of one snapshot. It never changes.
type network struct {
	space    *collider.Space
	site     *site.Site
	vertices []vertex
	// leastPrice is what a unit of length costs at least.
	leastPrice float64

	// authored is set for a Graph, and nodes then has what a click needs of each vertex.
	authored bool
	nodes    []entry

	// corners otherwise has one entry for each vertex, and vertexOf finds that by the wall that leaves it.
	corners  []corner
	vertexOf []int32
}

// A vertex is a node as it stands in the world.
type vertex struct {
	at geom.Vec
	// spot has no face if the node is disabled or blocked.
	spot mesh.Spot
	arcs []arc
}

func (p *vertex) inUse() bool { return p.spot.Face != mesh.None }

func (p *vertex) leadsTo(other NodeID) bool {
	return slices.ContainsFunc(p.arcs, func(step arc) bool { return step.to == other })
}

// authoredNetwork copies what the space lets an agent use of a graph.
func authoredNetwork(space *collider.Space, g *Graph) *network {
	n := &network{space: space, site: site.Of(space), leastPrice: min(g.leastPrice, 1), authored: true}
	var footing []mesh.Spot
	for i := range g.nodes {
		e := &g.nodes[i]
		p := vertex{at: e.At, spot: mesh.Spot{Face: mesh.None}}
		// A node on a thin wall would let paths through it.
		if footing = n.site.Footing(footing[:0], n.site.Frame.In(e.At)); len(footing) == 1 && !e.Disabled {
			p.spot = footing[0]
		}
		n.vertices = append(n.vertices, p)
		n.nodes = append(n.nodes, entry{Node: Node{At: e.At, Disabled: e.Disabled}, outline: e.outline})
	}
	for i := range n.vertices {
		if p := &n.vertices[i]; p.inUse() {
			p.arcs = slices.DeleteFunc(g.appendArcs(nil, NodeID(i)), func(step arc) bool {
				return !n.vertices[step.to].inUse() || !space.Clear(p.at, n.vertices[step.to].at)
			})
		}
	}
	return n
}

func (n *network) bytes() int {
	total := sizeOf(n.vertices) + sizeOf(n.nodes) + sizeOf(n.corners) + sizeOf(n.vertexOf)
	for i := range n.vertices {
		total += sizeOf(n.vertices[i].arcs)
	}
	return total
}

func sizeOf[T any](list []T) int { return cap(list) * int(unsafe.Sizeof(*new(T))) }
