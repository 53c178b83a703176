package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// mostTurns is how often an agent may find its side closed before it shoves.
const mostTurns = 2

// skirt turns a velocity past those in its way who stand, or go its way more slowly. ORCA sees
// them one by one, and would brake in the hollow between two; this follows the
// outline of a whole group. Where walls leave no way round, the agent shoves.
func (w *worker) skirt(a *agent, v geom.Vec) geom.Vec {
	if v == (geom.Vec{}) || !slices.ContainsFunc(w.near, func(n neighbour) bool { return n.stands || a.overtakes(&n) }) {
		return v
	}
	speed := v.Len()
	ahead, reach := v.Scale(1/speed), min(a.toGo(), farthestNeighbour*a.Radius)
	if a.placing == inRank {
		reach = farthestNeighbour * a.Radius
	}
	first := w.obstacleInWay(a, ahead, reach)
	if first == nil || a.walksUpTo(first) {
		return v
	}
	// No way round is longer than half a circle about the goal.
	if a.stalled > min(shoveBeats, 3*a.toGo()/a.Radius) && a.side != 0 || !w.obeys(ruleSkirt) {
		a.turns = mostTurns
	}
	if a.turns < mostTurns || first.fixed {
		right, rightOpen := w.wayPast(a, ahead, reach, 1)
		left, leftOpen := w.wayPast(a, ahead, reach, -1)
		if a.side == 0 {
			a.side = 1
			if !rightOpen || leftOpen && left.Dot(ahead) > right.Dot(ahead) {
				a.side = -1
			}
		} else if a.side > 0 && !rightOpen && leftOpen || a.side < 0 && !leftOpen && rightOpen {
			a.side, a.turns = -a.side, min(a.turns+1, mostTurns)
		}
		if a.behave(skirting, skirtingBeats); a.side > 0 && rightOpen {
			return right.Scale(speed)
		}
		if a.side < 0 && leftOpen {
			return left.Scale(speed)
		}
	}
	if first.stands && !first.fixed {
		a.behave(shoving, shovingBeats)
	}
	return v
}

// obstacleInWay returns the nearest such agent whom a would touch by going
// reach along a unit vector, or nil.
func (w *worker) obstacleInWay(a *agent, along geom.Vec, reach float64) *neighbour {
	for i := range w.near {
		n := &w.near[i]
		if ahead := n.toward.Dot(along) * n.dist; (n.stands || a.overtakes(n)) && ahead > 0 && ahead < reach &&
			math.Abs(n.toward.Cross(along))*n.dist < a.Radius+n.Radius && !a.dwarfs(n) {
			return n
		}
	}
	return nil
}

func (a *agent) overtakes(n *neighbour) bool {
	return n.topSpeed < overtakenSpeed*a.topSpeed && n.heading.Dot(a.heading) > 0.5 && a.placing < inFile && a.goalVelocity == geom.Vec{}
}

// passingRoom is the distance at which one means to pass another, as a share of their radii.
const passingRoom = 1.05

// wayPast turns a unit vector to one side until it clears all who stand, and
// reports whether that way is open.
func (w *worker) wayPast(a *agent, ahead geom.Vec, reach, side float64) (geom.Vec, bool) {
	along, dist := ahead, 0.0
	for range len(w.near) + 1 {
		n := w.obstacleInWay(a, along, reach)
		if n == nil {
			return along, dist < w.here.Clearance || a.ground().MayWalk(a.At, a.At.Add(along.Scale(dist)), a.route.Ceiling)
		}
		sin := min(1, passingRoom*(a.Radius+n.Radius)/n.dist)
		cos := math.Sqrt(1 - float64(sin*sin))
		along, dist = n.toward.Scale(cos).Add(n.toward.Perp().Scale(side*sin)), max(n.dist*cos, a.Radius/2)
		// It has turned nearly right round.
		if along.Dot(ahead) < -0.8 {
			break
		}
	}
	return ahead, false
}

// walksUpTo reports whether the agent has no need to go round one who stands: that
// is its quarry, or it may rest beside that one, or trade places with it.
func (a *agent) walksUpTo(n *neighbour) bool {
	if n.slot == a.group.goal.Chase.slot && a.group.goal.Chase.serial != 0 && a.placing != placed || a.mayTradeWith(n) {
		return true
	}
	return a.settlesBy(n) && a.wouldBeNearEnough(a.toGo()-n.gap)
}
