package main

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A transcript is output that is read while it is written.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (w *transcript) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.text.Write(p)
}

func (w *transcript) String() string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.text.String()
}

func (w *transcript) await(t *testing.T, text string, times int) {
	t.Helper()
	require.Eventually(t, func() bool { return strings.Count(w.String(), text) >= times }, time.Minute, 5*time.Millisecond, "%q never came", text)
}

// start runs the command until stop, which stands for Ctrl-C and returns the exit status.
func start(t *testing.T, args ...string) (output *transcript, stop func() int) {
	ctx, cancel := context.WithCancel(t.Context())
	output, status := &transcript{}, make(chan int, 1)
	go func() { status <- run(ctx, args, output, output) }()
	return output, func() int {
		cancel()
		return <-status
	}
}

const waiting = "watching for changes"

func TestWatch(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	out := filepath.Join(folder, "report")
	save(t, folder, "level.json", level(across))
	output, stop := start(t, folder, "--watch", "--planners", "navmesh", "--out", out, "--size", "400")
	output.await(t, waiting, 1)
	picture, edition := read(t, out, "level.png"), read(t, out, "edition.js")

	save(t, folder, "level.json", `{"bounds": [0, 0`)
	output.await(t, waiting, 2)
	assert.Contains(t, output.String(), "level.json:1")
	assert.Equal(t, picture, read(t, out, "level.png"), "a broken save leaves the last picture")

	save(t, folder, "level.json", level(mill+across))
	output.await(t, waiting, 3)
	assert.Contains(t, output.String(), "8.434")
	assert.NotEqual(t, picture, read(t, out, "level.png"))
	assert.NotEqual(t, edition, read(t, out, "edition.js"))

	save(t, folder, "new.json", millYard)
	output.await(t, "== Mill yard", 1)
	assert.Zero(t, stop())
}

func TestWatchFollowsTheLevelFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	save(t, folder, "town.tmx", "<map")
	file := save(t, folder, "trips.json", `{"level": {"file": "town.tmx"}, `+across+`}`)
	output, stop := start(t, file, "--watch", "--planners", "navmesh", "--no-images")
	output.await(t, waiting, 1)

	save(t, folder, "town.tmx", townMap)
	output.await(t, "8.434", 1)
	output.await(t, waiting, 2)
	save(t, folder, "town.tmx", strings.Replace(townMap, `height="64"`, `height="8"`, 1))
	output.await(t, waiting, 3)
	assert.Equal(t, 1, strings.Count(output.String(), "8.434"))
	assert.Zero(t, stop())
}

func TestInterruptLeavesOnlyWholeFiles(t *testing.T) {
	folder, out := t.TempDir(), t.TempDir()
	for _, name := range strings.Split("abcdefghijklmnopqrstuvwxyz", "") {
		save(t, folder, name+".json", `{"bounds": [0, 0, 0.5, 0.5]}`)
	}
	output, stop := start(t, folder, "--out", out, "--size", "400")
	output.await(t, "a.json", 1)
	assert.Equal(t, 130, stop())
	assert.Contains(t, output.String(), "interrupted")
	names := filesIn(t, out)
	require.NotEmpty(t, names)
	for _, name := range names {
		assert.Equal(t, 400, pictureAt(t, out, name).Bounds().Dx())
	}
}

func TestWatchWaitsForAMissingFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	file := save(t, folder, "trips/trips.json", `{"level": {"file": "../maps/old/town.tmx"}, `+across+`}`)
	output, stop := start(t, file, "--watch", "--planners", "navmesh", "--no-images")
	output.await(t, waiting, 1)
	save(t, folder, "maps/old/town.tmx", townMap)
	output.await(t, "8.434", 1)
	assert.Zero(t, stop())
}
