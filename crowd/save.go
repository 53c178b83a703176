package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
	"github.com/gridless/gridless/navmesh"
)

// The order of the calls in this file is the layout of a save. To change it,
// raise the version, and go on reading the old layout.
var format = wire.Format{Magic: "GRIDLScr", Name: "crowd", Version: 1}

// Save writes the agents, their orders and their routes. It holds neither the
// world nor the Config. Crowds that have had the same calls write the same bytes.
func (c *Crowd) Save(dst io.Writer) error {
	if dst == nil {
		return errors.New("crowd: the writer is nil")
	}
	var w wire.Writer
	w.Uint64(c.world.Checksum())
	var err error
	if (saver{codec{w: &w}, c, &err}).all(); err == nil {
		err = format.Write(dst, &w)
	}
	if err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	return nil
}

// Restore replaces the crowd's agents with those of a save, under their old IDs.
// The crowd must be in the world that the save was made in, or in one loaded from
// a save of that. With the same Config it then goes on bit for bit as the saved one
// did. Restore reads no more than the save's own bytes. On error nothing changes.
func (c *Crowd) Restore(src io.Reader) error {
	if src == nil {
		return errors.New("crowd: the reader is nil")
	}
	r, err := format.Read(src)
	if err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	if sum := r.Uint64(); r.Err() == nil && sum != c.world.Checksum() {
		return fmt.Errorf("crowd: the save is of another world, or another version of it (checksum %016x, not %016x); make or Sync the crowd with that one first", sum, c.world.Checksum())
	}
	d := &Crowd{config: c.config, world: c.world, planners: slices.Clone(c.planners)}
	s := saver{codec: codec{r: r}, crowd: d}
	if s.all(); !s.failed() {
		s.relink()
	}
	if err := r.Close(); err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	for i := range c.searches {
		if s := &c.searches[i]; s.run != nil {
			c.endSearch(s)
		}
	}
	c.planners, c.state, c.index.stale = d.planners, d.state, true
	return nil
}

// A saver walks a crowd's state.
type saver struct {
	codec
	crowd *Crowd
	err   *error // of writing
}

func (s saver) all() {
	c, t := s.crowd, &s.crowd.tally
	s.sizes(&t.now, &t.topSpeed)
	counter(s.codec, &t.tick, &t.version, &t.openedIn, &t.published, &t.openings, &t.bypassedAt, &t.debt, &t.arrears, &t.stats.Work)
	counter(s.codec, &t.stats.Plans, &t.stats.Replans, &t.stats.Searches)
	counter(s.codec, &t.serial)
	s.int32s(&t.reported)

	s.planners()
	s.classes()
	list(s.codec, &c.sights, func(p **collider.Mover) { s.mover(filled(p)) })
	list(s.codec, &c.corridors.all, func(p **corridor) { s.corridor(filled(p)) })
	list(s.codec, &c.groups.all, func(p **group) { s.group(filled(p)) })
	list(s.codec, &c.agents, s.agent)
	for _, slots := range [...]*[]int32{&c.vacant, &c.groups.free, &c.corridors.free} {
		list(s.codec, slots, func(slot *int32) { s.int32s(slot) })
	}
	list(s.codec, &c.shared, func(p **corridor) { s.corridorRef(p, false) })
	for i := range c.searches {
		s.search(&c.searches[i])
	}
	list(s.codec, &c.passages, s.passage)
	list(s.codec, &c.exits, func(e *exit) {
		s.vecs(&e.at)
		s.sizes(&e.radius, &e.waited)
		s.handle(&e.link)
		s.priority(&e.priority)
	})
	list(s.codec, &c.events, func(e *Event) {
		enum(s.codec, &e.Kind, LeftLink)
		enum(s.codec, &e.Reason, Refused)
		s.id(&e.Agent)
		s.handle(&e.Link)
	})
}

// filled returns what a pointer points to, which is new if it was nil.
func filled[T any](p **T) *T {
	if *p == nil {
		*p = new(T)
	}
	return *p
}

// planners codes the navmeshes, whose paths depend on the edits that they have seen. Other planners are made anew.
func (s saver) planners() {
	type entry struct {
		mover     collider.Mover
		held, due bool
		file      string
	}
	var entries []entry
	for _, p := range s.crowd.planners {
		if nav, ok := p.Planner.(*navmesh.Planner); ok && s.r == nil {
			var file strings.Builder
			if p.due {
				nav = nav.Clone()
				*s.err = cmp.Or(*s.err, nav.Sync(s.crowd.world))
			}
			*s.err = cmp.Or(*s.err, nav.Save(&file))
			entries = append(entries, entry{p.mover, p.held, p.due, file.String()})
		}
	}
	list(s.codec, &entries, func(e *entry) {
		s.mover(&e.mover)
		s.bools(&e.held, &e.due)
		if s.text(&e.file); s.r != nil && !s.failed() {
			if err := s.crowd.restorePlanner(&planner{mover: e.mover, held: e.held, due: e.due}, e.file); err != nil {
				s.r.Fail(err)
			}
		}
	})
}

