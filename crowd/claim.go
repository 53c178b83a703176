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
	// wayWeight is how many seconds of waiting make up for one more second of way.
	wayWeight = 4
	// afterAll puts those who have once arrived behind all who have not.
	afterAll = 1 << 32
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

func (a *agent) ownClaim() claim {
	if a.resting {
		return noClaim
	}
	if a.dodge.beats > 0 {
		return claim{due: a.dodge.due, owner: a.id.slot}
	}
	return claim{due: a.since + wayWeight*a.toGo()/a.speed, owner: a.id.slot}
}

// outbid makes the agent's own claim better than another, by a few strides.
func (a *agent) outbid(c claim) {
	a.since = c.due - wayWeight*(a.toGo()+float64(8*a.radius))/a.speed
}
