package sectors

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// An update brings some cells up to the index's site.
//
// Which faces were merely renumbered differs from peer to peer. Their sectors are surveyed again,
// but keep their tables and potentials, and cost no counted work.
type update struct {
	*Index
	meter *work.Meter
	// earlier is the site of the sectors in retired: those that the dirty cells had.
	earlier *links.Site
	retired map[plot]*sector
	// A dirty leaf needs its nodes listed; one that has no sector needs a survey first.
	dirty mesh.Set
	// pairs are those of cells that merges have left unused.
	pairs []int32
}

// What the steps of an update count as, in expansions of a search.
const (
	surveyWork, surveyedFaceWork = 40, 2
	listingWork                  = 150
	arcWork, arcsInRowWork       = 1, 24
)

// plant begins an index with no more than a root.
func plant(meter *work.Meter, site *links.Site, table *links.Table, guided bool) *update {
	ix := &Index{site: site, links: table, leaves: 1, landmarks: landmarks{wanted: guided}}
	*ix.cells.Edit(ix.cellPool.take(1)) = cell{plot: rootOf(site.Frame), parent: none}
	u := &update{Index: ix, meter: meter, retired: map[plot]*sector{}}
	u.dirty.Add(0)
	return u
}

// Updated returns the index of a later site with the same frame. It builds again
// only the sectors that touch a face that differs, or a place where links do.
func (ix *Index) Updated(meter *work.Meter, site *links.Site, table *links.Table, linkEnds []lattice.Point) *Index {
	next := *ix
	next.site, next.links = site, table
	next.cells, next.nodes, next.potentials = ix.cells.Fork(), ix.nodes.Fork(), ix.potentials.Fork()
	u := &update{Index: &next, meter: meter, earlier: ix.site, retired: map[plot]*sector{}}
	for m, face := range site.Differences(ix.site.Mesh) {
		// A face that only has a new neighbour matters just where that does.
		if !site.IsFace(face) || !ix.site.IsFace(face) || site.Region(face) != ix.site.Region(face) || !sameSides(site.Sides(face), ix.site.Sides(face)) {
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
		u.vacate(next.cellAt(at.Vec()))
	}
	u.finish(u.reshape(), ix.hasLandmarks())
	return &next
}

func (u *update) touch(m *mesh.Mesh, face int32) {
	u.visit(0, m.Bounds(face).Grow(1), func(index int32, c *cell) {
		if c.sector != nil && m.Touches(face, c.box()) {
			u.vacate(index)
		}
	})
}

// soil makes a leaf dirty. It keeps what was surveyed of its sector.
func (u *update) soil(index int32) {
	if !u.dirty.Add(index) {
		return
	}
	c := u.cells.Edit(index)
	if u.retired[c.plot] = c.sector; c.sector.isCrowded() {
		u.crowded--
	}
	c.sector = &sector{survey: c.sector.survey}
}

// vacate leaves a leaf without a sector.
func (u *update) vacate(index int32) {
	u.soil(index)
	u.cells.Edit(index).sector = nil
}

// reshape fits the tree to the site, and gives each dirty leaf its sector.
// It returns those that differ from what they were, in order of place.
func (u *update) reshape() (changed []int32) {
	u.dearest = sync.OnceValue(u.Index.listDearest)
	for lighter := u.surveyAll(); len(lighter) > 0; {
		index := lighter[len(lighter)-1]
		lighter = u.mergeIfLight(lighter[:len(lighter)-1], u.cells.At(index).parent)
	}
	var leaves []int32
	for _, index := range u.dirty.List {
		if u.cells.At(index).sector != nil {
			leaves = append(leaves, index)
		}
	}
	u.sortByPlace(leaves)
	changed = u.numberNodes(leaves)
	for _, index := range leaves {
		if u.sectorOf(index).isCrowded() {
			u.crowded++
		}
		u.sumUp(index)
	}
	for _, pair := range u.pairs {
		u.cellPool.give(pair)
	}
	return changed
}

func (u *update) sortByPlace(cells []int32) {
	slices.SortFunc(cells, func(a, b int32) int {
		p, q := u.cells.At(a), u.cells.At(b)
		return cmp.Or(comparePoints(p.corner, q.corner), cmp.Compare(p.area(), q.area()))
	})
}

// surveyAll surveys the vacant leaves, and splits those that are overloaded.
// It returns those whose load may have fallen.
func (u *update) surveyAll() (lighter []int32) {
	for done := 0; done < len(u.dirty.List); {
		batch := slices.DeleteFunc(slices.Clone(u.dirty.List[done:]), func(index int32) bool {
			return u.cells.At(index).sector != nil || u.cells.At(index).children != 0
		})
		done = len(u.dirty.List)
		u.sortByPlace(batch)
		surveyed, differs := make([]*sector, len(batch)), make([]bool, len(batch))
		forEach(u.meter, len(batch), func(i int, b *builder) {
			p := u.cells.At(batch[i]).plot
			surveyed[i] = b.survey(u.Index, p)
			if differs[i] = !u.isAsBefore(surveyed[i]); differs[i] {
				u.meter.Spend(surveyed[i].work())
			}
		})
		for i, index := range batch {
			u.cells.Edit(index).sector = surveyed[i]
			if differs[i] && u.earlier != nil {
				lighter = append(lighter, index)
			}
		}
		for i, index := range batch {
			if surveyed[i] == nil && u.cells.At(index).children == 0 {
				u.split(index)
			}
		}
	}
	return lighter
}

// work returns what it counts as to have surveyed a sector, or to have found it overloaded.
func (s *sector) work() int {
	if s == nil {
		return surveyWork + surveyedFaceWork*mostOutline/2
	}
	return surveyWork + surveyedFaceWork*len(s.faces)
}

// isAsBefore reports whether the faces of a new sector differ from the old in their numbers at most.
func (u *update) isAsBefore(s *sector) bool {
	if s == nil {
		return false
	}
	old := u.retired[s.plot]
	if old == nil || old.load != s.load || !slices.Equal(old.terrains, s.terrains) || len(old.faces) != len(s.faces) {
		return false
	}
	for i, f := range s.faces {
		if old.terrainOf(int32(i)) != s.terrainOf(int32(i)) || !sameSides(u.earlier.Sides(old.faces[i].face), u.site.Sides(f.face)) {
			return false
		}
	}
	return true
}

func sameSides(a, b []mesh.Edge) bool {
	return slices.EqualFunc(a, b, func(a, b mesh.Edge) bool { return a.From == b.From })
}

// split makes two leaves of one, and of any neighbour that would then be too large.
func (u *update) split(index int32) {
	p := u.cells.At(index).plot
	u.vacate(index)
	first := u.cellPool.take(2)
	u.cells.Edit(index).children = first
	u.leaves++
	low, high := p.halves()
	*u.cells.Edit(first), *u.cells.Edit(first + 1) = cell{plot: low, parent: index}, cell{plot: high, parent: index}
	u.dirty.Add(first)
	u.dirty.Add(first + 1)
	for again := true; again; {
		var around []int32
		u.neighbours(p, func(neighbour int32, _ *cell, _, _ int) { around = append(around, neighbour) })
		again = false
		for _, neighbour := range around {
			if c := u.cells.At(neighbour); c.children == 0 && c.area() > balance*low.area() {
				u.split(neighbour)
				again = true
			} else if c.children == 0 {
				u.soil(neighbour)
			}
		}
	}
}

// mergeIfLight makes a leaf of a cell of two, if it may be one. It then appends the leaves that this may let merge.
func (u *update) mergeIfLight(next []int32, index int32) []int32 {
	if index == none || u.cells.At(index).children == 0 {
		return next
	}
	p, first := u.cells.At(index).plot, u.cells.At(index).children
	low, high := u.sectorOf(first), u.sectorOf(first+1)
	if low == nil || high == nil || low.load.own+high.load.own > mostOutline || !u.mayBeLeaf(p) {
		return next
	}
	b := builders.Get()
	merged := b.survey(u.Index, p)
	builders.Put(b)
	if u.meter.Spend(merged.work()); merged == nil {
		return next
	}
	u.vacate(first)
	u.vacate(first + 1)
	u.pairs = append(u.pairs, first)
	u.leaves--
	u.dirty.Add(index)
	c := u.cells.Edit(index)
	c.children, c.sector = 0, merged
	u.neighbours(p, func(neighbour int32, _ *cell, _, _ int) { next = append(next, neighbour) })
	u.neighbours(p, func(neighbour int32, _ *cell, _, _ int) { u.soil(neighbour) })
	return append(next, index)
}

// sumUp renews the coarseness of a leaf and of the cells over it.
func (u *update) sumUp(index int32) {
	coarseness := u.sectorOf(index).coarseness()
	for u.cells.Edit(index).coarseness = coarseness; index != 0; {
		index = u.cells.At(index).parent
		c := u.cells.At(index)
		coarseness = max(u.cells.At(c.children).coarseness, u.cells.At(c.children+1).coarseness)
		if c.coarseness == coarseness {
			return
		}
		u.cells.Edit(index).coarseness = coarseness
	}
}

// numberNodes lists the nodes of some leaves, and returns those leaves that are not as they were.
// A node keeps its number, and so its potentials, as long as one of its sectors is.
func (u *update) numberNodes(leaves []int32) (changed []int32) {
	ports, olds := make([][]port, len(leaves)), make([]*sector, len(leaves))
	forEach(u.meter, len(leaves), func(i int, b *builder) {
		s := u.sectorOf(leaves[i])
		ports[i] = b.listPorts(u.Index, s)
		if old := u.retired[s.plot]; u.isAsBefore(s) && u.hasPorts(old, s, ports[i]) {
			olds[i], s.nodes, s.tables = old, old.nodes, old.tables
		} else {
			s.tables = new(tables)
			u.meter.Spend(listingWork)
		}
	})

	known, kept := map[place]int32{}, mesh.Set{}
	var retired []int32
	for _, old := range u.retired {
		retired = append(retired, old.nodes...)
	}
	for _, id := range retired {
		n := u.nodes.At(id)
		if n.cells[1] != none && !(u.dirty.Has(n.cells[0]) && u.dirty.Has(n.cells[1])) {
			known[n.place] = id
		}
	}
	for i, old := range olds {
		for k := 0; old != nil && k < len(old.nodes); k++ {
			known[ports[i][k].place] = old.nodes[k]
		}
	}
	for i, index := range leaves {
		s := u.sectorOf(index)
		if olds[i] == nil {
			changed, s.nodes = append(changed, index), make([]int32, len(ports[i]))
			for k, p := range ports[i] {
				s.nodes[k] = u.nodeFor(known, p.place)
			}
		}
		for k, p := range ports[i] {
			n := u.nodes.Edit(s.nodes[k])
			n.place, n.cells[p.side], n.ports[p.side] = p.place, index, uint16(k)
			if u.earlier != nil {
				kept.Add(s.nodes[k])
			}
		}
	}
	slices.Sort(retired)
	for _, id := range slices.Compact(retired) {
		if !kept.Has(id) {
			u.nodePool.give(id)
		}
	}
	return changed
}

func (u *update) nodeFor(known map[place]int32, p place) int32 {
	id, isKnown := known[p]
	if !isKnown {
		id = u.nodePool.take(1)
		known[p], *u.nodes.Edit(id) = id, node{cells: [2]int32{none, none}}
		if u.wanted {
			*u.potentials.Edit(id) = unknownPotential
		}
	}
	return id
}

// hasPorts reports whether an old sector has the same nodes and links as a new one.
func (u *update) hasPorts(old, s *sector, ports []port) bool {
	sameLinks := func(a, b []*links.Link) bool {
		return slices.EqualFunc(a, b, func(a, b *links.Link) bool {
			return a.Entry.At == b.Entry.At && a.Exit.At == b.Exit.At && a.Price == b.Price
		})
	}
	return slices.Equal(old.doors, s.doors) &&
		slices.EqualFunc(old.nodes, ports, func(id int32, p port) bool { return u.nodes.At(id).at == p.at }) &&
		slices.EqualFunc(old.ends, s.ends, func(a, b links.Ends) bool { return sameLinks(a.Out, b.Out) && sameLinks(a.In, b.In) })
}

// finish fills the tables of the leaves that have changed, and mends the landmarks.
func (u *update) finish(changed []int32, hadLandmarks bool) {
	if !u.Usable() {
		return
	}
	forEach(u.meter, len(changed), func(i int, b *builder) {
		s := u.sectorOf(changed[i])
		t := u.plainTable(s, b)
		u.meter.Spend(arcWork * len(t.graph.arcs))
		for port := range s.nodes {
			t.row(int32(port), b)
			u.meter.Spend(1 + len(t.graph.arcs)/arcsInRowWork)
		}
	})
	if u.hasLandmarks() {
		u.mendLandmarks(changed, hadLandmarks)
	}
}
