// Package tables lays a report out for people, and writes it as text, Markdown,
// CSV or JSON. The pictures and the web page show the same tables.
package tables

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
)

// A Table has a row for each planner, in the scenario's order.
type Table struct {
	Caption string
	Columns []Column
	Rows    []Row
}

// A Column holds figures, unless it holds words.
type Column struct {
	Title string
	Words bool
}

// A Row has a cell for each column.
type Row struct {
	Cells []Cell
	Best  bool
}

// A Cell is text, with the figure to sort it by.
type Cell struct {
	Text  string
	Value float64
}

// Titles returns the header.
func (t Table) Titles() []string {
	titles := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		titles[i] = column.Title
	}
	return titles
}

// Texts returns what the row's cells say.
func (r Row) Texts() []string {
	texts := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		texts[i] = cell.Text
	}
	return texts
}

// Marked reports whether any row is marked as the best.
func (t Table) Marked() bool { return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Best }) }

// put adds a cell to the last row. The first row also makes the columns.
func (t *Table) put(column Column, cell Cell) {
	if len(t.Rows) == 1 {
		t.Columns = append(t.Columns, column)
	}
	row := &t.Rows[len(t.Rows)-1]
	row.Cells = append(row.Cells, cell)
}

func (t *Table) newRow(best bool) { t.Rows = append(t.Rows, Row{Best: best}) }

func (t *Table) words(title, text string) { t.put(Column{title, true}, Cell{Text: text}) }

// figure puts a dash where a figure would mean nothing.
func (t *Table) figure(title string, known bool, value float64, write func(float64) string) {
	cell := Cell{"–", math.MaxFloat64}
	if known {
		cell = Cell{write(value), value}
	}
	t.put(Column{Title: title}, cell)
}

func (t *Table) share(title string, part, whole int) {
	t.put(Column{Title: title}, Cell{fmt.Sprint(part, "/", whole), float64(part) / float64(max(whole, 1))})
}

func whole(value float64) string { return fmt.Sprintf("%.0f", value) }

func bytes(value float64) string { return report.Bytes(int(value)) }

// Trip is the table of one trip. With spread, it says how the times varied.
func Trip(s *report.Scenario, index int, spread bool) Table {
	trip := s.Trips[index]
	t := Table{Caption: TripCaption(s, index)}
	for i, r := range trip.Results {
		built, walked := s.Planners[i].Problem == "", r.Nodes > 0
		t.newRow(r.Best)
		t.words("Planner", r.Planner)
		t.words("Status", StatusOf(r))
		t.figure("Node", walked, float64(r.Nodes), whole)
		t.figure("Actual", true, trip.Actual, s.Length)
		t.figure("Travel", walked, r.Travel, s.Length)
		if s.Weighted {
			t.figure("Cost", walked, r.Cost, s.Length)
		}
		t.figure("Error", walked, r.Error, s.Length)
		t.figure("Difference", walked, r.Difference, s.Length)
		t.figure("Excess", !r.Short, r.Excess, report.Percent)
		t.figure("Searched", built, float64(r.Expanded), whole)
		t.figure("Query", built, r.Micros, report.Micros)
		if spread && s.Repeat > 1 {
			var times report.Spread
			if r.Spread != nil {
				times = *r.Spread
			}
			t.figure("Min", built, times.Min, report.Micros)
			t.figure("Max", built, times.Max, report.Micros)
			t.share("Quickest", times.Quickest, s.Repeat)
		}
		t.figure("Build", built, s.Planners[i].BuildMicros, report.Micros)
	}
	return t
}

// StatusOf is a result's status, with a word more if it went through something.
func StatusOf(r report.Result) string {
	if r.Collides {
		return string(r.Status) + ", collides"
	}
	return string(r.Status)
}

// TripCaption names a trip and its ends.
func TripCaption(s *report.Scenario, index int) string {
	trip := s.Trips[index]
	goal := s.Place(trip.To)
	if trip.Target != "" {
		goal = report.Quote(trip.Target) + " at " + goal
	}
	on := func(deck string) string {
		if deck == "" {
			return ""
		}
		return " on " + report.Quote(deck)
	}
	return fmt.Sprintf("%s: from %s%s to %s%s", trip.Name, s.Place(trip.From), on(trip.FromDeck), goal, on(trip.ToDeck))
}

