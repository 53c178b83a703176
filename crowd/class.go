package crowd

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/internal/access"
)

// A class is what agents of one mover and one set of rules share.
type class struct {
	id      int32 // no other has had it
	members int32
	planner *pathqueue.Planner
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
		if known.planner.Mover.Equal(mover) && sameRules(known.ground.Rules, a.Rules) {
			return known, nil
		}
	}
	if err := c.takeInAll(); err != nil {
		return nil, err
	}
	c.dropUnusedClasses()
	made, err := c.addClass(c.classID+1, mover, copyRules(a.Rules))
	if err == nil {
		c.classID++
	}
	return made, err
}

// leastRadius is some thousand times the rounding of a coordinate, so that agents have distinct places.
func (c *Crowd) leastRadius() float64 {
	b := c.world.Bounds()
	return max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y) * 1e-13
}

func (c *Crowd) addClass(id int32, mover collider.Mover, rules *collider.Rules) (*class, error) {
	p, err := c.paths.Obtain(mover, c.world, c.version)
	if err != nil {
		return nil, err
	}
	space, err := p.SpaceIn(c.world)
	if err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	made := &class{id: id, planner: p, ground: ground.New(space, rules)}
	c.classes = append(c.classes, made)
	c.resetIndexes()
	return made, nil
}

func (c *Crowd) resetIndexes() {
	var radii []float64
	for _, k := range c.classes {
		radii = append(radii, k.ground.Radius())
	}
	slices.Sort(radii)
	c.index.Reset(c.world.Bounds().Min, radii)
	c.everyone.Reset(c.world.Bounds().Min, radii)
	c.index.SetSeams(false, nil)
	if i := slices.IndexFunc(c.classes, func(k *class) bool { return k.ground.HasDecks() }); i >= 0 {
		c.index.SetSeams(true, c.classes[i].ground.Joints())
	}
}

// classOf returns the class with an ID, or nil if that has gone.
func (c *Crowd) classOf(id int32) *class {
	for _, k := range c.classes {
		if k.id == id {
			return k
		}
	}
	return nil
}

// dropUnusedClasses lets go of what only agents of the past needed.
func (c *Crowd) dropUnusedClasses() {
	count := len(c.classes)
	c.classes = slices.DeleteFunc(c.classes, func(k *class) bool { return k.members == 0 })
	if len(c.classes) == count {
		return
	}
	c.resetIndexes()
	c.paths.Planners = slices.DeleteFunc(c.paths.Planners, func(p *pathqueue.Planner) bool {
		return !p.Kept && !slices.ContainsFunc(c.classes, func(k *class) bool { return k.planner == p })
	})
}

// covers reports whether wherever k may walk, so may the other.
func (k *class) covers(other *class) bool {
	mover := k.planner.Mover
	mover.Radius = other.ground.Radius()
	return k.ground.Radius() >= mover.Radius && mover.Equal(other.planner.Mover) && sameRules(k.ground.Rules, other.ground.Rules)
}

// Prepare has the next Steps build the mesh and the planner for a mover, within their budget, so that
// adding its first agent stalls no frame. It reports whether they are ready, and may be repeated.
// The crowd then keeps them for good. Like Add, it is a move in the game, which all peers must make.
func (c *Crowd) Prepare(mover collider.Mover) (ready bool, err error) {
	p, err := c.paths.Prepare(mover, c.world, c.version)
	if err != nil {
		return false, err
	}
	if !p.Kept {
		p.Kept, c.history = true, c.history.Float(mover.Radius)
	}
	return p.IsBuilt(), nil
}

// Planner returns a planner like the crowd's own for a mover, such as
// collider.Mover{Radius: 0.3}, which each Sync then brings up to date at once.
// Neither this call nor any use of the planner changes what the crowd does.
func (c *Crowd) Planner(mover collider.Mover) (gridless.Planner, error) {
	for _, p := range c.lent {
		if p.Mover.Equal(mover) {
			return p.Engine(), nil
		}
	}
	p, err := c.paths.Lend(mover, c.World())
	if err != nil {
		return nil, err
	}
	c.lent = append(c.lent, p)
	return p.Engine(), nil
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
