package taut

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// arrived and blocked stand in place of a side.
const arrived, blocked = -1, -2

// A course is a leg, with its direction of length 1.
type course struct {
	geom.Segment
	ahead geom.Vec
}

// offset returns how far a vertex is to the left.
func (c *course) offset(vertex *mesh.Edge) float64 { return c.ahead.Cross(vertex.From.Vec().Sub(c.A)) }

// exit returns the side by which a leg leaves a face: one that it touches, and that its end lies beyond.
// It is blocked where the leg meets a wall, or only grazes the face.
func (s *Straightener) exit(face int32, sides []mesh.Edge, entry int, leg *course) int {
	exit, holdsEnd := arrived, false
	next, last := mesh.After(entry, sides), entry
	if entry == none {
		last = len(sides) - 1
	}
	for i, bOff := none, leg.offset(&sides[next]); i != last; {
		aOff := bOff
		i, next = next, mesh.After(next, sides)
		if bOff = leg.offset(&sides[next]); bOff < -stray || aOff > stray || i == entry {
			continue
		}
		a, b := sides[i].From.Vec(), sides[next].From.Vec()
		way, isSquare := b.Sub(a), aOff < -stray && bOff > stray
		isBeyond := way.Cross(leg.B.Sub(a)) < -stray*(math.Abs(way.X)+math.Abs(way.Y))
		holdsEnd = holdsEnd || a == leg.B || b == leg.B
		// At a vertex there may be two such sides. That which is met squarely leads on.
		switch {
		case isSquare && isBeyond && sides[i].Twin != none:
			return i
		case isSquare && !isBeyond && exit == arrived, holdsEnd && !s.ground.Uneven:
			return arrived
		case s.ground.Uneven && aOff >= -stray && bOff <= stray && s.isCheaperAlong(face+int32(i), geom.Segment{A: a, B: b}, leg):
			// Along a border the cheaper side counts.
			return i
		case isBeyond && exit < 0 && sides[i].Twin != none:
			exit = i
		case isBeyond && exit < 0:
			exit = blocked
		}
	}
	if exit == arrived && !holdsEnd && !s.holds(face, leg.B) {
		return blocked
	}
	return exit
}

// isCheaperAlong reports whether a leg runs along a side that is in line with it, and the ground beyond is the cheaper.
func (s *Straightener) isCheaperAlong(edge int32, side geom.Segment, leg *course) bool {
	g, twin := s.ground, s.ground.Edge(edge).Twin
	a, b := leg.ahead.Dot(side.A.Sub(leg.A)), leg.ahead.Dot(side.B.Sub(leg.A))
	return twin != none && max(a, b) > stray && min(a, b) < leg.Len()-stray && g.Price(g.FaceOf(twin)) < g.Price(g.FaceOf(edge))
}

// holds reports whether a point is in a face, or strays from it no more than it may.
func (s *Straightener) holds(face int32, p geom.Vec) bool {
	sides := s.ground.Sides(face)
	a := sides[len(sides)-1].From.Vec()
	for k := range sides {
		b := sides[k].From.Vec()
		if b == p {
			return true
		}
		if way := b.Sub(a); way.Cross(p.Sub(a)) < -stray*(math.Abs(way.X)+math.Abs(way.Y)) {
			return false
		}
		a = b
	}
	// Beyond the tip of a sliver, a point is near to all its sides and yet far from it.
	return s.ground.Bounds(face).Rect().Grow(stray).Contains(p)
}

const mostFaces = 1 << 12

