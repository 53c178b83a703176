package waypoint

import "github.com/gridless/gridless/internal/choice"

// A Search is a way to look for a route among the nodes. Each remembers where it
// has been, so each ends, and finds a route if there is one.
type Search uint8

// The searches.
const (
	// AStar finds the cheapest route, unless a given estimate is too high.
	AStar Search = iota
	// Dijkstra finds the cheapest route, with no estimate to guide it.
	Dijkstra
	// BreadthFirst finds the route of fewest steps, whatever they cost.
	BreadthFirst
	// DepthFirst finds some route, as a rule a long one.
	DepthFirst
	// Greedy always goes on from the node that looks nearest to the goal.
	Greedy
)

var searches = choice.Of[Search]("waypoint", "search", "astar", "dijkstra", "bfs", "dfs", "greedy")

// String returns astar, dijkstra, bfs, dfs or greedy.
func (s Search) String() string { return searches.Name(s) }

// MarshalText returns what String does.
func (s Search) MarshalText() ([]byte, error) { return []byte(s.String()), searches.Check(s) }

// UnmarshalText reads what String returns, in any letter case.
func (s *Search) UnmarshalText(text []byte) error { return searches.Parse(s, text) }

// weighs reports whether the search looks for the cheapest route.
func (s Search) weighs() bool { return s == AStar || s == Dijkstra }
