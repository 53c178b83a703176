// Package app is the compare command, once its flags are read.
package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridless/gridless/compare/internal/input"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/page"
	"github.com/gridless/gridless/compare/internal/pictures"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/tables"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// The exit statuses.
const (
	ExitOK          = 0
	ExitExpectation = 1
	ExitBadInput    = 2
	ExitInterrupted = 130
)

// Settings are the flags, checked and typed.
type Settings struct {
	// Study, if not 0, runs that study's scenarios before the files.
	Study int
	Files []string
	// Load's radius, if over 0, replaces the groups' too.
	Load    scenario.Options
	Measure measure.Settings
	// GoodEnough is the Excess within which a spacing serves.
	GoodEnough float64

	Format tables.Format
	Detail tables.Detail
	// Out is the folder for the pictures and the page; with "", nothing is written.
	Out      string
	Pictures pictures.Settings
	// Background is the file of a picture to draw on, or "".
	Background string

	Baseline    string
	FailIfWorse *float64
	// FailOn holds the kinds and grades of finding that fail the run.
	FailOn []string
	// Export and Bake are where to write the levels, in place of a report. BakeSlack is the baked planner's.
	Export, Bake string
	BakeSlack    float64
	Watch        bool
	// Init writes a scenario file for the maps, in place of a report.
	Init bool
	// Force replaces files that compare did not write.
	Force bool
}

// A session is one call of the command.
type session struct {
	Settings
	stdout  io.Writer
	console *console
	gate    output.Gate
	// exported holds what this call last wrote to each file.
	exported map[string]string
	// watcher is nil unless files are watched.
	watcher *input.Watcher
	// background is nil unless one was given, and maps go with the scenarios of the report under way.
	background image.Image
	maps       map[*report.Scenario][]*page.Map
}

// Run does what the settings ask, and returns the exit status. When the context
// ends it returns at once, with every file either whole or untouched.
func Run(ctx context.Context, settings Settings, stdout, stderr io.Writer) int {
	s := &session{Settings: settings, exported: map[string]string{}, stdout: stdout, console: newConsole(stderr)}
	s.Measure.Progress, s.Measure.KeepTracks = s.console.progress, s.Out != ""
	status := make(chan int, 1)
	go func() { status <- s.work(ctx) }()
	select {
	case code := <-status:
		if ctx.Err() == nil {
			return code
		}
	case <-ctx.Done():
	}
	s.gate.Shut()
	if s.Watch {
		s.console.close("stopped watching")
		return ExitOK
	}
	s.console.close("interrupted")
	return ExitInterrupted
}

func (s *session) work(ctx context.Context) int {
	if s.Watch {
		s.watcher = input.Watch(s.find)
	}
	job := s.compare
	if s.Export+s.Bake != "" {
		job = s.export
	} else if s.Init {
		job = s.init
	}
	for {
		status, err := job(ctx, append(input.Study(s.Study), s.find()...))
		if err != nil && ctx.Err() == nil {
			s.console.say(err.Error())
			status = ExitBadInput
		}
		if !s.Watch {
			return status
		}
		s.console.say("watching for changes; Ctrl-C stops")
		if !s.watcher.Wait(ctx) {
			return ExitOK
		}
	}
}

// find leaves out the file that the report is being written to.
func (s *session) find() []input.Source {
	var own fs.FileInfo
	if file, ok := s.stdout.(*os.File); ok {
		own, _ = file.Stat()
	}
	return input.Find(s.Files, own)
}

func (s *session) watch(files ...string) {
	if s.watcher != nil {
		s.watcher.Add(files...)
	}
}

// load returns nil for a file that is to be passed over.
func (s *session) load(source input.Source) (*scenario.Scenario, error) {
	loaded, err := source.Load(s.Load)
	if failure, ok := errors.AsType[*scenario.LoadError](err); ok {
		s.watch(failure.Files...)
	}
	if loaded == nil {
		return nil, err
	}
	s.watch(design.Of(loaded).Watched...)
	for i := range loaded.Groups {
		if g := &loaded.Groups[i]; s.Load.Radius != nil && loaded.Radius > 0 {
			if g.Radius = loaded.Radius; g.Mover != nil {
				g.Mover = new(planners.MoverOf(*g))
			}
		}
	}
	return loaded, nil
}

func (s *session) complain(source input.Source, err error) report.FileError {
	message := strings.TrimPrefix(err.Error(), "scenario: ")
	if !strings.Contains(message, source.Path) {
		message = source.Path + ": " + message
	}
	s.console.say(message)
	return report.FileError{File: source.Path, Message: message}
}

// deliver prints the report even if its folder could not be written.
func (s *session) deliver(r *report.Report, unwritten error) (int, error) {
	if s.Out != "" && unwritten == nil {
		unwritten = s.writePage(r)
	}
	var text bytes.Buffer
	if err := s.Format.Write(&text, r, s.Detail); err != nil {
		return 0, err
	}
	if err := s.gate.Write(s.stdout, text.Bytes()); err != nil {
		return 0, err
	}
	if unwritten != nil {
		return 0, fmt.Errorf("can't write the report's files (%w); choose another folder with --out, or use --no-images", unwritten)
	}
	if s.Out != "" {
		s.console.say("the pictures are in " + s.Out + "; open " + filepath.Join(s.Out, page.IndexFile))
	}
	status := ExitOK
	if failures := r.Failures(); failures > 0 {
		s.console.failures(r)
		status = ExitExpectation
	}
	if len(r.Errors) > 0 {
		status = ExitBadInput
	}
	return status, nil
}
