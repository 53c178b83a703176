package gridless_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// pointAlong is the oracle for following: it measures from the start every time.
func pointAlong(points []geom.Vec, dist float64) geom.Vec {
	for i, p := range points[1:] {
		length := points[i].Dist(p)
		if dist < length {
			return points[i].Lerp(p, dist/length)
		}
		dist -= length
	}
	return points[len(points)-1]
}

func TestFollowingAtAnySpeed(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		points, length := []geom.Vec{geom.V(1, 1)}, 0.0
		for range rng.IntN(8) {
			// Some corners are twins, and some all but.
			step := geom.V([]float64{0, 1e-9, 0.01, 1, 3}[rng.IntN(5)], 0).Turn(360 * rng.Float64())
			points, length = append(points, points[len(points)-1].Add(step)), length+step.Len()
		}
		path, stride := gridless.Path{Points: points}, math.Pow(10, 3*rng.Float64()-2)
		stopWithin := float64(rng.IntN(2)) * 4 * rng.Float64()
		goal, at, walked := max(0, length-stopWithin), points[0], 0.0
		for done := false; !done; {
			dist := stride * rng.Float64()
			step := path.Follow(at, dist, stopWithin)
			at, done, walked = step.At, step.Done, walked+dist
			require.InDelta(t, 0, at.Dist(pointAlong(points, min(walked, goal))), 1e-8, "%v after %g, stopping within %g", points, walked, stopWithin)
			require.Equal(t, walked >= goal, done)
			require.InDelta(t, max(0, walked-goal), step.Left, 1e-8)
		}
		assert.InDelta(t, 0, path.Follow(at, 5, stopWithin).At.Dist(at), 1e-8, "one who is done stays")
	}
}

func TestFollowingTellsOfLinks(t *testing.T) {
	w, nav := riverWithFerry(t)
	q := gridless.Query{From: geom.V(1, 5), To: geom.V(9, 5)}
	path := find(t, nav, q)
	step := path.Follow(q.From, 4, 100)
	assert.Equal(t, gridless.Step{At: geom.V(3, 5), Left: 2, Link: w.ferry, Exit: geom.V(7, 5)}, step)
	assert.Equal(t, []geom.Vec{q.To}, path.Ahead())
	assert.Equal(t, gridless.Step{At: geom.V(8, 5)}, path.Follow(step.Exit, 1, 0))

	at, done := find(t, nav, q).Advance(q.From, 3)
	assert.Equal(t, geom.V(8, 5), at)
	assert.False(t, done)
}

func TestFollowingOddInput(t *testing.T) {
	at, done := new(gridless.Path).Advance(geom.V(1, 2), 1)
	assert.True(t, done && at == geom.V(1, 2), "an empty path leaves one standing")

	_, nav := riverWithFerry(t)
	blocked := geom.V(4.5, 1)
	path := find(t, nav, gridless.Query{From: blocked, To: geom.V(0, 1)})
	for _, dist := range []float64{math.NaN(), -1, 0} {
		at, done = path.Advance(blocked, dist)
		assert.False(t, done)
		assert.InDelta(t, 4, at.X, 1e-6, "one who is blocked starts where the path does")
		blocked = at
	}
	at, done = path.Advance(at, math.Inf(1))
	assert.True(t, done && at == geom.V(0, 1))
}

func TestCheckLooksOnlyAtWhatIsLeft(t *testing.T) {
	w, nav := riverWithFerry(t)
	q := gridless.Query{From: geom.V(1, 5), To: geom.V(9, 5)}
	path := find(t, nav, q)
	after := func(edit func(*collider.World) error, rules *collider.Rules) error {
		world := w.Snapshot().Edit()
		require.NoError(t, edit(world))
		space, err := world.Snapshot().Space(0)
		require.NoError(t, err)
		return path.Check(space, rules)
	}
	crate := func(x, y float64) func(*collider.World) error {
		return func(w *collider.World) error { _, err := w.Add(collider.Circle(geom.V(x, y), 0.2)); return err }
	}
	sink := func(world *collider.World) error { return world.Remove(w.ferry) }
	shift := func(world *collider.World) error { return world.Move(w.ferry, geom.V(0, 1)) }
	flood := func(w *collider.World) error {
		_, err := w.AddRegion(collider.Region{Shape: collider.Box(geom.R(8, 0, 8.5, 10)), Cost: 2, Kind: "water"})
		return err
	}

	assert.NoError(t, after(crate(2, 8), nil))
	assert.NoError(t, after(flood, nil))
	for _, edit := range []func(*collider.World) error{crate(2, 5), crate(8, 5), sink, shift} {
		assert.ErrorIs(t, after(edit, nil), collider.ErrBlocked)
	}
	assert.ErrorIs(t, after(flood, &collider.Rules{Forbid: []collider.Kind{"water"}}), collider.ErrBlocked)
	assert.ErrorIs(t, after(flood, &collider.Rules{Forbid: []collider.Kind{"ferry"}}), collider.ErrBlocked)

	path.Advance(q.From, 2.5)
	assert.NoError(t, after(crate(2, 5), nil))
	assert.NoError(t, after(sink, nil))
	assert.ErrorIs(t, after(crate(8, 5), nil), collider.ErrBlocked)
}
