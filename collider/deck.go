package collider

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/wire"
)

// A Deck is a further sheet to walk on, over or under the ground or another deck: a bridge, a
// stair, a storey, a tunnel. It has colliders and regions of its own, which touch no other sheet.
type Deck struct {
	// Name is what messages call the deck. It may be empty.
	Name  string
	Floor Shape
	// Height serves drawing and picking. Lengths are measured in plan, and heights join nothing.
	Height Height
	Seams  []Seam
}

// A Seam is a straight piece of a deck's outline at which it joins another sheet. Who walks off
// the deck across it is on that sheet. Who walks on that sheet across it, toward the deck, is
// on the deck. To one who comes the other way, from under the deck, it is a wall of no width.
type Seam struct {
	From, To geom.Vec
	// Onto is another deck, or zero for the ground. While that deck is gone, the seam is a plain edge.
	Onto ID
}

// Decks is a kind for [Mover.KeepsOff]. Such a mover has the ground alone, with seams as walls.
const Decks Kind = "(decks)"

// A Height changes evenly from one point to another, and is level beyond them. The zero Height is the ground's.
type Height struct {
	From, To     geom.Vec
	AtFrom, AtTo float64
}

// Flat is the height of a level deck.
func Flat(height float64) Height { return Height{AtFrom: height, AtTo: height} }

// Slope is the height of a stair or a ramp.
func Slope(from geom.Vec, atFrom float64, to geom.Vec, atTo float64) Height {
	return Height{from, to, atFrom, atTo}
}

// At returns the height over a point.
func (h Height) At(p geom.Vec) float64 {
	return h.AtFrom + float64((h.AtTo-h.AtFrom)*min(max(h.share(p), 0), 1))
}

// share returns how far p is along the slope.
func (h Height) share(p geom.Vec) float64 {
	if h.From == h.To {
		return 0
	}
	along := h.To.Sub(h.From)
	return p.Sub(h.From).Dot(along) / along.Dot(along)
}

func (h Height) validate() error {
	switch {
	case !h.From.IsFinite() || !h.To.IsFinite() || !geom.V(h.AtFrom, h.AtTo).IsFinite():
		return fmt.Errorf("its height is %g at %v and %g at %v; all must be finite", h.AtFrom, h.From, h.AtTo, h.To)
	case h.From == h.To && h.AtFrom != h.AtTo:
		return fmt.Errorf("its height is both %g and %g at %v; a slope needs two points", h.AtFrom, h.AtTo, h.From)
	}
	return nil
}

// AddDeck adds a deck, as a local edit. A seam must lie on the deck's outline, have floor of
// the other sheet beyond it, and overlap no seam that leads the same way. Two decks may both name the seam between them.
// [World.Remove] takes a deck away with its colliders and regions.
func (w *World) AddDeck(deck Deck) (ID, error) { return w.storeDeck(ID{role: deckRole}, deck) }

// ReplaceDeck changes a deck. Its colliders and regions stay.
func (w *World) ReplaceDeck(id ID, deck Deck) error {
	if err := w.expect(id, deckRole); err != nil {
		return err
	}
	_, err := w.storeDeck(id, deck)
	return err
}

// AddOn is [World.AddKind] for a collider on a deck. The zero deck is the ground.
func (w *World) AddOn(deck ID, shape Shape, kind Kind) (ID, error) {
	return w.store(ID{role: colliderRole}, Region{Shape: shape, Kind: kind, Deck: deck}, nil)
}

func (w *World) storeDeck(id ID, deck Deck) (ID, error) {
	if err := w.Err(); err != nil {
		return ID{}, err
	}
	it, err := newDeckItem(w.frame, deck)
	for i := 0; err == nil && i < len(deck.Seams); i++ {
		if err = w.checkSeam(id, it, i); err != nil {
			err = seamError(deck, i, err)
		}
	}
	if err != nil {
		return ID{}, fmt.Errorf("collider: %s: %w", deck.title(id), err)
	}
	return w.put(id, it), nil
}

// title names a deck in messages.
func (d *Deck) title(id ID) string {
	switch {
	case d.Name != "":
		return fmt.Sprintf("deck %q", d.Name)
	case id.serial == 0:
		return "new deck"
	}
	return id.String()
}

// deckData is what only a deck's item has.
type deckData struct {
	Deck
	// seams are the Deck's on the lattice, each turned so that the deck lies to its left.
	seams []geom.Segment
}

func newDeckItem(frame *lattice.Frame, deck Deck) (*item, error) {
	it, err := newItem(frame, deckRole, Region{Shape: deck.Floor}, nil)
	if err != nil {
		return nil, fmt.Errorf("its floor: %w", err)
	}
	if err := deck.Height.validate(); err != nil {
		return nil, err
	}
	deck.Seams = slices.Clone(deck.Seams)
	it.deck, it.digest = &deckData{Deck: deck}, deck.digest(it.digest)
	if len(deck.Seams) == 0 {
		return it, nil
	}
	outline, err := areaOf(frame, deck.Floor.parts).Inside()
	if err != nil {
		return nil, fmt.Errorf("its floor: %w", err)
	}
	for i, seam := range deck.Seams {
		line, err := onOutline(frame, seam, outline)
		if err != nil {
			return nil, seamError(deck, i, err)
		}
		it.deck.seams = append(it.deck.seams, line)
	}
	return it, nil
}

func (d *Deck) digest(h wire.Hash) wire.Hash {
	h = h.Text(d.Name).Vec(d.Height.From).Vec(d.Height.To).Float(d.Height.AtFrom).Float(d.Height.AtTo)
	for _, seam := range d.Seams {
		h = seam.Onto.digest(h.Vec(seam.From).Vec(seam.To))
	}
	return h
}

// sheetOf returns the number of a deck's sheet: 0 for the zero ID, and noSheet if there is no such deck.
func (c *contents) sheetOf(deck ID) int32 {
	switch {
	case deck == ID{}:
		return 0
	case c.item(deck, deckRole) == nil:
		return noSheet
	}
	return deck.slot + 1
}

// noSheet is the number of no sheet.
const noSheet = math.MinInt32

// deckOf is the inverse of sheetOf.
func (c *contents) deckOf(sheet int32) ID {
	if sheet > 0 {
		if it := c.tables[deckRole].items.Get(sheet - 1); it != nil {
			return it.id
		}
	}
	return ID{}
}

// checkDeck refuses a handle that is neither zero nor a deck's.
func (c *contents) checkDeck(deck ID) error {
	if c.sheetOf(deck) == noSheet {
		return fmt.Errorf("%w: %v is no deck of this world", ErrStale, deck)
	}
	return nil
}

// clearDeck removes all that is on a deck.
func (w *World) clearDeck(deck ID) {
	for role := range linkRole {
		for _, it := range slices.Backward(slices.Collect(w.tables[role].all)) {
			if it.region.Deck == deck {
				w.remove(w.item(it.id, role))
			}
		}
	}
}
