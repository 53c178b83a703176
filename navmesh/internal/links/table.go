// Package links lists a world's links by the faces that their ends stand on,
// and follows edits in time that goes by the edits.
package links

import (
	"cmp"
	"slices"
	"sync"
	"unsafe"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/paged"
)

type (
	// A Site is a mesh with its terrain.
	Site = site.Site
	// A Link is one direction of a link, between two spots of free ground.
	Link = site.Link[collider.ID]
)

// A Table never changes once it is returned. What it holds, and in which order,
// depends on its space alone, and not on the edits that led there.
type Table struct {
	space *collider.Space
	site  *Site
	faces paged.Array[*Ends]
	count int
	// loose lists the links with an end that is not well inside a face: one that is
	// blocked, or on an edge. An edit beside its face may change its footing.
	loose []looseLink
	kinds *lazy[[]Kind]
	all   *lazy[[]*Link]
}

// A lazy is shared by the tables for which it is the same. Unlike a closure, it keeps none of them alive.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(list func() T) T {
	l.once.Do(func() { l.value = list() })
	return l.value
}

// Ends are the links that leave a face, and those that lead into it.
type Ends struct{ Out, In []*Link }

// A Change is at the end of a link. It Matters unless the link only stands on a face of another number.
type Change struct {
	At      lattice.Point
	Matters bool
}

func isAlike(a, b Link) bool {
	a.Entry.Face, a.Exit.Face = b.Entry.Face, b.Exit.Face
	return a == b
}

type looseLink struct {
	id       collider.ID
	from, to lattice.Point
}

// New lists the links of a space.
func New(space *collider.Space) *Table {
	t := &Table{space: space, site: site.Of(space)}
	t.relist(&Table{}, slices.Collect(site.ItemsOf(space).ChangedLinks(nil)))
	t.kinds, t.all = new(lazy[[]Kind]), new(lazy[[]*Link])
	return t
}

// Updated returns the table of a later space with the same frame, and how its links differ.
func (t *Table) Updated(space *collider.Space) (*Table, []Change) {
	next := &Table{space: space, site: site.Of(space), faces: t.faces.Fork(), count: t.count, kinds: t.kinds, all: t.all}
	ids := slices.Collect(site.ItemsOf(space).ChangedLinks(t.site))
	if len(ids) > 0 {
		next.kinds = new(lazy[[]Kind])
	}
	if t.count+len(t.loose) > 0 {
		ids = t.appendTouched(ids, next.site.Mesh)
	}
	return next, next.relist(t, ids)
}

// appendTouched appends the links whose footing may differ in a later mesh.
func (t *Table) appendTouched(ids []collider.ID, later *mesh.Mesh) []collider.ID {
	var changed lattice.Box
	anyChanged := false
	for m, face := range later.Differences(t.site.Mesh) {
		if !anyChanged {
			changed, anyChanged = m.Bounds(face), true
		}
		changed = changed.Union(m.Bounds(face))
		if ends := t.At(face); ends != nil && m == t.site.Mesh {
			for _, link := range slices.Concat(ends.Out, ends.In) {
				ids = append(ids, link.ID)
			}
		}
	}
	// A point within the tolerance of a face may stand on it.
	changed = changed.Grow(2 * lattice.Tolerance)
	for _, link := range t.loose {
		if anyChanged && (changed.Contains(link.from) || changed.Contains(link.to)) {
			ids = append(ids, link.id)
		}
	}
	return ids
}

