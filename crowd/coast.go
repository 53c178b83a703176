package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// Most agents, most of the time, walk a straight leg or stand with nobody near. Such a one
// works out for how long nothing can need its attention, and coasts: a tick then only adds its
// velocity. So whatever changes an agent from outside, or puts a body beside it, must wake it.

// wake has an agent think from now on.
func (c *Crowd) wake(a *agent) {
	a.skipsReview = false
	if c.alarms[a.id.slot] != 0 {
		c.alarms[a.id.slot] = 0
		c.awake = append(c.awake, a.id.slot)
	}
}

// ringAlarms lists those who think in this tick.
func (c *Crowd) ringAlarms() {
	fastest := 0.0
	for i := range c.bodies {
		if b := &c.bodies[i]; b.Fastest > fastest && !b.IsGhost() {
			fastest = b.Fastest
		}
	}
	outrun := fastest > c.speedLimit
	if outrun || fastest < c.speedLimit/2 {
		c.speedLimit = fastest
	}
	c.awake = c.awake[:0]
	for slot, alarm := range c.alarms {
		if alarm < c.now || outrun && c.bodies[slot].Solid && !c.bodies[slot].IsGhost() {
			c.alarms[slot] = 0
			c.awake = append(c.awake, int32(slot))
		}
	}
	for _, slot := range c.awake {
		if a := &c.agents[slot]; a.isNewcomer {
			a.isNewcomer = false
			c.wakeAbout(a.Disc())
		}
	}
	for _, e := range c.exits {
		c.wakeAbout(e.Disc)
	}
}

// wakeAbout wakes all who may have counted on a disc's being empty.
func (c *Crowd) wakeAbout(d proximity.Disc) {
	c.index.Refresh(c.bodies)
	c.index.Each(c.bodies, d, farthestNeighbour*c.index.Largest(), func(slot int32) bool {
		c.wake(&c.agents[slot])
		return true
	})
}

func (c *Crowd) coastAll(dt float64) {
	for slot, alarm := range c.alarms {
		if b := &c.bodies[slot]; alarm != 0 {
			b.At = b.At.Add(b.Velocity.Scale(dt))
		}
	}
}

// coast lets an agent that has just moved go on as it is, for as long as it may.
func (w *worker) coast(a *agent) {
	seconds := w.secondsAlone(a)
	switch {
	case seconds < w.dt || !a.isSteady():
		return
	case a.mode == resting:
		seconds = min(seconds, a.retryAt-w.now)
	case a.basis != noBasis:
		seconds = w.secondsOnLeg(a, seconds)
	case a.Velocity != geom.Vec{} || a.conduct != proceeding:
		return
	}
	if seconds >= w.dt {
		w.alarms[a.id.slot], a.skipsReview = w.now+seconds, false
	}
}

// isSteady reports whether an agent has nothing in hand but to stand, or to walk its route.
func (a *agent) isSteady() bool {
	g := a.group
	return a.task == noTask && a.mode <= walking && a.restless == 0 && a.reason <= TargetGone &&
		!a.push.isActive() && !a.push.wasActive && !a.queue.Concerns() && !a.hasLeft() && a.topSpeed > 0 &&
		g.goal.Chase == ID{} && !g.march.IsUnderWay() && (a.route.Goal == g.point || g.isIdle() || a.basis != currentBasis || a.mode == resting) &&
		(a.mode == walking || !a.itinerary.goesOn() && (a.gaze == geom.Vec{} || a.gaze == a.facing))
}

// secondsAlone returns for how long an agent may keep its velocity and heed nobody. However others go, it must
// never close over half of a gap in a tick. And as they go now, it is to wake while half of each gap is left.
func (w *worker) secondsAlone(a *agent) float64 {
	if a.IsGhost() {
		return math.MaxFloat32
	}
	spare, beyond := float64(3*a.speed*w.dt), w.lookedAsFar
	if a.mode == resting {
		spare = float64(yieldingGap * a.Radius)
	}
	if len(w.near) >= proximity.Heeded {
		beyond = w.near[len(w.near)-1].gap
	}
	seconds := (beyond - spare) / (1.5 * (a.speed + w.speedLimit))
	for i := 0; i < len(w.near) && seconds >= 2*w.dt; i++ {
		n := &w.near[i]
		own := a.Velocity.Dot(n.toward)
		if most := own + w.speedLimit; most*seconds > n.gap-spare {
			seconds = (n.gap - spare) / max(most, a.speed/8)
		}
		if closing := 2 * (own - n.Velocity.Dot(n.toward)); closing*seconds > n.gap {
			seconds = n.gap / closing
		}
	}
	return seconds - w.dt
}

// isUndisturbed reports whether nobody is near enough to matter to an agent that walks its route, or will soon be.
func (w *worker) isUndisturbed(a *agent) bool {
	if a.conduct != proceeding || a.pace < cruisingPace || a.queue.Concerns() || len(w.exits) > 0 {
		return false
	}
	v := a.route.Target.Sub(a.At).Unit().Scale(a.speed)
	horizon := float64(horizonBeats * a.Radius / a.speed)
	for i := range w.near {
		n := &w.near[i]
		relative := v.Sub(n.Velocity)
		closing, across := relative.Dot(n.toward), float64(relative.Cross(n.toward)*n.dist)
		room := n.dist - n.gap + float64(queueGap*a.Radius)
		misses := across*across > room*room*relative.Dot(relative)
		if n.dist < room || !misses && closing*horizon > (n.gap-float64(queueGap*a.Radius))/2 {
			return false
		}
	}
	return true
}

// secondsOnLeg returns for how long, up to a limit, an agent can keep its velocity and meet no turn, wall or other price.
func (w *worker) secondsOnLeg(a *agent, limit float64) float64 {
	r, g, way := &a.route, a.ground(), a.Velocity.Scale(1/a.speed)
	if a.stage != underWay || a.lost {
		return 0
	}
	if a.conduct != proceeding || a.pace < cruisingPace || way.Dist(a.heading) > 1e-6 || way.Dist(a.facing) > 1e-6 {
		// One who is busy with others still needn't think more often than it could react.
		limit = min(limit, float64(reactionBeats*a.Radius/a.speed))
		if a.acceleration+a.turnRate > 0 || a.At.Dist(r.Aim()) < a.Radius || !w.here.IsPlain(a.At.Add(a.Velocity.Scale(limit))) {
			return 0
		}
		r.InSight = false
		return limit
	}
	room := a.toGo() - a.lastStretch()
	if a.acceleration > 0 {
		room -= a.speed * a.speed / a.acceleration
	}
	step := float64(a.speed * w.dt)
	length := min(float64(limit*a.speed), longestCoast*a.Radius, min(room, a.At.Dist(r.Aim()))-step)
	if length < step {
		return 0
	}
	end := a.At.Add(way.Scale(length))
	switch {
	case r.InSight && !(a.speedByTerrain && g.Uneven), w.here.IsPlain(end):
	case !r.InSight && !g.CanWalk(a.At, end):
		return 0
	case g.Uneven:
		length = g.EvenFor(a.At, end, w.here.Price())
	}
	if g.HasDecks() {
		length = w.index.ToSeam(a.Body, length)
	}
	return length / a.speed
}
