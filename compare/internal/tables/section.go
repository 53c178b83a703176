package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
)

const (
	// mostTripTables is how many trips still get a table each, unless all are asked for.
	mostTripTables = 10
	mostItems      = 20
)

// Detail says how much a section holds.
type Detail struct {
	// Rows asks for every trip's table and every item of a list, however many.
	Rows bool
	// Spread adds how the times varied.
	Spread bool
}

// A Section is all that a report says of one scenario.
type Section struct {
	Title, File, Description string
	// Review, if there is one, leads with its verdict and has the findings.
	Review []List
	Tables []Table
	// Omitted says what was summed up, if anything was.
	Omitted string
	Lists   []List
}

// A List is sentences under a heading.
type List struct {
	Title string
	Items []Item
}

// An Item's Tag, if it has one, marks its place on the pictures.
type Item struct {
	Tag, Text string
	Bad       bool
}

// SectionOf lays out one scenario.
func SectionOf(s *report.Scenario, detail Detail) Section {
	section := Section{Title: s.Name, File: s.File, Description: s.Description}
	if len(s.GridOptions) > 0 {
		section.Description = strings.TrimSpace(s.Description + " Grids: " + strings.Join(s.GridOptions, ", ") + ".")
	}
	// A review is not to be buried under trips that nobody asked for.
	unasked := s.Review != nil && len(s.Trips) > 1 && s.Trips[0].Random
	if len(s.Trips) <= mostTripTables && !unasked || detail.Rows {
		for i := range s.Trips {
			section.Tables = append(section.Tables, Trip(s, i, detail.Spread))
		}
	} else {
		section.Omitted = "For each trip's rows, add --rows, or use --format csv or json."
	}
	if len(s.Trips) > 1 {
		section.Tables = append(section.Tables, Summary(s, detail.Spread))
	}
	if len(s.Runs) > 0 {
		section.Tables = append(section.Tables, Runs(s))
	}
	lists := []List{findingsOf(s, detail), changesOf(s).cut(detail), expectationsOf(s).cut(detail)}
	if s.Review != nil {
		review := List{Title: "Review", Items: []Item{{Text: s.Review.Verdict, Bad: s.Need() >= report.HasGrave}}}
		for _, fact := range slices.Concat(s.Review.Hints, s.Review.Facts) {
			review.Items = append(review.Items, Item{Text: fact})
		}
		taken, doubts := Reading(s)
		section.Review, lists = withItems(taken.cut(detail), doubts.cut(detail), review, lists[0], Accepted(s).cut(detail)), lists[1:]
	}
	section.Lists = withItems(lists...)
	return section
}

// Reading says how a reviewed level was read: what was taken as solid and so on, and what was not but might be.
func Reading(s *report.Scenario) (taken, doubts List) {
	taken.Title, doubts.Title = "Taken from the level", "Not taken as solid, but might be"
	for _, text := range s.Review.Taken {
		taken.Items = append(taken.Items, Item{Text: text})
	}
	for _, text := range s.Review.Doubts {
		doubts.Items = append(doubts.Items, Item{Text: text, Bad: s.Review.InDoubt})
	}
	return taken, doubts
}

// Accepted lists the causes that are intended, each with its reason.
func Accepted(s *report.Scenario) List {
	list := List{Title: "Accepted"}
	for _, f := range s.Accepted {
		if !slices.ContainsFunc(s.Accepted, func(cause report.Finding) bool { return f.Because != 0 && cause.Key == f.Because }) {
			list.Items = append(list.Items, Item{Text: f.Text + " Intended: " + f.Why})
		}
	}
	return list
}

// Opening sums up each game, with its maps in order of need.
func Opening(r *report.Report) (lists []List) {
	for _, game := range r.Games {
		list := List{Title: game.Name + " (" + game.File + "): " + game.Verdict}
		for _, s := range report.ByNeed(game.Maps) {
			list.Items = append(list.Items, Item{Text: s.Name + ": " + s.Review.Verdict, Bad: s.Need() >= report.HasGrave})
		}
		lists = append(lists, list)
	}
	return lists
}

