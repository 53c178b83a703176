package sectors

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A band is the part of the overlay that could hide a way under some cost. Its
// routes are priced again, as if each could pass beside a portal point and not through it.
type band struct {
	limit float64
	open  queue.Queue
	legs  []leg
	// first is the first leg of the cheapest of those routes, from a terminal.
	first, terminal int32
	cost            float64
	guide
}

// A leg is one way on from a node: through a cell, by a link, or to a target in a cell.
type leg struct {
	// cost is that of all the rest, and dearest the greatest spacingCost in it. bend is the first point after the node.
	cost, dearest float64
	bend          geom.Vec
	// gain is the most that passing beside the node can take off the way to the bend.
	gain float64
	// label is the node's, of which other is another leg. onward is the leg that follows, or none.
	label, other, onward, through int32
	link                          *links.Link
}

// Widen goes on after [Search.Run] until it has settled the band of the ways that
// may cost less than wanted, given one that is known. It is false if the meter stops it.
func (s *Search) Widen(e Estimate, wanted, known float64) bool {
	// A better way may share the stretch on which the overlay erred about the known one, and err as much again.
	erred := max(0, e.Cost-float64(known*(1+e.Share)))
	s.band.limit = max(e.limitFor(wanted)+erred, s.best.cost*(1+2*entryRounding))
	return s.runTo(func() float64 { return s.band.limit })
}

// OnlyPrice returns the price of all the ground that the widened search has come to, if that is even.
// The band lies within it.
func (s *Search) OnlyPrice() (price float64, even bool) {
	price, _ = s.pricesIn(s.ix.sectorOf(s.sources.list[0].cell))
	differs := func(cell int32) bool {
		if cell == none {
			return false
		}
		least, most := s.pricesIn(s.ix.sectorOf(cell))
		return least != price || most != price
	}
	for _, ends := range [2][]terminal{s.sources.list, s.targets.list} {
		for i := range ends {
			if differs(ends[i].cell) {
				return 0, false
			}
		}
	}
	for i := range s.labels {
		if l := &s.labels[i]; l.settled && slices.ContainsFunc(s.ix.nodes.At(l.node).cells[:], differs) {
			return 0, false
		}
	}
	return price, true
}

// DrawBand finds the band once the search is wide enough, and returns a closer estimate.
// It is Dijkstra's search the other way, among the labels that can be in the band.
func (s *Search) DrawBand() Estimate {
	b := &s.band
	b.legs, b.first, b.cost = b.legs[:0], none, infinity
	b.open.Clear()
	for i := range s.labels {
		s.labels[i].rest, s.labels[i].legs, s.labels[i].drawn = infinity, none, false
	}
	for i := range s.targets.list {
		t := &s.targets.list[i]
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			if t.table == nil && s.inBand(id, t.costs[port]) != none {
				s.attach(t)
			}
			if l := s.inBand(id, t.costs[port]); l != none {
				s.addLeg(leg{cost: t.costs[port], dearest: s.spacingCost(t.cell, t.samples[0].face), bend: t.bendFrom(int32(port)), label: l, onward: none, through: t.cell}, t.costs[port])
			}
		}
	}
	for b.open.Len() > 0 {
		if _, i := b.open.Pop(); !s.labels[i].drawn {
			s.draw(i)
		}
	}
	return s.estimateOf(min(b.cost, s.best.cost), slidMargin)
}

// inBand returns the label of a node that has yet to be drawn, if a route from it with some rest is within the limit.
func (s *Search) inBand(id int32, rest float64) int32 {
	if s.costs[id]+rest <= s.band.limit {
		if i := s.settled(id); i != none && !s.labels[i].drawn {
			return i
		}
	}
	return none
}

func (s *Search) addLeg(g leg, rest float64) {
	l := &s.labels[g.label]
	n := s.ix.nodes.At(l.node)
	if g.dearest = max(g.dearest, s.spacingCost(n.cells[0], n.face)); g.onward != none {
		g.dearest = max(g.dearest, s.band.legs[g.onward].dearest)
	}
	g.gain = n.gainToward(g.bend)
	g.other, l.legs = l.legs, int32(len(s.band.legs))
	if s.band.legs = append(s.band.legs, g); rest < l.rest {
		l.rest = rest
		s.band.open.Push(rest, g.label)
	}
}

