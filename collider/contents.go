package collider

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/paged"
)

// contents are one version of all that a world holds. A copy shares its tables until fork.
type contents struct {
	*basis
	tables [roles]table
	trees  [roles]*quad
	// terrains is indexed by label. One that is not in use has open ground, so that no
	// face is without a cost, even in a mesh from a forged save.
	terrains  paged.Array[site.Terrain]
	labelUses paged.Array[labelUse]
	// thin counts the colliders that have a wall of no width.
	thin int
	// weight is the sum of the items'.
	weight int
	// made counts the items that were ever added. The floor's are counted apart, as laid.
	made, laid uint64
	// signatures is the sum of the items', but for the floor's.
	signatures uint64
	// floorDigest is shared by all versions that have the same floor.
	floorDigest *lazyHash
}

// A basis is the part of a world that never changes.
type basis struct {
	bounds geom.Rect
	frame  *lattice.Frame
	err    error
}

func (c *contents) item(id ID, want role) *item {
	if it := c.tables[want].items.Get(id.slot); it != nil && it.id == id {
		return it
	}
	return nil
}

func (c *contents) fork() {
	for i := range c.tables {
		c.tables[i].items = c.tables[i].items.Fork()
	}
	c.terrains, c.labelUses = c.terrains.Fork(), c.labelUses.Fork()
}

func (c *contents) file(it *item) {
	c.enter(it)
	c.trees[it.id.role] = c.trees[it.id.role].with(it, c.bounds, 0)
}

// enter puts an item in its table, and in all that follows from that but its tree.
func (c *contents) enter(it *item) {
	*c.tables[it.id.role].items.Edit(it.id.slot) = it
	c.tally(it, 1)
}

// takeOut undoes file.
func (c *contents) takeOut(it *item) {
	c.trees[it.id.role] = c.trees[it.id.role].without(it, c.bounds, 0)
	*c.tables[it.id.role].items.Edit(it.id.slot) = nil
	c.tally(it, -1)
}

// tally counts an item in, or with −1 out.
func (c *contents) tally(it *item, sign int) {
	c.tables[it.id.role].count += sign
	c.weight += sign * it.weight()
	switch it.id.role {
	case floorRole:
		c.floorDigest = &lazyHash{}
		return
	case regionRole, deckRole:
		uses, terrain := c.labelUses.Edit(it.label), openGround
		*uses = labelUse{uses.count + int32(sign), it.sheet}
		if uses.count > 0 {
			terrain = it.terrain()
		}
		*c.terrains.Edit(it.label) = terrain
	case colliderRole:
		if it.thin {
			c.thin += sign
		}
	}
	c.signatures += uint64(sign) * it.signature()
}

// counter returns the count that a role's serials are taken from.
func (c *contents) counter(role role) *uint64 {
	if role == floorRole {
		return &c.laid
	}
	return &c.made
}
