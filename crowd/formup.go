package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// formUp hands the members their last places: their slots, or the nearest room where a slot is taken or out of sight.
func (c *Crowd) formUp(g *group) {
	m := &g.march
	centre, way := m.pointAt(m.length()), m.wayAt(m.length())
	if m.phase, m.front = formed, direction(m.facing); m.front == (geom.Vec{}) {
		m.front = way
	}
	c.assignSlots(m, func(p geom.Vec) geom.Vec { return geom.V(p.Sub(centre).Dot(m.front), m.front.Cross(p.Sub(centre))) })
	c.markTaken(&c.agents[m.members[0]], centre, true)
	for _, exact := range [...]bool{true, false} {
		for i, slot := range m.members {
			a := &c.agents[slot]
			if a.placing < inFile {
				continue
			}
			ground := a.ground()
			a.route.goal = m.goal
			at := centre.Add(m.front.Scale(m.offsets[i].X)).Add(m.front.Perp().Scale(m.offsets[i].Y))
			switch {
			case g.goal.Leave || a.reason != 0 && a.route.anchor.Dist(centre) > a.spread():
				a.placing = placeless // it goes on to the goal itself, or as near as it can
			case exact && !c.taken.overlaps(disc{at, a.radius}) && ground.Allows(at) && c.isBeside(a, centre, at):
				c.taken.add(disc{at, a.radius})
				c.sendToPlace(a, at)
			case !exact:
				c.placeNear(a, centre, at)
			}
		}
	}
}

// isBeside reports whether a slot is in sight of its formation's centre, or hidden only by something small.
func (c *Crowd) isBeside(a *agent, centre, at geom.Vec) bool {
	aside := at.Sub(centre).Perp().Scale(0.5)
	for _, by := range [...]geom.Vec{{}, aside, aside.Scale(-1)} {
		if via := centre.Lerp(at, 0.5).Add(by); a.mayWalk(centre, via, 0) && a.mayWalk(via, at, 0) {
			return a.ground().Price(at) <= max(a.ground().Dear, a.ground().Price(centre))
		}
	}
	return false
}

func (c *Crowd) placeNear(a *agent, centre, slot geom.Vec) {
	g := a.ground()
	start, ok := c.lander.Land(g, centre, nil)
	if a.placing = placeless; !ok {
		return
	}
	if end, _, _ := g.Cast(start, slot); a.mayWalk(start, end, 0) && g.Price(end) <= max(g.Dear, g.Price(start)) {
		start = end
	}
	c.flood.Begin(g, start, roomySpacing*a.radius, math.Inf(1))
	c.flood.Ceiling = max(g.Dear, g.Price(start))
	for at := range c.flood.Points {
		if !c.taken.overlaps(disc{at, (roomySpacing - 1) * a.radius}) {
			c.taken.add(disc{at, a.radius})
			c.sendToPlace(a, at)
			return
		}
	}
}
