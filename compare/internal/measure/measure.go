// Package measure runs planners on a scenario, times them and scores them.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// Settings say what to run, and how often.
type Settings struct {
	// Planners is nil for the default, which depends on the scenario.
	Planners []planners.Spec
	Options  planners.Options
	// Spacings is nil for the default.
	Spacings []float64
	// From replaces the starts, and To adds trips from the first. Each is a name or a point.
	From, To []string
	// RandomTrips is how many to add; nil adds some only to a file with nothing to do.
	RandomTrips *int
	Seed        uint64
	// Repeat is how often to time each query; with 0, a few times if that is quick.
	Repeat int
	// Agents, if not 0, is how many agents to simulate.
	Agents int
	Trials int
	// Tracks puts the agents' positions in the report.
	Tracks bool
	// KeepTracks keeps them in the outcome alone, for the pictures.
	KeepTracks bool
	// Progress hears of each step of long work. It must not be nil.
	Progress func(task string, done, total int)
}

// An Outcome is a scenario's report, with all that findings and pictures need besides.
type Outcome struct {
	Report *report.Scenario
	// The survey is the ground's. Its world belongs to no planner, and its level has the added trips too.
	*survey.Survey
	// DefaultSpacings is set if nobody asked for the grids' spacings.
	DefaultSpacings bool
	// Best is the best possible path of each trip.
	Best []gridless.Path
	// Entrants go with Report.Planners, and Simulations with Report.Runs.
	Entrants    []*Entrant
	Simulations []Simulation
}

// On returns the outcome as one of its sheets sees it. The two share their report.
func (o *Outcome) On(sheet *survey.Survey) *Outcome {
	other := *o
	other.Survey = sheet
	return &other
}

// Chart surveys the maps of a game, or one level, and gives the first the trips that are asked for.
func Chart(maps []*scenario.Scenario, settings Settings) (*survey.Game, error) {
	first := maps[0]
	asked, err := askedTrips(first, settings.To)
	if err != nil {
		return nil, err
	}
	game, err := survey.Chart(maps, settings.From, func(done int) { settings.Progress("building the world", done, len(maps)) })
	if err != nil {
		return nil, err
	}
	for _, trip := range asked {
		trip.From, trip.FromDeck = trip.To, trip.ToDeck
		for _, sheet := range slices.Backward(game.Levels[0].Sheets) {
			if len(sheet.Starts) > 0 && (sheet.Rule != survey.Arrivals || sheet.Starts[0].By.Place != nil) {
				trip.From, trip.FromDeck = sheet.Starts[0].At, sheet.Deck
			}
		}
		first.Trips = append(first.Trips, trip)
	}
	return game, nil
}

