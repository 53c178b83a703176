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
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func probe(ring []geom.Vec, p geom.Vec) (winding int, dist float64) {
	dist = math.Inf(1)
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		winding, dist = winding+lattice.Winds(a.Sub(p), b.Sub(p)), min(dist, geom.Segment{A: a, B: b}.Dist(p))
	}
	return winding, dist
}

func TestTheVisibilityPolygonAgainstTheOracle(t *testing.T) {
	seen := 0
	trials(t, 1300, 4, func(t *testing.T, tr *trial) {
		for i := range 12 {
			// Many of the eyes stand on a wall or a corner.
			eye, _ := tr.space.Nearest(tr.Point())
			if tr.tight.TwoSided(oracle.Point(eye)) {
				continue
			}
			within := float64(i%3) * 2 * tr.Unit()
			ring := tr.space.AppendVisible(nil, eye, within)
			for _, corner := range ring {
				require.True(t, within == 0 || corner.Dist(eye) <= within+tr.slack, "from %v", eye)
			}
			for range 40 {
				p := eye.Lerp(tr.AnyPoint(), 0.5)
				winding, dist := probe(ring, p)
				switch {
				case dist < 10*tr.slack:
				case winding != 0:
					seen++
					require.Equal(t, 1, winding)
					require.NoError(t, tr.tight.Check(walk(eye, p)), "from %v to %v", eye, p)
				case within == 0 || p.Dist(eye) < 0.9987*within:
					require.Error(t, tr.wide.Check(walk(eye, p)), "from %v to %v", eye, p)
				}
			}
		}
	})
	assert.Greater(t, seen, 250**soak)
}

func TestRegionsHideNothingFromAnEyeAtACorner(t *testing.T) {
	w, _ := testworld.Yard(box(5, 5, 7, 7))
	bare := spaceOf(t, w, 0)
	for _, shape := range []collider.Shape{box(3, 3, 5, 5), box(7, 3, 9, 6), box(3, 7, 6, 9), box(5, 3, 7, 5), box(7, 7, 9, 9)} {
		must(w.AddRegion(collider.Region{Shape: shape, Cost: 2}))
		space := spaceOf(t, w, 0)
		for _, corner := range geom.R(5, 5, 7, 7).Corners() {
			// A push into the wall ends a hair to one side of the corner.
			for _, hair := range line(0, 0, 1e-9, 0, -1e-9, 0, 0, 1e-9, 0, -1e-9) {
				eye := space.Slide(corner.Sub(hair.Unit()), hair.Unit())
				want, got := bare.AppendVisible(nil, eye, 0), space.AppendVisible(nil, eye, 0)
				for degrees := 10.0; degrees < 360; degrees += 30 {
					p := corner.Add(geom.V(1, 0).Turn(degrees))
					sees, _ := probe(want, p)
					winding, _ := probe(got, p)
					require.Equal(t, sees, winding, "from %v to %v", eye, p)
				}
			}
		}
	}
}

func TestVisibilityPolygonsHaveNoSpareCorners(t *testing.T) {
	w, _ := testworld.Yard(box(6, 5, 8, 7))
	space, eye := spaceOf(t, w, 0), geom.V(2, 6)
	ring := space.AppendVisible(nil, eye, 0)
	want := line(6, 7, 12, 8.5, 12, 12, 0, 12, 0, 0, 12, 0, 12, 3.5, 6, 5)
	require.Len(t, ring, len(want))
	for i := range want {
		requireAt(t, want[i], ring[i])
	}
	assert.Len(t, space.AppendVisible(nil, eye, 1), 64)
	assert.Empty(t, space.AppendVisible(nil, geom.V(7, 6), 0))
	assert.Empty(t, space.AppendVisible(nil, eye, math.NaN()))
	assert.Zero(t, testing.AllocsPerRun(5, func() { ring = space.AppendVisible(ring[:0], eye, 0) }))
}

func TestNearestWallAgainstTheOracle(t *testing.T) {
	trials(t, 1400, 4, func(t *testing.T, tr *trial) {
		for range 40 {
			p := tr.openPoint()
			hit, ok := tr.space.NearestWall(p)
			want := tr.tight.Clearance(walk(p)) - tr.space.Radius()
			require.True(t, ok && hit.Dist <= want+tr.slack && hit.Dist >= want-tr.swell-tr.slack, "at %v: %v, and not %v", p, hit.Dist, want)
			require.InDelta(t, 0, hit.Point.Add(hit.Normal.Scale(hit.Dist)).Dist(p), tr.slack)
			require.InDelta(t, 0, hit.Wall.Segment().Dist(hit.Point), tr.slack)
			if i := slices.Index(tr.ids, hit.Collider); i >= 0 {
				require.InDelta(t, want, tr.tight.Gap(oracle.Point(p), i)-tr.space.Radius(), tr.swell+tr.slack)
			}
		}
	})
	w, ids := testworld.Yard(box(4, 4, 6, 6))
	hit, _ := spaceOf(t, w, 0).NearestWall(geom.V(4, 5))
	requireAt(t, geom.V(-1, 0), hit.Normal)
	assert.Equal(t, ids[0], hit.Collider)
	_, ok := spaceOf(t, w, 0).NearestWall(geom.V(5, 5))
	assert.False(t, ok)
}

func TestSlidesAndNormalsAtSeams(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for round := range 10 * *soak {
		u := geom.V(0.3+0.3*rng.Float64(), 0).Turn(360 * rng.Float64())
		v, along, out := u.Turn(15+150*rng.Float64()), u.Unit(), u.Unit().Turn(-90)
		at := func(i float64) geom.Vec { return geom.V(6, 6).Add(u.Scale(i)) }
		w, _ := testworld.Yard()
		for i := -6.0; i < 6; i++ {
			must(w.Add([]collider.Shape{
				collider.Polygon([]geom.Vec{at(i), at(i + 1), at(i + 1).Add(v), at(i).Add(v)}),
				collider.Wall([]geom.Vec{at(i), at(i + 1)}, 0),
			}[round%5/4]))
		}
		radius := []float64{0, 0.5, 0.01}[round%3]
		space := spaceOf(t, w, radius)
		for _, way := range []float64{-1, 1} {
			for _, degrees := range []float64{0, 0.5, 30, 80} {
				for _, steps := range []int{1, 10, 37} {
					p, by := at(-5*way).Add(out.Scale(radius+1e-6)), u.Scale(way).Sub(out.Scale(u.Len()*math.Tan(degrees*math.Pi/180)))
					for range steps {
						p = space.Slide(p, by.Scale(10/float64(steps)))
					}
					require.InDelta(t, 0, p.Dist(at(5*way).Add(out.Scale(radius))), 1e-3, "round %d, %v° in %d steps", round, degrees, steps)
				}
			}
		}
		for i := -5.0; i < 6; i++ {
			seam := at(i).Add(out.Scale(radius))
			from := seam.Add(out).Add(along.Scale(float64(rng.IntN(3) - 1)))
			hit, _ := space.Raycast(from, from.Lerp(seam, 2))
			require.InDelta(t, 0, hit.Normal.Dist(out), 0.01, "round %d", round)
		}
	}
}
