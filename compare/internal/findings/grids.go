package findings

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/scenario"
)

const (
	// The search for missed gaps looks at the worst trials, and stops after so many queries.
	mostTrialsScanned = 100
	mostProbes        = 60
	// In place of random trips, so many of the survey's walks are tried.
	surveyTrials = 20
	// A grid's ends lie up to 0.7 spacings off each, which is 7% of a long trip and 28% of a short one.
	longTrip, shortTrip = 20, 5
)

// A trial is a trip on which the grids are judged.
type trial struct {
	scenario.Trip
	// subject and trips are as for a journey; one of the survey's has no trips.
	subject string
	trips   []int
	best    gridless.Path
	// paths and results go with the entrants.
	paths   []gridless.Path
	results []report.Result
}

// adviseOnGrids judges by the trips that were asked for and, in place of random ones, by the survey's.
func (q *inquiry) adviseOnGrids(ctx context.Context, goodEnough float64) error {
	var grids []int
	coarsest := 0.0
	for column, e := range q.Entrants {
		if e.OnGrid && e.Planner != nil {
			grids, coarsest = append(grids, column), max(coarsest, e.Spacing)
		}
	}
	if len(q.Report.Trips) == 0 || len(q.Level.Decks) > 0 || !slices.ContainsFunc(q.Entrants, func(e *measure.Entrant) bool { return e.OnGrid }) {
		return nil
	}
	var trials []trial
	for i, trip := range q.Report.Trips {
		if !trip.Random {
			t := trial{q.Scenario.Trips[i], q.trip(i), []int{i}, q.Best[i], nil, trip.Results}
			for _, e := range q.Entrants {
				t.paths = append(t.paths, e.Paths[i])
			}
			trials = append(trials, t)
		}
	}
	if len(trials) < len(q.Report.Trips) || len(longest(trials, coarsest)) == 0 {
		walks, err := q.LongWalks(ctx, surveyTrials)
		if err != nil {
			return err
		}
		for _, walk := range walks {
			trip := scenario.Trip{From: walk.Points[0], To: walk.Points[len(walk.Points)-1]}
			t := trial{Trip: trip, subject: fmt.Sprintf("A trip from %s to %s", q.place(trip.From), q.place(trip.To)), best: walk.Path}
			if t.paths, t.results, err = q.Try(ctx, trip, walk.Path, grids); err != nil {
				return err
			}
			trials = append(trials, t)
		}
	}
	q.gapsMissed(trials, grids)
	q.coarsestSpacings(trials, longest(trials, coarsest), goodEnough)
	return nil
}

// longest returns the trials that are long enough for their Excess to tell of the spacing. If
// none is, those that were asked for may serve though shorter: they are what the level is played for.
func longest(trials []trial, spacing float64) (long []trial) {
	for _, spacings := range []float64{longTrip, shortTrip} {
		if long = slices.DeleteFunc(slices.Clone(trials), func(t trial) bool {
			return t.best.Length < spacings*spacing || spacings == shortTrip && t.trips == nil
		}); len(long) > 0 {
			break
		}
	}
	return long
}

// gapsMissed finds the gaps on the best paths that a grid can't get through.
func (q *inquiry) gapsMissed(trials []trial, grids []int) {
	widest, radius, probes := 0.0, q.Space.Radius(), 0
	for _, column := range grids {
		widest = max(widest, q.Entrants[column].SafeWidth())
	}
	for _, t := range worstFirst(trials, grids) {
		if !slices.ContainsFunc(grids, func(column int) bool { return t.results[column].Short || t.results[column].Excess > leastLoss }) {
			break
		}
		for _, gap := range q.Clearance(q.Bare).GapsOn(t.best, 2*radius+widest) {
			var missing []int
			loss := ""
			for _, column := range grids {
				e := q.Entrants[column]
				if _, through := survey.WalkOf(t.paths[column]).Crosses(gap.Neck); through || gap.Len() >= 2*radius+e.SafeWidth() || probes == mostProbes {
					continue
				}
				// Nobody asked for this spacing or this trip, so a mere detour is no news.
				if q.DefaultSpacings && t.trips == nil && !t.results[column].Short {
					continue
				}
				probes++
				if caused := q.lossAt(gap, t, column); caused != "" {
					missing, loss = append(missing, column), cmp.Or(loss, caused)
				}
			}
			if len(missing) == 0 {
				continue
			}
			if f := q.known(report.GapMissed, gap, radius); f != nil {
				f.Trips = append(slices.Clip(f.Trips), t.trips...)
			} else {
				q.addGap(report.GapMissed, report.Advice, gap, radius, q.whyMissed(gap, t.subject+" "+loss, missing, grids), t.trips...)
			}
			break
		}
	}
}

