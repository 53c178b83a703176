package navmesh_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/testkit/workload"
	"github.com/gridless/gridless/navmesh"
)

const (
	buildings  = 10_000
	townRadius = 0.2
	megabyte   = 1e6
)

func BenchmarkFindPath(b *testing.B) {
	for _, load := range workload.All(b) {
		b.Run(load.Name+"/plain", func(b *testing.B) { load.Run(b, build(b, load.Snapshot, 0), nil) })
		b.Run(load.Name+"/baked", func(b *testing.B) { load.Run(b, bake(b, load.Snapshot, 0, navmesh.BakeConfig{}), nil) })
	}
}

func BenchmarkBatch(b *testing.B) {
	load := workload.All(b)[0]
	p, queries := build(b, load.Snapshot, 0), slices.Repeat(load.Trips, 10)
	paths := make([]gridless.Path, len(queries))
	for _, cores := range []int{1, 2} {
		b.Run(fmt.Sprint(cores, "-cores"), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			for b.Loop() {
				require.NoError(b, gridless.FindPaths(p, paths, queries))
			}
		})
	}
}

// timeBuilds runs from the shapes to a ready planner.
func timeBuilds(b *testing.B, s *collider.Snapshot, radius float64) {
	var p *navmesh.Planner
	for b.Loop() {
		p = build(b, testworld.Rebuilt(s), radius)
	}
	b.ReportMetric(float64(p.Bytes())/megabyte, "MB")
}

func BenchmarkNew(b *testing.B) {
	for _, load := range workload.All(b) {
		b.Run(load.Name, func(b *testing.B) { timeBuilds(b, load.Snapshot, 0) })
	}
}

func BenchmarkBake(b *testing.B) {
	for _, load := range workload.All(b) {
		b.Run(load.Name, func(b *testing.B) {
			p := build(b, load.Snapshot, 0)
			for b.Loop() {
				p = bake(b, load.Snapshot, 0, navmesh.BakeConfig{})
			}
			b.ReportMetric(float64(p.Bytes())/megabyte, "MB")
		})
	}
}

// BenchmarkTownCutOff sets goals that are fenced in beside the points at which their paths end.
func BenchmarkTownCutOff(b *testing.B) {
	w := testworld.Town(buildings, 1)
	cutOff := workload.Generated(b, "town", w, 0, townRadius)
	for _, trip := range cutOff.Trips {
		pen := geom.BoundsOf(trip.To).Grow(0.5).Corners()
		_, err := w.Add(collider.Wall(append(pen[:], pen[0]), 0))
		require.NoError(b, err)
	}
	p, ordinary := build(b, w.Snapshot(), townRadius), workload.Load{}
	for _, trip := range cutOff.Trips {
		path := find(b, p, trip)
		require.Equal(b, gridless.Nearest, path.Status)
		ordinary.Trips = append(ordinary.Trips, gridless.Query{From: trip.From, To: path.Points[len(path.Points)-1]})
	}
	b.Run("ordinary", func(b *testing.B) { ordinary.Run(b, p, nil) })
	b.Run("cut-off", func(b *testing.B) { cutOff.Run(b, p, nil) })
}
