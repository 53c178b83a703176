package conformance

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// river stops those who walk, and no arrow.
const river collider.Kind = "river"

var arrow = &collider.Mover{Passes: []collider.Kind{river}}

// rangeTraps has a river with no bridge, and beyond it a keep with a hut before its north half.
func (s suite) rangeTraps(t *testing.T) {
	w, ids := testworld.Yard(box(5, -1, 6, 13), box(9, 4, 11, 8), box(7, 2, 8, 6))
	require.NoError(t, w.SetKind(ids[0], river))
	p, keep := s.planner(t, w.Snapshot(), 0.1), ids[1]
	const reached, nearest = gridless.Reached, gridless.Nearest
	for name, c := range map[string]struct {
		gridless.Query
		want gridless.Status
		// length is that of the best walk. Any planner finds one of 0.
		length float64
	}{
		"from where it stands": {gridless.Query{From: geom.V(4, 10), To: geom.V(8, 10), Range: 4, Sight: arrow}, reached, 0},
		"the keep from there":  {gridless.Query{From: geom.V(4, 7), Target: keep, Range: 5.5, Sight: arrow}, reached, 0},
		"over the hut":         {gridless.Query{From: geom.V(4, 5), Target: keep, Range: 5.5}, reached, 0},
		"toward the bank":      {gridless.Query{From: geom.V(1, 10), To: geom.V(8, 10), Range: 4}, reached, 3},
		"toward the keep":      {gridless.Query{From: geom.V(1, 7), Target: keep, Range: 5}, reached, 3},
		"out from behind":      {gridless.Query{From: geom.V(4, 5), Target: keep, Range: 7, Sight: arrow}, reached, 1},
		"along the bank":       {gridless.Query{From: geom.V(2, 5), To: geom.V(8.8, 5.6), Range: math.Inf(1), Sight: arrow}, reached, 8 / math.Sqrt(5)},
		"a hair's range":       {gridless.Query{From: geom.V(1, 1), To: geom.V(4, 5), Range: 1e-12}, reached, 5},
		"out of range":         {gridless.Query{From: geom.V(1, 10), To: geom.V(8, 10), Range: 3}, nearest, 3.9},
		"no arrow passes":      {gridless.Query{From: geom.V(1, 10), To: geom.V(8, 10), Range: 9, Sight: &collider.Mover{}}, nearest, 3.9},
		"nearer than its body": {gridless.Query{From: geom.V(10, 10), Target: keep, Range: 0.05}, nearest, 1.9},
	} {
		path := find(t, p, c.Query)
		assert.Equal(t, c.want, path.Status, name)
		assert.NoError(t, path.Check(p.Space(), nil), name)
		if s.Exact || c.length == 0 {
			assert.InDelta(t, c.length, path.Length, 1e-3+s.Slack*c.length, name)
		}
	}
}

func (s suite) ranges(t *testing.T) {
	overWorlds(t, (s.Worlds+1)/2, 8000, func(count *tally, w *testworld.World) {
		for range 3 {
			id, _ := w.AnyCollider()
			require.NoError(t, w.SetKind(id, river))
		}
		radius := float64(count.trips/8%3/2) * 0.15 * w.Unit()
		p, judge := s.planner(t, w.Snapshot(), radius), newRangeJudge(w, radius, s.Traits)
		for i := range 8 {
			q := gridless.Query{From: w.FreePoint(p.Space()), To: w.AnyPoint()}
			if i%4 >= 2 {
				q.Target, _ = w.AnyCollider()
			}
			plain := find(t, p, q)
			if q.Range = []float64{0.6, 1.5, 4}[i%3] * w.Unit(); i%2 == 1 {
				q.Sight = arrow
			}
			path := find(t, p, q)
			if path.Status != gridless.Reached {
				assert.Equal(t, plain.Points, path.Points, "%s: %+v", w.Name, q)
			}
			count.trips++
			if err := judge.fault(q, path); s.Grid && errors.Is(err, ErrFellShort) {
				count.short++
			} else {
				assert.NoError(t, err, "%s, radius %g: %+v, %v along %v", w.Name, radius, q, path.Status, path.Points)
			}
		}
	})
}

// A rangeJudge holds ranged answers against the oracle, and against places picked at random.
type rangeJudge struct {
	*Judge
	world *testworld.World
	// arrows judges the flight of an arrow.
	arrows *Judge
}

