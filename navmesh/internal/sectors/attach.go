package sectors

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// attachAll attaches the sources, and the targets that are sure to be needed.
func (s *Search) attachAll() {
	for i := range s.sources.list {
		s.attach(&s.sources.list[i], &s.targets)
	}
	for i := range s.targets.list {
		if t := &s.targets.list[i]; len(s.targets.list) == 1 || s.sources.byCell.Get(t.cell) != none {
			s.attach(t, &s.sources)
		} else {
			s.bound(t)
		}
	}
	s.meetAll()
}

// bound gives a terminal costs that are cheap to find, and no higher than the true ones.
func (s *Search) bound(t *terminal) {
	sector := s.ix.sectorOf(t.cell)
	least, _ := s.pricesIn(sector)
	t.table, t.ports = nil, unreached(t.ports, len(sector.nodes))
	for port, id := range sector.nodes {
		for _, sample := range t.samples {
			distance := sample.at.Dist(s.ix.nodes.At(id).at) - sample.radius - s.ix.cutOf(sector).doors[port].leeway().Len()
			t.ports[port] = min(t.ports[port], sample.cost+float64(least*max(distance, 0)))
		}
	}
}

// attach finds a terminal's true costs. The others are those at the trip's other end.
func (s *Search) attach(t *terminal, others *terminals) {
	sector, isLocal := s.ix.sectorOf(t.cell), others.byCell.Get(t.cell) != none
	t.table, t.seeds, t.feet = s.tableOf(t.cell, sector), t.seeds[:0], t.feet[:0]
	s.builder.sweep.set(s.ix, sector, t.table.graph)
	for i := range t.samples {
		s.lookFrom(t, int32(i), isLocal && others == &s.targets)
	}
	s.builder.sweep.forget()
	if t.isSpread = isLocal || !t.table.hasReach(&s.builder); t.isSpread {
		t.spread(&s.builder)
	} else {
		t.lookUp(&s.builder)
	}
	s.price(t)
}

