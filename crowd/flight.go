package crowd

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A flight is a straight move that heeds nobody: the ride on a link, or the way
// to a place that is being kept for the agent, which is then its position as
// far as others are concerned.
type flight struct {
	active       bool
	link         collider.ID
	at, to       geom.Vec
	velocity     geom.Vec
	secondsToFly float64
}

// takesRoom is false for a vacant slot, and for an agent on a link.
func (a *agent) takesRoom() bool {
	return a.id.serial != 0 && (!a.flight.active || a.flight.link == collider.ID{})
}

// board starts the ride on the link at the next stop. It takes as long as a
// walk of the same cost.
func (a *agent) board() {
	r := &a.route
	id := r.stops[r.next].link
	link, ok := a.build.space.Snapshot().Link(id)
	if !ok {
		r.ask(needsMending)
		return
	}
	r.headFor(r.next + 1)
	cost := a.at.Dist(r.stops[r.next-1].at) + a.rules.Price(link.Kind, link.Price())
	a.flight = flight{active: true, link: id, at: a.at, to: r.target, secondsToFly: cost / a.speed}
	a.velocity = geom.Vec{}
}

func (c *Crowd) fly(a *agent, dt float64) {
	f := &a.flight
	from := f.at
	if f.secondsToFly > dt {
		f.at = f.at.Lerp(f.to, dt/f.secondsToFly)
		f.secondsToFly -= dt
	} else {
		f.at, f.secondsToFly = f.to, 0
	}
	f.velocity = f.at.Sub(from).Scale(1 / dt)
	switch {
	case f.secondsToFly > 0:
	case a.takesRoom():
		*f = flight{}
	default:
		c.alight(a)
	}
}

// alight takes an agent off the end of its link, as soon as there is room near it.
func (c *Crowd) alight(a *agent) {
	for room := range c.roomsAbout(a.flight.at, a, 6*a.radius) {
		c.moveTo(a, room, a.flight.at.Dist(room)/a.speed)
		return
	}
}

// moveTo gives an agent a new place, and has it seen to go there.
func (c *Crowd) moveTo(a *agent, room geom.Vec, seconds float64) {
	from := a.body().At
	a.at, a.velocity, a.intent, a.clearance = room, geom.Vec{}, geom.Vec{}, 0
	a.flight = flight{active: room != from, at: from, to: room, secondsToFly: seconds}
	c.index.add(a)
	if a.idle {
		c.halt(a)
	}
}
