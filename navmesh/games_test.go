package navmesh_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/workload"
	"github.com/gridless/gridless/navmesh"
)

var slacks = []float64{0, 0.03, 0.1, 0.2}

var tileRules = &collider.Rules{Forbid: []collider.Kind{"sand"}, Costs: map[collider.Kind]float64{"scrub": 6, "lane": 1}}

func withSlack(t testing.TB, s *collider.Snapshot, slack float64) *navmesh.Planner {
	p, err := navmesh.New(s, navmesh.Config{Radius: workload.CityRadius, Slack: slack})
	require.NoError(t, err)
	return p
}

// Half the trips are short, and half have rules. With -soak the worlds are larger, and there are more of them.
func TestSlackHoldsInEveryKindOfWorld(t *testing.T) {
	sizes := []workload.Game{
		{Kind: "board", Size: 20}, {Kind: "steep", Size: 20}, {Kind: "speckle", Size: 20}, {Kind: "tiles", Size: 48}, {Kind: "slopes", Size: 16},
		{Kind: "bogs", Size: 64}, {Kind: "islands", Size: 64}, {Kind: "splines", Size: 48}, {Kind: "rivers", Size: 80}, {Kind: "fields", Size: 64},
		{Kind: "portals", Size: 500}, {Kind: "fences", Size: 150}, {Kind: "dungeon", Size: 80}, {Kind: "roads", Size: 200}, {Kind: "metro", Size: 600},
	}
	worsts := make([]worst, len(slacks))
	for i := range len(sizes) * *soak {
		game, trips := sizes[i%len(sizes)], 8
		if *soak > 1 {
			game.Size, trips = 2*game.Size, 100
		}
		c := game.New(t, uint64(1+i/len(sizes)))
		var planners []*navmesh.Planner
		for _, slack := range slacks {
			planners = append(planners, withSlack(t, c.Snapshot(), slack))
		}
		if *soak > 1 {
			require.NoError(t, planners[1].Validate(), game)
		}
		for trip := range trips {
			q := c.TripOf(planners[0].Space(), float64(trip%2*(2+trip%13)))
			if trip%4 >= 2 {
				q.Rules = tileRules
			}
			best := unpruned(t, planners[0], q)
			for k, p := range planners {
				what := func() string { return fmt.Sprintf("%v, seed %d, slack %g: %+v", game, 1+i/len(sizes), slacks[k], q) }
				path := find(t, p, q)
				require.Equal(t, best.Status, path.Status, what())
				require.NoError(t, path.Check(p.Space(), q.Rules), what())
				if best.Cost > 0 {
					worsts[k].holds(t, path.Cost, best.Cost, max(slacks[k], 0.01), what)
				}
			}
		}
	}
	for k := range worsts {
		t.Logf("slack %g: %v", slacks[k], &worsts[k])
	}
}

// These start on very dear ground, beside a sector's border.
func TestWideSlackHoldsWherePortalPointsAreFarOff(t *testing.T) {
	for seed, q := range map[uint64]gridless.Query{
		36: {From: geom.V(15.1467, 18.2219), To: geom.V(24.251, 21.4025)},
		39: {From: geom.V(32.3217, 35.8559), To: geom.V(1.7544, 20.1103)},
	} {
		p := withSlack(t, workload.Game{Kind: "steep", Size: 40}.New(t, seed).Snapshot(), 0.2)
		assert.LessOrEqual(t, find(t, p, q).Cost, 1.2*unpruned(t, p, q).Cost, "%+v", q)
	}
}

// The best way leaves cheap ground a hair short of a sector's border, by the foot of a portal point.
func TestBandHasAnExitAtAFoot(t *testing.T) {
	p := withSlack(t, workload.Game{Kind: "steep", Size: 40}.New(t, 62).Snapshot(), 0)
	q := gridless.Query{From: geom.V(30.7076, 33.0338), To: geom.V(6.0923, 17.0851), Rules: tileRules}
	assert.LessOrEqual(t, find(t, p, q).Cost, 1.01*unpruned(t, p, q).Cost)
}

// The best way hugs a corner on dear ground, where a sector's border cuts it.
func TestBandAdmitsACrossingBesideAPortalPoint(t *testing.T) {
	p := withSlack(t, workload.Game{Kind: "board", Size: 40}.New(t, 202).Snapshot(), 0)
	q := gridless.Query{From: geom.V(33.2882, 25.6833), To: geom.V(31.6996, 0.8068)}
	assert.LessOrEqual(t, find(t, p, q).Cost, 1.01*unpruned(t, p, q).Cost)
}

