package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/input"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/scenario"
)

// export writes what was loaded as plain scenarios: one to standard output or
// to a .json file, any number to a folder.
func (s *session) export(_ context.Context, sources []input.Source) (int, error) {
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
	single := s.Export == "-" || strings.EqualFold(filepath.Ext(s.Export), ".json")
	switch {
	case len(all) == 0 && status == ExitOK:
		return 0, errors.New("none of the files is a scenario or a level")
	case len(all) > 1 && single:
		return 0, fmt.Errorf("--export: %d scenarios don't go in one file; name a folder", len(all))
	}
	var names output.Names
	for _, loaded := range all {
		path := s.Export
		if !single {
			path = filepath.Join(s.Export, names.Claim(loaded.Name)+".json")
		}
		if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(input, path) }) {
			return 0, fmt.Errorf("--export: %s is one of the files that were read; name another", path)
		}
		if err := s.exportOne(loaded, path, single); err != nil {
			return 0, fmt.Errorf("--export: %w", err)
		}
	}
	return status, nil
}

// exportOne replaces a file only if the command line names it, or this call wrote it.
func (s *session) exportOne(loaded *scenario.Scenario, path string, named bool) error {
	var text bytes.Buffer
	if err := loaded.WriteJSON(&text); err != nil {
		return err
	}
	if path == "-" {
		return s.gate.Write(s.stdout, text.Bytes())
	}
	if !named && !slices.Contains(s.exported, path) && output.Foreign(path, text.String()) {
		return fmt.Errorf("%s is there already; remove it, or name that very file to replace it", path)
	}
	s.exported = append(s.exported, path)
	if err := s.gate.WriteFile(path, text.Bytes()); err != nil {
		return err
	}
	s.console.say("wrote " + path)
	return nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
