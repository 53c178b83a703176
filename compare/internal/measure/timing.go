package measure

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// Unless told, queries are timed this often, if one round of them is this quick.
// So are builds, if one is.
const (
	defaultRepeat = 5
	quickRound    = 200 * time.Millisecond
	quickBuild    = 10 * time.Millisecond
)

// A warm-up ends after this many queries, or this long.
const (
	warmUpQueries = 20
	warmUpTime    = 20 * time.Millisecond
)

// An Entrant is one planner in its own copy of the world, with its answers.
type Entrant struct {
	planners.Spec
	// Planner is nil if it could not be built.
	Planner planners.Planner
	World   *scenario.World
	// Queries and Paths go with the trips.
	Queries []gridless.Query
	Paths   []gridless.Path

	survey *survey.Survey
	// rounds holds the microseconds of each trip, round by round.
	rounds [][]float64
	// builds holds the microseconds of each build.
	builds []float64
	// refusal is the first error that a query met.
	refusal error
	scratch gridless.Path
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// timedBuild makes a new world for the planner, so that the time includes the
// free space, which planners on one world would share.
func (e *Entrant) timedBuild(ctx context.Context, progress func(float64)) (world *scenario.World, planner planners.Planner, err error) {
	start := time.Now()
	if world, err = e.survey.Level.World(); err != nil {
		return nil, nil, err
	}
	planner, err = e.Build(ctx, planners.Site{World: world.Snapshot(), Mover: e.survey.Level.Mover(), Waypoints: e.survey.Level.Waypoints, Progress: progress})
	e.builds = append(e.builds, micros(time.Since(start)))
	return world, planner, err
}

// enter builds the planner and runs its first round.
func (e *Entrant) enter(ctx context.Context, progress func(string, int, int)) (report.Planner, error) {
	built := report.Planner{Planner: e.Label(), Spacing: e.Spacing}
	building := func(share float64) { progress("building "+built.Planner, int(100*share), 100) }
	building(0)
	runtime.GC()
	world, planner, problem := e.timedBuild(ctx, building)
	if world == nil {
		return built, problem
	}
	for _, trip := range e.survey.Level.Trips {
		query, err := world.Query(trip)
		if err != nil {
			return built, err
		}
		e.Queries = append(e.Queries, query)
	}
	e.Paths = make([]gridless.Path, len(e.Queries))
	if problem != nil {
		built.Problem = problem.Error()
		return built, ctx.Err()
	}
	e.Planner, e.World, built.BuildMicros, built.Bytes = planner, world, e.builds[0], e.Bytes(planner)
	runtime.GC()
	e.warmUp()
	return built, e.round(ctx, func(trip int) { progress(built.Planner, trip, len(e.Queries)) })
}

// warmUp lets the planner's scratch memory grow, by a few queries that are none of the trips.
func (e *Entrant) warmUp() {
	e.scratch.Points = make([]geom.Vec, 0, 4096)
	rng, start := rand.New(rand.NewPCG(0, 1)), time.Now()
	for i := 0; i < warmUpQueries && len(e.Queries) > 0 && (i == 0 || time.Since(start) < warmUpTime); i++ {
		if from, to, ok := e.survey.RandomEnds(rng); ok {
			// An error here would come again with the trips, and be reported there.
			_ = e.Planner.FindPath(&e.scratch, gridless.Query{From: from, To: to})
		}
	}
}

// round times every query once, back to back. The first round keeps the paths.
func (e *Entrant) round(ctx context.Context, before func(trip int)) error {
	times := make([]float64, len(e.Queries))
	for i, query := range e.Queries {
		before(i)
		start := time.Now()
		err := e.Planner.FindPath(&e.scratch, query)
		times[i] = micros(time.Since(start))
		if err != nil {
			e.refusal = cmp.Or(e.refusal, err)
		} else if len(e.rounds) == 0 {
			e.Paths[i] = e.scratch
			e.Paths[i].Points, e.Paths[i].Jumps = slices.Clone(e.scratch.Points), slices.Clone(e.scratch.Jumps)
			e.Paths[i].Decks = slices.Clone(e.scratch.Decks)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	e.rounds = append(e.rounds, times)
	return nil
}

// repeat runs the later rounds. The planners take turns, so that a busy spell
// of the machine falls on all of them.
func (o *Outcome) repeat(ctx context.Context, settings Settings) error {
	running := slices.DeleteFunc(slices.Clone(o.Entrants), func(e *Entrant) bool { return e.Planner == nil })
	firstRound := 0.0
	for _, e := range running {
		for _, time := range e.rounds[0] {
			firstRound += time
		}
	}
	rounds := cmp.Or(settings.Repeat, defaultRepeat)
	if settings.Repeat == 0 && firstRound > micros(quickRound) {
		rounds = 1
	}
	o.Report.Repeat = rounds
	if err := o.repeatQuickBuilds(ctx, min(rounds, defaultRepeat)); err != nil {
		return err
	}
	task := fmt.Sprint("timing ", rounds, " rounds")
	for round := 1; round < rounds && len(o.Level.Trips) > 0; round++ {
		for _, e := range running {
			if err := e.round(ctx, func(int) { settings.Progress(task, round, rounds) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// repeatQuickBuilds takes the median of several builds, where one is too short to time well.
func (o *Outcome) repeatQuickBuilds(ctx context.Context, count int) error {
	for i, e := range o.Entrants {
		if e.Planner == nil || e.builds[0] > micros(quickBuild) || count == 1 {
			continue
		}
		for len(e.builds) < count {
			if _, _, err := e.timedBuild(ctx, nil); err != nil {
				return err
			}
		}
		slices.Sort(e.builds)
		o.Report.Planners[i].BuildMicros = quantile(e.builds, 0.5)
	}
	if count == 1 {
		return nil
	}
	runtime.GC()
	for _, e := range o.Entrants {
		if e.Planner != nil {
			e.warmUp()
		}
	}
	return nil
}

// timeOf returns the median time of a trip and, if it was repeated, the spread.
// A planner that gives up is not the quickest: only rivals count.
func (e *Entrant) timeOf(trip int, rivals []*Entrant) (float64, *report.Spread) {
	if len(e.rounds) == 0 {
		return 0, nil
	}
	var times []float64
	quickest := 0
	for round, all := range e.rounds {
		times = append(times, all[trip])
		if slices.Contains(rivals, e) && !slices.ContainsFunc(rivals, func(r *Entrant) bool { return r.rounds[round][trip] < all[trip] }) {
			quickest++
		}
	}
	if len(times) == 1 {
		return times[0], nil
	}
	slices.Sort(times)
	return quantile(times, 0.5), &report.Spread{
		Min: times[0], LowerQuartile: quantile(times, 0.25), UpperQuartile: quantile(times, 0.75), Max: times[len(times)-1],
		Quickest: quickest,
	}
}

func quantile(sorted []float64, share float64) float64 {
	at := share * float64(len(sorted)-1)
	low, high := sorted[int(at)], sorted[int(math.Ceil(at))]
	return low + (high-low)*(at-math.Floor(at))
}
