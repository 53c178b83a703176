package scenario_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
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
		ends := onlyPart(t, mustParse(t, lineString(coordinates), scenario.Options{})).Points
		assert.InDelta(t, 0, ends[1].Sub(ends[0]).Dist(want), 0.005, coordinates)
	}
	s := samples(t).mustLoad(t, "square.geojson", scenario.Options{})
	assertPoints(t, points(10.002, 60.0005), []geom.Vec{s.View.ToScreen(s.Places[0].At)})
	assert.True(t, spaceOf(t, s).Walkable(s.View.ToGround(geom.V(10.0005, 60.0005))), "the courtyard")
	assert.False(t, spaceOf(t, s).Walkable(s.View.ToGround(geom.V(10.0002, 60.0005))))
}

func TestPositionsThatAreNotDegrees(t *testing.T) {
	s := mustParse(t, lineString("[[0, 0], [640, 480]]"), scenario.Options{})
	assert.Equal(t, points(0, 0, 640, 480), onlyPart(t, s).Points)
	assert.Empty(t, s.Warnings)
	_, err := parse(lineString("[[0, 0], [640, 480]]"), scenario.Options{Coordinates: scenario.LonLat})
	assert.ErrorContains(t, err, "not longitude and latitude")

	s = mustParse(t, lineString("[[0, 0], [20, 12]]"), scenario.Options{})
	assert.Equal(t, points(0, 0, 20, 12), onlyPart(t, s).Points)
	assertWarns(t, s, `set coordinates to "lonlat"`)
	assertWarns(t, mustParse(t, lineString("[[0, 0], [20.12345, 12]]"), scenario.Options{}), `set coordinates to "plane"`)

	s = mustParse(t, lineString(`[[500000, 5400000], [500030, 5400040]], "crs": {"properties": {"name": "EPSG:25832"}}`), scenario.Options{})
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
		s := mustParse(t, `{"type": `+geometry+`}`, scenario.Options{Coordinates: scenario.Plane})
		assert.Equal(t, []scenario.Collider{{Shape: want}}, s.Colliders, geometry)
	}
}

func TestFeaturesAreSelectedByTheirProperties(t *testing.T) {
	for text, want := range map[string][]string{
		"property=building": {"Rådhus"}, "property=floors=3": {"Rådhus"}, "name=RÅDHUS": {"Rådhus"},
		"property=barrier=hedge|highway": {"", ""}, "class=LineString": {"", ""}, "square": {"Rådhus", "", ""},
	} {
		assert.Equal(t, want, colliderNames(samples(t).mustLoad(t, "square.geojson", solid(t, text))), text)
	}
	s := samples(t).with("s.json", `{"level": "square.geojson", "trips": [{"from": "fountain", "to": "#7"}]}`).mustLoad(t, "s.json", scenario.Options{})
	assert.Equal(t, []string{"Rådhus", ""}, colliderNames(s), "the footway is not solid")
	assert.Equal(t, "Rådhus", s.Trips[0].Target)
}

func TestLongNameOfAFeatureIsCutBetweenCharacters(t *testing.T) {
	s := samples(t).edited(t, "square.geojson", "Rådhus", strings.Repeat("塔", 400)).mustLoad(t, "square.geojson", scenario.Options{})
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
		_, err := parse(text, scenario.Options{})
		assert.ErrorContains(t, err, want, text)
	}
	s, err := samples(t).edited(t, "square.geojson", `"features": [`, `"features": [{"type": "Feature", "geometry": null},`).load("square.geojson", scenario.Options{})
	require.NoError(t, err)
	assertWarns(t, s, "no geometry")
}

func feature(properties, geometry string) string {
	return `{"type": "Feature", "properties": {` + properties + `}, "geometry": ` + geometry + `}`
}

func collection(features ...string) string {
	return `{"type": "FeatureCollection", "features": [` + strings.Join(features, ",") + `]}`
}

const park = `{"type": "Polygon", "coordinates": [[[10, 50], [10.0005, 50], [10.001, 50], [10.001, 50.001], [10, 50.001], [10, 50]]]}`

func TestOpenStreetMapTags(t *testing.T) {
	house := feature(`"building": "yes"`, `{"type": "Polygon", "coordinates": [[[10.002, 50], [10.003, 50], [10.003, 50.001]]]}`)
	for want, all := range map[string][]string{
		"open": {
			`"railway": "subway", "layer": "-2"`, `"landuse": "grass", "layer": 1`, `"layer": "1"`, `"barrier": "kerb"`, `"building": "roof"`, `"building": "no"`,
			`"building": "", "barrier": "", "solid": ""`, `"building": "yes", "location": "underground"`, `"building": "yes", "layer": "-1"`,
			`"building": "yes", "min_height": "6 m"`, `"building": "yes", "wall": "no"`, `"natural": "water", "tunnel": "culvert"`,
			`"leisure": "park", "name": "Collision Park"`, `"waterway": "canal", "obstacle": "bridge"`, `"barrier": "wall", "walkable": true`,
		},
		"fenced": {`"barrier": "fence"`, `"barrier": "wall", "wall": "brick", "leisure": "park"`, `"barrier": "yes", "landuse": "forest", "area": "yes"`},
		"filled": {
			`"building": "house", "layer": "1"`, `"barrier": "hedge", "area": "yes"`, `"natural": "water", "layer": "-1"`,
			`"building": "yes", "barrier": "fence"`, `"leisure": "park", "solid": true`, `"building": "yes", "name": "Church Road"`,
		},
	} {
		for _, tags := range all {
			s := mustParse(t, collection(house, feature(tags, park), feature(`"name": "far"`, `{"type": "Point", "coordinates": [9.999, 50.002]}`)), scenario.Options{})
			space, inside, got := spaceOf(t, s), s.View.ToGround(geom.V(10.0005, 50.0005)), "open"
			if !space.Walkable(inside) {
				got = "filled"
			} else if !space.Connected(inside, s.Bounds.Min) {
				got = "fenced"
			}
			assert.Equal(t, want, got, tags)
		}
	}
}

