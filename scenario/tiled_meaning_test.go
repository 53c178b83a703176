package scenario_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

func TestPolygonsAreFilledEvenOdd(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 15))
	for round := range 40 * *soak {
		ring, text := make([]geom.Vec, 5+rng.IntN(8)), ""
		for i := range ring {
			if ring[i] = geom.V(40*rng.Float64(), 30*rng.Float64()); round%2 == 0 { // Rich in shared corners and sides.
				ring[i] = geom.V(float64(10*rng.IntN(5)), float64(10*rng.IntN(4)))
			}
			text += fmt.Sprintf("%v,%v ", ring[i].X, ring[i].Y)
		}
		s := mustParse(t, tmx(objectLayer(`<object><polygon points="`+text+`"/></object>`)), allSolid)
		space := spaceOf(t, s)
		for range 100 {
			p, inside := geom.V(40*rng.Float64(), 30*rng.Float64()), false
			for i, a := range ring {
				if b := ring[(i+1)%len(ring)]; a.Y < p.Y != (b.Y < p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
					inside = !inside
				}
			}
			require.Equal(t, !inside, space.Walkable(p.Scale(0.1)), "%v in %s", p, text)
		}
	}
	s := mustParse(t, tmx(objectLayer(`<object rotation="7"><polygon points="5,2 35,2 35,22 5,22 5,2 10,7 30,7 30,17 10,17 10,7"/></object>`)), allSolid)
	assert.True(t, spaceOf(t, s).Walkable(geom.V(2, 1.5)))
	assert.False(t, spaceOf(t, s).Connected(geom.V(2, 1.5), geom.V(0.1, 2.9)), "the frame is closed")
}

const (
	// In each of these, tile 0 is all water, and tile 1 has water at its top right corner.
	wangSet = `<wangsets><wangset name="Land"><wangcolor name="Grass"/><wangcolor name="Water"><properties><property name="wet" value="true"/></properties></wangcolor>
		<wangtile tileid="0" wangid="0,2,0,2,0,2,0,2"/><wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/></wangset></wangsets>`
	oldWangSet = `<wangsets><wangset name="Land"><wangcornercolor name="Grass"/><wangcornercolor name="Water"/>
		<wangtile tileid="0" wangid="0x20202020"/><wangtile tileid="1" wangid="0x10101020"/></wangset></wangsets>`
	oldTerrain = `<terraintypes><terrain name="Grass"/><terrain name="Water"/></terraintypes><tile id="0" terrain="1,1,1,1"/><tile id="1" terrain="0,1,,0"/>`
)

func shore(terrains string, gids ...uint32) string {
	return tmx(tileset(terrains) + tileLayer("l", gids...))
}

func TestTerrainsAreSelectedByTheQuarter(t *testing.T) {
	inJSON := func(set string) string {
		return tmj(`"tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, ` + set + `}], "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [2, 1]}]`)
	}
	for _, text := range []string{
		shore(wangSet, 2, 1), shore(oldWangSet, 2, 1), shore(oldTerrain, 2, 1),
		inJSON(`"wangsets": [{"colors": [{"name": "Water"}], "wangtiles": [{"tileid": 0, "wangid": [1, 1, 1, 1, 1, 1, 1, 1]}, {"tileid": 1, "wangid": [0, 1, 0, 0, 0, 0, 0, 0]}]}]`),
		inJSON(`"terrains": [{"name": "Water"}], "tiles": {"0": {"terrain": [0, 0, 0, 0]}, "1": {"terrain": [-1, 0, -1, -1]}}`),
	} {
		s := mustParse(t, text, solid(t, "class=water"))
		assert.ElementsMatch(t, points(0.5, 0, 2, 0, 2, 1, 1, 1, 1, 0.5, 0.5, 0.5), onlyPart(t, s).Points, text)
		assert.Empty(t, s.Warnings)
	}
	for flags, want := range map[uint32]geom.Vec{0: {X: 0.75, Y: 0.25}, 4: {X: 0.25, Y: 0.25}, 2: {X: 0.75, Y: 0.75}, 1: {X: 0.25, Y: 0.75}, 5: {X: 0.75, Y: 0.75}} {
		assert.Equal(t, want, mustParse(t, shore(wangSet, 2|flags<<29), solid(t, "property=wet")).Colliders[0].Shape.Centroid(), flags)
	}
	assert.Equal(t, geom.R(0, 0, 2, 1), geom.BoundsOf(onlyPart(t, mustParse(t, shore(wangSet, 2, 1), solid(t, "class=Land"))).Points...))
}

func TestTileObjectsCoverWhatTheyShow(t *testing.T) {
	for set, want := range map[string]geom.Rect{
		`><tileoffset x="5" y="10"/>`:      geom.R(1, 1, 3, 2),
		` fillmode="preserve-aspect-fit">`: geom.R(0.5, 0, 1.5, 1),
	} {
		s := mustParse(t, tmx(`<tileset tilewidth="10" tileheight="10"`+set+`</tileset>`+objectLayer(`<object gid="1" y="10" width="20" height="10"/>`)), allSolid)
		assert.Equal(t, want, s.Colliders[0].Shape.Bounds(), set)
	}
}

