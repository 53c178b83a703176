//go:build browser

package main

import (
	"context"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/browser"
)

func TestBrowserGoesToAFindingAndSwitchesALayer(t *testing.T) {
	out := t.TempDir()
	require.Zero(t, command(t, millbrook, "--radius", "0.3", "--out", out).status)
	tab := browser.Open(t, (&url.URL{Scheme: "file", Path: filepath.Join(out, "index.html")}).String())
	holds := func(expression string) func() bool { return func() bool { return browser.Eval[bool](tab, expression) } }
	tab.Await("the page", holds(`document.readyState === "complete" && !!document.querySelector(".map")`))
	frame, art := tab.Box(".map"), tab.Box(".map image")
	assert.Less(t, tab.Box(".verdict").Max.Y, frame.Min.Y)
	assert.Less(t, frame.Max.Y, 900.0, "the map is on the first screen")

	const gap, body = `.mark[data-finding="0"] .ring`, `.blame[data-of="0"] .body`
	assert.Zero(t, tab.Box(body).Size())
	tab.Click(tab.Box(`button[data-finding="0"]`).Center())
	tab.Await("the map to go there", func() bool { return tab.Box(gap).Center().Dist(frame.Center()) < 0.1 })
	assert.Greater(t, tab.Box(".map image").Size().X, 2*art.Size().X)
	assert.Less(t, tab.Box(body).Center().Dist(frame.Center()), 1.0)
	tab.Hover(frame.Center())
	assert.Regexp(t, `^\(17\.7\d+, 7\.[45]\d+\)$`, browser.Eval[string](tab, `document.querySelector("output").value`))

	shift, grip := geom.V(-120, 60), frame.Center().Add(geom.V(200, 100))
	tab.Drag(grip, grip.Add(shift))
	assert.Less(t, tab.Box(gap).Center().Dist(frame.Center().Add(shift)), 1.0)

	for layer, shown := range map[string]bool{"art": true, "colliders": true, "findings": true, "mesh": false, "paths": false} {
		before := tab.Screenshot()
		tab.Click(tab.Box(`input[value="` + layer + `"]`).Center())
		assert.Equal(t, !shown, browser.Eval[bool](tab, `document.querySelector('.map [data-layer="`+layer+`"]').getBoundingClientRect().width > 0`), layer)
		assert.NotEqual(t, before, tab.Screenshot(), layer)
	}

	tab.Click(tab.Box(`input[value="findings"]`).Center())
	tab.Click(tab.Box(`[data-zoom="home"]`).Center())
	tab.Click(tab.Box(`input[value="art"]`).Center())
	tab.Await("all the level", func() bool { return tab.Box(".map image").Min.Dist(art.Min) < 0.1 })
	browser.Eval[bool](tab, `document.querySelector("button.chosen").classList.remove("chosen"), true`)
	tab.Click(tab.Box(`.mark[data-finding="0"] .badge`).Center())
	assert.Contains(t, browser.Eval[string](tab, `document.querySelector("button.chosen").textContent`), `with "Chest"`)

	tab.Resize(390, 844)
	tab.Click(tab.Box(`[data-zoom="home"]`).Center())
	tab.Await("the numbers to stand apart", holds(`[...document.querySelectorAll(".badge")].map((badge) => badge.getBoundingClientRect())
		.every((a, i, all) => all.slice(0, i).every((b) => Math.hypot(a.x - b.x, a.y - b.y) >= 20))`))
	assert.True(t, holds(`document.documentElement.scrollWidth <= innerWidth`)(), "a phone does not scroll sideways")
}

// A shown page is a report that is open from disk.
type shownPage struct {
	*browser.Tab
	out string
}

func show(t *testing.T, args ...string) shownPage {
	out := t.TempDir()
	c := command(t, append(args, "--out", out, "--size", "320")...)
	require.Less(t, c.status, 2, c.stderr)
	return open(t, out)
}

func open(t *testing.T, out string) shownPage {
	p := shownPage{browser.Open(t, (&url.URL{Scheme: "file", Path: filepath.Join(out, "index.html")}).String()), out}
	p.until(`document.readyState === "complete" && !!document.querySelector(".map .solid[d]")`)
	return p
}

