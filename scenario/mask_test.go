package scenario_test

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

func encodePNG(t testing.TB, picture image.Image) string {
	var out strings.Builder
	require.NoError(t, png.Encode(&out, picture))
	return out.String()
}

// maskPalette is ground, wall, gate and water.
var maskPalette = color.Palette{color.White, color.Black, color.RGBA{200, 30, 30, 255}, color.RGBA{48, 80, 200, 255}}

func maskOptions(t testing.TB) scenario.Options {
	regions, err := scenario.ParseRegionSelectors("color=#3050C8,kind=water")
	require.NoError(t, err)
	return scenario.Options{Solid: selectors(t, "color=#000", "color=#c81e1e,kind=gate"), Regions: regions}
}

func painted(width, height int, index func(x, y int) uint8) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, width, height), maskPalette)
	for i := range picture.Pix {
		picture.Pix[i] = index(i%width, i/width)
	}
	return picture
}

func wallIf(solid bool) uint8 {
	if solid {
		return 1
	}
	return 0
}

// checkMask holds a mask to its pixels, for a mover that all colours block: no point changes
// sides unless it is within a pixel of the other, and ground is joined just where a flood by sides joins it.
func checkMask(t *testing.T, pixels []byte, width int) {
	picture := painted(width, len(pixels)/width, func(x, y int) uint8 { return pixels[y*width+x] % 4 })
	options := maskOptions(t)
	options.Solid = append(options.Solid, scenario.Selector{Color: []string{"#000000", "#c81e1e"}})
	s, err := parse(encodePNG(t, picture), options)
	if err != nil {
		require.ErrorContains(t, err, "nothing matches the solid selector")
		return
	}
	world, err := s.World()
	require.NoError(t, err)
	space, err := world.Snapshot().SpaceFor(collider.Mover{KeepsOff: []collider.Kind{"water"}})
	require.NoError(t, err)

	piece := map[image.Point]image.Point{}
	var flood func(p, seed image.Point)
	flood = func(p, seed image.Point) {
		if _, seen := piece[p]; !seen && p.In(picture.Rect) && picture.ColorIndexAt(p.X, p.Y) == 0 {
			piece[p] = seed
			for _, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				flood(p.Add(step), seed)
			}
		}
	}
	centre := func(p image.Point) geom.Vec { return geom.V(float64(p.X)+0.5, float64(p.Y)+0.5) }
	nearOther := func(q geom.Vec, ground bool) bool {
		for i := range 9 {
			p := image.Pt(int(q.X)+i%3-1, int(q.Y)+i/3-1)
			if p.In(picture.Rect) && (picture.ColorIndexAt(p.X, p.Y) == 0) == ground && geom.BoundsOf(centre(p)).Grow(0.5).Nearest(q).Dist(q) <= 1 {
				return true
			}
		}
		return false
	}
	var seeds []image.Point
	for i, index := range picture.Pix {
		p := image.Pt(i%width, i/width)
		for _, q := range points(0.01, 0.01, 0.99, 0.01, 0.5, 0.5, 0.01, 0.99, 0.99, 0.99) {
			q = q.Add(geom.V(float64(p.X), float64(p.Y)))
			if walkable := space.Walkable(q); walkable != (index == 0) {
				require.True(t, nearOther(q, walkable), "%v of %v", q, picture.Pix)
			}
		}
		if flood(p, p); index != 0 || !space.Walkable(centre(p)) {
			continue
		} else if !slices.ContainsFunc(seeds, func(seed image.Point) bool { return piece[seed] == piece[p] }) {
			seeds = append(seeds, p)
		}
		for _, seed := range seeds {
			if joined := space.Connected(centre(p), centre(seed)); joined != (piece[p] == piece[seed]) {
				require.Fail(t, "wrongly joined or parted", "%v and %v of %v, %d wide", p, seed, picture.Pix, width)
			}
		}
	}
}

func TestMasksKeepTheirShapeAndEveryWay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 15))
	for round := range 40 * *soak {
		const side = 20
		pixels, colors := make([]byte, side*side), 1+round%3
		for range 2 + rng.IntN(8) {
			// Lines one pixel wide, bands, and blots.
			from, to := geom.V(rng.Float64(), rng.Float64()).Scale(side), geom.V(rng.Float64(), rng.Float64()).Scale(side)
			reach, index := []float64{0.4, 0.5, 0.6, 1, 3}[rng.IntN(5)], byte(rng.IntN(colors+1))
			for i := range pixels {
				if (geom.Segment{A: from, B: to}).Dist(geom.V(float64(i%side), float64(i/side))) < reach {
					pixels[i] = index
				}
			}
		}
		for range round % 4 * 20 {
			pixels[rng.IntN(len(pixels))] = byte(rng.IntN(colors + 1))
		}
		checkMask(t, pixels, side)
	}
}

