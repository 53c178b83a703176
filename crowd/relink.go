package crowd

import "slices"

// relink works out what a save leaves out, and checks that its parts agree with each other.
func (s saver) relink() {
	c := s.crowd
	s.require(len(c.groups.all) > 0 && c.idle().members == 0, "it lacks the group of the idle")
	s.require(c.reported >= 0 && int(c.reported) <= len(c.events), "it reports %d events of %d", int(c.reported), len(c.events))
	s.require(len(c.shared) <= sharedCorridors && len(c.passages) <= mostPassages, "it has too many corridors or passages")
	for i, g := range c.groups.all {
		g.index = int32(i)
	}
	for i, k := range c.corridors.all {
		k.index = int32(i)
	}
	hold := func(k *corridor) {
		if k != nil {
			k.users++
		}
	}
	for _, k := range c.shared {
		hold(k)
	}
	for i := range c.searches {
		hold(c.searches[i].splice)
	}
	members := make([]int32, len(c.groups.all))
	for i := range c.agents {
		a := &c.agents[i]
		if a.mode == absent {
			continue
		}
		a.radius = a.class.radius
		members[a.group.index]++
		hold(a.route.corridor)
		s.require(int(a.id.slot) == i && a.id.serial != 0, "agent %d is not in its slot", int(a.id.serial))
		s.require(a.queue.role == unconcerned || a.queue.passage >= 0 && int(a.queue.passage) < len(c.passages), "agent %d queues at no passage", int(a.id.serial))
		s.require(a.placing < inFile || a.group.march.phase != noMarch, "agent %d marches in no formation", int(a.id.serial))
		for _, p := range [...]*priority{&a.standing, &a.inherited} {
			s.require(p.owner >= -1 && int(p.owner) < len(c.agents) && (p.owner >= 0 || p.rank == noRank), "agent %d gives way to no agent", int(a.id.serial))
		}
	}
	for _, e := range c.exits {
		s.require(e.priority.rank == exitRank && e.priority.owner >= 0 && int(e.priority.owner) < len(c.agents), "no agent waits at an exit")
	}
	for _, g := range c.groups.all[min(1, len(c.groups.all)):] {
		s.require(g.members == members[g.index], "a group of %d has %d members", int(g.members), int(members[g.index]))
		if m := &g.march; m.phase != noMarch {
			s.requireAll(m.members, len(c.agents), func(i int) bool { return c.agents[i].group == g }, "a formation's members are not its own")
		}
	}
	s.requireAll(c.vacant, len(c.agents), func(i int) bool { return c.agents[i].mode == absent }, "the list of vacant slots is wrong")
	s.requireAll(c.groups.free, len(c.groups.all), func(i int) bool { return i > 0 && c.groups.all[i].members == 0 }, "the list of unused groups is wrong")
	s.requireAll(c.corridors.free, len(c.corridors.all), func(i int) bool { return c.corridors.all[i].users == 0 }, "the list of unused corridors is wrong")
	if s.failed() {
		return
	}
	for _, g := range c.groups.all {
		if g.members > 0 {
			c.locateGoal(g)
		}
	}
	c.indexGoals()
}

// requireAll refuses a save unless a list holds, once each, just those of the first count numbers for which something holds.
func (s saver) requireAll(list []int32, count int, holds func(int) bool, complaint string) {
	var want []int32
	for i := range count {
		if holds(i) {
			want = append(want, int32(i))
		}
	}
	s.require(slices.Equal(want, slices.Sorted(slices.Values(list))), complaint)
}
