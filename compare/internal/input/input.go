// Package input finds the files that compare is to run, and watches them.
package input

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
	"github.com/gridless/gridless/testdata"
)

// A Source is one file to run.
type Source struct {
	Path string
	// embedded is set for a study's scenario, and met for a file met in a folder.
	embedded, met bool
	// governed is set for a file met in or below a folder that has a GameFile. That says which levels count.
	governed bool
	// draft, unless empty, is the text of a scenario that is not written.
	draft string
	err   error
}

// IsStudy reports whether the source is one of the scenarios that compare carries.
func (s Source) IsStudy() bool { return s.embedded }

// Load reads the file. It returns nil and no error for a file in a folder that
// is something else, such as a tileset.
func (s Source) Load(options scenario.Options) (*scenario.Scenario, error) {
	switch {
	case s.err != nil:
		return nil, s.err
	case s.embedded:
		return scenario.Load(testdata.Studies, s.Path, options)
	}
	design.Of(&options).Draft = s.draft
	loaded, err := scenario.LoadFile(s.Path, options)
	if s.met && (errors.Is(err, scenario.ErrNotScenario) || err == nil && design.Of(loaded).AutomapRules) {
		return nil, nil
	}
	if s.governed && err == nil && loaded.Format != scenario.JSON && loaded.Maps == nil {
		return nil, nil
	}
	return loaded, err
}

// AsGame takes all the maps in a folder for one game. It is false if the folder has a GameFile, or no warp that the options pick joins two of them.
func AsGame(folder string, options scenario.Options) (Source, bool) {
	game := Source{Path: filepath.Join(folder, GameFile), draft: fmt.Sprintf(`{"name": %q, "level": {"maps": "."}}`, filepath.Base(folder))}
	if _, err := os.Stat(game.Path); err == nil || len(options.Links) == 0 {
		return game, false
	}
	loaded, err := game.Load(options)
	return game, err == nil && slices.ContainsFunc(loaded.Maps, func(m *scenario.Scenario) bool {
		return slices.ContainsFunc(design.Of(m).Warps, func(w design.Warp) bool { return w.Problem == "" })
	})
}

// Study lists the embedded scenarios of a study.
func Study(number int) []Source {
	// The pattern is well formed, so there is no error.
	names, _ := fs.Glob(testdata.Studies, fmt.Sprintf("study%d-*.json", number))
	var sources []Source
	for _, name := range names {
		sources = append(sources, Source{Path: name, embedded: true})
	}
	return sources
}

// Find lists the files, and all scenarios and levels in and below the folders,
// aside from hidden ones and skip, which may be nil. Whatever is wrong with an
// argument comes out when it is loaded.
func Find(args []string, skip fs.FileInfo) []Source {
	var sources []Source
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			sources = append(sources, Source{Path: arg})
		} else if found := walk(arg, skip); len(found) > 0 {
			sources = append(sources, found...)
		} else {
			sources = append(sources, Source{Path: arg, err: fmt.Errorf("%s holds no scenario or level file", arg)})
		}
	}
	return sources
}

func walk(folder string, skip fs.FileInfo) (sources []Source) {
	// Errors become sources, so the walk itself never fails.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch {
		case err != nil:
			sources = append(sources, Source{Path: path, err: fmt.Errorf("%s: %w", folder, err)})
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && design.HasExtension(name):
			if info, err := os.Stat(path); err != nil || skip == nil || !os.SameFile(info, skip) {
				sources = append(sources, Source{Path: path, met: true})
			}
		}
		return nil
	})
	for _, game := range sources {
		if filepath.Base(game.Path) != GameFile {
			continue
		}
		for i, other := range sources {
			if within, err := filepath.Rel(filepath.Dir(game.Path), other.Path); err == nil && filepath.IsLocal(within) {
				sources[i].governed = true
			}
		}
	}
	return slices.DeleteFunc(sources, func(s Source) bool {
		return s.governed && s.err == nil && filepath.Base(s.Path) != GameFile && !isScenario(s.Path)
	})
}

// GameFile is the name of the scenario that --init writes. In a folder it stands for the levels in and below that.
const GameFile = "gridless.json"

var scenarioKey = regexp.MustCompile(`(?i)"(trips|groups|colliders)"\s*:`)

// isScenario tells a scenario from the maps and the other data in a game's folder.
func isScenario(path string) bool {
	if !strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".json") {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && scenarioKey.Match(text)
}
