package scenario_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/scenario"
)

// content returns a scenario without what only tells of its loading.
func content(s *scenario.Scenario) scenario.Scenario {
	c := *s
	c.Format, c.Files, c.Notes, c.Warnings = "", nil, nil, nil
	*design.Of(&c) = design.Level{}
	c.Maps = nil
	c.Editor, c.Colliders, c.Places = nil, slices.Clone(c.Colliders), slices.Clone(c.Places)
	for i := range c.Colliders {
		c.Colliders[i].Object = scenario.Object{}
	}
	for i := range c.Places {
		c.Places[i].Object = scenario.Object{}
	}
	return c
}

func answers(t *testing.T, s *scenario.Scenario) (paths [][]geom.Vec) {
	world, err := s.World()
	require.NoError(t, err)
	planner, err := navmesh.New(world.Snapshot(), navmesh.Config{Radius: s.Radius})
	require.NoError(t, err)
	for _, trip := range s.Trips {
		query, err := world.Query(trip)
		require.NoError(t, err)
		var path gridless.Path
		require.NoError(t, planner.FindPath(&path, query))
		require.NotEmpty(t, path.Points)
		paths = append(paths, path.Points)
	}
	return paths
}

func TestWrittenScenariosReadBackTheSame(t *testing.T) {
	var all []*scenario.Scenario
	for _, name := range sampleNames {
		all = append(all, samples(t).mustLoad(t, name, scenario.Options{}))
	}
	for _, name := range version1Names {
		all = append(all, version1(t, name))
	}
	for _, s := range all {
		s.Trips = append(s.Trips, scenario.Trip{From: s.Bounds.Min, To: s.Bounds.Max})
		back := mustParse(t, written(t, s), scenario.Options{})
		assert.Equal(t, content(s), content(back), s.Files[0])
		assert.Equal(t, answers(t, s), answers(t, back), s.Files[0])
	}
}

func TestWrittenFileHasOneThingToALine(t *testing.T) {
	s := mustParse(t, `{"name": "<A & B>", "bounds": [0, 0, 9, 9], "colliders": [{"box": [1, 1, 2, 2]}, {"circle": [5, 5, 0.1]}]}`, scenario.Options{})
	assert.Equal(t, `{
  "version": 1,
  "name": "<A & B>",
  "bounds": [0,0,9,9],
  "colliders": [
    {"box":[1,1,2,2]},
    {"circle":[5,5,0.1]}
  ]
}
`, written(t, s))
}

func TestNothingIsWrittenOnAnError(t *testing.T) {
	var out bytes.Buffer
	s := scenario.Scenario{Name: "bad", Trips: []scenario.Trip{{To: geom.V(math.NaN(), 0)}}}
	assert.ErrorContains(t, s.WriteJSON(&out), `writing "bad"`)
	assert.Zero(t, out.Len())
}
