package scenario_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"

	"github.com/gridless/gridless/scenario"
)

// A habit is a way in which an editor, a system or a person saves a file.
type habit func(string) string

func replacing(pattern, with string) habit {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func shouting(pattern string) habit {
	return func(text string) string {
		return regexp.MustCompile(pattern).ReplaceAllStringFunc(text, strings.ToUpper)
	}
}

func encodedAs(t *testing.T, e encoding.Encoding) habit {
	return func(text string) string {
		encoded, err := e.NewEncoder().String(text)
		require.NoError(t, err)
		return encoded
	}
}

func assertHabitsChangeNothing(t *testing.T, name string, habits map[string]habit) {
	want := written(t, samples(t).mustLoad(t, name, scenario.Options{}))
	for what, save := range habits {
		t.Run(name+"/"+what, func(t *testing.T) {
			folder := samples(t)
			saved := save(folder[name])
			require.NotEqual(t, folder[name], saved)
			s := folder.with(name, saved).mustLoad(t, name, scenario.Options{})
			assert.Equal(t, want, written(t, s))
			assert.Empty(t, s.Warnings)
		})
	}
}

func TestEncodingsAndLineEnds(t *testing.T) {
	for _, name := range sampleNames {
		assertHabitsChangeNothing(t, name, map[string]habit{
			"byte-order mark":  replacing(`\A`, "\uFEFF"),
			"UTF-16 LE":        encodedAs(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
			"UTF-16 BE":        encodedAs(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
			"CRLF":             replacing("\n", "\r\n"),
			"CRLF twice over":  replacing("\n", "\r\r\n"),
			"CR":               replacing("\n", "\r"),
			"trailing space":   replacing("\n", " \t\n"),
			"blank lines":      replacing(`\A|\n`, "\n\n"),
			"no last line end": strings.TrimSpace,
			"Ctrl-Z":           replacing(`\z`, "\x1a"),
		})
	}
}

func TestJSONAsPeopleTypeIt(t *testing.T) {
	for _, name := range []string{"river.json", "town.tmj", "keep.ldtk", "square.geojson"} {
		assertHabitsChangeNothing(t, name, map[string]habit{
			"line comments":      replacing(`\A|\n`, " // it's \"[\n"),
			"block comments":     replacing(`": `, `": /* { " */ `),
			"trailing commas":    replacing(`([\d"])([\]}])`, "$1,$2"),
			"keys in capitals":   shouting(`"\w+":`),
			"numbers in quotes":  replacing(`([\[ ])(\d[\d.]*)([,\]}])`, `$1"$2"$3`),
			"exponents":          replacing(`([\[ ]\d[\d.]*)([,\]}])`, "${1}E+0$2"),
			"decomposed accents": norm.NFD.String,
			"one line":           replacing(`\n *`, ""),
		})
	}
	assertHabitsChangeNothing(t, "river.json", map[string]habit{
		"points as objects":  replacing(`\[([\d.]+), ([\d.]+)\]`, `{"y": $2, "X": $1}`),
		"keys in snake case": replacing("oneWay", "one_way"),
		"a quoted truth":     replacing("true", `"True"`),
		"words in capitals":  shouting("isometric"),
		"full-width letters": replacing("isometric", "ｉｓｏｍｅｔｒｉｃ"),
		"escapes":            replacing(`"to": "水車"`, `"to": "\u6c34\u8eca"`),
		"nulls":              replacing(`"version": 1`, `"floor": null, "level": null`),
		"idle fields":        replacing(`"circle"`, `"holes": [], "angle": 0, "width": 0, "box": null, "circle"`),
		"a list left out":    replacing(`"links": \[(.*)\],`, `"links": $1,`),
	})
}

func TestXMLAsToolsWriteIt(t *testing.T) {
	assertHabitsChangeNothing(t, "town.tmx", map[string]habit{
		"no declaration":     replacing(`<\?.*`, ""),
		"XML 1.1":            replacing(`xml version="1.0"`, `xml version="1.1"`),
		"a wrong encoding":   replacing("UTF-8", "utf-16"),
		"a doctype":          replacing("<map", `<!DOCTYPE map SYSTEM "map.dtd"><map`),
		"namespaces":         replacing("<map", `<map xmlns="urn:tiled" xmlns:x="urn:x" x:width="1"`),
		"comments":           replacing(",\n|>\n", "$0<!-- a, <b> -->"),
		"single quotes":      replacing(`"`, "'"),
		"closing tags":       replacing(`<(\w+)([^<>]*)/>`, "<$1$2>\n</$1>"),
		"CDATA":              replacing(`(<data.*>)([^<]*)`, "$1<![CDATA[$2]]>"),
		"entities":           replacing("é", "&#233;"),
		"tags in capitals":   shouting(`</?\w+| (x|y|width|name|points)=`),
		"class for type":     replacing(` type="(W|R)`, ` class="$1`),
		"spaces in points":   replacing(`0,0 64,0`, " 0, 0\n  64, 0"),
		"a comma at the end": replacing(`1\n</data>`, "1,\n</data>"),
		"decomposed accents": norm.NFD.String,
		"one line":           replacing(`\n *`, ""),
	})
}

func TestBenchmarksAsSpreadsheetsSaveThem(t *testing.T) {
	assertHabitsChangeNothing(t, "yard.map.scen", map[string]habit{
		"spaces":             replacing("\t", "  "),
		"commas":             replacing("\t", ","),
		"semicolons":         func(text string) string { return replacing(`(\d)\.`, "$1,")(replacing("\t", ";")(text)) },
		"decimal commas":     replacing(`(\d)\.`, "$1,"),
		"quotes":             replacing("[^\t\n]+", `"$0"`),
		"empty rows":         replacing("\n", "\t\n\t\t\t\n"),
		"no version":         replacing("version 1\n", ""),
		"a path on Windows":  replacing("maps/", `C:\my maps\`),
		"height given first": replacing("6\t4", "4\t6"),
	})
}

func TestTextThatIsNotUTF8IsRefusedWithItsPlace(t *testing.T) {
	const text = "{\n\"name\": \"Rivière\"}"
	for saved, place := range map[string]string{
		encodedAs(t, charmap.Windows1252)(text):                                    "s.json:2:14",
		"\uFEFF" + encodedAs(t, charmap.Windows1252)(text):                         "s.json:2:14",
		encodedAs(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))(text): "s.json:1:2",
		encodedAs(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM))(text):          "s.json:1:1",
	} {
		_, err := files{"s.json": saved}.load("s.json", scenario.Options{})
		assert.ErrorContains(t, err, place+": this is not UTF-8 text; save the file as UTF-8")
	}
}

func TestReferencesMadeOnOtherSystems(t *testing.T) {
	for reference, warns := range map[string]bool{
		`..\sets\café.tsx`:          false,
		`../Sets/CAFÉ.TSX`:          true,
		"../sets/cafe\u0301.tsx":    false,
		`C:\Users\me\game\near.tsx`: true,
	} {
		s := files{
			"maps/m.tmx":    tmx(`<tileset source="` + reference + `"/>` + tileLayer("l", 1)),
			"sets/café.tsx": tileset(""), "maps/near.tsx": tileset(""),
		}.mustLoad(t, "maps/m.tmx", solid(t, "tileset=set"))
		assert.Equal(t, warns, len(s.Warnings) > 0, reference)
	}
}

func TestSyntaxErrorsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                       "the file is empty",
		"\x1f\x8b\x08\x00\xff":      "if it is compressed, unpack it",
		"version https://git-lfs.x": "Git LFS pointer",
		`{"name": "a"`:              "stops too early",
		`{} {}`:                     "a file holds one object",
		"```json\n{}\n```":          "code fence",
		"{\n<<<<<<< HEAD\n}":        "test:2:1: this is not JSON: resolve the merge conflict",
		"# a note\n{}":              "starts with //",
		`{'name': 'a'}`:             "straight double quotes",
		`{“name”: “a”}`:             "straight double quotes",
		"{\u00a0}":                  "U+00A0",
		`{name: "a"}`:               `"name" needs double quotes`,
		`{"a": True}`:               "in lower case",
		`{"a" 1}`:                   "a colon is missing",
		"{\"a\": 1\n\"b\": 2}":      "test:2:1: this is not JSON: a comma",
		`{"level": "maps\a.tmx"}`:   `write a backslash as \\`,
		`{"radius": .5}`:            "write it like 0.5",
		`{"radius": -Infinity}`:     "not a finite number",
	} {
		_, err := parse(text, scenario.Options{})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestBackslashThatMakesAnEscapeInAPathIsExplained(t *testing.T) {
	_, err := parse(`{"level": "maps\town.tmx"}`, scenario.Options{})
	assert.ErrorContains(t, err, "write / between folders")
}
