package collider

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/internal/kinds"
)

// A Mover is a radius, and what is solid to an agent of that radius. Each has a
// [Space] of its own, so every planner and every question obeys it, with the whole
// body. [Rules] judge only the centre, but cost no mesh and may differ by query.
//
//	redSoldier := Mover{Radius: 0.3, Passes: []Kind{"red gate"}, KeepsOff: []Kind{"water"}}
//	ship := Mover{Radius: 2, KeepsTo: []Kind{"water"}}
type Mover struct {
	// Radius is kept from all that is solid to the mover.
	Radius float64
	// Passes lists kinds of colliders that are not there for the mover.
	Passes []Kind
	// KeepsOff lists kinds of ground that are solid to it. Ground is of the kind of
	// its topmost region, or else [Ground]. With [Decks], it has the ground alone.
	KeepsOff []Kind
	// KeepsTo, unless empty, makes solid every kind of ground that it doesn't list.
	KeepsTo []Kind
}

// Equal reports whether two movers have the same radius and list the same kinds, in any order.
func (m Mover) Equal(other Mover) bool {
	return m.Radius == other.Radius && sameKinds(m.Passes, other.Passes) && sameKinds(m.KeepsOff, other.KeepsOff) && sameKinds(m.KeepsTo, other.KeepsTo)
}

func sameKinds(a, b []Kind) bool {
	within := func(part, whole []Kind) bool {
		return !slices.ContainsFunc(part, func(kind Kind) bool { return !slices.Contains(whole, kind) })
	}
	return slices.Equal(a, b) || within(a, b) && within(b, a)
}

func (m *Mover) validate() error { return (*kinds.Mover[Kind])(m).Validate() }

func (m *Mover) canonical() Mover { return Mover((*kinds.Mover[Kind])(m).Canonical()) }

// compare orders canonical movers.
func (m *Mover) compare(other *Mover) int {
	if m.Radius != other.Radius {
		return cmp.Compare(m.Radius, other.Radius)
	}
	return cmp.Or(slices.Compare(m.Passes, other.Passes), slices.Compare(m.KeepsOff, other.KeepsOff), slices.Compare(m.KeepsTo, other.KeepsTo))
}

// heeds reports whether an item is there for the mover.
func (m *Mover) heeds(it *item) bool {
	if it == nil || it.sheet != 0 && it.deck == nil && m.isGrounded() {
		return false
	}
	return it.id.role != colliderRole || !slices.Contains(m.Passes, it.region.Kind)
}

// barsAny reports whether any ground may be solid to the mover.
func (m *Mover) barsAny() bool {
	return len(m.KeepsTo) > 0 || slices.ContainsFunc(m.KeepsOff, func(kind Kind) bool { return kind != Decks })
}

// isGrounded reports whether the mover has the ground alone.
func (m *Mover) isGrounded() bool { return slices.Contains(m.KeepsOff, Decks) }

func (m *Mover) bars(kind Kind) bool { return (*kinds.Mover[Kind])(m).Bars(kind) }
