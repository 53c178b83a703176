package tiled

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

const (
	orthogonal = "orthogonal"
	isometric  = "isometric"
	staggered  = "staggered"
	hexagonal  = "hexagonal"
	oblique    = "oblique"
)

// A layout relates a map's cells, its pixels on the screen, and the ground.
type layout struct {
	orientation string
	tile        geom.Vec
	// origin is where the ground's (0, 0) is on the screen.
	origin geom.Vec
	// shear is how far an oblique map leans: in x for each pixel down, and in y for each to the right.
	shear geom.Vec
	// world is the layout of the ground if the map is part of a world, in which its screen lies at corner.
	world  *layout
	corner geom.Vec

	// The rest is for staggered and hexagonal maps, and speaks of rows that are
	// shifted sideways. If staggerX, those are the map's columns.
	staggerX, shiftEven bool
	// cap is the height of a cell's pointed top, and pitch the distance between rows.
	cap, pitch float64
}

func readLayout(o tree.Object) layout {
	l := layout{orientation: orthogonal, tile: geom.V(o.Get("tilewidth").Positive(), o.Get("tileheight").Positive())}
	if l.tile.X < 1 || l.tile.Y < 1 {
		o.Get("tilewidth").Fail("a tile must be at least a pixel wide and high, but is %g × %g", l.tile.X, l.tile.Y)
	}
	switch orientation := o.Get("orientation").Choice(orthogonal, isometric, staggered, hexagonal, oblique); orientation {
	case oblique:
		l.shear = over(o.Vec("skewx", "skewy"), geom.V(l.tile.Y, l.tile.X))
		if l.determinant() == 0 {
			o.Get("skewx").Fail("this skew flattens the map into a line")
		}
	case isometric:
		l.orientation = isometric
		l.origin.X = float64(float64(o.Get("height").Int())*l.tile.X) / 2
	case staggered, hexagonal:
		l.orientation = orientation
		l.readStagger(o)
	}
	return l
}

func (l *layout) readStagger(o tree.Object) {
	l.staggerX, l.shiftEven = o.Get("staggeraxis").Choice("x", "y") == "x", o.Get("staggerindex").Choice("odd", "even") == "even"
	size := l.swap(geom.V(float64(o.Get("tilewidth").Int()), float64(o.Get("tileheight").Int())))
	width, height, side := max(int(size.X), 2), max(int(size.Y), 2), 0
	if l.orientation == hexagonal {
		if side = o.Get("hexsidelength").IntOr(0); side < 0 || side > height {
			o.Get("hexsidelength").Want("a length from 0 to the tile's size")
		}
	}
	// Tiled drops a pixel wherever it would have to halve one.
	l.cap = float64((height - side) / 2)
	l.pitch = l.cap + float64(side)
	l.tile = l.swap(geom.V(float64(width&^1), l.pitch+l.cap))
	if l.orientation == staggered {
		l.origin = l.cellCorner(0, 0).Add(geom.V(l.tile.X/2, 0))
	}
}

func (l layout) isDiamond() bool { return l.orientation == isometric || l.orientation == staggered }
func (l layout) isShifted() bool { return l.orientation == hexagonal || l.orientation == staggered }

// unit returns the size on the screen of the ground's unit square. Hexagons are
// seldom as high as wide, so both axes take the width, to keep distances true.
func (l layout) unit() geom.Vec {
	if l.orientation == hexagonal {
		return geom.V(l.tile.X, l.tile.X)
	}
	return l.tile
}

func (l layout) iso() geom.Iso {
	return geom.Iso{TileWidth: l.tile.X, TileHeight: l.tile.Y, Origin: l.origin}
}

// alone returns the layout as it is outside any world.
func (l layout) alone() layout {
	l.world, l.corner = nil, geom.Vec{}
	return l
}

func (l layout) determinant() float64 { return 1 - float64(l.shear.X*l.shear.Y) }

func (l layout) sheared(p geom.Vec) geom.Vec { return p.Add(times(l.shear, geom.V(p.Y, p.X))) }

func (l layout) unsheared(p geom.Vec) geom.Vec {
	return p.Sub(times(l.shear, geom.V(p.Y, p.X))).Scale(1 / l.determinant())
}

