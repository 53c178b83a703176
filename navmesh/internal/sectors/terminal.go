package sectors

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// terminals are the sectors at one end of a trip, with the costs between that end and their nodes.
type terminals struct {
	list   []terminal
	byCell search.Numbers
}

type terminal struct {
	cell    int32
	samples []sample
	// ports has what is granted to cost between the end and each node. Until the
	// terminal is attached, table is nil and those are mere bounds.
	ports []float64
	table *table
	// costs and ways are to each point of the graph.
	costs []float64
	ways  []uint8
	// origins has the sample that each seeded point is reached from.
	origins []int32
}

// A sample is a point at which a walk may start or end, for a cost of its own.
type sample struct {
	place
	cost float64
	// radius is how far from it a walk may truly end.
	radius float64
}

func (t *terminals) clear() {
	for i := range t.list {
		t.list[i].table = nil
	}
	t.list = t.list[:0]
	t.byCell.Clear()
}

func (t *terminals) add(ix *Index, s sample, mayThin bool) {
	index := ix.cellAt(s.at)
	if mayThin && ix.sectorOf(index).find(s.face) == none {
		return
	}
	i, known := t.byCell.Add(index, int32(len(t.list)))
	if !known {
		t.list = slices.Grow(t.list, 1)[:i+1]
		t.list[i].cell, t.list[i].samples = index, t.list[i].samples[:0]
	}
	// One sample stands for others that are near, in its face or the next.
	near := ix.cells.At(index).spacing() / 4
	if mayThin {
		s.radius = near
	}
	for _, other := range t.list[i].samples {
		if mayThin && other.at.Dist(s.at) < near && (other.face == s.face || ix.adjoins(other.face, s.face)) {
			return
		}
	}
	t.list[i].samples = append(t.list[i].samples, s)
}

func (ix *Index) adjoins(face, other int32) bool {
	for _, side := range ix.site.Sides(face) {
		if side.Twin != none && ix.site.FaceOf(side.Twin) == other {
			return ix.site.Region(face) == ix.site.Region(other)
		}
	}
	return false
}

func (t *terminals) setStarts(ix *Index, p *search.Problem) {
	t.clear()
	for _, start := range p.Starts {
		t.add(ix, sample{place: place{start.At.Vec(), start.Face}}, false)
	}
}

// setGoals samples a stretch four times as closely as portal points stand.
func (t *terminals) setGoals(ix *Index, goals *search.Goals) {
	t.clear()
	for i := range goals.Pieces {
		piece := &goals.Pieces[i]
		for along, length := 0.0, piece.Len(); ; {
			at := piece.A
			if along > 0 {
				at = piece.A.Lerp(piece.B, along/length)
			}
			if t.add(ix, sample{place: place{at, piece.Face}, cost: goals.Remainder(at)}, piece.IsStretch); along == length {
				break
			}
			along = min(length, along+float64(ix.cells.At(ix.cellAt(at)).spacing()/4))
		}
	}
}

// bound gives a terminal costs that are cheap to find, and no higher than the true ones.
func (s *Search) bound(t *terminal) {
	sector := s.ix.sectorOf(t.cell)
	least, _ := s.pricesIn(sector)
	t.ports = unreached(t.ports, len(sector.nodes))
	for port, id := range sector.nodes {
		for _, sample := range t.samples {
			distance := sample.at.Dist(s.ix.nodes.At(id).at) - sample.radius - sector.doors[port].leeway().Len()
			t.ports[port] = min(t.ports[port], sample.cost+float64(least*max(distance, 0)))
		}
	}
}

// attach finds a terminal's true costs. If the other end of the trip has one in the same sector, it tries the straight ways to that.
func (s *Search) attach(t, other *terminal) {
	sector, b := s.ix.sectorOf(t.cell), &s.builder
	t.table = s.tableOf(t.cell, sector)
	g := t.table.graph
	t.costs = unreached(t.costs, len(g.points))
	t.ways, t.origins = slices.Grow(t.ways[:0], len(g.points))[:len(g.points)], slices.Grow(t.origins[:0], len(g.points))[:len(g.points)]
	b.sweep.set(s.ix, sector, g)
	b.open.reset(len(g.points))
	for i, sample := range t.samples {
		price := s.ground.Price(sample.face)
		b.begin(sample.at, noPoint)
		if other != nil {
			b.sought = other.samples
		}
		b.look(sector.find(sample.face), none, geom.Vec{}, geom.Vec{})
		for _, local := range b.listOthersAt(sample.place) {
			b.look(local, none, geom.Vec{}, geom.Vec{})
		}
		for _, k := range b.met {
			end := &other.samples[k]
			cost := sample.cost + float64(price*max(0, sample.at.Dist(end.at)-sample.radius-end.radius)) + end.cost
			if cost < s.best.cost {
				s.best = arrival{cost: cost, label: none, target: s.targets.byCell.Get(t.cell), point: none, samples: [2]int32{int32(i), k}}
			}
		}
		seed := func(point int32, walk float64) {
			if cost := sample.cost + walk; cost < t.costs[point] {
				b.open.seed(point)
				t.costs[point], t.ways[point], t.origins[point] = cost, seeded, int32(i)
			}
		}
		for _, point := range b.seen {
			seed(point, float64(price*sample.at.Dist(g.points[point])))
		}
		// Straightening will find the way by the foot, so only its cost is noted.
		for _, f := range b.feet {
			beyond := s.ground.Price(s.ground.FaceOf(s.ground.Edge(f.edge).Twin))
			for _, flank := range f.flanks {
				if slices.Contains(b.seen, flank) {
					seed(flank, float64(price*sample.at.Dist(f.at))+float64(beyond*f.at.Dist(g.points[flank])))
				}
			}
		}
	}
	b.sweep.set(nil, nil, nil)
	t.table.spread(&b.open, t.costs, t.ways)
	t.ports = append(t.ports[:0], t.costs[:len(sector.nodes)]...)
	for port, cost := range t.ports {
		if cost < infinity {
			t.ports[port] = newEntry(cost, s.doubtOf(t, int32(port)), port < len(sector.ends)).at(s.scale)
		}
	}
}

// doubtOf returns that of the way between a point of a terminal's graph and its end of the trip.
func (s *Search) doubtOf(t *terminal, point int32) float64 {
	return t.table.doubtOf(t.ways, point, func(last int32) (end, float64) {
		origin := &t.samples[t.origins[last]]
		return end{at: origin.at, radius: origin.radius}, s.ground.Price(origin.face)
	})
}

// meet tries the ways that stay in a sector which holds both ends of the trip.
func (s *Search) meet(source *terminal, target int32) {
	t, best, least := &s.targets.list[target], int32(none), infinity
	for point, cost := range source.costs {
		if cost += t.costs[point]; cost < least {
			best, least = int32(point), cost
		}
	}
	if best == none {
		return
	}
	if cost := newEntry(least, s.doubtOf(source, best)+s.doubtOf(t, best), true).cost(); cost < s.best.cost {
		s.best = arrival{cost: cost, label: none, target: target, point: best}
	}
}

// appendWay appends the steps from a point of a terminal's graph to its end of the trip.
func (s *Search) appendWay(dst []search.Step, t *terminal, port int32) []search.Step {
	dst, last := t.table.appendWay(dst, t.ways, port)
	return append(dst, s.stepTo(&t.samples[t.origins[last]]))
}

func (s *Search) stepTo(end *sample) search.Step {
	return search.Step{At: end.at, Price: s.ground.Price(end.face), Corner: none, Face: end.face}
}
