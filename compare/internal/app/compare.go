package app

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/art"
	"github.com/gridless/gridless/compare/internal/findings"
	"github.com/gridless/gridless/compare/internal/input"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/output"
	"github.com/gridless/gridless/compare/internal/page"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/verdict"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// A batch is what one file holds: a scenario, or the maps of a game.
type batch struct {
	source input.Source
	maps   []*scenario.Scenario
	// earlier has the baseline's scenario for each map, or nil.
	earlier []*report.Scenario
}

// mapsOf returns the maps of a game, or else the scenario alone.
func mapsOf(loaded *scenario.Scenario) []*scenario.Scenario {
	if loaded.Maps != nil {
		return loaded.Maps
	}
	return []*scenario.Scenario{loaded}
}

// fileOf is the file that a map stands under in the report.
func (b batch) fileOf(m *scenario.Scenario) string {
	if design.Of(m).Game != nil {
		return m.Editor.File
	}
	return b.source.Path
}

// compare makes one report. A file that can't be run is named in it, and the others go on.
func (s *session) compare(ctx context.Context, sources []input.Source) (int, error) {
	baseline, err := s.readExtras()
	if err != nil {
		return 0, err
	}
	if len(s.Files) == 1 && isFolder(s.Files[0]) && s.Study == 0 {
		if game, ok := input.AsGame(s.Files[0], s.Load); ok {
			sources = []input.Source{game}
		}
	}
	r := &report.Report{Version: report.Version}
	batches := s.loadAll(ctx, sources, baseline, r)
	var names output.Names
	var unwritten error
	if s.Out != "" {
		// A folder with another's page gets no pictures either.
		unwritten = s.mayReplace(filepath.Join(s.Out, page.IndexFile), page.IsIndex)
	}
	for i, b := range batches {
		batches[i] = batch{}
		s.console.begin(b.source.Path, i, len(batches))
		outcomes, game, err := s.run(ctx, b)
		if ctx.Err() != nil {
			return 0, ctx.Err()
		} else if err != nil {
			r.Errors = append(r.Errors, s.complain(b.source, err))
			continue
		}
		warned := map[string]bool{}
		for k, o := range outcomes {
			if s.Out != "" && unwritten == nil {
				s.console.progress("drawing", k, len(outcomes))
				unwritten = s.writePictures(ctx, o, &names, !b.source.IsStudy())
			}
			s.remark(o.Report, game != nil, warned)
			r.Scenarios = append(r.Scenarios, o.Report)
		}
		if game != nil {
			r.Games = append(r.Games, game)
		}
		if game != nil && len(game.Ways) > 0 && s.Out != "" && unwritten == nil {
			unwritten = s.writeGraph(game, &names)
		}
	}
	s.console.clear()
	if len(r.Scenarios) == 0 {
		if len(r.Errors) == 0 && ctx.Err() == nil {
			s.console.say("none of the files is a scenario or a level")
		}
		return ExitBadInput, ctx.Err()
	}
	if loose := slices.DeleteFunc(slices.Clone(r.Scenarios), func(s *report.Scenario) bool { return s.Review == nil || len(s.Review.Taken) == 0 }); len(loose) > 1 && len(r.Games) == 0 {
		s.console.say("each level was reviewed by itself; if they are one game, --init writes a file that joins them")
	}
	r.Missing = baseline.Left()
	return s.deliver(r, unwritten)
}

// remark leaves out the notes of a game's maps, and a warning that another has had. The page has them all.
func (s *session) remark(r *report.Scenario, inGame bool, warned map[string]bool) {
	if !inGame {
		s.console.remarks(r.File, r.Notes, r.Warnings)
		return
	}
	for _, warning := range r.Warnings {
		if !warned[warning] {
			s.console.remarks(r.File, nil, []string{warning})
		}
		warned[warning] = true
	}
}

