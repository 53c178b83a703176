package navmesh_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

// These tests count work, in a town whose streets cross at the multiples of 4.

func crossroads(w *testworld.World) geom.Vec {
	at := w.AnyPoint().Scale(0.25)
	return geom.V(float64(int(at.X)), float64(int(at.Y))).Scale(4)
}

func work(t *testing.T, p *navmesh.Planner, w *testworld.World, queries []gridless.Query) (expanded int) {
	require.NoError(t, p.Sync(w.Snapshot()))
	for _, q := range queries {
		expanded += find(t, p, q).Expanded
	}
	return expanded
}

func plainTown(t *testing.T) (w *testworld.World, p *navmesh.Planner, queries []gridless.Query, expanded int) {
	w = testworld.Town(900, 1)
	for range 30 {
		queries = append(queries, gridless.Query{From: crossroads(w), To: crossroads(w)})
	}
	p = build(t, w.Snapshot(), townRadius)
	return w, p, queries, work(t, p, w, queries)
}

func TestLinksAndACheapTileAddLittleWork(t *testing.T) {
	w, p, queries, plain := plainTown(t)
	for i := range 110 {
		link := collider.Link{From: crossroads(w), To: crossroads(w), Cost: 2}
		if i < 100 {
			link.To, link.Cost = link.From.Add(geom.V(0.2, 0.1)), 0
		} else if i == 100 {
			assert.Less(t, work(t, p, w, queries), plain*3/2, "with doors")
			tile, err := w.AddRegion(collider.Region{Shape: box(0, 0, 0.5, 0.5), Cost: 0.05})
			require.NoError(t, err)
			assert.Less(t, work(t, p, w, queries), plain*2, "with a cheap tile")
			require.NoError(t, w.Remove(tile))
		}
		_, err := w.AddLink(link)
		require.NoError(t, err)
	}
	assert.Less(t, work(t, p, w, queries), plain*3/2, "with teleporters")
}

// Every vertex along a street of tiles is a root, and their windows tie.
func TestStreetsOfTilesPileUpNoWindows(t *testing.T) {
	w := collider.NewWorld(geom.R(0, 0, 90, 5))
	for x := range 90 {
		_, err := w.AddRegion(collider.Region{Shape: box(float64(x), 2, float64(x+1), 3), Cost: 0.5})
		require.NoError(t, err)
	}
	p := build(t, w.Snapshot(), 0)
	expanded := func(x float64) int {
		return find(t, p, gridless.Query{From: geom.V(0.5, 0.5), To: geom.V(x, 4.5)}).Expanded
	}
	assert.Less(t, expanded(88), 5*expanded(22))
}

func TestGoalSealedByRulesFloodsNothing(t *testing.T) {
	ring := func(inner, outer float64) collider.Shape {
		a, b := geom.BoundsOf(geom.V(60, 60)).Grow(outer).Corners(), geom.BoundsOf(geom.V(60, 60)).Grow(inner).Corners()
		return collider.Polygon(a[:], b[:])
	}
	rules := &collider.Rules{Forbid: []collider.Kind{"barred"}}
	for _, half := range []float64{0.5, 12} {
		for _, moat := range []bool{true, false} {
			w := testworld.Town(900, 1)
			_, err := w.AddRegion(collider.Region{Shape: ring(half-0.2, half), Cost: 1, Kind: "barred"})
			if !moat {
				w = testworld.Town(900, 1)
				_, _ = w.Add(ring(half-0.2, half))
				_, err = w.AddLink(collider.Link{From: geom.V(44, 60), To: geom.V(60, 60), Kind: "barred"})
			}
			require.NoError(t, err)
			p := build(t, w.Snapshot(), 0)
			inside := find(t, p, gridless.Query{From: geom.V(20, 32), To: geom.V(60, 60), Rules: rules})
			end := inside.Points[len(inside.Points)-1]
			assert.Equal(t, gridless.Nearest, inside.Status)
			assert.InDelta(t, half, end.Dist(geom.V(60, 60)), 1e-4)
			assert.Less(t, inside.Expanded, find(t, p, gridless.Query{From: geom.V(20, 32), To: end, Rules: rules}).Expanded+300)
		}
	}
}

