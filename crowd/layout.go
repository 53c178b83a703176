package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// ringsGoal reports whether the agent's group settles all round its goal, and not where each one's way to it ends.
func (a *agent) ringsGoal() bool {
	g := a.group
	isMelee := g.goal.Chase != ID{} && a.reach() < g.quarry+float64(4*a.Radius)
	return a.reason == 0 && (g.goal.Surround || g.goal.Within < 2*a.Radius && (g.goal.Range == 0 || isMelee))
}

// placeCentre returns the point about which places are laid out for an agent.
func (a *agent) placeCentre() ground.Spot {
	ahead := func(length float64) ground.Spot {
		at, under := a.route.GroundAhead(a.ground(), a.At, length)
		return ground.Spot{At: at, Sheet: under.Sheet()}
	}
	switch g, toGo := a.group, a.toGo(); {
	case a.reason != 0 || a.ringsGoal():
	case a.ground().HasDecks() && !a.route.Sees(a.ground(), a.At): // its line may now miss a seam
	case g.goal.Range == 0:
		return ahead(toGo + a.route.Short - a.within())
	default:
		// Where its route comes into range, to within a radius or a sixteenth of that range.
		for left := min(toGo, a.reach()); left > 0; left -= max(a.Radius, a.reach()/16) {
			if p := ahead(toGo - left); a.isInRange(p) {
				return p
			}
		}
	}
	return a.route.AnchorSpot()
}

// layOutPlaces makes places for all of an agent's group that lack one and come its way.
// It leaves room between them, and keeps off the ground of others, as far as their spread allows.
// It returns how many of the vacant places are older.
func (c *Crowd) layOutPlaces(first *agent, centre ground.Spot) (kept int) {
	g := first.group
	wanting := c.wanting[:0]
	for a := range c.present {
		switch {
		case a.group != g || !a.lacksPlace():
		case a.mode == resting:
			a.place, a.placeSheet, a.placing = a.At, a.Sheet, placed
			a.goStraight(a.spot())
			c.wake(a)
		case a.breed().cutOff != first.breed().cutOff:
		case a == first || first.ringsGoal() && a.reason == 0 || a.route.Anchor.Dist(first.route.Anchor) <= first.spread() &&
			(a.At.Sub(g.point).Dot(centre.At.Sub(g.point)) >= 0 || a.route.Corridor == first.route.Corridor && a.route.Corridor != nil):
			wanting = append(wanting, a.id.slot)
		}
	}
	slices.SortFunc(wanting, func(i, j int32) int {
		a, b := &c.agents[i], &c.agents[j]
		return cmp.Or(cmp.Compare(a.spread(), b.spread()), cmp.Compare(a.Radius, b.Radius), cmp.Compare(a.class.id, b.class.id), int(i-j))
	})
	c.wanting = wanting
	if first.ringsGoal() {
		g.vacant = g.vacant[:0]
	}
	kept = len(g.vacant)
	for _, try := range [...]struct {
		spacing   float64
		strangers bool
	}{{roomySpacing, true}, {tightSpacing, true}, {tightSpacing, false}} {
		marked := c.taken.Len()
		made := g.vacant[kept:]
		g.vacant = g.vacant[:kept]
		// With no strangers to overlook, the last try would only repeat the one before.
		if c.markTaken(first, centre, try.strangers); !try.strangers && c.taken.Len() == marked-len(made) {
			g.vacant = append(g.vacant, made...)
			break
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
			break
		}
	}
	return kept
}

// markTaken fills c.taken with the ground near a centre that is spoken for: by
// an agent's group, by those who will not make way, and perhaps by strangers.
func (c *Crowd) markTaken(first *agent, centre ground.Spot, strangers bool) {
	g := first.group
	c.taken.Reset(first.Radius)
	// Places lie within about their spread; this is ample where walls squeeze them.
	reach := float64(4 * (first.spread() + g.goal.Range + g.march.Extent()))
	if g.goal.hasTarget() {
		shape, _ := c.world.Collider(g.goal.Target)
		reach += shape.Bounds().Diagonal()
	}
	mark := func(s ground.Spot, radius float64) {
		if s.Sheet == centre.Sheet && s.At.Dist(centre.At) < reach+radius {
			c.taken.Add(proximity.Disc{At: s.At, Radius: radius})
		}
	}
	for a := range c.present {
		switch {
		case !a.Meets(first.Layers):
		case a.id == g.goal.Chase || a.mode == resting && a.holdsGround || a.topSpeed == 0:
			mark(a.spot(), a.Radius)
		case a.group != g && !strangers || a.mode == steered:
		case a.placing == placed:
			mark(a.placeSpot(), a.Radius)
		case a.mode == resting && a.group != g:
			mark(a.spot(), a.Radius)
		case a.group != g && a.group.members == 1 && !a.group.goal.Leave:
			mark(a.route.Spot(a.route.Last+1), a.Radius)
		}
	}
	for _, other := range c.groups {
		if other == g || strangers && other.members > 0 {
			for _, p := range other.vacant {
				mark(p.Spot, p.Radius)
			}
		}
	}
}

// latticeSlack is the share of their spacing by which places must be apart. With all of it, rounding would rule out neighbours.
const latticeSlack = 0.99

func (c *Crowd) isTaken(a *agent, at geom.Vec, spacing float64) bool {
	return c.taken.Overlaps(proximity.Disc{At: at, Radius: (float64(latticeSlack*spacing) - 1) * a.Radius})
}

