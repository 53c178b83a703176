package crowd

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/internal/access"
)

// A class is what agents of one mover and one set of rules share.
type class struct {
	index   int32 // in Crowd.classes
	radius  float64
	planner *planner
	ground  *ground.Ground
}

// classFor checks an agent's settings and returns its class.
func (c *Crowd) classFor(a Agent) (*class, error) {
	if err := a.validate(); err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	radius := a.Radius
	if a.Mover != nil && radius == 0 {
		radius = a.Mover.Radius
	}
	if radius == 0 || !isSize(radius) {
		return nil, fmt.Errorf("crowd: the agent's radius is %g; it must be finite and over 0", radius)
	}
	if least := c.leastRadius(); radius < least {
		return nil, fmt.Errorf("crowd: the agent's radius is %g; in this world it must be at least %g", radius, least)
	}
	mover, err := access.Mover(a.Mover, a.Radius)
	if err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	for _, known := range c.classes {
		if known.planner.mover.Equal(mover) && sameRules(known.ground.Rules, a.Rules) {
			return known, nil
		}
	}
	c.dropUnusedClasses()
	return c.addClass(mover, copyRules(a.Rules))
}

// leastRadius is some thousand times the rounding of a coordinate, so that agents have distinct places.
func (c *Crowd) leastRadius() float64 {
	b := c.world.Bounds()
	return max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y) * 1e-13
}

func (c *Crowd) addClass(mover collider.Mover, rules *collider.Rules) (*class, error) {
	space, err := c.world.SpaceFor(mover)
	if err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	p, err := c.plannerFor(mover)
	if err != nil {
		return nil, err
	}
	made := &class{int32(len(c.classes)), mover.Radius, p, ground.New(space, rules)}
	c.classes, c.index.stale = append(c.classes, made), true
	return made, nil
}

// dropUnusedClasses lets go of what only agents of the past needed.
func (c *Crowd) dropUnusedClasses() {
	used := make([]bool, len(c.classes))
	for a := range c.present {
		used[a.class.index] = true
	}
	if !slices.Contains(used, false) {
		return
	}
	for i := range c.searches {
		if s := &c.searches[i]; s.run != nil && !used[s.class.index] {
			c.endSearch(s)
		}
	}
	c.unshare(func(k *corridor) bool { return !used[k.class.index] })
	for _, k := range c.corridors.all {
		if k.users > 0 {
			used[k.class.index] = true
		}
	}
	for _, g := range c.groups.all {
		g.vacant = slices.DeleteFunc(g.vacant, func(p place) bool { return !used[p.class.index] })
		if m := &g.march; m.class != nil && !used[m.class.index] {
			if m.class = nil; m.phase == marching {
				m.muster()
			}
		}
	}
	c.classes = slices.DeleteFunc(c.classes, func(k *class) bool { return !used[k.index] })
	c.index.stale = true
	for i, k := range c.classes {
		k.index = int32(i)
	}
	c.planners = slices.DeleteFunc(c.planners, func(p *planner) bool { return !c.needs(p) })
}

func (c *Crowd) needs(p *planner) bool {
	return slices.ContainsFunc(c.classes, func(k *class) bool { return k.planner == p })
}

// covers reports whether wherever k may walk, so may the other.
func (k *class) covers(other *class) bool {
	mover := k.planner.mover
	mover.Radius = other.radius
	return k.radius >= other.radius && mover.Equal(other.planner.mover) && sameRules(k.ground.Rules, other.ground.Rules)
}

func isPlain(m collider.Mover) bool { return len(m.Passes)+len(m.KeepsOff)+len(m.KeepsTo) == 0 }

func copyMover(m collider.Mover) collider.Mover {
	m.Passes, m.KeepsOff, m.KeepsTo = slices.Clone(m.Passes), slices.Clone(m.KeepsOff), slices.Clone(m.KeepsTo)
	return m
}

func copyRules(r *collider.Rules) *collider.Rules {
	if r == nil {
		return nil
	}
	return &collider.Rules{Costs: maps.Clone(r.Costs), Forbid: slices.Clone(r.Forbid), Only: slices.Clone(r.Only)}
}

func sameRules(r, s *collider.Rules) bool {
	if r == nil || s == nil {
		return r == s
	}
	return maps.Equal(r.Costs, s.Costs) && slices.Equal(r.Forbid, s.Forbid) && slices.Equal(r.Only, s.Only)
}
