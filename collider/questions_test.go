package collider_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func TestConnectedAgainstTheOracle(t *testing.T) {
	trials(t, 400, 7, func(t *testing.T, tr *trial) {
		for range 12 {
			a, b := tr.openPoint(), tr.openPoint()
			if tr.space.Connected(a, b) {
				require.True(t, joined(tr.tight, a, b), "from %v to %v", a, b)
			} else {
				require.False(t, joined(tr.wide, a, b), "from %v to %v", a, b)
			}
			goal := tr.AnyPoint()
			near, ok := tr.space.NearestConnected(a, goal)
			want, _ := tr.wide.NearestReachable(oracle.Point(a), oracle.Point(goal))
			require.True(t, ok && joined(tr.tight, a, near), "from %v to %v", a, near)
			require.LessOrEqual(t, near.Dist(goal), geom.Vec(want).Dist(goal)+tr.slack, "from %v to %v", a, goal)
		}
	})
}

func TestReachableByLinksAgainstTheOracle(t *testing.T) {
	for seed := range uint64(4 * *soak) {
		w := testworld.Tiles(500 + seed)
		for range 25 {
			_, err := w.Add(w.Piece())
			require.NoError(t, err)
		}
		w.AddLinks(5, spaceOf(t, w.World, 0))
		tr := newTrial(t, w, collider.Mover{})
		for range 20 {
			a, b := tr.openPoint(), tr.openPoint()
			_, want := tr.tight.Cheapest(oracle.Point(a), oracle.Point(b))
			require.Equal(t, want, tr.space.Locate(a).Reaches(tr.space.Locate(b)), "%s, from %v to %v", w.Name, a, b)
		}
	}
}

func TestWouldCutAgainstBuildingIt(t *testing.T) {
	cuts := 0
	trials(t, 600, 4, func(t *testing.T, tr *trial) {
		before := tr.Snapshot()
		for range 3 {
			// A long wall cuts more often than a piece does.
			shape := collider.Union(tr.Piece(), collider.Wall([]geom.Vec{tr.Point(), tr.Point(), tr.Point()}, 0))
			after := testworld.Rebuilt(before).Edit()
			_, err := after.Add(shape)
			require.NoError(t, err)
			data, _ := testworld.Data(after.Snapshot(), tr.space.Radius(), nil)
			tight, wide := oracle.New(data), oracle.NewWide(data)
			for range 4 {
				a, b := tr.openPoint(), tr.openPoint()
				cut, err := tr.space.WouldCut(shape, a, b)
				require.NoError(t, err)
				if cut {
					cuts++
					require.True(t, joined(tr.tight, a, b) && !joined(wide, a, b), "from %v to %v", a, b)
				} else {
					require.True(t, !joined(tr.wide, a, b) || joined(tight, a, b), "from %v to %v", a, b)
				}
			}
		}
		assert.Same(t, before, tr.Snapshot())
	})
	assert.Greater(t, cuts, 5**soak)
}

func TestRaycastAgainstTheOracle(t *testing.T) {
	trials(t, 700, 7, func(t *testing.T, tr *trial) {
		for range 60 {
			from, to := tr.openPoint(), tr.AnyPoint()
			hit, ok := tr.space.Raycast(from, to)
			if !ok {
				require.NoError(t, tr.tight.Check(walk(from, to)))
				continue
			}
			require.NoError(t, tr.tight.Check(walk(from, hit.Point)), "from %v to %v", from, to)
			require.Error(t, tr.wide.Check(walk(from, hit.Point.Sub(hit.Normal.Scale(tr.slack)))), "from %v to %v", from, to)
			require.InDelta(t, 0, geom.Segment{A: from, B: to}.Dist(hit.Point), tr.slack)
			require.InDelta(t, from.Dist(hit.Point), hit.Dist, tr.slack)
			require.InDelta(t, 1, hit.Normal.Len(), 1e-9)
			require.Negative(t, hit.Normal.Dot(to.Sub(from)))
			touches := func(i int) bool {
				return tr.tight.Gap(oracle.Point(hit.Point), i) <= tr.space.Radius()+tr.swell+tr.slack
			}
			if i := slices.Index(tr.ids, hit.Collider); i >= 0 {
				require.True(t, touches(i), "from %v to %v", from, to)
			} else if len(tr.Snapshot().Floor()) == 0 {
				require.False(t, tr.Snapshot().Bounds().Grow(-tr.space.Radius()-tr.slack).Contains(hit.Point), "from %v to %v", from, to)
			}
		}
	})
}

func TestRaycastNamesWhatItHits(t *testing.T) {
	w, ids := testworld.Yard(box(4, 4, 6, 6), box(4, 6, 6, 8))
	space := spaceOf(t, w, 0.5)
	hit, ok := space.Raycast(geom.V(1, 7), geom.V(1e300, 7))
	require.True(t, ok)
	requireAt(t, geom.V(3.5, 7), hit.Point)
	assert.Equal(t, ids[1], hit.Collider)
	requireAt(t, geom.V(-1, 0), hit.Normal)

	hit, ok = space.Raycast(geom.V(5, 5), geom.V(1, 1))
	assert.True(t, ok)
	assert.Equal(t, collider.Hit{Point: geom.V(5, 5), Collider: ids[0]}, hit)
	_, ok = space.Raycast(geom.V(3.5, 1), geom.V(3.5, 11))
	assert.False(t, ok, "grazing is no hit")
}

