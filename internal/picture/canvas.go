package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/fogleman/gg"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"github.com/gridless/gridless/geom"
)

// A canvas draws on an image. Places are in pixels. Sizes (widths, dashes and
// fonts) are in units, which grow with the picture.
type canvas struct {
	*typeface
	image *image.RGBA
	dc    *gg.Context
}

type pen struct {
	color  color.NRGBA
	width  float64
	dashes []float64
}

func newCanvas(size image.Point, face *typeface) *canvas {
	img := image.NewRGBA(image.Rectangle{Max: size})
	return &canvas{typeface: face, image: img, dc: gg.NewContextForRGBA(img)}
}

func (c *canvas) frame() geom.Rect {
	return geom.R(0, 0, float64(c.dc.Width()), float64(c.dc.Height()))
}

// reach is as far as anything is drawn: the rasterizer counts in 26 bits, and a
// shape may stick out of the world by any amount.
func (c *canvas) reach() orb.Bound { return c.frame().Grow(40 * c.unit).Bound() }

func (c *canvas) trace(points []orb.Point) {
	c.dc.NewSubPath()
	for _, p := range points {
		c.dc.LineTo(p[0], p[1])
	}
}

func (c *canvas) paste(layer *image.RGBA, at image.Point) {
	draw.Draw(c.image, layer.Rect.Add(at), layer, image.Point{}, draw.Over)
}

func (c *canvas) box(r geom.Rect, fill color.NRGBA) {
	round := func(v float64) int { return int(math.Round(v)) }
	area := image.Rect(round(r.Min.X), round(r.Min.Y), round(r.Max.X), round(r.Max.Y))
	draw.Draw(c.image, area, image.NewUniform(fill), image.Point{}, draw.Over)
}

// fill paints the inside of the rings.
func (c *canvas) fill(fill color.NRGBA, rule gg.FillRule, rings ...[]geom.Vec) {
	for _, ring := range rings {
		if len(ring) >= 3 {
			c.trace(clip.Ring(c.reach(), append(orb.Ring(geom.LineString(ring)), ring[0].Point())))
		}
	}
	c.dc.SetColor(fill)
	c.dc.SetFillRule(rule)
	c.dc.Fill()
}

func (c *canvas) stroke(p pen, line ...geom.Vec) {
	if len(line) < 2 {
		return
	}
	for _, piece := range clip.LineString(c.reach(), geom.LineString(line)) {
		c.trace(piece)
	}
	dashes := make([]float64, len(p.dashes))
	for i, dash := range p.dashes {
		dashes[i] = dash * c.unit
	}
	c.dc.SetDash(dashes...)
	c.dc.SetColor(p.color)
	c.dc.SetLineWidth(p.width * c.unit)
	c.dc.Stroke()
}

func (c *canvas) strokeRing(p pen, ring []geom.Vec) {
	if len(ring) > 0 {
		c.stroke(p, append(ring[:len(ring):len(ring)], ring[0])...)
	}
}

func (c *canvas) disc(at geom.Vec, radius float64, fill color.NRGBA) {
	c.fill(fill, gg.FillRuleWinding, circle(at, radius*c.unit))
}

// arrow draws a line with an open head at its end.
func (c *canvas) arrow(p pen, from, to geom.Vec, head float64) {
	c.stroke(p, from, to)
	back := from.Sub(to).Unit().Scale(head * c.unit)
	p.dashes = nil
	c.stroke(p, to.Add(back.Turn(28)), to, to.Add(back.Turn(-28)))
}

// dots paints a disc at each point. It serves for millions, where disc would not.
func (c *canvas) dots(points []geom.Vec, pixels float64, fill color.NRGBA) {
	mask := image.NewAlpha(c.image.Rect)
	for _, p := range points {
		c.eachPixelNear(p, pixels+0.5, func(i int, center geom.Vec) {
			cover := min(max(pixels+0.5-center.Dist(p), 0), 1)
			mask.Pix[i] = max(mask.Pix[i], uint8(255*cover))
		})
	}
	draw.DrawMask(c.image, c.image.Rect, image.NewUniform(fill), image.Point{}, mask, image.Point{}, draw.Over)
}

// eachPixelNear visits the pixels of a square about p, with their numbers.
func (c *canvas) eachPixelNear(p geom.Vec, pixels float64, visit func(i int, center geom.Vec)) {
	frame := c.frame()
	if !frame.Grow(pixels).Contains(p) {
		return
	}
	low, high := frame.Nearest(p.Sub(geom.V(pixels, pixels))), frame.Nearest(p.Add(geom.V(pixels+1, pixels+1)))
	width := c.dc.Width()
	for y := int(low.Y); y < int(high.Y); y++ {
		for x := int(low.X); x < int(high.X); x++ {
			visit(y*width+x, geom.V(float64(x)+0.5, float64(y)+0.5))
		}
	}
}

var unitCircle = func() (ring [36]geom.Vec) {
	for i := range ring {
		ring[i] = geom.V(1, 0).Turn(float64(10 * i))
	}
	return ring
}()

func circle(center geom.Vec, radius float64) []geom.Vec {
	ring := make([]geom.Vec, len(unitCircle))
	for i, spoke := range unitCircle {
		ring[i] = center.Add(spoke.Scale(radius))
	}
	return ring
}

func corners(r geom.Rect) []geom.Vec {
	ring := r.Corners()
	return ring[:]
}
