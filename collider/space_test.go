package collider_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func TestWalkableAndNearestAgainstTheOracle(t *testing.T) {
	trials(t, 0, 7, func(t *testing.T, tr *trial) {
		for range 100 {
			p := tr.Point()
			near, ok := tr.space.Nearest(p)
			require.True(t, ok)
			require.True(t, tr.space.Walkable(near), "%v, the nearest to %v", near, p)
			require.True(t, tr.tight.Walkable(oracle.Point(near)), "%v, the nearest to %v", near, p)
			require.Equal(t, tr.space.Walkable(p), near == p, "%v", p)
			want, _ := tr.wide.NearestWalkable(oracle.Point(p))
			require.LessOrEqual(t, near.Dist(p), geom.Vec(want).Dist(p)+tr.slack, "%v, the nearest to %v", near, p)
		}
	})
}

func TestCheckAgainstTheOracle(t *testing.T) {
	trials(t, 100, 7, func(t *testing.T, tr *trial) {
		for range 150 {
			a := tr.openPoint()
			points := []geom.Vec{a, a.Lerp(tr.AnyPoint(), 0.4), a.Lerp(tr.AnyPoint(), 0.4)}
			if err := tr.space.Check(points); err == nil {
				require.NoError(t, tr.tight.Check(walk(points...)), "%v", points)
				require.True(t, tr.space.Clear(points[0], points[1]))
			} else {
				require.ErrorIs(t, err, collider.ErrBlocked)
				require.Error(t, tr.wide.Check(walk(points...)), "%v", points)
			}
		}
	})
}

func TestContacts(t *testing.T) {
	fence := collider.Wall(line(6, 2, 6, 10), 0)
	for name, c := range map[string]struct {
		shapes []collider.Shape
		walk   []geom.Vec
		clear  bool
	}{
		"along an outline":         {[]collider.Shape{box(2, 2, 4, 4)}, line(1, 2, 4, 2, 4, 5), true},
		"along the bounds":         {nil, line(0, 0, 12, 0, 12, 12), true},
		"out of bounds":            {nil, line(1, 1, -0.01, 1), false},
		"along a shared edge":      {[]collider.Shape{box(2, 2, 4, 4), box(4, 2, 6, 4)}, line(4, 1, 4, 5), false},
		"through a point contact":  {[]collider.Shape{box(2, 2, 4, 4), box(4, 4, 6, 6)}, line(5, 3, 3, 5), false},
		"stopping on the contact":  {[]collider.Shape{box(2, 2, 4, 4), box(4, 4, 6, 6)}, line(5, 3, 4, 4, 3, 5), false},
		"a gap that is closed":     {[]collider.Shape{box(2, 2, 4, 4), box(4+1e-8, 2, 6, 4)}, line(4+5e-9, 1, 4+5e-9, 5), false},
		"a gap that is open":       {[]collider.Shape{box(2, 2, 4, 4), box(4+2e-4, 2, 6, 4)}, line(4+1e-4, 1, 4+1e-4, 5), true},
		"across a thin wall":       {[]collider.Shape{fence}, line(5, 5, 7, 5), false},
		"stopping on it":           {[]collider.Shape{fence}, line(5, 5, 6, 5, 7, 5), false},
		"along it, then across":    {[]collider.Shape{fence}, line(5, 5, 6, 5, 6, 7, 7, 7), false},
		"along it, then back":      {[]collider.Shape{fence}, line(5, 5, 6, 5, 6, 7, 5, 7), true},
		"round its end":            {[]collider.Shape{fence}, line(5, 5, 6, 2, 7, 5), true},
		"in a closed wall":         {[]collider.Shape{collider.Wall(line(2, 2, 8, 2, 8, 8, 2, 2), 0)}, line(6, 3, 7, 4), true},
		"in a hole":                {[]collider.Shape{collider.Polygon(line(1, 1, 9, 1, 9, 9, 1, 9), line(3, 3, 7, 3, 7, 7, 3, 7))}, line(3, 3, 7, 7), true},
		"a ring that winds twice":  {[]collider.Shape{collider.Polygon(line(2, 2, 8, 2, 8, 8, 2, 8, 2, 2, 8, 2, 8, 8, 2, 8))}, line(4, 4, 5, 5), false},
		"a bow tie's waist":        {[]collider.Shape{collider.Polygon(line(2, 2, 8, 8, 8, 2, 2, 8))}, line(5, 3, 5, 7), false},
		"a polygon with no area":   {[]collider.Shape{collider.Polygon(line(6, 2, 6, 6, 6, 10))}, line(5, 5, 7, 5), false},
		"a wall against the bound": {[]collider.Shape{collider.Wall(line(6, 0, 6, 5), 0)}, line(5, 0, 7, 0), false},
	} {
		w, _ := testworld.Yard(c.shapes...)
		assert.Equal(t, c.clear, spaceOf(t, w, 0).Check(c.walk) == nil, name)
	}
}

