package sectors

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// An update brings some cells up to the index's site.
type update struct {
	*Index
	meter *work.Meter
	// retired has the nodes that the dirty cells had.
	retired []int32
	// A dirty leaf needs its nodes listed; one that has no sector needs a survey first.
	dirty mesh.Set
	// pairs are those of cells that merges have left unused.
	pairs []int32
}

// What the steps of an update count as, in expansions of a search.
const (
	surveyWork, surveyedFaceWork = 40, 2
	listingWork                  = 150
	looksInWork, arcsInRowWork   = 2, 16
)

// So many surveys are worth waking a core for.
const lightTasks = 6

// plant begins an index with no more than a root.
func plant(meter *work.Meter, site *links.Site, table *links.Table, slack float64) *update {
	ix := &Index{site: site, links: table, leaves: 1, slack: slack}
	*ix.cells.Edit(ix.cellPool.take(1)) = cell{plot: rootOf(site.Frame), parent: none}
	u := &update{Index: ix, meter: meter}
	u.dirty.Add(0)
	return u
}

// largeEdit is a number of sectors.
const largeEdit = 32

// Updated returns the index of a later site with the same frame. It builds again only the sectors that the edits touched.
//
// With a meter it leaves nothing for queries to fill. Without, someone is waiting. It then fills only the tables that
// the landmarks need and, after a small edit, those that queries are likely to. No answer depends on that.
func (ix *Index) Updated(meter *work.Meter, site *links.Site, table *links.Table, changes []links.Change) *Index {
	next := *ix
	next.site, next.links = site, table
	next.cells, next.nodes, next.potentials = ix.cells.Fork(), ix.nodes.Fork(), ix.potentials.Fork()
	u := &update{Index: &next, meter: meter}
	var unfilled []int32
	// On even ground most trips do without the index.
	isLikely := ix.hasTerrain()
	damages, numbers := assess(meter, ix, site, changes)
	for index, d := range damages {
		if d == 0 || ix.cells.At(int32(index)).children != 0 {
			continue
		}
		index, s := int32(index), ix.sectorOf(int32(index))
		isLikely = isLikely || s.isUsed.Load()
		// A sheet with no outline in the sector may have changed there as a whole.
		if d == reshaped || d == recut && groundAt(site, s.corner) != groundAt(ix.site, s.corner) {
			u.vacate(index)
			continue
		}
		kept := &sector{nodes: s.nodes, tables: s.tables, across: s.across, ground: s.ground}
		if u.cells.Edit(index).sector = kept; d == recut {
			kept.tables, unfilled = new(tables), append(unfilled, index)
		} else if c := s.cut.Load(); c != nil && len(c.ends) == 0 {
			kept.cut.Store(c.renumbered(numbers))
		}
	}
	changed := u.reshape()
	unfilled = slices.DeleteFunc(unfilled, u.dirty.Has)
	u.sortByPlace(unfilled)
	switch {
	case meter != nil || isLikely && len(unfilled)+len(changed) <= largeEdit:
		u.fill(append(unfilled, changed...))
	case u.hasLandmarks():
		u.fill(changed)
	}
	u.mendLandmarks(changed, ix.hasLandmarks())
	return &next
}

// soil makes a leaf dirty. It keeps what was surveyed of its sector.
func (u *update) soil(index int32) {
	if !u.dirty.Add(index) {
		return
	}
	old := u.sectorOf(index)
	if u.retired = append(u.retired, old.nodes...); old.isCrowded() {
		u.crowded--
	}
	s := &sector{ground: old.ground}
	if c := old.cut.Load(); c != nil {
		s.cut.Store(&cut{faces: c.faces, patches: c.patches, joins: c.joins})
	}
	u.cells.Edit(index).sector = s
}

// vacate leaves a leaf without a sector.
func (u *update) vacate(index int32) {
	u.soil(index)
	u.cells.Edit(index).sector = nil
}

