package sectors

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A Search is A* over the overlay. It can stop between two expansions, and keeps its memory for the next.
type Search struct {
	ix     *Index
	ground *search.Ground
	meter  *search.Meter
	// It runs from the sources to the targets: backward if those are the goals and the starts.
	sources, targets Terminals
	backward         bool

	// known has an entry for each node, good if it bears the stamp. It spares the inner loop a look at the labels.
	known  []entry
	stamp  uint32
	labels []label
	open   queue.Queue
	// best is the cheapest way to a target, and nearest the settled label with the least estimate.
	best    arrival
	nearest int32
	bounds  bounds
	// tree, if set, is a backward search that has settled all under the horizon, and so is a perfect heuristic.
	tree    *Search
	horizon float64

	// tables saves asking the rules twice about a sector.
	asked   search.Numbers
	tables  []*table
	builder builder
	band    band
}

type entry struct {
	cost  float64
	stamp uint32
	label int32
}

// A label is the best way to a node: from a parent, through a cell or else by a link.
type label struct {
	cost, estimate        float64
	node, parent, through int32
	settled               bool
	link                  *links.Link
	// In a band, rest is the cost on to a target, and legs heads a list that is complete once it is drawn.
	rest  float64
	legs  int32
	drawn bool
}

type arrival struct {
	cost                  float64
	label, terminal, port int32
}

// bounds turn potentials into a heuristic: a way from a node costs at least what its
// potential, scaled, is under low or over high; and at least its distance from a circle at a rate.
type bounds struct {
	low, high   potential
	scale, rate float64
	circle      search.Circle
}

// Begin starts a search from a problem's starts to its goals.
// The tree may be nil, or a backward search that has served those starts.
func (s *Search) Begin(ix *Index, p *search.Problem, tree *Search) {
	if s.reset(ix, p, false); tree != nil {
		s.tree, s.horizon = tree, tree.horizon
	}
	s.sources.setStarts(ix, p)
	s.targets.setGoals(ix, &p.Goals)
	for i := range s.targets.list {
		if t := &s.targets.list[i]; len(s.targets.list) == 1 {
			s.attach(t)
		} else {
			s.bound(t)
		}
	}
	s.aim(&p.Goals)
	s.seed()
}

// BeginBackward starts Dijkstra's search from a problem's goals, for [Search.Serve].
func (s *Search) BeginBackward(ix *Index, p *search.Problem) {
	s.reset(ix, p, true)
	s.sources.setGoals(ix, &p.Goals)
	s.targets.clear()
	s.seed()
}

func (s *Search) reset(ix *Index, p *search.Problem, backward bool) {
	s.ix, s.ground, s.meter, s.backward, s.tree = ix, &p.Ground, &p.Meter, backward, nil
	s.labels, s.tables, s.best, s.nearest = s.labels[:0], s.tables[:0], arrival{cost: infinity, label: none}, none
	if s.stamp++; s.stamp == 0 || len(s.known) < int(ix.nodeCount) {
		// With room to grow, so that not every edit makes a query allocate.
		s.known, s.stamp = make([]entry, ix.nodeCount+ix.nodeCount/8), 1
	}
	s.asked.Clear()
	s.open.Clear()
}

// Forget lets go of the world, and keeps the memory.
func (s *Search) Forget() {
	s.ix, s.tree = nil, nil
	clear(s.tables)
	s.sources.clear()
	s.targets.clear()
}

