package navmesh_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

// changeTerrain moves, replaces or removes the oldest region and link, or adds some.
func changeTerrain(t *testing.T, w *testworld.World, space *collider.Space, turn int) {
	if turn%4 == 0 {
		w.AddRegions(2)
		w.AddLinks(1, space)
	}
	for id, region := range w.Snapshot().Regions() {
		region.Cost *= 1.5
		edits := []func() error{
			func() error { return w.Move(id, geom.V(w.Unit(), 0)) },
			func() error { return w.ReplaceRegion(id, region) },
			func() error { return w.Remove(id) },
		}
		require.NoError(t, edits[turn%3]())
		break
	}
	for id := range w.Snapshot().Links() {
		if turn%5 == 4 {
			require.NoError(t, w.Remove(id))
		}
		break
	}
}

func TestThousandsOfEditsAnswerAsAFreshBuild(t *testing.T) {
	smallWorlds(500, 2, func(w *testworld.World, radius float64) {
		p := build(t, w.Snapshot(), radius)
		for edit := range 250 {
			if w.Change(); edit >= 150 && edit%4 == 0 {
				changeTerrain(t, w, p.Space(), edit/4)
			}
			require.NoError(t, p.Sync(w.Snapshot()))
			require.NoError(t, p.Validate(), "%s, edit %d", w.Name, edit)
			fresh := build(t, testworld.Rebuilt(w.Snapshot()), radius)
			for range 3 {
				q := gridless.Query{From: w.FreePoint(fresh.Space()), To: w.AnyPoint()}
				got, want, within := find(t, p, q), find(t, fresh, q), slackOf(w.Snapshot())
				if w.Snapshot().HasRegions() {
					within += 0.01 * want.Cost
				}
				require.Equal(t, want.Status, got.Status, "%s, edit %d, %+v", w.Name, edit, q)
				require.InDelta(t, want.Cost, got.Cost, within, "%s, edit %d: %v, afresh %v", w.Name, edit, got.Points, want.Points)
			}
		}
	})
}

func TestEditsLeaveNoLitterInTheMesh(t *testing.T) {
	w := testworld.Town(400, 1)
	p := build(t, w.Snapshot(), townRadius)
	before := p.Bytes()
	for range 500 {
		id, err := w.Add(w.Piece())
		require.NoError(t, err)
		require.NoError(t, p.Sync(w.Snapshot()))
		require.NoError(t, w.Remove(id))
		require.NoError(t, p.Sync(w.Snapshot()))
	}
	assert.InEpsilon(t, before, p.Bytes(), 0.2)
}

func TestBudget(t *testing.T) {
	w := testworld.Maze(12, 1)
	q := gridless.Query{From: geom.V(1.5, 1.5), To: geom.V(23.5, 23.5)}
	for _, regions := range []int{0, 8} {
		w.AddRegions(regions)
		p := build(t, w.Snapshot(), 0.1)
		q.Budget = 0
		whole := find(t, p, q)
		for q.Budget = 1; q.Budget < whole.Expanded; q.Budget += 1 + q.Budget/8 {
			path := find(t, p, q)
			require.Equal(t, gridless.OutOfBudget, path.Status)
			require.Equal(t, q.Budget, path.Expanded)
			require.Equal(t, q.From, path.Points[0])
			require.NoError(t, path.Check(p.Space(), nil), "budget %d", q.Budget)
			if q.Budget > whole.Expanded*3/4 {
				assert.Less(t, path.Points[len(path.Points)-1].Dist(q.To), q.From.Dist(q.To)/2, "budget %d", q.Budget)
			}
		}
		q.Budget = whole.Expanded
		assert.Equal(t, whole, find(t, p, q))
	}
}

// slicesUntilReady prepares a Sync, and returns the work that this took.
func slicesUntilReady(t *testing.T, p *navmesh.Planner, s *collider.Snapshot, slice int) (work int) {
	for ready := false; !ready; work += slice {
		var err error
		ready, err = p.PrepareSync(s, slice)
		require.NoError(t, err)
	}
	return work
}

func TestASyncInSlicesIsTheBlockingOne(t *testing.T) {
	c, spread := &city{World: testworld.Town(400, 1), rng: rand.New(rand.NewPCG(1, 9)), costs: mildCosts}, 0
	c.exact, c.quick = build(t, c.Snapshot(), 0.2), quick(t, c.Snapshot(), 0.2)
	sliced := c.quick.Clone()
	for round := range 8 {
		old := c.quick.Clone()
		if c.edit(t); round%3 == 2 {
			_, err := sliced.PrepareSync(c.Snapshot(), 3000)
			require.NoError(t, err)
			c.addGap(t) // overtakes what was prepared
			c.quick = old.Clone()
			require.NoError(t, c.quick.Sync(c.Snapshot()))
		}
		work := slicesUntilReady(t, sliced, c.Snapshot(), 100)
		if work > 100 {
			spread++
			for _, sum := range []int{work - 100, work} {
				ready, err := old.Clone().PrepareSync(c.Snapshot(), sum)
				require.NoError(t, err)
				assert.Equal(t, sum == work, ready, "round %d: only the sum of the work counts", round)
			}
		}
		assert.Same(t, old.Space(), sliced.Space(), "nothing changes before the Sync")
		require.NoError(t, sliced.Sync(c.Snapshot()))
		require.True(t, bytes.Equal(saved(t, c.quick), saved(t, sliced)), "round %d", round)
	}
	assert.Greater(t, spread, 4)
	assert.NoError(t, sliced.Validate())
}
