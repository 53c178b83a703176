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

	byCell search.Numbers
	cells  []bandCell
	// exits are in order of cell, and then of rest.
	exits []exit
	// last is the cell that was last asked about, in the band or not.
	last bandCell
	// Least and Most are the prices of the ground in the band.
	Least, Most float64
}

type bandCell struct {
	rect  geom.Rect
	least float64
	exits []exit
	// In a goal's sector the rest may cost nothing.
	isGoal bool
}

// An exit is a node by which the band leaves a cell, with what the rest from near it costs at least.
type exit struct {
	at   geom.Vec
	rest float64
	cell int32
}

// Begin starts to draw the band for a cost to which a search has been widened.
func (b *Band) Begin(forward *Search, p *search.Problem, cost float64) {
	s := &b.back
	s.reset(forward.ix, p, forward)
	s.scale, s.bounds, b.limit = forward.scale, bounds{}, forward.limitFor(cost)
	s.sources.clear()
	s.targets.clear()
	s.seed()
	for i := range forward.targets.list {
		t := &forward.targets.list[i]
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			if t.table == nil && forward.costs[id]+t.ports[port] < b.limit {
				forward.attach(t, nil)
			}
			s.relax(id, t.ports[port], none, t.cell)
		}
	}
}

// Forget lets go of the world, and keeps the memory.
func (b *Band) Forget() { b.back.Forget() }

// Run is true once the band is drawn, and false if the meter stopped it before.
func (b *Band) Run() bool {
	s := &b.back
	if !s.runTo(&b.limit) {
		return false
	}
	b.cells, b.exits, b.last = b.cells[:0], b.exits[:0], bandCell{rect: geom.R(infinity, infinity, infinity, infinity)}
	b.Least, b.Most = infinity, 0
	b.byCell.Clear()
	for i := range s.forward.sources.list {
		b.add(s.forward.sources.list[i].cell)
	}
	for i := range s.forward.targets.list {
		at := b.add(s.forward.targets.list[i].cell)
		b.cells[at].isGoal = true
	}
	for i := range s.labels {
		if s.labels[i].settled {
			b.addExits(s.labels[i].node)
		}
	}
	slices.SortStableFunc(b.exits, func(a, b exit) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.rest, b.rest)) })
	for first, i := 0, 0; i < len(b.exits); i++ {
		if b.exits[i].cell != b.exits[first].cell {
			first = i
		}
		b.cells[b.exits[i].cell].exits = b.exits[first : i+1]
	}
	return true
}

func (b *Band) add(index int32) int32 {
	i, known := b.byCell.Add(index, int32(len(b.cells)))
	if !known {
		sector := b.back.ix.sectorOf(index)
		cheapest, dearest := b.back.pricesIn(sector)
		b.cells = append(b.cells, bandCell{rect: sector.rect(), least: cheapest})
		b.Least, b.Most = min(b.Least, cheapest), max(b.Most, dearest)
	}
	return i
}

func (b *Band) addExits(id int32) {
	s := &b.back
	n := s.ix.nodes.At(id)
	// The true way may pass beside the node, and be that much nearer to the goal.
	leeway := s.ix.sectorOf(n.cells[0]).doors[n.ports[0]].leeway().Len()
	rest := s.costs[id] - float64(reserve*s.scale) - float64(leeway*s.ground.Price(n.face))
	for _, index := range n.cells {
		if index != none {
			b.exits = append(b.exits, exit{n.at, rest, b.add(index)})
		}
	}
}

// Rest returns a cost that no way in the band from a point of an interval undercuts: +Inf if it is outside.
func (b *Band) Rest(interval geom.Segment) float64 {
	ix := b.back.ix
	if !b.last.rect.Contains(interval.A) {
		index := ix.cellAt(interval.A)
		if i := b.byCell.Get(index); i != none {
			b.last = b.cells[i]
		} else {
			b.last = bandCell{rect: ix.cells.At(index).rect()}
		}
	}
	if b.last.rect.Contains(interval.B) {
		return b.last.rest(interval)
	}
	least := infinity
	ix.visit(0, lattice.BoxOf(lattice.Round(interval.A), lattice.Round(interval.B)), func(index int32, _ *cell) {
		if i := b.byCell.Get(index); i != none {
			least = min(least, b.cells[i].rest(interval))
		}
	})
	return least
}

func (c *bandCell) rest(interval geom.Segment) float64 {
	if c.isGoal {
		return 0
	}
	least := infinity
	for i := range c.exits {
		e := &c.exits[i]
		if e.rest >= least {
			break
		}
		least = min(least, e.rest+float64(c.least*interval.Dist(e.at)))
	}
	return least
}
