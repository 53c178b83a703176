package survey

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// A Walk is a path, laid out for measuring along it.
type Walk struct {
	gridless.Path
	// steps are the path's segments, with links shrunk to their entrances.
	steps  []geom.Segment
	bounds geom.Rect
}

// WalkOf shares the path's points.
func WalkOf(path gridless.Path) Walk {
	w := Walk{Path: path, bounds: geom.BoundsOf(path.Points...)}
	for i := 1; i < len(path.Points); i++ {
		w.steps = append(w.steps, geom.Segment{A: path.Points[i-1], B: path.Points[i]})
	}
	for _, jump := range path.Jumps {
		w.steps[jump.Index].B = w.steps[jump.Index].A
	}
	return w
}

// Crosses tells how far the walk has come when it first crosses a neck. The neck
// is taken a little longer, as a best path goes through its very end.
func (w Walk) Crosses(neck Neck) (along float64, ok bool) {
	const spare = 0.02
	direction := neck.B.Sub(neck.A)
	if !w.bounds.Intersects(geom.BoundsOf(neck.A, neck.B).Grow(spare * neck.Len())) {
		return 0, false
	}
	for i, step := range w.steps {
		before, after := direction.Cross(step.A.Sub(neck.A)), direction.Cross(step.B.Sub(neck.A))
		if (before > 0) == (after > 0) {
			continue
		}
		share := before / (before - after)
		if at := step.A.Lerp(step.B, share).Sub(neck.A).Dot(direction) / direction.Dot(direction); at >= -spare && at <= 1+spare {
			for _, earlier := range w.steps[:i] {
				along += earlier.Len()
			}
			return along + share*step.Len(), true
		}
	}
	return 0, false
}

// OnFoot returns the stretches between the walk's links.
func (w Walk) OnFoot() (lines [][]geom.Vec) {
	from := 0
	for _, jump := range w.Jumps {
		lines, from = append(lines, w.Points[from:jump.Index+1]), jump.Index+1
	}
	return append(lines, w.Points[from:])
}

// At is where the walk is after so far; beyond its ends, the ends.
func (w Walk) At(along float64) geom.Vec {
	for _, step := range w.steps {
		if along < step.Len() && step.Len() > 0 {
			return step.A.Lerp(step.B, max(along, 0)/step.Len())
		}
		along -= step.Len()
	}
	return w.Points[len(w.Points)-1]
}

// RandomEnds picks two points that are connected on foot, on ground that the starts
// reach, each piece in proportion to its area. It is false if there is none.
func (s *Survey) RandomEnds(rng *rand.Rand) (from, to geom.Vec, ok bool) {
	from, ok = s.randomPoint(rng)
	if ok {
		to, ok = s.Space.RandomPoint(rng, from, 0)
	}
	return from, to, ok
}

func (s *Survey) randomPoint(rng *rand.Rand) (geom.Vec, bool) {
	var chosen *Piece
	total := 0.0
	for _, piece := range s.Pieces {
		if piece.Reached {
			if total += piece.area; chosen == nil || rng.Float64()*total < piece.area {
				chosen = piece
			}
		}
	}
	if chosen == nil {
		return geom.Vec{}, false
	}
	return s.Space.RandomPoint(rng, chosen.Inside, 0)
}

// With so many walks, a share of the traffic has a standard error of at most 3.5 points.
const surveyWalks = 200

// Walks returns the best paths of many trips all over the ground that the starts
// reach. They are the same in every run.
func (s *Survey) Walks(ctx context.Context) ([]Walk, error) {
	if s.walks != nil || len(s.Starts) == 0 {
		return s.walks, nil
	}
	planner, err := s.Planner(s.Space)
	if err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(0, 2))
	for range surveyWalks {
		from, _ := s.randomPoint(rng)
		to, _ := s.randomPoint(rng)
		if !s.Space.Reachable(from, to) {
			to, _ = s.Space.RandomPoint(rng, from, 0)
		}
		var path gridless.Path
		if err := cmp.Or(planner.FindPath(&path, gridless.Query{From: from, To: to}), ctx.Err()); err != nil {
			return nil, err
		}
		if path.Status == gridless.Reached {
			s.walks = append(s.walks, WalkOf(path))
		}
	}
	return s.walks, nil
}

// LongWalks returns the first few of the longer half of the walks. It leaves out those by a link, which no grid takes.
func (s *Survey) LongWalks(ctx context.Context, count int) ([]Walk, error) {
	walks, err := s.Walks(ctx)
	if walks = slices.DeleteFunc(slices.Clone(walks), func(w Walk) bool { return len(w.Jumps) > 0 }); len(walks) == 0 {
		return nil, err
	}
	median := slices.SortedFunc(slices.Values(walks), func(a, b Walk) int { return cmp.Compare(a.Length, b.Length) })[len(walks)/2].Length
	walks = slices.DeleteFunc(walks, func(w Walk) bool { return w.Length < median })
	return walks[:min(len(walks), count)], err
}
