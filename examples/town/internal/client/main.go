//go:build js && wasm

// Client is the town as it runs in the page: it hands clicks to the game, and
// paints it.
package main

import (
	"fmt"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

const villagers = 60

// A tool is what a click does. Its values are those of the page's radio buttons.
type tool string

const (
	walk   tool = "walk"
	build  tool = "build"
	remove tool = "remove"
)

type client struct {
	*game.Game
	scene *scene
	// pointer is where the mouse is in the picture, if it hovers there.
	pointer geom.Vec
	hovers  bool
	// degrees is how the next house is turned.
	degrees float64
	// clock is the time of the last frame, in seconds.
	clock float64
}

var document = js.Global().Get("document")

func element(selector string) js.Value { return document.Call("querySelector", selector) }

func write(selector, text string) { element(selector).Set("textContent", text) }

func main() {
	g, err := game.New(villagers)
	if err != nil {
		write("#message", err.Error())
		return
	}
	c := &client{Game: g, scene: newScene()}
	for i, choice := range game.Planners {
		element("#planner").Call("add", js.Global().Get("Option").New(choice.Name, i))
	}
	c.listen()
	c.changed(nil)

	var frame js.Func
	frame = js.FuncOf(func(_ js.Value, args []js.Value) any {
		c.frame(args[0].Float() / 1000)
		return js.Global().Call("requestAnimationFrame", frame)
	})
	js.Global().Call("requestAnimationFrame", frame)
	select {}
}

func on(target js.Value, event string, handle func(event js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}))
}

func (c *client) listen() {
	town := c.scene.front
	on(town.element, "pointermove", func(e js.Value) { c.pointer, c.hovers = town.pointer(e), true })
	on(town.element, "pointerleave", func(js.Value) { c.hovers = false })
	on(town.element, "click", func(e js.Value) {
		c.pointer = town.pointer(e)
		c.changed(c.click())
	})
	on(element("#planner"), "change", func(js.Value) { c.changed(c.Use(chosen())) })
	on(element("#insides"), "change", func(js.Value) { c.changed(nil) })
	on(document, "keydown", func(e js.Value) {
		if strings.EqualFold(e.Get("key").String(), "r") {
			c.degrees += 15
		}
	})
}

func chosen() game.Choice { return game.Planners[element("#planner").Get("selectedIndex").Int()] }

func heldTool() tool { return tool(element("[name=tool]:checked").Get("value").String()) }

func (c *client) click() error {
	thing, onThing := c.pointedAt()
	switch held := heldTool(); {
	case held == build:
		return c.Build(c.nextHouse())
	case held == remove && onThing:
		return c.Remove(thing)
	case held == walk && onThing:
		return c.Visit(thing)
	case held == walk:
		return c.WalkTo(art.View.ToGround(c.pointer))
	}
	return nil
}

func (c *client) nextHouse() game.Thing {
	return game.Thing{Kind: game.House, At: art.View.ToGround(c.pointer), Degrees: c.degrees}
}

// pointedAt follows the line of sight down from the roofs, as what is under the
// pointer on the screen stands nearer on the ground.
func (c *client) pointedAt() (game.Thing, bool) {
	for step := 10; step >= 0; step-- {
		height := art.Tallest * float64(step) / 10
		if thing, ok := c.ThingAt(art.Beneath(c.pointer, height)); ok && height <= art.HeightOf(thing) {
			return thing, true
		}
	}
	return game.Thing{}, false
}

// changed brings the panel and the planner's picture up to date after an action.
func (c *client) changed(err error) {
	var overlay art.Sprite
	if element("#insides").Get("checked").Bool() {
		if insides, problem := c.Insides(); problem == nil {
			overlay = art.Insides(insides)
		} else {
			err = problem
		}
	}
	c.scene.setOverlay(overlay)
	if write("#message", ""); err != nil {
		write("#message", err.Error())
	}
	write("#about", chosen().About)
	write("#insides-name", chosen().Insides)
	write("#status", c.Path.Status.String())
	write("#length", fmt.Sprintf("%.1f", c.Path.Length))
	write("#points", strconv.Itoa(len(c.Path.Points)))
	write("#query", duration(c.QueryTime))
	if c.SyncTime > 0 {
		write("#sync", duration(c.SyncTime))
	}
}

// duration allows for a browser's coarse clock.
func duration(d time.Duration) string {
	if d < time.Millisecond {
		return "< 1 ms"
	}
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

func (c *client) frame(now float64) {
	// A long frame, as after the tab was hidden, is not caught up on.
	dt := min(now-c.clock, 0.05)
	if c.clock = now; dt > 0 && !element("#pause").Get("checked").Bool() {
		if err := c.Step(dt); err != nil {
			write("#message", err.Error())
		}
	}
	var mark, ghost art.Sprite
	if held := heldTool(); c.hovers && held == build {
		house, color := c.nextHouse(), "#ffffff"
		if !c.Fits(house) {
			color = art.RouteColor
		}
		mark, ghost = art.Footprint(house, color), art.Thing(house)
	} else if thing, ok := c.pointedAt(); c.hovers && ok {
		mark = art.Footprint(thing, map[tool]string{walk: "#ffffff", remove: art.RouteColor}[held])
	}
	c.scene.paint(c.Game, mark, ghost)
}
