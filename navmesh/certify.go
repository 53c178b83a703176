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
	// The search goes unpruned until the meter reads so much.
	until  int
	wanted float64
	band   sectors.Band
}

type phase uint8

const (
	widening phase = iota
	unpruned
	banding
	pruned
)

var (
	// A trip is short if its route crosses at most shortRoute borders of sectors, or the world has at most smallWorld of them.
	shortRoute, smallWorld = 4, 12
	// unprunedWork is the most expansions that it makes unpruned.
	unprunedWork = 3000
)

func (c *certifier) begin(u *query) stage {
	c.wanted, c.phase, c.until = u.wanted(), widening, u.Meter.Spent
	if u.router.Crossings() <= shortRoute || u.overlay.Len() <= smallWorld {
		c.until += unprunedWork
		// Without slack it owes nothing to the overlay but a way to beat.
		if u.planner.slack == 0 || !u.router.MayRuleOut(c.wanted) {
			c.beginFine(u)
			c.phase = unpruned
		}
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
		case widening:
			if !u.router.Widen(c.wanted) {
				return c
			}
			if u.engine == nil && u.router.MayRuleOut(c.wanted) {
				return u.goals.next(u)
			}
			c.afterWidening(u)
		case unpruned:
			done, overdue := u.runUntil(u.engine, c.until)
			if done {
				return u.conclude()
			}
			if !overdue {
				return c
			}
			c.phase = widening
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

func (c *certifier) afterWidening(u *query) {
	switch {
	case u.router.Rescale(max(u.planner.slack, terrainSlack), u.answer.cost):
	case u.engine == nil && c.until > u.Meter.Spent:
		c.beginFine(u)
		c.phase = unpruned
	case !u.Uneven:
		c.beginPruning(u)
	default:
		c.band.Begin(&u.router.Search, &u.Problem, c.wanted)
		c.phase = banding
	}
}

func (c *certifier) beginPruning(u *query) {
	c.phase = pruned
	if u.Uneven && c.band.Least == c.band.Most && !math.IsInf(c.band.Least, 1) {
		u.beginPolyanya(c.band.Least, 0, c.wanted)
		return
	}
	if u.engine == nil {
		c.beginFine(u)
	}
	if u.Uneven {
		u.wavefront.Guide = &c.band
	}
}
