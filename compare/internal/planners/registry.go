package planners

import (
	"context"

	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/obstacletrace"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/virtualgrid/flowfield"
	"github.com/gridless/gridless/virtualgrid/swarm"
)

// A Kind is one entry of the registry.
type Kind struct {
	Name, About string
	// OnGrid planners run once for each spacing.
	OnGrid bool
	// Exact planners find the best possible path, and Shortest ones the best on their grid.
	Exact, Shortest bool
	TakesLinks      bool

	// Swarm is nil but for planners that only move agents together, by this method.
	Swarm *swarm.Method

	build   func(context.Context, Site, Spec) (Planner, error)
	options []option
	// countsSpace is set if the planner's own Bytes holds the mesh.
	countsSpace bool
	// lattices, unless nil, are the only ones that the planner works on.
	lattices []virtualgrid.Lattice
}

// Quick is the name of the planner that has a slack.
const Quick = "navmesh:quick"

var registry = []Kind{
	{Name: "navmesh", About: "exact shortest paths, at any angle", Exact: true, TakesLinks: true, countsSpace: true, build: buildNavmesh},
	{Name: Quick, About: "paths that may cost a little more (--slack), sooner on long trips", TakesLinks: true, countsSpace: true, build: buildQuick},
	{Name: "navmesh:baked", About: "the same paths, looked up in tables made beforehand", Exact: true, TakesLinks: true, countsSpace: true, build: buildBaked},
	{Name: "ot", About: "Obstacle Tracing: walk up to what is in the way, and round it", countsSpace: true, build: buildTracer},
	{Name: "waypoint", About: "a graph of authored nodes, or of the obstacles' corners", build: buildWaypoint, options: []option{searchOption}},
	gridSearch(virtualgrid.AStar, true, "A* on a virtual grid"),
	gridSearch(virtualgrid.JumpPoint, true, "jump point search: A*'s lengths, sooner; heeds no costs"),
	gridSearch(virtualgrid.Theta, true, "Theta*: a grid search whose paths run at any angle"),
	gridSearch(virtualgrid.Dijkstra, true, "Dijkstra's search: A*'s costs, with no heuristic"),
	gridSearch(virtualgrid.BreadthFirst, false, "breadth-first search: the fewest steps"),
	gridSearch(virtualgrid.DepthFirst, false, "depth-first search: some path"),
	gridSearch(virtualgrid.Greedy, false, "greedy best-first search: quick, and not shortest"),
	{
		Name: "flowfield", About: "one field that leads everyone to a goal", OnGrid: true, Shortest: true,
		build: buildFlowField, lattices: []virtualgrid.Lattice{virtualgrid.Eight},
	},
	swarmOf("swarm", swarm.LaCAM, "one agent to a node, all planned together"),
	swarmOf("swarm-astar", swarm.AStar, "one agent to a node, each planning at every step by A*"),
	swarmOf("swarm-bfs", swarm.BFS, "the same, by breadth-first search"),
}

// Explanation tells a designer, beyond About, what to make of the planner's figures.
func (k *Kind) Explanation() string {
	switch {
	case k.Swarm != nil:
		return "It moves all agents at once, from node to node of a grid. The number after its name is the distance between nodes."
	case k.OnGrid:
		return "It lays a grid of nodes over the level; the number after its name is the distance between them. " +
			"A finer grid finds narrower gaps and ends nearer to the goal, but takes more time and memory."
	case k.Exact:
		return "It searches the level's own outlines, so it misses no gap and has nothing to tune. The others are held against it."
	case k.TakesLinks:
		return "It is the navmesh, allowed to cut its search short. It arrives wherever that does."
	case k.Name == "waypoint":
		return "Its paths run only from node to node, so they are as good as the graph."
	}
	return "It needs no grid, and goes round one obstacle at a time, so it may take long detours among many."
}

// Reference is the planner whose paths are the best possible.
func Reference() Spec { return Spec{Kind: Find("navmesh")} }

func buildNavmesh(_ context.Context, site Site, _ Spec) (Planner, error) {
	return navmesh.New(site.World, navmesh.Config{Mover: &site.Mover})
}

func buildQuick(_ context.Context, site Site, s Spec) (Planner, error) {
	return navmesh.New(site.World, navmesh.Config{Mover: &site.Mover, Slack: s.Options.Slack})
}

func buildBaked(ctx context.Context, site Site, _ Spec) (Planner, error) {
	planner, err := navmesh.New(site.World, navmesh.Config{Mover: &site.Mover})
	if err != nil {
		return nil, err
	}
	return planner, planner.Bake(ctx, navmesh.BakeConfig{Progress: site.Progress})
}

func buildTracer(_ context.Context, site Site, _ Spec) (Planner, error) {
	return obstacletrace.New(site.World, obstacletrace.Config{Mover: &site.Mover})
}

func gridSearch(search virtualgrid.Search, shortest bool, about string) Kind {
	return Kind{
		Name: search.String(), About: about, OnGrid: true, Shortest: shortest,
		options: []option{heuristicOption, latticeOption, endNodeOption, switchOption},
		build: func(_ context.Context, site Site, s Spec) (Planner, error) {
			config := s.Options.Config
			config.Search, config.Spacing, config.Mover = search, s.Spacing, &site.Mover
			return virtualgrid.New(site.World, config)
		},
	}
}

func swarmOf(name string, method swarm.Method, about string) Kind {
	return Kind{
		Name: name, About: about, OnGrid: true, Swarm: &method,
		options: []option{latticeOption}, lattices: []virtualgrid.Lattice{virtualgrid.Four, virtualgrid.Eight},
	}
}

func buildFlowField(_ context.Context, site Site, s Spec) (Planner, error) {
	return flowfield.New(site.World, flowfield.Config{Spacing: s.Spacing, Mover: &site.Mover})
}
