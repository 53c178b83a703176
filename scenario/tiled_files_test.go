package scenario_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// packed returns cells as Tiled's base64, after a compression or none.
func packed(t testing.TB, compression string, cells []uint32) string {
	var text bytes.Buffer
	encoder := base64.NewEncoder(base64.StdEncoding, &text)
	var packer io.WriteCloser = encoder
	switch compression {
	case "gzip":
		packer = gzip.NewWriter(encoder)
	case "zlib":
		packer = zlib.NewWriter(encoder)
	case "zstd":
		var err error
		packer, err = zstd.NewWriter(encoder)
		require.NoError(t, err)
	}
	require.NoError(t, binary.Write(packer, binary.LittleEndian, cells))
	require.NoError(t, packer.Close())
	require.NoError(t, encoder.Close())
	return text.String()
}

func tmxWithData(attributes, data string) string {
	return tmx(tileset("") + `<layer name="l" width="4" height="3"><data ` + attributes + `>` + data + `</data></layer>`)
}

func tmj(members string) string {
	return `{"type": "map", "width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, ` + members + `}`
}

func tmjWithData(members string) string {
	return tmj(`"tilesets": [{"firstgid": 1}], "layers": [{"type": "tilelayer", "width": 4, "height": 3, ` + members + `}]`)
}

// everyEncoding returns one map, in every way that its cells can be stored.
func everyEncoding(t testing.TB) []string {
	cells := []uint32{1, 0, 0, 0, 0, 2 | 1<<31, 3, 0, 0, 0, 1 << 30, 1}
	tags := ""
	for _, cell := range cells {
		tags += strings.Replace(fmt.Sprintf(`<tile gid="%d"/>`, cell), ` gid="0"`, "", 1)
	}
	maps := []string{
		tmxWithData(``, tags),
		tmxWithData(`encoding="csv"`, csv(cells)),
		tmjWithData(`"data": [` + csv(cells) + `]`),
		tmjWithData(`"data": [1, 0, 0, 0, 0, -2147483646, 3.0, 0, 0, 0, 0, 1]`),
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := packed(t, compression, cells)
		maps = append(maps,
			tmxWithData(`encoding="base64" compression="`+compression+`"`, "\n  "+data[:8]+"\n"+data[8:]+"\n"),
			tmjWithData(fmt.Sprintf(`"encoding": "base64", "compression": %q, "data": %q`, compression, data)))
	}
	return maps
}

func TestEveryEncodingOfCells(t *testing.T) {
	for _, text := range everyEncoding(t) {
		s := mustParse(t, text, allSolid)
		assert.Equal(t, "#... .##. ...#", sketch(t, s), text)
		assert.Empty(t, s.Warnings, text)
	}
}

func TestXMLAndJSONGiveTheSameTown(t *testing.T) {
	fromXML, fromJSON := samples(t).mustLoad(t, "town.tmx", scenario.Options{}), samples(t).mustLoad(t, "town.tmj", scenario.Options{})
	assert.Equal(t, written(t, fromXML), written(t, fromJSON))
	assert.Equal(t, fromXML.Notes, fromJSON.Notes)
	assert.Equal(t, "........ ...##.## ...##.## ........ .#...... ..#.....", sketch(t, fromXML))
	assert.Equal(t, scenario.Collider{Name: "well", Shape: collider.Circle(geom.V(1.5, 1), 0.5), Object: scenario.Object{"3", "well", "WATER", "Logic/Colliders"}}, fromXML.Colliders[5])
	assert.Equal(t, []string{"town.tmx", "town.tsx"}, fromXML.Files)
	assert.Equal(t, scenario.Tiled, fromJSON.Format)
}

