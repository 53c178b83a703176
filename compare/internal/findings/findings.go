// Package findings says in plain words what a scenario's survey and figures mean for its
// level: what is blocked, what is cut off, and which gaps are too narrow. No
// finding about the level rests on a random trip.
package findings

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridless/gridless/compare/internal/measure"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/simulate"
	"github.com/gridless/gridless/geom"
)

// Settings say what is asked.
type Settings struct {
	// GoodEnough is the Excess, in percent, within which a spacing serves.
	GoodEnough float64
	// Review asks for the level to be summed up. A grave finding about it does so too.
	Review bool
}

// An inquiry gathers the findings of one outcome.
type inquiry struct {
	*measure.Outcome
	journeys []journey
	found    []report.Finding
	// cramped is set if much ground has no room for the body.
	cramped bool
}

// Add puts the findings in an outcome's report, the gravest first, and with them any review.
func Add(ctx context.Context, o *measure.Outcome, settings Settings) error {
	q := &inquiry{Outcome: o}
	if err := q.gatherJourneys(ctx); err != nil {
		return err
	}
	if err := q.outOfReach(); err != nil {
		return err
	}
	q.oneWayLinks()
	reviewed := settings.Review || slices.ContainsFunc(q.found, func(f report.Finding) bool { return f.Grade == report.Grave })
	q.badEnds()
	if err := q.gapsOnJourneys(ctx); err != nil {
		return err
	}
	if reviewed {
		q.allOrNothing()
		q.badStarts()
		q.blockedLinks()
		if err := cmp.Or(q.crampedGround(), q.narrowShortcuts(ctx)); err != nil {
			return err
		}
	}
	q.stranded()
	q.collisions()
	if err := q.adviseOnGrids(ctx, settings.GoodEnough); err != nil {
		return err
	}
	slices.SortStableFunc(q.found, func(a, b report.Finding) int {
		return cmp.Or(slices.Index(report.Grades, a.Grade)-slices.Index(report.Grades, b.Grade),
			slices.Index(report.FindingKinds, a.Kind)-slices.Index(report.FindingKinds, b.Kind))
	})
	if o.Report.Findings = q.found; !reviewed {
		return nil
	}
	for i := range q.found {
		q.locateFinding(&q.found[i])
	}
	return q.review(ctx)
}

// add returns the finding, which holds until the next is added.
func (q *inquiry) add(kind report.FindingKind, grade report.Grade, at geom.Vec, text string, trips ...int) *report.Finding {
	q.found = append(q.found, report.Finding{Kind: kind, Grade: grade, At: new(report.PointOf(at)), Text: text, Trips: trips})
	return &q.found[len(q.found)-1]
}

func graveIf(grave bool) report.Grade {
	if grave {
		return report.Grave
	}
	return report.Minor
}

func (q *inquiry) place(p geom.Vec) string { return q.Report.Place(report.PointOf(p)) }

// stranded speaks of each run in which some agents never arrive, and points to where one of them stands.
func (q *inquiry) stranded() {
	for i, run := range q.Report.Runs {
		sim := q.Simulations[i]
		if sim.Run == nil || run.Arrived == run.Agents {
			continue
		}
		finding := report.Finding{Kind: report.Stranded, Grade: report.Minor, Planner: run.Planner,
			Text: fmt.Sprintf("With %s, %d of %s did not arrive", run.Planner, run.Agents-run.Arrived, report.Count(run.Agents, "agent"))}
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
			finding.Text += " One stands at " + q.Report.Place(*finding.At) + "."
		}
		q.found = append(q.found, finding)
	}
}

// collisions finds where each planner first goes through something.
func (q *inquiry) collisions() {
	for column, e := range q.Entrants {
		var trips []int
		for i, trip := range q.Report.Trips {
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
			if hit, blocked := q.Space.Raycast(points[i-1], points[i]); blocked {
				at = hit.Point
				break
			}
		}
		text := fmt.Sprintf("%s walks through an obstacle at %s.", e.Label(), q.place(at))
		if e.Options.PointsOnly {
			text += " It tests only its nodes, and the obstacle lies between two."
		}
		if len(trips) > 1 {
			text += fmt.Sprintf(" It collides on %d trips in all.", len(trips))
		}
		q.add(report.Collision, report.Advice, at, text, trips...).Planner = e.Label()
	}
}
