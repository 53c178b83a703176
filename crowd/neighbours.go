package crowd

import (
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// A figure is what others see of an agent. It is a copy from before the tick, so
// the order in which agents move makes no difference.
type figure struct {
	stance
	Velocity, pushed        geom.Vec
	Radius, speed, topSpeed float64
	slot, group             int32
	quarry                  int32 // the slot of the one whom it chases, or -1
	// resting is set if it means to stay, fixed if it makes way for nobody, and blocked if it has given up for such a one.
	resting, fixed, blocked bool
	// stands is set if it is resting or waits for a route, and so is to be walked round.
	stands, placed, steered bool
	// breaksOut is set while it is in the corner in which it has taken the right of way. Even its quarry must then make way.
	breaksOut bool
	// isWedged is set if it has long tried in vain to back out.
	isWedged bool
	// hasRetried is set once others have made it give up its present order, or its post.
	hasRetried bool
}

// publish shows an agent as it is now to the planners and to its neighbours.
func (c *Crowd) publish(a *agent) {
	c.show(a)
	if a.group.goal.Range > 0 {
		a.area()
	}
}

func (c *Crowd) show(a *agent) {
	c.ask(a)
	f := &c.figures[a.id.slot]
	f.copy(a)
	if f.quarry >= 0 {
		c.agents[f.quarry].isQuarry = true
	}
}

func (f *figure) copy(a *agent) {
	goal := &a.group.goal
	f.Velocity, f.speed, f.stance, f.pushed, f.placed = a.Velocity, a.speed, a.stance, a.push.velocity(), a.placing == placed
	f.Radius, f.topSpeed = a.Radius, a.topSpeed
	f.slot, f.group, f.quarry = a.id.slot, a.group.index, -1
	f.resting = a.mode == resting || a.topSpeed == 0 || a.mode == steered && a.Velocity == geom.Vec{} && a.command == geom.Vec{}
	f.stands = f.resting || a.awaitsRoute()
	f.fixed = a.mode > walking || a.topSpeed == 0 || a.mode == resting && a.holdsGround
	f.steered, f.blocked = a.mode == steered, a.reason == Blocked && a.barred
	if goal.Chase != (ID{}) && !a.group.gone {
		f.quarry = goal.Chase.slot
	}
	f.isWedged = a.conduct == backingOut && a.cornered > corneredBeats/2
	f.breaksOut, f.hasRetried = a.outbreak > 0 && a.At.Dist(a.corner) < 2*a.Radius, a.retries > 0
}

type neighbour struct {
	*figure
	toward    geom.Vec // the unit vector to it
	dist, gap float64  // between the centres, and between the rims
}

// look fills w.near, nearest first, with those whom the agent heeds within a gap, and all that it could touch in this tick.
func (w *worker) look(a *agent, within float64) {
	touch := 2 * max(a.Fastest, a.speed) * w.dt
	within = max(within, touch)
	w.near, w.lookedAsFar = w.near[:0], within
	for _, s := range w.lookout.Look(&w.index, a.Body, a.id.slot, within, touch) {
		e := w.index.Seen(s)
		f, offset := &w.figures[e.Slot], e.At.Sub(a.At)
		dist := offset.Len()
		w.near = append(w.near, neighbour{f, offset.Scale(1 / dist), dist, dist - e.Radius - a.Radius})
	}
	// In a throng the nearest are close by, and the next look need go no farther.
	a.neighbourRange = within + float64(a.Radius*float64(w.tick-a.thoughtAt))
	if len(w.near) >= proximity.Heeded {
		a.neighbourRange = w.near[proximity.Heeded-1].gap + float64(a.Radius/4)
	}
	a.neighbourRange = min(a.neighbourRange, max(farthestNeighbour*a.Radius, 4*touch))
}

// overlapsAny is true only after an edit, for one who was parted from another by a seam that has gone.
func (c *Crowd) overlapsAny(a *agent) bool {
	room := a.Presence()
	room.Radius *= 0.9999 // those who touch may overlap by a rounding
	return !c.index.IsFree(c.bodies, room, a.id.slot, 0)
}

// isFree reports whether an occupant would collide with nobody at a point.
func (c *Crowd) isFree(o occupant, at geom.Vec) bool {
	room := proximity.Presence{Disc: proximity.Disc{At: at, Radius: o.ground.Radius()}, Layers: o.layers, Sheet: o.ground.Sheet()}
	return c.index.IsFree(c.bodies, room, o.slot, 0)
}
