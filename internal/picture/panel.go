package picture

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// The room round a map, in units, for its coordinates and its scale bar.
const (
	mapInsetSide   = 34
	mapInsetTop    = 14
	mapInsetBottom = 52
)

func (panel Panel) area() geom.Rect {
	if panel.Area == (geom.Rect{}) {
		return panel.Space.Snapshot().Bounds()
	}
	return panel.Area
}

// banded reports whether the ground that is too near a wall is shown. Art and zones leave no room for it.
func (panel Panel) banded() bool {
	return panel.Space.Radius() > 0 && panel.Art == nil && len(panel.Zones) == 0
}

func (panel Panel) validate() error {
	if panel.Space == nil {
		return errors.New("it has no Space")
	}
	if size := panel.area().Size(); !size.IsFinite() || size.X <= 0 || size.Y <= 0 {
		return fmt.Errorf("its area %v must be finite, with a width and a height", panel.Area)
	}
	if h := panel.heat(); len(h.Points) != len(h.Values) {
		return fmt.Errorf("its heat map has %d points, but %d values", len(h.Points), len(h.Values))
	}
	if art := panel.Art; art != nil {
		area := art.TopRight.Sub(art.TopLeft).Cross(art.BottomLeft.Sub(art.TopLeft))
		if art.Image == nil || art.Image.Bounds().Empty() || area == 0 || math.IsNaN(area) || math.IsInf(area, 0) {
			return errors.New("its art needs an image, and three finite corners that are not in line")
		}
	}
	in := panel.Insides
	if in == nil {
		return nil
	}
	if len(in.Headings) > 0 && len(in.Headings) != len(in.Nodes) {
		return fmt.Errorf("its insides have %d nodes, but %d headings", len(in.Nodes), len(in.Headings))
	}
	if slices.ContainsFunc(in.SearchedFaces, func(i int) bool { return i < 0 || i >= len(in.Faces) }) {
		return fmt.Errorf("a searched face is not among its %d faces", len(in.Faces))
	}
	return nil
}

func (p plot) drawPanel(panel Panel, world backdrop) {
	p.paste(world.ground, image.Point{})
	if panel.Art != nil && len(panel.Routes)+len(panel.Tracks)+len(panel.heat().Points) > 0 {
		// Thin lines would be lost in the art's own colours.
		p.box(p.frame(), fade(paper, 0.4))
	}
	p.drawZones(panel.Zones)
	p.drawHeat(panel.heat())
	if panel.Insides != nil {
		p.drawStructure(panel.Insides)
	}
	p.paste(world.obstacles, image.Point{})
	for _, trip := range panel.Trips {
		if shape, ok := panel.Space.Snapshot().Collider(trip.Target); ok {
			p.fillShape(shape, targetColor)
			p.strokeShape(shape, pen{color: wallColor, width: 1.2})
		}
	}
	for _, shape := range panel.Passing {
		p.fillShape(shape, passingColor)
		p.strokeShape(shape, passingPen)
	}

	opacity := min(max(2.5/math.Sqrt(float64(len(panel.Tracks))), 0.2), 0.9)
	for _, track := range panel.Tracks {
		p.stroke(pen{color: fade(track.Style.Color(), opacity), width: 1.5}, thinned(p.line(track.Points))...)
	}
	if panel.Insides != nil {
		p.drawProbes(panel.Insides)
	}
	for _, route := range panel.Routes {
		if panel.Insides == nil {
			p.drawRoute(route, route.Style.pen())
			continue
		}
		// Dashes would be lost among the nodes.
		p.drawRoute(route, pen{color: fade(paper, 0.8), width: 4.4})
		line := pen{color: route.Style.Color(), width: 2.6}
		if len(panel.Insides.Costs) > 0 {
			line.color = ink
		}
		p.drawRoute(route, line)
	}
	if panel.Insides != nil {
		p.drawHits(panel.Insides.Hits)
	}
	for _, body := range panel.Bodies {
		ring := p.line(circle(body.At, max(body.Radius, 1.5/p.pixels(1))))
		p.fill(body.Style.Color(), gg.FillRuleWinding, ring)
		p.strokeRing(pen{color: fade(ink, 0.7), width: 0.7}, ring)
		if body.Facing != (geom.Vec{}) {
			p.stroke(pen{color: ink, width: 1.2}, p.at(body.At), p.at(body.At.Add(body.Facing.Unit().Scale(1.4*body.Radius))))
		}
	}
	p.drawAnnotations(panel)
}

// thinned drops the points that lie within a pixel of the one before.
func thinned(pixels []geom.Vec) []geom.Vec {
	kept := pixels[:0]
	for i, p := range pixels {
		if i == 0 || i == len(pixels)-1 || p.Dist(kept[len(kept)-1]) > 1 {
			kept = append(kept, p)
		}
	}
	return kept
}

func (p plot) drawRoute(route Route, line pen) {
	points, from := p.line(route.Path.Points), 0
	for _, jump := range route.Path.Jumps {
		if i := jump.Index; i >= from && i+1 < len(points) {
			p.stroke(line, points[from:i+1]...)
			p.arrow(pen{color: line.color, width: 1.2}, points[i], points[i+1], 11)
			from = i + 1
		}
	}
	p.stroke(line, points[from:]...)
}

func (r Route) stopsShort() bool { return len(r.Path.Points) > 0 && r.Path.Status != gridless.Reached }
