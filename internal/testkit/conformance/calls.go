package conformance

import (
	"math"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// acrossMaze is a trip that takes every planner some searching.
func acrossMaze() (*collider.Snapshot, gridless.Query) {
	return testworld.Maze(6, 1).Snapshot(), gridless.Query{From: geom.V(1.4, 1.6), To: geom.V(11.6, 11.3)}
}

func (s suite) budget(t *testing.T) {
	maze, q := acrossMaze()
	judge := NewJudge(maze, 0, nil, s.Traits)
	whole := find(t, s.planner(t, maze, 0), q)
	require.Equal(t, gridless.Reached, whole.Status)
	for _, q.Budget = range []int{1, 2, 1 + whole.Expanded/2, 1 + whole.Expanded} {
		p := s.planner(t, maze, 0)
		path := find(t, p, q)
		assert.LessOrEqual(t, path.Expanded, q.Budget)
		assert.NoError(t, judge.Fault(q, path), "budget %d", q.Budget)
		if path.Status != gridless.OutOfBudget || q.Budget > whole.Expanded {
			assert.Equal(t, whole.Points, path.Points, "budget %d", q.Budget)
		}
		assert.Equal(t, whole.Points, find(t, p, gridless.Query{From: q.From, To: q.To}).Points, "after budget %d", q.Budget)
	}
}

// budgetAmongTerrain starts in a swamp, beside dry ground.
func (s suite) budgetAmongTerrain(t *testing.T) {
	if !s.Weighs {
		t.Skip("it heeds no costs")
	}
	w, _ := testworld.Yard()
	_, err := w.AddRegion(collider.Region{Shape: box(1, 4, 11, 8), Cost: 10})
	require.NoError(t, err)
	p, q := s.planner(t, w.Snapshot(), 0), gridless.Query{From: geom.V(1.3, 4.3), To: geom.V(10.7, 4.3)}
	whole := find(t, p, q)
	for q.Budget = 1; q.Budget <= whole.Expanded; q.Budget += 1 + q.Budget/4 {
		part := find(t, p, q)
		require.LessOrEqual(t, part.Cost, 1.02*whole.Cost, "budget %d", q.Budget)
		require.NoError(t, part.Check(p.Space(), nil), "budget %d", q.Budget)
	}
}

func (s suite) badInput(t *testing.T) {
	w, ids := testworld.Yard(box(5, 5, 7, 7), box(1, 8, 2, 9))
	region, err := w.AddRegion(collider.Region{Shape: box(0, 0, 1, 1), Cost: 2})
	require.NoError(t, err)
	require.NoError(t, w.Remove(ids[1]))
	for _, radius := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, err := s.build(w.Snapshot(), radius)
		assert.ErrorContains(t, err, "adius", "radius %g", radius)
	}

	p := s.planner(t, w.Snapshot(), 0)
	good := gridless.Query{From: geom.V(1, 6.1), To: geom.V(11, 6.3)}
	want := find(t, p, good)
	for name, q := range map[string]gridless.Query{
		"NaN start":          {From: geom.V(math.NaN(), 1), To: good.To},
		"infinite goal":      {From: good.From, To: geom.V(1, math.Inf(-1))},
		"negative budget":    {From: good.From, To: good.To, Budget: -1},
		"negative range":     {From: good.From, To: good.To, Range: -1},
		"NaN range":          {From: good.From, To: good.To, Range: math.NaN()},
		"sight and no range": {From: good.From, To: good.To, Sight: &collider.Mover{}},
		"bad sight":          {From: good.From, To: good.To, Range: 1, Sight: &collider.Mover{Radius: -1}},
		"stale target":       {From: good.From, Target: ids[1]},
		"region as target":   {From: good.From, Target: region},
		"cost of 0":          {From: good.From, To: good.To, Rules: &collider.Rules{Costs: map[collider.Kind]float64{collider.Ground: 0}}},
	} {
		path := find(t, p, good)
		assert.Error(t, p.FindPath(path, q), name)
		assert.Equal(t, gridless.Failed, path.Status, name)
		assert.Empty(t, path.Points, name)
		_, err := p.Inspect(q)
		assert.Error(t, err, name)
	}
	assert.Error(t, p.FindPath(nil, good), "nil path")
	assert.Error(t, p.Sync(nil), "nil snapshot")
	assert.Error(t, p.Sync(collider.NewWorld(geom.R(0, 0, math.NaN(), 1)).Snapshot()), "bad bounds")
	assert.Equal(t, want.Points, find(t, p, good).Points, "errors must leave the planner as it was")

	for _, far := range []geom.Vec{geom.V(1e18, -1e18), geom.V(-math.MaxFloat64, math.MaxFloat64)} {
		for _, q := range []gridless.Query{{From: good.From, To: far}, {From: far, To: good.To}} {
			var path gridless.Path
			if p.FindPath(&path, q) == nil && len(path.Points) > 0 {
				assert.NoError(t, p.Space().Check(path.Points), "from %v to %v", q.From, q.To)
				assert.False(t, path.Status == gridless.Reached && q.To == far, "%v is reached", far)
			}
		}
	}
}

func (s suite) allocations(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes sync.Pool drop items")
	}
	w, ids := testworld.Yard(box(8, 5, 10, 7), box(4, 3, 5, 9), line(0, 1, 9, 3, 9, 3, 11, 1, 11, 1, 9))
	p := s.planner(t, w.Snapshot(), 0.1)
	for name, q := range map[string]gridless.Query{
		"round a wall":      {From: geom.V(1, 6), To: geom.V(11, 6)},
		"blocked ends":      {From: geom.V(4.2, 6), To: geom.V(9.5, 6)},
		"cut-off goal":      {From: geom.V(11, 1), To: geom.V(2, 10.2)},
		"to a building":     {From: geom.V(1, 6), Target: ids[0]},
		"in range":          {From: geom.V(1, 6), To: geom.V(2, 10.2), Range: 2},
		"in sight":          {From: geom.V(1, 6), To: geom.V(11, 6), Range: 9, Sight: &collider.Mover{}},
		"building in sight": {From: geom.V(1, 6), Target: ids[0], Range: 9, Sight: &collider.Mover{Passes: []collider.Kind{river}}},
	} {
		path := find(t, p, q)
		assert.Zero(t, testing.AllocsPerRun(min(20, 5*s.Worlds), func() { _ = p.FindPath(path, q) }), name)
	}
}

func (s suite) inspect(t *testing.T) {
	maze, q := acrossMaze()
	p := s.planner(t, maze, 0)
	before := find(t, p, q)
	in, err := p.Inspect(q)
	require.NoError(t, err)
	assert.NotZero(t, len(in.Faces)+len(in.Nodes)+len(in.Rays), "there is nothing to draw")
	for _, point := range slices.Concat(in.Nodes, in.Searched, in.Hits, slices.Concat(in.Faces...)) {
		require.True(t, p.Space().Walkable(point), "%v is shown, and is blocked", point)
	}
	for _, face := range in.SearchedFaces {
		require.Less(t, face, len(in.Faces))
	}
	assert.Contains(t, []int{0, len(in.Nodes)}, len(in.Costs))
	assert.Contains(t, []int{0, len(in.Nodes)}, len(in.Headings))
	assert.Equal(t, s.Grid, in.Spacing > 0)
	assert.GreaterOrEqual(t, p.Bytes(), 0)

	clear(in.Nodes)
	for _, face := range in.Faces {
		clear(face)
	}
	assert.Equal(t, before.Points, find(t, p, q).Points, "the insides must be the caller's own copy")
}
