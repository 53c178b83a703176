package navmesh_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// Regions that cost what open ground does bring in the wavefront, and
// leave the exact one as its oracle.
func TestWavefrontOnEvenGround(t *testing.T) {
	smallWorlds(9000, 30, func(w *testworld.World, radius float64) {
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
			require.InDelta(t, want.Length, got.Cost, slackOf(w.Snapshot()), "%s, radius %g: %v, not %v", w.Name, radius, got.Points, want.Points)
		}
	})
}

func TestARoadGivesNothingToThoseBeyondAWall(t *testing.T) {
	for degrees := 0.0; degrees < 90; degrees += 1.7 {
		turned := func(coordinates ...float64) (points []geom.Vec) {
			for i := 0; i < len(coordinates); i += 2 {
				points = append(points, geom.V(6, 6).Add(geom.V(coordinates[i], coordinates[i+1]).Turn(degrees)))
			}
			return points
		}
		road := collider.Polygon(turned(-3, 0, 3, 0, 3, 2, -3, 2))
		for _, cover := range []collider.Shape{road, collider.Wall(turned(-3, 0, 3, 0), 0)} {
			w, _ := testworld.Yard(cover)
			for _, region := range []collider.Region{{Shape: box(0, 0, 12, 12), Cost: 2}, {Shape: road, Cost: 0.5}} {
				_, err := w.AddRegion(region)
				require.NoError(t, err)
			}
			ends := turned(-0.2, -0.01, 0.2, -0.01)
			path := find(t, build(t, w.Snapshot(), 0), gridless.Query{From: ends[0], To: ends[1]})
			require.InDelta(t, 0.8, path.Cost, 1e-4, "at %g°", degrees)
		}
	}
}

func TestWavefrontPassesUnderTheTipsOfTwoThinWalls(t *testing.T) {
	for x := 20.25; x < 100; x += 8 {
		w := collider.NewWorld(geom.R(0, 0, 116, 116))
		for _, x := range []float64{x, x + 1} {
			_, err := w.Add(collider.Wall([]geom.Vec{geom.V(x, 0.002), geom.V(x, 50)}, 0))
			require.NoError(t, err)
		}
		exact := build(t, w.Snapshot(), 0)
		_, err := w.AddRegion(collider.Region{Shape: box(100, 100, 101, 101), Cost: 2})
		require.NoError(t, err)
		left, right := geom.V(x-2, 1), geom.V(x+3, 1)
		for _, q := range []gridless.Query{{From: left, To: right}, {From: right, To: left}} {
			require.InDelta(t, find(t, exact, q).Cost, find(t, build(t, w.Snapshot(), 0), q).Cost, 1e-3, "%+v", q)
		}
	}
}
