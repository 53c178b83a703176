package scenario_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/scenario"
)

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// filled returns a map whose one layer has the first tile in each of n cells.
func filled(tiles string, n int) string {
	return tmx(tileset(tiles) + fmt.Sprintf(`<layer width="%d" height="1"><data encoding="csv">%s</data></layer>`, n, strings.Repeat("1,", n)))
}

func tileWith(objects string) string {
	return `<tile id="0"><objectgroup>` + objects + `</objectgroup></tile>`
}

func zigzag(n int) string {
	return `<object><polygon points="` + numbered("%d,0 0,1 ", n/2) + `"/></object>`
}

type overLimit struct{ limit, text string }

func assertLimits(t *testing.T, cases []overLimit) {
	folder := files{"zigzag.tx": "<template>" + zigzag(4002) + "</template>"}
	for _, c := range cases {
		_, err := folder.with("test", c.text).load("test", allSolid)
		assert.ErrorContains(t, err, "limit of "+c.limit, "%.100s", c.text)
	}
}

func TestEachLimitIsNamed(t *testing.T) {
	t.Parallel()
	repeat := strings.Repeat
	assertLimits(t, []overLimit{
		{"64 levels of nesting", repeat("[", 65)},
		{"64 levels of nesting", `{"colliders": ` + repeat(`{"parts": `, 64)},
		{"64 levels of nesting", tmx(repeat("<group>", 64))},
		{"64 levels of nesting", tmx(repeat("<unknown>", 64))},
		{"64 attributes", `<map` + numbered(` a%d=""`, 65) + `/>`},
		{"10000 keys", `{` + numbered(`"%d": 0, `, 10_001) + `}`},
		{"1000 bytes", `{"name": "` + repeat("a", 1001) + `"}`},
		{"1000 bytes", `{"type": "Feature", "properties": {"` + repeat("a", 1001) + `": 1}}`},
		{"±1e15", `{"radius": 2e15}`},
		{"±1e15", tmx(tileset(tileWith(`<object width="1e15" height="1"/>`)) + objectLayer(`<object gid="1" width="1e9"/>`))},
		{"±268435456", `<map width="1e9" height="1" tilewidth="1" tileheight="1"/>`},
		{"33554432 cells", tmx(`<layer width="6000" height="6000"><data encoding="csv">0</data></layer>`)},
		{"33554432 cells", "type octile\nheight 200000000\nwidth 200000000\nmap\n"},
		{"33554432 cells", strings.Replace(samples(t)[keep], `"__cWid": 4`, `"__cWid": 2e7`, 1)},
		{"48 bytes that its width and height set", tmxWithData(`encoding="base64" compression="zlib"`, packed(t, "zlib", make([]uint32, 1<<18)))},
		{"48 bytes that its width and height set", tmxWithData(`encoding="base64" compression="zstd"`, packed(t, "zstd", make([]uint32, 1<<18)))},
		{"50000 layers", tmx(repeat("<group/>", 50_001))},
		{"2000000 vertices", `<map orientation="staggered" width="1e8" height="1e8" tilewidth="2" tileheight="2"/>`},
		{"100000 agents", `{"groups": [` + repeat(`{"count": 50001, "from": [0, 0], "to": [1, 1]},`, 2) + `]}`},
		{"1000 selector terms", `{"level": {"solid": [` + repeat(`{},`, 1001) + `]}}`},
	})
}

func TestLimitsOfMillionsAreNamed(t *testing.T) {
	onlyInASoak(t)
	repeat := strings.Repeat
	assertLimits(t, []overLimit{
		{"2000000 XML elements", tmx(repeat("<properties/>", 2_000_000))},
		{"4000000 values for JSON with comments", `// note` + "\n[" + repeat("0,", 4_000_000) + `]`},
		{"1000000 objects", tmx(tileset(tileWith(repeat(`<object width="1"/>`, 1000))) + objectLayer(repeat(`<object gid="1"/>`, 1000)))},
		{"2000000 vertices", filled(tileWith(zigzag(2002)), 1000)},
		{"4000000 points", tmx(objectLayer(repeat(`<object template="zigzag.tx"/>`, 1000)))},
	})
}

func TestLimitsOnFiles(t *testing.T) {
	t.Parallel()
	chain := files{}
	for i := range 100 {
		chain[fmt.Sprint(i, ".tx")] = fmt.Sprintf(`<template><object template="%d.tx"/></template>`, i+1)
	}
	_, err := chain.with("m", tmx(objectLayer(`<object template="0.tx"/>`))).load("m", scenario.Options{})
	assert.ErrorContains(t, err, "limit of 64 templates")

	huge := filepath.Join(t.TempDir(), "huge.json")
	require.NoError(t, os.WriteFile(huge, nil, 0o644))
	require.NoError(t, os.Truncate(huge, 64<<20+1))
	_, err = scenario.LoadFile(huge, scenario.Options{})
	assert.ErrorContains(t, err, "limit of 64 MiB")
}

func TestLimitsOnAllFilesTogether(t *testing.T) {
	onlyInASoak(t)
	crowd := files{}
	for i := range 10_001 {
		crowd[fmt.Sprint(i, ".tx")] = `<template><object/></template>`
	}
	_, err := crowd.with("m", tmx(objectLayer(numbered(`<object template="%d.tx"/>`, 10_001)))).load("m", scenario.Options{})
	assert.ErrorContains(t, err, "limit of 10000 files")

	padded := &fstest.MapFile{Data: make([]byte, 64<<20)}
	copy(padded.Data, "<tileset/>")
	_, err = scenario.Load(fstest.MapFS{
		"m": {Data: []byte(tmx(numbered(`<tileset source="%d"/>`, 4)))}, "0": padded, "1": padded, "2": padded, "3": padded,
	}, "m", scenario.Options{})
	assert.ErrorContains(t, err, "limit of 268435456 bytes")
}