// offer makes a vacant place for an agent's breed.
func (c *Crowd) offer(a *agent, under *ground.Ground, at geom.Vec) {
	c.taken.Add(proximity.Disc{At: at, Radius: a.Radius})
	a.group.vacant = append(a.group.vacant, place{ground.Spot{At: at, Sheet: under.Sheet()}, a.Radius, a.breed()})
}

// pack makes places for some agents like a, nearest to a centre first, and reports whether all are within their spread.
func (c *Crowd) pack(a, first *agent, centre ground.Spot, count int, spacing float64) (fit bool) {
	g, under := a.group, a.ground().On(centre.Sheet)
	start, ok := c.lander.Land(under, centre.At, nil)
	if !ok {
		return false
	}
	c.segments = c.segments[:0]
	if g.goal.hasTarget() && first.reason == 0 && g.goal.Range == 0 {
		if c.segments = under.AppendApproaches(c.segments, g.goal.Target); first.ringsGoal() {
			c.segments = slices.DeleteFunc(c.segments, func(s geom.Segment) bool { return !under.Connected(start, s.A.Lerp(s.B, 0.5)) })
			count -= c.ring(a, under, start, count)
			g.allTouch = count == 0
		}
	}
	if g.goal.Chase != (ID{}) && first.ringsGoal() {
		c.circleQuarry(a, under)
		count -= c.ring(a, under, first.At, count)
		c.segments = c.segments[:0]
	}
	// Places keep to one sheet. At the end of a deck, those whom they would string out along it gather beyond the seam.
	limit := math.Inf(1)
	if under.Sheet() != 0 && len(c.segments) == 0 && g.goal.Range == 0 && under.HasSeamNear(start, a.spread()/2) {
		limit = a.spread()
	}
	// fill floods for as many as are left. For those in range it stays near enough to the goal to be so.
	fill := func(inRange bool, keepOff float64) {
		for pitch := range ground.Pitches(spacing*a.Radius, count) {
			if count == 0 {
				return
			}
			c.flood.Begin(under, start, pitch, limit)
			if c.flood.Ceiling = max(under.Dear, under.Price(start)); first.ringsGoal() {
				c.flood.Around = c.segments
			}
			if inRange {
				c.flood.Bounds = c.rangeBounds(a, start)
			}
			for at := range c.flood.Points {
				if keepOff > 0 && distanceTo(c.segments, g.point, at) < keepOff || c.isTaken(a, at, spacing) || inRange && !a.isInRange(ground.Spot{At: at, Sheet: under.Sheet()}) {
					continue
				}
				if under.After(start, at) != under {
					continue // it is behind a seam, and only seems near
				}
				c.offer(a, under, at)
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
		keepOff = min(a.within(), distanceTo(c.segments, g.point, start)) - a.Radius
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

// circleQuarry fills c.segments with the circle on which an agent is just in reach of its quarry.
func (c *Crowd) circleQuarry(a *agent, under *ground.Ground) {
	const sides = 48
	spoke := geom.V(max(a.within(), a.reach())-float64(2*rangeSlack*a.Radius), 0)
	for i := range sides {
		corner := func(i int) geom.Vec { return a.group.point.Add(spoke.Turn(float64(i%sides) * (360.0 / sides))) }
		side := geom.Segment{A: corner(i), B: corner(i + 1)}
		spot := ground.Spot{At: side.A, Sheet: under.Sheet()}
		if (a.group.goal.Range == 0 || a.isInRange(spot)) && under.Leads(a.group.point, spot) {
			c.segments = append(c.segments, side)
		}
	}
}

// surroundShare is the share of the room round a building from which a group spreads all round it unasked.
const surroundShare = 1.0 / 3

// ring makes up to count places along c.segments, the outline of the target, and returns how many.
func (c *Crowd) ring(a *agent, under *ground.Ground, start geom.Vec, count int) (made int) {
	g := a.group
	chain(c.segments, start)
	perimeter, tight := 0.0, ringSpacing*a.Radius
	for _, s := range c.segments {
		perimeter += s.Len()
	}
	pitch := tight
	if members := float64(g.members); g.goal.Surround || members*tight >= surroundShare*perimeter {
		pitch = max(tight, perimeter/members)
	}
	// Corners and other agents take some of the outline, so it may take a finer pitch.
	for c.listSpots(a, under, pitch, perimeter); len(c.points) < count && pitch > tight; c.listSpots(a, under, pitch, perimeter) {
		pitch = max(tight, pitch*float64(len(c.points))/float64(count))
	}
	slices.SortStableFunc(c.points, func(p, q geom.Vec) int { return cmp.Compare(p.Dist(start), q.Dist(start)) })
	for _, p := range c.points {
		if made < count && !c.isTaken(a, p, ringSpacing) {
			c.offer(a, under, p)
			made++
		}
	}
	return made
}

// listSpots fills c.points with free points of c.segments, a pitch apart along them.
func (c *Crowd) listSpots(a *agent, under *ground.Ground, pitch, perimeter float64) {
	// The least step bounds the work round a vast building.
	spots, at, least := c.points[:0], 0.0, float64(perimeter/(1<<16))
	for _, s := range c.segments {
		length := s.Len()
		for at < length {
			p := s.A.Lerp(s.B, at/length)
			// Round a corner, points that are a pitch apart along the outline are nearer than that.
			if len(spots) > 0 && min(p.Dist(spots[0]), p.Dist(spots[len(spots)-1])) < latticeSlack*ringSpacing*a.Radius ||
				c.isTaken(a, p, ringSpacing) || !under.Allows(p) {
				at += max(a.Radius/32, least)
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
