package scenario

import (
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// readGraph reads a waypoint graph, and lets trips use its nodes' names.
func readGraph(v tree.Value, points *nameBook) *Graph {
	o, graph := v.Strict(keys.Graph...), &Graph{}
	var names index[int]
	for v := range objects(o.Get("nodes")) {
		node := readNode(v.Strict(keys.Node...), points)
		if len(names.exact[node.Name]) > 0 {
			v.Fail("two waypoints are named %q; rename one", node.Name)
		}
		names.add(node.Name, len(graph.Nodes))
		graph.Nodes = append(graph.Nodes, node)
	}
	if len(graph.Nodes) == 0 {
		o.Get("nodes").Fail(`"waypoints" needs at least one node in "nodes"`)
	}
	for _, node := range graph.Nodes {
		points.addNode(node)
	}
	end := func(v tree.Value) int {
		if v.Kind == tree.String {
			if found := names.find(v.Text()); len(found) == 1 {
				return found[0]
			} else if !isDigits(v.Text()) {
				v.Fail("no one waypoint is named %s; %s", source.Quote(v.Text()), source.Suggest(v.Text(), names.names))
			}
		} else if v.Kind != tree.Number {
			v.Want("a waypoint's name or index")
		}
		if i := v.Int(); i < 0 || i >= len(graph.Nodes) {
			v.Fail("there is no waypoint %d; their indexes run from 0 to %d", i, len(graph.Nodes)-1)
		}
		return v.Int()
	}
	for v := range objects(o.Get("edges")) {
		edge := v.Strict(keys.Edge...)
		graph.Edges = append(graph.Edges, Edge{
			From: end(edge.Get("from")), To: end(edge.Get("to")),
			Cost: edge.Get("cost").PositiveOr(0), OneWay: edge.Get("oneWay").Bool(),
		})
	}
	return graph
}

func readNode(o tree.Object, points *nameBook) Node {
	node := Node{
		Name: o.Get("name").Text(), At: points.point(o.Get("at")), Cost: o.Get("cost").PositiveOr(1),
		Boundary: o.Get("boundary").Points(), Disabled: o.Get("disabled").Bool(), Estimate: optionalNumber(o.Get("estimate")),
	}
	if o.Has("shape") {
		node.Shape = new(readShape(o.Get("shape").Strict(keys.Shape...)))
	}
	return node
}
