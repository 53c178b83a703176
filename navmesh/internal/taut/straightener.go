// Package taut straightens routes. It finds the corridor of faces that a route
// runs through, and then the cheapest walk in it: by the funnel algorithm over
// ground of one price, and by Snell's law at the borders.
package taut

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

const none = search.None

// A Straightener keeps its memory from one route to the next.
type Straightener struct {
	ground         *search.Ground
	portals, other []portal
	// points is the walk through the portals, and best the cheapest so far.
	points []point
	best   []search.Step

	visits []visit
	chain  []int32
	seen   search.Numbers
	rows   []row
}

// A point is where a walk bends: at an end of a portal, or on one that is a border.
type point struct {
	search.Step
	portal   int32
	onBorder bool
	// pulled is where a crossing was before it slid.
	pulled geom.Vec
}

const (
	// maxRounds bounds the turns that sliding and pulling take. Two or three mostly do.
	maxRounds = 12
	// worthwhile is the least share of the cost that a round must gain for there to be another.
	worthwhile = 2e-5
)

// Append appends a route that is straightened, and costs no more.
func (s *Straightener) Append(dst []search.Step, g *search.Ground, route []search.Step) []search.Step {
	s.ground, dst = g, append(dst, route[0])
	for face := route[0].Face; ; {
		end := 1
		for end < len(route) && route[end].Link == nil {
			end++
		}
		if s.straighten(face, route[:end]) {
			dst = append(dst, s.best...)
		} else {
			dst = append(dst, route[1:end]...)
		}
		if end == len(route) {
			s.ground = nil
			return dst
		}
		dst, face, route = append(dst, route[end]), route[end].Link.Exit.Face, route[end:]
	}
}

// straighten puts in best the steps of a walk after its first. It is false if the walk is to stay as it is.
func (s *Straightener) straighten(face int32, walk []search.Step) bool {
	if len(walk) < 3 {
		return false
	}
	s.portals = s.portals[:0]
	start, price := walk[0].At, s.ground.Price(face)
	for from, i := start, 1; i < len(walk); i++ {
		if leg := (geom.Segment{A: from, B: walk[i].At}); leg.Len() > stray/2 {
			if face, from = s.follow(face, leg, walk[i].Price), leg.B; face == none {
				return false
			}
		}
	}
	ends := geom.Segment{A: start, B: walk[len(walk)-1].At}
	least := math.Inf(1)
	for round, idle := 0, 0; round < maxRounds; round++ {
		cost := s.pull(ends, price)
		// A slide may run into a corner that it didn't know of, and lose; the next knows.
		if cost >= least*(1-worthwhile) {
			idle++
		}
		if cost < least {
			least, s.best = cost, s.best[:0]
			for _, p := range s.points[1:] {
				s.best = append(s.best, p.Step)
			}
		}
		if slid, rerouted := s.slide() > worthwhile*cost, s.reroute(); idle > 3 || !slid && !rerouted && (round > 0 || !s.hasBorders()) {
			break
		}
	}
	return true
}

func (s *Straightener) hasBorders() bool {
	for i := range s.points {
		if s.points[i].onBorder {
			return true
		}
	}
	return false
}

// pull finds the shortest walk through the portals, given where it crosses the borders, and returns its cost.
func (s *Straightener) pull(ends geom.Segment, price float64) (cost float64) {
	s.points = append(s.points[:0], point{Step: search.Step{At: ends.A}, portal: none})
	first := int32(0)
	for i := range int32(len(s.portals)) {
		if p := &s.portals[i]; p.isBorder() {
			s.funnel(first, i, p.at, price)
			corner := int32(none)
			if p.at == p.A || p.at == p.B {
				corner = s.cornerOf(p, p.at == p.A)
			}
			s.points = append(s.points, point{search.Step{At: p.at, Price: price, Corner: corner, Face: none}, i, true, p.at})
			first, price = i+1, p.price
		}
	}
	s.funnel(first, int32(len(s.portals)), ends.B, price)
	s.points = append(s.points, point{Step: search.Step{At: ends.B, Price: price, Corner: none, Face: none}, portal: none})
	for i := 1; i < len(s.points); i++ {
		cost += float64(s.points[i].Price * s.points[i].At.Dist(s.points[i-1].At))
	}
	return cost
}

func (s *Straightener) cornerOf(p *portal, right bool) int32 {
	if right {
		return s.ground.Corner(p.edge)
	}
	return s.ground.Corner(s.ground.Edge(p.edge).Twin)
}

// funnel appends the bends of the shortest walk from the last point, through some portals, to another.
func (s *Straightener) funnel(first, end int32, to geom.Vec, price float64) {
	apex := s.points[len(s.points)-1].At
	var right, left geom.Vec
	rightAt, leftAt := first, first
	for i := first; i <= end; i++ {
		a, b := to.Sub(apex), to.Sub(apex)
		if i < end {
			a, b = s.portals[i].A.Sub(apex), s.portals[i].B.Sub(apex)
		}
		bend, onRight := int32(none), false
		if right.Cross(a) >= 0 {
			if isPast(left, a) {
				bend = leftAt
			} else {
				right, rightAt = a, i
			}
		}
		if bend == none && left.Cross(b) <= 0 {
			if isPast(b, right) {
				bend, onRight = rightAt, true
			} else {
				left, leftAt = b, i
			}
		}
		if bend == none || bend == end {
			continue
		}
		p := &s.portals[bend]
		if apex = p.B; onRight {
			apex = p.A
		}
		s.points = append(s.points, point{Step: search.Step{At: apex, Price: price, Corner: s.cornerOf(p, onRight), Face: none}, portal: bend})
		right, left, i = geom.Vec{}, geom.Vec{}, bend
	}
}

// isPast reports whether b points to the left of a. A funnel whose apex is on a
// portal is half a turn wide, and rounding must not make that look like none.
func isPast(a, b geom.Vec) bool {
	cross := a.Cross(b)
	return cross > 0 && cross > -1e-9*a.Dot(b)
}
