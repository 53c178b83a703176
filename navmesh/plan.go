package navmesh

import (
	"math"

	"github.com/gridless/gridless/navmesh/internal/search"
	"github.com/gridless/gridless/navmesh/internal/wavefront"
)

// terrainSlack is the least slack of a route through terrain: a little under the 1% that is promised.
const terrainSlack = 0.008

// search returns the first stage of the search for a batch of goals.
func (u *query) search() stage {
	u.Goals.Sort(u.Mesh)
	if u.baked != nil && u.Watch == nil && u.lookup.answer(u) {
		return u.goals.next(u)
	}
	if u.probe.begin(u) {
		return &u.probe
	}
	return u.router.begin(u)
}

// wanted returns the cost under which a way would put the answer over its bound.
func (u *query) wanted() float64 {
	slack := u.planner.slack
	if search.ChangesPrice(u.answer.route) {
		slack = max(slack, terrainSlack)
	}
	return u.answer.cost / (1 + slack)
}

// beginFine starts a search of the mesh that nothing prunes, for a way under a bound.
func (u *query) beginFine(bound float64) {
	if u.Uneven {
		u.beginWavefront(bound)
	} else {
		u.beginPolyanya(u.Least, 0, bound)
	}
}

// beginPolyanya starts a search of the ground that has one price.
func (u *query) beginPolyanya(price, weight, bound float64) {
	u.Heuristic.Aim(&u.Ground, &u.Goals, price)
	u.polyanya.Rate, u.polyanya.Mixed, u.polyanya.Slack = price, u.Uneven, weight
	u.beginEngine(&u.polyanya, bound)
}

func (u *query) beginWavefront(bound float64) {
	u.Heuristic.Aim(&u.Ground, &u.Goals, u.Least)
	u.wavefront.Guide, u.wavefront.KeepsBeams = nil, false
	u.beginEngine(&u.wavefront, bound)
}

// beginSweep starts a search in every direction, up to a cost.
func (u *query) beginSweep(limit float64) {
	u.Heuristic.Clear(0)
	u.Best, u.Everywhere = search.NoEnding(limit), true
	u.wavefront.Guide, u.wavefront.KeepsBeams = nil, true
	u.wavefront.Begin(&u.Problem)
}

func (u *query) beginEngine(engine search.Engine, bound float64) {
	u.Best, u.Partial, u.engine = search.NoEnding(bound), search.NoEnding(math.Inf(1)), engine
	engine.Begin(&u.Problem)
}

// runUntil runs an engine, but not past a reading of the meter.
func (u *query) runUntil(engine search.Engine, until int) (done, overdue bool) {
	limit := u.Meter.Limit
	u.Meter.Limit = min(limit, until)
	done = engine.Run()
	u.Meter.Limit = limit
	return done, !done && u.Meter.Spent >= until
}

// conclude takes what the engine has found, if anything, and goes on to the goals that are left.
func (u *query) conclude() stage {
	if u.Best.From != none {
		u.steps = u.engine.AppendRoute(u.steps[:0], u.Best)
		_, isApproximate := u.engine.(*wavefront.Engine)
		u.offerRoute(isApproximate, u.Best.Goal)
	}
	u.engine = nil
	return u.goals.next(u)
}

// offerRoute makes the steps the answer if they beat it. They end on a piece of the goals, if that is known.
func (u *query) offerRoute(straighten bool, piece int32) {
	route, last := u.steps, u.steps[len(u.steps)-1]
	end := last.At
	if straighten {
		u.steps = u.straightener.Append(u.steps, &u.Ground, route)
		route = u.steps[len(route):]
	}
	if piece == none {
		piece = u.Goals.NearestOn(u.Mesh, last.Face, end)
	}
	walk := u.RouteCost(route)
	if cost := walk + u.Goals.Remainder(end); cost < u.answer.cost {
		u.answer = answer{append(u.answer.route[:0], route...), cost, walk, u.Goals.Pieces[piece].Goal, u.Goals.Pieces[piece].AsGiven}
	}
}
