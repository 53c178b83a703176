package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// feelGround finds the agent's footing, and sets its speed for the ground there.
func (w *worker) feelGround(a *agent) {
	w.here = a.ground().Stand(a.At, &a.hint)
	a.speed = cmp.Or(a.topSpeed, a.speed)
	if a.speedByTerrain && a.ground().Uneven {
		if speed := a.topSpeed / w.here.Price(); speed > 0 && speed <= math.MaxFloat32 {
			a.speed = speed
		}
	}
	w.fastest = a.speed
}

func (a *agent) noteFastest() {
	a.Fastest = a.speed
	if a.acceleration > 0 {
		a.Fastest = max(a.speed, a.Velocity.Len())
	}
	if a.push.isActive() {
		a.Fastest += a.push.velocity().Len()
	}
}

// obeyCommand moves an agent that is steered.
func (w *worker) obeyCommand(a *agent) {
	w.look(a, yieldingGap*a.Radius)
	a.intent = a.command
	if length := a.command.Len(); length > a.speed {
		a.intent = a.command.Scale(a.speed / length)
	}
	a.standing, a.inherited, a.heading, a.shoves = noPriority, noPriority, a.intent.Unit(), true
	if a.intent == (geom.Vec{}) && a.Velocity == a.intent {
		return
	}
	a.standing = priority{rank: steeredRank, owner: a.id.slot}
	w.step(a, w.solve(a, w.listContacts(), a.intent))
}

// step moves an agent by a velocity that is safe, or by what its acceleration and turning make of that.
func (w *worker) step(a *agent, v geom.Vec) {
	if a.acceleration+a.turnRate > 0 {
		if limited := w.limit(a, v); limited != v {
			// It may be going too fast for this ground, and slows down no quicker for that.
			w.fastest = max(a.speed, min(limited.Len(), a.Fastest))
			v = w.solve(a, w.listContacts(), limited)
		}
	}
	if a.turnRate == 0 {
		w.face(a, v)
	}
	a.Velocity, a.At, a.route.InSight = v, a.At.Add(v.Scale(w.dt)), false
}

// face turns an agent with no turn rate the way that it goes: at once if it is alone. Among others
// its steps jerk from side to side, so it follows them only as far as they go on, and less if it is held up.
func (w *worker) face(a *agent, v geom.Vec) {
	length := v.Len()
	if length <= a.speed/8 {
		return
	}
	way := v.Scale(1 / length)
	if len(w.near) == 0 || w.near[0].gap > packedGap*a.Radius || way.Dot(a.facing) > 0.9999 {
		a.facing = way
		return
	}
	if way.Dot(a.facing) < 0 {
		way = a.facing.Perp().Scale(math.Copysign(1, a.facing.Cross(way)))
	}
	share := min(w.elapsed/w.beats*w.dt, frame) / facingSeconds * (length / a.speed) * (1 + float64(2*a.pace)) / 3
	a.facing = a.facing.Lerp(way, min(share, 1)).Unit()
}

func (w *worker) limit(a *agent, v geom.Vec) geom.Vec {
	if length := v.Len(); a.turnRate > 0 && length > 0 {
		way := v.Scale(1 / length)
		// Only to give way, or for the last of its way, does it step sideways. Else it sets off once it is within 60°.
		sidesteps := a.isGivingWay() || a.mode != steered && a.toGo() <= a.Radius
		if !sidesteps || a.toGo() > a.Radius {
			a.turnTo(way, w.dt)
		}
		if way != a.facing && !sidesteps {
			speed := float64(length * max(0, float64(2*a.facing.Dot(way))-1))
			v = a.facing.Scale(max(speed, w.corneringSpeed(a, way, speed, length)))
		}
	}
	change, most := v.Sub(a.Velocity), a.acceleration*w.dt
	if length := change.Len(); a.acceleration > 0 && length > most {
		return a.Velocity.Add(change.Scale(most / length))
	}
	return v
}

// corneringSpeed returns the speed, between two, that a vehicle on an itinerary can keep as it turns
// toward a unit vector. It is 0 unless the arc is clear, and small enough not to go round its target.
func (w *worker) corneringSpeed(a *agent, way geom.Vec, least, most float64) float64 {
	if a.itinerary.goals == nil || a.placing == inRank || a.grazing {
		return 0
	}
	rate := float64(a.turnRate * (math.Pi / 180))
	speed := min(most, a.Velocity.Len(), rate*a.At.Dist(a.route.Aim())/4)
	if a.acceleration > 0 {
		speed = min(speed, a.acceleration/rate)
	}
	radius := speed / rate
	isInArc := func(n neighbour) bool { return n.gap < radius && n.toward.Dot(a.facing) > 0.5 }
	if speed <= least || slices.ContainsFunc(w.near, isInArc) {
		return 0
	}
	inward := a.facing.Perp().Scale(math.Copysign(1, a.facing.Cross(way)))
	if !a.ground().MayWalk(a.At, a.At.Add(a.facing.Add(inward.Scale(0.5)).Scale(radius)), a.route.Ceiling) {
		return 0
	}
	return speed
}

// turnTo turns the agent toward a unit vector, as far as it may in a tick. For zero it does nothing.
func (a *agent) turnTo(way geom.Vec, dt float64) {
	if way == (geom.Vec{}) || way == a.facing {
		return
	}
	if degrees := a.turnRate * dt; degrees > 0 && degrees < 180 {
		turned := a.facing.Turn(math.Copysign(degrees, a.facing.Cross(way)))
		if a.facing.Dot(way) < a.facing.Dot(turned) {
			way = turned.Unit()
		}
	}
	a.facing = way
}

// brakingSpeed returns the speed from which one can stop, in whole ticks, within a length.
func brakingSpeed(length, acceleration, dt float64) float64 {
	half := float64(acceleration * dt / 2)
	return math.Sqrt(float64(2*float64(acceleration*length))+float64(half*half)) - half
}
