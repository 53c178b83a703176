package collider

import (
	"slices"
	"sync"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

// Checksum digests the bounds, every item with its handle, and which handles come next:
// all that any answer depends on. It is the same on every platform, so peers can compare it
// to notice a desync. It takes constant time, but once after an edit of the floor. It is no guard against a cheat.
func (s *Snapshot) Checksum() uint64 {
	if s.basis == nil {
		return 0
	}
	h := s.floorDigest.get(s.digestOfFloor).Word(s.signatures).Word(s.made)
	for role := range floorRole {
		h = h.Word(uint64(s.tables[role].free.hash()))
	}
	if free := s.tables[deckRole].free; free != nil {
		h = h.Word(uint64(free.hash()))
	}
	return uint64(h)
}

type lazyHash struct {
	once sync.Once
	hash wire.Hash
}

func (l *lazyHash) get(digest func() wire.Hash) wire.Hash {
	l.once.Do(func() { l.hash = digest() })
	return l.hash
}

// digestOfFloor leaves out the handles while they follow from the shapes' order, as in the
// saves that had none. Planners' and crowds' saves name their world by its checksum.
func (c *contents) digestOfFloor() wire.Hash {
	h, t := digestOfBounds(c.bounds), &c.tables[floorRole]
	for it := range t.all {
		if h = h.Word(uint64(it.region.Shape.digest())); c.laid > uint64(t.count) {
			h = h.Word(it.signature())
		}
	}
	if c.laid > uint64(t.count) {
		h = h.Word(c.laid).Word(uint64(t.free.hash()))
	}
	return h
}

func (r Region) digest() wire.Hash {
	return r.Deck.digest(r.Shape.digest().Float(r.Cost).Text(string(r.Kind)))
}

func digestOfBounds(bounds geom.Rect) wire.Hash { return wire.Hash(0).Vec(bounds.Min).Vec(bounds.Max) }

func (s Shape) digest() (h wire.Hash) {
	ring := func(points []geom.Vec) {
		for _, p := range points {
			h = h.Vec(p)
		}
		h = h.Word(uint64(len(points)))
	}
	for _, part := range s.parts {
		h = h.Word(uint64(len(part.Holes))<<8 | uint64(part.Form)).Float(part.Radius)
		ring(part.Points)
		for _, hole := range part.Holes {
			ring(hole)
		}
	}
	return h
}

func (s Shape) equal(other Shape) bool {
	return slices.EqualFunc(s.parts, other.parts, func(a, b Part) bool {
		return a.Form == b.Form && a.Radius == b.Radius && slices.Equal(a.Points, b.Points) && slices.EqualFunc(a.Holes, b.Holes, slices.Equal)
	})
}

func (l Link) digest() wire.Hash {
	h := wire.Hash(l.flags()).Vec(l.From).Vec(l.To).Float(l.Cost).Text(string(l.Kind))
	if l.Seconds != 0 {
		h = h.Float(l.Seconds)
	}
	if l.flags()&deckFlag != 0 {
		h = l.ToDeck.digest(l.FromDeck.digest(h).Word(0))
	}
	return h
}

const (
	freeFlag = 1 << iota
	oneWayFlag
	timedFlag
	deckFlag
)

func (l Link) flags() (flags uint8) {
	if l.Free {
		flags |= freeFlag
	}
	if l.OneWay {
		flags |= oneWayFlag
	}
	if l.Seconds != 0 {
		flags |= timedFlag
	}
	if l.FromDeck != (ID{}) || l.ToDeck != (ID{}) {
		flags |= deckFlag
	}
	return flags
}
