package picture

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// drawRulers adds the scale bar, and to a whole world the coordinates along two edges.
func (p plot) drawRulers(area geom.Rect, whole bool) {
	frame := p.frame()
	switch {
	case !whole:
		strip := frame
		strip.Min.Y = frame.Max.Y - 26*p.unit
		p.box(strip, paper)
		p.strokeRing(pen{color: ruleColor, width: 2}, corners(geom.Rect{Max: geom.V(frame.Max.X, strip.Min.Y)}))
	case p.isTopDown():
		p.drawTicks("x", geom.V(0, area.Max.Y), east, south, area)
		p.drawTicks("y", geom.V(area.Min.X, 0), south, east.Scale(-1), area)
	default:
		p.drawTicks("x", geom.V(0, area.Max.Y), east, south, area)
		p.drawTicks("y", geom.V(area.Max.X, 0), south, east, area)
	}
	p.drawScaleBar(area, whole)
}

// ticks returns the round coordinates along an axis that there is room to write.
func (p plot) ticks(axis geom.Vec, area geom.Rect) (values []float64) {
	widest := max(p.width(tickText, number(area.Max.X, 4)), p.width(tickText, number(area.Max.Y, 4)))
	step := roundStep(max(130*p.unit, 5*widest) / p.along(east).Len())
	first := math.Ceil(area.Min.Dot(axis) / step)
	for i := range int(math.Floor(area.Max.Dot(axis)/step)-first) + 1 {
		values = append(values, (first+float64(i))*step)
	}
	return values
}

func (p plot) drawGraticule(area geom.Rect) {
	line := pen{color: graticuleColor, width: 1}
	for _, x := range p.ticks(east, area) {
		p.stroke(line, p.at(geom.V(x, area.Min.Y)), p.at(geom.V(x, area.Max.Y)))
	}
	for _, y := range p.ticks(south, area) {
		p.stroke(line, p.at(geom.V(area.Min.X, y)), p.at(geom.V(area.Max.X, y)))
	}
}

// drawTicks numbers the edge on which base + t × axis lies. In an isometric
// view, where it is not plain which axis is which, the first number says.
func (p plot) drawTicks(name string, base, axis, outward geom.Vec, area geom.Rect) {
	out := p.along(outward).Unit().Scale(p.unit)
	align := alignCenter - math.Round(out.Unit().X)/2
	values := p.ticks(axis, area)
	for i, value := range values {
		at, text := p.at(base.Add(axis.Scale(value))), number(value, 12)
		if i == min(1, len(values)-1) && !p.isTopDown() {
			text = name + " = " + text
		}
		p.stroke(pen{color: edgeColor, width: 1}, at, at.Add(out.Scale(5)))
		anchor := at.Add(out.Scale(9 + 5*math.Abs(out.Unit().Y)))
		if left := anchor.X - float64(align*p.width(tickText, text)); left >= 0 && left+p.width(tickText, text) <= p.frame().Max.X {
			p.write(tickText, text, anchor, align)
		}
	}
}

// drawScaleBar lays the bar across the picture. In an isometric view it is true
// for that direction alone, and says so.
func (p plot) drawScaleBar(area geom.Rect, whole bool) {
	perPixel := p.ground(p.middle.Add(geom.V(100, 0))).Dist(p.center) / 100
	length := roundStep(perPixel * min(160*p.unit, p.frame().Max.X/4))
	left := 0.0
	if whole {
		left = geom.BoundsOf(p.line(corners(area))...).Min.X
	}
	from := geom.V(min(max(left, 4*p.unit), p.frame().Max.X/2), p.frame().Max.Y-9*p.unit)
	to, rise := from.Add(geom.V(length/perPixel, 0)), geom.V(0, -6*p.unit)
	p.stroke(pen{color: ink, width: 1.6}, from.Add(rise), from, to, to.Add(rise))
	text := number(length, 3) + " units"
	if length == 1 {
		text = "1 unit"
	}
	if !p.isTopDown() {
		text += " across"
	}
	p.write(mutedText, text, to.Add(geom.V(8, -3).Scale(p.unit)), alignLeft)
}
