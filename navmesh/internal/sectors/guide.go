package sectors

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A guide keeps a fine search to the band, by telling what the rest costs at least.
type guide struct {
	byCell search.Numbers
	cells  []guideCell
	// exits are in order of cell, and then of rest.
	exits []exit
	// last is the cell that was last asked about, in the band or not.
	last guideCell
}

type guideCell struct {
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

// Guide readies [Search.Rest] once the band is drawn.
// It returns the least price in the band, and whether that is the only one.
func (s *Search) Guide() (least float64, even bool) {
	g := &s.band.guide
	g.cells, g.exits, g.last = g.cells[:0], g.exits[:0], guideCell{rect: geom.R(infinity, infinity, infinity, infinity)}
	g.byCell.Clear()
	least, most := infinity, 0.0
	cellOf := func(index int32) int32 {
		i, known := g.byCell.Add(index, int32(len(g.cells)))
		if !known {
			sector := s.ix.sectorOf(index)
			cheapest, dearest := s.pricesIn(sector)
			g.cells = append(g.cells, guideCell{rect: sector.rect(), least: cheapest})
			least, most = min(least, cheapest), max(most, dearest)
		}
		return i
	}
	for i := range s.sources.list {
		cellOf(s.sources.list[i].cell)
	}
	for i := range s.targets.list {
		at := cellOf(s.targets.list[i].cell)
		g.cells[at].isGoal = true
	}
	for i := range s.labels {
		l := &s.labels[i]
		if !l.drawn {
			continue
		}
		n := s.ix.nodes.At(l.node)
		for _, index := range n.cells {
			if index == none {
				continue
			}
			cell, rest := cellOf(index), infinity
			for k := l.legs; k != none; k = s.band.legs[k].other {
				if leg := &s.band.legs[k]; leg.through != index || s.targets.byCell.Get(index) != none {
					rest = min(rest, (leg.cost-float64(slidMargin.spacings*leg.dearest))/(1+slidMargin.share))
				}
			}
			// The true way may pass beside the node, and be that much nearer to the goal.
			g.exits = append(g.exits, exit{n.at, rest - float64(n.leeway.Len()*s.ground.Price(n.face)), cell})
		}
	}
	slices.SortStableFunc(g.exits, func(a, b exit) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.rest, b.rest)) })
	for first, i := 0, 0; i < len(g.exits); i++ {
		if g.exits[i].cell != g.exits[first].cell {
			first = i
		}
		g.cells[g.exits[i].cell].exits = g.exits[first : i+1]
	}
	return least, least == most
}

// Rest returns a cost that no way in the band from a point of an interval undercuts: +Inf if it is outside.
func (s *Search) Rest(interval geom.Segment) float64 {
	g := &s.band.guide
	if !g.last.rect.Contains(interval.A) {
		index := s.ix.cellAt(interval.A)
		if i := g.byCell.Get(index); i != none {
			g.last = g.cells[i]
		} else {
			g.last = guideCell{rect: s.ix.cells.At(index).rect()}
		}
	}
	if g.last.rect.Contains(interval.B) {
		return g.last.rest(interval)
	}
	least := infinity
	s.ix.visit(0, lattice.BoxOf(lattice.Round(interval.A), lattice.Round(interval.B)), func(index int32, _ *cell) {
		if i := g.byCell.Get(index); i != none {
			least = min(least, g.cells[i].rest(interval))
		}
	})
	return least
}

func (c *guideCell) rest(interval geom.Segment) float64 {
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
