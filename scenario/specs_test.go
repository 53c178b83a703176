package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

func TestTheTagsOfARelationAreNotItsMembers(t *testing.T) {
	const garden = `{"type": "Feature", "id": "way/2", "properties": %s,
		"geometry": {"type": "Polygon", "coordinates": [[[10, 0], [10.0008, 0], [10.0008, 0.0008], [10, 0]]]}}`
	for properties, solids := range map[string]int{
		`{"leisure": "garden", "@relations": [{"role": "inner", "reltags": {"building": "yes"}}]}`:      0,
		`{"tags": {"leisure": "garden"}, "relations": [{"reltags": {"building": "yes"}}]}`:              0,
		`{"tags": {"building": "yes"}, "relations": [{"reltags": {"type": "site", "building": "no"}}]}`: 1,
	} {
		assert.Len(t, mustParse(t, fmt.Sprintf(garden, properties), scenario.Options{}).Colliders, solids, properties)
	}
}

func TestASystemOnAGeometryOrWithAHeight(t *testing.T) {
	const points = `{"type": "FeatureCollection", "features": [
		{"type": "Feature", "properties": {"name": "A"}, "geometry": {"type": "Point", "coordinates": [1113194.9, 8399737.9], "crs": %q}},
		{"type": "Feature", "properties": {"name": "B"}, "crs": %q, "geometry": {"type": "Point", "coordinates": [1113306.2, 8399737.9]}}]}`
	for _, system := range []string{
		"EPSG:3857", "EPSG:3857+5703", "urn:ogc:def:crs,crs:EPSG::3857,crs:EPSG::5703",
		"http://www.opengis.net/def/crs-compound?1=http://www.opengis.net/def/crs/EPSG/0/3857&2=http://www.opengis.net/def/crs/EPSG/0/5703",
	} {
		s := mustParse(t, fmt.Sprintf(points, system, system), scenario.Options{})
		assert.InDelta(t, 55.8, s.Places[0].At.Dist(s.Places[1].At), 0.3, system)
	}
	_, err := files{"m.json": fmt.Sprintf(points, "EPSG:3857", "EPSG:32633")}.load("m.json", scenario.Options{})
	assert.ErrorContains(t, err, "export all in one")
}

func TestAPropertyOfZeroIsOff(t *testing.T) {
	for value, solids := range map[string]int{"0": 1, "0.0": 1, `"0"`: 1, "2": 2} {
		const line = `{"type": "Feature", "properties": {"blocks": %s}, "geometry": {"type": "LineString", "coordinates": [[1000, 0], [1010, 10]]}}`
		text := fmt.Sprintf(`{"type": "FeatureCollection", "features": [`+line+`,`+line+`]}`, "1", value)
		assert.Len(t, mustParse(t, text, solid(t, "property=blocks")).Colliders, solids, value)
	}
}

func TestLDtkCellsEndWithTheirLevel(t *testing.T) {
	s := mustParse(t, `{"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {}, "levels": [{"identifier": "A", "pxWid": 40, "pxHei": 8, "layerInstances": [
		{"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 16, "intGridCsv": [0, 0, 1]}]}]}`, scenario.Options{})
	assert.Equal(t, geom.R(2, 0, 2.5, 0.5), s.Colliders[0].Shape.Bounds())

	_, err := files{"data.json": `{"identifier": "A", "neighbourLevels": [], "layers": []}`}.load("data.json", scenario.Options{})
	assert.ErrorIs(t, err, scenario.ErrNotScenario)
}

func TestAPatternPassesOverSidecars(t *testing.T) {
	s := files{
		"w/a.world":   `{"type": "world", "patterns": [{"regexp": "r_(\\d+)_(\\d+)\\.tmx"}]}`,
		"w/r_0_0.tmx": tmx(""), "w/r_0_0.tmx.meta": "guid: 1", "w/r_0_0.tmx~": "<", "w/._r_0_0.tmx": "\x00\x05",
	}.mustLoad(t, "w/a.world", scenario.Options{})
	assert.Equal(t, []string{"w/a.world", "w/r_0_0.tmx"}, s.Files)
	assert.Contains(t, design.Of(s).Watched, "w", "a new map is noticed")
}

func TestABenchmarksMapInASubfolder(t *testing.T) {
	for _, name := range []string{"maps/dao/open.map", "dao/open.map", "open.map"} {
		s := files{"open.scen": "version 1\n0\tmaps/dao/open.map\t2\t1\t0\t0\t1\t0\t1\n", name: "type octile\nheight 1\nwidth 2\nmap\n..\n"}.mustLoad(t, "open.scen", scenario.Options{})
		require.Equal(t, name, s.Files[1])
	}
}

func TestElementsThatAreLeftOutCountToo(t *testing.T) {
	onlyInASoak(t)
	_, err := files{"m.tmx": tmx("<editorsettings>" + strings.Repeat("<a/>", 2_000_001) + "</editorsettings>")}.load("m.tmx", scenario.Options{})
	assert.ErrorContains(t, err, "limit of 2000000 XML elements")
}
