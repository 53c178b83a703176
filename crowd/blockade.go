package crowd

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// A planner knows nothing of agents, and from most points near a blocked door leads back to it.
// So the last resort of one who is stuck is a search of its own, to which those in its way are walls.

// goesRoundBlockade gives an agent a route that keeps clear of those who bar its way, if it finds one.
func (c *Crowd) goesRoundBlockade(a *agent) bool {
	g, old, near := a.ground(), &a.route, a.spread()+a.group.goal.Range
	if !old.Reached || old.AnchorSheet != a.Sheet || a.toGo() <= near || !c.markBlockade(a) {
		return false
	}
	bars := func(s geom.Segment) bool {
		for left := s.Len(); left > 0; left -= float64(a.Radius / 2) {
			if c.taken.Overlaps(proximity.Disc{At: s.A.Lerp(s.B, left/s.Len()), Radius: a.Radius}) {
				return true
			}
		}
		return false
	}
	path, looked := &c.path, 0
	path.Points, looked = c.flood.WayRound(path.Points[:0], g, a.At, old.Anchor, near, max(g.Dear, old.Ceiling, g.Price(a.At), g.Price(old.Anchor)), bars)
	if c.paths.Spend(rayWork * int64(looked)); len(path.Points) < 2 {
		return false
	}
	path.Jumps, path.Decks = path.Jumps[:0], slices.Repeat([]collider.ID{a.deck()}, len(path.Points))
	to := a.destination()
	to.Point = old.Goal
	c.takeBypass(a, corridor.Along(corridor.New(g, path, to, old.Outcome, a.class.id, c.version), 0))
	return true
}

// markBlockade marks all who make way for nobody, and those ahead of an agent who have long failed to. It reports whether any is close ahead.
func (c *Crowd) markBlockade(a *agent) (isAhead bool) {
	c.taken.Reset(a.Radius)
	way := cmp.Or(a.route.Target.Sub(a.At).Unit(), a.facing)
	for b := range c.present {
		if b == a || !b.Solid || !a.Meets(b.Layers) || a.Sheet != b.Sheet || b.id == a.group.goal.Chase {
			continue
		}
		off := b.At.Sub(a.At)
		isClose := off.Len() < b.Radius+float64(5*a.Radius) && off.Dot(way) > 0
		if b.barsTheWay() || isClose && a.stalled > blockedBeats && (b.hasNowhereToGo() || b.keepsUp) {
			c.taken.Add(b.Disc())
			isAhead = isAhead || isClose
		}
	}
	return isAhead
}
