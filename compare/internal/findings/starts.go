package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
)

// badStarts speaks of the starts that are no trip's: those that are blocked, and those that can't meet.
func (q *inquiry) badStarts() {
	q.blockedStarts()
	for _, start := range q.Starts {
		if start.By == nil && q.Rule != survey.Trips && slices.Contains(q.Footholds(), start.At) {
			q.apart(start, subjectOf(start))
		}
	}
}

func subjectOf(start survey.Start) string {
	switch {
	case start.By != nil && start.By.Place != nil:
		return "The entry " + start.Name
	case start.Name != "":
		return "The start " + report.Quote(start.Name)
	}
	return "The start"
}

func (q *inquiry) blockedStarts() {
	for _, start := range q.Starts {
		// A body that merely leans on a wall steps out of it.
		if q.Rule != survey.Trips && !start.Solid && (start.By == nil || start.Place == nil || start.Place.LeadsTo == nil || !start.Place.Reached) && (!q.Bare.Walkable(start.Given) || !q.Bare.Clear(start.Given, start.At) || start.Given.Dist(start.At) > 2*q.Space.Radius()) {
			text := fmt.Sprintf("%s is %s, at %s, so the review sets out from %s.", subjectOf(start), q.whatBlocks(start.Given, q.Space, q.Bare), q.place(start.Given), q.place(start.At))
			q.add(report.BlockedStart, graveIf(start.Given.Dist(start.At) > q.Space.Radius()+q.Stride()), start.Given, text).Name = start.Name
		}
	}
}

// apart speaks of a start from which no way leads to the level's first, nor back.
func (q *inquiry) apart(start survey.Start, subject string) {
	home := q.Level.Sheets[slices.IndexFunc(q.Level.Sheets, func(s *survey.Survey) bool { return len(s.Starts) > 0 && s.Starts[0].By == nil || s == q.Survey })]
	first, own := home.PieceAt(home.Starts[0].At), q.PieceAt(start.At)
	if slices.Contains(first.Beyond(), own) || slices.Contains(own.Beyond(), first) || q.Level.Orphan {
		return
	}
	cause := 0
	if i := slices.IndexFunc(q.found, func(f report.Finding) bool {
		return f.Kind == report.GapTooNarrow && strings.Contains(f.Text, q.place(own.Inside))
	}); i >= 0 {
		cause = q.found[i].Key
	}
	text := fmt.Sprintf("%s at %s is on other ground than the first, at %s: no way leads from either to the other.", subject, q.place(start.At), q.place(home.Starts[0].At))
	finding := q.add(report.StartsApart, graveIf(home != q.Survey || q.onOneFloor(home.Starts[0].At, start.At)), start.At, text)
	if finding.Name, finding.Because = start.Name, cause; start.Place != nil {
		finding.Object = objectOf(start.Place.Object)
	}
	if cause == 0 && home == q.Survey {
		q.barrier(finding, own)
	}
}

// onOneFloor is false for points in two maps of a world, or levels of a project, that are not joined edge to edge. Those are played apart.
func (q *inquiry) onOneFloor(a, b geom.Vec) bool {
	if editor := q.Scenario.Editor; editor == nil || editor.Locate(a).Level == editor.Locate(b).Level {
		return true
	}
	empty := collider.NewWorld(q.Scenario.Bounds)
	err := empty.SetFloor(q.Scenario.Floor...)
	floor, errSpace := empty.Snapshot().Space(0)
	return cmp.Or(err, errSpace) != nil || floor.Connected(a, b)
}
