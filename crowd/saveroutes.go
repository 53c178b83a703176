package crowd

import (
	"errors"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

func (s saver) destination(a *destination) {
	s.vecs(&a.point)
	s.handle(&a.target)
	s.sizes(&a.reach)
	s.sightRef(&a.sight)
}

func (s saver) outcome(o *outcome) {
	s.bools(&o.reached)
	s.sizes(&o.short)
}

func (s saver) corridor(k *corridor) {
	used := k.users > 0
	if s.bools(&used); !used {
		return
	}
	s.classRef(&k.class, false)
	list(s.codec, &k.stops, func(p *stop) {
		s.places(&p.at)
		s.sizes(&p.toGo)
		s.limits(&p.cost, &p.ceiling)
		s.handle(&p.link)
	})
	s.destination(&k.destination)
	s.outcome(&k.outcome)
	counter(s.codec, &k.version)
	s.sizes(&k.madeAt)
	s.int32s(&k.cut)
	s.bools(&k.doubted)
	s.places(&k.bounds.Min, &k.bounds.Max)
	count := len(k.stops)
	s.require(count > 0 && k.stops[count-1].link == noLink && k.cut >= 0 && int(k.cut) < max(2, count), "a corridor of %d stops has no proper end", count)
}

func (s saver) route(r *route) {
	s.places(&r.target, &r.end, &r.from, &r.anchor)
	s.vecs(&r.via, &r.goal, &r.searched, &r.seen)
	s.floats(&r.beyond, &r.plannedAt)
	s.limits(&r.ceiling, &r.endCeiling)
	s.bools(&r.astray)
	enum(s.codec, &r.need, needOrder)
	enum(s.codec, &r.basis, currentBasis)
	s.int32s(&r.next, &r.last)
	s.corridorRef(&r.corridor, true)
	s.outcome(&r.outcome)
	counter(s.codec, &r.doubtedIn, &r.tried)
	fits := r.last == -1
	if r.corridor != nil {
		fits = r.last >= 0 && int(r.last) < len(r.corridor.stops)
	}
	s.require(fits && r.next >= 0 && r.next <= r.last+1, "a route runs from stop %d to stop %d, which its corridor lacks", int(r.next), int(r.last))
}

// search codes a search as finished, with the work that it took: see [search].
func (s saver) search(q *search) {
	active := q.run != nil
	if s.bools(&active); !active {
		return
	}
	r := filled(&q.run)
	r.advance(math.MaxInt64)
	s.id(&q.agent)
	enum(s.codec, &q.purpose, forDetour)
	s.vecs(&q.corner)
	s.classRef(&q.class, false)
	s.destination(&q.destination)
	s.corridorRef(&q.splice, true)
	s.int32s(&q.joint)
	s.limits(&q.most, &q.givenAt)
	counter(s.codec, &q.granted, &r.spent)
	s.backlog(&q.unseen)
	s.bools(&r.prepaid, &q.lagged)
	s.require(q.splice == nil || q.joint >= 0 && int(q.joint) < len(q.splice.stops), "a search leads to stop %d, which its corridor lacks", int(q.joint))
	s.require(q.granted <= r.spent, "a search has had more work than it takes")

	refusal := ""
	if r.err != nil {
		refusal = r.err.Error()
	}
	if s.text(&refusal); refusal != "" {
		if s.r != nil {
			r.err = errors.New(refusal)
		}
		return
	}
	path := &r.path
	enum(s.codec, &path.Status, gridless.OutOfBudget)
	s.limits(&path.Cost)
	list(s.codec, &path.Points, func(p *geom.Vec) { s.places(p) })
	list(s.codec, &path.Jumps, func(j *gridless.Jump) {
		counter(s.codec, &j.Index)
		s.handle(&j.Link)
		s.require(j.Index >= 0 && j.Index < len(path.Points)-1, "a link leaves point %d of %d", j.Index, len(path.Points))
	})
}
