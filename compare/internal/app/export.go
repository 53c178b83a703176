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
	// mark, unless empty, stands in every file of the form. Nobody edits those, so they may be replaced.
	mark string
}

func (s *session) target() target {
	if s.Bake != "" {
		return target{"--bake", s.Bake, ".baked", s.Bake == "-" || len(filepath.Ext(s.Bake)) > 1 && !isFolder(s.Bake), s.bake, "GRIDLS"}
	}
	plain := func(_ context.Context, level *scenario.Scenario, w io.Writer) error { return level.WriteJSON(w) }
	return target{"--export", s.Export, ".json", s.Export == "-" || strings.EqualFold(filepath.Ext(s.Export), ".json"), plain, ""}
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
			status = ExitBadInput
		} else if loaded != nil {
			s.console.remarks(source.Path, loaded.Notes, loaded.Warnings)
			all, inputs = append(all, loaded), append(inputs, loaded.Files...)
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

// exportOne replaces a file only if it has the form's mark or, where there is none, if the command line names it or this call wrote it.
func (s *session) exportOne(ctx context.Context, loaded *scenario.Scenario, to target, path string) error {
	var content bytes.Buffer
	if err := to.write(ctx, loaded, &content); err != nil {
		return err
	}
	switch s.console.clear(); {
	case path == "-":
		return s.gate.Write(s.stdout, content.Bytes())
	case to.mark != "" && output.Foreign(path, to.mark):
		return fmt.Errorf("%s is there already, and is no baked file; remove it, or name another", path)
	case to.mark == "" && !to.single && !slices.Contains(s.exported, path) && output.Foreign(path, content.String()):
		return fmt.Errorf("%s is there already; remove it, or name that very file to replace it", path)
	}
	s.exported = append(s.exported, path)
	if err := s.gate.WriteFile(path, content.Bytes()); err != nil {
		return err
	}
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
