// Package art draws the town as lists of SVG paths, which a canvas paints with
// few calls.
package art

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gridless/gridless/geom"
)

// The size of the picture, in its own pixels.
const (
	Width  = 1400
	Height = 780
)

// View is how the ground appears in the picture.
var View = geom.Iso{TileWidth: 48, TileHeight: 24, Origin: geom.V(Width/2, 62)}

// storey is how many pixels a unit of height takes.
const storey = 29

// A Layer is a path and its paint. It is filled, or stroked if it has a Width.
type Layer struct {
	Path, Color string
	Width       float64
}

// A Sprite is painted first layer first.
type Sprite []Layer

// Raised returns where a point appears that is some way above the ground.
func Raised(ground geom.Vec, height float64) geom.Vec {
	return View.ToScreen(ground).Sub(geom.V(0, height*storey))
}

// Beneath is the reverse of Raised.
func Beneath(screen geom.Vec, height float64) geom.Vec {
	return View.ToGround(screen.Add(geom.V(0, height*storey)))
}

// A pen writes a path, in pixels.
type pen []byte

func (p pen) line(points ...geom.Vec) pen {
	for i, point := range points {
		p = append(p, "ML"[min(i, 1)])
		p = append(strconv.AppendFloat(p, point.X, 'f', 1, 64), ' ')
		p = strconv.AppendFloat(p, point.Y, 'f', 1, 64)
	}
	return p
}

func (p pen) polygon(points ...geom.Vec) pen { return append(p.line(points...), 'Z') }

func (p pen) ellipse(center geom.Vec, rx, ry float64) pen {
	p = p.line(center.Sub(geom.V(rx, 0)))
	return fmt.Appendf(p, "a%.1f %.1f 0 1 0 %.1f 0a%.1[1]f %.1[2]f 0 1 0 %.1[4]f 0", rx, ry, 2*rx, -2*rx)
}

// disc is a level circle.
func (p pen) disc(ground geom.Vec, height, radius float64) pen {
	return p.ellipse(Raised(ground, height), radius*View.TileWidth/math.Sqrt2, radius*View.TileHeight/math.Sqrt2)
}

// upright is a wall over a line of the ground, between two heights.
func (p pen) upright(a, b geom.Vec, low, high float64) pen {
	return p.polygon(Raised(a, low), Raised(b, low), Raised(b, high), Raised(a, high))
}

func (p pen) fill(color string) Layer { return Layer{string(p), color, 0} }

func (p pen) stroke(color string, width float64) Layer { return Layer{string(p), color, width} }

func onScreen(ground ...geom.Vec) []geom.Vec {
	screen := make([]geom.Vec, len(ground))
	for i, p := range ground {
		screen[i] = View.ToScreen(p)
	}
	return screen
}

func flat(r geom.Rect) []geom.Vec {
	corners := r.Corners()
	return onScreen(corners[:]...)
}

// A tint is a hue in degrees, and a saturation and a lightness in percent.
type tint [3]float64

func (t tint) lit(by float64) string {
	return fmt.Sprintf("hsl(%.0f %.0f%% %.0f%%)", t[0], t[1], t[2]+by)
}
