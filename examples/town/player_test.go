//go:build browser

package main

import (
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/browser"
)

var shots = flag.String("shots", "", "a folder to save screenshots in")

var buildOnce = sync.OnceValues(newSite)

// A player has what a person has: a mouse or fingers, the picture, and the saved game.
type player struct {
	*browser.Tab
	t   *testing.T
	url string
}

// play opens the town, paused.
func play(t *testing.T, phone bool) player {
	site, err := buildOnce()
	require.NoError(t, err)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	p := player{browser.Open(t, "about:blank"), t, server.URL}
	if phone {
		p.Do("Emulation.setDeviceMetricsOverride", browser.Object{"width": 390, "height": 740, "deviceScaleFactor": 2, "mobile": true})
		p.Do("Emulation.setTouchEmulationEnabled", browser.Object{"enabled": true, "maxTouchPoints": 2})
	}
	p.reload()
	return p
}

func (p player) reload() {
	browser.Eval[bool](p.Tab, "window.old = true")
	p.Do("Page.navigate", browser.Object{"url": p.url})
	p.Await("the town to start", func() bool {
		return browser.Eval[bool](p.Tab, "!window.old && !!document.querySelector('#town')?.dataset.camera")
	})
	p.press("#pause")
}

func (p player) text(selector string) string {
	return browser.Eval[string](p.Tab, fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// number reads a figure of the panel, without its unit.
func (p player) number(selector string) float64 {
	figure, _, _ := strings.Cut(p.text(selector), " ")
	number, err := strconv.ParseFloat(figure, 64)
	require.NoError(p.t, err, selector)
	return number
}

// press clicks a button, or the label of an input.
func (p player) press(selector string) {
	p.Click(p.Box("button" + selector + ", label:has(" + selector + ")").Center())
}

func (p player) choose(value string) {
	p.Click(p.Box("label:has([value=" + value + "])").Center())
}

// above returns where in the window a point above the ground appears, and on is for one on it.
func (p player) above(ground geom.Vec, height float64) geom.Vec {
	zoom, corner := p.camera()
	return p.Box("#town").Min.Add(art.View.Raised(ground, height).Sub(corner).Scale(zoom))
}

func (p player) on(x, y float64) geom.Vec { return p.above(geom.V(x, y), 0) }

func (p player) camera() (zoom float64, corner geom.Vec) {
	_, err := fmt.Sscan(browser.Eval[string](p.Tab, "document.querySelector('#town').dataset.camera"), &zoom, &corner.X, &corner.Y)
	require.NoError(p.t, err)
	return zoom, corner
}

// touch puts fingers down, moves them, and lifts them. Each is given by its two ends.
func (p player) touch(fingers ...geom.Segment) {
	for step, event := range []string{"touchStart", "touchMove", "touchMove"} {
		var points []browser.Object
		for i, finger := range fingers {
			at := finger.A.Lerp(finger.B, float64(step)/2)
			points = append(points, browser.Object{"x": at.X, "y": at.Y, "id": i})
		}
		p.Do("Input.dispatchTouchEvent", browser.Object{"type": event, "touchPoints": points})
		p.Settle()
	}
	p.Do("Input.dispatchTouchEvent", browser.Object{"type": "touchEnd", "touchPoints": []browser.Object{}})
	p.Settle()
}

func (p player) tap(at geom.Vec) { p.touch(geom.Segment{A: at, B: at}) }

// saved presses Save, and returns the game that the browser then holds.
func (p player) saved() *game.Game {
	p.press("#save")
	require.Contains(p.t, p.text("#message"), "Saved")
	g, err := game.Load([]byte(browser.Eval[string](p.Tab, "localStorage.getItem('gridless town')")))
	require.NoError(p.t, err)
	return g
}

// rewind loads the town at its first tick: how far it has run before a pause depends on the machine.
// It leaves out the villagers, who would cross a squad's way by chance.
func (p player) rewind() {
	g, err := game.New()
	require.NoError(p.t, err)
	require.NoError(p.t, g.Populate(0))
	save, err := g.Save()
	require.NoError(p.t, err)
	browser.Eval[struct{}](p.Tab, fmt.Sprintf("localStorage.setItem('gridless town', %q)", save))
	p.press("#load")
	require.Zero(p.t, p.saved().Ticks)
}

// runUntil lets the game go on until something holds of it, and pauses it again.
func (p player) runUntil(what string, holds func(*game.Game) bool) {
	p.press("#pause")
	p.Await(what, func() bool {
		browser.Eval[bool](p.Tab, "new Promise(done => setTimeout(done, 300, true))")
		return holds(p.saved())
	})
	p.press("#pause")
}

// painted counts the pixels of one colour, on all that is over the ground, in a part of the window.
func (p player) painted(color string, area geom.Rect) int {
	corner := area.Min.Sub(p.Box("#town").Min)
	return browser.Eval[int](p.Tab, fmt.Sprintf(`{
		const pixels = document.querySelector('#town').getContext('2d').getImageData(%f, %f, %f, %f).data;
		const view = new DataView(pixels.buffer);
		let count = 0;
		for (let i = 0; i < pixels.length; i += 4) count += view.getUint32(i) == 0x%sff;
		count
	}`, corner.X, corner.Y, area.Size().X, area.Size().Y, color[1:]))
}

func (p player) picture(canvas string) string {
	return browser.Eval[string](p.Tab, fmt.Sprintf("document.querySelector(%q).toDataURL()", canvas))
}

func (p player) shoot(name string) {
	if *shots != "" {
		require.NoError(p.t, os.WriteFile(filepath.Join(*shots, name+".png"), p.Screenshot(), 0o644))
	}
}

// walk waits for the forecast, and returns what it says; seconds is for one that gives a time.
func (p player) walk() string {
	p.Await("the forecast", func() bool { return p.text("#walk") != "…" })
	return p.text("#walk")
}

func (p player) seconds() float64 {
	p.walk()
	return p.number("#walk")
}

// shiftClick clicks with the shift key down.
func (p player) shiftClick(at geom.Vec) {
	for _, event := range []string{"mouseMoved", "mousePressed", "mouseReleased"} {
		p.Do("Input.dispatchMouseEvent", browser.Object{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1, "modifiers": 8})
	}
	p.Settle()
}

// runToTick is runUntil, and returns the game at the very tick at which that first held. It plays the last ticks again
// from the browser's save before, which gives the same bits.
func (p player) runToTick(what string, holds func(*game.Game) bool) *game.Game {
	before, last := p.saved(), 0
	p.runUntil(what, func(g *game.Game) bool {
		if last = g.Ticks; !holds(g) {
			before = g
		}
		return before != g
	})
	for !holds(before) {
		require.NoError(p.t, before.Step())
	}
	require.LessOrEqual(p.t, before.Ticks, last)
	return before
}
