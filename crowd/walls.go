package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// maxWalls is the room at the front of worker.planes for walls.
const maxWalls = 4

// solve returns the velocity nearest to wish that the worker's half-planes
// allow, of which those before hard can't be struck out, and that takes a through
// no wall. A wall becomes a half-plane only once it is hit: so an agent rounds a
// corner at full speed, and can use a gap that it only just fits.
func (w *worker) solve(a *agent, hard int, wish geom.Vec) geom.Vec {
	for {
		first := maxWalls - w.walls
		v := nearestAllowed(w.planes[first:], hard-first, wish, a.speed)
		wall, hit := w.wallInWay(a, v)
		if !hit {
			return v
		}
		if a.grazing = true; w.walls == maxWalls {
			return geom.Vec{}
		}
		w.walls++
		w.planes[first-1] = wall
	}
}

func (w *worker) wallInWay(a *agent, v geom.Vec) (halfPlane, bool) {
	space, to := a.build.space, a.at.Add(v.Scale(w.dt))
	if a.clearance <= a.speed*w.dt {
		if hit, ok := space.Raycast(a.at, to); ok {
			wall := hit.Wall.Segment()
			normal := wall.B.Sub(wall.A).Perp().Unit()
			return halfPlane{normal, wall.A.Sub(a.at).Dot(normal) / w.dt}, true
		}
	}
	if a.rules.Forbids() && a.mayStand(a.at) && math.IsInf(space.Cost(a.at, to, a.rules), 1) {
		return halfPlane{normal: a.awayFromForbidden(to.Sub(a.at))}, true
	}
	return halfPlane{}, false
}

// mayStand reports whether p is on ground that the agent's rules allow.
func (a *agent) mayStand(p geom.Vec) bool { return !math.IsInf(a.build.space.CostAt(p, a.rules), 1) }

// awayFromForbidden returns a normal that turns a step aside from the forbidden
// ground that it would enter, by the least of a few angles that will do.
func (a *agent) awayFromForbidden(step geom.Vec) geom.Vec {
	for _, degrees := range [...]float64{5, -5, 15, -15, 30, -30, 50, -50, 70, -70, 85, -85} {
		if turned := step.Turn(degrees); !math.IsInf(a.build.space.Cost(a.at, a.at.Add(turned), a.rules), 1) {
			return turned.Perp().Unit().Scale(math.Copysign(1, degrees))
		}
	}
	return step.Unit().Scale(-1)
}

// measureClearance finds how far a can go without minding walls.
func (w *worker) measureClearance(a *agent) {
	a.clearance = 24 * a.speed * w.dt
	w.wallsNear = a.build.space.AppendWalls(w.wallsNear[:0], geom.Rect{Min: a.at, Max: a.at}.Grow(a.clearance))
	for _, wall := range w.wallsNear {
		a.clearance = min(a.clearance, wall.Segment().Dist(a.at))
	}
}
