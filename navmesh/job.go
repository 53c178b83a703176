package navmesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/queue"
)

const none = mesh.None

// A job is one query's state, and keeps its memory for the next. It measures
// in lattice units.
type job struct {
	*version
	rules *collider.Rules
	// watch, if set, is told of each face that the search enters.
	watch func(face int32)
	// forbidding is set if the rules forbid something that the world has.
	forbidding bool
	// expanded counts up to budget.
	expanded, budget int

	starts []mesh.Spot
	wishes []wish
	goals
	open  queue.Queue
	marks []mark
	stamp uint32

	// trail holds the points at which paths turn. best is the end of the best so far.
	trail []turn
	best  ending
	// hope is the point nearest to a goal that a search with a budget has seen.
	hope ending

	exact    exactSearch
	weighted weightedSearch
	survey   survey
	lookup   lookup

	spots     []mesh.Spot
	stretches []mesh.Stretch
	route     []turn
	// scratch is the path of a question that returns none.
	scratch gridless.Path
}

// A wish is one of the goals that the caller named.
type wish struct {
	Goal
	// at is To, or the target's centroid, which is in To too.
	at geom.Vec
}

// A mark is a search's note on a half-edge, good if it bears the current stamp.
type mark struct {
	stamp uint32
	value int32
}

// A turn is a point of a path, with the cost of getting there.
type turn struct {
	at   geom.Vec
	cost float64
	// before is the previous turn. edge is the corner or the border that this one is on.
	before, edge int32
	// link is the index of the link that leads here from the previous turn.
	link int32
}

// An ending is a straight walk from a turn.
type ending struct {
	at geom.Vec
	// cost is what endings are judged by; walk is the part of it spent on getting there.
	cost, walk float64
	turn, goal int32
}

// run answers a query, or one for the nearest of many goals, and returns the goal's index.
func (j *job) run(v *version, path *gridless.Path, q gridless.Query, many []Goal) (int, error) {
	start, status, err := j.solve(v, path, q, many)
	if status == gridless.Failed {
		return -1, err
	}
	return j.answer(path, q, start, status), nil
}

// solve begins the path, and finds the best ending unless it fails or runs out of budget.
func (j *job) solve(v *version, path *gridless.Path, q gridless.Query, many []Goal) (start geom.Vec, status gridless.Status, err error) {
	if many != nil {
		q.To, q.Target = geom.Vec{}, collider.ID{}
	}
	start, ok, err := j.begin(v, path, q)
	if err == nil {
		err = j.readWishes(Goal{path.Goal, q.Target}, many)
	}
	if err != nil || !ok {
		return start, gridless.Failed, err
	}
	if status = j.chooseGoals(many == nil); status == gridless.Failed || status == gridless.OutOfBudget {
		return start, status, nil
	}
	if j.search(); j.expanded > j.budget {
		status = gridless.OutOfBudget
	} else if j.best.turn == none {
		status = gridless.Failed
	}
	return start, status, nil
}

// answer finishes the path of a query that has been solved, and returns the goal's index.
func (j *job) answer(path *gridless.Path, q gridless.Query, start geom.Vec, status gridless.Status) int {
	end, finish, index := j.hope, j.Frame.Out(j.hope.at), -1
	if status != gridless.OutOfBudget {
		goal := &j.list[j.best.goal]
		end, finish, index, path.Goal = j.best, j.Frame.Out(j.best.at), int(goal.wish), j.wishes[goal.wish].To
		if goal.asGiven {
			finish = path.Goal
		}
	}
	path.Expanded = min(j.expanded, j.budget)
	j.report(path, start, end, finish)
	path.Finish(j.space, q, status)
	return index
}

