package verdict

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/internal/design"
)

// mostImplied is the largest share of a level that is accepted merely because all the places on it are.
const mostImplied = 0.25

// Accept sets the intended findings of some maps aside, and reports the acceptances that apply to none.
func Accept(maps []*report.Scenario, acceptances []design.Acceptance) {
	used := make([]bool, len(acceptances))
	for _, s := range maps {
		for i := range s.Findings {
			for k, a := range acceptances {
				if f := &s.Findings[i]; f.Grade != report.Advice && applies(a, s, *f) {
					f.Why, used[k] = cmp.Or(f.Why, a.Why), true
				}
			}
		}
		acceptCauses(s)
		for _, f := range s.Findings {
			if f.Why != "" {
				s.Accepted = append(s.Accepted, f)
			}
		}
		s.Findings = slices.DeleteFunc(s.Findings, func(f report.Finding) bool { return f.Why != "" })
	}
	for k, a := range acceptances {
		if !used[k] {
			s := maps[max(slices.IndexFunc(maps, func(s *report.Scenario) bool { return design.Fits(a.Maps, s.Name) }), 0)]
			text := fmt.Sprintf("The acceptance at %s, %s, applies to no finding. If what it excused is mended, take it out.", a.Place, report.Quote(a.Why))
			s.Findings = append(s.Findings, report.Finding{Kind: report.StaleAcceptance, Grade: report.Minor, Text: text})
		}
	}
}

func applies(a design.Acceptance, s *report.Scenario, f report.Finding) bool {
	names := []string{f.Name}
	if f.Object != nil {
		names = append(names, "#"+f.Object.ID, f.Object.Class)
	}
	if f.Culprit != nil {
		names = append(names, "#"+f.Culprit.ID, f.Culprit.Name)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "#" })
	near := max(f.Width, 2*s.Radius, 100*s.Tolerance())
	there := a.At == nil || f.At != nil && f.At.Vec().Dist(*a.At) <= near || f.Holds != nil && f.Holds(*a.At)
	return there && design.Fits(a.Kinds, string(f.Kind)) && design.Fits(a.Maps, s.Name) && design.Fits(a.Names, names...)
}

// acceptCauses spreads acceptance. The nook behind a counter is intended if the shopkeeper is. If a cause is
// accepted, so is the ground that it cuts off; but a place there must be accepted by itself, or a new one would go unnoticed.
func acceptCauses(s *report.Scenario) {
	for i := range s.Findings {
		cause := &s.Findings[i]
		if cause.Because != 0 || cause.Key == 0 {
			continue
		}
		why, all, area := "", true, cause.Area
		for _, f := range s.Findings {
			if f.Because == cause.Key {
				why, area = cmp.Or(why, f.Why), max(area, f.Area)
				all = all && (f.Why != "" || f.Kind == report.CutOffGround || f.Grade != report.Grave)
			}
		}
		if cause.Why == "" && all && s.Review != nil && area <= mostImplied*s.Review.Area {
			cause.Why = why
		}
		for k := range s.Findings {
			if f := &s.Findings[k]; f.Because == cause.Key && cause.Why != "" {
				if f.Kind == report.CutOffGround || f.Grade != report.Grave {
					f.Why = cmp.Or(f.Why, cause.Why)
				} else if f.Why == "" {
					f.Because = 0
				}
			}
		}
	}
}
