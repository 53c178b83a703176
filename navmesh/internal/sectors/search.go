package sectors

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A Search is A* over the overlay. It can stop between two expansions, and keeps its memory for the next.
type Search struct {
	ix     *Index
	ground *search.Ground
	meter  *search.Meter
	// It runs from the sources to the targets. If it goes back over the ground of a forward search, those are the goals and the starts.
	sources, targets terminals
	forward          *Search
	// scale is that of doubt, or 0 while routes are priced in full. hidden is the most by which the heuristic may be too high for it.
	scale, hidden float64
	// meanPrice is what the trip that is doubted costs for a unit of its length.
	meanPrice float64
	pricing   *pricing
	weight    float64

	// For each node, costs has that of its label, or +Inf, and labelOf its number.
	costs   []float64
	labelOf []int32
	labels  []label
	open    queue.Queue
	// debt is work that has been done, and not yet counted.
	debt int
	// improved is scratch for the ports that a row makes cheaper.
	improved []int32
	// best is the cheapest way to a target, and nearest the settled label with the least estimate.
	best arrival
	// straight is what the cheapest straight way within a sector costs at least.
	straight float64
	nearest  int32
	bounds   bounds

	// tables saves asking the rules twice about a sector.
	asked   search.Numbers
	tables  []*table
	builder builder
}

// A label is the best way to a node: from a parent, through a cell or else by a link.
type label struct {
	estimate              float64
	node, parent, through int32
	settled               bool
}

// An arrival is at a target: from a label or, if that is none, from a source in the same sector.
// It is by way of a point of the graph or, if that is none, straight from one sample to another.
type arrival struct {
	cost                 float64
	label, target, point int32
	samples              [2]int32
}

// greatestWeight is the most, as a share, that is added to the heuristic. More saves little, and makes paths dearer.
const greatestWeight = 0.06

// Begin starts a search from a problem's starts to its goals, for a good route.
// No bound rests on that, so its heuristic is weighted: the more, the more slack there is.
func (s *Search) Begin(ix *Index, p *search.Problem, slack float64) {
	s.reset(ix, p, nil)
	s.scale, s.pricing, s.weight = 0, &inFull, 1+min(max(slack, greatestWeight/3), greatestWeight)
	s.sources.setStarts(ix, p)
	s.targets.setGoals(ix, p)
	s.bounds.setGoals(p)
	s.attachAll()
	if ix.hasLandmarks() {
		s.choose()
	}
	s.aim()
	s.seed()
}

// Side returns that of the start's sector.
func (s *Search) Side() float64 { return s.ix.cells.At(s.sources.list[0].cell).side() }

// Floor returns what the trip costs at least, by its distance alone.
func (s *Search) Floor() float64 {
	return s.bounds.byDistance(s.sources.list[0].samples[0].at, s.bounds.leastRate)
}

// Doubt starts the search over, and prices each route less what it is granted for its own doubt.
// The trip has a cost and a length, and may be dear by some slack.
func (s *Search) Doubt(cost, length, slack float64) {
	s.meanPrice = max(cost/max(length, 1), s.ground.Least)
	s.scale, s.pricing, s.weight = scaleFor(cost, slack, s.Crossings(), s.ground.Uneven), &atLeast, 1
	s.best = arrival{cost: s.straight, label: none}
	for _, ends := range [2][]terminal{s.sources.list, s.targets.list} {
		for i := range ends {
			s.price(&ends[i])
		}
	}
	s.meetAll()
	s.bounds.rate, s.bounds.scale, s.hidden = s.bounds.leastRate, 0, 0
	if s.ix.hasLandmarks() {
		if hidden := s.hiddenOn(cost); hidden <= mostHidden*cost {
			s.hidden = hidden
			s.aim()
		}
	}
	s.seed()
}

// Landmarks are of no use if they may hide more than this share of a trip's cost.
const mostHidden = 0.15

func (s *Search) reset(ix *Index, p *search.Problem, forward *Search) {
	s.ix, s.ground, s.meter, s.forward = ix, &p.Ground, &p.Meter, forward
	s.best, s.straight, s.debt = arrival{cost: infinity, label: none}, infinity, 0
	if len(s.costs) < int(ix.nodePool.end) {
		// With room to grow, so that not every edit makes a query allocate.
		size := int(ix.nodePool.end + ix.nodePool.end/8)
		s.costs, s.labelOf = unreached(nil, size), make([]int32, size)
	}
	s.tables = s.tables[:0]
	s.asked.Clear()
}

// Forget lets go of the world, and keeps the memory.
func (s *Search) Forget() {
	s.ix, s.forward, s.builder.doubts.table = nil, nil, nil
	clear(s.tables)
	s.sources.clear()
	s.targets.clear()
}

// seed wipes the labels, and makes those of the sources' nodes.
func (s *Search) seed() {
	for i := range s.labels {
		s.costs[s.labels[i].node] = infinity
	}
	s.labels, s.nearest = s.labels[:0], none
	s.open.Clear()
	for i := range s.sources.list {
		t := &s.sources.list[i]
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			s.relax(id, t.ports[port], none, t.cell)
		}
	}
}

func (s *Search) tableOf(index int32, sector *sector) *table {
	if !sector.isUsed.Load() {
		sector.isUsed.Store(true)
	}
	if s.ground.Rules == nil {
		return s.ix.plainTable(sector, &s.builder)
	}
	i, known := s.asked.Add(index, int32(len(s.tables)))
	if !known {
		s.tables = append(s.tables, s.ix.tableFor(sector, s.ground.Rules, &s.builder))
	}
	return s.tables[i]
}

