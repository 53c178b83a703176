package navmesh_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

// agree holds a baked planner against the search, which the oracle vouches for. It returns the expansions made.
func agree(t *testing.T, w *testworld.World, baked *navmesh.Planner, trips int) (expanded int) {
	t.Helper()
	require.True(t, baked.Baked())
	plain := build(t, w.Snapshot(), baked.Space().Radius())
	for i := range trips {
		q := gridless.Query{From: w.Point(), To: w.Point()}
		if i%4 == 3 {
			q.Target, _ = w.AnyCollider()
		} else if i%4 == 2 {
			q.To = q.From.Lerp(q.To, 0.15)
		}
		want, got := find(t, plain, q), find(t, baked, q)
		require.Equal(t, want.Status, got.Status, "%s, %+v", w.Name, q)
		require.InDelta(t, total(want), total(got), slackOf(w.Snapshot())/10, "%s, radius %g, %+v: %v, searched %v", w.Name, baked.Space().Radius(), q, got.Points, want.Points)
		require.NoError(t, got.Check(baked.Space(), nil), "%s, %+v: %v", w.Name, q, got.Points)
		if q.Target == (collider.ID{}) {
			expanded += got.Expanded
		}
	}
	return expanded
}

// gridOfBlocks is rich in ways that tie.
func gridOfBlocks(t *testing.T, seed uint64) *testworld.World {
	w := testworld.Town(100, seed)
	for id := range w.Snapshot().Colliders() {
		at, _ := w.Snapshot().Centroid(id)
		x, y := float64(int(at.X/4)*4), float64(int(at.Y/4)*4)
		require.NoError(t, w.Replace(id, box(x+1, y+1, x+4-float64(seed%2), y+3)))
	}
	return w
}

func TestBakedAnswersAreTheSearchedOnes(t *testing.T) {
	try := func(w *testworld.World, radius float64, trips int) {
		assert.Zero(t, agree(t, w, bake(t, w.Snapshot(), radius, navmesh.BakeConfig{}), trips), w.Name)
	}
	smallWorlds(0, 21, func(w *testworld.World, radius float64) { try(w, radius, 80) })
	for seed := range uint64(*soak) {
		for _, w := range []*testworld.World{testworld.Cave(64, seed), testworld.Maze(16, seed), testworld.Town(49, seed), gridOfBlocks(t, seed)} {
			try(w, float64(seed/2%2)*0.2, 400)
		}
	}
}

func TestBakingAMeshThatWasEdited(t *testing.T) {
	smallWorlds(500, 21, func(w *testworld.World, radius float64) {
		p := build(t, w.Snapshot(), radius)
		for range 12 {
			w.Change()
			require.NoError(t, p.Sync(w.Snapshot()))
		}
		require.NoError(t, p.Bake(t.Context(), navmesh.BakeConfig{}))
		agree(t, w, p, 80)
	})
}

func TestBakeKeepsToItsBudget(t *testing.T) {
	for seed := range uint64(*soak) {
		for _, w := range []*testworld.World{testworld.Town(100, seed), gridOfBlocks(t, seed), testworld.Cave(64, seed)} {
			unbaked := build(t, w.Snapshot(), 0).Bytes()
			whole, searched, refused := bake(t, w.Snapshot(), 0, navmesh.BakeConfig{}).Bytes()-unbaked, 0, false
			for budget := whole * 5 / 4; !refused; budget = budget * 7 / 8 {
				p := build(t, w.Snapshot(), 0)
				err := p.Bake(t.Context(), navmesh.BakeConfig{MaxBytes: budget})
				assert.LessOrEqual(t, p.Bytes()-unbaked, budget)
				if refused = err != nil; refused {
					assert.ErrorIs(t, err, navmesh.ErrTooLarge)
					assert.ErrorContains(t, err, "MaxBytes")
					assert.False(t, p.Baked())
				} else {
					searched += agree(t, w, p, 200)
				}
			}
			if w.Name[0] == 't' {
				assert.NotZero(t, searched, "%s: no budget left anything to search", w.Name)
			}
		}
	}
}

