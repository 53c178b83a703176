package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// limits is what bounds the velocity of the agent in hand.
type limits struct {
	// planes begins with room for maxWalls walls, of which so many are in use, from the back.
	planes   []orca.HalfPlane
	walls    int
	passable geom.Vec // the last velocity that was found to take it through no wall
	fastest  float64
	// presses is set if it counts on those ahead to go on, and goesAnywhere if it doesn't keep off dear ground.
	presses, goesAnywhere bool
}

func (l *limits) begin(a *agent) {
	l.walls, l.passable, l.fastest = 0, geom.Vec{}, a.speed
	l.presses = a.placing == inRank || a.goalVelocity != geom.Vec{} || a.push.isActive()
	l.goesAnywhere = a.mode == steered || a.stalled > trespassBeats
}

// listContacts fills w.planes with what makes overlap impossible: in one tick,
// nobody closes more than half of any gap. It returns their number.
func (w *worker) listContacts() int {
	w.planes = w.planes[:maxWalls]
	perGap := 0.5 / w.dt
	for i := range w.near {
		n := &w.near[i]
		closing := float64(n.gap * perGap)
		if closing >= w.fastest {
			break
		}
		if closing < 0 {
			closing = 0
		}
		if w.presses {
			closing += max(0, n.Velocity.Dot(n.toward), n.pushed.Dot(n.toward))
		}
		w.planes = append(w.planes, orca.HalfPlane{Normal: n.toward.Scale(-1), Least: -closing})
	}
	return len(w.planes)
}

// avoid returns the velocity nearest to its intent that keeps a clear of walls and
// neighbours. ORCA's half-planes can contradict each other in a throng, so they
// are only advice, after contacts and duties.
func (w *worker) avoid(a *agent) geom.Vec {
	hard := w.listContacts()
	for i := range w.duties {
		w.planes = append(w.planes, w.duties[i].HalfPlane)
	}
	for i := range w.near[:min(len(w.near), proximity.Heeded)] {
		n := &w.near[i]
		if a.dwarfs(n) {
			continue
		}
		radii, share, beats := a.Radius+n.Radius, 0.5, closeHorizonBeats
		if n.stands || n.fixed {
			share = 1
		}
		// Those who go about the same way, within 45°, mean to come close.
		if !n.stands && n.Velocity.Dot(a.Velocity) < 0.7*a.speed*n.speed*a.pace*n.pace {
			pace := a.pace
			if n.pace < pace {
				pace = n.pace
			}
			beats += float64((horizonBeats - closeHorizonBeats) * pace)
		}
		urgency := (a.speed + n.speed) / (beats * radii)
		if urgency*w.dt > 0.5 {
			urgency = 0.5 / w.dt
		}
		// Neither as it goes nor as it means to does it come near to touching this one.
		theirs, safe := n.Velocity.Dot(n.toward), n.gap*urgency/2
		if a.Velocity.Dot(n.toward)-theirs < safe && a.intent.Dot(n.toward)-theirs < safe {
			continue
		}
		// Head on, the side is that of its intent, which keeps right.
		own := a.Velocity
		if n.Velocity.Dot(n.toward) < -0.99*n.speed && own.Dot(n.toward) > 0.99*a.speed {
			own = a.intent
		}
		normal, change := orca.Escape(n.toward, n.dist, radii, own.Sub(n.Velocity), urgency)
		if least := own.Dot(normal) + float64(share*change); least > -a.speed {
			w.planes = append(w.planes, orca.HalfPlane{Normal: normal, Least: least})
		}
	}
	return w.solve(a, hard, a.intent)
}

// dwarfs reports whether the agent is a giant to a neighbour that is to get out of its way.
func (a *agent) dwarfs(n *neighbour) bool {
	return a.Radius >= giantRatio*n.Radius && !n.fixed && n.standing.rank < a.standing.rank
}

// maxWalls is the room at the front of worker.planes for walls and borders.
const maxWalls = 4

// solve returns the velocity nearest to a preferred one that the worker's half-planes
// allow, of which those before hard can't be struck out, and that takes a through
// no wall. A wall becomes a half-plane only once it is hit: so an agent rounds a
// corner at full speed, and can use a gap that it only just fits.
func (w *worker) solve(a *agent, hard int, preferred geom.Vec) geom.Vec {
	for {
		first := maxWalls - w.walls
		v := orca.Solve(w.planes[first:], hard-first, preferred, w.fastest)
		if v == w.passable {
			return v
		}
		wall, hit := w.wallInWay(a, v)
		if !hit {
			w.passable = v
			return v
		}
		if a.grazing = true; w.walls == maxWalls {
			return geom.Vec{}
		}
		w.walls++
		w.planes[first-1] = wall
	}
}

// wallInWay returns the limit that a velocity would break: a wall, or the border of ground that the agent keeps off.
func (w *worker) wallInWay(a *agent, v geom.Vec) (orca.HalfPlane, bool) {
	g, to := a.ground(), a.At.Add(v.Scale(w.dt))
	if w.here.Clearance > w.fastest*w.dt || w.here.IsPlain(to) {
		return orca.HalfPlane{}, false
	}
	if _, wall, hit := w.here.Cast(to); hit {
		normal := wall.B.Sub(wall.A).Perp().Unit()
		return orca.HalfPlane{Normal: normal, Least: wall.A.Sub(a.At).Dot(normal) / w.dt}, true
	}
	if !g.Uneven {
		return orca.HalfPlane{}, false
	}
	hint := a.hint
	there := g.After(a.At, to).Stand(to, &hint)
	ceiling, price := a.ceiling(), there.Price()
	if w.goesAnywhere {
		ceiling = math.MaxFloat64
	} else if price > ceiling {
		ceiling = max(ceiling, min(w.here.Price(), math.MaxFloat64))
	}
	if price <= ceiling {
		if ceiling = math.MaxFloat64; !g.Forbids() || !math.IsInf(g.Toll(a.At, to), 1) && !g.LeavesForForbidden(a.At, to) {
			return orca.HalfPlane{}, false
		}
	}
	normal, dist, ok := g.Border(a.At, to, ceiling)
	if !ok {
		normal, dist = v.Unit().Scale(-1), 0
	}
	return orca.HalfPlane{Normal: normal, Least: -max(0, dist-g.Tolerance()) / w.dt}, true
}

// ceiling returns the price over which the agent keeps off ground: what its route crosses here, it may too.
func (a *agent) ceiling() float64 {
	r := &a.route
	if r.Next <= r.Last && a.At.Dist(r.Target) < 2*a.Radius {
		return max(a.ground().Dear, r.Ceiling, r.CeilingTo(r.Next+1))
	}
	return max(a.ground().Dear, r.Ceiling)
}
