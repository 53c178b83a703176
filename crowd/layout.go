package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
)

// ringsGoal reports whether the agent's group settles all round its goal, and not where each one's way to it ends.
func (a *agent) ringsGoal() bool {
	g := a.group
	return a.reason == 0 && g.goal.Range == 0 && (g.goal.Within < 2*a.radius || g.goal.Surround)
}

// placeCentre returns the point about which places are laid out for an agent.
func (a *agent) placeCentre() geom.Vec {
	switch g, toGo := a.group, a.toGo(); {
	case a.reason != 0 || a.ringsGoal():
	case g.goal.Range == 0:
		return a.ahead(toGo + a.route.short - a.within())
	default:
		// Where its route comes into range, to within a radius or a sixteenth of that range.
		for left := min(toGo, a.reach()); left > 0; left -= max(a.radius, a.reach()/16) {
			if p := a.ahead(toGo - left); a.isInRange(p) {
				return p
			}
		}
	}
	return a.route.anchor
}

// layOutPlaces makes places for all of an agent's group that lack one and come its way.
// It leaves room between them, and keeps off the ground of others, as far as their spread allows.
func (c *Crowd) layOutPlaces(first *agent, centre geom.Vec) {
	g := first.group
	wanting := c.wanting[:0]
	for a := range c.present {
		switch {
		case a.group != g || !a.lacksPlace():
		case a.mode == resting:
			a.place, a.placing = a.at, placed
			c.goStraight(a, a.at)
		case a == first || first.ringsGoal() && a.reason == 0 || a.route.anchor.Dist(first.route.anchor) <= first.spread() &&
			(a.at.Sub(g.point).Dot(centre.Sub(g.point)) >= 0 || a.route.corridor == first.route.corridor && a.route.corridor != nil):
			wanting = append(wanting, a.id.slot)
		}
	}
	slices.SortFunc(wanting, func(i, j int32) int {
		a, b := &c.agents[i], &c.agents[j]
		return cmp.Or(cmp.Compare(a.spread(), b.spread()), cmp.Compare(a.radius, b.radius), cmp.Compare(a.class.index, b.class.index), int(i-j))
	})
	c.wanting = wanting
	if first.ringsGoal() {
		g.vacant = g.vacant[:0]
	}
	kept := len(g.vacant)
	for _, try := range [...]struct {
		spacing   float64
		strangers bool
	}{{roomySpacing, true}, {tightSpacing, true}, {tightSpacing, false}} {
		marked := len(c.taken.discs) + len(c.taken.large)
		made := g.vacant[kept:]
		g.vacant = g.vacant[:kept]
		// With no strangers to overlook, the last try would only repeat the one before.
		if c.markTaken(first, centre, try.strangers); !try.strangers && len(c.taken.discs)+len(c.taken.large) == marked-len(made) {
			g.vacant = append(g.vacant, made...)
			return
		}
		fit := true
		for rest := wanting; len(rest) > 0; {
			a, count := &c.agents[rest[0]], 1
			for count < len(rest) && c.agents[rest[count]].breed() == a.breed() {
				count++
			}
			rest = rest[count:]
			fit = c.pack(a, first, centre, count, try.spacing) && fit
		}
		if fit {
			return
		}
	}
}

// markTaken fills c.taken with the ground near a centre that is spoken for: by
// an agent's group, by those who will not make way, and perhaps by strangers.
func (c *Crowd) markTaken(first *agent, centre geom.Vec, strangers bool) {
	g := first.group
	c.taken.reset(first.radius)
	// Places lie within about their spread; this is ample where walls squeeze them.
	reach := float64(4 * (first.spread() + g.goal.Range + g.march.extent()))
	if g.goal.hasTarget() {
		shape, _ := c.world.Collider(g.goal.Target)
		reach += shape.Bounds().Diagonal()
	}
	mark := func(at geom.Vec, radius float64) {
		if at.Dist(centre) < reach+radius {
			c.taken.add(disc{at, radius})
		}
	}
	for a := range c.present {
		switch {
		case a.id == g.goal.Chase || a.mode == resting && a.holdsGround:
			mark(a.at, a.radius)
		case a.group != g && !strangers || a.mode == steered:
		case a.placing == placed:
			mark(a.place, a.radius)
		case a.mode == resting && a.group != g:
			mark(a.at, a.radius)
		case a.group != g && a.group.members == 1 && !a.group.goal.Leave:
			mark(a.route.end, a.radius)
		}
	}
	for _, other := range c.groups.all {
		if other == g || strangers && other.members > 0 {
			for _, p := range other.vacant {
				mark(p.at, p.class.radius)
			}
		}
	}
}

// latticeSlack is the share of their spacing by which places must be apart. With all of it, rounding would rule out neighbours.
const latticeSlack = 0.99

func (c *Crowd) isTaken(a *agent, at geom.Vec, spacing float64) bool {
	return c.taken.overlaps(disc{at, (float64(latticeSlack*spacing) - 1) * a.radius})
}

// offer makes a vacant place for an agent's breed.
func (c *Crowd) offer(a *agent, at geom.Vec) {
	c.taken.add(disc{at, a.radius})
	a.group.vacant = append(a.group.vacant, place{at, a.breed()})
}

