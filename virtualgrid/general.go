package virtualgrid

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
	"github.com/gridless/gridless/virtualgrid/internal/queue"
)

// generalSearch is any search but jump points, on any lattice and terrain.
// They are one loop, and differ in the order of the frontier.
type generalSearch struct {
	visits []visit
	// A visit is of this search if its stamp is opened, or opened+1 once expanded.
	opened uint32

	best queue.Heap  // the frontier of the searches that rank nodes
	list []grid.Node // that of BreadthFirst, from head on, and of DepthFirst
	head int
	next grid.Node // taken from the frontier and not yet expanded, or None

	heuristic heuristic
}

// sumRounding is the share by which two sums of the same steps, in another order,
// commonly differ: some 50 units in the last place. A node is not opened again for less.
const sumRounding = 1e-14

type visit struct {
	cost   float64 // from the first node
	parent grid.Node
	stamp  uint32
}

func (e *generalSearch) prepare(g *grid.Grid) {
	if len(e.visits) != g.Len() {
		e.visits, e.opened = make([]visit, g.Len()), 0
	}
	if e.opened == 0 {
		clear(e.visits)
	}
	if e.opened += 2; e.opened == 0 {
		e.prepare(g)
	}
	e.best, e.list, e.head = e.best[:0], e.list[:0], 0
}

func (e *generalSearch) begin(s *searcher) {
	e.heuristic, e.next = newHeuristic(s.config.Heuristic, s.Grid, s.Last), grid.None
	e.open(s, s.First, s.First, 0)
}

func (e *generalSearch) run(s *searcher) outcome {
	for ; ; e.next = grid.None {
		if e.next == grid.None {
			switch e.next = e.pop(s.config.Search); {
			case e.next == grid.None:
				return exhausted
			case e.closed(e.next), s.config.Search == Theta && !e.straighten(s, e.next):
				continue
			case s.endsAt(e.next):
				return found
			}
		}
		if !s.expand(e.next) {
			return paused
		}
		e.visits[e.next].stamp++
		e.relax(s, e.next)
	}
}

func (e *generalSearch) closed(n grid.Node) bool { return e.visits[n].stamp > e.opened }

// relax offers each neighbour the way through n.
func (e *generalSearch) relax(s *searcher, n grid.Node) {
	search := s.config.Search
	weighs := search == AStar || search == Dijkstra || search == Theta
	x, y := s.XY(n)
	prices := grid.Prices{Unit: s.Least}
	if weighs || s.Forbids {
		prices = s.PricesAt(x, y)
	}
	here := e.visits[n]
	for steps := s.StepsAt(x, y); steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps) & 7
		next := n + s.Offsets[d]
		known := &e.visits[next]
		seen := known.stamp == e.opened
		if known.stamp > e.opened || seen && !weighs && search != DepthFirst {
			continue
		}
		step := float64(s.Mean(prices, x, y, d) * s.Lengths[d])
		parent, cost := n, here.cost+float64(step*s.Spacing)
		if search == Theta && s.Even {
			parent = here.parent // trusted to be in sight until straighten looks
			cost = e.visits[parent].cost + s.Walk(s.Position(parent), s.Position(next))
		}
		if s.Forbids && math.IsInf(step, 1) || seen && weighs && cost >= known.cost*(1-sumRounding) {
			continue
		}
		e.open(s, next, parent, cost)
	}
}

// open puts a node on the frontier.
func (e *generalSearch) open(s *searcher, n, parent grid.Node, cost float64) {
	e.visits[n] = visit{cost, parent, e.opened}
	if search := s.config.Search; search == BreadthFirst || search == DepthFirst {
		e.list = append(e.list, n)
	} else {
		e.best.Push(e.rank(s, n, cost))
	}
}

func (e *generalSearch) rank(s *searcher, n grid.Node, cost float64) queue.Entry {
	x, y := s.XY(n)
	left := float64(e.heuristic.distance(&s.Layout, x, y) * s.Spacing)
	total := cost + float64(left*s.Least)
	if s.config.Search == Greedy {
		total = left
	}
	// Sums that differ only by rounding tie, and then the node nearer the goal wins.
	const noise = 1<<12 - 1
	return queue.Entry{Key: math.Float64bits(total) | noise, Rest: math.Float64bits(left)>>32<<32 | uint64(n)}
}

func (e *generalSearch) pop(search Search) grid.Node {
	switch {
	case len(e.best) > 0:
		return grid.Node(e.best.Pop().Rest)
	case e.head == len(e.list):
		return grid.None
	case search == BreadthFirst:
		e.head++
		return e.list[e.head-1]
	}
	n := e.list[len(e.list)-1]
	e.list = e.list[:len(e.list)-1]
	return n
}

func (e *generalSearch) appendBackward(points []geom.Vec, s *searcher, n grid.Node) []geom.Vec {
	for ; n != s.First; n = e.visits[n].parent {
		points = append(points, s.Position(n))
	}
	return points
}

func (e *generalSearch) bytes() int { return 16*(cap(e.visits)+cap(e.best)) + 4*cap(e.list) }
