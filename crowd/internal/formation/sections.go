package formation

import (
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A section is a cut across a spine. A formation must keep between its walls, and would like to keep to its road.
type section struct {
	at, way     geom.Vec
	sheet       int32
	walls, road room
}

// A room reaches from low to high, to the right of the spine.
type room struct{ low, high float64 }

const (
	// mostSections is how many may lie along half the depth and half the breadth of a formation.
	mostSections = 256
	// crabbing is the most that a formation moves sideways for a unit forward.
	crabbing = 0.7
	// verge is how far, in radii, it keeps at least from the edge of a road.
	verge = 0.05
)

// reach returns how far to either side it looks for room.
func (m *March) reach() float64 { return float64(2 * (m.Size.Y + m.Radius)) }

func (m *March) fits(r room) bool { return r.high-r.low >= 2*m.squeeze*m.Size.Y }

// Survey keeps the sections under the formation, and far enough ahead of it to narrow in time.
func (m *March) Survey(g *ground.Ground) {
	index := func(arc float64) int32 {
		return int32(max(-math.MaxInt32/2, min(math.Floor(arc/m.pitch), math.MaxInt32/2)))
	}
	from, to := index(m.progress-m.Size.X), index(m.progress+m.Size.X+float64(2*m.Size.Y/crabbing))+1
	if drop := int(from - m.first); drop >= len(m.sections) || drop < 0 {
		m.sections = m.sections[:0]
	} else {
		m.sections = slices.Delete(m.sections, 0, drop)
	}
	m.first = from
	for i := from + int32(len(m.sections)); i <= to; i++ {
		m.sections = append(m.sections, m.sectionAt(g, float64(float64(i)*m.pitch)))
		m.ease()
	}
}

func (m *March) sectionAt(g *ground.Ground, arc float64) section {
	open := room{-m.reach(), m.reach()}
	g = m.groundAt(g, arc)
	s := section{sheet: g.Sheet(), at: m.pointAt(arc), way: m.wayAt(arc), walls: open, road: open}
	switch {
	case !m.Final && arc > m.length()-m.pitch:
		s.walls = room{m.Radius, -m.Radius} // all file onto the link
	case arc >= m.line[0].arc && arc <= m.length():
		// With a radius to spare, so that the outer files don't scrape the wall.
		side := s.way.Perp().Scale(m.reach())
		s.walls = room{m.Radius - roomBeside(g, s.at, side.Scale(-1)), roomBeside(g, s.at, side) - m.Radius}
		if road, fits := m.roadAt(g, s.at, s.way); fits {
			s.road = road
		}
	}
	return s
}

// roomBeside returns how far along a vector the ground is fit to march on.
func roomBeside(g *ground.Ground, at, side geom.Vec) float64 {
	end, _, _ := g.Cast(at, at.Add(side))
	if !g.Uneven {
		return end.Dist(at)
	}
	ceiling := max(g.Dear, g.Price(at))
	for range 4 {
		if g.Ceiling(at, end) <= ceiling && (!g.Forbids() || g.CanWalk(at, end)) {
			return end.Dist(at)
		}
		end = at.Lerp(end, 0.5)
	}
	return 0
}

// roadAt returns the breadth of the cheap ground at a point, if there is any, and whether the formation fits on it.
func (m *March) roadAt(g *ground.Ground, at, way geom.Vec) (r room, fits bool) {
	if g.Least >= g.Usual {
		return r, false
	}
	price := g.Price(at)
	if price >= g.Usual {
		return r, false
	}
	side := way.Perp().Scale(m.reach())
	r = room{-g.EvenFor(at, at.Sub(side), price), g.EvenFor(at, at.Add(side), price)}
	spare := float64((r.high-r.low)/2) - float64(m.squeeze*m.Size.Y)
	margin := min(spare, m.Radius)
	return room{r.low + margin, r.high - margin}, spare >= verge*m.Radius
}

// LastWay returns the way in which the spine ends or, on a road, the road's own: a route crosses that aslant from its last corner.
func (m *March) LastWay(g *ground.Ground) geom.Vec {
	end, way := m.End()
	back := m.length() - m.Size.X - m.Radius
	before := m.pointAt(back)
	near, fitsNear := m.roadAt(m.EndGround(g), end, way)
	far, fitsFar := m.roadAt(m.groundAt(g, back), before, way)
	if !fitsNear || !fitsFar || math.Abs(near.high-near.low-far.high+far.low) > m.Radius/2 {
		return way
	}
	aside := way.Perp().Scale((near.low + near.high - far.low - far.high) / 2)
	if along := end.Sub(before).Add(aside).Unit(); along.Dot(way) >= gentleTurn {
		return along
	}
	return way
}

// ease makes the newest section's rooms and those before it agree with the most that a formation may crab.
func (m *March) ease() {
	step, last := float64(crabbing*m.pitch), len(m.sections)-1
	narrow := func(r *room, beside room) bool {
		was := *r
		r.low, r.high = max(r.low, beside.low-step), min(r.high, beside.high+step)
		return *r != was
	}
	pass := func(from, to *section) bool {
		walls, road := narrow(&to.walls, from.walls), narrow(&to.road, from.road)
		return walls || road
	}
	if last > 0 {
		pass(&m.sections[last-1], &m.sections[last])
	}
	for i := last; i > 0 && pass(&m.sections[i], &m.sections[i-1]); i-- {
	}
}

// across returns where a file is at a section. The formation moves aside first, and closes up only if it must.
func (m *March) across(s *section, right float64) geom.Vec {
	scale := 1.0
	if m.Size.Y > 0 {
		scale = max(m.squeeze, min(1, min(s.walls.high-s.walls.low, s.road.high-s.road.low)/(2*m.Size.Y)))
	}
	half, shift := float64(scale*m.Size.Y), 0.0
	for _, r := range [...]room{s.road, s.walls} {
		middle := float64((r.low + r.high) / 2)
		shift = max(min(r.low+half, middle), min(shift, max(r.high-half, middle)))
	}
	return s.at.Add(s.way.Perp().Scale(shift + float64(scale*right)))
}

// Station returns where a member's slot is and the way that it moves, and whether the formation fits there.
func (m *March) Station(i int) (at, way geom.Vec, open bool) {
	offset, place := m.Offsets[i], m.among(i)
	before := min(int(place), len(m.sections)-2)
	s, t, share := &m.sections[before], &m.sections[before+1], place-float64(before)
	way = s.way.Lerp(t.way, share)
	if !m.fits(s.walls) || !m.fits(t.walls) || !m.Final && m.Left() <= m.Size.X {
		return s.at, way, false
	}
	return m.across(s, offset.Y).Lerp(m.across(t, offset.Y), share), way, true
}

// SheetOf returns the sheet that a member's slot is on, given where that is.
func (m *March) SheetOf(g *ground.Ground, i int, at geom.Vec) int32 {
	if !g.HasDecks() {
		return 0
	}
	s := &m.sections[int(m.among(i))]
	return g.On(s.sheet).After(s.at, at).Sheet()
}

// among returns where among the sections a member's slot is.
func (m *March) among(i int) float64 {
	return max(0, min((m.progress+m.Offsets[i].X)/m.pitch-float64(m.first), float64(len(m.sections)-1)))
}

// Frame returns how far along the spine a point is, and how far to its right.
func (m *March) Frame(p geom.Vec) geom.Vec {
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
