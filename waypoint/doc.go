// Package waypoint finds routes over nodes that a designer has laid out, for
// games in which where one may walk is authored and not worked out: puzzles,
// adventures, patrols.
//
// A [Graph] holds the nodes. Each has a place to stand, a shape to click, a cost
// to cross and boundary points; two nodes are joined while boundary points of
// theirs coincide, or by an [Edge]. Nodes are enabled, disabled and moved during
// play. [Graph.FindRoute] searches from node to node, and a [Walker] follows the
// route and stops on the last good node if it breaks. None of that needs a
// collider.
//
// A [Planner] sets a graph in a world of colliders, and answers queries between
// any two points as the other planners do. Given no graph, it makes one from the
// obstacles' corners.
package waypoint
