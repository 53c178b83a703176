package scenario_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/scenario"
)

// fuzzFile puts any text in the place of one sample, and loads another or the same.
func fuzzFile(f *testing.F, replaced, loaded string, seeds ...string) {
	folder := samples(f).with("tiles.png", tilesPNG(f)).with("classes.tmx", classesMap).with("painted.json", version1Text(f, "mask.json"))
	for _, seed := range append(seeds, folder[replaced]) {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, takeAll bool) {
		var options scenario.Options
		if takeAll {
			options = allSolid
		}
		s, err := maps.Clone(folder).with(replaced, text).load(loaded, options)
		if err != nil {
			requirePrintable(t, err.Error())
		} else {
			requireUsable(t, s)
			requireDrawable(t, s)
		}
	})
}

func requireDrawable(t *testing.T, s *scenario.Scenario) {
	if s.Editor == nil {
		return
	}
	requirePrintable(t, s.Editor.Locate(s.Bounds.Center()).String())
	art, err := s.Editor.Art()
	if err != nil {
		requirePrintable(t, err.Error())
		return
	}
	requirePrintable(t, art.Notes...)
	_, err = art.Draw(art.Bounds.Grow(1), 24, 16)
	require.NoError(t, err)
}

func requirePrintable(t *testing.T, messages ...string) {
	for _, message := range messages {
		require.False(t, strings.ContainsFunc(message, unicode.IsControl) || strings.Contains(message, "%!(EXTRA"), "%q", message)
	}
}

// requireUsable checks all that is promised of a scenario that has loaded.
func requireUsable(t *testing.T, s *scenario.Scenario) {
	requirePrintable(t, s.Notes...)
	requirePrintable(t, s.Warnings...)
	world, err := s.World()
	require.NoError(t, err)
	for _, trip := range s.Trips {
		_, err := world.Query(trip)
		require.NoError(t, err)
	}
	for _, event := range s.Events {
		require.NoError(t, world.Apply(event))
	}
	text := written(t, s)
	back, err := parse(text, scenario.Options{})
	if err != nil { // A margin or a projection may have taken a number just past its limit.
		require.ErrorContains(t, err, "limit of ±1e15")
		return
	}
	require.Equal(t, text, written(t, back))
}

func FuzzScenario(f *testing.F) {
	var seeds []string
	for _, name := range version1Names {
		seeds = append(seeds, version1Text(f, name))
	}
	fuzzFile(f, "river.json", "river.json", seeds...)
}

func FuzzTMX(f *testing.F) {
	seeds := append(everyEncoding(f), market, `<map orientation="hexagonal" infinite="1" tilewidth="14" tileheight="12" hexsidelength="6">
		<layer><data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,0,1,1</chunk></data></layer>
		<objectgroup><object width="9" height="4" rotation="30"><capsule/></object></objectgroup></map>`)
	names, err := filepath.Glob("testdata/geometry/*.tmx")
	require.NoError(f, err)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(f, err)
		seeds = append(seeds, string(data))
	}
	fuzzFile(f, "town.tmx", "town.tmx", seeds...)
}

func FuzzTileset(f *testing.F) { fuzzFile(f, "town.tsx", "town.tmx") }
func FuzzTMJ(f *testing.F)     { fuzzFile(f, "town.tmj", "town.tmj", tmjWithData(`"data": [1, 2]`)) }
func FuzzLDtk(f *testing.F)    { fuzzFile(f, keep, keep) }
func FuzzMap(f *testing.F)     { fuzzFile(f, yardMap, yardMap) }
func FuzzScen(f *testing.F)    { fuzzFile(f, yardScen, yardScen, "0 yard.map 0 0 5 0 5") }

func FuzzWorld(f *testing.F)   { fuzzFile(f, "all.world", "all.world", patternWorld, listedWorld) }
func FuzzProject(f *testing.F) { fuzzFile(f, "game.tiled-project", "classes.tmx", project) }
func FuzzTerrain(f *testing.F) {
	fuzzFile(f, "m.tmx", "m.tmx", shore(wangSet, 1, 2), shore(oldTerrain, 1, 2), shore(oldWangSet, 1, 2))
}
func FuzzTiledArt(f *testing.F) {
	fuzzFile(f, "m.tmx", "m.tmx", artMap(`orientation="oblique" skewx="1"`, richLayers))
}
func FuzzLDtkArt(f *testing.F) { fuzzFile(f, keep, keep, artRoom) }
func FuzzImage(f *testing.F)   { fuzzFile(f, "isle.png", "painted.json") }

// A PNG's checksums keep a fuzzer from changing its pixels, so this one paints them.
func FuzzMask(f *testing.F) {
	f.Add([]byte("\x00\x01\x00\x01\x00\x02\x02\x01\x00"), uint8(2))
	f.Fuzz(func(t *testing.T, pixels []byte, width uint8) {
		if w := 1 + int(width)%24; len(pixels) >= w && len(pixels) < 1000 {
			checkMask(t, pixels[:len(pixels)/w*w], w)
		}
	})
}

func FuzzGeoJSON(f *testing.F) {
	fuzzFile(f, "square.geojson", "square.geojson", `{"type": "GeometryCollection", "crs": {"properties": {"name": "x"}}, "geometries": [
		{"type": "MultiPolygon", "coordinates": [[[[0, 0], [4, 0], [0, 4]]]]}, {"type": "MultiPoint", "coordinates": [[179, 1]]}]}`,
		collection(feature(`"barrier": "fence"`, park), feature(`"barrier": "gate"`, `{"type": "Point", "coordinates": [10, 50]}`)),
		lineString(`[[1e6, 8e6], [1.1e6, 8e6]], "crs": "EPSG:3857"`))
}

func FuzzSelector(f *testing.F) {
	f.Add(`layer=Town/*,class=a\,b|c,tile=1-4,except,property=hard=false,shapes=true`)
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := scenario.ParseSelectors(text)
		if err != nil {
			requirePrintable(t, err.Error())
		} else if s, err := parse(market, scenario.Options{Solid: parsed}); err == nil {
			requireUsable(t, s)
			for _, selector := range parsed {
				require.Equal(t, s.Colliders, mustParse(t, market, solid(t, selector.String())).Colliders)
			}
		}
	})
}
