package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/geom"
)

// Where two can't pass, being pushed away is too weak a rule: the push fades along
// a file, and ends in the outer corner of the first bend. There an agent walks
// ahead of the priority's owner, on the owner's way, until there is room beside it.

// backOut changes a duty to one that leads out of a narrow passage, if a is in one.
func (w *worker) backOut(a *agent, d *duty) {
	if w.here.Clearance >= a.Radius+w.index.Largest() {
		return
	}
	n, owner := d.to, &w.agents[d.priority.owner]
	// It is the owner who must get by, whoever passes the push on.
	width := float64(2 * max(n.Radius, w.figures[d.priority.owner].Radius))
	radii := a.Radius + float64(width/2)
	// Only one who comes at it, at more than a creep, drives it. One with nowhere to
	// go, or before a giant, doesn't try a tight squeeze, in which it might be wedged.
	creep, margin := n.speed/20, 0.0
	if a.stage == arrived || width >= 2*giantRatio*a.Radius {
		creep, margin = 0, a.Radius/2
	}
	if width >= 2*giantRatio*a.Radius {
		margin = 2 * a.Radius
	}
	if w.here.Clearance >= radii {
		return
	}
	if out, wedged := w.wayOutOfWedge(a, n); wedged {
		a.behave(backingOut, backingOutBeats)
		d.HalfPlane = orca.HalfPlane{Normal: out, Least: min(a.speed, n.speed)}
		return
	}
	if d.push.Dot(n.toward) >= -creep {
		return
	}
	along := d.push.Unit()
	if math.Abs(along.Cross(n.toward))*n.dist >= radii+margin {
		return
	}
	if w.widthAcross(a, along, width+margin) < width+margin {
		a.behave(backingOut, backingOutBeats)
	}
	// If that way has got it nowhere, a step straight back may yet let the other by.
	if a.conduct != backingOut || a.revolts > 0 && a.cornered > corneredBeats/2*float64(a.revolts) {
		return
	}
	if d.priority.rank < steeredRank {
		var room [2]corridor.Stop
		stops := owner.route.Trail(&room)
		leg, foot := corridor.NearestLeg(stops, a.At)
		ahead := corridor.WalkOn(stops[leg:], foot, 2*a.Radius)
		way := ahead.Sub(a.At).Unit()
		if margin > 0 && a.ground().CanWalk(a.At, a.At.Add(ahead.Sub(foot))) {
			way = ahead.Sub(foot).Unit() // abreast of the others, and not all into one file
		}
		if foot.Dist(a.At) < radii && ahead.Dist(foot) > a.Radius && way.Dot(along) > 0.2 {
			if (a.stage == arrived || a.heading.Dot(along) < 0) && a.hasNiche(stops, foot, ahead.Sub(foot).Unit(), radii) {
				return
			}
			along = way
		}
	}
	haste := min(1, 2-2*n.gap/(yieldingGap*a.Radius))
	speed := min(a.speed, n.speed)
	// One who eases into its place needs no more room than that. At full speed the file would be thrown off its own places.
	if f := &w.figures[d.priority.owner]; f.placed {
		speed = min(speed, f.intent.Len())
	}
	d.HalfPlane = orca.HalfPlane{Normal: along, Least: haste * speed}
}

// wayOutOfWedge returns the way back for an agent that is stuck abreast of one who goes the other
// way, where the two all but fit. Neither then comes at the other, so no push would part them.
func (w *worker) wayOutOfWedge(a *agent, n *neighbour) (geom.Vec, bool) {
	hair := float64(a.Radius / 16)
	if a.pace >= wedgedPace || n.pace >= wedgedPace || n.gap >= hair {
		return geom.Vec{}, false
	}
	out, width := n.toward.Perp(), float64(2*n.Radius)+hair
	if out.Dot(n.heading) < 0 {
		out = out.Scale(-1)
	}
	return out, a.heading.Dot(out) < 0 && w.widthAcross(a, out, width) < width
}

// hasNiche reports whether the agent can get to room beside another's way, at a point of that.
func (a *agent) hasNiche(stops []corridor.Stop, foot, way geom.Vec, radii float64) bool {
	side := way.Perp().Scale(passingRoom * radii)
	for _, niche := range [...]geom.Vec{foot.Add(side), foot.Sub(side)} {
		if _, passed := corridor.NearestLeg(stops, niche); passed.Dist(niche) > radii && a.ground().CanWalk(a.At, niche) {
			return true
		}
	}
	return false
}

// widthAcross returns how far the agent's centre can move across a unit vector,
// from wall to wall, or at least enough.
func (w *worker) widthAcross(a *agent, along geom.Vec, enough float64) float64 {
	g, side := a.ground(), along.Perp().Scale(enough)
	at, wall, blocked := w.here.Cast(a.At.Add(side))
	if !blocked {
		if at, wall, blocked = w.here.Cast(a.At.Sub(side)); !blocked {
			return enough
		}
	}
	if other, _, blocked := g.After(a.At, at).Cast(at, at.Add(wall.B.Sub(wall.A).Unit().Perp().Scale(enough))); blocked {
		return other.Dist(at)
	}
	return math.Inf(1)
}
