package sectors

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A Band is the part of the overlay that could hide a way of less than some cost. It keeps a fine
// search to that, by telling what the rest of a trip costs at least. It keeps its memory for the next.
type Band struct {
	// back is a search from the goals, among the nodes that a forward one has settled.
	back  Search
	limit float64
	// Least and Most are the prices of the ground in the band.
	Least, Most float64

	byCell search.Numbers
	cells  []bandCell
	// last is the cell that was last asked about, which lies over rect; or none if that is not in the band.
	last int32
	rect geom.Rect

	grounds []bandGround
	exits   []exit
	// inside is scratch for the search within a cell.
	inside terminal
}

// A bandCell has so many grounds from first on, once it has been asked about.
type bandCell struct {
	index, first, count int32
	isCharted           bool
}

// A bandGround is all of a cell that has one price. Its exits run from first up to end, in order of rest.
type bandGround struct {
	price              float64
	first, end, likely int32
}

// An exit is a point at which a way leaves some ground: onto other terrain, into another sector,
// by a link or at a goal. From there, or near it, the rest of the trip costs at least so much.
type exit struct {
	at   geom.Vec
	rest float64
}

// Begin starts to draw the band for a cost to which a search has been widened.
func (b *Band) Begin(forward *Search, p *search.Problem, cost float64) {
	s := &b.back
	s.reset(forward.ix, p, forward)
	s.scale, s.pricing, s.weight, b.limit = forward.scale, forward.pricing, 1, forward.limitFor(cost)
	s.sources.clear()
	s.targets.clear()
	s.seed()
	for i := range forward.targets.list {
		t := &forward.targets.list[i]
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			if t.table == nil && forward.costs[id]+t.ports[port] < b.limit {
				forward.attach(t, &forward.sources)
			}
		}
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			s.relax(id, t.ports[port], none, t.cell)
		}
	}
}

// Forget lets go of the world, and keeps the memory.
func (b *Band) Forget() {
	b.back.Forget()
	b.inside.table = nil
}

// Run is true once the band is drawn, and false if the meter stopped it before.
func (b *Band) Run() bool {
	s := &b.back
	if !s.runTo(b.limit, 0) {
		return false
	}
	b.cells, b.grounds, b.exits = b.cells[:0], b.grounds[:0], b.exits[:0]
	b.rect, b.Least, b.Most = geom.R(infinity, infinity, infinity, infinity), infinity, 0
	b.byCell.Clear()
	for i := range s.forward.sources.list {
		b.add(s.forward.sources.list[i].cell)
	}
	for i := range s.labels {
		if n := s.ix.nodes.At(s.labels[i].node); s.labels[i].settled {
			b.add(n.cells[0])
			b.add(n.cells[1])
		}
	}
	return true
}

func (b *Band) add(index int32) {
	if index == none {
		return
	}
	if _, known := b.byCell.Add(index, int32(len(b.cells))); !known {
		cheapest, dearest := b.back.pricesIn(b.back.ix.sectorOf(index))
		b.cells = append(b.cells, bandCell{index: index})
		b.Least, b.Most = min(b.Least, cheapest), max(b.Most, dearest)
	}
}

// chart lists the exits of a cell's grounds, by a search of its graph from where the band leaves it.
func (b *Band) chart(c *bandCell) {
	s, t := &b.back, &b.inside
	sector := s.ix.sectorOf(c.index)
	t.table, t.seeds, t.samples = s.tableOf(c.index, sector), t.seeds[:0], t.samples[:0]
	if i := s.forward.targets.byCell.Get(c.index); i != none && s.forward.targets.list[i].table != nil {
		target := &s.forward.targets.list[i]
		t.seeds, t.samples = append(t.seeds, target.seeds...), append(t.samples, target.samples...)
	}
	for port, id := range sector.nodes {
		if s.settled(id) != none {
			t.seeds = append(t.seeds, seed{point: int32(port), sample: none, cost: s.costs[id]})
		}
	}
	slices.SortStableFunc(t.seeds, func(a, b seed) int { return cmp.Compare(a.cost, b.cost) })
	t.spread(&s.builder)
	s.builder.doubts.begin(t.table, t.ways, nil)
	c.first, c.isCharted = int32(len(b.grounds)), true
	for i, price := range t.table.prices {
		if price < infinity && slices.Index(t.table.prices, price) == i {
			b.addGround(sector, price)
		}
	}
	c.count = int32(len(b.grounds)) - c.first
}