// reshape fits the tree to the site, and gives each dirty leaf its sector.
// It returns those, in order of place.
func (u *update) reshape() (leaves []int32) {
	u.dearest = sync.OnceValue(u.Index.listDearest)
	for lighter := u.surveyAll(); len(lighter) > 0; {
		index := lighter[len(lighter)-1]
		lighter = u.mergeIfLight(lighter[:len(lighter)-1], u.cells.At(index).parent)
	}
	for _, index := range u.dirty.List {
		if u.cells.At(index).sector != nil {
			leaves = append(leaves, index)
		}
	}
	u.sortByPlace(leaves)
	for _, index := range leaves {
		if u.sectorOf(index).isCrowded() {
			u.crowded++
		}
		u.sumUp(index)
	}
	for _, pair := range u.pairs {
		u.cellPool.give(pair)
	}
	u.numberNodes(leaves)
	return leaves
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
	isNew := len(u.retired) == 0 && u.leaves == 1
	for done := 0; done < len(u.dirty.List); {
		batch := slices.DeleteFunc(slices.Clone(u.dirty.List[done:]), func(index int32) bool {
			return u.cells.At(index).sector != nil || u.cells.At(index).children != 0
		})
		done = len(u.dirty.List)
		u.sortByPlace(batch)
		surveyed := make([]*sector, len(batch))
		forEach(u.meter, len(batch), lightTasks, func(i int, b *builder) { surveyed[i] = u.survey(b, u.cells.At(batch[i]).plot) })
		for i, index := range batch {
			u.cells.Edit(index).sector = surveyed[i]
		}
		if !isNew {
			lighter = append(lighter, batch...)
		}
		for i, index := range batch {
			if surveyed[i] == nil && u.cells.At(index).children == 0 {
				u.split(index)
			}
		}
	}
	return lighter
}

// survey returns a sector without its nodes, or nil if the plot is overloaded.
func (u *update) survey(b *builder, p plot) *sector {
	g, c := b.survey(u.Index, p)
	if g == nil {
		u.meter.Spend(surveyWork + surveyedFaceWork*u.mostOutline()/4)
		return nil
	}
	u.meter.Spend(surveyWork + surveyedFaceWork*len(c.faces))
	s := &sector{ground: *g}
	s.cut.Store(c)
	return s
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
	if low == nil || high == nil || low.load.own+high.load.own > u.mostOutline() || !u.mayBeLeaf(p) {
		return next
	}
	b := builders.Get()
	merged := u.survey(b, p)
	builders.Put(b)
	if merged == nil {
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
	coarseness := u.coarsenessOf(u.sectorOf(index))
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

// numberNodes lists the nodes of some leaves. Those that they share with a clean one keep their numbers, and so their potentials.
func (u *update) numberNodes(leaves []int32) {
	ports := make([][]port, len(leaves))
	forEach(u.meter, len(leaves), lightTasks, func(i int, b *builder) {
		s := u.sectorOf(leaves[i])
		if s.cut.Load() == nil {
			_, c := b.survey(u.Index, s.plot)
			s.cut.Store(c)
		}
		ports[i] = slices.Clone(b.listPorts(u.Index, s.plot, s.cut.Load()))
		u.meter.Spend(listingWork)
	})
	slices.Sort(u.retired)
	for _, id := range slices.Compact(u.retired) {
		if n := u.nodes.At(id); n.cells[1] == none || u.dirty.Has(n.cells[0]) && u.dirty.Has(n.cells[1]) {
			u.nodePool.give(id)
		}
	}
	for i, index := range leaves {
		s := u.sectorOf(index)
		s.nodes, s.across, s.tables = make([]int32, len(ports[i])), make([]int32, len(ports[i])), new(tables)
		for k, p := range ports[i] {
			id := u.sharedNode(p)
			if id == none {
				id = u.newNode(p)
			}
			n := u.nodes.Edit(id)
			n.cells[p.side], n.ports[p.side] = index, uint16(k)
			s.nodes[k], s.across[k] = id, p.across
		}
		u.meter.Spend(len(s.nodes))
	}
}

// sharedNode returns the node at a port, if the sector beyond has listed it, and else none.
func (u *update) sharedNode(p port) int32 {
	if p.across == none {
		return none
	}
	beyond := u.sectorOf(p.across)
	for k, id := range beyond.nodes {
		if beyond.across[k] != none && u.nodes.At(id).isAt(p.at, p.sheet) {
			return id
		}
	}
	return none
}

func (u *update) newNode(p port) int32 {
	id := u.nodePool.take(1)
	*u.nodes.Edit(id) = node{at: p.at, sheet: p.sheet, cells: [2]int32{none, none}}
	if u.hasLandmarks() {
		*u.potentials.Edit(id) = unknownPotential
	}
	return id
}

// fill works out the tables of some leaves under no rules.
func (u *update) fill(leaves []int32) {
	if !u.Usable() {
		return
	}
	forEach(u.meter, len(leaves), 1, func(i int, b *builder) {
		s := u.sectorOf(leaves[i])
		b.meter = u.meter
		t := u.plainTable(s, b)
		b.meter = nil
		for port := range s.nodes {
			t.row(int32(port), b)
			u.meter.Spend(1 + len(t.graph.arcs)/arcsInRowWork)
		}
	})
}
