package crowd

import (
	"fmt"
	"math"
	"time"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// Stats counts a crowd's planning since it was made.
type Stats struct {
	// Plans is the number of routes planned, and Replans that of those which
	// replaced one to the same goal.
	Plans, Replans int
	// Planning is the time taken by them, and by syncing the planners.
	Planning time.Duration
}

// Stats returns how much planning the crowd has done.
func (c *Crowd) Stats() Stats { return c.stats }

// planSome plans as many routes as one Step may, the most needed first and
// otherwise in turn. It also returns the longest tick that suits every agent.
func (c *Crowd) planSome() (longestTick float64, err error) {
	var asking [needsFirst + 1]int
	longestTick = math.Inf(1)
	for i := range c.agents {
		if a := &c.agents[i]; a.id.serial != 0 {
			asking[a.route.need]++
			if a.radius < 2*a.speed*longestTick {
				longestTick = a.radius / (2 * a.speed)
			}
		}
	}
	budget := c.config.PlansPerStep
	if budget == 0 {
		budget = max(32, c.Len()/30)
	}
	for _, least := range [...]need{needsMending, needsReview} {
		for n := len(c.agents); n > 0 && budget > 0 && asking[needsNothing] < c.Len(); n-- {
			c.nextPlan = (c.nextPlan + 1) % len(c.agents)
			if a := &c.agents[c.nextPlan]; a.route.need >= least && a.takesRoom() {
				budget--
				asking[needsNothing]++
				if refusal := c.plan(a); refusal != nil && err == nil {
					err = fmt.Errorf("crowd: agent %d at %v: %w", a.id.serial, a.at, refusal)
				}
			}
		}
	}
	return longestTick, err
}

// plan gives an agent a new route to its goal.
func (c *Crowd) plan(a *agent) error {
	goal, path := a.party.goal, &c.path
	if _, stands := c.world.Collider(goal.Target); goal.Target != (collider.ID{}) && !stands {
		a.giveUp()
		return nil
	}
	if a.placed {
		goal.To = a.place
	}
	defer func(began time.Time) { c.stats.Planning += time.Since(began) }(time.Now())
	q := gridless.Query{From: a.at, To: goal.To, Target: goal.Target, Rules: a.rules}
	bypassing := a.bypass.wanted && a.route.need == needsReview
	if a.bypass.wanted = false; bypassing {
		return c.planBypass(a, q)
	}
	err := c.findPath(a, q)
	if c.stats.Plans++; a.planned {
		c.stats.Replans++
	}
	a.planned = true
	switch {
	case err == nil && path.Status != gridless.Failed && len(path.Points) > 0:
		c.take(a, path)
	case a.idle:
		c.halt(a)
	default:
		a.giveUp()
	}
	return err
}

// take makes a path to an agent's goal, or to its place, its route.
func (c *Crowd) take(a *agent, path *gridless.Path) {
	goal := a.party.goal
	// A grid's path ends at a node; the last bit is walked straight.
	end, short := path.Points[len(path.Points)-1], 0.0
	if last, ok := a.lastBit(end, path.Goal, goal.Target); ok && path.Status == gridless.Reached && last != end {
		path.Points, end = append(path.Points, last), last
	}
	if goal.Target == (collider.ID{}) {
		short = end.Dist(path.Goal)
	} else {
		short = a.build.space.Gap(end, goal.Target)
	}
	// A goal at the foot of a wall is reached by the agent that covers it.
	cutOff := path.Status != gridless.Reached && short > max(goal.Within, 1.5*a.radius)
	if a.placed && short > a.radius {
		a.losePlace()
		a.shunsPlaces = true
		return
	}
	if cutOff && a.idle {
		c.halt(a)
		return
	}
	stays := a.resting && cutOff == a.route.cutOff && end.Dist(a.route.end) < a.radius
	if a.route.cutOff && !stays {
		a.hasArrived, a.manners = false, newManners(c.now)
	}
	a.route.set(path)
	a.route.short, a.route.cutOff = short, cutOff
	a.resting, a.least = stays, math.Inf(1)
}

// lastBit returns how far a can walk straight on from the end of a path toward its goal.
func (a *agent) lastBit(end, goal geom.Vec, target collider.ID) (geom.Vec, bool) {
	if target != (collider.ID{}) && a.build.space.Gap(end, target) <= a.build.space.Tolerance() {
		return end, false
	}
	if hit, ok := a.build.space.Raycast(end, goal); ok {
		if target != (collider.ID{}) && hit.Collider != target {
			return end, false
		}
		goal = hit.Point
	}
	return goal, a.canWalk(end, goal)
}

// giveUp leaves an agent standing, with a goal to which it knows no way.
func (a *agent) giveUp() {
	a.route.goStraightTo(a.at)
	a.route.cutOff, a.placed = true, false
	a.rest()
}