func TestAFencedParkIsGroundWithAGate(t *testing.T) {
	regions, err := scenario.ParseRegionSelectors("property=leisure=park,cost=2")
	require.NoError(t, err)
	for gate, opens := range map[string]bool{`"barrier": "gate"`: true, `"barrier": "gate", "locked": "yes"`: false, `"barrier": "gate", "width": "0.5"`: false} {
		text := collection(feature(`"leisure": "park", "barrier": "fence"`, park), feature(gate, `{"type": "Point", "coordinates": [10.0005, 50]}`))
		for _, options := range []scenario.Options{{Regions: regions}, {Regions: regions, Solid: selectors(t, "property=barrier")}} {
			s := mustParse(t, text, options)
			world, err := s.World()
			require.NoError(t, err)
			space, err := world.Snapshot().Space(0.4)
			require.NoError(t, err)
			inside := s.View.ToGround(geom.V(10.0005, 50.0005))
			assert.Equal(t, 2.0, space.CostAt(inside, nil))
			assert.Equal(t, opens, space.Connected(inside, s.Bounds.Min.Add(geom.V(1, 1))), gate)
		}
	}
}

func TestCoordinateSystemsGiveTrueMetres(t *testing.T) {
	in := func(system, coordinates string) string {
		return lineString(coordinates + `, "crs": {"type": "name", "properties": {"name": "` + system + `"}}`)
	}
	const mercator = "[[1113194.9079, 8399737.8898], [1113306.2274, 8399960.5321]]" // From 10° E, 60° N by a thousandth of each.
	at60 := geom.V(55.800, -111.412)
	for text, want := range map[string]geom.Vec{
		in("urn:ogc:def:crs:EPSG::3857", mercator):                   at60,
		in("EPSG:900913", mercator):                                  at60,
		in("EPSG:3857", "[[20037458.3428, 0], [-20037458.3428, 0]]"): geom.V(100, 0),
		in("EPSG:2263", "[[980000, 190000], [980100, 190000]]"):      geom.V(30.48, 0),
		in("EPSG:4258", "[[10, 60], [10.001, 60.001]]"):              at60,
		lineString("[[-350.0001, 60], [-349.9991, 60.001]]"):         at60,
		lineString("[[-180.0005, 60], [-179.9995, 60.001]]"):         at60,
		lineString("[[10.0001, 60], [370.0011, 60.001]]"):            at60,
		lineString("[[-179.9995, 60], [179.9995, 60.001]]"):          geom.V(-55.8, -111.412),
	} {
		ends := onlyPart(t, mustParse(t, text, scenario.Options{})).Points
		assert.InDelta(t, 0, ends[1].Sub(ends[0]).Dist(want), 0.005, text)
		assert.InDelta(t, 0, min(ends[0].X, ends[1].X), 1e-6, text)
	}
	assert.Equal(t, "longitude 10.000000, latitude 60.001000", mustParse(t, in("EPSG:3857", mercator), scenario.Options{}).Editor.Locate(geom.Vec{}).String())
	assert.InDelta(t, 111270, onlyPart(t, mustParse(t, in("EPSG:4269", "[[0, 0], [1, 0]]"), scenario.Options{})).Points[1].X, 100)
	for _, system := range []string{"EPSG:3395", "EPSG:4087", "ESRI:54009"} {
		_, err := parse(in(system, mercator), scenario.Options{})
		assert.ErrorContains(t, err, `positions in "`+system+`" can't be turned into metres`)
	}
	assertWarns(t, mustParse(t, in("Site grid", mercator), scenario.Options{}), `"Site grid" is not known`)
}

func TestEmptyGeometriesAreLeftOut(t *testing.T) {
	for _, empty := range []string{`"Polygon", "coordinates": [[]]`, `"MultiPolygon", "coordinates": [[[]], []]`, `"Point", "coordinates": []`, `"LineString", "coordinates": null`} {
		s := mustParse(t, collection(feature("", park), "\n"+feature("", `{"type": `+empty+`}`)), scenario.Options{})
		assert.Len(t, s.Colliders, 1)
		assertWarns(t, s, "with no geometry, the first at test:2:1")
	}
	s := mustParse(t, strings.Replace(park, "]]]", "]], []]", 1), scenario.Options{})
	assert.Empty(t, onlyPart(t, s).Holes)
	assertWarns(t, s, "with no geometry")
}

func TestANamedLayerWithoutTagsIsSolidBesideBuildings(t *testing.T) {
	s := mustParse(t, collection(feature(`"building": "yes", "layer": "town"`, park), feature(`"layer": "rocks", "name": "crag"`, park)), scenario.Options{})
	assert.Equal(t, []string{"", "crag"}, colliderNames(s))
}
