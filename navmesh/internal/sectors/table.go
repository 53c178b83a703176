package sectors

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A table has a row for each node of a sector: the costs from it to all the others,
// and the ways. Rows are filled when they are first asked for.
type table struct {
	costs []entry
	// full is set once all rows are filled.
	full   atomic.Bool
	filled []atomic.Bool
	graph  *graph
	// prices has one for each terrain of the sector.
	prices []float64
	// ways holds, for each row and each point of the graph, the way back.
	ways []way
	// reach, if it is kept, holds the cost from each point to each node, in units of step, over
	// doubtBits for the root of its share of doubt. It is of no use if some cost overflows.
	reach     []uint16
	step      float64
	overflows bool

	mutex sync.Mutex
	count int
	// ends is the number of nodes that are the ends of links.
	ends int
}

// tables are a sector's: under no rules, and under the prices that were last asked for.
type tables struct {
	plain atomic.Pointer[table]
	// isUsed is set once a query has wanted one.
	isUsed   atomic.Bool
	mutex    sync.Mutex
	repriced []*table
}

// maxRepriced is how many tables for other prices a sector keeps. That which has been idle longest goes.
const maxRepriced = 32

func (all *tables) bytes() (total int) {
	if t := all.plain.Load(); t != nil {
		total += t.graph.bytes() + t.bytes()
	}
	all.mutex.Lock()
	defer all.mutex.Unlock()
	for _, t := range all.repriced {
		total += t.bytes()
	}
	return total
}

// noReach is the reach of a point that is cut off from a node: over twice any other. With prices more than mostContrast apart, a step would be too coarse.
const noReach, mostContrast = math.MaxUint16 >> doubtBits, 24

const doubtBits, mostDoubt = 4, 1<<4 - 1

func newTable(s *sector, g *graph, prices []float64) *table {
	n := len(s.nodes)
	return &table{costs: make([]entry, n*n), filled: make([]atomic.Bool, n), graph: g, ends: s.load.linkEnds, prices: prices, ways: make([]way, n*len(g.points))}
}

// plainTable returns a sector's table under no rules.
func (ix *Index) plainTable(s *sector, b *builder) *table {
	if t := s.plain.Load(); t != nil {
		return t
	}
	prices := make([]float64, len(s.terrains))
	for i, terrain := range s.terrains {
		prices[i] = terrain.Cost
	}
	t := newTable(s, ix.buildGraph(s, b), prices)
	// Reach pays where trips are quick.
	if last := len(prices) - 1; ix.slack > 0 && last >= 0 && prices[last] <= mostContrast*prices[0] {
		t.reach, t.step = make([]uint16, len(t.ways)), float64(5*s.side()*prices[last])/noReach
	}
	s.plain.CompareAndSwap(nil, t)
	return s.plain.Load()
}

