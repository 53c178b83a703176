package virtualgrid

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func box(x0, y0, x1, y1 float64) collider.Shape { return collider.Box(geom.R(x0, y0, x1, y1)) }

func fence(points ...geom.Vec) collider.Shape { return collider.Wall(points, 0) }

// yard is a world of 20 × 10, and the ID of its first collider.
func yard(t *testing.T, shapes ...collider.Shape) (w *collider.World, first collider.ID) {
	t.Helper()
	w = collider.NewWorld(geom.R(0, 0, 20, 10))
	for i, shape := range shapes {
		id, err := w.Add(shape)
		require.NoError(t, err)
		if i == 0 {
			first = id
		}
	}
	return w, first
}

func pave(t *testing.T, w *collider.World, shape collider.Shape, kind collider.Kind) {
	t.Helper()
	_, err := w.AddRegion(collider.Region{Shape: shape, Cost: 1, Kind: kind})
	require.NoError(t, err)
}

func end(path *gridless.Path) geom.Vec { return path.Points[len(path.Points)-1] }

func TestRayCastEndsOnTheNearSide(t *testing.T) {
	w, mill := yard(t, box(8.2, 2, 11.4, 7))
	for from, want := range map[geom.Vec]geom.Vec{{X: 1, Y: 4.5}: {X: 7.5, Y: 4.5}, {X: 19, Y: 4.5}: {X: 11.5, Y: 4.5}, {X: 9.7, Y: 9.9}: {X: 9.5, Y: 7.5}} {
		q := gridless.Query{From: from, Target: mill}
		assert.Equal(t, want, end(find(t, planner(t, w.Snapshot(), Config{Spacing: 1}), q)), "from %v", from)
		assert.Equal(t, geom.V(11.5, 4.5), end(find(t, planner(t, w.Snapshot(), Config{Spacing: 1, EndNode: NearestNode}), q)), "from %v", from)
	}
}

func TestExactEnd(t *testing.T) {
	w, mill := yard(t, box(8.2, 2, 11.4, 7))
	p, from := planner(t, w.Snapshot(), Config{Spacing: 1, ExactEnd: true}), geom.V(1, 4.5)
	assert.Equal(t, geom.V(17.3, 1.1), end(find(t, p, gridless.Query{From: from, To: geom.V(17.3, 1.1)})))
	assert.InDelta(t, 0, end(find(t, p, gridless.Query{From: from, Target: mill})).Dist(geom.V(8.2, 4.5)), 1e-4)
	assert.InDelta(t, 0, end(find(t, p, gridless.Query{From: from, To: geom.V(8.6, 4.1)})).Dist(geom.V(8.2, 4.1)), 1e-4)
	assert.Equal(t, []geom.Vec{from}, find(t, p, gridless.Query{From: from, To: from}).Points)
}

func TestPointsOnlyWalksThroughAThinObstacle(t *testing.T) {
	w, _ := yard(t, box(9.8, 0, 10.2, 9))
	pave(t, w, box(9, 0, 10, 10), "lawn")
	q := gridless.Query{From: geom.V(5.5, 1.5), To: geom.V(14.5, 1.5)}
	p := planner(t, w.Snapshot(), Config{Spacing: 1, PointsOnly: true})
	path := find(t, p, q)
	assert.Equal(t, 9.0, path.Length)
	assert.InDelta(t, 9.0, path.Cost, 1e-4)
	assert.Error(t, p.Space().Check(path.Points))
	assert.NoError(t, p.Space().Check(find(t, planner(t, w.Snapshot(), Config{Spacing: 1}), q).Points))
}

func TestStartNodeIsInSight(t *testing.T) {
	w, _ := yard(t, fence(geom.V(5.6, 0), geom.V(5.6, 9)))
	path := find(t, planner(t, w.Snapshot(), Config{Spacing: 1}), gridless.Query{From: geom.V(5.7, 1.5), To: geom.V(1.5, 1.5)})
	assert.Equal(t, gridless.Reached, path.Status)
	assert.Equal(t, geom.V(6.5, 1.5), path.Points[1])
}

