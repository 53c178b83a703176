package planners

import (
	"context"

	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

// A Kind is one entry of the registry.
type Kind struct {
	Name, About string
	// OnGrid planners run once for each spacing.
	OnGrid bool
	// Exact planners find the best possible path, and Shortest ones the best on their grid.
	Exact, Shortest bool

	build func(context.Context, Site, Spec) (Planner, error)
	// option takes a word after the name; nil takes none.
	option func(*Spec, string) error
}

var registry = []Kind{
	{Name: "navmesh", About: "exact shortest paths, at any angle", Exact: true, build: buildNavmesh},
	gridSearch(virtualgrid.AStar, true, "A* on a virtual grid"),
	gridSearch(virtualgrid.JumpPoint, true, "jump point search: A*'s lengths, sooner; heeds no costs"),
	gridSearch(virtualgrid.Theta, true, "Theta*: a grid search whose paths run at any angle"),
	gridSearch(virtualgrid.Dijkstra, true, "Dijkstra's search: A*'s costs, with no heuristic"),
	gridSearch(virtualgrid.BreadthFirst, false, "breadth-first search: the fewest steps"),
	gridSearch(virtualgrid.DepthFirst, false, "depth-first search: some path"),
	gridSearch(virtualgrid.Greedy, false, "greedy best-first search: quick, and not shortest"),
	{Name: "flowfield", About: "one field that leads everyone to a goal", OnGrid: true, Shortest: true, build: buildFlowField},
}

// Reference is the planner whose paths are the best possible.
func Reference() Spec { return Spec{Kind: Find("navmesh")} }

func buildNavmesh(_ context.Context, site Site, _ Spec) (Planner, error) {
	return navmesh.New(site.World, navmesh.Config{Radius: site.Radius})
}

func gridSearch(search virtualgrid.Search, shortest bool, about string) Kind {
	return Kind{
		Name: search.String(), About: about, OnGrid: true, Shortest: shortest, option: gridOption,
		build: func(_ context.Context, site Site, s Spec) (Planner, error) {
			config := s.Options
			config.Search, config.Spacing, config.Radius = search, s.Spacing, site.Radius
			return virtualgrid.New(site.World, config)
		},
	}
}

func buildFlowField(_ context.Context, site Site, s Spec) (Planner, error) {
	return flowfield.New(site.World, flowfield.Config{Spacing: s.Spacing, Radius: site.Radius})
}
