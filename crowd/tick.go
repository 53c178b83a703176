package crowd

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gridless/gridless/crowd/internal/traffic"
)

// A long Step is taken in ticks, in which nobody moves more than half its radius,
// or three quarters if the tick is no longer than a frame. The limits keep a tiny,
// fast agent or a huge dt from stalling a game.
const (
	frame        = 1.0 / 30
	shortestTick = 1.0 / 60
	mostTicks    = 1000
	// Between these, in seconds, neither a velocity nor the clock overflows.
	shortestStep, longestStep = 1e-30, 1e12
	// tickSlack is the share of a tick by which a Step may be too long, so that a frame that runs a little late isn't split.
	tickSlack = 0.1
)

// Step moves the crowd on by dt seconds. With 0, as in a pause, nothing changes.
//
// If a planner refuses an agent's query, that agent becomes [Unreachable], the
// others move as usual, and Step returns the planner's error.
func (c *Crowd) Step(dt float64) (err error) {
	if !isSize(dt) {
		return fmt.Errorf("crowd: the time step is %g; it must be finite, and 0 or more", dt)
	}
	c.events = c.events[:copy(c.events, c.events[c.reported:])]
	if dt = min(dt, longestStep); dt >= shortestStep {
		c.timePushes(dt)
		ticks := c.ticksIn(dt)
		for i := range int(ticks) {
			err = cmp.Or(err, c.advance(dt/ticks, i == 0))
		}
	}
	c.reported = int32(len(c.events))
	return err
}

func (c *Crowd) ticksIn(dt float64) float64 {
	if dt <= shortestTick {
		return 1
	}
	longest := 8 * frame
	for i := range c.bodies {
		if b := &c.bodies[i]; b.Radius < 2*b.Fastest*longest && !b.IsGhost() {
			longest = b.Radius / (2 * b.Fastest)
		}
	}
	return max(1, min(math.Ceil(dt/max(longest, min(1.5*longest, frame), shortestTick)-tickSlack), mostTicks))
}

// advance takes the crowd through one tick, which may be the first of a Step.
func (c *Crowd) advance(dt float64, first bool) error {
	c.tick++
	c.now += dt
	c.paths.Grant(float64(cmp.Or(c.config.WorkPerStep, usualWork+min(workPerAgent*c.Len(), 2*usualWork))) * (dt / frame))
	err := c.takeIn(dt)

	c.ringAlarms()
	for i := 0; i < len(c.awake); i++ {
		if a := &c.agents[c.awake[i]]; first && a.hasLeft() {
			c.vacate(a)
		} else {
			c.review(a, dt)
		}
	}
	err = cmp.Or(err, c.plan(dt))
	for _, g := range c.formations {
		c.lead(g, dt)
	}

	c.index.Refresh(c.bodies)
	c.thinkers = len(c.awake)
	c.coastAll(dt)
	c.team.moveAll(c, dt)
	c.finishTick(dt)
	return err
}

// A task is what an agent's move leaves to be done after all have moved.
type task uint8

const (
	noTask     task = iota
	toAnnounce      // it has come to rest, or caught up
	toBoard         // it is at a link
	toBePlaced      // it is due for a place
	toTrade         // it would trade places with its partner
	toUnplug        // its partner drives it into a gap that is too narrow for it
	toSurvey        // it has met a stream head on, perhaps in a passage
)

// finishTick does what touches other agents, so they take it in turn.
func (c *Crowd) finishTick(dt float64) {
	c.closeUp(dt)
	c.index.Outdate()
	c.blocked, c.slots, c.glideReach = c.blocked[:0], c.slots[:0], 0
	for i, unfinished := range c.team.unfinished {
		if unfinished {
			c.followUp(&c.agents[c.awake[i]], dt)
		}
	}
	c.exits, c.blocked = c.blocked, c.exits
	if c.tick%traffic.CensusTicks == 0 {
		c.directTraffic()
	}
	c.rehouse()
	c.everyone.Outdate()
}

// directTraffic takes a census at the passages, and makes one of the surveys that c.slots ask for.
func (c *Crowd) directTraffic() {
	if c.traffic.IsInUse() {
		for a := range c.present {
			if a.queue.Concerns() {
				c.traffic.Count(new(a.walker()), &a.queue, c.now)
			}
		}
		c.traffic.Direct(c.now)
	}
	if len(c.slots) > 0 {
		a := &c.agents[c.slots[c.tick/traffic.CensusTicks%int64(len(c.slots))]]
		c.traffic.Survey(new(a.walker()), a.group.members, c.now)
	}
}

func (c *Crowd) followUp(a *agent, dt float64) {
	task := a.task
	a.task = noTask
	switch task {
	case toAnnounce:
		c.settle(a)
	case toBoard:
		c.board(a)
	case toBePlaced:
		c.handPlace(a)
	case toTrade:
		c.tradePlaces(a, &c.agents[a.partner])
	case toUnplug:
		c.unplug(a, &c.agents[a.partner])
	case toSurvey:
		c.slots = append(c.slots, a.id.slot)
	}
	if a.mode > steered {
		c.carry(a, dt)
	}
	if c.alarms[a.id.slot] != 0 {
		c.publish(a)
	}
}

// isDue is true for each agent at one tick in every period, a power of two, or at the first after that at which it thinks.
func (c *Crowd) isDue(a *agent, period int64) bool {
	return (c.tick+int64(a.id.slot))&(period-1) < max(1, c.tick-a.thoughtAt)
}
