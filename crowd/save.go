package crowd

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/codec"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/internal/edits"
	"github.com/gridless/gridless/internal/wire"
)

// The order of the calls from saver.all on is the layout of a save. To change it,
// raise the version, and go on reading the old layout.
var format = wire.Format{Magic: "GRIDLScr", Name: "crowd", Version: 2}

// Save writes the agents, their orders and their routes, and the crowd's navmeshes.
// It holds neither the crowd's World nor the Config.
func (c *Crowd) Save(dst io.Writer) error {
	if dst == nil {
		return errors.New("crowd: the writer is nil")
	}
	var w wire.Writer
	var err error
	w.Uint64(c.World().Checksum())
	saver{&corridor.Archive{Codec: codec.Writing(&w, &err)}, c}.all()
	if err == nil {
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
// did; with planners of another kind, it plans its routes anew. Restore reads no more than the save's own bytes. On error nothing changes.
func (c *Crowd) Restore(src io.Reader) error {
	if src == nil {
		return errors.New("crowd: the reader is nil")
	}
	r, err := format.Read(src)
	if err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	world := c.World()
	if sum := r.Uint64(); r.Err() == nil && sum != world.Checksum() {
		return fmt.Errorf("crowd: the save is of another world, or another version of it (checksum %016x, not %016x); make or Sync the crowd with that one first", sum, world.Checksum())
	}
	d := newCrowd(world, c.config)
	d.waived, d.lent = c.waived, c.lent
	samePlanners := true
	if s := codec.Reading(r, world.Bounds()); r.Version == 1 {
		d.migrate(s)
	} else {
		samePlanners = saver{&corridor.Archive{Codec: s}, d}.all()
	}
	if err := r.Close(); err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	for i := range c.paths.Searches {
		c.paths.Searches[i].End()
	}
	c.intake.drop()
	*c = Crowd{config: d.config, waived: d.waived, lent: d.lent, state: d.state}
	c.derive()
	if !samePlanners {
		c.replan()
	}
	return nil
}

// replan has all who are under way find their routes anew, and brings down those whose planners know no decks.
func (c *Crowd) replan() {
	c.shared = corridor.Recent{}
	for a := range c.present {
		if !a.ground().Has(a.Sheet) {
			c.evict(a, a.class.ground)
		} else if a.stage == underWay || a.reason != 0 {
			a.group.march.Muster()
			c.reroute(a)
		}
	}
	c.rehouse()
}

// A saver walks a crowd's state, to write it or to read it.
type saver struct {
	*corridor.Archive
	crowd *Crowd
}

// all reports whether the crowd has planners of the kinds that were saved.
func (s saver) all() (same bool) {
	c, t := s.crowd, &s.crowd.tally
	s.Sizes(&t.now, &t.topSpeed, &t.speedLimit, &t.glideReach)
	codec.Counter(s.Codec, &t.tick, &t.tickets, &t.openings, &t.bypassedAt)
	codec.Counter(s.Codec, &t.stats.Plans, &t.stats.Replans)
	codec.Counter(s.Codec, &t.serial)
	s.Int32s(&t.classID, &t.reported)
	s.Hash(&t.history)
	codec.List(s.Codec, &c.sights, func(p **collider.Mover) { s.Mover(codec.Filled(p)) })
	s.Sights = c.sights
	worlds := s.worlds()
	if s.Failed() {
		return false
	}
	same = c.paths.Code(s.Archive, worlds, c.world, c.version)
	s.classes()
	s.Journal(&c.journal)
	c.traffic.Code(s.Codec)
	for i := range c.shared {
		s.Corridor(&c.shared[i])
	}
	codec.List(s.Codec, &c.groups, func(p **group) { s.group(codec.Filled(p)) })
	s.agents()
	for _, slots := range [...]*[]int32{&c.vacant, &c.vacantGroups} {
		codec.List(s.Codec, slots, func(slot *int32) { s.Int32s(slot) })
	}
	codec.List(s.Codec, &c.exits, func(e *exit) {
		s.Points(&e.At)
		s.Sizes(&e.Radius, &e.waited)
		codec.Counter(s.Codec, &e.On, &e.Ignores)
		s.Int32s(&e.Sheet)
		s.Handle(&e.link)
		s.priority(&e.priority)
	})
	codec.List(s.Codec, &c.events, func(e *Event) {
		codec.Enum(s.Codec, &e.Kind, Passed)
		codec.Enum(s.Codec, &e.Reason, Refused)
		s.id(&e.Agent)
		s.Handle(&e.Link)
		s.Vecs(&e.At)
	})
	if s.Reads() && !s.Failed() {
		s.check()
	}
	return same
}

// worlds codes the versions of the world that the crowd has yet to leave behind.
func (s saver) worlds() pathqueue.Worlds {
	c, in := s.crowd, &s.crowd.intake
	codec.Counter(s.Codec, &in.version)
	worlds, taking := pathqueue.Worlds{in.version: in.latest}, in.target != nil
	worlds.Code(s.Codec, &c.world, &c.version)
	if s.Bools(&taking); taking {
		worlds.Code(s.Codec, &in.target, &in.targetVersion)
		codec.Counter(s.Codec, &in.granted)
	}
	s.Require(0 <= c.version && max(c.version, in.targetVersion) <= in.version, "its versions of the world are out of order")
	if s.Reads() && !s.Failed() {
		in.edits, _ = edits.Append(nil, c.world, in.latest)
	}
	return worlds
}

func (s saver) classes() {
	c := s.crowd
	codec.List(s.Codec, &c.classes, func(p **class) {
		k := codec.Filled(p)
		var rules *collider.Rules
		if !s.Reads() {
			rules = k.ground.Rules
		}
		s.Int32s(&k.id)
		codec.Member(s.Codec, &k.planner, c.paths.Planners, false)
		if s.Rules(&rules); !s.Reads() || s.Failed() {
			return
		}
		s.Require(k.planner.Mover.Radius >= c.leastRadius() && k.planner.IsBuilt(), "an agent's radius is too small, or has no planner")
		s.Require(k.id <= c.classID && c.classOf(k.id) == k, "two kinds of agent have one number")
		space, err := k.planner.SpaceIn(c.world)
		if s.Check(err); err == nil {
			k.ground = ground.New(space, rules)
		}
	})
}

func (s saver) id(id *ID) {
	s.Int32s(&id.slot)
	codec.Counter(s.Codec, &id.serial)
	s.Require(id.slot >= 0, "an agent's slot is %d", int(id.slot))
}

// check refuses a save whose parts disagree with each other, and numbers and counts them.
func (s saver) check() {
	c := s.crowd
	s.Require(len(c.groups) > 0 && c.idle().members == 0, "it lacks the group of the idle")
	s.Require(c.reported >= 0 && int(c.reported) <= len(c.events), "it reports %d events of %d", int(c.reported), len(c.events))
	for i, g := range c.groups {
		g.index = int32(i)
	}
	isSlot := func(slot int32) bool { return slot >= 0 && int(slot) < len(c.agents) }
	members := make([]int32, len(c.groups))
	for a := range c.present {
		serial := int(a.id.serial)
		members[a.group.index]++
		a.class.members++
		s.Require(isSlot(a.id.slot) && &c.agents[a.id.slot] == a && serial != 0, "agent %d is not in its slot", serial)
		s.Require(a.placing < inFile || a.group.marches(), "agent %d marches in no formation", serial)
		for _, p := range [...]*priority{&a.standing, &a.inherited} {
			s.Require(isSlot(p.owner) || *p == noPriority, "agent %d gives way to no agent", serial)
		}
	}
	for _, e := range c.exits {
		s.Require(e.priority.rank == exitRank && isSlot(e.priority.owner), "no agent waits at an exit")
	}
	for i := range c.paths.Searches {
		search := &c.paths.Searches[i]
		s.Require(!search.IsActive() || isSlot(search.Slot), "a search is for no agent")
	}
	for _, g := range c.groups[min(1, len(c.groups)):] {
		s.Require(g.members == members[g.index], "a group of %d has %d members", int(g.members), int(members[g.index]))
		s.Require(g.goal.Chase == ID{} || isSlot(g.goal.Chase.slot), "a group chases no agent")
		if g.marches() {
			s.requireAll(g.march.Members, len(c.agents), func(i int) bool { return c.agents[i].group == g }, "a formation's members are not its own")
		}
	}
	s.requireAll(c.vacant, len(c.agents), func(i int) bool { return c.agents[i].mode == absent }, "the list of vacant slots is wrong")
	s.requireAll(c.vacantGroups, len(c.groups), func(i int) bool { return i > 0 && c.groups[i].members == 0 }, "the list of unused groups is wrong")
}

// requireAll refuses a save unless a list holds, once each, just those of the first count numbers for which something holds.
func (s saver) requireAll(list []int32, count int, holds func(int) bool, complaint string) {
	var want []int32
	for i := range count {
		if holds(i) {
			want = append(want, int32(i))
		}
	}
	s.Require(slices.Equal(want, slices.Sorted(slices.Values(list))), complaint)
}
