package collider

import (
	"fmt"

	"github.com/gridless/gridless/internal/kinds"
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

func (r *Rules) price(kind Kind, usual float64) float64 {
	return (*kinds.Rules[Kind])(r).Price(kind, usual)
}
