package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

const keep = "keep.ldtk"

func TestLDtkLevelsJoinIntoOneWorld(t *testing.T) {
	s := samples(t).mustLoad(t, keep, scenario.Options{})
	assert.Equal(t, ".#..### .#..... .....#. ####...", sketch(t, s))
	assert.True(t, spaceOf(t, s).Connected(geom.V(0.5, 0.5), geom.V(6.5, 3.5)))
	assert.Equal(t, box(3, 0, 4, 0.5), s.Colliders[0].Shape)
	assert.Equal(t, "trésor", s.Colliders[0].Name)
	assert.Equal(t, []scenario.Place{{
		Name: "Hero", At: geom.V(0.5, 2.5), Area: geom.R(0, 2, 1, 3), Role: scenario.Spawn, Object: scenario.Object{ID: "a1", Name: "Hero", Class: "Hero", Layer: "Hall/Things"},
	}}, s.Places)
	assert.Equal(t, geom.V(64, 16), s.View.ToScreen(geom.V(4, 1)))
	assert.Empty(t, s.Warnings)
}

func TestLDtkIntGridByValueNameOrGroup(t *testing.T) {
	for text, want := range map[string]string{
		"value=1":                  ".#..### .#..... .....#. ####...",
		"value=Marsh":              "....### ....... ..#.... ####...",
		"value=wet":                "....### ....... ..#.... ####..#",
		"layer=Yard/Terrain":       "....### ....... .....#. ####..#",
		"Terrain,except,value=wet": ".#..### .#..... .....#. ####...",
	} {
		assert.Equal(t, want, sketch(t, samples(t).mustLoad(t, keep, solid(t, text))), text)
	}
	_, err := samples(t).load(keep, solid(t, "value=lava"))
	assert.ErrorContains(t, err, `IntGrid values: "1", "2", "3", "marsh", "moat", "wall", "wet"`)
}

func TestLDtkEntitiesAndTiles(t *testing.T) {
	hero, barrel := geom.R(0, 2, 1, 3), geom.R(4.25, 3, 4.75, 3.5)
	for text, want := range map[string]geom.Rect{
		"class=Hero": hero, "class=actor": hero, "property=solid": geom.R(3, 0, 4, 0.5),
		"class=Barrel": barrel, "tileset=Castle,tile=4": barrel, "property=data=heavy": geom.R(5.75, 1, 6.25, 1.5),
	} {
		assert.Equal(t, want, geom.BoundsOf(onlyPart(t, samples(t).mustLoad(t, keep, solid(t, text))).Points...), text)
	}
	s := samples(t).with("s.json", `{"level": "keep.ldtk", "trips": [{"from": "hero", "to": "#a2"}]}`).mustLoad(t, "s.json", scenario.Options{})
	assert.Equal(t, []scenario.Trip{{From: geom.V(0.5, 2.5), To: geom.V(3.5, 0.25), Target: "trésor"}}, s.Trips)
}

func TestLDtkLevelByName(t *testing.T) {
	s := samples(t).mustLoad(t, keep, scenario.Options{Level: "y*"})
	assert.Equal(t, geom.R(0, 0, 3, 3), s.Bounds)
	assert.Equal(t, "... .#. ...", sketch(t, s))
	_, err := samples(t).load(keep, scenario.Options{Level: "Yrad"})
	assert.ErrorContains(t, err, `did you mean "Yard"?`)
}

func TestLDtkLinearLevelsLieApart(t *testing.T) {
	for layout, yard := range map[string]collider.Shape{"LinearHorizontal": box(5, 0, 8, 3), "LinearVertical": box(0, 4, 3, 7)} {
		s := samples(t).edited(t, keep, "Free", layout).mustLoad(t, keep, scenario.Options{})
		assert.Equal(t, []collider.Shape{box(0, 0, 4, 3), yard}, s.Floor)
	}
}

func TestLDtkLevelsOnOtherPlanesAreNamed(t *testing.T) {
	deep := samples(t).edited(t, keep, `"worldY": 16, "worldDepth": 0`, `"worldY": 16, "worldDepth": 1`)
	worlds := samples(t).edited(t, keep, `, "worlds": []`, "").
		edited(t, keep, `"levels": [`, `"levels": [], "worlds": [{"identifier": "Upper", "levels": [`).
		edited(t, keep, `{"identifier": "Yard"`, `]}, {"identifier": "Lower", "levels": [{"identifier": "Yard"`).
		edited(t, keep, "\n  ]\n}", "]}]}")
	s := worlds.mustLoad(t, keep, scenario.Options{})
	assert.Equal(t, geom.R(0, 0, 4, 3), s.Bounds)
	assertWarns(t, s, `can be picked by name: "Yard"`)

	s = deep.mustLoad(t, keep, scenario.Options{})
	assert.Equal(t, []collider.Shape{box(0, 0, 4, 3)}, s.Floor)
	assert.Equal(t, []scenario.Deck{{Name: "depth 1", Floor: []collider.Shape{box(4, 1, 7, 4)}, Height: collider.Flat(2)}}, s.Decks)
	assert.Equal(t, "Yard", s.Sheet("depth 1").Editor.Locate(geom.V(1, 1)).Level)
	assert.Equal(t, geom.R(0, 0, 3, 3), worlds.mustLoad(t, keep, scenario.Options{Level: "Lower"}).Bounds)
}

