package flowfield

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/resolve"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// Goals are the places to which a [Field] leads: from everywhere, to the one
// that is cheapest to get to.
type Goals struct {
	// Points that are blocked stand for the nearest walkable point.
	Points []geom.Vec
	// Targets are colliders. Touching the outline, grown by the radius, is arriving.
	Targets []collider.ID
	// Rules reprice or forbid kinds of ground. Nil is the world as it is.
	Rules *collider.Rules
}

// A Field knows the way to its goals from every point of one version of the
// world. [Field.Aim] and [Field.Repair] need it to themselves. Between those,
// any number of goroutines may read it, and reading allocates nothing.
type Field struct {
	planner  *Planner
	goals    Goals
	flow     flow
	headings []heading // by node

	// Scratch for Aim and Repair.
	approaches []geom.Segment
	oldSeeds   []seed
	invalid    []grid.Node
}

// NewField spreads a field over the planner's current version.
func (p *Planner) NewField(goals Goals) (*Field, error) {
	f := &Field{planner: p}
	if err := f.Aim(goals); err != nil {
		return nil, err
	}
	return f, nil
}

// Aim spreads the field anew, to other goals, over the planner's current version.
// It reuses the field's memory. On error nothing changes.
func (f *Field) Aim(goals Goals) error {
	g := f.planner.versions.Load()
	if err := goals.validate(g.Space.Snapshot()); err != nil {
		return fmt.Errorf("flowfield: %w", err)
	}
	f.goals.Points = append(f.goals.Points[:0], goals.Points...)
	f.goals.Targets = append(f.goals.Targets[:0], goals.Targets...)
	if f.goals.Rules = nil; goals.Rules != nil {
		f.goals.Rules = &collider.Rules{Costs: maps.Clone(goals.Rules.Costs), Forbid: slices.Clone(goals.Rules.Forbid), Only: slices.Clone(goals.Rules.Only)}
	}
	f.spreadAnew(g)
	return nil
}

func (g Goals) validate(snapshot *collider.Snapshot) error {
	if len(g.Points)+len(g.Targets) == 0 {
		return errors.New("a field needs a goal: give Points or Targets")
	}
	for i, p := range g.Points {
		if !p.IsFinite() {
			return fmt.Errorf("goal point %d is %v; coordinates must be finite", i, p)
		}
	}
	for i, id := range g.Targets {
		if _, ok := snapshot.Collider(id); !ok {
			return fmt.Errorf("%w: target %d, %v, is no collider of the planner's snapshot; if it is new, call Sync", collider.ErrStale, i, id)
		}
	}
	return g.Rules.Validate()
}

func (f *Field) spreadAnew(g *grid.Grid) {
	f.flow.touched = g.All() // a repair has narrowed it
	f.flow.reset(g.Priced(f.goals.Rules))
	f.findTerminals()
	f.flow.pushSeeds()
	f.flow.spread(grid.None, math.MaxInt)
	f.headings = slices.Grow(f.headings[:0], g.Len())[:g.Len()]
	clear(f.headings)
	f.findHeadings(f.flow.touched)
}

func (f *Field) findTerminals() {
	flow, space := &f.flow, f.flow.Space
	flow.clearTerminals()
	for _, goal := range f.goals.Points {
		f.addPoint(goal)
	}
	for _, target := range f.goals.Targets {
		goal, stands := space.Snapshot().Centroid(target)
		if !stands {
			continue
		}
		if !resolve.IsBuilding(space, target) {
			f.addPoint(goal)
			continue
		}
		entered := false
		f.approaches = access.AppendApproaches(f.approaches[:0], space, target)
		for _, approach := range f.approaches {
			entered = flow.addTerminal(terminal{approach, goal, gridless.Reached}) || entered
		}
		if !entered {
			f.addStandIn(goal)
		}
	}
}

func (f *Field) addPoint(goal geom.Vec) {
	if !f.flow.Space.Walkable(goal) || !f.flow.addTerminal(terminal{pointAt(goal), goal, gridless.Reached}) {
		f.addStandIn(goal)
	}
}

// addStandIn adds the nearest place that will do for a goal that no node can reach.
func (f *Field) addStandIn(goal geom.Vec) {
	flow := &f.flow
	near, ok := flow.Space.Nearest(goal)
	if !ok || flow.addTerminal(terminal{pointAt(near), goal, gridless.Nearest}) {
		return
	}
	if n := flow.NodeInSight(near); n != grid.None && flow.Allows(n) {
		flow.addNode(n, goal)
	}
}

// Space returns the free space of the version that the field covers.
func (f *Field) Space() *collider.Space { return f.flow.Space }

// Inspect returns the walkable nodes, each with the cost still to go and its
// heading. Where no goal can be reached these are +Inf and zero.
func (f *Field) Inspect() *gridless.Insides { return f.flow.inspect() }

// Bytes returns the memory that the field holds beyond its planner's.
func (f *Field) Bytes() int {
	return f.flow.bytes() + 2*cap(f.headings) + 32*cap(f.approaches) + 16*cap(f.oldSeeds) + 4*cap(f.invalid)
}

// FindPath puts into path the walk down the field from a point, straightened.
// A start that is blocked or forbidden is moved to the nearest point that is not.
// It searches nothing. The status is Nearest if the goal is blocked, and Failed
// if the field offers no way from there; [Planner.FindPath] can then say how
// near one can get.
func (f *Field) FindPath(path *gridless.Path, from geom.Vec) error {
	flow, q := &f.flow, gridless.Query{From: from, To: from, Rules: f.goals.Rules}
	start, ok, err := path.Begin(flow.Space, q)
	if ok {
		start, ok = resolve.Bank(flow.Space, q.Rules, start)
	}
	if !ok {
		return err
	}
	next, ok := flow.lookAround(start)
	if !ok {
		return nil
	}
	path.Points = grid.AppendPoint(append(path.Points, start), next.point)
	if next.terminal == nil {
		path.Points, next.terminal = flow.appendDescent(path.Points, next.node)
	}
	path.Points, path.Goal = flow.Smooth(path.Points), next.terminal.goal
	path.Finish(flow.Space, q, next.terminal.status)
	return nil
}
