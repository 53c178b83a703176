package collider

import (
	"fmt"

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
	// Deck is the deck that it lies on, or zero for the ground.
	Deck ID
}

// A Link joins two points: a door, a ferry, a teleport. It is out of use for an
// agent that can't stand on both its ends.
type Link struct {
	From, To geom.Vec
	// FromDeck and ToDeck are the decks that its ends are on, or zero for the ground.
	FromDeck, ToDeck ID
	// Cost is for the whole link. 0 stands for its length, unless Free is set.
	Cost   float64
	Free   bool
	OneWay bool
	Kind   Kind
	// Seconds is how long a crowd's agent takes to ride it. 0 stands for the time in which it would walk the cost.
	Seconds float64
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
	case !(l.Seconds >= 0 && l.Seconds <= maxCost):
		return fmt.Errorf("it takes %g seconds; that must be from 0 to %g", l.Seconds, maxCost)
	case l.Free && l.Cost != 0:
		return fmt.Errorf("it is Free and also has the cost %g; give one of the two", l.Cost)
	}
	return nil
}
