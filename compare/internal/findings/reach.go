package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
)

const (
	// Cut-off ground is grave if it is this share of the level and so many square strides, or holds a place that matters.
	graveShare, graveStrides = 0.02, 3
	// If this share is cut off in all, the largest piece is grave however small.
	splinteredShare = 0.25
	// No more pieces than this get a finding each.
	mostPieces = 1000
)

// A reachInquiry finds what the starts don't lead to, and why.
type reachInquiry struct {
	*inquiry
	// severance is nil for a mover without a body.
	severance *survey.Severance
	levelArea float64
	// splintered is set if much of the level is cut off, until some finding says so gravely.
	splintered bool
}

func (q *inquiry) outOfReach() error {
	if !q.Level.Begun() {
		return nil
	}
	r := reachInquiry{inquiry: q}
	r.levelArea, _ = q.Areas()
	pieces := slices.DeleteFunc(slices.Clone(q.Pieces), func(p *survey.Piece) bool { return !p.InLevel() || p.Opens })
	missed := slices.ContainsFunc(q.Places, func(p *survey.Place) bool { return !p.Reached })
	if q.Space.Radius() > 0 && len(q.Starts) > 0 && (len(pieces) > 1 || missed) {
		var err error
		if r.severance, err = q.Severance(); err != nil {
			return err
		}
	}
	_, reached := q.Areas()
	r.splintered = len(q.Starts) > 0 && reached < (1-splinteredShare)*r.levelArea
	for _, piece := range pieces[:min(len(pieces), mostPieces)] {
		r.piece(piece)
	}
	// The gap that severs the most stands first.
	slices.SortStableFunc(q.found, func(a, b report.Finding) int { return cmp.Compare(b.Area, a.Area) })
	// Each name comes once before any comes twice, so that the first few findings tell the most.
	turn, seen := map[*survey.Place]int{}, map[string]int{}
	for _, place := range q.Places {
		if !place.Reached {
			turn[place] = seen[place.Name]
			seen[place.Name]++
		}
	}
	for _, place := range slices.SortedStableFunc(slices.Values(q.Places), func(a, b *survey.Place) int { return turn[a] - turn[b] }) {
		r.spot(place)
	}
	return nil
}

func (r *reachInquiry) gapBefore(p geom.Vec) (survey.Gap, bool) {
	if r.severance == nil {
		return survey.Gap{}, false
	}
	return r.severance.GapBefore(p)
}

func (q *inquiry) theStart() string {
	if len(q.Starts) > 1 && q.Level.Game.First == nil {
		return "any start"
	}
	return "the start"
}

func (r *reachInquiry) piece(piece *survey.Piece) {
	places := slices.DeleteFunc(slices.Clone(piece.Places), func(p *survey.Place) bool { return p.Reached && !piece.Reached || p.Parked })
	grade := graveIf(len(places) > 0 || piece.Area >= max(graveShare*r.levelArea, graveStrides*r.Stride()*r.Stride()))
	// A storey with nothing on it and no way to it may be a roof, or not yet built.
	if len(r.Starts) == 0 && len(places) == 0 {
		grade = report.Minor
	}
	if r.splintered && !piece.Reached {
		grade, r.splintered = report.Grave, false
	}
	size := fmt.Sprintf("%s (%s of the level)", r.area(piece.Area), share(piece.Area, r.levelArea))
	holds := ""
	if len(places) > 0 {
		holds = ", with " + names(places)
	}
	gap, severed := r.gapBefore(piece.Inside)
	cause, told := 0, false
	// A start may stand on each side of the gap. If other ways join the two, no harm is done.
	if severed = severed && !slices.Contains(r.PieceAt(r.Footholds()[0]).Beyond(), piece) && !r.Space.Reachable(r.Footholds()[0], piece.Inside); severed {
		loss, behind := fmt.Sprintf("No wider way leads to the ground at %s: %s%s.", r.place(piece.Inside), size, holds), r.severance.Behind(gap)
		gapGrade := grade
		if behind > max(1.5*piece.Area, graveShare*r.levelArea) && behind-piece.Area > graveStrides*r.Stride()*r.Stride() && r.severance.IsFirst(gap) {
			loss, gapGrade = loss+" With what lies beyond, that is "+r.area(behind)+".", report.Grave
		}
		finding := r.tooNarrow(gap, r.Space.Radius(), gapGrade, loss)
		cause, told = finding.Key, strings.Contains(finding.Text, loss)
		finding.Area = max(finding.Area, report.Round(behind, 6))
	}
	if piece.Reached {
		return
	}
	excuse := ""
	switch {
	case severed:
	case len(r.Starts) == 0:
		excuse = " No stair or seam that can be reached leads to " + report.Quote(r.Title()) + "."
	case r.IsBackdrop(piece):
		grade, excuse = report.Minor, " It is empty and at the edge of the map, so it may be mere backdrop."
	case r.IsOutlined(piece):
		grade, excuse = report.Minor, " It is empty and one line goes round it, so it may be an obstacle drawn as an outline."
	}
	text := fmt.Sprintf("The ground at %s can't be reached from %s: %s%s.%s", r.place(piece.Inside), r.theStart(), size, holds, excuse)
	finding := r.add(report.CutOffGround, grade, piece.Inside, text)
	finding.Because, r.keyOf[piece], r.untold[finding.Key] = cause, finding.Key, severed && !told
	finding.Holds = func(p geom.Vec) bool {
		near, _ := r.Space.NearestConnected(piece.Inside, p)
		return near.Dist(p) <= r.Space.Radius()+r.Stride()/2
	}
	finding.Area, finding.Extent = report.Round(piece.Area, 6), report.PointsOf([]geom.Vec{piece.Bounds.Min, piece.Bounds.Max})
	if severed {
		finding.Text += " The gap at " + r.place(gap.Center) + " is too narrow."
		setGap(finding, gap, r.Space.Radius())
	} else if grade == report.Grave {
		r.barrier(finding, piece)
	}
}

