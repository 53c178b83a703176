package virtualgrid

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
	"github.com/gridless/gridless/virtualgrid/internal/queue"
)

// cheapestSearch is A* or Dijkstra with a heuristic that no step outruns, so that
// a node leaves the frontier with its cheapest way.
//
// Of the many equal ways to a node it follows just one (see [pruning]), so few
// nodes are queued twice, and none needs its cost kept. Costs are whole numbers:
// a straight step on the cheapest ground is straightStep.
type cheapestSearch struct {
	// A node is closed if its mark is age or more. The low bits of a mark are the
	// direction of the step that led there.
	marks []uint16
	age   uint16

	later queue.Lanes
	level []openNode // the nodes of the present f; the latest goes first
	// f and top are the present f and the next node, between runs.
	f         uint64
	top       openNode
	heuristic heuristic
}

const markDirections = 8

// An openNode packs a node's column and row, the direction of the step to it, and
// the directions to try from it.
type openNode uint64

func packOpen(x, y, came int, wanted uint8) openNode {
	return openNode(x) | openNode(y)<<16 | openNode(came)<<32 | openNode(wanted)<<40
}

func (w openNode) xy() (x, y int) { return int(uint16(w)), int(uint16(w >> 16)) }
func (w openNode) came() uint16   { return uint16(w>>32) % markDirections }
func (w openNode) wanted() uint8  { return uint8(w >> 40) }

// laneOf gives a lane to each amount but 0 by which a step on the cheapest ground
// can raise f, by its top bits. In steps, Octile has 2−√2, 2√2−2, √2, 2 and 2√2;
// Chebyshev √2−1, 1, √2, 2 and √2+1; the others some of these.
var laneOf = [32]uint8{2: 0, 4: 0, 5: 1, 7: 1, 10: 2, 14: 3, 17: 4, 20: 4}

const riseShift = 16

// findsCheapest reports whether cheapestSearch can serve a resolved Config.
func (c *Config) findsCheapest() bool {
	switch {
	case c.Search != AStar:
		return c.Search == Dijkstra
	case c.Lattice == Eight:
		return c.Heuristic != Manhattan
	}
	return c.Lattice == Four || c.Heuristic == hexSteps || c.Heuristic == triangleSteps
}

func (e *cheapestSearch) prepare(g *grid.Grid) {
	if len(e.marks) != g.Len() {
		e.marks, e.age = make([]uint16, g.Len()), 0
	}
	if e.age == 0 {
		clear(e.marks)
	}
	if e.age += markDirections; e.age == 0 {
		e.prepare(g)
	}
	e.later.Clear()
}

func (e *cheapestSearch) closed(n grid.Node) bool { return e.marks[n] >= e.age }

func (e *cheapestSearch) begin(s *searcher) {
	x, y := s.XY(s.First)
	e.heuristic = newHeuristic(s.config.Heuristic, s.Grid, s.Last)
	e.f, e.top, e.level = e.heuristic.measure(x, y), packOpen(x, y, 0, 0xff), e.level[:0]
}

func (e *cheapestSearch) run(s *searcher) outcome {
	g, rows, heuristic := s.Grid, &prunings[s.Lattice], e.heuristic
	for f, top := e.f, e.top; ; {
		x, y := top.xy()
		if n := g.Node(x, y); !e.closed(n) {
			e.marks[n] = e.age | top.came()
			if s.endsAt(n) {
				return found
			}
			if !s.expand(n) {
				e.marks[n], e.f, e.top = 0, f, top
				return paused
			}
			tile := g.Tile(x, y)
			steps := tile.StepsAt(x, y)
			wanted := steps & top.wanted()
			if tile.Irregular(x, y) {
				wanted = steps
			}
			pruning := &rows[y&1]
			onward := &pruning.after[steps]
			if heuristic.plain && (s.Even || s.OnCheapest(tile, x, y)) {
				dx, dy := x-heuristic.x, y-heuristic.y
				left := heuristic.metric.measure(dx, dy)
				for order := pruning.inOrder(wanted); order != 0; order &= order - 1 {
					d := bits.TrailingZeros(order) & 7
					if e.closed(n + g.Offsets[d]) {
						continue
					}
					next := packOpen(x+grid.DX[d], y+grid.DY[d], d, onward[d])
					if rise := stepLengths[d&1] + heuristic.metric.measure(dx+grid.DX[d], dy+grid.DY[d]) - left; rise == 0 {
						e.level = append(e.level, next)
					} else {
						e.later.Append(laneOf[rise>>riseShift&31], queue.Entry{Key: f + rise, Rest: uint64(next)})
					}
				}
			} else if !e.weigh(s, &heuristic, f, x, y, pruning.inOrder(wanted), onward) {
				return tooDear
			}
		}
		if last := len(e.level) - 1; last >= 0 {
			top, e.level = e.level[last], e.level[:last]
		} else if entry, ok := e.later.Pop(); ok {
			f, top = entry.Key, openNode(entry.Rest)
		} else {
			return exhausted
		}
	}
}

// weigh queues a node's neighbours on any ground and by any heuristic. It reports
// false if a cost outgrows the whole numbers.
func (e *cheapestSearch) weigh(s *searcher, heuristic *heuristic, f uint64, x, y int, order uint, onward *[8]uint8) bool {
	n, left, prices := s.Node(x, y), heuristic.measure(x, y), s.PricesAt(x, y)
	for ; order != 0; order &= order - 1 {
		d := bits.TrailingZeros(order) & 7
		if e.closed(n + s.Offsets[d]) {
			continue
		}
		least := stepLengths[0]
		if s.Lattice == grid.Eight {
			least = stepLengths[d&1]
		}
		step := least
		if unit := s.Mean(prices, x, y, d); math.IsInf(unit, 1) {
			continue
		} else if unit > s.Least {
			cost := float64(unit / s.Least * float64(least))
			if cost+float64(f) > queue.KeyLimit/2 {
				return false
			}
			step = uint64(int64(cost + 0.5))
		}
		next := packOpen(x+grid.DX[d], y+grid.DY[d], d, onward[d])
		rise := step + heuristic.measure(x+grid.DX[d], y+grid.DY[d]) - left
		switch entry := (queue.Entry{Key: f + rise, Rest: uint64(next)}); {
		case rise == 0:
			e.level = append(e.level, next)
		case step == least && heuristic.kind != Euclidean:
			e.later.Append(laneOf[rise>>riseShift&31], entry)
		default:
			e.later.Push(entry)
		}
	}
	return true
}

func (e *cheapestSearch) appendBackward(points []geom.Vec, s *searcher, n grid.Node) []geom.Vec {
	for ; n != s.First; n -= s.Offsets[e.marks[n]%markDirections] {
		points = append(points, s.Position(n))
	}
	return points
}

func (e *cheapestSearch) bytes() int { return 2*cap(e.marks) + 8*cap(e.level) + e.later.Bytes() }
