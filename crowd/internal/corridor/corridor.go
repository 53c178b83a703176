// Package corridor is the ways that agents follow: a planner's path, which many share; each
// agent's own place on that; and how both are held against edits. It knows nothing of other agents.
package corridor

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A Corridor is a planner's path, which any number of agents follow. It never changes, so clones share it.
type Corridor struct {
	Stops []Stop
	Destination
	Outcome
	// Class names the ground that it was planned on, and Version the version of the world.
	Class   int32
	Version int64
	// blocks bound its legs, blockLegs at a time.
	blocks []geom.Rect
}

const blockLegs = 16

// A Destination is what a search is for.
type Destination struct {
	Point  geom.Vec
	Deck   collider.ID
	Target collider.ID
	Reach  float64
	Sight  *collider.Mover
}

// An Outcome is how near a way comes to its goal.
type Outcome struct {
	Reached bool
	Short   float64 // how far its end is from the goal
}

// A Stop is a point of a corridor.
type Stop struct {
	// Spot has the sheet of the leg that leaves it.
	ground.Spot
	ToGo, Cost float64     // the length from here to the end, and its cost
	Ceiling    float64     // the dearest ground on the walk to here
	Link       collider.ID // the link to the next stop, if that is not walked to
}

func (s *Stop) rides() bool { return s.Link != collider.ID{} }

// New makes a corridor of a path. A leg that can't be taken on this ground, as of a
// path from an older one, is left with no cost, so that [Journal.Breaks] finds it dearer.
func New(g *ground.Ground, path *gridless.Path, to Destination, out Outcome, class int32, version int64) *Corridor {
	k := &Corridor{Stops: make([]Stop, len(path.Points)), Destination: to, Outcome: out, Class: class, Version: version}
	for i, p := range path.Points {
		k.Stops[i].Spot = ground.Spot{At: p, Sheet: sheetAt(g, path, i)}
	}
	for _, jump := range path.Jumps {
		k.Stops[jump.Index].Link = jump.Link
	}
	for i := len(k.Stops) - 1; i > 0; i-- {
		from, to := &k.Stops[i-1], &k.Stops[i]
		length, cost := from.At.Dist(to.At), 0.0
		if from.rides() {
			cost = g.Fare(from.Link, from.Spot, to.Spot)
		} else {
			cost, to.Ceiling = g.On(from.Sheet).Survey(from.At, to.At)
		}
		from.ToGo, from.Cost = to.ToGo+length, to.Cost
		if !math.IsInf(cost, 1) {
			from.Cost += cost
		}
	}
	k.bound()
	return k
}

func sheetAt(g *ground.Ground, path *gridless.Path, i int) int32 {
	if len(path.Decks) == 0 {
		return 0
	}
	return g.SheetOf(path.Decks[i])
}

func (k *Corridor) bound() {
	k.blocks = make([]geom.Rect, (len(k.Stops)+blockLegs-2)/blockLegs)
	for i := range k.blocks {
		stops := k.Stops[i*blockLegs : min((i+1)*blockLegs+1, len(k.Stops))]
		block := geom.BoundsOf(stops[0].At)
		for _, s := range stops {
			block = block.Union(geom.Rect{Min: s.At, Max: s.At})
		}
		k.blocks[i] = block
	}
}

// Complete walks the last bit of a path straight, since a grid's ends at a node, and returns how near it then comes.
func Complete(g *ground.Ground, path *gridless.Path, to Destination) Outcome {
	end, reached := path.Points[len(path.Points)-1], path.Status == gridless.Reached
	if to.Reach > 0 && reached {
		return Outcome{Reached: true}
	}
	g = g.On(sheetAt(g, path, len(path.Points)-1))
	if !reached && g.Sheet() != g.SheetOf(to.Deck) || !g.Has(g.SheetOf(to.Deck)) {
		return Outcome{Short: math.MaxFloat32} // over or under its goal is nowhere near
	}
	shortOf := func(p geom.Vec) float64 {
		if to.Target != (collider.ID{}) {
			return g.Gap(p, to.Target)
		}
		return p.Dist(to.Point)
	}
	short := shortOf(end)
	if reached && short > g.Tolerance() {
		last, _, _ := g.Cast(end, to.Point)
		if left := shortOf(last); left < short && g.CanWalk(end, last) {
			path.Points, short = append(path.Points, last), left
			if len(path.Decks) > 0 {
				path.Decks = append(path.Decks, g.DeckOf(g.After(end, last).Sheet()))
			}
		}
	}
	return Outcome{reached, min(short, math.MaxFloat64)}
}

