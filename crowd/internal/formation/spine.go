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
	// sections lie at whole multiples of the pitch, from first on, about where the formation is.
	sections []section
	first    int32
	pitch    float64
}

type vertex struct {
	at  geom.Vec
	arc float64 // the length of the line up to here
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

func (s *spine) extend(to geom.Vec) {
	if last := s.line[len(s.line)-1]; to.Dist(last.at) > 0 {
		s.line = append(s.line, vertex{to, last.arc + to.Dist(last.at)})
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
	start, goOn, last := middle, m.Phase == Marching, r.LastOnFoot()
	if goOn {
		start = m.Centre()
		// Where a link has split the members, none is near their middle, and a line from there would never get on.
		if start.Dist(leader.At) >= m.Extent()+float64(strayReach*m.Radius) {
			start, goOn = leader.At, false
		}
	}
	next, foot := r.NearestLeg(max(0, r.Next-8), last, start)
	switch {
	case g.CanWalk(start, r.Point(next)):
		foot = start
	case !g.CanWalk(start, foot):
		start, foot, next, goOn = leader.At, leader.At, r.Next, false
	}
	m.restart(start, goOn && r.Point(next).Sub(start).Dot(m.wayAt(m.progress)) >= 0)
	m.extend(foot)
	for i := next; i <= last; i++ {
		i = m.passRoads(g, r, i, last)
		m.extend(r.Point(i))
	}
	if m.Final = last > r.Last; m.Final {
		m.cut(max(m.progress, m.length()-leader.StopsShort))
	}
	m.Goal, m.sections, m.Rerouted, m.LaidAt = r.Goal, m.sections[:0], false, now
	// Walls are two radii thick to a centre, so none lies between two sections, unless the formation is vast.
	m.pitch = max(2*g.Radius(), (m.Size.X+m.Size.Y)/mostSections)
}

// restart ends the line at a point, where the centre is. If it goes on, the ranks behind keep to the line that they are on.
func (m *March) restart(at geom.Vec, goesOn bool) {
	if !goesOn {
		m.line, m.progress = m.line[:0], 0
	}
	m.line = slices.DeleteFunc(m.line, func(v vertex) bool { return v.arc >= m.progress || v.at == at })
	for len(m.line) > 1 && m.line[1].arc < m.progress-m.Size.X-float64(2*m.Size.Y) {
		m.line = slices.Delete(m.line, 0, 1)
	}
	m.line = append(m.line, vertex{at, m.progress})
}

// passRoads returns the point of a route, from next on, for which to make from the line's end. A formation
// goes at the pace of its slowest file, so it goes out of its way for no road that it doesn't fit on.
func (m *March) passRoads(g *ground.Ground, r *corridor.Route, next, last int32) int32 {
	from, best, spurned := m.line[len(m.line)-1].at, next, false
	if g.Least >= g.Usual {
		return next
	}
	for i, before := next, from; i <= last; i++ {
		to := r.Point(i)
		if middle := before.Lerp(to, 0.5); g.Price(middle) < g.Usual && before.Dist(to) > m.Radius {
			if _, fits := m.roadAt(g, middle, to.Sub(before).Unit()); fits {
				break
			}
			spurned = true
		}
		if i > next && !g.MayWalk(from, to, 0) {
			break
		}
		if before = to; spurned {
			best = i
		}
	}
	return best
}

// cut ends the line at an arc, if it is longer.
func (s *spine) cut(arc float64) {
	if arc < s.length() {
		end := s.pointAt(arc)
		s.line = s.line[:max(1, sort.Search(len(s.line), func(i int) bool { return s.line[i].arc >= arc }))]
		s.extend(end)
	}
}
