package oracle

import (
	"math"
	"slices"
)

// A Building is a world of several sheets, the first of which is the ground. All that its methods
// know comes from one thing: following a straight line, with no radius, from seam to seam.
type Building struct {
	Sheets []Sheet
	Seams  []Seam
	// Slack is how far a walk may be wrong, and yet count as right.
	Slack float64

	// probes has a point just within each corner of anything solid, and just beside where its edge meets a seam.
	probes []Point
	edges  [][]edge
	// borders are the outlines of the regions of all sheets.
	borders []edge
}

// A Sheet has simple polygons only. The ground's floor is the bounds.
type Sheet struct {
	Floor   []Point
	Solids  [][]Point
	Regions []Region
}

// A Seam joins a deck, which lies to its left, to another sheet.
type Seam struct {
	From, To   Point
	Deck, Onto int
}

// A Place is a point on a sheet.
type Place struct {
	Point
	Sheet int
}

// Prepare must be called once the building is complete.
func (b *Building) Prepare() {
	b.edges, b.probes, b.borders = make([][]edge, len(b.Sheets)), nil, nil
	for i, sheet := range b.Sheets {
		for _, region := range sheet.Regions {
			b.borders = append(b.borders, region.Polygon.edges()...)
		}
		b.edges[i] = ringEdges(append([][]Point{sheet.Floor}, sheet.Solids...)...)
		for _, ring := range append([][]Point{sheet.Floor}, sheet.Solids...) {
			for k, p := range ring {
				before, after := ring[(k+len(ring)-1)%len(ring)], ring[(k+1)%len(ring)]
				inward := before.minus(p).times(1 / before.to(p)).plus(after.minus(p).times(1 / after.to(p)))
				b.probes = append(b.probes, p.plus(inward.times(b.hair())), p.minus(inward.times(b.hair())))
			}
		}
		for _, seam := range b.Seams {
			for _, e := range b.edges[i] {
				if t, crosses := e.crossing(edge{seam.From, seam.To}); crosses && (seam.Deck == i || seam.Onto == i) {
					for k := range 8 {
						b.probes = append(b.probes, e.at(t).plus(polar(float64(k)*math.Pi/4+0.1, b.hair())))
					}
				}
			}
		}
	}
}

func (b *Building) hair() float64 { return b.Slack / 100 }

// isSolid reports whether a place lies further than some depth within what is solid on its sheet.
func (b *Building) isSolid(at Place, depth float64) bool {
	deep := func(ring []Point) bool { return depth == 0 || !touches(ringEdges(ring), at.Point, depth) }
	sheet := &b.Sheets[at.Sheet]
	return !winds(sheet.Floor, at.Point) && deep(sheet.Floor) || !winds(b.Sheets[0].Floor, at.Point) && deep(b.Sheets[0].Floor) ||
		slices.ContainsFunc(sheet.Solids, func(ring []Point) bool { return winds(ring, at.Point) && deep(ring) })
}

// A leg is the part of a straight walk that lies on one sheet.
type leg struct {
	edge
	sheet int
}

// follow parts a straight walk at the seams. It is false if one is met from behind. Within a slack, a seam is only touched.
func (b *Building) follow(from Place, to Point, slack float64) (legs []leg, ok bool) {
	for last := -1; ; {
		line, first, next, behind := edge{from.Point, to}, math.Inf(1), -1, false
		for i, seam := range b.Seams {
			if i == last || seam.Deck != from.Sheet && seam.Onto != from.Sheet {
				continue
			}
			s := edge{seam.From, seam.To}
			here, there := s.side(from.Point)/s.length(), s.side(to)/s.length()
			t := here / (here - there)
			if min(here, there) >= -slack || max(here, there) <= slack || t >= first {
				continue
			}
			if along := line.at(t).minus(s.a).dot(s.b.minus(s.a)) / s.length(); along > slack && along < s.length()-slack {
				first, next, behind = t, i, (here > 0) != (seam.Deck == from.Sheet)
			}
		}
		if next < 0 || behind {
			return append(legs, leg{line, from.Sheet}), !behind
		}
		legs = append(legs, leg{edge{from.Point, line.at(first)}, from.Sheet})
		from, last = Place{line.at(first), b.Seams[next].Deck + b.Seams[next].Onto - from.Sheet}, next
	}
}