func TestBakeIsTheSameOnAnyNumberOfCores(t *testing.T) {
	w := gridOfBlocks(t, 1)
	one, five := bake(t, w.Snapshot(), 0, navmesh.BakeConfig{Workers: 1}), bake(t, w.Snapshot(), 0, navmesh.BakeConfig{Workers: 5})
	assert.Equal(t, one.Bytes(), five.Bytes())
	for range 200 {
		q := gridless.Query{From: w.Point(), To: w.Point()}
		require.Equal(t, find(t, one, q).Points, find(t, five, q).Points)
	}
}

func TestBakeReportsProgress(t *testing.T) {
	var told []float64
	bake(t, testworld.Cave(96, 1).Snapshot(), 0, navmesh.BakeConfig{Progress: func(done float64) { told = append(told, done) }})
	require.Greater(t, len(told), 10)
	assert.True(t, slices.IsSorted(told), told)
	assert.GreaterOrEqual(t, told[0], 0.0)
	assert.Equal(t, 1.0, told[len(told)-1])
}

func TestBakeCanBeStopped(t *testing.T) {
	w := testworld.Cave(96, 1)
	for _, at := range []float64{0, 0.3, 0.6} {
		p := build(t, w.Snapshot(), 0)
		ctx, cancel := context.WithCancel(t.Context())
		err := p.Bake(ctx, navmesh.BakeConfig{Workers: 1, Progress: func(done float64) {
			if done >= at {
				cancel()
			}
		}})
		cancel()
		assert.ErrorIs(t, err, context.Canceled, "at %g", at)
		assert.False(t, p.Baked())
	}
	assert.ErrorContains(t, build(t, w.Snapshot(), 0).Bake(t.Context(), navmesh.BakeConfig{MaxBytes: -1}), "MaxBytes is -1")
}

func TestBakedAnswersAreNeverStale(t *testing.T) {
	w, ids := testworld.Yard(box(5, 2, 6, 10))
	q := gridless.Query{From: geom.V(1, 6), To: geom.V(11, 6)}
	p := bake(t, w.Snapshot(), 0, navmesh.BakeConfig{})
	require.NoError(t, p.Sync(w.Snapshot()))
	assert.True(t, p.Baked(), "nothing has changed")
	assert.Len(t, find(t, p, q).Points, 4)

	require.NoError(t, w.Move(ids[0], geom.V(0, 5)))
	require.NoError(t, p.Sync(w.Snapshot()))
	assert.False(t, p.Baked())
	assert.Len(t, find(t, p, q).Points, 2)

	err := p.Bake(t.Context(), navmesh.BakeConfig{Workers: 1, Progress: func(float64) {
		require.NoError(t, w.Replace(ids[0], box(5, 2, 6, 10)))
		require.NoError(t, p.Sync(w.Snapshot()))
	}})
	assert.ErrorIs(t, err, navmesh.ErrOutdated)
	assert.Len(t, find(t, p, q).Points, 4)

	_, err = w.AddLink(collider.Link{From: geom.V(2, 6), To: geom.V(10, 6), Free: true})
	require.NoError(t, err)
	p = bake(t, w.Snapshot(), 0, navmesh.BakeConfig{})
	assert.False(t, p.Baked())
	assert.InDelta(t, 2, find(t, p, q).Cost, 1e-6)
}

func TestQueriesGoOnDuringABake(t *testing.T) {
	w := testworld.Cave(64, 2)
	p := build(t, w.Snapshot(), 0.2)
	q := gridless.Query{From: w.FreePoint(p.Space()), To: w.FreePoint(p.Space())}
	want := find(t, p, q).Length
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			var path gridless.Path
			for baked := false; !baked; {
				baked = p.Baked()
				if !assert.NoError(t, p.FindPath(&path, q)) || !assert.InDelta(t, want, path.Length, 1e-4) {
					return
				}
			}
		})
	}
	var other error
	group.Go(func() { other = p.Bake(t.Context(), navmesh.BakeConfig{}) })
	err := p.Bake(t.Context(), navmesh.BakeConfig{})
	group.Wait()
	assert.NoError(t, errors.Join(err, other))
}
