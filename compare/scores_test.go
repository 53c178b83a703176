package main

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
)

func TestFigures(t *testing.T) {
	s := measured(t, millYard, "--planners", "ot,navmesh")
	best, traced := 2+2*math.Sqrt(13), 3+2+2+math.Sqrt(13)

	past := s.Trips[0]
	ot, navmesh := past.Results[0], past.Results[1]
	assert.Equal(t, 8.0, past.Actual)
	assert.Equal(t, 4, navmesh.Nodes)
	assert.InDelta(t, best, navmesh.Travel, 1e-5)
	assert.InDelta(t, 8-best, navmesh.Difference, 1e-5)
	assert.Zero(t, navmesh.Excess)
	assert.InDelta(t, 100*(traced/best-1), ot.Excess, 1e-3)
	assert.Equal(t, []bool{false, true}, []bool{ot.Best, navmesh.Best})

	work := s.Trips[1]
	assert.Equal(t, report.Point{5, 3}, work.To)
	for _, r := range work.Results {
		assert.Equal(t, report.Reached, r.Status)
		assert.InDelta(t, 3, r.Travel, 1e-5)
		assert.InDelta(t, 1, r.Error, 1e-5)
		assert.True(t, r.Best, "equal paths tie")
		assert.Positive(t, r.Micros+s.Planners[0].BuildMicros)
	}
}

func TestActualIsFromWalkableGround(t *testing.T) {
	s := measured(t, `{"bounds": [0, 0, 10, 6], "colliders": [{"box": [0, 0, 2, 6]}],
		"trips": [{"from": [1.5, 3], "to": [9, 3]}, {"from": [5, 3], "to": [5, 3]}]}`, "--planners", "navmesh")
	assert.InDelta(t, 7, s.Trips[0].Actual, 1e-5)
	assert.Equal(t, 1, s.Trips[1].Results[0].Nodes)
	assert.Zero(t, s.Trips[1].Results[0].Excess)
}

func TestGivingUpIsNotBest(t *testing.T) {
	results := measured(t, `{"bounds": [0, 0, 10, 6], "colliders": [{"box": [4, 0, 6, 5.97]}],
		"trips": [{"from": [1, 1], "to": [9, 1]}]}`, "--planners", "astar:0.2,navmesh").Trips[0].Results
	grid, navmesh := results[0], results[1]
	assert.Equal(t, report.Nearest, grid.Status)
	assert.Greater(t, grid.Difference, navmesh.Difference)
	assert.True(t, grid.Short && !grid.Best && navmesh.Best)
}

func TestTerrainAndLinksRankByCost(t *testing.T) {
	results := measured(t, `{"bounds": [0, 0, 10, 6], "regions": [{"box": [4, 0, 6, 6], "cost": 10}],
		"links": [{"from": [3, 1], "to": [7, 1], "cost": 1}], "trips": [{"from": [3, 5], "to": [7, 5]}]}`,
		"--planners", "ot,navmesh").Trips[0].Results
	ot, navmesh := results[0], results[1]
	assert.InDelta(t, 22, ot.Cost, 1e-4)
	assert.InDelta(t, 9, navmesh.Cost, 1e-4)
	assert.InDelta(t, 8, navmesh.Travel, 1e-4)
	assert.Equal(t, []int{1}, navmesh.Jumps)
	assert.InDelta(t, 100*(22.0/9-1), ot.Excess, 0.01)
	assert.True(t, navmesh.Best && !ot.Best)
}

func TestEveryPlannerCanBeChosen(t *testing.T) {
	s := measured(t, millYard, "--spacing", "0.5", "--planners", strings.Join(planners.Names(), ","))
	assert.Len(t, planners.Names(), len(s.Planners)+len(s.Runs))
	for _, trip := range s.Trips {
		for _, r := range trip.Results {
			assert.Equal(t, report.Reached, r.Status, r.Planner)
			assert.False(t, r.Collides, r.Planner)
			assert.GreaterOrEqual(t, r.Excess, 0.0, r.Planner)
		}
	}
	for _, run := range s.Runs {
		assert.Equal(t, 2, run.Arrived, run.Planner)
	}
}

func TestGridOptions(t *testing.T) {
	for option, flags := range map[string][]string{
		"four": {"--neighbours", "four"}, "hexagonal": {"--neighbors=hexagonal"}, "triangular": {"--neighbours", "Triangular"},
		"chebyshev": {"--heuristic", "chebyshev"}, "smooth": {"--smooth"}, "exact-end": {"--exact-end"},
	} {
		named := measured(t, millYard, "--planners", "astar:0.3,astar:0.3:"+option).Trips[0].Results
		flagged := measured(t, millYard, append(flags, "--planners", "astar:0.3")...)
		summary := func(r report.Result) [2]float64 { return [2]float64{r.Travel, float64(r.Expanded)} }
		assert.NotEqual(t, summary(named[0]), summary(named[1]), option)
		assert.Equal(t, summary(named[1]), summary(flagged.Trips[0].Results[0]), option)
		assert.Len(t, flagged.GridOptions, 1)
	}
}

func TestNearestEndNodeWalksRoundTheBuilding(t *testing.T) {
	results := measured(t, `{"bounds": [0, 0, 10, 6], "colliders": [{"name": "mill", "box": [3, 2, 8, 4]}],
		"trips": [{"from": [1, 3], "to": "mill"}]}`, "--planners", "astar:0.2,astar:0.2:nearest").Trips[0].Results
	assert.Greater(t, results[1].Travel, results[0].Travel+2)
}

