package flowfield_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

// A site is a world under a field of 1,000 × 1,000 nodes.
type site struct {
	*testworld.World
	config  flowfield.Config
	goals   flowfield.Goals
	planner *flowfield.Planner
	field   *flowfield.Field
}

func overSites(b *testing.B, run func(b *testing.B, s site)) {
	for _, world := range []struct {
		name string
		make func() *testworld.World
	}{
		{"open", func() *testworld.World { return testworld.Town(1, 1) }},
		{"town", func() *testworld.World { return testworld.Town(625, 1) }},
		{"terrain", func() *testworld.World { w := testworld.Town(625, 1); w.AddRegions(100); return w }},
		{"maze", func() *testworld.World { return testworld.Maze(62, 1) }},
	} {
		b.Run(world.name, func(b *testing.B) {
			s := site{World: world.make()}
			s.config.Spacing = s.Snapshot().Bounds().Size().X / 1000
			var err error
			s.planner, err = flowfield.New(s.Snapshot(), s.config)
			require.NoError(b, err)
			s.goals.Points = s.points(1)
			s.field, err = s.planner.NewField(s.goals)
			require.NoError(b, err)
			b.ReportAllocs()
			run(b, s)
		})
	}
}

func (s site) points(count int) (points []geom.Vec) {
	for range count {
		points = append(points, s.FreePoint(s.planner.Space()))
	}
	return points
}

// BenchmarkNew samples the world and spreads a field, with no memory to reuse.
func BenchmarkNew(b *testing.B) {
	overSites(b, func(b *testing.B, s site) {
		for b.Loop() {
			p, err := flowfield.New(s.Snapshot(), s.config)
			require.NoError(b, err)
			_, err = p.NewField(s.goals)
			require.NoError(b, err)
		}
		b.ReportMetric(float64(s.planner.Bytes()+s.field.Bytes())/1e6, "MB")
	})
}

func BenchmarkAim(b *testing.B) {
	overSites(b, func(b *testing.B, s site) {
		for b.Loop() {
			require.NoError(b, s.field.Aim(s.goals))
		}
	})
}

// BenchmarkDirection samples at 4,096 walkable points, those beside walls included.
func BenchmarkDirection(b *testing.B) {
	overSites(b, func(b *testing.B, s site) {
		const agents = 4096
		points := s.points(agents)
		for i := 0; b.Loop(); i++ {
			s.field.Direction(points[i%agents])
		}
	})
}

// BenchmarkRepair places or removes a building, syncs and repairs.
func BenchmarkRepair(b *testing.B) {
	overSites(b, func(b *testing.B, s site) {
		var placed collider.ID
		var err error
		for b.Loop() {
			if placed == (collider.ID{}) {
				placed, err = s.Add(collider.Circle(s.AnyPoint(), 8*s.config.Spacing))
			} else {
				placed, err = collider.ID{}, s.Remove(placed)
			}
			require.NoError(b, err)
			require.NoError(b, s.planner.Sync(s.Snapshot()))
			s.field.Repair()
		}
	})
}

// BenchmarkBreakEven reports for how many agents with one goal a search each
// takes as long as spreading the field.
func BenchmarkBreakEven(b *testing.B) {
	overSites(b, func(b *testing.B, s site) {
		starts := s.points(50)
		var planners [2]*virtualgrid.Planner
		searches := [...]virtualgrid.Search{virtualgrid.AStar, virtualgrid.JumpPoint}
		for i, search := range searches {
			var err error
			planners[i], err = virtualgrid.New(s.Snapshot(), virtualgrid.Config{Spacing: s.config.Spacing, Search: search})
			require.NoError(b, err)
		}
		var path gridless.Path
		var spreading float64
		var searching [len(searches)]float64
		seconds := func(work func()) float64 {
			before := b.Elapsed()
			work()
			return (b.Elapsed() - before).Seconds()
		}
		for b.Loop() {
			spreading += seconds(func() { require.NoError(b, s.field.Aim(s.goals)) })
			for i, p := range planners {
				searching[i] += seconds(func() {
					for _, from := range starts {
						require.NoError(b, p.FindPath(&path, gridless.Query{From: from, To: s.goals.Points[0]}))
					}
				})
			}
		}
		for i, search := range searches {
			b.ReportMetric(spreading/searching[i]*float64(len(starts)), "agents/"+search.String())
		}
	})
}
