package render

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// drawRulers adds the scale bar, and to a whole world the coordinates along two edges.
func (p plot) drawRulers(panel Panel) {
	frame, area := p.frame(), panel.area()
	if panel.Area != (geom.Rect{}) {
		strip := frame
		strip.Min.Y = frame.Max.Y - 26*p.unit
		p.box(strip, paper)
		p.strokeRing(pen{color: ruleColor, width: 2}, corners(geom.Rect{Max: geom.V(frame.Max.X, strip.Min.Y)}))
	} else if p.drawTicks(geom.V(0, area.Max.Y), geom.V(1, 0), geom.V(0, 1), area); p.isTopDown() {
		p.drawTicks(geom.V(area.Min.X, 0), geom.V(0, 1), geom.V(-1, 0), area)
	} else {
		p.drawTicks(geom.V(area.Max.X, 0), geom.V(0, 1), geom.V(1, 0), area)
	}
	p.drawScaleBar(area)
}

// drawTicks numbers the edge on which base + t × axis lies.
func (p plot) drawTicks(base, axis, outward geom.Vec, area geom.Rect) {
	low, high := area.Min.Dot(axis), area.Max.Dot(axis)
	room := max(110*p.unit, 5*p.width(tickText, number(high, 12)))
	step, out := roundStep(room/p.along(axis).Len()), p.along(outward).Unit().Scale(p.unit)
	align := alignCenter - math.Round(out.Unit().X)/2
	first := math.Ceil(low / step)
	for i := range int(math.Floor(high/step)-first) + 1 {
		value := (first + float64(i)) * step
		at, text := p.at(base.Add(axis.Scale(value))), number(value, 12)
		p.stroke(pen{color: edgeColor, width: 1}, at, at.Add(out.Scale(5)))
		anchor := at.Add(out.Scale(9 + 5*math.Abs(out.Unit().Y)))
		if left := anchor.X - float64(align*p.width(tickText, text)); left >= 0 && left+p.width(tickText, text) <= p.frame().Max.X {
			p.write(tickText, text, anchor, align)
		}
	}
}

// drawScaleBar lays the bar across the picture. In an isometric view it is true
// for that direction alone, and says so.
func (p plot) drawScaleBar(area geom.Rect) {
	perPixel := p.ground(p.middle.Add(geom.V(100, 0))).Dist(p.center) / 100
	length := roundStep(perPixel * min(160*p.unit, p.frame().Max.X/4))
	left := geom.BoundsOf(p.line(corners(area))...).Min.X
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
