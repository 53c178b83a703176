package crowd

import (
	"cmp"
	"math"

	"github.com/gridless/gridless/crowd/internal/formation"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// Members of a formation keep routes of their own, and follow those wherever their slots are no use.

func (c *Crowd) middleOf(m *formation.March) (middle geom.Vec) {
	for i, slot := range m.Members {
		middle = middle.Lerp(c.agents[slot].At, 1/float64(i+1))
	}
	return middle
}

// leaderOf returns the member of the largest radius that is nearest to a point, among those who have a route if that is asked.
func (c *Crowd) leaderOf(m *formation.March, near geom.Vec, routed bool) (leader *agent) {
	for _, slot := range m.Members {
		a := &c.agents[slot]
		if routed && (a.need() > pathqueue.Review || a.mode == crammed || a.reason > NoWay || a.placing == placed) {
			continue
		}
		// One who can get there leads before one who can't.
		if leader == nil || cmp.Or(cmp.Compare(a.reason, leader.reason), cmp.Compare(leader.Radius, a.Radius), cmp.Compare(a.At.Dist(near), leader.At.Dist(near))) < 0 {
			leader = a
		}
	}
	return leader
}

// favourLeader has the leader's search go first, so that the others can join its corridor.
func (c *Crowd) favourLeader(g *group) {
	leader := c.leaderOf(&g.march, c.middleOf(&g.march), false)
	for _, slot := range g.march.Members {
		c.agents[slot].planned = slot != leader.id.slot
	}
}

// setOff starts a march, if there is a route for it.
func (c *Crowd) setOff(g *group) bool {
	m := &g.march
	for _, slot := range m.Members {
		a := &c.agents[slot]
		if a.placing >= inFile || a.reason > NoWay {
			continue
		}
		// One who was content with where the goal had been must not lead them back there.
		if a.basis == currentBasis && (a.route.End != a.route.Anchor || a.stage == arrived && a.drift() > 0) {
			c.lose(a, 0)
		}
		c.resume(a)
		a.placing, a.marchSpeed = inFile, a.speed
	}
	leader := c.leaderOf(m, c.middleOf(m), true)
	if leader == nil {
		return false
	}
	c.layOutSlots(m)
	c.laySpine(m, leader)
	m.Phase = formation.Marching
	m.Survey(leader.ground())
	c.assignSlots(m)
	return true
}

func (c *Crowd) layOutSlots(m *formation.March) {
	largest := 0.0
	for _, slot := range m.Members {
		largest = max(largest, c.agents[slot].Radius)
	}
	m.LayOut(largest, c.world.Bounds().Diagonal())
	m.Thinned = false
}

func (c *Crowd) assignSlots(m *formation.March) {
	c.sorter.Assign(m, func(slot int32) geom.Vec { return m.Frame(c.agents[slot].At) })
}

func (c *Crowd) laySpine(m *formation.March, leader *agent) {
	r, short := &leader.route, 0.0
	if leader.reason == 0 {
		short = leader.within() - r.Short + leader.rangeOnRoute()
	}
	m.Guide, m.CutOff = leader.id.slot, leader.reason != 0
	m.Lay(formation.Leader{At: leader.At, Route: r, Ground: leader.ground(), StopsShort: short}, c.middleOf(m), c.now)
}

// A roll sums up the members who are on the march.
type roll struct {
	// The least of each. Those in file set the pace only by their top speeds, not by the ground that they are on.
	pace, topSpeed, acceleration float64
	lag                          float64 // the most, in radii
	// strayed is set if one is far from its slot, and ahead if one who is out of it has come to the goal.
	strayed, ahead bool
}

func (c *Crowd) callRoll(m *formation.March) roll {
	r := roll{pace: math.Inf(1), topSpeed: math.Inf(1), acceleration: math.Inf(1)}
	gain, laggard := 0.0, (*agent)(nil)
	for _, slot := range m.Members {
		a := &c.agents[slot]
		if a.placing < inFile || a.topSpeed == 0 {
			continue
		}
		gain = max(gain, a.speed/a.topSpeed)
		r.topSpeed, r.acceleration = min(r.topSpeed, a.topSpeed), min(r.acceleration, cmp.Or(a.acceleration, math.Inf(1)))
		off := a.place.Sub(a.At)
		// One who is ahead of its slot has only to wait, and holds nobody back.
		if a.placing != inFile && off.Dot(a.command.Unit()) > -a.Radius {
			r.pace = min(r.pace, a.speed)
			if lag := off.Len() / a.Radius; lag > r.lag {
				r.lag, laggard = lag, a
			}
		}
		r.strayed = r.strayed || a.placing != inRank || off.Len() > formation.UsualSpacing*m.Radius
		r.ahead = r.ahead || a.placing != inRank && a.basis == currentBasis && a.toGo() < float64(4*a.Radius)+a.within()
	}
	// If the other files waited, they would pen those in, and all go at their pace.
	if r.lag > easyLag && c.isAmongStragglers(laggard) {
		r.lag = 0
	}
	if gain == 0 {
		r.topSpeed, gain = c.agents[m.Guide].speed, 1
	}
	r.pace = min(r.pace, r.topSpeed*gain)
	return r
}

// isAmongStragglers reports whether a member is near a stranger who is to make way for it: one of a lower Priority, or a slow one who already does.
func (c *Crowd) isAmongStragglers(a *agent) bool {
	near := proximity.Disc{At: a.At, Radius: stragglerReach * a.Radius}
	return !c.index.Each(c.bodies, near, 0, func(slot int32) bool {
		b := &c.agents[slot]
		yields := b.priority < a.priority || b.isGivingWay() && b.speed < overtakenSpeed*a.speed
		return !yields || b.group == a.group || !b.Solid || b.barsTheWay() || !near.Overlaps(b.Disc()) || !c.index.Meets(a.Presence(), b.Presence())
	})
}

// lead moves a formation's slots on.
func (c *Crowd) lead(g *group, dt float64) {
	m := &g.march
	switch {
	case !m.IsUnderWay() || g.gone:
		return
	case m.Phase == formation.Mustering:
		defer c.publishAll(m)
		if !c.setOff(g) {
			return
		}
	case m.Thinned:
		c.layOutSlots(m)
		c.assignSlots(m)
	case (m.Rerouted || !m.Final) && !m.IsWheeling() && c.now > m.LaidAt+trailingSeconds/2:
		if leader := c.leaderOf(m, m.Centre(), true); leader != nil && (m.Rerouted || !m.Carries(leader.At, leader.route.Point(leader.route.LastOnFoot()))) {
			c.laySpine(m, leader)
		}
	}
	guide, roll := &c.agents[m.Guide], c.callRoll(m)
	next, goesOn := c.nextOf(g)
	goesOn = goesOn && !g.goal.Leave && guide.reason == 0
	trails := guide.goalVelocity != geom.Vec{} && guide.reason == 0 && !g.goal.Leave && !goesOn

	speed := roll.pace * max(leastMarch, min(1, 1-float64((roll.lag-easyLag)/(worstLag-easyLag))))
	if trails && m.Final {
		speed = min(speed, (m.Left()+float64(guide.goalVelocity.Len()*(c.now-m.LaidAt)))/trailingSeconds)
	}
	if gentle := float64(0.8 * roll.acceleration); !math.IsInf(gentle, 1) {
		speed = min(speed, m.Speed+float64(gentle*dt))
		if m.Final && !goesOn && !trails {
			speed = min(speed, brakingSpeed(m.Left(), gentle, dt))
		}
	}
	m.Speed = speed
	m.Advance(float64(speed * dt))
	switch isThere := m.Final && (m.Left() < m.Radius/100 || roll.ahead && m.Left() < 2*m.Extent()); {
	case m.Final && goesOn && (isThere || !next.hasTarget() && next.Chase == ID{} && m.MayWheelTo(next.To)) && !m.IsWheeling() && c.now >= guide.givenAt+guide.beat(dt):
		c.pass(guide)
		m.PassOn()
		c.publishAll(m)
	case isThere && !goesOn && !trails && !(m.CutOff && m.Rerouted):
		c.formUp(g)
		c.publishAll(m)
	default:
		c.dress(g, roll, dt)
	}
}

func (c *Crowd) publishAll(m *formation.March) {
	for _, slot := range m.Members {
		c.publish(&c.agents[slot])
	}
}

// dress tells each member where its slot is, and whether to make for that.
func (c *Crowd) dress(g *group, roll roll, dt float64) {
	m := &g.march
	m.Survey(c.agents[m.Guide].ground())
	if roll.strayed && (c.tick+int64(g.index))%16 == 0 {
		c.assignSlots(m)
	}
	for i, slot := range m.Members {
		a := &c.agents[slot]
		if a.placing < inFile {
			continue
		}
		if c.alarms[slot] != 0 {
			a.place = a.place.Add(a.command.Scale(dt))
			continue
		}
		place, way, open := m.Station(i)
		a.place, a.command, a.marchSpeed = place, way.Scale(m.Speed), roll.topSpeed*(a.speed/cmp.Or(a.topSpeed, a.speed))
		a.placeSheet = m.SheetOf(a.ground(), i, place)
		if place.Sub(a.At).Dot(way) > formation.UsualSpacing*m.Radius {
			a.marchSpeed = a.speed // it has ground to make up
		}
		switch {
		case !open:
			a.placing = inFile
		case a.placing == inFile || c.isDue(a, 8):
			here := a.ground().Stand(a.At, &a.hint)
			a.placing = outOfRank
			if here.IsPlain(place) && a.Sheet == a.placeSheet || a.ground().MayLead(a.At, a.placeSpot(), a.route.Ceiling) {
				a.placing = inRank
			}
		}
	}
}

// keepStation returns the velocity that keeps an agent in its slot.
func (w *worker) keepStation(a *agent) geom.Vec {
	off := a.place.Sub(a.command.Scale(w.dt)).Sub(a.At)
	rate := 1 / (stationBeats * a.beat(w.dt))
	if dist := off.Len(); a.acceleration > 0 && dist > 0 {
		rate = min(rate, brakingSpeed(dist, a.acceleration/4, w.dt)/dist)
	}
	v := a.command.Add(off.Scale(rate))
	// It waits for its slot, and doesn't walk back to it.
	if back := v.Dot(a.command); back < 0 {
		v = v.Sub(a.command.Scale(back / a.command.Dot(a.command)))
	}
	if length := v.Len(); length > a.speed {
		return v.Scale(a.speed / length)
	}
	return v
}