func TestNearestOfEveryBuildingResolvesFew(t *testing.T) {
	w, p, _, plain := plainTown(t)
	var goals []navmesh.Goal
	for id := range w.Snapshot().Colliders() {
		goals = append(goals, navmesh.Goal{Target: id})
	}
	for _, cheap := range []bool{false, true} {
		if cheap {
			_, err := w.AddRegion(collider.Region{Shape: box(0, 0, 0.5, 0.5), Cost: 0.001})
			require.NoError(t, err)
			require.NoError(t, p.Sync(w.Snapshot()))
		}
		var path gridless.Path
		index, err := p.FindNearest(&path, gridless.Query{From: geom.V(60, 60)}, goals)
		require.NoError(t, err)
		assert.Zero(t, p.Space().Gap(path.Points[len(path.Points)-1], goals[index].Target))
		assert.Less(t, path.Expanded, plain/30)
	}
}

func TestBudgetedPathToACutOffGoalStillHeadsForIt(t *testing.T) {
	w := testworld.Town(900, 1)
	_, err := w.Add(box(59, -1, 61, 121))
	require.NoError(t, err)
	path := find(t, build(t, w.Snapshot(), 0), gridless.Query{From: geom.V(8, 60), To: geom.V(112, 60), Budget: 50})
	assert.Equal(t, gridless.OutOfBudget, path.Status)
	assert.Greater(t, path.Points[len(path.Points)-1].X, 16.0)
}

func TestChainOfOneWayLinksBetweenIslands(t *testing.T) {
	const rooms = 300
	w := collider.NewWorld(geom.R(0, 0, rooms, 1))
	for x := 1.0; x < rooms; x++ {
		_, err := w.Add(collider.Wall([]geom.Vec{geom.V(x, -1), geom.V(x, 2)}, 0))
		require.NoError(t, err)
		_, err = w.AddLink(collider.Link{From: geom.V(x-0.25, 0.5), To: geom.V(x+0.25, 0.5), OneWay: true})
		require.NoError(t, err)
	}
	for _, p := range []*navmesh.Planner{build(t, w.Snapshot(), 0), quick(t, w.Snapshot(), 0)} {
		there := find(t, p, gridless.Query{From: geom.V(0.5, 0.5), To: geom.V(rooms-0.5, 0.5)})
		assert.Len(t, there.Jumps, rooms-1)
		assert.InDelta(t, rooms-1, there.Cost, 1e-3)
		assert.Less(t, there.Expanded, 5*rooms)
		back := find(t, p, gridless.Query{From: geom.V(rooms-0.5, 0.5), To: geom.V(0.5, 0.5)})
		assert.Equal(t, gridless.Nearest, back.Status)
		assert.Less(t, back.Expanded, 10)
	}
}

// A city builder starts from nothing, so the overlay must follow the town as it grows.
func TestOverlayGrowsWithATown(t *testing.T) {
	town := testworld.Town(1000, 1)
	w := collider.NewWorld(town.Snapshot().Bounds().Grow(500))
	p, count := quick(t, w.Snapshot(), townRadius), 0
	for _, shape := range town.Snapshot().Colliders() {
		_, err := w.Add(shape)
		require.NoError(t, err)
		if count++; count%40 == 0 {
			require.NoError(t, p.Sync(w.Snapshot()))
		}
	}
	require.NoError(t, p.Validate())
	exact, spent, plain := build(t, w.Snapshot(), townRadius), 0, 0
	for range 40 {
		q := gridless.Query{From: crossroads(town), To: crossroads(town).Scale(1.5)}
		got, want := find(t, p, q), find(t, exact, q)
		require.LessOrEqual(t, got.Cost, want.Cost*(1+slack))
		spent, plain = spent+got.Expanded, plain+want.Expanded
	}
	assert.Less(t, spent, plain)
}
