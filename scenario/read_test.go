package scenario_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

func TestDefaultBounds(t *testing.T) {
	for text, want := range map[string]geom.Rect{
		`{}`: geom.R(-5, -5, 5, 5),
		`{"floor": [{"box": [1, 1, 2, 2]}, {"circle": [5, 5, 1]}], "colliders": [{"box": [0, 0, 99, 1]}]}`: geom.R(1, 1, 6, 6),
		`{"colliders": [{"box": [0, 0, 1, 1]}], "trips": [{"from": [2, 2], "to": [20, 10]}]}`:              geom.R(-2, -2, 22, 12),
		`{"radius": 1, "links": [{"from": [0, 0], "to": [10, 0]}]}`:                                        geom.R(-3, -3, 13, 3),
		`{"groups": [{"count": 4, "radius": 0.5, "from": [3, 3], "to": [7, 3]}]}`:                          geom.R(-1, -1, 11, 7),
		`{"waypoints": {"nodes": [{"at": [0, 0]}]}, "events": [{"add": {"box": [9, 9, 10, 10]}}]}`:         geom.R(-1, -1, 11, 11),
	} {
		assert.Equal(t, want, mustParse(t, text, scenario.Options{}).Bounds, text)
	}
}

func TestGroupWithNoRadiusGetsOneFromTheBounds(t *testing.T) {
	s := mustParse(t, `{"bounds": [0, 0, 30, 40], "groups": [{"from": [1, 1], "to": [2, 2]}]}`, scenario.Options{})
	assert.Equal(t, 0.25, s.Groups[0].Radius)
}

