package findings

import (
	"fmt"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
)

// badStarts speaks of the starts that are no trip's: those that are blocked, and those that can't meet.
func (q *inquiry) badStarts() {
	for i, start := range q.Starts {
		subject := "The start"
		if start.Name != "" {
			subject += " " + report.Quote(start.Name)
		}
		// A body that merely leans on a wall steps out of it.
		if q.Rule != survey.Trips && !start.Solid && (!q.Bare.Walkable(start.Given) || !q.Bare.Clear(start.Given, start.At) || start.Given.Dist(start.At) > 2*q.Space.Radius()) {
			text := fmt.Sprintf("%s is %s, at %s, so the review sets out from %s.", subject, q.whatBlocks(start.Given, q.Space, q.Bare), q.place(start.Given), q.place(start.At))
			q.add(report.BlockedStart, graveIf(start.Given.Dist(start.At) > q.Space.Radius()+q.Stride()), start.Given, text).Name = start.Name
		}
		if first := q.Starts[0].At; i > 0 && q.Rule != survey.Trips && slices.Contains(q.Footholds(), start.At) && !q.Space.Reachable(first, start.At) && !q.Space.Reachable(start.At, first) {
			text := fmt.Sprintf("%s at %s is on other ground than the first, at %s: no way leads from either to the other.", subject, q.place(start.At), q.place(first))
			q.add(report.StartsApart, report.Minor, start.At, text).Name = start.Name
		}
	}
}
