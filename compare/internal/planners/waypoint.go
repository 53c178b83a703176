package planners

import (
	"context"

	"github.com/gridless/gridless/waypoint"
)

var searchOption = option{"astar, dijkstra, bfs, dfs, greedy", func(o *Options, word string) bool { return reads(&o.GraphSearch, word) }}

// buildWaypoint searches the scenario's graph or, if it has none, the obstacles' corners.
func buildWaypoint(_ context.Context, site Site, s Spec) (Planner, error) {
	config := waypoint.Config{Mover: &site.Mover, Search: s.Options.GraphSearch}
	if site.Waypoints == nil {
		return waypoint.New(site.World, config)
	}
	// Boundary points coincide as closely as positions are promised.
	graph, err := waypoint.NewGraph(1e-5 * site.World.Bounds().Diagonal())
	if err != nil {
		return nil, err
	}
	config.Graph, config.Estimates = graph, map[waypoint.NodeID]float64{}
	for _, node := range site.Waypoints.Nodes {
		id, err := graph.Add(waypoint.Node{At: node.At, Shape: node.Shape, Cost: node.Cost, Boundary: node.Boundary, Disabled: node.Disabled})
		if err != nil {
			return nil, err
		}
		if node.Estimate != nil {
			config.Estimates[id] = *node.Estimate
		}
	}
	for _, edge := range site.Waypoints.Edges {
		err := graph.Join(waypoint.Edge{From: waypoint.NodeID(edge.From), To: waypoint.NodeID(edge.To), Cost: edge.Cost, OneWay: edge.OneWay})
		if err != nil {
			return nil, err
		}
	}
	return waypoint.New(site.World, config)
}
