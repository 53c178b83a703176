package crowd

import (
	"github.com/gridless/gridless/geom"
)

// A dodge is a short dash across a pusher's front, to where there is room: into a
// niche, or round the bend of a corridor. Only moving away would end in a corner.
type dodge struct {
	to    geom.Vec
	due   float64 // of its claim meanwhile, which is just better than the pusher's
	beats float64 // the time left for it
	// hemmedIn is the time for which the agent remembers that it had no room to let the pusher by.
	hemmedIn float64
}

// considerDodge starts a dodge if a wall keeps the agent from stepping aside, and
// the other side is open.
func (a *agent) considerDodge(d *duty) {
	n, space := d.to, a.build.space
	side := d.push.Perp().Unit()
	offset := -n.toward.Dot(side) * n.dist
	if offset < 0 {
		side, offset = side.Scale(-1), -offset
	}
	radii := a.radius + n.radius
	if offset > 0.9*radii {
		return
	}
	wall, blocked := space.Raycast(a.at, a.at.Add(side.Scale(radii-offset)))
	if !blocked || wall.Normal.Dot(side) > -0.7 {
		return
	}
	if !space.Clear(wall.Point, wall.Point.Add(wall.Normal.Scale(2*n.radius))) {
		a.dodge.hemmedIn = 8
		return
	}
	if a.dodge.hemmedIn <= 0 {
		return
	}
	width := float64(1.05*radii) + max(0, n.toward.Dot(wall.Normal)*n.dist)
	if to := a.at.Add(wall.Normal.Scale(width)); a.canWalk(a.at, to) {
		a.dodge = dodge{to, d.claim.due - wayWeight*a.radius/n.speed, 4 + 2*width/a.radius, 0}
	}
}

// followDodge returns the wish of an agent that is dodging, and ends the dodge in time.
func (w *worker) followDodge(a *agent) geom.Vec {
	way := a.dodge.to.Sub(a.at)
	a.dodge.beats -= w.beats
	a.deference = 2
	if way.Len() <= a.speed*w.dt {
		a.dodge.beats = 0
		return way.Scale(1 / w.dt)
	}
	return way.Unit().Scale(a.speed)
}
