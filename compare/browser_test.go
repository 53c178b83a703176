//go:build browser

package main

import (
	"net/url"
	"path/filepath"
	"testing"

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
	tab.Click(tab.Box(`.mark[data-finding="2"] .badge`).Center())
	assert.Contains(t, browser.Eval[string](tab, `document.querySelector("button.chosen").textContent`), `"Chest" at`)

	tab.Resize(390, 844)
	tab.Click(tab.Box(`[data-zoom="home"]`).Center())
	tab.Await("the numbers to stand apart", holds(`[...document.querySelectorAll(".badge")].map((badge) => badge.getBoundingClientRect())
		.every((a, i, all) => all.slice(0, i).every((b) => Math.hypot(a.x - b.x, a.y - b.y) >= 20))`))
	assert.True(t, holds(`document.documentElement.scrollWidth <= innerWidth`)(), "a phone does not scroll sideways")
}
