// Package art draws the town as lists of SVG paths. It draws the world's own
// shapes, so what you see is what is solid.
package art

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gridless/gridless/geom"
)

// View is the projection that sprites are drawn in. A camera scales and shifts it.
var View = geom.Iso{TileWidth: 48, TileHeight: 24, Rise: 29}

// eye points along the ground toward the viewer, and sun toward the light.
var eye, sun = geom.V(1, 1).Unit(), geom.V(-0.3, 1).Unit()

// A Layer is a path and its paint. It is filled, or stroked if it has a Width.
type Layer struct {
	Path, Color string
	Width       float64
	Bounds      geom.Rect
}

// A Sprite is painted first layer first.
type Sprite []Layer

// Bounds returns a rectangle that holds all of the sprite.
func (s Sprite) Bounds() geom.Rect {
	var corners []geom.Vec
	for _, l := range s {
		if l.Path != "" {
			corners = append(corners, l.Bounds.Min, l.Bounds.Max)
		}
	}
	return geom.BoundsOf(corners...)
}

func raised(height float64, ground ...geom.Vec) []geom.Vec {
	screen := make([]geom.Vec, len(ground))
	for i, p := range ground {
		screen[i] = View.Raised(p, height)
	}
	return screen
}

// A pen writes a path, in pixels.
type pen struct {
	path   []byte
	bounds geom.Rect
}

func (p pen) line(points ...geom.Vec) pen {
	if len(p.path) == 0 {
		p.bounds = geom.BoundsOf(points...)
	}
	p.bounds = p.bounds.Union(geom.BoundsOf(points...))
	for i, point := range points {
		p.path = append(p.path, "ML"[min(i, 1)])
		p.path = append(strconv.AppendFloat(p.path, point.X, 'f', 1, 64), ' ')
		p.path = strconv.AppendFloat(p.path, point.Y, 'f', 1, 64)
	}
	return p
}

func (p pen) polygon(points ...geom.Vec) pen {
	p = p.line(points...)
	p.path = append(p.path, 'Z')
	return p
}

func (p pen) ellipse(center geom.Vec, rx, ry float64) pen {
	p = p.line(center.Sub(geom.V(rx, 0)))
	p.bounds = p.bounds.Union(geom.Rect{Min: center.Sub(geom.V(rx, ry)), Max: center.Add(geom.V(rx, ry))})
	p.path = fmt.Appendf(p.path, "a%.1f %.1f 0 1 0 %.1f 0a%.1[1]f %.1[2]f 0 1 0 %.1[4]f 0", rx, ry, 2*rx, -2*rx)
	return p
}

// trace is a line on the ground, and patch an area of it.
func (p pen) trace(ground ...geom.Vec) pen { return p.line(raised(0, ground...)...) }
func (p pen) patch(ground ...geom.Vec) pen { return p.polygon(raised(0, ground...)...) }

// disc is a level circle.
func (p pen) disc(ground geom.Vec, height, radius float64) pen {
	return p.ellipse(View.Raised(ground, height), radius*View.TileWidth/math.Sqrt2, radius*View.TileHeight/math.Sqrt2)
}

// upright is a wall over a line of the ground, between two heights.
func (p pen) upright(a, b geom.Vec, low, high float64) pen {
	return p.polygon(View.Raised(a, low), View.Raised(b, low), View.Raised(b, high), View.Raised(a, high))
}

// pole is a vertical line.
func (p pen) pole(ground geom.Vec, low, high float64) pen {
	return p.line(View.Raised(ground, low), View.Raised(ground, high))
}

func (p pen) fill(color string) Layer { return p.stroke(color, 0) }

func (p pen) stroke(color string, width float64) Layer {
	return Layer{string(p.path), color, width, p.bounds.Grow(width/2 + 1)}
}

// A tint is a hue in degrees, and a saturation and a lightness in percent.
type tint [3]float64

func (t tint) lit(by float64) string {
	return fmt.Sprintf("hsl(%.0f %.0f%% %.0f%%)", t[0], t[1], t[2]+by)
}

// facing is the colour of an upright face.
func (t tint) facing(out geom.Vec) string { return t.lit(9*out.Dot(sun) - 5) }
