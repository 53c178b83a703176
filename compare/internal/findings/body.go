package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
)

// largestBody names the largest body that gets everywhere on the sheet. The widest ways suggest it, and a review with that body confirms it.
func (q *inquiry) largestBody(r *report.Review) error {
	const mostTries = 12
	severance, err := q.Severance()
	if err != nil {
		return err
	}
	everywhere, places, pockets := severance.Bottlenecks()
	if everywhere == nil {
		return nil
	}
	gap := severance.Gap(*everywhere)
	radius, limit := report.Floor(gap.Fits(), 2), ""
	for try := 0; radius > 0; try++ {
		fault, err := q.newFault(radius)
		if err != nil || try == mostTries {
			return err
		} else if fault == nil {
			break
		}
		if neck := (survey.Neck{Segment: segmentOf(fault.Across)}); fault.Kind == report.GapTooNarrow && report.Floor(neck.Fits(), 2) < radius {
			gap, radius, limit = survey.Gap{Neck: neck, Center: fault.At.Vec()}, report.Floor(neck.Fits(), 2), ""
		} else {
			radius, limit = report.Floor(0.85*radius, 2), "a much larger one has no room at "+q.Report.Place(*fault.At)
		}
	}
	bottleneck := q.gapOf(gap)
	if r.Bottleneck == nil || radius < r.LargestRadius {
		r.Bottleneck, r.LargestRadius = &bottleneck, radius
	}
	var aside []string
	if pockets {
		aside = append(aside, "small pockets")
	}
	if slices.ContainsFunc(q.Pieces, func(p *survey.Piece) bool {
		return p.CutOff() && !slices.ContainsFunc(q.Footholds(), func(start geom.Vec) bool { return q.Bare.Reachable(start, p.Inside) })
	}) {
		aside = append(aside, "walled-off ground")
	}
	fact := "The largest body that gets everywhere"
	if len(aside) > 0 {
		fact += ", " + report.List(aside) + " aside,"
	}
	if fact += " has radius " + report.Number(radius, 2) + ": "; limit != "" {
		q.say(r, fact+limit+".")
		return nil
	}
	fact += fmt.Sprintf("the gap at %s is %s wide.", q.Report.Place(bottleneck.At), report.Number(bottleneck.Width, 3))
	if places != nil && report.Floor(places.Fits(), 2) > radius {
		fact += " The narrowest on the way to any named place is " + report.Number(places.Len(), 3) + " wide."
	}
	r.GapOf[q.say(r, fact)] = bottleneck
	return nil
}

func segmentOf(across *[2]report.Point) geom.Segment {
	if across == nil {
		return geom.Segment{}
	}
	return geom.Segment{A: across[0].Vec(), B: across[1].Vec()}
}

// newFault returns a grave finding that another body would have for its size, or nil.
func (q *inquiry) newFault(radius float64) (*report.Finding, error) {
	sheet, err := q.WithRadius(radius)
	if err != nil {
		return nil, err
	} else if len(sheet.Starts) == 0 {
		return &report.Finding{At: new(report.PointOf(q.Starts[0].At))}, nil
	}
	other := newInquiry(q.On(sheet))
	if err := cmp.Or(other.outOfReach(), other.crampedGround()); err != nil {
		return nil, err
	}
	other.blockedStarts()
	for _, f := range other.found {
		// What is walled off stays so, though it may fall into more pieces.
		at, _ := q.Bare.Nearest(f.At.Vec())
		within := slices.ContainsFunc(q.Footholds(), func(start geom.Vec) bool { return q.Bare.Reachable(start, at) })
		known := f.Kind != report.GapTooNarrow && slices.ContainsFunc(q.found, func(old report.Finding) bool {
			return old.Kind == f.Kind && old.Grade == f.Grade && old.At != nil && (*old.At == *f.At || old.Holds != nil && old.Holds(f.At.Vec()))
		})
		if f.Grade == report.Grave && within && !known && f.Because == 0 {
			return &f, nil
		}
	}
	return nil, nil
}
