package crowd

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// An occupant is who room is sought for. It is not in its own way.
type occupant struct {
	ground *ground.Ground
	layers proximity.Layers
	slot   int32
}

func (a *agent) occupant() occupant { return occupant{a.ground(), a.Layers, a.id.slot} }

// roomsAbout returns up to count points at which such occupants fit among the others and each
// other, the shortest walk first, on the ground at or near a centre. They are good until the next call.
func (c *Crowd) roomsAbout(o occupant, centre geom.Vec, count int, limit float64) []geom.Vec {
	rooms, radius := c.points[:0], o.ground.Radius()
	start, ok := c.lander.Land(o.ground, centre, nil)
	if !ok || count == 0 {
		return rooms
	}
	c.taken.Reset(radius)
	// Dear ground is the last resort.
	for _, ceiling := range [...]float64{max(o.ground.Dear, o.ground.Price(start)), math.MaxFloat64} {
		c.flood.Begin(o.ground, start, tightSpacing*radius, limit)
		c.flood.Ceiling = ceiling
		for at := range c.flood.Points {
			if d := (proximity.Disc{At: at, Radius: radius}); !c.taken.Overlaps(d) && c.isFree(o, at) {
				c.taken.Add(d)
				if rooms = append(rooms, at); len(rooms) == count {
					break
				}
			}
		}
		if len(rooms) == count || !o.ground.Uneven {
			break
		}
	}
	c.points = rooms
	return rooms
}

// roomFor returns the room nearest a point. If the ground before is given, the way there crosses none of its walls.
func (c *Crowd) roomFor(o occupant, at geom.Vec, before *ground.Ground) (room ground.Spot, ok bool) {
	if at, ok = c.lander.Land(o.ground, at, before); !ok {
		return room, false
	}
	rooms := c.roomsAbout(o, at, 1, math.Inf(1))
	if len(rooms) == 0 {
		return room, false
	}
	return ground.Spot{At: rooms[0], Sheet: o.ground.Sheet()}, true
}

// An evictee is an agent that has lost the ground under it, or its slot.
type evictee struct {
	slot    int32
	landing geom.Vec
	before  *ground.Ground
}

// evict has an agent give up its room, until rehouse finds it another.
func (c *Crowd) evict(a *agent, before *ground.Ground) {
	if a.mode != gliding {
		a.transit = transit{at: a.At, height: before.Height(a.At)}
	}
	// From a deck that has gone, or has no ground left, it drops.
	landing, ok := c.lander.Land(a.ground(), a.At, before)
	if a.Sheet != 0 && (!ok || a.deck() != before.DeckOf(a.Sheet) || a.deck() == collider.ID{}) {
		a.Sheet, before = 0, a.class.ground
		landing, ok = c.lander.Land(before, a.At, nil)
	}
	if !ok {
		landing = a.At
	}
	c.setDown(a, a.spot(), crammed)
	c.evictees = append(c.evictees, evictee{a.id.slot, landing, before})
}

// clusterReach is how near, in radii, evictees must be to share one search for room.
const clusterReach = 32

// rehouse finds room for the evictees: each at its landing if that is free, and the rest by one flood for each cluster.
func (c *Crowd) rehouse() {
	rest := c.evictees[:0]
	for _, e := range c.evictees {
		if a := &c.agents[e.slot]; a.ground().Allows(e.landing) && c.isFree(a.occupant(), e.landing) {
			c.stepOut(a, e.landing, e.before)
		} else {
			rest = append(rest, e)
		}
	}
	for len(rest) > 0 {
		lead := rest[0]
		a := &c.agents[lead.slot]
		g := a.ground()
		var cluster []evictee
		cluster, rest = splitCluster(rest, func(e evictee) bool {
			b := &c.agents[e.slot]
			return b.class == a.class && b.Layers == a.Layers && b.Sheet == a.Sheet && b.At.Dist(a.At) < clusterReach*a.Radius && g.Connected(lead.landing, e.landing) && lead.before.CanWalk(a.At, b.At)
		})
		var centre geom.Vec
		for i, e := range cluster {
			centre = centre.Lerp(c.agents[e.slot].At, 1/float64(i+1))
		}
		for pitch := range ground.Pitches(tightSpacing*a.Radius, len(cluster)) {
			if len(cluster) == 0 || !g.Allows(lead.landing) {
				break
			}
			c.flood.Begin(g, lead.landing, pitch, math.Inf(1))
			c.segments = append(c.segments[:0], geom.Segment{A: centre, B: centre})
			c.flood.Around = c.segments
			cluster = c.house(cluster, a)
		}
		for _, e := range cluster {
			b := &c.agents[e.slot]
			c.leaveLink(b)
			c.setDown(b, ground.Spot{At: e.landing, Sheet: b.Sheet}, crammed)
		}
	}
	c.evictees = c.evictees[:0]
}

// house gives each room of the flood to the evictee that is nearest to it, and returns those who are left.
func (c *Crowd) house(cluster []evictee, a *agent) []evictee {
	for at := range c.flood.Points {
		if !c.isFree(occupant{a.ground(), a.Layers, -1}, at) {
			continue
		}
		var nearest evictee
		nearest, cluster = takeNearest(cluster, at)
		if c.stepOut(&c.agents[nearest.slot], at, nearest.before); len(cluster) == 0 {
			break
		}
	}
	return cluster
}

// splitCluster parts the first evictee, and those who belong with it, from the rest.
func splitCluster(all []evictee, belongs func(evictee) bool) (cluster, rest []evictee) {
	count := 1
	for i := 1; i < len(all); i++ {
		if belongs(all[i]) {
			all[count], all[i] = all[i], all[count]
			count++
		}
	}
	return all[:count], all[count:]
}

// takeNearest takes out the evictee whose landing is nearest to a point.
func takeNearest(cluster []evictee, at geom.Vec) (nearest evictee, rest []evictee) {
	best, least := 0, math.Inf(1)
	for i := range cluster {
		if off := cluster[i].landing.Sub(at); off.Dot(off) < least {
			best, least = i, off.Dot(off)
		}
	}
	nearest, cluster[best] = cluster[best], cluster[0]
	return nearest, cluster[1:]
}

// stepOut gives an evictee a room, and has it seen to go there unless that would be through a wall.
func (c *Crowd) stepOut(a *agent, room geom.Vec, before *ground.Ground) {
	t := &a.transit
	seconds := min(t.at.Dist(room)/a.speed, steppingOutSeconds)
	if t.seconds > 0 {
		seconds = min(seconds, t.seconds)
	}
	if t.link == noLink && !before.CanWalk(t.at, room) {
		t.at, seconds = room, 0
	}
	c.glide(a, room, seconds)
	c.reroute(a)
}

// glide keeps a room for an agent, and moves it there from where it is seen.
func (c *Crowd) glide(a *agent, room geom.Vec, seconds float64) {
	c.setDown(a, ground.Spot{At: room, Sheet: a.Sheet}, gliding)
	a.transit.seconds, a.standing, a.inherited = seconds, noPriority, noPriority
	c.noteGlide(a)
}

func (c *Crowd) noteGlide(a *agent) {
	if a.transit.link == noLink {
		c.glideReach = max(c.glideReach, a.At.Dist(a.transit.at))
	}
}

// retryTicks is how often agents that are crammed look for room.
const retryTicks = 16

func (c *Crowd) retryCrammed(a *agent) {
	if c.tick%retryTicks == 0 {
		a.transit = transit{at: a.At, height: a.height()}
		c.evictees = append(c.evictees, evictee{a.id.slot, a.At, a.ground()})
	}
}
