package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/geom"
)

// Avoidance alone jams wherever someone must go backward for another to pass.
// So at close quarters each agent shows the velocity that it intends, and those
// of lower priority keep out of its way. One who must move for that inherits the
// priority, for just that move, and so clears its own way in turn. This is
// priority inheritance as in PIBT (Okumura and others, IJCAI 2019), off the grid.

// A duty is the velocities that keep an agent out of the way of a higher priority.
type duty struct {
	orca.HalfPlane
	priority *priority
	to       *neighbour // nil at the exit of a link
	push     geom.Vec   // the velocity to make way for
}

// listDuties fills w.duties, highest priority first.
func (w *worker) listDuties(a *agent, preferred geom.Vec) {
	w.duties = w.duties[:0]
	if len(w.exits) > 0 {
		w.listExitDuties(a)
	}
	if !w.obeys(ruleGiveWay) {
		return
	}
	perGap := 1 / (yieldingGap * a.Radius)
	for i := range w.near {
		n := &w.near[i]
		if n.gap*perGap >= 2 {
			break
		}
		p, v, higher := &n.standing, n.intent, n.standing.beats(&a.standing)
		if n.inherited.owner != a.id.slot && n.inherited.rank != noRank && n.inherited.beats(&a.standing) {
			// The intent of one who is wedged may lead into a third, and so ask nothing of those behind.
			if p = &n.inherited; !higher || n.isWedged {
				v = n.retreat
			}
		} else if !higher || (a.mode == resting || a.awaitsRoute()) && !n.shoves && n.Radius < giantRatio*a.Radius {
			continue
		}
		if p == &n.standing && n.placed && a.stage == arrived && w.stopsShortOf(n, a) {
			continue
		}
		if owner := &w.figures[p.owner]; owner.quarry == a.id.slot && !owner.breaksOut || a.holdsGround && p.rank == steeredRank {
			continue // or its chasers, or a hero, would drive it before them for ever
		}
		if (a.placing == inRank && n.group == a.group.index || n.slot == w.figures[a.id.slot].quarry) && n.heading.Dot(a.heading) > 0.9 &&
			n.retreat.Dot(a.heading) >= 0 {
			continue // its slot, or its goal, says how near it comes
		}
		urgency := n.speed * perGap
		if urgency*w.dt > 0.5 {
			urgency = 0.5 / w.dt
		}
		// One that draws away, faster than the agent would follow, asks nothing of it.
		if away := v.Dot(n.toward); away >= 0 && preferred.Dot(n.toward)-away < (n.gap-float64(queueGap*a.Radius))*urgency {
			continue
		}
		// One who is stuck needs room to spare, or it stays wedged where it only just fits.
		radii := a.Radius + n.Radius
		if n.Velocity.Dot(v) < wedgedPace*v.Dot(v) {
			radii *= passingRoom
		}
		normal, least := orca.Escape(n.toward, n.dist, radii, v.Scale(-1), urgency)
		// The other can only close half a gap in a tick, so it needs that much more.
		if closing := v.Dot(normal); closing > 0 {
			least += float64(closing * w.dt * urgency)
		}
		if least < 0 && !(a.placing == placed && n.placed) {
			if least += float64(queueGap * a.Radius * urgency); least > 0 {
				least = 0
			}
		}
		if least > -a.speed {
			w.addDuty(duty{orca.HalfPlane{Normal: normal, Least: least}, p, n, v})
		}
	}
}

// stopsShortOf reports whether a neighbour is on the last step to its place, and can take that without touching an agent.
func (w *worker) stopsShortOf(n *neighbour, a *agent) bool {
	// Routes change their ends only between ticks, so another agent's can be read.
	step := geom.Segment{A: a.At.Add(n.toward.Scale(n.dist)), B: w.agents[n.slot].route.End}
	return step.Len() < 2*n.Radius && step.Dist(a.At) >= a.Radius+n.Radius
}

func (w *worker) addDuty(d duty) {
	place := len(w.duties)
	w.duties = append(w.duties, d)
	for ; place > 0 && d.priority.beats(w.duties[place-1].priority); place-- {
		w.duties[place] = w.duties[place-1]
	}
	w.duties[place] = d
}

// giveWay sets the agent's stance: its intent is as near its preferred velocity as higher priorities allow.
func (w *worker) giveWay(a *agent, preferred geom.Vec) {
	a.standing, a.inherited, a.retreat = w.ownPriority(a), noPriority, geom.Vec{}
	if w.listDuties(a, preferred); a.mode == resting && len(w.duties) > 0 {
		w.feelGround(a)
	}
	for i := range w.duties {
		d := &w.duties[i]
		if d.to != nil && w.obeys(ruleBackOut) {
			w.backOut(a, d)
		}
		// Less than this is rounding, or not worth waking for.
		if d.Least > a.speed/100 || d.to != nil && d.Least > d.to.speed/100 {
			w.retreat(a, d)
			break
		}
	}
	if a.mode == resting {
		return
	}
	w.planes = w.planes[:maxWalls]
	for i := range w.duties {
		w.planes = append(w.planes, w.duties[i].HalfPlane)
	}
	a.intent = w.solve(a, maxWalls, preferred)
}

