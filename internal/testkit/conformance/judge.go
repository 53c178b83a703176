package conformance

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// ErrFellShort marks a truthful answer that stops farther off than need be.
var ErrFellShort = errors.New("the path falls short")

// A Judge holds answers in one world against the oracle.
type Judge struct {
	traits   Traits
	snapshot *collider.Snapshot
	rules    *collider.Rules
	data     oracle.World
	ids      []collider.ID
	// A path must be valid in tight, and as good as the best in wide.
	tight, wide *oracle.Oracle
	// slack is the error allowed to all, reach is how far short a grid may end,
	// and swell is how much larger a curve may be in wide.
	slack, reach, swell float64
}

// NewJudge prepares to judge queries that carry the given rules, which may be nil.
func NewJudge(s *collider.Snapshot, radius float64, rules *collider.Rules, traits Traits) *Judge {
	return NewJudgeFor(s, collider.Mover{Radius: radius}, rules, traits)
}

// NewJudgeFor is [NewJudge] for any mover. No query's Target may be one that it passes.
func NewJudgeFor(s *collider.Snapshot, mover collider.Mover, rules *collider.Rules, traits Traits) *Judge {
	j, radius := &Judge{traits: traits, snapshot: s, rules: rules}, mover.Radius
	j.data, j.ids = testworld.DataFor(s, mover, rules)
	if !traits.Links {
		j.data.Links = nil
	}
	j.tight = oracle.New(j.data)
	j.wide, j.slack, j.swell = j.tight, j.tight.Slack(), 0.03*radius
	for _, c := range j.data.Colliders {
		for _, stroke := range c.Strokes {
			j.swell = max(j.swell, 0.03*(radius+stroke.Radius))
		}
	}
	if j.swell > 0 {
		j.wide = oracle.NewWide(j.data)
	}
	if traits.Grid {
		j.reach = 3 * Spacing(s)
	}
	return j
}

// Fault says what is wrong with an answer, if anything.
func (j *Judge) Fault(q gridless.Query, path *gridless.Path) error {
	if err := j.fault(q, path); err != nil {
		return fmt.Errorf("from %v to %v (target: %t), %v along %v: %w",
			q.From, path.Goal, q.Target != collider.ID{}, path.Status, path.Points, err)
	}
	return nil
}

func (j *Judge) fault(q gridless.Query, path *gridless.Path) error {
	from := oracle.Point(q.From)
	nearest, anyGround := j.wide.NearestWalkable(from)
	switch {
	case len(path.Points) == 0 && path.Status != gridless.Failed:
		return errors.New("there are no points")
	case len(path.Points) == 0 && anyGround:
		return ErrFellShort
	case len(path.Points) == 0:
		return nil
	case anyGround && path.Points[0].Dist(q.From) > distance(nearest, from)+j.slack:
		return fmt.Errorf("it should start at %v", nearest)
	}
	if err := j.walkFault(path); err != nil {
		return err
	}
	if err := j.statusFault(q, path); err != nil || path.Status == gridless.OutOfBudget {
		return err
	}
	start, offStart, ok := j.inWide(path.Points[0])
	if !ok {
		return nil
	}
	if q.Target != (collider.ID{}) {
		if best, ok := j.wide.ToCollider(start, slices.Index(j.ids, q.Target), oracle.Point(path.Goal)); ok {
			return j.approachFault(path, best+offStart)
		}
	}
	return j.routeFault(q, path, start, offStart)
}

// walkFault checks the points, the jumps, the length and the cost.
func (j *Judge) walkFault(path *gridless.Path) error {
	length, cost, first := 0.0, 0.0, 0
	for _, jump := range append(slices.Clone(path.Jumps), gridless.Jump{Index: len(path.Points) - 1}) {
		walk := testworld.Points(path.Points[first : jump.Index+1])
		if err := j.tight.Check(walk); err != nil {
			return err
		}
		if room := j.tight.Clearance(walk); j.swell > 0 && room < j.data.Radius-j.slack {
			return fmt.Errorf("it comes within %g of an obstacle", room)
		}
		length, cost, first = length+oracle.Length(walk), cost+j.tight.Cost(walk), jump.Index+1
	}
	for _, jump := range path.Jumps {
		link, ok := j.snapshot.Link(jump.Link)
		joins := func(a, b geom.Vec) bool {
			return path.Points[jump.Index].Dist(a) <= j.slack && path.Points[jump.Index+1].Dist(b) <= j.slack
		}
		if !ok || !joins(link.From, link.To) && (link.OneWay || !joins(link.To, link.From)) {
			return fmt.Errorf("no link goes where step %d jumps", jump.Index)
		}
		cost += access.Price(j.rules, link.Kind, link.Price())
	}
	if !(math.Abs(path.Length-length) <= j.slack) {
		return fmt.Errorf("its length is given as %g, and is %g", path.Length, length)
	}
	if math.IsInf(cost, 1) || !(math.Abs(path.Cost-cost) <= j.slack+1e-3*cost) {
		return fmt.Errorf("its cost is given as %g, and is %g", path.Cost, cost)
	}
	return nil
}

