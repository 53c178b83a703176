package navmesh_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/testkit/workload"
	"github.com/gridless/gridless/navmesh"
)

// liveWorlds is smallWorlds with, by turns, nothing more, a bake, links, terrain, and both with rules.
// The slack that it passes on is the share by which a cost may be over the best.
func liveWorlds(t *testing.T, first, count int, try func(w *testworld.World, p *navmesh.Planner, rules *collider.Rules, slack float64)) {
	turn := 0
	smallWorlds(first, count, func(w *testworld.World, radius float64) {
		p, slack := build(t, w.Snapshot(), radius), 0.0
		var rules *collider.Rules
		if turn = (turn + 1) % 5; turn == 2 || turn == 4 {
			w.AddLinks(3, p.Space())
		}
		if turn >= 3 {
			w.AddRegions(4)
			slack = 0.01
		}
		if turn == 4 {
			rules = &collider.Rules{Forbid: []collider.Kind{testworld.Mud}, Costs: map[collider.Kind]float64{collider.Ground: 1.5}}
		}
		require.NoError(t, p.Sync(w.Snapshot()))
		if turn == 1 {
			require.NoError(t, p.Bake(t.Context(), navmesh.BakeConfig{}))
		}
		try(w, p, rules, slack)
	})
}

func TestTerrainLinksAndRulesAgainstTheOracle(t *testing.T) {
	liveWorlds(t, 7000, 5, func(w *testworld.World, p *navmesh.Planner, rules *collider.Rules, _ float64) {
		if p.Space().Radius() > 0 && w.Snapshot().HasRegions() {
			return // The oracle would take minutes over the curves.
		}
		judge := conformance.NewJudge(w.Snapshot(), p.Space().Radius(), rules, traits)
		for range 6 {
			q := gridless.Query{From: w.FreePoint(p.Space()), To: w.Point(), Rules: rules}
			if !math.IsInf(p.Space().CostAt(q.From, rules), 1) {
				assert.NoError(t, judge.Fault(q, find(t, p, q)), "%s, radius %g", w.Name, p.Space().Radius())
			}
		}
	})
}

func TestDistanceIsThePathsCost(t *testing.T) {
	liveWorlds(t, 100, 30, func(w *testworld.World, p *navmesh.Planner, rules *collider.Rules, _ float64) {
		for i := range 24 {
			q := gridless.Query{From: w.Point(), To: w.Point(), Rules: rules, Budget: i / 20 * 5}
			if i%3 == 0 {
				q.Target, _ = w.AnyCollider()
			}
			path := find(t, p, q)
			cost, status, err := p.Distance(q)
			require.NoError(t, err)
			require.Equal(t, path.Status, status)
			require.InDelta(t, path.Cost, cost, slackOf(w.Snapshot()), "%s, %+v", w.Name, q)
		}
	})
}

func TestFindNearestAgainstAskingForEach(t *testing.T) {
	liveWorlds(t, 200, 30, func(w *testworld.World, p *navmesh.Planner, rules *collider.Rules, slack float64) {
		for _, count := range []int{1, 3, 12, 70} {
			q, goals, best := gridless.Query{From: w.AnyPoint(), Rules: rules}, make([]navmesh.Goal, count), math.Inf(1)
			for i := range goals {
				goals[i].To = w.Point()
				if each := find(t, p, gridless.Query{From: q.From, To: goals[i].To, Rules: rules}); each.Status == gridless.Reached {
					best = min(best, each.Cost)
				}
			}
			var path gridless.Path
			index, err := p.FindNearest(&path, q, goals)
			require.NoError(t, err)
			require.Equal(t, !math.IsInf(best, 1), path.Status == gridless.Reached, "%s, from %v to %v", w.Name, q.From, goals)
			if path.Status == gridless.Reached {
				require.InDelta(t, best, path.Cost, slack*best+slackOf(w.Snapshot()), "%s, from %v to %v", w.Name, q.From, goals)
				require.Equal(t, goals[index].To, path.Goal)
				require.NoError(t, path.Check(p.Space(), rules), w.Name)
			}
		}
	})
}

func TestFindNearestBuilding(t *testing.T) {
	// The first is nearest as the crow flies, but behind a wall.
	w, ids := testworld.Yard(box(4, 5, 5, 6), box(0, 10, 2, 11), box(10, 0, 11, 1), box(3, 0, 3.5, 11))
	goals := []navmesh.Goal{{Target: ids[0]}, {Target: ids[1]}, {Target: ids[2]}}
	for _, p := range []*navmesh.Planner{build(t, w.Snapshot(), 0), bake(t, w.Snapshot(), 0, navmesh.BakeConfig{})} {
		var path gridless.Path
		index, err := p.FindNearest(&path, gridless.Query{From: geom.V(2.5, 5)}, goals)
		require.NoError(t, err)
		assert.Equal(t, 1, index)
		assert.InDelta(t, math.Hypot(0.5, 5), path.Length, 1e-5)

		index, err = p.FindNearest(&path, gridless.Query{From: geom.V(2.5, 5)}, []navmesh.Goal{goals[2], goals[0]})
		require.NoError(t, err)
		assert.Equal(t, 1, index)
		assert.InDelta(t, math.Hypot(0.5, 6)+0.5+math.Hypot(0.5, 5), path.Length, 1e-5)

		_, err = p.FindNearest(&path, gridless.Query{}, nil)
		assert.ErrorContains(t, err, "at least one goal")
		_, err = p.FindNearest(&path, gridless.Query{}, []navmesh.Goal{{}, {To: geom.V(math.NaN(), 0)}})
		assert.ErrorContains(t, err, "goal 1")
	}
}

