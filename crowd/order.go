package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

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
	group *group
	// maxSpread is its goal's Spread, which those of one group need not share.
	maxSpread float64
	stage     stage
	placing   placing
	reason    Reason // why it can't get there, if so
	// barred is set if that is Blocked by some who hold their ground, so that those behind it may give up too.
	barred    bool
	announced bool // an event has told how the order turned out
	planned   bool // it has had a route for this order

	place geom.Vec
	// command is the velocity at which it is steered, or that of its slot.
	command geom.Vec
	// marchSpeed is what it keeps to while it is out of its slot.
	marchSpeed float64

	givenAt, shiftedAt float64 // when the order was given, and when its goal last moved
	gaveUpAt           int64   // Crowd.openings at that time
	scuffled           float64 // the beats for which it has been in a scrum about a quarry that is only jostled
	restless           float64 // the beats for which others at rest have kept it from its place
}

// Send gives agents a goal. They set off as their routes are planned, in the next
// Steps. It may be called in every frame: the same goal changes nothing, and one
// that has moved a little is followed by repairing the route. So to have one who
// has given up try at once, Stop it first. An agent that is under way keeps its
// standing in a queue. On error, nobody's goal changes.
func (c *Crowd) Send(goal Goal, ids ...ID) error {
	if err := c.checkGoal(goal, ids); err != nil || len(ids) == 0 {
		return err
	}
	key, err := c.keyOf(goal)
	if err != nil {
		return err
	}
	g := c.byGoal[key]
	if g == nil {
		g = c.newGroup(key)
		c.byGoal[key] = g
	}
	for _, id := range ids {
		a := &c.agents[id.slot]
		if a.group != g {
			shifted := a.group.march.phase == noMarch && a.isShiftTo(key)
			c.leaveGroup(a)
			c.joinGroup(a, g)
			c.takeOrder(a, shifted)
		}
		a.maxSpread = goal.Spread
	}
	return nil
}

// isShiftTo reports whether a goal is the agent's own, but for having moved a little.
func (a *agent) isShiftTo(goal Goal) bool {
	was, to := a.group.goal, goal.To
	was.To, goal.To = geom.Vec{}, geom.Vec{}
	return !a.group.isIdle() && was == goal && to.Dist(a.group.goal.To) <= float64(repairDrift*a.toGo())+a.spread()
}

// takeOrder sets an agent to the goal of its group.
func (c *Crowd) takeOrder(a *agent, shifted bool) {
	if shifted {
		a.shiftedAt, a.announced = c.now, a.announced && a.reason != 0
		return
	}
	if a.stage != underWay {
		a.rightOfWay = newRightOfWay(c.now)
	}
	if a.mode <= steered {
		if a.mode != walking || a.stage != underWay {
			c.dropRoute(a)
		}
		a.mode = walking
	}
	a.order = order{group: a.group, givenAt: c.now, shiftedAt: math.Inf(-1)}
	a.route.basis = min(a.route.basis, oldBasis)
	a.route.need, a.route.tried = needOrder, -1
	a.makeHeadway()
}

// resume puts an agent under way again. It keeps only a place in a formation.
func (c *Crowd) resume(a *agent) {
	if a.stage == arrived {
		a.rightOfWay = newRightOfWay(c.now)
		a.announced = a.announced && a.reason != 0
	}
	if a.mode == resting {
		a.mode = walking
	}
	if a.placing <= placed && a.group.march.phase != formed {
		a.placing = unplaced
	}
	if a.reason > TargetGone {
		a.reason, a.announced = 0, false
	}
	a.stage, a.restless, a.barred = underWay, 0, false
}

// giveUp leaves an agent standing where it is.
func (c *Crowd) giveUp(a *agent, reason Reason) {
	c.dropRoute(a)
	a.route.need, a.route.basis, a.route.goal, a.route.plannedAt = needNothing, currentBasis, a.group.point, c.now
	a.placing, a.place, a.route.doubtedIn = placeless, a.at, 0
	a.setReason(reason)
	if a.stage = arrived; a.mode == walking {
		a.rest()
	}
	c.announce(a)
}

func (a *agent) setReason(reason Reason) {
	if a.reason != reason {
		a.reason, a.announced = reason, false
	}
}

// reviewOrders takes away those who have left, has the others follow goals that
// move, and lists those who need a route. It returns the least time in which an agent walks half its radius.
func (c *Crowd) reviewOrders() (longestTick float64) {
	longestTick, c.needy = math.Inf(1), c.needy[:0]
	for a := range c.present {
		g := a.group
		switch {
		case g.isIdle():
		case g.gone:
			if a.reason != TargetGone || a.route.need != needNothing {
				c.giveUp(a, TargetGone)
			}
		case a.mode == resting && g.goal.Leave && a.reason == 0 && a.announced:
			c.vacate(a)
			continue
		case a.route.goal != g.point && a.route.basis == currentBasis:
			c.followGoal(a)
		case a.mode == resting:
			c.reconsider(a)
		}
		if g.goal.Range > 0 && g.goal.hasTarget() && !g.gone {
			a.area()
		}
		if a.reason == NoWay && a.route.doubtedIn > 0 {
			a.route.ask(needReview)
		}
		if a.route.need != needNothing {
			c.request(a)
		}
		if a.shortBy = a.within() + a.group.goal.Range; a.radius < 2*a.speed*longestTick {
			longestTick = a.radius / (2 * a.speed)
		}
	}
	return longestTick
}

// followGoal decides whether an agent's goal has moved enough to matter.
func (c *Crowd) followGoal(a *agent) {
	g, r := a.group, &a.route
	if g.point != r.seen {
		r.seen, a.shiftedAt = g.point, c.now
	}
	if !g.jostled {
		a.scuffled = 0
	}
	drift := r.goal.Dist(g.point)
	switch {
	case r.need >= needRepair:
	case a.reason == NoWay:
		if drift > a.radius {
			r.doubt(c.version)
		}
	case a.stage == arrived && a.isContentWith(drift):
		if a.mode == resting {
			c.reconsider(a)
		}
	case a.reason != 0 && c.now < r.plannedAt+reviewSeconds:
	case a.stage == arrived || drift > idleDrift*a.toGo() || c.now > a.shiftedAt+stillSeconds:
		g.march.reform()
		c.resume(a)
		r.ask(needRepair)
	}
}

// isContentWith reports whether an agent that has arrived may stay, now that its goal has moved.
func (a *agent) isContentWith(drift float64) bool {
	switch g := a.group; {
	case g.goal.Range > 0 && a.reason == 0 && g.march.phase == noMarch:
		return a.isInRange(a.at)
	case g.goal.Leave || g.goal.hasTarget():
		return false
	default:
		return drift < a.radius && (g.members > 1 || g.goal.Chase != ID{})
	}
}

// reconsider has an agent at rest try again, if it gave up for others who may have gone.
func (c *Crowd) reconsider(a *agent) {
	c.announce(a)
	if (a.reason == Blocked || a.reason == NoRoom) && a.gaveUpAt != c.openings && c.now > a.route.plannedAt+reviewSeconds {
		a.scuffled = 0
		c.resume(a)
		c.dropRoute(a)
	}
}