func TestInfiniteMapSpansItsTiles(t *testing.T) {
	for _, text := range []string{
		`<map infinite="1" width="30" height="20" tilewidth="10" tileheight="10">` + tileset("") + `<layer><data encoding="csv">
			<chunk x="-2" y="-2" width="2" height="2">0,0,1,0</chunk><chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk>
		</data></layer></map>`,
		tmj(`"infinite": true, "tilesets": [{"firstgid": 1}], "layers": [{"type": "tilelayer", "encoding": "base64", "compression": "gzip", "chunks": [
			{"x": -2, "y": -2, "width": 2, "height": 2, "data": "` + packed(t, "gzip", []uint32{0, 0, 1, 0}) + `"},
			{"x": 0, "y": 0, "width": 2, "height": 2, "data": "` + packed(t, "gzip", []uint32{1, 0, 0, 0}) + `"}]}]`),
	} {
		s := mustParse(t, text, allSolid)
		assert.Equal(t, geom.R(-2, -1, 1, 1), s.Bounds)
		assert.Equal(t, "#.. ..#", sketch(t, s))
	}
}

func TestOffsetsAddUpOverGroups(t *testing.T) {
	s := mustParse(t, tmx(tileset("")+`<group offsetx="10" visible="0"><group offsetx="10" offsety="20">`+
		strings.Replace(tileLayer("l", 1), "<layer", `<layer offsety="-10"`, 1)+`</group></group>`), allSolid)
	assert.Equal(t, ".... ..#. ....", sketch(t, s))
}

func TestExternalTilesetsAndTemplates(t *testing.T) {
	folder := files{
		"maps/m.tmx": tmx(`<tileset firstgid="5" source="../sets/b.tsj"/><tileset firstgid="1" source="../sets/a.tsx"/>` +
			tileLayer("l", 1, 0, 0, 6) + objectLayer(`
			<object template="../parts/crate.tx" x="0" y="20" name="" width="30"/>
			<object template="../parts/crate.tx" x="20" y="20" width="20" height="10" name="long"/>
			<object template="../parts/crate.tx" x="10" y="10"><properties><property name="solid" value="false"/></properties></object>
			<object template="../parts/rock.tj" x="20" y="20"/>`)),
		"sets/a.tsx": `<tileset name="a" tilewidth="10" tileheight="10"><tile id="0"><objectgroup>
			<object template="../parts/crate.tx" x="0" y="0" width="10" height="7"/></objectgroup></tile></tileset>`,
		"sets/b.tsj": `{"type": "tileset", "name": "b", "tilewidth": 10, "tileheight": 10,
			"tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}]}`,
		"parts/crate.tx": `<template><object name="crate" width="10" height="10"><properties><property name="solid" value="true"/></properties></object></template>`,
		// A template numbers its tiles for itself.
		"parts/rock.tj": `{"type": "template", "tileset": {"firstgid": 1, "source": "../sets/b.tsj"}, "object": {"gid": 2, "name": "rock"}}`,
	}
	s := folder.mustLoad(t, "maps/m.tmx", solid(t, "property=solid"))
	assert.Equal(t, "#..# ..#. #.##", sketch(t, s))
	assert.Equal(t, []string{"", "", "crate", "long", "rock"}, colliderNames(s))
	assert.Len(t, s.Files, len(folder))
	assert.Empty(t, s.Warnings)
}

func TestJSONOfOldVersions(t *testing.T) {
	s := mustParse(t, `{"version": 1, "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10,
		"tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tileproperties": {"1": {"collides": "true"}}, "tiles": {"0": {"type": "grass"}}}],
		"layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]}`, scenario.Options{})
	assert.Equal(t, ".#", sketch(t, s))
}

