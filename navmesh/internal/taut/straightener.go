// Package taut straightens routes. It finds the corridor of faces that a route
// runs through, and then the cheapest walk in it: by the funnel algorithm over
// ground of one price, and by Snell's law at the borders.
package taut

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/search"
)

const none = search.None

// A Straightener keeps its memory from one route to the next.
type Straightener struct {
	// Slack is what a path may be dear by. The more that is, the sooner straightening stops.
	Slack float64

	ground         *search.Ground
	portals, other []portal
	// points is the walk through the portals, and best the cheapest so far.
	points        []point
	best          []bend
	walk, stretch []search.Step
	// posts and deque are the funnel's.
	posts []post
	deque []int32

	// lastFace is where the walk that was last followed ends, or got stuck.
	lastFace int32
	visits   []visit
	chain    []int32
	seen     search.Numbers
	rows     []row
}

// A bend has in Face one that the walk goes on in. It is free unless the walk has one price there, and turns round a wall.
type bend struct {
	search.Step
	isFree bool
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
	// maxCuts bounds how often corners are cut, and the walk straightened again.
	maxCuts = 6
	// worthwhile is the least share of the cost that a round must gain for there to be another.
	worthwhile = 2e-5
)

// negligible is the share of the cost that the slack lets go: 0.4% at a slack of 0.2, and next to nothing at a small one.
func (s *Straightener) negligible() float64 { return float64(s.Slack*s.Slack) / 10 }

// enough is the gain under which a round is the last.
func (s *Straightener) enough() float64 { return max(worthwhile, s.negligible()) }

// Append appends a route that is straightened, and costs no more.
func (s *Straightener) Append(dst []search.Step, g *search.Ground, route []search.Step) []search.Step {
	s.ground, dst = g, append(dst, route[0])
	for face := route[0].Face; ; {
		end := 1
		for end < len(route) && route[end].Link == nil {
			end++
		}
		if g.Uneven {
			dst = s.appendWalk(dst, face, route[:end])
		} else {
			dst = s.appendByStretches(dst, face, route[:end])
		}
		if end == len(route) {
			s.ground = nil
			return dst
		}
		dst, face, route = append(dst, route[end]), route[end].Link.Exit.Face, route[end:]
	}
}

// FaceAfter returns a face that holds the end of a route, or None if it can't be followed.
func (s *Straightener) FaceAfter(g *search.Ground, route []search.Step) int32 {
	face, first := route[0].Face, 0
	for i := range route {
		if route[i].Link != nil {
			face, first = route[i].Link.Exit.Face, i
		}
	}
	s.ground = g
	followed := s.followAll(face, route[first:])
	if s.ground = nil; followed < len(route)-first {
		return none
	}
	return s.lastFace
}

// appendWalk appends the steps of a straightened walk after its first.
func (s *Straightener) appendWalk(dst []search.Step, face int32, walk []search.Step) []search.Step {
	for len(walk) > 1 {
		count := s.followAll(face, walk)
		dst = s.appendTaut(dst, face, walk[:count])
		if walk = walk[count-1:]; len(walk) == 1 {
			break
		}
		// It passes where two forbidden tiles touch, and goes on from there as a walk of its own.
		if face = s.faceBeyond(walk[0].At, walk[1]); face == none || count == 1 && s.followAll(face, walk) == 1 {
			return append(dst, walk[1:]...)
		}
	}
	return dst
}

// faceBeyond returns a face at a vertex from which a step can be followed, or none.
func (s *Straightener) faceBeyond(vertex geom.Vec, step search.Step) int32 {
	at := lattice.Round(vertex)
	for _, face := range s.ground.AppendFacesAt(nil, mesh.Spot{Face: s.lastFace, At: at}) {
		if at.Vec() == vertex && s.ground.Price(face) == step.Price && s.follow(face, geom.Segment{A: vertex, B: step.At}, step.Price) != none {
			return face
		}
	}
	return none
}

// appendTaut appends the steps, after the first, of the best walk through the portals of one that was just followed.
func (s *Straightener) appendTaut(dst []search.Step, face int32, walk []search.Step) []search.Step {
	if len(walk) < 3 {
		return append(dst, walk[1:]...)
	}
	start, ends, last := walk[0], geom.Segment{A: walk[0].At, B: walk[len(walk)-1].At}, s.lastFace
	// Without terrain every vertex is on a wall, and one pull does all.
	if !s.ground.Uneven {
		s.pull(ends, s.ground.Least)
		for i := 1; i < len(s.points); i++ {
			dst = append(dst, s.points[i].Step)
		}
		return dst
	}
	start.Face = face
	for cuts := 0; ; cuts++ {
		cost := s.straighten(ends, s.ground.Price(face))
		s.best[len(s.best)-1].Face = last
		var isCut bool
		s.walk, isCut = s.cutCorners(s.walk[:0], start)
		isCut = isCut && s.ground.RouteCost(s.walk) < cost*(1-s.negligible())
		if !isCut || cuts == maxCuts || s.followAll(face, s.walk) < len(s.walk) {
			s.lastFace = last
			return append(dst, s.walk[1:]...)
		}
	}
}

// followAll finds the portals of a walk, and returns how many of its steps it could follow.
func (s *Straightener) followAll(face int32, walk []search.Step) int {
	s.portals = s.portals[:0]
	s.lastFace = face
	count := len(walk)
	for from, i := walk[0].At, 1; i < len(walk); i++ {
		leg := geom.Segment{A: from, B: walk[i].At}
		if way := leg.B.Sub(leg.A); way.Dot(way) <= stray*stray/4 {
			continue
		}
		if face = s.follow(face, leg, walk[i].Price); face == none {
			count = i
			break
		}
		s.lastFace, from = face, leg.B
	}
	s.undoReturns()
	return count
}

// straighten puts in best the cheapest walk that it finds between two ends through the portals. It sets out at a price.
func (s *Straightener) straighten(ends geom.Segment, price float64) (least float64) {
	least, enough := math.Inf(1), s.enough()
	for round, idle := 0, 0; round < maxRounds; round++ {
		cost := s.pull(ends, price)
		// A slide may run into a corner that it didn't know of, and lose; the next knows.
		if cost >= least*(1-enough) {
			idle++
		}
		if cost < least {
			least, s.best = cost, s.best[:0]
			for i := 1; i < len(s.points); i++ {
				p := &s.points[i]
				if p.portal != none {
					p.Face = s.ground.FaceOf(s.ground.Edge(s.portals[p.portal].edge).Twin)
				}
				s.best = append(s.best, bend{p.Step, p.onBorder || p.Corner == none})
			}
		}
		if slid, rerouted := s.slide() > enough*cost, s.reroute(); idle > 3 || idle > 1 && enough > 10*worthwhile || !slid && !rerouted && (round > 0 || !s.hasBorders()) {
			break
		}
	}
	return least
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
