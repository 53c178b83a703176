package sectors

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridless/gridless/navmesh/internal/links"
)

// Validate checks the index against one that is worked out afresh on the same tree.
// It is for tests, and takes as long as a build.
func (ix *Index) Validate() error {
	if !ix.isBalanced() {
		return errors.New("two neighbours differ in side by more than a factor of 2")
	}
	fresh := &Index{site: ix.site, links: ix.links, cells: ix.cells.Fork(), cellCount: ix.cellCount, leaves: ix.leaves}
	u, leaves := update{Index: fresh, keepsTree: true}, int32(0)
	for index := range ix.sectors {
		fresh.cells.Edit(index).sector, leaves = nil, leaves+1
		u.dirty.Add(index)
	}
	if u.survey(); leaves != ix.leaves || fresh.crowded != ix.crowded {
		return fmt.Errorf("it counts %d sectors, %d of them crowded, and has %d and %d", ix.leaves, ix.crowded, leaves, fresh.crowded)
	}
	unused := int32(0)
	for free := ix.free; free != nil; free = free.next {
		unused++
	}
	if ix.nodeCount-unused != fresh.nodeCount {
		return fmt.Errorf("%d nodes are in use, and there should be %d", ix.nodeCount-unused, fresh.nodeCount)
	}
	for index, s := range ix.sectors {
		if err := ix.validateSector(index, fresh); err != nil {
			return fmt.Errorf("the sector %v: %w", ix.site.Frame.RectOut(s.rect()), err)
		}
	}
	return nil
}

func (ix *Index) validateSector(index int32, fresh *Index) error {
	s, want := ix.sectorOf(index), fresh.sectorOf(index)
	sameLinks := func(a, b []*links.Link) bool {
		return slices.EqualFunc(a, b, func(a, b *links.Link) bool { return *a == *b })
	}
	switch {
	case !slices.Equal(s.faces, want.faces) || !slices.Equal(s.terrains, want.terrains) || !slices.Equal(s.joins, want.joins):
		return errors.New("its faces or their terrains are out of date")
	case !slices.EqualFunc(s.nodes, want.nodes, func(a, b int32) bool { return *ix.nodes.At(a) == *fresh.nodes.At(b) }) || !slices.Equal(s.across, want.across):
		return errors.New("its nodes are out of date")
	case !slices.EqualFunc(s.ends, want.ends, func(a, b links.Ends) bool { return sameLinks(a.Out, b.Out) && sameLinks(a.In, b.In) }):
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
	for port, id := range s.nodes {
		if n := ix.nodes.At(id); port >= len(s.ends) && slices.Contains(n.cells[:], none) {
			return fmt.Errorf("the neighbour doesn't know of its portal point at %v", ix.site.Frame.Out(n.at))
		}
		row := t.row(int32(port), b)
		if !slices.Equal(row, wanted.row(int32(port), b)) {
			return errors.New("its table is out of date")
		}
		for other, entry := range row {
			if !ix.isFeasible(id, s.nodes[other], entry.cost()) {
				return fmt.Errorf("the potentials of its nodes %d and %d are too far apart", port, other)
			}
		}
	}
	for port, ends := range s.ends {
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
		if max(one, other) > (min(one, other)+float64(cost*(1+slackness)))*rounding {
			return false
		}
	}
	return true
}