func TestFaultsNameThePlaceAndTheCure(t *testing.T) {
	const mill = `"colliders": [{"name": "mill", "box": [0, 0, 1, 1]}], `
	for text, want := range map[string]string{
		"{\n\"name\": \"é\", \"coliders\": []}":   `scenario: test:2:26: unknown key "coliders"; did you mean "colliders"?`,
		`{"trips": [{"form": [0, 0]}]}`:           `did you mean "from"?`,
		`{"links": [{"zzz": 1}]}`:                 `the choices are: "name", "from"`,
		`{"radius": 1, "radius": 2}`:              `"radius" is given twice`,
		`{"radius": 1, "Radius": 2}`:              `"radius" is given twice`,
		`[]`:                                      "expected an object in { }, but found a list",
		`{"radius": true}`:                        `"radius" needs a number, but has true`,
		`{"radius": -1}`:                          "0 or more",
		`{"radius": "1,5"}`:                       "a point for decimals and no comma",
		`{"radius": "0x10"}`:                      "needs a number",
		`{"radius": "NaN"}`:                       "a finite number",
		`{"radius": 1e999}`:                       "a finite number",
		`{"name": ["a"]}`:                         "text in quotes",
		`{"view": "iso"}`:                         `the choices are: "top", "isometric"`,
		`{"tile": [0, 1]}`:                        "a width and a height over 0",
		`{"bounds": [0, 0, 5]}`:                   "[min x, min y, max x, max y], but has 3 numbers",
		`{"bounds": [0, 0, 0, 5]}`:                "a width and a height over 0",
		`{"floor": [{"wall": [[0, 0], [1, 0]]}]}`: `give "bounds" that hold some ground`,

		`{"colliders": [{"box": [5, 5, 2, 2]}]}`:                      "if those are a width and a height, add x and y",
		`{"colliders": [{"name": "a"}]}`:                              `a shape needs one of "polygon"`,
		`{"colliders": [{"box": [0, 0, 1, 1], "circle": [0, 0, 1]}]}`: `has both "box" and "circle"`,
		`{"colliders": [{"circle": [0, 0, 1], "angle": 5}]}`:          `"angle" goes only with "box"`,
		`{"colliders": [{"circle": [0, 0, -1]}]}`:                     "radius is -1",
		`{"colliders": [{"polygon": [[0, 0], [1, 1]]}]}`:              "at least 3 points",
		`{"colliders": [{"polygon": [0, 0, 1, 1, 2, 0]}]}`:            `"polygon" needs [x, y], but has 0`,
		`{"colliders": [{"wall": [[0, 0], [1, 5, 2]]}]}`:              "but has 3 numbers",
		`{"colliders": [null]}`:                                       "an object in { }",
		`{"regions": [{"box": [0, 0, 1, 1], "cost": 0}]}`:             "a number over 0",
		`{"places": [{"at": [0, 0]}]}`:                                `"name" needs a name`,

		`{"trips": [{"from": [0, 0]}]}`:                                                                       `"to" needs a point [x, y] or a name, but has nothing`,
		`{"trips": [{"from": {"x": 0}, "to": [1, 1]}]}`:                                                       `"y" needs a number`,
		`{"trips": [{"from": "1, 2", "to": [1, 1]}]}`:                                                         "write a point as [x, y], without quotes",
		`{` + mill + `"trips": [{"from": [0, 0], "to": "mil"}]}`:                                              `no collider or place is named "mil"; did you mean "mill"?`,
		`{"groups": [{"from": [0, 0], "to": [1, 1], "count": 2.5}]}`:                                          "a whole number",
		`{` + mill + `"events": [{"remove": "mill"}, {"at": 2, "move": "mill", "by": [1, 1]}]}`:               `nothing named "mill" is in the world at 2 s`,
		`{` + mill + `"events": [{"add": {"name": "mill", "circle": [0, 0, 1]}}, {"remove": "mill"}]}`:        `2 things are named "mill" at 0 s`,
		`{` + mill + `"events": [{"remove": "mill", "by": [1, 1]}]}`:                                          `"by" goes only with "move"`,
		`{` + mill + `"places": [{"name": "mill", "at": [3, 3]}], "trips": [{"from": [0, 0], "to": "mill"}]}`: `2 things are named "mill"`,

		`{"waypoints": {"nodes": []}}`: "at least one node",
		`{"waypoints": {"nodes": [{"name": "a", "at": [0, 0]}, {"name": "a", "at": [1, 1]}]}}`:              `two waypoints are named "a"`,
		`{"waypoints": {"nodes": [{"at": [0, 0]}], "edges": [{"from": 0, "to": 1}]}}`:                       "there is no waypoint 1",
		`{"waypoints": {"nodes": [{"name": "ford", "at": [0, 0]}], "edges": [{"from": 0, "to": "fjord"}]}}`: `did you mean "ford"?`,

		`{"level": {}}`:         "the path of the level's file",
		`{"level": "gone.tmx"}`: `test:1:11: can't read "gone.tmx"`,
		`{"level": "test"}`:     `"test" is not a level, but a scenario`,
	} {
		_, err := parse(text, scenario.Options{})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestDoubtsAreWarnings(t *testing.T) {
	for text, want := range map[string]string{
		`{"trips": [{"from": [0, 0], "to": [1, 1], "forbid": "lava"}]}`:          `no region or link has the "kind" "lava"`,
		`{"duration": 5, "events": [{"at": 6, "add": {"circle": [0, 0, 1]}}]}`:   "comes after the duration",
		`{"level": "town.tmx", "trips": [{"from": [1, 1], "to": [320, 96]}]}`:    "not in the map's pixels",
		`{"level": {"file": "town.tmx", "level": "Hall"}}`:                       "only an LDtk project has several levels",
		`{"level": {"file": "town.tmx", "coordinates": "plane"}}`:                "only for GeoJSON",
		`{"level": {"file": "yard.map", "solid": "Walls"}}`:                      "no layers to pick from",
		`{"level": {"file": "town.tmx", "solid": ["class=WALL", "class=LAVA"]}}`: "nothing matches the solid selector class=LAVA",
	} {
		assertWarns(t, samples(t).with("s.json", text).mustLoad(t, "s.json", scenario.Options{}), want)
	}
}

func TestNamesMatchAsWrittenAndThenLoosely(t *testing.T) {
	s := mustParse(t, `{
		"colliders": [{"name": "Inn", "box": [0, 0, 2, 2]}, {"name": "inn", "box": [4, 0, 6, 2]}, {"name": "Старая мельница", "box": [8, 0, 10, 2]}],
		"regions": [{"name": "Café", "box": [0, 4, 1, 5], "kind": "Road"}],
		"trips": [{"from": "Inn", "to": "inn", "only": "ROAD"}, {"from": [0, 0], "to": "старая\u00a0МЕЛЬНИЦА "}],
		"events": [{"remove": "cafe\u0301"}]}`, scenario.Options{})
	assert.Equal(t, scenario.Trip{From: geom.V(1, 1), To: geom.V(5, 1), Target: "inn", Rules: &collider.Rules{Only: []collider.Kind{"Road"}}}, s.Trips[0])
	assert.Equal(t, "Старая мельница", s.Trips[1].Target)
	assert.Equal(t, "Café", s.Events[0].Remove)
}

func TestObjectsOfOneNameAreToldApartByID(t *testing.T) {
	load := func(members string) (*scenario.Scenario, error) {
		return files{
			"m.tmx":  tmx(objectLayer(`<object id="4" name="door" width="10" height="10"/><object id="9" name="door" x="20" width="10" height="10"/>`)),
			"s.json": `{"level": {"file": "m.tmx", "solid": "o"}, ` + members + `}`,
		}.load("s.json", scenario.Options{})
	}
	_, err := load(`"trips": [{"from": [1, 2], "to": "door"}]`)
	assert.ErrorContains(t, err, `give one by its id: "#4", "#9"`)

	s, err := load(`"trips": [{"from": [1, 2], "to": "#9"}], "events": [{"remove": "#4"}]`)
	require.NoError(t, err)
	assert.Equal(t, []string{"#4", "#9"}, colliderNames(s))
	assert.Equal(t, scenario.Trip{From: geom.V(1, 2), To: geom.V(2.5, 0.5), Target: "#9"}, s.Trips[0])
	assert.Equal(t, content(s), content(mustParse(t, written(t, s), scenario.Options{})))

	_, err = load(`"trips": [{"from": [1, 2], "to": "#9"}], "events": [{"remove": "#4"}, {"remove": "door"}]`)
	assert.ErrorContains(t, err, `nothing named "door"`, "it would fail during the run")
}

func TestOptionsReplaceTheFilesSelectors(t *testing.T) {
	folder := samples(t).with("s.json", `{"level": {"file": "town.tmx", "solid": "class=WALL", "regions": "class=ROAD,cost=0.5"}}`)
	s := folder.mustLoad(t, "s.json", solid(t, "class=WATER"))
	assert.Equal(t, []string{"well"}, colliderNames(s))
	assert.Len(t, s.Regions, 1)

	s = folder.mustLoad(t, "s.json", scenario.Options{Solid: []scenario.Selector{}, Regions: []scenario.RegionSelector{}})
	assert.Empty(t, s.Colliders)
	assert.Empty(t, s.Regions)

	_, err := folder.load("s.json", scenario.Options{Coordinates: "polar"})
	assert.ErrorContains(t, err, `can't be "polar"`)
	_, err = folder.load("s.json", scenario.Options{Regions: []scenario.RegionSelector{{Cost: -1}}})
	assert.ErrorContains(t, err, "has the cost -1")
}

func TestOtherFilesInAFolderOfLevels(t *testing.T) {
	for _, text := range []string{
		`<tileset/>`, `{"type": "template"}`, `{"identifier": "a", "layerInstances": []}`,
		`{"version": 1, "scenarios": []}`, `{"$schema": "x", "properties": {}}`,
	} {
		_, err := parse(text, scenario.Options{})
		assert.ErrorIs(t, err, scenario.ErrNotScenario, text)
	}
	assert.True(t, design.HasExtension("a/Town.TMX"))
	assert.False(t, design.HasExtension("town.tsx"))
}

func TestFormatIsToldFromTheContent(t *testing.T) {
	formats := []scenario.Format{scenario.JSON, scenario.Tiled, scenario.Tiled, scenario.LDtk, scenario.GeoJSON, scenario.MovingAI, scenario.MovingAI}
	for i, name := range sampleNames {
		folder := samples(t)
		assert.Equal(t, formats[i], folder.with("x.txt", folder[name]).mustLoad(t, "x.txt", scenario.Options{}).Format, name)
	}
}

func TestMissingFiles(t *testing.T) {
	folder := t.TempDir()
	_, err := scenario.LoadFile(filepath.Join(folder, "gone.json"), scenario.Options{})
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = scenario.LoadFile(folder, scenario.Options{})
	assert.ErrorContains(t, err, "it is a folder")
	_, err = scenario.Load(nil, "a.json", scenario.Options{})
	assert.ErrorContains(t, err, "is nil")
}

func TestARootConfinesReferences(t *testing.T) {
	folder := t.TempDir()
	inner := filepath.Join(folder, "inner")
	require.NoError(t, os.Mkdir(inner, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "m.tmx"), []byte(tmx("")), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(inner, "s.json"), []byte(`{"level": "../m.tmx"}`), 0o644))
	_, err := scenario.LoadFile(filepath.Join(inner, "s.json"), scenario.Options{})
	assert.NoError(t, err)

	root, err := os.OpenRoot(inner)
	require.NoError(t, err)
	defer root.Close()
	_, err = scenario.Load(root.FS(), "s.json", scenario.Options{})
	assert.ErrorContains(t, err, "outside the file system that was given")
}

func TestMessagesCannotSteerATerminal(t *testing.T) {
	const name = `a\u001b[2J\n\u202e`
	layer := tmj(`"layers": [{"type": "objectgroup", "name": "walls ` + name + `", "objects": [{"width": 5}, {}]}]`)
	s := mustParse(t, layer, scenario.Options{})
	_, err := files{"\x1b.json": `{"` + name + `": 1}`}.load("\x1b.json", scenario.Options{})
	require.Error(t, err)
	for _, message := range []string{s.Notes[0], s.Warnings[0], err.Error()} {
		assert.Contains(t, message, `a\x1b[2J\n\u202e`)
		assert.False(t, strings.ContainsAny(message, "\x1b\n\u202e"), message)
	}
}
