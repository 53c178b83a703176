package sectors

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// Terminals are the sectors at one end of a trip, with the costs between that end and their nodes.
type Terminals struct {
	list   []terminal
	byCell search.Numbers
}

type terminal struct {
	cell    int32
	samples []sample
	// Until it is attached, table is nil and costs holds mere bounds, for the nodes alone.
	table *table
	costs []float64
	ways  []uint8
	// origins has the sample that each seeded point is reached from.
	origins []int32
}

// A sample is a point at which a walk may start or end, for a cost of its own.
type sample struct {
	place
	cost float64
}

func (t *Terminals) clear() {
	for i := range t.list {
		t.list[i].table = nil
	}
	t.list = t.list[:0]
	t.byCell.Clear()
}

func (t *Terminals) add(ix *Index, s sample, mayThin bool) {
	index := ix.cellAt(s.at)
	if ix.sectorOf(index).find(s.face) == none {
		return
	}
	i, known := t.byCell.Add(index, int32(len(t.list)))
	if !known {
		t.list = slices.Grow(t.list, 1)[:i+1]
		t.list[i].cell, t.list[i].samples = index, t.list[i].samples[:0]
	}
	// One sample stands for others that are near, in its face or the next.
	near := ix.cells.At(index).spacing() / 4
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

func (t *Terminals) setStarts(ix *Index, p *search.Problem) {
	t.clear()
	for _, start := range p.Starts {
		t.add(ix, sample{place: place{start.At.Vec(), start.Face}}, false)
	}
}

// setGoals samples a stretch four times as closely as portal points stand.
func (t *Terminals) setGoals(ix *Index, goals *search.Goals) {
	t.clear()
	for i := range goals.Pieces {
		piece := &goals.Pieces[i]
		for along, length := 0.0, piece.Len(); ; {
			at := piece.A
			if along > 0 {
				at = piece.A.Lerp(piece.B, along/length)
			}
			if t.add(ix, sample{place{at, piece.Face}, goals.Remainder(at)}, piece.IsStretch); along == length {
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
	t.costs = unreached(t.costs, len(sector.nodes))
	for port, id := range sector.nodes {
		for _, sample := range t.samples {
			t.costs[port] = min(t.costs[port], sample.cost+float64(least*sample.at.Dist(s.ix.nodes.At(id).at)))
		}
	}
}

// attach finds a terminal's true costs.
func (s *Search) attach(t *terminal) {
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
		b.look(sector.find(sample.face), none, geom.Vec{}, geom.Vec{})
		for _, local := range b.listOthersAt(sample.place) {
			b.look(local, none, geom.Vec{}, geom.Vec{})
		}
		seed := func(point int32, walk float64) {
			if cost := sample.cost + walk; cost < t.costs[point] {
				b.open.seed(point)
				t.costs[point], t.ways[point], t.origins[point] = cost, seeded, int32(i)
			}
		}
		for _, point := range b.seen {
			seed(point, float64(price*sample.at.Dist(g.points[point].at)))
		}
		// Straightening will find the way by the foot, so only its cost is noted.
		for _, f := range b.feet {
			beyond := s.ground.Price(s.ground.FaceOf(s.ground.Edge(f.edge).Twin))
			for _, flank := range f.flanks {
				if slices.Contains(b.seen, flank) {
					seed(flank, float64(price*sample.at.Dist(f.at))+float64(beyond*f.at.Dist(g.points[flank].at)))
				}
			}
		}
	}
	b.sweep.set(nil, nil, nil)
	t.table.spread(&b.open, t.costs, t.ways)
}

// bendFrom returns the next point on the way from one of a terminal's nodes to its end of the trip.
func (t *terminal) bendFrom(port int32) geom.Vec {
	if t.ways[port] == seeded {
		return t.samples[t.origins[port]].at
	}
	return t.table.bend(t.ways, port)
}

// appendWay appends the steps from one of a terminal's nodes to its end of the trip.
func (s *Search) appendWay(dst []search.Step, t *terminal, port int32) []search.Step {
	dst, last := t.table.appendWay(dst, t.ways, port)
	end := t.samples[t.origins[last]]
	return append(dst, search.Step{At: end.at, Price: s.ground.Price(end.face), Corner: none, Face: end.face})
}
