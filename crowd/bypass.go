package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// Planners know nothing of agents, so all take one lane and leave the next empty.
// One who has long been held up tries the routes from a point to either side.

// bypass is an agent's memory of that. Times are in beats.
type bypass struct {
	wanted bool
	tries  int
	// lost is the time for which it has been held up since its last try.
	lost float64
}

// bypassBeats is the time between tries.
const bypassBeats = 24

func (a *agent) noteHoldUp(beats float64) {
	b := &a.bypass
	if a.fruitless < contentBeats && a.pace >= heldUpPace || a.hasArrived || a.placed || a.route.need != needsNothing || !a.route.walksOn() {
		return
	}
	if b.lost += beats; b.lost > bypassBeats {
		b.wanted, b.lost = true, 0
		b.tries++
		a.route.ask(needsReview)
	}
}

// planBypass changes the agent's route for one that keeps clear of its next
// stop, if that takes less extra time than half of what it has lost.
func (c *Crowd) planBypass(a *agent, q gridless.Query) error {
	a.route.need = needsNothing
	if err := c.findPath(a, q); err != nil || c.path.Status != gridless.Reached {
		return err
	}
	tries, jam := a.bypass.tries, a.route.target
	most := c.path.Cost + float64(float64(tries)*bypassBeats/2*a.radius)
	aside := jam.Sub(a.at).Unit().Perp().Scale(a.radius * [...]float64{8, 16, 32}[(tries-1)%3])
	for _, side := range [...]float64{1, -1} {
		q.From = a.at.Add(aside.Scale(side))
		if hit, blocked := a.build.space.Raycast(a.at, q.From); blocked {
			q.From = hit.Point
		}
		if err := c.findPath(a, q); err != nil {
			return err
		}
		if c.path.Status != gridless.Reached || a.cost(a.at, q.From)+c.path.Cost > most || distanceTo(c.path.Points, jam) < 4*a.radius {
			continue
		}
		c.take(a, &c.path)
		a.route.stops = slices.Insert(a.route.stops, 0, stop{at: a.at, toGo: a.toGo()})
		a.route.headFor(1)
		a.fruitless = 0
		c.stats.Plans++
		c.stats.Replans++
		return nil
	}
	return nil
}

func distanceTo(points []geom.Vec, p geom.Vec) float64 {
	least := math.Inf(1)
	for i, to := range points {
		least = min(least, geom.Segment{A: points[max(i-1, 0)], B: to}.Dist(p))
	}
	return least
}
