package crowd

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

var noLink collider.ID

// A transit is a straight move that heeds nobody, from where an agent is seen to its at.
type transit struct {
	link         collider.ID
	at, velocity geom.Vec
	height       float64
	seconds      float64 // that it has yet to take
	waited       float64 // the beats for which a rider has found no room to get off
}

// An exit is the end of a link at which a rider waits for room.
type exit struct {
	proximity.Presence
	link     collider.ID
	priority priority
	waited   float64
}

// board starts the ride on the link at the agent's target, unless riders are held up at its other end.
func (c *Crowd) board(a *agent) {
	r := &a.route
	if a.mode != walking || !r.IsLink(r.Next) {
		return
	}
	from, to := &r.Corridor.Stops[r.Next], &r.Corridor.Stops[r.Next+1]
	if math.IsInf(a.ground().Fare(from.Link, from.Spot, to.Spot), 1) {
		c.lose(a, c.version)
		return
	}
	if slices.ContainsFunc(c.exits, func(e exit) bool {
		return e.link == from.Link && e.waited > boardingBeats && e.At.Dist(to.At) < e.Radius
	}) {
		return
	}
	c.ride(a, from.Link, from.Spot, to.Spot)
	r.HeadFor(r.Next + 1)
	a.makeHeadway()
}

// ride takes as long as its link says, or else as a walk of the same cost.
func (c *Crowd) ride(a *agent, id collider.ID, from, to ground.Spot) {
	link, _ := c.world.Link(id)
	seconds := cmp.Or(link.Seconds, a.ground().Fare(id, from, to)/a.topSpeed) + a.At.Dist(from.At)/a.topSpeed
	a.transit = transit{link: id, at: a.At, height: a.height(), seconds: seconds}
	if way := to.At.Sub(a.At).Unit(); a.turnRate == 0 && way != (geom.Vec{}) {
		a.facing = way
	}
	c.setDown(a, to, riding)
	c.report(a, Event{Kind: TookLink, Link: id})
}

// boardingReach is how near, in radii, a steered agent must be to the end of a link.
const boardingReach = 4

// TakeLink puts an agent, such as a hero who is steered, on a link whose end it is within four radii of.
// It keeps its order. The result is false, and nothing changes, if it is not there, or may not take the link.
func (c *Crowd) TakeLink(id ID, link collider.ID) (bool, error) {
	if err := c.checkIDs(id); err != nil {
		return false, err
	}
	ends, ok := c.World().Link(link)
	if !ok {
		return false, fmt.Errorf("crowd: %w: %v is no link of the crowd's world", collider.ErrStale, link)
	}
	a := &c.agents[id.slot]
	if a.mode > steered || a.topSpeed == 0 || min(a.At.Dist(ends.From), a.At.Dist(ends.To)) > boardingReach*a.Radius {
		return false, nil
	}
	c.takeInAt(ends.From)
	c.takeInAt(ends.To)
	g := a.ground()
	from, to := ground.Spot{At: ends.From, Sheet: g.SheetOf(ends.FromDeck)}, ground.Spot{At: ends.To, Sheet: g.SheetOf(ends.ToDeck)}
	isAt := func(end ground.Spot) bool { return a.At.Dist(end.At) <= boardingReach*a.Radius && g.Leads(a.At, end) }
	if !ends.OneWay && isAt(to) && (!isAt(from) || a.At.Dist(to.At) < a.At.Dist(from.At)) {
		from, to = to, from
	}
	if a.mode > steered || !isAt(from) || math.IsInf(g.Fare(link, from, to), 1) {
		return false, nil
	}
	if a.barsTheWay() {
		c.openings++
	}
	c.ride(a, link, from, to)
	c.reroute(a)
	c.touch(a)
	return true, nil
}

// carry takes an agent that is not on its feet through a tick.
func (c *Crowd) carry(a *agent, dt float64) {
	if a.mode == crammed {
		c.retryCrammed(a)
		return
	}
	t := &a.transit
	from, height := t.at, a.ground().Height(a.At)
	if t.seconds > dt {
		t.at = t.at.Lerp(a.At, dt/t.seconds)
		t.height += float64((height - t.height) * (dt / t.seconds))
		t.seconds -= dt
	} else {
		t.at, t.height, t.seconds = a.At, height, 0
	}
	t.velocity = t.at.Sub(from).Scale(1 / dt)
	c.noteGlide(a)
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
		reach := min(landingReach+float64(t.waited/landingBeats), farthestLanding) * a.Radius
		if rooms := c.roomsAbout(a.occupant(), a.At, 1, reach); len(rooms) > 0 {
			room := rooms[0]
			if c.glide(a, room, t.at.Dist(room)/a.speed); a.group.isIdle() || !a.ground().Holds(a.route.Spot(a.route.Next)) {
				c.reroute(a)
			}
			return
		}
	}
	t.waited += dt / a.beat(dt)
	// The room that it asks for grows, in case those nearest can't move.
	radius := min(1+float64(t.waited/landingBeats/4), landingReach+1) * a.Radius
	for i := range c.blocked {
		if e := &c.blocked[i]; e.link == t.link && e.At.Dist(a.At) < e.Radius {
			e.Radius, e.waited = max(e.Radius, radius), max(e.waited, t.waited)
			return
		}
	}
	room := a.Presence()
	room.Radius = radius
	c.blocked = append(c.blocked, exit{room, t.link, priority{rank: exitRank, owner: a.id.slot}, t.waited})
}

// listExitDuties has an agent step off any exit at which a rider waits.
func (w *worker) listExitDuties(a *agent) {
	for i := range w.exits {
		e := &w.exits[i]
		if e.At.Dist(a.At) > 4*(e.Radius+a.Radius) || !w.index.Meets(e.Presence, a.Presence()) {
			continue
		}
		away := a.At.Sub(e.At)
		short := float64(passingRoom*(a.Radius+e.Radius)) - away.Len()
		if short < -a.Radius || !w.obeys(ruleClearExit) {
			continue
		}
		if away == (geom.Vec{}) {
			away = a.facing
		}
		least := min(a.speed, short*a.speed/(queueGap*a.Radius))
		w.addDuty(duty{HalfPlane: orca.HalfPlane{Normal: away.Unit(), Least: least}, priority: &e.priority})
	}
}