func TestLDtkExternalLevels(t *testing.T) {
	folder := samples(t)
	want := written(t, folder.mustLoad(t, keep, scenario.Options{}))
	project, yard, _ := strings.Cut(folder[keep], `{"identifier": "Yard"`)
	folder[keep] = project + `{"identifier": "Yard", "worldX": 64, "worldY": 16, "pxWid": 48, "pxHei": 48,
		"externalRelPath": "keep/Yard.ldtkl", "layerInstances": null}]}`
	_, err := folder.load(keep, scenario.Options{})
	assert.ErrorContains(t, err, `can't read "keep/Yard.ldtkl"`)

	s := folder.with("keep/Yard.ldtkl", `{"identifier": "Yard"`+strings.TrimSuffix(yard, "]\n}\n")).mustLoad(t, keep, scenario.Options{})
	assert.Equal(t, want, written(t, s))
	assert.Equal(t, []string{keep, "keep/Yard.ldtkl"}, s.Files)
}

func TestLDtkFaults(t *testing.T) {
	for want, edit := range map[string][2]string{
		"has data for 12 cells, but is 5 × 3": {`"__cWid": 4`, `"__cWid": 5`},
		"LDtk 0.8 or later":                   {"intGridCsv", "intGrid"},
		"has no levels":                       {`"levels"`, `"rooms"`},
		`has no "layerInstances"`:             {"layerInstances", "layers"},
	} {
		_, err := samples(t).edited(t, keep, edit[0], edit[1]).load(keep, scenario.Options{})
		assert.ErrorContains(t, err, want)
	}
	assertWarns(t, samples(t).edited(t, keep, `"Tiles"`, `"Lights"`).mustLoad(t, keep, scenario.Options{}), `"Lights", which is not supported`)
	assertWarns(t, samples(t).edited(t, keep, `"uid": 1, "gridSize"`, `"uid": 1, "parallaxFactorX": 0.5, "gridSize"`).mustLoad(t, keep, scenario.Options{}), "parallax")
}

// ldtkRoom returns a project of one level of 4 × 3 cells of 16 pixels, with one layer.
func ldtkRoom(definition string, tileSize int, layer string) string {
	return fmt.Sprintf(`{"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {"layers": [{"uid": 1, %s "gridSize": 16}],
		"tilesets": [{"uid": 9, "identifier": "Props", "relPath": "tiles.png", "tileGridSize": %d, "enumTags": [{"enumValueId": "Rock", "tileIds": [0]}]}]},
		"levels": [{"identifier": "A", "pxWid": 64, "pxHei": 48, "layerInstances": [
		{"__identifier": "Collisions", "layerDefUid": 1, "__tilesetDefUid": 9, "__cWid": 4, "__cHei": 3, "__gridSize": 16, %s}]}]}`, definition, tileSize, layer)
}

func TestLDtkAutoTilesArePickedOnlyAsTiles(t *testing.T) {
	text := ldtkRoom("", 16, `"__type": "IntGrid", "intGridCsv": [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
		"autoLayerTiles": [{"px": [16, 0], "t": 0}, {"px": [32, 0], "t": 1}]`)
	for selector, want := range map[string]string{"Collisions": "#...", "class=Rock": ".#..", "tileset=Props": ".##."} {
		assert.Equal(t, want+" .... ....", sketch(t, mustParse(t, text, solid(t, selector))), selector)
	}
	assert.Equal(t, "#... .... ....", sketch(t, mustParse(t, text, scenario.Options{})))
}

func TestLDtkTilesCoverWhatTheyShow(t *testing.T) {
	for _, c := range []struct {
		definition, tile string
		size             int
		want             geom.Rect
	}{
		{"", `"px": [16, 16]`, 32, geom.R(1, 1, 3, 3)},
		{"", `"px": [16, 16], "f": 1`, 32, geom.R(0, 1, 2, 3)},
		{`"tilePivotX": 0.5, "tilePivotY": 1,`, `"px": [16, 16]`, 32, geom.R(0.5, 0, 2.5, 2)},
		{"", `"px": [20, 8]`, 16, geom.R(1.25, 0.5, 2.25, 1.5)},
	} {
		s := mustParse(t, ldtkRoom(c.definition, c.size, `"__type": "Tiles", "gridTiles": [{"t": 0, `+c.tile+`}]`), allSolid)
		assert.Equal(t, c.want, geom.BoundsOf(onlyPart(t, s).Points...), c)
	}
}

func TestLDtkArraysAndReferences(t *testing.T) {
	entity := func(id string, x int, fields string) string {
		return fmt.Sprintf(`{"__identifier": %q, "iid": "i-%[1]s", "px": [%d, 0], "fieldInstances": [%s]}`, id, x, fields)
	}
	text := ldtkRoom("", 16, `"__type": "Entities", "entityInstances": [`+
		entity("a", 0, `{"__identifier": "tags", "__value": ["heavy", "red"]}, {"__identifier": "other", "__type": "EntityRef", "__value": {"entityIid": "i-b"}}`)+","+
		entity("b", 32, `{"__identifier": "tags", "__value": []}`)+"]")
	for _, selector := range []string{"property=tags", "property=tags=red"} {
		assert.Equal(t, []string{"a"}, colliderNames(mustParse(t, text, solid(t, selector))))
	}
	s := mustParse(t, text, scenario.Options{Links: []scenario.LinkSelector{{}}})
	assert.Equal(t, []scenario.Link{{Name: "a", Link: collider.Link{From: geom.V(0.5, 0.5), To: geom.V(2.5, 0.5), Free: true, OneWay: true}}}, s.Links)
}
