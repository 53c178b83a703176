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
