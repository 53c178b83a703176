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
	// It runs from the sources to the targets: backward if those are the goals and the starts.
	sources, targets Terminals
	backward         bool

	// For each node, costs has that of its label, or +Inf, and labelOf its number.
	costs   []float64
	labelOf []int32
	labels  []label
	// open is in order of cost plus weight times estimate.
	open   queue.Queue
	weight float64
	// improved is scratch for the ports that a row makes cheaper.
	improved []int32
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

// A label is the best way to a node: from a parent, through a cell or else by a link.
type label struct {
	cost, estimate        float64
	node, parent, through int32
	settled               bool
	// In a band, rest is the cost on to a target, and legs heads a list that is complete once it is drawn.
	drawn bool
	legs  int32
	rest  float64
}

type arrival struct {
	cost                  float64
	label, terminal, port int32
}

// Begin starts a search from a problem's starts to its goals.
// The tree may be nil, or a backward search that has served those starts.
// What a slack leaves over the overlay's own error goes into a weight on the heuristic.
func (s *Search) Begin(ix *Index, p *search.Problem, tree *Search, slack float64) {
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
	s.attachSources()
	if s.seed(1); tree == nil && s.open.Len() > 0 {
		least, _ := s.open.Pop()
		s.seed(s.weightFor(slack, least))
	}
}

// Unweight starts the search over with no weight on its heuristic. It is false if there was none.
func (s *Search) Unweight() bool {
	if s.weight == 1 {
		return false
	}
	s.seed(1)
	return true
}

// BeginBackward starts Dijkstra's search from a problem's goals, for [Search.Serve].
func (s *Search) BeginBackward(ix *Index, p *search.Problem) {
	s.reset(ix, p, true)
	s.sources.setGoals(ix, &p.Goals)
	s.targets.clear()
	s.attachSources()
	s.seed(1)
}

func (s *Search) reset(ix *Index, p *search.Problem, backward bool) {
	s.ix, s.ground, s.meter, s.backward, s.tree = ix, &p.Ground, &p.Meter, backward, nil
	if len(s.costs) < int(ix.nodeCount) {
		// With room to grow, so that not every edit makes a query allocate.
		size := int(ix.nodeCount + ix.nodeCount/8)
		s.costs, s.labelOf = unreached(nil, size), make([]int32, size)
	}
	s.tables = s.tables[:0]
	s.asked.Clear()
}

// Forget lets go of the world, and keeps the memory.
func (s *Search) Forget() {
	s.ix, s.tree = nil, nil
	clear(s.tables)
	s.sources.clear()
	s.targets.clear()
}

func (s *Search) attachSources() {
	for i := range s.sources.list {
		s.attach(&s.sources.list[i])
	}
}

// seed wipes the labels, and makes those of the sources' nodes.
func (s *Search) seed(weight float64) {
	for i := range s.labels {
		s.costs[s.labels[i].node] = infinity
	}
	s.labels, s.weight, s.best, s.nearest = s.labels[:0], weight, arrival{cost: infinity, label: none}, none
	s.open.Clear()
	for i := range s.sources.list {
		t := &s.sources.list[i]
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			s.relax(id, t.costs[port], none, t.cell)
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
	if l := &s.labels[i]; !l.settled {
		if s.costs[id], l.cost, l.parent, l.through = cost, cost, parent, through; l.estimate < infinity {
			s.open.Push(cost+float64(s.weight*l.estimate), i)
		}
	}
}

// relaxRow relaxes the arcs of a label through a sector. Its first two loops have no
// branch to mispredict, so that their reads from memory overlap.
func (s *Search) relaxRow(from, index int32, nodes []int32, row []entry) {
	reached, costs, count := s.labels[from].cost, s.costs, 0
	s.improved = slices.Grow(s.improved[:0], len(row))
	improved := s.improved[:len(row)]
	for k, id := range nodes[:len(row)] {
		improved[count] = int32(k)
		// Floats that aren't negative are in the order of their bits.
		count += int((math.Float64bits(reached+row[k].cost()) - math.Float64bits(costs[id])) >> 63)
	}
	for _, k := range improved[:count] {
		p := s.ix.potentials.At(nodes[k])
		s.bounds.prefetched += p[0] + p[landmarkCount-1]
	}
	for _, k := range improved[:count] {
		s.relax(nodes[k], reached+row[k].cost(), from, index)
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
		if index != l.through {
			s.relaxRow(i, index, sector.nodes, s.tableOf(index, sector).row(port, &s.builder))
		}
	}
}

func (s *Search) takeLinks(i int32, ends *links.Ends) {
	if s.backward {
		for _, link := range ends.In {
			s.relax(s.ix.nodeAt(link.Entry), s.labels[i].cost+s.ground.LinkCost(link), i, none)
		}
		return
	}
	for _, link := range ends.Out {
		s.relax(s.ix.nodeAt(link.Exit), s.labels[i].cost+s.ground.LinkCost(link), i, none)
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

func (n *node) portIn(index int32) int32 {
	if n.cells[0] == index {
		return n.ports[0]
	}
	return n.ports[1]
}