func (s *Search) seed() {
	for i := range s.sources.list {
		t := &s.sources.list[i]
		s.attach(t)
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			s.relax(id, t.costs[port], none, t.cell, nil)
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

func (s *Search) leastPriceIn(sector *sector) float64 {
	least := infinity
	for _, terrain := range sector.terrains {
		least = min(least, s.ground.Rules.Price(collider.Kind(terrain.Kind), terrain.Cost))
	}
	return least
}

func (s *Search) aim(goals *search.Goals) {
	b := &s.bounds
	*b = bounds{low: unknownPotential, scale: s.ix.scaleFor(s.ground), rate: s.ground.Least, circle: goals.Hull()}
	if goals.CentrePrice > 0 {
		b.rate = min(b.rate, goals.CentrePrice)
	}
	for _, kind := range s.ix.links.Kinds() {
		b.rate = min(b.rate, s.ground.LeastRate(&kind))
	}
	for landmark := range b.high {
		b.high[landmark] = -infinity
	}
	for i := range s.targets.list {
		t := &s.targets.list[i]
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			for landmark, height := range s.ix.potentials.At(id) {
				if height = float64(height * b.scale); t.costs[port] < infinity {
					b.low[landmark], b.high[landmark] = min(b.low[landmark], height+t.costs[port]), max(b.high[landmark], height-t.costs[port])
				}
			}
		}
	}
}

func (s *Search) estimate(id int32) float64 {
	b := &s.bounds
	if s.backward {
		return 0
	}
	if s.tree != nil {
		// What the tree knows beyond the horizon depends on the starts that came before.
		if s.tree.settled(id) == none || s.tree.known[id].cost > s.horizon*(1-queueRounding) {
			return infinity
		}
		return s.tree.known[id].cost
	}
	most := 0.0
	if b.rate > 0 {
		most = max(0, float64(b.rate*(s.ix.nodes.At(id).at.Dist(b.circle.At)-b.circle.Radius)))
	}
	if !s.ix.hasLandmarks() {
		return most
	}
	for landmark, height := range s.ix.potentials.At(id) {
		// Of two potentials that are both unknown, the difference is NaN and says nothing.
		height = float64(height * b.scale)
		if under := b.low[landmark] - height; under > most {
			most = under
		}
		if over := height - b.high[landmark]; over > most {
			most = over
		}
	}
	return most
}

func (s *Search) relax(id int32, cost float64, parent, through int32, link *links.Link) {
	if cost == infinity {
		return
	}
	known := &s.known[id]
	if known.stamp != s.stamp {
		*known, s.labels = entry{infinity, s.stamp, int32(len(s.labels))}, append(s.labels, label{estimate: s.estimate(id), node: id})
	}
	if l := &s.labels[known.label]; cost < known.cost && !l.settled && l.estimate < infinity {
		known.cost, l.cost, l.parent, l.through, l.link = cost, cost, parent, through, link
		s.open.Push(cost+l.estimate, known.label)
	}
}

// settled returns the label of a node if that is final, and else none.
func (s *Search) settled(id int32) int32 {
	if known := &s.known[id]; known.stamp == s.stamp && s.labels[known.label].settled {
		return known.label
	}
	return none
}

// Run goes on until the cheapest route is known, or the meter stops it.
func (s *Search) Run() bool { return s.runTo(func() float64 { return s.best.cost }) }

// runTo settles every label whose key is under a limit.
func (s *Search) runTo(limit func() float64) bool {
	for s.open.Len() > 0 {
		key, i := s.open.Pop()
		if s.labels[i].settled {
			continue
		}
		if done := key >= limit(); done || !s.meter.Spend() {
			s.open.Push(key, i)
			return done
		}
		s.expand(i)
	}
	return true
}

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
		sector, port := s.ix.sectorOf(index), n.ports[side]
		if target := s.targets.byCell.Get(index); target != none {
			s.arrive(i, target, port)
		}
		if int(port) < len(sector.ends) {
			s.takeLinks(i, &sector.ends[port])
		}
		// A table's costs are least ones, so a second arc of the same sector gains nothing.
		if index == l.through {
			continue
		}
		for k, cost := range s.tableOf(index, sector).row(port, &s.builder) {
			if known := &s.known[sector.nodes[k]]; known.stamp != s.stamp || l.cost+cost < known.cost {
				s.relax(sector.nodes[k], l.cost+cost, i, index, nil)
			}
		}
	}
}

func (s *Search) takeLinks(i int32, ends *links.Ends) {
	if s.backward {
		for _, link := range ends.In {
			s.relax(s.ix.nodeAt(link.Entry), s.labels[i].cost+s.ground.LinkCost(link), i, none, link)
		}
		return
	}
	for _, link := range ends.Out {
		s.relax(s.ix.nodeAt(link.Exit), s.labels[i].cost+s.ground.LinkCost(link), i, none, link)
	}
}

func (s *Search) arrive(i, target, port int32) {
	t, cost := &s.targets.list[target], s.labels[i].cost
	if t.table == nil && cost+t.costs[port] < s.best.cost {
		s.attach(t)
	}
	// Labels are made in one order however often the search has stopped, so that settles ties.
	if cost += t.costs[port]; t.table != nil && (cost < s.best.cost || cost == s.best.cost && i < s.best.label) {
		s.best = arrival{cost, i, target, port}
	}
}

// Serve takes a backward search as much further as a problem's starts need, or is false if the meter stops it.
func (s *Search) Serve(p *search.Problem) bool {
	s.ground, s.meter, s.best = &p.Ground, &p.Meter, arrival{cost: infinity, label: none}
	s.targets.setStarts(s.ix, p)
	for target := range s.targets.list {
		t := &s.targets.list[target]
		s.attach(t)
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			if i := s.settled(id); i != none {
				s.arrive(i, int32(target), int32(port))
			}
		}
	}
	if !s.Run() {
		return false
	}
	if s.horizon = infinity; s.Found() {
		s.horizon = s.best.cost + s.Estimate().Error
	}
	return s.runTo(func() float64 { return s.horizon })
}

// Found reports whether there is a route.
func (s *Search) Found() bool { return s.best.cost < infinity }

// AppendRoute appends the steps of the route from the start to a goal or, if there is
// none yet, to the most promising node. It appends nothing if there is no such node.
func (s *Search) AppendRoute(dst []search.Step) []search.Step {
	first, i := len(dst), s.best.label
	if !s.Found() {
		if i = s.nearest; i == none {
			return dst
		}
	}
	dst = append(dst, search.Step{At: s.ix.nodes.At(s.labels[i].node).at, Corner: none, Face: none})
	if s.Found() {
		dst = s.appendWay(dst, &s.targets.list[s.best.terminal], s.best.port)
		search.Reverse(dst[first:])
	}
	for ; s.labels[i].parent != none; i = s.labels[i].parent {
		l := &s.labels[i]
		parent := s.ix.nodes.At(s.labels[l.parent].node)
		if l.link != nil {
			dst = append(dst, search.Step{At: parent.at, Link: l.link, Corner: none, Face: none})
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

func (n *node) portIn(index int32) int32 {
	if n.cells[0] == index {
		return n.ports[0]
	}
	return n.ports[1]
}
