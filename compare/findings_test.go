package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/report"
)

// markColor is that of the rings and tags of findings.
const markColor = 0xB3261E

func level(rest string) string { return `{"name": "level", "bounds": [0, 0, 10, 6], ` + rest + `}` }

const (
	mill    = `"colliders": [{"name": "mill", "box": [4, 1, 6, 5]}], `
	pen     = `"colliders": [{"wall": [[7, 2], [9, 2], [9, 4], [7, 4], [7, 2]]}], `
	doorway = `"colliders": [{"box": [4, 0, 5, 2.8]}, {"box": [4, 3.2, 5, 6]}], `
	across  = `"trips": [{"from": [1, 3], "to": [8, 3]}]`
)

func TestFindings(t *testing.T) {
	for row, c := range []struct {
		kind           report.FindingKind
		planners, text string
		at             report.Point
		says           string
	}{
		{report.BlockedStart, "ot", mill + `"trips": [{"name": "out", "from": [4.5, 3], "to": [1, 1]}]`, report.Point{4.5, 3},
			`Trip "out" starts inside "mill", at (4.5, 3), so it sets out from (4, 3).`},
		{report.BlockedStart, "ot", `"radius": 0.5, "trips": [{"from": [0.2, 3], "to": [5, 3]}]`, report.Point{0.2, 3},
			"Trip 1 starts too near an edge for radius 0.5"},
		{report.BlockedStart, "navmesh", mill + `"groups": [{"name": "mice", "count": 1, "from": [4.5, 3], "to": [1, 3], "speed": 5}]`, report.Point{4.5, 3},
			`Group "mice" starts inside "mill"`},
		{report.BlockedGoal, "ot", `"trips": [{"from": [1, 3], "to": [10.5, 3]}]`, report.Point{10.5, 3},
			"Trip 1 ends outside the bounds, at (10.5, 3). The nearest one can get is (10, 3)."},
		{report.UnreachableGoal, "ot", pen + across, report.Point{8, 3}, "Trip 1 can't reach (8, 3): that ground is cut off from its start."},
		{report.UnreachableGoal, "navmesh", `"regions": [{"box": [4, 0, 5, 6], "cost": 1, "kind": "water"}],
			"trips": [{"from": [1, 3], "to": [8, 3], "forbid": ["water"]}]`, report.Point{8, 3}, "its rules forbid every way there"},
		{report.CutOffGround, "ot", pen + `"trips": [{"from": [1, 3], "to": [5, 3]}]`, report.Point{8, 3},
			"The ground at (8, 3) can't be reached from the start: about 4 square units (6.7% of the level)."},
		{report.GapTooNarrow, "navmesh", `"radius": 0.25, ` + doorway + across, report.Point{4.5, 3},
			"The gap at (4.5, 3) is 0.4 wide, so an agent of radius 0.25 doesn't fit."},
		{report.GapTooNarrow, "navmesh", doorway + `"groups": [{"count": 1, "radius": 0.3, "speed": 5, "from": [1, 3], "to": [8, 3]}]`, report.Point{4.5, 3},
			"so an agent of radius 0.3 doesn't fit. Group 1"},
		{report.GapMissed, "astar:0.2,astar:1", doorway + across, report.Point{4.5, 3},
			"The gap at (4.5, 3) is 0.4 wide, so the grid of spacing 1 misses it"},
		{report.Collision, "astar:1:points-only", `"colliders": [{"wall": [[5, 0], [5, 5]]}], "trips": [{"from": [1.5, 2.5], "to": [8.5, 2.5]}]`,
			report.Point{5, 2.5}, "astar:1:points-only walks through an obstacle at (5, 2.5)."},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			file, out := saved(t, level(c.text)), t.TempDir()
			assert.Contains(t, quick(t, file, "--planners", c.planners).stdout, c.says)

			// Pictures take most of the time, so only a soak draws every row.
			args := []string{file, "--planners", c.planners, "--format", "json", "--out", out, "--size", "500"}
			isDrawn := *soak > 1 || row%5 == 0
			if !isDrawn {
				args = append(args, "--no-images")
			}
			s := command(t, args...).report(t).Scenarios[0]
			i := slices.IndexFunc(s.Findings, func(f report.Finding) bool { return f.Kind == c.kind })
			require.GreaterOrEqual(t, i, 0, "%+v", s.Findings)
			assert.InDeltaSlice(t, c.at[:], s.Findings[i].At[:], 0.01)
			if isDrawn {
				assert.Positive(t, pixelsOf(pictureAt(t, out, s.Pictures[0].File), markColor))
				assert.Contains(t, read(t, out, "index.html"), `class="tag"`)
			}
		})
	}
}

func TestASoundLevelHasNoFindings(t *testing.T) {
	out := t.TempDir()
	c := command(t, saved(t, level(doorway+across)), "--planners", "ot,astar:0.1,navmesh", "--radius", "0.1", "--out", out, "--size", "500")
	assert.NotContains(t, c.stdout, "\nFindings")
	assert.Zero(t, pixelsOf(pictureAt(t, out, "level.png"), markColor))
}

func TestCoarsestSpacing(t *testing.T) {
	file := saved(t, level(doorway+across))
	assert.Contains(t, quick(t, file, "--planners", "astar", "--spacing", "0.1,0.25,1").stdout,
		"For astar, 0.25 is the coarsest spacing tried that reaches every goal within 10% Excess")
	assert.Contains(t, quick(t, file, "--planners", "astar", "--spacing", "0.1,0.25,1", "--good-enough", "0.01").stdout,
		"For astar, none of the spacings tried reaches every goal within 0.01% Excess; the best, 0.1, has up to")
}

func TestStrandedAgents(t *testing.T) {
	c := quick(t, saved(t, level(pen+`"groups": [{"count": 3, "speed": 5, "from": [1, 3], "to": [8, 3], "leave": true}], "duration": 10`)), "--planners", "navmesh")
	assert.Contains(t, c.stdout, "With navmesh, 3 of 3 agents did not arrive; for 3 it finds no way to the goal.")
}

func TestManyFindingsAreCutShort(t *testing.T) {
	file := saved(t, level(mill+`"trips": [`+strings.Repeat(`{"from": [4.5, 3], "to": [1, 1]},`, 8)+`]`))
	brief := quick(t, file, "--planners", "ot").stdout
	assert.Equal(t, 3, strings.Count(brief, "starts inside"))
	assert.Contains(t, brief, "And 5 more")
	assert.Equal(t, 8, strings.Count(quick(t, file, "--planners", "ot", "--rows").stdout, "starts inside"))
}