// begin checks a query and finds where it starts. It is false if that is nowhere.
func (j *job) begin(v *version, path *gridless.Path, q gridless.Query) (start geom.Vec, ok bool, err error) {
	if start, ok, err = path.Begin(v.space, q); err != nil {
		return start, false, fmt.Errorf("navmesh: %w", err)
	}
	j.version, j.rules, j.expanded, j.budget = v, q.Rules, 0, q.Budget
	if j.budget == 0 {
		j.budget = math.MaxInt
	}
	j.starts = v.Footing(j.starts[:0], v.Frame.In(start))
	if j.forbidding = j.forbidsAnything(); j.forbidding && ok {
		start = j.leaveForbiddenGround(start)
	}
	j.trail, j.lookup.found = j.trail[:0], false
	j.best = ending{cost: math.Inf(1), turn: none}
	j.hope = ending{at: v.Frame.In(start), cost: math.Inf(1), turn: none}
	return start, ok && len(j.starts) > 0, nil
}

func (j *job) readWishes(only Goal, many []Goal) error {
	j.wishes = j.wishes[:0]
	if many == nil {
		j.wishes = append(j.wishes, wish{only, j.Frame.In(only.To)})
	}
	for i, goal := range many {
		ok := true
		if goal.Target != (collider.ID{}) {
			goal.To, ok = j.space.Snapshot().Centroid(goal.Target)
		}
		if !ok {
			return fmt.Errorf("navmesh: goal %d: %w: %v is no collider of the planner's snapshot", i, collider.ErrStale, goal.Target)
		}
		if !goal.To.IsFinite() {
			return fmt.Errorf("navmesh: goal %d is %v; coordinates must be finite", i, goal.To)
		}
		j.wishes = append(j.wishes, wish{goal, j.Frame.In(goal.To)})
	}
	return nil
}

func (j *job) search() {
	if index := j.baked.Load(); index != nil && j.watch == nil && j.lookUp(index) {
		return
	}
	j.prepare()
	if j.space.Snapshot().HasRegions() {
		j.searchWeighted(j.tripLength())
	} else {
		j.searchExact()
	}
}

// prepare wipes the marks, and opens the dead ends that hold goals.
func (j *job) prepare() {
	j.open.Clear()
	if len(j.marks) < j.Size() {
		j.marks = make([]mark, j.Size()+j.Size()/8)
	}
	if j.stamp++; j.stamp == 0 {
		clear(j.marks)
		j.stamp = 1
	}
	for i := range j.list {
		for way := j.WayOutOf(j.list[i].face); way != none && j.marks[way].stamp != j.stamp; {
			j.marks[way] = mark{j.stamp, none}
			way = j.WayOutOf(j.FaceOf(j.Edge(way).Twin))
		}
	}
}

// worthCrossing reports whether an edge is a portal that leads anywhere of interest.
func (j *job) worthCrossing(edge *mesh.Edge) bool {
	return edge.Twin != none && (edge.Flags&mesh.DeadEnd == 0 || j.marks[edge.Twin].stamp == j.stamp)
}

func (j *job) addTurn(t turn) int32 {
	j.trail = append(j.trail, t)
	return int32(len(j.trail) - 1)
}

// report writes the way to an ending into the path.
func (j *job) report(path *gridless.Path, start geom.Vec, end ending, finish geom.Vec) {
	j.route = append(j.route[:0], turn{at: end.at, cost: end.walk, edge: none, link: none})
	for t := end.turn; t != none; t = j.trail[t].before {
		j.route = append(j.route, j.trail[t])
	}
	slices.Reverse(j.route)
	if j.space.Snapshot().HasRegions() {
		j.polish()
	}
	points, leg := append(path.Points, start), 0
	if j.lookup.found {
		points = j.appendLookedUp(points, end)
	}
	for i := 1; i+1 < len(j.route); i++ {
		switch t := &j.route[i]; {
		case t.link != none:
			link := &j.Links[t.link]
			points[len(points)-1] = link.From
			points = points[:leg+len(j.Straighten(points[leg:]))]
			path.Jumps = append(path.Jumps, gridless.Jump{Index: len(points) - 1, Link: link.ID})
			points, leg = append(points, link.To), len(points)
		case t.edge != none:
			points = append(points, j.Turn(t.edge, j.route[i-1].at, j.route[i+1].at))
		default:
			points = append(points, j.Frame.Out(t.at))
		}
	}
	points = append(points, finish)
	path.Points = points[:leg+len(j.Straighten(points[leg:]))]
}