// toView takes a point of the screen to the level's view, which is the world's and has no shear.
func (l layout) toView(screen geom.Vec) geom.Vec {
	if l.world != nil {
		return l.world.toView(screen.Add(l.corner))
	}
	return l.unsheared(screen)
}

func (l layout) toGround(screen geom.Vec) geom.Vec {
	if l.world != nil {
		return l.world.toGround(screen.Add(l.corner))
	}
	if l.isDiamond() {
		return level.Tidy(l.iso().ToGround(screen))
	}
	return level.Tidy(over(l.unsheared(screen), l.unit()))
}

// project takes an object's coordinates to the screen. On an isometric map
// both of them count in tile heights.
func (l layout) project(p geom.Vec) geom.Vec {
	if l.orientation == isometric {
		return l.iso().ToScreen(geom.V(p.X/l.tile.Y, p.Y/l.tile.Y))
	}
	return l.sheared(p)
}

// Pixel is [level.Grid.Pixel].
func (l layout) Pixel(ground geom.Vec) geom.Vec {
	if l.world != nil {
		return l.alone().Pixel(l.alone().toGround(l.toScreen(ground)))
	} else if l.orientation == isometric {
		return level.Tidy(ground.Scale(l.tile.Y))
	}
	return level.Tidy(l.unsheared(l.toScreen(ground)))
}

// Cell is [level.Grid.Cell].
func (l layout) Cell(ground geom.Vec) (x, y int) {
	if l.world != nil {
		return l.alone().Cell(l.alone().toGround(l.toScreen(ground)))
	} else if !l.isShifted() {
		return level.Floor(ground)
	}
	// The point is in the cell of its row's band, unless that one's pointed top leaves it to the row above.
	p, width := l.swap(l.toScreen(ground)), l.swap(l.tile).X
	_, row := level.Floor(geom.V(0, p.Y/l.pitch))
	across := func() float64 { return p.X/width - float64(float64(l.shift(row))/2) }
	if offCentre := math.Abs(across() - math.Floor(across()) - 0.5); p.Y-float64(float64(row)*l.pitch) < 2*offCentre*l.cap {
		row--
	}
	return level.Floor(l.swap(geom.V(across(), float64(row))))
}

// AtPixel is [level.TileGrid.AtPixel].
func (l layout) AtPixel(pixel geom.Vec) geom.Vec { return l.toGround(l.project(pixel)) }

// AtCell is [level.TileGrid.AtCell].
func (l layout) AtCell(x, y int) geom.Vec {
	if l.isShifted() {
		return l.toGround(l.cellCorner(x, y).Add(l.tile.Scale(0.5)))
	}
	return l.toGround(l.alone().toScreen(geom.V(float64(x)+0.5, float64(y)+0.5)))
}

func (l layout) toScreen(ground geom.Vec) geom.Vec {
	if l.world != nil {
		return l.world.toScreen(ground).Sub(l.corner)
	} else if l.isDiamond() {
		return l.iso().ToScreen(ground)
	}
	return l.sheared(times(ground, l.unit()))
}

// cellCorner returns the top left of a cell's bounding box on the screen.
func (l layout) cellCorner(x, y int) geom.Vec {
	cell := geom.V(float64(x), float64(y))
	switch {
	case l.orientation == isometric:
		return l.iso().ToScreen(cell).Sub(geom.V(l.tile.X/2, 0))
	case l.isShifted():
		cell = l.swap(cell)
		halves := float64(2*int(cell.X) + l.shift(int(cell.Y)))
		return l.swap(times(geom.V(halves, cell.Y), geom.V(l.swap(l.tile).X/2, l.pitch)))
	case l.shear != geom.Vec{}: // The box hangs on the cell's bottom left corner.
		return l.sheared(times(cell.Add(geom.V(0, 1)), l.tile)).Sub(geom.V(0, l.tile.Y))
	}
	return times(cell, l.tile)
}

func (l layout) swap(p geom.Vec) geom.Vec {
	if l.staggerX {
		return geom.V(p.Y, p.X)
	}
	return p
}

// shift returns 1 for a row that is shifted by half a cell, and else 0.
func (l layout) shift(row int) int {
	if l.shiftEven {
		return ^row & 1
	}
	return row & 1
}

// outline returns the ground that cells cover, when their layer is offset on the screen.
func (l layout) outline(at source.Spot, runs []cells.Run, offset geom.Vec) []collider.Shape {
	if l.isShifted() {
		return l.outlineBricks(at, l.bricks(runs), offset)
	}
	return l.outlineSquares(at, runs, 1, offset)
}

