package crowd

import (
	"math"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/codec"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/formation"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

// A save of version 1 gives every agent, setting and order. Its planners, routes, places and
// queues are derived, so they are passed over, and made again in the first Steps.

// version1 reads such a save. Its methods follow that layout.
type version1 struct {
	saver
	classes []*class
	groups  []group1
}

type group1 struct {
	goal     Goal
	underWay bool // some member is
	point    geom.Vec
	march    formation.March
	current  *group // once it has a member
}

func (c *Crowd) migrate(s codec.Codec) {
	v := &version1{saver: saver{&corridor.Archive{Codec: s}, c}}
	v.Sizes(&c.now, &c.topSpeed)
	codec.Counter(s, &c.tick)
	v.skip("nnnnnn")
	codec.Counter(s, &c.paths.Work)
	codec.Counter(s, &c.stats.Plans, &c.stats.Replans, &c.paths.Launched)
	codec.Counter(s, &c.serial)
	v.Int32s(&c.reported)
	v.planners()
	codec.List(s, &v.classes, v.class)
	codec.List(s, &c.sights, func(p **collider.Mover) { v.Mover(codec.Filled(p)) })
	v.Sights = c.sights
	v.each(func() { v.skipIf("n[nnnnnh] nnhnn bn nnnb nnnn") }) // corridors
	codec.List(s, &v.groups, v.group)
	v.each(v.agent)
	codec.List(s, &c.vacant, func(slot *int32) { v.Int32s(slot) })
	v.skip("[n][n][n]")
	for range 5 {
		v.search()
	}
	v.skip("[bbnnnnn nnnnnnnnn nnnnnnnnn][nnnnhnnnn]") // passages and exits
	codec.List(s, &c.events, func(e *Event) {
		codec.Enum(s, &e.Kind, LeftLink)
		codec.Enum(s, &e.Reason, Refused)
		v.id(&e.Agent)
		v.Handle(&e.Link)
	})
	if !v.Failed() {
		v.finish()
	}
}

// skip passes over fields: n is a number, b a byte, t a text, h a handle, and [...] a list.
func (v *version1) skip(fields string) {
	for i := 0; i < len(fields); i++ {
		switch fields[i] {
		case 'n':
			v.Hash(new(wire.Hash))
		case 'b':
			codec.Enum(v.Codec, new(uint8), math.MaxUint8)
		case 't':
			v.Text(new(string))
		case 'h':
			v.Handle(new(collider.ID))
		case '[':
			each, _, _ := strings.Cut(fields[i+1:], "]")
			v.each(func() { v.skip(each) })
			i += len(each)
		}
	}
}

// skipIf passes over a flag, and over fields if that is set.
func (v *version1) skipIf(fields string) (set bool) {
	if v.Bools(&set); set {
		v.skip(fields)
	}
	return set
}

func (v *version1) each(read func()) {
	codec.List(v.Codec, new([]struct{}), func(*struct{}) { read() })
}

func (v *version1) planners() {
	v.skip("[t]")
	v.each(func() {
		var lag int32
		v.skip("n[t][t][t]b")
		if v.Int32s(&lag); lag != 0 {
			v.skip("nnnnnbbn nn")
		}
		v.skip("t")
	})
}

func (v *version1) search() {
	if !v.skipIf("nnbnnn nnhnn nnnnnn nnnnnbbn bb") {
		return
	}
	var refusal string
	if v.Text(&refusal); refusal == "" {
		v.skip("bn[nn][nh]")
	}
}

func (v *version1) class(p **class) {
	var settings Agent
	v.Mover(codec.Filled(&settings.Mover))
	if v.Rules(&settings.Rules); v.Failed() {
		return
	}
	k, err := v.crowd.classFor(settings)
	if v.Check(err); err == nil {
		*p = k
		k.members++ // so that it outlasts the making of the others
	}
}

func (v *version1) group(g *group1) {
	var members int32
	if v.Int32s(&members); members == 0 {
		return
	}
	goal, m := &g.goal, &g.march
	v.Vecs(&goal.To, &g.point, new(geom.Vec))
	v.Handle(&goal.Target)
	v.id(&goal.Chase)
	codec.Member(v.Codec, &goal.Sight, v.Sights, true)
	v.Sizes(&goal.Within, &goal.Range)
	v.skip("nnn")
	v.Bools(&goal.Leave, &goal.Surround)
	v.skip("bbbb[nnnn]")
	v.Check(goal.validate())
	if codec.Enum(v.Codec, &m.Phase, formation.Formed); m.Phase == formation.None {
		return
	}
	var f Formation
	codec.Enum(v.Codec, &f.Shape, Column)
	codec.Counter(v.Codec, &f.Files)
	v.skip("n")
	v.Sizes(&f.Spacing)
	v.skip("nnnnnn")
	v.Vecs(&f.Facing, new(geom.Vec))
	v.Directions(&m.Front)
	m.Plan = f.plan()
	v.Bools(&m.OwnSlots)
	v.skip("bbbn")
	codec.List(v.Codec, &m.Members, func(slot *int32) { v.Int32s(slot) })
	codec.List(v.Codec, &m.Offsets, func(offset *geom.Vec) { v.Vecs(offset) })
	v.skip("[nnn][nnnnnn]")
	v.Require(!m.OwnSlots || len(m.Offsets) == len(m.Members), "a formation has %d slots for %d agents", len(m.Offsets), len(m.Members))
}

func (v *version1) agent() {
	c := v.crowd
	c.addSlot()
	c.vacant = nil
	a := &c.agents[len(c.agents)-1]
	if codec.Enum(v.Codec, &a.mode, crammed); a.mode == absent {
		return
	}
	var class *class
	var settings Agent
	var index, priority int32
	var was order
	v.id(&a.id)
	codec.Member(v.Codec, &class, v.classes, false)
	v.Points(&a.At)
	v.Vecs(&a.Velocity)
	v.Directions(&a.facing)
	v.Bools(&a.grazing, &settings.HoldsGround, &settings.SpeedByTerrain)
	v.Sizes(new(float64), &settings.Speed, &settings.Acceleration, &settings.TurnRate)
	v.skip("n")
	v.Int32s(&priority)
	v.skip("nnnn nnnn nnnnnn nn bbbb nnnnnn nnnn nnn") // its right of way
	v.skip("nnnnnnnn nnnnnnnn nnnn bbb nnn bn nn")     // its route
	v.Int32s(&index)
	codec.Enum(v.Codec, &was.stage, underControl)
	codec.Enum(v.Codec, &was.placing, inRank)
	codec.Enum(v.Codec, &was.reason, Refused)
	v.Bools(&was.announced, &was.barred, new(bool))
	v.Points(&was.place)
	v.Vecs(&was.command)
	v.Sizes(&was.maxSpread)
	v.skip("nnnnnn bbbnn")
	v.Sizes(&a.transit.seconds, &a.transit.waited)
	v.Handle(&a.transit.link)
	v.Vecs(&a.transit.at, &a.transit.velocity)

	settings.Priority = int(priority)
	v.Check(settings.validate())
	v.Require(index >= 0 && int(index) < len(v.groups) && int(a.id.slot) == len(c.agents)-1, "agent %d is not in its slot, or in no group", int(a.id.serial))
	if v.Failed() {
		return
	}
	a.group, a.thoughtAt, a.Solid, c.alarms[a.id.slot] = c.idle(), c.tick, a.mode <= gliding, 0
	c.apply(a, settings, class)
	c.noteGlide(a)
	v.reissue(a, index, &was)
}

// reissue gives an agent its order again. One who was done with it stays so.
func (v *version1) reissue(a *agent, index int32, was *order) {
	c, old := v.crowd, &v.groups[index]
	mode, velocity := a.mode, a.Velocity
	c.halt(a)
	a.mode, a.Velocity = mode, velocity
	if index == 0 {
		a.stage, a.command = max(was.stage, arrived), was.command
		if a.stage == arrived && was.place != a.At {
			a.place = was.place
			c.giveUp(a, 0)
			a.retryAt = c.now
		}
		return
	}
	if old.current == nil {
		old.current = c.newGroup(old.goal)
	}
	c.joinGroup(a, old.current)
	if mode == resting && was.reason == 0 {
		a.order = order{group: a.group, stage: arrived, announced: was.announced, placing: placed, place: a.At, retryAt: never, tracking: tracking{seen: old.point}}
		a.basis, a.route.Goal, a.route.Reached = currentBasis, old.point, true
	} else {
		c.takeOrder(a)
		a.Velocity, old.underWay = velocity, true
	}
	a.maxSpread = was.maxSpread
}

func (v *version1) finish() {
	c := v.crowd
	for i := range v.groups {
		old := &v.groups[i]
		if g := old.current; g != nil {
			g.march, g.version = old.march, -1
			if old.underWay || g.march.Phase == formation.Marching || len(g.march.Offsets) != len(g.march.Members) {
				g.march.Muster()
			}
		}
	}
	for _, k := range c.classes {
		k.members = 0
	}
	v.check()
}
