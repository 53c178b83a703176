package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/gridless/gridless/geom"
)

// Art is a level's own picture, to lie under all else. Obstacles are then drawn see-through.
type Art struct {
	Image image.Image
	// These are the points of the ground at which three corners of the image appear.
	TopLeft, TopRight, BottomLeft geom.Vec
}

// A Zone tints some ground. Where zones overlap, only the later one shows.
type Zone struct {
	// Name, unless empty, stands in the key.
	Name string
	// Areas may overlap. Each is an outer ring and then its holes.
	Areas [][][]geom.Vec
	// Margin widens the areas, as by an agent's radius.
	Margin float64
	// Color's alpha is the strength of the tint.
	Color   color.NRGBA
	Hatched bool
}

// A Span is a dimension line, such as that across a gap.
type Span struct {
	geom.Segment
	Text string
	// Radius, if over 0, is that of a body to draw to scale at its middle.
	Radius float64
	// Alert draws it in the colour of a [Mark].
	Alert bool
}

// A Pin is a dot with a name. Either is left out where it would cover an earlier one.
type Pin struct {
	At   geom.Vec
	Text string
	// Start and Goal draw it as an end of a [Trip], and Alert in the colour of a [Mark].
	Start, Goal, Alert bool
}

// top returns the point of the ground at which the art's highest pixel appears.
func (art *Art) top() (geom.Vec, bool) {
	if art == nil {
		return geom.Vec{}, false
	}
	box := art.Image.Bounds()
	for y := range box.Dy() {
		for x := range box.Dx() {
			if _, _, _, alpha := art.Image.At(box.Min.X+x, box.Min.Y+y).RGBA(); alpha > 0 {
				across := art.TopLeft.Lerp(art.TopRight, float64(x)/float64(box.Dx()))
				return across.Add(art.BottomLeft.Sub(art.TopLeft).Scale(float64(y) / float64(box.Dy()))), true
			}
		}
	}
	return geom.Vec{}, false
}

func (p plot) drawArt(art *Art) {
	box := art.Image.Bounds()
	x, y := p.along(art.TopRight.Sub(art.TopLeft)).Scale(1/float64(box.Dx())), p.along(art.BottomLeft.Sub(art.TopLeft)).Scale(1/float64(box.Dy()))
	origin := p.at(art.TopLeft).Sub(x.Scale(float64(box.Min.X))).Sub(y.Scale(float64(box.Min.Y)))
	// Pixel art stays crisp when it is enlarged.
	sampler := draw.ApproxBiLinear
	if min(x.Len(), y.Len()) > 2 {
		sampler = draw.NearestNeighbor
	}
	sampler.Transform(p.image, f64.Aff3{x.X, y.X, origin.X, x.Y, y.Y, origin.Y}, art.Image, box, draw.Over, nil)
}

func (p plot) drawZones(zones []Zone) {
	if len(zones) == 0 {
		return
	}
	layer, stencil := image.NewRGBA(p.image.Rect), plot{newCanvas(p.image.Rect.Max, p.typeface), p.view}
	// A round body looks flat in an isometric view, and a margin must not be overstated.
	leastScale := min(p.along(geom.V(1, 1).Unit()).Len(), p.along(geom.V(1, -1).Unit()).Len())
	for _, zone := range zones {
		clear(stencil.image.Pix)
		for _, rings := range zone.Areas {
			pixels := p.lines(rings)
			stencil.fill(paper, gg.FillRuleEvenOdd, pixels...)
			if width := 2 * zone.Margin * leastScale; width > 0.5 {
				for _, ring := range pixels {
					stencil.strokeRing(pen{color: paper, width: width / p.unit}, thinned(ring))
				}
			}
		}
		p.tint(layer, stencil.image, zone)
	}
	p.paste(layer, image.Point{})
}

