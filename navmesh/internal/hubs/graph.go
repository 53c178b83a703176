package hubs

import (
	"cmp"
	"slices"
	"sort"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

const none = mesh.None

// A wedge is one of the two opposite fans of directions in which a line is
// tangent to a corner: twice the corner's number, plus one for the fan beside
// the wall that leads to it. A path comes in by one and leaves by the other.
type wedge int32

func (w wedge) corner() int32   { return int32(w >> 1) }
func (w wedge) opposite() wedge { return w ^ 1 }

// A graph joins the corners that see each other along a line tangent to both.
type graph struct {
	mesh    *mesh.Mesh
	corners []corner
	// numbers gives the corner at the start of a wall.
	numbers []int32
	buckets []bucket
	// sides counts the half-edges, which the range of their numbers may exceed.
	sides int
	// The rest is indexed by wedge. Edges are in order of bearing.
	fans, core, firstEdges [][]edge
	swept                  [][]sweptCone
}

type corner struct {
	at   lattice.Point
	wall int32
	// walls runs along the wall beside each wedge, away from the corner.
	walls      [2]lattice.Point
	wallAngles [2]angle
}

type edge struct {
	length float64
	// bearing is the angle from the wedge's wall.
	bearing angle
	// onward is the wedge by which a path leaves the far corner, and taut is how
	// many of its edges the path may take.
	onward wedge
	taut   int32
}

// newGraph numbers the corners. Saves rely on that order.
func newGraph(m *mesh.Mesh) *graph {
	g := &graph{mesh: m, numbers: make([]int32, m.Size()), buckets: make([]bucket, bucketOf(int32(m.Size()))+1)}
	for face := range m.Faces() {
		g.buckets[bucketOf(face)] = newBucket(m, face)
		g.sides += len(m.Sides(face))
		for i, side := range m.Sides(face) {
			if side.Twin != none || side.Flags&mesh.Reflex == 0 {
				continue
			}
			wall := face + int32(i)
			at, after := m.Ends(wall)
			walls := [2]lattice.Point{after.Sub(at), m.Edge(m.WallBefore(wall)).From.Sub(at)}
			g.numbers[wall] = int32(len(g.corners))
			g.corners = append(g.corners, corner{at, wall, walls, [2]angle{angleOf(walls[0]), angleOf(walls[1])}})
		}
	}
	g.fans, g.swept = make([][]edge, 2*len(g.corners)), make([][]sweptCone, 2*len(g.corners))
	return g
}

// rays returns the sides of a wedge.
func (g *graph) rays(w wedge) (right, left lattice.Point) {
	walls := &g.corners[w.corner()].walls
	if w&1 == 0 {
		return walls[0], lattice.Point{}.Sub(walls[1])
	}
	return lattice.Point{}.Sub(walls[0]), walls[1]
}

// bearing returns how far a direction within a wedge is from its wall.
func (g *graph) bearing(w wedge, direction angle) angle {
	bearing := direction - g.corners[w.corner()].wallAngles[w&1]
	if w&1 == 1 {
		return -bearing
	}
	return bearing
}

// heading returns the direction from one corner to another.
func (g *graph) heading(from, to int32) angle {
	return angleOf(g.corners[to].at.Sub(g.corners[from].at))
}

// tautLimit returns the most bearing with which a path may leave by a wedge, if it came on a heading.
func (g *graph) tautLimit(w wedge, heading angle) angle { return g.bearing(w, heading) + tautTolerance }

// within returns how many of a fan's edges have a bearing within a limit.
func within(fan []edge, limit angle) int32 {
	return int32(sort.Search(len(fan), func(i int) bool { return fan[i].bearing > limit }))
}

// tidyFan orders a wedge's edges. Of those in one direction only the shortest
// stays, as a path can go on from its end.
func (g *graph) tidyFan(w wedge, fan []edge) []edge {
	at := g.corners[w.corner()].at
	order := func(a, b edge) int {
		if a.bearing != b.bearing {
			return cmp.Compare(a.bearing, b.bearing)
		}
		return cmp.Compare(lattice.Orient(at, g.corners[a.onward.corner()].at, g.corners[b.onward.corner()].at), 0)
	}
	slices.SortFunc(fan, func(a, b edge) int {
		return cmp.Or(order(a, b), cmp.Compare(a.length, b.length), cmp.Compare(a.onward, b.onward))
	})
	return slices.CompactFunc(fan, func(a, b edge) bool { return order(a, b) == 0 })
}

// split sorts the edges by what a path can do with them. Those of the core can
// have another edge both before and after, and only they need labels. First
// edges can have none before, so they are only ever the first edge from either end of
// a path, and a query tries them itself.
func (g *graph) split() {
	core, firstEdges := make([][]edge, len(g.fans)), make([][]edge, len(g.fans))
	goesOn := func(w wedge, heading angle) bool {
		return len(g.fans[w]) > 0 && g.fans[w][0].bearing <= g.tautLimit(w, heading)
	}
	for w, fan := range g.fans {
		w := wedge(w)
		for i, e := range fan {
			heading := g.heading(w.corner(), e.onward.corner())
			if !goesOn(w.opposite(), heading+halfTurn) {
				firstEdges[w] = fan[i:]
				break
			}
			if goesOn(e.onward, heading) {
				core[w] = append(core[w], e)
			}
		}
	}
	g.countTaut(core)
	g.core, g.firstEdges = core, firstEdges
}

// countTaut fills in, for some part of the edges, how many of that part may follow each.
func (g *graph) countTaut(fans [][]edge) {
	for w, fan := range fans {
		for i := range fan {
			e := &fan[i]
			e.taut = within(fans[e.onward], g.limitAfter(wedge(w), e))
		}
	}
}

func (g *graph) limitAfter(w wedge, e *edge) angle {
	return g.tautLimit(e.onward, g.heading(w.corner(), e.onward.corner()))
}