func (p shownPage) is(expression string) bool { return browser.Eval[bool](p.Tab, expression) }

func (p shownPage) until(expression string) {
	p.Await(expression, func() bool { return p.is(expression) })
}

func (p shownPage) viewBox() string {
	return browser.Eval[string](p.Tab, `document.querySelector(".map").getAttribute("viewBox")`)
}

func (p shownPage) scrolled() float64 { return browser.Eval[float64](p.Tab, "scrollY") }

// swipe moves some fingers from their places, each by its own shift.
func (p shownPage) swipe(fingers ...[2]geom.Vec) {
	const steps = 8
	for step := range steps + 1 {
		var points []browser.Object
		for id, finger := range fingers {
			at := finger[0].Add(finger[1].Scale(float64(step) / steps))
			points = append(points, browser.Object{"x": at.X, "y": at.Y, "id": id})
		}
		p.Do("Input.dispatchTouchEvent", browser.Object{"type": map[bool]string{true: "touchStart", false: "touchMove"}[step == 0], "touchPoints": points})
		p.Settle()
	}
	p.Do("Input.dispatchTouchEvent", browser.Object{"type": "touchEnd", "touchPoints": []browser.Object{}})
}

// clipped counts the elements that hide part of their content from top to bottom.
const clipped = `[...document.querySelectorAll("body *:not(svg, svg *)")].filter((e) => getComputedStyle(e).overflowY !== "visible" && e.scrollHeight > e.clientHeight + 1).length`

func TestBrowserNothingTrapsScrolling(t *testing.T) {
	p := show(t, millbrook, "--radius", "0.7", "--planners", "navmesh")
	p.Click(p.Box(`[data-zoom="0.6"]`).Center())
	wheel := func(modifiers int) {
		at := p.Box(".map").Center()
		p.Do("Input.dispatchMouseEvent", browser.Object{"type": "mouseWheel", "x": at.X, "y": at.Y, "deltaX": 0, "deltaY": 100, "modifiers": modifiers})
		p.Settle()
	}
	before := p.viewBox()
	wheel(0)
	p.until("scrollY > 0")
	assert.Equal(t, before, p.viewBox())
	const ctrl = 2
	wheel(ctrl)
	assert.NotEqual(t, before, p.viewBox())
	assert.True(t, p.is(clipped+" === 0"))

	p.Resize(390, 844)
	p.Do("Emulation.setTouchEmulationEnabled", browser.Object{"enabled": true, "maxTouchPoints": 2})
	p.is(`scrollTo(0, 0), true`)
	p.Settle()
	assert.True(t, p.is(clipped+" === 0"))
	middle, size := p.Box(".map").Center(), p.Box(".map image").Size().X
	p.swipe([2]geom.Vec{middle.Add(geom.V(0, -20)), {Y: -40}}, [2]geom.Vec{middle.Add(geom.V(0, 20)), {Y: 40}})
	assert.Greater(t, p.Box(".map image").Size().X, 2*size, "two fingers zoom")
	assert.Zero(t, p.scrolled())
	p.swipe([2]geom.Vec{middle, {Y: -160}})
	p.until("scrollY > 80")
}

func TestBrowserListsLevelsByNeedWithAWayBack(t *testing.T) {
	folder := t.TempDir()
	save(t, folder, "a/level.tmx", read(t, drawn(t, openRoom)))
	save(t, folder, "b/level.tmx", read(t, drawn(t, sealedRoom)))
	p := show(t, folder, "--radius", "0.3", "--planners", "navmesh")
	links := browser.Eval[[]string](p.Tab, `[...document.querySelectorAll("nav a")].map((a) => a.textContent)`)
	assert.Equal(t, []string{"level (" + filepath.Join(folder, "b/level.tmx") + ")", "level (" + filepath.Join(folder, "a/level.tmx") + ")"}, links)
	p.Click(p.Box("nav li:last-child a").Min.Add(geom.V(5, 5)))
	p.until(`Math.abs(document.querySelector("#scenario-0").getBoundingClientRect().top) < 1 && !!document.querySelector("#scenario-0 .solid[d]")`)
	p.Click(p.Box("#scenario-0 .back").Center())
	p.until(`Math.abs(document.querySelector("nav").getBoundingClientRect().top) < 10`)
}

