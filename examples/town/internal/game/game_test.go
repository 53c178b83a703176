package game

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

var yard = geom.R(32.8, 4.3, 41.7, 15.2)

// start returns a town with only so many villagers.
func start(t testing.TB, villagers int) *Game {
	g, err := New()
	require.NoError(t, err)
	require.NoError(t, g.Populate(len(g.side(Blue))+len(g.side(Red))+villagers))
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
	for _, name := range []string{"blue camp", "red camp", "green", "market", "upstream", "downstream"} {
		assert.NotZero(t, g.Place(name), name)
	}
	space, err := g.World().SpaceFor(*movers[Villager])
	require.NoError(t, err)
	bridges := 0
	for _, region := range g.World().Regions() {
		if region.Kind == Bridge {
			bridges++
			deck := region.Shape.Bounds()
			for _, corner := range deck.Corners() {
				assert.Equal(t, collider.Ground, g.KindAt(corner.Add(geom.V(corner.X-deck.Center().X, 0).Scale(0.05))), "a bridge ends on land")
				beside := corner.Lerp(geom.V(deck.Center().X, corner.Y), 0.05)
				assert.False(t, space.Clear(beside.Add(geom.V(0, 0.3)), beside.Sub(geom.V(0, 0.3))), "its rail is solid")
			}
			assert.True(t, space.Clear(deck.Center().Sub(geom.V(4, 0)), deck.Center().Add(geom.V(4, 0))))
		}
	}
	assert.Equal(t, 2, bridges)
}

func TestTheGateLetsOneSideThroughWithEachPlanner(t *testing.T) {
	for i, choice := range Planners {
		t.Run(choice.Name, func(t *testing.T) {
			g := start(t, 10)
			require.NoError(t, g.Use(i))
			require.NoError(t, g.March(g.Place("yard")))
			plan, err := g.Plan(true)
			require.NoError(t, err)
			assert.NotNil(t, plan.Insides)
			assert.InDelta(t, 9, plan.Seconds, 3)
			g.halt(t, nil)
			assert.Equal(t, 16, g.inYard(Blue))

			g.Selected = g.side(Red)
			require.NoError(t, g.March(geom.V(39.5, 10)))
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
		require.NoError(t, g.March(geom.V(34, 24+float64(c.shape)*2)))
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
	require.NoError(t, g.March(geom.V(17, 34.5)))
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
		require.NoError(t, g.March(geom.V(39, 22)))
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
		"a tree": {X: 29.1, Y: 27.7}, "a house": {X: 29.8, Y: 31.4}, "the bank": {X: 27.8, Y: 24}, "a bridge": {X: 25, Y: 19.5},
		"a wall": {X: 32.1, Y: 10}, "the gate": {X: 37, Y: 15.8}, "the edge": {X: 43.5, Y: 25.5},
	} {
		assert.ErrorContains(t, g.Build(HouseAt(at, 0)), "no room", what)
	}
	assert.Error(t, g.Remove(g.Gate))
	assert.Error(t, g.Pave(geom.V(33, 25), geom.V(33, 25)))
	require.NoError(t, g.Pave(geom.V(31, 24), geom.V(18, 24)))
	assert.Equal(t, Road, g.KindAt(geom.V(28, 24)))
	assert.Equal(t, Water, g.KindAt(geom.V(27, 24)), "a road makes no ford")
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
	require.NoError(t, g.March(geom.V(30, 24)))
	g.play(t, 3)
	assert.Contains(t, g.News, "Walled in")
	require.NoError(t, g.Remove(g.World().CollidersAt(pen.Add(geom.V(0, 2.1)))[0]))
	g.play(t, 10)
	assert.InDelta(t, 0, g.at(g.Selected[0]).Dist(geom.V(30, 24)), 0.3)
}

func TestTheBoatKeepsToTheRiver(t *testing.T) {
	g := start(t, 0)
	for range int(26 / Tick) {
		require.NoError(t, g.Step())
		require.Contains(t, []collider.Kind{Water, Bridge}, g.KindAt(g.Boat.At))
	}
	assert.InDelta(t, 0, g.Boat.At.Dist(g.Place("downstream")), 1e-6, "it passes under both bridges")
	g.play(t, 6)
	assert.Equal(t, g.Place("upstream"), g.Boat.Goal)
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
	assert.InDelta(t, 0, g.Boat.At.Dist(twin.Boat.At), 0.2, "the boat plans anew")

	for _, bad := range []string{"", "{}", `{"Units": {}, "Planner": 9}`, `{"Units": {}}`, string(saved[:len(saved)/2])} {
		_, err := Load([]byte(bad))
		assert.ErrorContains(t, err, "the save is")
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
