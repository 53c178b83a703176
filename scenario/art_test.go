package scenario_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

var inks = map[byte]color.RGBA{
	'.': {}, 'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255}, 'W': {255, 255, 255, 255}, 'M': {255, 0, 255, 255},
	'r': {127, 0, 0, 127}, 'K': {0, 0, 0, 255},
}

// inked makes an image of rows of letters.
func inked(t testing.TB, text string) string {
	rows := strings.Fields(text)
	picture := image.NewRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range row {
			picture.SetRGBA(x, y, inks[row[x]])
		}
	}
	return encodePNG(t, picture)
}

// tilesPNG has two tiles of 2 × 2 pixels, within a margin and a spacing of 1.
func tilesPNG(t testing.TB) string { return inked(t, "KKKKKK KRGKWW KBMKWW") }

func artOf(t testing.TB, folder files, text string) *scenario.Art {
	t.Helper()
	art, err := folder.with("tiles.png", tilesPNG(t)).with("m", text).mustLoad(t, "m", scenario.Options{}).Editor.Art()
	require.NoError(t, err)
	return art
}

// letters draws all the art at its own size, as inked takes it.
func letters(t *testing.T, art *scenario.Art) string {
	picture, err := art.Draw(art.Bounds, int(art.Bounds.Size().X), int(art.Bounds.Size().Y))
	require.NoError(t, err)
	var text []byte
	for i := range len(picture.Pix) / 4 {
		if i%picture.Rect.Dx() == 0 {
			text = append(text, ' ')
		}
		text = append(text, '?')
		for letter, ink := range inks {
			if ink == picture.RGBAAt(i%picture.Rect.Dx(), i/picture.Rect.Dx()) {
				text[len(text)-1] = letter
			}
		}
	}
	return string(text[1:])
}

func artMap(attributes, layers string) string {
	return `<map ` + attributes + ` width="2" height="1" tilewidth="2" tileheight="2"><tileset firstgid="1" tilewidth="2" tileheight="2" margin="1" spacing="1">
		<image source="tiles.png" trans="ff00ff"/></tileset>` + layers + `</map>`
}

func pair(attributes string, a, b uint32) string {
	return fmt.Sprintf(`<layer width="2" height="1" %s><data encoding="csv">%d,%d</data></layer>`, attributes, a, b)
}

var richLayers = `<imagelayer repeatx="1" offsetx="1"><image source="tiles.png"/></imagelayer><group opacity="0.5" tintcolor="#ff0000">` + pair("", 1, 2) +
	`<objectgroup><object gid="1" width="5" height="3" rotation="30"/></objectgroup></group>`

func TestArtOfEachKind(t *testing.T) {
	const h, v, d = 1 << 31, 1 << 30, 1 << 29
	narrow := func(order string) string {
		return strings.Replace(artMap(order, pair("", 2, 1)), `tilewidth="2"`, `tilewidth="1"`, 1)
	}
	for text, want := range map[string]string{
		artMap("", pair("", 1, 2)):                                                       "RGWW B.WW",
		artMap("", pair("", 1|h, 1|v)):                                                   "GRB. .BRG",
		artMap("", pair("", 1|d, 1|d|h)):                                                 "RBBR G..G",
		artMap("", pair("", 2, 0)+pair(`offsetx="1"`, 1, 0)):                             "WRG WB.",
		artMap("", pair("", 1, 0)+`<group visible="0">`+pair("", 2, 2)+`</group>`):       "RG B.",
		artMap("", `<group opacity="0.5">`+pair(`tintcolor="#ff0000"`, 2, 0)+`</group>`): "rr rr",
		artMap(`orientation="isometric"`, pair("", 2, 1)):                                "WW. WRG .B.",
		narrow(""):                        "WRG WB.",
		narrow(`renderorder="left-down"`): "WWG WW.",
		artMap("", objectLayer(`<object gid="1" rotation="90"/><object gid="2" visible="0"/><object width="9" height="9"/>`)):                                           "BR .G",
		artMap("", objectLayer(`<object gid="1" y="1"/><object gid="2"/>`)):                                                                                             "WW RG B.",
		artMap("", `<objectgroup draworder="index"><object gid="1" y="1"/><object gid="2"/></objectgroup>`):                                                             "WW WW B.",
		artMap("", `<imagelayer repeatx="1" offsetx="1"><image source="dots.png"/></imagelayer>`):                                                                       "GRGR",
		artMap("", `<imagelayer><image format="png"><data encoding="base64">`+base64.StdEncoding.EncodeToString([]byte(inked(t, "BW")))+`</data></image></imagelayer>`): "BW",
		`{"type": "map", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}], "tilesets": [{"firstgid": 1,
			"tiles": [{"id": 0, "image": "dots.png", "animation": [{"tileid": 4}]}, {"id": 4, "image": "tiles.png", "x": 1, "y": 2, "width": 3, "height": 1}]}]}`: "BMK",
		`{"type": "world", "maps": [{"fileName": "a.tmx"}, {"fileName": "a.tmx", "x": 3, "y": 1}]}`: "RG... B..RG ...B.",
		artRoom:           "GRKK MBWW",
		inked(t, "KW .R"): "KW .R",
	} {
		art := artOf(t, files{"dots.png": inked(t, "RG"), "a.tmx": artMap("", pair("", 1, 0))}, text)
		assert.Equal(t, want, letters(t, art), text)
		assert.Empty(t, art.Notes)
	}
}

