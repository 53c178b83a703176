package crowd

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// An Event is something that happened to an agent.
type Event struct {
	Kind  EventKind
	Agent ID
	// Reason is why it gave up.
	Reason Reason
	// Link is the link that it took or left.
	Link collider.ID
	// At is the goal that it passed: its To, or where its Target or its Chase is.
	At geom.Vec
}

// EventKind tells what an Event is.
type EventKind uint8

// The kinds of event.
const (
	// Reached: it has arrived. That is told once for an order, and for a chase each time that it catches up.
	Reached EventKind = iota + 1
	// GaveUp: it has become [Unreachable].
	GaveUp
	// TookLink and LeftLink: a ride has begun, or has ended.
	TookLink
	LeftLink
	// Passed: it has come to a goal of a queue or a patrol, and goes on to the next.
	Passed
)

// String returns "reached", "gave up", "took link", "left link" or "passed".
func (k EventKind) String() string {
	return nameOf(k, "EventKind", "none", "reached", "gave up", "took link", "left link", "passed")
}

// A Reason tells why an agent gave up.
type Reason uint8

// The reasons for giving up.
const (
	// NoWay: no route leads to the goal.
	NoWay Reason = iota + 1
	// TargetGone: the collider, the agent or the deck that was its goal has been removed.
	TargetGone
	// Blocked: other agents bar the way, and won't or can't make way.
	Blocked
	// NoRoom: others have taken all the ground that is within its goal's Range.
	NoRoom
	// Refused: its planner returned an error, as did that Step.
	Refused
)

// String returns "no way", "target gone", "blocked", "no room" or "refused".
func (r Reason) String() string {
	return nameOf(r, "Reason", "none", "no way", "target gone", "blocked", "no room", "refused")
}

// Events returns, in order, what happened in the last Step and since the one
// before it. The slice is the crowd's own, and is good until the next Step.
func (c *Crowd) Events() []Event { return c.events[:c.reported:c.reported] }

func (c *Crowd) report(a *agent, e Event) {
	e.Agent = a.id
	c.events = append(c.events, e)
}

// announce reports how an agent's order has turned out, unless that has been done.
func (c *Crowd) announce(a *agent) {
	switch {
	case a.announced:
		return
	case a.reason != 0:
		a.gaveUpAt = c.openings
		c.report(a, Event{Kind: GaveUp, Reason: a.reason})
	case a.itinerary.goesOn():
		c.report(a, Event{Kind: Passed, At: a.group.point})
	default:
		c.report(a, Event{Kind: Reached})
	}
	a.announced = true
}
