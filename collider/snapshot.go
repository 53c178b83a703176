package collider

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/gridless/gridless/geom"
)

// A Snapshot is one version of a [World]. It never changes.
type Snapshot struct {
	contents
	cache *cache

	mutex sync.Mutex
	// spaces is keyed by radius, and has so many entries in all.
	spaces map[float64][]*spaceEntry
	asked  int
}

func (s *Snapshot) usable() error {
	if s == nil || s.basis == nil {
		return errors.New("collider: there is no snapshot; take one with World.Snapshot")
	}
	return s.err
}

// Edit returns a new world that starts as this snapshot, with the same handles.
// It is cheap, and suits trying an edit out, or a rollback: no later edit leaves a trace in it.
func (s *Snapshot) Edit() *World {
	if s.basis == nil {
		return &World{}
	}
	return &World{contents: s.contents, snapshot: s, cache: s.cache}
}

// Bounds returns the world's bounds.
func (s *Snapshot) Bounds() geom.Rect { return s.bounds }

// Collider returns a collider's shape, or false if the handle names none here.
func (s *Snapshot) Collider(id ID) (Shape, bool) {
	if it := s.item(id, colliderRole); it != nil {
		return it.region.Shape, true
	}
	return Shape{}, false
}

// Kind returns the kind of a collider, a region or a link, or false if the handle names none here.
func (s *Snapshot) Kind(id ID) (Kind, bool) {
	if it := s.item(id, id.role); it != nil {
		return it.kind(), true
	}
	return "", false
}

// Region returns a region, or false if the handle names none here.
func (s *Snapshot) Region(id ID) (Region, bool) {
	if it := s.item(id, regionRole); it != nil {
		return it.region, true
	}
	return Region{}, false
}

// Link returns a link, or false if the handle names none here.
func (s *Snapshot) Link(id ID) (Link, bool) {
	if it := s.item(id, linkRole); it != nil {
		return *it.link, true
	}
	return Link{}, false
}

// Centroid returns a collider's [Shape.Centroid], which is worked out only once.
func (s *Snapshot) Centroid(id ID) (geom.Vec, bool) {
	it := s.item(id, colliderRole)
	if it == nil {
		return geom.Vec{}, false
	}
	if it.centroid.Load() == nil {
		it.centroid.Store(new(it.region.Shape.Centroid()))
	}
	return *it.centroid.Load(), true
}

// Colliders yields the colliders: in the order added, if none was removed.
func (s *Snapshot) Colliders() iter.Seq2[ID, Shape] {
	return func(yield func(ID, Shape) bool) {
		s.tables[colliderRole].all(func(it *item) bool { return yield(it.id, it.region.Shape) })
	}
}

// Regions yields the regions in the order added, so the one that counts comes last.
func (s *Snapshot) Regions() iter.Seq2[ID, Region] {
	return func(yield func(ID, Region) bool) {
		for _, it := range slices.SortedFunc(s.tables[regionRole].all, byAge) {
			if !yield(it.id, it.region) {
				return
			}
		}
	}
}

func byAge(a, b *item) int { return cmp.Compare(a.id.serial, b.id.serial) }

// Links yields the links: in the order added, if none was removed.
func (s *Snapshot) Links() iter.Seq2[ID, Link] {
	return func(yield func(ID, Link) bool) {
		s.tables[linkRole].all(func(it *item) bool { return yield(it.id, *it.link) })
	}
}

// HasRegions reports whether there is any region.
func (s *Snapshot) HasRegions() bool { return s.tables[regionRole].count > 0 }

// HasLinks reports whether there is any link.
func (s *Snapshot) HasLinks() bool { return s.tables[linkRole].count > 0 }

// CollidersNear yields the colliders whose bounding boxes touch a rectangle.
func (s *Snapshot) CollidersNear(r geom.Rect) iter.Seq2[ID, Shape] {
	return func(yield func(ID, Shape) bool) {
		s.trees[colliderRole].search(r, func(it *item) bool { return yield(it.id, it.region.Shape) })
	}
}

// CollidersAt returns the colliders that p is in or on, in the order added: what
// lies under a click. It knows only of what is within the bounds.
func (s *Snapshot) CollidersAt(p geom.Vec) []ID {
	var found []*item
	s.trees[colliderRole].search(geom.BoundsOf(p).Grow(s.tolerance()), func(it *item) bool {
		if it.touches(s.frame, p, 0) {
			found = append(found, it)
		}
		return true
	})
	slices.SortFunc(found, byAge)
	var ids []ID
	for _, it := range found {
		ids = append(ids, it.id)
	}
	return ids
}

// RegionAt returns the topmost region that p is in or on, whatever is solid there.
// It is false on open ground. It knows only of what is within the bounds.
func (s *Snapshot) RegionAt(p geom.Vec) (top ID, found bool) {
	s.trees[regionRole].search(geom.BoundsOf(p).Grow(s.tolerance()), func(it *item) bool {
		if it.id.serial > top.serial && it.touches(s.frame, p, 0) {
			top = it.id
		}
		return true
	})
	return top, top != ID{}
}
