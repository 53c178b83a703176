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
	space *collider.Space
	*site.Site[collider.ID]
	posts []post
	// leastPrice is what a unit of length costs at least.
	leastPrice float64

	// authored is set for a Graph, and nodes then has what a click needs of each post.
	authored bool
	nodes    []entry

	// corners otherwise has one entry for each post, and postOf finds that by the wall that leaves it.
	corners []corner
	postOf  []int32
}

// A post is a node as it stands in the world.
type post struct {
	at geom.Vec
	// spot has no face if the node is disabled or blocked.
	spot mesh.Spot
	arcs []arc
}

func (p *post) inUse() bool { return p.spot.Face != mesh.None }

func (p *post) leadsTo(other NodeID) bool {
	return slices.ContainsFunc(p.arcs, func(step arc) bool { return step.to == other })
}

// authoredNetwork copies what the space lets an agent use of a graph.
func authoredNetwork(space *collider.Space, g *Graph) *network {
	n := &network{space: space, Site: site.Of[collider.ID](space), leastPrice: min(g.leastPrice, 1), authored: true}
	var footing []mesh.Spot
	for i := range g.nodes {
		e := &g.nodes[i]
		p := post{at: e.At, spot: mesh.Spot{Face: mesh.None}}
		// A node on a thin wall would let paths through it.
		if footing = n.Footing(footing[:0], n.Frame.In(e.At)); len(footing) == 1 && !e.Disabled {
			p.spot = footing[0]
		}
		n.posts = append(n.posts, p)
		n.nodes = append(n.nodes, entry{Node: Node{At: e.At, Disabled: e.Disabled}, outline: e.outline})
	}
	for i := range n.posts {
		if p := &n.posts[i]; p.inUse() {
			p.arcs = slices.DeleteFunc(g.appendArcs(nil, NodeID(i)), func(step arc) bool {
				return !n.posts[step.to].inUse() || !space.Clear(p.at, n.posts[step.to].at)
			})
		}
	}
	return n
}

func (n *network) bytes() int {
	total := sizeOf(n.posts) + sizeOf(n.nodes) + sizeOf(n.corners) + sizeOf(n.postOf)
	for i := range n.posts {
		total += sizeOf(n.posts[i].arcs)
	}
	return total
}

func sizeOf[T any](list []T) int { return cap(list) * int(unsafe.Sizeof(*new(T))) }
