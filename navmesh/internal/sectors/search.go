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
	// scale is that of doubt, and hidden the most by which the heuristic may be too high for it.
	scale, hidden float64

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
	best    arrival
	nearest int32
	bounds  bounds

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

// Begin starts a search from a problem's starts to its goals, for a path that may be dear by some slack.
// It prices each route less what it is granted for its own doubt.
func (s *Search) Begin(ix *Index, p *search.Problem, slack float64) {
	s.reset(ix, p, nil)
	s.sources.setStarts(ix, p)
	s.targets.setGoals(ix, &p.Goals)
	byLandmarks := s.aim(p, slack)
	s.attachAll()
	if byLandmarks {
		s.aimLandmarks()
	}
	s.seed()
}

// Rescale starts the search over if the trip's cost has turned out far from what was guessed. It reports whether it did.
func (s *Search) Rescale(slack, cost float64) bool {
	scale := scaleFor(slack, cost)
	if scale/2 < s.scale && s.scale < 2*scale {
		return false
	}
	s.hidden *= max(1, s.scale/scale)
	s.scale, s.best = scale, arrival{cost: infinity, label: none}
	s.attachAll()
	s.seed()
	return true
}

// attachAll attaches the sources, and the targets that are sure to be needed.
func (s *Search) attachAll() {
	for i := range s.targets.list {
		if t := &s.targets.list[i]; len(s.targets.list) == 1 || s.sources.byCell.Get(t.cell) != none {
			s.attach(t, nil)
		} else {
			t.table = nil
			s.bound(t)
		}
	}
	for i := range s.sources.list {
		source := &s.sources.list[i]
		if target := s.targets.byCell.Get(source.cell); target == none {
			s.attach(source, nil)
		} else {
			s.attach(source, &s.targets.list[target])
			s.meet(source, target)
		}
	}
}

func (s *Search) reset(ix *Index, p *search.Problem, forward *Search) {
	s.ix, s.ground, s.meter, s.forward = ix, &p.Ground, &p.Meter, forward
	s.best, s.debt = arrival{cost: infinity, label: none}, 0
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
	s.ix, s.forward = nil, nil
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
	if l.settled && cost > known-float64(reopening*s.scale) {
		return
	}
	s.costs[id], l.parent, l.through, l.settled = cost, parent, through, false
	if l.estimate < infinity {
		s.open.Push(cost+l.estimate, i)
	}
}

// reopening is the share of the scale of doubt by which a settled label must be undercut.
const reopening = 0.1

