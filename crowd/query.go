package crowd

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// State is what an agent is doing.
type State uint8

// The states of an agent.
const (
	// Arrived: it is at its goal or settled about it, keeps up with one that moves, or has none.
	Arrived State = iota
	// Moving: it is on its way, or being steered.
	Moving
	// Waiting: it has no route yet, is held up or rooted, or is giving way.
	Waiting
	// Unreachable: it can't get to its goal, for the [Reason] of its [GaveUp]
	// event. It goes as near as it can, and tries again when that may have changed.
	Unreachable
	// Crammed: the ground that it is on, or at the end of its link, has no room for
	// it. It stands on top of others, and takes the first room that comes free.
	Crammed
)

// String returns "arrived", "moving", "waiting", "unreachable" or "crammed".
func (s State) String() string {
	return nameOf(s, "State", "arrived", "moving", "waiting", "unreachable", "crammed")
}

func nameOf[E ~uint8](value E, kind string, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("%s(%d)", kind, uint8(value))
}

// A Body is an agent as it is now.
type Body struct {
	At, Velocity geom.Vec
	Radius       float64
	State        State
	// Link is the link that it is riding, or the zero ID.
	Link collider.ID
	// Deck is the one that it is on or rides to, or zero for the ground. Height is for drawing.
	Deck   collider.ID
	Height float64
}

// Body returns an agent as it is now, or false if there is no such agent.
func (c *Crowd) Body(id ID) (Body, bool) {
	if a := c.find(id); a != nil {
		return a.body(), true
	}
	return Body{}, false
}

// Bodies yields every agent. The loop may send, stop and remove agents.
func (c *Crowd) Bodies() iter.Seq2[ID, Body] {
	return func(yield func(ID, Body) bool) {
		for i := range len(c.agents) {
			if a := &c.agents[i]; a.mode != absent && !yield(a.id, a.body()) {
				return
			}
		}
	}
}

func (a *agent) body() Body {
	b := Body{At: a.At, Velocity: a.Velocity, Radius: a.Radius, State: a.state()}
	if a.mode == gliding || a.mode == riding {
		b.At, b.Velocity, b.Link = a.transit.at, a.transit.velocity, a.transit.link
	}
	b.Deck, b.Height = a.deck(), a.height()
	return b
}

func (a *agent) deck() collider.ID { return a.class.ground.DeckOf(a.Sheet) }

func (a *agent) height() float64 {
	if a.mode == gliding || a.mode == riding {
		return a.transit.height
	}
	return a.ground().Height(a.At)
}

func (a *agent) seenAt() geom.Vec {
	if a.mode == gliding || a.mode == riding {
		return a.transit.at
	}
	return a.At
}

func (a *agent) state() State {
	switch {
	case a.mode == crammed || a.mode == riding && a.transit.waited > crowdedBeats:
		return Crammed
	case a.reason != 0:
		return Unreachable
	case a.mode == riding && a.transit.waited > boardingBeats:
		return Waiting
	case a.mode > steered:
		return Moving
	case a.mode == steered && a.command == (geom.Vec{}) && a.Velocity == (geom.Vec{}):
		return Arrived
	case a.basis == noBasis:
		return Waiting
	case a.itinerary.goesOn() && a.mode == resting:
		return Moving
	case a.mode == resting || a.keepsUp && a.isAbreast() || a.stage == arrived && a.isNearEnough():
		return Arrived
	case a.turnRate > 0 && a.conduct == proceeding && a.Velocity.Dot(a.facing) >= heldUpPace*a.speed:
		return Moving // round a corner
	case a.pace < heldUpPace || a.topSpeed == 0 || a.isGivingWay() && a.pace < cruisingPace || a.queue.IsWaiting():
		return Waiting
	}
	return Moving
}

// Facing returns the unit vector along which an agent looks, or zero if there is no such agent.
func (c *Crowd) Facing(id ID) geom.Vec {
	if a := c.find(id); a != nil {
		return a.facing
	}
	return geom.Vec{}
}

