package crowd

import (
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// One with nowhere to go may be driven into a dead end, or a door that it can't pass, and plug it. It then
// comes out against its driver, as far as a lay-by: from any nearer place it would only be driven back.

// unplug sends a cornered agent to a lay-by, and with it the file that is driven along behind it.
func (c *Crowd) unplug(a, driver *agent) {
	if driver.mayMakeDoBefore(a) {
		driver.restless = 2 * restlessBeats
		c.wake(driver)
		return
	}
	c.taken.Reset(a.Radius)
	since, rank := a.since+float64(wayWeight/c.topSpeed*a.toGo()), a.seizedRank
	for b := range c.present {
		isInFile := b.inherited.owner == driver.id.slot && b.conduct == backingOut && b.mode == walking && b.hasNowhereToGo()
		if b != a && !isInFile || b == driver || b.placing > placed || driver.mode == absent {
			continue
		}
		at, walk, ok := c.findLayBy(b, driver)
		if !ok {
			continue
		}
		// If that is farther from its goal, it is blocked until it tries again.
		if g := b.group; b.reason == 0 && !g.isIdle() && at.At.Dist(g.point) > max(b.spread(), b.route.End.Dist(g.point)) {
			b.setReason(Blocked)
		}
		b.stage, b.restless = underWay, 0
		b.since, b.seizedRank = since-float64(wayWeight/c.topSpeed*walk), rank
		c.taken.Add(proximity.Disc{At: at.At, Radius: b.Radius})
		b.goStraight(b.spot()) // or its route would be led on from its old end, deep in the narrows
		c.sendToPlace(b, at)
		b.makeHeadway()
		c.wake(b)
	}
}

// mayMakeDoBefore reports whether an agent has only come to settle where another has, so that sending
// that one out would gain nothing: it would count as arrived where it is, or the two are of one group.
func (a *agent) mayMakeDoBefore(b *agent) bool {
	g := a.group
	if a.mode > walking || a.reason != 0 || a.basis != currentBasis || a.placing > placed || g.isIdle() || b.group.isIdle() || g.goal.Leave || a.itinerary.goesOn() {
		return false
	}
	return g == b.group && a.placing == placed || a.verdict(a.toGo()) == 0
}

func (a *agent) hasNowhereToGo() bool { return a.stage == arrived || a.reason != 0 }

// findLayBy returns free room that is off a driver's way and wide enough for the two to pass, and about how long a walk that is.
func (c *Crowd) findLayBy(a, driver *agent) (at ground.Spot, walk float64, ok bool) {
	var room [2]corridor.Stop
	way, radii := driver.route.Trail(&room), a.Radius+driver.Radius
	isOffWay := func(p geom.Vec) bool {
		_, foot := corridor.NearestLeg(way, p)
		return foot.Dist(p) > passingRoom*radii
	}
	// Its own place will do, if that lies on its side of the driver.
	if a.placing == placed && a.revolts <= 1 && a.toGo() > a.Radius && a.toGo() < driver.At.Dist(a.place) && isOffWay(a.place) {
		return a.placeSpot(), a.toGo(), true
	}
	start, walk, ok := c.lander.Opening(a.ground(), a.At, driver.Radius)
	if !ok {
		return at, 0, false
	}
	under := a.ground().On(start.Sheet)
	c.flood.Begin(under, start.At, tightSpacing*a.Radius, farthestNeighbour*radii)
	for p := range c.flood.Points {
		if isOffWay(p) && !c.taken.Overlaps(proximity.Disc{At: p, Radius: a.Radius}) &&
			under.IsOpen(p, driver.Radius) && c.isFree(occupant{under, a.Layers, a.id.slot}, p) {
			return ground.Spot{At: p, Sheet: start.Sheet}, walk + p.Dist(start.At), true
		}
	}
	return start, walk, true
}
