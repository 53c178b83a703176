package main

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/scenario"
	"github.com/gridless/gridless/testdata"
)

func holdsStudy1Orderings(t *testing.T, number int, s *report.Scenario) {
	t.Helper()
	results := s.Trips[0].Results
	require.Equal(t, []string{"ot", "astar:0.1", "astar:0.2", "astar:0.3", "navmesh"}, labels(results))
	ot, grids, navmesh := results[0], results[1:4], results[4]
	for _, r := range results {
		assert.Equal(t, report.Reached, r.Status, "%s, %s", s.Name, r.Planner)
		assert.False(t, r.Collides, "%s, %s", s.Name, r.Planner)
		assert.LessOrEqual(t, r.Difference, navmesh.Difference+s.Tolerance(), "%s, %s", s.Name, r.Planner)
	}
	switch number {
	case 1, 3:
		for _, grid := range grids {
			assert.Greater(t, ot.Difference, grid.Difference+0.05, "%s, %s", s.Name, grid.Planner)
		}
	case 4, 5, 6, 7:
		assert.Greater(t, grids[0].Difference, ot.Difference+0.05, s.Name)
	}
}

func TestStudy1(t *testing.T) {
	actual := []float64{2.747102, 6.817501, 5.845109, 15.12298, 7.84419, 3.158496, 18.41779}
	obstacles := []int{0, 13, 4, 4, 1, 1, 6}
	scenarios := reportOf(t).Scenarios
	require.Len(t, scenarios, 7)
	for i, s := range scenarios {
		loaded, err := scenario.Load(testdata.Studies, s.File, scenario.Options{})
		require.NoError(t, err)
		assert.Len(t, loaded.Colliders, obstacles[i]+1, "%s: the obstacles and the destination", s.Name)
		assert.NotEmpty(t, s.Trips[0].Target, s.Name)
		assert.InDelta(t, actual[i], s.Trips[0].Actual, 1e-6, s.Name)
		holdsStudy1Orderings(t, i+1, s)
	}
}

// The orderings are no accident of where the grids' nodes fall.
func TestStudy1WithTheGridsShifted(t *testing.T) {
	onlyInASoak(t)
	names, err := fs.Glob(testdata.Studies, "study1-*.json")
	require.NoError(t, err)
	for i, name := range names {
		text, err := fs.ReadFile(testdata.Studies, name)
		require.NoError(t, err)
		for _, shift := range [][2]float64{{0.03, 0.11}, {0.07, 0.02}, {0.16, 0.25}, {0.24, 0.18}} {
			var file map[string]any
			require.NoError(t, json.Unmarshal(text, &file))
			bounds := file["bounds"].([]any)
			bounds[0], bounds[1] = -shift[0], -shift[1]
			shifted, err := json.Marshal(file)
			require.NoError(t, err)
			holdsStudy1Orderings(t, i+1, measured(t, string(shifted)))
		}
	}
}

func TestTightGapIsNamed(t *testing.T) {
	c := quick(t)
	assert.Equal(t, 7, strings.Count(c.stdout, "Difference  Excess"))
	assert.Contains(t, c.stdout, "The gap at (3.7, 3.9) is 0.07 wide, so no grid of spacing 0.1, 0.2 or 0.3 finds it")

	finer := reportOf(t, "--planners", "astar:0.04").Scenarios[2]
	assert.Less(t, finer.Trips[0].Results[0].Excess, 15.0, "the spacing that the finding names does find the gap")
}

func TestStudy2(t *testing.T) {
	scenarios := reportOf(t, "--study", "2").Scenarios
	require.Len(t, scenarios, 8)
	longer := map[string]bool{}
	for _, s := range scenarios {
		results := s.Trips[0].Results
		require.Equal(t, []string{"bfs:1", "dfs:1", "dijkstra:1", "astar:1", "greedy:1"}, labels(results))
		dijkstra, astar, greedy := results[2], results[3], results[4]
		assert.InDelta(t, dijkstra.Travel, astar.Travel, 1e-9, s.Name)
		assert.Less(t, astar.Expanded, dijkstra.Expanded, s.Name)
		assert.LessOrEqual(t, greedy.Expanded, astar.Expanded, s.Name)
		for _, r := range results {
			assert.Equal(t, report.Reached, r.Status)
			assert.GreaterOrEqual(t, r.Travel, astar.Travel-1e-9)
			longer[r.Planner] = longer[r.Planner] || r.Travel > astar.Travel+1e-6
		}
	}
	assert.True(t, longer["dfs:1"] && longer["greedy:1"], "%v", longer)
}

func TestStudy5MeetsItsExpectations(t *testing.T) {
	s := reportOf(t, "--study", "5").Scenarios[0]
	assert.Positive(t, s.Checked)
	assert.Equal(t, []string{"waypoint", "navmesh"}, labels(s.Trips[0].Results))
}

func TestStudy3(t *testing.T) {
	runs := reportOf(t, "--study", "3", "--tracks").Scenarios[0].Runs
	require.Len(t, runs, 3)
	for _, run := range runs {
		assert.Equal(t, 3, run.Arrived, run.Planner)
		assert.LessOrEqual(t, run.Last, 18.01, run.Planner)
		for _, track := range run.Tracks {
			for i, p := range track.Points[1:] {
				before := track.Points[i]
				require.True(t, p[0] == before[0] || p[1] == before[1], "%s moves on a diagonal at %v", run.Planner, p)
			}
		}
	}
}

func TestStudy4(t *testing.T) {
	onlyInASoak(t)
	scenarios := reportOf(t, "--study", "4").Scenarios
	require.Len(t, scenarios, 3)
	for i, s := range scenarios {
		for _, run := range s.Runs {
			assert.Len(t, run.Trials, 10)
			assert.Equal(t, 10, run.Arrived, "%s, %s", s.Name, run.Planner)
			assert.Less(t, run.Mean, 1.02*s.Runs[0].Mean, "%s: the field leads %s by over 2%%", s.Name, run.Planner)
			assert.Greater(t, run.Mean, 0.98*s.Runs[0].Mean, "%s: %s leads the field by over 2%%", s.Name, run.Planner)
			assert.Equal(t, i == 2, run.Replans >= 10, "%s, %s", s.Name, run.Planner)
		}
		assert.InEpsilon(t, s.Runs[0].Mean, s.Runs[1].Mean, 0.02, "%s: A* against the field", s.Name)
	}
}