// retreat works out the least move that does a duty, or as much of it as walls allow.
func (w *worker) retreat(a *agent, d *duty) {
	asked, v := d.Least, d.Normal.Scale(a.speed)
	if w.here.Clearance <= a.speed*w.dt {
		w.planes = w.planes[:maxWalls]
		v = w.solve(a, maxWalls, v.Scale(100)) // so far off that the nearest allowed is the farthest that way
	}
	most := v.Dot(d.Normal)
	if most > 0 {
		d.Least = min(d.Least, 0.99*most) // short of the very limit, which rounding may put out of reach
		a.retreat = v.Scale(d.Least / most)
	}
	if w.obeys(ruleInherit) {
		a.inherited = d.priority.handedOn()
	}
	if a.mode == resting {
		a.mode, a.since = walking, w.now
	}
	a.behave(yielding, yieldingBeats)
	// Strangers who pass by are no part of a struggle for places, but those who have come back to try again are.
	rank, owner := d.priority.rank, &w.figures[d.priority.owner]
	if rank > oustedRank && !owner.hasRetried && (rank >= steeredRank && a.group.isIdle() || owner.group != a.group.index) {
		if a.restless = 0; a.group.isIdle() {
			a.retries = 0
		}
	}
	// At a bend or at a goal in a corner, two may lean on each other whichever way they head.
	arched := a.stalled > patientBeats && a.Velocity.Len() < wedgedPace*a.speed && (a.conduct == backingOut || a.toGo() < 2*a.Radius)
	opposes := (asked > a.speed/4 && a.heading.Dot(d.push) < 0 || arched) && a.stage == underWay
	// Only a wall at its back is cause to turn on its quarry. In a throng of chasers that would pen their leader in.
	opposes = opposes && (d.priority.owner != w.figures[a.id.slot].quarry || most < a.speed/2)
	plugs := a.hasNowhereToGo() && d.priority.rank > oustedRank
	if (opposes || plugs) && d.priority.rank < steeredRank && !a.queue.IsWaiting() && w.isCornered(a, d.priority) && plugs {
		a.task, a.partner = toUnplug, d.priority.owner
	}
}

// isCornered lets one who can't give way, as in a dead end, go first instead. It
// waits longer each time, so two who can never pass come to stand nearly still.
func (w *worker) isCornered(a *agent, by *priority) bool {
	patience := corneredBeats * float64(1+a.revolts)
	if a.conduct != backingOut {
		patience *= 4
	}
	if a.cornered == 0 {
		a.corner = a.At
	}
	if a.cornered += w.elapsed; a.cornered > patience && w.obeys(ruleCornered) {
		// It outbids the other by a few strides.
		a.since = by.due - float64(w.perLength*(a.toGo()+float64(8*a.Radius)))
		a.seizedRank, a.cornered, a.outbreak = by.rank, 0, outbreakBeats
		a.revolts++
		return true
	}
	return false
}

// keepRight turns a velocity a little to the right if someone comes the other way.
// That breaks the symmetry in which both would only brake, and sorts streams into lanes.
func (w *worker) keepRight(a *agent, v geom.Vec) geom.Vec {
	if w.oncomer(a) == nil || !w.obeys(ruleKeepRight) {
		return v
	}
	// One who is already on the grass to the right of its road goes no farther out.
	if g := a.ground(); g.Uneven && w.here.Price() > g.Least {
		foot := a.route.Foot(a.At)
		if a.At.Sub(foot).Dot(v.Perp()) > 0 && g.After(a.At, foot).Price(foot) < w.here.Price() {
			return v
		}
	}
	// From 11° at full pace to 50° at a standstill.
	return v.Add(v.Perp().Scale(1.2 - a.pace)).Unit().Scale(v.Len())
}

// oncomer returns the nearest neighbour who is in the agent's way, and heads within 60° of straight back.
func (w *worker) oncomer(a *agent) *neighbour {
	for i := range w.near {
		n := &w.near[i]
		if n.heading.Dot(a.heading) < -0.5 && n.toward.Dot(a.heading) > 0 && math.Abs(n.toward.Cross(a.heading))*n.dist < a.Radius+n.Radius &&
			!a.dwarfs(n) && !a.stopsBefore(n) {
			return n
		}
	}
	return nil
}

// stopsBefore reports whether an agent's walk ends short of a neighbour. Two who keep right of each other about one end would circle it.
func (a *agent) stopsBefore(n *neighbour) bool {
	return !a.route.WalksOn() && a.placing < inFile && a.At.Dist(a.route.Target) < n.dist
}
