package scenario_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

var version1Names = []string{"everything.json", "tiled.json", "ldtk.json", "geojson.json", "movers.json", "mask.json", "decks.json", "game.json", "orders.json"}

func version1(t testing.TB, name string) *scenario.Scenario {
	s, err := scenario.LoadFile("testdata/version1/"+name, scenario.Options{})
	require.NoError(t, err)
	assert.Empty(t, s.Warnings)
	return s
}

func box(x0, y0, x1, y1 float64) collider.Shape { return collider.Box(geom.R(x0, y0, x1, y1)) }

func TestVersion1KeepsItsMeaning(t *testing.T) {
	v := geom.V
	want := &scenario.Scenario{
		Name: "Everything", Description: "Each key of a scenario.", Bounds: geom.R(0, 0, 40, 20),
		View: scenario.View{Isometric: true, Tile: v(64, 32), Origin: v(640, 0)}, Radius: 0.25,
		Floor: []collider.Shape{box(0, 0, 40, 18)},
		Colliders: []scenario.Collider{
			{Name: "keep", Shape: collider.Polygon(points(2, 2, 8, 2, 8, 8, 2, 8), points(4, 4, 6, 4, 6, 6, 4, 6))},
			{Name: "mill", Shape: collider.Polygon(points(13, 1, 13, 5, 11, 5, 11, 1))},
			{Name: "", Shape: collider.Circle(v(18, 4), 1.5)},
			{Name: "fence", Shape: collider.Wall(points(22, 0, 22, 6, 26, 6), 0.5)},
			{Name: "arch", Shape: collider.Union(box(30, 2, 31, 3), collider.Circle(v(34, 2.5), 0.5))},
		},
		Regions: []scenario.Region{
			{Name: "mud", Region: collider.Region{Shape: box(0, 10, 10, 14), Cost: 3, Kind: "soft"}},
			{Name: "", Region: collider.Region{Shape: collider.Wall(points(0, 12, 40, 12), 1), Cost: 1, Kind: "road"}},
		},
		Links: []scenario.Link{
			{Name: "tunnel", Link: collider.Link{From: v(1, 1), To: v(5, 5), Free: true, OneWay: true, Kind: "secret"}},
			{Name: "", Link: collider.Link{From: v(20, 9), To: v(24, 9)}},
		},
		Places: []scenario.Place{{Name: "well", At: v(5, 5)}, {Name: "camp", At: v(36, 16)}},
		Waypoints: &scenario.Graph{
			Nodes: []scenario.Node{
				{Name: "west", At: v(1, 16), Shape: new(box(0, 15, 2, 17)), Cost: 2, Boundary: points(2, 16), Estimate: new(35.0)},
				{Name: "ford", At: v(18, 16), Cost: 1, Boundary: points(2, 16), Disabled: true},
				{At: v(36, 16), Cost: 1},
			},
			Edges: []scenario.Edge{{From: 1, To: 2, Cost: 7, OneWay: true}},
		},
		Trips: []scenario.Trip{
			{
				Name: "to work", From: v(1, 16), To: v(12, 3), Target: "mill",
				Rules: &collider.Rules{
					Costs: map[collider.Kind]float64{"soft": 1.5}, Forbid: []collider.Kind{"secret"}, Only: []collider.Kind{collider.Ground, "soft", "road"},
				},
				Expect: scenario.Expectation{Status: "reached", MaxTravel: new(30.0), MaxCost: new(40.0), MaxExcess: new(0.0), Planners: []string{"navmesh"}},
			},
			{From: v(0.5, 0.5), To: v(9.5, 0.5), GridLength: 9},
		},
		Groups: []scenario.Group{
			{Name: "herd", Count: 12, From: v(4, 16), To: v(36, 16), Speed: 3, Radius: 0.2, At: 1.5, Leave: true},
			{Count: 1, From: v(30, 9), To: v(3, 9), Speed: 1, Radius: 0.25},
		},
		Events: []scenario.Event{
			{At: 2, Add: &scenario.Collider{Name: "tower", Shape: box(19, 14, 21, 16)}},
			{At: 3, AddRegion: &scenario.Region{Name: "flood", Region: collider.Region{Shape: collider.Circle(v(28, 14), 2), Cost: 5}}},
			{At: 3, AddLink: &scenario.Link{Name: "plank", Link: collider.Link{From: v(25, 14), To: v(31, 14), Cost: 4}}},
			{At: 5, Move: "tower", By: v(0, -1)},
			{At: 9, Remove: "tower"},
		},
		Duration: 60, Format: scenario.JSON, Files: []string{"testdata/version1/everything.json"},
	}
	got := version1(t, "everything.json")
	*design.Of(want) = *design.Of(got)
	assert.Equal(t, want, got)
}

func TestVersion1LevelsKeepTheirMeaning(t *testing.T) {
	town := version1(t, "tiled.json")
	assert.Equal(t, "........ ...##.## ...##.## ........ .#...... ..#....#", sketch(t, town))
	assert.Equal(t, []string{"", "", "mill", "well", "cart"}, colliderNames(town))
	assert.Equal(t, []scenario.Region{{Name: "lane", Region: collider.Region{Shape: box(0, 3, 8, 4), Cost: 0.5, Kind: "road"}}}, town.Regions)
	assert.Equal(t, []scenario.Trip{
		{From: geom.V(0.5, 2.5), To: geom.V(4, 2), Target: "mill"},
		{From: geom.V(5.5, 1.5), To: geom.V(1.5, 1), Target: "well"},
	}, town.Trips)
	assert.Equal(t, scenario.View{true, geom.V(64, 32), geom.V(192, 0)}, town.View)

	assert.Equal(t, "... .#. ..#", sketch(t, version1(t, "ldtk.json")))
	assert.Equal(t, points(10.0015, 60.0002, 10.0015, 60.0012), onlyPart(t, version1(t, "geojson.json")).Points)
}

func TestOtherVersionsAreRefused(t *testing.T) {
	const later = "reads version 1; update gridless"
	for text, want := range map[string]string{
		`{"teleports": [], "version": 2}`: "test:1:30: this file is of format version 2, and this release of gridless " + later,
		`{"Version": "1.5"}`:              later,
		`{"version": 0}`:                  `there is no format version 0; write "version": 1`,
		`{"version": "next"}`:             `"version" needs a number`,
	} {
		_, err := parse(text, scenario.Options{})
		assert.ErrorContains(t, err, want)
	}
}
