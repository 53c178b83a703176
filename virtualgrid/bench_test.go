package virtualgrid_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/testkit/workload"
	"github.com/gridless/gridless/virtualgrid"
)

func run(b *testing.B, load workload.Load, c virtualgrid.Config, rules *collider.Rules) {
	c.Spacing = load.Spacing
	p, err := virtualgrid.New(load.Snapshot, c)
	require.NoError(b, err)
	load.Run(b, p, rules)
}

func BenchmarkSearch(b *testing.B) {
	for _, load := range workload.All(b) {
		for search := range virtualgrid.Theta + 1 {
			b.Run(fmt.Sprint(load.Name, "/", search), func(b *testing.B) { run(b, load, virtualgrid.Config{Search: search}, nil) })
		}
	}
}

func BenchmarkLattice(b *testing.B) {
	for _, load := range workload.All(b) {
		for lattice := range virtualgrid.Triangular + 1 {
			b.Run(fmt.Sprint(load.Name, "/", lattice), func(b *testing.B) { run(b, load, virtualgrid.Config{Lattice: lattice}, nil) })
		}
	}
}

func BenchmarkSmooth(b *testing.B) {
	for _, load := range workload.All(b) {
		for _, search := range []virtualgrid.Search{virtualgrid.AStar, virtualgrid.JumpPoint} {
			b.Run(fmt.Sprint(load.Name, "/", search), func(b *testing.B) { run(b, load, virtualgrid.Config{Search: search, Smooth: true}, nil) })
		}
	}
}

// BenchmarkTerrain makes the same trips with A* on even ground, among patches of
// mud, and among those with rules that reprice them.
func BenchmarkTerrain(b *testing.B) {
	w := testworld.Town(1024, 1)
	load := workload.Generated(b, "town", w, 0.25, 0)
	b.Run("even", func(b *testing.B) { run(b, load, virtualgrid.Config{}, nil) })
	for range 100 {
		_, err := w.AddRegion(collider.Region{Shape: collider.Circle(w.AnyPoint(), 3), Cost: 3, Kind: testworld.Mud})
		require.NoError(b, err)
	}
	load.Snapshot = w.Snapshot()
	b.Run("mud", func(b *testing.B) { run(b, load, virtualgrid.Config{}, nil) })
	b.Run("rules", func(b *testing.B) {
		run(b, load, virtualgrid.Config{}, &collider.Rules{Costs: map[collider.Kind]float64{testworld.Mud: 4}})
	})
}

// BenchmarkNew samples a world whose free space is already built.
func BenchmarkNew(b *testing.B) {
	for _, load := range workload.All(b) {
		for _, search := range []virtualgrid.Search{virtualgrid.AStar, virtualgrid.JumpPoint} {
			b.Run(fmt.Sprint(load.Name, "/", search), func(b *testing.B) {
				c := virtualgrid.Config{Spacing: load.Spacing, Search: search}
				p, err := virtualgrid.New(load.Snapshot, c)
				for b.Loop() {
					p, err = virtualgrid.New(load.Snapshot, c)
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

// BenchmarkBudget gives a small budget to a trip across a town, and to one whose goal lies beyond a river.
func BenchmarkBudget(b *testing.B) {
	w := testworld.Town(10_000, 1)
	q := gridless.Query{From: geom.V(40, 200), To: geom.V(360, 200), Budget: 100}
	for _, name := range []string{"open", "beyond a river"} {
		p, err := virtualgrid.New(w.Snapshot(), virtualgrid.Config{Spacing: 0.25})
		require.NoError(b, err)
		b.Run(name, func(b *testing.B) {
			var path gridless.Path
			for b.Loop() {
				_ = p.FindPath(&path, q)
			}
		})
		_, err = w.Add(collider.Box(geom.R(199, -1, 201, 401)))
		require.NoError(b, err)
	}
}

func BenchmarkRanges(b *testing.B) {
	w := testworld.Town(900, 1)
	p, err := virtualgrid.New(w.Snapshot(), virtualgrid.Config{Spacing: 0.25, Radius: 0.2})
	require.NoError(b, err)
	conformance.BenchmarkRanges(b, w, p, 8)
}
