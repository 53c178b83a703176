//go:build js && wasm

package main

import (
	"errors"
	"fmt"
	"strconv"
	"syscall/js"
	"time"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/examples/town/internal/game"
)

// saveKey names the save in the browser's storage.
const saveKey = "gridless town"

func (c *client) listenToPanel() {
	for i, choice := range game.Planners {
		element("#planner").Call("add", window.Get("Option").New(choice.Name, i))
	}
	control := func(selector, event string, action func() error) {
		on(element(selector), event, func(js.Value) { c.act(action()) })
	}
	control("#planner", "change", func() error { return c.Use(element("#planner").Get("selectedIndex").Int()) })
	control("#insides", "change", func() error { return nil })
	control("#gate", "change", func() error { return c.HandGateTo(game.Side(picked("gate"))) })
	control("#formation", "change", func() error { return c.Reform(formations[picked("formation")]) })
	control("#fair", "change", func() error {
		if isChecked("#fair") {
			return c.Populate(game.Fair)
		}
		return c.Populate(game.Village)
	})
	control("#save", "click", c.save)
	control("#load", "click", c.load)
	on(element("#turn"), "click", func(js.Value) { c.turnHouse() })
	for selector, factor := range map[string]float64{"#closer": 1.4, "#farther": 1 / 1.4} {
		on(element(selector), "click", func(js.Value) { c.camera.move(c.camera.page.Scale(0.5), c.camera.page.Scale(0.5), factor) })
	}
}

func (c *client) save() error {
	saved, err := c.Save()
	if err != nil {
		return err
	}
	if _, err := storage("setItem", saveKey, string(saved)); err != nil {
		return err
	}
	c.News = fmt.Sprintf("Saved in this browser, in %d kB.", len(saved)/1000)
	return nil
}

func (c *client) load() error {
	saved, err := storage("getItem", saveKey)
	if err != nil {
		return err
	} else if saved.IsNull() {
		return errors.New("nothing has been saved yet")
	}
	loaded, err := game.Load([]byte(saved.String()))
	if err != nil {
		return game.ErrUnreadable
	}
	c.Game, c.lag = loaded, 0
	c.News = "Loaded."
	return nil
}

// act brings the panel and the planner's picture up to date after the player has done something.
func (c *client) act(err error) {
	plan, problem := c.Plan(isChecked("#insides"))
	c.scene.setPlan(plan, c.Ticks)
	c.forecast = c.Forecast()
	c.showWalk()
	if c.say(""); err != nil || problem != nil {
		c.News = errors.Join(err, problem).Error()
	} else if plan.IsSample && plan.Insides != nil && c.News == "" {
		c.News = "This is the planner's work on a trip from the market to the keep. Send somebody to see it on theirs."
	}
	choice := game.Planners[c.Planner]
	element("#planner").Set("selectedIndex", c.Planner)
	element("#fair").Set("checked", c.Crowd.Len() > game.Village)
	element("[name=gate][value="+string(c.GateKeeper())+"]").Set("checked", true)
	element("[name=formation][value="+c.Formation().String()+"]").Set("checked", true)
	write("#about", choice.About)
	write("#insides-name", choice.Insides)
	write("#agents", strconv.Itoa(c.Crowd.Len()))
	write("#selected", strconv.Itoa(len(c.Selected)))
	write("#query", milliseconds(plan.Took))
	if c.EditTime > 0 {
		write("#edit", milliseconds(c.EditTime))
	}
}

// showWalk takes the forecast further, and counts down to the arrival that it foretells.
func (c *client) showWalk() {
	if err := c.forecast.Advance(5 * time.Millisecond); err != nil {
		c.News = err.Error()
	}
	text := "–"
	switch left := c.forecast.Tick - c.Ticks; {
	case c.forecast.Outcome == crowd.Moving:
		text = "…"
	case c.forecast.Outcome == crowd.Unreachable:
		text = "no way"
	case c.forecast.Outcome == crowd.Arrived && left > 1:
		text = fmt.Sprintf("%.1f s", float64(left)*game.Tick)
	}
	write("#walk", text)
}

// say shows a message for some seconds.
func (c *client) say(message string) {
	write("#message", message)
	c.saidUntil = c.clock + 7
}

// A stopwatch shows the mean and the worst of the steps of each second.
type stopwatch struct {
	sum, worst time.Duration
	steps      int
}

func (w *stopwatch) add(step time.Duration) {
	w.sum, w.worst, w.steps = w.sum+step, max(w.worst, step), w.steps+1
	if w.steps >= 1/game.Tick {
		write("#step", milliseconds(w.sum/time.Duration(w.steps)))
		write("#worst", milliseconds(w.worst))
		*w = stopwatch{}
	}
}

func milliseconds(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}
