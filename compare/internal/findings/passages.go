package findings

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A passage is the shortest line across a narrow place, from wall to wall.
type passage struct {
	geom.Segment
	// along is how far a path has come when it goes through.
	along float64
	// center is the middle of the narrow place, which may be a long alley.
	center geom.Vec
}

func (p passage) middle() geom.Vec { return p.A.Lerp(p.B, 0.5) }

// passagesOn lists the places narrower than a limit that a path goes through,
// the narrowest first. Of one long neck it gives one passage.
func passagesOn(space *collider.Space, path gridless.Path, limit float64) []passage {
	var all []passage
	var near, facing []collider.Wallside
	seen := map[collider.Wallside]bool{}
	for _, step := range walkedSteps(path) {
		pieces := min(math.Ceil(step.Len()/(8*limit)), 200)
		for i := 0.0; i < pieces; i++ {
			piece := geom.BoundsOf(step.A.Lerp(step.B, i/pieces), step.A.Lerp(step.B, (i+1)/pieces))
			near = space.AppendWalls(near[:0], piece.Grow(limit))
			for _, wall := range near {
				corner := wall.Segment().A
				if seen[wall] || step.Dist(corner) > limit {
					continue
				}
				seen[wall] = true
				facing = space.AppendWalls(facing[:0], geom.BoundsOf(corner).Grow(limit))
				for _, other := range facing {
					across := geom.Segment{A: corner, B: other.Segment().Nearest(corner)}
					if across.Len() >= limit || !isNeck(space, across, facing) {
						continue
					}
					if along, ok := crossing(path, across); ok {
						all = append(all, passage{Segment: across, along: along})
					}
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b passage) int { return cmp.Compare(a.Len(), b.Len()) })
	var apart []passage
	for _, p := range all {
		if !slices.ContainsFunc(apart, func(q passage) bool { return math.Abs(p.along-q.along) < 2*limit }) {
			p.center = centerOf(space, p, all)
			apart = append(apart, p)
		}
	}
	return apart
}

// centerOf looks for the other end of an alley: a passage as wide, with a wall
// as near on both sides halfway there.
func centerOf(space *collider.Space, p passage, all []passage) geom.Vec {
	center, half := p.middle(), p.B.Sub(p.A).Scale(0.52)
	for _, q := range all {
		if q.Len() > 1.02*p.Len() {
			break
		}
		between := p.middle().Lerp(q.middle(), 0.5)
		if between.Dist(p.middle()) > center.Dist(p.middle()) && space.Clear(p.middle(), q.middle()) &&
			!space.Clear(between, between.Add(half)) && !space.Clear(between, between.Sub(half)) {
			center = between
		}
	}
	return center
}

// isNeck reports whether the disc that has the line as its diameter is free ground.
func isNeck(space *collider.Space, across geom.Segment, walls []collider.Wallside) bool {
	middle, width := across.A.Lerp(across.B, 0.5), across.Len()
	return width > 10*space.Tolerance() && space.Walkable(middle) &&
		!slices.ContainsFunc(walls, func(w collider.Wallside) bool { return w.Segment().Dist(middle) < 0.49*width })
}

// walkedSteps returns a path's segments, with links shrunk to their entrances.
func walkedSteps(path gridless.Path) []geom.Segment {
	var steps []geom.Segment
	for i := 1; i < len(path.Points); i++ {
		steps = append(steps, geom.Segment{A: path.Points[i-1], B: path.Points[i]})
	}
	for _, jump := range path.Jumps {
		steps[jump.Index].B = steps[jump.Index].A
	}
	return steps
}

// crossing tells how far a path has come when it first crosses a line. The line
// is taken a little longer, as a best path goes through its very end.
func crossing(path gridless.Path, line geom.Segment) (along float64, ok bool) {
	const spare = 0.02
	direction := line.B.Sub(line.A)
	for _, step := range walkedSteps(path) {
		before, after := direction.Cross(step.A.Sub(line.A)), direction.Cross(step.B.Sub(line.A))
		if (before > 0) != (after > 0) {
			share := before / (before - after)
			at := step.A.Lerp(step.B, share).Sub(line.A).Dot(direction) / direction.Dot(direction)
			if at >= -spare && at <= 1+spare {
				return along + share*step.Len(), true
			}
		}
		along += step.Len()
	}
	return 0, false
}

// pointAt is where a path is after walking so far; beyond its ends, the ends.
func pointAt(path gridless.Path, along float64) geom.Vec {
	for _, step := range walkedSteps(path) {
		if along < step.Len() && step.Len() > 0 {
			return step.A.Lerp(step.B, max(along, 0)/step.Len())
		}
		along -= step.Len()
	}
	return path.Points[len(path.Points)-1]
}
