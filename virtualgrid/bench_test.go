package virtualgrid_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testworld"
	"github.com/gridless/gridless/scenario"
	"github.com/gridless/gridless/virtualgrid"
)

var mapsFolder = flag.String("maps", "", "a folder of Moving AI .scen files with their maps, to use in place of generated worlds")

const tripsPerWorld = 100

// A workload is a world with a spacing and some trips.
type workload struct {
	name     string
	snapshot *collider.Snapshot
	spacing  float64
	trips    []gridless.Query
}

// generated draws trips between connected points.
func generated(b *testing.B, name string, w *testworld.World, spacing float64) workload {
	load := workload{name: name, snapshot: w.Snapshot(), spacing: spacing}
	space, err := load.snapshot.Space(0)
	require.NoError(b, err)
	for len(load.trips) < tripsPerWorld {
		if from, to := w.FreePoint(space), w.FreePoint(space); space.Connected(from, to) {
			load.trips = append(load.trips, gridless.Query{From: from, To: to})
		}
	}
	return load
}

// workloads returns the maps of the folder, or else worlds of about 512 × 512 nodes.
func workloads(b *testing.B) (loads []workload) {
	if *mapsFolder == "" {
		return []workload{
			generated(b, "town", testworld.Town(1024, 1), 0.25),
			generated(b, "cave", testworld.Cave(512, 1), 1),
			generated(b, "maze", testworld.Maze(64, 1), 0.25),
		}
	}
	files, err := filepath.Glob(filepath.Join(*mapsFolder, "*.scen"))
	require.NoError(b, err)
	require.NotEmpty(b, files, "%s has no .scen file", *mapsFolder)
	for _, file := range files {
		s, err := scenario.LoadFile(file, scenario.Options{})
		require.NoError(b, err)
		w, err := s.World()
		require.NoError(b, err)
		name, _, _ := strings.Cut(filepath.Base(file), ".")
		load := workload{name: name, snapshot: w.Snapshot(), spacing: 1}
		for i := range tripsPerWorld {
			trip := s.Trips[i*len(s.Trips)/tripsPerWorld]
			load.trips = append(load.trips, gridless.Query{From: trip.From, To: trip.To})
		}
		loads = append(loads, load)
	}
	return loads
}

// run times all the trips as one operation, and reports the means for one.
func (load workload) run(b *testing.B, c virtualgrid.Config, rules *collider.Rules) {
	c.Spacing = load.spacing
	p, err := virtualgrid.New(load.snapshot, c)
	require.NoError(b, err)
	var path gridless.Path
	expanded, cost := 0, 0.0
	all := func() {
		expanded, cost = 0, 0
		for _, q := range load.trips {
			q.Rules = rules
			if err := p.FindPath(&path, q); err != nil {
				b.Fatal(err)
			}
			expanded, cost = expanded+path.Expanded, cost+path.Cost
		}
	}
	all()
	b.ReportAllocs()
	for b.Loop() {
		all()
	}
	b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(b.N*tripsPerWorld), "µs/query")
	b.ReportMetric(float64(expanded)/tripsPerWorld, "nodes/query")
	b.ReportMetric(cost/tripsPerWorld, "cost/query")
}

func BenchmarkSearch(b *testing.B) {
	for _, load := range workloads(b) {
		for search := range virtualgrid.Theta + 1 {
			b.Run(fmt.Sprint(load.name, "/", search), func(b *testing.B) { load.run(b, virtualgrid.Config{Search: search}, nil) })
		}
	}
}

func BenchmarkLattice(b *testing.B) {
	for _, load := range workloads(b) {
		for lattice := range virtualgrid.Triangular + 1 {
			b.Run(fmt.Sprint(load.name, "/", lattice), func(b *testing.B) { load.run(b, virtualgrid.Config{Lattice: lattice}, nil) })
		}
	}
}

func BenchmarkSmooth(b *testing.B) {
	for _, load := range workloads(b) {
		for _, search := range []virtualgrid.Search{virtualgrid.AStar, virtualgrid.JumpPoint} {
			b.Run(fmt.Sprint(load.name, "/", search), func(b *testing.B) { load.run(b, virtualgrid.Config{Search: search, Smooth: true}, nil) })
		}
	}
}

// BenchmarkTerrain makes the same trips with A* on even ground, among patches of
// mud, and among those with rules that reprice them.
func BenchmarkTerrain(b *testing.B) {
	w := testworld.Town(1024, 1)
	load := generated(b, "town", w, 0.25)
	b.Run("even", func(b *testing.B) { load.run(b, virtualgrid.Config{}, nil) })
	for range 100 {
		_, err := w.AddRegion(collider.Region{Shape: collider.Circle(w.AnyPoint(), 3), Cost: 3, Kind: testworld.Mud})
		require.NoError(b, err)
	}
	load.snapshot = w.Snapshot()
	b.Run("mud", func(b *testing.B) { load.run(b, virtualgrid.Config{}, nil) })
	b.Run("rules", func(b *testing.B) {
		load.run(b, virtualgrid.Config{}, &collider.Rules{Costs: map[collider.Kind]float64{testworld.Mud: 4}})
	})
}

// BenchmarkNew samples a world whose free space is already built.
func BenchmarkNew(b *testing.B) {
	for _, load := range workloads(b) {
		for _, search := range []virtualgrid.Search{virtualgrid.AStar, virtualgrid.JumpPoint} {
			b.Run(fmt.Sprint(load.name, "/", search), func(b *testing.B) {
				c := virtualgrid.Config{Spacing: load.spacing, Search: search}
				p, err := virtualgrid.New(load.snapshot, c)
				for b.Loop() {
					p, err = virtualgrid.New(load.snapshot, c)
				}
				require.NoError(b, err)
				b.ReportMetric(float64(p.Bytes())/1e6, "MB")
			})
		}
	}
}

// BenchmarkEdit goes from placing or removing one of 10,000 buildings to the next
// answer, beside a build of that town from its shapes.
func BenchmarkEdit(b *testing.B) {
	const buildings = 10_000
	c := virtualgrid.Config{Spacing: 0.25, Radius: 0.2}
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			snapshot := testworld.Town(buildings, 1).Snapshot()
			b.StartTimer()
			_, err := virtualgrid.New(snapshot, c)
			require.NoError(b, err)
		}
	})
	b.Run("sync", func(b *testing.B) {
		w := testworld.Town(buildings, 1)
		p, err := virtualgrid.New(w.Snapshot(), c)
		require.NoError(b, err)
		var path gridless.Path
		var placed collider.ID
		var at geom.Vec
		before := p.Bytes()
		for b.Loop() {
			if placed == (collider.ID{}) {
				shape := w.Piece()
				at = shape.Centroid()
				placed, err = w.Add(shape)
			} else {
				placed, err = collider.ID{}, w.Remove(placed)
			}
			require.NoError(b, err)
			require.NoError(b, p.Sync(w.Snapshot()))
			require.NoError(b, p.FindPath(&path, gridless.Query{From: at.Sub(geom.V(5, 3)), To: at.Add(geom.V(5, 3))}))
		}
		b.ReportMetric(float64(p.Bytes())/float64(before), "bytes/before")
	})
}
