package page

import (
	"strconv"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/tables"
)

// Beyond so many findings of a grade, the rest are only in the JSON.
const mostFolded = 500

// A findingList is the findings of one grade: the first few of each kind, and the rest folded away.
type findingList struct {
	Title, Grade  string
	Items, Folded []findingItem
	// More sums the rest up.
	More string
}

type findingItem struct {
	// Key names the finding on the map; it is empty if it is not there.
	Key, Tag, Text, Where string
}

var gradeTitles = map[report.Grade]string{report.Grave: "Grave", report.Minor: "Minor", report.Advice: "About the planners"}

func findingLists(s *report.Scenario, m *Map) (lists []findingList) {
	tags, leading := s.Tags(), s.Leading()
	for _, grade := range report.Grades {
		list := findingList{Title: gradeTitles[grade], Grade: string(grade)}
		var rest []report.Finding
		for i, f := range s.Findings {
			if f.Grade != grade {
				continue
			}
			item := findingItem{Tag: tags[i], Text: f.Text, Where: f.Where}
			if m != nil && m.Marks[i] != nil {
				item.Key = strconv.Itoa(i)
			}
			if leading[i] {
				list.Items = append(list.Items, item)
			} else if rest = append(rest, f); len(rest) <= mostFolded {
				list.Folded = append(list.Folded, item)
			}
		}
		if list.More = report.Tally(rest); len(list.Items) > 0 {
			lists = append(lists, list)
		}
	}
	return lists
}

// A verdict's Grade is that of the worst finding, if it is grave or minor.
type verdict struct{ Text, Grade string }

func verdictOf(s *report.Scenario) (v verdict) {
	for _, grade := range []report.Grade{report.Minor, report.Grave} {
		if s.Graded(grade) > 0 {
			v.Grade = string(grade)
		}
	}
	if s.Review != nil {
		v.Text = s.Review.Verdict
	} else if v.Text = bestPlanners(s); report.Tally(s.Findings) != "" {
		v.Text = strings.TrimSpace("Found: " + report.Tally(s.Findings) + ". " + v.Text)
	}
	if len(s.Failures) > 0 {
		v = verdict{report.Count(len(s.Failures), "expectation") + " failed. " + v.Text, string(report.Grave)}
	}
	return v
}

func bestPlanners(s *report.Scenario) string {
	table, of := tables.Summary(s, false), "The shortest paths: "
	if s.Weighted {
		of = "The cheapest paths: "
	}
	if len(s.Trips) == 0 {
		table, of = tables.Runs(s), "The soonest to arrive: "
	}
	var best []string
	for _, row := range table.Rows {
		if row.Best {
			best = append(best, row.Cells[0].Text)
		}
	}
	if len(best) == 0 {
		return "No planner stands out."
	}
	return of + report.List(best) + "."
}
