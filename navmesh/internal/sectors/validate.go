package sectors

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridless/gridless/navmesh/internal/links"
)

// Validate checks the index against one that is worked out afresh. It is for tests, and takes as long as a build.
func (ix *Index) Validate() error {
	u := plant(nil, ix.site, ix.links, ix.slack)
	u.reshape()
	fresh := u.Index
	if fresh.leaves != ix.leaves || fresh.crowded != ix.crowded {
		return fmt.Errorf("it has %d sectors, %d of them crowded, and should have %d and %d", ix.leaves, ix.crowded, fresh.leaves, fresh.crowded)
	}
	used := ix.nodePool.end
	for free := ix.nodePool.free; free != nil; free = free.next {
		used--
	}
	if used != fresh.nodePool.end {
		return fmt.Errorf("%d nodes are in use, and there should be %d", used, fresh.nodePool.end)
	}
	if ix.cells.At(0).coarseness != fresh.cells.At(0).coarseness {
		return errors.New("its coarseness is out of date")
	}
	for index, s := range ix.sectors {
		if err := ix.validateSector(index, fresh); err != nil {
			return fmt.Errorf("the sector %v: %w", ix.site.Frame.RectOut(s.rect()), err)
		}
	}
	return nil
}

func (ix *Index) validateSector(index int32, fresh *Index) error {
	s := ix.sectorOf(index)
	want := fresh.sectorOf(fresh.cellAt(s.rect().Center()))
	cut, wantedCut := ix.cutOf(s), fresh.cutOf(want)
	sameCell := func(a, b int32) bool {
		return a == none && b == none || a != none && b != none && ix.cells.At(a).plot == fresh.cells.At(b).plot
	}
	sameNode := func(a, b int32) bool {
		n, m := ix.nodes.At(a), fresh.nodes.At(b)
		return n.isAt(m.at, m.sheet) && n.ports == m.ports && slices.EqualFunc(n.cells[:], m.cells[:], sameCell)
	}
	sameLinks := func(a, b []*links.Link) bool {
		return slices.EqualFunc(a, b, func(a, b *links.Link) bool { return *a == *b })
	}
	switch {
	case s.plot != want.plot || !ix.mayBeLeaf(s.plot):
		return errors.New("it has the wrong size")
	case !slices.Equal(cut.faces, wantedCut.faces) || !slices.Equal(s.terrains, want.terrains) || !slices.Equal(cut.joins, wantedCut.joins):
		return errors.New("its faces or their terrains are out of date")
	case !slices.EqualFunc(s.nodes, want.nodes, sameNode) || !slices.EqualFunc(s.across, want.across, sameCell):
		return errors.New("its nodes are out of date")
	case !slices.EqualFunc(cut.ends, wantedCut.ends, func(a, b links.Ends) bool { return sameLinks(a.Out, b.Out) && sameLinks(a.In, b.In) }):
		return errors.New("its links are out of date")
	case !ix.Usable():
		return nil
	}
	b := builders.Get()
	defer builders.Put(b)
	t, wanted := ix.plainTable(s, b), fresh.plainTable(want, b)
	if !slices.Equal(t.graph.points, wanted.graph.points) || !slices.Equal(t.graph.arcs, wanted.graph.arcs) || !slices.Equal(t.graph.slots, wanted.graph.slots) {
		return errors.New("its graph is out of date")
	}
	// One arc may cost more than two in a row, by what those are granted.
	leeway := 0.0
	for port := range s.nodes {
		for _, entry := range t.row(int32(port), b) {
			if entry.cost() < infinity {
				leeway = max(leeway, entry.cost())
			}
		}
	}
	for port, id := range s.nodes {
		if n := ix.nodes.At(id); port >= len(cut.ends) && slices.Contains(n.cells[:], none) {
			return fmt.Errorf("the neighbour doesn't know of its portal point at %v", ix.site.Frame.Out(n.at))
		}
		row := t.row(int32(port), b)
		if !slices.Equal(row, wanted.row(int32(port), b)) {
			return errors.New("its table is out of date")
		}
		for other, entry := range row {
			if !ix.isFeasible(id, s.nodes[other], entry.cost()+leeway) {
				return fmt.Errorf("the potentials of its nodes %d and %d are too far apart", port, other)
			}
		}
	}
	for port, ends := range cut.ends {
		for _, link := range ends.Out {
			if !ix.isFeasible(s.nodes[port], ix.nodeAt(link.Exit), link.Price/ix.site.Frame.Step) {
				return fmt.Errorf("the potentials at the ends of %v are too far apart", link.ID)
			}
		}
	}
	return nil
}

func (ix *Index) isFeasible(a, b int32, cost float64) bool {
	// Two entries in a row may each be rounded down further than the one that spans them.
	const rounding = 1 + 4*entryRounding
	if !ix.hasLandmarks() {
		return true
	}
	for landmark, one := range ix.potentials.At(a) {
		other := ix.potentials.At(b)[landmark]
		if max(one, other).cost() > (min(one, other).cost()+float64(cost*(1+slackness)))*rounding {
			return false
		}
	}
	return true
}
