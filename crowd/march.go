package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A formation's centre moves along its leader's route, and each slot lies so far
// along that and so far to the side. Members keep routes of their own, and follow
// those wherever their slots are no use.

// A phase is how far a march has got.
type phase uint8

const (
	noMarch   phase = iota // the group is no formation
	mustering              // it waits for its leader's route
	marching
	formed // the members have their last places
)

type march struct {
	phase phase
	// What the Formation said.
	shape    Shape
	files    int32
	spacing  float64
	facing   geom.Vec
	ownSlots bool

	// members and offsets run in step.
	members []int32
	offsets []geom.Vec
	size    geom.Vec // half the depth, and half the breadth
	radius  float64  // the largest
	// rerouted is set when a member's route has changed, and thinned when the members have.
	rerouted, thinned bool
	laidAt            float64
	front             geom.Vec // the unit vector that it faces once it is formed
	spine
}

// emptied returns no march, with this one's memory.
func (m *march) emptied() march {
	return march{members: m.members[:0], offsets: m.offsets[:0], spine: spine{line: m.line[:0], sections: m.sections[:0]}}
}

func (m *march) muster() {
	if m.phase != noMarch {
		m.phase = mustering
	}
}

// reform has a formation that stands at its goal set off again.
func (m *march) reform() {
	if m.phase == formed {
		m.phase = mustering
	}
}

func (m *march) dismiss(slot int32) {
	if i := slices.Index(m.members, slot); i >= 0 {
		if m.members, m.thinned = slices.Delete(m.members, i, i+1), true; i < len(m.offsets) {
			m.offsets = slices.Delete(m.offsets, i, i+1)
		}
	}
}

func (m *march) extent() float64 { return m.size.Len() }

func (m *march) restingFacing() geom.Vec {
	if m.phase == formed {
		return m.front
	}
	return geom.Vec{}
}

func (c *Crowd) centreOf(m *march) (centre geom.Vec) {
	for i, slot := range m.members {
		centre = centre.Lerp(c.agents[slot].at, 1/float64(i+1))
	}
	return centre
}

// leaderOf returns the member of the largest radius that is nearest to a point, among those who have a route if that is asked.
func (c *Crowd) leaderOf(m *march, near geom.Vec, routed bool) (leader *agent) {
	for _, slot := range m.members {
		a := &c.agents[slot]
		if routed && (a.route.basis != currentBasis || a.route.need > needReview || a.reason > NoWay || a.placing == placed) {
			continue
		}
		// One who can get there leads before one who can't.
		if leader == nil || a.reason < leader.reason || a.reason == leader.reason &&
			(a.radius > leader.radius || a.radius == leader.radius && a.at.Dist(near) < leader.at.Dist(near)) {
			leader = a
		}
	}
	return leader
}

func (c *Crowd) leadMarches(dt float64) {
	for _, g := range c.groups.all {
		if m := &g.march; g.members > 0 && !g.gone && (m.phase == mustering || m.phase == marching) {
			c.lead(g, dt)
		}
	}
}

// lead moves a formation's slots on.
func (c *Crowd) lead(g *group, dt float64) {
	m := &g.march
	switch {
	case m.phase == mustering:
		if !c.setOff(g) {
			return
		}
	case m.thinned:
		c.layOutSlots(m)
		c.assignSlots(m, m.frame)
	case (m.rerouted || !m.final) && c.now > m.laidAt+reviewSeconds/2:
		if leader := c.leaderOf(m, m.centre(), true); leader != nil {
			c.laySpine(m, leader, true)
		}
	}
	m.thinned = false
	pace, lag, strayed, leads := math.Inf(1), 0.0, false, false
	for _, slot := range m.members {
		a := &c.agents[slot]
		if a.placing < inFile {
			continue
		}
		pace = min(pace, a.speed)
		off := a.place.Sub(a.at)
		// One who is ahead of its slot has only to wait.
		if a.placing != inFile && off.Dot(a.command) > -a.radius*a.speed {
			lag = max(lag, off.Len()/a.radius)
		}
		strayed = strayed || a.placing != inRank || off.Len() > slotSpacing*m.radius
		leads = leads || a.placing != inRank && a.toGo() < float64(4*a.radius)+a.within()
	}
	if math.IsInf(pace, 1) {
		pace = c.agents[m.members[0]].speed
	}
	speed := pace * max(leastMarch, min(1, 1-float64((lag-easyLag)/(worstLag-easyLag))))
	m.progress = min(m.progress+float64(speed*dt), m.length())
	if left := m.length() - m.progress; m.final && (left == 0 || leads && left < 2*m.extent()) {
		c.formUp(g)
		return
	}
	m.survey()
	if strayed && (c.tick+int64(g.index))%16 == 0 {
		c.assignSlots(m, m.frame)
	}
	for i, slot := range m.members {
		a := &c.agents[slot]
		if a.placing < inFile {
			continue
		}
		place, way, open := m.station(m.offsets[i])
		if a.place, a.command, a.marchSpeed = place, way.Scale(speed), pace; place.Sub(a.at).Dot(way) > slotSpacing*m.radius {
			a.marchSpeed = a.speed // it has ground to make up
		}
		if !open || !m.final && m.length()-m.progress <= m.size.X {
			a.placing = inFile
		} else if a.placing == inFile {
			a.placing = outOfRank
		}
		if a.placing != inFile && c.isDue(a, 8) {
			here := a.ground().Stand(a.at, &a.hint)
			if a.placing = outOfRank; here.IsPlain(place) || a.mayWalk(a.at, place, a.route.ceiling) {
				a.placing = inRank
			}
		}
	}
}

// setOff starts a march, if there is a route for it.
func (c *Crowd) setOff(g *group) bool {
	m := &g.march
	for _, slot := range m.members {
		if a := &c.agents[slot]; a.placing < inFile && a.reason <= NoWay {
			if c.resume(a); a.route.end != a.route.anchor {
				a.route.ask(needMending)
			}
			a.placing, a.marchSpeed = inFile, a.speed
		}
	}
	leader := c.leaderOf(m, c.centreOf(m), true)
	if leader == nil {
		return false
	}
	c.layOutSlots(m)
	c.laySpine(m, leader, false)
	m.survey()
	c.assignSlots(m, m.frame)
	m.phase = marching
	return true
}

// keepStation returns the velocity that keeps an agent in its slot.
func (w *worker) keepStation(a *agent) geom.Vec {
	off := a.place.Sub(a.command.Scale(w.dt)).Sub(a.at)
	v := a.command.Add(off.Scale(1 / (stationBeats * a.beat(w.dt))))
	// It waits for its slot, and doesn't walk back to it.
	if back := v.Dot(a.command); back < 0 {
		v = v.Sub(a.command.Scale(back / a.command.Dot(a.command)))
	}
	if length := v.Len(); length > a.speed {
		return v.Scale(a.speed / length)
	}
	return v
}