// pack makes places for some agents like a, nearest to a centre first, and reports whether all are within their spread.
func (c *Crowd) pack(a, first *agent, centre geom.Vec, count int, spacing float64) (fit bool) {
	g, under := a.group, a.ground()
	start, ok := c.lander.Land(under, centre, nil)
	if !ok {
		return false
	}
	c.segments = c.segments[:0]
	if g.goal.hasTarget() && first.reason == 0 && g.goal.Range == 0 {
		if c.segments = access.AppendApproaches(c.segments, under.Space, g.goal.Target); first.ringsGoal() {
			count -= c.ring(a, start, count)
			g.allTouch = count == 0
		}
	}
	// fill floods for as many as are left. For those in range it stays near enough to the goal to be so.
	fill := func(inRange bool, keepOff float64) {
		for pitch := range ground.Pitches(spacing*a.radius, count) {
			if count == 0 {
				return
			}
			c.flood.Begin(under, start, pitch, math.Inf(1))
			if c.flood.Ceiling = max(under.Dear, under.Price(start)); first.ringsGoal() {
				c.flood.Around = c.segments
			}
			if inRange {
				c.flood.Bounds = c.rangeBounds(a, start)
			}
			for at := range c.flood.Points {
				if keepOff > 0 && distanceTo(c.segments, g.point, at) < keepOff || c.isTaken(a, at, spacing) || inRange && !a.isInRange(at) {
					continue
				}
				c.offer(a, at)
				fit = fit && (inRange || first.reason != 0 || g.goal.Range == 0 && distanceTo(c.segments, g.point, at) <= a.spread())
				if count--; count == 0 {
					return
				}
			}
		}
	}
	if fit = true; g.goal.Range > 0 && first.reason == 0 {
		fill(true, 0)
	}
	// They stop short of the goal by as much as was asked.
	keepOff := 0.0
	if !first.ringsGoal() && first.reason == 0 {
		keepOff = min(a.within(), distanceTo(c.segments, g.point, start)) - a.radius
	}
	fill(false, keepOff)
	return fit && count == 0
}

// rangeBounds returns a rectangle that holds the ground in range of an agent's goal, as far as its group might spread from a point.
func (c *Crowd) rangeBounds(a *agent, from geom.Vec) geom.Rect {
	goal := geom.BoundsOf(a.group.point)
	if shape, ok := c.world.Collider(a.group.goal.Target); ok {
		goal = shape.Bounds()
	}
	goal = goal.Grow(a.reach())
	near := geom.BoundsOf(from).Grow(4 * a.spread())
	return geom.Rect{Min: goal.Nearest(near.Min), Max: goal.Nearest(near.Max)}
}

// distanceTo returns how far p is from an outline or, if there is none, from a point.
func distanceTo(outline []geom.Segment, point, p geom.Vec) float64 {
	if len(outline) == 0 {
		return p.Dist(point)
	}
	least := math.Inf(1)
	for _, s := range outline {
		least = min(least, s.Dist(p))
	}
	return least
}

// surroundShare is the share of the room round a building from which a group spreads all round it unasked.
const surroundShare = 1.0 / 3

// ring makes up to count places along c.segments, the outline of the target, and returns how many.
func (c *Crowd) ring(a *agent, start geom.Vec, count int) (made int) {
	g, space := a.group, a.ground().Space
	c.segments = slices.DeleteFunc(c.segments, func(s geom.Segment) bool { return !space.Connected(start, s.A.Lerp(s.B, 0.5)) })
	chain(c.segments, start)
	perimeter, tight := 0.0, ringSpacing*a.radius
	for _, s := range c.segments {
		perimeter += s.Len()
	}
	pitch := tight
	if members := float64(g.members); g.goal.Surround || members*tight >= surroundShare*perimeter {
		pitch = max(tight, perimeter/members)
	}
	// Corners and other agents take some of the outline, so it may take a finer pitch.
	for c.listSpots(a, pitch, perimeter); len(c.points) < count && pitch > tight; c.listSpots(a, pitch, perimeter) {
		pitch = max(tight, pitch*float64(len(c.points))/float64(count))
	}
	slices.SortStableFunc(c.points, func(p, q geom.Vec) int { return cmp.Compare(p.Dist(start), q.Dist(start)) })
	for _, p := range c.points {
		if made < count && !c.isTaken(a, p, ringSpacing) {
			c.offer(a, p)
			made++
		}
	}
	return made
}

// listSpots fills c.points with free points of c.segments, a pitch apart along them.
func (c *Crowd) listSpots(a *agent, pitch, perimeter float64) {
	// The least step bounds the work round a vast building.
	spots, at, least := c.points[:0], 0.0, float64(perimeter/(1<<16))
	for _, s := range c.segments {
		length := s.Len()
		for at < length {
			p := s.A.Lerp(s.B, at/length)
			// Round a corner, points that are a pitch apart along the outline are nearer than that.
			if len(spots) > 0 && min(p.Dist(spots[0]), p.Dist(spots[len(spots)-1])) < latticeSlack*ringSpacing*a.radius ||
				c.isTaken(a, p, ringSpacing) || !a.ground().Allows(p) {
				at += max(a.radius/32, least)
				continue
			}
			spots, at = append(spots, p), at+max(pitch, least)
		}
		at -= length
	}
	c.points = spots
}

// chain orders segments so that each begins nearest to where the one before it ends.
func chain(segments []geom.Segment, from geom.Vec) {
	for i := range segments {
		best, least := i, math.Inf(1)
		for k := i; k < len(segments) && least > 0; k++ {
			if dist := segments[k].A.Dist(from); dist < least {
				best, least = k, dist
			}
		}
		segments[i], segments[best] = segments[best], segments[i]
		from = segments[i].B
	}
}
