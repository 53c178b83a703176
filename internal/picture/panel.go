package picture

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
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
	for _, route := range panel.Routes {
		if path := route.Path; len(path.Decks) > 0 && len(path.Decks) != len(path.Points) {
			return fmt.Errorf("a path has %d points, but %d decks", len(path.Points), len(path.Decks))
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

	decks := panel.decks()
	for _, deck := range decks {
		if !deck.isTunnel() && !p.isTopDown() {
			p.fillShape(deck.Floor, fade(ink, 0.1))
		}
	}
	above := slices.IndexFunc(decks, func(deck Deck) bool { return !deck.isTunnel() })
	if above < 0 {
		above = len(decks)
	}
	for i := 0; i <= len(decks); i++ {
		if i == above {
			p.drawMoving(panel, collider.ID{}, 1)
		}
		if i < len(decks) {
			p.drawDeck(decks[i], panel.Space.Mover().Passes, panel.Space.Snapshot())
			p.on(decks[i].Height).drawMoving(panel, decks[i].ID, map[bool]float64{true: 0.45, false: 1}[decks[i].isTunnel()])
		}
	}
	if panel.Insides != nil {
		p.drawHits(panel.Insides.Hits)
	}
	p.drawAnnotations(p.flattened(panel, decks))
}

// drawMoving draws the tracks, routes and bodies of one sheet, so strongly.
func (p plot) drawMoving(panel Panel, deck collider.ID, strength float64) {
	opacity := strength * min(max(2.5/math.Sqrt(float64(len(panel.Tracks))), 0.2), 0.9)
	for _, track := range panel.Tracks {
		for _, stretch := range Stretches(gridless.Path{Points: track.Points, Decks: track.Decks}, deck) {
			p.stroke(pen{color: fade(track.Style.Color(), opacity), width: 1.5}, thinned(p.line(stretch.Points))...)
		}
	}
	if panel.Insides != nil && deck == (collider.ID{}) {
		p.drawProbes(panel.Insides)
	}
	for _, route := range panel.Routes {
		for _, stretch := range Stretches(route.Path, deck) {
			line := route.Style.pen()
			if panel.Insides != nil {
				// Dashes would be lost among the nodes.
				p.drawPath(stretch, pen{color: fade(paper, 0.8), width: 4.4})
				if line = (pen{color: route.Style.Color(), width: 2.6}); len(panel.Insides.Costs) > 0 {
					line.color = ink
				}
			}
			if strength < 1 {
				line.color = fade(line.color, strength)
			}
			p.drawPath(stretch, line)
		}
	}
	for _, body := range panel.Bodies {
		if body.Deck != deck {
			continue
		}
		ring := p.line(circle(body.At, max(body.Radius, 1.5/p.pixels(1))))
		p.fill(fade(body.Style.Color(), strength), gg.FillRuleWinding, ring)
		p.strokeRing(pen{color: fade(ink, 0.7*strength), width: 0.7}, ring)
		if body.Facing != (geom.Vec{}) {
			p.stroke(pen{color: ink, width: 1.2}, p.at(body.At), p.at(body.At.Add(body.Facing.Unit().Scale(1.4*body.Radius))))
		}
	}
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

func (p plot) drawPath(path gridless.Path, line pen) {
	points, from := p.line(path.Points), 0
	for _, jump := range path.Jumps {
		if i := jump.Index; i >= from && i+1 < len(points) {
			p.stroke(line, points[from:i+1]...)
			p.arrow(pen{color: line.color, width: 1.2}, points[i], points[i+1], 11)
			from = i + 1
		}
	}
	p.stroke(line, points[from:]...)
}

func (r Route) stopsShort() bool { return len(r.Path.Points) > 0 && r.Path.Status != gridless.Reached }
