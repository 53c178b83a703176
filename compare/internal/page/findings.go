package page

import (
	"slices"
	"strconv"

	"github.com/gridless/gridless/compare/internal/report"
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
	ofLevel := slices.DeleteFunc(slices.Clone(s.Findings), func(f report.Finding) bool { return f.Grade == report.Advice })
	switch {
	case s.Review != nil:
		v.Text = s.Review.Verdict
	case len(ofLevel) > 0:
		v.Text = "Found: " + report.Tally(ofLevel) + "."
	default:
		v.Text = "Nothing is wrong with the level."
	}
	if len(s.Failures) > 0 {
		v = verdict{report.Count(len(s.Failures), "expectation") + " failed. " + v.Text, string(report.Grave)}
	}
	return v
}
