package navmesh_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testworld"
)

// Regions that cost what open ground does bring in the weighted search, and
// leave the exact one as its oracle.
func TestWeightedSearchOnEvenGround(t *testing.T) {
	smallWorlds(9000, 120, func(w *testworld.World, radius float64) {
		exact := build(t, w.Snapshot(), radius)
		_, err := w.AddRegion(collider.Region{Shape: w.Piece(), Cost: 1})
		require.NoError(t, err)
		weighted := build(t, w.Snapshot(), radius)
		for range 100 {
			q := gridless.Query{From: w.Point(), To: w.Point()}
			want, got := find(t, exact, q), find(t, weighted, q)
			if want.Status != gridless.Reached || want.Points[0] != q.From {
				continue // Of equally near points, either may be picked.
			}
			require.Equal(t, want.Status, got.Status, "%s, radius %g, %+v", w.Name, radius, q)
			require.InDelta(t, want.Length, got.Cost, 0.01*want.Length+slackOf(w.Snapshot()), "%s, radius %g: %v, not %v", w.Name, radius, got.Points, want.Points)
		}
	})
}
