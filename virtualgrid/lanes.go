package virtualgrid

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// laneSearch is A* or Dijkstra on a square lattice with even ground.
//
// There a step can raise a node's f by only six different amounts. Nodes leave
// the queue in order of f, so those pushed with the same rise are in order too:
// one first-in-first-out lane for each rise makes an exact priority queue, and
// no heap is needed.
type laneSearch struct {
	// A mark is, from its top bits down: the search's age, the length from the
	// start, and the direction of the last step. Ages count down, so that one
	// comparison finds a node that is new or now has a shorter way.
	marks []uint64
	age   uint64

	lanes [laneCount]lane
	level []waiting // the nodes of the present f; the latest goes first
}

const (
	laneCount     = 5
	directionBits = 3
	lengthBits    = 48
	ageShift      = lengthBits + directionBits
	oldest        = 1<<(64-ageShift) - 1
	riseShift     = 16 // what is left of a rise tells the lanes apart
)

// laneOf gives a lane to each rise but 0. In steps, Octile has 2−√2, 2√2−2, √2,
// 2 and 2√2; Chebyshev √2−1, 1, √2, 2 and √2+1; the others some of these.
var laneOf = [32]uint8{2: 0, 4: 0, 5: 1, 7: 1, 10: 2, 14: 3, 17: 4, 20: 4}

type waiting struct {
	f    uint64
	x, y uint16
}

// A lane is a queue whose entries from head on are still waiting.
type lane struct {
	entries []waiting
	head    int
}

func suitsLanes(c *Config) bool {
	consistent := c.Heuristic != Euclidean && (c.Heuristic != Manhattan || c.Lattice == Four)
	return (c.Search == AStar || c.Search == Dijkstra) && c.Lattice <= Four && consistent
}

func (l *laneSearch) prepare(g *grid.Grid) {
	if len(l.marks) != g.Len() {
		l.marks, l.age = make([]uint64, g.Len()), 0
	}
	if l.age == 0 {
		for i := range l.marks {
			l.marks[i] = math.MaxUint64
		}
		l.age = oldest
	}
	l.age--
	for i := range l.lanes {
		l.lanes[i] = lane{entries: l.lanes[i].entries[:0]}
	}
}

func (l *laneSearch) search(s *searcher) outcome {
	g, marks, ruler := s.Grid, l.marks, s.config.Heuristic.ruler()
	x, y := g.XY(s.First)
	goalX, goalY := g.XY(s.Last)
	young := l.age << lengthBits
	f := young + ruler.measure(x-goalX, y-goalY)
	marks[s.First] = young << directionBits
	l.level = append(l.level[:0], waiting{f, uint16(x), uint16(y)})
	for {
		if len(l.level) == 0 {
			f = l.nextLevel()
		}
		top := l.level[len(l.level)-1]
		l.level = l.level[:len(l.level)-1]
		x, y := int(top.x), int(top.y)
		n := g.Node(x, y)
		length := marks[n] >> directionBits
		if length+ruler.measure(x-goalX, y-goalY) != f {
			continue // it was reached by a shorter way since
		}
		if n == s.Last {
			return found
		}
		if !s.expand(n) {
			return outOfBudget
		}
		straight, diagonal := (length+straightStep)<<directionBits|7, (length+diagonalStep)<<directionBits|7
		for steps := g.StepsAt(x, y); steps != 0; steps &= steps - 1 {
			d := bits.TrailingZeros8(steps) & 7
			mark := straight
			if d&1 != 0 {
				mark = diagonal
			}
			next := &marks[n+g.Offsets[d]]
			if mark >= *next {
				continue
			}
			*next = mark&^7 | uint64(d)
			nextX, nextY := x+grid.DX[d], y+grid.DY[d]
			entry := waiting{mark>>directionBits + ruler.measure(nextX-goalX, nextY-goalY), uint16(nextX), uint16(nextY)}
			if entry.f == f {
				l.level = append(l.level, entry)
			} else {
				lane := &l.lanes[laneOf[(entry.f-f)>>riseShift&31]]
				lane.entries = append(lane.entries, entry)
			}
		}
	}
}

// nextLevel moves the nodes of the least f from the lanes to the level. There
// is one, since steps join the first node to the last.
func (l *laneSearch) nextLevel() uint64 {
	least := uint64(math.MaxUint64)
	for i := range l.lanes {
		if lane := &l.lanes[i]; lane.head < len(lane.entries) {
			least = min(least, lane.entries[lane.head].f)
		}
	}
	for i := range l.lanes {
		lane := &l.lanes[i]
		for ; lane.head < len(lane.entries) && lane.entries[lane.head].f == least; lane.head++ {
			l.level = append(l.level, lane.entries[lane.head])
		}
		// Sliding the rest to the front now and then keeps the lane in the cache.
		if lane.head > 256 && 3*lane.head > 2*len(lane.entries) {
			lane.entries, lane.head = lane.entries[:copy(lane.entries, lane.entries[lane.head:])], 0
		}
	}
	return least
}

func (l *laneSearch) appendBackward(points []geom.Vec, s *searcher, n grid.Node) []geom.Vec {
	for ; n != s.First; n -= s.Offsets[l.marks[n]&7] {
		points = append(points, s.Position(n))
	}
	return points
}

func (l *laneSearch) bytes() int {
	entries := cap(l.level)
	for i := range l.lanes {
		entries += cap(l.lanes[i].entries)
	}
	return 8*cap(l.marks) + 16*entries
}
