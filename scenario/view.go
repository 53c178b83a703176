package scenario

import "github.com/gridless/gridless/geom"

// A View says how the ground is looked at. For a level it converts between
// the ground and the map's own coordinates: the editor's pixels, or GeoJSON's
// longitude and latitude. The zero View looks from the top and changes nothing.
type View struct {
	Isometric bool
	// Tile is the width and height at which the ground's unit square appears: a
	// rectangle from the top, a diamond if isometric. Zero stands for 1 × 1 and
	// 2 × 1. Only for longitude and latitude is the height negative.
	Tile geom.Vec
	// Origin is where the ground's (0, 0) appears.
	Origin geom.Vec
}

// ToScreen returns where a point of the ground appears on the map.
func (v View) ToScreen(ground geom.Vec) geom.Vec {
	if v.Isometric {
		return v.Iso().ToScreen(ground)
	}
	tile := v.topTile()
	return v.Origin.Add(geom.V(float64(ground.X*tile.X), float64(ground.Y*tile.Y)))
}

// ToGround returns the point of the ground that appears at a place on the map.
func (v View) ToGround(screen geom.Vec) geom.Vec {
	if v.Isometric {
		return v.Iso().ToGround(screen)
	}
	tile, from := v.topTile(), screen.Sub(v.Origin)
	return geom.V(from.X/tile.X, from.Y/tile.Y)
}

// Iso returns the view's isometric projection; for a view from the top, the usual 2 × 1 one.
func (v View) Iso() geom.Iso {
	if !v.Isometric {
		return geom.Iso{}
	}
	return geom.Iso{TileWidth: v.Tile.X, TileHeight: v.Tile.Y, Origin: v.Origin}
}

func (v View) topTile() geom.Vec {
	if v.Tile.X == 0 || v.Tile.Y == 0 {
		return geom.V(1, 1)
	}
	return v.Tile
}
