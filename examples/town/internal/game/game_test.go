package game

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

var yard = geom.R(32.8, 4.3, 41.7, 15.2)

// start returns a town with only so many villagers.
func start(t testing.TB, villagers int) *Game {
	g, err := New()
	require.NoError(t, err)
	require.NoError(t, g.Populate(g.Crowd.Len()-len(g.side(Villager))+villagers))
	return g
}

func (g *Game) side(side Side) (ids []crowd.ID) {
	for id := range g.Crowd.Bodies() {
		if g.Units[id].Side == side {
			ids = append(ids, id)
		}
	}
	return ids
}

func (g *Game) at(id crowd.ID) geom.Vec {
	body, _ := g.Crowd.Body(id)
	return body.At
}

func (g *Game) march(to geom.Vec) error { return g.Order(crowd.Goal{To: to}) }

// deckOf returns the name of the deck that an agent is on.
func (g *Game) deckOf(id crowd.ID) string {
	body, _ := g.Crowd.Body(id)
	deck, _ := g.World().Deck(body.Deck)
	return deck.Name
}

func (g *Game) inYard(side Side) int {
	return len(slices.DeleteFunc(g.side(side), func(id crowd.ID) bool { return !yard.Contains(g.at(id)) }))
}

func (g *Game) play(t testing.TB, seconds float64) {
	for range int(seconds / Tick) {
		require.NoError(t, g.Step())
	}
}

// halt plays until those selected have arrived or given up, and returns the seconds that it took.
func (g *Game) halt(t testing.TB, each func()) float64 {
	for ticks := 1; ; ticks++ {
		require.Less(t, float64(ticks)*Tick, 60.0, "they are still under way")
		require.NoError(t, g.Step())
		if each != nil {
			each()
		}
		if !slices.ContainsFunc(g.Selected, func(id crowd.ID) bool {
			body, _ := g.Crowd.Body(id)
			return body.State != crowd.Arrived && body.State != crowd.Unreachable
		}) {
			return float64(ticks) * Tick
		}
	}
}

func TestTheMapIsSound(t *testing.T) {
	g := start(t, 0)
	assert.Empty(t, g.Level.Warnings)
	for _, name := range []string{"blue camp", "red camp", "green", "market", "yard"} {
		assert.NotZero(t, g.Place(name), name)
	}
	seams := 0
	for _, deck := range g.World().Decks() {
		for _, seam := range deck.Seams {
			seams++
			assert.InDelta(t, g.World().On(seam.Onto).Height().At(seam.From), deck.Height.At(seam.From), 1e-9, "%s has no step at a seam", deck.Name)
		}
	}
	assert.Equal(t, 10, seams)
}

func TestTheGateLetsOneSideThroughWithEachPlanner(t *testing.T) {
	for i, choice := range Planners {
		t.Run(choice.Name, func(t *testing.T) {
			g := start(t, 10)
			require.NoError(t, g.Use(i))
			require.NoError(t, g.march(g.Place("yard")))
			plan, err := g.Plan(true)
			require.NoError(t, err)
			assert.NotNil(t, plan.Insides)
			assert.Equal(t, gridless.Reached, plan.Path.Status)
			g.halt(t, nil)
			assert.Equal(t, 16, g.inYard(Blue))

			g.Selected = g.side(Red)
			require.NoError(t, g.march(geom.V(39.5, 10)))
			g.halt(t, nil)
			g.play(t, 10)
			assert.Zero(t, g.inYard(Red))
			assert.Contains(t, g.News, "The gate opens only to blue")
			require.NoError(t, g.HandGateTo(Red))
			g.play(t, 20)
			assert.Equal(t, 9, g.inYard(Red), "they go on by themselves")
			assert.Zero(t, g.inYard(Villager))
		})
	}
}

func TestASquadTakesEachFormation(t *testing.T) {
	g := start(t, 0)
	g.halt(t, nil)
	for _, c := range []struct {
		shape        crowd.Shape
		ranks, files float64
	}{{crowd.Column, 8, 2}, {crowd.Line, 1, 16}, {crowd.Box, 4, 4}} {
		require.NoError(t, g.Reform(c.shape))
		require.NoError(t, g.march(geom.V(34, 24+float64(c.shape)*2)))
		g.halt(t, nil)
		widest := 0.0
		for _, a := range g.Selected {
			for _, b := range g.Selected {
				widest = max(widest, g.at(a).Dist(g.at(b)))
			}
		}
		assert.InDelta(t, geom.V(c.ranks-1, c.files-1).Len()*rankSpacing, widest, 0.5, c.shape)
	}
}

func TestTheCaptainGoesRoundVillagers(t *testing.T) {
	g := start(t, 200)
	g.Selected = g.Selected[:1]
	require.NoError(t, g.march(geom.V(17, 34.5)))
	nearest := math.Inf(1)
	g.halt(t, func() {
		for _, id := range g.side(Villager) {
			nearest = min(nearest, g.at(id).Dist(g.at(g.Selected[0])))
		}
	})
	touching := movers[Blue].Radius + movers[Villager].Radius
	assert.GreaterOrEqual(t, nearest, 0.99*touching)
	assert.Less(t, nearest, 1.5*touching, "some were in the way")
}

