package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// fruitlessBeats is how long an agent seeks a way round before it shoves through.
const fruitlessBeats = 48

// mostTurns is how often it may find its side closed before it does so.
const mostTurns = 2

// detour is an agent's memory of going round others who stand.
type detour struct {
	side  float64 // 1 for its right, -1 for its left, 0 while it is free to choose
	keep  float64 // the beats for which it keeps to that side once nobody is in the way
	spent float64 // the beats since it began
	turns int     // how often a wall has made it change sides
}

// goRound turns the wish past the agents at rest that are in its way. ORCA sees
// them one by one, and would lead into the hollow between two; this follows the
// outline of a whole group. Where walls leave no way round, the agent shoves.
func (w *worker) goRound(a *agent, wish geom.Vec) geom.Vec {
	d := &a.detour
	speed := wish.Len()
	if speed == 0 {
		return wish
	}
	ahead, reach := wish.Scale(1/speed), min(a.toGo(), farthestSight*a.radius)
	if first := w.standerInWay(a, ahead, reach); first == nil || a.walksUpTo(first) {
		if d.keep -= w.beats; d.keep <= 0 {
			*d = detour{}
		}
		return wish
	}
	d.keep = 8
	// No way round is longer than half a circle about the goal.
	if d.spent += w.beats; a.fruitless > min(fruitlessBeats, 3*a.toGo()/a.radius) && d.spent > 4 {
		d.turns = mostTurns
	}
	if d.turns < mostTurns {
		right, rightOpen := w.wayPast(a, ahead, reach, 1)
		left, leftOpen := w.wayPast(a, ahead, reach, -1)
		if d.side == 0 {
			d.side = 1
			if !rightOpen || leftOpen && left.Dot(ahead) > right.Dot(ahead) {
				d.side = -1
			}
		} else if d.side > 0 && !rightOpen && leftOpen || d.side < 0 && !leftOpen && rightOpen {
			d.side = -d.side
			d.turns++
		}
		if d.side > 0 && rightOpen {
			return right.Scale(speed)
		}
		if d.side < 0 && leftOpen {
			return left.Scale(speed)
		}
	}
	a.insists = 4
	return wish
}

// standerInWay returns the nearest agent at rest whom a would touch by going
// reach along a unit vector, or nil.
func (w *worker) standerInWay(a *agent, along geom.Vec, reach float64) *neighbour {
	for i := range w.near {
		n := &w.near[i]
		if ahead := n.toward.Dot(along) * n.dist; n.resting && ahead > 0 && ahead < reach &&
			math.Abs(n.toward.Cross(along))*n.dist < a.radius+n.radius {
			return n
		}
	}
	return nil
}

// wayPast turns a unit vector to one side until it clears all who stand, and
// reports whether that way is open.
func (w *worker) wayPast(a *agent, ahead geom.Vec, reach, side float64) (geom.Vec, bool) {
	along, dist := ahead, 0.0
	for range len(w.near) + 1 {
		n := w.standerInWay(a, along, reach)
		if n == nil {
			return along, a.canWalk(a.at, a.at.Add(along.Scale(dist)))
		}
		sin := min(1, 1.05*(a.radius+n.radius)/n.dist)
		cos := math.Sqrt(1 - float64(sin*sin))
		along, dist = n.toward.Scale(cos).Add(n.toward.Perp().Scale(side*sin)), max(n.dist*cos, a.radius/2)
		if along.Dot(ahead) < -0.8 {
			break
		}
	}
	return ahead, false
}

// walksUpTo reports whether the agent has no need to go round one who stands: it
// may rest beside that one, or trade places with it.
func (a *agent) walksUpTo(n *neighbour) bool {
	if n.placed && n.party == a.party && n.radius == a.radius {
		return true
	}
	return a.settlesBy(n) && a.isNearEnough(a.toGo()-n.gap)
}

// wriggle turns the wish of one who has long shoved in vain to either side by
// turns. Bodies can lock into an arch that a steady push only tightens.
func (a *agent) wriggle(wish geom.Vec) geom.Vec {
	if a.fruitless < 2*fruitlessBeats || a.deference > 0 || a.hasArrived {
		return wish
	}
	return wish.Turn([...]float64{60, 0, -60, 0, 150, 0}[int(a.fruitless/8)%6])
}