// draw adds the legs that lead to a label, whose own are complete.
func (s *Search) draw(i int32) {
	b, l := &s.band, &s.labels[i]
	l.drawn = true
	s.moveCheapestFirst(l)
	n := s.ix.nodes.At(l.node)
	for side, index := range n.cells {
		if index == none {
			continue
		}
		sector, port := s.ix.sectorOf(index), n.ports[side]
		if source := s.sources.byCell.Get(index); source != none {
			if t := &s.sources.list[source]; t.costs[port]+l.rest <= b.limit {
				if onward, cost := s.bestLeg(l, index, t.bendFrom(port)); t.costs[port]+cost < b.cost {
					b.first, b.terminal, b.cost = onward, source, t.costs[port]+cost
				}
			}
		}
		t := s.tableOf(index, sector)
		for k, entry := range t.row(port, &s.builder) {
			cost := entry.cost()
			if from := s.inBand(sector.nodes[k], l.rest+cost); from != none {
				t.row(int32(k), &s.builder)
				if onward, rest := s.bestLeg(l, index, t.bend(t.waysFrom(int32(k)), port)); onward != none {
					s.addLeg(leg{cost: cost + rest, bend: t.bend(t.waysFrom(port), int32(k)), label: from, onward: onward, through: index}, l.rest+cost)
				}
			}
		}
		if int(port) >= len(sector.ends) {
			continue
		}
		for _, link := range sector.ends[port].In {
			cost := s.ground.LinkCost(link)
			if from := s.inBand(s.ix.nodeAt(link.Entry), l.rest+cost); from != none {
				onward, rest := s.bestLeg(l, none, n.at)
				s.addLeg(leg{cost: cost + rest, label: from, onward: onward, through: none, link: link}, l.rest+cost)
			}
		}
	}
}

// moveCheapestFirst lets [Search.bestLeg] pass over most of a label's other legs.
func (s *Search) moveCheapestFirst(l *label) {
	legs, cheapest := s.band.legs, &l.legs
	for link := &l.legs; *link != none; link = &legs[*link].other {
		if legs[*link].cost < legs[*cheapest].cost {
			cheapest = link
		}
	}
	if i := *cheapest; cheapest != &l.legs {
		*cheapest, legs[i].other, l.legs = legs[i].other, l.legs, i
	}
}

func (n *node) stretch() geom.Segment {
	return geom.Segment{A: n.at.Sub(n.leeway), B: n.at.Add(n.leeway)}
}

// gainToward returns how much nearer to a point the node's stretch comes than the node.
func (n *node) gainToward(p geom.Vec) float64 { return n.at.Dist(p) - n.stretch().Dist(p) }

// bestLeg returns the leg on from a label that is cheapest for one who comes
// through a cell from a bend, and its cost less the detour to the portal point.
func (s *Search) bestLeg(l *label, through int32, from geom.Vec) (best int32, least float64) {
	n := s.ix.nodes.At(l.node)
	stretch, price, gain := n.stretch(), s.ground.Price(n.face), n.gainToward(from)
	best, least = none, infinity
	for i := l.legs; i != none; i = s.band.legs[i].other {
		g := &s.band.legs[i]
		if g.through == through && through != none || g.cost-float64(price*(gain+g.gain)) >= least {
			continue
		}
		cost := g.cost
		if stretch.A != stretch.B {
			via := search.Via(stretch, from, g.bend)
			cost -= float64(price * (from.Dist(n.at) + n.at.Dist(g.bend) - from.Dist(via) - via.Dist(g.bend)))
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best, least
}

// AppendBandRoute appends the steps of the band's cheapest route, unless that is the search's own.
func (s *Search) AppendBandRoute(dst []search.Step) []search.Step {
	b := &s.band
	if b.first == none || s.isOwnRoute() {
		return dst
	}
	first, g, source := len(dst), &b.legs[b.first], &s.sources.list[b.terminal]
	n := s.ix.nodes.At(s.labels[g.label].node)
	dst = s.appendWay(append(dst, search.Step{At: n.at, Corner: none, Face: none}), source, n.portIn(source.cell))
	search.Reverse(dst[first:])
	for ; g.onward != none; g = &b.legs[g.onward] {
		next := s.ix.nodes.At(s.labels[b.legs[g.onward].label].node)
		if g.link != nil {
			dst = append(dst, search.Step{At: next.at, Link: g.link, Corner: none, Face: none})
		} else {
			t := s.tableOf(g.through, s.ix.sectorOf(g.through))
			dst, _ = t.appendWay(dst, t.waysFrom(next.portIn(g.through)), n.portIn(g.through))
		}
		n = next
	}
	return s.appendWay(dst, &s.targets.list[s.targets.byCell.Get(g.through)], n.portIn(g.through))
}

func (s *Search) isOwnRoute() bool {
	parent := int32(none)
	for i := s.band.first; i != none; i = s.band.legs[i].onward {
		label := s.band.legs[i].label
		if s.labels[label].parent != parent {
			return false
		}
		parent = label
	}
	return parent == s.best.label
}