// pieces visits the middle and the length of each stretch of a leg between some edges, until visit returns false.
func pieces(l leg, edges []edge, visit func(middle Point, length float64) bool) bool {
	cuts := append(make([]float64, 0, 16), 0, 1)
	for _, e := range edges {
		if t, crosses := l.crossing(e); crosses {
			cuts = append(cuts, t)
		}
	}
	slices.Sort(cuts)
	for i := 1; i < len(cuts); i++ {
		if !visit(l.at((cuts[i-1]+cuts[i])/2), (cuts[i]-cuts[i-1])*l.length()) {
			return false
		}
	}
	return true
}

// ray follows a line with no radius, and returns the sheet on which it ends, or false if it is stopped.
func (b *Building) ray(from Place, to Point, slack float64) (legs []leg, ok bool) {
	legs, ok = b.follow(from, to, slack)
	for _, l := range legs {
		ok = ok && pieces(l, b.edges[l.sheet], func(middle Point, length float64) bool {
			return length < b.hair()/100 || !b.isSolid(Place{middle, l.sheet}, slack)
		})
	}
	return legs, ok
}

// isStopped reports whether a line from a place to a point that is within a radius meets anything.
func (b *Building) isStopped(from Place, to Point, radius float64) bool {
	if from.to(to) >= radius {
		return false
	}
	_, ok := b.ray(from, to, 0)
	return !ok
}

// passes reports whether a leg keeps a radius from every corner, and from the ends of seams.
func (b *Building) passes(l leg, radius float64) bool {
	// A place on a seam is taken a hair into its own leg.
	end := min(0.5, 2*b.Slack/l.length())
	foot := func(p Point) Place { return Place{l.at(min(max(l.share(p), end), 1-end)), l.sheet} }
	for _, probe := range b.probes {
		if l.mayTouch(probe, radius) && b.isStopped(foot(probe), probe, radius) {
			return false
		}
	}
	for _, seam := range b.Seams {
		for _, post := range [2]Point{seam.From, seam.To} {
			if from := foot(post); from.to(post) < radius {
				legs, ok := b.ray(from, edge{from.Point, post}.at(0.999), 0)
				if sheet := legs[len(legs)-1].sheet; !ok || sheet == seam.Deck || sheet == seam.Onto {
					return false
				}
			}
		}
	}
	return true
}

// Walkable reports whether a body of some radius can stand at a place. With none, it may be a slack within a wall.
func (b *Building) Walkable(at Place, radius float64) bool {
	if radius <= 0 {
		return !b.isSolid(at, b.Slack)
	}
	edges := slices.Concat(b.edges...)
	for _, seam := range b.Seams {
		edges = append(edges, edge{seam.From, seam.To})
	}
	for _, e := range edges {
		if foot := e.foot(at.Point); foot != at.Point && b.isStopped(at, edge{at.Point, foot}.at(1+b.hair()/foot.to(at.Point)), radius) {
			return false
		}
	}
	return !b.isSolid(at, 0) && b.passes(leg{edge{at.Point, at.Point}, at.Sheet}, radius)
}

// Walk goes straight from a walkable place to a point. It returns where it ends and what it
// costs, or false if it comes within the radius of anything on the way. It does not judge the end itself.
func (b *Building) Walk(from Place, to Point, radius float64) (end Place, cost float64, ok bool) {
	line, slack := leg{edge{from.Point, to}, from.Sheet}, b.Slack
	if radius > 0 {
		line, slack = b.offTheSeams(line), 0
	}
	legs, ok := b.ray(Place{line.a, line.sheet}, line.b, slack)
	for _, l := range legs {
		ok = ok && (radius <= 0 || b.passes(l, radius))
	}
	if !ok {
		return end, 0, false
	}
	for _, l := range legs {
		cost += b.cost(l)
	}
	return Place{to, legs[len(legs)-1].sheet}, cost, true
}

// offTheSeams moves a leg that runs along a seam to its own sheet's side, where rounding may not have left it.
func (b *Building) offTheSeams(l leg) leg {
	for _, seam := range b.Seams {
		s := edge{seam.From, seam.To}
		if seam.Deck != l.sheet && seam.Onto != l.sheet || max(s.to(l.a), s.to(l.b)) > b.hair() {
			continue
		}
		side := func(p Point) Point {
			left, right := s.beside(p, 2*b.hair())
			if (s.side(left) > 0) == (seam.Deck == l.sheet) {
				return left
			}
			return right
		}
		return leg{edge{side(l.a), side(l.b)}, l.sheet}
	}
	return l
}

