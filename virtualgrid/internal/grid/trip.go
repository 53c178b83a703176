package grid

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Trip ties a query's start and goal to nodes. It is reused from query to query.
type Trip struct {
	Pricer
	Start, Goal geom.Vec
	// First and Last are the nodes between which to search; steps join them,
	// though rules may not. Both are None if the path is to stay at Start.
	First, Last Node
	// Status is what a path to Last earns: Reached or Nearest.
	Status gridless.Status
	// Doors are the places that count as arriving: the goal as a segment of no
	// length, or a target's approaches.
	Doors []geom.Segment

	aim   geom.Vec // the last node is to be near this
	foot  geom.Vec // the place on a door that the end of the path sees
	tried []int32  // components that the start can enter
}

// Begin starts a path, and picks its nodes. It reports false if there is no
// ground to start on. With castRay, the last node for a target is the one
// nearest to where the straight way meets it, not to its centroid.
func (t *Trip) Begin(g *Grid, path *gridless.Path, q gridless.Query, castRay bool) (ok bool, err error) {
	if t.Start, ok, err = path.Begin(g.Space, q); !ok || err != nil {
		return false, err
	}
	t.Pricer, t.Goal, t.aim, t.Doors = g.Priced(q.Rules), path.Goal, path.Goal, t.Doors[:0]
	if q.Target != (collider.ID{}) {
		t.Doors = g.Space.AppendApproaches(t.Doors, q.Target)
		if castRay {
			t.aim = t.rayHit(q.Target)
		}
	} else if g.Space.Walkable(t.Goal) {
		t.Doors = append(t.Doors, geom.Segment{A: t.Goal, B: t.Goal})
	}
	t.pickNodes()
	t.stayIfAsGood()
	return true, nil
}

// End lets go of the grid, so that an idle Trip keeps no old version alive.
func (t *Trip) End() { t.Pricer = Pricer{} }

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

// pickNodes starts from the nearest node in sight. Only if that leads to no
// door does it try the other components that have a node within reach.
func (t *Trip) pickNodes() {
	t.First, t.Last, t.Status, t.tried = None, None, gridless.Nearest, t.tried[:0]
	start := []geom.Segment{{A: t.Start, B: t.Start}}
	untried := func(n Node) bool { return !slices.Contains(t.tried, t.Component(n)) && t.Allows(n) }
	for reach := sight * t.Spacing; ; reach = t.Reach() {
		first, _ := t.nearestBeside(start, reach, t.Start, untried)
		if first == None {
			return
		}
		component := t.Component(first)
		t.tried = append(t.tried, component)
		if t.arrive(func(n Node) bool { return t.Component(n) == component && t.Allows(n) }) {
			t.First = first
			return
		}
		if last := t.NearestIn(component, t.Goal, t.Allows); t.Last == None || t.left(last) < t.left(t.Last) {
			t.First, t.Last = first, last
		}
	}
}

func (t *Trip) left(n Node) float64 { return t.Position(n).Dist(t.Goal) }

// arrive makes an accepted node beside a door the last, if there is one.
func (t *Trip) arrive(accept func(Node) bool) bool {
	last, foot := t.nearestBeside(t.Doors, t.Reach(), t.aim, accept)
	if last != None {
		t.Last, t.foot, t.Status = last, foot, gridless.Reached
	}
	return last != None
}

// stayIfAsGood spares a path the walk to a node that is no better than its start.
func (t *Trip) stayIfAsGood() {
	if t.Status == gridless.Reached && (t.First != t.Last || t.Position(t.Last).Dist(t.aim) < t.Start.Dist(t.aim)) {
		return
	}
	nearest := t.Reach()
	for _, door := range t.Doors {
		if foot := door.Nearest(t.Start); foot.Dist(t.Start) <= nearest && t.Passes(t.Start, foot) {
			t.First, t.Last, t.foot, t.Status, nearest = None, None, foot, gridless.Reached, foot.Dist(t.Start)
		}
	}
	if t.Status == gridless.Nearest && t.Last != None && t.Start.Dist(t.Goal) <= t.left(t.Last) {
		t.First, t.Last = None, None
	}
}

// Settle picks another last node when rules bar the way to the one picked. The
// nodes are all that can be got to, and holds tells them from the rest.
func (t *Trip) Settle(nodes []Node, holds func(Node) bool) {
	if !t.arrive(holds) {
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
	if t.Status == gridless.Nearest {
		var ok bool
		end, ok = t.Space.NearestConnected(last, t.Goal)
		if !ok || end.Dist(last) > t.Reach() || !t.Passes(last, end) {
			return points
		}
	}
	return AppendPoint(points, end)
}

// AppendPoint adds a point to a walk, unless the walk ends there.
func AppendPoint(points []geom.Vec, p geom.Vec) []geom.Vec {
	if len(points) > 0 && points[len(points)-1] == p {
		return points
	}
	return append(points, p)
}
