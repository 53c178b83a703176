package corridor

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A Route is one agent's way: the stops of a corridor from Next to Last, and then
// its own End. With no corridor it leads straight there.
type Route struct {
	// Target is the next point, and Beyond the length from there to the end.
	Target geom.Vec
	Beyond float64
	End    geom.Vec
	// While the target is out of sight, or dear to go straight to, the agent is Astray and heads for Via.
	Via    geom.Vec
	Astray bool
	// InSight is set while the agent is known to have a straight way to the target.
	InSight bool
	// Boards is set if a link begins at the target.
	Boards     bool
	Next, Last int32
	Corridor   *Corridor
	From       geom.Vec // where a route with no corridor began
	// Ceiling is the price of the dearest ground that it crosses here, and EndCeiling that of its last leg.
	Ceiling, EndCeiling float64
	// The sheets of its From, its End and its Anchor.
	FromSheet, EndSheet, AnchorSheet int32
	// Version is that of the world whose edits it has been held against.
	Version int64

	// Goal is the point that it leads toward, and Searched the one that it was planned for.
	Goal, Searched geom.Vec
	// Anchor is where the way to the goal ends. So does the route, unless it leads on to a place.
	Anchor geom.Vec
	Outcome
}

// Point returns a stop of the route, its end after those, or its beginning before.
func (r *Route) Point(i int32) geom.Vec {
	switch {
	case i > r.Last:
		return r.End
	case r.Corridor == nil:
		return r.From
	}
	return r.Corridor.Stops[max(i, 0)].At
}

// Spot is Point with its sheet.
func (r *Route) Spot(i int32) ground.Spot {
	switch {
	case i > r.Last:
		return ground.Spot{At: r.End, Sheet: r.EndSheet}
	case r.Corridor == nil:
		return ground.Spot{At: r.From, Sheet: r.FromSheet}
	}
	return r.Corridor.Stops[max(i, 0)].Spot
}

// AnchorSpot returns the Anchor with its sheet.
func (r *Route) AnchorSpot() ground.Spot { return ground.Spot{At: r.Anchor, Sheet: r.AnchorSheet} }

// Sees reports whether one may walk straight to the target.
func (r *Route) Sees(g *ground.Ground, at geom.Vec) bool {
	return g.MayWalk(at, r.Target, r.Ceiling) && (!g.HasDecks() || g.EndsOn(at, r.Spot(r.Next)))
}

// IsOpenTo reports whether the legs from the target on to a point can be walked. Edits are held only against
// those ahead of an agent, and it may have been pushed back since.
func (r *Route) IsOpenTo(g *ground.Ground, last int32) bool {
	for i := r.Next; i < last; i++ {
		if from := r.Spot(i); !g.On(from.Sheet).CanWalk(from.At, r.Point(i+1)) {
			return false
		}
	}
	return true
}

// GroundAt returns the ground under a point of the leg that leads to another.
func (r *Route) GroundAt(g *ground.Ground, next int32, p geom.Vec) *ground.Ground {
	if !g.HasDecks() {
		return g
	}
	if r.IsLink(next - 1) {
		return g.On(r.Spot(next).Sheet)
	}
	from := r.Spot(next - 1)
	return g.On(from.Sheet).After(from.At, p)
}

// GroundAhead is Ahead, with the ground under that point.
func (r *Route) GroundAhead(g *ground.Ground, at geom.Vec, length float64) (geom.Vec, *ground.Ground) {
	p, next := r.Walk(at, r.Next, max(0, length))
	if next == r.Next {
		return p, g.After(at, p)
	}
	return p, r.GroundAt(g, next, p)
}

// Aim returns the point to walk toward.
func (r *Route) Aim() geom.Vec {
	if r.Astray {
		return r.Via
	}
	return r.Target
}

// IsLink reports whether a link leads from a point to the next.
func (r *Route) IsLink(i int32) bool { return i >= 0 && i <= r.Last && r.Corridor.Stops[i].rides() }

// WalksOn reports whether the route goes on from the target on foot.
func (r *Route) WalksOn() bool { return r.Next <= r.Last && !r.Boards }

// LastOnFoot returns the point at which the route ends, or takes its next link.
func (r *Route) LastOnFoot() int32 {
	i := r.Next
	for i <= r.Last && !r.IsLink(i) {
		i++
	}
	return i
}

// RidesLater reports whether a link lies ahead.
func (r *Route) RidesLater() bool { return r.LastOnFoot() <= r.Last }

// CeilingTo returns the price of the dearest ground on the leg to a point.
func (r *Route) CeilingTo(i int32) float64 {
	if i > r.Last {
		return r.EndCeiling
	}
	return r.Corridor.Stops[i].Ceiling
}

// HeadFor makes a point the target.
func (r *Route) HeadFor(next int32) {
	r.Next, r.Target, r.Ceiling = next, r.Point(next), r.CeilingTo(next)
	r.Beyond, r.Astray, r.InSight, r.Boards = 0, false, false, r.IsLink(next)
	if next <= r.Last {
		stops := r.Corridor.Stops
		r.Beyond = stops[next].ToGo - stops[r.Last].ToGo + stops[r.Last].At.Dist(r.End)
	}
}