// relist takes links out as an older table had them, and puts them in as they are now.
func (t *Table) relist(old *Table, ids []collider.ID) (places []Change) {
	if t.loose = old.loose; len(ids) == 0 {
		return nil
	}
	t.all = new(lazy[[]*Link])
	redone, edited := map[collider.ID]bool{}, map[int32]*Ends{}
	edit := func(face int32) *Ends {
		if edited[face] == nil {
			edited[face] = &Ends{}
		}
		return edited[face]
	}
	var loose []looseLink
	for _, id := range ids {
		if redone[id] {
			continue
		}
		redone[id] = true
		before, _ := old.resolve(id)
		now, isLoose := t.resolve(id)
		if link, exists := t.space.Snapshot().Link(id); exists && isLoose {
			loose = append(loose, looseLink{id, lattice.Round(t.site.Frame.In(link.From)), lattice.Round(t.site.Frame.In(link.To))})
		}
		for _, link := range before {
			edit(link.Entry.Face)
			edit(link.Exit.Face)
		}
		for i := range now {
			link := &now[i]
			from, to := edit(link.Entry.Face), edit(link.Exit.Face)
			from.Out, to.In = append(from.Out, link), append(to.In, link)
		}
		if t.count += len(now) - len(before); !slices.Equal(before, now) {
			matters := !slices.EqualFunc(before, now, isAlike)
			for _, link := range slices.Concat(before, now) {
				places = append(places, Change{link.Entry.At, matters}, Change{link.Exit.At, matters})
			}
		}
	}
	t.loose = append(slices.DeleteFunc(slices.Clone(old.loose), func(l looseLink) bool { return redone[l.id] }), loose...)
	merge := func(added, kept []*Link) []*Link {
		for _, link := range kept {
			if !redone[link.ID] {
				added = append(added, link)
			}
		}
		slices.SortFunc(added, compare)
		return added
	}
	for face, ends := range edited {
		kept := cmp.Or(old.At(face), &Ends{})
		if ends.Out, ends.In = merge(ends.Out, kept.Out), merge(ends.In, kept.In); len(ends.Out)+len(ends.In) == 0 {
			ends = nil
		}
		*t.faces.Edit(face) = ends
	}
	return places
}

// resolve returns the directions of a link. An end on an edge counts to the least of its faces.
func (t *Table) resolve(id collider.ID) (directions []Link, loose bool) {
	if t.site == nil {
		return nil, false
	}
	directions = site.ItemsOf(t.space).AppendLink(nil, id)
	settle := func(spot *mesh.Spot, at geom.Vec) {
		if t.site.OnEdge(*spot) || spot.At != lattice.Round(t.site.Frame.In(at)) {
			spot.Face, loose = slices.MinFunc(t.site.AppendFacesAt(nil, *spot), t.site.Compare), true
		}
	}
	for i := range directions {
		settle(&directions[i].Entry, directions[i].From)
		settle(&directions[i].Exit, directions[i].To)
	}
	return directions, loose || len(directions) == 0
}

func compare(a, b *Link) int {
	if order := cmp.Or(cmp.Compare(a.Entry.At.Y, b.Entry.At.Y), cmp.Compare(a.Entry.At.X, b.Entry.At.X),
		cmp.Compare(a.Exit.At.Y, b.Exit.At.Y), cmp.Compare(a.Exit.At.X, b.Exit.At.X), cmp.Compare(a.Price, b.Price)); order != 0 {
		return order
	}
	return cmp.Compare(a.ID.String(), b.ID.String())
}

// Len returns the number of directions that have both ends on free ground.
func (t *Table) Len() int { return t.count }

// At returns the links of a face, for reading only, or nil.
func (t *Table) At(face int32) *Ends { return t.faces.Get(face) }

// All returns every direction, for reading only. The first call lists them.
func (t *Table) All() []*Link { return t.all.get(t.listAll) }

func (t *Table) listAll() (all []*Link) {
	for face := int32(0); len(all) < t.count; face++ {
		if ends := t.At(face); ends != nil {
			all = append(all, ends.Out...)
		}
	}
	slices.SortStableFunc(all, func(a, b *Link) int { return t.site.Compare(a.Entry.Face, b.Entry.Face) })
	return all
}

// Bytes returns about the memory that the table takes.
func (t *Table) Bytes() int {
	return t.faces.Book.Bytes() + t.count*int(unsafe.Sizeof(Link{})+unsafe.Sizeof(Ends{}))
}