// Summary is the table of all of a scenario's trips together.
func Summary(s *report.Scenario, spread bool) Table {
	t := Table{Caption: "All " + report.Count(len(s.Trips), "trip") + "; Node, Searched and Query are means"}
	summaries := s.Summaries()
	mostWins := 1
	for _, sum := range summaries {
		mostWins = max(mostWins, sum.Best)
	}
	collisions := slices.ContainsFunc(summaries, func(sum report.Summary) bool { return sum.Collided > 0 })
	for _, sum := range summaries {
		t.newRow(sum.Best == mostWins)
		t.summary(sum, collisions)
		if spread && s.Repeat > 1 {
			t.share("Quickest", sum.Quickest, sum.Trips*s.Repeat)
		}
	}
	return t
}

func (t *Table) summary(sum report.Summary, collisions bool) {
	built := sum.Problem == ""
	t.words("Planner", sum.Planner.Planner)
	t.share("Reached", sum.Reached, sum.Trips)
	if collisions {
		t.share("Collides", sum.Collided, sum.Trips)
	}
	t.share("Best", sum.Best, sum.Trips)
	t.figure("Mean Excess", sum.Sound > 0, sum.MeanExcess, report.Percent)
	t.figure("Worst Excess", sum.Sound > 0, sum.WorstExcess, report.Percent)
	t.figure("Node", built, sum.MeanNodes, whole)
	t.figure("Searched", built, sum.MeanExpanded, whole)
	t.figure("Query", built, sum.MeanMicros, report.Micros)
	t.figure("Build", built, sum.BuildMicros, report.Micros)
	t.figure("Memory", built, float64(sum.Bytes), bytes)
}

// Overall has a row for each planner in each scenario with trips. Its first
// cell's value is the scenario's index.
func Overall(r *report.Report) Table {
	var t Table
	collisions := slices.ContainsFunc(r.Scenarios, func(s *report.Scenario) bool {
		return slices.ContainsFunc(s.Summaries(), func(sum report.Summary) bool { return sum.Collided > 0 })
	})
	for index, s := range r.Scenarios {
		own := Summary(s, false)
		for i, sum := range s.Summaries() {
			t.newRow(own.Rows[i].Best)
			t.put(Column{"Scenario", true}, Cell{s.Name, float64(index)})
			t.summary(sum, collisions)
		}
	}
	return t
}

// OverallRuns is like Overall, for the scenarios with runs.
func OverallRuns(r *report.Report) Table {
	var t Table
	for index, s := range r.Scenarios {
		for _, run := range s.Runs {
			t.newRow(isBestRun(s, run))
			t.put(Column{"Scenario", true}, Cell{s.Name, float64(index)})
			t.run(s, run)
		}
	}
	return t
}

// Runs is the table of a scenario's simulations.
func Runs(s *report.Scenario) Table {
	t := Table{Caption: "Moving agents; First, Last and Mean are times of arrival"}
	trials := 0
	for _, run := range s.Runs {
		trials = max(trials, len(run.Trials))
	}
	if trials > 0 {
		t.Caption += fmt.Sprintf(", averaged over %d trials; Arrived and Closest are of the worst", trials)
	}
	swarms := slices.ContainsFunc(s.Runs, func(run report.Run) bool { return run.LowerBound > 0 })
	for _, run := range s.Runs {
		t.newRow(isBestRun(s, run))
		t.run(s, run)
		if swarms {
			t.figure("Steps", run.LowerBound > 0, float64(run.SumOfCosts), whole)
			t.figure("Least", run.LowerBound > 0, float64(run.LowerBound), whole)
		}
	}
	return t
}

func (t *Table) run(s *report.Scenario, run report.Run) {
	t.words("Planner", run.Planner)
	t.share("Arrived", run.Arrived, run.Agents)
	t.figure("First", run.Arrived > 0, run.First, report.Seconds)
	t.figure("Last", run.Arrived > 0, run.Last, report.Seconds)
	t.figure("Mean", run.Arrived > 0, run.Mean, report.Seconds)
	t.figure("Planning", run.Problem == "", run.PlanningMicros, report.Micros)
	t.figure("Replans", run.Problem == "", float64(run.Replans), whole)
	closest := 0.0
	if run.Closest != nil {
		closest = *run.Closest
	}
	t.figure("Closest", run.Closest != nil, closest, s.Length)
}

// isBestRun goes by how many arrive, and then by their mean time.
func isBestRun(s *report.Scenario, run report.Run) bool {
	return run.Arrived > 0 && !slices.ContainsFunc(s.Runs, func(other report.Run) bool {
		return other.Arrived > run.Arrived || other.Arrived == run.Arrived && other.Mean < run.Mean-0.005
	})
}