func TestAVillagerTakesANewRoadAndIsQuickerOnIt(t *testing.T) {
	walk := func(paved bool) (seconds, onRoad float64) {
		g := start(t, 1)
		g.Selected = g.side(Villager)
		require.NoError(t, g.Crowd.Teleport(g.Selected[0], geom.V(39, 34)))
		require.NoError(t, g.march(geom.V(39, 22)))
		g.play(t, 0.2)
		if paved {
			require.NoError(t, g.Pave(geom.V(40.5, 34), geom.V(40.5, 22)))
		}
		seconds = g.halt(t, func() {
			if g.KindAt(g.at(g.Selected[0])) == Road {
				onRoad += Tick
			}
		})
		return seconds, onRoad
	}
	overGrass, _ := walk(false)
	paved, onRoad := walk(true)
	assert.Less(t, paved, 0.8*overGrass)
	assert.Greater(t, onRoad, 0.6*paved)
}

func TestBuilding(t *testing.T) {
	g := start(t, 0)
	for what, at := range map[string]geom.Vec{
		"a tree": {X: 29.1, Y: 27.7}, "a house": {X: 29.8, Y: 31.4}, "the bank": {X: 27.8, Y: 24}, "a bridge": {X: 25, Y: 19.5}, "a ramp": {X: 29.5, Y: 19.5},
		"a wall": {X: 32.1, Y: 10}, "the gate": {X: 37, Y: 15.8}, "the edge": {X: 43.5, Y: 25.5},
	} {
		assert.ErrorContains(t, g.Build(HouseAt(at, 0)), "no room", what)
	}
	assert.Error(t, g.Remove(g.Gate))
	assert.Error(t, g.Pave(geom.V(33, 25), geom.V(33, 25)))
	require.NoError(t, g.Pave(geom.V(31, 24), geom.V(18, 24)))
	assert.Equal(t, Road, g.KindAt(geom.V(28, 24)))
	assert.Equal(t, Water, g.KindAt(geom.V(27, 24)), "a road makes no ford")
	require.NoError(t, g.Pave(geom.V(25, 20), geom.V(35, 22)))
	assert.Equal(t, Road, g.KindAt(geom.V(34, 21.8)), "one may start on a bridge")
	assert.Equal(t, Water, g.KindAt(geom.V(26, 20.2)))
}

func TestOneWhoIsWalledInIsToldSo(t *testing.T) {
	g := start(t, 0)
	g.Selected = g.Selected[:1]
	pen := geom.V(36, 27)
	require.NoError(t, g.Crowd.Teleport(g.Selected[0], pen))
	for quarter := range 4 {
		degrees := 90 * float64(quarter)
		require.NoError(t, g.Build(HouseAt(pen.Add(geom.V(0, 2.1).Turn(degrees)), degrees)))
	}
	require.NoError(t, g.march(geom.V(30, 24)))
	g.play(t, 3)
	assert.Contains(t, g.News, "Walled in")
	require.NoError(t, g.Remove(g.World().CollidersAt(pen.Add(geom.V(0, 2.1)))[0]))
	g.play(t, 10)
	assert.InDelta(t, 0, g.at(g.Selected[0]).Dist(geom.V(30, 24)), 0.3)
}

func TestTheBoatPliesTheRiver(t *testing.T) {
	g := start(t, 0)
	nearest := math.Inf(1)
	for range int(30 / Tick) {
		require.NoError(t, g.Step())
		require.Contains(t, []collider.Kind{Water, Ford}, g.KindAt(g.at(g.Boat)))
		nearest = min(nearest, g.at(g.Boat).Dist(g.Place("downstream")))
	}
	assert.Less(t, nearest, 2.0, "it passes under both bridges")
	require.NoError(t, g.Sail(geom.V(24, 30)))
	g.play(t, 15)
	assert.NotEmpty(t, g.Crowd.AppendGoals(nil, g.Boat), "it goes back to its round")
}

func TestALoadedGameGoesOnAsTheSavedOne(t *testing.T) {
	g := start(t, 60)
	g.play(t, 2)
	require.NoError(t, g.Pave(geom.V(30, 22), geom.V(36, 33)))
	require.NoError(t, g.Build(HouseAt(geom.V(30, 24.5), 30)))
	g.play(t, 1)
	saved, err := g.Save()
	require.NoError(t, err)
	twin, err := Load(saved)
	require.NoError(t, err)
	for _, each := range []*Game{g, twin} {
		require.NoError(t, each.HandGateTo(Red))
		each.play(t, 4)
	}
	assert.Equal(t, maps.Collect(g.Crowd.Bodies()), maps.Collect(twin.Crowd.Bodies()))
	assert.Equal(t, g.Units, twin.Units)

	for _, bad := range []string{"", "{}", `{"Units": {}, "Planner": 9}`, `{"Units": {}}`, string(saved[:len(saved)/2])} {
		_, err := Load([]byte(bad))
		assert.ErrorIs(t, err, ErrUnreadable)
	}
}

func BenchmarkStep(b *testing.B) {
	for name, agents := range map[string]int{"village": Village, "fair": Fair} {
		b.Run(name, func(b *testing.B) {
			g := start(b, 0)
			require.NoError(b, g.Populate(agents))
			var worst time.Duration
			for b.Loop() {
				require.NoError(b, g.Step())
				worst = max(worst, g.StepTime)
			}
			b.ReportMetric(float64(worst), "worst-ns/op")
		})
	}
}
