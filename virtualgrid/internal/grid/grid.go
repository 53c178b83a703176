// Package grid samples a world's free space into nodes and steps, for every
// package under virtualgrid.
//
// A Grid never changes. It is made of square tiles, and the next version shares
// all those that an edit left alone.
package grid

import (
	"math/bits"
	"unsafe"

	"github.com/gridless/gridless/collider"
)

const (
	// TileShift is the base-2 logarithm of a tile's side, in nodes.
	TileShift = 6
	// TileMask gives a column or a row within its tile.
	TileMask = tileSide - 1
	tileSide = 1 << TileShift
)

// A plane holds a bit for each node of a tile: a word a row, a bit a column.
type plane [tileSide]uint64

func (p *plane) has(x, y int) bool { return p[y&TileMask]>>(x&TileMask)&1 != 0 }

// A Tile holds the nodes of one square of the grid.
type Tile struct {
	// Steps has, by row and column, a bit for each direction that can be taken.
	Steps [tileSide][tileSide]uint8

	open           plane
	irregular      *plane
	nearWall       *plane // the cells, right of and below each node, with a wall near
	terrain        *terrain
	walls, borders *edges
	patches        patches
}

// StepsAt returns the steps of one of the tile's nodes.
func (t *Tile) StepsAt(x, y int) uint8 { return t.Steps[y&TileMask][x&TileMask] }

// Irregular reports that, between a node's neighbours, a wall cuts a step or the
// ground may change. Anywhere else all ways of one length cost the same, and which
// of them there are follows from the nodes that are walkable.
func (t *Tile) Irregular(x, y int) bool { return t.irregular != nil && t.irregular.has(x, y) }

// A Grid is one version of a world, sampled.
type Grid struct {
	Layout
	Space *collider.Space
	// Tiles run row by row, Across to a row.
	Tiles  []*Tile
	Across int
	// Jumps has one for each tile, if the Config asks for them.
	Jumps []*Jumps

	config       Config
	given        collider.Mover // as the config had it
	components   components
	localEpsilon float64 // twice the epsilon, in spacings
}

// Tile returns the tile that holds a column and row.
func (g *Grid) Tile(x, y int) *Tile { return g.Tiles[g.TileIndex(x, y)] }

// TileIndex returns where in Tiles that tile is.
func (g *Grid) TileIndex(x, y int) int { return (y>>TileShift)*g.Across + x>>TileShift }

// tileBox returns the nodes of a tile.
func (g *Grid) tileBox(tile int) Box {
	x, y := tile%g.Across<<TileShift, tile/g.Across<<TileShift
	return g.All().Meet(Box{x, y, x + TileMask, y + TileMask})
}

// Open reports whether a node is walkable.
func (g *Grid) Open(n Node) bool { return g.OpenAt(g.XY(n)) }

// OpenAt reports whether the node of a column and row is walkable.
func (g *Grid) OpenAt(x, y int) bool { return g.Tile(x, y).open.has(x, y) }

// Steps returns a bit for each direction that can be taken from a node. Every
// step can be taken back.
func (g *Grid) Steps(n Node) uint8 { return g.StepsAt(g.XY(n)) }

// StepsAt is Steps by column and row.
func (g *Grid) StepsAt(x, y int) uint8 { return g.Tile(x, y).StepsAt(x, y) }

// AppendNeighbors appends the nodes that are one step from n.
func (g *Grid) AppendNeighbors(dst []Node, n Node) []Node {
	for steps := g.Steps(n); steps != 0; steps &= steps - 1 {
		dst = append(dst, n+g.Offsets[bits.TrailingZeros8(steps)])
	}
	return dst
}

// NearWalls has a bit for the cell right of and below a node, and for each after it in
// the tile's row. It is 0 if no wall comes within half a spacing of the cell, and
// its corners lie on one kind of ground. It needs Config.NearWalls.
func (g *Grid) NearWalls(x, y int) uint64 {
	if nearWall := g.Tile(x, y).nearWall; nearWall != nil {
		return nearWall[y&TileMask] >> (x & TileMask)
	}
	return 0
}

// OpenNodes yields the walkable nodes in rising order.
func (g *Grid) OpenNodes(yield func(Node) bool) {
	for y := range g.Rows {
		for x := 0; x < g.Cols; x += tileSide {
			for row := g.Tile(x, y).open[y&TileMask]; row != 0; row &= row - 1 {
				if !yield(g.Node(x+bits.TrailingZeros64(row), y)) {
					return
				}
			}
		}
	}
}

// Changed yields the nodes that differ from those of an earlier version with
// the same layout: in being walkable, in their steps, or perhaps in their costs.
// It returns a box about all that was sampled again.
func (g *Grid) Changed(since *Grid, yield func(Node)) (sampled Box) {
	sampled = NoNodes
	for i, now := range g.Tiles {
		was := since.Tiles[i]
		if was == now {
			continue
		}
		box := g.tileBox(i)
		sampled = sampled.Join(box)
		for y := box.Y0; y <= box.Y1; y++ {
			for x := box.X0; x <= box.X1; x++ {
				if now.Steps[y&TileMask][x&TileMask] != was.Steps[y&TileMask][x&TileMask] ||
					now.open.has(x, y) != was.open.has(x, y) ||
					now.open.has(x, y) && !now.terrain.at(x, y).surelyEquals(was.terrain.at(x, y)) {
					yield(g.Node(x, y))
				}
			}
		}
	}
	return sampled
}

// Bytes is the memory that the grid holds beyond its Space.
func (g *Grid) Bytes() int {
	total := g.components.bytes() + len(g.Jumps)*int(unsafe.Sizeof(Jumps{})+unsafe.Sizeof(&Jumps{}))
	for _, t := range g.Tiles {
		total += int(unsafe.Sizeof(*t)+unsafe.Sizeof(t)) + 2*cap(t.patches.ofRun) + t.terrain.bytes() + t.walls.bytes() + t.borders.bytes()
		for _, p := range [...]*plane{t.nearWall, t.irregular} {
			if p != nil {
				total += int(unsafe.Sizeof(*p))
			}
		}
	}
	return total
}