// barrier says where a door would be the shortest, unless it would be a tunnel.
func (q *inquiry) barrier(finding *report.Finding, piece *survey.Piece) {
	line, ok := q.Barrier(piece)
	if !ok || line.Len() > max(4*q.Stride(), min(math.Sqrt(piece.Area), q.Scenario.Bounds.Diagonal()/10)/2) {
		return
	}
	at := q.place(line.A.Lerp(line.B, 0.5))
	finding.Across = &[2]report.Point{report.PointOf(line.A), report.PointOf(line.B)}
	if c := q.ColliderNear(line.A.Lerp(line.B, 0.5)); c != nil && q.Oddity(c) >= survey.Odd {
		finding.Text += fmt.Sprintf(" The way is closed by %s, at %s.", q.blame(finding, c, line.A.Lerp(line.B, 0.5)), at)
	} else if line.Len() < q.Report.Tolerance() {
		finding.Text += " At " + at + " only a thin wall, or two corners that touch, close the way."
	} else {
		finding.Text += fmt.Sprintf(" What closes the way is %s thick at %s.", report.Number(line.Len(), 3), at)
	}
}

func (r *reachInquiry) spot(place *survey.Place) {
	onCutOff := place.Piece != nil && place.Piece.CutOff()
	if place.Reached || place.Opens || place.Parked || !place.Matters && !onCutOff || r.IsStart(place) {
		return
	}
	outside := place.Piece != nil && place.Piece.Void || !r.Scenario.Bounds.Contains(place.At)
	grade := graveIf(place.Matters && !outside)
	gap, severed := r.gapBefore(place.Approach())
	why, cause, told := "the ground there is cut off", r.keyOf[place.Piece], place.Matters
	switch {
	case outside:
		why = "it lies outside the level"
	case severed:
		why = "the gap at " + r.place(gap.Center) + " is too narrow"
		if cause == 0 {
			f := r.tooNarrow(gap, r.Space.Radius(), grade, "No wider way leads to "+report.Quote(place.Name)+".")
			cause, told = f.Key, strings.Contains(f.Text, report.Quote(place.Name))
		}
	case place.Piece == nil && place.Solid:
		why = "there is no room to stand beside it"
	case place.Piece == nil:
		why = "it lies " + r.whatBlocks(place.At, r.Space, r.Bare)
	}
	finding := r.add(report.UnreachablePlace, grade, place.At, fmt.Sprintf("%s at %s can't be reached from %s: %s.", report.Quote(place.Name), r.place(place.At), r.theStart(), why))
	finding.Because, r.untold[finding.Key] = cause, !told
	if finding.Name, finding.Object = place.Name, objectOf(place.Object); severed && !outside {
		setGap(finding, gap, r.Space.Radius())
	}
}

func names(places []*survey.Place) string {
	var all []string
	for _, place := range places {
		all = append(all, place.Name)
	}
	return listed(all, "place")
}

// allOrNothing speaks of a level that is all solid, or not at all.
func (q *inquiry) allOrNothing() {
	s := q.Scenario
	if !slices.ContainsFunc(q.Level.Sheets, func(sheet *survey.Survey) bool { return len(sheet.Pieces) > 0 }) {
		q.found = append(q.found, report.Finding{Kind: report.NoGround, Grade: report.Grave,
			Text: "An agent of radius " + report.Number(s.Radius, 4) + " can stand nowhere. The radius is in the ground's units, such as tiles, and not in pixels."})
	}
	if s.Editor != nil && len(q.Level.Colliders)+len(s.KeepsOff)+len(s.KeepsTo) == 0 && len(q.Pieces) == 1 && len(q.Pieces[0].Rings) == 1 {
		q.found = append(q.found, report.Finding{Kind: report.NothingSolid, Grade: report.Minor,
			Text: "Nothing in this level is solid, so one walks everywhere in a straight line. If that is not meant, say what blocks with a \"solid\" selector."})
	}
}