const artRoom = `{"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 2, "intGridValues": [{"value": 1, "color": "#ffffff"}]}],
	"tilesets": [{"uid": 9, "relPath": "tiles.png", "tileGridSize": 2}]},
	"levels": [{"identifier": "A", "pxWid": 4, "pxHei": 2, "__bgColor": "#000000", "layerInstances": [
	{"__type": "Tiles", "__tilesetDefUid": 9, "__gridSize": 2, "visible": false, "gridTiles": [{"px": [0, 0], "src": [4, 1], "t": 1}]},
	{"__type": "Tiles", "__tilesetDefUid": 9, "__gridSize": 2, "gridTiles": [{"px": [0, 0], "src": [1, 1], "t": 0, "f": 1}]},
	{"__type": "IntGrid", "layerDefUid": 2, "__gridSize": 1, "__cWid": 4, "__cHei": 2, "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1]}]}]}`

// A tile's collision shape is drawn round just the pixels that are opaque, so the two must agree everywhere.
func TestArtLinesUpWithColliders(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 14))
	sprite := inked(t, strings.Repeat("................ ", 4)+strings.Repeat("..WWWWWWWW...... ", 14)+strings.Repeat("................ ", 2))
	for _, attributes := range []string{
		`orientation="orthogonal"`, `orientation="isometric"`, `orientation="staggered" staggeraxis="x"`,
		`orientation="hexagonal" staggerindex="even" hexsidelength="8"`, `orientation="oblique" skewx="6" skewy="-3"`,
	} {
		gids := make([]uint32, 12)
		for i := range 6 {
			gids[2*i] = 1 | rng.Uint32N(16)<<28
		}
		folder := files{"s.png": sprite, "m.tmx": `<map ` + attributes + ` width="4" height="3" tilewidth="32" tileheight="16">
			<tileset tilewidth="16" tileheight="20"><tileoffset x="3" y="-2"/><image source="s.png"/>
			<tile id="0"><objectgroup><object x="2" y="4" width="8" height="14"/></objectgroup></tile></tileset>
			<group offsetx="5" offsety="7">` + tileLayer("l", gids...) + objectLayer(`<object gid="2147483649" x="30" y="40" width="24" height="40" rotation="25"/>`) + `</group></map>`}
		for _, text := range []string{folder["m.tmx"], `{"type": "world", "maps": [{"fileName": "m.tmx", "x": -90, "y": 10}, {"fileName": "m.tmx", "x": 40}]}`} {
			art, s := artOf(t, folder, text), folder.mustLoad(t, "m", scenario.Options{})
			s.Floor, s.Bounds = nil, s.Bounds.Grow(20)
			picture, err := art.Draw(art.Bounds, 150, 100)
			require.NoError(t, err)
			space, solid, wrong := spaceOf(t, s), 0, 0
			for i := range 150 * 100 {
				size, alpha := art.Bounds.Size(), picture.Pix[4*i+3]
				p := s.View.ToGround(art.Bounds.Min.Add(geom.V((float64(i%150)+0.5)*size.X/150, (float64(i/150)+0.5)*size.Y/100)))
				if alpha == 255 {
					solid++
				}
				if alpha == 255 && space.Walkable(p) || alpha == 0 && !space.Walkable(p) {
					wrong++
				}
			}
			assert.Greater(t, solid, 300, attributes)
			assert.LessOrEqual(t, wrong, solid/200, attributes) // Only centres that lie on an outline.
		}
	}
}

func TestArtScaledDownHasNoSeams(t *testing.T) {
	cells := strings.Repeat("2,2147483650,", 40*40/2)
	art := artOf(t, files{}, strings.Replace(artMap("", `<layer width="40" height="40"><data encoding="csv">`+cells+`</data></layer>`), `height="1"`, `height="40"`, 1))
	for _, size := range []int{7, 20, 33, 40, 61, 120} {
		picture, err := art.Draw(art.Bounds, size, size)
		require.NoError(t, err)
		assert.Equal(t, strings.Repeat("\xff", 4*size*size), string(picture.Pix))
	}
}

func TestImagesThatCantBeHadAreNotes(t *testing.T) {
	layers := ""
	for _, name := range []string{"gone.png", "../above.png", "text.png", "huge.gif", "tiles.png"} {
		layers += `<imagelayer><image source="` + name + `"/></imagelayer>`
	}
	folder := files{"text.png": "no image", "huge.gif": "GIF89a\xff\xff\xff\xff\x00\x00\x00"}
	art := artOf(t, folder, tmx(layers))
	require.Len(t, art.Notes, 3)
	assert.Equal(t, `the art lacks 2 images that could not be found: "gone.png", "../above.png"`, art.Notes[0])
	assert.Contains(t, art.Notes[1], "it is not a PNG")
	assert.Contains(t, art.Notes[2], "at 65535 × 65535 it passes the limit")
	assert.Equal(t, geom.R(0, 0, 6, 3), art.Bounds)
	assert.Contains(t, art.Files, "gone.png")
	assert.Equal(t, []string{"m"}, folder.mustLoad(t, "m", scenario.Options{}).Files, "loading reads no image")

	_, err := art.Draw(art.Bounds, 10_000, 10_000)
	assert.ErrorContains(t, err, "can't draw 10000 × 10000 pixels")
	_, err = art.Draw(geom.Rect{}, 1, 1)
	assert.ErrorContains(t, err, "no finite area")
}
