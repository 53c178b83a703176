package survey

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
)

// An Errand is a walk that tells of the level: from a start to a place, or through a gap that has traffic.
type Errand struct {
	// Place is nil for a gap.
	Place *Place
	Gap   geom.Vec
	Path  gridless.Path
}

// mostGapErrands is how many of the busiest gaps get an errand.
const mostGapErrands = 200

// Errands are the same in every run, so a baseline can tell how an edit changed them.
func (s *Survey) Errands(ctx context.Context) (errands []Errand, err error) {
	for _, place := range s.Places {
		if !place.Matters || !place.Reached || s.IsStart(place) {
			continue
		}
		path, err := s.WalkTo(ctx, place, nil)
		if err != nil {
			return nil, err
		}
		if path.Status == gridless.Reached {
			errands = append(errands, Errand{Place: place, Path: path})
		}
	}
	busy, err := s.traffic(ctx)
	slices.SortStableFunc(busy, func(a, b Chokepoint) int { return cmp.Compare(b.Share/b.Len(), a.Share/a.Len()) })
	var gaps []geom.Vec
	for _, c := range busy {
		if len(gaps) == mostGapErrands || slices.ContainsFunc(gaps, func(other geom.Vec) bool { return other.Dist(c.Center) < c.Len()+s.Stride() }) {
			continue
		}
		walk := s.walks[c.walks[0]]
		along, _ := walk.Crosses(c.Neck)
		// The ends lie clear of whatever may come to stand in the gap.
		reach := c.Len() + 2*(s.Stride()+s.Space.Radius())
		path, err := s.Between(ctx, walk.At(along-reach), walk.At(along+reach))
		if err != nil {
			return nil, err
		}
		gaps, errands = append(gaps, c.Center), append(errands, Errand{Gap: c.Center, Path: path})
	}
	return errands, err
}

// WalkTo plans the way to a place from the first start that leads there. A start at the point that is preferred, unless nil, comes first.
func (s *Survey) WalkTo(ctx context.Context, place *Place, preferred *geom.Vec) (gridless.Path, error) {
	starts := s.Starts
	if i := slices.IndexFunc(starts, func(start Start) bool { return preferred != nil && start.At.Dist(*preferred) < s.Stride()/2 }); i > 0 {
		starts = append([]Start{starts[i]}, starts...)
	}
	for _, start := range starts {
		if stands := slices.DeleteFunc(slices.Clone(place.stands), func(p geom.Vec) bool { return !s.Space.Reachable(start.At, p) }); len(stands) > 0 {
			return s.Between(ctx, start.At, slices.MinFunc(stands, func(a, b geom.Vec) int { return cmp.Compare(a.Dist(start.At), b.Dist(start.At)) }))
		}
	}
	return gridless.Path{}, nil
}

// Between returns the best path between two points of the sheet.
func (s *Survey) Between(ctx context.Context, from, to geom.Vec) (path gridless.Path, err error) {
	planner, err := s.Planner(s.Space)
	if err == nil {
		err = planner.FindPath(&path, gridless.Query{From: from, To: to})
	}
	return path, cmp.Or(err, ctx.Err())
}

// Walked reports whether a start leads to most of what a doubt is about, so that one walks through it.
func (l *Level) Walked(doubt design.Doubt) bool {
	walked := 0
	for _, spot := range doubt.Samples {
		s := l.On(spot.Deck)
		if slices.ContainsFunc(s.footholds, func(start geom.Vec) bool { return s.Bare.Reachable(start, spot.At) }) {
			walked++
		}
	}
	return 2*walked > len(doubt.Samples)
}

// Hides reports whether no start leads to a point, nor near it.
func (l *Level) Hides(deck string, p geom.Vec) bool {
	i := slices.IndexFunc(l.Sheets, func(s *Survey) bool { return s.Deck == deck })
	if i < 0 {
		return false
	}
	near, ok := l.Sheets[i].Space.Nearest(p)
	return !ok || !l.Sheets[i].Reaches(near)
}
