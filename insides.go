package gridless

import "github.com/gridless/gridless/geom"

// An Inspector shows how it answers a query. Every planner of this module is one.
type Inspector interface {
	// Inspect runs the query and records the work. It is for debugging and
	// pictures: it allocates, and its time grows with the whole world.
	Inspect(q Query) (*Insides, error)
}

// Insides is a planner's structure and its work on one query, as plain geometry
// on the ground for any renderer. A planner fills only the fields that it has.
type Insides struct {
	// Faces are the convex faces of a mesh; SearchedFaces indexes those entered.
	Faces         [][]geom.Vec
	SearchedFaces []int

	// Nodes are the walkable nodes of a grid or a graph, and Searched those expanded.
	Nodes, Searched []geom.Vec
	// Spacing is the distance between a grid's nodes, and 0 for others.
	Spacing float64
	// Edges join the nodes of a graph.
	Edges []geom.Segment

	// Rays are those cast, each as far as it got; Hits, where they met an obstacle.
	Rays []geom.Segment
	Hits []geom.Vec

	// Costs and Headings are a flow field's, one of each for each of Nodes: the
	// cost from there to the goal, and the direction to take.
	Costs    []float64
	Headings []geom.Vec
}
