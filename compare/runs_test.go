package main

import (
	"image/gif"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
)

var towerGoesUp = level(`"groups": [{"count": 4, "speed": 4, "radius": 0.2, "from": [1, 3], "to": [9, 3], "leave": true}],
	"events": [{"at": 0.3, "add": {"name": "tower", "box": [5, 1.5, 6, 4.5]}}]`)

func TestRuns(t *testing.T) {
	s := measured(t, towerGoesUp, "--planners", "navmesh,flowfield:0.25,swarm:0.75", "--tracks")
	assert.Empty(t, s.Trips)
	require.Len(t, s.Runs, 3)
	for _, run := range s.Runs {
		assert.Equal(t, [2]int{4, 4}, [2]int{run.Agents, run.Arrived}, run.Planner)
		assert.IsNonDecreasing(t, []float64{1.5, run.First, run.Mean, run.Last}, run.Planner)
		assert.LessOrEqual(t, run.Tick, 0.05)
		assert.Greater(t, *run.Closest, -0.04, run.Planner)
		assert.Len(t, run.Tracks, 4)
	}
	assert.Positive(t, s.Runs[0].Replans)
	assert.Empty(t, measured(t, towerGoesUp, "--planners", "navmesh").Runs[0].Tracks)
}

func TestGroupsUseMoversTargetsFormationsAndPriorities(t *testing.T) {
	run := measured(t, level(`"colliders": [{"box": [4, 0, 4.5, 6], "kind": "gate"}, {"name": "mill", "box": [8, 0.5, 9, 1.5]}],
		"passes": ["gate"], "groups": [
			{"count": 3, "speed": 4, "radius": 0.2, "from": [1, 1], "to": "mill", "priority": 1},
			{"count": 3, "speed": 4, "radius": 0.2, "from": [1, 4], "to": [8, 4], "formation": {"shape": "line", "spacing": 1}}]`),
		"--planners", "navmesh", "--tracks").Runs[0]
	require.Equal(t, 6, run.Arrived)
	var line []float64
	for _, track := range run.Tracks {
		end := geom.V(track.Points[len(track.Points)-1][0], track.Points[len(track.Points)-1][1])
		if track.Group == 0 {
			assert.InDelta(t, 0.2, end.Dist(geom.R(8, 0.5, 9, 1.5).Nearest(end)), 0.06)
		} else {
			line = append(line, end.Y)
		}
	}
	assert.InDeltaSlice(t, []float64{3, 4, 5}, slices.Sorted(slices.Values(line)), 0.1)
}

func TestTrialsAndAgents(t *testing.T) {
	args := []string{"--planners", "navmesh", "--trials", "3", "--agents", "7"}
	run := measured(t, towerGoesUp, args...).Runs[0]
	require.Len(t, run.Trials, 3)
	assert.Equal(t, 7, run.Arrived)
	assert.InDelta(t, (run.Trials[0].Mean+run.Trials[1].Mean+run.Trials[2].Mean)/3, run.Mean, 1e-9)
	assert.NotEqual(t, run.Trials[0].Mean, run.Trials[1].Mean)
	assert.Equal(t, run.Mean, measured(t, towerGoesUp, args...).Runs[0].Mean)
}

func TestRunsInEveryFormat(t *testing.T) {
	for format, says := range map[string]string{"table": "4/4", "markdown": "| **navmesh** | 4/4 |", "csv": ",4,4,"} {
		assert.Contains(t, quick(t, saved(t, towerGoesUp), "--planners", "navmesh", "--format", format).stdout, says)
	}
}

func TestAMultiAgentBenchmarkRunsAsASwarm(t *testing.T) {
	folder := t.TempDir()
	save(t, folder, "room.map", "type octile\nheight 3\nwidth 5\nmap\n.....\n.@@@.\n.....\n")
	file := save(t, folder, "room.scen", "version 1\n"+
		"0\troom.map\t5\t3\t0\t0\t4\t0\t4\n0\troom.map\t5\t3\t4\t0\t1\t0\t3\n0\troom.map\t5\t3\t0\t2\t4\t2\t4\n")
	run := reportOf(t, file, "--agents", "2").Scenarios[0].Runs[0]
	assert.Equal(t, "swarm:1", run.Planner)
	assert.Equal(t, 2, run.Arrived)
	assert.Equal(t, 7, run.LowerBound)
	assert.Greater(t, run.SumOfCosts, run.LowerBound)

	alone := reportOf(t, file, "--planners", "astar:1").Scenarios[0]
	assert.Empty(t, alone.Runs)
	assert.Len(t, alone.Trips, 3)
}

func TestPicturesOfRuns(t *testing.T) {
	out := t.TempDir()
	c := command(t, saved(t, towerGoesUp), "--planners", "navmesh,astar:0.00001", "--gif", "--out", out, "--size", "400")
	require.Zero(t, c.status, c.stderr)
	assert.Contains(t, c.stderr, "astar:0.00001 can't move the agents")
	assert.Equal(t, []string{"index.html", "level.congestion.png", "level.gif", "level.tracks.png", "results.csv"}, filesIn(t, out))
	animation, err := gif.DecodeAll(strings.NewReader(read(t, out, "level.gif")))
	require.NoError(t, err)
	assert.Greater(t, len(animation.Image), 20)
	assert.Equal(t, 400, animation.Config.Width)
}
