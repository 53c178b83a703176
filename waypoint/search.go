package waypoint

import (
	"fmt"
	"slices"
	"strings"
)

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

var searchNames = []string{"astar", "dijkstra", "bfs", "dfs", "greedy"}

// String returns astar, dijkstra, bfs, dfs or greedy.
func (s Search) String() string {
	if int(s) >= len(searchNames) {
		return fmt.Sprintf("search %d", uint8(s))
	}
	return searchNames[s]
}

// MarshalText returns what String does.
func (s Search) MarshalText() ([]byte, error) { return []byte(s.String()), s.validate() }

// UnmarshalText reads what String returns, in any letter case.
func (s *Search) UnmarshalText(text []byte) error {
	i := slices.Index(searchNames, strings.ToLower(string(text)))
	if i < 0 {
		return unknownSearch(fmt.Sprintf("search %q", text))
	}
	*s = Search(i)
	return nil
}

func (s Search) validate() error {
	if int(s) >= len(searchNames) {
		return unknownSearch(s.String())
	}
	return nil
}

func unknownSearch(culprit string) error {
	return fmt.Errorf("waypoint: there is no %s; choose from %s", culprit, strings.Join(searchNames, ", "))
}

// weighs reports whether the search looks for the cheapest route.
func (s Search) weighs() bool { return s == AStar || s == Dijkstra }
