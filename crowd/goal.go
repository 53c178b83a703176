package crowd

import (
	"fmt"
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Goal is where agents are sent. Those with equal goals settle about it together.
type Goal struct {
	// To is the point to go to, unless there is a Target.
	To geom.Vec
	// Target is a collider to walk up to, or the zero ID.
	Target collider.ID
	// Within is a stopping distance: an agent arrives with that much still to walk.
	Within float64
	// Spread is how much farther off an agent may settle when others have taken
	// the room. With 0 it is radius × (2 + 2√n) for n like agents. It is
	// exceeded only where the ground can't hold them all.
	Spread float64
	// Leave takes an agent out of the crowd in the Step after it arrives. It must
	// come Within the goal itself, so Spread plays no part.
	Leave bool
}

// errand is how far an agent has got with its goal.
type errand struct {
	party *party
	// maxSpread is its goal's Spread, which those of one party need not share.
	maxSpread  float64
	planned    bool    // it has had a route to this goal
	idle       bool    // it has no goal but to keep its place
	hasArrived bool    // though it may have been pushed off since
	resting    bool    // it stands still
	madeRoom   bool    // it was last pushed by one who shares its goal
	restless   float64 // the beats for which it has lately been idle and yet not at rest
	strain     float64 // the beats for which others at rest have kept it from coming near enough

	bypass bypass

	place       geom.Vec
	placed      bool
	shunsPlaces bool // it found no place, or no way to it
	// What a tick asks to have done afterward, since it touches others.
	wantsPlace bool
	partner    *agent // to trade places with
}

// Send gives agents a goal. They set off as their routes are planned, in the next
// Steps. On error, nobody's goal changes.
func (c *Crowd) Send(goal Goal, ids ...ID) error {
	if err := c.checkGoal(goal); err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	if err := c.checkIDs(ids...); err != nil {
		return err
	}
	spread := goal.Spread
	goal.Spread = 0
	if goal.Target != (collider.ID{}) {
		goal.To = geom.Vec{}
	}
	for _, id := range ids {
		a := &c.agents[id.slot]
		if !a.idle && a.party.goal == goal && a.maxSpread == spread && !a.hasArrived {
			continue // a game may repeat an order in every frame
		}
		underWay := !a.resting && a.route.need != needsFirst
		c.leaveParty(a)
		a.errand = errand{party: c.joinParty(a, goal), maxSpread: spread}
		a.manners = newManners(c.now)
		a.route.cutOff = false
		if a.route.need = needsMending; !underWay {
			a.route.need = needsFirst
		}
		a.route.obsolete = true
	}
	return nil
}

func (c *Crowd) checkGoal(g Goal) error {
	if g.Target != (collider.ID{}) {
		if _, ok := c.world.Collider(g.Target); !ok {
			return fmt.Errorf("the goal's target, %v, is no collider of the crowd's world", g.Target)
		}
	} else if !g.To.IsFinite() {
		return fmt.Errorf("the goal is at %v, which is not finite", g.To)
	}
	if !(g.Within >= 0 && g.Spread >= 0) || math.IsInf(g.Within+g.Spread, 0) {
		return fmt.Errorf("the goal's Within is %g and its Spread %g; both must be finite, and 0 or more", g.Within, g.Spread)
	}
	return nil
}

// Stop takes agents' goals away. They stand where they are, make way for those
// who can't get round them, and then go back, unless that takes too long.
// One on a link stops at its end.
func (c *Crowd) Stop(ids ...ID) error {
	if err := c.checkIDs(ids...); err != nil {
		return err
	}
	for _, id := range ids {
		c.halt(&c.agents[id.slot])
	}
	return nil
}

// halt makes the place where an agent stands its goal.
func (c *Crowd) halt(a *agent) {
	c.leaveParty(a)
	own := a.party
	if !a.idle {
		own = new(party)
	}
	*own = party{goal: Goal{To: a.at}}
	own.admit(a)
	a.errand = errand{party: own, idle: true}
	a.route.goStraightTo(a.at)
	a.velocity = geom.Vec{}
	a.rest()
}

// restlessBeats is how long an idle agent strives for its spot. In a packed
// passage, those who go back would otherwise oust each other for ever.
const restlessBeats = 120

// noteUnrest lets an idle agent that has long been pushed about stay where it is.
func (c *Crowd) noteUnrest(a *agent, beats float64) {
	if a.resting {
		a.restless = max(0, a.restless-float64(beats/4))
	} else if a.restless += beats; a.restless > restlessBeats && a.deference == 0 && !a.flight.active {
		c.halt(a)
	}
}

func (a *agent) hasLeft() bool { return a.party.goal.Leave && a.resting && !a.route.cutOff }

// dropLeavers takes away those who leave on arrival, unless they have been sent on.
func (c *Crowd) dropLeavers() {
	for _, id := range c.leavers {
		if a := &c.agents[id.slot]; a.id == id && a.hasLeft() {
			c.vacate(a)
		}
	}
	c.leavers = c.leavers[:0]
}
