package collider

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// ErrStale is wrapped by the error for an [ID] whose item is not in the world.
var ErrStale = errors.New("stale handle")

// A World is a level as it changes. It has one owner, and is not safe for
// several goroutines; hand them its [Snapshot]. An edit that returns an error
// leaves the world as it was.
type World struct {
	contents
	// snapshot shares the contents' tables until the next edit.
	snapshot *Snapshot
	lineage  *lineage
	// origin is the snapshot that [Snapshot.Edit] made the world of, until it takes one of
	// its own. Only then does it inherit, for the origin's spaces may be asked for meanwhile.
	origin *Snapshot
}

// NewWorld returns an empty world. If the bounds are unfit, [World.Err], every
// edit and [Snapshot.Space] say why.
func NewWorld(bounds geom.Rect) *World {
	frame, err := lattice.NewFrame(bounds)
	if err != nil {
		err = fmt.Errorf("collider: %w", err)
	}
	w := &World{contents: contents{basis: &basis{bounds: bounds, frame: &frame, err: err, digest: digestOfBounds(bounds)}}, lineage: &lineage{}}
	*w.terrains.Edit(0) = openGround
	return w
}

// Err says what, if anything, is wrong with the world's bounds.
func (w *World) Err() error {
	if w.basis == nil {
		return errors.New("collider: the world has no bounds; make it with NewWorld")
	}
	return w.err
}

// Snapshot returns the world as it is now. It is cheap, and the same until the next edit.
func (w *World) Snapshot() *Snapshot {
	if w.basis == nil {
		return NewWorld(geom.Rect{}).Snapshot()
	}
	if w.snapshot == nil {
		if w.origin != nil {
			w.lineage, w.origin = &lineage{latest: w.origin.heritage()}, nil
		}
		w.lineage.mutex.Lock()
		defer w.lineage.mutex.Unlock()
		w.snapshot = &Snapshot{contents: w.contents, lineage: w.lineage, inherited: w.lineage.latest}
	}
	return w.snapshot
}

// SetFloor confines walking to the union of the shapes; with none, to the bounds
// alone. A shared edge joins two shapes, and a point contact does not. Unlike
// other edits, this one makes planners start over.
func (w *World) SetFloor(shapes ...Shape) error {
	if err := w.Err(); err != nil {
		return err
	}
	for i, shape := range shapes {
		if err := checkShape(w.frame, shape); err != nil {
			return fmt.Errorf("collider: floor shape %d: %w", i, err)
		}
	}
	offFloor, err := areaOf(w.frame, Union(shapes...).parts).Outside()
	if err != nil {
		return fmt.Errorf("collider: floor: %w", err)
	}
	w.detach()
	w.basis = &basis{bounds: w.bounds, frame: w.frame, floor: slices.Clone(shapes), offFloor: contour.NewFigure(offFloor), digest: digestOfBounds(w.bounds)}
	for _, shape := range shapes {
		w.digest = w.digest.Word(uint64(shape.digest()))
	}
	return nil
}

// Add makes a shape solid. It may overlap others and stick out of the bounds.
func (w *World) Add(shape Shape) (ID, error) { return w.AddKind(shape, "") }

// AddKind is [World.Add] for a collider of a kind, which a [Mover] may pass.
func (w *World) AddKind(shape Shape, kind Kind) (ID, error) {
	return w.store(ID{role: colliderRole}, Region{Shape: shape, Kind: kind}, nil)
}

// SetKind gives a collider, a region or a link another kind, as when a gate changes hands.
func (w *World) SetKind(id ID, kind Kind) error {
	it, err := w.lookUp(id)
	if err != nil {
		return err
	}
	if it.link != nil {
		link := *it.link
		link.Kind = kind
		return w.ReplaceLink(id, link)
	}
	region := it.region
	region.Kind = kind
	return w.replace(id, id.role, region, nil)
}

// AddRegion lays a region over those that are there.
func (w *World) AddRegion(region Region) (ID, error) {
	return w.store(ID{role: regionRole}, region, nil)
}

// AddLink adds a link.
func (w *World) AddLink(link Link) (ID, error) { return w.store(ID{role: linkRole}, Region{}, &link) }

// Replace gives a collider another shape. It keeps its kind.
func (w *World) Replace(id ID, shape Shape) error {
	it, err := w.lookUp(id)
	if err != nil {
		return err
	}
	return w.replace(id, colliderRole, Region{Shape: shape, Kind: it.kind()}, nil)
}

// ReplaceRegion changes a region, which keeps its place in the order.
func (w *World) ReplaceRegion(id ID, region Region) error {
	return w.replace(id, regionRole, region, nil)
}

// ReplaceLink changes a link.
func (w *World) ReplaceLink(id ID, link Link) error { return w.replace(id, linkRole, Region{}, &link) }

// Move shifts a collider, a region, or both ends of a link.
func (w *World) Move(id ID, by geom.Vec) error {
	it, err := w.lookUp(id)
	if err != nil {
		return err
	}
	if !by.IsFinite() {
		return fmt.Errorf("collider: can't move %v by %v; coordinates must be finite", id, by)
	}
	if it.link != nil {
		link := *it.link
		link.From, link.To = link.From.Add(by), link.To.Add(by)
		return w.ReplaceLink(id, link)
	}
	region := it.region
	region.Shape = region.Shape.Moved(by)
	return w.replace(id, id.role, region, nil)
}

// Remove takes a collider, a region or a link away.
func (w *World) Remove(id ID) error {
	it, err := w.lookUp(id)
	if err != nil {
		return err
	}
	w.detach()
	w.takeOut(it)
	w.restack(it)
	w.tables[id.role].freeSlot(id.slot)
	return nil
}

func (w *World) lookUp(id ID) (*item, error) {
	if err := w.Err(); err != nil {
		return nil, err
	}
	it := w.item(id, id.role)
	if it == nil {
		return nil, fmt.Errorf("collider: %w: %v was removed, or never was in this world", ErrStale, id)
	}
	return it, nil
}

func (w *World) replace(id ID, want role, region Region, link *Link) error {
	if _, err := w.lookUp(id); err != nil {
		return err
	}
	if id.role != want {
		return fmt.Errorf("collider: %v is not a %v", id, want)
	}
	_, err := w.store(id, region, link)
	return err
}

// store puts an item in the place of id, or in a new one if id has only a role.
func (w *World) store(id ID, region Region, link *Link) (ID, error) {
	if err := w.Err(); err != nil {
		return ID{}, err
	}
	it, err := newItem(w.frame, id.role, region, link)
	if err != nil && id.serial == 0 {
		return ID{}, fmt.Errorf("collider: new %v: %w", id.role, err)
	} else if err != nil {
		return ID{}, fmt.Errorf("collider: %v: %w", id, err)
	}
	w.detach()
	if id.serial == 0 {
		w.made++
		tag := uint64(digestOfBounds(w.bounds).Word(uint64(it.digest))) >> (64 - tagBits)
		it.id = ID{w.made<<tagBits | tag, w.tables[id.role].takeSlot(), id.role}
		w.putIn(it)
		w.restack(it)
		return it.id, nil
	}
	old := w.item(id, id.role)
	w.takeOut(old)
	it.id = id
	w.putIn(it)
	w.restack(old, it)
	return id, nil
}

// detach begins an edit: it stops sharing the tables with the last snapshot.
func (w *World) detach() {
	if w.edits++; w.snapshot != nil {
		w.fork()
		w.snapshot = nil
	}
}

func (w *World) putIn(it *item) {
	it.depth = w.depthOf(it)
	w.file(it)
}