// A house stands on the better road. The way dips round its corner, and there crosses a sector's border far from a portal point.
func TestWayRoundAHouseOnARoadIsFound(t *testing.T) {
	p := withSlack(t, workload.Game{Kind: "splines", Size: 128}.New(t, 105).Snapshot(), 0)
	q := gridless.Query{From: geom.V(13.7656, 58.9373), To: geom.V(89.3153, 120.9053)}
	assert.LessOrEqual(t, find(t, p, q).Cost, 1.01*unpruned(t, p, q).Cost)
}

// Rooms are joined only by links, many of which have both ends in one sector.
func TestLandmarksHoldAcrossLinksWithinASector(t *testing.T) {
	c := workload.Game{Kind: "dungeon", Size: 160}.New(t, 3)
	p := withSlack(t, c.Snapshot(), 0.03)
	require.NoError(t, p.Validate())
	for range 40 {
		q := c.Trip(p.Space())
		assert.LessOrEqual(t, find(t, p, q).Cost, 1.03*unpruned(t, p, q).Cost, "%+v", q)
	}
}

// A maze has one way between two points, so a path that is taut is the shortest.
func TestPathsInAMazeAreTautWithSlack(t *testing.T) {
	c := workload.Game{Kind: "maze", Size: 48}.New(t, 1)
	exact, quick := withSlack(t, c.Snapshot(), 0), withSlack(t, c.Snapshot(), 0.2)
	for range 60 {
		q := c.Trip(exact.Space())
		assert.InEpsilon(t, find(t, exact, q).Length, find(t, quick, q).Length, 1e-7, "%+v", q)
	}
}

// Two portals in town lead to a hub in the wilds, where sectors are vast.
func TestWayByAPortalHubIsFound(t *testing.T) {
	w, hub, next := collider.NewWorld(geom.R(0, 0, 2000, 2000)), geom.V(923, 1020), geom.V(929, 1028)
	for _, shape := range workload.NewCity(t, workload.Open, 400).Snapshot().Colliders() {
		_, err := w.Add(shape)
		require.NoError(t, err)
	}
	_, err := w.AddRegion(collider.Region{Shape: box(0, 21.5, 88, 22.5), Cost: 0.5})
	require.NoError(t, err)
	for _, link := range []collider.Link{{From: geom.V(22, 22), To: hub, Cost: 1}, {From: geom.V(66, 66), To: next, Cost: 1}} {
		_, err = w.AddLink(link)
		require.NoError(t, err)
	}
	for _, slack := range slacks {
		assert.InDelta(t, 12, find(t, withSlack(t, w.Snapshot(), slack), gridless.Query{From: geom.V(22, 22), To: geom.V(66, 66)}).Cost, 0.01)
	}
}

func TestCornerOfTwoForbiddenTilesIsOnBothSides(t *testing.T) {
	w, corner := collider.NewWorld(geom.R(0, 0, 100, 100)), geom.V(50, 50)
	for _, tile := range []collider.Shape{box(0, 0, 50, 50), box(50, 50, 100, 100)} {
		_, err := w.AddRegion(collider.Region{Shape: tile, Cost: 1, Kind: "sand"})
		require.NoError(t, err)
	}
	p, rules := withSlack(t, w.Snapshot(), 0), &collider.Rules{Forbid: []collider.Kind{"sand"}}
	for _, other := range []geom.Vec{geom.V(75, 25), geom.V(25, 75)} {
		assert.Equal(t, gridless.Reached, find(t, p, gridless.Query{From: corner, To: other, Rules: rules}).Status)
		assert.Equal(t, gridless.Reached, find(t, p, gridless.Query{From: other, To: corner, Rules: rules}).Status)
	}
}

func TestCountUnderRulesOwesNothingToWhatIsCached(t *testing.T) {
	c := workload.Game{Kind: "tiles", Size: 64}.New(t, 1)
	p := withSlack(t, c.Snapshot(), 0.2)
	q := gridless.Query{From: geom.V(2.5, 3.5), To: geom.V(60.5, 58.5), Rules: &collider.Rules{Costs: map[collider.Kind]float64{"scrub": 6}}}
	assert.Equal(t, find(t, p, q), find(t, p, q))
}