// tint replaces the layer's pixels with the zone's, as far as the stencil covers them.
func (c *canvas) tint(layer, stencil *image.RGBA, zone Zone) {
	plain, stripe := color.RGBAModel.Convert(zone.Color).(color.RGBA), color.RGBAModel.Convert(fade(zone.Color, 0.85)).(color.RGBA)
	edge := color.RGBAModel.Convert(fade(mix(zone.Color, ink, 0.45), 0.6)).(color.RGBA)
	pitch := max(int(math.Round(8*c.unit)), 4)
	for i := 0; i < len(layer.Pix); i += 4 {
		cover := int(stencil.Pix[i+3])
		if cover == 0 {
			continue
		}
		fill := plain
		if zone.Hatched && (i%layer.Stride/4+i/layer.Stride)%pitch < pitch/4 {
			fill = stripe
		}
		// An edge is drawn darker, as tints that differ little can't be told apart on art.
		if covers := func(at int) bool { return at < 0 || at >= len(stencil.Pix) || stencil.Pix[at+3] > 127 }; cover > 127 &&
			!(covers(i-4) && covers(i+4) && covers(i-layer.Stride) && covers(i+layer.Stride)) {
			fill = edge
		}
		for k, channel := range [...]uint8{fill.R, fill.G, fill.B, fill.A} {
			layer.Pix[i+k] = uint8((int(channel)*cover + int(layer.Pix[i+k])*(255-cover)) / 255)
		}
	}
}

func (zone Zone) swatch(c *canvas, at geom.Vec) {
	swatch(zone.Color)(c, at)
	if zone.Hatched {
		for _, shift := range []float64{-4, 4} {
			middle, half := at.Add(geom.V(shift, shift).Scale(c.unit/1.5)), geom.V(5, -5).Scale(c.unit)
			c.stroke(pen{color: fade(zone.Color, 0.85), width: 1.4}, middle.Sub(half), middle.Add(half))
		}
	}
}

func spanColor(alert bool) color.NRGBA {
	if alert {
		return alertColor
	}
	return linkColor
}

func (p plot) drawSpan(span Span) {
	if span.Radius > 0 {
		p.drawGhost(p.line(circle(span.A.Lerp(span.B, 0.5), span.Radius)))
	}
	p.drawDimension(p.at(span.A), p.at(span.B), spanColor(span.Alert))
}

// boxOf is the pixels that a span takes up.
func (p plot) boxOf(span Span) geom.Rect {
	return geom.BoundsOf(p.line(append(circle(span.A.Lerp(span.B, 0.5), span.Radius), span.A, span.B))...).Grow(4 * p.unit)
}

func (c *canvas) drawGhost(ring []geom.Vec) {
	c.fill(fade(ghostColor, 0.45), gg.FillRuleWinding, ring)
	c.strokeRing(pen{color: ink, width: 1.4}, ring)
}

func (c *canvas) drawDimension(a, b geom.Vec, line color.NRGBA) {
	tick := b.Sub(a).Perp().Unit().Scale(5 * c.unit)
	for _, p := range []pen{{color: paper, width: 5.5}, {color: line, width: 2.6}} {
		c.stroke(p, a, b)
		c.stroke(p, a.Sub(tick), a.Add(tick))
		c.stroke(p, b.Sub(tick), b.Add(tick))
	}
}

func (c *canvas) drawPin(at geom.Vec, pin Pin) {
	switch {
	case pin.Start:
		c.drawStart(at)
	case pin.Goal:
		c.drawGoal(at)
	case pin.Alert:
		c.drawCross(at, alertColor)
	default:
		c.disc(at, 5, paper)
		c.disc(at, 3.4, ink)
	}
}

// drawBanner writes across the top of the map.
func (c *canvas) drawBanner(text string) {
	text = c.shorten(headingText, text, c.frame().Max.X-40*c.unit)
	middle, half := geom.V(c.frame().Max.X/2, 44*c.unit), geom.V(c.width(headingText, text)/2+14*c.unit, 18*c.unit)
	plate := geom.Rect{Min: middle.Sub(half), Max: middle.Add(half)}
	c.box(plate, paper)
	c.strokeRing(pen{color: alertColor, width: 2}, corners(plate))
	c.write(headingText, text, middle, alignCenter)
}