// trace walks a leg from a face that holds its start, and appends the portals that it crosses. It returns
// the face that holds its end, or none if it is blocked or may cost more than a limit. It never turns back, so it also fails on a few legs that
// pass a vertex.
func (s *Straightener) trace(face int32, leg geom.Segment, limit float64) int32 {
	g, price := s.ground, s.ground.Price(face)
	c, rings := course{leg, leg.B.Sub(leg.A).Scale(1 / leg.Len())}, g.Rings()
	from, sides, entry := leg.A, g.Sides(face), none
	// Rounding could lead it round a vertex for ever.
	for range mostFaces {
		side := s.exit(face, sides, entry, &c)
		if side == arrived && (limit == math.MaxFloat64 || float64(price*from.Dist(leg.B)) <= limit) {
			return face
		}
		if side < 0 {
			return none
		}
		s.portals = append(s.portals, portal{})
		p, twin := &s.portals[len(s.portals)-1], sides[side].Twin
		p.A, p.B, p.edge = sides[side].From.Vec(), sides[mesh.After(side, sides)].From.Vec(), face+int32(side)
		sides, entry = rings.Around(twin)
		face = twin - int32(entry)
		p.before, p.price = price, g.Price(face)
		if p.isBorder() {
			if p.at = p.Nearest(from); math.Abs(c.ahead.Cross(p.B.Sub(p.A))) > 2*stray {
				p.at = search.Via(p.Segment, leg.A, leg.B)
			}
			limit -= float64(price * from.Dist(p.at))
			if from, price = p.at, p.price; limit < 0 || math.IsInf(price, 1) {
				return none
			}
		}
	}
	return none
}

// cutCorners appends to dst a walk like the best, less each bend at a border that a straight
// line does better without. Sliding can't find those whose line runs through other faces. It reports whether there was one.
func (s *Straightener) cutCorners(dst []search.Step, start search.Step) (walk []search.Step, cuts bool) {
	dst = append(dst, start)
	from, done := start, 0
	for turn := s.nextTurn(start.At, 0); turn < len(s.best)-1; {
		next := s.nextTurn(s.best[turn].At, turn+1)
		if end := s.cut(&from, done, turn, next); end != none {
			dst, cuts = s.appendTraced(dst, s.best[next].Step, end), true
			turn, next = next, s.nextTurn(s.best[next].At, next+1)
		} else {
			for i := done; i <= turn; i++ {
				dst = append(dst, s.best[i].Step)
			}
		}
		from, done, turn = s.best[turn].Step, turn+1, next
	}
	for i := done; i < len(s.best); i++ {
		dst = append(dst, s.best[i].Step)
	}
	return dst, cuts
}

// nextTurn returns the first bend from one on that a path would report: the others lie in line, or within a skin of it.
func (s *Straightener) nextTurn(from geom.Vec, i int) int {
	const unseen = 3 * lattice.Skin
	for ; i+1 < len(s.best); i++ {
		way := s.best[i+1].At.Sub(from)
		if math.Abs(way.Cross(s.best[i].At.Sub(from))) > unseen*(math.Abs(way.X)+math.Abs(way.Y)) {
			break
		}
	}
	return i
}

// cut traces the line that leaves out the bends from first up to last. It returns the face at its end, or none if that gains nothing.
func (s *Straightener) cut(from *search.Step, first, turn, last int) int32 {
	if !s.best[turn].isFree {
		return none
	}
	leg, cost, at := geom.Segment{A: from.At, B: s.best[last].At}, 0.0, from.At
	for i := first; i <= last; i++ {
		cost, at = cost+float64(s.best[i].Price*at.Dist(s.best[i].At)), s.best[i].At
	}
	limit, length := float64(cost*(1-worthwhile))-s.best[turn].Price, leg.Len()
	if length <= 1 || float64(length*s.ground.Least) >= limit {
		return none
	}
	s.portals = s.portals[:0]
	if end := s.trace(from.Face, leg, limit); end != none && s.adjoins(end, &s.best[last]) {
		return end
	}
	return none
}

// adjoins reports whether a face that holds a bend is on its sheet, and on its side of any wall there.
func (s *Straightener) adjoins(face int32, to *bend) bool {
	if to.Corner == none {
		return s.ground.Sheet(face) == s.ground.Sheet(to.Face)
	}
	for i, side := range s.ground.Sides(face) {
		if side.From.Vec() == to.At {
			return s.ground.Corner(face+int32(i)) == to.Corner
		}
	}
	return false
}

func (s *Straightener) appendTraced(dst []search.Step, to search.Step, end int32) []search.Step {
	for i := range s.portals {
		if p := &s.portals[i]; p.isBorder() {
			dst = append(dst, search.Step{At: p.at, Price: p.before, Corner: none, Face: none})
		}
	}
	to.Price = s.ground.Price(end)
	return append(dst, to)
}
