package crowd

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/crowd/internal/codec"
	"github.com/gridless/gridless/crowd/internal/proximity"
)

func (s saver) goal(g *Goal) {
	s.Vecs(&g.To, &g.Facing)
	s.Handle(&g.Deck)
	s.Handle(&g.Target)
	s.id(&g.Chase)
	codec.Member(s.Codec, &g.Sight, s.Sights, true)
	s.Sizes(&g.Within, &g.Spread, &g.Range)
	s.Bools(&g.Leave, &g.Surround)
	s.Check(g.validate())
}

func (s saver) group(g *group) {
	if s.Int32s(&g.members); g.members == 0 {
		return
	}
	s.goal(&g.goal)
	s.Handle(&g.deck)
	s.Vecs(&g.point, &g.laidFor, &g.flow)
	s.Sizes(&g.quarry, &g.bulk, &g.comers)
	s.Bools(&g.gone, &g.jostled, &g.hasField, &g.allTouch)
	codec.Counter(s.Codec, &g.version)
	codec.List(s.Codec, &g.vacant, func(p *place) {
		s.Points(&p.At)
		s.Sizes(&p.Radius, &p.maxSpread)
		s.Int32s(&p.class, &p.Sheet)
		s.Bools(&p.cutOff)
	})
	g.march.Code(s.Codec)
}

func (s saver) agents() {
	c, slot := s.crowd, 0
	codec.List(s.Codec, &c.agents, func(a *agent) {
		if s.Reads() {
			c.bodies, c.alarms = append(c.bodies, proximity.Body{}), append(c.alarms, math.Inf(1))
			a.Body = &c.bodies[slot]
		}
		if codec.Enum(s.Codec, &a.mode, crammed); a.mode != absent {
			s.Limits(&c.alarms[slot])
			s.agent(a)
		}
		slot++
	})
}

func (s saver) agent(a *agent) {
	c := s.crowd
	s.id(&a.id)
	codec.Member(s.Codec, &a.class, c.classes, false)
	s.Points(&a.At)
	s.Vecs(&a.Velocity)
	s.Directions(&a.facing)
	s.Bools(&a.grazing, &a.isNewcomer, &a.Wary, &a.holdsGround, &a.speedByTerrain)
	s.Sizes(&a.Fastest, &a.speed, &a.topSpeed, &a.acceleration, &a.turnRate, &a.neighbourRange)
	s.Limits(&a.shortBy)
	s.Int32s(&a.priority, &a.Sheet)
	codec.Counter(s.Codec, &a.On, &a.Ignores)
	codec.Counter(s.Codec, &a.thoughtAt)
	s.Require(a.speed > 0 && c.topSpeed > 0 && a.priority >= -mostPriority && a.priority <= mostPriority && bits.OnesCount16(a.On) == 1 && a.thoughtAt <= c.tick,
		"agent %d has settings that are out of range", int(a.id.serial))
	if s.Reads() && !s.Failed() {
		a.Radius, a.Solid = a.ground().Radius(), a.mode <= gliding
	}
	s.order(&a.order)
	s.rightOfWay(&a.rightOfWay)
	s.Route(&a.route)
	c.traffic.CodeTicket(s.Codec, &a.queue)

	p, t := &a.push, &a.transit
	s.Vecs(&p.left, &p.own, &t.at, &t.velocity)
	s.Sizes(&p.seconds, &t.seconds, &t.waited)
	s.Floats(&t.height)
	s.Bools(&p.wasActive)
	s.Handle(&t.link)
}

func (s saver) order(o *order) {
	groups, index := s.crowd.groups, int32(0)
	if o.group != nil {
		index = o.group.index
	}
	s.Int32s(&index)
	s.Require(index >= 0 && int(index) < len(groups), "it names group %d of %d", int(index), len(groups))
	if s.Reads() && !s.Failed() {
		o.group = groups[index]
	}
	codec.Enum(s.Codec, &o.stage, underControl)
	codec.Enum(s.Codec, &o.placing, inRank)
	codec.Enum(s.Codec, &o.reason, Refused)
	codec.Enum(s.Codec, &o.basis, currentBasis)
	s.Bools(&o.announced, &o.barred, &o.keepsUp, &o.lost, &o.doubted, &o.planned, &o.reviewed, &o.itinerary.loops)
	s.Points(&o.place)
	s.Vecs(&o.command, &o.seen, &o.goalVelocity)
	s.Directions(&o.gaze)
	s.Sizes(&o.maxSpread, &o.marchSpeed, &o.givenAt, &o.plannedAt, &o.stillAt, &o.retryAt, &o.restless, &o.scuffled)
	s.Floats(&o.shiftedAt)
	codec.Counter(s.Codec, &o.gaveUpAt, &o.wants, &o.askedIn, &o.ticket)
	s.Int32s(&o.placeSheet, &o.retries, &o.itinerary.next)
	codec.List(s.Codec, &o.itinerary.goals, s.goal)
	s.Require(o.retries >= 0 && o.itinerary.next >= 0 && (o.itinerary.goesOn() || o.itinerary.next == 0 && !o.itinerary.loops), "an order is at no goal of its own")
}

func (s saver) priority(p *priority) {
	s.Int32s(&p.rank, &p.owner, &p.heirs)
	s.Limits(&p.due)
}

func (s saver) rightOfWay(r *rightOfWay) {
	s.priority(&r.standing)
	s.priority(&r.inherited)
	s.Vecs(&r.intent, &r.retreat, &r.corner)
	s.Directions(&r.heading)
	s.Bools(&r.shoves, &r.bypass.wanted, &r.bypass.barred)
	codec.Enum(s.Codec, &r.conduct, backingOut)
	s.Int32s(&r.side, &r.turns, &r.revolts, &r.seizedRank, &r.bypass.tries, &r.bypass.taken)
	s.Sizes(&r.pace, &r.stalled, &r.cornered, &r.outbreak, &r.bypass.delayed)
	s.Limits(&r.lapse, &r.since, &r.least)
}
