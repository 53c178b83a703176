package crowd

import (
	"cmp"
	"math"

	"github.com/gridless/gridless/crowd/internal/formation"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// formUp hands the members their last places: their slots, or the nearest room where a slot is taken or out of sight.
func (c *Crowd) formUp(g *group) {
	m := &g.march
	centre, _ := m.End()
	way := m.LastWay(c.agents[m.Guide].ground())
	m.Phase, m.Speed, m.Front = formation.Formed, 0, cmp.Or(direction(m.Facing), direction(g.goal.Facing), way)
	c.sorter.Assign(m, func(slot int32) geom.Vec {
		off := c.agents[slot].At.Sub(centre)
		return geom.V(off.Dot(m.Front), m.Front.Cross(off))
	})
	sheet := m.EndGround(c.agents[m.Guide].ground()).Sheet()
	c.markTaken(&c.agents[m.Members[0]], ground.Spot{At: centre, Sheet: sheet}, true)
	c.displaced = c.displaced[:0]
	for i, slot := range m.Members {
		a := &c.agents[slot]
		if a.placing < inFile {
			continue
		}
		// A verdict of no way holds only for the point that was searched for.
		if a.placing = placeless; a.reason != NoWay {
			a.route.Goal = m.Goal
		}
		at := centre.Add(m.Front.Scale(m.Offsets[i].X)).Add(m.Front.Perp().Scale(m.Offsets[i].Y))
		under := a.ground().On(sheet)
		switch {
		case g.goal.Leave || !under.Has(sheet) || m.CutOff && a.reason == 0 || a.reason != 0 && a.route.Anchor.Dist(centre) > a.spread():
			// It goes on to the goal itself, or as near as it can.
		case !c.taken.Overlaps(proximity.Disc{At: at, Radius: a.Radius}) && under.Allows(at) && isBeside(under, centre, at):
			c.taken.Add(proximity.Disc{At: at, Radius: a.Radius})
			c.sendToPlace(a, ground.Spot{At: at, Sheet: sheet})
		default:
			if landing, ok := c.towardSlot(under, centre, at); ok {
				c.displaced = append(c.displaced, evictee{slot: slot, landing: landing})
			}
		}
	}
	for rest := c.displaced; len(rest) > 0; {
		rest = c.placeCluster(rest, centre, sheet, m.Extent())
	}
}

// hasPlaceInFormation is false for one who has been given a place on the way, as before a blockade.
func (a *agent) hasPlaceInFormation() bool {
	m := &a.group.march
	return m.Phase == formation.Formed && (a.placing != placed || m.EndsNear(a.place, a.spread()))
}

// isBeside reports whether a slot is in sight of its formation's centre, or hidden only by something small.
func isBeside(g *ground.Ground, centre, at geom.Vec) bool {
	aside := at.Sub(centre).Perp().Scale(0.5)
	for _, by := range [...]geom.Vec{{}, aside, aside.Scale(-1)} {
		if via := centre.Lerp(at, 0.5).Add(by); g.MayWalk(centre, via, 0) && g.After(centre, via).MayLead(via, ground.Spot{At: at, Sheet: g.Sheet()}, 0) {
			return g.Price(at) <= max(g.Dear, g.Price(centre))
		}
	}
	return false
}

// towardSlot returns as near as the agent comes to its slot by a straight walk from the centre.
func (c *Crowd) towardSlot(g *ground.Ground, centre, slot geom.Vec) (geom.Vec, bool) {
	start, ok := c.lander.Land(g, centre, nil)
	if end, _, _ := g.Cast(start, slot); ok && g.MayLead(start, ground.Spot{At: end, Sheet: g.Sheet()}, 0) && g.Price(end) <= max(g.Dear, g.Price(start)) {
		return end, true
	}
	return start, ok
}

// placeCluster finds room, by one flood, for the first of those whose slots are no use and
// for all like it whose landings are within the ground that they might fill. It returns the rest.
func (c *Crowd) placeCluster(displaced []evictee, centre geom.Vec, sheet int32, extent float64) []evictee {
	a, start := &c.agents[displaced[0].slot], displaced[0].landing
	g, reach := a.class.ground.On(sheet), float64(roomySpacing*a.Radius*math.Sqrt(float64(len(displaced))))
	cluster, rest := splitCluster(displaced, func(e evictee) bool {
		return c.agents[e.slot].class == a.class && e.landing.Dist(start) <= reach
	})
	fill := func(pitch, limit float64, inSight bool) {
		if len(cluster) == 0 {
			return
		}
		c.flood.Begin(g, start, pitch, limit)
		c.flood.Ceiling = max(g.Dear, g.Price(start))
		for at := range c.flood.Points {
			if c.isTaken(a, at, roomySpacing) || inSight && !g.Clear(centre, at) {
				continue
			}
			var nearest evictee
			nearest, cluster = takeNearest(cluster, at)
			c.taken.Add(proximity.Disc{At: at, Radius: a.Radius})
			if c.sendToPlace(&c.agents[nearest.slot], ground.Spot{At: at, Sheet: sheet}); len(cluster) == 0 {
				break
			}
		}
	}
	// Room behind a wall may be nearer, but the way there would be through the ranks.
	for pitch := range ground.Pitches(roomySpacing*a.Radius, len(cluster)) {
		fill(pitch, extent+reach, true)
	}
	// Where strangers have all the ground near by, they must move up.
	if fill(roomySpacing*a.Radius, extent+max(reach, a.spread()), false); len(cluster) > 0 {
		c.markTaken(a, ground.Spot{At: centre, Sheet: sheet}, false)
		fill(roomySpacing*a.Radius, math.Inf(1), false)
	}
	return rest
}
