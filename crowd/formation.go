package crowd

import (
	"errors"
	"fmt"
	"math"
	"slices"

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
	// Facing is the way that it faces at its goal. With zero it is the way that it came.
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
func (c *Crowd) March(goal Goal, formation Formation, ids ...ID) error {
	if err := c.checkGoal(goal, ids); err != nil {
		return err
	}
	if err := formation.validate(goal, len(ids)); err != nil {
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
	if len(formation.Slots) > 0 {
		formation.Slots = formation.Slots[:len(ids)]
	}
	first := &c.agents[ids[0].slot]
	if g := first.group; c.isMarching(g, &formation, ids) && (g.goal == key || first.isShiftTo(key)) {
		if g.goal != key {
			c.setGoal(g, key)
			for _, id := range ids {
				c.takeOrder(&c.agents[id.slot], true)
			}
		}
		for _, id := range ids {
			c.agents[id.slot].maxSpread = goal.Spread
		}
		return nil
	}
	g := c.newGroup(key)
	m := &g.march
	m.phase, m.ownSlots = mustering, len(formation.Slots) > 0
	m.shape, m.files, m.spacing, m.facing = formation.Shape, int32(min(formation.Files, math.MaxInt32)), formation.Spacing, formation.Facing
	m.offsets, m.members = append(m.offsets, formation.Slots...), slices.Grow(m.members, len(ids))
	for _, id := range ids {
		a := &c.agents[id.slot]
		c.leaveGroup(a)
		c.joinGroup(a, g)
		c.takeOrder(a, false)
		a.maxSpread, m.members = goal.Spread, append(m.members, id.slot)
	}
	// The leader's search goes first, so that the others can join its corridor.
	leader := c.leaderOf(m, c.centreOf(m), false)
	for _, slot := range m.members {
		if a := &c.agents[slot]; a != leader {
			a.route.need = needMending
		}
	}
	return nil
}

// isMarching reports whether a group is just these agents in just this formation.
func (c *Crowd) isMarching(g *group, f *Formation, ids []ID) bool {
	m := &g.march
	if m.phase == noMarch || len(m.members) != len(ids) || m.shape != f.Shape || int(m.files) != f.Files ||
		m.spacing != f.Spacing || m.facing != f.Facing || m.ownSlots != (len(f.Slots) > 0) {
		return false
	}
	for i, id := range ids {
		if c.agents[id.slot].group != g || m.ownSlots && (m.members[i] != id.slot || m.offsets[i] != f.Slots[i]) {
			return false
		}
	}
	return true
}

// layOutSlots works out the offsets, rank by rank from the front, and the formation's size.
func (c *Crowd) layOutSlots(m *march) {
	m.radius = 0
	for _, slot := range m.members {
		m.radius = max(m.radius, c.agents[slot].radius)
	}
	if count := len(m.members); !m.ownSlots {
		files, spacing := m.fileCount(), max(m.spacing, tightSpacing*m.radius)
		if m.spacing == 0 {
			spacing = slotSpacing * m.radius
		}
		m.offsets = slices.Grow(m.offsets[:0], count)
		for i := range count {
			rank := i / files
			abreast := min(files, count-rank*files)
			m.offsets = append(m.offsets, geom.V(float64((count-1)/files-2*rank), float64(2*(i%files)+1-abreast)).Scale(spacing/2))
		}
	}
	// No formation needs more room than the world has.
	most := c.world.Bounds().Diagonal()
	m.size = geom.Vec{}
	for _, offset := range m.offsets {
		m.size = geom.V(min(max(m.size.X, math.Abs(offset.X)), most), min(max(m.size.Y, math.Abs(offset.Y)), most))
	}
}

func (m *march) fileCount() int {
	count := len(m.members)
	switch {
	case m.files > 0:
		return min(int(m.files), count)
	case m.shape == Line:
		return count
	case m.shape == Column:
		return min(2, count)
	}
	return int(math.Ceil(math.Sqrt(float64(count))))
}

// A ranked member is one with where it stands in its formation's frame.
type ranked struct {
	slot int32
	at   geom.Vec
}

// assignSlots hands the front rank to those who are farthest ahead, and so on, and each rank
// from left to right, so that no ways cross. frame gives a point as ahead and right.
func (c *Crowd) assignSlots(m *march, frame func(geom.Vec) geom.Vec) {
	if m.ownSlots {
		return
	}
	c.sorted = c.sorted[:0]
	for _, slot := range m.members {
		c.sorted = append(c.sorted, ranked{slot, frame(c.agents[slot].at)})
	}
	before := func(x, y float64, i, j int32) int {
		if x != y {
			return int(math.Copysign(1, x-y))
		}
		return int(i - j)
	}
	slices.SortFunc(c.sorted, func(a, b ranked) int { return before(b.at.X, a.at.X, a.slot, b.slot) })
	for rest, files := c.sorted, m.fileCount(); len(rest) > 0; rest = rest[min(files, len(rest)):] {
		slices.SortFunc(rest[:min(files, len(rest))], func(a, b ranked) int { return before(a.at.Y, b.at.Y, a.slot, b.slot) })
	}
	for i, r := range c.sorted {
		m.members[i] = r.slot
	}
}
