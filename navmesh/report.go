package navmesh

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// report finishes a path that has been begun, and returns the index of the goal that it leads to, or −1.
func (u *query) report(path *gridless.Path) int {
	if u.status == gridless.Failed {
		return -1
	}
	if path.Expanded = u.Meter.Spent; u.stage != nil {
		kept := len(u.steps)
		route := u.partialRoute()
		u.writeRoute(path, route, u.Frame.Out(route[len(route)-1].At))
		u.steps = u.steps[:kept]
		path.Finish(u.space, u.asked, gridless.OutOfBudget)
		return -1
	}
	a, status := &u.answer, u.status
	path.Goal = u.pointOf(a.goal)
	end := path.Goal
	if len(a.route) > 0 {
		if !a.asGiven {
			end = u.Frame.Out(a.route[len(a.route)-1].At)
		}
		u.writeRoute(path, a.route, end)
	} else {
		if !a.asGiven {
			end = u.Frame.Out(u.lookup.end)
		}
		u.writer.sheet = 0
		path.Points, path.Expanded = u.Straighten(append(u.lookup.appendTurns(u, append(path.Points, u.from)), end)), u.lookup.expanded
	}
	// The rim of a range falls a little short of it.
	if status == gridless.Nearest && u.asked.Range > 0 && u.setArea(a.goal).HoldsOn(u.writer.sheet, end) {
		status = gridless.Reached
	}
	u.finish(path, status)
	return int(a.goal)
}

// finish is [gridless.Path.Finish]. With slack, to price a path through terrain anew
// would add a third to a trip, so it takes the route's cost, which is the same to within the tolerance.
func (u *query) finish(path *gridless.Path, status gridless.Status) {
	if !u.Uneven || u.planner.slack == 0 {
		path.Finish(u.space, u.asked, status)
		return
	}
	path.Status, path.Cost, path.Length = status, float64(u.answer.walk*u.Frame.Step), 0
	for _, deck := range path.Decks {
		path.Heights = append(path.Heights, u.space.Snapshot().On(deck).Height())
	}
	jumps := path.Jumps
	for i := range len(path.Points) - 1 {
		if len(jumps) > 0 && jumps[0].Index == i {
			jumps = jumps[1:]
		} else {
			path.Length += path.Points[i].Dist(path.Points[i+1])
		}
	}
}

// partialRoute returns the most promising route of a query that has not finished.
// It may append to the query's steps, and changes nothing else that a later stage reads.
func (u *query) partialRoute() []search.Step {
	first, engine := len(u.steps), u.engine
	switch {
	case len(u.answer.route) > 0:
		return u.answer.route
	case u.stage == &u.router && u.router.isLanding:
		u.steps = append(u.steps, u.steps...)
	case u.stage == &u.router:
		u.steps = u.router.AppendRoute(u.steps)
	case engine == &u.polyanya && u.Best.From != none:
		u.steps = engine.AppendRoute(u.steps, u.Best)
	case engine != nil && u.Partial.From != none:
		u.steps = engine.AppendRoute(u.steps, u.Partial)
	case engine == nil:
		u.headForGoal()
	}
	if len(u.steps) == first {
		u.steps = append(u.steps, search.Step{At: u.Frame.In(u.from), Corner: none, Face: none})
	}
	route := u.steps[first:]
	u.steps = u.straightener.Append(u.steps, &u.Ground, route)
	return u.steps[first+len(route):]
}

// headForGoal appends a route toward the goal, when all the work so far has gone
// into finding where a walk may end. It makes at most as many expansions again.
func (u *query) headForGoal() {
	scout := u.planner.newQuery(u.version)
	defer scout.Drop()
	scout.Ground.Set(u.space, u.site, u.links, u.Rules)
	scout.Goals.Clear()
	scout.Goals.Anchors = append(scout.Goals.Anchors, search.Circle{At: u.Frame.In(u.pointOf(u.goals.first))})
	scout.Starts, scout.Meter, scout.KeepsPartial, scout.Everywhere = u.origins, search.Meter{Limit: u.Meter.Spent}, true, true
	scout.beginFine(math.Inf(1))
	if scout.engine.Run(); scout.Partial.From != none {
		u.steps = scout.engine.AppendRoute(u.steps, scout.Partial)
	}
}
