// Package workload gives benchmarks their worlds and trips: generated ones or,
// with the flag -maps, those of a folder.
package workload

import (
	"flag"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/scenario"
)

var mapsFolder = flag.String("maps", "", "a folder of Moving AI .scen files with their maps, or of scenarios, to use in place of generated worlds")

const tripsPerWorld = 100

// A Load is a world with some trips, and the spacing that suits a grid there.
type Load struct {
	Name     string
	Snapshot *collider.Snapshot
	Spacing  float64
	Trips    []gridless.Query
}

// Generated draws trips between points that are connected for agents of a radius.
func Generated(b *testing.B, name string, w *testworld.World, spacing, radius float64) Load {
	load := Load{Name: name, Snapshot: w.Snapshot(), Spacing: spacing}
	space, err := load.Snapshot.Space(radius)
	require.NoError(b, err)
	for len(load.Trips) < tripsPerWorld {
		if from, to := w.FreePoint(space), w.FreePoint(space); space.Connected(from, to) {
			load.Trips = append(load.Trips, gridless.Query{From: from, To: to})
		}
	}
	return load
}

// All returns the maps of the folder, or else worlds of about 512 × 512 nodes.
func All(b *testing.B) (loads []Load) {
	if *mapsFolder == "" {
		return []Load{
			Generated(b, "town", testworld.Town(1024, 1), 0.25, 0),
			Generated(b, "cave", testworld.Cave(512, 1), 1, 0),
			Generated(b, "maze", testworld.Maze(64, 1), 0.25, 0),
		}
	}
	files, err := filepath.Glob(filepath.Join(*mapsFolder, "*"))
	require.NoError(b, err)
	for _, file := range files {
		if kind := filepath.Ext(file); kind == ".scen" || kind == ".json" {
			loads = append(loads, read(b, file))
		}
	}
	require.NotEmpty(b, loads, "%s has no .scen or .json file", *mapsFolder)
	return loads
}

func read(b *testing.B, file string) Load {
	s, err := scenario.LoadFile(file, scenario.Options{})
	require.NoError(b, err)
	require.NotEmpty(b, s.Trips, "%s has no trips", file)
	w, err := s.World()
	require.NoError(b, err)
	name, _, _ := strings.Cut(filepath.Base(file), ".")
	load := Load{Name: name, Snapshot: w.Snapshot(), Spacing: 1}
	for i := range tripsPerWorld {
		trip := s.Trips[i*len(s.Trips)/tripsPerWorld]
		load.Trips = append(load.Trips, gridless.Query{From: trip.From, To: trip.To})
	}
	return load
}

// Run times all the trips as one operation, and reports the means for one, and the slowest
// trip: the least that it took in a few runs, so that noise is not taken for it.
func (load Load) Run(b *testing.B, p gridless.Planner, rules *collider.Rules) {
	var path gridless.Path
	expanded, cost := 0, 0.0
	all := func() {
		expanded, cost = 0, 0
		for _, q := range load.Trips {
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
	trips := float64(len(load.Trips))
	b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(b.N)/trips, "µs/query")
	b.ReportMetric(float64(expanded)/trips, "expanded/query")
	b.ReportMetric(cost/trips, "cost/query")
	worst := 0.0
	for _, q := range load.Trips {
		q.Rules = rules
		least := math.Inf(1)
		for range 3 {
			var once Tally
			once.Time(func() { require.NoError(b, p.FindPath(&path, q)) })
			least = min(least, once.worst)
		}
		worst = max(worst, least)
	}
	b.ReportMetric(worst, "µs/worst-query")
}
