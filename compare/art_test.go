package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/report"
)

const millbrook = "testdata/millbrook/millbrook.tmx"

func TestAReviewOnTheLevelsArt(t *testing.T) {
	out := t.TempDir()
	s := command(t, millbrook, "--radius", "0.3", "--planners", "navmesh", "--format", "json", "--out", out, "--size", "500").report(t).Scenarios[0]
	gap := only(t, s, report.GapTooNarrow)
	assert.ElementsMatch(t, []string{"barrel", "orchard wall"}, []string{gap.Between[0].Name, gap.Between[1].Name})
	assert.Equal(t, &[2]int{17, 7}, gap.Cell)
	require.Len(t, s.Review.Chokepoints, 1)
	assert.InDeltaSlice(t, []float64{12, 9}, s.Review.Chokepoints[0].At[:], 1e-3, "the bridge")

	const grass = 0x8CC269
	require.Equal(t, 1, s.Graded(report.Grave), "one gap is told once")
	assert.Equal(t, []*int{nil, new(0), new(0)}, []*int{s.Findings[0].Cause, s.Findings[1].Cause, s.Findings[2].Cause})
	assert.Equal(t, "barrel", gap.Culprit.Name)
	assert.Positive(t, pixelsOf(pictureAt(t, out, gap.Picture), grass))
	assert.Positive(t, pixelsOf(pictureAt(t, out, "millbrook.review.png"), markColor))
	assert.Positive(t, pixelsOf(pictureAt(t, out, "millbrook.art.png"), grass))
	assert.Contains(t, read(t, out, "index.html"), `href="./millbrook.art.png"`)
}

func TestALevelWithoutItsImages(t *testing.T) {
	out := t.TempDir()
	c := command(t, save(t, t.TempDir(), "millbrook.tmx", read(t, millbrook)), "--planners", "navmesh", "--trips", "0", "--out", out, "--size", "320")
	assert.Zero(t, c.status)
	assert.Contains(t, c.stderr, "millbrook.png")
	assert.Equal(t, []string{"index.html", "millbrook.png", "millbrook.review.png", "results.csv"}, filesIn(t, out))
}

// painted returns a PNG file: a box of one colour on another.
func painted(t *testing.T, size, box image.Rectangle, ground, paint color.Color) string {
	img := image.NewRGBA(size)
	draw.Draw(img, size, image.NewUniform(ground), image.Point{}, draw.Src)
	draw.Draw(img, box, image.NewUniform(paint), image.Point{}, draw.Src)
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	return file.String()
}

func TestABackgroundLinesUpWithTheLevel(t *testing.T) {
	folder, out := t.TempDir(), t.TempDir()
	// The box is the mill, so it is all shaded as solid, and none of the ground is.
	background := save(t, folder, "sketch.png", painted(t, image.Rect(0, 0, 100, 60), image.Rect(40, 10, 60, 50), color.NRGBA{0, 0, 255, 255}, color.NRGBA{0, 255, 0, 255}))
	args := []string{saved(t, level(mill+`"groups": []`)), "--planners", "ot", "--trips", "0", "--out", out, "--size", "400", "--background"}
	require.Zero(t, command(t, append(args, background)...).status)
	img := pictureAt(t, out, "level.png")
	assert.Greater(t, pixelsOf(img, 0x0000FF), 40_000)
	assert.Zero(t, pixelsOf(img, 0x00FF00))

	assert.Contains(t, command(t, append(args, save(t, folder, "square.png", painted(t, image.Rect(0, 0, 9, 9), image.Rectangle{}, color.White, color.White)))...).stderr, "stretched")
	for says, content := range map[string]string{
		"is not a PNG":  "a sketch",
		"is damaged":    read(t, background)[:80],
		"60000 × 60000": "GIF89a\x60\xea\x60\xea\x00\x00\x00",
	} {
		c := command(t, append(args, save(t, folder, "bad.png", content))...)
		assert.Equal(t, 2, c.status)
		assert.Contains(t, c.stderr, says)
	}
}

func TestAPaintedMask(t *testing.T) {
	folder := t.TempDir()
	mask := save(t, folder, "lake.png", painted(t, image.Rect(0, 0, 40, 20), image.Rect(24, 0, 28, 20), color.White, color.NRGBA{128, 192, 255, 255}))
	assert.Len(t, ofKind(reviewed(t, mask), report.NothingSolid), 1)
	assert.InDelta(t, 240, only(t, reviewed(t, mask, "--solid", "color=#80c0ff"), report.CutOffGround).Area, 1)

	save(t, folder, "town.tmx", townMap)
	save(t, folder, "town.tiled-project", `{"folders": ["."]}`)
	save(t, folder, "propertytypes.json", `[{"id": 1, "name": "Door", "type": "class", "members": []}]`)
	save(t, folder, "all.world", `{"type": "world", "maps": [{"fileName": "town.tmx", "x": 0, "y": 0}]}`)
	var files []string
	for _, s := range reportOf(t, folder, "--planners", "ot").Scenarios {
		files = append(files, filepath.Base(s.File))
	}
	assert.Equal(t, []string{"all.world", "town.tmx"}, files)
}

func TestTheRowsOpenInExcel(t *testing.T) {
	out, file := t.TempDir(), named(t, "Forêt")
	for range 2 {
		require.Zero(t, command(t, file, "--planners", "ot", "--out", out, "--size", "320").status)
	}
	assert.True(t, strings.HasPrefix(read(t, out, "results.csv"), "\xEF\xBB\xBFscenario,"))
	assert.True(t, strings.HasPrefix(quick(t, file, "--planners", "ot", "--format", "csv").stdout, "scenario,"), "programs get no mark")
}

func TestTheCloseUpOfAMendedFaultGoes(t *testing.T) {
	out := t.TempDir()
	save(t, out, "level.finding-9.png", "the designer's own")
	for _, c := range []struct {
		plan string
		has  bool
	}{{sealedRoom, true}, {openRoom, false}} {
		require.Zero(t, command(t, drawn(t, c.plan), "--planners", "ot", "--trips", "0", "--out", out, "--size", "320").status)
		assert.Equal(t, c.has, slices.Contains(filesIn(t, out), "level.finding-1.png"))
	}
	assert.Contains(t, filesIn(t, out), "level.finding-9.png")
}
