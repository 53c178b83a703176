package collider

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
)

// An ID is the handle of a collider, a region or a link. It is comparable, and
// the zero ID is none. Once its item is removed an ID is stale for good: it
// never comes to mean another item, in this world or any other.
type ID struct {
	serial uint64
	slot   int32
	role   role
}

// serials counts handles across all worlds. Only their order is ever used, so
// what other worlds do changes no answer.
var serials atomic.Uint64

// String names the item in messages, as in "collider 12".
func (id ID) String() string {
	if id == (ID{}) {
		return "the zero ID"
	}
	return fmt.Sprintf("%v %d", id.role, id.slot)
}

type role uint8

const (
	colliderRole role = iota
	regionRole
	linkRole
	roles
)

func (r role) String() string { return [roles]string{"collider", "region", "link"}[r] }

// An item never changes once it is in a world; an edit puts another in its place.
type item struct {
	id     ID
	region Region // A collider uses only the Shape.
	link   *Link
	// bounds holds the shape even where its curves act larger.
	bounds  geom.Rect
	strokes []contour.Stroke
	thin    bool
	// depth counts the regions stacked under this one along a shared border.
	depth int32

	centroidOnce sync.Once
	centroid     geom.Vec
}

const (
	maxDepth = 32
	// oversize is the most by which a curve acts larger than stated.
	oversize = 1.02
)

// skin makes each shape hide those under it despite rounding, where they share a
// border: a region's grows with its depth, and starts thinner than a collider's.
func (it *item) skin() float64 {
	if it.id.role == colliderRole {
		return lattice.Skin
	}
	return float64(lattice.Skin/2 + 2*it.depth)
}

// newShaped checks a shape and prepares its strokes.
func newShaped(frame *lattice.Frame, region Region) (*item, error) {
	shape := region.Shape
	if err := checkShape(frame, shape); err != nil {
		return nil, err
	}
	it := &item{region: region, bounds: shape.Bounds()}
	for i, part := range shape.parts {
		if part.Form != PolygonForm {
			it.strokes = append(it.strokes, contour.Line(frame, part.Points, part.Radius))
			it.bounds = it.bounds.Union(geom.BoundsOf(part.Points...).Grow(float64(part.Radius * oversize)))
			continue
		}
		strokes, err := areaOf(frame, shape.parts[i:i+1]).Inside()
		if err != nil {
			return nil, err
		}
		it.strokes = append(it.strokes, strokes...)
	}
	for _, stroke := range it.strokes {
		it.thin = it.thin || stroke.Thin
	}
	return it, nil
}

func checkShape(frame *lattice.Frame, shape Shape) error {
	if err := shape.Validate(); err != nil {
		return err
	}
	if bounds := shape.Bounds(); !frame.Holds(bounds.Min) || !frame.Holds(bounds.Max) {
		return fmt.Errorf("the shape covers %v, which reaches millions of times further than the world; are its units the world's?", bounds)
	}
	return nil
}

// A table holds the items of one role by slot.
type table struct {
	items paged.Array[*item]
	count int
	end   int32
	free  *freeSlot
}

type freeSlot struct {
	slot int32
	next *freeSlot
}

func (t *table) takeSlot() int32 {
	if free := t.free; free != nil {
		t.free = free.next
		return free.slot
	}
	t.end++
	return t.end - 1
}

// all yields the items by slot.
func (t *table) all(yield func(*item) bool) {
	for slot := range t.end {
		if it := t.items.Get(slot); it != nil && !yield(it) {
			return
		}
	}
}
