package tables

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
)

// CSVStart is how the CSV form begins.
const CSVStart = "scenario,file,trip,planner,status,nodes,actual,travel,cost,error,difference,excess,collides,short,best,expanded,micros,minMicros,maxMicros,quickest,buildMicros,bytes"

// A row of a trip leaves the columns of a run empty, and the other way round.
var (
	commonColumns, tripColumns = strings.Split(CSVStart, ",")[:4], strings.Split(CSVStart, ",")[4:]
	runColumns                 = strings.Fields("agents arrived first last mean planningMicros replans closest")
)

func writeCSV(w io.Writer, r *report.Report) error {
	header := slices.Concat(commonColumns, tripColumns)
	if slices.ContainsFunc(r.Scenarios, func(s *report.Scenario) bool { return len(s.Runs) > 0 }) {
		header = append(header, runColumns...)
	}
	rows := [][]string{header}
	add := func(cells ...[]string) {
		row := make([]string, len(header))
		copy(row, slices.Concat(cells...))
		rows = append(rows, row)
	}
	for _, s := range r.Scenarios {
		for _, trip := range s.Trips {
			for i, result := range trip.Results {
				add(textCells(s.Name, s.File, trip.Name, result.Planner), resultCells(trip, result, s.Planners[i]))
			}
		}
		for _, run := range s.Runs {
			add(textCells(s.Name, s.File, "", run.Planner), make([]string, len(tripColumns)), runCells(run))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// textCells puts an apostrophe before what a spreadsheet would take for a
// formula, also after a semicolon, at which some spreadsheets start a new cell.
func textCells(texts ...string) []string {
	for i, text := range texts {
		parts := strings.Split(Tame(text), ";")
		for j, part := range parts {
			if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
				parts[j] = "'" + part
			}
		}
		texts[i] = strings.Join(parts, ";")
	}
	return texts
}

func numberCells(values ...float64) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return cells
}

func resultCells(trip report.Trip, r report.Result, built report.Planner) []string {
	spread := make([]string, 3)
	if r.Spread != nil {
		spread = numberCells(r.Spread.Min, r.Spread.Max, float64(r.Spread.Quickest))
	}
	return slices.Concat(
		[]string{string(r.Status)},
		numberCells(float64(r.Nodes), trip.Actual, r.Travel, r.Cost, r.Error, r.Difference, r.Excess),
		[]string{strconv.FormatBool(r.Collides), strconv.FormatBool(r.Short), strconv.FormatBool(r.Best)},
		numberCells(float64(r.Expanded), r.Micros), spread, numberCells(built.BuildMicros, float64(built.Bytes)),
	)
}

func runCells(run report.Run) []string {
	values := []float64{float64(run.Agents), float64(run.Arrived), run.First, run.Last, run.Mean, run.PlanningMicros, float64(run.Replans)}
	if run.Closest != nil {
		values = append(values, *run.Closest)
	}
	return numberCells(values...)
}
