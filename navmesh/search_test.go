package navmesh_test

import (
	"math"
	"math/rand/v2"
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

// inSlices runs a search a few expansions at a time, and looks at its path in between.
func inSlices(t *testing.T, s gridless.Search, rng *rand.Rand, check func(partial *gridless.Path)) (path *gridless.Path, total int) {
	defer s.Drop()
	for path = new(gridless.Path); ; {
		slice := 1 + rng.IntN(20+total/2)
		spent, done := s.Resume(slice)
		require.LessOrEqual(t, spent, slice)
		s.Path(path)
		if total += spent; done {
			return path, total
		}
		require.Equal(t, gridless.OutOfBudget, path.Status)
		check(path)
	}
}

// The conformance suite's worlds are too small for the overlay.
func TestLongTripsInSlicesAndOnABudget(t *testing.T) {
	for seed := range uint64(2 * *soak) {
		c := newCity(t, seed)
		for i := range 16 {
			q, p := c.query(), []*navmesh.Planner{c.exact, c.quick}[i%2]
			if q.From = c.Point(); i%8 > 5 {
				q.Range = 10 * c.rng.Float64()
			}
			whole, before := find(t, p, q), p.Clone()
			s, err := p.Start(q)
			require.NoError(t, err)
			c.edit(t)
			path, spent := inSlices(t, s, c.rng, func(partial *gridless.Path) { require.NoError(t, partial.Check(before.Space(), q.Rules)) })
			require.Equal(t, whole.Points, path.Points, "seed %d, %+v", seed, q)
			require.Equal(t, whole.Expanded, spent)

			q.Budget = max(1, whole.Expanded)
			require.Equal(t, whole.Points, find(t, before, q).Points)
			if q.Budget = whole.Expanded / 2; q.Budget > 0 {
				half := find(t, before, q)
				require.Equal(t, gridless.OutOfBudget, half.Status)
				require.Equal(t, q.Budget, half.Expanded)
			}
		}
	}
}

func TestDestinationOwesNothingToEarlierStarts(t *testing.T) {
	for seed := range uint64(2 * *soak) {
		c := newCity(t, seed)
		for _, p := range []*navmesh.Planner{c.exact, c.quick, c.quick} {
			q, starts := c.query(), make([]geom.Vec, 40)
			forward, err := p.Toward(q)
			require.NoError(t, err)
			backward, err := p.Toward(q)
			require.NoError(t, err)
			var paths []*gridless.Path
			for i := range starts {
				starts[i] = c.Point()
				paths = append(paths, toward(t, forward, starts[i]))
			}
			for i := len(starts) - 1; i >= 0; i-- {
				s, err := backward.Start(starts[i])
				require.NoError(t, err)
				path, _ := inSlices(t, s, c.rng, func(*gridless.Path) {})
				require.Equal(t, paths[i].Points, path.Points, "seed %d, from %v, %+v", seed, starts[i], q)
			}
			q.From = c.FreePoint(p.Space())
			orphan, err := backward.Start(q.From)
			require.NoError(t, err)
			orphan.Resume(5)
			forward.Drop()
			backward.Drop()
			want := find(t, p, q)
			got, _ := inSlices(t, orphan, c.rng, func(*gridless.Path) {})
			require.Equal(t, want.Status, got.Status)
			assert.ErrorContains(t, forward.FindPath(new(gridless.Path), geom.Vec{}), "dropped")
		}
	}
}

func TestDestinationSharesItsWork(t *testing.T) {
	w := testworld.Town(900, 1)
	building, p := w.Snapshot().CollidersAt(geom.V(2, 2))[0], build(t, w.Snapshot(), 0)
	q, shared, alone := gridless.Query{Target: building}, 0, 0
	d, err := p.Toward(q)
	require.NoError(t, err)
	defer d.Drop()
	for range 100 {
		q.From = w.FreePoint(p.Space())
		path, single := toward(t, d, q.From), find(t, p, q)
		require.InDelta(t, total(single), total(path), slackOf(w.Snapshot()))
		shared, alone = shared+path.Expanded, alone+single.Expanded
	}
	assert.Less(t, shared, alone*3/4)
}

func TestDestinationOnSmallWorlds(t *testing.T) {
	liveWorlds(t, 400, 30, func(w *testworld.World, p *navmesh.Planner, rules *collider.Rules, excess float64) {
		for i := range 4 {
			q := gridless.Query{To: w.Point(), Rules: rules}
			if i%2 == 0 {
				q.Target, _ = w.AnyCollider()
			}
			d, err := p.Toward(q)
			require.NoError(t, err)
			for range 10 {
				q.From = w.Point()
				want, got := find(t, p, q), toward(t, d, q.From)
				require.Equal(t, want.Status, got.Status, "%s, %+v", w.Name, q)
				require.NoError(t, got.Check(p.Space(), rules))
				best := judged(p.Space(), q, want)
				require.InDelta(t, best, judged(p.Space(), q, got), excess*best+slackOf(w.Snapshot()), "%s, %+v: %v, not %v", w.Name, q, got.Points, want.Points)
			}
			d.Drop()
		}
	})
}

// Rules fill tables as queries need them, and no answer may depend on which are there.
func TestConcurrentQueriesUnderRulesDuringSync(t *testing.T) {
	c := newCity(t, 1)
	var queries []gridless.Query
	for i := range 40 {
		q := c.query()
		if q.From = c.AnyPoint(); i%2 == 0 {
			q.Rules = &collider.Rules{Costs: map[collider.Kind]float64{testworld.Road: 0.1 * float64(1+i/2)}}
		}
		queries = append(queries, q)
	}
	c.edit(t)
	p, paths := c.quick.Clone(), make([]gridless.Path, len(queries))
	var editor sync.WaitGroup
	editor.Go(func() {
		for range 5 {
			c.Change()
			assert.NoError(t, c.quick.Sync(c.Snapshot()))
		}
	})
	_ = gridless.FindPaths(p, paths, queries) // A target may have gone in the edit.
	editor.Wait()
	cold := reloaded(t, p)
	for i := len(queries) - 1; i >= 0; i-- {
		var path gridless.Path
		_ = cold.FindPath(&path, queries[i])
		require.Equal(t, paths[i].Points, path.Points)
		require.Equal(t, paths[i].Expanded, path.Expanded)
	}
}

func TestWarmLongTripsAllocateNothing(t *testing.T) {
	c := newCity(t, 1)
	var queries []gridless.Query
	for i := range 12 {
		q := c.query()
		q.From, q.Range = c.AnyPoint(), max(q.Range, float64(i/10*5))
		queries = append(queries, q)
	}
	var path gridless.Path
	for _, p := range []*navmesh.Planner{c.exact, c.quick} {
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			for _, q := range queries {
				if s, err := p.Start(q); err == nil {
					s.Resume(math.MaxInt)
					s.Path(&path)
					s.Drop()
				}
			}
		}))
	}
}

func TestBadSlack(t *testing.T) {
	w, _ := testworld.Yard()
	for _, bad := range []float64{-0.01, math.NaN(), math.Inf(1)} {
		_, err := navmesh.New(w.Snapshot(), navmesh.Config{Slack: bad})
		assert.ErrorContains(t, err, "slack")
	}
}
