//go:build browser

package main

import (
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

var shots = flag.String("shots", "", "a folder to save screenshots in")

func (b *tab) text(selector string) string {
	return eval[string](b, fmt.Sprintf("document.querySelector(%q)?.textContent ?? ''", selector))
}

func (b *tab) box(selector string) geom.Rect {
	r := eval[struct{ Left, Top, Right, Bottom float64 }](b, fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().toJSON()", selector))
	return geom.R(r.Left, r.Top, r.Right, r.Bottom)
}

func (b *tab) clickOn(selector string) { b.click(b.box("label:has(" + selector + ")").Center()) }

// onPage returns where in the window a point above the ground appears.
func (b *tab) onPage(ground geom.Vec, height float64) geom.Vec {
	town := b.box("#town")
	return town.Min.Add(art.Raised(ground, height).Scale(town.Size().X / art.Width))
}

// routeCrosses reports whether the route is painted on a point of the ground.
func (b *tab) routeCrosses(ground geom.Vec) bool {
	at := b.onPage(ground, 0).Sub(b.box("#town").Min)
	pixel := eval[[]int](b, fmt.Sprintf("[...document.querySelector('#town').getContext('2d').getImageData(%d, %d, 1, 1).data]", int(at.X), int(at.Y)))
	return fmt.Sprintf("#%02x%02x%02x", pixel[0], pixel[1], pixel[2]) == art.RouteColor
}

func (b *tab) picture(canvas string) string {
	return eval[string](b, fmt.Sprintf("document.querySelector(%q).toDataURL()", canvas))
}

func (b *tab) length() float64 {
	length, err := strconv.ParseFloat(b.text("#length"), 64)
	require.NoError(b.t, err)
	return length
}

func (b *tab) shoot(name string) {
	if *shots != "" {
		png := call[struct{ Data []byte }](b, "Page.captureScreenshot", nil).Data
		require.NoError(b.t, os.WriteFile(filepath.Join(*shots, name+".png"), png, 0o644))
	}
}

func TestPlayingInTheBrowser(t *testing.T) {
	site, err := newSite()
	require.NoError(t, err)
	server := httptest.NewServer(site)
	defer server.Close()
	b := openTab(t, server.URL)
	b.await("the town to start", func() bool { return b.text("#status") == "reached" })
	b.settle()
	b.shoot("start")

	// On the green, the way from north to south is straight.
	north, middle, south := geom.V(14, 11.5), geom.V(14, 15), geom.V(14, 18.5)
	b.await("the hero to walk north", func() bool {
		b.click(b.onPage(north, 0))
		return b.length() == 0
	})
	b.clickOn("#pause")
	b.click(b.onPage(south, 0))
	assert.InDelta(t, 7, b.length(), 0.15)
	assert.Equal(t, "2", b.text("#points"))
	painted := func() (count int) {
		for i := range 10 {
			if b.routeCrosses(middle.Lerp(south, 0.3+float64(i)/25)) {
				count++
			}
		}
		return count
	}
	straight := painted()
	assert.NotZero(t, straight, "the route is drawn")

	b.clickOn("[value=build]")
	b.hover(b.onPage(middle, 0))
	b.shoot("placing")
	b.click(b.onPage(middle, 0))
	assert.Greater(t, b.length(), 7.5, "the route goes round the new house")
	assert.Less(t, painted(), straight, "and is no longer drawn where it was")
	b.click(b.onPage(middle, 0))
	assert.Contains(t, b.text("#message"), "no room")

	b.clickOn("[value=remove]")
	b.click(b.onPage(middle, 1.5))
	assert.InDelta(t, 7, b.length(), 0.15, "a click on its roof takes the house away")

	b.clickOn("[value=walk]")
	b.click(b.onPage(geom.V(20, 4), 0))
	assert.Equal(t, "nearest", b.text("#status"), "the river can't be walked into")
	b.click(b.onPage(geom.V(25.6, 24.8), 1))
	assert.Equal(t, "reached", b.text("#status"), "a house can be walked up to")

	seen := map[string]bool{b.picture("#ground"): true}
	b.clickOn("#insides")
	eval[struct{}](b, "document.querySelector('#planner').focus()")
	for _, choice := range game.Planners {
		assert.Equal(t, choice.About, b.text("#about"))
		assert.Equal(t, "reached", b.text("#status"), choice.Name)
		assert.Empty(t, b.text("#message"), choice.Name)
		seen[b.picture("#ground")] = true
		b.shoot(choice.Insides)
		b.press("ArrowDown", 40)
	}
	assert.Len(t, seen, len(game.Planners)+1, "each planner shows insides of its own")

	b.click(b.onPage(north, 0))
	still := b.picture("#town")
	b.clickOn("#pause")
	b.await("the villagers to move", func() bool { return b.picture("#town") != still })

	b.resize(420, 760)
	b.settle()
	assert.LessOrEqual(t, eval[int](b, "document.documentElement.scrollWidth"), 420, "the page fits a phone")
	b.shoot("narrow")
}
