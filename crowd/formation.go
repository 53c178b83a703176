package crowd

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/formation"
	"github.com/gridless/gridless/geom"
)

// Shape is the outline of a [Formation].
type Shape uint8

// The shapes of a formation.
const (
	// Box has about as many ranks as files.
	Box Shape = iota
	// Line is one rank.
	Line
	// Column is two files.
	Column
)

// String returns "box", "line" or "column".
func (s Shape) String() string { return nameOf(s, "Shape", "box", "line", "column") }

// A Formation says how agents stand to each other. The zero Formation is a box.
type Formation struct {
	Shape Shape
	// Files, if over 0, is how many stand abreast, in place of what the Shape says.
	Files int
	// Spacing is the distance between neighbours' centres. With 0 it is three times the
	// largest radius, and it is never less than they need.
	Spacing float64
	// Slots, if any, take the place of all that: one for each agent, in the order given,
	// with X ahead of the formation's centre and Y to its right, which is X turned toward +Y.
	Slots []geom.Vec
	// Facing is the way that it faces at its goal. With zero it is the Goal's, or else the way that it came.
	Facing geom.Vec
}

func (f *Formation) validate(goal Goal, agents int) error {
	switch {
	case f.Shape > Column:
		return fmt.Errorf("the formation's shape is %v; use Box, Line or Column", f.Shape)
	case f.Files < 0:
		return fmt.Errorf("the formation's Files is %d; it must be 0 or more", f.Files)
	case !isSize(f.Spacing):
		return fmt.Errorf("the formation's Spacing is %g; it must be finite, and 0 or more", f.Spacing)
	case !f.Facing.IsFinite():
		return fmt.Errorf("the formation's Facing is %v, which is not finite", f.Facing)
	case len(f.Slots) > 0 && len(f.Slots) < agents:
		return fmt.Errorf("the formation has %d Slots for %d agents", len(f.Slots), agents)
	case goal.Surround:
		return errors.New("a formation can't Surround; use Send")
	}
	if i := slices.IndexFunc(f.Slots, func(v geom.Vec) bool { return !v.IsFinite() }); i >= 0 {
		return fmt.Errorf("the formation's slot %d is %v, which is not finite", i, f.Slots[i])
	}
	return nil
}

// March sends agents to a goal in formation, at the pace of the slowest. Where the
// way is too narrow they go in file, and they form up again beyond. The goal is that
// of the formation's centre. Like Send, it may be called in every frame. An agent
// leaves the formation by any other order, and the rest close ranks unless the
// slots are the game's own. On error, nobody's goal changes.
func (c *Crowd) March(goal Goal, f Formation, ids ...ID) error {
	if err := c.checkGoal(goal, ids); err != nil {
		return err
	}
	if err := f.validate(goal, len(ids)); err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	c.slots = c.slots[:0]
	for _, id := range ids {
		c.slots = append(c.slots, id.slot)
	}
	slices.Sort(c.slots)
	for i := 1; i < len(ids); i++ {
		if slot := c.slots[i]; slot == c.slots[i-1] {
			return fmt.Errorf("crowd: agent %d is in the formation twice", c.agents[slot].id.serial)
		}
	}
	key, err := c.keyOf(goal)
	if err != nil || len(ids) == 0 {
		return err
	}
	if len(f.Slots) > 0 {
		f.Slots = f.Slots[:len(ids)]
	}
	first, g := &c.agents[ids[0].slot], c.formationOf(ids)
	if g != nil && f.isKeptBy(&g.march, ids) && (g.goal == key || first.isShiftTo(key)) {
		moved := g.goal != key
		if moved {
			c.setGoal(g, key)
		}
		for _, id := range ids {
			if a := &c.agents[id.slot]; moved || a.maxSpread != goal.Spread || a.itinerary.goals != nil {
				a.maxSpread, a.itinerary = goal.Spread, itinerary{}
				c.touch(a)
			}
		}
		return nil
	}
	g = c.newGroup(key)
	place, _ := slices.BinarySearchFunc(c.formations, g, func(a, b *group) int { return int(a.index - b.index) })
	c.formations = slices.Insert(c.formations, place, g)
	m := &g.march
	m.Phase, m.Plan, m.Offsets = formation.Mustering, f.plan(), append(m.Offsets, f.Slots...)
	for _, id := range ids {
		a := &c.agents[id.slot]
		c.leaveGroup(a)
		c.joinGroup(a, g)
		m.Members = append(m.Members, id.slot)
	}
	m.Speed, key.Spread = first.Velocity.Len(), goal.Spread
	c.marchOn(g, key, func(*agent) itinerary { return itinerary{} })
	return nil
}

func (f *Formation) plan() formation.Plan {
	files := cmp.Or(min(f.Files, math.MaxInt32), [...]int{Box: 0, Line: math.MaxInt32, Column: 2}[f.Shape])
	return formation.Plan{Files: int32(files), Spacing: f.Spacing, Facing: f.Facing, OwnSlots: len(f.Slots) > 0}
}

// isKeptBy reports whether a march of just these agents is in this formation.
func (f *Formation) isKeptBy(m *formation.March, ids []ID) bool {
	isMember := func(slot int32, id ID) bool { return slot == id.slot }
	return m.Plan == f.plan() && (!m.OwnSlots || slices.Equal(m.Offsets, f.Slots) && slices.EqualFunc(m.Members, ids, isMember))
}

// formationOf returns the group that is a formation of just these agents, or nil.
func (c *Crowd) formationOf(ids []ID) *group {
	if len(ids) == 0 {
		return nil
	}
	g := c.agents[ids[0].slot].group
	if len(g.march.Members) != len(ids) || slices.ContainsFunc(ids, func(id ID) bool { return c.agents[id.slot].group != g }) {
		return nil
	}
	return g
}
