//go:build js && wasm

// Client is the town as it runs in the page: it hands the player's strokes to
// the game, and paints it.
package main

import (
	"syscall/js"

	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

type client struct {
	*game.Game
	scene     *scene
	camera    camera
	hand      hand
	stopwatch stopwatch
	forecast  *game.Forecast
	// degrees is how the next house is turned.
	degrees float64
	// clock is the time of the last frame, and saidUntil when the message goes, in seconds.
	clock, saidUntil float64
	// lag is how far the picture is behind the game's last step.
	lag float64
}

func main() {
	g, err := game.New()
	if err != nil {
		write("#message", err.Error())
		return
	}
	c := &client{Game: g, scene: newScene(), camera: newCamera(g.World().Bounds(), pageSize())}
	c.listenToHand()
	c.listenToKeys()
	c.listenToPanel()
	c.act(nil)

	var frame js.Func
	frame = js.FuncOf(func(_ js.Value, args []js.Value) any {
		c.frame(args[0].Float() / 1000)
		return window.Call("requestAnimationFrame", frame)
	})
	window.Call("requestAnimationFrame", frame)
	select {}
}

func pageSize() geom.Vec {
	stage := element("main")
	return geom.V(stage.Get("clientWidth").Float(), stage.Get("clientHeight").Float())
}

// mostSteps is how many steps a frame may take. Past that, as on a slow machine
// or after the tab was hidden, the game slows down rather than stall the page.
const mostSteps = 2

func (c *client) frame(now float64) {
	if c.lag -= min(now-c.clock, mostSteps*game.Tick); isChecked("#pause") {
		c.lag = 0
	}
	for c.clock = now; c.lag < 0; c.lag += game.Tick {
		if err := c.Step(); err != nil {
			c.News = err.Error()
		}
		c.stopwatch.add(c.StepTime)
	}
	c.showWalk()
	if c.News != "" || now > c.saidUntil {
		c.say(c.News)
		c.News = ""
	}

	var mark, ghost art.Sprite
	if c.hand.shows {
		mark, ghost = c.tool().preview(c, c.hand.stroke)
	}
	c.camera.page = pageSize()
	c.scene.paint(c.Game, &c.camera, c.lag, mark, ghost)
}