// readExtras reads the background and the baseline.
func (s *session) readExtras() (baseline *verdict.Baseline, err error) {
	if s.maps = map[*report.Scenario][]*page.Map{}; s.Background != "" {
		s.watch(s.Background)
		if s.background, err = art.ReadBackground(s.Background); err != nil {
			return nil, fmt.Errorf("--background: %w", err)
		}
	}
	if s.Baseline == "" {
		return &verdict.Baseline{}, nil
	}
	if baseline, err = verdict.ReadBaseline(s.Baseline); err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	return baseline, nil
}

// loadAll reads every file before any is run, as only then can a renamed level be told from a new one.
func (s *session) loadAll(ctx context.Context, sources []input.Source, baseline *verdict.Baseline, r *report.Report) (batches []batch) {
	var all []verdict.Identity
	for i, source := range sources {
		if ctx.Err() != nil {
			return nil
		}
		s.console.begin(source.Path, i, len(sources))
		loaded, err := s.load(source)
		if err != nil {
			r.Errors = append(r.Errors, s.complain(source, err))
		} else if loaded != nil {
			b := batch{source: source, maps: mapsOf(loaded)}
			for _, m := range b.maps {
				all = append(all, verdict.Identity{Name: m.Name, File: b.fileOf(m)})
			}
			batches = append(batches, b)
		}
	}
	earlier := baseline.Match(all)
	for i, b := range batches {
		batches[i].earlier, earlier = earlier[:len(b.maps)], earlier[len(b.maps):]
	}
	return batches
}

// run measures and judges the maps of one file. The game is nil for a lone scenario.
func (s *session) run(ctx context.Context, b batch) (outcomes []*measure.Outcome, game *report.Game, err error) {
	told := design.Of(b.maps[0])
	failOn, err := verdict.CheckFailOn(told.FailOn)
	for _, a := range told.Accepted {
		if _, errKind := verdict.CheckFailOn(slices.DeleteFunc(slices.Clone(a.Kinds), func(kind string) bool { return strings.Contains(kind, "*") })); errKind != nil {
			return nil, nil, fmt.Errorf("%s: %w", a.Place, errKind)
		}
	}
	if err != nil {
		return nil, nil, fmt.Errorf(`"failOn": %w`, err)
	}
	failOn = append(failOn, s.FailOn...)
	// A scenario with no level that has trips or groups of its own is there to compare planners.
	first := b.maps[0]
	review := first.Editor != nil || len(first.Trips)+len(first.Groups) == 0 || first.ExpectReachable || len(s.Measure.From)+len(failOn)+len(told.Accepted) > 0
	chart, err := measure.Chart(b.maps, s.Measure)
	if err != nil {
		return nil, nil, err
	}
	var reports []*report.Scenario
	for i, level := range chart.Levels {
		o, err := measure.Level(ctx, level, b.earlier[i], s.Measure)
		if err != nil {
			return nil, nil, err
		}
		if o.Report.File = b.fileOf(level.Scenario); told.Game != nil {
			o.Report.Game = told.Game.File
		}
		s.console.progress("looking for findings", i, len(chart.Levels))
		if err := findings.Add(ctx, o, b.earlier[i], findings.Settings{GoodEnough: s.GoodEnough, Review: review}); err != nil {
			return nil, nil, err
		}
		outcomes, reports = append(outcomes, o), append(reports, o.Report)
	}
	verdict.Accept(reports, told.Accepted)
	for i, o := range outcomes {
		if o.Report.Arrange(); told.Partial {
			o.Report.Findings = slices.DeleteFunc(o.Report.Findings, func(f report.Finding) bool { return f.Kind == report.StaleAcceptance })
		}
		verdict.Expect(o.Report, o.Level.Trips)
		if s.Baseline != "" {
			verdict.Compare(o.Report, b.earlier[i], s.FailIfWorse, o.Level.Hides)
		}
		o.Report.Arrange()
		verdict.Forbid(o.Report, failOn, o.Level.ExpectReachable)
		verdict.Word(o.Report)
	}
	if told.Game != nil && !told.Partial {
		game = verdict.Game(chart, reports)
	}
	return outcomes, game, nil
}
