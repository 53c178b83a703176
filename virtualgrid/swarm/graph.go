package swarm

import (
	"iter"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A node is the number of a walkable grid node among all the walkable ones.
type node int32

const nowhere node = -1

const maxDegree = 8

// graph is a grid's walkable nodes and steps, packed for searching.
type graph struct {
	grid   *grid.Grid
	cells  []grid.Node // by node
	nodes  []node      // by grid node
	firsts []int32     // by node, where its neighbours begin in steps
	steps  []node

	marks []uint32 // by node, the last flood that came there
	flood uint32
}

func newGraph(from *grid.Grid) *graph {
	g := &graph{grid: from, nodes: slices.Repeat([]node{nowhere}, from.Len())}
	for cell := range from.OpenNodes {
		g.nodes[cell], g.cells = node(len(g.cells)), append(g.cells, cell)
	}
	g.firsts, g.marks = make([]int32, 1, g.len()+1), make([]uint32, g.len())
	var buffer [maxDegree]grid.Node
	for _, cell := range g.cells {
		for _, next := range from.AppendNeighbors(buffer[:0], cell) {
			g.steps = append(g.steps, g.nodes[next])
		}
		g.firsts = append(g.firsts, int32(len(g.steps)))
	}
	return g
}

func (g *graph) len() int                 { return len(g.cells) }
func (g *graph) neighbours(n node) []node { return g.steps[g.firsts[n]:g.firsts[n+1]] }
func (g *graph) position(n node) geom.Vec { return g.grid.Position(g.cells[n]) }

// sides returns the nodes on either side of a step, if it is diagonal.
func (g *graph) sides(from, to node) (left, right node, diagonal bool) {
	if g.grid.Lattice != grid.Eight {
		return nowhere, nowhere, false
	}
	x0, y0 := g.grid.XY(g.cells[from])
	x1, y1 := g.grid.XY(g.cells[to])
	return g.nodes[g.grid.Node(x0, y1)], g.nodes[g.grid.Node(x1, y0)], x0 != x1 && y0 != y1
}

// leastSteps returns the number of steps between two nodes if nothing were in the way.
func (g *graph) leastSteps(from, to node) int32 {
	x0, y0 := g.grid.XY(g.cells[from])
	x1, y1 := g.grid.XY(g.cells[to])
	across, down := max(x0-x1, x1-x0), max(y0-y1, y1-y0)
	if g.grid.Lattice == grid.Eight {
		return int32(max(across, down))
	}
	return int32(across + down)
}

// nodeAt returns the node that stands for a point, or nowhere if there is none at all.
func (g *graph) nodeAt(p geom.Vec) node {
	if walkable, ok := g.grid.Space.Nearest(p); ok {
		if cell := g.grid.NodeInSight(walkable); cell != grid.None {
			return g.nodes[cell]
		}
	}
	if g.len() == 0 {
		return nowhere
	}
	return g.nodes[g.grid.NearestOf(g.cells, p)]
}

// goalFor returns the node for a point that an agent at from can come to, and
// whether being there counts as reaching the point.
func (g *graph) goalFor(from node, p geom.Vec) (goal node, reaches bool) {
	component := g.grid.Component(g.cells[from])
	if goal = g.nodeAt(p); g.grid.Component(g.cells[goal]) != component {
		return g.nodes[g.grid.NearestIn(component, p, nil)], false
	}
	return goal, g.position(goal).Dist(p) <= g.grid.Reach()
}

// nearestFirst yields the nodes connected to one, by the number of steps from it.
// Only one such loop may run at a time.
func (g *graph) nearestFirst(from node) iter.Seq[node] {
	return func(yield func(node) bool) {
		g.beginFlood(from)
		for queue := []node{from}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			for _, next := range g.neighbours(queue[0]) {
				if g.mark(next) {
					queue = append(queue, next)
				}
			}
		}
	}
}

func (g *graph) beginFlood(from node) {
	if g.flood++; g.flood == 0 {
		clear(g.marks)
		g.flood = 1
	}
	g.mark(from)
}

// mark notes that the flood has come to a node, and reports whether that is news.
func (g *graph) mark(n node) bool {
	news := g.marks[n] != g.flood
	g.marks[n] = g.flood
	return news
}
