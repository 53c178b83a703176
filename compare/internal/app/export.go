package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/input"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/scenario"
)

// A target is a form in which levels are written, and where.
type target struct {
	flag, path, extension string
	// single is set if the path is a file's, or "-", and not a folder's.
	single bool
	write  func(context.Context, *scenario.Scenario, io.Writer) error
	// mark is nil for a form that people go on to edit.
	mark output.Mark
}

func (s *session) target() target {
	if s.Bake != "" {
		return target{"--bake", s.Bake, ".baked", s.Bake == "-" || len(filepath.Ext(s.Bake)) > 1 && !isFolder(s.Bake), s.bake, isBaked}
	}
	plain := func(_ context.Context, level *scenario.Scenario, w io.Writer) error { return level.WriteJSON(w) }
	return target{"--export", s.Export, ".json", s.Export == "-" || strings.EqualFold(filepath.Ext(s.Export), ".json"), plain, nil}
}

// export writes what was loaded: one level to standard output or to a file, any number to a folder.
func (s *session) export(ctx context.Context, sources []input.Source) (int, error) {
	status := ExitOK
	var all []*scenario.Scenario
	var inputs []string
	for _, source := range sources {
		inputs = append(inputs, source.Path)
		if loaded, err := s.load(source); err != nil {
			s.complain(source, err)
			if failure, ok := errors.AsType[*scenario.LoadError](err); ok {
				inputs = append(inputs, failure.Files...)
			}
			status = ExitBadInput
		} else if loaded != nil {
			s.console.remarks(source.Path, loaded.Notes, loaded.Warnings)
			all, inputs = append(all, mapsOf(loaded)...), append(inputs, loaded.Files...)
		}
	}
	to := s.target()
	switch {
	case len(all) == 0 && status == ExitOK:
		return 0, errors.New("none of the files is a scenario or a level")
	case len(all) > 1 && to.single:
		return 0, fmt.Errorf("%s: %d scenarios don't go in one file; name a folder", to.flag, len(all))
	}
	var names output.Names
	for i, loaded := range all {
		path := to.path
		if !to.single {
			path = filepath.Join(to.path, names.Claim(loaded.Name)+to.extension)
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, path) }) {
			return 0, fmt.Errorf("%s: %s is one of the files that were read; name another", to.flag, path)
		}
		s.console.begin(loaded.Name, i, len(all))
		if err := s.exportOne(ctx, loaded, to, path); err != nil {
			return 0, fmt.Errorf("%s: %s: %w", to.flag, loaded.Name, err)
		}
	}
	return status, nil
}

// exportOne writes one level to a file or, for "-", to standard output.
func (s *session) exportOne(ctx context.Context, loaded *scenario.Scenario, to target, path string) error {
	var content bytes.Buffer
	if err := to.write(ctx, loaded, &content); err != nil {
		return err
	}
	s.console.clear()
	if path == "-" {
		return s.gate.Write(s.stdout, content.Bytes())
	}
	return s.save(path, to.mark, content.Bytes())
}

// save writes a file that was asked for. With no mark, it replaces only the same text, or what this call wrote before.
func (s *session) save(path string, mark output.Mark, content []byte) error {
	if mark == nil {
		mark = func(old []byte) bool { return bytes.Equal(old, content) || string(old) == s.exported[path] }
	}
	if err := s.replace(path, mark, content); err != nil {
		return err
	}
	s.exported[path] = string(content)
	s.console.say("wrote " + path)
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
