package virtualgrid

import "github.com/gridless/gridless/internal/choice"

// A Search is a way to look for a path among the nodes.
type Search uint8

// The searches. All report their path's true cost, and all but JumpPoint keep
// out of forbidden ground.
const (
	// AStar finds the cheapest path along the steps.
	AStar Search = iota
	// Dijkstra finds as cheap a path, with no heuristic to guide it.
	Dijkstra
	// BreadthFirst finds the path of fewest steps, whatever they cost.
	BreadthFirst
	// DepthFirst finds some path, as a rule a very long one. Follow it to its end:
	// one who plans again on the way may be sent back, as also by Greedy.
	DepthFirst
	// Greedy always goes on from the node that looks nearest to the goal.
	Greedy
	// JumpPoint finds paths as short as AStar's, far sooner, and lists only the
	// nodes where they turn. It heeds no costs, and needs the lattice Eight.
	JumpPoint
	// Theta is Theta*: its paths run at any angle, and cost no more than AStar's.
	Theta
)

// A Heuristic estimates the distance left, for AStar, Greedy, JumpPoint and
// Theta; the other searches ignore it. One that can overestimate on the lattice
// makes a search quicker, and its path perhaps longer.
type Heuristic uint8

// The heuristics.
const (
	// Tightest is the best guide that never overestimates: Octile on Eight,
	// Manhattan on Four, the count of steps on Hexagonal and Triangular, and
	// Euclidean for Theta.
	Tightest Heuristic = iota
	// Octile overestimates on Hexagonal and Triangular, and for Theta.
	Octile
	// Euclidean never overestimates.
	Euclidean
	// Manhattan overestimates on all lattices but Four, and for Theta.
	Manhattan
	// Chebyshev never overestimates.
	Chebyshev

	hexSteps
	triangleSteps
	noHeuristic
)

// A Lattice is the pattern of the nodes and of the steps between them.
type Lattice uint8

// The lattices.
const (
	// Eight has square cells. A diagonal step needs both nodes beside it walkable.
	Eight Lattice = iota
	// Four has square cells, and no diagonal steps.
	Four
	// Hexagonal has a node in each hexagon, with six neighbours.
	Hexagonal
	// Triangular has a node in each triangle, with three neighbours.
	Triangular
)

// An EndNode is a way to pick the node at which a walk to a collider ends.
type EndNode uint8

// The ways to pick an end node.
const (
	// RayCast takes the node nearest to where the line from the start to the
	// collider's centroid meets it, so the path ends on the side it came from. The
	// end thus moves with the start. A query with a Range does not use it.
	RayCast EndNode = iota
	// NearestNode takes the node nearest to the centroid, which may be at the back.
	NearestNode
)

var (
	searches   = choice.Of[Search]("virtualgrid", "search", "astar", "dijkstra", "bfs", "dfs", "greedy", "jps", "theta")
	heuristics = choice.Of[Heuristic]("virtualgrid", "heuristic", "tightest", "octile", "euclidean", "manhattan", "chebyshev")
	lattices   = choice.Of[Lattice]("virtualgrid", "lattice", "eight", "four", "hexagonal", "triangular")
	endNodes   = choice.Of[EndNode]("virtualgrid", "end node", "raycast", "nearest")
)

// String returns astar, dijkstra, bfs, dfs, greedy, jps or theta.
func (s Search) String() string { return searches.Name(s) }

// MarshalText returns what String does.
func (s Search) MarshalText() ([]byte, error) { return []byte(s.String()), searches.Check(s) }

// UnmarshalText reads what String returns, in any letter case.
func (s *Search) UnmarshalText(text []byte) error { return searches.Parse(s, text) }

// String returns tightest, octile, euclidean, manhattan or chebyshev.
func (h Heuristic) String() string { return heuristics.Name(h) }

// MarshalText returns what String does.
func (h Heuristic) MarshalText() ([]byte, error) { return []byte(h.String()), heuristics.Check(h) }

// UnmarshalText reads what String returns, in any letter case.
func (h *Heuristic) UnmarshalText(text []byte) error { return heuristics.Parse(h, text) }

// String returns eight, four, hexagonal or triangular.
func (l Lattice) String() string { return lattices.Name(l) }

// MarshalText returns what String does.
func (l Lattice) MarshalText() ([]byte, error) { return []byte(l.String()), lattices.Check(l) }

// UnmarshalText reads what String returns, in any letter case.
func (l *Lattice) UnmarshalText(text []byte) error { return lattices.Parse(l, text) }

// String returns raycast or nearest.
func (e EndNode) String() string { return endNodes.Name(e) }

// MarshalText returns what String does.
func (e EndNode) MarshalText() ([]byte, error) { return []byte(e.String()), endNodes.Check(e) }

// UnmarshalText reads what String returns, in any letter case.
func (e *EndNode) UnmarshalText(text []byte) error { return endNodes.Parse(e, text) }
