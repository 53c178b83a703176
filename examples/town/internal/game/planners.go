package game

import (
	"bytes"
	"errors"
	"slices"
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

const spacing, wades = 0.5, "It knows no bridges, so all wade the ford."

// Planners are the ways to choose from.
var Planners = []Choice{
	{"Navmesh", "Paths at any angle, over bridges and up stairs. Roads are quicker than grass.", "mesh", nil},
	{"Grid A*", "The cheapest path in eight directions, from node to node. " + wades, "grid",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return virtualgrid.New(world, virtualgrid.Config{Mover: &mover, Spacing: spacing, ExactEnd: true})
		}},
	{"Flow field", "One field for each goal, shared by all who go there. " + wades, "field",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return flowfield.New(world, flowfield.Config{Mover: &mover, Spacing: spacing})
		}},
	{"Obstacle Tracing", "Goes up to what is in the way, and round it. It knows no roads or bridges.", "rays",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return obstacletrace.New(world, obstacletrace.Config{Mover: &mover})
		}},
	{"Waypoints", "The shortest path from corner to corner. It knows no roads or bridges.", "graph",
		func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return waypoint.New(world, waypoint.Config{Mover: &mover})
		}},
}

// config gives the chosen planner to those who keep off decks, and the navmesh to the rest.
func (c Choice) config() crowd.Config {
	if c.build == nil {
		return crowd.Config{}
	}
	return crowd.Config{PlannerFor: func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
		if slices.Contains(mover.KeepsOff, collider.Decks) {
			return c.build(world, mover)
		}
		return navmesh.New(world, navmesh.Config{Mover: &mover})
	}}
}

// climbs reports whether a side has the navmesh, which alone knows of decks. The guard and the boat always do.
func (g *Game) climbs(side Side) bool {
	return Planners[g.Planner].build == nil || side == Guard || side == Boat
}

// mover says what is solid to a side, with the planner that is chosen.
func (g *Game) mover(side Side) *collider.Mover {
	mover := *movers[side]
	if !g.climbs(side) {
		mover.KeepsOff = append([]collider.Kind{collider.Decks}, mover.KeepsOff...)
	}
	return &mover
}

// Use moves everyone, with their orders, into a crowd that has another of the [Planners].
func (g *Game) Use(planner int) error {
	next, err := crowd.New(g.World(), Planners[planner].config())
	if err != nil {
		return err
	}
	var saved bytes.Buffer
	if err := errors.Join(g.Crowd.Save(&saved), next.Restore(&saved)); err != nil {
		return err
	}
	g.Planner, g.Crowd = planner, next
	for id := range next.Bodies() {
		agent, _ := next.Agent(id)
		agent.Mover = g.mover(g.Units[id].Side)
		err = errors.Join(err, next.Set(id, agent))
	}
	return err
}

// A Plan is one query, put to the crowd's planner for the panel to show.
type Plan struct {
	Path    gridless.Path
	Took    time.Duration
	Insides *gridless.Insides
	// IsSample is set if nobody who is selected is under way. The trip is then from the market to the keep.
	IsSample bool
}

// Plan finds the way of the first who is selected, from where it stands to its goal.
func (g *Game) Plan(inspect bool) (plan Plan, err error) {
	side, query := Blue, gridless.Query{From: g.Place("market"), To: g.Place("yard")}
	plan.IsSample = true
	if goals := g.Goals(); len(goals) > 0 {
		body, _ := g.Crowd.Body(g.Selected[0])
		if goal, own := goals[0], g.Units[g.Selected[0]].Side; body.State != crowd.Arrived && g.checkOrder(goal) == nil {
			side, plan.IsSample = own, false
			query = gridless.Query{From: body.At, FromDeck: body.Deck, To: goal.To, ToDeck: goal.Deck, Target: goal.Target}
		}
	}
	planner, err := g.Crowd.Planner(*g.mover(side))
	if err != nil {
		return plan, err
	}
	began := time.Now()
	err = planner.FindPath(&plan.Path, query)
	plan.Took = time.Since(began)
	if inspector, ok := planner.(gridless.Inspector); err == nil && ok && inspect {
		plan.Insides, err = inspector.Inspect(query)
	}
	return plan, err
}
