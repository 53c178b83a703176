package input

import (
	"context"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/gridless/gridless/internal/design"
)

const pollInterval = 150 * time.Millisecond

// A Watcher notices when the arguments' files, or files that those refer to,
// change. It polls, which works on every file system and with editors that save
// by renaming.
type Watcher struct {
	find func() []Source
	// seen is how each file looked when it was last read.
	seen map[string]stamp
}

// The zero stamp is that of a file that is not there.
type stamp struct {
	size, modified int64
	// levels names those in a folder. Its time would also change with every other file.
	levels string
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	if !info.IsDir() {
		return stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	}
	var levels strings.Builder
	entries, _ := os.ReadDir(path) // A folder that can't be listed looks empty.
	for _, entry := range entries {
		if design.HasExtension(entry.Name()) {
			levels.WriteString(entry.Name() + "/")
		}
	}
	return stamp{levels: levels.String()}
}

// Watch starts from the files as they are now.
func Watch(find func() []Source) *Watcher {
	w := &Watcher{find: find}
	w.seen = w.look()
	return w
}

// Add watches more files.
func (w *Watcher) Add(paths ...string) {
	for _, path := range paths {
		if _, known := w.seen[path]; !known {
			w.seen[path] = stampOf(path)
		}
	}
}

func (w *Watcher) look() map[string]stamp {
	now := map[string]stamp{}
	for path := range w.seen {
		now[path] = stampOf(path)
	}
	for _, source := range w.find() {
		if source.err == nil {
			now[source.Path] = stampOf(source.Path)
		}
	}
	return now
}

// Wait returns once something has changed and then kept still for a moment, as a
// save may take several writes. It reports false if the context ends first.
func (w *Watcher) Wait(ctx context.Context) bool {
	for last := w.seen; ; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pollInterval):
		}
		now := w.look()
		if maps.Equal(now, last) && !maps.Equal(now, w.seen) {
			w.seen = now
			return true
		}
		last = now
	}
}