func TestFloorsJoinAtEdgesAndNotAtPoints(t *testing.T) {
	w, _ := testworld.Yard()
	require.NoError(t, w.SetFloor(box(0, 0, 4, 4), box(4, 0, 8, 4), box(8, 4, 12, 8)))
	assert.True(t, spaceOf(t, w, 1).Clear(geom.V(1, 2), geom.V(7, 2)))
	assert.False(t, spaceOf(t, w, 1).Walkable(geom.V(2, 3.5)))
	assert.False(t, spaceOf(t, w, 0).Connected(geom.V(7, 3), geom.V(9, 5)))
	assert.True(t, access.OnThinWall(spaceOf(t, w, 0), geom.V(8, 4)))
}

func TestCurvesAreAtMostTwoPercentLarger(t *testing.T) {
	w, _ := testworld.Yard(collider.Circle(geom.V(6, 6), 2))
	for _, radius := range []float64{0, 0.001, 1.5} {
		space := spaceOf(t, w, radius)
		for degrees := 0.0; degrees < 360; degrees += 0.5 {
			out := geom.V(2+radius, 0).Turn(degrees)
			require.False(t, space.Walkable(geom.V(6, 6).Add(out.Scale(0.9999))))
			require.True(t, space.Walkable(geom.V(6, 6).Add(out.Scale(1.02))))
		}
	}
}

func TestGapAndCollidersAtAgainstTheOracle(t *testing.T) {
	trials(t, 200, 4, func(t *testing.T, tr *trial) {
		for range 20 {
			p := tr.openPoint()
			assert.Empty(t, tr.Snapshot().CollidersAt(p))
			for i, id := range tr.ids {
				// Only what is within the bounds counts.
				if shape, _ := tr.Snapshot().Collider(id); shape.Bounds().Grow(tr.Unit()).Union(tr.Snapshot().Bounds()) == tr.Snapshot().Bounds() {
					require.InDelta(t, tr.tight.Gap(oracle.Point(p), i)-tr.space.Radius(), tr.space.Gap(p, id), tr.swell+tr.slack)
				}
			}
		}
	})
	w, ids := testworld.Yard(box(1, 1, 5, 5), box(8, 8, 9, 9), collider.Circle(geom.V(5, 5), 1))
	assert.Equal(t, []collider.ID{ids[0], ids[2]}, w.Snapshot().CollidersAt(geom.V(4.8, 4.8)))
}

func TestCostAgainstTheOracle(t *testing.T) {
	rules := &collider.Rules{Costs: map[collider.Kind]float64{testworld.Road: 2, collider.Ground: 0.7}}
	for seed := range uint64(4 * *soak) {
		w := testworld.Small(300 + seed)
		w.AddRegions(6)
		space := spaceOf(t, w.World, 0)
		for _, rules := range []*collider.Rules{nil, rules} {
			data, _ := testworld.Data(w.Snapshot(), 0, rules)
			slow := oracle.New(data)
			for range 60 {
				if a, b := w.AnyPoint(), w.AnyPoint(); space.Clear(a, b) {
					require.InEpsilon(t, slow.Cost(walk(a, b)), space.Cost(a, b, rules), 1e-3, "%s, from %v to %v", w.Name, a, b)
					require.GreaterOrEqual(t, space.CostAt(a, rules), access.LeastCost(space, rules))
				}
			}
		}
	}
}

func TestLaterRegionsAndCheaperSidesCount(t *testing.T) {
	w, _ := testworld.Yard()
	for _, region := range []collider.Region{{Shape: box(2, 2, 10, 6), Cost: 5, Kind: "mud"}, {Shape: box(4, 2, 6, 6), Cost: 3}} {
		_, err := w.AddRegion(region)
		require.NoError(t, err)
	}
	space := spaceOf(t, w, 0)
	assert.InDelta(t, 1+10+6, space.Cost(geom.V(1, 4), geom.V(6, 4), nil), 1e-4)
	assert.InDelta(t, 8, space.Cost(geom.V(2, 2), geom.V(10, 2), nil), 1e-4)
	assert.InDelta(t, 6, space.Cost(geom.V(4, 3), geom.V(4, 5), nil), 1e-4)
	assert.Equal(t, math.Inf(1), space.CostAt(geom.V(3, 3), &collider.Rules{Forbid: []collider.Kind{"mud"}}))
	assert.Equal(t, math.Inf(1), space.CostAt(geom.V(1, 1), &collider.Rules{Only: []collider.Kind{"mud"}}))
}

