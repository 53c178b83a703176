package crowd

import (
	"fmt"
	"slices"
)

// An itinerary is the goals that follow an agent's own. The list never changes, so agents and clones share it.
type itinerary struct {
	goals []Goal
	next  int32
	loops bool
}

func (i *itinerary) goesOn() bool { return int(i.next) < len(i.goals) }

// take returns the next goal, and the itinerary after that.
func (i itinerary) take() (Goal, itinerary) {
	goal := i.goals[i.next]
	i.next++
	switch {
	case i.goesOn():
	case i.loops:
		i.next = 0
	default:
		i = itinerary{}
	}
	return goal, i
}

// Queue adds a goal after those that agents have, as a shift-click does. They pass through each but the
// last at speed, with a [Passed] event, and go on from one that they can't reach as well. One who is done
// with its order sets off at once. A formation keeps together if all its members get the goal.
// Adding the last goal again changes nothing. On error, nobody's goals change.
func (c *Crowd) Queue(goal Goal, ids ...ID) error {
	key, err := c.accept(goal, ids)
	if err != nil {
		return err
	}
	key.Spread = goal.Spread
	for _, id := range ids {
		a := &c.agents[id.slot]
		i, last := &a.itinerary, a.group.goal
		if last.Spread = a.maxSpread; i.goesOn() {
			last = i.goals[len(i.goals)-1]
		}
		switch {
		case a.group.isIdle():
			c.sendOn(a, key, itinerary{})
		case last == key:
			continue
		case i.loops:
			i.goals = append(slices.Clip(i.goals), key)
		default:
			*i = itinerary{goals: append(slices.Clip(i.goals[i.next:]), key)}
		}
		c.touch(a)
	}
	return nil
}

// Patrol sends agents to two or more goals in turn, and round again for ever, as
// [Crowd.Queue] would. The same patrol again changes nothing. On error, nobody's goals change.
func (c *Crowd) Patrol(goals []Goal, ids ...ID) error {
	if len(goals) < 2 {
		return fmt.Errorf("crowd: the patrol has %d goals; give at least 2", len(goals))
	}
	round := itinerary{goals: make([]Goal, len(goals)), loops: true}
	for i, goal := range goals {
		key, err := c.accept(goal, ids)
		if err != nil {
			return fmt.Errorf("%w (goal %d of the patrol)", err, i)
		}
		key.Spread = goal.Spread
		round.goals[i] = key
	}
	isOnIt := func(id ID) bool {
		i := &c.agents[id.slot].itinerary
		return i.loops && slices.Equal(i.goals, round.goals)
	}
	first, rest := round.take()
	if g := c.formationOf(ids); g != nil && !isOnIt(ids[0]) {
		c.marchOn(g, first, func(*agent) itinerary { return rest })
	}
	for _, id := range ids {
		if !isOnIt(id) {
			c.sendOn(&c.agents[id.slot], first, rest)
		}
	}
	return nil
}

// AppendGoals appends the goals that an agent has after the one that [Crowd.Goal] gives: of a patrol, one round.
func (c *Crowd) AppendGoals(goals []Goal, id ID) []Goal {
	a := c.find(id)
	if a == nil {
		return goals
	}
	i := &a.itinerary
	for n := range i.goals {
		if n += int(i.next); i.loops || n < len(i.goals) {
			goals = append(goals, i.goals[n%len(i.goals)].copied())
		}
	}
	return goals
}

func (c *Crowd) sendOn(a *agent, goal Goal, rest itinerary) {
	spread := goal.Spread
	goal.Spread = 0
	c.send(a, goal, false)
	a.maxSpread, a.itinerary = spread, rest
	c.touch(a)
}

// marchOn gives a formation a new goal, and each member what follows that.
func (c *Crowd) marchOn(g *group, goal Goal, rest func(*agent) itinerary) {
	spread := goal.Spread
	goal.Spread = 0
	c.setGoal(g, goal)
	g.march.Muster()
	for _, slot := range g.march.Members {
		a := &c.agents[slot]
		after := rest(a)
		c.takeOrder(a)
		a.maxSpread, a.itinerary = spread, after
		c.touch(a)
	}
	c.favourLeader(g)
}

// nextOf returns the goal that all members of a formation have next, if there is one.
func (c *Crowd) nextOf(g *group) (next Goal, ok bool) {
	for n, slot := range g.march.Members {
		i := &c.agents[slot].itinerary
		if !i.goesOn() || n > 0 && i.goals[i.next] != next {
			return next, false
		}
		next = i.goals[i.next]
	}
	return next, g.marches() && !next.Surround
}

// passingReach returns from how far an agent turns to its next goal. Of a throng, few can touch the point itself.
func (a *agent) passingReach(dt float64) float64 {
	reach := max(a.Radius, float64(2*a.speed*dt))
	if a.group.members > 1 && !a.IsGhost() {
		reach = max(reach, (a.spread()-a.within())/2)
	}
	if a.acceleration > 0 {
		reach = max(reach, a.Velocity.Dot(a.Velocity)/(4*a.acceleration))
	}
	return reach
}

// isPassing reports whether an agent is done with a goal that has a next.
func (c *Crowd) isPassing(a *agent, dt float64) bool {
	g := a.group
	switch {
	case a.mode > walking || g.goal.Leave && a.reason == 0 || g.march.IsUnderWay() && !g.gone:
		return false
	case a.reason != 0:
		// It takes its time, or a patrol that is walled in would search in every tick.
		return a.stage == arrived && c.now >= a.givenAt+reviewSeconds
	case a.stage == arrived:
		return c.now >= a.givenAt+a.beat(dt)
	case a.basis != currentBasis || a.lost || g.marches() || c.now < a.givenAt+a.beat(dt):
		return false
	case g.goal.Range > 0:
		return a.isInRange(a.spot())
	}
	return !a.route.RidesLater() && a.toGo()+a.route.Short <= a.within()+a.passingReach(dt)
}

// pass sends an agent on to its next goal, with its formation if all of that has the same.
func (c *Crowd) pass(a *agent) {
	g := a.group
	next, together := c.nextOf(g)
	if !together {
		c.announce(a)
		goal, rest := a.itinerary.take()
		c.sendOn(a, goal, rest)
		return
	}
	for _, slot := range g.march.Members {
		c.announce(&c.agents[slot])
	}
	c.marchOn(g, next, func(a *agent) itinerary {
		_, rest := a.itinerary.take()
		return rest
	})
}
