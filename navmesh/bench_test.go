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

func BenchmarkTownNew(b *testing.B) {
	for _, count := range []int{buildings, 10 * buildings} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { timeBuilds(b, testworld.Town(count, 1).Snapshot(), townRadius) })
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / megabyte
}

// BenchmarkTownEdit runs from placing or removing a building to a path past it.
// With -benchtime 10000x it shows whether memory stays flat.
func BenchmarkTownEdit(b *testing.B) {
	w := testworld.Town(buildings, 1)
	p := build(b, w.Snapshot(), townRadius)
	var path gridless.Path
	var placed []collider.ID
	require.NoError(b, p.FindPath(&path, gridless.Query{To: w.AnyPoint()}))
	before := liveHeap()
	for i := 0; b.Loop(); i++ {
		var shape collider.Shape
		if i%2 == 0 || len(placed) < 20 {
			shape = w.Piece()
			id, err := w.Add(shape)
			require.NoError(b, err)
			placed = append(placed, id)
		} else {
			shape, _ = w.Snapshot().Collider(placed[0])
			require.NoError(b, w.Remove(placed[0]))
			placed = placed[1:]
		}
		require.NoError(b, p.Sync(w.Snapshot()))
		around := shape.Bounds().Grow(8)
		require.NoError(b, p.FindPath(&path, gridless.Query{From: around.Min, To: around.Max}))
	}
	b.ReportMetric(before, "MB-before")
	b.ReportMetric(liveHeap(), "MB-after")
	runtime.KeepAlive(p)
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

// BenchmarkTownTerrain makes the same trips on even ground, among 1,000 patches
// of mud, and with a third of those being roads. Short trips are a tenth as long.
func BenchmarkTownTerrain(b *testing.B) {
	w := testworld.Town(buildings, 1)
	long, short := workload.Generated(b, "long", w, 0, townRadius), workload.Load{Name: "short"}
	for _, trip := range long.Trips {
		short.Trips = append(short.Trips, gridless.Query{From: trip.From, To: trip.From.Lerp(trip.To, 0.1)})
	}
	even := build(b, w.Snapshot(), townRadius)
	w.AddRegions(buildings / 10)
	uneven, noRoads := build(b, w.Snapshot(), townRadius), &collider.Rules{Costs: map[collider.Kind]float64{testworld.Road: 3}}
	for _, load := range []workload.Load{long, short} {
		b.Run(load.Name+"/even", func(b *testing.B) { load.Run(b, even, nil) })
		b.Run(load.Name+"/mud", func(b *testing.B) { load.Run(b, uneven, noRoads) })
		b.Run(load.Name+"/mud-and-roads", func(b *testing.B) { load.Run(b, uneven, nil) })
	}
}
