package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A wall parts the yard, and a bridge leads over it.
const bridgedYard = `{"bounds": [0, 0, 20, 10], "colliders": [{"box": [9, 0, 11, 10]}],
	"decks": [{"name": "bridge", "floor": [{"box": [6, 4, 14, 6]}], "height": 2,
		"seams": [{"from": [6, 4], "to": [6, 6]}, {"from": [14, 4], "to": [14, 6]}]}],
	"trips": [{"from": [1, 5], "to": [19, 5]}, {"from": [7, 1], "to": [7, 9]}, {"from": [7, 5], "to": [7, 5], "toDeck": "bridge"}]}`

func TestALegNamesItsDeck(t *testing.T) {
	s := measured(t, bridgedYard, "--planners", "navmesh")
	assert.Empty(t, s.Findings)
	for i, want := range []struct {
		travel float64
		decks  []string
	}{{18, []string{"", "bridge", ""}}, {8, []string{""}}, {2 * 1.41421, []string{"", "bridge"}}} {
		got := s.Trips[i].Results[0]
		require.Len(t, got.Decks, len(got.Path)-1)
		assert.Equal(t, want.decks, slices.Compact(got.Decks))
		assert.InDelta(t, want.travel, got.Travel, 1e-3)
		assert.False(t, got.Collides)
	}
}

func TestOtherPlannersKeepToTheGround(t *testing.T) {
	c := quick(t, saved(t, bridgedYard), "--planners", "ot,astar:0.5,flowfield:0.5,waypoint", "--format", "json")
	assert.Contains(t, c.stderr, "only the navmesh plans over decks")
	trips := c.report(t).Scenarios[0].Trips
	for i, want := range []string{"nearest", "reached", "failed"} {
		require.Len(t, trips[i].Results, 4)
		for _, got := range trips[i].Results {
			assert.EqualValues(t, want, got.Status, "trip %d, %s", i, got.Planner)
		}
	}
}
