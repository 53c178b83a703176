package scenario_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

const yardMap, yardScen = "yard.map", "yard.map.scen"

func TestScenFindsItsMapBesideIt(t *testing.T) {
	s := samples(t).mustLoad(t, yardScen, scenario.Options{})
	assert.Equal(t, "yard", s.Name)
	assert.Equal(t, "...... .###.. ...#.. ....#.", sketch(t, s))
	assert.Len(t, s.Trips, 3)
	assert.Equal(t, scenario.Trip{From: geom.V(5.5, 0.5), To: geom.V(4.5, 2.5), GridLength: 2.41421356}, s.Trips[2])
	assert.False(t, spaceOf(t, s).Clear(geom.V(3.5, 3.5), geom.V(4.5, 2.5)), "between cells that meet at a corner")
	assert.False(t, design.Of(s).MultiAgent)
}

func TestRandomMapsKeepEveryCell(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		text := randomMap(rng, 1+rng.IntN(12), 1+rng.IntN(12), rng.Float64())
		_, rows, _ := strings.Cut(strings.TrimSpace(text), "map\n")
		require.Equal(t, strings.NewReplacer("\n", " ", "@", "#").Replace(rows), sketch(t, mustParse(t, text, scenario.Options{})))
	}
}

func TestMultiAgentScenIsKnown(t *testing.T) {
	s := samples(t).with(yardScen, "version 1\n1 yard.map 6 4 0 0 5 3 7.4\n0 yard.map 6 4 1 0 2 0 1").mustLoad(t, yardScen, scenario.Options{})
	assert.True(t, design.Of(s).MultiAgent)

}

func TestMovingAIFaults(t *testing.T) {
	for want, edit := range map[string][3]string{
		`yard.map:6:4: unknown cell 'X'`:                     {yardMap, "@T", "@X"},
		"yard.map:6:1: this row has 5 cells":                 {yardMap, "@T", "@"},
		"ends after 4 of its 5 rows":                         {yardMap, "height 4", "height 5"},
		"more rows than its height":                          {yardMap, "height 4", "height 3"},
		`must come before "map"`:                             {yardMap, "width 6\n", ""},
		`starts with the lines "type"`:                       {yardMap, "map\n", ""},
		`can't read "court.map"`:                             {yardScen, "yard", "court"},
		"yard.map.scen:3:1: this row is on the map":          {yardScen, "1\tmaps/yard", "1\tcourt"},
		"is for a map of 7 × 4 cells":                        {yardScen, "6\t4", "7\t4"},
		"the cell (6, 3) is outside":                         {yardScen, "5\t3", "6\t3"},
		"a row needs 9 columns":                              {yardScen, "\t7.41421356", ""},
		`a point for decimals and no comma, but has "7,414"`: {yardScen, "7.41421356", "7,414"},
	} {
		_, err := samples(t).edited(t, edit[0], edit[1], edit[2]).load(yardScen, scenario.Options{})
		assert.ErrorContains(t, err, want)
	}
	_, err := parse("version 1\n", scenario.Options{})
	assert.ErrorContains(t, err, "has no trips")
}

func TestScenOfSevenColumns(t *testing.T) {
	want := samples(t).mustLoad(t, yardScen, scenario.Options{}).Trips
	short := samples(t).edited(t, yardScen, "\t6\t4", "").edited(t, yardScen, "version 1\n", "")[yardScen]
	for _, separator := range []string{"\t", " ", ",", ";"} {
		assert.Equal(t, want, samples(t).with(yardScen, strings.ReplaceAll(short, "\t", separator)).mustLoad(t, yardScen, scenario.Options{}).Trips)
	}
	_, err := samples(t).with(yardScen, short+"2 yard.map 1 1 2\n").load(yardScen, scenario.Options{})
	assert.ErrorContains(t, err, "a row needs 7 columns")
}
