package conformance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// Benchmark times random trips through a world, for an agent with no body.
func Benchmark[P Planner](b *testing.B, w *testworld.World, build func(s *collider.Snapshot, radius float64) (P, error)) {
	p, err := build(w.Snapshot(), 0)
	require.NoError(b, err)
	queries := make([]gridless.Query, 256)
	for i := range queries {
		queries[i] = gridless.Query{From: w.FreePoint(p.Space()), To: w.FreePoint(p.Space())}
	}
	var path gridless.Path
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if err := p.FindPath(&path, queries[i%len(queries)]); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkRanges times the same trips through a town to a point and to a
// building: plainly, to within so many units, and with a clear line too.
func BenchmarkRanges(b *testing.B, w *testworld.World, p Planner, reach float64) {
	var toPoints, toBuildings []gridless.Query
	for range 128 {
		q := gridless.Query{From: w.FreePoint(p.Space()), To: w.FreePoint(p.Space())}
		toPoints = append(toPoints, q)
		q.Target, _ = w.AnyCollider()
		toBuildings = append(toBuildings, q)
	}
	for i, queries := range [][]gridless.Query{toPoints, toBuildings} {
		for k, form := range []gridless.Query{{}, {Range: reach}, {Range: reach, Sight: &collider.Mover{}}} {
			b.Run([]string{"point", "building"}[i]+"/"+[]string{"plain", "range", "sight"}[k], func(b *testing.B) {
				var path gridless.Path
				ask := func(q gridless.Query) {
					q.Range, q.Sight = form.Range, form.Sight
					require.NoError(b, p.FindPath(&path, q))
				}
				ask(queries[0])
				expanded := 0
				for n := 0; b.Loop(); n++ {
					ask(queries[n%len(queries)])
					expanded += path.Expanded
				}
				b.ReportMetric(float64(expanded)/float64(b.N), "expanded/op")
			})
		}
	}
}
