package grid

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/resolve"
)

// A Trip ties a query's start and goal to nodes. It is reused from query to query.
type Trip struct {
	Pricer
	Start, Goal geom.Vec
	// First and Last are the nodes between which to search; steps join them,
	// though rules may not. Both are None if the path is to stay at Start.
	First, Last Node
	// Status is what a path to Last earns: Reached or Nearest. It is OutOfBudget if
	// the budget ran out in picking Last, which is then any node beside the goal.
	Status gridless.Status
	// Ends are the places that count as arriving without a Range: the goal as a
	// segment of no length, or a target's approaches.
	Ends []geom.Segment
	// Area is the query's. InRange is set if Last lies in it, and ToRim if the
	// path must go on from Last to get there.
	Area           resolve.Area
	InRange, ToRim bool
	// Scanned is the work of picking Last, as so many expansions.
	Scanned int

	toward geom.Vec // the last node is to be near this
	foot   geom.Vec // the place on an end, or on the rim, that the end of the path sees
	firsts []Node   // the start's nearest node in each component that was tried
	rim    []geom.Segment
}

// Begin starts a path, and picks its nodes. It reports false if there is no
// ground to start on. With castRay and no Range, the last node for a target is
// the one nearest to where the straight way meets it, not to its centroid.
func (t *Trip) Begin(g *Grid, path *gridless.Path, q gridless.Query, castRay bool) (ok bool, err error) {
	t.Grid = g
	if t.Start, ok, err = path.Begin(g.Space, q); ok {
		t.Start, ok = resolve.Bank(g.Space, q.Rules, t.Start)
	}
	if !ok {
		return false, err
	}
	t.Pricer, t.Goal, t.toward, t.Ends = g.Priced(q.Rules), path.Goal, path.Goal, t.Ends[:0]
	t.First, t.Last, t.InRange, t.ToRim, t.Scanned = None, None, false, false, 0
	if t.Area.Set(g.Space, q) && t.Area.Holds(t.Start) {
		t.Status, t.InRange = gridless.Reached, true
		return true, nil
	}
	if resolve.IsBuilding(g.Space, q.Target) {
		t.Ends = access.AppendApproaches(t.Ends, g.Space, q.Target)
		if castRay && !t.Area.Ranged() {
			t.toward = t.rayHit(q.Target)
		}
	} else if g.Space.Walkable(t.Goal) {
		t.Ends = append(t.Ends, geom.Segment{A: t.Goal, B: t.Goal})
	}
	if t.pickNodes(q.Budget); t.Status != gridless.OutOfBudget && !t.pickNodesInRange() {
		t.stayIfAsGood()
	}
	return true, nil
}

// End lets go of the grid, so that an idle Trip keeps no old version alive.
func (t *Trip) End() {
	t.Pricer = Pricer{}
	t.Area.Release()
}

// rayHit returns where the line from the start to the goal meets the target,
// whatever lies between. Each stride is the gap that is left, so it can't
// overshoot.
func (t *Trip) rayHit(target collider.ID) geom.Vec {
	const mostStrides = 256 // only a ray that grazes the target takes as many
	way, length, gone := t.Goal.Sub(t.Start).Unit(), t.Goal.Dist(t.Start), 0.0
	for range mostStrides {
		gap := t.Space.Gap(t.Start.Add(way.Scale(gone)), target)
		if gone += gap; !(gone < length) {
			return t.Goal
		}
		if gap < t.Spacing/1024 {
			break
		}
	}
	return t.Start.Add(way.Scale(gone))
}

// freeScan is the work of picking Last that no budget is charged: the rows of
// the nine tiles about a goal.
const freeScan = 9 * tileSide

// pickNodes starts from the nearest node in sight. Only if that leads to no
// end does it try the other components that have a node within reach.
func (t *Trip) pickNodes(budget int) {
	t.Status, t.firsts = gridless.Nearest, t.firsts[:0]
	start := []geom.Segment{{A: t.Start, B: t.Start}}
	untried := func(n Node) bool {
		return !slices.ContainsFunc(t.firsts, func(first Node) bool { return t.Component(first) == t.Component(n) }) && t.Allows(n)
	}
	allowance := math.MaxInt
	if budget > 0 {
		allowance = min(budget, math.MaxInt-freeScan) + freeScan
	}
	for reach, left := startReach*t.Spacing, allowance; ; reach = t.Reach() {
		first, _ := t.nearestBeside(start, reach, t.Start, untried)
		if first == None {
			return
		}
		component := t.Component(first)
		t.firsts = append(t.firsts, first)
		if t.arrive(t.Ends, func(n Node) bool { return t.Component(n) == component && t.Allows(n) }) {
			t.First = first
			return
		}
		last := t.nearestIn(component, t.Goal, t.Allows, &left)
		if t.Scanned = max(0, allowance-max(left, 0)-freeScan); left < 0 {
			t.First, t.Last, t.Status = t.firsts[0], t.nodeBeside(t.Goal), gridless.OutOfBudget
			return
		}
		if t.Last == None || t.left(last) < t.left(t.Last) {
			t.First, t.Last = first, last
		}
	}
}

func (t *Trip) left(n Node) float64 { return t.Position(n).Dist(t.Goal) }

