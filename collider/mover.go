package collider

import (
	"cmp"
	"fmt"
	"math"
	"slices"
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
	// its topmost region, or else [Ground].
	KeepsOff []Kind
	// KeepsTo, unless empty, makes solid every kind of ground that it doesn't list.
	KeepsTo []Kind
}

// Resolve returns the mover that a config means, which has a Radius beside an
// optional mover: a copy of m or, if m is nil, a plain mover of that radius. With
// a mover, the radius must be 0 or the same.
func (m *Mover) Resolve(radius float64) (Mover, error) {
	if m == nil {
		m = &Mover{Radius: radius}
	}
	if err := m.validate(); err != nil {
		return Mover{}, err
	}
	if radius != 0 && radius != m.Radius {
		return Mover{}, fmt.Errorf("collider: the radius is %g and the mover's is %g; give only the mover's", radius, m.Radius)
	}
	return m.canonical(), nil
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

func (m *Mover) validate() error {
	if !(m.Radius >= 0) || math.IsInf(m.Radius, 0) {
		return fmt.Errorf("collider: the radius is %g; it must be a finite number, 0 or more", m.Radius)
	}
	return nil
}

// canonical returns a copy that is alike for all equal movers, and shares no memory.
func (m *Mover) canonical() Mover {
	sorted := func(kinds []Kind) []Kind {
		if len(kinds) == 0 {
			return nil
		}
		kinds = slices.Clone(kinds)
		slices.Sort(kinds)
		return slices.Clip(slices.Compact(kinds))
	}
	return Mover{math.Abs(m.Radius), sorted(m.Passes), sorted(m.KeepsOff), sorted(m.KeepsTo)}
}

// compare orders canonical movers.
func (m *Mover) compare(other *Mover) int {
	if m.Radius != other.Radius {
		return cmp.Compare(m.Radius, other.Radius)
	}
	return cmp.Or(slices.Compare(m.Passes, other.Passes), slices.Compare(m.KeepsOff, other.KeepsOff), slices.Compare(m.KeepsTo, other.KeepsTo))
}

// heeds reports whether an item is there for the mover.
func (m *Mover) heeds(it *item) bool {
	return it != nil && (it.id.role != colliderRole || !slices.Contains(m.Passes, it.region.Kind))
}

// barsAny reports whether any ground may be solid to the mover.
func (m *Mover) barsAny() bool { return len(m.KeepsOff)+len(m.KeepsTo) > 0 }

// bars reports whether a kind of ground is solid to the mover.
func (m *Mover) bars(kind Kind) bool {
	return slices.Contains(m.KeepsOff, kind) || len(m.KeepsTo) > 0 && !slices.Contains(m.KeepsTo, kind)
}