func TestStartInAnAlleyWithoutNodes(t *testing.T) {
	w, _ := yard(t, box(0, 0, 19.1, 4.6), box(0, 5.4, 19.1, 10))
	path := find(t, planner(t, w.Snapshot(), Config{Spacing: 1}), gridless.Query{From: geom.V(1, 4.7), To: geom.V(19.5, 1.5)})
	assert.Equal(t, gridless.Nearest, path.Status, "the alley shows no node")

	w, _ = yard(t, box(0, 0, 12, 4.6), box(0, 5.4, 11, 10))
	path = find(t, planner(t, w.Snapshot(), Config{Spacing: 1}), gridless.Query{From: geom.V(1, 4.7), To: geom.V(18.5, 1.5)})
	assert.Equal(t, gridless.Reached, path.Status)
	assert.Equal(t, geom.V(12.5, 5.5), path.Points[1])
}

func TestCutOffGoalCostsNoFlood(t *testing.T) {
	// The gap lets a walker through, but no step.
	w, _ := yard(t, box(10, 0, 11, 5.01), box(10, 5.04, 11, 10))
	for _, search := range []Search{AStar, JumpPoint, Theta, Greedy} {
		path := find(t, planner(t, w.Snapshot(), Config{Spacing: 0.1, Search: search}), gridless.Query{From: geom.V(1.05, 2.05), To: geom.V(19, 2.05)})
		assert.Equal(t, gridless.Nearest, path.Status)
		assert.InDelta(t, 0, end(path).Dist(geom.V(9.95, 2.05)), 1e-9)
		assert.Less(t, path.Expanded, 100, "%v", search)
	}
}

func TestRulesThatBarTheWay(t *testing.T) {
	w, mill := yard(t, box(14, 3, 18, 7))
	pave(t, w, box(0, 0, 20, 1), "road")
	pave(t, w, box(18, 0, 20, 5), "road")
	pave(t, w, box(12, 4, 14, 10), "road")
	cart, from := &collider.Rules{Only: []collider.Kind{"road"}}, geom.V(0.75, 0.75)
	for _, search := range []Search{AStar, Dijkstra, BreadthFirst, DepthFirst, Greedy, Theta} {
		p := planner(t, w.Snapshot(), Config{Spacing: 0.5, Search: search})
		for _, c := range []struct {
			gridless.Query
			status gridless.Status
			end    geom.Vec
		}{
			{gridless.Query{To: geom.V(5.25, 6)}, gridless.Nearest, geom.V(5.25, 0.75)},
			{gridless.Query{To: geom.V(12.25, 4.5)}, gridless.Nearest, geom.V(12.25, 0.75)},
			{gridless.Query{Target: mill}, gridless.Reached, geom.V(18.25, 4.25)},
		} {
			c.From, c.Rules = from, cart
			path := find(t, p, c.Query)
			assert.Equal(t, c.status, path.Status, "%v to %v", search, path.Goal)
			assert.Equal(t, c.end, end(path), "%v to %v", search, path.Goal)
			assert.NoError(t, path.Check(p.Space(), cart))
		}
	}
	jumping := planner(t, w.Snapshot(), Config{Spacing: 0.5, Search: JumpPoint})
	assert.ErrorIs(t, jumping.FindPath(new(gridless.Path), gridless.Query{From: from, Rules: cart}), errors.ErrUnsupported)
}

func TestBudgetEndsAtTheMostPromisingNode(t *testing.T) {
	w, _ := yard(t, box(10, 1, 11, 10))
	q := gridless.Query{From: geom.V(1.25, 8.25), To: geom.V(18.25, 8.25), Budget: 100}
	p := planner(t, w.Snapshot(), Config{Spacing: 0.5})
	path := find(t, p, q)
	assert.Equal(t, gridless.OutOfBudget, path.Status)
	assert.Equal(t, 100, path.Expanded)
	assert.Equal(t, geom.V(9.75, 8.25), end(path))
	insides, err := p.Inspect(q)
	require.NoError(t, err)
	assert.Len(t, insides.Searched, 100)
	assert.Len(t, insides.Nodes, 40*20-2*18)
}

