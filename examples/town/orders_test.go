//go:build browser

package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/browser"
)

func haveArrived(g *game.Game, side game.Side) bool {
	return !slices.ContainsFunc(bodiesOf(g, side), func(b crowd.Body) bool { return b.State != crowd.Arrived })
}

func TestBrowserASquadArrivesSoonerByARoad(t *testing.T) {
	// The time is the game's own, in ticks, so that a slow machine makes no difference.
	walk := func(paved bool) float64 {
		p := play(t, false)
		if p.rewind(); paved {
			p.choose("road")
			p.Drag(p.on(37.6, 37), p.on(37.6, 22))
			p.choose("command")
		}
		box := p.boxRound(game.Red)
		p.Drag(box.A, box.B)
		p.Click(p.on(37.6, 22))
		foretold, start := p.seconds(), p.saved().Ticks
		end := p.runToTick("red to arrive", func(g *game.Game) bool { return g.Ticks > start && haveArrived(g, game.Red) })
		seconds := float64(end.Ticks-start) * game.Tick
		t.Logf("paved %v: foretold %.1f s, took %.1f s", paved, foretold, seconds)
		assert.InEpsilon(t, seconds, foretold, 0.2, "Walk tells the real time")
		return seconds
	}
	assert.Less(t, walk(true), 0.85*walk(false))
}

func TestBrowserTheBoatPassesUnderACrowdedBridge(t *testing.T) {
	p := play(t, false)
	span := geom.R(23, 18, 27, 21)
	p.Click(p.above(span.Center(), 0.8))
	p.Click(p.on(24.8, 14))
	p.runUntil("blue to stand on the bridge", func(g *game.Game) bool { return haveArrived(g, game.Blue) })
	p.Click(p.on(24.5, 24))
	g := p.runToTick("the boat to be under them", func(g *game.Game) bool { return bodiesOf(g, game.Boat)[0].At.Y > span.Center().Y })
	browser.Eval[string](p.Tab, `document.querySelector("#message").textContent = ""`)
	p.shoot("bridge") // The manual's picture.
	boat, over := bodiesOf(g, game.Boat)[0], 0
	for _, body := range bodiesOf(g, game.Blue) {
		if assert.NotEqual(t, collider.ID{}, body.Deck); body.At.Dist(boat.At) < boat.Radius {
			over++
		}
	}
	assert.Zero(t, boat.Deck)
	assert.GreaterOrEqual(t, over, 2, "some stand right over it")
	assert.Greater(t, boat.Velocity.Len(), 1.7, "and don't hold it up")
	p.runUntil("the boat to be through", func(g *game.Game) bool { return bodiesOf(g, game.Boat)[0].At.Y > 23 })
}

func TestBrowserTheGuardPatrolsTheWallAndTheYard(t *testing.T) {
	p := play(t, false)
	var decks []string
	p.runUntil("the guard to go down the stair and up again", func(g *game.Game) bool {
		deck, _ := g.World().Deck(bodiesOf(g, game.Guard)[0].Deck)
		decks = slices.Compact(append(decks, deck.Name))
		return len(decks) >= 5
	})
	assert.Equal(t, []string{"wall walk", "stair", "", "stair", "wall walk"}, decks)
	p.shoot("patrol")
}

func TestBrowserShiftQueuesOrdersAndABlastLeavesThem(t *testing.T) {
	p := play(t, false)
	box := p.boxRound(game.Red)
	p.Drag(box.A, box.B)
	stops := []geom.Vec{{X: 39, Y: 31}, {X: 36, Y: 27}, {X: 40, Y: 24}}
	p.Click(p.above(stops[0], 0))
	p.shiftClick(p.above(stops[1], 0))
	p.shiftClick(p.above(stops[2], 0))
	require.Len(t, p.saved().Goals(), 3)
	p.runUntil("red to pass the first stop", func(g *game.Game) bool { return len(g.Goals()) == 2 })
	p.shoot("queue")

	g := p.saved()
	captain := bodiesOf(g, game.Red)[0]
	blast := captain.At.Add(stops[1].Sub(captain.At).Unit().Scale(0.8))
	p.choose("blast")
	p.Click(p.above(blast, 0))
	p.runUntil("the captain to be thrown back", func(g *game.Game) bool {
		return bodiesOf(g, game.Red)[0].At.Dist(stops[1]) > captain.At.Dist(stops[1])+0.3
	})
	p.shoot("blast")
	p.runUntil("red to arrive", func(g *game.Game) bool { return haveArrived(g, game.Red) })
	assert.Less(t, bodiesOf(p.saved(), game.Red)[0].At.Dist(stops[2]), 2.0)
}
