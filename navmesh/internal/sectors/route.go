package sectors

import (
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// Crossings returns the number of nodes on the route.
func (s *Search) Crossings() (count int) {
	for i := s.best.label; i != none; i = s.labels[i].parent {
		count++
	}
	return count
}

// Found reports whether there is a route.
func (s *Search) Found() bool { return s.best.cost < infinity }

// AppendRoute appends the steps of the route from the start to a goal or, if there is
// none yet, to the most promising node. It appends nothing if there is no such node.
func (s *Search) AppendRoute(dst []search.Step) []search.Step {
	first, i := len(dst), s.best.label
	if s.Found() && i == none {
		return s.appendLocalRoute(dst)
	}
	if !s.Found() {
		if i = s.nearest; i == none {
			return dst
		}
	}
	dst = append(dst, search.Step{At: s.ix.nodes.At(s.labels[i].node).at, Corner: none, Face: none})
	if s.Found() {
		dst = s.appendWay(dst, &s.targets.list[s.best.target], s.best.point)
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
		dst, _ = t.appendWay(dst, t.waysFrom(port), s.ix.nodes.At(l.node).portIn(l.through), s.namingCut(l.through))
	}
	l := &s.labels[i]
	dst = s.appendWay(dst, &s.sources.list[s.sources.byCell.Get(l.through)], s.ix.nodes.At(l.node).portIn(l.through))
	search.Reverse(dst[first:])
	return dst
}

// appendLocalRoute appends a route that stays in one sector.
func (s *Search) appendLocalRoute(dst []search.Step) []search.Step {
	first, target := len(dst), &s.targets.list[s.best.target]
	source := &s.sources.list[s.sources.byCell.Get(target.cell)]
	if s.best.point == none {
		return append(dst, s.stepTo(&source.samples[s.best.samples[0]]), s.stepTo(&target.samples[s.best.samples[1]]))
	}
	dst = append(dst, search.Step{At: source.table.graph.points[s.best.point], Corner: none, Face: none})
	dst = s.appendWay(dst, source, s.best.point)
	search.Reverse(dst[first:])
	return s.appendWay(dst, target, s.best.point)
}

// linkBetween returns the first of the cheapest links from one node to another.
func (s *Search) linkBetween(from *node, to int32) (best *links.Link) {
	for _, link := range s.ix.cutOf(s.ix.sectorOf(from.cells[0])).ends[from.ports[0]].Out {
		if s.ix.nodeAt(link.Exit) == to && (best == nil || s.ground.LinkCost(link) < s.ground.LinkCost(best)) {
			best = link
		}
	}
	return best
}

// namingCut returns a cell's cut if the route's corners are to be named. Only on even ground does that save straightening.
func (s *Search) namingCut(index int32) *cut {
	if s.ground.Uneven {
		return nil
	}
	return s.ix.cutOf(s.ix.sectorOf(index))
}
