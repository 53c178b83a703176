package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// feelGround finds the agent's footing, and sets its speed for the ground there.
func (w *worker) feelGround(a *agent) {
	w.here = a.ground().Stand(a.at, &a.hint)
	if a.speed = a.topSpeed; a.speedByTerrain && a.ground().Uneven {
		if speed := a.topSpeed / w.here.Price(); speed > 0 && speed <= math.MaxFloat32 {
			a.speed = speed
		}
	}
}

// obeyCommand moves an agent that is steered.
func (w *worker) obeyCommand(a *agent) {
	a.intent = a.command
	if length := a.command.Len(); length > a.speed {
		a.intent = a.command.Scale(a.speed / length)
	}
	a.standing, a.inherited, a.heading, a.shoves = noPriority, noPriority, a.intent.Unit(), true
	if a.intent == (geom.Vec{}) && a.velocity == a.intent {
		return
	}
	a.standing = priority{rank: steeredRank, owner: a.id.slot}
	a.route.ceiling = math.MaxFloat64
	w.step(a, w.solve(a, w.listContacts(a), a.intent))
}

// step moves an agent by a velocity that is safe, or by what its acceleration and turning make of that.
func (w *worker) step(a *agent, v geom.Vec) {
	if a.acceleration+a.turnRate > 0 {
		if limited := w.limit(a, v); limited != v {
			// It may be going too fast for this ground, and slows down no quicker for that.
			speed := a.speed
			a.speed = max(speed, min(limited.Len(), a.fastest()))
			v, a.speed = w.solve(a, w.listContacts(a), limited), speed
		}
	}
	length := v.Len()
	// A shuffle in a throng turns nobody round.
	if a.turnRate == 0 && length > a.speed/8 {
		a.facing = v.Scale(1 / length)
	}
	a.velocity, a.at = v, a.at.Add(v.Scale(w.dt))
}

// fastest returns the most that the agent can go in this tick.
func (a *agent) fastest() float64 { return max(a.speed, a.velocity.Len()) }

func (w *worker) limit(a *agent, v geom.Vec) geom.Vec {
	if length := v.Len(); a.turnRate > 0 && length > 0 {
		way := v.Scale(1 / length)
		a.turnTo(way, w.dt)
		// It sets off once it is within 60° of its way. Only to give way, or for the last of it, does it step sideways.
		if way != a.facing && !a.isGivingWay() && (a.mode == steered || a.toGo() > a.radius) {
			v = a.facing.Scale(length * max(0, float64(2*a.facing.Dot(way))-1))
		}
	}
	change, most := v.Sub(a.velocity), a.acceleration*w.dt
	if length := change.Len(); a.acceleration > 0 && length > most {
		return a.velocity.Add(change.Scale(most / length))
	}
	return v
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

// brakingSpeed returns the speed from which the agent can stop, in whole ticks, where it is to.
func (a *agent) brakingSpeed(dt float64) float64 {
	left := a.toGo()
	if a.placing != placed && a.reason == 0 {
		left = max(left-a.within(), 0) + min(a.within(), a.radius/16)
	}
	half := float64(a.acceleration * dt / 2)
	return math.Sqrt(float64(2*a.acceleration*left)+float64(half*half)) - half
}
