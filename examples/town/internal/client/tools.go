//go:build js && wasm

package main

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

// A tool is what a stroke does, and what it shows meanwhile: a mark on the ground and a ghost over all.
type tool struct {
	use     func(*client, stroke) error
	preview func(*client, stroke) (mark, ghost art.Sprite)
}

// tools and formations go by the values of the page's radio buttons.
var (
	tools = map[string]tool{
		"command": {(*client).command, (*client).previewCommand},
		"road":    {(*client).pave, (*client).previewRoad},
		"house":   {(*client).build, (*client).previewHouse},
		"remove":  {(*client).remove, (*client).previewRemoval},
	}
	formations = map[string]crowd.Shape{"box": crowd.Box, "line": crowd.Line, "column": crowd.Column}
)

func (c *client) tool() tool { return tools[picked("tool")] }

func onGround(p geom.Vec) geom.Vec { return art.View.ToGround(p) }

// command selects by a box or by a click on somebody, and else gives an order.
func (c *client) command(s stroke) error {
	if s.isDrag {
		// A body is in the box if any of it is, from its feet to its head.
		box := geom.BoundsOf(s.from, s.to)
		box.Max.Y += 24
		c.Select(func(at geom.Vec) bool { return box.Contains(art.View.ToScreen(at)) })
		return nil
	}
	// While anyone is selected, a villager who strolls by doesn't catch the click.
	picks := func(f figure) bool { return len(c.Selected) == 0 || c.Units[f.agent].Side != game.Villager }
	if f, ok := c.scene.figureAt(s.from, picks); ok && f.agent != (crowd.ID{}) {
		c.Selected = []crowd.ID{f.agent}
		return nil
	}
	return c.order(s.from)
}

func (c *client) order(p geom.Vec) error {
	if building, ok := c.buildingAt(p); ok {
		return c.Surround(building)
	}
	if c.KindAt(onGround(p)) == game.Water {
		return c.Sail(onGround(p))
	}
	return c.March(onGround(p))
}

// buildingAt finds what one can be sent to by its sprite, as its roof is far from its footprint.
func (c *client) buildingAt(p geom.Vec) (collider.ID, bool) {
	f, ok := c.scene.figureAt(p, func(f figure) bool {
		kind, _ := c.World().Kind(f.collider)
		return c.CanRemove(f.collider) || kind == game.Hall || kind == game.Fountain
	})
	return f.collider, ok
}

func (c *client) previewCommand(s stroke) (mark, ghost art.Sprite) {
	if s.isDrag {
		return nil, art.Box(geom.BoundsOf(s.from, s.to))
	}
	if id, ok := c.buildingAt(s.from); ok && len(c.Selected) > 0 {
		shape, _ := c.World().Collider(id)
		mark = art.Footprint(shape, 0.3, art.Good)
	}
	return mark, nil
}

func (c *client) pave(s stroke) error { return c.Pave(onGround(s.from), onGround(s.to)) }

func (c *client) previewRoad(s stroke) (mark, ghost art.Sprite) {
	road, _ := c.Survey(onGround(s.from), onGround(s.to))
	return art.Footprint(road, 0, art.Good), nil
}

// house stands where the stroke began, and a drag turns it.
func (c *client) house(s stroke) collider.Shape {
	if along := onGround(s.to).Sub(onGround(s.from)); s.isDrag {
		c.degrees = turnStep * math.Round(math.Atan2(along.Y, along.X)*180/math.Pi/turnStep)
	}
	return game.HouseAt(onGround(s.from), c.degrees)
}

const turnStep = 15

// turnHouse also shows the house, as a finger doesn't hover.
func (c *client) turnHouse() {
	if c.degrees += turnStep; !c.hand.shows && picked("tool") == "house" {
		c.hand.stroke = stroke{from: c.camera.centre, to: c.camera.centre, shows: true}
	}
}

func (c *client) build(s stroke) error { return c.Build(c.house(s)) }

func (c *client) previewHouse(s stroke) (mark, ghost art.Sprite) {
	house, color := c.house(s), art.Good
	if !c.Fits(house) {
		color = art.Bad
	}
	return art.Footprint(house, 0.3, color), art.Figures(game.House, house)[0].Sprite
}

// doomed returns the building under a point or else the region, if any.
func (c *client) doomed(p geom.Vec) collider.ID {
	if id, ok := c.buildingAt(p); ok {
		return id
	}
	id, _ := c.World().RegionAt(onGround(p))
	return id
}

func (c *client) remove(s stroke) error { return c.Remove(c.doomed(s.to)) }

func (c *client) previewRemoval(s stroke) (mark, ghost art.Sprite) {
	id := c.doomed(s.to)
	if !c.CanRemove(id) {
		return nil, nil
	}
	if road, ok := c.World().Region(id); ok {
		return art.Footprint(road.Shape, 0, art.Bad), nil
	}
	shape, _ := c.World().Collider(id)
	return art.Footprint(shape, 0.3, art.Bad), nil
}
