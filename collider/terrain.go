package collider

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
)

// Kind names a class of regions, links or colliders, such as "road" or "red gate".
// A query's [Rules] can reprice or forbid it, and a [Mover] pass or keep off it.
type Kind string

// Ground is the kind of open ground, which lies outside every region and costs 1.
const Ground Kind = "ground"

var openGround = site.Terrain{Kind: string(Ground), Cost: 1}

// A Region is ground where a unit of length has a cost of its own. Of
// overlapping regions the one added later counts; along a border, the cheaper
// side. Only an agent's centre is in a region, whatever its radius.
type Region struct {
	Shape Shape
	// Cost must be over 0. Open ground costs 1.
	Cost float64
	Kind Kind
}

// A Link joins two points: a door, a ferry, a teleport. It is out of use for an
// agent that can't stand on both its ends.
type Link struct {
	From, To geom.Vec
	// Cost is for the whole link. 0 stands for its length, unless Free is set.
	Cost   float64
	Free   bool
	OneWay bool
	Kind   Kind
}

// Price returns what it costs to take the link.
func (l Link) Price() float64 {
	if l.Cost == 0 && !l.Free {
		return l.From.Dist(l.To)
	}
	return l.Cost
}

// maxCost keeps sums of costs finite, and small ones visible beside large.
const maxCost = 1e100

func (r Region) validate() error {
	if !(r.Cost > 0 && r.Cost <= maxCost) {
		return fmt.Errorf("the cost is %g; it must be over 0 and at most %g", r.Cost, maxCost)
	}
	return nil
}

func (l Link) validate() error {
	switch {
	case !l.From.IsFinite() || !l.To.IsFinite():
		return fmt.Errorf("it runs from %v to %v; coordinates must be finite", l.From, l.To)
	case !(l.Cost >= 0 && l.Cost <= maxCost):
		return fmt.Errorf("the cost is %g; it must be from 0 to %g", l.Cost, maxCost)
	case l.Free && l.Cost != 0:
		return fmt.Errorf("it is Free and also has the cost %g; give one of the two", l.Cost)
	}
	return nil
}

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

// CostAt returns the cost of a unit of length at p: that of the cheaper side on
// a border, and +Inf where p is blocked or forbidden.
func (s *Space) CostAt(p geom.Vec, rules *Rules) float64 {
	return s.site.PriceAt(s.frame.In(p), blur, func(region int32) float64 { return s.price(region, rules) })
}

// Cost returns the cost of the straight walk from a to b, +Inf if it enters a
// forbidden kind. It doesn't say whether the walk is clear: whatever lies beyond
// a wall counts as open ground.
func (s *Space) Cost(a, b geom.Vec, rules *Rules) float64 {
	if a == b {
		return 0
	}
	if !s.snapshot.HasRegions() || !s.frame.Holds(a) || !s.frame.Holds(b) {
		return float64(a.Dist(b) * rules.Price(Ground, 1))
	}
	line := geom.Segment{A: s.frame.In(a), B: s.frame.In(b)}
	return float64(s.site.Cost(line, blur, func(region int32) float64 { return s.price(region, rules) }) * s.frame.Step)
}

// LeastCost returns a cost for a unit of length that no ground undercuts. It
// scales a search's estimate of what is left.
func (s *Space) LeastCost(rules *Rules) float64 {
	least := math.Inf(1)
	for _, terrain := range s.cheapest {
		if !s.ground.mover.bars(Kind(terrain.Kind)) {
			least = min(least, rules.Price(Kind(terrain.Kind), terrain.Cost))
		}
	}
	if math.IsInf(least, 1) && !rules.Forbids() {
		return 1 // The mover has no ground at all.
	}
	return least
}

func (s *Space) price(region int32, rules *Rules) float64 {
	terrain := s.site.Terrain(region)
	return rules.Price(Kind(terrain.Kind), terrain.Cost)
}
