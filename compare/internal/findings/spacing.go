package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/compare/internal/report"
)

// A standing sums up one grid over the trials.
type standing struct {
	spacing, worstExcess float64
	// unsound counts the trials in which it falls short or collides.
	unsound int
}

// coarsestSpacings speaks for each grid planner that was tried at several spacings. Only long trials count for Excess.
func (q *inquiry) coarsestSpacings(trials, long []trial, goodEnough float64) {
	if len(long) == 0 {
		return
	}
	var families []string
	members := map[string][]standing{}
	for column, e := range q.Entrants {
		if !e.OnGrid {
			continue
		}
		if !slices.Contains(families, e.Family()) {
			families = append(families, e.Family())
		}
		s := standing{spacing: e.Spacing}
		for _, t := range trials {
			if !t.results[column].Sound() {
				s.unsound++
			}
		}
		for _, t := range long {
			if t.results[column].Sound() {
				s.worstExcess = max(s.worstExcess, t.results[column].Excess)
			}
		}
		members[e.Family()] = append(members[e.Family()], s)
	}
	goals, basis := "every goal", ""
	if slices.ContainsFunc(trials, func(t trial) bool { return t.best.Status != gridless.Reached }) {
		goals += ", or as near as one can get,"
	}
	if trials[len(trials)-1].trips == nil {
		basis = " That is on " + report.Count(len(trials), "trip") + " across the level, the same for every seed."
	} else if len(long) < len(trials) {
		basis = " The Excess of " + report.Count(len(trials)-len(long), "short trip") + " is left out."
	}
	for _, family := range families {
		if len(members[family]) < 2 {
			continue
		}
		within := fmt.Sprintf("reaches %s within %s%% Excess", goals, report.Number(goodEnough, 6))
		finding := report.Finding{Kind: report.CoarsestSpacing, Grade: report.Advice,
			Text: fmt.Sprintf("For %s, none of the spacings tried %s%s.", family, within, nextBest(members[family], len(trials)))}
		for _, m := range members[family] {
			if m.unsound == 0 && m.worstExcess <= goodEnough && m.spacing > finding.Spacing {
				finding.Spacing = m.spacing
				finding.Text = fmt.Sprintf("For %s, %s is the coarsest spacing tried that %s (at worst %s).",
					family, report.Number(m.spacing, 6), within, report.Percent(m.worstExcess))
			}
		}
		finding.Text += basis
		q.found = append(q.found, finding)
	}
}

// nextBest says how near the best of some spacings comes, if any was built.
func nextBest(members []standing, trials int) string {
	best := slices.MinFunc(members, func(a, b standing) int { return cmp.Or(a.unsound-b.unsound, cmp.Compare(a.worstExcess, b.worstExcess)) })
	switch spacing := report.Number(best.spacing, 6); best.unsound {
	case trials:
		return ""
	case 0:
		return fmt.Sprintf("; the best, %s, has up to %s", spacing, report.Percent(best.worstExcess))
	default:
		return fmt.Sprintf("; the best, %s, falls short or collides on %s", spacing, report.Count(best.unsound, "trip"))
	}
}
