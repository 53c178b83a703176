package crowd

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
)

var noLink collider.ID

// A corridor is a planner's path, which any number of agents follow. Its stops never change.
type corridor struct {
	pooled
	users int32
	class *class
	stops []stop
	destination
	outcome
	version int64 // of the world that it was searched in
	madeAt  float64
	// cut is the last stop that an edit has cut off from the one before it, or 0.
	cut int32
	// doubted is set if an edit may have opened a better way.
	doubted bool
	bounds  geom.Rect
}

// A destination is what a search is for.
type destination struct {
	point  geom.Vec
	target collider.ID
	reach  float64
	sight  *collider.Mover
}

// An outcome is how near a way comes to its goal.
type outcome struct {
	reached bool
	short   float64 // how far its end is from the goal
}

// A stop is a point of a corridor.
type stop struct {
	at         geom.Vec
	toGo, cost float64     // the length from here to the end, and its cost
	ceiling    float64     // the dearest ground on the walk to here
	link       collider.ID // the link to the next stop, if that is not walked to
}

func (a *agent) destination() destination {
	g := a.group
	to := destination{point: g.point, target: g.goal.Target, sight: g.goal.Sight}
	if g.goal.Range > 0 {
		to.reach = max(a.reach()-float64(rangeSlack*a.radius), a.reach()/2)
	}
	return to
}

// newCorridor makes a corridor of a path, and then of some stops that begin where it ends.
// It is false if the path, which may be from an older world, is blocked.
func (c *Crowd) newCorridor(class *class, path *gridless.Path, tail []stop, check bool) (*corridor, bool) {
	k := c.corridors.take()
	// Room is taken in powers of two, so that a corridor that is used again seldom needs more.
	room := max(32, 1<<bits.Len(uint(len(path.Points)+len(tail))))
	*k = corridor{pooled: k.pooled, users: 1, class: class, stops: slices.Grow(k.stops[:0], room), version: c.version, madeAt: c.now}
	for _, p := range path.Points {
		k.stops = append(k.stops, stop{at: p})
	}
	for _, jump := range path.Jumps {
		k.stops[jump.Index].link = jump.Link
	}
	joint, g := len(k.stops)-1, class.ground
	if len(tail) > 0 {
		k.stops = append(k.stops[:joint], tail...)
	}
	open := true
	for i := joint; i > 0; i-- {
		from, to := &k.stops[i-1], &k.stops[i]
		from.toGo, from.cost = to.toGo+from.at.Dist(to.at), to.cost+c.legCost(class, from, to, check)
		if open = open && !(check && math.IsInf(from.cost, 1)); from.link == noLink {
			to.ceiling = g.Ceiling(from.at, to.at)
		}
	}
	if work := int64(joint); g.Uneven || check {
		c.spend(4 * rayWork * work)
	}
	k.bounds = geom.BoundsOf(k.stops[0].at)
	for _, s := range k.stops {
		k.bounds = k.bounds.Union(geom.Rect{Min: s.at, Max: s.at})
	}
	return k, open
}

// legCost returns the cost from one stop to the next. If it is to check, that is +Inf where the way is gone.
func (c *Crowd) legCost(class *class, from, to *stop, check bool) float64 {
	g := class.ground
	if from.link == noLink {
		if check {
			return g.Cost(from.at, to.at)
		}
		return g.Toll(from.at, to.at)
	}
	link, ok := c.world.Link(from.link)
	// A link's end may be moved by the tolerance, and a grid's stop once more.
	joins := func(a, b geom.Vec) bool { return max(from.at.Dist(a), to.at.Dist(b)) <= 2*g.Space.Tolerance() }
	if !ok || check && (!joins(link.From, link.To) && (link.OneWay || !joins(link.To, link.From)) || !g.Allows(from.at) || !g.Allows(to.at)) {
		return math.Inf(1)
	}
	return access.Price(g.Rules, link.Kind, link.Price())
}

func (c *Crowd) release(k *corridor) {
	if k == nil {
		return
	}
	if k.users--; k.users == 0 {
		k.class, k.sight = nil, nil
		c.corridors.give(k.index)
	}
}

func (c *Crowd) setCorridor(r *route, k *corridor) {
	if k != nil {
		k.users++
	}
	c.release(r.corridor)
	r.corridor = k
}

// share opens a corridor to others, or notes that one has had use of it.
func (c *Crowd) share(k *corridor) {
	i := slices.Index(c.shared, k)
	if i < 0 {
		k.users++
		c.published++
		if len(c.shared) < sharedCorridors {
			c.shared = append(c.shared, nil)
		}
		i = len(c.shared) - 1
		c.release(c.shared[i])
	}
	copy(c.shared[1:i+1], c.shared[:i])
	c.shared[0] = k
}

func (c *Crowd) unshare(unfit func(*corridor) bool) {
	c.shared = slices.DeleteFunc(c.shared, func(k *corridor) bool {
		drop := unfit(k)
		if drop {
			c.release(k)
		}
		return drop
	})
}

// nearestLeg returns the point nearest p on a walk through stops, and the index of
// the stop that follows it. Links are left out.
func nearestLeg(stops []stop, p geom.Vec) (next int32, foot geom.Vec) {
	foot = stops[0].at
	least, skip := p.Dist(foot), math.Inf(1)
	for i := 1; i < len(stops); i++ {
		from, to := &stops[i-1], &stops[i]
		if to.toGo > skip {
			continue
		}
		near := to.at
		if from.link == noLink {
			near = geom.Segment{A: from.at, B: to.at}.Nearest(p)
		}
		if dist := p.Dist(near); dist <= least {
			next, foot, least = int32(i), near, dist
		}
		// Nothing within this much of the walk can be nearer.
		skip = to.toGo - (p.Dist(to.at) - least)
	}
	return next, foot
}
