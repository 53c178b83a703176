package findings

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

func setGap(finding *report.Finding, gap survey.Gap, radius float64) {
	finding.Width, finding.Across, finding.Radius = gap.Len(), acrossOf(gap), radius
}

// acrossOf is a gap's neck, moved to the middle of its alley.
func acrossOf(gap survey.Gap) *[2]report.Point {
	shift := gap.Center.Sub(gap.Middle())
	return &[2]report.Point{report.PointOf(gap.A.Add(shift)), report.PointOf(gap.B.Add(shift))}
}

// known returns the finding of a kind about a gap, or nil.
func (q *inquiry) known(kind report.FindingKind, gap survey.Gap, radius float64) *report.Finding {
	for i, f := range q.found {
		if f.Kind == kind && f.Radius == radius && f.At.Vec().Dist(gap.Center) <= 1.5*gap.Len() {
			return &q.found[i]
		}
	}
	return nil
}

func (q *inquiry) addGap(kind report.FindingKind, grade report.Grade, gap survey.Gap, radius float64, consequence string, trips ...int) {
	text := fmt.Sprintf("The gap at %s is %s wide, %s", q.place(gap.Center), report.Number(gap.Len(), 3), consequence)
	setGap(q.add(kind, grade, gap.Center, text, trips...), gap, radius)
}

// tooNarrow makes one finding of a gap, however much it is to blame for, and returns it.
func (q *inquiry) tooNarrow(gap survey.Gap, radius float64, grade report.Grade, loss string, trips ...int) *report.Finding {
	f := q.known(report.GapTooNarrow, gap, radius)
	if f == nil {
		fits := "doesn't fit"
		if gap.Len() > 2*radius+q.Report.Tolerance() {
			fits = "doesn't fit, as it may act 2% larger at corners"
		}
		q.addGap(report.GapTooNarrow, grade, gap, radius, fmt.Sprintf("so an agent of radius %s %s.", report.Number(radius, 4), fits), trips...)
		f = &q.found[len(q.found)-1]
		if c, at := q.narrower(gap); c != nil {
			f.Text += " It is narrowed by " + q.blame(f, c, at) + "."
		}
		f.Text += " " + loss
		return f
	}
	if len(f.Trips) == 0 && len(trips) > 0 || grade == report.Grave && f.Grade != grade {
		f.Text += " " + loss
	}
	if f.Trips = append(slices.Clip(f.Trips), trips...); grade == report.Grave {
		f.Grade = grade
	}
	return f
}

// narrower returns the odder of the two things beside a gap, and a point on it; or nil if both are mere walls, or alike.
func (q *inquiry) narrower(gap survey.Gap) (*scenario.Collider, geom.Vec) {
	oddity := func(c *scenario.Collider) float64 {
		if c == nil {
			return 0
		}
		return math.Floor(q.Oddity(c) / survey.Odd)
	}
	switch a, b := q.ColliderNear(gap.A), q.ColliderNear(gap.B); {
	case q.Scenario.Editor == nil:
	case oddity(a) > oddity(b):
		return a, gap.A
	case oddity(b) > oddity(a):
		return b, gap.B
	}
	return nil, geom.Vec{}
}