func TestWallsidesLeadRoundTheOutline(t *testing.T) {
	w, _ := testworld.Yard(box(2, 2, 4, 4), box(4, 2, 6, 4))
	space := spaceOf(t, w, 0)
	assert.Len(t, space.Outlines(), 2)
	walls := space.AppendWalls(nil, geom.R(1, 1, 7, 5))
	length := 0.0
	for _, wall := range walls {
		side := wall.Segment()
		assert.Equal(t, side.B, wall.Next().Segment().A)
		assert.Equal(t, wall, wall.Next().Prev())
		assert.True(t, space.Walkable(side.A.Lerp(side.B, 0.5).Add(side.B.Sub(side.A).Unit().Perp())))
		length += side.Len()
	}
	assert.InDelta(t, 12, length, 1e-4)
	assert.Zero(t, collider.Wallside{}.Next().Prev().Segment())
}

func TestPointsThatAreNotFiniteAreBlocked(t *testing.T) {
	w, ids := testworld.Yard(box(2, 2, 4, 4))
	_, err := w.AddRegion(collider.Region{Shape: box(5, 5, 8, 8), Cost: 2})
	require.NoError(t, err)
	space, open := spaceOf(t, w, 0.1), geom.V(1, 1)
	for _, bad := range []geom.Vec{geom.V(math.NaN(), 1), geom.V(1, math.Inf(1)), geom.V(math.Inf(-1), math.NaN())} {
		_, found := space.Nearest(bad)
		_, foundConnected := space.NearestConnected(open, bad)
		_, hit := space.Raycast(open, bad)
		assert.False(t, found || foundConnected || !hit || space.Walkable(bad) || space.Clear(open, bad) || space.Reachable(open, bad), "%v", bad)
		assert.ErrorIs(t, space.Check([]geom.Vec{open, bad}), collider.ErrBlocked)
		assert.Equal(t, open, space.Slide(open, bad))
		assert.Equal(t, math.Inf(1), space.Gap(bad, ids[0]))
		assert.Equal(t, math.Inf(1), space.CostAt(bad, nil))
		assert.Empty(t, w.Snapshot().CollidersAt(bad))
	}
}

func TestAWalkToAFarPointIsPricedByItsLength(t *testing.T) {
	w, _ := testworld.Yard()
	must(w.AddRegion(collider.Region{Shape: box(5, 5, 8, 8), Cost: 2}))
	space, near := spaceOf(t, w, 0), geom.V(6, 6)
	for _, far := range line(1e6, 6, -1e12, 3, 1e100, -1e100) {
		assert.InEpsilon(t, near.Dist(far), space.Cost(near, far, nil), 1e-5)
		for _, crossing := range space.AppendCrossings(nil, []geom.Vec{near, far}, nil) {
			requireAt(t, geom.V(8, 6), crossing.Leave)
		}
	}
}

// At some of these gaps the corner's skin meets the border's in a single lattice
// point, which then belongs to the ground on both sides.
func TestWalksAlongAWallReachACornerThatTouchesTheBorder(t *testing.T) {
	for hair := range 26 {
		corner := geom.V(10, float64(hair)*1e-8)
		w := collider.NewWorld(geom.R(0, 0, 12, 12))
		must(w.Add(collider.Polygon([]geom.Vec{geom.V(14, 2.999999), corner, geom.V(0, 14), geom.V(9.5, 10.5)})))
		space := spaceOf(t, w, 5e-8)
		from, _ := space.NearestConnected(geom.V(11.5, 0.5), geom.V(13.5, 1.5))
		end, _ := space.NearestConnected(from, geom.V(2, -1))
		require.InDelta(t, 0, end.Dist(corner), 1e-5)
		require.NoError(t, space.Check([]geom.Vec{from, end, from}), "corner at %v", corner)
	}
}

func TestAPointWhereTwoSkinsMeetBelongsToBothSides(t *testing.T) {
	for hair := range 40 {
		gap := float64(hair) * 1e-8
		w, _ := testworld.Yard(box(0, 0, 6, 6), box(6+gap, 6+gap, 12, 12))
		space, p := spaceOf(t, w, 0), geom.V(6+gap/2, 6+gap/2)
		assert.True(t, space.Connected(p, geom.V(9, 3)) && space.Connected(p, geom.V(3, 9)), "at a gap of %g", gap)
		assert.True(t, space.Clear(p, geom.V(9, 3)) && space.Clear(p, geom.V(3, 9)), "at a gap of %g", gap)
	}
}
