package sectors

import (
	"math"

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

	marks  search.Marks
	labels []label
	open   queue.Queue
	// front is the greatest key so far.
	front float64
	// best is the cheapest way to a target, and nearest the settled label with the least estimate.
	best    arrival
	nearest int32
	bounds  bounds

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
	link                  *links.Link
	// rest is the cost on to a target, once a band is drawn.
	rest float64
}

type arrival struct {
	cost                  float64
	label, terminal, port int32
}

// bounds turn potentials into a heuristic: a way from a node costs at least what its
// potential, scaled, is under low or over high; and at least its distance from a circle at a rate.
type bounds struct {
	low, high           potential
	scale, rate, weight float64
	circle              search.Circle
}

// Begin starts a search from a problem's starts to its goals. A weight over 1 makes
// it quicker, and its route dearer by at most that factor.
func (s *Search) Begin(ix *Index, p *search.Problem, weight float64) {
	s.reset(ix, p, false)
	s.sources.setStarts(ix, p)
	s.targets.setGoals(ix, &p.Goals)
	for i := range s.targets.list {
		if t := &s.targets.list[i]; len(s.targets.list) == 1 {
			s.attach(t)
		} else {
			s.bound(t)
		}
	}
	s.aim(&p.Goals, weight)
	s.seed()
}

// BeginBackward starts Dijkstra's search from a problem's goals, for [Search.Serve].
func (s *Search) BeginBackward(ix *Index, p *search.Problem) {
	s.reset(ix, p, true)
	s.sources.setGoals(ix, &p.Goals)
	s.targets.clear()
	s.bounds = bounds{}
	s.seed()
}

func (s *Search) reset(ix *Index, p *search.Problem, backward bool) {
	s.ix, s.ground, s.meter, s.backward, s.front = ix, &p.Ground, &p.Meter, backward, 0
	s.labels, s.tables, s.best, s.nearest = s.labels[:0], s.tables[:0], arrival{cost: infinity, label: none}, none
	s.marks.Clear(int(ix.nodeCount))
	s.asked.Clear()
	s.open.Clear()
}

// Forget lets go of the world, and keeps the memory.
func (s *Search) Forget() {
	s.ix = nil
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

func (s *Search) aim(goals *search.Goals, weight float64) {
	b := &s.bounds
	*b = bounds{low: unknownPotential, scale: s.ix.scaleFor(s.ground), rate: s.ground.Least, weight: weight, circle: goals.Hull()}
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
	if b.weight == 0 {
		return 0
	}
	most := 0.0
	if b.rate > 0 {
		most = max(0, float64(b.rate*(s.ix.nodes.At(id).at.Dist(b.circle.At)-b.circle.Radius)))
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
	return float64(most * b.weight)
}

func (s *Search) relax(id int32, cost float64, parent, through int32, link *links.Link) {
	if cost == infinity {
		return
	}
	i := s.marks.Get(id)
	if i == none {
		i, s.labels = int32(len(s.labels)), append(s.labels, label{cost: infinity, estimate: s.estimate(id), node: id})
		s.marks.Set(id, i)
	}
	if l := &s.labels[i]; cost < l.cost && !l.settled {
		l.cost, l.parent, l.through, l.link = cost, parent, through, link
		s.open.Push(cost+l.estimate, i)
	}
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
		s.front = max(s.front, key)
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
			if known := s.marks.Get(sector.nodes[k]); known == none || l.cost+cost < s.labels[known].cost {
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

// Serve turns a backward search to a problem's starts. [Search.Run] then goes only as
// much further as they need, and finds the route that it would have found for them alone.
func (s *Search) Serve(p *search.Problem) {
	s.ground, s.meter, s.best = &p.Ground, &p.Meter, arrival{cost: infinity, label: none}
	s.targets.setStarts(s.ix, p)
	for target := range s.targets.list {
		t := &s.targets.list[target]
		s.attach(t)
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			if i := s.marks.Get(id); i != none && s.labels[i].settled {
				s.arrive(i, int32(target), int32(port))
			}
		}
	}
}

// Found reports whether there is a route, and Cost returns what it costs before it is straightened.
func (s *Search) Found() bool { return s.best.cost < infinity }

// Cost returns that of the route.
func (s *Search) Cost() float64 { return s.best.cost }

// AppendRoute appends the steps of the route from the start to a goal or, if there is
// none yet, to the most promising node. It appends nothing if there is no such node.
func (s *Search) AppendRoute(dst []search.Step) []search.Step {
	first, i := len(dst), s.best.label
	if !s.Found() {
		if i = s.nearest; i == none || s.backward {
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
	if !s.backward {
		search.Reverse(dst[first:])
	}
	return dst
}

func (n *node) portIn(index int32) int32 {
	if n.cells[0] == index {
		return n.ports[0]
	}
	return n.ports[1]
}

// Doubt returns what the spacing of the portal points may have cost at the two ends of
// the route, where a detour to one is a large share of a short leg. It is infinite if the
// ends share a sector, as the overlay knows of no way that stays in it.
func (s *Search) Doubt() (doubt float64) {
	for i := range s.targets.list {
		if s.sources.byCell.Get(s.targets.list[i].cell) != none {
			return infinity
		}
	}
	return s.endError()
}

func (s *Search) endError() (total float64) {
	i := s.best.label
	for s.labels[i].parent != none {
		i = s.labels[i].parent
	}
	for _, t := range [2]*terminal{&s.targets.list[s.best.terminal], &s.sources.list[s.sources.byCell.Get(s.labels[i].through)]} {
		sq, worst := s.ix.cells.At(t.cell).square, 0.0
		for _, sample := range t.samples {
			r, half := sq.rect(), sq.spacing()/2
			depth := max(0, min(sample.at.X-r.Min.X, r.Max.X-sample.at.X, sample.at.Y-r.Min.Y, r.Max.Y-sample.at.Y))
			worst = max(worst, float64(s.ground.Price(sample.face)*(math.Sqrt(float64(depth*depth)+float64(half*half))-depth)))
		}
		total += worst
	}
	return total
}
