package picture

import (
	"slices"

	"github.com/gridless/gridless/geom"
)

// drawAnnotations draws what keeps its size at any scale: symbols, then labels where there is room, then marks.
func (p plot) drawAnnotations(panel Panel) {
	for _, route := range panel.Routes {
		if points := route.Path.Points; route.stopsShort() {
			p.drawCross(p.at(points[len(points)-1]), route.Style.Color())
		} else if len(points) > 0 {
			p.disc(p.at(points[len(points)-1]), 0.6*route.Style.pen().width+1.5, route.Style.Color())
		}
	}
	labels := labelPlacer{opacity: 0.72}
	if panel.Art != nil {
		labels.opacity = 0.9
	}
	for _, route := range panel.Routes {
		labels.lines = append(labels.lines, p.line(route.Path.Points))
	}
	var rings, badges []geom.Vec
	for _, mark := range panel.Marks {
		rings = append(rings, p.at(mark.At))
	}
	for i := range rings {
		badges = append(badges, p.badgeOf(rings[i], slices.Concat(rings, badges)))
		labels.reserve(rings[i], 14*p.unit)
		labels.reserve(badges[i], 11*p.unit)
	}
	for _, trip := range panel.Trips {
		p.drawStart(p.at(trip.From))
		p.drawGoal(p.at(trip.To))
		labels.reserve(p.at(trip.From), 9*p.unit)
		labels.reserve(p.at(trip.To), 9*p.unit)
	}
	for _, span := range panel.Spans {
		p.drawSpan(span)
		labels.taken = append(labels.taken, p.boxOf(span))
	}
	pins := p.pinsApart(panel.Pins)
	for _, pin := range slices.Backward(pins) {
		p.drawPin(p.at(pin.At), pin)
		labels.reserve(p.at(pin.At), 5*p.unit)
	}
	for _, span := range panel.Spans {
		box := p.boxOf(span)
		labels.placeBeside(p.canvas, lettering{labelText.size, true, spanColor(span.Alert)}, span.Text, box.Center(), box.Size().Scale(0.5))
	}
	for _, pin := range pins {
		style := labelText
		if style.bold = pin.Start || pin.Goal || pin.Alert; pin.Alert {
			style.color = alertColor
		}
		aside := 6.0
		if slices.ContainsFunc(panel.Marks, func(mark Mark) bool { return mark.At == pin.At }) {
			aside = 14
		}
		labels.placeBeside(p.canvas, style, pin.Text, p.at(pin.At), geom.V(aside, aside).Scale(p.unit))
	}
	for _, trip := range panel.Trips {
		labels.place(p.canvas, strongText, trip.Name, p.at(trip.From))
		labels.place(p.canvas, strongText, trip.Name, p.at(trip.To))
	}
	for _, label := range panel.Labels {
		labels.place(p.canvas, labelText, label.Text, p.at(label.At))
	}
	for i := range rings {
		// Red alone would be lost on art, and on hatched ground.
		if panel.Art != nil || len(panel.Zones) > 0 {
			p.drawRing(pen{color: fade(paper, 0.8), width: 4.5}, rings[i], badges[i])
		}
		p.drawRing(pen{color: alertColor, width: 2}, rings[i], badges[i])
	}
	for i, mark := range panel.Marks {
		p.drawTag(badges[i], mark.Tag)
	}
	if panel.Banner != "" {
		p.drawBanner(panel.Banner)
	}
}

// pinsApart leaves out each pin that an earlier one would cover, and keeps them further apart the more there are.
func (p plot) pinsApart(pins []Pin) (kept []Pin) {
	apart := min(10+float64(len(pins))/20, 28) * p.unit
	for _, pin := range pins {
		if at := p.at(pin.At); p.frame().Contains(at) && !slices.ContainsFunc(kept, func(other Pin) bool { return p.at(other.At).Dist(at) < apart }) {
			kept = append(kept, pin)
		}
	}
	return kept
}
