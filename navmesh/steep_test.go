package navmesh_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

var (
	steepCosts = []float64{0.05, 0.1, 0.3, 0.7, 2, 3, 10, 20, 100}
	mildCosts  = []float64{0.4, 0.7, 0.7, 2, 4}
)

func pointIn(rng *rand.Rand, r geom.Rect) geom.Vec {
	return r.Min.Add(geom.V(rng.Float64()*r.Size().X, rng.Float64()*r.Size().Y))
}

// strip is from a tenth to half of some length long, and from very thin to a tenth of it wide.
func strip(rng *rand.Rand, bounds geom.Rect, length float64) collider.Shape {
	at, half := pointIn(rng, bounds), geom.V(0.05+0.2*rng.Float64(), 0.001+0.05*rng.Float64()*rng.Float64()).Scale(length)
	angle := 180 * rng.Float64()
	if rng.IntN(4) == 0 {
		angle = 90 * float64(rng.IntN(2))
	}
	return collider.TurnedBox(geom.Rect{Min: at.Sub(half), Max: at.Add(half)}, angle)
}

func addStrips(t testing.TB, w *collider.World, rng *rand.Rand, count int, length float64, costs []float64) {
	for range count {
		region := collider.Region{Shape: strip(rng, w.Snapshot().Bounds(), length), Cost: costs[rng.IntN(len(costs))], Kind: testworld.Mud}
		if region.Cost < 1 {
			region.Kind = testworld.Road
		}
		_, err := w.AddRegion(region)
		require.NoError(t, err)
	}
}

// steepWorld has strips that cross, and by turns some walls, and a radius.
func steepWorld(t *testing.T, seed uint64, strips int) (w *collider.World, radius float64, rng *rand.Rand) {
	w, rng = collider.NewWorld(geom.R(0, 0, 100, 100)), rand.New(rand.NewPCG(seed, 5))
	addStrips(t, w, rng, 2+rng.IntN(strips), 130, steepCosts)
	for range seed % 3 * 2 {
		_, err := w.Add(strip(rng, w.Snapshot().Bounds(), 50))
		require.NoError(t, err)
	}
	return w, float64(seed%6/5) * 1.3, rng
}

// worst keeps the greatest share by which a cost was over another.
type worst struct {
	excess, sum float64
	count       int
}

func (w *worst) holds(t *testing.T, cost, best, allowed float64, what func() string) {
	t.Helper()
	// Lengths are right to 1e-5 of a world, and ground may cost 100.
	excess := (cost - 1e-3) / best
	if w.excess, w.sum, w.count = max(w.excess, excess-1), w.sum+cost/best-1, w.count+1; excess > 1+allowed {
		t.Errorf("%g is %.2f%% over %g: %s", cost, 100*(excess-1), best, what())
	}
}

func (w *worst) String() string {
	return fmt.Sprintf("%d comparisons: over by %.3f%% on average, %.3f%% at worst", w.count, 100*w.sum/float64(w.count), 100*w.excess)
}

func TestSteepTripsThereAndBackAndByTheirLegs(t *testing.T) {
	var back, legs worst
	trips := 0
	for seed := range uint64(24 * *soak) {
		w, radius, rng := steepWorld(t, seed, 12)
		p := build(t, w.Snapshot(), radius)
		for range 8 {
			q := gridless.Query{From: pointIn(rng, w.Snapshot().Bounds()), To: pointIn(rng, w.Snapshot().Bounds())}
			if !p.Space().Connected(q.From, q.To) {
				continue
			}
			what := func() string { return fmt.Sprintf("seed %d, %v to %v", seed, q.From, q.To) }
			there, home := find(t, p, q), find(t, p, gridless.Query{From: q.To, To: q.From})
			require.NoError(t, there.Check(p.Space(), nil), what())
			require.Equal(t, gridless.Reached, there.Status, what())
			back.holds(t, max(there.Cost, home.Cost), min(there.Cost, home.Cost), 0.01, what)
			// By a point of either path, and by one beside it.
			via := home.Points[rng.IntN(len(home.Points))].Lerp(q.From, 0.1*float64(rng.IntN(2))*rng.Float64())
			if trips += 2; p.Space().Connected(q.From, via) {
				first, second := find(t, p, gridless.Query{From: q.From, To: via}), find(t, p, gridless.Query{From: via, To: q.To})
				legs.holds(t, there.Cost, first.Cost+second.Cost, 0.01, what)
				trips += 2
			}
		}
	}
	t.Logf("%d trips. There against back: %v. Against its legs: %v", trips, &back, &legs)
}

// A way along one side of a strip ends at a right angle to the next, which it must not
// light from behind. In the last case the corner lies in the gap between two beams.
func TestSteepTripsRoundTheCornerOfAStrip(t *testing.T) {
	for seed, trip := range map[uint64]gridless.Query{
		5537:  {From: geom.V(96.02405668549824, 8.692836500453982), To: geom.V(31.08107647120232, 56.72147126430486)},
		9154:  {From: geom.V(96.01602129384999, 46.82575537567728), To: geom.V(13.7585368210683, 76.76418807096702)},
		18001: {From: geom.V(73.49424241707891, 80.10062920269452), To: geom.V(10.060161372211807, 80.73417389673445)},
	} {
		w, radius, _ := steepWorld(t, seed, 12)
		p := build(t, w.Snapshot(), radius)
		require.InEpsilon(t, find(t, p, trip).Cost, find(t, p, gridless.Query{From: trip.To, To: trip.From}).Cost, 0.001, "seed %d", seed)
	}
}

func TestSteepTripsAgainstTheOracle(t *testing.T) {
	var over worst
	for seed := range uint64(3 * *soak) {
		w, radius, rng := steepWorld(t, seed, 4)
		data, _ := testworld.Data(w.Snapshot(), radius, nil)
		p, slow := build(t, w.Snapshot(), radius), oracle.NewWide(data)
		for range 4 {
			from, to := pointIn(rng, w.Snapshot().Bounds()), pointIn(rng, w.Snapshot().Bounds())
			if !slow.Walkable(oracle.Point(from)) || !slow.Walkable(oracle.Point(to)) {
				continue
			}
			if best, ok := slow.Cheapest(oracle.Point(from), oracle.Point(to)); ok && !math.IsInf(best, 1) {
				over.holds(t, find(t, p, gridless.Query{From: from, To: to}).Cost, best, 0.01, func() string { return fmt.Sprintf("seed %d, %v to %v", seed, from, to) })
			}
		}
	}
	require.NotZero(t, over.count)
	t.Log(&over)
}