// Tighten draws the corners of a path on even ground in to the walls. A grid's lie on its nodes, wide of those.
func Tighten(g *ground.Ground, path *gridless.Path) {
	if g.Uneven || g.HasDecks() || len(path.Jumps) > 0 {
		return
	}
	for i, p := 1, path.Points; i < len(p)-1; i++ {
		p[i] = slide(g, p[i], p[i+1], p[i-1])
		p[i] = slide(g, p[i], p[i-1], p[i+1])
	}
}

// slide moves a corner a little along one of its legs, while the other leg's far end stays in sight.
func slide(g *ground.Ground, corner, along, other geom.Vec) geom.Vec {
	way, reach := along.Sub(corner).Unit(), min(corner.Dist(along)/2, g.Radius())
	for range 4 {
		if next := corner.Add(way.Scale(reach)); g.Clear(other, next) && g.Clear(next, along) {
			corner = next
		}
		reach /= 2
	}
	return corner
}

// NearestLeg returns the point nearest p on a walk through stops, and the index of
// the stop that follows it. Links are left out.
func NearestLeg(stops []Stop, p geom.Vec) (next int32, foot geom.Vec) {
	foot = stops[0].At
	least, skip := p.Dist(foot), math.Inf(1)
	for i := 1; i < len(stops); i++ {
		from, to := &stops[i-1], &stops[i]
		if to.ToGo > skip {
			continue
		}
		near := to.At
		if !from.rides() {
			near = geom.Segment{A: from.At, B: to.At}.Nearest(p)
		}
		if dist := p.Dist(near); dist <= least {
			next, foot, least = int32(i), near, dist
		}
		// Nothing within this much of the walk can be nearer.
		skip = to.ToGo - (p.Dist(to.At) - least)
	}
	return next, foot
}

// WalkOn returns where a walk of some length through stops ends. It takes no link.
func WalkOn(stops []Stop, from geom.Vec, length float64) geom.Vec {
	for _, s := range stops {
		dist := from.Dist(s.At)
		if dist > length {
			return from.Lerp(s.At, length/dist)
		}
		from, length = s.At, length-dist
		if s.rides() {
			break
		}
	}
	return from
}

// Recent holds the corridors that others may join, the last used first.
type Recent [64]*Corridor

// Use opens a corridor to others, or notes that one has had use of it.
func (r *Recent) Use(k *Corridor) {
	i := slices.Index(r[:], k)
	if i < 0 {
		i = len(r) - 1
	}
	copy(r[1:i+1], r[:i])
	r[0] = k
}

// Drop closes a corridor to others.
func (r *Recent) Drop(k *Corridor) {
	_ = slices.DeleteFunc(r[:], func(other *Corridor) bool { return other == k })
}

// Nearest returns the few that are fit, and begin nearest to a point. Nils follow them.
func (r *Recent) Nearest(p geom.Vec, fits func(*Corridor) bool) (best [4]*Corridor) {
	var dists [len(best)]float64
	for _, k := range r {
		if k == nil || !fits(k) {
			continue
		}
		dist := k.Stops[0].At.Dist(p)
		for i := 0; i < len(best) && k != nil; i++ {
			if best[i] == nil || dist < dists[i] {
				best[i], k = k, best[i]
				dists[i], dist = dist, dists[i]
			}
		}
	}
	return best
}

// LeadInto puts before a path the walk to its start: straight if that may be, and else by a corner. Its cost is +Inf if it can't be walked.
func LeadInto(path *gridless.Path, g *ground.Ground, at, corner geom.Vec, ceiling float64) {
	start := ground.Spot{At: path.Points[0], Sheet: sheetAt(g, path, 0)}
	lead := []Stop{{Spot: ground.Spot{At: at, Sheet: g.Sheet()}}, {Spot: start}}
	if !g.MayLead(at, start, ceiling) {
		lead = slices.Insert(lead, 1, Stop{Spot: ground.Spot{At: corner, Sheet: g.After(at, corner).Sheet()}})
	}
	for i := range lead[1:] {
		path.Cost += legCost(g, &lead[i], &lead[i+1])
		path.Points = slices.Insert(path.Points, i, lead[i].At)
		if len(path.Decks) > 0 {
			path.Decks = slices.Insert(path.Decks, i, g.DeckOf(lead[i].Sheet))
		}
	}
	for i := range path.Jumps {
		path.Jumps[i].Index += len(lead) - 1
	}
}
