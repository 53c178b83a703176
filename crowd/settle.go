package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A party is the agents that share a goal. Those that are not handed places each
// come to rest against the others, as soon as they are near enough.
type party struct {
	goal    Goal
	fields  []*sharedField
	members int
	bulk    float64 // the sum of the members' squared radii

	vacant []place
	// flow adds up the directions in which the comers came for their places.
	flow   geom.Vec
	comers float64
}

const (
	// After contentBeats with no headway, an agent within its spread rests where it is.
	contentBeats = 24
	// After crammedBeats it takes the ground to have no room even there.
	crammedBeats = 480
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
}

func (c *Crowd) leaveParty(a *agent) {
	p := a.party
	if p == nil || a.idle {
		return
	}
	p.bulk = max(0, p.bulk-float64(a.radius*a.radius))
	if p.members--; p.members == 0 {
		delete(c.parties, p.goal)
	}
}

// spread returns how far from its goal the agent counts as arrived.
func (a *agent) spread() float64 {
	if a.maxSpread > 0 {
		return a.party.goal.Within + a.maxSpread
	}
	return a.party.goal.Within + float64(2*(a.radius+math.Sqrt(a.party.bulk)))
}

// isNearEnough reports whether the agent could rest with so much still to go.
func (a *agent) isNearEnough(toGo float64) bool {
	goal, spread := &a.party.goal, a.spread()
	switch {
	case a.route.cutOff:
		return toGo <= spread
	case goal.Leave:
		return false
	case !a.placed:
		return toGo+a.route.short <= spread
	case a.place.Dist(goal.To) > spread:
		return toGo <= 2*a.radius
	}
	return toGo <= spread && a.at.Dist(goal.To) <= spread
}

func (a *agent) rest() {
	a.resting, a.hasArrived = true, true
	a.manners = newManners(homeward)
}

// settle brings the agent to rest if it is at its goal, or as near as others let it.
func (w *worker) settle(a *agent, wish geom.Vec) {
	toGo := a.toGo()
	near := a.isNearEnough(toGo)
	if !near && a.since == homeward {
		a.since = ousted
	}
	if a.route.obsolete || a.deference > 0 && !a.party.goal.Leave {
		return
	}
	if a.isThere(toGo) && !a.lacksPlace() {
		a.rest()
		return
	}
	if near && a.hasArrived && (a.madeRoom && !a.placed || a.fruitless > contentBeats) {
		a.rest()
		return
	}
	for i := range w.near {
		n := &w.near[i]
		if n.gap > a.radius/2 {
			return
		}
		if !n.resting || n.toward.Dot(wish) <= 0 {
			continue
		}
		if !near && a.sharesGoal(n.figure) && (!a.party.goal.Leave || a.route.cutOff) {
			a.strain += w.beats
		}
		if a.strain > crammedBeats || near && (a.fruitless > 2*contentBeats || a.settlesBy(n) && a.pace < heldUpPace) {
			a.rest()
		}
		return
	}
}

func (a *agent) isThere(toGo float64) bool {
	within := a.party.goal.Within
	if !a.route.cutOff {
		within -= a.route.short
	}
	return toGo <= max(within, a.build.space.Tolerance())
}

// settlesBy reports whether the agent, if near enough, rests where it meets one who stands.
func (a *agent) settlesBy(n *neighbour) bool { return !a.placed && a.sharesGoal(n.figure) }

// sharesGoal reports whether the two can't both have the spot that they want.
func (a *agent) sharesGoal(f *figure) bool {
	return f.party == a.party || f.end.Dist(a.route.end) < 0.99*(a.radius+f.radius)
}