func newRangeJudge(w *testworld.World, radius float64, traits Traits) rangeJudge {
	return rangeJudge{NewJudge(w.Snapshot(), radius, nil, traits), w, NewJudgeFor(w.Snapshot(), *arrow, nil, traits)}
}

func (j rangeJudge) fault(q gridless.Query, path *gridless.Path) error {
	if len(path.Points) == 0 {
		return ErrFellShort
	}
	if err := j.walkFault(path); err != nil {
		return err
	}
	last := len(path.Points) - 1
	if path.Status == gridless.Reached && !j.mayHit(q, path.Points[last]) {
		return errors.New("it ends out of range, or out of sight")
	}
	if i := slices.IndexFunc(path.Points[:last], func(p geom.Vec) bool { return j.surelyHits(q, p) }); i >= 0 {
		return fmt.Errorf("it could have ended at point %d", i)
	}
	start, offStart, ok := j.inWide(path.Points[0])
	if !ok || path.Status == gridless.Reached && !j.traits.Exact {
		return nil
	}
	bounds := j.snapshot.Bounds()
	for range 40 {
		// The places lie about the goal.
		p := path.Goal.Add(j.world.AnyPoint().Sub(bounds.Center()).Scale(2 * (q.Range + j.world.Unit()) / bounds.Size().X))
		if path.Status == gridless.Reached && p.Dist(q.From) >= path.Length || !j.wide.Walkable(oracle.Point(p)) || !j.surelyHits(q, p) {
			continue
		}
		switch best, ok := j.wide.Shortest(start, oracle.Point(p)); {
		case ok && path.Status != gridless.Reached:
			return fmt.Errorf("%w: %v is in range", ErrFellShort, p)
		case ok && path.Length > (1+j.traits.Slack)*best+offStart+j.slack:
			return fmt.Errorf("its length is %g, and %v is in range after %g", path.Length, p, best)
		}
	}
	return nil
}

// aims returns the goal or, nearest first, the nearest point of each side of the
// target.
func (j rangeJudge) aims(q gridless.Query, p geom.Vec) (aims []geom.Vec) {
	shape, isTarget := j.snapshot.Collider(q.Target)
	if !isTarget {
		return []geom.Vec{q.To}
	}
	for _, part := range shape.Parts() {
		for _, ring := range append(part.Holes, part.Points) {
			for i, a := range ring {
				if part.Form == collider.WallForm && i+1 == len(ring) {
					break
				}
				foot := geom.Segment{A: a, B: ring[(i+1)%len(ring)]}.Nearest(p)
				aims = append(aims, foot.Add(p.Sub(foot).Unit().Scale(min(part.Radius, p.Dist(foot)))))
			}
		}
	}
	slices.SortFunc(aims, func(a, b geom.Vec) int { return int(math.Copysign(1, a.Dist(p)-b.Dist(p))) })
	return aims
}

// mayHit reports whether some side of the target is in range and in sight.
func (j rangeJudge) mayHit(q gridless.Query, p geom.Vec) bool {
	return slices.ContainsFunc(j.aims(q, p), func(aim geom.Vec) bool {
		return aim.Dist(p) <= q.Range+j.slack/100 && (q.Sight == nil || j.isRound(q) || j.arrows.tight.Check(testworld.Points([]geom.Vec{p, aim})) == nil)
	})
}

// surelyHits allows for curves that act smaller, and for a line that only just clears.
func (j rangeJudge) surelyHits(q gridless.Query, p geom.Vec) bool {
	aim := j.aims(q, p)[0]
	if aim.Dist(p) > 0.98*q.Range-j.swell || q.Sight != nil && (j.isRound(q) || j.arrows.tight.TwoSided(oracle.Point(p))) {
		return false
	}
	aside := aim.Sub(p).Unit().Perp().Scale(10 * j.slack)
	return q.Sight == nil || !slices.ContainsFunc([]geom.Vec{p.Add(aside), p.Sub(aside)}, func(from geom.Vec) bool {
		return j.arrows.wide.Check(testworld.Points([]geom.Vec{from, j.aims(q, from)[0]})) != nil
	})
}

// isRound reports a target with curves. A line meets the polygon that stands for one
// up to 11° from the true normal, so its sight is left to the tests of package resolve.
func (j rangeJudge) isRound(q gridless.Query) bool {
	shape, _ := j.snapshot.Collider(q.Target)
	return slices.ContainsFunc(shape.Parts(), func(part collider.Part) bool { return part.Radius > 0 })
}
