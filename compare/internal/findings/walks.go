package findings

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/compare/internal/survey"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// walks records the sheet's errands, for a later run to compare.
func (q *inquiry) walks(ctx context.Context, r *report.Review) error {
	errands, err := q.Errands(ctx)
	for _, errand := range errands {
		walk := report.Walk{Deck: q.Deck, Cost: errand.Path.Cost, Path: report.PointsOf(errand.Path.Points)}
		for _, jump := range errand.Path.Jumps {
			walk.Jumps = append(walk.Jumps, jump.Index)
		}
		if errand.Place == nil {
			walk.Through = new(report.PointOf(errand.Gap))
		} else {
			walk.Name, walk.ID = errand.Place.Name, errand.Place.Object.ID
		}
		r.Walks = append(r.Walks, walk)
	}
	return err
}

// A detour is a walk of the baseline that has grown.
type detour struct {
	old report.Walk
	now gridless.Path
	// at is where the old way is blocked, if it is.
	at      geom.Vec
	blocked bool
}

func (d detour) growth() float64 { return 100 * (d.now.Cost/max(d.old.Cost, 1e-300) - 1) }

// longerWalks makes the baseline's walks again, and tells once of all that one obstacle has made longer.
// A walk that can no longer be made is left to the findings on reach.
func (q *inquiry) longerWalks(ctx context.Context, earlier *report.Scenario) error {
	if earlier == nil || earlier.Review == nil {
		return nil
	}
	var detours []detour
	for _, old := range earlier.Review.Walks {
		if old.Deck != q.Deck || len(old.Path) == 0 {
			continue
		}
		now, err := q.walkAgain(ctx, old)
		if err != nil {
			return err
		}
		// A step round a new crate is no news, however short the walk.
		if d := (detour{old: old, now: now}); now.Status == gridless.Reached && now.Cost > old.Cost+max(q.Stride()/2, q.Report.Tolerance()) && d.growth() > 1 {
			d.at, d.blocked = q.blockage(old)
			if !d.blocked {
				d.at = now.Points[len(now.Points)-1]
			}
			detours = append(detours, d)
		}
	}
	slices.SortStableFunc(detours, func(a, b detour) int { return cmp.Compare(b.growth(), a.growth()) })
	for len(detours) > 0 {
		worst := detours[0]
		var alike []detour
		detours = slices.DeleteFunc(detours, func(d detour) bool {
			same := d.blocked == worst.blocked && (!d.blocked || d.at.Dist(worst.at) < 3*(q.Stride()+q.Space.Radius()) || q.blocker(d.at) != nil && q.blocker(d.at) == q.blocker(worst.at))
			if same {
				alike = append(alike, d)
			}
			return same
		})
		q.tellDetours(alike)
	}
	return nil
}

func (q *inquiry) walkAgain(ctx context.Context, old report.Walk) (gridless.Path, error) {
	from, to := old.Path[0].Vec(), old.Path[len(old.Path)-1].Vec()
	if old.Through != nil {
		// An end on which something has been built stays on its own side of that.
		ends := []geom.Vec{from, to}
		for i, end := range ends {
			if ends[i], _ = q.Space.Nearest(end); ends[i].Dist(end) > q.Stride()+q.Space.Radius() || !q.Reaches(ends[i]) {
				return gridless.Path{}, nil
			}
		}
		return q.Between(ctx, ends[0], ends[1])
	}
	namesakes := slices.DeleteFunc(slices.Clone(q.Places), func(p *survey.Place) bool { return p.Name != old.Name })
	if i := slices.IndexFunc(q.Places, func(p *survey.Place) bool { return old.ID != "" && p.Object.ID == old.ID }); i >= 0 && len(namesakes) == 0 {
		namesakes = q.Places[i : i+1]
	}
	if len(namesakes) == 0 {
		return gridless.Path{}, nil
	}
	place := slices.MinFunc(namesakes, func(a, b *survey.Place) int {
		return cmp.Compare(a.At.Dist(to), b.At.Dist(to))
	})
	if own := slices.DeleteFunc(slices.Clone(namesakes), func(p *survey.Place) bool { return old.ID == "" || p.Object.ID != old.ID }); len(own) == 1 {
		place = own[0]
	} else if len(own) == 0 && len(namesakes) > 1 && place.At.Dist(to) > 2*q.Stride()+q.Space.Radius() {
		return gridless.Path{}, nil // It is gone, and its namesakes have their own walks.
	}
	return q.WalkTo(ctx, place, &from)
}

// blockage returns where an old walk now runs into something.
func (q *inquiry) blockage(old report.Walk) (geom.Vec, bool) {
	points := report.Vecs(old.Path)
	// What lies right across the way explains more than what the body only brushes.
	for _, space := range []*collider.Space{q.Bare, q.Space} {
		for i := 1; i < len(points); i++ {
			if hit, blocked := space.Raycast(points[i-1], points[i]); blocked && !slices.Contains(old.Jumps, i-1) && hit.Point.Dist(points[i]) > 100*space.Tolerance() {
				return hit.Point, true
			}
		}
	}
	return geom.Vec{}, false
}

// blocker returns the oddest collider that a body touches at a point, or nil.
func (q *inquiry) blocker(p geom.Vec) (found *scenario.Collider) {
	reach := survey.RadiusSlack*q.Space.Radius() + 100*q.Bare.Tolerance()
	for id := range q.World.Snapshot().CollidersNear(geom.BoundsOf(p).Grow(reach)) {
		if c := q.ColliderOf(id); q.Bare.Gap(p, id) <= reach && !slices.Contains(q.Scenario.Passes, c.Kind) && (found == nil || q.Oddity(c) > q.Oddity(found)) {
			found = c
		}
	}
	return found
}

// tellDetours leads with the worst walk to a place, as a designer knows those.
func (q *inquiry) tellDetours(detours []detour) {
	worst := detours[0]
	lead := detours[max(slices.IndexFunc(detours, func(d detour) bool { return d.old.Through == nil }), 0)]
	words := func(d detour) string {
		what := "to " + report.Quote(d.old.Name)
		if d.old.Through != nil {
			what = "through the gap at " + q.Report.Place(*d.old.Through)
		}
		return fmt.Sprintf("%s has grown from %s to %s (%+.0f%%)", what, report.Number(d.old.Cost, 3), report.Number(d.now.Cost, 3), d.growth())
	}
	f := q.add(report.LongerWalk, report.Minor, worst.at, "The walk "+words(lead))
	if lead.old.Through == nil && worst.old.Through != nil {
		f.Text += ", and that " + strings.Replace(words(worst), "has grown ", "", 1)
	}
	if c := q.blocker(worst.at); worst.blocked && c != nil {
		f.Text += fmt.Sprintf(": %s is in the way at %s", q.blame(f, c, worst.at), q.place(worst.at))
	}
	var others []string
	for _, d := range detours {
		if d.old.Through == nil && d.old.Cost != lead.old.Cost {
			others = append(others, d.old.Name)
		}
	}
	if f.Text += "."; len(others) > 0 {
		f.Text += " It is also further to " + listed(others, "place") + "."
	}
	f.Name, f.Growth, f.Before, f.Now = lead.old.Name, report.Round(min(worst.growth(), 1e9), 4), lead.old.Path, report.PointsOf(lead.now.Points)
	f.Extent = slices.Concat(f.Before, f.Now)
}
