package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A party is the agents that share a goal. They press toward it, and each comes
// to rest against those who already have. One that is still too far off shoves
// the rest along, so the huddle stays centred whichever side they come from.
type party struct {
	goal    Goal
	fields  []*sharedField
	members int
	bulk    float64 // the sum of the members' squared radii

	// strain counts the beats for which members have pressed with no more of them
	// coming to rest. The huddle may grow looser with it.
	strain, slack            float64
	resting, mostResting     int
	countedAt, lastPressedAt int
}

const (
	// snug × √bulk is the radius of a huddle that has room on all sides.
	snug = 1.4
	// After looseningBeats of strain a huddle may fill its whole spread, and
	// after crammedBeats it is taken to have no room even there.
	looseningBeats = 24
	crammedBeats   = 120
)

func (c *Crowd) joinParty(a *agent, goal Goal) *party {
	p := c.parties[goal]
	if p == nil {
		p = &party{goal: goal}
		c.parties[goal] = p
	}
	p.admit(a)
	return p
}

func (p *party) admit(a *agent) {
	p.members++
	p.bulk += float64(a.radius * a.radius)
	p.strain, p.slack, p.mostResting = 0, 0, 0
}

func (c *Crowd) leaveParty(a *agent) {
	p := a.party
	if p == nil || a.idle {
		return
	}
	p.bulk = max(0, p.bulk-float64(a.radius*a.radius))
	p.mostResting = 0
	if p.members--; p.members == 0 {
		delete(c.parties, p.goal)
	}
}

// count is called for each member after each tick.
func (p *party) count(a *agent, tick int, dt float64) {
	if p.countedAt != tick {
		p.countedAt, p.resting = tick, 0
	}
	if a.resting {
		if p.resting++; p.resting > p.mostResting && p.strain < crammedBeats {
			p.mostResting, p.strain = p.resting, 0
		}
	}
	if a.pressing && p.lastPressedAt != tick {
		p.lastPressedAt = tick
		p.strain += dt / a.beat(dt)
		p.slack = max(p.slack, min(1, p.strain/looseningBeats))
	}
}

// spread returns how far from the end of its route the agent counts as arrived.
func (a *agent) spread() float64 {
	if a.maxSpread > 0 {
		return a.party.goal.Within + a.maxSpread
	}
	return a.party.goal.Within + float64(2*(a.radius+math.Sqrt(a.party.bulk)))
}

// mayRest reports whether the agent is near enough to settle against others.
func (a *agent) mayRest(toGo float64) bool {
	p, loose := a.party, a.spread()
	if !a.route.cutOff {
		if p.goal.Leave {
			return false
		}
		toGo += a.route.short
	}
	if toGo > loose {
		return p.strain >= crammedBeats
	}
	tight := min(loose, p.goal.Within+a.radius+float64(snug*math.Sqrt(p.bulk)))
	return a.hasArrived || toGo <= tight+float64((loose-tight)*max(p.slack, a.fruitless/looseningBeats))
}

func (a *agent) rest() {
	a.resting, a.hasArrived, a.pressing = true, true, false
	a.manners = newManners(afterAll)
}

// settle brings the agent to rest if it is at its goal, or as near as others let it.
func (w *worker) settle(a *agent, wish geom.Vec) {
	a.pressing = false
	if a.route.obsolete {
		return
	}
	toGo := a.toGo()
	if a.isThere(toGo) && (a.deference == 0 || a.party.goal.Leave) {
		a.rest()
		return
	}
	if a.deference > 0 {
		return
	}
	mayRest := a.mayRest(toGo)
	if mayRest && a.hasArrived && (a.madeRoom || a.fruitless > fruitlessBeats) {
		a.rest()
		return
	}
	for i := range w.near {
		n := &w.near[i]
		if n.gap > a.radius/2 {
			return
		}
		if n.resting && n.toward.Dot(wish) > 0 && (a.sharesGoal(n.figure) || mayRest && a.fruitless > looseningBeats) {
			if a.pressing = !mayRest; mayRest && a.pace < heldUpPace {
				a.rest()
			}
			return
		}
	}
}

func (a *agent) isThere(toGo float64) bool {
	within := a.party.goal.Within
	if !a.route.cutOff {
		within -= a.route.short
	}
	return toGo <= max(within, a.build.space.Tolerance())
}

// sharesGoal reports whether the two can't both have the spot that they want.
func (a *agent) sharesGoal(f *figure) bool {
	return f.party == a.party || f.end.Dist(a.route.end) < 0.99*(a.radius+f.radius)
}