func countCovering(polygons orb.MultiPolygon, p geom.Vec) (count int) {
	for _, polygon := range polygons {
		if planar.PolygonContains(polygon, p.Point()) {
			count++
		}
	}
	return count
}

func TestWithinAgainstAPathToEachPoint(t *testing.T) {
	liveWorlds(t, 300, 30, func(w *testworld.World, p *navmesh.Planner, rules *collider.Rules, slack float64) {
		for _, units := range []float64{1.5, 5, 11, math.Inf(1)} {
			from, limit := w.Point(), units*w.Unit()
			polygons, err := p.Within(from, limit, rules)
			require.NoError(t, err, w.Name)
			for range 60 {
				to := from.Lerp(w.AnyPoint(), min(1, units/5))
				if len(p.Space().AppendWalls(nil, geom.BoundsOf(to).Grow(slackOf(w.Snapshot())))) > 0 {
					continue // On the outline, rounding decides.
				}
				cost, status, err := p.Distance(gridless.Query{From: from, To: to, Rules: rules})
				require.NoError(t, err)
				if status != gridless.Reached || cost > limit*(1+slack+1e-5) {
					require.Zero(t, countCovering(polygons, to), "%s: from %v within %g, %v costs %g", w.Name, from, limit, to, cost)
				} else if cost < 0.99*limit {
					require.Equal(t, 1, countCovering(polygons, to), "%s: from %v within %g, %v costs %g", w.Name, from, limit, to, cost)
				}
			}
		}
	})
}

func TestWithinAgainstTheOracle(t *testing.T) {
	for seed := range uint64(5) {
		w := testworld.Small(seed)
		data, _ := testworld.Data(w.Snapshot(), 0, nil)
		p, slow, limit := build(t, w.Snapshot(), 0), oracle.New(data), 6*w.Unit()
		from := w.FreePoint(p.Space())
		polygons, err := p.Within(from, limit, nil)
		require.NoError(t, err)
		for range 40 {
			to := w.FreePoint(p.Space())
			if length, ok := slow.Shortest(oracle.Point(from), oracle.Point(to)); !ok || length > limit || length < 0.99*limit {
				assert.Equal(t, ok && length < limit, countCovering(polygons, to) == 1, "%s: from %v to %v is %g", w.Name, from, to, length)
			}
		}
	}
}

// Tiles make many pieces coincide, and many meet at one point.
func TestWithinOnTiles(t *testing.T) {
	for seed := range uint64(2 * *soak) {
		c := workload.Game{Kind: [2]string{"board", "steep"}[seed%2], Size: 16}.New(t, seed)
		p, rng := withSlack(t, c.Snapshot(), 0), rand.New(rand.NewPCG(seed, 1))
		from, limit := geom.V(8, 8+float64(seed%3)/2), float64(5+seed%7)
		polygons, err := p.Within(from, limit, nil)
		require.NoError(t, err)
		for range 150 {
			to := geom.V(rng.Float64(), rng.Float64()).Scale(16)
			if len(p.Space().AppendWalls(nil, geom.BoundsOf(to).Grow(slackOf(c.Snapshot())))) > 0 {
				continue // On the outline, rounding decides.
			}
			cost, status, err := p.Distance(gridless.Query{From: from, To: to})
			require.NoError(t, err)
			if status != gridless.Reached || cost > 1.01*limit {
				require.Zero(t, countCovering(polygons, to), "seed %d: %v costs %g", seed, to, cost)
			} else if cost < 0.99*limit {
				require.Equal(t, 1, countCovering(polygons, to), "seed %d: %v costs %g", seed, to, cost)
			}
		}
	}
}

func TestWithinIsADiscWithHolesAndIslands(t *testing.T) {
	w, _ := testworld.Yard(box(6.5, 5.9, 6.7, 6.1))
	_, err := w.AddLink(collider.Link{From: geom.V(6, 5), To: geom.V(1.5, 1.5), Cost: 1})
	require.NoError(t, err)
	p := build(t, w.Snapshot(), 0)
	polygons, err := p.Within(geom.V(6, 6), 3, nil)
	require.NoError(t, err)
	require.Len(t, polygons, 2)
	require.Len(t, polygons[0], 2)
	assert.Len(t, polygons[0][1], 5)
	assert.InEpsilon(t, 9*math.Pi-0.04, planar.Area(polygons[0]), 0.005)
	assert.InEpsilon(t, math.Pi, planar.Area(polygons[1]), 0.001)

	polygons, err = p.Within(geom.V(6, 6), 0, nil)
	assert.NoError(t, err)
	assert.Empty(t, polygons)
	for _, limit := range []float64{-1, math.NaN()} {
		_, err = p.Within(geom.V(6, 6), limit, nil)
		assert.ErrorContains(t, err, "limit")
	}
}