// The oracle knows no sliding, but a slide is a walk: its end can be walked to, within its length.
func TestSlideAgainstTheOracle(t *testing.T) {
	trials(t, 800, 7, func(t *testing.T, tr *trial) {
		at := tr.openPoint()
		for range 20 {
			by := tr.AnyPoint().Sub(at).Scale(0.4)
			to := tr.space.Slide(at, by)
			require.True(t, tr.space.Walkable(to), "from %v by %v", at, by)
			length, ok := tr.tight.Shortest(oracle.Point(at), oracle.Point(to))
			require.True(t, ok && length <= by.Len()+tr.slack, "from %v by %v to %v", at, by, to)
			require.GreaterOrEqual(t, to.Sub(at).Dot(by.Unit()), -tr.slack, "from %v by %v to %v", at, by, to)
			if tr.space.Clear(at, at.Add(by)) && !tr.nearWall(at) {
				require.InDelta(t, 0, to.Dist(at.Add(by)), tr.slack)
			}
			at = to
		}
	})
}

func TestSlideAgainstManyTinyPushes(t *testing.T) {
	const pushes = 4000
	center, rng := geom.V(6, 6), rand.New(rand.NewPCG(1, 1))
	for range 200 {
		degrees := 360 * rng.Float64()
		w, _ := testworld.Yard(collider.TurnedBox(geom.R(5, 5, 7, 7), degrees))
		from := center.Add(geom.V(2, 0).Turn(360 * rng.Float64()))
		by := center.Sub(from).Scale(1.5).Turn(60*rng.Float64() - 30)
		// In the box's own frame, each push that ends inside is moved out to the nearest side.
		at, push := from.Sub(center).Turn(-degrees), by.Turn(-degrees).Scale(1.0/pushes)
		for range pushes {
			if at = at.Add(push); max(math.Abs(at.X), math.Abs(at.Y)) >= 1 {
				continue
			}
			if math.Abs(at.X) > math.Abs(at.Y) {
				at.X = math.Copysign(1, at.X)
			} else {
				at.Y = math.Copysign(1, at.Y)
			}
		}
		require.InDelta(t, 0, spaceOf(t, w, 0).Slide(from, by).Dist(center.Add(at.Turn(degrees))), 0.02, "from %v by %v", from, by)
	}
}

func TestPushingNeverGetsThroughAThinWall(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	pen := line(3, 3, 9, 4.1, 8.3, 9, 6, 6.2, 3.7, 8.8, 3, 3)
	w, _ := testworld.Yard(collider.Wall(pen, 0))
	space, at := spaceOf(t, w, 0), geom.V(6, 5)
	for range 500 {
		push := geom.V(math.Pow(10, 1-8*rng.Float64()), 0).Turn(360 * rng.Float64())
		for range 40 {
			at = space.Slide(at, push)
		}
		require.False(t, space.Connected(geom.V(1, 1), at), "%v", at)
	}
}

func TestRandomPointsAreReachable(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	trials(t, 900, 4, func(t *testing.T, tr *trial) {
		from := tr.openPoint()
		for i := range 16 {
			within := float64(i%4) * tr.Unit()
			p, ok := tr.space.RandomPoint(rng, from, within)
			require.True(t, ok && joined(tr.tight, from, p), "from %v to %v", from, p)
			require.True(t, within == 0 || from.Dist(p) <= within+tr.slack)
		}
	})
}

func TestRandomPointsAreUniform(t *testing.T) {
	// The corridor is so little of the world that darts miss it.
	for _, width := range []float64{3, 0.002} {
		w, _ := testworld.Yard(box(width, width, 12, 12), box(6, 0, 7, 12))
		space, from := spaceOf(t, w, 0), geom.V(width/2, width/2)
		for _, within := range []float64{0, 5} {
			// Rejection sampling from the two arms is the oracle.
			rng := rand.New(rand.NewPCG(4, 4))
			const draws = 20000
			var got, want [12]float64
			bin := func(p geom.Vec) int { return int(p.X/2) + 3 + int(p.Y/3) + 3*int(math.Copysign(1, p.Y-p.X)) }
			for range draws {
				p, _ := space.RandomPoint(rng, from, within)
				got[bin(p)]++
			}
			for kept := 0; kept < draws; {
				p := geom.V(width*rng.Float64(), 12*rng.Float64())
				if rng.IntN(2) == 0 {
					if p = geom.V(p.Y, p.X); p.X < width {
						continue
					}
				}
				if p.X < 6 && (within == 0 || p.Dist(from) <= within) {
					want[bin(p)]++
					kept++
				}
			}
			for i := range got {
				assert.InDelta(t, want[i], got[i], 6*math.Sqrt(want[i]), "width %g, within %g, bin %d", width, within, i)
			}
		}
	}
}

func TestQuestionsAllocateNothing(t *testing.T) {
	w := testworld.Town(100, 1)
	space, rng := spaceOf(t, w.World, 0.2), rand.New(rand.NewPCG(5, 5))
	a, b := w.FreePoint(space), w.FreePoint(space)
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		space.Reachable(a, b)
		space.Nearest(geom.V(2, 2))
		space.Raycast(a, b)
		space.Slide(a, b.Sub(a))
		space.RandomPoint(rng, a, 3)
	}))
}
