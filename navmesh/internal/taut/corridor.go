package taut

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A portal is an edge that a walk crosses, named by the half in the face that it leaves.
type portal struct {
	// A is to the walker's right.
	geom.Segment
	edge int32
	// On a border the price changes, from before to price, and the walk crosses at a point of its own choice.
	before, price float64
	at            geom.Vec
	// tried sums up the bend at one of its ends that was last found to be best as it is.
	tried float64
}

func (p *portal) isBorder() bool { return p.before != p.price }

// stray is how far, in lattice steps, a route's leg may lie off the faces that it
// stands for: ten times what the engines allow themselves, and less than any wall is thick.
const stray = 0.1

// A visit is a face that the search for a leg's faces has come to.
type visit struct {
	face, parent int32
	// portal leads here from the parent.
	portal
}

// follow appends the portals of a straight leg at a price, from a face that holds
// its start, and returns one that holds its end. It is None if there is no such way.
func (s *Straightener) follow(face int32, leg geom.Segment, price float64) int32 {
	known := len(s.portals)
	if end := s.trace(face, leg, math.MaxFloat64); end != none && s.ground.Price(end) == price && (!s.ground.Uneven || keepsTo(s.portals[known:], leg.A)) {
		return end
	}
	s.portals = s.portals[:known]
	// A change of price is only ever at the leg's start, and is avoided if it can be.
	found := int32(none)
	if s.ground.Price(face) == price {
		found = s.flood(face, leg, price, false)
	}
	if found == none {
		if found = s.flood(face, leg, price, true); found == none {
			return none
		}
	}
	s.chain = s.chain[:0]
	for i := found; i > 0; i = s.visits[i].parent {
		s.chain = append(s.chain, i)
	}
	for _, i := range slices.Backward(s.chain) {
		p := s.visits[i].portal
		if p.isBorder() {
			p.at = p.Nearest(leg.A)
		}
		s.portals = append(s.portals, p)
	}
	return s.visits[found].face
}

// keepsTo reports whether the leg that was traced changes its price only at its start.
func keepsTo(traced []portal, start geom.Vec) bool {
	for i := range traced {
		if p := &traced[i]; p.isBorder() {
			if p.at = p.Nearest(start); p.at.Dist(start) > stray {
				return false
			}
		}
	}
	return true
}

// undoReturns drops each portal that the walk goes straight back through, unless it led onto cheaper ground.
func (s *Straightener) undoReturns() {
	portals, kept := s.portals, 0
	for i := range portals {
		if p := &portals[i]; kept > 0 && portals[kept-1].A == p.B && portals[kept-1].B == p.A && p.before >= p.price {
			kept--
			continue
		}
		if kept < i {
			portals[kept] = portals[i]
		}
		kept++
	}
	s.portals = portals[:kept]
}

// flood goes breadth first over the edges that a leg touches, and returns the visit that holds its end.
func (s *Straightener) flood(first int32, leg geom.Segment, price float64, mayChange bool) int32 {
	g, length := s.ground, leg.Len()
	ahead := leg.B.Sub(leg.A).Scale(1 / length)
	s.visits = append(s.visits[:0], visit{first, none, portal{edge: none, price: g.Price(first)}})
	s.seen.Clear()
	s.seen.Add(first, 0)
	for i := int32(0); int(i) < len(s.visits); i++ {
		face, entry, here := s.visits[i].face, s.visits[i].edge, s.visits[i].price
		sides := g.Sides(face)
		if here == price && s.holds(face, leg.B) {
			return i
		}
		last := len(sides) - 1
		a := sides[last].From.Vec()
		aOff := ahead.Cross(a.Sub(leg.A))
		for k := range sides {
			b := sides[k].From.Vec()
			bOff := ahead.Cross(b.Sub(leg.A))
			if twin := sides[last].Twin; twin != none && (aOff <= stray || bOff <= stray) && (aOff >= -stray || bOff >= -stray) &&
				twin != entry && overlaps(ahead.Dot(a.Sub(leg.A)), ahead.Dot(b.Sub(leg.A)), aOff, bOff, length) {
				next := g.FaceOf(twin)
				beyond := g.Price(next)
				if beyond == price && here == price || mayChange && !math.IsInf(beyond, 1) && (geom.Segment{A: a, B: b}).Dist(leg.A) <= stray {
					if _, known := s.seen.Add(next, 0); !known {
						s.visits = append(s.visits, visit{next, i, portal{Segment: geom.Segment{A: a, B: b}, edge: face + int32(last), before: here, price: beyond}})
					}
				}
			}
			last, a, aOff = k, b, bOff
		}
	}
	return none
}

// overlaps reports whether an edge, whose ends are so far along a leg and so far
// off it, comes near it within its length.
func overlaps(a, b, aOff, bOff, length float64) bool {
	if min(a, b) >= 0 && max(a, b) <= length {
		return true
	}
	if rise := bOff - aOff; math.Abs(rise) > search.OnLine {
		at := func(off float64) float64 { return a + float64((b-a)*min(max((off-aOff)/rise, 0), 1)) }
		a, b = at(-stray), at(stray)
	}
	return min(a, b) <= length+stray && max(a, b) >= -stray
}
