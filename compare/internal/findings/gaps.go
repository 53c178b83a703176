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
	"github.com/gridless/gridless/virtualgrid"
)

const (
	// A radius may act this much larger at corners.
	radiusSlack = 1.02
	// The search for missed gaps looks at the worst trips, and stops after so many queries.
	mostTripsScanned = 100
	mostProbes       = 60
)

// safeWidth is that of a passage that holds a line of a grid's nodes, whatever its slant.
func safeWidth(e *measure.Entrant) float64 {
	if e.Options.Lattice == virtualgrid.Triangular {
		return 2 * e.Spacing
	}
	return 1.5 * e.Spacing
}

// joinKnown adds trips to the finding about a gap, if there is one already.
func (s *survey) joinKnown(kind report.FindingKind, gap passage, trips ...int) bool {
	for i, known := range s.found {
		if known.Kind == kind && known.At.Vec().Dist(gap.center) <= 2*gap.Len() {
			s.found[i].Trips = append(slices.Clip(known.Trips), trips...)
			return true
		}
	}
	return false
}

func (s *survey) addGap(kind report.FindingKind, gap passage, consequence string, trips ...int) {
	text := fmt.Sprintf("The gap at %s is %s wide, %s", s.place(gap.center), report.Number(gap.Len(), 3), consequence)
	s.add(kind, gap.center, text, trips...).Width = gap.Len()
}

// gapsTooNarrow finds the gaps that a journey would take if the agent had no body.
func (s *survey) gapsTooNarrow(ctx context.Context) error {
	for _, j := range s.journeys {
		radius := j.space.Radius()
		if radius == 0 || len(j.best.Points) == 0 {
			continue
		}
		slim, _, err := s.bestPath(ctx, j.Trip, 0)
		if err != nil {
			return err
		}
		var loss string
		switch {
		case slim.Status != gridless.Reached:
			continue
		case j.best.Status != gridless.Reached:
			loss = "would get through there without a body."
		case j.best.Cost > slim.Cost+2*radius:
			loss = fmt.Sprintf("goes round, and walks %s instead of %s.", report.Number(j.best.Length, 3), report.Number(slim.Length, 3))
		default:
			continue
		}
		gaps := passagesOn(s.bare, slim, 2*radius*radiusSlack)
		gaps = slices.DeleteFunc(gaps, func(gap passage) bool { return j.space.Walkable(gap.middle()) })
		if len(gaps) > 0 && !s.joinKnown(report.GapTooNarrow, gaps[0], j.trips...) {
			s.addGap(report.GapTooNarrow, gaps[0], fmt.Sprintf("so an agent of radius %s doesn't fit. %s %s", report.Number(radius, 4), j.subject, loss), j.trips...)
		}
	}
	return nil
}

// gapsMissed finds the gaps on the best paths that a grid can't get through.
func (s *survey) gapsMissed() {
	var grids []int
	widest := 0.0
	for column, e := range s.Entrants {
		if e.OnGrid && e.Planner != nil {
			grids, widest = append(grids, column), max(widest, safeWidth(e))
		}
	}
	if len(grids) == 0 {
		return
	}
	body, probes := 2*s.Scenario.Radius, 0
	for _, trip := range s.worstTrips(grids) {
		for _, gap := range passagesOn(s.bare, s.Best[trip], body+widest) {
			var missing []int
			for _, column := range grids {
				e := s.Entrants[column]
				if _, through := crossing(e.Paths[trip], gap.Segment); through || gap.Len() >= body+safeWidth(e) || probes == mostProbes {
					continue
				}
				if probes++; s.misses(e, trip, gap) {
					missing = append(missing, column)
				}
			}
			if len(missing) > 0 {
				if !s.joinKnown(report.GapMissed, gap, trip) {
					s.addGap(report.GapMissed, gap, s.whyMissed(gap, trip, missing, grids), trip)
				}
				break
			}
		}
	}
}

func (s *survey) worstTrips(columns []int) []int {
	trips, worst := make([]int, len(s.Report.Trips)), make([]float64, len(s.Report.Trips))
	for i, trip := range s.Report.Trips {
		trips[i] = i
		for _, column := range columns {
			if worst[i] = max(worst[i], trip.Results[column].Excess); trip.Results[column].Short {
				worst[i] = math.Inf(1)
			}
		}
	}
	slices.SortStableFunc(trips, func(a, b int) int { return cmp.Compare(worst[b], worst[a]) })
	return trips[:min(len(trips), mostTripsScanned)]
}

// misses sends a grid planner from just before a gap to just behind it. The
// trip's own path is no proof: it may have had other reasons to go round.
func (s *survey) misses(e *measure.Entrant, trip int, gap passage) bool {
	if !e.Shortest {
		return false
	}
	best, stride := s.Best[trip], 4*e.Spacing+gap.Len()
	query := gridless.Query{From: pointAt(best, gap.along-stride), To: pointAt(best, gap.along+stride), Rules: s.Scenario.Trips[trip].Rules}
	var path gridless.Path
	if e.Planner.FindPath(&path, query) != nil {
		return false
	}
	_, through := crossing(path, gap.Segment)
	return !through && (path.Status != gridless.Reached || path.Length > 3*stride)
}

func (s *survey) whyMissed(gap passage, trip int, missing, grids []int) string {
	spacingsOf := func(columns []int) (words []string) {
		for _, column := range columns {
			if word := report.Number(s.Entrants[column].Spacing, 6); !slices.Contains(words, word) {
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
	result := s.Report.Trips[trip].Results[missing[0]]
	loss := "goes round, with " + report.Percent(result.Excess) + " Excess"
	if result.Short {
		loss = "falls short"
	}
	e := s.Entrants[missing[0]]
	room := gap.Len() - 2*s.Scenario.Radius
	fits := e.Spacing * room / safeWidth(e)
	text := fmt.Sprintf("so %s: no line of nodes runs through it. %s %s.", who, s.trip(trip), loss)
	if s.Scenario.Radius > 0 {
		text = "which leaves " + report.Number(room, 2) + " beside the agent's body, " + text
	}
	if fits > 0 {
		step := math.Pow10(int(math.Floor(math.Log10(fits))))
		text += " A spacing of " + report.Number(step*math.Floor(fits/step), 1) + " or less would find the gap."
	}
	return text
}