// tableFor returns a sector's table under some rules. Rules that price its terrains alike share one.
func (ix *Index) tableFor(s *sector, rules *collider.Rules, b *builder) *table {
	plain := ix.plainTable(s, b)
	if rules == nil {
		return plain
	}
	prices := b.costs[:0]
	for _, terrain := range s.terrains {
		prices = append(prices, access.Price(rules, collider.Kind(terrain.Kind), terrain.Cost))
	}
	if b.costs = prices; slices.Equal(prices, plain.prices) {
		return plain
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i, t := range slices.Backward(s.repriced) {
		if slices.Equal(prices, t.prices) {
			s.repriced = append(slices.Delete(s.repriced, i, i+1), t)
			return t
		}
	}
	t := newTable(s, plain.graph, slices.Clone(prices))
	s.repriced = append(slices.Delete(s.repriced, 0, len(s.repriced)/maxRepriced), t)
	return t
}

// row returns, for reading only, the costs from one node to all.
func (t *table) row(port int32, b *builder) []entry {
	if !t.full.Load() && !t.filled[port].Load() {
		t.fill(port, b)
	}
	return t.costs[int(port)*len(t.filled):][:len(t.filled)]
}

// hasReach reports whether reach may be read, once it has filled what rows are missing.
func (t *table) hasReach(b *builder) bool {
	for port := 0; t.reach != nil && !t.full.Load() && port < len(t.filled); port++ {
		t.row(int32(port), b)
	}
	return t.reach != nil && !t.overflows
}

func (t *table) waysFrom(port int32) []way {
	return t.ways[int(port)*len(t.graph.points):][:len(t.graph.points)]
}

func (t *table) fill(port int32, b *builder) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.filled[port].Load() {
		return
	}
	b.costs = unreached(b.costs, len(t.graph.points))
	ways := t.waysFrom(port)
	b.costs[port], ways[port] = 0, seeded
	b.open.reset(len(b.costs))
	b.open.seed(port)
	t.spread(&b.open, b.costs, ways)
	b.doubts.begin(t, ways, nil)
	for k, cost := range b.costs[:len(t.filled)] {
		doubt := 0.0
		if cost < infinity {
			doubt = b.doubts.of(int32(k))
		}
		t.costs[int(port)*len(t.filled)+k] = newEntry(cost, doubt, min(k, int(port)) < t.ends || doubt > 0 && t.graph.hugsWall(ways, int32(k)))
	}
	for point := 0; t.reach != nil && point < len(b.costs); point++ {
		steps, share := b.costs[point]/t.step, 0.0
		if !(steps < noReach/2) {
			t.overflows, steps = t.overflows || steps < infinity, noReach
		} else if point != int(port) {
			share = min(math.Ceil(mostDoubt*math.Sqrt(b.doubts.of(int32(point))/b.costs[point])), mostDoubt)
		}
		t.reach[point*len(t.filled)+int(port)] = uint16(steps)<<doubtBits | uint16(share)
	}
	b.doubts.table, b.doubts.ways = nil, nil
	t.filled[port].Store(true)
	t.count++
	t.full.Store(t.count == len(t.filled))
}

// unreached returns so many infinite costs.
func unreached(costs []float64, count int) []float64 {
	costs = slices.Grow(costs[:0], count)[:count]
	for i := range costs {
		costs[i] = infinity
	}
	return costs
}

// A deque holds the points whose costs have fallen, each at most once.
type deque struct {
	ring       []uint16
	waiting    []bool
	head, tail uint32
}

func (d *deque) reset(points int) {
	if len(d.ring) <= points {
		size := 1 << bits.Len(uint(points))
		d.ring, d.waiting = make([]uint16, size), make([]bool, size)
	}
	d.head, d.tail = 0, 0
}

// seed queues a point before a search.
func (d *deque) seed(point int32) {
	if !d.waiting[point] {
		d.ring[d.tail], d.waiting[point] = uint16(point), true
		d.tail++
	}
}

// spread finds the least costs from the points that are queued, by label correcting
// with small labels first (Bertsekas, 1993). On so small a graph a heap costs more than it saves.
func (t *table) spread(d *deque, costs []float64, ways []way) {
	starts, arcs, prices := t.graph.starts, t.graph.arcs, t.prices
	// No best way bends at a node.
	nodes := uint16(len(t.filled))
	ring, waiting, mask := d.ring, d.waiting, uint32(len(d.ring)-1)
	for head, tail := d.head, d.tail; head != tail; {
		from := int(ring[head&mask])
		head, waiting[from] = head+1, false
		reached := costs[from]
		for _, a := range arcs[starts[from]:starts[from+1]] {
			to, cost := uint16(a.to.point()), reached+float64(a.length()*prices[a.to.terrain()])
			if !(cost < costs[to]) {
				continue
			}
			if costs[to], ways[to] = cost, a.to&^mostPoints|way(from); to < nodes || waiting[to] {
				continue
			}
			if waiting[to] = true; head != tail && cost < costs[ring[head&mask]] {
				head--
				ring[head&mask] = to
			} else {
				ring[tail&mask] = to
				tail++
			}
		}
	}
}

// appendWay appends the steps from a point back to where a search began, and returns that point.
// With a cut, it names their corners.
func (t *table) appendWay(dst []search.Step, ways []way, from int32, c *cut) ([]search.Step, int32) {
	for w := ways[from]; w != seeded; w = ways[from] {
		from, dst = w.point(), append(dst, search.Step{})
		step := &dst[len(dst)-1]
		step.At, step.Price, step.Corner, step.Face = t.graph.points[from], t.prices[w.terrain()], t.graph.cornerAt(from, c), none
	}
	return dst, from
}

func (t *table) bytes() int {
	return 128 + 8*len(t.prices) + 4*(len(t.costs)+len(t.filled)) + 2*(len(t.ways)+len(t.reach))
}