func TestWarmQueriesAllocateNothingAfterACollection(t *testing.T) {
	w := testworld.Town(25, 1)
	for round := range 2 {
		for search := range Theta + 1 {
			p := planner(t, w.Snapshot(), Config{Spacing: 0.25, Search: search, Smooth: true, ExactEnd: true})
			q := gridless.Query{From: geom.V(0.1, 0.1), To: geom.V(19, 18), Rules: &collider.Rules{Costs: map[collider.Kind]float64{testworld.Mud: 3}}}
			path := find(t, p, q)
			assert.Zero(t, testing.AllocsPerRun(3, func() {
				runtime.GC()
				runtime.GC()
				_ = p.FindPath(path, q)
			}), "%v, round %d", search, round)
		}
		w.AddRegions(4)
	}
}

func TestSyncPastTheNodeLimitChangesNothing(t *testing.T) {
	w, _ := yard(t)
	p := planner(t, w.Snapshot(), Config{Spacing: 1, MaxNodes: 1000})
	assert.EqualError(t, p.Sync(collider.NewWorld(geom.R(0, 0, 100, 100)).Snapshot()),
		"virtualgrid: spacing 1 needs 100 × 100 nodes, past the limit of 1000 in all or 65000 a side; spacing 5 fits")
	assert.Same(t, w.Snapshot(), p.Space().Snapshot())
}

func TestBadConfigsAreRefused(t *testing.T) {
	w, _ := yard(t)
	for c, want := range map[Config]string{
		{Spacing: -1}:                           "the spacing is -1",
		{Spacing: math.Inf(1)}:                  "the spacing is +Inf",
		{Spacing: math.NaN()}:                   "the spacing is NaN",
		{MaxNodes: -5}:                          "MaxNodes is -5",
		{Search: 9}:                             "there is no search 9",
		{Heuristic: hexSteps}:                   "there is no heuristic 5",
		{Lattice: 4}:                            "there is no lattice 4",
		{EndNode: 2}:                            "there is no end node 2",
		{Search: JumpPoint, Lattice: Hexagonal}: `lattice "hexagonal" lacks`,
		{Search: Theta, PointsOnly: true}:       "can't test points only",
	} {
		_, err := New(w.Snapshot(), c)
		assert.ErrorContains(t, err, want)
	}
}

func roundTrip[T interface {
	~uint8
	fmt.Stringer
	encoding.TextMarshaler
}, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, values map[string]T) {
	t.Helper()
	var got T
	for name, want := range values {
		text, err := want.MarshalText()
		require.NoError(t, err)
		assert.Equal(t, name, string(text))
		require.NoError(t, P(&got).UnmarshalText([]byte(strings.ToUpper(name))))
		assert.Equal(t, want, got)
		assert.ErrorContains(t, P(&got).UnmarshalText([]byte("other")), name)
	}
}

func TestChoicesAsText(t *testing.T) {
	roundTrip(t, map[string]Search{"astar": AStar, "dijkstra": Dijkstra, "bfs": BreadthFirst, "dfs": DepthFirst, "greedy": Greedy, "jps": JumpPoint, "theta": Theta})
	roundTrip(t, map[string]Heuristic{"tightest": Tightest, "octile": Octile, "euclidean": Euclidean, "manhattan": Manhattan, "chebyshev": Chebyshev})
	roundTrip(t, map[string]Lattice{"eight": Eight, "four": Four, "hexagonal": Hexagonal, "triangular": Triangular})
	roundTrip(t, map[string]EndNode{"raycast": RayCast, "nearest": NearestNode})
}
