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
}

func (p *portal) isBorder() bool { return p.before != p.price }

// stray is how far, in lattice steps, a route's leg may lie off the faces that it
// stands for: ten times what the engines allow themselves, and less than any wall is thick.
const stray = 0.1

// A visit is a face that the search for a leg's faces has come to.
type visit struct {
	face, edge, parent int32
	price              float64
}

// follow appends the portals of a straight leg at a price, from a face that holds
// its start, and returns one that holds its end. It is None if there is no such way.
func (s *Straightener) follow(face int32, leg geom.Segment, price float64) int32 {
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
		v := &s.visits[i]
		s.portals = s.cross(s.portals, s.portalAt(v.edge, s.visits[v.parent].price, v.price, leg.A))
	}
	return s.visits[found].face
}

func (s *Straightener) portalAt(edge int32, before, price float64, near geom.Vec) portal {
	p := portal{Segment: s.ground.Segment(edge), edge: edge, before: before, price: price}
	if p.isBorder() {
		p.at = p.Nearest(near)
	}
	return p
}

// cross appends a portal. To go straight back undoes the last, unless that led onto cheaper ground.
func (s *Straightener) cross(portals []portal, p portal) []portal {
	if last := len(portals) - 1; last >= 0 && portals[last].A == p.B && portals[last].B == p.A && p.before >= p.price {
		return portals[:last]
	}
	return append(portals, p)
}

// flood goes breadth first over the edges that a leg touches, and returns the visit that holds its end.
func (s *Straightener) flood(first int32, leg geom.Segment, price float64, mayChange bool) int32 {
	g, length := s.ground, leg.Len()
	ahead := leg.B.Sub(leg.A).Scale(1 / length)
	s.visits = append(s.visits[:0], visit{first, none, none, g.Price(first)})
	s.seen.Clear()
	s.seen.Add(first, 0)
	for i := int32(0); int(i) < len(s.visits); i++ {
		v, sides := s.visits[i], g.Sides(s.visits[i].face)
		holds, last := v.price == price, len(sides)-1
		a := sides[last].From.Vec()
		aOff := ahead.Cross(a.Sub(leg.A))
		for k := range sides {
			b := sides[k].From.Vec()
			bOff := ahead.Cross(b.Sub(leg.A))
			if holds {
				way := b.Sub(a)
				holds = way.Cross(leg.B.Sub(a)) >= -stray*(math.Abs(way.X)+math.Abs(way.Y))
			}
			if twin := sides[last].Twin; twin != none && (aOff <= stray || bOff <= stray) && (aOff >= -stray || bOff >= -stray) &&
				(i == 0 || twin != v.edge) && overlaps(ahead.Dot(a.Sub(leg.A)), ahead.Dot(b.Sub(leg.A)), aOff, bOff, length) {
				next := g.FaceOf(twin)
				beyond := g.Price(next)
				if beyond == price && v.price == price || mayChange && !math.IsInf(beyond, 1) && (geom.Segment{A: a, B: b}).Dist(leg.A) <= stray {
					if _, known := s.seen.Add(next, 0); !known {
						s.visits = append(s.visits, visit{next, v.face + int32(last), i, beyond})
					}
				}
			}
			last, a, aOff = k, b, bOff
		}
		if holds {
			return i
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

// reroute takes the corridor round the other side of each vertex that holds the
// walk back though no wall stands there, and out of cheap ground that is not worth
// the detour. It reports whether anything changed.
func (s *Straightener) reroute() (changed bool) {
	// From the end, so that the portals of the points yet to come stay in place.
	floor := int32(len(s.portals))
	for i := len(s.points) - 2; i > 0; i-- {
		last := i
		for i > 1 && s.points[i-1].At.Dist(s.points[last].At) <= stray {
			i--
		}
		if s.points[last].portal >= floor {
			continue
		}
		if first, ok := s.skipDetour(i, last); ok {
			floor, changed = first, true
		} else if first, ok := s.flip(i, last, floor); ok {
			floor, changed = first, true
		}
	}
	if changed {
		kept := s.portals[:0]
		for _, p := range s.portals {
			kept = s.cross(kept, p)
		}
		s.portals = kept
	}
	return changed
}

// skipDetour drops a step onto cheaper ground and straight back, if it gains nothing.
func (s *Straightener) skipDetour(first, last int) (int32, bool) {
	if first == last {
		first--
	}
	in, out := &s.points[first], &s.points[last]
	if first == 0 || last != first+1 || !in.onBorder || !out.onBorder || out.portal != in.portal+1 ||
		s.ground.Edge(s.portals[in.portal].edge).Twin != s.portals[out.portal].edge {
		return 0, false
	}
	a, b := s.points[first-1].At, s.points[last+1].At
	if in.Price*a.Dist(b) > float64(in.Price*(a.Dist(in.At)+out.At.Dist(b)))+float64(out.Price*in.At.Dist(out.At)) {
		return 0, false
	}
	s.portals = slices.Delete(s.portals, int(in.portal), int(out.portal)+1)
	return in.portal, true
}

// flip tries the other way round a vertex, at which some points of the walk stand.
func (s *Straightener) flip(first, last int, ceiling int32) (int32, bool) {
	g, at, index := s.ground, s.points[last].At, s.points[last].portal
	onRight := s.portals[index].A == at
	if s.points[last].Corner != none || !onRight && s.portals[index].B != at {
		return 0, false
	}
	touches := func(i int32) bool { return onRight && s.portals[i].A == at || !onRight && s.portals[i].B == at }
	low, high := index, index
	for low > 0 && touches(low-1) {
		low--
	}
	for high+1 < ceiling && touches(high+1) {
		high++
	}
	from, to := g.FaceOf(s.portals[low].edge), g.FaceOf(g.Edge(s.portals[high].edge).Twin)
	s.other = s.other[:0]
	borders, gains := 0, true
	for edge, face, price := s.portals[low].edge, from, s.portals[low].before; face != to; {
		// The face's other edge at the vertex.
		if onRight {
			edge = g.Prev(edge)
		} else {
			edge = g.Next(edge)
		}
		twin := g.Edge(edge).Twin
		if twin == none {
			return 0, false
		}
		face = g.FaceOf(twin)
		p := s.portalAt(edge, price, g.Price(face), at)
		if p.isBorder() {
			if borders++; borders > 1 {
				return 0, false
			}
			gains = search.Refract(p.Segment, s.points[first-1].At, s.points[last+1].At, p.before, p.price).Dist(at) > stray
		}
		s.other, edge, price = append(s.other, p), twin, p.price
	}
	if !gains || s.points[first].Price != s.portals[low].before || s.points[last+1].Price != s.portals[high].price {
		return 0, false
	}
	s.portals = slices.Replace(s.portals, int(low), int(high)+1, s.other...)
	return low, true
}
