package gridless_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

type crossing struct {
	*collider.World
	ferry collider.ID
}

// riverWithFerry has a river from x = 4 to 6, and a ferry from (3, 5) to (7, 5).
func riverWithFerry(t *testing.T) (crossing, *navmesh.Planner) {
	w := collider.NewWorld(geom.R(0, 0, 10, 10))
	_, err := w.Add(collider.Box(geom.R(4, 0, 6, 10)))
	require.NoError(t, err)
	ferry, err := w.AddLink(collider.Link{From: geom.V(3, 5), To: geom.V(7, 5), Kind: "ferry"})
	require.NoError(t, err)
	nav, err := navmesh.New(w.Snapshot(), navmesh.Config{})
	require.NoError(t, err)
	return crossing{w, ferry}, nav
}

func TestFindPathsAnswersAsFindPathDoes(t *testing.T) {
	w := testworld.Town(200, 1)
	nav, err := navmesh.New(w.Snapshot(), navmesh.Config{Radius: 0.2})
	require.NoError(t, err)
	queries := make([]gridless.Query, 777)
	for i := range queries {
		queries[i] = gridless.Query{From: w.AnyPoint(), To: w.AnyPoint()}
	}
	const bad = 500
	queries[bad].To.X = math.NaN()
	paths := make([]gridless.Path, len(queries))
	assert.ErrorContains(t, gridless.FindPaths(nav, paths, queries), "query 500: ")
	for i, q := range queries {
		if i == bad {
			assert.Equal(t, gridless.Failed, paths[i].Status)
		} else {
			require.Equal(t, find(t, nav, q).Points, paths[i].Points)
		}
	}
	assert.NoError(t, gridless.FindPaths(nav, nil, nil))
	assert.ErrorContains(t, gridless.FindPaths(nav, paths[1:], queries), "776 paths for 777 queries")
}

func TestCrossingsLeaveOutTheFerry(t *testing.T) {
	w, nav := riverWithFerry(t)
	beach, err := w.AddRegion(collider.Region{Shape: collider.Box(geom.R(2, 0, 8, 10)), Cost: 2, Kind: "sand"})
	require.NoError(t, err)
	require.NoError(t, nav.Sync(w.Snapshot()))
	crossings := find(t, nav, gridless.Query{From: geom.V(0.5, 5), To: geom.V(9, 5)}).AppendCrossings(nil, nav.Space(), nil)
	require.Len(t, crossings, 2)
	for i, want := range [][]float64{{2, 3, 1.5, 2.5}, {7, 8, 2.5, 3.5}} {
		c := crossings[i]
		assert.Equal(t, beach, c.Region)
		assert.InDeltaSlice(t, want, []float64{c.Enter.X, c.Leave.X, c.From, c.To}, 1e-3)
	}
	assert.Empty(t, new(gridless.Path).AppendCrossings(nil, nav.Space(), nil))
}

func TestStatusAsText(t *testing.T) {
	for status, name := range []string{"failed", "reached", "nearest", "out-of-budget"} {
		text, err := gridless.Status(status).MarshalText()
		require.NoError(t, err)
		assert.Equal(t, name, string(text))
		var read gridless.Status
		require.NoError(t, read.UnmarshalText(text))
		assert.Equal(t, gridless.Status(status), read)
	}
	assert.ErrorContains(t, new(gridless.Status).UnmarshalText([]byte("lost")), `"lost"`)
}
