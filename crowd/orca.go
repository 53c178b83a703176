package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// How far ahead a collision is avoided, in beats: as a rule, and where the two
// mean to come close.
const (
	horizonBeats      = 6.0
	closeHorizonBeats = 1.0
)

// escape returns the least change to the relative velocity v of two discs that
// puts it on the edge of their velocity obstacle, and the outward normal there.
// The obstacle is the velocities that make them touch within 1/urgency seconds:
// a cone from the origin, cut off by a circle. The change is along the normal.
func escape(n *neighbour, radii float64, v geom.Vec, urgency float64) (normal geom.Vec, change float64) {
	fromCutOff := v.Sub(n.toward.Scale(n.dist * urgency))
	sin := min(1, radii/n.dist)
	if ahead := fromCutOff.Dot(n.toward); ahead < 0 && ahead*ahead > sin*sin*fromCutOff.Dot(fromCutOff) {
		length := fromCutOff.Len()
		return fromCutOff.Scale(1 / length), float64(radii*urgency) - length
	}
	cos := math.Copysign(math.Sqrt(1-float64(sin*sin)), n.toward.Cross(v))
	normal = n.toward.Perp().Scale(cos).Sub(n.toward.Scale(sin))
	return normal, -v.Dot(normal)
}

// avoid returns the velocity nearest to its intent that keeps a clear of walls and neighbours.
//
// ORCA's half-planes can contradict each other in a throng, so they are only
// advice. What makes overlap impossible is a harder limit: in one tick, nobody
// closes more than half of any gap.
func (w *worker) avoid(a *agent) geom.Vec {
	w.planes = w.planes[:maxWalls]
	for i := range w.near {
		n := &w.near[i]
		closing := max(0, n.gap) / (2 * w.dt)
		if closing >= a.speed {
			break
		}
		w.planes = append(w.planes, halfPlane{n.toward.Scale(-1), -closing})
	}
	hard := len(w.planes)
	for i := range w.duties {
		w.planes = append(w.planes, w.duties[i].halfPlane)
	}
	for i := range w.near[:min(len(w.near), heeded)] {
		n := &w.near[i]
		radii, share, beats := a.radius+n.radius, 0.5, closeHorizonBeats
		if n.resting || n.fixed {
			share = 1
		} else if n.velocity.Dot(a.velocity) < 0.7*a.speed*n.speed*a.pace*n.pace {
			beats += float64((horizonBeats - closeHorizonBeats) * min(a.pace, n.pace))
		}
		urgency := min((a.speed+n.speed)/(beats*radii), 0.5/w.dt)
		normal, change := escape(n, radii, a.velocity.Sub(n.velocity), urgency)
		if least := a.velocity.Dot(normal) + float64(share*change); least > -a.speed {
			w.planes = append(w.planes, halfPlane{normal, least})
		}
	}
	return w.solve(a, hard, a.intent)
}

// keepRight turns the wish a little to the right if someone comes the other way.
// That breaks the symmetry in which both would only brake, and sorts streams into lanes.
func (w *worker) keepRight(a *agent, wish geom.Vec) geom.Vec {
	for i := range w.near {
		n := &w.near[i]
		if n.heading.Dot(a.heading) < -0.5 && n.toward.Dot(a.heading) > 0 && math.Abs(n.toward.Cross(a.heading))*n.dist < a.radius+n.radius {
			return wish.Add(wish.Perp().Scale(1.2 - a.pace)).Unit().Scale(wish.Len())
		}
	}
	return wish
}