func TestAnInfiniteMapHoldsItsShiftedLayers(t *testing.T) {
	layer := func(offset string) string {
		return `<layer ` + offset + `><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,1</chunk></data></layer>`
	}
	for _, orientation := range []string{"orthogonal", "isometric", "staggered"} {
		text := `<map infinite="1" orientation="` + orientation + `" height="1" tilewidth="20" tileheight="10">` + tileset("") + layer(`offsetx="80"`) + layer(`offsety="-30"`) + `</map>`
		s := mustParse(t, text, allSolid)
		assert.Equal(t, s.Colliders[0].Shape.Bounds().Union(s.Colliders[len(s.Colliders)-1].Shape.Bounds()), s.Bounds, orientation)
	}
}

func TestAnObliqueMapIsSquareOnTheGround(t *testing.T) {
	oblique := func(skew, body string) string {
		return strings.Replace(tmx(body), `"orthogonal"`, `"oblique" `+skew, 1)
	}
	s := mustParse(t, oblique(`skewx="5"`, tileset("")+tileLayer("l", 0, 1)+objectLayer(cellObject(2, 1, "", ""))+
		`<objectgroup offsetx="10" offsety="20">`+cellObject(0, 0, "", "")+`</objectgroup>`), allSolid)
	assert.Equal(t, ".#.. ..#. #...", sketch(t, s))
	assert.Equal(t, "pixel (25, 15), cell (2, 1)", s.Editor.Locate(geom.V(2.5, 1.5)).String())
	_, err := parse(oblique(`skewx="10" skewy="10"`, ""), scenario.Options{})
	assert.ErrorContains(t, err, "flattens the map")
}

const (
	listedWorld  = `{"type": "world", "maps": [{"fileName": "warps.tmx", "x": 0, "y": 0}, {"fileName": "town.tmx", "x": 192, "y": 32}]}`
	patternWorld = `{"type": "world", "patterns": [{"regexp": "^x(-?\\d+)y(\\d+)\\.tmx$", "multiplierX": 40, "multiplierY": 10, "offsetX": 40}]}`
)

func TestWorlds(t *testing.T) {
	room := tmx(tileset("") + `<group name="g">` + tileLayer("Walls", 1) + `</group>` + objectLayer(`<object id="1" name="well" x="25" y="15"/>`))
	fine := strings.NewReplacer(`width="4" height="3" tilewidth="10" tileheight="10"`, `width="8" height="6" tilewidth="5" tileheight="5"`).Replace(room)
	folder := files{"x-1y0.tmx": room, "x0y1.tmx": fine, "notes.txt": "", "a.world": patternWorld,
		"b.world": `{"maps": [{"fileName": "x-1y0.tmx"}, {"fileName": "x0y1.tmx", "x": 40, "y": 10}]}`}
	for _, name := range []string{"a.world", "b.world"} {
		s := folder.mustLoad(t, name, solid(t, "layer=g/Walls"))
		assert.Equal(t, geom.R(0, 0, 8, 4), s.Bounds)
		require.Len(t, s.Colliders, 2)
		assert.Equal(t, geom.R(4, 1, 4.5, 1.5), s.Colliders[1].Shape.Bounds())
		assert.True(t, spaceOf(t, s).Connected(geom.V(1, 2), geom.V(7, 3.5)))
		assert.False(t, spaceOf(t, s).Walkable(geom.V(7, 0.5)), "between the maps")
		at, _, err := s.Find("#x0y1/1")
		require.NoError(t, err)
		assert.Equal(t, `pixel (25, 15), cell (5, 3) of "x0y1"`, s.Editor.Locate(at).String())
	}
	for text, want := range map[string]string{
		`"maps": []`:                         "the world has no maps",
		`"maps": [{"fileName": "a.world"}]`:  `"a.world" is not a Tiled map`,
		`"maps": [{"fileName": "gone.tmx"}]`: `can't read "gone.tmx"`,
		`"patterns": [{"regexp": "x(.)"}]`:   "needs two groups",
		`"patterns": [{"regexp": "(?=x)"}]`:  "can't use this pattern",
	} {
		_, err := folder.with("c.world", `{"type": "world", `+text+`}`).load("c.world", scenario.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestOtherFilesAreNamed(t *testing.T) {
	for name, c := range map[string][2]string{
		"a.tscn":             {"[gd_scene format=3]", "Godot"},
		"a.unity":            {"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:", "Unity"},
		"a.json":             {`{"ogmoVersion": "3.4.0", "layers": []}`, "Ogmo"},
		"a.oel":              {`<level width="1"/>`, "Ogmo"},
		"a.svg":              {`<?xml version="1.0"?><!-- <map> --><!DOCTYPE svg><svg:svg/>`, "SVG"},
		"b.json":             {`{"version": 0.6, "generator": "Overpass API", "elements": []}`, "export it as GeoJSON"},
		"a.osm":              {`<osm version="0.6"/>`, "export it as GeoJSON"},
		"propertytypes.json": {`[]`, "custom types"},
		"c.json":             {`[{"id": 1, "name": "Rock", "type": "class", "members": []}]`, "custom types"},
		"objecttypes.xml":    {`<objecttypes/>`, "custom types"},
		"a.tiled-session":    {`{}`, "session of Tiled"},
	} {
		_, err := files{name: c[0]}.load(name, scenario.Options{})
		assert.ErrorIs(t, err, scenario.ErrNotScenario, name)
		assert.ErrorContains(t, err, c[1], name)
	}
	assert.True(t, design.Of(mustParse(t, tmx(tileLayer("input_set")+tileLayer("output_Walls")), scenario.Options{})).AutomapRules)
}