// restorePlanner puts a saved navmesh in the place of the crowd's, unless the Config makes planners of another kind.
func (c *Crowd) restorePlanner(p *planner, file string) error {
	mover := p.mover
	if c.config.Planner != nil || c.config.PlannerFor != nil {
		made, err := c.plannerFor(mover)
		if err != nil {
			return err
		}
		if _, ok := made.Planner.(*navmesh.Planner); !ok {
			return nil
		}
		if c.config.Planner != nil {
			p.held, p.original = true, cmp.Or(made.original, made.engine)
		}
	}
	nav, err := navmesh.Load(strings.NewReader(file), c.world)
	if err != nil {
		return err
	}
	if !nav.Space().Mover().Equal(mover) {
		return errors.New("a planner is for another mover than it says")
	}
	p.engine = &engine{Planner: nav, world: c.world}
	c.planners = append(slices.DeleteFunc(c.planners, func(old *planner) bool { return old.mover.Equal(mover) }), p)
	return nil
}

func (s saver) classes() {
	type recipe struct {
		mover collider.Mover
		rules *collider.Rules
	}
	var recipes []recipe
	for _, k := range s.crowd.classes {
		recipes = append(recipes, recipe{k.planner.mover, k.ground.Rules})
	}
	list(s.codec, &recipes, func(r *recipe) {
		s.mover(&r.mover)
		s.rules(&r.rules)
		s.require(r.mover.Radius > 0, "an agent's radius is 0")
		if s.r != nil && !s.failed() {
			if _, err := s.crowd.addClass(r.mover, r.rules); err != nil {
				s.r.Fail(err)
			}
		}
	})
}

func (s saver) classRef(p **class, optional bool) {
	member(s.codec, p, s.crowd.classes, func(k *class) int32 { return k.index }, optional)
}

func (s saver) corridorRef(p **corridor, optional bool) {
	member(s.codec, p, s.crowd.corridors.all, func(k *corridor) int32 { return k.index }, optional)
	s.require(*p == nil || len((*p).stops) > 0, "a corridor that is in use is empty")
}

func (s saver) sightRef(p **collider.Mover) {
	member(s.codec, p, s.crowd.sights, func(m *collider.Mover) int32 { return int32(slices.Index(s.crowd.sights, m)) }, true)
}

func (s saver) aim(a *aim) {
	s.vecs(&a.point)
	s.handle(&a.target)
	s.sizes(&a.reach)
	s.sightRef(&a.sight)
}

func (s saver) outcome(o *outcome) {
	s.bools(&o.reached)
	s.sizes(&o.short)
}

// places codes points of the world. With a margin of its own size, no sum of their distances overflows.
func (s saver) places(points ...*geom.Vec) {
	bounds := s.crowd.world.Bounds()
	for _, p := range points {
		s.vecs(p)
		s.require(bounds.Grow(bounds.Diagonal()).Contains(*p), "a point lies far outside the world")
	}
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
	s.aim(&k.aim)
	s.outcome(&k.outcome)
	counter(s.codec, &k.version)
	s.sizes(&k.madeAt)
	s.int32s(&k.cut)
	s.bools(&k.doubted)
	s.places(&k.bounds.Min, &k.bounds.Max)
	count := len(k.stops)
	s.require(count > 0 && k.stops[count-1].link == noLink && k.cut >= 0 && int(k.cut) < max(2, count), "a corridor of %d stops has no proper end", count)
}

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
	s.bools(&goal.Leave, &goal.Surround, &g.gone, &g.hasField, &g.allTouch)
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
	s.limits(&a.sight)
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

func (s saver) order(o *order) {
	member(s.codec, &o.group, s.crowd.groups.all, func(g *group) int32 { return g.index }, false)
	enum(s.codec, &o.stage, underControl)
	enum(s.codec, &o.placing, inRank)
	enum(s.codec, &o.reason, Refused)
	s.bools(&o.announced, &o.planned)
	s.vecs(&o.place, &o.command)
	s.sizes(&o.maxSpread, &o.marchSpeed, &o.givenAt, &o.restless)
	s.limits(&o.shiftedAt)
	counter(s.codec, &o.gaveUpAt)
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
	enum(s.codec, &q.purpose, forBypass)
	s.classRef(&q.class, false)
	s.aim(&q.aim)
	s.corridorRef(&q.splice, true)
	s.int32s(&q.joint)
	s.limits(&q.most, &q.givenAt)
	counter(s.codec, &q.version, &q.granted, &r.spent)
	s.bools(&r.prepaid)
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