// lookFrom adds the seeds that a sample sees. It may also try the straight ways to the targets in its sector.
func (s *Search) lookFrom(t *terminal, index int32, seeksTargets bool) {
	w, from, points := &s.builder.sweep, &t.samples[index], t.table.graph.points
	price, target := from.price, int32(none)
	w.begin(from.at, noPoint)
	if seeksTargets {
		target = s.targets.byCell.Get(t.cell)
		w.sought = s.targets.list[target].samples
	}
	w.look(w.cut.find(from.face), none, geom.Vec{}, geom.Vec{})
	for _, local := range w.listOthersAt(from.place) {
		w.look(local, none, geom.Vec{}, geom.Vec{})
	}
	for _, k := range w.met {
		to := &w.sought[k]
		cost := from.cost + float64(price*from.at.Dist(to.at)) + to.cost
		s.straight = min(s.straight, max(0, cost-float64(price*to.radius)))
		if cost < s.best.cost {
			s.best = arrival{cost: cost, label: none, target: target, point: none, samples: [2]int32{index, k}}
		}
	}
	for _, point := range w.seen {
		t.seeds = append(t.seeds, seed{point: point, sample: index, cost: from.cost + float64(price*from.at.Dist(points[point]))})
	}
	for _, f := range w.feet {
		beyond := s.ground.Price(s.ground.FaceOf(s.ground.Edge(f.edge).Twin))
		for _, flank := range f.flanks {
			if beyond < price && slices.Contains(w.seen, flank) {
				cost := from.cost + float64(price*from.at.Dist(f.at)) + float64(beyond*f.at.Dist(points[flank]))
				t.feet = append(t.feet, search.Step{At: f.at, Price: beyond, Corner: none, Face: none})
				t.seeds = append(t.seeds, seed{point: flank, sample: index, foot: int32(len(t.feet)), cost: cost})
			}
		}
	}
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// spread searches the sector's graph from the seeds.
func (t *terminal) spread(b *builder) {
	points := len(t.table.graph.points)
	t.costs, t.ways, t.origins = unreached(t.costs, points), resized(t.ways, points), resized(t.origins, points)
	b.open.reset(points)
	for i, seed := range t.seeds {
		if seed.cost < t.costs[seed.point] {
			if seed.sample == none || int(seed.point) >= len(t.table.filled) {
				b.open.seed(seed.point)
			}
			t.costs[seed.point], t.ways[seed.point], t.origins[seed.point] = seed.cost, seeded, int32(i)
		}
	}
	t.table.spread(&b.open, t.costs, t.ways)
	t.plain = append(t.plain[:0], t.costs[:len(t.table.filled)]...)
}

// lookUp finds the best seed for each node in the table's reach.
func (t *terminal) lookUp(b *builder) {
	// A word holds a cost in steps over a seed's number, so one comparison picks both.
	const seedBits, cutOff = 32, noReach << doubtBits << 32
	nodes, reach, least := len(t.table.filled), t.table.reach, infinity
	for i := range t.seeds {
		least = min(least, t.seeds[i].cost)
		if first := int(t.seeds[i].point) * nodes; nodes > 0 {
			b.prefetched += reach[first] + reach[first+nodes-1]
		}
	}
	b.bests = resized(b.bests, nodes)
	bests := b.bests
	for port := range bests {
		bests[port] = cutOff
	}
	for i, seed := range t.seeds {
		word := uint64(min((seed.cost-least)/t.table.step, noReach/2))<<doubtBits<<seedBits | uint64(i)
		for port, packed := range reach[int(seed.point)*nodes:][:len(bests)] {
			bests[port] = min(bests[port], word+uint64(packed)<<seedBits)
		}
	}
	t.plain, t.origins = unreached(t.plain, nodes), resized(t.origins, nodes)
	for port, word := range bests {
		if word < cutOff {
			t.origins[port] = int32(word & (1<<seedBits - 1))
			seed := &t.seeds[t.origins[port]]
			t.plain[port] = seed.cost + float64(t.table.step*float64(reach[int(seed.point)*nodes+port]>>doubtBits))
		}
	}
}

// price gives an attached terminal the costs by which the search now goes.
func (s *Search) price(t *terminal) {
	if t.table == nil {
		return
	}
	t.ports = append(t.ports[:0], t.plain...)
	if s.scale == 0 {
		return
	}
	if t.isSpread {
		s.builder.doubts.begin(t.table, t.ways, t)
	}
	scale := scaleAt(s.scale, t.samples[0].price/s.meanPrice)
	for port, cost := range t.plain {
		if cost < infinity {
			t.ports[port] = newEntry(cost, s.doubtOf(t, int32(port)), port < t.table.ends).at(scale)
		}
	}
}

// doubtOf returns that of the way between a terminal's end of the trip and a node.
func (s *Search) doubtOf(t *terminal, port int32) float64 {
	if t.isSpread {
		return s.builder.doubts.of(port)
	}
	seed := &t.seeds[t.origins[port]]
	if seed.doubt == 0 {
		seen := t.table.graph.endAt(seed.point)
		seed.doubt = t.samples[seed.sample].doubtTo(&seen)
	}
	root := float64(t.table.reach[int(seed.point)*len(t.plain)+int(port)]&mostDoubt) / mostDoubt
	return seed.doubt + float64(root*root*(t.plain[port]-seed.cost))
}

// sampleAt returns the sample that leads to a seeded point of a spread terminal, or to a node of another.
func (t *terminal) sampleAt(point int32) *sample { return &t.samples[t.seeds[t.origins[point]].sample] }

// meetAll tries the ways that bend within a sector which holds both ends of the trip.
func (s *Search) meetAll() {
	for i := range s.sources.list {
		source := &s.sources.list[i]
		if target := s.targets.byCell.Get(source.cell); target != none {
			s.meet(source, target)
		}
	}
}

func (s *Search) meet(source *terminal, target int32) {
	t, best, least := &s.targets.list[target], int32(none), infinity
	for point, cost := range source.costs {
		if cost += t.costs[point]; cost < least {
			best, least = int32(point), cost
		}
	}
	if s.scale > 0 && best != none {
		doubt, d := 0.0, &s.builder.doubts
		for _, end := range [2]*terminal{source, t} {
			d.begin(end.table, end.ways, end)
			doubt += d.of(best)
		}
		least = newEntry(least, doubt, true).cost()
	}
	if least < s.best.cost {
		s.best = arrival{cost: least, label: none, target: target, point: best}
	}
}

// appendWay appends the steps from a node to a terminal's end of the trip; or from any point, if it is spread.
// The last step so far must be at that point.
func (s *Search) appendWay(dst []search.Step, t *terminal, point int32) []search.Step {
	c := s.namingCut(t.cell)
	if t.isSpread {
		dst, point = t.table.appendWay(dst, t.ways, point, c)
	} else {
		first, seen := len(dst)-1, t.seeds[t.origins[point]].point
		kept := dst[first]
		dst[first] = search.Step{At: t.table.graph.points[seen], Corner: t.table.graph.cornerAt(seen, c), Face: none}
		dst, _ = t.table.appendWay(dst, t.table.waysFrom(point), seen, c)
		search.Reverse(dst[first:])
		dst[first] = kept
	}
	if foot := t.seeds[t.origins[point]].foot; foot > 0 {
		dst = append(dst, t.feet[foot-1])
	}
	return append(dst, s.stepTo(t.sampleAt(point)))
}

func (s *Search) stepTo(end *sample) search.Step {
	return search.Step{At: end.at, Price: end.price, Corner: none, Face: end.face}
}
