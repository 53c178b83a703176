// Package findings says in plain words what the figures of a scenario mean for
// its level: what is blocked, what is cut off, and which gaps are too narrow.
package findings

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/simulate"
	"github.com/gridless/gridless/geom"
)

// A survey gathers the findings of one outcome.
type survey struct {
	*measure.Outcome
	// bare is the ground as an agent without a body finds it.
	bare *collider.Space
	// exact holds an exact planner for each radius that was asked about.
	exact    map[float64]planners.Planner
	journeys []journey
	found    []report.Finding
}

// Of returns an outcome's findings, the gravest kinds first. A spacing serves
// if it reaches every goal within goodEnough percent of Excess.
func Of(ctx context.Context, o *measure.Outcome, goodEnough float64) ([]report.Finding, error) {
	bare, err := o.World.Snapshot().Space(0)
	if err != nil {
		return nil, err
	}
	s := &survey{Outcome: o, bare: bare, exact: map[float64]planners.Planner{}}
	if err := s.gatherJourneys(ctx); err != nil {
		return nil, err
	}
	s.badEnds()
	if err := s.gapsTooNarrow(ctx); err != nil {
		return nil, err
	}
	s.gapsMissed()
	s.cutOffGround()
	s.collisions()
	s.stranded()
	s.coarsestSpacings(goodEnough)
	return s.found, nil
}

func (s *survey) add(kind report.FindingKind, at geom.Vec, text string, trips ...int) *report.Finding {
	point := report.PointOf(at)
	s.found = append(s.found, report.Finding{Kind: kind, At: &point, Text: text, Trips: trips})
	return &s.found[len(s.found)-1]
}

func (s *survey) place(p geom.Vec) string { return s.Report.Place(report.PointOf(p)) }

// stranded speaks of each run in which some agents never arrive, and points to where one of them stands.
func (s *survey) stranded() {
	for i, run := range s.Report.Runs {
		sim := s.Simulations[i]
		if sim.Run == nil || run.Arrived == run.Agents {
			continue
		}
		finding := report.Finding{Kind: report.Stranded, Planner: run.Planner, Text: fmt.Sprintf("With %s, %d of %s did not arrive", run.Planner, run.Agents-run.Arrived, report.Count(run.Agents, "agent"))}
		if len(run.Trials) > 0 {
			finding.Text += " in the worst trial"
		}
		if run.Unreachable > 0 {
			finding.Text += fmt.Sprintf("; for %d it finds no way to the goal.", run.Unreachable)
		} else {
			finding.Text += "; they were stuck, or the duration ran out."
		}
		if k := slices.IndexFunc(sim.Tracks, func(t simulate.Track) bool { return t.Arrival < 0 && len(t.Points) > 0 }); k >= 0 {
			points := sim.Tracks[k].Points
			finding.At = new(report.PointOf(points[len(points)-1]))
			finding.Text += " One stands at " + s.Report.Place(*finding.At) + "."
		}
		s.found = append(s.found, finding)
	}
}

// collisions finds where each planner first goes through something.
func (s *survey) collisions() {
	for column, e := range s.Entrants {
		var trips []int
		for i, trip := range s.Report.Trips {
			if trip.Results[column].Collides {
				trips = append(trips, i)
			}
		}
		if len(trips) == 0 {
			continue
		}
		points := e.Paths[trips[0]].Points
		at := points[0]
		for i := 1; i < len(points); i++ {
			if hit, blocked := s.Space.Raycast(points[i-1], points[i]); blocked {
				at = hit.Point
				break
			}
		}
		text := fmt.Sprintf("%s walks through an obstacle at %s.", e.Label(), s.place(at))
		if e.Options.PointsOnly {
			text += " It tests only its nodes, and the obstacle lies between two."
		}
		if len(trips) > 1 {
			text += fmt.Sprintf(" It collides on %d trips in all.", len(trips))
		}
		s.add(report.Collision, at, text, trips...).Planner = e.Label()
	}
}

// coarsestSpacings speaks for each grid planner that was tried at several spacings.
func (s *survey) coarsestSpacings(goodEnough float64) {
	var families []string
	members := map[string][]report.Summary{}
	for i, summary := range s.Report.Summaries() {
		if e := s.Entrants[i]; e.OnGrid {
			if !slices.Contains(families, e.Family()) {
				families = append(families, e.Family())
			}
			members[e.Family()] = append(members[e.Family()], summary)
		}
	}
	goals := "every goal"
	if slices.ContainsFunc(s.found, func(f report.Finding) bool { return f.Kind == report.UnreachableGoal || f.Kind == report.BlockedGoal }) {
		goals += ", or as near as one can get,"
	}
	for _, family := range families {
		if len(members[family]) < 2 {
			continue
		}
		within := fmt.Sprintf("reaches %s within %s%% Excess", goals, report.Number(goodEnough, 6))
		finding := report.Finding{Kind: report.CoarsestSpacing, Text: fmt.Sprintf("For %s, none of the spacings tried %s%s.", family, within, nextBest(members[family]))}
		for _, m := range members[family] {
			if m.Sound == m.Trips && m.WorstExcess <= goodEnough && m.Spacing > finding.Spacing {
				finding.Spacing = m.Spacing
				finding.Text = fmt.Sprintf("For %s, %s is the coarsest spacing tried that %s (at worst %s).",
					family, report.Number(m.Spacing, 6), within, report.Percent(m.WorstExcess))
			}
		}
		s.found = append(s.found, finding)
	}
}

// nextBest says how near the best of some spacings comes, if any was built.
func nextBest(members []report.Summary) string {
	best := slices.MinFunc(members, func(a, b report.Summary) int {
		return cmp.Or(b.Sound-a.Sound, cmp.Compare(a.WorstExcess, b.WorstExcess))
	})
	switch spacing := report.Number(best.Spacing, 6); best.Sound {
	case 0:
		return ""
	case best.Trips:
		return fmt.Sprintf("; the best, %s, has up to %s", spacing, report.Percent(best.WorstExcess))
	default:
		return fmt.Sprintf("; the best, %s, falls short or collides on %s", spacing, report.Count(best.Trips-best.Sound, "trip"))
	}
}
