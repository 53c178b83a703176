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
		"blast":   {(*client).blast, (*client).previewBlast},
	}
	formations = map[string]crowd.Shape{"box": crowd.Box, "line": crowd.Line, "column": crowd.Column}
)

func (c *client) tool() tool { return tools[picked("tool")] }

// pick returns the point that a pixel shows, on the ground or on a deck.
func (c *client) pick(p geom.Vec) (geom.Vec, collider.ID) { return c.World().Pick(art.View, p) }

// inPlan is for what is built on the ground, under any deck.
func (c *client) inPlan(p geom.Vec) geom.Vec {
	at, _ := c.pick(p)
	return at
}

// command selects by a box or by a click on somebody, and else gives an order.
func (c *client) command(s stroke) error {
	if s.isDrag {
		// A body is in the box if any of it is, from its feet to its head.
		box := geom.BoundsOf(s.from, s.to)
		box.Max.Y += 24
		c.Select(func(b crowd.Body) bool { return box.Contains(art.View.Raised(b.At, b.Height)) })
		return nil
	}
	if c.queues() {
		return c.order(s.from)
	}
	// While anyone is selected, a villager who strolls by doesn't catch the click.
	picks := func(f figure) bool { return len(c.Selected) == 0 || c.Units[f.agent].Side != game.Villager }
	if f, ok := c.scene.figureAt(s.from, picks); ok && f.agent != (crowd.ID{}) {
		c.Selected = []crowd.ID{f.agent}
		return nil
	}
	return c.order(s.from)
}

// queues reports whether an order goes after those that are given: with shift or, for a finger, the button.
func (c *client) queues() bool { return c.hand.shifted || isChecked("#queue") }

func (c *client) order(p geom.Vec) error {
	var goal crowd.Goal
	if building, ok := c.buildingAt(p); ok {
		goal = crowd.Goal{Target: building, Surround: len(c.Selected) > 1}
	} else if goal.To, goal.Deck = c.pick(p); goal.Deck == (collider.ID{}) && c.KindAt(goal.To) == game.Water {
		return c.Sail(goal.To)
	}
	if c.queues() {
		return c.Queue(goal)
	}
	return c.Order(goal)
}

// structureAt finds the collider or the deck that is painted at a pixel, as a roof is far from its footprint.
func (c *client) structureAt(p geom.Vec) (figure, bool) {
	return c.scene.figureAt(p, func(f figure) bool { return f.agent == crowd.ID{} })
}

// buildingAt finds one that a squad can be sent to.
func (c *client) buildingAt(p geom.Vec) (collider.ID, bool) {
	f, _ := c.structureAt(p)
	kind, _ := c.World().Kind(f.collider)
	return f.collider, c.CanRemove(f.collider) || kind == game.Hall || kind == game.Fountain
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

func (c *client) pave(s stroke) error { return c.Pave(c.inPlan(s.from), c.inPlan(s.to)) }

func (c *client) previewRoad(s stroke) (mark, ghost art.Sprite) {
	road, _ := c.Survey(c.inPlan(s.from), c.inPlan(s.to))
	return art.Footprint(road, 0, art.Good), nil
}

// house stands where the stroke began, and a drag turns it.
func (c *client) house(s stroke) collider.Shape {
	if along := c.inPlan(s.to).Sub(c.inPlan(s.from)); s.isDrag {
		c.degrees = turnStep * math.Round(math.Atan2(along.Y, along.X)*180/math.Pi/turnStep)
	}
	return game.HouseAt(c.inPlan(s.from), c.degrees)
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

// doomed returns what is painted at a point: nothing behind that can be removed through it.
func (c *client) doomed(p geom.Vec) collider.ID {
	if f, ok := c.structureAt(p); ok {
		return f.collider
	}
	id, _ := c.World().RegionAt(c.inPlan(p))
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

func (c *client) blast(s stroke) error { return c.Detonate(c.pick(s.to)) }

func (c *client) previewBlast(s stroke) (mark, ghost art.Sprite) {
	return art.Footprint(collider.Circle(art.View.ToGround(s.to), game.BlastRadius), 0, art.Bad), nil
}