func TestWhatIsNotSupportedIsNamed(t *testing.T) {
	const box = `<object width="10" height="10"/>`
	for text, want := range map[string]string{
		tmx(objectLayer(`<object width="10" height="10"><star/></object>`)):                              "<star> inside <object> is not supported",
		tmx(objectLayer(box) + `<lightlayer/>`):                                                          "<lightlayer> inside <map> is not supported",
		tmx(objectLayer(box + `<object><point/></object><object width="9" height="9"><text/></object>`)): `left out 2 objects of layer "o" with no area`,
		tmx(`<group parallaxx="0.5">` + objectLayer(box) + `</group>`):                                   `layer "/o" scrolls with parallax`,
		tmx(tileLayer("l", 1)):                "belong to no tileset",
		tmx(tileset("") + tileLayer("l", 10)): `past the end of the tileset "set"`,
		tmx(tileset(`<tile id="0"><objectgroup><object/></objectgroup></tile>`) + tileLayer("l", 1)):        "collision shapes of size 0",
		tmx(objectLayer(box) + `<layer name="l" width="4" height="3"/>`):                                    `"l" has no data`,
		tmx(objectLayer(`<object x="400" width="10" height="10"/>`)):                                        "wholly outside the bounds",
		tmj(`"layers": [{"type": "objectgroup", "objects": [{"width": 9, "height": 9, "star": true}]}]`):    `objects marked "star" are not supported`,
		tmj(`"layers": [{"type": "fog", "name": "f"}, {"type": "objectgroup", "objects": [{"width": 9}]}]`): `"f" is of the type "fog"`,
	} {
		assertWarns(t, mustParse(t, text, allSolid), want)
	}
}

func TestBrokenTiledFiles(t *testing.T) {
	for text, want := range map[string]string{
		`<map width="4"`:                        "stops too early",
		"<map>\n<layer></map>":                  "test:2:14: the XML is broken",
		"<map>\n<<<<<<< HEAD\n</map>":           "merge conflict",
		`<html/>`:                               "not from Tiled",
		tmx("") + tmx(""):                       "a file holds one map",
		`<map width="4" height="3"/>`:           `"tilewidth" needs a number`,
		`<map tilewidth="0.1" tileheight="1"/>`: "at least a pixel",
		`<map width="0" height="3" tilewidth="1" tileheight="1"/>`:                      "width and a height over 0",
		`<map orientation="isometrc" tilewidth="1" tileheight="1"/>`:                    `did you mean "isometric"?`,
		`<map orientation="hexagonal" tilewidth="8" tileheight="8" hexsidelength="9"/>`: `"hexsidelength" needs a length`,
		tmx("\n" + objectLayer(`<object x="1,5"/>`)):                                    `test:2:23: "x" needs a number with a point`,
		tmx(objectLayer(`<object x="NaN"/>`)):                                           "finite",
		tmx(objectLayer(`<object><polygon points="0,0 5"/></object>`)):                  `points as "x,y x,y"`,
		tmx(objectLayer(`<object template="gone.tx"/>`)):                                `can't read "gone.tx"`,
		tmx(`<tileset source="../set.tsx"/>`):                                           "outside the file system",
		tmx(`<tileset source="test"/>`):                                                 "is not a Tiled tileset",
		tmxWithData(`encoding="csv"`, "1,2,3"):                                          "has data for 3 cells, but is 4 × 3",
		tmxWithData(`encoding="csv"`, csv(make([]uint32, 13))):                          "has data for 13 cells",
		tmxWithData(`encoding="csv"`, "1,x"):                                            `needs a number, but has "x"`,
		tmxWithData(`encoding="csv"`, "4294967296"):                                     "32 bits",
		tmxWithData(`encoding="base64"`, "!!"):                                          "not base64",
		tmxWithData(`encoding="base64" compression="lzma"`, "AAAA"):                     `"compression" can't be "lzma"`,
		tmxWithData(`encoding="base64" compression="zlib"`, "AAAAAAAA"):                 "not sound zlib",
		tmxWithData(`encoding="base64" compression="zstd"`, "AAAAAAAA"):                 "not sound zstd",
	} {
		_, err := parse(text, allSolid)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestFilesThatReferToEachOtherEndInAnError(t *testing.T) {
	for name, folder := range map[string]files{
		"two templates": {
			"a.tx": `<template><object template="b.tx"/></template>`,
			"b.tx": `<template><object template="./a.tx"/></template>`,
		},
		"through a tileset": {
			"a.tx":  `<template><tileset firstgid="1" source="s.tsx"/><object gid="1"/></template>`,
			"s.tsx": `<tileset tilewidth="1" tileheight="1"><tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>`,
		},
	} {
		_, err := folder.with("m.tmx", tmx(objectLayer(`<object template="a.tx"/>`))).load("m.tmx", scenario.Options{})
		assert.ErrorContains(t, err, "refers back to itself", name)
	}
}