// Level measures one level. If earlier is not nil, its random trips are
// made again rather than drawn anew, so that the two reports can be compared.
func Level(ctx context.Context, level *survey.Level, earlier *report.Scenario, settings Settings) (*Outcome, error) {
	s := level.Scenario
	var err error
	o := &Outcome{Survey: level.Sheets[0], Report: &report.Scenario{
		Name: s.Name, Description: s.Description, Radius: s.Radius,
		Bounds:   [4]float64{s.Bounds.Min.X, s.Bounds.Min.Y, s.Bounds.Max.X, s.Bounds.Max.Y},
		Weighted: len(s.Regions)+len(s.Links) > 0 || slices.ContainsFunc(s.Trips, func(t scenario.Trip) bool { return t.Rules != nil }),
		Notes:    slices.Clone(s.Notes), Warnings: slices.Clone(s.Warnings),
		Planners: []report.Planner{}, Trips: []report.Trip{}, Runs: []report.Run{},
	}}
	// A game is there to be reviewed. Planners are compared on its maps only if that is asked for.
	if design.Of(s).Game != nil && settings.Planners == nil && settings.RandomTrips == nil && settings.Agents == 0 {
		if len(s.Trips) == 0 {
			return o, nil
		}
		settings.Planners = []planners.Spec{planners.Reference()}
	}
	if settings.Planners == nil {
		settings.Planners = planners.Default(settings.Options, design.Of(s).MultiAgent || s.Format == scenario.MovingAI && settings.Agents > 0)
	}
	specs := planners.Expand(settings.Planners, settings.Spacings, s.Format, sync.OnceValue(func() []float64 {
		choice := planners.DefaultSpacings(s.Bounds, func() (doors []float64) {
			doors, err = o.Doors(ctx)
			return doors
		})
		if o.DefaultSpacings = true; choice.Note != "" {
			o.note(choice.Note)
		}
		return choice.Spacings
	}))
	if err != nil {
		return nil, err
	}

	if slices.ContainsFunc(specs, func(spec planners.Spec) bool { return spec.OnGrid }) {
		o.Report.GridOptions = settings.Options.Words()
	}
	if len(s.Links) > 0 && slices.ContainsFunc(specs, func(spec planners.Spec) bool { return !spec.TakesLinks }) {
		o.note("only the navmesh takes links; the other planners go on foot")
	}

	if len(s.Decks) > 0 && slices.ContainsFunc(specs, func(spec planners.Spec) bool { return !spec.TakesLinks }) {
		o.note("only the navmesh plans over decks; the other planners keep to the ground, take seams for walls, and refuse an end on a deck")
	}
	authored := len(s.Trips)
	o.addRandomTrips(earlier, settings)
	if err := o.simulate(ctx, specs, settings); err != nil {
		return nil, err
	}
	alone := slices.DeleteFunc(slices.Clone(specs), func(spec planners.Spec) bool { return spec.Swarm != nil })
	if err := o.runTrips(ctx, alone, settings); err != nil {
		return nil, err
	}
	for i := authored; i < len(o.Report.Trips); i++ {
		o.Report.Trips[i].Random = true
	}
	return o, nil
}

func (o *Outcome) warn(text string) { o.Report.Warnings = appendOnce(o.Report.Warnings, text) }

func (o *Outcome) note(text string) { o.Report.Notes = appendOnce(o.Report.Notes, text) }

func appendOnce(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

func (o *Outcome) runTrips(ctx context.Context, specs []planners.Spec, settings Settings) error {
	if len(specs) == 0 {
		if len(o.Level.Trips) > 0 && len(o.Level.Groups) > 0 {
			o.note("a swarm moves only the groups; for the trips, name another planner too")
		}
		o.Level.Trips = nil
	}
	for _, spec := range specs {
		entrant := &Entrant{Spec: spec, survey: o.Survey}
		built, err := entrant.enter(ctx, settings.Progress)
		if err != nil {
			return err
		}
		if built.Problem != "" {
			o.warn(fmt.Sprintf("%s can't be built: %s", built.Planner, built.Problem))
		}
		if entrant.refusal != nil {
			o.warn(fmt.Sprintf("%s gave no answer: %v", built.Planner, entrant.refusal))
		}
		o.Entrants, o.Report.Planners = append(o.Entrants, entrant), append(o.Report.Planners, built)
	}
	if err := o.repeat(ctx, settings); err != nil {
		return err
	}
	if err := o.findBest(ctx, settings.Progress); err != nil {
		return err
	}
	for i := range o.Level.Trips {
		o.Report.Trips = append(o.Report.Trips, o.score(i))
	}
	return nil
}

// findBest takes the best paths from an exact planner, and runs one if none was asked for.
func (o *Outcome) findBest(ctx context.Context, progress func(string, int, int)) error {
	if i := slices.IndexFunc(o.Entrants, func(e *Entrant) bool { return e.Exact && e.Planner != nil }); i >= 0 {
		o.Best = o.Entrants[i].Paths
		return nil
	}
	if len(o.Level.Trips) == 0 {
		return nil
	}
	reference := &Entrant{Spec: planners.Reference(), survey: o.Survey}
	built, err := reference.enter(ctx, progress)
	if err == nil && built.Problem != "" {
		err = errors.New(built.Problem)
	}
	o.Best = reference.Paths
	return cmp.Or(err, reference.refusal)
}
