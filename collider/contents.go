package collider

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/wire"
)

// contents are one version of all that a world holds. A copy shares its tables until fork.
type contents struct {
	*basis
	tables [roles]table
	trees  [roles]*quad
	// terrains is indexed by a region's label. One that is not in use has open ground,
	// so that no face is without a cost, even in a mesh from a forged save.
	terrains paged.Array[site.Terrain]
	// thin counts the colliders that have a wall of no width.
	thin int
	// edits counts the edits, and made those that added an item.
	edits, made uint64
	// signatures is the sum of the items'.
	signatures uint64
}

// A basis is the part of a world that can't be changed locally.
type basis struct {
	bounds   geom.Rect
	frame    *lattice.Frame
	err      error
	floor    []Shape
	offFloor contour.Figure
	digest   wire.Hash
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
	c.terrains = c.terrains.Fork()
}

func (c *contents) file(it *item) {
	c.enter(it)
	c.trees[it.id.role] = c.trees[it.id.role].with(it, c.bounds, 0)
}

// enter puts an item in its table, and in all that follows from that but its tree.
func (c *contents) enter(it *item) {
	t := &c.tables[it.id.role]
	*t.items.Edit(it.id.slot), t.count, c.signatures = it, t.count+1, c.signatures+it.signature()
	if it.id.role == regionRole {
		*c.terrains.Edit(it.id.slot + 1) = it.terrain()
	} else if it.thin {
		c.thin++
	}
}

// takeOut undoes file.
func (c *contents) takeOut(it *item) {
	c.trees[it.id.role] = c.trees[it.id.role].without(it, c.bounds, 0)
	t := &c.tables[it.id.role]
	*t.items.Edit(it.id.slot), t.count, c.signatures = nil, t.count-1, c.signatures-it.signature()
	if it.id.role == regionRole {
		*c.terrains.Edit(it.id.slot + 1) = openGround
	} else if it.thin {
		c.thin--
	}
}
