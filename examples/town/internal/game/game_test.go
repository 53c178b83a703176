package game

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func TestPlayWithEachPlanner(t *testing.T) {
	g, err := New(30)
	require.NoError(t, err)
	play := func(seconds int) (moving int) {
		for range 20 * seconds {
			require.NoError(t, g.Step(0.05))
		}
		for _, body := range g.Crowd.Bodies() {
			require.True(t, g.planner.Space().Walkable(body.At), "a villager is in a wall at %v", body.At)
			if body.State == crowd.Moving {
				moving++
			}
		}
		return moving
	}
	north, south, house := geom.V(14, 11), geom.V(14, 19), Thing{At: geom.V(14, 15)}
	for _, choice := range Planners {
		require.NoError(t, g.Use(choice))
		require.NoError(t, g.WalkTo(north))
		assert.Greater(t, play(4), 10, choice.Name)

		require.NoError(t, g.WalkTo(south))
		straight := g.Path.Length
		require.NoError(t, g.Build(house))
		assert.Greater(t, g.Path.Length, straight+0.3, choice.Name)
		assert.Error(t, g.Build(house), "the ground is taken")
		play(4)
		assert.InDelta(t, 0, g.Hero.Dist(south), spacing, choice.Name)

		built, ok := g.ThingAt(house.At)
		require.True(t, ok)
		require.NoError(t, g.Visit(built))
		assert.Equal(t, gridless.Reached, g.Path.Status, choice.Name)
		require.NoError(t, g.Remove(built))
		assert.Equal(t, house.At, g.Path.Goal, "the hero goes to where it stood")
		_, err := g.Insides()
		require.NoError(t, err)
		assert.Equal(t, 30, g.Crowd.Len())
	}
}