func TestSpacings(t *testing.T) {
	s := measured(t, millYard, "--planners", "navmesh,jps,astar:0.25,jps:1", "--spacing", "1,0.5")
	assert.Equal(t, []string{"navmesh", "jps:1", "jps:0.5", "astar:0.25"}, labels(s.Trips[0].Results))

	for bounds, finest := range map[string]string{"[0, 0, 3000, 2000]": "astar:10", "[0, 0, 0.01, 0.01]": "astar:0.0001"} {
		c := quick(t, saved(t, `{"bounds": `+bounds+`}`), "--planners", "astar", "--format", "json")
		assert.Equal(t, finest, c.report(t).Scenarios[0].Planners[0].Planner)
		assert.Contains(t, c.stderr, "for the default spacings")
	}
}

func TestAPlannerThatCannotBeBuiltFailsAlone(t *testing.T) {
	c := command(t, saved(t, millYard), "--planners", "astar:0.0001,astar:50,navmesh", "--format", "json", "--out", t.TempDir(), "--size", "400")
	assert.Zero(t, c.status)
	assert.Regexp(t, `astar:0.0001 can't be built: .*spacing`, c.stderr)
	assert.Regexp(t, `astar:50 can't be built: .*spacing`, c.stderr)
	results := c.report(t).Scenarios[0].Trips[0].Results
	assert.Equal(t, []report.Status{report.Failed, report.Failed, report.Reached}, []report.Status{results[0].Status, results[1].Status, results[2].Status})
}

func TestRandomTrips(t *testing.T) {
	const islands = `{"bounds": [0, 0, 10, 6], "colliders": [{"wall": [[5, 0], [5, 6]]}]}`
	ends := func(args ...string) (points []report.Point) {
		for _, trip := range measured(t, islands, append(args, "--planners", "navmesh")...).Trips {
			require.Equal(t, report.Reached, trip.Results[0].Status)
			points = append(points, trip.From, trip.To)
		}
		return points
	}
	assert.Len(t, ends(), 2*5)
	assert.Len(t, ends("--trips", "40"), 2*40)
	assert.Equal(t, ends("--seed", "7"), ends("--seed", "7"))
	assert.NotEqual(t, ends("--seed", "7"), ends("--seed", "8"))
	assert.Len(t, measured(t, millYard, "--trips", "3", "--planners", "ot").Trips, 2+3)
}

func TestRadiusFlag(t *testing.T) {
	s := measured(t, millYard, "--planners", "navmesh", "--radius", "0.25")
	assert.InDelta(t, 2.75, s.Trips[1].Results[0].Travel, 0.01)
}

func TestRepeatGivesTheSpread(t *testing.T) {
	args := []string{saved(t, millYard), "--planners", "ot,navmesh", "--repeat", "30"}
	quickest := 0
	for _, r := range reportOf(t, args...).Scenarios[0].Trips[0].Results {
		require.NotNil(t, r.Spread)
		assert.IsNonDecreasing(t, []float64{r.Spread.Min, r.Spread.LowerQuartile, r.Micros, r.Spread.UpperQuartile, r.Spread.Max})
		quickest += r.Spread.Quickest
	}
	assert.GreaterOrEqual(t, quickest, 30)
	assert.Regexp(t, `Min +Max +Quickest`, quick(t, args...).stdout)
}

func TestNothingWalkable(t *testing.T) {
	const solid = `{"bounds": [0, 0, 4, 4], "colliders": [{"box": [-1, -1, 5, 5]}]`
	for _, text := range []string{
		solid + `}`, solid + `, "trips": [{"from": [1, 1], "to": [2, 2]}]}`, solid + `, "groups": [{"count": 2, "from": [1, 1], "to": [2, 2]}]}`,
	} {
		c := command(t, saved(t, text), "--format", "json", "--out", t.TempDir(), "--size", "400")
		require.Zero(t, c.status, c.stderr)
		assert.NotContains(t, c.stdout, `"reached"`)
		assert.NotEmpty(t, c.report(t).Scenarios[0].Pictures)
	}
}

func TestEveryPlannerObeysTheMover(t *testing.T) {
	// The way lies through the gate and round the pond.
	const world = `"radius": 0.2, "passes": ["gate"], "keepsOff": ["water"],
		"colliders": [{"box": [3, 0, 3.5, 6], "kind": "gate"}], "regions": [{"box": [5, 1, 7, 6], "kind": "water"}], `
	s := measured(t, level(world+across), "--spacing", "0.2", "--planners", "navmesh,navmesh:quick,navmesh:baked,ot,waypoint,astar,flowfield")
	for _, r := range s.Trips[0].Results {
		assert.Equal(t, report.Reached, r.Status, r.Planner)
		assert.False(t, r.Collides, r.Planner)
		assert.Greater(t, r.Travel, 8.8, r.Planner)
	}
	assert.Empty(t, s.Findings)

	wet := quick(t, saved(t, level(world+`"trips": [{"from": [1, 3], "to": [6, 3]}]`)), "--planners", "ot")
	assert.Contains(t, wet.stdout, "Trip 1 ends on ground that the agent keeps off")
}

func TestSlack(t *testing.T) {
	results := measured(t, millYard, "--slack", "0.2", "--spacing", "1").Trips[0].Results
	assert.Equal(t, []string{"ot", "astar:1", "navmesh", "navmesh:quick"}, labels(results))
	assert.LessOrEqual(t, results[3].Excess, 20.0)
	assert.Contains(t, quick(t, "--slack", "0.1", "--planners", "navmesh").stderr, "which --planners leaves out")
}

func TestMemoryCountsTheMeshForEveryPlanner(t *testing.T) {
	built := measured(t, millYard, "--planners", "ot,waypoint,astar:5,flowfield:5").Planners
	for _, planner := range built[1:] {
		assert.Greater(t, planner.Bytes, built[0].Bytes, "%s holds more than the mesh, which is all that ot does", planner.Planner)
	}
}
