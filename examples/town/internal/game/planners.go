package game

import (
	"time"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/obstacletrace"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/virtualgrid/flowfield"
	"github.com/gridless/gridless/waypoint"
)

// A Choice is one way to plan. A game needs none of this file: a crowd's own
// choice is the navmesh.
type Choice struct {
	Name, About string
	// Insides names what there is to see of it.
	Insides string
	build   func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error)
}

const spacing = 0.5

// Planners are the ways to choose from. Nothing else in the game tells them apart.
var Planners = []Choice{
	{"Navmesh", "The cheapest path at any angle. Roads are quicker than grass.", "mesh",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return navmesh.New(world, navmesh.Config{Mover: &mover})
		}},
	{"Grid A*", "The cheapest path in eight directions, from node to node.", "grid",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return virtualgrid.New(world, virtualgrid.Config{Mover: &mover, Spacing: spacing, ExactEnd: true})
		}},
	{"Flow field", "One field for each goal, shared by all who go there.", "field",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return flowfield.New(world, flowfield.Config{Mover: &mover, Spacing: spacing})
		}},
	{"Obstacle Tracing", "Goes up to what is in the way, and round it. It knows no roads.", "rays",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return obstacletrace.New(world, obstacletrace.Config{Mover: &mover})
		}},
	{"Waypoints", "The shortest path from corner to corner. It knows no roads.", "graph",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return waypoint.New(world, waypoint.Config{Mover: &mover})
		}},
}

// Use moves everyone into a new crowd, with another of the [Planners]. Those who
// are selected keep their order, and plan it anew.
func (g *Game) Use(planner int) error {
	next, err := crowd.New(g.World(), crowd.Config{PlannerFor: Planners[planner].build})
	if err != nil {
		return err
	}
	units, selected := map[crowd.ID]Unit{}, []crowd.ID{}
	for old := range g.Crowd.Bodies() {
		agent, _ := g.Crowd.Agent(old)
		id, err := next.Add(agent)
		if err != nil {
			return err
		}
		if units[id] = g.Units[old]; g.IsSelected(old) {
			selected = append(selected, id)
		}
	}
	goal, ordered := g.order()
	g.Planner, g.Crowd, g.Units, g.Selected = planner, next, units, selected
	if !ordered {
		return nil
	} else if goal.Target != (collider.ID{}) {
		return g.Surround(goal.Target)
	}
	return g.March(goal.To)
}

// order returns the goal of the first who is selected, if it has one that still stands.
func (g *Game) order() (crowd.Goal, bool) {
	if len(g.Selected) == 0 {
		return crowd.Goal{}, false
	}
	goal, ok := g.Crowd.Goal(g.Selected[0])
	_, stands := g.World().Collider(goal.Target)
	return goal, ok && (stands || goal.Target == collider.ID{})
}

// A Plan is one query, put to the crowd's planner for the panel to show.
type Plan struct {
	Path gridless.Path
	// Seconds is how long the walk takes: its cost over the walker's speed.
	Seconds float64
	Took    time.Duration
	Insides *gridless.Insides
}

// Plan finds the way of the first who is selected, from where it stands to its goal.
// With nobody under orders the path has failed, and the insides show no search.
func (g *Game) Plan(inspect bool) (plan Plan, err error) {
	walker := crowd.Agent{At: g.Place("market"), Mover: movers[Blue]}
	query := gridless.Query{From: walker.At, To: walker.At}
	goal, ordered := g.order()
	if ordered {
		walker, _ = g.Crowd.Agent(g.Selected[0])
		query = gridless.Query{From: walker.At, To: goal.To, Target: goal.Target}
	}
	planner, err := g.Crowd.Planner(*walker.Mover)
	if err == nil && ordered {
		began := time.Now()
		err = planner.FindPath(&plan.Path, query)
		plan.Took, plan.Seconds = time.Since(began), plan.Path.Cost/walker.Speed
	}
	if inspector, ok := planner.(gridless.Inspector); err == nil && ok && inspect {
		plan.Insides, err = inspector.Inspect(query)
	}
	return plan, err
}
