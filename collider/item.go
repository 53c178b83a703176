package collider

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/wire"
)

// An item never changes once it is in a world; an edit puts another in its place.
type item struct {
	id     ID
	region Region // A collider has no Cost.
	link   *Link
	deck   *deckData
	// sheet is the one that the item lies on or, for a deck, is.
	sheet int32
	// digest is a hash of the region or the link.
	digest wire.Hash
	// bounds holds the shape even where its curves act larger.
	bounds geom.Rect
	figure contour.Figure
	thin   bool
	// tile is the box on the lattice of a region that is one, and else zero.
	tile lattice.Box
	// label is that of a region's terrain, or of a deck's open ground.
	label int32
	stacking

	centroid atomic.Pointer[geom.Vec]
}

// newItem checks a region, a link or a collider, and prepares it for a world.
func newItem(frame *lattice.Frame, role role, region Region, link *Link) (*item, error) {
	if role == linkRole {
		return &item{link: link, digest: link.digest(), bounds: geom.BoundsOf(link.From, link.To)}, link.validate()
	}
	if role == regionRole {
		if err := region.validate(); err != nil {
			return nil, err
		}
	}
	shape := region.Shape
	if err := checkShape(frame, shape); err != nil {
		return nil, err
	}
	it := &item{region: region, digest: region.digest(), bounds: shape.Bounds()}
	var strokes []contour.Stroke
	for i, part := range shape.parts {
		if part.Form != PolygonForm {
			strokes = append(strokes, contour.Line(frame, part.Points, part.Radius))
			it.bounds = it.bounds.Union(geom.BoundsOf(part.Points...).Grow(float64(part.Radius * contour.Oversize)))
			continue
		}
		if stroke, ok := contour.Convex(frame, part.Points); ok && len(part.Holes) == 0 {
			strokes = append(strokes, stroke)
			continue
		}
		inside, err := areaOf(frame, shape.parts[i:i+1]).Inside()
		if err != nil {
			return nil, err
		}
		strokes = append(strokes, inside...)
	}
	it.figure, it.thin = contour.NewFigure(strokes), slices.ContainsFunc(strokes, func(s contour.Stroke) bool { return s.Thin })
	if role == regionRole {
		it.tile = tileOf(strokes)
	}
	return it, nil
}

// place gives an item its handle, and so its sheet.
func (it *item) place(id ID) {
	it.id = id
	if it.deck != nil {
		it.sheet = id.slot + 1
	} else if it.region.Deck != (ID{}) {
		it.sheet = it.region.Deck.slot + 1
	}
}

// isLabelled reports whether the item gives ground a terrain.
func (it *item) isLabelled() bool { return it.id.role == regionRole || it.id.role == deckRole }

// restacked returns a copy of the item that lies otherwise.
func (it *item) restacked(s stacking) *item {
	return &item{id: it.id, region: it.region, digest: it.digest, bounds: it.bounds, figure: it.figure, thin: it.thin, tile: it.tile, label: it.label, sheet: it.sheet, stacking: s}
}

// weight is about how many vertices the item gives an outline.
func (it *item) weight() (weight int) {
	if it.isTile() {
		return 1
	}
	for i := range it.figure.Strokes {
		weight += 16 + len(it.figure.Strokes[i].Ring)
	}
	return weight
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

func (it *item) kind() Kind {
	if it.link != nil {
		return it.link.Kind
	}
	return it.region.Kind
}

// signature is the item's share of a checksum.
func (it *item) signature() uint64 {
	return uint64(it.id.digest(it.digest))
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
	// digest is a hash of the list from here on.
	digest wire.Hash
}

func (f *freeSlot) hash() wire.Hash {
	if f == nil {
		return 0
	}
	return f.digest
}

func (t *table) freeSlot(slot int32) {
	t.free = &freeSlot{slot, t.free, t.free.hash().Word(uint64(slot))}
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
