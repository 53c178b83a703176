package app

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridless/gridless/compare/internal/draft"
	"github.com/gridless/gridless/compare/internal/input"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// defaultRadius suits a character that is a little narrower than a tile.
const defaultRadius = 0.3

// init writes a scenario for the maps that the arguments name, from what is guessed of them.
func (s *session) init(ctx context.Context, _ []input.Source) (int, error) {
	folder, patterns, err := patternsOf(s.Files)
	if err != nil {
		return 0, fmt.Errorf("--init: %w", err)
	}
	path := filepath.Join(folder, input.GameFile)
	form := draft.Form{Maps: patterns, Radius: *cmp.Or(s.Load.Radius, new(defaultRadius))}
	if whole, err := filepath.Abs(folder); err == nil {
		form.Name = filepath.Base(whole)
	}
	var options scenario.Options
	design.Of(&options).Draft = form.Bare()
	s.console.begin(path, 0, 1)
	loaded, err := scenario.LoadFile(path, options)
	if err != nil {
		return 0, fmt.Errorf("--init: %s", strings.TrimPrefix(err.Error(), "scenario: "))
	}
	game, err := survey.Chart(loaded.Maps, nil, func(done int) { s.console.progress("building the world", done, len(loaded.Maps)) })
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return 0, err
	}
	s.console.clear()
	if err := s.save(path, nil, []byte(form.Write(game))); err != nil {
		return 0, fmt.Errorf("--init: %w", err)
	}
	s.console.say(fmt.Sprintf("it has %s; read it and correct it, then run: compare %s", report.Count(len(loaded.Maps), "map"), folder))
	return ExitOK, nil
}

// patternsOf returns the nearest folder that holds all the files and folders, and their paths from there.
func patternsOf(args []string) (folder string, patterns []string, err error) {
	if folder = filepath.Clean(args[0]); !isFolder(folder) {
		folder = filepath.Dir(folder)
	}
	for i := 0; i < len(args); i++ {
		if _, err := os.Stat(args[i]); err != nil {
			return "", nil, err
		}
		from, errFrom := filepath.Abs(folder)
		to, errTo := filepath.Abs(args[i])
		within, errWithin := filepath.Rel(from, to)
		if err := cmp.Or(errFrom, errTo, errWithin); err != nil {
			return "", nil, err
		}
		if patterns = append(patterns, filepath.ToSlash(within)); !filepath.IsLocal(within) {
			folder, patterns, i = filepath.Join(folder, ".."), nil, -1
		}
	}
	return folder, patterns, nil
}
