package collider

import (
	"errors"
	"iter"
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
