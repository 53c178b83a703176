package scenario_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

var soak = flag.Int("soak", 1, "give the property tests so many times more rounds")

func onlyInASoak(t *testing.T) {
	if *soak == 1 {
		t.Skip("it is large: run it with -soak 2 or more")
	}
}

// files is a folder, as the text of each path.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (f files) load(name string, options scenario.Options) (*scenario.Scenario, error) {
	return scenario.Load(f.fs(), name, options)
}

func (f files) mustLoad(t testing.TB, name string, options scenario.Options) *scenario.Scenario {
	t.Helper()
	s, err := f.load(name, options)
	require.NoError(t, err)
	return s
}

// with adds or replaces a file.
func (f files) with(name, text string) files {
	f[name] = text
	return f
}

// edited replaces text, which must be there, all through a file.
func (f files) edited(t testing.TB, name, from, to string) files {
	t.Helper()
	require.Contains(t, f[name], from)
	return f.with(name, strings.ReplaceAll(f[name], from, to))
}

// samples returns the files of testdata/levels.
func samples(t testing.TB) files {
	t.Helper()
	const folder = "testdata/levels"
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	all := files{}
	for _, entry := range entries {
		data, err := os.ReadFile(path.Join(folder, entry.Name()))
		require.NoError(t, err)
		if all[entry.Name()] = string(data); path.Ext(entry.Name()) != ".png" {
			all[entry.Name()] = strings.ReplaceAll(string(data), "\r\n", "\n") // Git may check them out so.
		}
	}
	return all
}

var sampleNames = []string{"river.json", "town.tmx", "town.tmj", "keep.ldtk", "square.geojson", "yard.map", "yard.map.scen"}

// parse loads a lone file, whose name says nothing of its format.
func parse(text string, options scenario.Options) (*scenario.Scenario, error) {
	return files{"test": text}.load("test", options)
}

func mustParse(t testing.TB, text string, options scenario.Options) *scenario.Scenario {
	t.Helper()
	return files{"test": text}.mustLoad(t, "test", options)
}

func selectors(t testing.TB, texts ...string) []scenario.Selector {
	t.Helper()
	parsed, err := scenario.ParseSelectors(texts...)
	require.NoError(t, err)
	return parsed
}

func solid(t testing.TB, texts ...string) scenario.Options {
	t.Helper()
	return scenario.Options{Solid: selectors(t, texts...)}
}

// allSolid picks everything.
var allSolid = scenario.Options{Solid: []scenario.Selector{{}}}

// tmx returns an orthogonal map of 4 × 3 tiles of 10 pixels.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">` + body + `</map>`
}

func objectLayer(objects string) string { return `<objectgroup name="o">` + objects + `</objectgroup>` }

// tileLayer returns a layer of a tmx, in which the cells after those given are empty.
func tileLayer(name string, gids ...uint32) string {
	cells := make([]uint32, 12)
	copy(cells, gids)
	return fmt.Sprintf(`<layer name=%q width="4" height="3"><data encoding="csv">%s</data></layer>`, name, csv(cells))
}

func csv(cells []uint32) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ",")
}

func tileset(tiles string) string {
	return `<tileset firstgid="1" name="set" tilewidth="10" tileheight="10" tilecount="9">` + tiles + `</tileset>`
}

func written(t testing.TB, s *scenario.Scenario) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, s.WriteJSON(&out))
	return out.String()
}

func spaceOf(t testing.TB, s *scenario.Scenario) *collider.Space {
	t.Helper()
	world, err := s.World()
	require.NoError(t, err)
	space, err := world.Snapshot().Space(0)
	require.NoError(t, err)
	return space
}

// sketch draws the middle of each unit square as # or a dot, with a space between rows.
func sketch(t testing.TB, s *scenario.Scenario) string {
	t.Helper()
	space := spaceOf(t, s)
	var rows []string
	for y := s.Bounds.Min.Y + 0.5; y < s.Bounds.Max.Y; y++ {
		row := ""
		for x := s.Bounds.Min.X + 0.5; x < s.Bounds.Max.X; x++ {
			row += map[bool]string{true: ".", false: "#"}[space.Walkable(geom.V(x, y))]
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func colliderNames(s *scenario.Scenario) (names []string) {
	for _, c := range s.Colliders {
		names = append(names, c.Name)
	}
	return names
}

// onlyPart returns the one part of the one collider.
func onlyPart(t testing.TB, s *scenario.Scenario) collider.Part {
	t.Helper()
	require.Len(t, s.Colliders, 1)
	parts := s.Colliders[0].Shape.Parts()
	require.Len(t, parts, 1)
	return parts[0]
}

// points pairs up coordinates.
func points(xy ...float64) (out []geom.Vec) {
	for i := 0; i < len(xy); i += 2 {
		out = append(out, geom.V(xy[i], xy[i+1]))
	}
	return out
}

func assertPoints(t testing.TB, want, got []geom.Vec) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		assert.InDelta(t, 0, want[i].Dist(got[i]), 1e-7, "want %v, got %v", want, got)
	}
}

func assertRect(t testing.TB, want, got geom.Rect) {
	t.Helper()
	assertPoints(t, []geom.Vec{want.Min, want.Max}, []geom.Vec{got.Min, got.Max})
}

func assertWarns(t testing.TB, s *scenario.Scenario, text string) {
	t.Helper()
	assert.Contains(t, strings.Join(s.Warnings, "\n"), text)
}

func label(p scenario.Place) string {
	return cmp.Or(p.Name, p.Object.Class, p.Object.Layer, string(p.Role))
}
