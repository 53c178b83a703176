package scenario

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

func lineString(coordinates string) string {
	return `{"type": "LineString", "coordinates": ` + coordinates + `}`
}

func TestDegreesBecomeMetresWithNorthUp(t *testing.T) {
	// The lengths of a thousandth of a degree are from the usual tables for WGS 84.
	for coordinates, want := range map[string]geom.Vec{
		"[[10, 60], [10.001, 60.001]]":           geom.V(55.800, -111.412),
		"[[-70, -45], [-70.001, -45.001]]":       geom.V(-78.847, 111.132),
		"[[179.9995, 0], [-179.9995, 0.001, 7]]": geom.V(111.320, -110.574),
	} {
		ends := onlyPart(t, mustParse(t, lineString(coordinates), Options{})).Points
		assert.InDelta(t, 0, ends[1].Sub(ends[0]).Dist(want), 0.005, coordinates)
	}
	s := samples(t).mustLoad(t, "square.geojson", Options{})
	assertPoints(t, points(10.002, 60.0005), []geom.Vec{s.View.ToScreen(s.Places[0].At)})
	assert.True(t, spaceOf(t, s).Walkable(s.View.ToGround(geom.V(10.0005, 60.0005))), "the courtyard")
	assert.False(t, spaceOf(t, s).Walkable(s.View.ToGround(geom.V(10.0002, 60.0005))))
}

func TestPositionsThatAreNotDegrees(t *testing.T) {
	s := mustParse(t, lineString("[[0, 0], [640, 480]]"), Options{})
	assert.Equal(t, points(0, 0, 640, 480), onlyPart(t, s).Points)
	assert.Empty(t, s.Warnings)
	_, err := parse(lineString("[[0, 0], [640, 480]]"), Options{Coordinates: LonLat})
	assert.ErrorContains(t, err, "not longitude and latitude")

	s = mustParse(t, lineString("[[0, 0], [20, 12]]"), Options{})
	assert.Equal(t, points(0, 0, 20, 12), onlyPart(t, s).Points)
	assertWarns(t, s, `set coordinates to "lonlat"`)
	assertWarns(t, mustParse(t, lineString("[[0, 0], [20.12345, 12]]"), Options{}), `set coordinates to "plane"`)

	s = mustParse(t, lineString(`[[500000, 5400000], [500030, 5400040]], "crs": {"properties": {"name": "EPSG:25832"}}`), Options{})
	assert.Equal(t, points(0, 40, 30, 0), onlyPart(t, s).Points)
}

func TestEveryKindOfGeometry(t *testing.T) {
	const ring, line = "[[0, 0], [4, 0], [0, 4]]", "[[5, 5], [6, 7]]"
	area, wall := collider.Polygon(points(0, 0, 4, 0, 0, 4)), collider.Wall(points(5, 5, 6, 7), 0)
	for geometry, want := range map[string]collider.Shape{
		`"Polygon", "coordinates": [` + ring + `]`:                                                                            area,
		`"MultiPolygon", "coordinates": [[` + ring + `], [` + ring + `]]`:                                                     collider.Union(area, area),
		`"MultiLineString", "coordinates": [` + line + `, ` + line + `]`:                                                      collider.Union(wall, wall),
		`"Feature", "properties": null, "geometry": ` + lineString(line):                                                      wall,
		`"GeometryCollection", "geometries": [{"type": "MultiPoint", "coordinates": ` + line + `}, ` + lineString(line) + `]`: wall,
	} {
		s := mustParse(t, `{"type": `+geometry+`}`, Options{Coordinates: Plane})
		assert.Equal(t, []Collider{{Shape: want}}, s.Colliders, geometry)
	}
}

func TestFeaturesAreSelectedByTheirProperties(t *testing.T) {
	for text, want := range map[string][]string{
		"property=building": {"Rådhus"}, "property=floors=3": {"Rådhus"}, "name=RÅDHUS": {"Rådhus"},
		"property=barrier=hedge|highway": {"", ""}, "class=LineString": {"", ""}, "square": {"Rådhus", "", ""},
	} {
		assert.Equal(t, want, colliderNames(samples(t).mustLoad(t, "square.geojson", solid(t, text))), text)
	}
	s := samples(t).with("s.json", `{"level": "square.geojson", "trips": [{"from": "fountain", "to": "#7"}]}`).mustLoad(t, "s.json", Options{})
	assert.Equal(t, []string{"Rådhus", ""}, colliderNames(s), "the footway is not solid")
	assert.Equal(t, "Rådhus", s.Trips[0].Target)
}

func TestLongNameOfAFeatureIsCutBetweenCharacters(t *testing.T) {
	s := samples(t).edited(t, "square.geojson", "Rådhus", strings.Repeat("塔", 400)).mustLoad(t, "square.geojson", Options{})
	assert.Equal(t, strings.Repeat("塔", 333), s.Colliders[0].Name)
}

func TestGeoJSONFaults(t *testing.T) {
	for text, want := range map[string]string{
		lineString("[[], [1, 1]]"):                              "test:1:40: a position needs two numbers",
		lineString("[[0, null], [1, 1]]"):                       "needs a number",
		lineString("[[1, 1]]"):                                  "at least 2 positions",
		`{"type": "Polygon", "coordinates": [[0, 0], [1, 1]]}`:  "needs a list",
		`{"type": "Polygon"}`:                                   `"coordinates" needs a list`,
		`{"type": "FeatureCollection", "features": [null]}`:     "holds no geometry",
		`{"type": "Feature", "geometry": {"type": "Polygone"}}`: `did you mean "Polygon"?`,
	} {
		_, err := parse(text, Options{})
		assert.ErrorContains(t, err, want, text)
	}
	s, err := samples(t).edited(t, "square.geojson", `"features": [`, `"features": [{"type": "Feature", "geometry": null},`).load("square.geojson", Options{})
	require.NoError(t, err)
	assertWarns(t, s, "no geometry")
}
