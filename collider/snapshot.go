package collider

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/gridless/gridless/geom"
)

// A Snapshot is one version of a [World]. It never changes.
type Snapshot struct {
	contents
	lineage *lineage

	mutex  sync.Mutex
	spaces map[float64]func() (*Space, error)
}

// A lineage remembers a world's latest spaces, from which the next are derived.
type lineage struct {
	mutex  sync.Mutex
	latest []*Space
}

const rememberedRadii = 16

func (l *lineage) last(radius float64) *Space {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if i := slices.IndexFunc(l.latest, func(s *Space) bool { return s.radius == radius }); i >= 0 {
		return l.latest[i]
	}
	return nil
}

func (l *lineage) remember(space *Space) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.latest = slices.DeleteFunc(l.latest, func(s *Space) bool { return s.radius == space.radius })
	l.latest = append(slices.Delete(l.latest, 0, max(0, len(l.latest)+1-rememberedRadii)), space)
}

// Space returns the free ground for agents of a radius. It is built once for
// each radius and shared by all who ask. If an earlier snapshot of the world
// was asked for that radius, only what has changed since is done again.
func (s *Snapshot) Space(radius float64) (*Space, error) {
	switch {
	case s == nil || s.basis == nil:
		return nil, errors.New("collider: there is no snapshot; take one with World.Snapshot")
	case s.err != nil:
		return nil, s.err
	case !(radius >= 0) || math.IsInf(radius, 0):
		return nil, fmt.Errorf("collider: the radius is %g; it must be a finite number, 0 or more", radius)
	}
	s.mutex.Lock()
	get := s.spaces[radius]
	if get == nil {
		if s.spaces == nil {
			s.spaces = map[float64]func() (*Space, error){}
		}
		get = sync.OnceValues(func() (*Space, error) {
			space, err := newSpace(s, radius, s.lineage.last(radius))
			if err == nil {
				s.lineage.remember(space)
			}
			return space, err
		})
		s.spaces[radius] = get
	}
	s.mutex.Unlock()
	return get()
}

// Edit returns a new world that starts as this snapshot, with the same handles.
// It is cheap, and suits trying an edit out.
func (s *Snapshot) Edit() *World {
	s.lineage.mutex.Lock()
	defer s.lineage.mutex.Unlock()
	return &World{contents: s.contents, snapshot: s, lineage: &lineage{latest: slices.Clone(s.lineage.latest)}}
}

// Bounds returns the world's bounds.
func (s *Snapshot) Bounds() geom.Rect { return s.bounds }

// Floor returns the shapes of the floor; none if all within the bounds is floor.
func (s *Snapshot) Floor() []Shape { return slices.Clone(s.floor) }

// Collider returns a collider's shape, or false if the handle names none here.
func (s *Snapshot) Collider(id ID) (Shape, bool) {
	if it := s.item(id, colliderRole); it != nil {
		return it.region.Shape, true
	}
	return Shape{}, false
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
	it.centroidOnce.Do(func() { it.centroid = it.region.Shape.Centroid() })
	return it.centroid, true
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
		if it.gap(s.frame, p, 0) == 0 {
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