func worstFirst(trials []trial, columns []int) []trial {
	loss := func(t trial) (worst float64) {
		for _, column := range columns {
			if worst = max(worst, t.results[column].Excess); t.results[column].Short {
				return math.Inf(1)
			}
		}
		return worst
	}
	trials = slices.SortedStableFunc(slices.Values(trials), func(a, b trial) int { return cmp.Compare(loss(b), loss(a)) })
	return trials[:min(len(trials), mostTrialsScanned)]
}

// A gap that costs a trip less than this, in percent, is not spoken of.
const leastLoss = 3

// lossAt says what a grid loses by missing a gap, or nothing if it doesn't miss it, or
// loses little. The trial's own path is no proof: it may have had other reasons to go round.
func (q *inquiry) lossAt(gap survey.Gap, t trial, column int) string {
	e, walk := q.Entrants[column], survey.WalkOf(t.best)
	if !e.Shortest {
		return ""
	}
	stride := 4*e.Spacing + gap.Len() + 2*gap.Center.Dist(gap.Middle())
	before, behind := walk.At(gap.Along-stride), walk.At(gap.Along+stride)
	var there, through, onward gridless.Path
	rest, err := e.World.Query(t.Trip)
	rest.From = behind
	if cmp.Or(err, e.Planner.FindPath(&through, gridless.Query{From: before, To: behind, Rules: t.Rules})) != nil {
		return ""
	}
	if _, crosses := survey.WalkOf(through).Crosses(gap.Neck); crosses || through.Status == gridless.Reached && through.Length <= 3*stride {
		return ""
	}
	if cmp.Or(e.Planner.FindPath(&there, gridless.Query{From: t.From, To: before, Rules: t.Rules}), e.Planner.FindPath(&onward, rest)) != nil || there.Status != gridless.Reached {
		return ""
	}
	result := t.results[column]
	if result.Short {
		if through.Status == gridless.Reached {
			return ""
		}
		return "falls short"
	}
	between := min(gap.Along+stride, t.best.Length) - max(gap.Along-stride, 0)
	switch lost := result.Travel - (there.Length + between + onward.Length); {
	case onward.Status != gridless.Reached || 100*lost < leastLoss*t.best.Length:
		return ""
	case lost >= 0.75*(result.Travel-t.best.Length):
		return "goes round, with " + report.Percent(result.Excess) + " Excess"
	default:
		return "goes round, which adds " + report.Number(lost, 2) + " to its walk of " + report.Number(t.best.Length, 3)
	}
}

func (q *inquiry) whyMissed(gap survey.Gap, loss string, missing, grids []int) string {
	spacingsOf := func(columns []int) (words []string) {
		for _, column := range columns {
			if word := report.Number(q.Entrants[column].Spacing, 6); !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
		return words
	}
	missed := spacingsOf(missing)
	who := "the grid of spacing " + missed[0] + " misses it"
	if len(missed) > 1 && len(missed) == len(spacingsOf(grids)) {
		who = "no grid of spacing " + report.ListOr(missed) + " finds it"
	} else if len(missed) > 1 {
		who = "the grids of spacing " + report.List(missed) + " miss it"
	}
	e, radius := q.Entrants[missing[0]], q.Space.Radius()
	text := fmt.Sprintf("so %s: no line of nodes runs through it. %s.", who, loss)
	if radius > 0 {
		text = "which leaves " + report.Number(gap.Len()-2*radius, 2) + " beside the agent's body, " + text
	}
	if fits := e.Spacing * gap.Room(radius) / e.SafeWidth(); fits > 0 {
		text += " A spacing of " + report.Number(report.Floor(fits, 1), 1) + " or less would find the gap."
	}
	return text
}
