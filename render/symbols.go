package render

import (
	"image/color"

	"github.com/fogleman/gg"

	"github.com/gridless/gridless/geom"
)

// The symbols here stand both on the maps and in the key.

var (
	rayPen     = pen{color: rayColor, width: 1.2, dashes: []float64{3, 4}}
	passingPen = pen{color: wallColor, width: 1.4, dashes: []float64{5, 4}}
	meshPen    = pen{color: meshColor, width: 0.9}
)

func (c *canvas) drawStart(at geom.Vec) {
	c.disc(at, 8.5, paper)
	c.disc(at, 7, ink)
	c.disc(at, 4, paper)
}

func (c *canvas) drawGoal(at geom.Vec) {
	star := func(radius float64) []geom.Vec {
		points := make([]geom.Vec, 10)
		for i := range points {
			points[i] = at.Add(geom.V(0, -radius*c.unit).Turn(float64(36 * i)).Scale([]float64{1, 0.45}[i%2]))
		}
		return points
	}
	c.fill(paper, gg.FillRuleWinding, star(12.5))
	c.fill(ink, gg.FillRuleWinding, star(9.5))
}

func (c *canvas) drawCross(at geom.Vec, fill color.NRGBA) {
	for _, p := range []pen{{color: paper, width: 5.5}, {color: fill, width: 2.8}} {
		for _, arm := range []geom.Vec{geom.V(5.5, 5.5), geom.V(5.5, -5.5)} {
			c.stroke(p, at.Sub(arm.Scale(c.unit)), at.Add(arm.Scale(c.unit)))
		}
	}
}

func (c *canvas) drawHit(at geom.Vec) {
	c.disc(at, 5.2, paper)
	c.disc(at, 3.8, rayColor)
}

func (c *canvas) drawLink(from, to geom.Vec, oneWay bool) {
	line := pen{color: linkColor, width: 1.5, dashes: []float64{2, 4}}
	middle := from.Lerp(to, 0.5)
	c.arrow(line, middle, to, 10)
	if oneWay {
		c.stroke(line, middle, from)
		c.disc(from, 3.5, linkColor)
	} else {
		c.arrow(line, middle, from, 10)
	}
}

func (c *canvas) drawTag(at geom.Vec, tag string) {
	c.disc(at, 10.5, alertColor)
	c.write(tagText, tag, at, alignCenter)
}

// drawMark rings a place and leaves it in sight, with the tag off to one side.
func (c *canvas) drawMark(at geom.Vec, tag string) {
	away := geom.V(0.6, -0.8)
	if at.Y < 50*c.unit {
		away.Y = 0.8
	}
	line, badge := pen{color: alertColor, width: 2}, at.Add(away.Scale(34*c.unit))
	c.strokeRing(line, circle(at, 14*c.unit))
	c.stroke(line, at.Add(away.Scale(14*c.unit)), badge)
	c.drawTag(badge, tag)
}
