package corridor

import (
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// Lengths are in radii of the agent.
const (
	// mostCuts is how many stops an agent passes over at once: those of a right angle.
	mostCuts = 8
	// cutReach is how far beyond a stop the cost of leaving it out is judged, since legs may be long.
	cutReach = 12
	// besideReach is how near to a stop one may cut its corner on the inside.
	besideReach = 3
	// rejoinLead is how far ahead one who has left a road makes for it.
	rejoinLead = 3
	// lookBack is how many stops behind and ahead one who has lost its route looks for it.
	lookBack = 64
)

// MayRunPast reports whether a stride beyond the target leaves the point after
// it in sight. Round a curve it does, and so the agent loses no speed there.
func (r *Route) MayRunPast(g *ground.Ground, at, stride geom.Vec) bool {
	if !r.WalksOn() {
		return false
	}
	past, after := at.Add(stride), r.Point(r.Next+1)
	return after.Sub(r.Target).Dot(stride) > 0 && g.MayWalk(at, past, r.Ceiling) && g.After(at, past).MayLead(past, r.Spot(r.Next+1), r.CeilingTo(r.Next+1))
}

// MayCutSoon reports whether one is beside its target, or near it and wide of the corner there, so that CutAhead is worth a try.
func (r *Route) MayCutSoon(g *ground.Ground, at geom.Vec) bool {
	dist := at.Dist(r.Target)
	if !r.WalksOn() {
		return false
	}
	if dist < besideReach*g.Radius() || dist > cutReach*g.Radius() {
		return dist < besideReach*g.Radius()
	}
	onward := r.Point(r.Next + 1).Sub(r.Target)
	return (onward.Cross(at.Sub(r.Target)) > 0) != (onward.Cross(r.Point(r.Next-1).Sub(r.Target)) > 0) || onward.Dot(at.Sub(r.Target)) > 0
}

// CutAhead passes over stops while the straight way is clear and costs no more. In a
// throng few can touch a stop itself, so there a little more is allowed, but not far off a road.
func (r *Route) CutAhead(g *ground.Ground, at geom.Vec, step float64, thronged bool) {
	for range mostCuts {
		if !r.WalksOn() {
			return
		}
		after, dist := r.Point(r.Next+1), at.Dist(r.Target)
		if dist > g.Tolerance() && (!g.Leads(at, r.Spot(r.Next+1)) || g.Uneven && !r.mayCut(g, at, after, thronged || dist < step)) {
			return
		}
		r.skipTo(g, at, r.Next+1)
	}
}

// skipTo heads straight for a later point. The agent may still cross what the legs that it leaves out did.
func (r *Route) skipTo(g *ground.Ground, at geom.Vec, next int32) {
	ceiling := r.Ceiling
	for i := r.Next + 1; i < next; i++ {
		ceiling = max(ceiling, r.CeilingTo(i))
	}
	if r.HeadFor(next); ceiling > r.Ceiling {
		r.Ceiling = max(r.Ceiling, min(ceiling, g.Ceiling(at, r.Target)))
	}
}

func (r *Route) mayCut(g *ground.Ground, at, after geom.Vec, thronged bool) bool {
	dist, slack := at.Dist(r.Target), g.Tolerance()
	if length, enough := r.Target.Dist(after), float64(cutReach*g.Radius())+dist; length > enough {
		after = r.Target.Lerp(after, enough/length)
	}
	direct := g.Toll(at, after)
	if direct <= g.Least*(dist+r.Target.Dist(after)) {
		return true
	}
	foot := r.Foot(at)
	if thronged && (dist < besideReach*g.Radius() || g.Price(at) <= g.After(at, foot).Price(foot)) {
		slack = float64(g.Dear * min(g.Radius(), dist/2))
	}
	// One who has been pushed off a road has no need to go by the grass to its target either.
	toTarget := min(g.Toll(at, r.Target), g.Toll(at, foot)+g.After(at, foot).Toll(foot, r.Target))
	return direct <= toTarget+g.On(r.Spot(r.Next).Sheet).Toll(r.Target, after)+slack
}

// KeepAbreast passes over the stops that one has left behind who goes beside its route, as in a formation.
func (r *Route) KeepAbreast(g *ground.Ground, at geom.Vec) {
	next, _ := r.NearestLeg(r.Next, min(r.Next+lookBack, r.LastOnFoot()), at)
	if next > r.Next && g.Leads(at, r.Spot(next)) {
		r.skipTo(g, at, next)
	}
}

// Find leads an agent that has been pushed aside back to its route, if it has lost sight of its target,
// or stands on ground of a higher price than its route does. If it is thorough, it also does so if
// the straight way crosses dear ground. It is false if the route is out of sight.
func (r *Route) Find(g *ground.Ground, at geom.Vec, price float64, thorough bool) bool {
	r.Astray = false
	if g.CanWalk(at, r.Target) && (!g.HasDecks() || g.EndsOn(at, r.Spot(r.Next))) {
		if g.Uneven {
			r.keepToRoad(g, at, price, thorough)
		}
		return true
	}
	first, last := r.Next, min(r.Next+lookBack, r.LastOnFoot())
	for first > max(0, r.Next-lookBack) && !r.IsLink(first-1) && !r.IsLink(first-2) {
		first--
	}
	for _, last := range [...]int32{last, r.Next} {
		if next, foot := r.NearestLeg(first, last, at); r.Regain(g, at, next, foot) {
			return true
		}
	}
	return false
}

func (r *Route) keepToRoad(g *ground.Ground, at geom.Vec, price float64, thorough bool) {
	foot := r.Foot(at)
	lead := float64(rejoinLead*g.Radius()) + float64(foot.Dist(at)/2)
	if foot.Dist(at) < g.Tolerance() || foot.Dist(r.Target) <= lead {
		return
	}
	r.Via = foot.Lerp(r.Target, lead/foot.Dist(r.Target))
	if g.HasDecks() && !g.After(at, r.Via).Leads(r.Via, r.Spot(r.Next)) {
		return
	}
	if price > g.Least && price > g.After(at, r.Via).Price(r.Via) {
		r.Astray = g.MayWalk(at, r.Via, r.Ceiling)
	} else if thorough && g.Ceiling(at, r.Target) > max(r.Ceiling, g.Dear, price) {
		r.Astray = g.CanWalk(at, r.Via)
	}
}

// Regain heads the agent for a leg, whose nearest point is foot, if it has a straight way to that.
func (r *Route) Regain(g *ground.Ground, at geom.Vec, next int32, foot geom.Vec) bool {
	to := r.Point(next)
	ahead, _ := r.Walk(foot, next, min(foot.Dist(to), 4*g.Radius()))
	for i, via := range [...]geom.Vec{to, ahead, foot} {
		if (i == 0 || via != to && at.Dist(via) > g.Tolerance()) && g.MayWalk(at, via, r.CeilingTo(next)) &&
			g.After(at, via).EndsOn(via, r.Spot(next)) {
			r.HeadFor(next)
			r.Via, r.Astray = via, i > 0
			return true
		}
	}
	return false
}
