package game

import (
	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/obstacletrace"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/virtualgrid/flowfield"
	"github.com/gridless/gridless/waypoint"
)

// planner is what the town needs of one, and what each of the library's has.
type planner interface {
	gridless.Planner
	gridless.Inspector
	Space() *collider.Space
}

// A Choice is one way to plan.
type Choice struct {
	Name, About string
	// Insides names what there is to see of it.
	Insides string
	build   func(world *collider.Snapshot, radius float64) (planner, error)
}

const spacing = 0.4

// Planners are the ways to choose from. Nothing else in the game tells them apart.
var Planners = []Choice{
	{"Navmesh", "The cheapest path at any angle. Roads are quicker than grass.", "mesh",
		func(world *collider.Snapshot, radius float64) (planner, error) {
			return navmesh.New(world, navmesh.Config{Radius: radius})
		}},
	{"Grid A*", "The cheapest path in eight directions, from node to node.", "grid",
		func(world *collider.Snapshot, radius float64) (planner, error) {
			return virtualgrid.New(world, virtualgrid.Config{Radius: radius, Spacing: spacing, ExactEnd: true})
		}},
	{"Flow field", "One field for each goal, shared by all who go there.", "field",
		func(world *collider.Snapshot, radius float64) (planner, error) {
			return flowfield.New(world, flowfield.Config{Radius: radius, Spacing: spacing})
		}},
	{"Obstacle Tracing", "Walks up to what is in the way, and round it. It knows no roads.", "rays",
		func(world *collider.Snapshot, radius float64) (planner, error) {
			return obstacletrace.New(world, obstacletrace.Config{Radius: radius})
		}},
	{"Waypoints", "The shortest path from corner to corner. It knows no roads.", "graph",
		func(world *collider.Snapshot, radius float64) (planner, error) {
			return waypoint.New(world, waypoint.Config{Radius: radius})
		}},
}
