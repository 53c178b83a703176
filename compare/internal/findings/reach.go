package findings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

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
	if len(q.Starts) == 0 {
		return nil
	}
	r := reachInquiry{inquiry: q}
	r.levelArea, _ = q.Areas()
	pieces := slices.DeleteFunc(slices.Clone(q.Pieces), func(p *survey.Piece) bool { return !p.InLevel() || p.Opens })
	missed := slices.ContainsFunc(q.Places, func(p *survey.Place) bool { return !p.Reached })
	if q.Space.Radius() > 0 && (len(pieces) > 1 || missed) {
		var err error
		if r.severance, err = q.Severance(); err != nil {
			return err
		}
	}
	_, reached := q.Areas()
	r.splintered = reached < (1-splinteredShare)*r.levelArea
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
	if len(q.Starts) > 1 {
		return "any start"
	}
	return "the start"
}

func (r *reachInquiry) piece(piece *survey.Piece) {
	places := slices.DeleteFunc(slices.Clone(piece.Places), func(p *survey.Place) bool { return p.Reached && !piece.Reached || p.Parked })
	grade := graveIf(len(places) > 0 || piece.Area >= max(graveShare*r.levelArea, graveStrides*r.Stride()*r.Stride()))
	if r.splintered && !piece.Reached {
		grade, r.splintered = report.Grave, false
	}
	size := fmt.Sprintf("%s (%s of the level)", r.area(piece.Area), share(piece.Area, r.levelArea))
	holds := ""
	if len(places) > 0 {
		holds = ", with " + names(places)
	}
	gap, severed := r.gapBefore(piece.Inside)
	// A start may stand on each side of the gap. If links join the two, no harm is done.
	if severed = severed && !r.Space.Reachable(r.Footholds()[0], piece.Inside); severed {
		loss, behind := fmt.Sprintf("No wider way leads to the ground at %s: %s%s.", r.place(piece.Inside), size, holds), r.severance.Behind(gap)
		gapGrade := grade
		if behind > max(1.5*piece.Area, graveShare*r.levelArea) && behind-piece.Area > graveStrides*r.Stride()*r.Stride() && r.severance.IsFirst(gap) {
			loss, gapGrade = loss+" With what lies beyond, that is "+r.area(behind)+".", report.Grave
		}
		r.tooNarrow(gap, r.Space.Radius(), gapGrade, loss)
		finding := r.known(report.GapTooNarrow, gap, r.Space.Radius())
		finding.Area = max(finding.Area, report.Round(behind, 6))
	}
	if piece.Reached {
		return
	}
	excuse := ""
	switch {
	case severed:
	case r.IsBackdrop(piece):
		grade, excuse = report.Minor, " It is empty and at the edge of the map, so it may be mere backdrop."
	case r.IsOutlined(piece):
		grade, excuse = report.Minor, " It is empty and one line goes round it, so it may be an obstacle drawn as an outline."
	}
	text := fmt.Sprintf("The ground at %s can't be reached from %s: %s%s.%s", r.place(piece.Inside), r.theStart(), size, holds, excuse)
	finding := r.add(report.CutOffGround, grade, piece.Inside, text)
	finding.Area, finding.Extent = report.Round(piece.Area, 6), report.PointsOf([]geom.Vec{piece.Bounds.Min, piece.Bounds.Max})
	if severed {
		finding.Text += " The gap at " + r.place(gap.Center) + " is too narrow."
		setGap(finding, gap, r.Space.Radius())
	} else if grade == report.Grave {
		r.barrier(finding, piece)
	}
}

// barrier says where a door would be the shortest, unless it would be a tunnel.
func (r *reachInquiry) barrier(finding *report.Finding, piece *survey.Piece) {
	line, ok := r.Barrier(piece)
	if !ok || line.Len() > max(4*r.Stride(), min(math.Sqrt(piece.Area), r.Scenario.Bounds.Diagonal()/10)/2) {
		return
	}
	at := r.place(line.A.Lerp(line.B, 0.5))
	finding.Across = &[2]report.Point{report.PointOf(line.A), report.PointOf(line.B)}
	if line.Len() < r.Report.Tolerance() {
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
	why := "the ground there is cut off"
	switch {
	case outside:
		why = "it lies outside the level"
	case severed:
		why = "the gap at " + r.place(gap.Center) + " is too narrow"
		r.tooNarrow(gap, r.Space.Radius(), grade, "No wider way leads to "+report.Quote(place.Name)+".")
	case place.Piece == nil && place.Solid:
		why = "there is no room to stand beside it"
	case place.Piece == nil:
		why = "it lies " + r.whatBlocks(place.At, r.Space, r.Bare)
	}
	finding := r.add(report.UnreachablePlace, grade, place.At, fmt.Sprintf("%s at %s can't be reached from %s: %s.", report.Quote(place.Name), r.place(place.At), r.theStart(), why))
	if finding.Name, finding.Object = place.Name, objectOf(place.Object); severed && !outside {
		setGap(finding, gap, r.Space.Radius())
	}
}

// names lists the first few names of places, each once with its count.
func names(places []*survey.Place) string {
	const most = 4
	var order []string
	counts := map[string]int{}
	for _, place := range places {
		if counts[place.Name]++; counts[place.Name] == 1 {
			order = append(order, place.Name)
		}
	}
	var words []string
	left := len(places)
	for _, name := range order[:min(len(order), most)] {
		word := report.Quote(name)
		if left -= counts[name]; counts[name] > 1 {
			word = fmt.Sprint(counts[name], " × ", word)
		}
		words = append(words, word)
	}
	if left > 0 {
		words = append(words, report.Count(left, "other place"))
	}
	return report.List(words)
}

// allOrNothing speaks of a level that is all solid, or not at all.
func (q *inquiry) allOrNothing() {
	s := q.Scenario
	if len(q.Pieces) == 0 {
		q.found = append(q.found, report.Finding{Kind: report.NoGround, Grade: report.Grave,
			Text: "An agent of radius " + report.Number(s.Radius, 4) + " can stand nowhere. The radius is in the ground's units, such as tiles, and not in pixels."})
	}
	if s.Editor != nil && len(s.Colliders)+len(s.KeepsOff)+len(s.KeepsTo) == 0 && len(q.Pieces) == 1 && len(q.Pieces[0].Rings) == 1 {
		q.found = append(q.found, report.Finding{Kind: report.NothingSolid, Grade: report.Minor,
			Text: "Nothing in this level is solid, so one walks everywhere in a straight line. If that is not meant, say what blocks with --solid."})
	}
}
