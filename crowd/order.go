package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// An agent's order is in one of these states. Nothing that is owed to it is a message: review
// looks at these facts in every tick in which it thinks, and [agent.need] follows from them.
//
//	stage         mode     reason   it is                                and next
//	underWay      walking  0        on its way, or waits for a route     settles
//	underWay      walking  NoWay    going as near as it can              settles; an edit may open a way
//	arrived       resting  0        there, or at its post                its goal moves, or has a next
//	arrived       resting  any      stuck: see reconsider                tries again
//	arrived       walking  any      pushed off its spot, and goes back   settles
//	underControl  steered  0        steered                              gets another order
//
// In any of them it may be off its feet for a while: gliding, riding or crammed.

// A stage is how far an agent has got with its order.
type stage uint8

const (
	underWay     stage = iota
	arrived            // or given up; it may have been pushed off since
	underControl       // the game steers it
)

// placing is what an agent's place stands for.
type placing uint8

const (
	unplaced  placing = iota // nothing yet
	placeless                // nothing: it found none, or no way to it
	placed                   // where it is to come to rest
	inFile                   // nothing: its formation is too wide where its slot is
	outOfRank                // its slot in a formation, to which it has no straight way
	inRank                   // its slot, which it is making for
)

// An order is an agent's goal, and what it has made of it.
type order struct {
	group   *group
	stage   stage
	placing placing
	reason  Reason // why it can't get there, if so
	// barred is set if that is Blocked by some who hold their ground, so that those behind it may give up too.
	barred    bool
	announced bool    // an event has told how the order turned out
	keepsUp   bool    // with a goal that moves
	scuffled  float64 // the beats for which it has been in a scrum about a quarry that is only jostled
	restless  float64 // the beats for which others at rest have kept it from its place
	planning
	tracking
	itinerary itinerary

	// maxSpread is its goal's Spread, which those of one group need not share.
	maxSpread  float64
	place      geom.Vec
	placeSheet int32
	gaze       geom.Vec // the way that it looks at rest, or zero
	// command is the velocity at which it is steered, or that of its slot.
	command geom.Vec
	// marchSpeed is what it keeps to while it is out of its slot.
	marchSpeed float64
	givenAt    float64

	gaveUpAt int64   // Crowd.openings at that time
	retryAt  float64 // when it tries again, having been kept from its goal or its post
	retries  int32
}

// tracking is what an agent knows of a goal that moves.
type tracking struct {
	goalVelocity, seen geom.Vec
	// shiftedAt is when it last moved, and stillAt when it counts as standing if it has not moved again.
	shiftedAt, stillAt float64
}

const never = math.MaxFloat64

// Send gives agents a goal. They set off as their routes are planned, in the next
// Steps. It may be called in every frame: the same goal changes nothing, and one
// that has moved a little is followed by repairing the route. So to have one who
// has given up try at once, Stop it first. An agent that is under way keeps its
// standing in a queue. On error, nobody's goal changes.
func (c *Crowd) Send(goal Goal, ids ...ID) error {
	key, err := c.accept(goal, ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		a := &c.agents[id.slot]
		if a.group.goal == key && !a.group.isIdle() && !a.group.marches() && a.maxSpread == goal.Spread && a.itinerary.goals == nil {
			continue
		}
		if a.group.goal != key || a.group.isIdle() || a.group.marches() || a.itinerary.goals != nil && a.announced {
			c.send(a, key, !a.group.marches() && a.itinerary.goals == nil && a.isShiftTo(key))
		}
		a.maxSpread, a.itinerary = goal.Spread, itinerary{}
		c.touch(a)
	}
	return nil
}

// accept checks an order, and returns its goal's key.
func (c *Crowd) accept(goal Goal, ids []ID) (Goal, error) {
	if err := c.checkGoal(goal, ids); err != nil || len(ids) == 0 {
		return goal, err
	}
	return c.keyOf(goal)
}

func (c *Crowd) send(a *agent, key Goal, shifted bool) {
	c.leaveGroup(a)
	g := c.byGoal[key]
	if g == nil {
		g = c.newGroup(key)
		c.byGoal[key] = g
	}
	c.joinGroup(a, g)
	if !shifted {
		c.takeOrder(a)
	} else if a.mode == resting {
		c.aim(a)
	}
}

// isShiftTo reports whether a goal is the agent's own, but for having moved a little, or turned.
func (a *agent) isShiftTo(goal Goal) bool {
	was := a.group.goal
	moved := goal.To.Dist(was.To)
	was.To, was.Facing = goal.To, goal.Facing
	return !a.group.isIdle() && was == goal && moved <= float64(repairDrift*a.toGo())+a.spread()
}

// takeOrder sets an agent to the goal of its group. One who is under way keeps to its old route until the new one comes.
func (c *Crowd) takeOrder(a *agent) {
	if a.stage != underWay {
		a.rightOfWay = newRightOfWay(c.now)
	}
	if a.mode <= steered {
		if a.mode != walking || a.stage != underWay {
			c.dropRoute(a)
		}
		a.mode = walking
	}
	basis := min(a.basis, oldBasis)
	a.order = order{group: a.group, givenAt: c.now, retryAt: never, tracking: tracking{seen: a.group.point, shiftedAt: -never}}
	a.basis, a.bypass = basis, bypass{}
	c.reissue(a)
	a.makeHeadway()
	c.wake(a)
}

// resume puts an agent under way again. It keeps only a place in a formation.
func (c *Crowd) resume(a *agent) {
	if a.stage == arrived {
		a.rightOfWay = newRightOfWay(c.now)
		a.announced = a.announced && a.reason != 0
	}
	if a.mode == resting {
		if a.holdsGround {
			c.openings++
		}
		a.mode = walking
	}
	if a.placing <= placed && !a.hasPlaceInFormation() {
		a.placing = unplaced
	}
	if a.reason > TargetGone {
		a.reason, a.announced = 0, false
	}
	a.stage, a.restless, a.barred, a.retryAt = underWay, 0, false, never
	c.wake(a)
}

// giveUp leaves an agent standing where it is.
func (c *Crowd) giveUp(a *agent, reason Reason) {
	c.dropRoute(a)
	a.basis, a.lost, a.doubted, a.plannedAt = currentBasis, false, false, c.now
	a.stage, a.keepsUp, a.route.Goal = arrived, false, a.group.point
	if a.group.isIdle() {
		c.planRetry(a)
	} else {
		a.placing = placeless
		a.setReason(reason)
	}
	if a.mode == walking && !a.push.isActive() {
		a.rest()
	}
	c.announce(a)
}

func (a *agent) setReason(reason Reason) {
	if a.reason != reason {
		a.reason, a.announced = reason, false
	}
}

func (a *agent) isLeaving() bool { return a.stage == arrived && a.group.goal.Leave && a.reason == 0 }

func (a *agent) hasLeft() bool { return a.isLeaving() && a.mode <= walking && a.announced }
