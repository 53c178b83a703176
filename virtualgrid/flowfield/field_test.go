package flowfield

import (
	"flag"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

func TestConformance(t *testing.T) {
	conformance.Run(t, func(s *collider.Snapshot, radius float64) (*Planner, error) {
		return New(s, Config{Spacing: conformance.Spacing(s), Radius: radius})
	}, conformance.Traits{Grid: true, Weighs: true, Worlds: 4 * *soak})
}

func field(t testing.TB, s *collider.Snapshot, c Config, goals Goals) *Field {
	t.Helper()
	p, err := New(s, c)
	require.NoError(t, err)
	f, err := p.NewField(goals)
	require.NoError(t, err)
	return f
}

func toPoints(points ...geom.Vec) Goals { return Goals{Points: points} }

// yard is a world of 40 × 40 with boxes.
func yard(t *testing.T, boxes ...geom.Rect) (w *collider.World, ids []collider.ID) {
	t.Helper()
	w = collider.NewWorld(geom.R(0, 0, 40, 40))
	for _, box := range boxes {
		id, err := w.Add(collider.Box(box))
		require.NoError(t, err)
		ids = append(ids, id)
	}
	return w, ids
}

func pave(t *testing.T, w *collider.World, area geom.Rect, cost float64, kind collider.Kind) {
	t.Helper()
	_, err := w.AddRegion(collider.Region{Shape: collider.Box(area), Cost: cost, Kind: kind})
	require.NoError(t, err)
}

// mixedGoals gives a world terrain, goals and rules of a sort that the seed picks.
func mixedGoals(w *testworld.World, seed uint64) Goals {
	goals := toPoints(w.Point())
	if target, ok := w.AnyCollider(); ok && seed%4 == 1 {
		goals.Targets = []collider.ID{target}
	}
	if seed%3 == 1 {
		w.AddRegions(4)
		goals.Points = append(goals.Points, w.AnyPoint())
		goals.Rules = []*collider.Rules{nil, {Forbid: []collider.Kind{testworld.Mud}}, {Costs: map[collider.Kind]float64{testworld.Mud: 300}}}[seed/3%3]
	}
	return goals
}

func TestOpenGroundFlowsStraight(t *testing.T) {
	w, _ := yard(t)
	goal := geom.V(13.3, 27.1)
	f := field(t, w.Snapshot(), Config{Spacing: 0.25}, toPoints(goal))
	for degrees := 0.0; degrees < 360; degrees += 7 {
		for _, dist := range []float64{0.1, 0.9, 3, 12} {
			inward := geom.V(1, 0).Turn(degrees)
			at := goal.Sub(inward.Scale(dist))
			direction, ok := f.Direction(at)
			require.True(t, ok)
			assert.InDelta(t, 1, direction.Len(), 1e-9)
			assert.InDelta(t, 0, direction.Dist(inward), 0.06+0.5*0.25/dist, "%g° at %g", degrees, dist)
			assert.InDelta(t, dist, f.Cost(at), f.flow.Spacing/3)
		}
	}
	direction, ok := f.Direction(goal)
	assert.True(t, ok)
	assert.Zero(t, direction)
}

func TestCostsRefract(t *testing.T) {
	w, _ := yard(t)
	pave(t, w, geom.R(20, 0, 40, 40), 3, "mud")
	from, goal := geom.V(35, 35), geom.V(5, 5)
	best := math.Inf(1)
	for y := 5.0; y < 35; y += 0.01 {
		best = min(best, 3*from.Dist(geom.V(20, y))+goal.Dist(geom.V(20, y)))
	}
	f := field(t, w.Snapshot(), Config{Spacing: 0.25}, toPoints(goal))
	assert.InEpsilon(t, best, f.Cost(from), 0.005)
	var path gridless.Path
	require.NoError(t, f.FindPath(&path, from))
	assert.InEpsilon(t, best, path.Cost, 0.005)
}

// The field is right if no node's time can be bettered from its neighbours, and
// each comes from them or from a seed.
func TestEveryTimeIsTheBestOfItsNeighbours(t *testing.T) {
	for seed := range uint64(36) {
		w := testworld.Small(seed)
		goals := mixedGoals(w, seed)
		flow := &field(t, w.Snapshot(), Config{Spacing: 0.27 * w.Unit()}, goals).flow
		for n := range flow.OpenNodes {
			want := flow.bestWay(n, 0xff).time
			if seeds := flow.seedsFrom(n); len(seeds) > 0 && seeds[0].node == n {
				want = min(want, seeds[0].time)
			}
			if flow.times[n] != want {
				t.Fatalf("%s: the time at %v is %g, not %g", w.Name, flow.Position(n), flow.times[n], want)
			}
		}
	}
}

func TestRepairEqualsAFreshField(t *testing.T) {
	for seed := range uint64(5 * *soak) {
		w := testworld.Small(seed)
		c := Config{Spacing: 0.17 * w.Unit(), Radius: float64(seed%2) * 0.1 * w.Unit()}
		if seed%2 == 0 {
			w, c.Spacing = testworld.Town(36, seed), 0.25
		}
		f := field(t, w.Snapshot(), c, mixedGoals(w, seed))
		for round := range 16 {
			for range 1 + round%2 {
				if round < 8 {
					w.Change()
				} else {
					w.Stir()
				}
				require.NoError(t, f.planner.Sync(w.Snapshot()))
			}
			if round%7 == 6 {
				w.AddRegions(1)
				require.NoError(t, f.planner.Sync(w.Snapshot()))
			}
			f.Repair()
			fresh := &Field{goals: f.goals}
			g, err := grid.New(w.Snapshot(), grid.Config{Spacing: c.Spacing, Radius: c.Radius, Terrain: true, NearWalls: true})
			require.NoError(t, err)
			fresh.spreadAnew(g)
			for n, want := range fresh.flow.times {
				if got := f.flow.times[n]; got != want {
					t.Fatalf("%s, round %d: the time at %v is %g, not %g", w.Name, round, g.Position(grid.Node(n)), got, want)
				}
			}
			require.True(t, slices.Equal(fresh.headings, f.headings), "%s, round %d", w.Name, round)
			at := w.AnyPoint()
			want, _ := fresh.Direction(at)
			got, _ := f.Direction(at)
			require.Equal(t, want, got, "%s, round %d", w.Name, round)
		}
	}
}

func TestRepairIsLocal(t *testing.T) {
	w, _ := yard(t)
	f := field(t, w.Snapshot(), Config{Spacing: 0.1}, toPoints(geom.V(2, 2)))
	behind := geom.V(35, 35)
	before, whole := f.Cost(behind), f.flow.expanded
	tower, err := w.Add(collider.Box(geom.R(31, 31, 34, 34)))
	require.NoError(t, err)
	require.NoError(t, f.planner.Sync(w.Snapshot()))
	assert.Equal(t, before, f.Cost(behind), "a field keeps its version")
	f.Repair()
	corner := geom.V(31, 34)
	assert.InDelta(t, behind.Dist(corner)+corner.Dist(geom.V(2, 2)), f.Cost(behind), f.flow.Spacing)

	require.NoError(t, w.Remove(tower))
	require.NoError(t, f.planner.Sync(w.Snapshot()))
	f.Repair()
	assert.Equal(t, before, f.Cost(behind))
	assert.Less(t, f.flow.expanded-whole, whole/4)
}

func TestEveryWalkerArrivesWithoutTouchingAWall(t *testing.T) {
	walks := 0
	for seed := range uint64(63) {
		w := testworld.Small(seed)
		goals := mixedGoals(w, seed)
		spacing := w.Unit() * []float64{0.2, 0.37, 2.0 / 3, 0.5}[seed%4]
		f := field(t, w.Snapshot(), Config{Spacing: spacing, Radius: float64(seed%5/4) * 0.2 * w.Unit()}, goals)
		for range 20 {
			from := w.FreePoint(f.Space())
			cost, path := f.Cost(from), gridless.Path{}
			require.NoError(t, f.FindPath(&path, from))
			if len(path.Points) > 0 && path.Points[0] != from {
				require.True(t, math.IsInf(f.Space().CostAt(from, goals.Rules), 1), "only a forbidden start is moved to the bank")
				from = path.Points[0]
				cost = f.Cost(from)
			}
			if require.Equal(t, math.IsInf(cost, 1), path.Status == gridless.Failed); path.Status == gridless.Failed {
				continue
			}
			walks++
			require.NoError(t, path.Check(f.Space(), goals.Rules), "%s from %v", w.Name, from)
			track, spent := []geom.Vec{from}, 0.0
			for at := from; ; {
				next, ok := f.Next(at)
				require.True(t, ok, "%s: from %v, lost at %v", w.Name, from, at)
				if next == at {
					break
				}
				// Stopping part of the way tries the places between the nodes.
				if dist := next.Dist(at); dist > 0.3*spacing {
					next = at.Lerp(next, 0.3*spacing/dist)
				}
				at, track, spent = next, append(track, next), spent+f.Space().Cost(at, next, goals.Rules)
				require.Less(t, len(track), 5000, "%s: from %v, circling at %v", w.Name, from, at)
			}
			require.NoError(t, f.Space().Check(track), "%s from %v", w.Name, from)
			require.False(t, math.IsInf(spent, 1), "%s from %v", w.Name, from)
			if !w.Snapshot().HasRegions() {
				require.LessOrEqual(t, spent, 1.05*cost+spacing, "%s from %v", w.Name, from)
				require.LessOrEqual(t, path.Cost, 1.05*cost+spacing, "%s from %v", w.Name, from)
			}
			_, arrived := f.Advance(from, math.Inf(1))
			require.True(t, arrived, "%s from %v", w.Name, from)
		}
	}
	assert.Greater(t, walks, 600)
}

func TestManyGoalsAreNearestByWalking(t *testing.T) {
	w, ids := yard(t, geom.R(19, 0, 20, 38), geom.R(2, 20, 6, 24))
	f := field(t, w.Snapshot(), Config{Spacing: 0.5}, Goals{Points: []geom.Vec{geom.V(21, 2)}, Targets: ids[1:]})
	var path gridless.Path
	require.NoError(t, f.FindPath(&path, geom.V(18, 2)))
	assert.Equal(t, gridless.Reached, path.Status)
	assert.Equal(t, geom.V(4, 22), path.Goal)
	assert.InDelta(t, geom.V(12, 18).Len(), path.Length, 0.1)

	require.NoError(t, w.Remove(ids[1]))
	require.NoError(t, f.planner.Sync(w.Snapshot()))
	f.Repair()
	at, arrived := f.Advance(geom.V(18, 2), 100)
	assert.True(t, arrived)
	assert.Equal(t, geom.V(21, 2), at)
}

func TestPlacesWithoutAWay(t *testing.T) {
	w, _ := yard(t, geom.R(19, 0, 22, 40))
	f := field(t, w.Snapshot(), Config{Spacing: 0.5}, toPoints(geom.V(19.5, 7)))
	var path gridless.Path
	require.NoError(t, f.FindPath(&path, geom.V(3, 7)))
	assert.Equal(t, gridless.Nearest, path.Status)
	assert.InDelta(t, 16, path.Length, 1e-3)
	for _, at := range []geom.Vec{geom.V(30, 7), geom.V(19.2, 30), geom.V(-1, 3), geom.V(1e300, 0), geom.V(math.NaN(), 1)} {
		direction, ok := f.Direction(at)
		assert.False(t, ok, "%v", at)
		assert.Zero(t, direction, "%v", at)
		assert.Equal(t, math.Inf(1), f.Cost(at), "%v", at)
	}
}

func TestRulesThatBarTheWay(t *testing.T) {
	w, _ := yard(t)
	pave(t, w, geom.R(18, 0, 22, 40), 1, "river")
	p, err := New(w.Snapshot(), Config{Spacing: 0.5})
	require.NoError(t, err)
	var path gridless.Path
	q := gridless.Query{From: geom.V(2, 2), To: geom.V(30, 20.25), Rules: &collider.Rules{Forbid: []collider.Kind{"river"}}}
	require.NoError(t, p.FindPath(&path, q))
	assert.Equal(t, gridless.Nearest, path.Status)
	assert.Equal(t, []geom.Vec{q.From, geom.V(17.75, 20.25)}, path.Points)
}

func TestCostsFarApartStillLeadHome(t *testing.T) {
	for _, cost := range []float64{1e-200, 1e-9, 1e9, 1e30, 1e100} {
		w, _ := yard(t, geom.R(8, 5, 10, 40))
		pave(t, w, geom.R(18, 0, 22, 40), cost, "strange")
		f := field(t, w.Snapshot(), Config{Spacing: 1}, toPoints(geom.V(38, 20)))
		var path gridless.Path
		require.NoError(t, f.FindPath(&path, geom.V(2, 30)))
		assert.Equal(t, gridless.Reached, path.Status, "cost %g", cost)
		assert.NoError(t, f.Space().Check(path.Points), "cost %g", cost)
	}
}

func TestBadGoalsLeaveTheFieldAsItWas(t *testing.T) {
	w, _ := yard(t)
	f := field(t, w.Snapshot(), Config{Spacing: 1}, toPoints(geom.V(5, 5)))
	before := f.Inspect()
	for want, goals := range map[string]Goals{
		"needs a goal":             {},
		"goal point 1 is (NaN, 0)": toPoints(geom.V(1, 1), geom.V(math.NaN(), 0)),
		"target 0":                 {Targets: make([]collider.ID, 1)},
		"mud":                      {Points: make([]geom.Vec, 1), Rules: &collider.Rules{Costs: map[collider.Kind]float64{"mud": -1}}},
	} {
		assert.ErrorContains(t, f.Aim(goals), want)
	}
	assert.Equal(t, before, f.Inspect())
}

func TestWarmFieldAllocatesNothing(t *testing.T) {
	w := testworld.Town(25, 1)
	goals := toPoints(geom.V(19.9, 19.9))
	f := field(t, w.Snapshot(), Config{Spacing: 0.25}, goals)
	var path gridless.Path
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		runtime.GC()
		_ = f.Aim(goals)
		_ = f.FindPath(&path, geom.V(0.1, 0.1))
		f.Advance(geom.V(0.1, 0.1), 100)
	}))
}