func (b *Band) addGround(sector *sector, price float64) {
	s, t, first := &b.back, &b.inside, len(b.exits)
	d := &s.builder.doubts
	g, reserved := t.table.graph, float64(reserve*s.scale)
	for _, goal := range t.samples {
		if goal.price == price {
			b.exits = append(b.exits, exit{goal.at, goal.cost - float64(price*goal.radius)})
		}
	}
	c := s.ix.cutOf(sector)
	for port, id := range sector.nodes {
		if door := c.doors[port]; s.settled(id) != none && t.table.prices[c.terrainOf(door.local)] == price {
			// To cross beside a portal point can shorten the legs on both sides of it.
			b.exits = append(b.exits, exit{g.points[port], s.costs[id] - reserved - float64(2*price*door.leeway().Len())})
		}
	}
	for point := int32(len(sector.nodes)); int(point) < len(g.points); point++ {
		w, radius := t.ways[point], g.radiusAt(point)
		if int(point-g.reflex) >= len(g.walls) {
			// A foot moves with the point that it is the foot of.
			radius = float64(s.ix.spacingIn(sector.plot) / 2)
		} else if point >= g.reflex {
			continue
		}
		// If its way goes on over this ground, the exit that it leads to stands for it.
		if t.costs[point] == infinity || w != seeded && t.table.prices[w.terrain()] == price || !t.table.touches(point, price) {
			continue
		}
		doubt := d.of(point) + float64(price*radius)
		b.exits = append(b.exits, exit{g.points[point], t.costs[point] - reserved - doubt})
	}
	slices.SortStableFunc(b.exits[first:], func(a, b exit) int { return cmp.Compare(a.rest, b.rest) })
	b.grounds = append(b.grounds, bandGround{price, int32(first), int32(len(b.exits)), int32(first)})
}

// touches reports whether ground of some price has a point.
func (t *table) touches(point int32, price float64) bool {
	g := t.graph
	return slices.ContainsFunc(g.arcs[g.starts[point]:g.starts[point+1]], func(a arc) bool { return t.prices[a.to.terrain()] == price })
}

// Admits is false if no way in the band goes on from a wave for under a cost in all.
func (b *Band) Admits(w *search.Wave, cost float64) bool {
	ix := b.back.ix
	if !b.rect.Contains(w.A) {
		index := ix.cellAt(w.A)
		b.last, b.rect = b.byCell.Get(index), ix.cells.At(index).rect()
	}
	if b.last != none && b.admitsIn(b.last, w, cost) {
		return true
	}
	if b.rect.Contains(w.B) {
		return false
	}
	admits := false
	ix.visit(0, lattice.BoxOf(lattice.Round(w.A), lattice.Round(w.B)), func(index int32, _ *cell) {
		if i := b.byCell.Get(index); i != none && i != b.last && !admits {
			admits = b.admitsIn(i, w, cost)
		}
	})
	return admits
}

func (b *Band) admitsIn(cell int32, w *search.Wave, cost float64) bool {
	c := &b.cells[cell]
	if !c.isCharted {
		b.chart(c)
	}
	for i := c.first; i < c.first+c.count; i++ {
		if g := &b.grounds[i]; (g.price == w.Onward || w.Onward == 0) && b.admitsOn(g, w, cost) {
			return true
		}
	}
	return false
}

func (b *Band) admitsOn(g *bandGround, w *search.Wave, cost float64) bool {
	if g.first == g.end {
		return false
	}
	// The exit that served last mostly serves again.
	if e := &b.exits[g.likely]; w.CostTo(e.at, g.price)+e.rest < cost {
		return true
	}
	left, perPrice := cost-w.Least(), 1/g.price
	middle, half := w.A.Lerp(w.B, 0.5), float64(w.Len()/2)
	for i := g.first; i < g.end && b.exits[i].rest < left; i++ {
		e := &b.exits[i]
		reach, way := float64((left-e.rest)*perPrice)+half, e.at.Sub(middle)
		if way.Dot(way) < reach*reach && w.CostTo(e.at, g.price)+e.rest < cost {
			g.likely = i
			return true
		}
	}
	return false
}
