package crowd

import (
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/geom"
)

// A transit is a straight move that heeds nobody, from where an agent is seen to its at.
type transit struct {
	link         collider.ID
	at, velocity geom.Vec
	seconds      float64 // that it has yet to take
	waited       float64 // the beats for which a rider has found no room to get off
}

// An exit is the end of a link at which a rider waits for room.
type exit struct {
	disc
	link     collider.ID
	priority priority
	waited   float64
}

// board starts the ride on the link at the agent's target, unless riders are
// held up at its other end. It takes as long as a walk of the same cost.
func (c *Crowd) board(a *agent) {
	r := &a.route
	if a.mode != walking || !r.isLink(r.next) {
		return
	}
	from, to := &r.corridor.stops[r.next], &r.corridor.stops[r.next+1]
	cost := c.legCost(a.class, from, to, r.need >= needMending)
	if !isSize(cost) {
		r.ask(needMending)
		return
	}
	if slices.ContainsFunc(c.exits, func(e exit) bool {
		return e.link == from.link && e.waited > boardingBeats && e.at.Dist(to.at) < e.radius
	}) {
		return
	}
	a.transit = transit{link: from.link, at: a.at, seconds: (cost + a.at.Dist(from.at)) / a.topSpeed}
	a.mode, a.at, a.velocity, a.queue = riding, to.at, geom.Vec{}, queuing{}
	if way := a.at.Sub(a.transit.at).Unit(); a.turnRate == 0 && way != (geom.Vec{}) {
		a.facing = way
	}
	r.headFor(r.next + 1)
	a.makeHeadway()
	c.report(a, Event{Kind: TookLink, Link: from.link})
}

// carry takes an agent that is not on its feet through a tick.
func (c *Crowd) carry(a *agent, dt float64) {
	if a.mode == crammed {
		c.retryCrammed(a)
		return
	}
	t := &a.transit
	from := t.at
	if t.seconds > dt {
		t.at = t.at.Lerp(a.at, dt/t.seconds)
		t.seconds -= dt
	} else {
		t.at, t.seconds = a.at, 0
	}
	t.velocity = t.at.Sub(from).Scale(1 / dt)
	if t.seconds == 0 && a.mode == riding {
		c.alight(a, dt)
	}
	if t.seconds == 0 && a.mode == gliding {
		c.leaveLink(a)
		a.mode, a.transit = a.footMode(), transit{}
	}
}

// leaveLink tells that a ride is over, if the agent was on one.
func (c *Crowd) leaveLink(a *agent) {
	if a.transit.link != noLink {
		c.report(a, Event{Kind: LeftLink, Link: a.transit.link})
		a.transit.link = noLink
	}
}

// alight gives a rider room near the end of its link. It is on the link until it has come there.
func (c *Crowd) alight(a *agent, dt float64) {
	t := &a.transit
	if t.waited == 0 || c.isDue(a, 4) {
		reach := min(landingReach+float64(t.waited/landingBeats), farthestLanding) * a.radius
		if rooms := c.roomsAbout(a.class, a.at, 1, reach); len(rooms) > 0 {
			room := rooms[0]
			if c.glide(a, room, t.at.Dist(room)/a.speed); a.group.isIdle() {
				c.reroute(a)
			}
			return
		}
	}
	t.waited += dt / a.beat(dt)
	// The room that it asks for grows, in case those nearest can't move.
	radius := min(1+float64(t.waited/landingBeats/4), landingReach+1) * a.radius
	for i := range c.blocked {
		if e := &c.blocked[i]; e.link == t.link && e.at.Dist(a.at) < e.radius {
			e.radius, e.waited = max(e.radius, radius), max(e.waited, t.waited)
			return
		}
	}
	c.blocked = append(c.blocked, exit{disc{a.at, radius}, t.link, priority{rank: exitRank, owner: a.id.slot}, t.waited})
}

// listExitDuties has an agent step off any exit at which a rider waits.
func (w *worker) listExitDuties(a *agent) {
	for i := range w.exits {
		e := &w.exits[i]
		away := a.at.Sub(e.at)
		short := float64(passingRoom*(a.radius+e.radius)) - away.Len()
		if short < -a.radius || !w.obeys(ruleClearExit) {
			continue
		}
		if away == (geom.Vec{}) {
			away = a.facing
		}
		least := min(a.speed, short*a.speed/(queueGap*a.radius))
		w.addDuty(duty{HalfPlane: orca.HalfPlane{Normal: away.Unit(), Least: least}, priority: &e.priority})
	}
}
