package page

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
)

// A chart has a row for each planner and spacing, with a dot for each scenario.
// Places along its axis are in percent of its width.
type chart struct {
	Title, Note string
	Ticks       []tick
	Rows        []chartRow
}

type tick struct {
	At   float64
	Text string
}

type chartRow struct {
	Planner, Color string
	// Mean is over the dots. It has no text if there is none.
	Mean tick
	Dots []tick

	values []float64
}

// An axis places values, and says where its ticks go.
type axis struct {
	place func(value float64) float64
	ticks []float64
}

var noDecimals = strings.NewReplacer(".0%", "%", ".00 ", " ")

// A reading is one planner's figure in one scenario.
type reading struct {
	planner string
	value   float64
	known   bool
}

func ofTrips(figure func(report.Summary) (float64, bool)) func(*report.Scenario) []reading {
	return func(s *report.Scenario) (readings []reading) {
		for _, sum := range s.Summaries() {
			value, known := figure(sum)
			readings = append(readings, reading{sum.Planner.Planner, value, known && sum.Problem == ""})
		}
		return readings
	}
}

func ofRuns(figure func(report.Run) float64) func(*report.Scenario) []reading {
	return func(s *report.Scenario) (readings []reading) {
		for _, run := range s.Runs {
			readings = append(readings, reading{run.Planner, figure(run), run.Arrived > 0})
		}
		return readings
	}
}

func chartsOf(r *report.Report) []chart {
	charts := []chart{
		chartOf(r, "Excess", "Mean over the trips that got there. Less is better.", report.Percent, linearAxis,
			ofTrips(func(sum report.Summary) (float64, bool) { return sum.MeanExcess, sum.Sound > 0 })),
		chartOf(r, "Query time", "Mean over the trips, on a logarithmic scale.", report.Micros, logAxis,
			ofTrips(func(sum report.Summary) (float64, bool) { return sum.MeanMicros, true })),
		chartOf(r, "Build time", "From shapes to a planner, on a logarithmic scale.", report.Micros, logAxis,
			ofTrips(func(sum report.Summary) (float64, bool) { return sum.BuildMicros, true })),
		chartOf(r, "Arrival", "Mean over the moving agents that arrived.", report.Seconds, linearAxis,
			ofRuns(func(run report.Run) float64 { return run.Mean })),
		chartOf(r, "Planning time", "For a whole run, on a logarithmic scale.", report.Micros, logAxis,
			ofRuns(func(run report.Run) float64 { return run.PlanningMicros })),
	}
	return slices.DeleteFunc(charts, func(c chart) bool { return len(c.Ticks) == 0 })
}

func chartOf(r *report.Report, title, note string, write func(float64) string, fit func(low, high float64) axis, read func(*report.Scenario) []reading) chart {
	c := chart{Title: title, Note: note}
	var all []float64
	for _, s := range r.Scenarios {
		for column, got := range read(s) {
			i := slices.IndexFunc(c.Rows, func(row chartRow) bool { return row.Planner == got.planner })
			if i < 0 {
				i, c.Rows = len(c.Rows), append(c.Rows, chartRow{Planner: got.planner, Color: colorOf(column)})
			}
			if got.known {
				row := &c.Rows[i]
				row.values, row.Dots = append(row.values, got.value), append(row.Dots, tick{Text: s.Name + ": " + write(got.value)})
				all = append(all, got.value)
			}
		}
	}
	if len(all) == 0 {
		return c
	}
	scale := fit(slices.Min(all), slices.Max(all))
	place := func(value float64) float64 { return report.Round(min(max(100*scale.place(value), 0), 100), 4) }
	for _, value := range scale.ticks {
		c.Ticks = append(c.Ticks, tick{place(value), noDecimals.Replace(write(value))})
	}
	for i := range c.Rows {
		row, mean := &c.Rows[i], 0.0
		for j, value := range row.values {
			row.Dots[j].At = place(value)
			mean += value / float64(len(row.values))
			row.Mean = tick{place(mean), write(mean)}
		}
	}
	return c
}

// linearAxis runs from 0 in at most four round steps.
func linearAxis(_, high float64) axis {
	high = max(high, 1)
	step := math.Pow10(int(math.Floor(math.Log10(high / 4))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if 4*factor*step >= high {
			step *= factor
			break
		}
	}
	steps := math.Ceil(high / step)
	a := axis{place: func(value float64) float64 { return value / (steps * step) }}
	for i := 0.0; i <= steps; i++ {
		a.ticks = append(a.ticks, i*step)
	}
	return a
}

// logAxis runs over whole powers of ten.
func logAxis(low, high float64) axis {
	const shortest = 0.01
	from := int(math.Ceil(math.Log10(max(low, shortest)))) - 1
	span := cmp.Or(int(math.Ceil(math.Log10(max(high, shortest))))-from, 1)
	a := axis{place: func(value float64) float64 { return (math.Log10(max(value, shortest)) - float64(from)) / float64(span) }}
	for power := from; power <= from+span; power += 1 + span/6 {
		a.ticks = append(a.ticks, math.Pow10(power))
	}
	return a
}
