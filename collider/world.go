package collider

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridless/gridless/geom"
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
	cache    *cache
	// labels is nil until a region is edited.
	labels *labeller
}

// NewWorld returns an empty world. If the bounds are unfit, [World.Err], every
// edit and [Snapshot.Space] say why.
func NewWorld(bounds geom.Rect) *World {
	frame, err := lattice.NewFrame(bounds)
	if err != nil {
		err = fmt.Errorf("collider: %w", err)
	}
	w := &World{contents: contents{basis: &basis{bounds: bounds, frame: &frame, err: err}, floorDigest: &lazyHash{}}, cache: &cache{}}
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
		w.snapshot = &Snapshot{contents: w.contents, cache: w.cache}
	}
	return w.snapshot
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
	if id.role == floorRole || id.role == deckRole {
		return fmt.Errorf("collider: %v can't have a kind; lay a region over it", id)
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

// Replace gives another shape to a collider, which keeps its kind, or to a part of the floor.
func (w *World) Replace(id ID, shape Shape) error {
	it, err := w.lookUp(id)
	if err != nil {
		return err
	}
	if id.role == floorRole {
		return w.replace(id, floorRole, Region{Shape: shape}, nil)
	}
	return w.replace(id, colliderRole, Region{Shape: shape, Kind: it.kind(), Deck: it.region.Deck}, nil)
}

// ReplaceRegion changes a region, which keeps its place in the order.
func (w *World) ReplaceRegion(id ID, region Region) error {
	return w.replace(id, regionRole, region, nil)
}

// ReplaceLink changes a link.
func (w *World) ReplaceLink(id ID, link Link) error { return w.replace(id, linkRole, Region{}, &link) }

// Move shifts a collider, a region, a part of the floor, or both ends of a link.
func (w *World) Move(id ID, by geom.Vec) error {
	it, err := w.lookUp(id)
	if err != nil {
		return err
	}
	if !by.IsFinite() {
		return fmt.Errorf("collider: can't move %v by %v; coordinates must be finite", id, by)
	}
	if it.deck != nil {
		return fmt.Errorf("collider: can't move %s, as its seams would come apart; use ReplaceDeck", it.deck.title(id))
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

// Remove takes any item away.
func (w *World) Remove(id ID) error {
	it, err := w.lookUp(id)
	if err != nil {
		return err
	}
	if it.deck != nil {
		w.clearDeck(id)
	}
	w.remove(it)
	return nil
}

func (w *World) remove(it *item) {
	w.swap(it, nil)
	w.tables[it.id.role].freeSlot(it.id.slot)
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

// expect refuses a handle that names no item of a role.
func (w *World) expect(id ID, want role) error {
	if _, err := w.lookUp(id); err != nil {
		return err
	}
	if id.role != want {
		return fmt.Errorf("collider: %v is not a %v", id, want)
	}
	return nil
}

func (w *World) replace(id ID, want role, region Region, link *Link) error {
	if err := w.expect(id, want); err != nil {
		return err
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
	if err = cmp.Or(err, w.checkDeck(region.Deck)); err == nil && link != nil {
		err = cmp.Or(w.checkDeck(link.FromDeck), w.checkDeck(link.ToDeck))
	}
	if err != nil && id.serial == 0 {
		return ID{}, fmt.Errorf("collider: new %v: %w", id.role, err)
	} else if err != nil {
		return ID{}, fmt.Errorf("collider: %v: %w", id, err)
	}
	return w.put(id, it), nil
}

func (w *World) put(id ID, it *item) ID {
	if id.serial == 0 {
		return w.insert(id.role, it)
	}
	it.place(id)
	w.swap(w.item(id, id.role), it)
	return id
}

// insert gives a new item its handle and its place.
func (w *World) insert(role role, it *item) ID {
	count := w.counter(role)
	*count++
	tag := uint64(digestOfBounds(w.bounds).Word(uint64(it.digest))) >> (64 - tagBits)
	it.place(ID{*count<<tagBits | tag, w.tables[role].takeSlot(), role})
	w.swap(nil, it)
	return it.id
}

// swap is every edit: it puts one item in the place of another. Either may be nil.
func (w *World) swap(gone, comes *item) {
	w.detach()
	isLabelled := cmp.Or(gone, comes).isLabelled()
	if isLabelled {
		w.labeller()
	}
	if gone != nil {
		w.takeOut(gone)
	}
	if isLabelled {
		w.relabel(gone, comes)
	}
	if comes != nil {
		comes.stacking = w.stackingOf(comes)
		w.file(comes)
	}
	if isLabelled {
		w.restack(gone, comes)
	}
}

// detach begins an edit: it stops sharing the tables with the last snapshot.
func (w *World) detach() {
	if w.snapshot != nil {
		w.fork()
		w.snapshot = nil
	}
}
