package simulate_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/simulate"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

func TestAScenariosOrdersArePlayed(t *testing.T) {
	s, err := scenario.Load(os.DirFS("../../../scenario/testdata/version1"), "orders.json", scenario.Options{})
	require.NoError(t, err)
	run, err := simulate.Crowd(t.Context(), s, nil, simulate.Options{Tracks: true})
	require.NoError(t, err)
	assert.Equal(t, run.Agents, run.Arrived)
	assert.InDelta(t, 30, run.Elapsed, 0.1, "the patrol goes on to the end")

	thief, last := run.Tracks[0], len(run.Tracks[0].Points)-1
	assert.InDelta(t, 0, thief.Points[75].Sub(thief.Points[60]).Dist(geom.V(0, 2)), 0.01, "it is rooted and pushed")
	assert.True(t, slices.ContainsFunc(thief.Points, func(p geom.Vec) bool { return p.Dist(geom.V(20, 3)) < 0.35 }))
	assert.InDelta(t, -1, thief.Facings[last].X, 1e-6)
	for _, chaser := range run.Tracks[1:6] {
		assert.InDelta(t, 0.8, chaser.Points[last].Dist(thief.Points[last]), 0.2001)
	}
	assert.NotEqual(t, run.Tracks[6].Points[last], run.Tracks[6].Points[last-1])
}
