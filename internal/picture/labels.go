package picture

import (
	"slices"

	"github.com/paulmach/orb/clip"

	"github.com/gridless/gridless/geom"
)

// A labelPlacer keeps labels off each other and off the symbols, and where it
// can, off the lines.
type labelPlacer struct {
	taken []geom.Rect
	lines [][]geom.Vec
	// opacity is that of the plate under a label.
	opacity float64
}

func (l *labelPlacer) reserve(at geom.Vec, pixels float64) {
	l.taken = append(l.taken, geom.BoundsOf(at).Grow(pixels))
}

func (l *labelPlacer) coversLine(plate geom.Rect) bool {
	return slices.ContainsFunc(l.lines, func(line []geom.Vec) bool { return len(clip.LineString(plate.Bound(), geom.LineString(line))) > 0 })
}

func (l *labelPlacer) place(c *canvas, style lettering, text string, near geom.Vec) {
	l.placeBeside(c, style, text, near, geom.V(9, 9).Scale(c.unit))
}

// placeBeside puts a label on a point or, if that is taken, clear of so many pixels about it.
func (l *labelPlacer) placeBeside(c *canvas, style lettering, text string, near, clear geom.Vec) {
	if text == "" {
		return
	}
	text = c.shorten(style, text, 180*c.unit)
	half := geom.V(c.width(style, text)/2, 7*c.unit).Add(geom.V(4, 2).Scale(c.unit))
	aside := half.Add(clear).Add(geom.V(2, 2).Scale(c.unit))
	var free []geom.Rect
	for _, shift := range []geom.Vec{{}, {Y: -aside.Y}, {Y: aside.Y}, {X: aside.X}, {X: -aside.X}} {
		plate := geom.Rect{Min: near.Add(shift).Sub(half), Max: near.Add(shift).Add(half)}
		if c.frame().Union(plate) == c.frame() && !slices.ContainsFunc(l.taken, plate.Intersects) {
			free = append(free, plate)
		}
	}
	if len(free) == 0 {
		return
	}
	plate := free[max(slices.IndexFunc(free, func(r geom.Rect) bool { return !l.coversLine(r) }), 0)]
	l.taken = append(l.taken, plate)
	c.box(plate, fade(paper, l.opacity))
	c.write(style, text, plate.Center(), alignCenter)
}
