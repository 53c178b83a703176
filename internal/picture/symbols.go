package picture

import (
	"image/color"
	"slices"

	"github.com/fogleman/gg"

	"github.com/gridless/gridless/geom"
)

// The symbols here stand both on the maps and in the key.

var (
	rayPen     = pen{color: fade(searchColor, 0.75), width: 8}
	passingPen = pen{color: wallColor, width: 1.4, dashes: []float64{5, 4}}
	passedPen  = pen{color: rgb(0x00796B), width: 1.4, dashes: []float64{2, 4}}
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

// badgeOf is where a mark's tag stands: off to one side, so that the place stays in sight, and if it can, clear of the others.
func (c *canvas) badgeOf(at geom.Vec, others []geom.Vec) geom.Vec {
	away := geom.V(0.6, -0.8)
	if at.Y < 50*c.unit {
		away.Y = -away.Y
	}
	if at.X > c.frame().Max.X-50*c.unit {
		away.X = -away.X
	}
	away = away.Scale(34 * c.unit)
	for _, degrees := range []float64{0, -60, 60, -120, 120, 180} {
		badge := at.Add(away.Turn(degrees))
		if c.frame().Grow(-11*c.unit).Contains(badge) && !slices.ContainsFunc(others, func(other geom.Vec) bool { return other.Dist(badge) < 21*c.unit }) {
			return badge
		}
	}
	return at.Add(away)
}

// drawRing rings a mark's place, and joins that to its badge.
func (c *canvas) drawRing(line pen, at, badge geom.Vec) {
	c.strokeRing(line, circle(at, 14*c.unit))
	c.stroke(line, at.Lerp(badge, 14.0/34), badge)
}
