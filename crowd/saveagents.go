package crowd

import "github.com/gridless/gridless/geom"

func (s saver) group(g *group) {
	if s.int32s(&g.members); g.members == 0 {
		return
	}
	goal := &g.goal
	s.vecs(&goal.To, &g.point, &g.flow)
	s.handle(&goal.Target)
	s.id(&goal.Chase)
	s.sightRef(&goal.Sight)
	s.sizes(&goal.Within, &goal.Range, &g.quarry, &g.bulk, &g.comers)
	s.bools(&goal.Leave, &goal.Surround, &g.gone, &g.jostled, &g.hasField, &g.allTouch)
	if err := goal.validate(); err != nil && s.r != nil {
		s.r.Fail(err)
	}
	list(s.codec, &g.vacant, func(p *place) {
		s.places(&p.at)
		s.classRef(&p.class, false)
		s.sizes(&p.maxSpread)
	})
	if enum(s.codec, &g.march.phase, formed); g.march.phase != noMarch {
		s.march(&g.march)
	}
}

func (s saver) march(m *march) {
	enum(s.codec, &m.shape, Column)
	s.int32s(&m.files, &m.first)
	s.sizes(&m.spacing, &m.size.X, &m.size.Y, &m.radius, &m.laidAt, &m.progress, &m.pitch)
	s.vecs(&m.facing, &m.goal)
	s.directions(&m.front)
	s.bools(&m.ownSlots, &m.rerouted, &m.thinned, &m.final)
	s.classRef(&m.class, m.phase != marching)
	list(s.codec, &m.members, func(slot *int32) { s.int32s(slot) })
	list(s.codec, &m.offsets, func(v *geom.Vec) { s.vecs(v) })
	list(s.codec, &m.line, func(v *vertex) {
		s.places(&v.at)
		s.sizes(&v.arc)
	})
	list(s.codec, &m.sections, func(c *section) {
		s.vecs(&c.at)
		s.directions(&c.way)
		s.limits(&c.low, &c.high)
	})
	s.require(len(m.offsets) == len(m.members) || !m.ownSlots && m.phase == mustering, "a formation has %d slots for %d agents", len(m.offsets), len(m.members))
	s.require(m.phase != marching || len(m.line) > 0 && m.pitch > 0 && m.pitch >= (m.size.X+m.size.Y)/mostSections, "a formation marches along no line")
}

func (s saver) agent(a *agent) {
	if enum(s.codec, &a.mode, crammed); a.mode == absent {
		return
	}
	s.id(&a.id)
	s.classRef(&a.class, false)
	s.places(&a.at)
	s.vecs(&a.velocity)
	s.directions(&a.facing)
	s.bools(&a.grazing, &a.holdsGround, &a.speedByTerrain)
	s.sizes(&a.speed, &a.topSpeed, &a.acceleration, &a.turnRate)
	s.limits(&a.neighbourRange)
	s.int32s(&a.priority)
	s.require(a.speed > 0 && a.topSpeed > 0 && a.topSpeed <= s.crowd.topSpeed && a.priority >= -mostPriority && a.priority <= mostPriority,
		"agent %d has settings that are out of range", int(a.id.serial))
	s.rightOfWay(&a.rightOfWay)
	s.route(&a.route)
	s.order(&a.order)

	q, t := &a.queue, &a.transit
	enum(s.codec, &q.role, leaving)
	enum(s.codec, &q.side, 1)
	s.bools(&q.hasTurn)
	s.int32s(&q.passage)
	s.sizes(&q.distance, &t.seconds, &t.waited)
	s.handle(&t.link)
	s.vecs(&t.at, &t.velocity)
}

func (s saver) priority(p *priority) {
	s.int32s(&p.rank, &p.owner, &p.heirs)
	s.limits(&p.due)
}

func (s saver) rightOfWay(r *rightOfWay) {
	s.priority(&r.standing)
	s.priority(&r.inherited)
	s.vecs(&r.intent, &r.retreat, &r.corner)
	s.directions(&r.heading)
	s.bools(&r.shoves, &r.bypass.wanted, &r.bypass.barred)
	enum(s.codec, &r.conduct, backingOut)
	side, turns := int32(r.side), int32(r.turns)
	if s.int32s(&side, &turns, &r.revolts, &r.seizedRank, &r.bypass.tries, &r.bypass.taken); s.r != nil {
		r.side, r.turns = int8(side), int8(turns)
	}
	s.sizes(&r.pace, &r.stalled, &r.cornered, &r.bypass.lost)
	s.limits(&r.lapse, &r.since, &r.least)
}

func (s saver) order(o *order) {
	member(s.codec, &o.group, s.crowd.groups.all, func(g *group) int32 { return g.index }, false)
	enum(s.codec, &o.stage, underControl)
	enum(s.codec, &o.placing, inRank)
	enum(s.codec, &o.reason, Refused)
	s.bools(&o.announced, &o.barred, &o.planned)
	s.vecs(&o.place, &o.command)
	s.sizes(&o.maxSpread, &o.marchSpeed, &o.givenAt, &o.restless, &o.scuffled)
	s.limits(&o.shiftedAt)
	counter(s.codec, &o.gaveUpAt)
}

// passage leaves out the census, which is empty between ticks.
func (s saver) passage(p *passage) {
	enum(s.codec, &p.regime, jammed)
	enum(s.codec, &p.turn, 1)
	s.sizes(&p.radius, &p.beat, &p.lanes, &p.since, &p.lastUse)
	for i := range p.mouths {
		m := &p.mouths[i]
		s.vecs(&m.across.A, &m.across.B)
		s.directions(&m.out, &m.lane)
		s.sizes(&m.reach)
	}
}
