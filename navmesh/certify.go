package navmesh

import (
	"math"

	"github.com/gridless/gridless/navmesh/internal/search"
	"github.com/gridless/gridless/navmesh/internal/sectors"
	"github.com/gridless/gridless/navmesh/internal/wavefront"
)

// A certifier is the stage that shows the answer to be within its bound, or else finds one that is.
//
// If the slack covers the doubt of every route on the overlay, there is no more to do. If not, a fine
// search looks for a way that is cheap enough to matter. For a short trip nothing prunes that, so its
// bound holds by construction. If it takes long, the overlay's band confines the rest of it.
type certifier struct {
	phase phase
	// The search goes unpruned for so many expansions: until the meter reads so much.
	credit, until int
	wanted        float64
	band          sectors.Band
}

type phase uint8

const (
	refuting phase = iota
	unpruned
	widening
	banding
	pruned
)

const (
	// A trip is short if its route crosses at most shortRoute borders of sectors, or the world has at most smallWorld of them.
	shortRoute, smallWorld = 4, 12
	// unprunedWork is the most expansions that a short trip makes unpruned.
	unprunedWork = 2500
)

func (c *certifier) begin(u *query) stage {
	c.wanted, c.phase, c.credit = u.wanted(), refuting, 0
	if u.router.Floor() >= c.wanted {
		return u.goals.next(u)
	}
	isShort, slack := u.router.Crossings() <= shortRoute || u.overlay.Len() <= smallWorld, u.planner.slack
	if isShort {
		c.credit = unprunedWork
	}
	length := search.WalkedLength(u.answer.route)
	u.router.Doubt(u.answer.cost, length, slack)
	// The overlay's error is local, and so large against a short trip. A crossing can be off by a portal
	// point's spacing, which on a trip under a sector's side is more than even a wide slack covers.
	if slack == 0 || isShort && (slack < sectors.WideSlack || length < u.router.Side()) {
		c.beginSearching(u)
	}
	return c
}

// beginUnaided is for a trip on which the overlay has nothing to say.
func (c *certifier) beginUnaided(u *query) stage {
	u.beginFine(u.answer.cost)
	c.phase = pruned
	return c
}

func (c *certifier) beginFine(u *query) {
	bound := c.wanted
	// The wavefront misjudges a way that refracts by up to its tolerance.
	if u.Uneven && (u.planner.slack > 0 || search.ChangesPrice(u.answer.route)) {
		bound = min(float64(bound*(1+wavefront.Tolerance)), u.answer.cost)
	}
	u.beginFine(bound)
}

func (c *certifier) advance(u *query) stage {
	for {
		switch c.phase {
		case refuting:
			isRuledOut, done := u.router.Refute(c.wanted)
			if !done {
				return c
			}
			if isRuledOut {
				return u.goals.next(u)
			}
			c.beginSearching(u)
		case unpruned:
			done, overdue := u.runUntil(u.engine, c.until)
			if done {
				return u.conclude()
			}
			if !overdue {
				return c
			}
			c.phase = widening
		case widening:
			if !u.router.Widen(c.wanted) {
				return c
			}
			c.band.Begin(&u.router.Search, &u.Problem, c.wanted)
			c.phase = banding
		case banding:
			if !c.band.Run() {
				return c
			}
			c.beginPruning(u)
		case pruned:
			if !u.engine.Run() {
				return c
			}
			return u.conclude()
		}
	}
}

func (c *certifier) beginSearching(u *query) {
	switch {
	case !u.Uneven:
		c.beginFine(u)
		c.phase = pruned
	case c.credit > 0:
		c.beginFine(u)
		c.phase, c.until = unpruned, u.Meter.Spent+c.credit
	default:
		c.phase = widening
	}
}

func (c *certifier) beginPruning(u *query) {
	c.phase = pruned
	if c.band.Least == c.band.Most && !math.IsInf(c.band.Least, 1) {
		u.beginPolyanya(c.band.Least, 0, c.wanted)
		return
	}
	if u.engine == nil {
		c.beginFine(u)
	}
	u.wavefront.Guide = &c.band
}
