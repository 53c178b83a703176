package taut

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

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
		if p := &s.points[last]; p.portal >= floor || p.Corner != none && !p.onBorder {
			continue
		}
		if first, ok := s.skipDetour(i, last); ok {
			floor, changed = first, true
		} else if first, ok := s.flip(i, last, floor); ok {
			floor, changed = first, true
		}
	}
	if changed {
		s.undoReturns()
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
	// Sliding brings the two crossings together if the step is worth nothing, and
	// keeps them so once it knows of the corners that are then in the way.
	legs := s.points[first-1].At.Dist(in.At) + out.At.Dist(s.points[last+1].At)
	if (in.Price-out.Price)*(max(in.At.Dist(out.At), in.pulled.Dist(out.pulled))-stray) > worthwhile*in.Price*legs {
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
	before, after := &s.points[first], &s.points[last+1]
	sum := s.points[first-1].At.Dot(geom.V(1, math.Pi)) + after.At.Dot(geom.V(math.E, math.Sqrt2))
	if s.portals[index].tried == sum {
		return 0, false
	}
	s.portals[index].tried = sum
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
		p := portal{g.Segment(edge), edge, price, g.Price(face), at, 0}
		if math.IsInf(p.price, 1) {
			return 0, false
		}
		s.other, edge, price = append(s.other, p), twin, p.price
	}
	if before.Price != s.portals[low].before || after.Price != s.portals[high].price || !s.gains(s.points[first-1].At, at, after.At, before.Price, after.Price) {
		return 0, false
	}
	s.portals = slices.Replace(s.portals, int(low), int(high)+1, s.other...)
	return low, true
}

// gains reports whether the way from a to b is cheaper through the other portals than by
// their vertex, at the prices of its two legs. If so it leaves their crossings off the vertex.
func (s *Straightener) gains(a, vertex, b geom.Vec, aPrice, bPrice float64) bool {
	borders, only, reach := 0, 0, min(a.Dist(vertex), b.Dist(vertex))
	for i := range s.other {
		if s.other[i].isBorder() {
			borders, only, reach = borders+1, i, min(reach, s.other[i].Len())
		}
	}
	if borders < 2 {
		return borders == 0 || search.Refract(s.other[only].Segment, a, b, aPrice, bPrice).Dist(vertex) > stray
	}
	// Crossings at one point hold each other there, so a chord across the corner is tried.
	reach /= 2
	from, to := vertex.Add(a.Sub(vertex).Unit().Scale(reach)), vertex.Add(b.Sub(vertex).Unit().Scale(reach))
	cost, last := 0.0, from
	for i := range s.other {
		if p := &s.other[i]; p.isBorder() {
			p.at = search.Via(p.Segment, from, to)
			cost, last = cost+float64(p.before*last.Dist(p.at)), p.at
		}
	}
	return cost+float64(bPrice*last.Dist(to)) < reach*(aPrice+bPrice)*(1-worthwhile)
}
