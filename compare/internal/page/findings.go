package page

import (
	"slices"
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
	Worse                 bool
}

var gradeTitles = map[report.Grade]string{report.Grave: "Grave", report.Minor: "Minor", report.Advice: "About the planners"}

func findingLists(s *report.Scenario, m *Map, onSheet func(deck string) bool) (lists []findingList) {
	tags, leading := s.Tags(), s.Leading()
	for _, grade := range report.Grades {
		list := findingList{Title: gradeTitles[grade], Grade: string(grade)}
		var rest []report.Finding
		for i, f := range s.Findings {
			if f.Grade != grade || f.Cause != nil || !onSheet(f.Deck) {
				continue
			}
			item := findingItem{Tag: tags[i], Text: f.Text, Where: f.Where, Worse: f.Worse}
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

// A verdict's Grade is its style, by the scenario's need.
type verdict struct{ Text, Grade string }

var styles = map[report.Need]string{report.HasMinor: "minor", report.InDoubt: "doubt", report.HasGrave: "grave", report.GotWorse: "grave worse"}

func verdictOf(s *report.Scenario) (v verdict) {
	v.Grade = styles[s.Need()]
	if s.Review != nil {
		v.Text = s.Review.Verdict
	} else if v.Text = bestPlanners(s); report.Tally(s.Findings) != "" {
		v.Text = strings.TrimSpace("Found: " + report.Tally(s.Findings) + ". " + v.Text)
	}
	if failed := slices.DeleteFunc(slices.Clone(s.Failures), func(f report.Failure) bool { return f.Told }); len(failed) > 0 && (s.Review == nil || s.Need() != report.GotWorse) {
		v.Text = report.Count(len(failed), "expectation") + " failed. " + v.Text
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
