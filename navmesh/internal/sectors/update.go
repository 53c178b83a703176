package sectors

import (
	"slices"
	"sync"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// Revise begins the index of a later site with the same frame. It builds again
// only the sectors that touch a face that differs, or a place where links do.
func (ix *Index) Revise(site *links.Site, table *links.Table, linkEnds []lattice.Point) *Revision {
	next := *ix
	next.site, next.links = site, table
	next.cells, next.nodes, next.potentials = ix.cells.Fork(), ix.nodes.Fork(), ix.potentials.Fork()
	u := update{Index: &next}
	for m, face := range site.Differences(ix.site.Mesh) {
		// A face that only has a new neighbour matters just where that does.
		if !sameShape(site.Mesh, ix.site.Mesh, face) {
			u.touch(m, face)
		}
	}
	for region, box := range site.Repriced(ix.site) {
		for face := range site.FacesNear(box) {
			if site.Region(face) == region {
				u.touch(site.Mesh, face)
			}
		}
	}
	for _, at := range linkEnds {
		u.dirty.Add(next.cellAt(at.Vec()))
	}
	rebuilt := u.survey()
	return &Revision{next: &next, rebuilt: rebuilt, hadLandmarks: ix.hasLandmarks(), credit: -revisionWork - sectorWork*len(rebuilt)}
}

func sameShape(a, b *mesh.Mesh, face int32) bool {
	return a.IsFace(face) && b.IsFace(face) && a.Region(face) == b.Region(face) &&
		slices.EqualFunc(a.Sides(face), b.Sides(face), func(a, b mesh.Edge) bool { return a.From == b.From })
}

// An update brings some cells up to the index's site.
type update struct {
	*Index
	dirty mesh.Set
	// keepsTree is set if no cell is to be split.
	keepsTree bool
	// known holds the nodes that the sectors had before, and kept those that they have now.
	known map[place]int32
	old   []int32
	kept  mesh.Set
}

func (u *update) touch(m *mesh.Mesh, face int32) {
	u.visit(0, m.Bounds(face).Grow(1), func(index int32, c *cell) {
		if !u.dirty.Has(index) && m.Touches(face, c.box()) {
			u.dirty.Add(index)
		}
	})
}

// survey gives each dirty cell a new sector, and splits those that are too full.
func (u *update) survey() (leaves []int32) {
	u.known, u.dearest = map[place]int32{}, sync.OnceValue(u.Index.listDearest)
	for done := 0; done < len(u.dirty.List); {
		batch := u.dirty.List[done:]
		done += len(batch)
		surveyed := make([]*sector, len(batch))
		inParallel(len(batch), func(i int, b *builder) {
			if c := u.cells.At(batch[i]); c.children == 0 {
				surveyed[i] = b.survey(u.Index, c.square, c.canSplit() && !u.keepsTree)
			}
		})
		for i, index := range batch {
			if u.retire(index); u.cells.At(index).children != 0 {
				continue
			} else if surveyed[i] == nil {
				u.split(index)
			} else {
				u.cells.Edit(index).sector = surveyed[i]
			}
		}
	}
	for _, index := range u.dirty.List {
		if c := u.cells.At(index); c.children == 0 {
			leaves = append(leaves, index)
		} else {
			u.cells.Edit(index).sector = nil
		}
	}
	ports := make([][]port, len(leaves))
	inParallel(len(leaves), func(i int, b *builder) { ports[i] = b.listPorts(u.Index, leaves[i]) })
	for i, index := range leaves {
		u.number(index, ports[i])
	}
	for _, id := range u.old {
		if !u.kept.Has(id) {
			*u.nodes.Edit(id), u.free = node{cells: [2]int32{none, none}}, &freeNode{id, u.free}
		}
	}
	return leaves
}

// retire takes note of the nodes of a cell's old sector.
func (u *update) retire(index int32) {
	s := u.cells.At(index).sector
	if s == nil {
		return
	}
	if s.isCrowded() {
		u.crowded--
	}
	for _, id := range s.nodes {
		if _, noted := u.known[u.nodes.At(id).place]; !noted {
			u.known[u.nodes.At(id).place], u.old = id, append(u.old, id)
		}
	}
}

// number finds or makes the nodes of a new sector.
func (u *update) number(index int32, ports []port) {
	s := u.sectorOf(index)
	s.nodes = make([]int32, len(ports))
	for i, p := range ports {
		id, known := u.known[p.place]
		if !known {
			if id = u.nodeCount; u.free != nil {
				id, u.free = u.free.id, u.free.next
			} else {
				u.nodeCount++
			}
			u.known[p.place], *u.nodes.Edit(id), *u.potentials.Edit(id) = id, node{place: p.place, cells: [2]int32{none, none}}, unknownPotential
		}
		n := u.nodes.Edit(id)
		n.cells[p.side], n.ports[p.side], n.leeway, s.nodes[i] = index, int32(i), p.leeway, id
		u.kept.Add(id)
	}
	if s.isCrowded() {
		u.crowded++
	}
}
