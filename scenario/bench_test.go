package scenario_test

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

var mapsFolder = flag.String("maps", "", "a folder of scenarios and levels to load, in place of generated ones")

func randomMap(rng *rand.Rand, width, height int, blocked float64) string {
	text := fmt.Appendf(nil, "type octile\nheight %d\nwidth %d\nmap", height, width)
	for i := range width * height {
		if i%width == 0 {
			text = append(text, '\n')
		}
		if text = append(text, '.'); rng.Float64() < blocked {
			text[len(text)-1] = '@'
		}
	}
	return string(text)
}

// generatedLevels returns an isometric town of 256 × 256 tiles, with four
// layers and 1,000 houses, in several forms; and a grid of 512 × 512 cells.
func generatedLevels(b *testing.B) fs.FS {
	const side = 256
	rng := rand.New(rand.NewPCG(5, 6))
	cells := make([]uint32, side*side)
	var houses, tags strings.Builder
	for i := range cells {
		cells[i] = 1 + rng.Uint32N(9)
		fmt.Fprintf(&tags, "<tile gid=\"%d\"/>\n", cells[i])
	}
	for range 1000 {
		fmt.Fprintf(&houses, `<object type="wall" x="%d" y="%d" width="96" height="64" rotation="%d"/>`, rng.IntN(32*side), rng.IntN(32*side), rng.IntN(90))
	}
	town := func(attributes, data string) string {
		layer := fmt.Sprintf(`<layer width="%d" height="%[1]d"><data %s>%s</data></layer>`, side, attributes, data)
		return fmt.Sprintf(`<map orientation="isometric" width="%d" height="%[1]d" tilewidth="64" tileheight="32">%s</map>`,
			side, tileset("")+strings.Repeat(layer, 4)+objectLayer(houses.String()))
	}
	levels := files{
		"zlib.tmx":   town(`encoding="base64" compression="zlib"`, packed(b, "zlib", cells)),
		"csv.tmx":    town(`encoding="csv"`, csv(cells)),
		"tags.tmx":   town("", tags.String()),
		"random.map": randomMap(rng, 512, 512, 0.1),
	}
	levels["plain.json"] = written(b, levels.mustLoad(b, "csv.tmx", scenario.Options{}))
	return levels.fs()
}

func BenchmarkLoad(b *testing.B) {
	fsys := os.DirFS(*mapsFolder)
	if *mapsFolder == "" {
		fsys = generatedLevels(b)
	}
	require.NoError(b, fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !design.HasExtension(name) {
			return err
		}
		if _, err := scenario.Load(fsys, name, scenario.Options{}); errors.Is(err, scenario.ErrNotScenario) {
			return nil
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := scenario.Load(fsys, name, scenario.Options{})
				require.NoError(b, err)
			}
		})
		return nil
	}))
}

// BenchmarkMask loads a picture of 4,096 × 4,096 pixels: 3,000 blots of three colours, with smoothed edges.
func BenchmarkMask(b *testing.B) {
	const side = 4096
	rng := rand.New(rand.NewPCG(7, 8))
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for i := range 3000 {
		radius := 5 + rng.IntN(50)
		blot := image.NewAlpha(image.Rect(-radius, -radius, radius, radius))
		for j := range blot.Pix {
			depth := float64(radius-1) - math.Hypot(float64(j%blot.Stride-radius), float64(j/blot.Stride-radius))
			blot.Pix[j] = uint8(255 * max(0, min(1, depth)))
		}
		draw.DrawMask(picture, blot.Rect.Add(image.Pt(rng.IntN(side), rng.IntN(side))), image.NewUniform(maskPalette[1+i%3]), image.Point{}, blot, blot.Rect.Min, draw.Over)
	}
	fsys := files{"m.png": encodePNG(b, picture)}.fs()
	for name, options := range map[string]scenario.Options{"guessed": {}, "colours": maskOptions(b)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := scenario.Load(fsys, "m.png", options)
				require.NoError(b, err)
			}
		})
	}
}

// BenchmarkArt draws an isometric map of 256 × 256 tiles and three layers, 16,384 pixels wide, at a quarter of its size.
func BenchmarkArt(b *testing.B) {
	tile := image.NewNRGBA(image.Rect(0, 0, 64, 32))
	for i := range 64 * 32 {
		if x, y := i%64, i/64; max(x-32, 31-x)+2*max(y-16, 15-y) < 32 {
			tile.SetNRGBA(x, y, color.NRGBA{uint8(i), 160, 60, 255})
		}
	}
	layer := `<layer width="256" height="256"><data encoding="csv">` + strings.Repeat("1,", 256*256) + `</data></layer>`
	art := artOf(b, files{"t.png": encodePNG(b, tile)}, `<map orientation="isometric" width="256" height="256" tilewidth="64" tileheight="32">
		<tileset tilewidth="64" tileheight="32"><image source="t.png"/></tileset>`+strings.Repeat(layer, 3)+`</map>`)
	for b.Loop() {
		_, err := art.Draw(art.Bounds, 4096, 2048)
		require.NoError(b, err)
	}
}
