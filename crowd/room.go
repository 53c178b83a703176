package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// roomsAbout returns up to count points at which agents of a class fit among the others and
// each other, nearest first, on the ground at or near a centre. They are good until the next call.
func (c *Crowd) roomsAbout(class *class, centre geom.Vec, count int, limit float64) []geom.Vec {
	rooms := c.points[:0]
	start, ok := c.lander.Land(class.ground, centre, nil)
	if !ok || count == 0 {
		return rooms
	}
	c.taken.reset(class.radius)
	// Dear ground is the last resort.
	for _, ceiling := range [...]float64{max(class.ground.Dear, class.ground.Price(start)), math.MaxFloat64} {
		c.flood.Begin(class.ground, start, tightSpacing*class.radius, limit)
		c.flood.Ceiling = ceiling
		for at := range c.flood.Points {
			if d := (disc{at, class.radius}); !c.taken.overlaps(d) && c.index.isFree(c, d) {
				c.taken.add(d)
				if rooms = append(rooms, at); len(rooms) == count {
					break
				}
			}
		}
		if len(rooms) == count || !class.ground.Uneven {
			break
		}
	}
	c.points = rooms
	return rooms
}

// roomFor returns the room nearest a point for an agent that is in the crowd, were it of a class.
func (c *Crowd) roomFor(a *agent, class *class, at geom.Vec, ok bool) (geom.Vec, bool) {
	if !ok {
		return at, false
	}
	mode := a.mode
	c.index.mend(c)
	a.mode = crammed // so that it is not in its own way
	rooms := c.roomsAbout(class, at, 1, math.Inf(1))
	if a.mode = mode; len(rooms) == 0 {
		return at, false
	}
	return rooms[0], true
}

// An evictee is an agent that has lost the ground under it, or its slot.
type evictee struct {
	slot    int32
	landing geom.Vec
	before  *ground.Ground
}

// evict has an agent give up its room, until rehouse finds it another.
func (c *Crowd) evict(a *agent, before *ground.Ground) {
	landing, ok := c.lander.Land(a.ground(), a.at, before)
	if !ok {
		landing = a.at
	}
	if a.mode != gliding {
		a.transit = transit{at: a.at}
	}
	a.mode, a.velocity, a.intent = crammed, geom.Vec{}, geom.Vec{}
	c.index.note(a)
	c.evictees = append(c.evictees, evictee{a.id.slot, landing, before})
}

// clusterReach is how near, in radii, evictees must be to share one search for room.
const clusterReach = 32

// rehouse finds room for the evictees: each at its landing if that is free, and the rest by one flood for each cluster.
func (c *Crowd) rehouse() {
	rest := c.evictees[:0]
	for _, e := range c.evictees {
		if a := &c.agents[e.slot]; a.ground().Allows(e.landing) && c.index.isFree(c, disc{e.landing, a.radius}) {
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
			return b.class == a.class && b.at.Dist(a.at) < clusterReach*a.radius && g.Space.Connected(lead.landing, e.landing) && lead.before.CanWalk(a.at, b.at)
		})
		var centre geom.Vec
		for i, e := range cluster {
			centre = centre.Lerp(c.agents[e.slot].at, 1/float64(i+1))
		}
		for pitch := range ground.Pitches(tightSpacing*a.radius, len(cluster)) {
			if len(cluster) == 0 || !g.Allows(lead.landing) {
				break
			}
			c.flood.Begin(g, lead.landing, pitch, math.Inf(1))
			c.segments = append(c.segments[:0], geom.Segment{A: centre, B: centre})
			c.flood.Around = c.segments
			cluster = c.house(cluster, a.radius)
		}
		for _, e := range cluster {
			b := &c.agents[e.slot]
			c.leaveLink(b)
			b.at = e.landing
		}
	}
	c.evictees = c.evictees[:0]
}

// house gives each room of the flood to the evictee that is nearest to it, and returns those who are left.
func (c *Crowd) house(cluster []evictee, radius float64) []evictee {
	for at := range c.flood.Points {
		if !c.index.isFree(c, disc{at, radius}) {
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
	a.mode, a.at, a.velocity, a.intent = gliding, room, geom.Vec{}, geom.Vec{}
	a.transit.seconds, a.standing, a.inherited = seconds, noPriority, noPriority
	c.index.note(a)
}

// retryTicks is how often agents that are crammed look for room.
const retryTicks = 16

func (c *Crowd) retryCrammed(a *agent) {
	if c.tick%retryTicks == 0 {
		a.transit = transit{at: a.at}
		c.evictees = append(c.evictees, evictee{a.id.slot, a.at, a.ground()})
	}
}
