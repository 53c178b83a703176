package picture

import (
	"image/color"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A keyItem explains one symbol, which it draws about a given point.
type keyItem struct {
	text   string
	symbol func(c *canvas, at geom.Vec)
}

// keyOf lists the symbols that the panels use, each once.
func keyOf(panels []Panel) []keyItem {
	var items []keyItem
	peak := 0.0
	for _, panel := range panels {
		peak = max(peak, panel.heat().peak())
	}
	for _, panel := range panels {
		for _, item := range panel.key(peak) {
			if !slices.ContainsFunc(items, func(other keyItem) bool { return other.text == item.text }) {
				items = append(items, item)
			}
		}
	}
	return items
}

func (panel Panel) key(peak float64) []keyItem {
	var items []keyItem
	add := func(used bool, text string, symbol func(*canvas, geom.Vec)) {
		if used {
			items = append(items, keyItem{text, symbol})
		}
	}
	add(len(panel.Trips) > 0 || slices.ContainsFunc(panel.Pins, func(pin Pin) bool { return pin.Start }), "start", (*canvas).drawStart)
	add(len(panel.Trips) > 0 || slices.ContainsFunc(panel.Pins, func(pin Pin) bool { return pin.Goal }), "goal", (*canvas).drawGoal)
	add(slices.ContainsFunc(panel.Routes, Route.stopsShort), "stops short", func(c *canvas, at geom.Vec) { c.drawCross(at, mutedInk) })
	for _, pin := range panel.Pins {
		add(!pin.Start && !pin.Goal, map[bool]string{false: "place", true: "place out of reach"}[pin.Alert], func(c *canvas, at geom.Vec) { c.drawPin(at, pin) })
	}
	for _, span := range panel.Spans {
		add(span.Radius > 0, "the body, radius "+number(span.Radius, 4)+", to scale", func(c *canvas, at geom.Vec) { c.drawGhost(circle(at, 8*c.unit)) })
	}

	world, plain := panel.Space.Snapshot(), panel.Art == nil
	scenery := SceneryOf(panel.Space)
	var cheap, dear bool
	// A panel shows more than its area, one way or the other.
	near, mover := panel.area().Grow(panel.area().Diagonal()/2), panel.Space.Mover()
	solid, keptOff := len(scenery.Solid) > 0, len(mover.KeepsTo) > 0
	passed := slices.ContainsFunc(scenery.Passed, func(shape collider.Shape) bool { return near.Intersects(shape.Bounds()) })
	linked := slices.ContainsFunc(scenery.Links, func(link collider.Link) bool { return near.Intersects(geom.BoundsOf(link.From, link.To)) })
	for _, region := range scenery.Regions {
		if near.Intersects(region.Shape.Bounds()) {
			cheap, dear, keptOff = cheap || region.Cost < 1, dear || region.Cost > 1, keptOff || slices.Contains(mover.KeepsOff, region.Kind)
		}
	}
	add(solid && plain, "obstacle", swatch(solidColor))
	add(solid && !plain, "obstacle", func(c *canvas, at geom.Vec) {
		swatch(shadeColor)(c, at)
		c.strokeRing(pen{color: ink, width: 1.2}, corners(geom.BoundsOf(at).Grow(8*c.unit)))
	})
	add(passed, "open to those who pass it", func(c *canvas, at geom.Vec) {
		swatch(fade(cheapColor, 0.45))(c, at)
		c.strokeRing(passedPen, corners(geom.BoundsOf(at).Grow(8*c.unit)))
	})
	add((keptOff || slices.Contains(mover.KeepsOff, collider.Ground)) && plain, "ground that the agent keeps off", swatch(keptOffColor))
	add(len(panel.Passing) > 0, "there part of the time", func(c *canvas, at geom.Vec) {
		swatch(passingColor)(c, at)
		c.strokeRing(passingPen, corners(geom.BoundsOf(at).Grow(8*c.unit)))
	})
	add(len(world.Floor()) > 0 && plain, "off the floor", swatch(voidColor))
	add(panel.banded(), "too near for radius "+number(panel.Space.Radius(), 4), swatch(bandColor))
	for _, deck := range panel.decks() {
		add(!deck.isTunnel(), "deck; what passes under it is faint", deckSwatch)
		add(deck.isTunnel(), "tunnel", sample(tunnelPen))
		add(len(deck.Seams) > 0, "seam", sample(seamPen))
	}
	add(cheap, "quick ground", swatch(terrainColor(0.5)))
	add(dear, "slow ground", swatch(terrainColor(3)))
	add(linked, "link", func(c *canvas, at geom.Vec) {
		from, to := c.across(at)
		c.drawLink(from, to, true)
	})

	for _, zone := range slices.Backward(panel.Zones) {
		add(zone.Name != "", zone.Name, zone.swatch)
	}
	if in := panel.Insides; in != nil {
		isField := len(in.Costs) > 0
		add(len(in.Rays) > 0, "ray", sample(rayPen))
		add(len(in.Hits) > 0, "hit", (*canvas).drawHit)
		add(len(in.Nodes) > 0 && !isField, "node", func(c *canvas, at geom.Vec) { c.disc(at, 2.5, meshColor) })
		add(len(in.Searched) > 0 && !isField, "searched node", func(c *canvas, at geom.Vec) { c.disc(at, 5, searchColor) })
		add(len(in.Faces)+len(in.Edges) > 0, "edge", sample(meshPen))
		add(len(in.SearchedFaces) > 0, "searched face", swatch(fade(searchColor, 0.55)))
		add(len(in.Headings) > 0, "heading", func(c *canvas, at geom.Vec) {
			from, to := c.across(at)
			c.arrow(pen{color: ink, width: 1}, from, to, 5)
		})
	}
	heat := panel.heat()
	add(len(heat.Points) > 0, heat.Name+": from 0, pale, to "+number(peak, 2)+", dark", (*canvas).drawRamp)
	return items
}

// across returns the left and the right end of a symbol.
func (c *canvas) across(at geom.Vec) (from, to geom.Vec) {
	half := geom.V(11*c.unit, 0)
	return at.Sub(half), at.Add(half)
}

func sample(p pen) func(*canvas, geom.Vec) {
	return func(c *canvas, at geom.Vec) {
		from, to := c.across(at)
		c.stroke(p, from, to)
	}
}

func swatch(fill color.NRGBA) func(*canvas, geom.Vec) {
	return func(c *canvas, at geom.Vec) { c.box(geom.BoundsOf(at).Grow(8*c.unit), fill) }
}

func (c *canvas) drawRamp(at geom.Vec) {
	from, to := c.across(at)
	for x := from.X; x < to.X; x++ {
		c.box(geom.R(x, at.Y-8*c.unit, x+1, at.Y+8*c.unit), heatColor((x-from.X)/(to.X-from.X)))
	}
}