// arrive makes an accepted node beside one of some places the last, if there is one.
func (t *Trip) arrive(places []geom.Segment, accept func(Node) bool) bool {
	last, foot := t.nearestBeside(places, t.Reach(), t.toward, accept)
	if last != None {
		t.Last, t.foot, t.Status = last, foot, gridless.Reached
	}
	return last != None
}

// pickNodesInRange reports whether steps lead to the area, and if so sees that the path to Last does.
func (t *Trip) pickNodesInRange() bool {
	if !t.Area.Ranged() {
		return false
	}
	if t.Last != None && t.EndsInRange(t.Last) {
		return true
	}
	t.ToRim = t.stayBeside(t.Rim())
	for _, first := range t.firsts {
		if !t.ToRim && t.arrive(t.rim, func(n Node) bool { return t.Component(n) == t.Component(first) && t.Allows(n) }) {
			t.First, t.ToRim = first, true
		}
	}
	return t.ToRim
}

// EndsInRange makes a node the last if the area holds it, and reports whether it does.
func (t *Trip) EndsInRange(n Node) bool {
	if !t.Area.Holds(t.Position(n)) {
		return false
	}
	if t.Last, t.InRange, t.ToRim = n, true, false; t.Status != gridless.OutOfBudget {
		t.Status = gridless.Reached
	}
	return true
}

// Rim returns that of the area, in world units.
func (t *Trip) Rim() []geom.Segment {
	t.rim = t.Area.AppendRim(t.rim[:0])
	return t.rim
}

// stayIfAsGood spares a path the walk to a node that is no better than its start.
func (t *Trip) stayIfAsGood() {
	if t.Status == gridless.Reached && (t.First != t.Last || t.Position(t.Last).Dist(t.toward) < t.Start.Dist(t.toward)) {
		return
	}
	if !t.stayBeside(t.Ends) && t.Status == gridless.Nearest && t.Last != None && t.Start.Dist(t.Goal) <= t.left(t.Last) {
		t.First, t.Last = None, None
	}
}

// stayBeside does without nodes if one of some places is within reach of the start, and in sight.
func (t *Trip) stayBeside(places []geom.Segment) (stays bool) {
	nearest := t.Reach()
	for _, place := range places {
		if foot := place.Nearest(t.Start); foot.Dist(t.Start) <= nearest && t.Passes(t.Start, foot) {
			t.First, t.Last, t.foot, t.Status, nearest, stays = None, None, foot, gridless.Reached, foot.Dist(t.Start), true
		}
	}
	return stays
}

// Settle picks another last node when rules bar the way to the one picked. The
// nodes are all that can be got to, and holds tells them from the rest.
func (t *Trip) Settle(nodes []Node, holds func(Node) bool) {
	t.InRange = false
	if t.ToRim = t.Area.Ranged() && (t.stayBeside(t.Rim()) || t.arrive(t.rim, holds)); t.ToRim {
		return
	}
	if !t.arrive(t.Ends, holds) {
		t.Last, t.Status = t.NearestOf(nodes, t.Goal), gridless.Nearest
	}
	t.stayIfAsGood()
}

// NearestOf returns the first of the nodes that are nearest to p.
func (g *Grid) NearestOf(nodes []Node, p geom.Vec) Node {
	best, least := None, math.Inf(1)
	for _, n := range nodes {
		if d := g.Position(n).Dist(p); d < least || best == None {
			best, least = n, d
		}
	}
	return best
}

// AppendEnd adds the step from a path's last point to the goal itself, or to
// the place nearest to it, if that is within reach and in sight.
func (t *Trip) AppendEnd(points []geom.Vec) []geom.Vec {
	last, end := points[len(points)-1], t.foot
	if t.InRange {
		return points
	}
	if t.Status == gridless.Nearest {
		var ok bool
		end, ok = t.Space.NearestConnected(last, t.Goal)
		if !ok || end.Dist(last) > t.Reach() || !t.Passes(last, end) {
			return points
		}
	}
	return AppendPoint(points, end)
}

// WithoutBackstep drops a path's first node if the start is on the step from it, so
// that one who plans again in mid-step doesn't turn back. The epsilon has room for
// a game that keeps its positions as float32.
func (t *Trip) WithoutBackstep(points []geom.Vec) []geom.Vec {
	if len(points) < 3 || t.First == None || points[1] != t.Position(t.First) {
		return points
	}
	start, step := points[0], geom.Segment{A: points[1], B: points[2]}
	if foot := step.Nearest(start); foot != step.A && foot.Dist(start) <= t.epsilon() && t.Passes(start, step.B) {
		return slices.Compact(slices.Delete(points, 1, 2))
	}
	return points
}

// Finish cuts a path where it comes in range, and ends it.
func (t *Trip) Finish(path *gridless.Path, q gridless.Query, status gridless.Status, expanded int) {
	path.Points, status = t.Area.Finish(path.Points, status)
	path.Finish(t.Space, q, status)
	path.Expanded = max(expanded, t.Scanned)
}

// AppendPoint adds a point to a walk, unless the walk ends there.
func AppendPoint(points []geom.Vec, p geom.Vec) []geom.Vec {
	if len(points) > 0 && points[len(points)-1] == p {
		return points
	}
	return append(points, p)
}