// relaxRow relaxes the arcs of a label through a sector. Its first two loops have no
// branch to mispredict, so that their reads from memory overlap.
func (s *Search) relaxRow(from, index int32, nodes []int32, row []entry) {
	reached, costs, count := s.costs[s.labels[from].node], s.costs, 0
	s.improved = slices.Grow(s.improved[:0], len(row))
	improved := s.improved[:len(row)]
	for k, id := range nodes[:len(row)] {
		improved[count] = int32(k)
		// Floats that aren't negative are in the order of their bits.
		count += int((math.Float64bits(reached+row[k].least()) - math.Float64bits(costs[id])) >> 63)
	}
	for i := 0; i < count && s.bounds.scale > 0; i++ {
		p := s.ix.potentials.At(nodes[improved[i]])
		s.bounds.prefetched += p[0] + p[landmarkCount-1]
	}
	for _, k := range improved[:count] {
		if cost := reached + row[k].at(s.scale); cost < costs[nodes[k]] {
			s.relax(nodes[k], cost, from, index)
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
func (s *Search) Run() bool { return s.runTo(&s.best.cost) }

// limitFor returns the most that the route beside a way of some cost is priced at.
func (s *Search) limitFor(cost float64) float64 { return cost + float64(reserve*s.scale) }

// MayRuleOut is false if some route is known that could stand for a way of less than a cost.
func (s *Search) MayRuleOut(cost float64) bool { return s.best.cost >= s.limitFor(cost) }

// Widen goes on until it has settled every route that could stand for a way of less
// than a cost, or the meter stops it. After that, MayRuleOut is final.
func (s *Search) Widen(cost float64) bool {
	limit := s.limitFor(cost) + s.hidden
	return s.runTo(&limit)
}

// runTo settles every label whose key is under a limit, which may fall.
func (s *Search) runTo(limit *float64) bool {
	for {
		for ; s.debt > 0; s.debt-- {
			if !s.meter.Spend() {
				return false
			}
		}
		if s.open.Len() == 0 {
			return true
		}
		key, i := s.open.Pop()
		if s.labels[i].settled {
			continue
		}
		if done := key >= *limit; done || !s.meter.Spend() {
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
		if int(port) < len(sector.ends) {
			s.takeLinks(i, &sector.ends[port])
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

// linkBetween returns the first of the cheapest links from one node to another.
func (s *Search) linkBetween(from *node, to int32) (best *links.Link) {
	for _, link := range s.ix.sectorOf(from.cells[0]).ends[from.ports[0]].Out {
		if s.ix.nodeAt(link.Exit) == to && (best == nil || s.ground.LinkCost(link) < s.ground.LinkCost(best)) {
			best = link
		}
	}
	return best
}

func (s *Search) arrive(i, target, port int32) {
	t, cost := &s.targets.list[target], s.costs[s.labels[i].node]
	if t.table == nil && cost+t.ports[port] < s.best.cost {
		s.attach(t, nil)
	}
	if cost += t.ports[port]; cost < s.best.cost {
		s.best = arrival{cost: cost, label: i, target: target, point: port}
	}
}

// Crossings returns the number of nodes on the route.
func (s *Search) Crossings() (count int) {
	for i := s.best.label; i != none; i = s.labels[i].parent {
		count++
	}
	return count
}

// Found reports whether there is a route.
func (s *Search) Found() bool { return s.best.cost < infinity }

// AppendRoute appends the steps of the route from the start to a goal or, if there is
// none yet, to the most promising node. It appends nothing if there is no such node.
func (s *Search) AppendRoute(dst []search.Step) []search.Step {
	first, i := len(dst), s.best.label
	if s.Found() && i == none {
		return s.appendLocalRoute(dst)
	}
	if !s.Found() {
		if i = s.nearest; i == none {
			return dst
		}
	}
	dst = append(dst, search.Step{At: s.ix.nodes.At(s.labels[i].node).at, Corner: none, Face: none})
	if s.Found() {
		dst = s.appendWay(dst, &s.targets.list[s.best.target], s.best.point)
		search.Reverse(dst[first:])
	}
	for ; s.labels[i].parent != none; i = s.labels[i].parent {
		l := &s.labels[i]
		parent := s.ix.nodes.At(s.labels[l.parent].node)
		if l.through == none {
			dst = append(dst, search.Step{At: parent.at, Link: s.linkBetween(parent, l.node), Corner: none, Face: none})
			continue
		}
		t, port := s.tableOf(l.through, s.ix.sectorOf(l.through)), parent.portIn(l.through)
		dst, _ = t.appendWay(dst, t.waysFrom(port), s.ix.nodes.At(l.node).portIn(l.through))
	}
	l := &s.labels[i]
	dst = s.appendWay(dst, &s.sources.list[s.sources.byCell.Get(l.through)], s.ix.nodes.At(l.node).portIn(l.through))
	search.Reverse(dst[first:])
	return dst
}

// appendLocalRoute appends a route that stays in one sector.
func (s *Search) appendLocalRoute(dst []search.Step) []search.Step {
	first, target := len(dst), &s.targets.list[s.best.target]
	source := &s.sources.list[s.sources.byCell.Get(target.cell)]
	if s.best.point == none {
		return append(dst, s.stepTo(&source.samples[s.best.samples[0]]), s.stepTo(&target.samples[s.best.samples[1]]))
	}
	dst = append(dst, search.Step{At: source.table.graph.points[s.best.point], Corner: none, Face: none})
	dst = s.appendWay(dst, source, s.best.point)
	search.Reverse(dst[first:])
	return s.appendWay(dst, target, s.best.point)
}
