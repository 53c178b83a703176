package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// Most agents, most of the time, walk a straight leg or stand. Such a one works out for how long
// nothing needs its attention, and coasts: a tick then only adds its velocity. Among others it
// coasts for a reaction time, and is wary: each step is checked against the rule of half the gap.
// Whatever changes an agent from outside, or puts a body beside it, must wake it.

// wake has an agent think from now on.
func (c *Crowd) wake(a *agent) {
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
		if alarm < c.now {
			c.alarms[slot] = 0
			c.awake = append(c.awake, int32(slot))
		} else if b := &c.bodies[slot]; outrun {
			b.Wary = !b.IsGhost() && b.Velocity != geom.Vec{}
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

func (c *Crowd) wakeChasersOf(quarry *agent) {
	for a := range c.present {
		if a.group.goal.Chase == quarry.id {
			c.wake(a)
		}
	}
}

// coastAll moves those who coast with nobody near, and lists the wary.
func (c *Crowd) coastAll(dt float64) {
	for slot, alarm := range c.alarms {
		switch b := &c.bodies[slot]; {
		case alarm == 0:
		case b.Wary:
			c.awake = append(c.awake, int32(slot))
		default:
			b.At = b.At.Add(b.Velocity.Scale(dt))
		}
	}
}

// coast lets an agent go on as it is, for as long as it may. It has just moved from a point, and had another velocity before.
func (w *worker) coast(a *agent, from, was geom.Vec) {
	alone, seconds := 0.0, 0.0
	steady, reaction := a.isSteady(), w.reactionTime(a, was)
	// Shoulder to shoulder it heeds only those beside it. Swerving for others would slow a throng.
	if reaction > 0 && len(w.near) > 0 && w.near[0].gap < a.Radius && (a.pace >= cruisingPace || a.isJammed()) {
		a.neighbourRange = min(a.neighbourRange, a.Radius)
	}
	if steady {
		alone = w.secondsAlone(a)
	}
	switch {
	case a.mode == resting || a.basis == noBasis:
		if steady && a.Velocity == (geom.Vec{}) && a.conduct == proceeding && len(w.exits) == 0 {
			seconds = min(max(alone, w.secondsOf(a, steadyReaction)), a.retryAt-w.now)
		}
	case max(alone, reaction) < w.dt:
	case a.isOnCourse() && (a.route.InSight || alone > reaction):
		seconds = w.secondsOnLeg(a, max(alone, reaction))
	}
	if seconds < w.dt && reaction > w.dt && w.mayGoOn(a, from, reaction) {
		seconds, a.route.InSight = reaction, false
	}
	if seconds < w.dt {
		return
	}
	w.alarms[a.id.slot], a.Wary = w.now+seconds, seconds > alone && !a.IsGhost() && a.Velocity != geom.Vec{}
}

// nudge lists, to be woken, those who stand so near the agent in hand that they may have to make way for it.
func (w *worker) nudge(a *agent) {
	if a.intent == (geom.Vec{}) && a.retreat == a.intent {
		return
	}
	insists := a.shoves || a.inherited.rank != noRank
	for i := range w.near {
		n := &w.near[i]
		if n.stands && n.gap < yieldingGap*n.Radius && (insists || a.Radius >= giantRatio*n.Radius) {
			w.nudged = append(w.nudged, n.slot)
		}
	}
}

// secondsOf returns the time of a reaction. It varies by lot, so that those who set off together don't all think in one frame.
func (w *worker) secondsOf(a *agent, r reaction) float64 {
	lot := float64(uint32(w.tick*int64(a.id.slot|1)+int64(a.id.slot))*2654435769>>24) / 256
	ticks := min(max(r.ticks, r.beats/w.beats), longestReaction/w.beats)
	ticks = (1 + float64((ticks-1)*w.load)) * (0.6 + float64(0.8*lot))
	return float64((math.Round(ticks) - 0.5) * w.dt)
}

// reactionTime returns for how long a walker that minds its contacts may keep its velocity, whoever is near.
func (w *worker) reactionTime(a *agent, was geom.Vec) float64 {
	if a.mode != walking || a.stage != underWay || a.task != noTask || a.lost || a.basis != currentBasis ||
		a.acceleration+a.turnRate > 0 || a.push.wasActive || a.topSpeed == 0 || a.placing == inRank && a.At.Dist(a.place) > a.Radius {
		return 0
	}
	r := usualReaction
	sails := a.pace >= cruisingPace && a.conduct == proceeding && !a.grazing && !a.queue.IsWaiting() && a.Velocity != geom.Vec{}
	switch {
	case sails && a.goalVelocity == geom.Vec{} && a.Velocity.Dist(was) < steadyChange*a.speed && a.facing.Dot(a.Velocity) > 0.99*a.Velocity.Len():
		r = steadyReaction
	case sails || a.isJammed():
		r = easyReaction
	}
	// It thinks again in time for a turn or a stop.
	room := min(a.At.Dist(a.route.Aim()), a.toGo()-a.shortBy) / a.speed
	return min(w.secondsOf(a, r), room-float64(1.5*w.dt))
}

// mayGoOn reports whether an agent that has just moved from a point can keep its velocity for
// a time, and meet no wall and no ground that it would go over at another speed, or not at all.
func (w *worker) mayGoOn(a *agent, from geom.Vec, seconds float64) bool {
	by := w.wishOf(a).Scale(w.dt + seconds)
	if w.hasSwept || by.Dot(by) <= w.here.Clearance*w.here.Clearance {
		return !w.hasSwept
	}
	here := w.here.Price()
	price, ok := w.here.PriceAfter(from.Add(by), max(here, a.ceiling()), &a.hint)
	return ok && (price == here || !a.speedByTerrain)
}

func (a *agent) isOnCourse() bool {
	way := a.Velocity.Scale(1 / a.speed)
	return a.stage == underWay && !a.lost && a.conduct == proceeding && a.pace >= cruisingPace && way.Dist(a.heading) <= 1e-6 && way.Dist(a.facing) <= 1e-6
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
	if a.mode != resting && a.ground().HasDecks() {
		// Round the end of a seam may come one who is not seen yet.
		beyond = w.index.ToSeam(a.Body, beyond+a.Radius) - a.Radius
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