// outlineSquares is outline for a map that is not shifted, and squares that are some share of a cell wide.
func (l layout) outlineSquares(at source.Spot, runs []cells.Run, side float64, offset geom.Vec) []collider.Shape {
	place := l.placer(offset)
	return cells.Shapes(at, runs, func(ring []geom.Vec) []geom.Vec {
		return level.Mapped(ring, func(p geom.Vec) geom.Vec { return place(p.Scale(side)) })
	})
}

// placer returns the function that takes columns and rows to the ground, on a map that is not shifted.
func (l layout) placer(offset geom.Vec) func(geom.Vec) geom.Vec {
	if l.world != nil {
		return func(p geom.Vec) geom.Vec { return l.toGround(l.alone().toScreen(p).Add(offset)) }
	}
	by := l.toGround(l.origin.Add(offset))
	return func(p geom.Vec) geom.Vec { return level.Tidy(p.Add(by)) }
}

// bricks lays shifted cells out as a brick wall, each two squares long. Bricks
// have the same neighbours as hexagons, so their outline has only to be bent.
func (l layout) bricks(runs []cells.Run) []cells.Run {
	var bricks []cells.Run
	for _, run := range runs {
		if !l.staggerX {
			bricks = append(bricks, l.brickRow(run.Y, run.From, run.To))
			continue
		}
		for x := run.From; x < run.To; x++ {
			bricks = append(bricks, l.brickRow(x, run.Y, run.Y+1))
		}
	}
	return bricks
}

func (l layout) brickRow(row, from, to int32) cells.Run {
	shift := int32(l.shift(int(row)))
	return cells.Run{Y: row, From: 2*from + shift, To: 2*to + shift}
}

func (l layout) outlineBricks(at source.Spot, bricks []cells.Run, offset geom.Vec) []collider.Shape {
	return cells.Shapes(at, bricks, func(ring []geom.Vec) []geom.Vec {
		var bent []geom.Vec
		for i, from := range ring {
			to := ring[(i+1)%len(ring)]
			for p, step := from, to.Sub(from).Unit(); p != to && len(bent) <= at.Job().Left(source.Vertices); p = p.Add(step) {
				corner := times(p, geom.V(l.swap(l.tile).X/2, l.pitch))
				if (int(p.X)+l.shift(int(p.Y)))&1 == 0 { // Between two cells of the row below.
					corner.Y += l.cap
				}
				bent = append(bent, l.swap(corner))
			}
		}
		if len(bent) <= at.Job().Left(source.Vertices) {
			bent = corners(bent)
		}
		return level.Mapped(bent, func(p geom.Vec) geom.Vec { return l.toGround(p.Add(offset)) })
	})
}

// corners drops a ring's repeated points, and those in line with their neighbours.
func corners(ring []geom.Vec) []geom.Vec {
	ring = slices.Compact(ring)
	if last := len(ring) - 1; last > 0 && ring[0] == ring[last] {
		ring = ring[:last]
	}
	var kept []geom.Vec
	for i, p := range ring {
		before, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)]
		if p.Sub(before).Cross(after.Sub(p)) != 0 {
			kept = append(kept, p)
		}
	}
	return kept
}

// extent returns the ground that a block of cells covers, when it is offset on the screen.
func (l layout) extent(at source.Spot, block geom.Rect, offset geom.Vec) []collider.Shape {
	if corners := block.Corners(); !l.isShifted() {
		return []collider.Shape{collider.Polygon(level.Mapped(corners[:], l.placer(offset)))}
	}
	var bricks []cells.Run
	first, last := l.swap(block.Min), l.swap(block.Max)
	for row := int32(first.Y); row < int32(last.Y) && len(bricks) <= at.Job().Left(source.Vertices); row++ {
		bricks = append(bricks, l.brickRow(row, int32(first.X), int32(last.X)))
	}
	return l.outlineBricks(at, bricks, offset)
}

func times(a, b geom.Vec) geom.Vec { return geom.V(float64(a.X*b.X), float64(a.Y*b.Y)) }
func over(a, b geom.Vec) geom.Vec  { return geom.V(a.X/b.X, a.Y/b.Y) }
