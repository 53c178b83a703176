package formation

import (
	"cmp"
	"slices"
	"sort"

	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A spine is the line that a formation's centre follows, with the room to either side of it.
type spine struct {
	// Goal is the point that it was laid toward. It is Final if it ends there, and not at a link.
	Goal  geom.Vec
	Final bool
	// CutOff is set if it ends short of the goal, to which its leader had no way.
	CutOff bool
	LaidAt float64

	line     []vertex
	progress float64 // how far along it the centre is
	// bend is how far along it the last goal of a queue lies, or 0. Up to there it stays as it is.
	bend float64
	// sections lie at whole multiples of the pitch, from first on, about where the formation is.
	sections []section
	first    int32
	pitch    float64
}

type vertex struct {
	at    geom.Vec
	sheet int32
	arc   float64 // the length of the line up to here
}

func (s *spine) length() float64 { return s.line[len(s.line)-1].arc }

// Left returns how far the centre has yet to go.
func (s *spine) Left() float64 { return s.length() - s.progress }

// PassOn has a formation whose front is at its goal wheel there, toward the next.
func (m *March) PassOn() { m.bend = m.length() }

// IsWheeling reports whether its centre has yet to come to that goal.
func (m *March) IsWheeling() bool { return m.bend > m.progress }

// MayWheelTo reports whether it is time to turn toward a point that comes after the goal, and the turn is not too sharp.
func (m *March) MayWheelTo(next geom.Vec) bool {
	end, way := m.End()
	return m.Left() <= m.Size.X+m.reach() && next.Sub(end).Unit().Dot(way) >= sharpestWheel
}

// Advance moves the centre on.
func (s *spine) Advance(by float64) { s.progress = min(s.progress+by, s.length()) }

// Centre returns where the formation's is.
func (s *spine) Centre() geom.Vec { return s.pointAt(s.progress) }

// End returns where the spine ends, and the way that it leads there.
func (m *March) End() (at, way geom.Vec) { return m.pointAt(m.length()), m.wayAt(m.length()) }

// Carries reports whether the formation has a leader with it, and is already on its way to where that one's walk ends.
func (m *March) Carries(leader, end geom.Vec) bool {
	return m.line[len(m.line)-1].at == end && m.Left() > m.Extent() && m.Centre().Dist(leader) < m.Extent()+float64(strayReach*m.Radius)
}

// EndsNear reports whether a point is within a reach of the ground on which the formation forms up.
func (m *March) EndsNear(p geom.Vec, reach float64) bool {
	return len(m.line) == 0 || m.line[len(m.line)-1].at.Dist(p) <= m.Extent()+reach
}

func (s *spine) extend(to ground.Spot) {
	if last := s.line[len(s.line)-1]; to.At.Dist(last.at) > 0 {
		s.line = append(s.line, vertex{to.At, to.Sheet, last.arc + to.At.Dist(last.at)})
	}
}

// pointAt returns a point of the line, which goes straight on beyond its ends.
func (s *spine) pointAt(arc float64) geom.Vec {
	if len(s.line) == 1 {
		return s.line[0].at.Add(geom.V(arc-s.line[0].arc, 0))
	}
	i := 1 + sort.Search(len(s.line)-2, func(i int) bool { return s.line[i+1].arc >= arc })
	from, to := s.line[i-1], s.line[i]
	return from.at.Add(to.at.Sub(from.at).Unit().Scale(arc - from.arc))
}

// groundAt returns the ground under a point of the line.
func (s *spine) groundAt(g *ground.Ground, arc float64) *ground.Ground {
	if !g.HasDecks() {
		return g
	}
	from := s.line[max(0, sort.Search(len(s.line), func(i int) bool { return s.line[i].arc > arc })-1)]
	return g.On(from.sheet).After(from.at, s.pointAt(arc))
}

// EndGround returns the ground on which the spine ends.
func (s *spine) EndGround(g *ground.Ground) *ground.Ground { return s.groundAt(g, s.length()) }

// wayAt returns the direction of the line, smoothed over the formation's breadth so that it wheels.
func (m *March) wayAt(arc float64) geom.Vec {
	reach := m.Size.Y + float64(2*m.Radius)
	return cmp.Or(m.pointAt(arc+reach).Sub(m.pointAt(arc-reach)).Unit(), geom.V(1, 0))
}

// A Leader is the member along whose route a spine is laid.
type Leader struct {
	At     geom.Vec
	Route  *corridor.Route
	Ground *ground.Ground
	// StopsShort is how far before the route's end the formation stops.
	StopsShort float64
}

// strayReach is how far, in radii, a leader may be outside its formation.
const strayReach = 12

// Lay lays the spine along a leader's route: from the members' middle at first, and then on from the centre if it can.
func (m *March) Lay(leader Leader, middle geom.Vec, now float64) {
	r, g := leader.Route, leader.Ground
	start, from, last := middle, max(m.progress, m.bend), r.LastOnFoot()
	goOn := m.Phase == Marching || m.IsWheeling()
	if goOn {
		start = m.pointAt(from)
		// Where a link has split the members, none is near their middle, and a line from there would never get on.
		if start.Dist(leader.At) >= from-m.progress+m.Extent()+float64(strayReach*m.Radius) {
			start, goOn = leader.At, false
		}
	}
	if g = g.After(leader.At, start); goOn {
		g = m.groundAt(g, from)
	}
	next, foot := r.NearestLeg(max(0, r.Next-8), last, start)
	onRoute := ground.Spot{At: foot, Sheet: r.GroundAt(g, next, foot).Sheet()}
	switch {
	case g.Leads(start, r.Spot(next)):
		onRoute.At = start
	case !g.Leads(start, onRoute):
		g, start, onRoute.At, next, goOn = leader.Ground, leader.At, leader.At, r.Next, false
	}
	m.restart(ground.Spot{At: start, Sheet: g.Sheet()}, from, goOn && r.Point(next).Sub(start).Unit().Dot(m.wayAt(from)) >= sharpestWheel)
	m.extend(onRoute)
	for i := next; i <= last; i++ {
		i = m.passRoads(g, r, i, last)
		if to := r.Spot(i); i < last {
			m.extend(m.merge(g, to, r.Spot(i+1)))
		} else {
			m.extend(to)
		}
	}
	if m.IsWheeling() {
		m.roundBend(g)
	}
	if m.Final = last > r.Last; m.Final {
		m.cut(g, max(m.progress, m.bend, m.length()-leader.StopsShort))
	}
	m.Goal, m.sections, m.Rerouted, m.LaidAt = r.Goal, m.sections[:0], false, now
	// Walls are two radii thick to a centre, so none lies between two sections, unless the formation is vast.
	m.pitch = max(2*g.Radius(), (m.Size.X+m.Size.Y)/mostSections)
}

// sharpestWheel is the cosine of the sharpest turn that a formation wheels through. For a sharper one each turns on the spot.
const sharpestWheel = -0.3

// restart ends the line at a spot so far along it, if it goes on from there; and else begins a new one.
func (m *March) restart(at ground.Spot, arc float64, goesOn bool) {
	if !goesOn {
		m.line, m.progress, m.bend, arc = m.line[:0], 0, 0, 0
	}
	m.line = slices.DeleteFunc(m.line, func(v vertex) bool { return v.arc >= arc || v.at == at.At })
	for len(m.line) > 1 && m.line[1].arc < m.progress-m.Size.X-float64(2*m.Size.Y) {
		m.line = slices.Delete(m.line, 0, 1)
	}
	m.line = append(m.line, vertex{at.At, at.Sheet, arc})
}

// roundBend makes a curve of the bend, if there is room, so that the inner file need not stop.
func (m *March) roundBend(g *ground.Ground) {
	const pieces = 6
	reach := min(m.reach(), m.bend-m.progress, m.length()-m.bend)
	begin, end := m.bend-reach, m.bend+reach
	from, corner, to := m.pointAt(begin), m.pointAt(m.bend), m.pointAt(end)
	g = m.groundAt(g, begin)
	curve := [pieces + 1]ground.Spot{{At: from, Sheet: g.Sheet()}}
	for i := 1; i <= pieces; i++ {
		share := float64(i) / pieces
		curve[i] = ground.Spot{At: from.Lerp(corner, share).Lerp(corner.Lerp(to, share), share), Sheet: g.Sheet()}
		if !g.MayLead(curve[i-1].At, curve[i], 0) {
			return
		}
	}
	rest := slices.DeleteFunc(slices.Clone(m.line), func(v vertex) bool { return v.arc <= end })
	m.restart(curve[0], begin, true)
	for _, spot := range curve[1:] {
		m.extend(spot)
	}
	m.bend = m.length()
	for _, v := range rest {
		m.extend(ground.Spot{At: v.at, Sheet: v.sheet})
	}
}

// passRoads returns the point of a route, from next on, for which to make from the line's end. A formation
// goes at the pace of its slowest file, so it goes out of its way for no road that it doesn't fit on.
func (m *March) passRoads(g *ground.Ground, r *corridor.Route, next, last int32) int32 {
	from, best, spurned := m.line[len(m.line)-1].at, next, false
	if g.Least >= g.Usual {
		return next
	}
	g = g.On(m.line[len(m.line)-1].sheet)
	for i, before := next, from; i <= last; i++ {
		to := r.Point(i)
		if middle := before.Lerp(to, 0.5); g.Price(middle) < g.Usual && before.Dist(to) > m.Radius {
			if _, fits := m.roadAt(g, middle, to.Sub(before).Unit()); fits {
				break
			}
			spurned = true
		}
		if i > next && !g.MayLead(from, r.Spot(i), 0) {
			break
		}
		if before = to; spurned {
			best = i
		}
	}
	return best
}

// merge moves a corner at which the line joins or leaves a road along that road, and well onto it.
// A sharp turn costs a lone walker nothing, but a formation more than the road gives.
func (m *March) merge(g *ground.Ground, corner, next ground.Spot) ground.Spot {
	from := m.line[len(m.line)-1]
	if g = g.On(from.sheet); g.Least >= g.Usual || corner.Sheet != from.sheet {
		return corner
	}
	road, grass := from.at.Sub(corner.At), next.At.Sub(corner.At)
	isPaved := func(leg geom.Vec) bool { return g.Price(corner.At.Add(leg.Scale(0.5))) < g.Usual }
	if isPaved(grass) {
		road, grass = grass, road
	}
	if !isPaved(road) || isPaved(grass) || road.Unit().Dot(grass.Unit()) < -gentleTurn {
		return corner
	}
	way := road.Unit()
	moved := ground.Spot{At: corner.At.Add(way.Scale(min(1.5*grass.Len(), road.Len()/4))), Sheet: corner.Sheet}
	if r, fits := m.roadAt(g, moved.At, way); fits {
		half := min(m.Size.Y, (r.high-r.low)/2)
		moved.At = moved.At.Add(way.Perp().Scale(max(r.low+half, min(0, r.high-half))))
	}
	if !g.MayLead(from.at, moved, 0) || !g.MayLead(moved.At, next, 0) {
		return corner
	}
	return moved
}

// gentleTurn is the cosine of a turn that hardly slows a formation.
const gentleTurn = 0.95

// cut ends the line at an arc, if it is longer.
func (s *spine) cut(g *ground.Ground, arc float64) {
	if arc < s.length() {
		end := ground.Spot{At: s.pointAt(arc), Sheet: s.groundAt(g, arc).Sheet()}
		s.line = s.line[:max(1, sort.Search(len(s.line), func(i int) bool { return s.line[i].arc >= arc }))]
		s.extend(end)
	}
}
