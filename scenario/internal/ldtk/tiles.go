package ldtk

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A grid is where a layer's cells lie, in the world's pixels.
type grid struct {
	corner geom.Vec
	cell   float64
	// pivot is the point, as a share of their sides, that a tile has in common with its cell.
	pivot geom.Vec
}

// flips returns 1 for each axis along which a tile is mirrored, and else 0.
func flips(tile tree.Object) geom.Vec {
	bits := tile.Get("f").IntOr(0)
	return geom.V(float64(bits&1), float64(bits>>1&1))
}

// overhang returns where a tile's image begins, measured from the tile's position. It is mirrored about its cell.
func (g grid) overhang(tile tree.Object, size float64) geom.Vec {
	mirrored := flips(tile)
	return geom.V(math.Abs(mirrored.X-g.pivot.X), math.Abs(mirrored.Y-g.pivot.Y)).Scale(g.cell - size)
}

func (r *reader) readTiles(o tree.Object, tiles tree.Value, layer *level.Layer, g grid, veneer bool) {
	// A stamp is a tile, and where it lies in its cell.
	type stamp struct {
		id     int
		offset geom.Vec
	}
	var stamps []stamp
	keys, set := map[stamp]uint32{}, r.tilesets[o.Get("__tilesetDefUid").IntOr(0)]
	size := max(set.size, g.cell)
	paint := layer.Painter(o.Spot, func(key uint32) level.Thing {
		s := stamps[key]
		thing := level.Thing{
			Tile: &level.Tile{Tileset: set.name, ID: s.id}, Classes: set.tags[s.id], Veneer: veneer,
			Properties: []*level.Properties{set.data[s.id]}, Pieces: make([]level.Piece, 1),
		}
		if size != g.cell || s.offset != (geom.Vec{}) {
			thing.Pieces[0].Draw = func(x, y int) collider.Shape {
				corner := g.corner.Add(geom.V(float64(x), float64(y)).Scale(g.cell)).Add(s.offset)
				return collider.Box(geom.Rect{Min: r.toGround(corner), Max: r.toGround(corner.Add(geom.V(size, size)))})
			}
		}
		return thing
	})
	for v := range tiles.Items() {
		tile := v.Object()
		at := tile.Get("px").Point()
		cell := geom.V(math.Round(at.X/g.cell), math.Round(at.Y/g.cell))
		if max(math.Abs(cell.X), math.Abs(cell.Y)) > 1<<28 {
			v.Fail("this tile lies past the limit of ±268435456 cells")
		} else if v.Spend(source.Cells, 1) {
			s := stamp{max(0, tile.Get("t").Int()), at.Sub(cell.Scale(g.cell)).Add(g.overhang(tile, size))}
			if _, known := keys[s]; !known {
				keys[s], stamps = uint32(len(stamps)), append(stamps, s)
			}
			paint(int(cell.X), int(cell.Y), keys[s])
		}
	}
}