// sheetAt returns the sheet of a point beside a place: another one, if a seam lies between them and is not met from behind.
func (b *Building) sheetAt(p Point, beside Place) int {
	for _, seam := range b.Seams {
		s, inward := edge{seam.From, seam.To}, 1.0
		if seam.Deck != beside.Sheet && seam.Onto != beside.Sheet || s.to(p) > b.Slack {
			continue
		}
		if seam.Onto == beside.Sheet {
			inward = -1
		}
		isBehind := seam.Onto == beside.Sheet && s.side(beside.Point)/s.length() > b.hair()/100
		if inward*s.side(p) < 0 && !isBehind {
			return seam.Deck + seam.Onto - beside.Sheet
		}
	}
	return beside.Sheet
}

// cost takes the cheaper side along a border or a seam.
func (b *Building) cost(l leg) (total float64) {
	price := func(p, middle Point) float64 {
		for _, region := range slices.Backward(b.Sheets[b.sheetAt(p, Place{middle, l.sheet})].Regions) {
			if region.Polygon.holds(p) {
				return region.Cost
			}
		}
		return 1
	}
	// The price also changes where a border ends beside the leg.
	borders := slices.Clone(b.borders)
	for _, border := range b.borders {
		if l.length() > 0 && l.to(border.a) < b.Slack {
			left, right := l.beside(border.a, 2*b.Slack)
			borders = append(borders, edge{left, right})
		}
	}
	pieces(l, borders, func(middle Point, length float64) bool {
		if length > 0 {
			left, right := l.beside(middle, b.Slack/10)
			total += length * min(price(left, middle), price(right, middle))
		}
		return true
	})
	return total
}

// Cheapest returns, for each goal, the cost of a walk to it that keeps a radius over 0, or +Inf. It
// turns only on polygons round the corners and at points along the borders, so the best is no dearer.
func (b *Building) Cheapest(from Place, goals []Place, radius float64) []float64 {
	nodes := append(append([]Place{from}, goals...), b.turns(radius)...)
	costs, settled := slices.Repeat([]float64{math.Inf(1)}, len(nodes)), make([]bool, len(nodes))
	least := 1.0
	for _, sheet := range b.Sheets {
		for _, region := range sheet.Regions {
			least = min(least, region.Cost)
		}
	}
	costs[0] = 0
	for at := 0; at >= 0; {
		settled[at] = true
		here := at
		at = -1
		for i, node := range nodes {
			if settled[i] {
				continue
			}
			if costs[here]+least*nodes[here].to(node.Point) < costs[i]-b.Slack {
				if end, cost, ok := b.Walk(nodes[here], node.Point, radius); ok && end == node {
					costs[i] = min(costs[i], costs[here]+cost)
				}
			}
			if !math.IsInf(costs[i], 1) && (at < 0 || costs[i] < costs[at]) {
				at = i
			}
		}
	}
	return costs[1 : 1+len(goals)]
}

func (b *Building) turns(radius float64) (nodes []Place) {
	const sides = 8
	var corners, points []Point
	for _, seam := range b.Seams {
		corners = append(corners, seam.From, seam.To)
	}
	for _, sheet := range b.Sheets[1:] {
		corners = append(corners, sheet.Floor...)
	}
	for _, sheet := range b.Sheets {
		corners = append(corners, slices.Concat(sheet.Solids...)...)
		for _, region := range sheet.Regions {
			for _, e := range region.Polygon.edges() {
				points = append(points, e.at(0.01), e.at(0.34), e.at(0.67))
			}
		}
	}
	for i, corner := range corners {
		for k := 0; k < sides && !touches(pointEdges(corners[:i]), corner, b.Slack); k++ {
			points = append(points, corner.plus(polar((float64(k)+0.3)*2*math.Pi/sides, 1.001*radius/math.Cos(math.Pi/sides))))
		}
	}
	for sheet := range b.Sheets {
		for _, p := range points {
			if at := (Place{p, sheet}); !b.isSolid(at, 0) && !b.isOnASeam(p) && b.Walkable(at, radius) {
				nodes = append(nodes, at)
			}
		}
	}
	return nodes
}

// isOnASeam holds for a point that a walk could come to from under a deck, and leave by the front.
func (b *Building) isOnASeam(p Point) bool {
	return slices.ContainsFunc(b.Seams, func(s Seam) bool { return edge{s.From, s.To}.foot(p).to(p) < b.Slack })
}

// IsOnABorder reports whether p is within a slack of the outline of a region, on whatever sheet.
func (b *Building) IsOnABorder(p Point) bool { return touches(b.borders, p, b.Slack) }

func pointEdges(points []Point) (edges []edge) {
	for _, p := range points {
		edges = append(edges, edge{p, p})
	}
	return edges
}
