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

	// takesRoads is set if roads save so much that it goes in file on those that it doesn't fit.
	takesRoads bool
	line       []vertex
	progress   float64 // how far along it the centre is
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

// Advance moves the centre on.
func (s *spine) Advance(by float64) { s.progress = min(s.progress+by, s.length()) }

// Centre returns where the formation's is.
func (s *spine) Centre() geom.Vec { return s.pointAt(s.progress) }

// End returns where the spine ends, and the way that it leads there.
func (m *March) End() (at, way geom.Vec) { return m.pointAt(m.length()), m.wayAt(m.length()) }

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
	// ByTerrain is set if roads make it quicker.
	ByTerrain bool
}

// reforming is the way that is lost by going in file and forming up again, in half breadths.
const reforming = 3

// strayReach is how far, in radii, a leader may be outside its formation.
const strayReach = 12

// Lay lays the spine along a leader's route: from the members' middle at first, and then on from the centre if it can.
func (m *March) Lay(leader Leader, middle geom.Vec, now float64) {
	r, g := leader.Route, leader.Ground
	start, goOn, last := middle, m.Phase == Marching, r.LastOnFoot()
	if goOn {
		start = m.Centre()
		// Where a link has split the members, none is near their middle, and a line from there would never get on.
		if start.Dist(leader.At) >= m.Extent()+float64(strayReach*m.Radius) {
			start, goOn = leader.At, false
		}
	}
	if g = g.After(leader.At, start); goOn {
		g = m.groundAt(g, m.progress)
	}
	next, foot := r.NearestLeg(max(0, r.Next-8), last, start)
	onRoute := ground.Spot{At: foot, Sheet: r.GroundAt(g, next, foot).Sheet()}
	switch {
	case g.Leads(start, r.Spot(next)):
		onRoute.At = start
	case !g.Leads(start, onRoute):
		g, start, onRoute.At, next, goOn = leader.Ground, leader.At, leader.At, r.Next, false
	}
	m.restart(ground.Spot{At: start, Sheet: g.Sheet()}, goOn && r.Point(next).Sub(start).Dot(m.wayAt(m.progress)) >= 0)
	saving := float64(g.Usual*leader.At.Dist(r.End)) - r.CostToGo(leader.Ground, leader.At)
	m.takesRoads = leader.ByTerrain && saving > reforming*(m.Size.Y+m.Radius)*g.Usual
	m.extend(onRoute)
	for i := next; i <= last; i++ {
		i = m.passRoads(g, r, i, last)
		m.extend(r.Spot(i))
	}
	if m.Final = last > r.Last; m.Final {
		m.cut(g, max(m.progress, m.length()-leader.StopsShort))
	}
	m.Goal, m.sections, m.Rerouted, m.LaidAt = r.Goal, m.sections[:0], false, now
	// Walls are two radii thick to a centre, so none lies between two sections, unless the formation is vast.
	m.pitch = max(2*g.Radius(), (m.Size.X+m.Size.Y)/mostSections)
}

// restart ends the line at a point, where the centre is. If it goes on, the ranks behind keep to the line that they are on.
func (m *March) restart(at ground.Spot, goesOn bool) {
	if !goesOn {
		m.line, m.progress = m.line[:0], 0
	}
	m.line = slices.DeleteFunc(m.line, func(v vertex) bool { return v.arc >= m.progress || v.at == at.At })
	for len(m.line) > 1 && m.line[1].arc < m.progress-m.Size.X-float64(2*m.Size.Y) {
		m.line = slices.Delete(m.line, 0, 1)
	}
	m.line = append(m.line, vertex{at.At, at.Sheet, m.progress})
}

// passRoads returns the point of a route, from next on, for which to make from the line's end. A formation
// goes at the pace of its slowest file, so it goes out of its way for no road that it doesn't fit on.
func (m *March) passRoads(g *ground.Ground, r *corridor.Route, next, last int32) int32 {
	from, best, spurned := m.line[len(m.line)-1].at, next, false
	if g.Least >= g.Usual || m.takesRoads {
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

// cut ends the line at an arc, if it is longer.
func (s *spine) cut(g *ground.Ground, arc float64) {
	if arc < s.length() {
		end := ground.Spot{At: s.pointAt(arc), Sheet: s.groundAt(g, arc).Sheet()}
		s.line = s.line[:max(1, sort.Search(len(s.line), func(i int) bool { return s.line[i].arc >= arc }))]
		s.extend(end)
	}
}
