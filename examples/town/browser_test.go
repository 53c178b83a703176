//go:build browser

package main

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/browser"
)

// yard is the ground within the keep's walls.
var yard = geom.R(32.8, 4.3, 41.7, 15.2)

func bodiesOf(g *game.Game, side game.Side) (bodies []crowd.Body) {
	for id, body := range g.Crowd.Bodies() {
		if g.Units[id].Side == side {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

// boxRound returns a drag that takes in all of a side.
func (p player) boxRound(side game.Side) geom.Segment {
	var feet []geom.Vec
	for _, body := range bodiesOf(p.saved(), side) {
		feet = append(feet, p.above(body.At, body.Height))
	}
	box := geom.BoundsOf(feet...).Grow(12)
	return geom.Segment{A: box.Min, B: box.Max}
}

func TestBrowserASquadMarchesThroughItsGateAndIsSaved(t *testing.T) {
	p := play(t, false)
	p.shoot("start")
	p.Press("Escape", 27)
	require.Equal(t, "0", p.text("#selected"))
	box := p.boxRound(game.Blue)
	p.Drag(box.A, box.B)
	require.Equal(t, "16", p.text("#selected"))
	p.Click(p.on(38, 12))
	p.runUntil("the squad to reach the gate", func(g *game.Game) bool {
		return slices.ContainsFunc(bodiesOf(g, game.Blue), func(b crowd.Body) bool { return yard.Contains(b.At) })
	})
	p.shoot("gate")
	p.runUntil("the squad to stand in the yard", func(g *game.Game) bool {
		return !slices.ContainsFunc(bodiesOf(g, game.Blue), func(b crowd.Body) bool { return !yard.Contains(b.At) || b.State != crowd.Arrived })
	})

	// A click on a guard who passes by would select it.
	spot := geom.V(39, 8.8)
	p.Await("the spot to be clear", func() bool {
		p.runUntil("a moment to pass", func(*game.Game) bool { return true })
		g := p.saved()
		return !slices.ContainsFunc(g.Crowd.AppendInCircle(nil, spot, 1.5), func(id crowd.ID) bool { return g.Units[id].Side != game.Blue })
	})
	box = p.boxRound(game.Red)
	p.Drag(box.A, box.B)
	require.Equal(t, "9", p.text("#selected"))
	p.choose("column")
	p.Click(p.on(spot.X, spot.Y))
	require.Equal(t, "9", p.text("#selected"))
	p.press("#pause")
	p.Await("red to be turned away", func() bool {
		return p.text("#message") == "The gate opens only to blue, so they go as near as they can."
	})
	p.press("#pause")
	assert.Equal(t, "no way", p.walk())
	p.shoot("refused")

	before, picture := p.saved(), p.picture("#town")
	p.reload()
	require.NotEqual(t, picture, p.picture("#town"))
	p.press("#load")
	require.Equal(t, "Loaded.", p.text("#message"))
	assert.True(t, picture == p.picture("#town"), "the picture is as it was")
	p.shoot("loaded")
	browser.Eval[struct{}](p.Tab, "localStorage.clear()")
	after := p.saved()
	assert.Equal(t, maps.Collect(before.Crowd.Bodies()), maps.Collect(after.Crowd.Bodies()))
	assert.Equal(t, before.Selected, after.Selected)

	p.Click(p.Box("#gate label:has([value=red])").Center())
	p.runUntil("red to get in by its own gate", func(g *game.Game) bool {
		return slices.ContainsFunc(bodiesOf(g, game.Red), func(b crowd.Body) bool { return yard.Contains(b.At) })
	})
}

func TestBrowserARouteTakesANewRoad(t *testing.T) {
	p := play(t, false)
	box := p.boxRound(game.Red)
	p.Drag(box.A, box.B)
	p.Click(p.on(37, 21.5))
	hasRoute := func(g *game.Game) bool { return len(g.Crowd.AppendRoute(nil, g.Selected[0])) > 0 }
	p.runUntil("red to set off", hasRoute)
	onRoad := geom.BoundsOf(p.on(39.2, 25)).Grow(10)
	require.Zero(t, p.painted(art.RouteColor, onRoad))

	p.choose("road")
	p.Drag(p.on(39.5, 35), p.on(39.5, 21))
	p.runUntil("a soldier to walk on the road", func(g *game.Game) bool {
		return slices.ContainsFunc(bodiesOf(g, game.Red), func(b crowd.Body) bool { return b.At.X > 38.8 && g.KindAt(b.At) == game.Road })
	})
	assert.Positive(t, p.painted(art.RouteColor, onRoad), "the route is drawn along the road")
	p.shoot("road")

	p.Drag(p.on(30, 25), p.on(18, 25))
	g := p.saved()
	assert.Equal(t, game.Road, g.KindAt(geom.V(29, 25)))
	assert.Equal(t, game.Water, g.KindAt(geom.V(26.5, 25)), "a road ends at the bank")
	p.choose("remove")
	p.Click(p.on(29, 25))
	assert.Equal(t, collider.Ground, p.saved().KindAt(geom.V(29, 25)))
}

func TestBrowserClicksFindWhatIsDrawn(t *testing.T) {
	p := play(t, false)
	tree, house := geom.V(28.6, 27.4), geom.V(29.8, 31.4)
	p.Click(p.above(house, 1.9))
	g := p.saved()
	goal, _ := g.Crowd.Goal(g.Selected[0])
	assert.Equal(t, g.World().CollidersAt(house), []collider.ID{goal.Target}, "a click on a roof sends them to the house")
	p.Click(p.on(24, 30))
	goal, _ = p.saved().Crowd.Goal(g.Boat)
	assert.InDelta(t, 0, goal.To.Dist(geom.V(24, 30)), 0.1, "a click on the river sends the boat")
	p.Click(p.above(geom.V(33.3, 11), 0.95))
	goal, _ = p.saved().Crowd.Goal(g.Selected[0])
	deck, _ := g.World().Deck(goal.Deck)
	assert.Equal(t, "wall walk", deck.Name)
	assert.InDelta(t, 0, goal.To.Dist(geom.V(33.3, 11)), 0.1)

	p.choose("house")
	p.Hover(p.above(tree.Add(geom.V(0.5, 0.4)), 0))
	p.shoot("placing")
	p.Click(p.above(tree.Add(geom.V(0.5, 0.4)), 0))
	assert.Contains(t, p.text("#message"), "no room")
	p.choose("remove")
	p.Click(p.above(tree, 1.6).Add(geom.V(5, 0)))
	p.Click(p.above(house, 1.9))
	g = p.saved()
	assert.Empty(t, g.World().CollidersAt(tree), "a click on its crown fells a tree")
	assert.Empty(t, g.World().CollidersAt(house))
	p.Click(p.above(geom.V(37.3, 15.5), 0.5))
	assert.Contains(t, p.text("#message"), "only houses")
	assert.Equal(t, game.Road, p.saved().KindAt(geom.V(37, 14.9)), "nothing is removed through the gate")

	browser.Eval[struct{}](p.Tab, "localStorage.setItem('gridless town', '{\"Un')")
	p.press("#load")
	assert.Equal(t, game.ErrUnreadable.Error(), p.text("#message"))
}

func TestBrowserEachPlannerShowsItsWork(t *testing.T) {
	p := play(t, false)
	p.Click(p.on(39, 12))
	seen := map[string]bool{}
	p.press("#insides")
	for _, choice := range game.Planners {
		assert.Empty(t, p.text("#message"), choice.Name)
		foretold, g := p.seconds(), p.saved()
		// The forecast is for a walk that nobody gets in the way of, as the boat would at the ford.
		require.NoError(t, errors.Join(g.Populate(0), g.Crowd.Remove(g.Boat)))
		start := g.Ticks
		for g.Ticks == start || !haveArrived(g, game.Blue) && g.Ticks < start+3000 {
			require.NoError(t, g.Step())
		}
		assert.InEpsilon(t, float64(g.Ticks-start)*game.Tick, foretold, 0.2, "%s: Walk tells the real time", choice.Name)
		assert.Equal(t, choice.About, p.text("#about"))
		seen[p.picture("#ground")] = true
		if choice.Insides == "rays" {
			assert.Greater(t, p.painted(art.RayColor, p.Box("#town")), 100, "the rays are in sight")
		}
		p.shoot(choice.Insides)
		browser.Eval[struct{}](p.Tab, "document.querySelector('#planner').focus()")
		p.Press("ArrowDown", 40)
	}
	assert.Len(t, seen, len(game.Planners))

	p.Press("ArrowUp", 38)
	p.Press("Escape", 27)
	assert.Contains(t, p.text("#message"), "from the market to the keep")
	assert.Greater(t, p.painted(art.RayColor, p.Box("#town")), 100, "there are rays at rest too")
}

func TestBrowserTwoThousandAgents(t *testing.T) {
	p := play(t, false)
	p.press("#fair")
	assert.Equal(t, "2000", p.text("#agents"))
	start := p.saved().Ticks
	p.runUntil("a second to pass", func(g *game.Game) bool { return g.Ticks > start+30 })
	assert.Positive(t, p.number("#step"))
	assert.GreaterOrEqual(t, p.number("#worst"), p.number("#step"))
	p.shoot("fair")
	p.press("#fair")
	assert.Equal(t, "120", p.text("#agents"))
	p.press("#load")
	assert.Equal(t, "2000", p.text("#agents"))
}

func TestBrowserOnAPhone(t *testing.T) {
	p := play(t, true)
	p.shoot("phone")
	assert.LessOrEqual(t, browser.Eval[int](p.Tab, "document.documentElement.scrollWidth"), 390)
	assert.Greater(t, p.Box("#town").Size().Y, 480.0, "the map has most of the screen")

	// Two fingers bring the squad to the middle, and spread.
	middle, apart := p.Box("#town").Center(), geom.V(30, 0)
	squad, from := bodiesOf(p.saved(), game.Blue)[0].At, p.on(25, 19.5)
	zoom, _ := p.camera()
	p.touch(geom.Segment{A: from.Sub(apart), B: middle.Sub(apart.Scale(1.2))}, geom.Segment{A: from.Add(apart), B: middle.Add(apart.Scale(1.2))})
	closer, _ := p.camera()
	assert.InDelta(t, 1.2, closer/zoom, 0.01)
	assert.InDelta(t, 0, p.on(25, 19.5).Dist(middle), 2)

	p.tap(p.above(squad, 0.4))
	assert.Equal(t, "1", p.text("#selected"))
	p.touch(p.boxRound(game.Blue))
	assert.Equal(t, "16", p.text("#selected"))

	p.choose("house")
	site := geom.V(31, 23.5)
	p.touch(geom.Segment{A: p.above(site, 0), B: p.above(site.Add(geom.V(2, 2)), 0)})
	world := p.saved().World()
	built := world.CollidersAt(site)
	require.Len(t, built, 1)
	house, _ := world.Collider(built[0])
	assert.InDelta(t, game.HouseAt(site, 45).Bounds().Size().X, house.Bounds().Size().X, 1e-6, "a drag turns the house")
	p.shoot("phone-house")

	p.Do("Emulation.setDeviceMetricsOverride", browser.Object{"width": 740, "height": 360, "deviceScaleFactor": 2, "mobile": true})
	p.choose("command")
	assert.LessOrEqual(t, browser.Eval[int](p.Tab, "document.documentElement.scrollHeight"), 360, "it fits on its side too")
	p.shoot("phone-wide")

	p.Do("Emulation.setDeviceMetricsOverride", browser.Object{"width": 320, "height": 568, "deviceScaleFactor": 2, "mobile": true})
	p.reload()
	assert.LessOrEqual(t, browser.Eval[int](p.Tab, "document.documentElement.scrollWidth"), 320, "and on the smallest")
	assert.Greater(t, p.Box("#town").Max.Y-p.Box(".card").Max.Y, 260.0, "where the hint leaves room for the map")
	assert.Greater(t, browser.Eval[float64](p.Tab, `{
		const boxes = [...document.querySelectorAll('dl div')].map(div => div.getBoundingClientRect()).filter(box => box.width);
		Math.min(...boxes.slice(1).map((box, i) => box.left - boxes[i].right))
	}`), 12.0, "and the figures stand apart")
	p.shoot("phone-small")
}
