package navmesh_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

func TestTerrainOutOfTheWayAddsNoWorkInASmallTown(t *testing.T) {
	for _, houses := range []int{36, 144, 400} {
		w, queries := testworld.Town(houses, 1), make([]gridless.Query, 30)
		for i := range queries {
			queries[i] = gridless.Query{From: crossroads(w), To: crossroads(w)}
		}
		p := build(t, w.Snapshot(), townRadius)
		plain := work(t, p, w, queries)
		_, err := w.AddRegion(collider.Region{Shape: box(0, 0, 0.5, 0.5), Cost: 0.05})
		require.NoError(t, err)
		assert.Less(t, work(t, p, w, queries), plain*3/2, "%d houses", houses)
	}
}

func TestNoScatteredRegionIsPassedByAtALoss(t *testing.T) {
	var exact, slackened worst
	for seed := range uint64(2 * *soak) {
		w, rng := testworld.Town([]int{36, 256}[seed%2], seed), rand.New(rand.NewPCG(seed, 0))
		c, at := &city{World: w, rng: rng}, w.AnyPoint()
		// They lie like stepping stones, each of which may be worth a detour only for the sake of the next.
		for range 1 + rng.IntN(16) {
			to := at.Add(geom.V(8*rng.Float64(), 0).Turn(120 * rng.Float64()))
			shape := []collider.Shape{collider.Circle(at, 0.2+2*rng.Float64()), collider.Wall([]geom.Vec{at, at.Lerp(to, 0.9)}, 1)}[rng.IntN(2)]
			region := []collider.Region{{Cost: 0.05, Kind: testworld.Road}, {Cost: 0.5, Kind: testworld.Road}, {Cost: 3, Kind: testworld.Mud}}[rng.IntN(3)]
			region.Shape, at = shape, to
			_, err := w.AddRegion(region)
			require.NoError(t, err)
		}
		planners := []*navmesh.Planner{build(t, w.Snapshot(), townRadius), quick(t, w.Snapshot(), townRadius)}
		space := planners[0].Space()
		for range 4 {
			q := c.query()
			for range 6 {
				q.From = w.FreePoint(space)
				what := func() string { return fmt.Sprintf("seed %d, %v to %v %v, %+v", seed, q.From, q.To, q.Target, q.Rules) }
				best := unpruned(t, planners[0], q)
				for i, tally := range []*worst{&exact, &slackened} {
					path := find(t, planners[i], q)
					require.Equal(t, best.Status, path.Status, what())
					require.NoError(t, path.Check(space, q.Rules), what())
					if least := judged(space, q, best); least > 0 {
						tally.holds(t, judged(space, q, path), least, []float64{0.01, slack}[i], what)
					}
				}
			}
		}
	}
	t.Logf("No slack: %v. Slack: %v", &exact, &slackened)
}

func TestSteppingStonesAreWorthADetourThatNoneIsAlone(t *testing.T) {
	w := collider.NewWorld(geom.R(0, 0, 100, 100))
	for x := 5.0; x < 95; x += 10 {
		_, err := w.AddRegion(collider.Region{Shape: box(x, 30, x+9.5, 31), Cost: 0.05})
		require.NoError(t, err)
	}
	path := find(t, build(t, w.Snapshot(), 0), gridless.Query{From: geom.V(5, 0), To: geom.V(94.5, 0)})
	assert.InEpsilon(t, 2*30+8*0.5+9*9.5*0.05, path.Cost, 0.01)
}
