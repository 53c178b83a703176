package collider

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

// Checksum digests the bounds, the floor, every item with its handle, and which
// handles come next. It takes constant time, and is the same on every platform,
// so peers can compare it to notice a desync. It does not cover the spaces that
// were asked for, and it is no guard against a cheat.
func (s *Snapshot) Checksum() uint64 {
	if s.basis == nil {
		return 0
	}
	return s.checksum()
}

func (c *contents) checksum() uint64 {
	h := c.digest.Word(c.signatures).Word(c.made)
	for i := range c.tables {
		h = h.Word(uint64(c.tables[i].free.hash()))
	}
	return uint64(h)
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
	return h
}

const (
	freeFlag = 1 << iota
	oneWayFlag
	timedFlag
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
	return flags
}
