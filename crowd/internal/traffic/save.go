package traffic

import "github.com/gridless/gridless/crowd/internal/codec"

// Code saves or restores the passages. Their censuses are empty between ticks.
func (c *Control) Code(s codec.Codec) {
	codec.List(s, &c.passages, func(p *passage) {
		codec.Enum(s, &p.regime, jammed)
		codec.Enum(s, &p.turn, 1)
		s.Sizes(&p.radius, &p.beat, &p.lanes, &p.since, &p.lastUse)
		for i := range p.mouths {
			m := &p.mouths[i]
			s.Vecs(&m.across.A, &m.across.B)
			s.Directions(&m.out, &m.lane)
			s.Sizes(&m.reach)
			s.Int32s(&m.sheet)
		}
		if s.Reads() {
			p.measure()
		}
	})
	s.Require(len(c.passages) <= mostPassages, "it has too many passages")
}

// CodeTicket saves or restores a ticket for one of the passages.
func (c *Control) CodeTicket(s codec.Codec, q *Ticket) {
	codec.Enum(s, &q.role, leaving)
	codec.Enum(s, &q.side, 1)
	s.Bools(&q.hasTurn)
	s.Int32s(&q.passage)
	s.Sizes(&q.distance)
	s.Require(q.role == unconcerned || q.passage >= 0 && int(q.passage) < len(c.passages), "an agent queues at no passage")
}
