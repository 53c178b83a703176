package level

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A Sheet is what an editor shows as one map, with coordinates of its own: a
// level of LDtk, a map of a Tiled world, or else the whole file.
type Sheet struct {
	// Name is empty for a whole file.
	Name string
	// Box holds the sheet on the ground.
	Box  geom.Rect
	Grid Grid
	// Deck is set for a sheet that lies wholly on one.
	Deck string
	// Pictured is whether an image, and not only tiles, may show its ground.
	Pictured bool
}

// A Grid takes the ground to an editor's coordinates. It is plain data.
type Grid interface {
	// Pixel returns the position that an object at a point would have.
	Pixel(ground geom.Vec) geom.Vec
	Cell(ground geom.Vec) (x, y int)
}

// A TileGrid also leads back to the ground.
type TileGrid interface {
	Grid
	// AtPixel is the inverse of Pixel, and AtCell returns a cell's middle.
	AtPixel(pixel geom.Vec) geom.Vec
	AtCell(x, y int) geom.Vec
}

// Squares is a grid whose cells are the ground's unit squares.
type Squares struct {
	// Corner is where cell (0, 0) begins on the ground, and Pixels is a cell's size.
	Corner, Pixels geom.Vec
}

// Pixel is [Grid.Pixel].
func (s Squares) Pixel(ground geom.Vec) geom.Vec {
	p := ground.Sub(s.Corner)
	return Tidy(geom.V(p.X*s.Pixels.X, p.Y*s.Pixels.Y))
}

// Cell is [Grid.Cell].
func (s Squares) Cell(ground geom.Vec) (x, y int) { return Floor(ground.Sub(s.Corner)) }

// AtPixel is [TileGrid.AtPixel].
func (s Squares) AtPixel(pixel geom.Vec) geom.Vec {
	return Tidy(s.Corner.Add(geom.V(pixel.X/s.Pixels.X, pixel.Y/s.Pixels.Y)))
}

// AtCell is [TileGrid.AtCell].
func (s Squares) AtCell(x, y int) geom.Vec {
	return s.Corner.Add(geom.V(float64(x)+0.5, float64(y)+0.5))
}

// Floor returns the unit square that holds a point. Far ones are clamped, alike on all platforms.
func Floor(p geom.Vec) (x, y int) {
	const far = 1 << 29
	if !p.IsFinite() {
		return far, far
	}
	return int(max(-far, min(far, math.Floor(p.X)))), int(max(-far, min(far, math.Floor(p.Y))))
}
