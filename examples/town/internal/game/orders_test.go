package game

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func (g *Game) foretell(t *testing.T) *Forecast {
	f := g.Forecast()
	require.NoError(t, f.Advance(time.Hour))
	return f
}

func TestASquadIsQuickerForARoadAndArrivesWhenForetold(t *testing.T) {
	walk := func(road float64) float64 {
		g := start(t, 0)
		g.Selected = g.side(Red)
		if road > 0 {
			require.NoError(t, g.Pave(geom.V(road, 37), geom.V(road, 22)))
		}
		require.NoError(t, g.march(geom.V(37.6, 22)))
		foretold := float64(g.foretell(t).Tick) * Tick
		seconds := g.halt(t, nil)
		assert.InEpsilon(t, seconds, foretold, 0.05)
		return seconds
	}
	overGrass := walk(0)
	assert.Less(t, walk(37.6), 0.75*overGrass, "on a road")
	assert.Less(t, walk(39.5), overGrass, "with one nearby")
}

func TestNoTimeIsForetoldForATripWithNoEnd(t *testing.T) {
	g := start(t, 0)
	g.Selected = g.side(Red)
	require.NoError(t, g.march(g.Place("yard")))
	assert.Equal(t, crowd.Unreachable, g.foretell(t).Outcome)
	g.Selected = g.side(Guard)
	assert.Equal(t, crowd.Waiting, g.foretell(t).Outcome)
}

func TestAnotherPlannerKeepsEveryonesOrders(t *testing.T) {
	g := start(t, 30)
	g.play(t, 3) // Some of the blue squad are on the bridge.
	require.NoError(t, g.Queue(crowd.Goal{To: geom.V(38, 26)}))
	goals := func() map[crowd.ID][]crowd.Goal {
		all := map[crowd.ID][]crowd.Goal{}
		for id := range g.Crowd.Bodies() {
			goal, _ := g.Crowd.Goal(id)
			all[id] = g.Crowd.AppendGoals([]crowd.Goal{goal}, id)
		}
		return all
	}
	g.Selected = slices.Concat(g.side(Red), g.side(Villager))
	for i := range Planners {
		before := goals()
		require.NoError(t, g.Use((i+1)%len(Planners)))
		assert.Equal(t, before, goals())
		g.play(t, 0.2)
	}
	g.Selected = g.side(Blue)
	g.halt(t, nil)
	assert.Less(t, g.at(g.Selected[0]).Dist(geom.V(38, 26)), 2.5)
}

func TestEachSquadHasItsFormationAndKeepsItsOrders(t *testing.T) {
	g := start(t, 0)
	house := g.World().CollidersAt(geom.V(29.8, 31.4))[0]
	for _, first := range []crowd.Goal{{Target: house, Surround: true}, {To: geom.V(33, 25)}} {
		require.NoError(t, g.Order(first))
		require.NoError(t, g.Queue(crowd.Goal{To: geom.V(38, 26)}))
		before := g.Goals()
		require.Len(t, before, 2)
		require.NoError(t, g.Reform(crowd.Column))
		assert.Equal(t, before, g.Goals())
	}
	assert.Equal(t, crowd.Column, g.Formation())
	g.Selected = g.side(Red)
	assert.Equal(t, crowd.Box, g.Formation())
}

func TestASquadClimbsTheWall(t *testing.T) {
	g := start(t, 0)
	walk := g.Rounds[g.side(Guard)[0]][0].Deck
	require.NoError(t, g.Order(crowd.Goal{To: geom.V(33.3, 10), Deck: walk}))
	g.halt(t, nil)
	for _, id := range g.Selected {
		assert.Contains(t, []string{"wall walk", "stair"}, g.deckOf(id))
	}
	require.NoError(t, g.Use(1))
	assert.ErrorContains(t, g.Order(crowd.Goal{To: geom.V(33.3, 10), Deck: walk}), "only the navmesh")
	g.play(t, 1)
}

func TestABlastThrowsBackThoseInItsSight(t *testing.T) {
	g := start(t, 0)
	g.play(t, 1)
	at, before := g.Place("red camp").Add(geom.V(-1.2, 0)), maps.Collect(g.Crowd.Bodies())
	require.NoError(t, g.Detonate(at, before[g.side(Red)[0]].Deck))
	g.play(t, BlastSeconds+Tick)
	for _, id := range g.side(Red) {
		assert.Greater(t, g.at(id).Dist(at), before[id].At.Dist(at)+0.4)
	}
	g.play(t, 5)
	assert.Less(t, g.at(g.side(Red)[0]).Dist(g.Place("red camp")), 1.5, "they go back")
}
