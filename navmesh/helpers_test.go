package navmesh_test

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

var soak = flag.Int("soak", 1, "try so many times more worlds")

const slack = 0.03

var traits = conformance.Traits{Exact: true, Weighs: true, Links: true}

// smallWorlds tries a property on some worlds, every third of them with a radius.
func smallWorlds(first, count int, try func(w *testworld.World, radius float64)) {
	for i := range count * *soak {
		w, radius := testworld.Small(uint64(first+i)), 0.0
		if i%3 == 2 {
			radius = 0.19 * w.Unit()
		}
		try(w, radius)
	}
}

func build(t testing.TB, s *collider.Snapshot, radius float64) *navmesh.Planner {
	t.Helper()
	p, err := navmesh.New(s, navmesh.Config{Radius: radius})
	require.NoError(t, err)
	return p
}

func quick(t testing.TB, s *collider.Snapshot, radius float64) *navmesh.Planner {
	t.Helper()
	p, err := navmesh.New(s, navmesh.Config{Radius: radius, Slack: slack})
	require.NoError(t, err)
	return p
}

func bake(t testing.TB, s *collider.Snapshot, radius float64, config navmesh.BakeConfig) *navmesh.Planner {
	t.Helper()
	p := build(t, s, radius)
	require.NoError(t, p.Bake(t.Context(), config))
	return p
}

func find(t testing.TB, p gridless.Planner, q gridless.Query) *gridless.Path {
	t.Helper()
	var path gridless.Path
	require.NoError(t, p.FindPath(&path, q))
	return &path
}

func slackOf(s *collider.Snapshot) float64 { return 1e-5 * s.Bounds().Diagonal() }

// total is what a path is judged by.
func total(path *gridless.Path) float64 {
	if len(path.Points) == 0 {
		return 0
	}
	return path.Cost + path.Points[len(path.Points)-1].Dist(path.Goal)
}

func box(x0, y0, x1, y1 float64) collider.Shape { return collider.Box(geom.R(x0, y0, x1, y1)) }
