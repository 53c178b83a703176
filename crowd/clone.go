package crowd

import (
	"slices"

	"github.com/gridless/gridless/collider"
)

// Clone returns a crowd that goes on just as this one would, with the same IDs and
// world, as for a rollback or a look ahead. It copies the agents and their routes,
// and builds nothing. The two may then be used on different goroutines.
func (c *Crowd) Clone() *Crowd {
	d := &Crowd{config: c.config, world: c.world, waived: c.waived, state: c.state}
	for _, p := range c.planners {
		d.planners = append(d.planners, p.clone())
	}
	d.classes = clonePointees(c.classes)
	for _, k := range d.classes {
		k.planner = d.planners[slices.Index(c.planners, k.planner)]
	}
	class := func(k *class) *class {
		if k == nil {
			return nil
		}
		return d.classes[k.index]
	}
	d.corridors.all, d.corridors.free = clonePointees(c.corridors.all), slices.Clone(c.corridors.free)
	for _, k := range d.corridors.all {
		if k.class = class(k.class); k.users == 0 {
			k.stops = nil
		}
		k.stops = slices.Clone(k.stops)
	}
	corridor := func(k *corridor) *corridor {
		if k == nil {
			return nil
		}
		return d.corridors.all[k.index]
	}
	d.groups.all, d.groups.free = clonePointees(c.groups.all), slices.Clone(c.groups.free)
	for _, g := range d.groups.all {
		m := &g.march
		m.members, m.offsets, m.line, m.sections = slices.Clone(m.members), slices.Clone(m.offsets), slices.Clone(m.line), slices.Clone(m.sections)
		g.vacant, g.areas, m.class = slices.Clone(g.vacant), nil, class(m.class)
		for i := range g.vacant {
			g.vacant[i].class = class(g.vacant[i].class)
		}
	}
	d.agents = slices.Clone(c.agents)
	for a := range d.present {
		a.class, a.group, a.route.corridor = class(a.class), d.groups.all[a.group.index], corridor(a.route.corridor)
	}
	d.shared = slices.Clone(c.shared)
	for i, k := range d.shared {
		d.shared[i] = corridor(k)
	}
	for i := range d.searches {
		s := &d.searches[i]
		if s.class, s.splice, s.spare = class(s.class), corridor(s.splice), nil; s.run != nil {
			s.run.Lock()
			s.run.shared = true
			s.run.Unlock()
		}
	}
	d.vacant, d.sights, d.events = slices.Clone(c.vacant), slices.Clone(c.sights), slices.Clone(c.events)
	d.passages, d.exits = slices.Clone(c.passages), slices.Clone(c.exits)
	d.indexGoals()
	d.index.stale = true
	return d
}

// World returns the snapshot that the crowd was last synced to.
func (c *Crowd) World() *collider.Snapshot { return c.world }

// clonePointees copies what some pointers point to, in one allocation.
func clonePointees[T any](from []*T) []*T {
	values, to := make([]T, len(from)), make([]*T, len(from))
	for i, p := range from {
		values[i], to[i] = *p, &values[i]
	}
	return to
}

func (c *Crowd) indexGoals() {
	c.byGoal = make(map[Goal]*group, len(c.byGoal))
	for _, g := range c.groups.all {
		if g.members > 0 && g.march.phase == noMarch {
			c.byGoal[g.goal] = g
		}
	}
}
