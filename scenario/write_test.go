package scenario

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

// content returns a scenario without what only tells of its loading.
func content(s *Scenario) Scenario {
	c := *s
	c.Format, c.Files, c.carrier, c.Notes, c.Warnings = "", nil, carrier{}, nil, nil
	c.Maps = nil
	c.Editor, c.Colliders, c.Places = nil, slices.Clone(c.Colliders), slices.Clone(c.Places)
	for i := range c.Colliders {
		c.Colliders[i].Object = Object{}
	}
	for i := range c.Places {
		c.Places[i].Object = Object{}
	}
	return c
}

func answers(t *testing.T, s *Scenario) (paths [][]geom.Vec) {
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
	var all []*Scenario
	for _, name := range sampleNames {
		all = append(all, samples(t).mustLoad(t, name, Options{}))
	}
	for _, name := range version1Names {
		all = append(all, version1(t, name))
	}
	for _, s := range all {
		s.Trips = append(s.Trips, Trip{From: s.Bounds.Min, To: s.Bounds.Max})
		back := mustParse(t, written(t, s), Options{})
		assert.Equal(t, content(s), content(back), s.Files[0])
		assert.Equal(t, answers(t, s), answers(t, back), s.Files[0])
	}
}

func TestWrittenFileHasOneThingToALine(t *testing.T) {
	s := mustParse(t, `{"name": "<A & B>", "bounds": [0, 0, 9, 9], "colliders": [{"box": [1, 1, 2, 2]}, {"circle": [5, 5, 0.1]}]}`, Options{})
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
	s := Scenario{Name: "bad", Trips: []Trip{{To: geom.V(math.NaN(), 0)}}}
	assert.ErrorContains(t, s.WriteJSON(&out), `writing "bad"`)
	assert.Zero(t, out.Len())
}
