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
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
)

// Settings say what is asked.
type Settings struct {
	// GoodEnough is the Excess, in percent, within which a spacing serves.
	GoodEnough float64
	// Review asks for the level to be summed up. A grave finding about it does so too.
	Review bool
}

// An inquiry gathers the findings of one sheet. That of the ground also has those about trips.
type inquiry struct {
	*measure.Outcome
	journeys []journey
	found    []report.Finding
	// keys counts the findings of all the level's sheets.
	keys *int
	// keyOf holds the finding about each piece that is cut off.
	keyOf map[*survey.Piece]int
	// untold holds the findings that follow from another, and that its text does not speak of yet.
	untold map[int]bool
	// cramped is set if much ground has no room for the body.
	cramped bool
}

func newInquiry(o *measure.Outcome) *inquiry {
	return &inquiry{Outcome: o, keys: new(0), keyOf: map[*survey.Piece]int{}, untold: map[int]bool{}}
}

// Add puts the findings in an outcome's report, and with them any review. If earlier is not nil, its walks are made again.
func Add(ctx context.Context, o *measure.Outcome, earlier *report.Scenario, settings Settings) error {
	q := newInquiry(o)
	sheets := []*inquiry{q}
	for _, sheet := range o.Level.Sheets[1:] {
		sheets = append(sheets, &inquiry{Outcome: o.On(sheet), keys: q.keys, keyOf: q.keyOf, untold: q.untold})
	}
	if err := q.gatherJourneys(ctx); err != nil {
		return err
	}
	reviewed := settings.Review
	for _, sheet := range sheets {
		if err := sheet.outOfReach(); err != nil {
			return err
		}
		sheet.oneWayLinks()
		reviewed = reviewed || slices.ContainsFunc(sheet.found, func(f report.Finding) bool { return f.Grade == report.Grave })
	}
	q.badEnds()
	q.badEndsOnDecks()
	if err := q.gapsOnJourneys(ctx); err != nil {
		return err
	}
	if reviewed {
		q.allOrNothing()
		q.orphan()
		for _, sheet := range sheets {
			sheet.badStarts()
			sheet.blockedLinks()
			sheet.badWays()
			if err := cmp.Or(sheet.crampedGround(), sheet.narrowShortcuts(ctx), sheet.longerWalks(ctx, earlier)); err != nil {
				return err
			}
		}
	}
	q.stranded()
	q.collisions()
	if err := q.adviseOnGrids(ctx, settings.GoodEnough); err != nil {
		return err
	}
	for _, sheet := range sheets {
		for i := range sheet.found {
			if sheet.found[i].Deck = cmp.Or(sheet.found[i].Deck, sheet.Deck); reviewed {
				sheet.locateFinding(&sheet.found[i])
			}
		}
		o.Report.Findings = append(o.Report.Findings, sheet.found...)
	}
	q.traceCauses()
	if !reviewed {
		return nil
	}
	return review(ctx, sheets)
}

// add returns the finding, which holds until the next is added.
func (q *inquiry) add(kind report.FindingKind, grade report.Grade, at geom.Vec, text string, trips ...int) *report.Finding {
	*q.keys++
	q.found = append(q.found, report.Finding{Key: *q.keys, Kind: kind, Grade: grade, At: new(report.PointOf(at)), Text: text, Trips: trips})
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
