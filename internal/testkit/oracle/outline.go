package oracle

import (
	"math"
	"slices"
)

// discSides is the number of sides with which a circle is drawn.
const discSides = 24

// circumscribe scales a drawn circle so that it holds the true one.
var circumscribe = 1 / math.Cos(math.Pi/discSides)

// A core blocks all within radius of its edges.
type core struct {
	edges  []edge
	radius float64
}

// A solid blocks its area, which may be empty, and its outline.
type solid struct {
	area    Polygon
	outline []edge
	// box is the diagonal of the bounding box.
	box edge
}

func newSolid(area Polygon, outline []edge) solid {
	box := edge{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
	for _, e := range outline {
		box.a = Point{min(box.a.X, e.a.X, e.b.X), min(box.a.Y, e.a.Y, e.b.Y)}
		box.b = Point{max(box.b.X, e.a.X, e.b.X), max(box.b.Y, e.a.Y, e.b.Y)}
	}
	return solid{area, outline, box}
}

// isNear is false only if p is more than margin from the box.
func (s *solid) isNear(p Point, margin float64) bool {
	return p.X >= s.box.a.X-margin && p.X <= s.box.b.X+margin && p.Y >= s.box.a.Y-margin && p.Y <= s.box.b.Y+margin
}

// runsOf bundles edges in a row, which lie near each other, so that one box rules out many.
func runsOf(edges []edge) (runs []solid) {
	for run := range slices.Chunk(edges, 12) {
		runs = append(runs, newSolid(Polygon{}, run))
	}
	return runs
}

// pieces cuts the edges where they meet the others, and keeps those whose two
// sides pass a test.
func (o *Oracle) pieces(edges, others []edge, keep func(left, right Point) bool) []edge {
	var kept, near []edge
	runs := runsOf(others)
	// Edges in a row lie near each other, so they share one look at all the others.
	for group := range slices.Chunk(edges, 8) {
		box := newSolid(Polygon{}, group).box
		near = near[:0]
		for i := range runs {
			if box.farFrom(runs[i].box, o.keepOff) {
				continue
			}
			for _, f := range runs[i].outline {
				if !box.farFrom(f, o.keepOff) {
					near = append(near, f)
				}
			}
		}
		for _, e := range group {
			for _, piece := range e.cut(near, o.keepOff/2) {
				if keep(piece.beside(piece.at(0.5), o.standOff)) {
					kept = append(kept, piece)
				}
			}
		}
	}
	return kept
}

func (o *Oracle) traceRim() []edge {
	lo, hi := o.world.Min, o.world.Max
	edges := ringEdges([]Point{lo, {hi.X, lo.Y}, hi, {lo.X, hi.Y}})
	for _, floor := range o.world.Floor {
		edges = append(edges, floor.edges()...)
	}
	if o.barsGround() {
		for _, r := range o.world.Regions {
			edges = append(edges, r.Polygon.edges()...)
		}
	}
	return o.pieces(edges, edges, func(left, right Point) bool { return o.onFloor(left) != o.onFloor(right) })
}

func (o *Oracle) onFloor(p Point) bool {
	w := o.world
	if p.X < w.Min.X || p.Y < w.Min.Y || p.X > w.Max.X || p.Y > w.Max.Y {
		return false
	}
	if o.barsGround() {
		// Floor and usable ground may share only an edge. A step aside, in no special direction, is off all edges.
		p = p.plus(polar(1.234, o.keepOff/2))
		return !o.barred(p) && (len(w.Floor) == 0 || slices.ContainsFunc(w.Floor, func(floor Polygon) bool { return floor.holds(p) }))
	}
	return len(w.Floor) == 0 || slices.ContainsFunc(w.Floor, func(floor Polygon) bool {
		return floor.holds(p) || touches(floor.edges(), p, o.keepOff/2)
	})
}

func (o *Oracle) barsGround() bool {
	return o.world.GroundSolid || slices.ContainsFunc(o.world.Regions, func(r Region) bool { return r.Solid })
}

// barred reports whether the topmost ground at p is solid.
func (o *Oracle) barred(p Point) bool {
	for _, r := range slices.Backward(o.world.Regions) {
		if r.Polygon.holds(p) {
			return r.Solid
		}
	}
	return o.world.GroundSolid
}

func (o *Oracle) addCollider(c Collider, straight, round float64) {
	var solids []solid
	add := func(area Polygon, part core) {
		o.cores = append(o.cores, part)
		solids = append(solids, newSolid(area, part.edges))
		solids = append(solids, o.grow(part, straight, round)...)
	}
	for _, p := range c.Polygons {
		// The outer ring blocks even where it has no width, unless a hole opens it.
		outer := o.pieces(ringEdges(p.Outer), p.edges(), func(left, right Point) bool {
			return !p.holeHolds(left) && !p.holeHolds(right)
		})
		holes := o.pieces(ringEdges(p.Holes...), p.edges(), func(left, right Point) bool {
			return p.holds(left) != p.holds(right)
		})
		add(p, core{edges: append(outer, holes...)})
	}
	for _, s := range c.Strokes {
		add(Polygon{}, core{lineEdges(s.Line), s.Radius})
	}
	o.solids = append(o.solids, solids)
}

// grow covers the surroundings of a core with a strip for each edge and a disc
// for each end.
func (o *Oracle) grow(c core, straight, round float64) []solid {
	radius := c.radius + o.world.Radius
	if radius == 0 {
		return nil
	}
	var solids []solid
	add := func(ring ...Point) { solids = append(solids, newSolid(Polygon{Outer: ring}, ringEdges(ring))) }
	for _, e := range c.edges {
		if e.length() > o.keepOff {
			a0, a1 := e.beside(e.a, radius*straight)
			b0, b1 := e.beside(e.b, radius*straight)
			add(a0, b0, b1, a1)
		}
	}
	for _, end := range o.ends(c.edges) {
		disc := make([]Point, discSides)
		for i := range disc {
			disc[i] = end.plus(polar(2*math.Pi*float64(i)/discSides, radius*round))
		}
		add(disc...)
	}
	return solids
}

// ends lists the ends of the edges, those that coincide once.
func (o *Oracle) ends(edges []edge) []Point {
	var ends []Point
	for _, e := range edges {
		for _, p := range []Point{e.a, e.b} {
			if !slices.ContainsFunc(ends, func(q Point) bool { return math.Abs(p.X-q.X) <= o.keepOff && p.to(q) <= o.keepOff }) {
				ends = append(ends, p)
			}
		}
	}
	return ends
}

func (o *Oracle) traceWalls() {
	edges := slices.Clone(o.rim)
	for _, s := range slices.Concat(o.solids...) {
		edges = append(edges, s.outline...)
	}
	o.walls = o.pieces(edges, edges, func(left, right Point) bool { return o.free(left) || o.free(right) })
	o.runs = runsOf(o.walls)
	for _, end := range o.ends(o.walls) {
		o.corners = append(o.corners, o.wedgePoints(end, math.Pi+1e-9)...)
	}
}

// free reports whether p is on the ground and touches nothing.
func (o *Oracle) free(p Point) bool {
	for _, solids := range o.solids {
		for i := range solids {
			if s := &solids[i]; s.isNear(p, o.keepOff) && (s.area.holds(p) || touches(s.outline, p, o.keepOff)) {
				return false
			}
		}
	}
	return o.onFloor(p) && !touches(o.rim, p, o.keepOff)
}

// wallsAt returns the walls within a margin of p.
func (o *Oracle) wallsAt(p Point, margin float64) (near []edge) {
	for i := range o.runs {
		if !o.runs[i].isNear(p, margin) {
			continue
		}
		for _, w := range o.runs[i].outline {
			if w.mayTouch(p, margin) && w.to(p) <= margin {
				near = append(near, w)
			}
		}
	}
	return near
}

// wedgePoints returns free points next to an end of walls: one or two in each
// wedge between those walls that is wider than the given angle.
func (o *Oracle) wedgePoints(end Point, wider float64) []Point {
	var angles []float64
	for _, w := range o.wallsAt(end, 2*o.keepOff) {
		for _, way := range []edge{w, {w.b, w.a}} {
			if way.b.to(end) > 2*o.keepOff {
				angles = append(angles, math.Atan2(way.b.Y-way.a.Y, way.b.X-way.a.X))
			}
		}
	}
	slices.Sort(angles)
	var points []Point
	for i, from := range angles {
		to := angles[0] + 2*math.Pi
		if i+1 < len(angles) {
			to = angles[i+1]
		}
		switch width := to - from; {
		case width <= wider:
		case width < 1.6*math.Pi:
			points = append(points, end.plus(polar(from+width/2, o.standOff/math.Sin(width/2))))
		default:
			points = append(points,
				end.plus(polar(from+0.75*math.Pi, math.Sqrt2*o.standOff)),
				end.plus(polar(to-0.75*math.Pi, math.Sqrt2*o.standOff)))
		}
	}
	return slices.DeleteFunc(points, func(p Point) bool { return !o.free(p) })
}

// clear reports whether the straight walk between two free points touches nothing.
func (o *Oracle) clear(a, b Point) bool {
	walk := edge{a, b}
	margin := o.keepOff * walk.length()
	low, high := Point{min(a.X, b.X) - o.keepOff, min(a.Y, b.Y) - o.keepOff}, Point{max(a.X, b.X) + o.keepOff, max(a.Y, b.Y) + o.keepOff}
	for i := range o.runs {
		if box := &o.runs[i].box; box.b.X < low.X || box.a.X > high.X || box.b.Y < low.Y || box.a.Y > high.Y {
			continue
		}
		for _, w := range o.runs[i].outline {
			if s, t := walk.side(w.a), walk.side(w.b); s > margin && t > margin || s < -margin && t < -margin {
				continue
			}
			if !walk.farFrom(w, o.keepOff) && walk.toEdge(w) <= o.keepOff {
				return false
			}
		}
	}
	return true
}
