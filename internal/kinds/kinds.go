// Package kinds is what a query's rules and a mover mean. Its types have the fields of
// package collider's, which convert to them, so planners share this logic and users don't see it.
package kinds

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/internal/wire"
)

// Rules is collider.Rules. A nil *Rules changes nothing.
type Rules[K ~string] struct {
	Costs        map[K]float64
	Forbid, Only []K
}

// Price returns what a kind with a usual cost costs under the rules: +Inf if it is forbidden.
func (r *Rules[K]) Price(kind K, usual float64) float64 {
	if r == nil {
		return usual
	}
	if excluded(kind, r.Forbid, r.Only) {
		return math.Inf(1)
	}
	if cost, ok := r.Costs[kind]; ok {
		return cost
	}
	return usual
}

// Forbids reports whether the rules may forbid anything.
func (r *Rules[K]) Forbids() bool { return r != nil && len(r.Forbid)+len(r.Only) > 0 }

// Mover is collider.Mover.
type Mover[K ~string] struct {
	Radius                    float64
	Passes, KeepsOff, KeepsTo []K
}

// Validate says what, if anything, is wrong with the mover.
func (m *Mover[K]) Validate() error {
	if !(m.Radius >= 0) || math.IsInf(m.Radius, 0) {
		return fmt.Errorf("collider: the radius is %g; it must be a finite number, 0 or more", m.Radius)
	}
	return nil
}

// Canonical returns a copy that is alike for all equal movers, and shares no memory.
func (m *Mover[K]) Canonical() Mover[K] {
	sorted := func(kinds []K) []K {
		if len(kinds) == 0 {
			return nil
		}
		return slices.Clip(slices.Compact(slices.Sorted(slices.Values(kinds))))
	}
	return Mover[K]{math.Abs(m.Radius), sorted(m.Passes), sorted(m.KeepsOff), sorted(m.KeepsTo)}
}

// Bars reports whether a kind of ground is solid to the mover.
func (m *Mover[K]) Bars(kind K) bool { return excluded(kind, m.KeepsOff, m.KeepsTo) }

func excluded[K ~string](kind K, barred, only []K) bool {
	return slices.Contains(barred, kind) || len(only) > 0 && !slices.Contains(only, kind)
}

// Write appends a mover to a save.
func (m *Mover[K]) Write(w *wire.Writer) {
	w.Float64(m.Radius)
	for _, kinds := range [3][]K{m.Passes, m.KeepsOff, m.KeepsTo} {
		w.Count(len(kinds))
		for _, kind := range kinds {
			w.Text(string(kind))
		}
	}
}

// ReadMover reads what Write wrote. It checks nothing.
func ReadMover[K ~string](r *wire.Reader) Mover[K] {
	m := Mover[K]{Radius: r.Float64()}
	for _, kinds := range [3]*[]K{&m.Passes, &m.KeepsOff, &m.KeepsTo} {
		for range r.Count(1) {
			*kinds = append(*kinds, K(r.Text()))
		}
	}
	return m
}