// gapsOnJourneys finds the gaps that stop a journey, or send it the long way round.
func (q *inquiry) gapsOnJourneys(ctx context.Context) error {
	for _, j := range q.journeys {
		if j.space.Radius() == 0 || len(j.best.Points) == 0 {
			continue
		}
		slim, err := q.bestPath(ctx, j.Trip, j.bare)
		switch {
		case err != nil || slim.Status != gridless.Reached:
		case j.best.Status != gridless.Reached:
			err = q.stoppingGap(j, slim)
		case j.best.Cost > slim.Cost+2*j.space.Radius():
			err = q.turningGap(ctx, j, slim)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// stoppingGap blames the narrowest gap on the widest way, which need not be the shortest.
func (q *inquiry) stoppingGap(j journey, slim gridless.Path) error {
	clearance := q.Clearance(j.bare)
	ways, err := clearance.Ways(j.best.Points[:1], j.space)
	if err != nil {
		return err
	}
	if neck, ok := ways.Narrowest(slim.Points[len(slim.Points)-1]); ok && neck.Fits() < j.space.Radius() {
		loss := j.subject + " would get through there without a body."
		// A group's sentence is its only trace in the finding.
		if f := q.known(report.GapTooNarrow, clearance.Gap(neck), j.space.Radius()); f != nil && len(j.trips) == 0 {
			f.Text += " " + loss
		}
		q.tooNarrow(clearance.Gap(neck), j.space.Radius(), report.Grave, loss, j.trips...)
	}
	return nil
}

// turningGap blames a gap for what the journey would save if that one alone were wider.
func (q *inquiry) turningGap(ctx context.Context, j journey, slim gridless.Path) error {
	radius, walk := j.space.Radius(), survey.WalkOf(slim)
	for _, gap := range q.Clearance(j.bare).GapsOn(slim, 2*radius*survey.RadiusSlack) {
		if j.space.Walkable(gap.Middle()) {
			continue
		}
		before, behind, ok := mouths(j.space, j.bare, gap, walk.At(gap.Along+gap.Len()).Sub(walk.At(gap.Along-gap.Len())))
		if !ok {
			continue
		}
		there, onward := j.Trip, j.Trip
		there.To, there.Target, onward.From = before, "", behind
		length, cost := before.Dist(behind), j.bare.Cost(before, behind, j.Rules)
		for _, leg := range []scenario.Trip{there, onward} {
			path, err := q.bestPath(ctx, leg, j.space)
			if err != nil {
				return err
			}
			if length, cost = length+path.Length, cost+path.Cost; path.Status != gridless.Reached {
				cost = math.Inf(1)
			}
		}
		if cost+2*radius < j.best.Cost {
			loss := fmt.Sprintf("%s goes round, and walks %s instead of %s.", j.subject, report.Number(j.best.Length, 3), report.Number(length, 3))
			q.tooNarrow(gap, radius, report.Minor, loss, j.trips...)
			return nil
		}
	}
	return nil
}

// mouths returns the nearest points before and behind a gap, on its axis, near which a body can stand.
func mouths(space, bare *collider.Space, gap survey.Gap, ahead geom.Vec) (before, behind geom.Vec, ok bool) {
	const mostSteps = 40
	step := gap.B.Sub(gap.A).Perp().Unit().Scale(space.Radius() / 2)
	if step.Dot(ahead) < 0 {
		step = step.Scale(-1)
	}
	mouth := func(step geom.Vec) (geom.Vec, bool) {
		for i := 1.0; i <= mostSteps; i++ {
			p := gap.Center.Add(step.Scale(i))
			if !bare.Clear(gap.Center, p) {
				break
			}
			if stand, ok := space.Nearest(p); ok && stand.Dist(p) <= space.Radius() && stand.Sub(gap.Center).Dot(step) > 0 && bare.Clear(p, stand) {
				return stand, true
			}
		}
		return geom.Vec{}, false
	}
	before, okBefore := mouth(step.Scale(-1))
	behind, okBehind := mouth(step)
	return before, behind, okBefore && okBehind
}

// crampedGround finds the gaps that lead to ground which is too narrow for the body throughout, and so is no piece.
func (q *inquiry) crampedGround() error {
	const graveShare = 0.1
	if q.Space.Radius() == 0 || len(q.Starts) == 0 {
		return nil
	}
	severance, err := q.Severance()
	if err != nil {
		return err
	}
	level, _ := q.Areas()
	for _, gap := range severance.Cramped() {
		area := severance.Behind(gap)
		q.cramped = true
		loss := "No wider way leads to " + q.area(area) + " of ground that is too narrow for it throughout."
		q.tooNarrow(gap, q.Space.Radius(), graveIf(area >= graveShare*level), loss).Area = report.Round(area, 6)
	}
	return nil
}

// narrowShortcuts finds the gaps that look like ways, being over half the body's
// width, but aren't, where the way round is long.
func (q *inquiry) narrowShortcuts(ctx context.Context) error {
	const mostTried, detourInBodies = 300, 20
	radius := q.Space.Radius()
	if radius == 0 {
		return nil
	}
	type shortcut struct {
		survey.Gap
		detour float64
	}
	var found []shortcut
	clearance, tried := q.Clearance(q.Bare), 0
	for _, neck := range slices.Backward(clearance.Necks) {
		if neck.Fits() >= radius || q.Space.Walkable(neck.Middle()) {
			continue
		}
		if tried++; neck.Len() < radius || tried > mostTried {
			break
		}
		gap := clearance.Gap(neck)
		before, behind, ok := mouths(q.Space, q.Bare, gap, geom.Vec{})
		if piece := q.PieceAt(before); !ok || piece == nil || !piece.Reached || !q.Space.Connected(before, behind) {
			continue
		}
		round, err := q.bestPath(ctx, scenario.Trip{From: before, To: behind}, q.Space)
		if err != nil {
			return err
		}
		if round.Length > before.Dist(behind)+detourInBodies*2*radius {
			found = append(found, shortcut{gap, round.Length})
		}
	}
	slices.SortStableFunc(found, func(a, b shortcut) int { return int(math.Round((b.detour - a.detour) / radius)) })
	for _, s := range found {
		q.tooNarrow(s.Gap, radius, report.Minor, "The way round, from one side to the other, is "+report.Number(s.detour, 3)+" long.")
	}
	return nil
}
