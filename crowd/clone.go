package crowd

import "slices"

// Clone returns a crowd that goes on just as this one would, with the same IDs and
// world, as for a rollback or a look ahead. It copies the agents, and builds
// nothing. The two may then be used on different goroutines.
func (c *Crowd) Clone() *Crowd {
	d := &Crowd{config: c.config, waived: c.waived, state: c.state}
	d.paths, d.traffic, d.journal = c.paths.Clone(), c.traffic.Clone(), slices.Clone(c.journal)
	d.intake.job, d.intake.prepared = nil, 0
	d.classes, d.groups = clonePointees(c.classes), clonePointees(c.groups)
	for _, k := range d.classes {
		k.planner = d.paths.Planners[slices.Index(c.paths.Planners, k.planner)]
	}
	for _, g := range d.groups {
		g.vacant, g.areas, g.march = slices.Clone(g.vacant), nil, g.march.Clone()
	}
	d.agents, d.bodies, d.alarms = slices.Clone(c.agents), slices.Clone(c.bodies), slices.Clone(c.alarms)
	for a := range d.present {
		a.class, a.group = d.classOf(a.class.id), d.groups[a.group.index]
	}
	d.vacant, d.vacantGroups, d.sights = slices.Clone(c.vacant), slices.Clone(c.vacantGroups), slices.Clone(c.sights)
	d.exits, d.events = slices.Clone(c.exits), slices.Clone(c.events)
	d.derive()
	return d
}

// clonePointees copies what some pointers point to, in one allocation.
func clonePointees[T any](from []*T) []*T {
	values, to := make([]T, len(from)), make([]*T, len(from))
	for i, p := range from {
		values[i], to[i] = *p, &values[i]
	}
	return to
}

// derive works out all that follows from a state that has been copied or read.
func (c *Crowd) derive() {
	c.linkBodies()
	c.everyone.Everyone = true
	c.resetIndexes()
	c.byGoal = make(map[Goal]*group, len(c.groups))
	for _, g := range c.groups[1:] {
		if g.marches() {
			c.formations = append(c.formations, g)
		} else if g.members > 0 {
			c.byGoal[g.goal] = g
		}
	}
	c.figures = make([]figure, len(c.agents))
	for a := range c.present {
		c.show(a)
		if a.push.isActive() {
			c.untimed = append(c.untimed, a.id)
		}
	}
}
