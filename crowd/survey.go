package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

const (
	// mostPassages bounds what each agent has to look through.
	mostPassages = 64
	// longestPassage, in radii, bounds a survey.
	longestPassage = 256
	// A passage goes on while it is less than flare times as wide as at its narrowest.
	flare = 1.25
)

// survey looks along an agent's route, ahead and behind, for a passage.
func (c *Crowd) survey(a *agent) {
	vacant := slices.IndexFunc(c.passages, func(p passage) bool { return p.regime == abandoned })
	if a.mode != walking || vacant < 0 && len(c.passages) == mostPassages {
		return
	}
	// A wall is at least two radii thick to a centre, so no door is missed.
	const stride = 2
	narrowest, least := 0, math.Inf(1)
	for radii := -surveyReach; radii <= surveyReach; radii += stride {
		if across, _, ok := a.chordAt(radii); ok && across.Len() < least {
			narrowest, least = radii, across.Len()
		}
	}
	open := math.IsInf(least, 1)
	if open {
		// Two armies need lanes in an open field too.
		if least = widestPassage * a.radius / 2; a.group.members < widestPassage/2 || a.heading == (geom.Vec{}) {
			return
		}
	}
	width := least + float64(2*a.radius)
	p := passage{regime: unruled, radius: a.radius, beat: a.radius / a.topSpeed, lanes: math.Floor(width / (2 * a.radius)), since: c.now, lastUse: c.now}
	for side, step := range [...]int{-1, 1} {
		m := &p.mouths[side]
		if open {
			side := a.heading.Perp().Scale(2 * least)
			m.across, m.out = geom.Segment{A: a.at.Sub(side), B: a.at.Add(side)}, a.heading.Scale(float64(step))
		}
		for radii := narrowest; !open; radii += step {
			across, way, ok := a.chordAt(radii)
			if way == (geom.Vec{}) || radii*step > longestPassage {
				return // the route ends in it, so only the agents can tell what lies beyond
			}
			if !ok || across.Len()+float64(2*a.radius) > flare*width {
				break
			}
			if m.across, m.out = across, across.B.Sub(across.A).Unit().Perp(); m.out == (geom.Vec{}) {
				m.out = way
			}
			m.out = m.out.Scale(math.Copysign(1, m.out.Dot(way)*float64(step)))
		}
		shift := m.out.Scale(a.radius / 2)
		m.across, m.lane, m.reach = geom.Segment{A: m.across.A.Add(shift), B: m.across.B.Add(shift)}, m.out, surveyReach*a.radius
	}
	if slices.ContainsFunc(c.passages, func(q passage) bool { return q.regime != abandoned && q.bounds().Intersects(p.bounds().Grow(a.radius)) }) {
		return
	}
	if vacant < 0 {
		c.passages = append(c.passages, p)
	} else {
		c.passages[vacant] = p
	}
}

// chordAt returns the shortest line from wall to wall through the point that lies some radii along
// the agent's route, and the way of the route there. That is zero where the route has ended.
func (a *agent) chordAt(radii int) (across geom.Segment, way geom.Vec, ok bool) {
	r, g, length := &a.route, a.ground(), float64(float64(radii)*a.radius)
	at, next := a.at, r.next
	if radii >= 0 {
		at, next = r.along(at, next, length)
		way = r.point(next).Sub(at).Unit()
	}
	for ; length < 0; next-- {
		if r.isLink(next - 1) {
			return across, geom.Vec{}, false
		}
		back := r.point(next - 1)
		if next == r.next {
			back = at.Add(back.Sub(r.target)) // beside its route, as it may be
		}
		way = at.Sub(back).Unit()
		if dist := at.Dist(back); dist >= -length || next <= 0 {
			if way == (geom.Vec{}) {
				way = a.heading
			}
			at, length = at.Add(way.Scale(length)), 0
		} else {
			at, length = back, length+dist
		}
	}
	least := math.Inf(1)
	for _, degrees := range [...]float64{90, 70, 110, 50, 130} {
		side := way.Turn(degrees).Scale(widestPassage * a.radius)
		right, wall, hit := g.Cast(at, at.Add(side))
		if !hit || wall.A == wall.B {
			continue
		}
		if left, _, hit := g.Cast(at, at.Sub(side)); hit && left.Dist(right) < least {
			across, least = geom.Segment{A: left, B: right}, left.Dist(right)
		}
	}
	return across, way, least < (widestPassage-2)*a.radius
}
