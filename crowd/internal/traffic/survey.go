package traffic

import (
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/ground"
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

// Survey looks along the route of one of a group, ahead and behind, for a passage.
func (c *Control) Survey(a *Walker, group int32, now float64) {
	vacant := slices.IndexFunc(c.passages, func(p passage) bool { return p.regime == abandoned })
	if vacant < 0 && len(c.passages) == mostPassages {
		return
	}
	// A wall is at least two radii thick to a centre, so no door is missed.
	const stride = 2
	narrowest, least := 0, math.Inf(1)
	for radii := -surveyReach; radii <= surveyReach; radii += stride {
		if across, _, _, ok := a.chordAt(radii); ok && across.Len() < least {
			narrowest, least = radii, across.Len()
		}
	}
	open := math.IsInf(least, 1)
	if open {
		// Two armies need lanes in an open field too.
		if least = widestPassage * a.Radius / 2; group < widestPassage/2 || a.Heading == (geom.Vec{}) {
			return
		}
	}
	width := least + float64(2*a.Radius)
	p := passage{regime: unruled, radius: a.Radius, beat: a.Radius / a.Speed, lanes: math.Floor(width / (2 * a.Radius)), since: now, lastUse: now}
	for side, step := range [...]int{-1, 1} {
		m, under := &p.mouths[side], a.Ground
		if open {
			side := a.Heading.Perp().Scale(2 * least)
			m.across, m.out = geom.Segment{A: a.At.Sub(side), B: a.At.Add(side)}, a.Heading.Scale(float64(step))
		}
		for radii := narrowest; !open; radii += step {
			across, way, g, ok := a.chordAt(radii)
			if way == (geom.Vec{}) || radii*step > longestPassage {
				return // the route ends in it, so only the agents can tell what lies beyond
			}
			if !ok || across.Len()+float64(2*a.Radius) > flare*width {
				break
			}
			under = g
			if m.across, m.out = across, across.B.Sub(across.A).Unit().Perp(); m.out == (geom.Vec{}) {
				m.out = way
			}
			m.out = m.out.Scale(math.Copysign(1, m.out.Dot(way)*float64(step)))
		}
		shift := m.out.Scale(a.Radius / 2)
		m.sheet = under.After(m.centre(), m.centre().Add(shift)).Sheet()
		m.across, m.lane, m.reach = geom.Segment{A: m.across.A.Add(shift), B: m.across.B.Add(shift)}, m.out, surveyReach*a.Radius
	}
	overlaps := func(q passage) bool {
		return q.regime != abandoned && q.sharesSheet(&p) && q.bounds().Intersects(p.bounds().Grow(a.Radius))
	}
	if slices.ContainsFunc(c.passages, func(q passage) bool { return overlaps(q) && q.width() < 2*p.width() }) {
		return
	}
	// An earlier survey may have missed the door, and taken the ground before it for a passage.
	for i, q := range c.passages {
		if overlaps(q) {
			c.passages[i].regime = abandoned
		}
	}
	p.measure()
	if vacant < 0 {
		c.passages = append(c.passages, p)
	} else {
		c.passages[vacant] = p
	}
}

func (p *passage) sharesSheet(q *passage) bool {
	return slices.ContainsFunc(p.mouths[:], func(m mouth) bool { return m.sheet == q.mouths[0].sheet || m.sheet == q.mouths[1].sheet })
}

// chordAt returns the shortest line from wall to wall through the point that lies some radii along
// the agent's route, the way of the route there, and its ground. The way is zero where the route has ended.
func (a *Walker) chordAt(radii int) (across geom.Segment, way geom.Vec, g *ground.Ground, ok bool) {
	r, length := a.Route, float64(float64(radii)*a.Radius)
	at, next := a.At, r.Next
	if radii >= 0 {
		at, next = r.Walk(at, next, length)
		way = r.Point(next).Sub(at).Unit()
	}
	for ; length < 0; next-- {
		if r.IsLink(next - 1) {
			return across, geom.Vec{}, nil, false
		}
		back := r.Point(next - 1)
		if next == r.Next {
			back = at.Add(back.Sub(r.Target)) // beside its route, as it may be
		}
		way = at.Sub(back).Unit()
		if dist := at.Dist(back); dist >= -length || next <= 0 {
			if way == (geom.Vec{}) {
				way = a.Heading
			}
			at, length = at.Add(way.Scale(length)), 0
		} else {
			at, length = back, length+dist
		}
	}
	if g = a.Ground.After(a.At, at); next != r.Next && next >= 0 {
		g = r.GroundAt(g, next, at)
	}
	least := math.Inf(1)
	for _, degrees := range [...]float64{90, 70, 110, 50, 130} {
		side := way.Turn(degrees).Scale(widestPassage * a.Radius)
		right, wall, hit := g.Cast(at, at.Add(side))
		if !hit || wall.A == wall.B {
			continue
		}
		if left, _, hit := g.Cast(at, at.Sub(side)); hit && left.Dist(right) < least {
			across, least = geom.Segment{A: left, B: right}, left.Dist(right)
		}
	}
	return across, way, g, least < (widestPassage-2)*a.Radius
}