func TestAPaintedBankIsASlope(t *testing.T) {
	for degrees := 3.0; degrees < 90; degrees += 4.2 {
		along := geom.V(1, 0).Turn(degrees)
		depth := func(p geom.Vec) float64 { return along.Cross(p.Sub(geom.V(100, 100))) }
		s := mustParse(t, encodePNG(t, painted(200, 200, func(x, y int) uint8 { return wallIf(depth(geom.V(float64(x)+0.5, float64(y)+0.5)) > 0) })), scenario.Options{})
		ring := onlyPart(t, s).Points
		assert.LessOrEqual(t, len(ring), 12, "%g°", degrees)
		for _, p := range ring {
			if s.Bounds.Grow(-0.1).Contains(p) {
				assert.Less(t, math.Abs(depth(p)), 1.0)
			}
		}
	}
}

func TestPaintedBoxesAndLinesKeepTheirCorners(t *testing.T) {
	for _, want := range []image.Rectangle{image.Rect(2, 3, 9, 8), image.Rect(0, 0, 4, 12), image.Rect(5, 0, 6, 12), image.Rect(4, 4, 5, 5)} {
		s := mustParse(t, encodePNG(t, painted(12, 12, func(x, y int) uint8 { return wallIf(image.Pt(x, y).In(want)) })), scenario.Options{})
		corners := geom.R(float64(want.Min.X), float64(want.Min.Y), float64(want.Max.X), float64(want.Max.Y)).Corners()
		assert.ElementsMatch(t, corners, onlyPart(t, s).Points)
	}
}

func TestEveryKindOfPNGIsTheSameMask(t *testing.T) {
	clean := painted(9, 3, func(x, y int) uint8 { return wallIf(x > 3 && y > 0) })
	want := written(t, mustParse(t, encodePNG(t, clean), scenario.Options{}))
	for _, picture := range []draw.Image{image.NewGray(clean.Rect), image.NewGray16(clean.Rect), image.NewRGBA(clean.Rect), image.NewNRGBA64(clean.Rect)} {
		draw.Draw(picture, clean.Rect, clean, image.Point{}, draw.Src)
		assert.Equal(t, want, written(t, mustParse(t, encodePNG(t, picture), scenario.Options{})), "%T", picture)
	}
	clean.Palette = color.Palette{color.NRGBA{A: 100}, color.NRGBA{120, 120, 120, 200}}
	assert.Equal(t, want, written(t, mustParse(t, encodePNG(t, clean), scenario.Options{})), "on a clear ground")
}

func TestASmoothedPondIsNotWalledIn(t *testing.T) {
	picture := painted(12, 1, func(x, _ int) uint8 { return []uint8{0, 0, 0, 4, 3, 3, 3, 3, 1, 0, 0, 0}[x] })
	picture.Palette = append(maskPalette[:4:4], color.RGBA{89, 115, 211, 255})
	s := mustParse(t, encodePNG(t, picture), scenario.Options{Regions: maskOptions(t).Regions})
	assert.Equal(t, "........#...", sketch(t, s))
	assert.Equal(t, geom.R(3, 0, 8, 1), s.Regions[0].Shape.Bounds())
}

func TestMaskFaults(t *testing.T) {
	isle := samples(t)["isle.png"]
	huge := []byte(isle[:33]) // Just the header, so that decoding would fail otherwise.
	binary.BigEndian.PutUint64(huge[16:], 8193<<32|8192)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for text, want := range map[string]string{
		string(huge):                           "at 8193 × 8192 it passes the limit",
		isle[:len(isle)/2]:                     "damaged or cut short",
		strings.ReplaceAll(isle, "\r\n", "\n"): "damaged",
		"\xff\xd8\xff\xe0\x00\x10JFIF":         "save a painted mask as PNG",
	} {
		_, err := parse(text, scenario.Options{})
		assert.ErrorContains(t, err, want)
	}
	_, err := parse(isle, solid(t, "color=#00ff00"))
	assert.ErrorContains(t, err, `commonest colours are: "#ffffff", "#3050c8", "#c8a050", "#000000"`)
	_, err = scenario.ParseSelectors("color=blue")
	assert.ErrorContains(t, err, `"color" needs "dark"`)
	_, err = samples(t).with("m.tmx", tmx(`<tileset source="isle.png"/>`)).load("m.tmx", scenario.Options{})
	assert.ErrorContains(t, err, "isle.png: this is an image")
}
