package collider

import (
	"fmt"
	"math"
	"slices"
)

// Rules change, for one query, what kinds of regions and links cost and which
// may be used. A nil *Rules changes nothing.
//
//	cart := &Rules{Only: []Kind{"road"}}
//	stranger := &Rules{Forbid: []Kind{"locked door"}}
//	frog := &Rules{Costs: map[Kind]float64{"water": 0.5}}
type Rules struct {
	// Costs replaces a region's cost for a unit of length, and a link's whole
	// cost. Each must be over 0.
	Costs map[Kind]float64
	// Forbid lists kinds that may not be used.
	Forbid []Kind
	// Only, unless empty, forbids every kind that it doesn't list, [Ground] included.
	Only []Kind
}

// Validate says what, if anything, is wrong with the rules.
func (r *Rules) Validate() error {
	if r == nil {
		return nil
	}
	culprit, found := Kind(""), false
	for kind, cost := range r.Costs {
		if !(cost > 0 && cost <= maxCost) && (!found || kind < culprit) {
			culprit, found = kind, true
		}
	}
	if found {
		return fmt.Errorf("collider: the rules give %q the cost %g; it must be over 0 and at most %g (to bar a kind, use Forbid)", culprit, r.Costs[culprit], maxCost)
	}
	return nil
}

// Price returns what a kind with a usual cost costs under the rules: +Inf if it is forbidden.
func (r *Rules) Price(kind Kind, usual float64) float64 {
	if r == nil {
		return usual
	}
	if slices.Contains(r.Forbid, kind) || len(r.Only) > 0 && !slices.Contains(r.Only, kind) {
		return math.Inf(1)
	}
	if cost, ok := r.Costs[kind]; ok {
		return cost
	}
	return usual
}

// Forbids reports whether the rules may forbid anything.
func (r *Rules) Forbids() bool { return r != nil && len(r.Forbid)+len(r.Only) > 0 }
