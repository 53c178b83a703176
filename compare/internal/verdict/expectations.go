// Package verdict holds results against what a scenario expects, and against an earlier report.
package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/scenario"
)

// Expect records in s the expectations of its trips that do not hold.
func Expect(s *report.Scenario, trips []scenario.Trip) {
	for i, trip := range s.Trips {
		want := trips[i].Expect
		if want.Status == "" && want.MaxTravel == nil && want.MaxCost == nil && want.MaxExcess == nil {
			continue
		}
		checked := s.Checked
		for _, result := range trip.Results {
			if len(want.Planners) > 0 && !slices.ContainsFunc(want.Planners, func(name string) bool { return names(name, result.Planner) }) {
				continue
			}
			s.Checked++
			if faults := faultsOf(s, want, result); len(faults) > 0 {
				s.Failures = append(s.Failures, report.Failure{Trip: trip.Name, Planner: result.Planner, Text: strings.Join(faults, "; ")})
			}
		}
		if s.Checked == checked {
			s.Warnings = append(s.Warnings, fmt.Sprintf("what %s expects was not checked: it is meant for %s, which --planners leaves out",
				report.Quote(trip.Name), report.List(want.Planners)))
		}
	}
}

// Forbid records as failures the findings of the kinds and grades that failOn names. If
// reachable is set, all the level is expected to be within reach.
func Forbid(s *report.Scenario, failOn []string, reachable bool) {
	if len(failOn) > 0 || reachable {
		s.Checked++
	}
	if slices.Contains(failOn, report.Doubt) && s.Review != nil && s.Review.InDoubt {
		s.Failures = append(s.Failures, report.Failure{Text: "the verdict is in doubt: " + strings.Join(slices.Concat(s.Review.Doubts, s.Review.Hints), " ")})
	}
	failed := map[int]bool{}
	for i, f := range s.Findings {
		// What is grave is at least minor.
		asked := slices.Contains(failOn, string(f.Kind)) || slices.Contains(failOn, string(f.Grade)) || f.Grade == report.Grave && slices.Contains(failOn, string(report.Minor))
		asked = asked || reachable && slices.Contains([]report.FindingKind{report.CutOffGround, report.UnreachablePlace, report.UnreachableMap, report.NoGround}, f.Kind)
		if cause := *cmp.Or(f.Cause, &i); asked && !failed[cause] {
			failed[cause] = true
			s.Failures = append(s.Failures, report.Failure{Planner: f.Planner, Text: string(f.Kind) + ": " + s.Findings[cause].Sentences(), Told: true})
		}
	}
}

// CheckFailOn returns the words as Forbid takes them.
func CheckFailOn(words []string) (failOn []string, err error) {
	known := []string{string(report.Grave), string(report.Minor), report.Doubt}
	for _, kind := range report.FindingKinds {
		// This one is made of every run that tries several spacings.
		if kind != report.CoarsestSpacing {
			known = append(known, string(kind))
		}
	}
	for _, word := range words {
		if word = strings.ToLower(strings.TrimSpace(word)); !slices.Contains(known, word) {
			return nil, fmt.Errorf("%q is no grade or kind of finding; choose from %s", word, strings.Join(known, ", "))
		}
		failOn = append(failOn, word)
	}
	return failOn, nil
}

// names reports whether a name such as "astar" or "astar:0.1" covers a planner's label.
func names(name, label string) bool {
	return strings.HasPrefix(label+":", strings.ToLower(strings.TrimSpace(name))+":")
}

// faultsOf lets no result meet a limit by giving up, or by going through a wall.
func faultsOf(s *report.Scenario, want scenario.Expectation, r report.Result) []string {
	switch {
	case want.Status != "" && report.Status(want.Status) != r.Status:
		return []string{fmt.Sprintf("the status is %s, not %s", r.Status, want.Status)}
	case r.Collides:
		return []string{"the path collides"}
	case want.Status == "" && r.Status != report.Reached:
		return []string{fmt.Sprintf("the status is %s, and a limit without a status asks for reached", r.Status)}
	}
	var faults []string
	limit := func(figure string, value float64, most *float64, slack float64, unit string) {
		if most != nil && value > *most+slack {
			digits := 4
			for report.Round(value, digits) <= *most {
				digits++
			}
			faults = append(faults, fmt.Sprintf("%s is %s%s, over the limit of %s%[3]s", figure, report.Number(value, digits), unit, report.Number(*most, 12)))
		}
	}
	limit("Travel", r.Travel, want.MaxTravel, s.Tolerance(), "")
	limit("Cost", r.Cost, want.MaxCost, s.Tolerance(), "")
	limit("Excess", r.Excess, want.MaxExcess, 100*s.Tolerance()/max(r.Cost+r.Error, s.Tolerance()), "%")
	return faults
}
