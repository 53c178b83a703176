package collider

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A Sheet is the ground or one deck of a snapshot, with what stands on it.
type Sheet struct {
	contents *contents
	number   int32
}

// On returns a deck's sheet; for the zero ID, the ground. Nothing stands on a deck that is not there.
func (s *Snapshot) On(deck ID) Sheet { return Sheet{&s.contents, s.sheetOf(deck)} }

// HasDecks reports whether there is any deck.
func (s *Snapshot) HasDecks() bool { return s.tables[deckRole].count > 0 }

// Deck returns a deck, or false if the handle names none here.
func (s *Snapshot) Deck(id ID) (Deck, bool) {
	if it := s.item(id, deckRole); it != nil {
		return it.deck.clone(), true
	}
	return Deck{}, false
}

func (d *deckData) clone() Deck {
	deck := d.Deck
	deck.Seams = slices.Clone(deck.Seams)
	return deck
}

// Decks yields the decks: in the order added, if none was removed.
func (s *Snapshot) Decks() iter.Seq2[ID, Deck] {
	return func(yield func(ID, Deck) bool) {
		s.tables[deckRole].all(func(it *item) bool { return yield(it.id, it.deck.clone()) })
	}
}

// DeckOf returns the deck that a collider or a region is on: zero for the ground, and for any other handle.
func (s *Snapshot) DeckOf(id ID) ID {
	if it := s.item(id, id.role); it != nil {
		return it.region.Deck
	}
	return ID{}
}

// Height returns the sheet's. That of the ground is 0.
func (s Sheet) Height() Height {
	if s.number > 0 {
		return s.contents.tables[deckRole].items.Get(s.number - 1).deck.Height
	}
	return Height{}
}

// Pick returns the point under a click on an isometric screen, on the topmost sheet that has
// floor there. Where none has, that is the point of the ground.
func (s *Snapshot) Pick(iso geom.Iso, screen geom.Vec) (at geom.Vec, deck ID) {
	base, top := iso.ToGround(screen), math.Inf(-1)
	if at = base; s.basis == nil || s.err != nil || s.hasFloorAt(0, base) {
		top = 0
	}
	// A point that is raised by h appears where the ground's does that lies h × back behind it.
	back := iso.ToGround(iso.ToScreen(geom.Vec{})).Sub(iso.ToGround(iso.Raised(geom.Vec{}, 1)))
	for it := range s.tables[deckRole].all {
		h := it.deck.Height
		rise, share := h.AtTo-h.AtFrom, h.share(base)
		onSlope := (h.AtFrom + float64(rise*share)) / (1 - float64(rise*(h.share(base.Add(back))-share)))
		for _, height := range [3]float64{h.AtFrom, h.AtTo, onSlope} {
			p := base.Add(back.Scale(height))
			if height >= top && math.Abs(h.At(p)-height) <= s.tolerance() && it.bounds.Contains(p) && s.hasFloorAt(it.sheet, p) {
				at, deck, top = p, it.id, height
			}
		}
	}
	return at, deck
}

// Colliders yields the sheet's colliders: in the order added, if none was removed.
func (s Sheet) Colliders() iter.Seq2[ID, Shape] {
	return func(yield func(ID, Shape) bool) {
		s.contents.tables[colliderRole].all(func(it *item) bool { return it.sheet != s.number || yield(it.id, it.region.Shape) })
	}
}

// Regions yields the sheet's regions in the order added, so the one that counts comes last.
func (s Sheet) Regions() iter.Seq2[ID, Region] {
	return func(yield func(ID, Region) bool) {
		for _, it := range slices.SortedFunc(s.contents.tables[regionRole].all, byAge) {
			if it.sheet == s.number && !yield(it.id, it.region) {
				return
			}
		}
	}
}

func byAge(a, b *item) int { return cmp.Compare(a.id.serial, b.id.serial) }

// CollidersNear yields the sheet's colliders whose bounding boxes touch a rectangle.
func (s Sheet) CollidersNear(r geom.Rect) iter.Seq2[ID, Shape] {
	return func(yield func(ID, Shape) bool) {
		s.contents.trees[colliderRole].search(r, func(it *item) bool { return it.sheet != s.number || yield(it.id, it.region.Shape) })
	}
}

// CollidersAt returns the sheet's colliders that p is in or on, in the order added: what
// lies under a click. It knows only of what is within the bounds.
func (s Sheet) CollidersAt(p geom.Vec) (ids []ID) {
	for _, it := range slices.SortedFunc(s.at(colliderRole, p), byAge) {
		ids = append(ids, it.id)
	}
	return ids
}

// RegionAt returns the sheet's topmost region that p is in or on, whatever is solid there.
// It is false on open ground. It knows only of what is within the bounds.
func (s Sheet) RegionAt(p geom.Vec) (top ID, found bool) {
	for it := range s.at(regionRole, p) {
		if it.id.serial > top.serial {
			top = it.id
		}
	}
	return top, top != ID{}
}

func (s Sheet) at(role role, p geom.Vec) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		c := s.contents
		c.trees[role].search(geom.BoundsOf(p).Grow(c.tolerance()), func(it *item) bool {
			return it.sheet != s.number || !it.touches(c.frame, p, 0) || yield(it)
		})
	}
}

// Colliders is [Sheet.Colliders] for the ground.
func (s *Snapshot) Colliders() iter.Seq2[ID, Shape] { return s.On(ID{}).Colliders() }

// Regions is [Sheet.Regions] for the ground.
func (s *Snapshot) Regions() iter.Seq2[ID, Region] { return s.On(ID{}).Regions() }

// CollidersNear is [Sheet.CollidersNear] for the ground.
func (s *Snapshot) CollidersNear(r geom.Rect) iter.Seq2[ID, Shape] {
	return s.On(ID{}).CollidersNear(r)
}

// CollidersAt is [Sheet.CollidersAt] for the ground.
func (s *Snapshot) CollidersAt(p geom.Vec) []ID { return s.On(ID{}).CollidersAt(p) }

// RegionAt is [Sheet.RegionAt] for the ground.
func (s *Snapshot) RegionAt(p geom.Vec) (ID, bool) { return s.On(ID{}).RegionAt(p) }