// Goal returns the goal that an agent was last sent to. It is false if the agent
// has none, as after Stop or Steer, or is not in the crowd.
func (c *Crowd) Goal(id ID) (Goal, bool) {
	a := c.find(id)
	if a == nil || a.group.isIdle() {
		return Goal{}, false
	}
	goal := a.group.goal
	goal.Spread = a.maxSpread
	return goal.copied(), true
}

func (g Goal) copied() Goal {
	if g.Sight != nil {
		g.Sight = new(copyMover(*g.Sight))
	}
	return g
}

// Place returns where an agent is meant to stand: its slot in a formation on the
// march, its place about a goal, or its post. It is false if it has none now, as
// on the way to a goal, or while its formation files through a narrow way.
func (c *Crowd) Place(id ID) (geom.Vec, bool) {
	if a := c.find(id); a != nil && a.stage != underControl && (a.placing == placed || a.placing == inRank) {
		return a.place, true
	}
	return geom.Vec{}, false
}

// AppendRoute appends the points that an agent has yet to pass, for drawing.
// There are none if it is at rest, steered, waits for a route, or is not in the crowd.
func (c *Crowd) AppendRoute(points []geom.Vec, id ID) []geom.Vec {
	a := c.find(id)
	if a == nil || !a.showsRoute() {
		return points
	}
	return a.route.Append(points)
}

// AppendRouteDecks appends the deck of each of those points: of the leg that leaves it, as in a [gridless.Path].
func (c *Crowd) AppendRouteDecks(decks []collider.ID, id ID) []collider.ID {
	if a := c.find(id); a != nil && a.showsRoute() {
		for i := a.route.Next; i <= a.route.Last+1; i++ {
			decks = append(decks, a.ground().DeckOf(a.route.Spot(i).Sheet))
		}
	}
	return decks
}

func (a *agent) showsRoute() bool {
	return a.mode != resting && a.stage != underControl && a.basis != noBasis
}

// AppendInCircle appends the agents whose bodies touch a circle, in the order of Bodies.
// The circle is in plan, and takes in every deck. One on a link touches nothing.
func (c *Crowd) AppendInCircle(ids []ID, centre geom.Vec, radius float64) []ID {
	if !(radius >= 0) {
		return ids
	}
	return c.appendNear(ids, geom.Rect{Min: centre, Max: centre}, radius)
}

// AppendInRect appends the agents whose bodies touch a rectangle, in the order of
// Bodies. Min and Max may be any two opposite corners.
func (c *Crowd) AppendInRect(ids []ID, r geom.Rect) []ID {
	return c.appendNear(ids, geom.BoundsOf(r.Min, r.Max), 0)
}

func (c *Crowd) appendNear(ids []ID, r geom.Rect, margin float64) []ID {
	// All agents are within the bounds, and the index can't number a cell that is far outside them.
	bounds, first := c.world.Bounds(), len(ids)
	window := geom.Rect{Min: bounds.Nearest(r.Grow(margin).Min), Max: bounds.Nearest(r.Grow(margin).Max)}
	c.everyone.Each(c.bodies, proximity.Disc{At: window.Center(), Radius: window.Diagonal() / 2}, c.glideReach, func(slot int32) bool {
		a := &c.agents[slot]
		if at := a.seenAt(); a.mode != absent && a.transit.link == noLink && at.Dist(r.Nearest(at)) <= margin+a.Radius {
			ids = append(ids, a.id)
		}
		return true
	})
	slices.SortFunc(ids[first:], func(a, b ID) int { return cmp.Compare(a.slot, b.slot) })
	return ids[:first+len(slices.Compact(ids[first:]))]
}

// Stats counts a crowd's planning since it was made.
type Stats struct {
	// Plans is the number of routes given to agents, and Replans that of those
	// which replaced one to the same goal.
	Plans, Replans int
	// Planning is the time taken by them, and by syncing the planners.
	Planning time.Duration
	// Searches is the number of queries put to planners. One serves many agents.
	Searches int
	// Work is the planning done, as Config.WorkPerStep counts it.
	Work int64
}

// Stats returns how much planning the crowd has done.
func (c *Crowd) Stats() Stats {
	stats := c.stats
	stats.Searches, stats.Work = c.paths.Launched, c.paths.Work
	return stats
}
