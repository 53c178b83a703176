package scenario

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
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
	levels["plain.json"] = written(b, levels.mustLoad(b, "csv.tmx", Options{}))
	return levels.fs()
}

func BenchmarkLoad(b *testing.B) {
	fsys := os.DirFS(*mapsFolder)
	if *mapsFolder == "" {
		fsys = generatedLevels(b)
	}
	require.NoError(b, fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !HasExtension(name) {
			return err
		}
		if _, err := Load(fsys, name, Options{}); errors.Is(err, ErrNotScenario) {
			return nil
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := Load(fsys, name, Options{})
				require.NoError(b, err)
			}
		})
		return nil
	}))
}