func TestBrowserGoesFromAGamesPictureToEachStorey(t *testing.T) {
	p := show(t, fixtureGame)
	p.Click(p.Box(`.graph a[href="#scenario-2"]`).Center())
	p.until(`Math.abs(document.querySelector("#scenario-2").getBoundingClientRect().top) < 1`)
	assert.Equal(t, []string{"Ground floor", "Upper floor"}, browser.Eval[[]string](p.Tab, `[...document.querySelectorAll("#scenario-2 .storey")].map((h) => h.textContent)`))
	p.Resize(390, 844)
	assert.True(t, p.is(`document.documentElement.scrollWidth <= innerWidth`), "a phone does not scroll sideways")
}

func TestBrowserTicksAreRightAfterBack(t *testing.T) {
	p := show(t, millbrook, "--radius", "0.3", "--planners", "navmesh")
	p.Click(p.Box(`input[value="mesh"]`).Center())
	p.Click(p.Box(`input[value="art"]`).Center())
	p.is(`document.querySelector(".close-ups a").click(), true`)
	p.until(`location.pathname.endsWith(".png")`)
	p.is(`history.back(), true`)
	p.until(`document.readyState === "complete" && !!document.querySelector(".map .solid[d]")`)
	p.Settle()
	assert.True(t, p.is(`document.querySelector("input[value=mesh]").checked && !document.querySelector("input[value=art]").checked`))
	assert.True(t, p.is(`[...document.querySelectorAll(".layers input")].every((box) => box.checked !== document.querySelector(".map [data-layer=" + box.value + "]").classList.contains("off"))`))
}

func TestBrowserKeepsItsZoomWhileALevelIsWatched(t *testing.T) {
	file, out := drawn(t, openRoom), t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan int)
	go func() {
		done <- run(ctx, []string{file, "--watch", "--radius", "0.3", "--planners", "navmesh", "--out", out, "--size", "320"}, io.Discard, io.Discard)
	}()
	defer func() { stop(); <-done }()
	require.Eventually(t, func() bool { _, err := os.Stat(filepath.Join(out, "edition.js")); return err == nil }, time.Minute, 20*time.Millisecond)
	p := open(t, out)
	p.Click(p.Box(`[data-zoom="0.6"]`).Center())
	p.Drag(p.Box(".map").Center(), p.Box(".map").Center().Add(geom.V(50, 20)))
	before := p.viewBox()
	save(t, filepath.Dir(file), filepath.Base(file), read(t, drawn(t, sealedRoom)))
	p.until(`document.readyState === "complete" && !!document.querySelector(".verdict.grave")`)
	assert.Equal(t, before, p.viewBox())
}

func TestBrowserPrintsEveryFinding(t *testing.T) {
	rooms := strings.Repeat("...#", 12) + " " + strings.Repeat("####", 12) + " "
	p := show(t, drawn(t, "S"+strings.Repeat(rooms, 4)[1:]), "--radius", "0.3", "--planners", "navmesh")
	p.Do("Emulation.setEmulatedMedia", browser.Object{"media": "print"})
	p.is(`dispatchEvent(new Event("beforeprint"))`)
	assert.True(t, p.is(clipped+" === 0"))
	assert.Equal(t, 47, browser.Eval[int](p.Tab, `[...document.querySelectorAll(".findings li")].filter((li) => li.checkVisibility() && li.textContent.includes("can't be reached")).length`))
}

func TestBrowserShowsTheRouteThatWasAskedFor(t *testing.T) {
	p := show(t, millbrook, "--radius", "0.3", "--planners", "navmesh", "--to", "Miller")
	assert.Greater(t, p.Box(".map .route").Size().X, 200.0)
	assert.Contains(t, browser.Eval[string](p.Tab, `document.querySelector(".pin.goal text").textContent`), "to Miller")
}
