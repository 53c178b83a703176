package wavefront

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// radius returns how far from its source a beam surely costs no more than a limit.
func (e *Engine) radius(b *Beam, limit float64) float64 {
	s := &e.sources[b.source]
	return min((limit-s.cost-s.mismatch)/s.price, s.at.Dist(b.Right.From)+4*lattice.Limit)
}

// appendExtent appends a convex ring round what a beam reaches for no more than a
// limit, if its face had no end. It is a hair wider, so that beams side by side overlap.
func (e *Engine) appendExtent(ring []geom.Vec, b *Beam, limit float64) []geom.Vec {
	s, radius := &e.sources[b.source], e.radius(b, limit)
	if radius <= 0 {
		return ring
	}
	a := newArc(s.at, radius, limit/s.price)
	right, left := b.Right.Direction, b.Left.Direction
	if right == (geom.Vec{}) {
		return a.appendCircle(ring)
	}
	const hair = lattice.Skin / 2
	inner := func(r Ray) geom.Vec {
		return s.at.Add(r.Direction.Scale(max(0, min(s.at.Dist(r.From), radius)-2*hair)))
	}
	outRight, outLeft := right.Perp().Scale(-hair), left.Perp().Scale(hair)
	ring = append(ring, inner(b.Right).Add(outRight), a.point(right).Add(outRight))
	ring = a.appendTo(ring, right, left)
	return append(ring[:len(ring)-1], a.point(left).Add(outLeft), inner(b.Left).Add(outLeft))
}

// appendReach is appendExtent with the ways that bend at the beam's sides. It runs a skin behind the edge that the beam came in by.
func (e *Engine) appendReach(ring []geom.Vec, b *Beam, limit float64) []geom.Vec {
	s, radius := &e.sources[b.source], e.radius(b, limit)
	about := func(p geom.Vec) arc { return newArc(p, radius-s.at.Dist(p), limit/s.price) }
	right, left, edge := about(b.Right.From), about(b.Left.From), b.Left.From.Sub(b.Right.From)
	if edge.Len() < 1 {
		radius = max(right.radius, 0)
		return newArc(right.centre, radius, min(radius, limit/s.price)).appendCircle(ring)
	}
	leftward, rightward := edge.Unit(), edge.Unit().Scale(-1)
	back, front := leftward.Perp().Scale(lattice.Skin), newArc(s.at, radius, min(radius, limit/s.price))
	if right.radius > 0 {
		ring = right.appendTo(append(ring, right.point(rightward).Add(back), right.point(rightward)), rightward, b.Right.Direction)
	} else {
		ring = append(ring, front.point(b.Right.Direction))
	}
	if ring = front.appendTo(ring, b.Right.Direction, b.Left.Direction); left.radius > 0 {
		ring = append(left.appendTo(ring, b.Left.Direction, leftward), left.point(leftward).Add(back))
	}
	return ring
}

type arc struct {
	centre      geom.Vec
	radius, sag float64
}

// newArc returns one whose chords fall short by at most 0.1% of a length.
func newArc(centre geom.Vec, radius, length float64) arc {
	return arc{centre, radius, float64(0.001 * min(length, 4*lattice.Limit))}
}

func (a arc) appendCircle(ring []geom.Vec) []geom.Vec {
	right, left := geom.V(1, 0), geom.V(-1, 0)
	return a.appendTo(a.appendTo(ring, right, left), left, right)
}

func (a arc) point(direction geom.Vec) geom.Vec { return a.centre.Add(direction.Scale(a.radius)) }

// appendTo appends the arc's points after one direction, up to another at most half a turn to the left.
func (a arc) appendTo(ring []geom.Vec, from, to geom.Vec) []geom.Vec {
	// A chord of a unit circle sags by less than its square over 4, and over 7 once it is under 1.
	if chord := to.Sub(from); chord.Dot(chord) > 1 || a.radius*chord.Dot(chord) > 7*max(a.sag, 1) {
		middle := chord.Perp().Scale(-1).Unit()
		return a.appendTo(a.appendTo(ring, from, middle), middle, to)
	}
	return append(ring, a.point(to))
}

// Farthest returns the point farthest from another that a beam reaches for no more
// than a limit, and how far it is. If that is no farther than known, it may return any less.
func (e *Engine) Farthest(b *Beam, limit float64, from geom.Vec, known float64) (end search.Ending, farthest float64) {
	sides, most := e.Sides(b.Face), 0.0
	for _, side := range sides {
		most = max(most, side.From.Vec().Dist(from))
	}
	origin, radius := e.sources[b.source].at, e.radius(b, limit)
	if most <= known || radius <= 0 {
		return end, 0
	}
	try := func(p geom.Vec) {
		if distance := p.Dist(from); distance > farthest {
			end, farthest = search.Ending{At: p, From: b.source, Goal: none}, distance
		}
	}
	// What is reached is convex: its farthest point is a corner, or straight away on its arc.
	last := sides[len(sides)-1].From.Vec()
	for _, side := range sides {
		if lit, ok := b.clip(geom.Segment{A: last, B: side.From.Vec()}); ok {
			if near, ok := inDisc(lit, origin, radius); ok {
				try(near.A)
				try(near.B)
			}
		}
		last = side.From.Vec()
	}
	away := origin.Sub(from).Unit()
	if away == (geom.Vec{}) {
		away = geom.V(1, 0)
	}
	for _, direction := range [3]geom.Vec{b.Right.Direction, b.Left.Direction, away} {
		p := origin.Add(direction.Scale(radius))
		if _, missed := b.bendFor(p); !missed && direction != (geom.Vec{}) && e.Holds(b.Face, lattice.Round(p)) {
			try(p)
		}
	}
	return end, farthest
}

func inDisc(s geom.Segment, centre geom.Vec, radius float64) (geom.Segment, bool) {
	length, way := s.Len(), s.B.Sub(s.A).Unit()
	if length == 0 {
		return s, s.A.Dist(centre) <= radius
	}
	foot, depth := centre.Sub(s.A).Dot(way), math.Abs(centre.Sub(s.A).Cross(way))
	half := math.Sqrt(float64((radius - depth) * (radius + depth)))
	from, to := max(0, foot-half), min(length, foot+half)
	return geom.Segment{A: pointAt(s, from/length), B: pointAt(s, to/length)}, from <= to
}
