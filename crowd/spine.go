package crowd

import (
	"math"
	"slices"
	"sort"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A spine is the line that a formation's centre follows, with the room to either side of it.
type spine struct {
	line     []vertex
	goal     geom.Vec // the point that it was laid toward
	final    bool     // it ends at the goal, and not at a link
	progress float64  // how far along it the centre is
	class    *class   // the leader's
	// sections lie at whole multiples of the pitch, from first on, about where the formation is.
	sections []section
	first    int32
	pitch    float64
}

type vertex struct {
	at  geom.Vec
	arc float64 // the length of the line up to here
}

// A section is a cut across a spine.
type section struct {
	at, way geom.Vec
	// The formation fits if its centre is moved to the right by from low to high,
	// and can get to where it fits at the other sections without crabbing.
	low, high float64
}

// mostSections is how many sections may lie along half the depth and half the breadth of a formation.
const mostSections = 256

// crabbing is the most that a formation moves sideways for a unit forward.
const crabbing = 0.7

func (s *spine) length() float64 { return s.line[len(s.line)-1].arc }

func (s *spine) centre() geom.Vec { return s.pointAt(s.progress) }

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
func (m *march) wayAt(arc float64) geom.Vec {
	reach := m.size.Y + float64(2*m.radius)
	if way := m.pointAt(arc + reach).Sub(m.pointAt(arc - reach)).Unit(); way != (geom.Vec{}) {
		return way
	}
	return geom.V(1, 0)
}

// laySpine lays the line along a leader's route: at first from among the members, and then from where the centre is, if it can.
func (c *Crowd) laySpine(m *march, leader *agent, goOn bool) {
	r, g := &leader.route, leader.ground()
	last := r.next
	for last <= r.last && !r.isLink(last) {
		last++
	}
	start := c.centreOf(m)
	if goOn {
		// Where a link has split the members, none is near their middle, and a line from there would never get on.
		if start = m.centre(); start.Dist(leader.at) >= m.extent()+float64(farthestNeighbour*m.radius) {
			start, goOn = leader.at, false
		}
	}
	next, foot := r.nearestLeg(max(0, r.next-mostCuts), last, start)
	switch {
	case g.CanWalk(start, r.point(next)):
		foot = start
	case !g.CanWalk(start, foot):
		start, foot, next, goOn = leader.at, leader.at, r.next, false
	}
	if goOn = goOn && r.point(next).Sub(start).Dot(m.wayAt(m.progress)) >= 0; goOn {
		// The ranks behind keep to the line that they are on.
		m.line = slices.DeleteFunc(m.line, func(v vertex) bool { return v.arc >= m.progress })
		for len(m.line) > 1 && m.line[1].arc < m.progress-m.size.X-float64(2*m.size.Y) {
			m.line = slices.Delete(m.line, 0, 1)
		}
	} else {
		m.line, m.progress = m.line[:0], 0
	}
	m.line = append(slices.Grow(m.line, int(last-next)+3), vertex{start, m.progress})
	if len(m.line) > 1 && m.line[len(m.line)-2].at == start {
		m.line = slices.Delete(m.line, len(m.line)-2, len(m.line)-1)
	}
	m.extend(foot)
	for i := next; i <= last; i++ {
		m.extend(r.point(i))
	}
	if m.final = last > r.last; m.final && leader.reason == 0 {
		short := leader.within() - r.short
		if r.anchor == leader.group.point {
			short += leader.group.goal.Range
		}
		m.cut(max(m.progress, m.length()-short))
	}
	m.class, m.goal, m.sections, m.rerouted, m.laidAt = leader.class, r.goal, m.sections[:0], false, c.now
	// Walls are two radii thick to a centre, so none lies between two sections, unless the formation is vast.
	m.pitch = max(2*leader.radius, (m.size.X+m.size.Y)/mostSections)
}

// cut ends the line at an arc, if it is longer.
func (s *spine) cut(arc float64) {
	if arc < s.length() {
		end := s.pointAt(arc)
		s.line = s.line[:max(1, sort.Search(len(s.line), func(i int) bool { return s.line[i].arc >= arc }))]
		s.extend(end)
	}
}

// survey keeps the sections under the formation, and far enough ahead of it to narrow in time.
func (m *march) survey() {
	g := m.class.ground
	index := func(arc float64) int32 {
		return int32(max(-math.MaxInt32/2, min(math.Floor(arc/m.pitch), math.MaxInt32/2)))
	}
	from, to := index(m.progress-m.size.X), index(m.progress+m.size.X+float64(2*m.size.Y/crabbing))+1
	if drop := int(from - m.first); drop >= len(m.sections) || drop < 0 {
		m.sections, m.first = m.sections[:0], from
	} else if drop > 0 {
		m.sections, m.first = slices.Delete(m.sections, 0, drop), from
	}
	m.sections = slices.Grow(m.sections, max(0, int(to+1-m.first)-len(m.sections)))
	for i := m.first + int32(len(m.sections)); i <= to; i++ {
		arc := float64(float64(i) * m.pitch)
		s := section{at: m.pointAt(arc), way: m.wayAt(arc), low: math.Inf(-1), high: math.Inf(1)}
		switch {
		case !m.final && arc > m.length()-m.pitch:
			s.low, s.high = m.size.Y+m.radius, -m.size.Y-m.radius // all file onto the link
		case arc >= m.line[0].arc && arc <= m.length():
			// With a radius to spare, so that the outer files don't scrape the wall.
			room := m.size.Y + m.radius
			s.low, s.high = room-m.roomBeside(g, s, -2*room), m.roomBeside(g, s, 2*room)-room
		}
		m.sections = append(m.sections, s)
		m.ease()
	}
}

// roomBeside returns how far, up to so much to the right, the ground beside a section is fit to march on.
func (m *march) roomBeside(g *ground.Ground, s section, right float64) float64 {
	end, _, _ := g.Cast(s.at, s.at.Add(s.way.Perp().Scale(right)))
	if !g.Uneven {
		return end.Dist(s.at)
	}
	ceiling := max(g.Dear, g.Price(s.at))
	for range 4 {
		if g.Ceiling(s.at, end) <= ceiling && (!g.Forbids() || g.CanWalk(s.at, end)) {
			return end.Dist(s.at)
		}
		end = s.at.Lerp(end, 0.5)
	}
	return 0
}

// ease makes the newest section's limits and those before it agree with the most that a formation may crab.
func (m *march) ease() {
	step, last := float64(crabbing*m.pitch), len(m.sections)-1
	pass := func(from, to *section) bool {
		low, high := max(to.low, from.low-step), min(to.high, from.high+step)
		changed := low != to.low || high != to.high
		to.low, to.high = low, high
		return changed
	}
	if last > 0 {
		pass(&m.sections[last-1], &m.sections[last])
	}
	for i := last; i > 0 && pass(&m.sections[i], &m.sections[i-1]); i-- {
	}
}

func (s *section) shifted() geom.Vec { return s.at.Add(s.way.Perp().Scale(max(s.low, min(0, s.high)))) }

// station returns where a slot is and the way that it moves, and whether the formation fits there.
func (m *march) station(offset geom.Vec) (at, way geom.Vec, open bool) {
	place := max(0, min((m.progress+offset.X)/m.pitch-float64(m.first), float64(len(m.sections)-1)))
	i := min(int(place), len(m.sections)-2)
	s, t := &m.sections[i], &m.sections[i+1]
	way = s.way.Lerp(t.way, place-float64(i))
	if open = s.low <= s.high && t.low <= t.high; !open {
		return s.at, way, false
	}
	return s.shifted().Lerp(t.shifted(), place-float64(i)).Add(way.Perp().Scale(offset.Y)), way, true
}

// frame returns how far along the spine a point is, and how far to its right.
func (m *march) frame(p geom.Vec) geom.Vec {
	if len(m.sections) == 0 {
		return p
	}
	best, least := 0, math.Inf(1)
	for i := 0; i < len(m.sections); i += 1 + len(m.sections)/32 {
		if off := p.Sub(m.sections[i].at); off.Dot(off) < least {
			best, least = i, off.Dot(off)
		}
	}
	s := &m.sections[best]
	return geom.V(float64(float64(best)*m.pitch)+p.Sub(s.at).Dot(s.way), s.way.Cross(p.Sub(s.at)))
}
