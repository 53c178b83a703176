package navmesh

import (
	"fmt"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/internal/resolve"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A goalList is the stage that turns the goals that the caller named into places where a walk may end. They are resolved a batch at a
// time, nearest first, and only while one that is left could beat the answer.
type goalList struct {
	given []Goal
	only  [1]Goal
	// isQuery is set if the one goal is the query's own, and so counts the way on to a centroid.
	isQuery bool
	// pending is keyed by what a way to each costs at least.
	pending queue.Queue
	// first is the goal that was resolved first.
	first int32
	// wanted is the size of this batch, of which found can be reached. owed is work not yet put on the meter.
	wanted, found, owed int
	// flooded, once sifted is set, holds all that can be reached for the answer's cost.
	flooded lattice.Box
	sifted  bool
	// until, if over 0, is the reading of the meter at which the flood for that gives up.
	until int

	area  resolve.Area
	spots []mesh.Spot
}

const (
	// firstBatch is the number of goals that are searched for first. Each later batch is so many times larger.
	firstBatch = 4
	// expansionsPerGoal is about what resolving a building costs.
	expansionsPerGoal = 64
)

func (g *goalList) list(u *query, only Goal, many []Goal) error {
	g.pending.Clear()
	g.only[0], g.given, g.isQuery = only, many, many == nil
	g.first, g.wanted, g.found, g.owed, g.sifted, g.until = 0, firstBatch, 0, 0, false, 0
	if len(many) <= firstBatch*firstBatch && u.baked != nil {
		g.wanted = firstBatch * firstBatch
	}
	u.Goals.Clear()
	if g.isQuery {
		g.given = g.only[:]
		g.pending.Push(0, 0)
		return nil
	}
	if len(many) >= queue.Limit {
		return fmt.Errorf("navmesh: there are %d goals; there may be at most %d", len(many), queue.Limit-1)
	}
	u.Heuristic.AimFrom(&u.Ground, u.Frame.In(u.from))
	for i, goal := range many {
		around, ok := u.circleOf(goal)
		if !ok {
			return fmt.Errorf("navmesh: goal %d: %w: %v is no collider of the planner's snapshot", i, collider.ErrStale, goal.Target)
		}
		if u.sheetOf(int32(i)) < 0 {
			return fmt.Errorf("navmesh: goal %d: %w: %v is no deck of the planner's snapshot", i, collider.ErrStale, goal.Deck)
		}
		if !around.At.IsFinite() {
			return fmt.Errorf("navmesh: goal %d is %v; coordinates must be finite", i, goal.To)
		}
		bound := u.Heuristic.At(around.At) - float64(around.Radius*u.Least)
		if !(bound > 0) {
			bound = 0
		}
		g.pending.Push(bound, int32(i))
	}
	return nil
}

// circleOf returns a circle that holds every end of a walk to a goal, or false if its target is stale.
func (u *query) circleOf(goal Goal) (search.Circle, bool) {
	at, radius := goal.To, u.asked.Range
	if goal.Target != (collider.ID{}) {
		shape, ok := u.space.Snapshot().Collider(goal.Target)
		if !ok {
			return search.Circle{}, false
		}
		// Curves act up to 2% larger.
		bounds := shape.Bounds()
		at, radius = bounds.Center(), float64(1.02*(float64(bounds.Diagonal()/2)+max(radius, u.space.Radius())))
	}
	if at.IsFinite() {
		at = u.Frame.In(at)
	}
	return search.Circle{At: at, Radius: radius/u.Frame.Step + 2*lattice.Tolerance}, true
}

// pointOf returns, in world units, a goal's To or its target's centroid.
func (u *query) pointOf(index int32) geom.Vec {
	goal := &u.goals.given[index]
	if goal.Target == (collider.ID{}) || u.goals.isQuery {
		return goal.To
	}
	centroid, _ := u.space.Snapshot().Centroid(goal.Target)
	return centroid
}

// deckOf returns the deck that a goal is on, and sheetOf its number.
func (u *query) deckOf(index int32) collider.ID {
	goal := &u.goals.given[index]
	if goal.Target == (collider.ID{}) {
		return goal.Deck
	}
	return u.space.Snapshot().DeckOf(goal.Target)
}

func (u *query) sheetOf(index int32) int32 { return u.items.SheetOf(u.deckOf(index)) }

// advance fills a batch, and starts a search for it.
func (g *goalList) advance(u *query) stage {
	if g.until > 0 && !g.sift(u) {
		return g
	}
	for ; ; g.owed-- {
		for g.owed == 0 && g.found < g.wanted && g.pending.Len() > 0 {
			g.resolveNext(u)
		}
		if g.owed == 0 {
			break
		}
		if !u.Meter.Spend() {
			return g
		}
	}
	switch {
	case g.found > 0:
		// A bake may answer at once, and leave this stage the next.
		if next := u.search(); next != g {
			return next
		}
		return g.advance(u)
	case u.answer.cost < math.Inf(1):
		return nil
	default:
		return u.scan.begin(u)
	}
}

func (g *goalList) resolveNext(u *query) {
	bound, index := g.pending.Pop()
	if bound*(1+u.planner.slack) >= u.answer.cost {
		g.pending.Clear()
		return
	}
	if len(g.given) == g.pending.Len()+1 {
		g.first = index
	}
	if g.sifted {
		if around, _ := u.circleOf(g.given[index]); g.flooded.Rect().Nearest(around.At).Dist(around.At) > around.Radius {
			return
		}
	}
	pieces := len(u.Goals.Pieces)
	if u.addGoal(index); len(u.Goals.Pieces) > pieces {
		g.found++
	}
	// The first batch is part of setting out, unless it has to be made up with more.
	if u.baked == nil && len(g.given)-g.pending.Len() > firstBatch {
		if g.owed = 1; g.given[index].Target != (collider.ID{}) || u.asked.Range > 0 {
			g.owed = expansionsPerGoal
		}
	}
}

// next goes on to the goals that are left, after a search for some.
func (g *goalList) next(u *query) stage {
	if u.answer.cost == math.Inf(1) {
		u.status = gridless.Failed
		return nil
	}
	if g.pending.Len() == 0 {
		return nil
	}
	u.Goals.Clear()
	g.found, g.wanted = 0, firstBatch*g.wanted
	// One cheap region anywhere makes the goals' bounds weak. A flood knows better, if the answer is near.
	if u.Uneven && g.wanted == firstBatch*firstBatch {
		u.beginSweep(u.answer.cost)
		g.until = u.Meter.Spent + min(g.pending.Len(), 256)*expansionsPerGoal/4
	}
	return g
}

// sift floods as far as the answer's cost, to rule out the goals that are left. It is false if the meter stops it.
func (g *goalList) sift(u *query) bool {
	done, overdue := u.runUntil(&u.wavefront, g.until)
	if !done && !overdue {
		return false
	}
	if done {
		g.sifted, g.flooded = true, u.Bounds(u.origins[0].Face)
		for _, beam := range u.wavefront.Beams() {
			g.flooded = g.flooded.Union(u.Bounds(beam.Face))
		}
	}
	g.until, u.Everywhere = 0, false
	return true
}

// addGoal adds the places where a walk to a goal may end.
func (u *query) addGoal(index int32) {
	target := u.goals.given[index].Target
	if u.asked.Range > 0 {
		u.addRange(index)
	} else if resolve.IsBuilding(u.space, target) {
		u.addBuilding(index, u.goals.isQuery)
	} else {
		u.addPoint(index)
	}
}

func (u *query) addPoint(index int32) {
	first := len(u.Goals.Pieces)
	u.Goals.Pieces = u.resolver.AppendPoint(u.Goals.Pieces, index, u.sheetOf(index), u.Frame.In(u.pointOf(index)))
	for _, end := range u.Goals.Pieces[first:] {
		u.Goals.Anchors = append(u.Goals.Anchors, search.Circle{At: end.A})
	}
}

func (u *query) addBuilding(index int32, toCentre bool) {
	first, centre := len(u.Goals.Pieces), u.Frame.In(u.pointOf(index))
	u.Goals.Pieces = u.resolver.AppendBuilding(u.Goals.Pieces, u.space, index, u.goals.given[index].Target)
	if u.Goals.Anchor(first, centre); toCentre && len(u.Goals.Pieces) > first {
		// What is left counts as open ground does or, where that is all there is, as the rules price it.
		u.Goals.Anchors[len(u.Goals.Anchors)-1].Radius, u.Goals.Centre, u.Goals.CentrePrice = 0, centre, 1
		if !u.Uneven {
			u.Goals.CentrePrice = u.Least
		}
	}
}

// setArea readies the area within range of a goal.
func (u *query) setArea(index int32) *resolve.Area {
	q := u.asked
	q.From, q.To, q.Target = u.from, u.pointOf(index), u.goals.given[index].Target
	q.ToDeck = u.deckOf(index)
	u.goals.area.Set(u.space, q)
	return &u.goals.area
}

func (u *query) addRange(index int32) {
	area, first := u.setArea(index), len(u.Goals.Pieces)
	for _, start := range u.Starts {
		u.Goals.Pieces = u.resolver.AppendInside(u.Goals.Pieces, index, area, start)
	}
	if len(u.Goals.Pieces) == first {
		for _, link := range u.links.All() {
			u.Goals.Pieces = u.resolver.AppendInside(u.Goals.Pieces, index, area, link.Exit)
		}
		u.Goals.Pieces = u.resolver.AppendRim(u.Goals.Pieces, index, area)
	}
	core, _ := area.Bounds()
	u.Goals.Anchor(first, core.Center())
}
