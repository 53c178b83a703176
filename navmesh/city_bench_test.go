package navmesh_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/testkit/workload"
	"github.com/gridless/gridless/navmesh"
)

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / megabyte
}

// BenchmarkGames plays each kind of game as BenchmarkCity does.
func BenchmarkGames(b *testing.B) {
	for _, game := range workload.Games {
		for _, slack := range []float64{0.2, slack, 0} {
			b.Run(fmt.Sprintf("%v/slack=%g", game, slack), func(b *testing.B) { playCity(b, game.New(b, 1), slack, game.Distance) })
		}
	}
}

// BenchmarkCity makes an edit and five trips at a time. Each trip is timed on its first run.
func BenchmarkCity(b *testing.B) {
	for _, houses := range []int{buildings, 10 * buildings} {
		for growth := range workload.Metro + 1 {
			for _, slack := range []float64{0.2, 0} {
				b.Run(fmt.Sprintf("%d/%v/slack=%g", houses, growth, slack), func(b *testing.B) { playCity(b, workload.NewCity(b, growth, houses), slack, 0) })
			}
		}
	}
}

func playCity(b *testing.B, c *workload.City, slack, distance float64) {
	var (
		p                   *navmesh.Planner
		path                gridless.Path
		build, edits, trips workload.Tally
	)
	build.Time(func() { p = withSlack(b, c.Snapshot(), slack) })
	for b.Loop() {
		edits.Time(func() {
			c.Edit()
			require.NoError(b, p.Sync(c.Snapshot()))
		})
		for range 5 {
			q := c.TripOf(p.Space(), distance)
			trips.Time(func() { require.NoError(b, p.FindPath(&path, q)) })
		}
	}
	build.Report(b, "build")
	edits.Report(b, "edit")
	trips.Report(b, "trip")
	b.ReportMetric(liveHeap(), "MB")
	runtime.KeepAlive(p)
}

// BenchmarkCityQuestions asks all else of the city with roads, with slack.
func BenchmarkCityQuestions(b *testing.B) {
	c := workload.NewCity(b, workload.Roads, buildings)
	p, path := withSlack(b, c.Snapshot(), 0.2), new(gridless.Path)
	var houses []navmesh.Goal
	for _, id := range c.Houses {
		houses = append(houses, navmesh.Goal{Target: id})
	}
	under := func(rules *collider.Rules) func(gridless.Query) error {
		return func(q gridless.Query) error {
			q.Rules = rules
			return p.FindPath(path, q)
		}
	}
	for _, question := range []struct {
		name string
		ask  func(q gridless.Query) error
	}{
		{"trip", under(nil)},
		{"short-trip", func(q gridless.Query) error {
			return p.FindPath(path, gridless.Query{From: q.From, To: q.From.Lerp(q.To, 0.1)})
		}},
		{"marsh-forbidden", under(&collider.Rules{Forbid: []collider.Kind{"marsh"}})},
		{"roads-repriced", under(&collider.Rules{Costs: map[collider.Kind]float64{"road": 1, "lane": 1}})},
		{"nearest-house", func(q gridless.Query) error {
			_, err := p.FindNearest(path, q, houses)
			return err
		}},
		{"within-20", func(q gridless.Query) error {
			_, err := p.Within(q.From, 20, nil)
			return err
		}},
		{"flee-20", func(q gridless.Query) error { return p.Flee(path, q, q.From.Add(geom.V(1, 1)), 20) }},
	} {
		b.Run(question.name, func(b *testing.B) {
			var times workload.Tally
			for b.Loop() {
				q := c.Trip(p.Space())
				times.Time(func() { require.NoError(b, question.ask(q)) })
			}
			times.Report(b, "query")
		})
	}
}

