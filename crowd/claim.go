package crowd

import "math"

// A claim is a right of way. It grows with the age of the agent's order and as
// its way shortens. So whoever goes first gains on the one who backs off, a
// stream through a door keeps its turn for a while, and nobody waits for ever.
type claim struct {
	due   float64 // in seconds; the earliest goes first
	owner int32   // the slot of the agent whose claim it is
	hands int32   // how often it has been lent
}

const (
	// wayWeight is how many seconds of waiting make up for one more second of way,
	// at the speed of the fastest agent.
	wayWeight = 4
	// Those who have once arrived come after all who have not: first the ones that
	// were pushed too far off, then those that only want their spot back.
	ousted   = 1 << 32
	homeward = 2 << 32
	// mostHands ends a claim that goes round in a circle after its owner has gone.
	mostHands = 48
)

var noClaim = claim{due: math.Inf(1), owner: -1}

func (c claim) beats(d claim) bool {
	switch {
	case c.owner == d.owner:
		return c.hands < d.hands
	case c.due != d.due:
		return c.due < d.due
	}
	return c.owner < d.owner
}

func (c claim) borrowed() claim {
	if c.hands++; c.hands > mostHands {
		return noClaim
	}
	return c
}

func (a *agent) ownClaim(perLength float64) claim {
	if a.resting {
		return noClaim
	}
	if a.dodging > 0 {
		return claim{due: a.due, owner: a.id.slot}
	}
	return claim{due: a.since + float64(perLength*a.toGo()), owner: a.id.slot}
}

// outbid makes the agent's own claim better than another, by a few strides.
func (a *agent) outbid(c claim, perLength float64) {
	a.since = c.due - float64(perLength*(a.toGo()+float64(8*a.radius)))
}