// FindingsTitle is that of the list of findings.
const FindingsTitle = "Findings"

func withItems(lists ...List) []List {
	return slices.DeleteFunc(lists, func(l List) bool { return len(l.Items) == 0 })
}

var worseMark = map[bool]string{true: "Worse: "}

func findingsOf(s *report.Scenario, detail Detail) List {
	list := List{Title: FindingsTitle}
	headlines, rest := s.Headlines()
	for _, headline := range headlines {
		list.Items = append(list.Items, Item{Tag: headline.Tag, Text: worseMark[headline.Worse] + headline.Sentences()})
	}
	if len(rest) > 0 && !detail.Rows {
		list.Items = append(list.Items, Item{Text: fmt.Sprintf("And %d more: %s. --rows lists them all.", len(rest), report.Tally(rest))})
		return list
	}
	for _, finding := range rest {
		list.Items = append(list.Items, Item{Text: worseMark[finding.Worse] + finding.Sentences()})
	}
	return list
}

func (l List) cut(detail Detail) List {
	if left := len(l.Items) - mostItems; left > 0 && !detail.Rows {
		l.Items = append(l.Items[:mostItems], Item{Text: fmt.Sprintf("And %d more; --rows lists them all.", left)})
	}
	return l
}

func changesOf(s *report.Scenario) List {
	list := List{Title: "Against the baseline"}
	if s.Baseline == nil {
		return list
	}
	if worse := report.Tally(slices.DeleteFunc(s.Causes(), func(f report.Finding) bool { return !f.Worse })); worse != "" {
		list.Items = append(list.Items, Item{Text: "Worse, as the findings tell: " + worse + ".", Bad: true})
	}
	for _, worse := range []bool{true, false} {
		for _, change := range s.Baseline.Changes {
			if change.Worse == worse && !change.Told {
				list.Items = append(list.Items, Item{Text: about(change.Trip, change.Planner, change.Text), Bad: worse})
			}
		}
	}
	if len(list.Items) == 0 {
		list.Items = []Item{{Text: "Nothing changed."}}
	}
	return list
}

func expectationsOf(s *report.Scenario) List {
	list, told := List{Title: "Expectations"}, 0
	for _, failure := range s.Failures {
		if failure.Told {
			told++
			continue
		}
		list.Items = append(list.Items, Item{Text: FailureText(failure), Bad: true})
	}
	if told > 0 {
		list.Items = append(list.Items, Item{Text: "FAILED for " + report.Count(told, "finding") + ".", Bad: true})
	}
	if len(list.Items) == 0 && s.Checked > 0 && s.Game == "" {
		list.Items = []Item{{Text: "All hold (" + report.Count(s.Checked, "result") + " checked)."}}
	}
	return list
}

// FailureText is a failure as one line.
func FailureText(f report.Failure) string { return "FAILED " + about(f.Trip, f.Planner, f.Text) }

func about(trip, planner, text string) string {
	if trip != "" {
		trip = report.Quote(trip)
	}
	if subject := slices.DeleteFunc([]string{trip, planner}, func(s string) bool { return s == "" }); len(subject) > 0 {
		return strings.Join(subject, ", ") + ": " + text
	}
	return text
}

// Closing lists what concerns the whole report: bad files, and scenarios that are gone.
func Closing(r *report.Report) []List {
	bad, missing := List{Title: "Files that could not be run"}, List{Title: "In the baseline, but not in this report"}
	for _, e := range r.Errors {
		bad.Items = append(bad.Items, Item{Text: e.Message, Bad: true})
	}
	for _, name := range r.Missing {
		missing.Items = append(missing.Items, Item{Text: name})
	}
	return withItems(bad, missing)
}
