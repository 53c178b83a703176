package crowd

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A push is what is left of all that an agent has been pushed by.
type push struct {
	left    geom.Vec
	seconds float64
	// If it moved the agent in the last tick, own is the velocity that the agent had without it.
	wasActive bool
	own       geom.Vec
}

func (p *push) isActive() bool { return p.left != geom.Vec{} }

func (p *push) velocity() geom.Vec {
	if p.seconds == 0 {
		return geom.Vec{}
	}
	return p.left.Scale(1 / p.seconds)
}

// Push moves agents by a vector, evenly over some seconds, or with 0 within the next Step:
// a knock-back, a blast, a conveyor. They slide along walls and bodies, and what those stop is
// lost. Pushes add up. An agent keeps its order, and one that was at rest goes back afterward.
// One on a link is not pushed.
func (c *Crowd) Push(by geom.Vec, seconds float64, ids ...ID) error {
	if err := c.checkIDs(ids...); err != nil {
		return err
	}
	if !by.IsFinite() || !isSize(seconds) {
		return fmt.Errorf("crowd: the push is by %v in %g s; both must be finite, and the time 0 or more", by, seconds)
	}
	if most := c.world.Bounds().Diagonal(); by.Len() > most {
		by = direction(by).Scale(most)
	}
	for _, id := range ids {
		a := &c.agents[id.slot]
		if a.mode > steered || by == (geom.Vec{}) {
			continue
		}
		a.push.left, a.push.seconds = a.push.left.Add(by), max(a.push.seconds, seconds)
		if a.push.seconds < shortestStep {
			a.push.seconds, c.untimed = 0, append(c.untimed, id)
		}
		a.noteFastest()
		c.stir(a)
		c.touch(a)
	}
	return nil
}

// timePushes spreads those that have no time of their own over a Step.
func (c *Crowd) timePushes(dt float64) {
	for _, id := range c.untimed {
		if a := c.find(id); a != nil && a.push.isActive() && a.push.seconds == 0 {
			a.push.seconds = dt
			a.noteFastest()
		}
	}
	c.untimed = c.untimed[:0]
}

// secure ends the move of an agent that set out from a point: it adds any push, and keeps the rule of half the gap.
//
// By that rule alone, nobody could go faster than half of the gap to the one ahead allows in a tick. So
// one who presses counts on those ahead to go on. It takes the safe step here, and closeUp sees about the rest.
func (w *worker) secure(a *agent, from geom.Vec) {
	p := &a.push
	p.wasActive = p.isActive()
	if !w.presses {
		return
	}
	if p.wasActive {
		p.own, a.At, p.seconds = a.Velocity, from, max(p.seconds, w.dt)
		v := p.own.Add(p.velocity())
		w.walls, w.passable, w.fastest, w.goesAnywhere = 0, geom.Vec{}, v.Len(), true
		a.Velocity = w.solve(a, w.listContacts(), v)
		a.At, a.route.InSight = from.Add(a.Velocity.Scale(w.dt)), false
		if p.seconds -= w.dt; p.seconds > w.dt/1e6 {
			p.left = p.left.Scale(p.seconds / (p.seconds + w.dt))
		} else {
			p.left, p.seconds = geom.Vec{}, 0
		}
	}
	wish := a.Velocity
	if !slices.ContainsFunc(w.near, func(n neighbour) bool { return 2*wish.Dot(n.toward)*w.dt > max(0, n.gap) }) {
		return
	}
	a.wish, a.wished = wish, ground.Spot{At: a.At, Sheet: a.ground().SheetAfter(from, a.At)}
	a.At, w.presses, w.isHeldBack = from, false, true
	// Along the nearest of eight directions, which those of one throng mostly share.
	way := wish.Unit().Scale(1.3)
	a.behind = -from.Dot(geom.V(math.Round(way.X), math.Round(way.Y)))
	a.Velocity = w.solve(a, w.listContacts(), wish)
	a.At = from.Add(a.Velocity.Scale(w.dt))
	w.pressers = append(w.pressers, a)
}

// mostPasses bounds the passes of closeUp. One is enough where all go the same way.
const mostPasses = 4

// closeUp gives those who press the rest of their steps, the foremost first, wherever the room is free by now.
func (c *Crowd) closeUp(dt float64) {
	rest := c.pressing
	slices.SortFunc(rest, func(a, b *agent) int { return cmp.Or(cmp.Compare(a.behind, b.behind), int(a.id.slot-b.id.slot)) })
	for range mostPasses {
		rest = slices.DeleteFunc(rest, func(a *agent) bool {
			room := a.Presence()
			room.At, room.Sheet = a.wished.At, a.wished.Sheet
			free := c.index.IsFree(c.bodies, room, a.id.slot, 2*c.speedLimit*dt)
			if free {
				a.At, a.Sheet, a.Velocity = room.At, room.Sheet, a.wish
			}
			return free
		})
		slices.Reverse(rest)
	}
	for _, a := range rest {
		c.alarms[a.id.slot] = min(c.alarms[a.id.slot], c.now) // it may coast only as it wished
	}
}