// Along returns the route that follows a corridor from a stop to its goal.
func Along(k *Corridor, next int32) Route {
	final := int32(len(k.Stops) - 1)
	end := &k.Stops[final]
	r := Route{
		Corridor: k, Last: final - 1, End: end.At, EndCeiling: end.Ceiling, Version: k.Version,
		Goal: k.Point, Searched: k.Point, Anchor: end.At, Outcome: k.Outcome, EndSheet: end.Sheet, AnchorSheet: end.Sheet,
	}
	if final == 0 || r.IsLink(final-1) {
		r.Last = final
	}
	r.HeadFor(next)
	return r
}

// GoStraight replaces the way, but not what it knows of its goal.
func (r *Route) GoStraight(g *ground.Ground, from geom.Vec, to ground.Spot) {
	r.Corridor, r.Last, r.EndCeiling = nil, -1, g.Ceiling(from, to.At)
	r.From, r.FromSheet, r.End, r.EndSheet = from, g.Sheet(), to.At, to.Sheet
	r.HeadFor(0)
}

// NearestLeg is that function for the points of the route from first to last.
func (r *Route) NearestLeg(first, last int32, p geom.Vec) (next int32, foot geom.Vec) {
	least, from := math.Inf(1), r.Point(first-1)
	for i := first; i <= last; i++ {
		to := r.Point(i)
		if !r.IsLink(i - 1) {
			near := geom.Segment{A: from, B: to}.Nearest(p)
			if dist := p.Dist(near); dist <= least {
				next, foot, least = i, near, dist
			}
		}
		from = to
	}
	if math.IsInf(least, 1) {
		return last, from
	}
	return next, foot
}

// Foot returns the point of the present leg that is nearest to p.
func (r *Route) Foot(p geom.Vec) geom.Vec {
	if r.IsLink(r.Next - 1) {
		return r.Target
	}
	return geom.Segment{A: r.Point(r.Next - 1), B: r.Target}.Nearest(p)
}

// Walk returns where a walk of some length ends that goes to a point of the
// route and on along it, and the point that is then next. It takes no link.
func (r *Route) Walk(from geom.Vec, next int32, length float64) (geom.Vec, int32) {
	for ; ; next++ {
		to := r.Point(next)
		dist := from.Dist(to)
		if dist > length {
			return from.Lerp(to, length/dist), next
		}
		if next > r.Last || r.IsLink(next) {
			return to, next
		}
		from, length = to, length-dist
	}
}

// Ahead returns the point that lies some length along the route of one who is at a point.
func (r *Route) Ahead(at geom.Vec, length float64) geom.Vec {
	p, _ := r.Walk(at, r.Next, max(0, length))
	return p
}

// ToGo returns the length of what is left.
func (r *Route) ToGo(at geom.Vec) float64 { return at.Dist(r.Target) + r.Beyond }

// CostToGo returns about what that costs.
func (r *Route) CostToGo(g *ground.Ground, at geom.Vec) float64 {
	cost := g.Toll(at, r.Target)
	if r.Next <= r.Last {
		stops := r.Corridor.Stops
		cost += stops[r.Next].Cost - stops[r.Last].Cost + g.On(stops[r.Last].Sheet).Toll(stops[r.Last].At, r.End)
	}
	return cost
}

// plannedCost is CostToGo as it was when the route was planned, which takes no look at the ground.
func (r *Route) plannedCost(g *ground.Ground, at geom.Vec) float64 {
	if r.Next == 0 || r.Next > r.Last || r.End != r.Anchor {
		return r.CostToGo(g, at)
	}
	from, to := &r.Corridor.Stops[r.Next-1], &r.Corridor.Stops[r.Next]
	return to.Cost + float64((from.Cost-to.Cost)*(at.Dist(to.At)/max(from.ToGo-to.ToGo, g.Tolerance())))
}

// Append appends the points that are yet to be passed.
func (r *Route) Append(points []geom.Vec) []geom.Vec {
	for i := r.Next; i <= r.Last+1; i++ {
		points = append(points, r.Point(i))
	}
	return points
}

// Trail returns the route's corridor, or else its straight way in the room given.
// It reads only what stays put while agents move, so others may call it then.
func (r *Route) Trail(room *[2]Stop) []Stop {
	if r.Corridor != nil {
		return r.Corridor.Stops
	}
	*room = [2]Stop{{Spot: r.Spot(-1), ToGo: r.From.Dist(r.End)}, {Spot: r.Spot(0)}}
	return room[:]
}

// MoveEnd repairs a route for a new end, if that is in sight of where the route ends or of the point before.
func (r *Route) MoveEnd(g *ground.Ground, at geom.Vec, end ground.Spot) bool {
	final := r.Last
	if r.Corridor != nil {
		final = int32(len(r.Corridor.Stops) - 1)
	}
	for last := r.Last; last <= min(final, r.Last+1); last++ {
		from, under := at, g
		if last >= r.Next {
			from, under = r.Point(last), g.On(r.Spot(last).Sheet)
		}
		if last > r.Last && from != r.End {
			break // the end has been moved before
		}
		if !under.MayLead(from, end, r.EndCeiling) {
			continue
		}
		if last < r.Next {
			r.GoStraight(g, at, end)
			return true
		}
		astray := r.Astray && r.Next <= r.Last
		r.Last, r.End, r.EndSheet, r.EndCeiling = last, end.At, end.Sheet, under.Ceiling(from, end.At)
		r.HeadFor(r.Next)
		r.Astray = astray
		return true
	}
	return false
}