// BenchmarkCityDestination sends 200 people from all over the walled city to one point.
func BenchmarkCityDestination(b *testing.B) {
	c := workload.NewCity(b, workload.Walled, buildings)
	for _, slack := range []float64{0} {
		b.Run(fmt.Sprint("slack=", slack), func(b *testing.B) {
			p, path := withSlack(b, c.Snapshot(), slack), new(gridless.Path)
			var shared, alone workload.Tally
			for b.Loop() {
				q := c.Trip(p.Space())
				d, err := p.Toward(q)
				require.NoError(b, err)
				for range 200 {
					q.From = c.Trip(p.Space()).From
					shared.Time(func() { require.NoError(b, d.FindPath(path, q.From)) })
				}
				for range 200 {
					q.From = c.Trip(p.Space()).From
					alone.Time(func() { require.NoError(b, p.FindPath(path, q)) })
				}
				d.Drop()
			}
			shared.Report(b, "shared")
			alone.Report(b, "alone")
		})
	}
}

// BenchmarkCityLoad sets loading the world and its planner beside building them, and times the trips that come first.
func BenchmarkCityLoad(b *testing.B) {
	for _, growth := range []workload.Growth{workload.Open, workload.Metro} {
		for _, slack := range []float64{0.2, 0} {
			b.Run(fmt.Sprintf("%v/slack=%g", growth, slack), func(b *testing.B) {
				c := workload.NewCity(b, growth, buildings)
				var builds, loads, trips workload.Tally
				for b.Loop() {
					var p *navmesh.Planner
					builds.Time(func() { p = withSlack(b, testworld.Rebuilt(c.Snapshot()), slack) })
					file := saved(b, p.Space().Snapshot(), p)
					loads.Time(func() { _, p = load(b, file) })
					for range 20 {
						q := c.Trip(p.Space())
						trips.Time(func() { find(b, p, q) })
					}
					b.ReportMetric(float64(len(file))/megabyte, "MB")
				}
				builds.Report(b, "build")
				loads.Report(b, "load")
				trips.Report(b, "first-trip")
			})
		}
	}
}

func BenchmarkRanges(b *testing.B) {
	w := testworld.Town(buildings, 1)
	conformance.BenchmarkRanges(b, w, quick(b, w.Snapshot(), townRadius), 8)
}

// BenchmarkDecks sets a town with 100 bridges and 100 halls of three storeys beside the flat one.
func BenchmarkDecks(b *testing.B) {
	for _, slack := range []float64{0.2, 0} {
		b.Run(fmt.Sprint("slack=", slack), func(b *testing.B) {
			flat, c := workload.NewCity(b, workload.Open, buildings), workload.NewCity(b, workload.Open, buildings)
			// The first column of blocks has no street to its west, and the last none to its east.
			block := func(i int) int { return i/18*20 + 1 + i%18 }
			for i := range 100 {
				c.AddBridge(block(3 * i))
				c.AddHall(block(3*i + 1))
			}
			plain, p, path := withSlack(b, flat.Snapshot(), slack), withSlack(b, c.Snapshot(), slack), new(gridless.Path)
			var flatTrips, trips, houses, bridges workload.Tally
			for round := 0; b.Loop(); round++ {
				for range 5 {
					q := c.Trip(p.Space())
					flatTrips.Time(func() { require.NoError(b, plain.FindPath(path, q)) })
					trips.Time(func() { require.NoError(b, p.FindPath(path, q)) })
				}
				houses.Time(func() {
					c.Edit()
					require.NoError(b, p.Sync(c.Snapshot()))
				})
				var bridge collider.ID
				bridges.Time(func() {
					bridge = c.AddBridge(block(round%100*3 + 2))
					require.NoError(b, p.Sync(c.Snapshot()))
				})
				require.NoError(b, c.Remove(bridge))
				require.NoError(b, p.Sync(c.Snapshot()))
			}
			flatTrips.Report(b, "flat-trip")
			trips.Report(b, "trip")
			houses.Report(b, "house")
			bridges.Report(b, "bridge")
		})
	}
}
