package sectors

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A band is the part of the overlay that routes nearly as cheap as the best run
// through. The cheapest of all ways is among them, so a fine search need go nowhere else.
type band struct {
	limit  float64
	open   queue.Queue
	byCell search.Numbers
	cells  []bandCell
	exits  []exit
	// last is the cell of the latest question.
	last *bandCell
}

type bandCell struct {
	rect  geom.Rect
	least float64
	// exits heads a list. In a goal's sector the rest may cost nothing.
	exits  int32
	isGoal bool
}

// An exit is a node of the band, with what the rest from near it costs at least.
type exit struct {
	at   geom.Vec
	rest float64
	next int32
}

// Distortion is the most that the overlay has been measured to overprice a way by,
// as a share, beyond the error at its ends.
const Distortion = 0.03

// Widen goes on after [Search.Run] until it has settled the band, or the meter stops it.
func (s *Search) Widen() bool {
	s.band.limit = float64(s.best.cost*(1+Distortion)) + float64(2*s.endError())
	return s.runTo(func() float64 { return s.band.limit })
}

// DrawBand finds the band once the search is wide enough. It returns the least price in it, and whether that is the only one.
func (s *Search) DrawBand() (least float64, even bool) {
	b := &s.band
	b.cells, b.exits, b.last = b.cells[:0], b.exits[:0], nil
	b.byCell.Clear()
	b.open.Clear()
	for i := range s.labels {
		s.labels[i].rest = infinity
	}
	for i := range s.sources.list {
		s.bandCell(s.sources.list[i].cell)
	}
	for i := range s.targets.list {
		t := &s.targets.list[i]
		s.bandCell(t.cell).isGoal = true
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			s.lowerRest(id, t.costs[port])
		}
	}
	// Dijkstra's search the other way, among the labels that can be in the band.
	for b.open.Len() > 0 {
		if key, i := b.open.Pop(); key >= s.labels[i].rest*(1-queueRounding) && key <= s.labels[i].rest {
			s.addToBand(&s.labels[i])
		}
	}
	least, most := infinity, 0.0
	for _, c := range b.cells {
		for _, terrain := range s.ix.sectorOf(s.ix.cellAt(c.rect.Center())).terrains {
			price := s.ground.Rules.Price(collider.Kind(terrain.Kind), terrain.Cost)
			least, most = min(least, price), max(most, price)
		}
	}
	return least, least == most
}

// queueRounding is the most, as a share, that the queue rounds a key down by.
const queueRounding = 1.5e-8

func (s *Search) lowerRest(id int32, rest float64) {
	if i := s.marks.Get(id); i != none && s.labels[i].settled && rest < s.labels[i].rest && s.labels[i].cost+rest <= s.band.limit {
		s.labels[i].rest = rest
		s.band.open.Push(rest, i)
	}
}

func (s *Search) addToBand(l *label) {
	n := s.ix.nodes.At(l.node)
	for side, index := range n.cells {
		if index == none {
			continue
		}
		sector, port, c := s.ix.sectorOf(index), n.ports[side], s.bandCell(index)
		// The true way may pass half a spacing from the node, and be that much nearer to the goal.
		s.band.exits = append(s.band.exits, exit{n.at, l.rest/(1+Distortion) - float64(sector.spacing()*s.ground.Price(n.face)), c.exits})
		c.exits = int32(len(s.band.exits) - 1)
		for k, cost := range s.tableOf(index, sector).row(port, &s.builder) {
			s.lowerRest(sector.nodes[k], l.rest+cost)
		}
		if int(port) >= len(sector.ends) {
			continue
		}
		for _, link := range sector.ends[port].In {
			s.lowerRest(s.ix.nodeAt(link.Entry), l.rest+s.ground.LinkCost(link))
		}
	}
}

func (s *Search) bandCell(index int32) *bandCell {
	b := &s.band
	i, known := b.byCell.Add(index, int32(len(b.cells)))
	if !known {
		sector := s.ix.sectorOf(index)
		b.cells = append(b.cells, bandCell{rect: sector.rect(), least: s.leastPriceIn(sector), exits: none})
	}
	return &b.cells[i]
}

// Rest returns a cost that no way in the band from a point of an interval undercuts: +Inf if it is outside.
func (s *Search) Rest(interval geom.Segment) float64 {
	b := &s.band
	if c := b.last; c != nil && c.rect.Contains(interval.A) && c.rect.Contains(interval.B) {
		return b.rest(c, interval)
	}
	least := infinity
	s.ix.visit(0, lattice.BoxOf(lattice.Round(interval.A), lattice.Round(interval.B)), func(index int32, _ *cell) {
		if i := b.byCell.Get(index); i != none {
			b.last = &b.cells[i]
			least = min(least, b.rest(b.last, interval))
		}
	})
	return least
}

func (b *band) rest(c *bandCell, interval geom.Segment) float64 {
	if c.isGoal {
		return 0
	}
	least, middle, half := infinity, interval.A.Lerp(interval.B, 0.5), interval.Len()/2
	for i := c.exits; i != none; i = b.exits[i].next {
		if e := &b.exits[i]; e.rest < least {
			least = min(least, e.rest+float64(c.least*max(0, e.at.Dist(middle)-half)))
		}
	}
	return least
}