// statusFault checks the goal, and that Reached is true.
func (j *Judge) statusFault(q gridless.Query, path *gridless.Path) error {
	goal, end := q.To, path.Points[len(path.Points)-1]
	shape, isTarget := j.snapshot.Collider(q.Target)
	if isTarget {
		goal = shape.Centroid()
	}
	switch {
	case path.Goal != goal:
		return fmt.Errorf("its goal should be %v", goal)
	case path.Status == gridless.OutOfBudget && q.Budget == 0:
		return errors.New("there was no budget to run out of")
	case path.Status != gridless.Reached:
	case isTarget:
		gap := j.tight.Gap(oracle.Point(end), slices.Index(j.ids, q.Target)) - j.data.Radius
		if gap > j.reach+j.swell+j.slack {
			return fmt.Errorf("it ends %g from the target", gap)
		}
	case end.Dist(goal) > j.reach+j.slack:
		return fmt.Errorf("it ends %g from the goal", end.Dist(goal))
	case len(path.Jumps) == 0:
		if err := j.tight.Check(append(testworld.Points(path.Points), oracle.Point(goal))); err != nil {
			return fmt.Errorf("the goal is not in sight of its end: %w", err)
		}
	}
	return nil
}

// inWide returns where a point of a path stands in the wide oracle, and how far
// off that is. It reports false if the point belongs to no one patch of ground.
func (j *Judge) inWide(p geom.Vec) (oracle.Point, float64, bool) {
	given := oracle.Point(p)
	moved, ok := j.wide.NearestWalkable(given)
	ok = ok && !j.wide.TwoSided(moved) && j.tight.Check([]oracle.Point{given, moved}) == nil
	return moved, distance(given, moved), ok
}

func (j *Judge) plain() bool { return len(j.data.Regions) == 0 && len(j.data.Links) == 0 }

// approachFault checks a walk to a collider that can be reached.
func (j *Judge) approachFault(path *gridless.Path, best float64) error {
	if path.Status != gridless.Reached {
		return fmt.Errorf("%w: the target can be reached", ErrFellShort)
	}
	total := path.Length + path.Points[len(path.Points)-1].Dist(path.Goal)
	if j.traits.Exact && j.plain() && total > (1+j.traits.Slack)*best+2*j.swell+j.slack {
		return fmt.Errorf("travel + error is %g, and %g is possible", total, best)
	}
	return nil
}

// routeFault checks that the path gets as near as can be, and as cheaply.
func (j *Judge) routeFault(q gridless.Query, path *gridless.Path, start oracle.Point, offStart float64) error {
	goal, last := oracle.Point(path.Goal), path.Points[len(path.Points)-1]
	nearest, _ := j.wide.NearestReachable(start, goal)
	switch {
	case path.Status == gridless.Failed:
		return ErrFellShort
	case path.Status == gridless.Reached:
	case access.Forbids(j.rules):
		if _, ok := j.wide.Cheapest(start, goal); ok {
			return fmt.Errorf("%w: the rules leave a way", ErrFellShort)
		}
	case nearest == goal && q.Target == collider.ID{}:
		return fmt.Errorf("%w: the goal can be reached", ErrFellShort)
	case last.Dist(path.Goal) > distance(nearest, goal)+j.reach+j.slack:
		return fmt.Errorf("%w: %v is nearer", ErrFellShort, nearest)
	}
	end, offEnd, ok := j.inWide(last)
	if !ok || !j.traits.Exact {
		return nil
	}
	if j.plain() || !j.traits.Weighs {
		if best, ok := j.wide.Shortest(start, end); ok && path.Length > (1+j.traits.Slack)*best+offStart+offEnd+j.slack {
			return fmt.Errorf("its length is %g, and %g is possible", path.Length, best)
		}
	} else if best, ok := j.wide.Cheapest(start, end); ok {
		best += j.wide.Cost([]oracle.Point{oracle.Point(path.Points[0]), start}) + j.wide.Cost([]oracle.Point{end, oracle.Point(last)})
		if path.Cost > (1+max(0.01, j.traits.Slack))*best+j.slack {
			return fmt.Errorf("its cost is %g, and %g is possible", path.Cost, best)
		}
	}
	return nil
}

func distance(a, b oracle.Point) float64 { return oracle.Length([]oracle.Point{a, b}) }
