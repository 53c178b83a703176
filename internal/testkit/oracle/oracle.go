// Package oracle answers questions about a world by brute force, for tests. It
// imports nothing of the library, and works another way: in plain floats, on a
// visibility graph whose nodes stand a hair off the corners.
//
// With D the diagonal of the bounds, a gap under 2e-9·D is closed and one over
// 1e-7·D is open. A point or a walk may stray 1e-6·D into an obstacle, but
// never through it. Worlds of up to a few hundred corners are quick enough.
package oracle

import "slices"

// A World is plain data. Later regions lie on top of earlier ones.
type World struct {
	Min, Max  Point
	Floor     []Polygon
	Colliders []Collider
	Regions   []Region
	Links     []Link
	// Radius is the agent's.
	Radius float64
	// GroundCost is the cost outside every region; 0 stands for 1.
	GroundCost float64
	// GroundSolid makes what is outside every region no floor.
	GroundSolid bool
}

// A Polygon is what Outer winds round, less what any hole does.
type Polygon struct {
	Outer []Point
	Holes [][]Point
}

// A Stroke is all within Radius of a line: a wall or, with one point, a circle.
type Stroke struct {
	Line   []Point
	Radius float64
}

// A Collider is the union of its parts.
type Collider struct {
	Polygons []Polygon
	Strokes  []Stroke
}

// A Region prices a unit of length. A cost of +Inf forbids it.
type Region struct {
	Polygon Polygon
	Cost    float64
	// Solid makes the region no floor where it is on top.
	Solid bool
}

// A Link joins two walkable points at exactly its Cost.
type Link struct {
	From, To Point
	Cost     float64
	OneWay   bool
}

// An Oracle remembers what it has worked out, so it serves one goroutine.
type Oracle struct {
	world    World
	diagonal float64
	// keepOff is how near a wall the oracle's own walks may come, standOff is
	// how far from it their corners stand, and give is what others may stray.
	keepOff, standOff, give float64

	// cores are the true obstacles, before any curve is drawn as a polygon.
	cores []core
	// rim is the outline of the floor within the bounds.
	rim []edge
	// solids holds the parts of each collider, and last those of the grown rim.
	solids [][]solid
	// walls is the outline of the free ground, cut wherever two pieces meet.
	walls   []edge
	runs    []solid
	corners []Point
	borders []edge

	onFoot, withLinks, withCosts *graph
}

// New draws curves just inside their true size: whatever is walkable in truth
// is walkable here, and no true path is shorter than the one found here.
func New(w World) *Oracle { return build(w, 1, 1) }

// NewWide draws curves just outside the 2% that they may act larger: whatever
// is walkable here must be so for a planner, and an exact one finds no longer
// path. In a world without curves or radius it is the same as [New].
func NewWide(w World) *Oracle { return build(w, 1.02, 1.02*circumscribe) }

func build(w World, straight, round float64) *Oracle {
	d := w.Min.to(w.Max)
	o := &Oracle{world: w, diagonal: d, keepOff: 2e-9 * d, standOff: 1e-8 * d, give: 1e-6 * d}
	o.rim = o.traceRim()
	for _, c := range w.Colliders {
		o.addCollider(c, straight, round)
	}
	rim := core{edges: o.rim}
	o.cores = append(o.cores, rim)
	o.solids = append(o.solids, o.grow(rim, straight, round))
	o.traceWalls()
	for _, r := range w.Regions {
		o.borders = append(o.borders, r.Polygon.edges()...)
	}
	return o
}

// Slack is how far lengths and positions may be off: 1e-5 of the diagonal.
func (o *Oracle) Slack() float64 { return 1e-5 * o.diagonal }

func (p Polygon) edges() []edge { return append(ringEdges(p.Outer), ringEdges(p.Holes...)...) }

func (p Polygon) holds(q Point) bool { return winds(p.Outer, q) && !p.holeHolds(q) }

func (p Polygon) holeHolds(q Point) bool {
	return slices.ContainsFunc(p.Holes, func(hole []Point) bool { return winds(hole, q) })
}