func (s *Search) pricesIn(sector *sector) (least, most float64) {
	least = infinity
	for _, terrain := range sector.terrains {
		price := access.Price(s.ground.Rules, collider.Kind(terrain.Kind), terrain.Cost)
		least, most = min(least, price), max(most, price)
	}
	return least, most
}

func (s *Search) relax(id int32, cost float64, parent, through int32) {
	known := s.costs[id]
	if !(cost < known) {
		return
	}
	if known == infinity {
		s.labelOf[id], s.labels = int32(len(s.labels)), append(s.labels, label{estimate: s.estimate(id), node: id})
	}
	i := s.labelOf[id]
	l := &s.labels[i]
	// Grants make the heuristic a little inconsistent, so a label may have to be opened again.
	if l.settled && (s.scale == 0 || cost > known-float64(reopening*s.scale)) {
		return
	}
	s.costs[id], l.parent, l.through, l.settled = cost, parent, through, false
	if l.estimate < infinity {
		s.open.Push(cost+float64(s.weight*l.estimate), i)
	}
}

// reopening is the share of the scale of doubt by which a settled label must be undercut.
const reopening = 0.1

// relaxRow relaxes the arcs of a label through a sector. Its first two loops have no
// branch to mispredict, so that their reads from memory overlap.
func (s *Search) relaxRow(from, index int32, nodes []int32, row []entry) {
	reached, costs, count := s.costs[s.labels[from].node], s.costs, 0
	s.improved = slices.Grow(s.improved[:0], len(row))
	improved, pricing := s.improved[:len(row)], s.pricing
	for k, id := range nodes[:len(row)] {
		improved[count] = int32(k)
		// Floats that aren't negative are in the order of their bits.
		count += int((math.Float64bits(reached+row[k].by(pricing)) - math.Float64bits(costs[id])) >> 63)
	}
	for i := 0; i < count && s.bounds.scale > 0; i++ {
		p := s.ix.potentials.At(nodes[improved[i]])
		s.bounds.prefetched += p[0]
	}
	for _, k := range improved[:count] {
		if s.scale == 0 {
			s.relax(nodes[k], reached+row[k].by(pricing), from, index)
		} else {
			s.relax(nodes[k], reached+row[k].at(s.scale), from, index)
		}
	}
}

// settled returns the label of a node if that is final, and else none.
func (s *Search) settled(id int32) int32 {
	if s.costs[id] < infinity && s.labels[s.labelOf[id]].settled {
		return s.labelOf[id]
	}
	return none
}

// Run goes on until the cheapest route is known, or the meter stops it.
func (s *Search) Run() bool { return s.runTo(infinity, 0) }

// limitFor returns the most that the route beside a way of some cost is priced at.
func (s *Search) limitFor(cost float64) float64 { return cost + float64(reserve*s.scale) }

// Refute goes on until it has found a route that could stand for a way of less than a cost, or has shown
// that there is none. It is not done if the meter stops it before.
func (s *Search) Refute(cost float64) (isRuledOut, done bool) {
	limit := s.limitFor(cost)
	done = s.runTo(limit+s.hidden, limit)
	return done && s.best.cost >= limit, done
}

// Widen goes on until it has settled all such routes, or is false if the meter stops it.
func (s *Search) Widen(cost float64) bool { return s.runTo(s.limitFor(cost)+s.hidden, 0) }

// runTo settles every label whose key is under a limit, unless it finds a route that costs less than enough.
func (s *Search) runTo(limit, enough float64) bool {
	for {
		for ; s.debt > 0; s.debt-- {
			if !s.meter.Spend() {
				return false
			}
		}
		if s.open.Len() == 0 || s.best.cost < enough {
			return true
		}
		key, i := s.open.Pop()
		if s.labels[i].settled {
			continue
		}
		if done := key >= limit || s.scale == 0 && key >= s.best.cost; done || !s.meter.Spend() {
			s.open.Push(key, i)
			return done
		}
		s.expand(i)
	}
}

// repricedRowWork is what a row under other prices counts as, whether or not it has to be filled.
const repricedRowWork = 8

func (s *Search) expand(i int32) {
	s.labels[i].settled = true
	l := s.labels[i]
	if s.nearest == none || l.estimate < s.labels[s.nearest].estimate {
		s.nearest = i
	}
	n := s.ix.nodes.At(l.node)
	for side, index := range n.cells {
		if index == none {
			continue
		}
		sector, port := s.ix.sectorOf(index), int32(n.ports[side])
		if target := s.targets.byCell.Get(index); target != none {
			s.arrive(i, target, port)
		}
		if int(port) < sector.load.linkEnds {
			s.takeLinks(i, &s.ix.cutOf(sector).ends[port])
		}
		// A table's costs are least ones, so a second arc of the same sector gains nothing.
		if index != l.through {
			t := s.tableOf(index, sector)
			if t != sector.plain.Load() {
				s.debt += repricedRowWork
			}
			s.relaxRow(i, index, sector.nodes, t.row(port, &s.builder))
		}
	}
}

func (s *Search) takeLinks(i int32, ends *links.Ends) {
	reached := s.costs[s.labels[i].node]
	if s.forward != nil {
		for _, link := range ends.In {
			s.relax(s.ix.nodeAt(link.Entry), reached+s.ground.LinkCost(link), i, none)
		}
		return
	}
	for _, link := range ends.Out {
		s.relax(s.ix.nodeAt(link.Exit), reached+s.ground.LinkCost(link), i, none)
	}
}

func (s *Search) arrive(i, target, port int32) {
	t, cost := &s.targets.list[target], s.costs[s.labels[i].node]
	if t.table == nil && cost+t.ports[port] < s.best.cost {
		s.attach(t, &s.sources)
	}
	if cost += t.ports[port]; cost < s.best.cost {
		s.best = arrival{cost: cost, label: i, target: target, point: port}
	}
}
