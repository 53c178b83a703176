package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"image"
	_ "image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/compare/internal/report"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

func onlyInASoak(t *testing.T) {
	if *soak == 1 {
		t.Skip("it is long: run it with -soak 2 or more")
	}
}

// millYard has one building between the ends of its first trip.
const millYard = `{"name": "Mill yard", "bounds": [0, 0, 10, 6],
	"colliders": [{"name": "mill", "box": [4, 1, 6, 5]}],
	"trips": [{"name": "past", "from": [1, 3], "to": [9, 3]}, {"name": "to work", "from": [1, 3], "to": "mill"}]}`

// A call is one finished run of the command.
type call struct {
	status         int
	stdout, stderr string
}

func command(t *testing.T, args ...string) call {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), args, &stdout, &stderr)
	return call{status, stdout.String(), stderr.String()}
}

// quick runs the command with no pictures and one round of timing.
func quick(t *testing.T, args ...string) call {
	t.Helper()
	return command(t, append([]string{"--no-images", "--repeat", "1"}, args...)...)
}

func (c call) report(t *testing.T) *report.Report {
	t.Helper()
	var r report.Report
	require.NoError(t, json.Unmarshal([]byte(c.stdout), &r), c.stderr)
	return &r
}

func reportOf(t *testing.T, args ...string) *report.Report {
	t.Helper()
	c := quick(t, append(args, "--format", "json")...)
	require.Zero(t, c.status, c.stderr)
	return c.report(t)
}

// measured returns the report of one scenario, given as text.
func measured(t *testing.T, text string, args ...string) *report.Scenario {
	t.Helper()
	return reportOf(t, append(args, saved(t, text))...).Scenarios[0]
}

func saved(t *testing.T, text string) string { return save(t, t.TempDir(), "level.json", text) }

func save(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(content)
}

func filesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func pictureAt(t *testing.T, path ...string) image.Image {
	t.Helper()
	img, _, err := image.Decode(bytes.NewReader([]byte(read(t, path...))))
	require.NoError(t, err)
	return img
}

// pixelsOf counts the pixels of one colour, given as 0xRRGGBB.
func pixelsOf(img image.Image, hex uint32) (count int) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if r, g, b, _ := img.At(x, y).RGBA(); r>>8<<16|g>>8<<8|b>>8 == hex {
				count++
			}
		}
	}
	return count
}

func labels(results []report.Result) (names []string) {
	for _, result := range results {
		names = append(names, result.Planner)
	}
	return names
}
