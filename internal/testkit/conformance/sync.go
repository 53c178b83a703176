package conformance

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func (s suite) sync(t *testing.T) {
	for i := range (s.Worlds + 1) / 2 {
		w := testworld.Small(4000 + uint64(i))
		radius := float64(i%2) * 0.17 * w.Unit()
		first := w.Snapshot()
		p := s.planner(t, first, radius)
		for round := range 8 {
			for range 1 + round%3 {
				w.Change()
			}
			if round == 6 {
				w.AddRegions(2)
			}
			s.syncTo(t, p, w, w.Snapshot(), radius)
		}
		s.syncTo(t, p, w, first, radius)
		other := testworld.Small(5000 + uint64(i))
		if other.Unit() == w.Unit() {
			s.syncTo(t, p, other, other.Snapshot(), radius)
		}
	}
}

// syncTo moves a planner to a snapshot, and holds it against a new one.
func (s suite) syncTo(t *testing.T, p Planner, w *testworld.World, snapshot *collider.Snapshot, radius float64) {
	t.Helper()
	require.NoError(t, p.Sync(snapshot), w.Name)
	require.Same(t, snapshot, p.Space().Snapshot(), w.Name)
	fresh, slack := s.planner(t, testworld.Rebuilt(snapshot), radius), 1e-5*snapshot.Bounds().Diagonal()
	for range 6 {
		q := gridless.Query{From: w.AnyPoint(), To: w.AnyPoint()}
		if start, _ := p.Space().Nearest(q.From); access.OnThinWall(p.Space(), start) {
			continue
		}
		got, want := find(t, p, q), find(t, fresh, q)
		require.Equal(t, want.Status, got.Status, "%s, from %v to %v", w.Name, q.From, q.To)
		if snapshot.HasRegions() && s.Weighs {
			require.InDelta(t, want.Cost, got.Cost, max(0.01, s.Slack)*want.Cost+slack, "%s, from %v to %v", w.Name, q.From, q.To)
		} else {
			require.InDelta(t, want.Length, got.Length, s.Slack*want.Length+slack, "%s: %v, afresh %v", w.Name, got.Points, want.Points)
		}
	}
}

// queriesDuringSync moves a wall about while goroutines query. Every answer
// must be that of one whole version.
func (s suite) queriesDuringSync(t *testing.T) {
	w, ids := testworld.Yard(box(5, 0, 6, 9), box(8, 5, 9, 7))
	q := gridless.Query{From: geom.V(1, 5.3), To: geom.V(11, 6.2)}
	shapes := []collider.Shape{box(5, 0, 6, 9), box(5, 2, 6, 12), box(5, 0, 6, 12)}
	var answers []*gridless.Path
	for _, shape := range shapes {
		require.NoError(t, w.Replace(ids[0], shape))
		answers = append(answers, find(t, s.planner(t, w.Snapshot(), 0.1), q))
	}
	p := s.planner(t, w.Snapshot(), 0.1)

	var done atomic.Bool
	var group sync.WaitGroup
	defer group.Wait()
	defer done.Store(true)
	for range 8 {
		group.Go(func() {
			var path gridless.Path
			for asked := 0; asked < 5 || !done.Load(); asked++ {
				err := p.FindPath(&path, q)
				known := slices.ContainsFunc(answers, func(a *gridless.Path) bool {
					return a.Status == path.Status && math.Abs(a.Length-path.Length) < 1e-4
				})
				if !assert.NoError(t, err) || !assert.True(t, known, "no version answers %v along %v", path.Status, path.Points) {
					return
				}
				runtime.Gosched() // Or each Sync waits out eight time slices.
			}
		})
	}
	for i := range min(24, 6*s.Worlds) {
		require.NoError(t, w.Replace(ids[0], shapes[i%len(shapes)]))
		require.NoError(t, p.Sync(w.Snapshot()))
		assert.InDelta(t, answers[i%len(shapes)].Length, find(t, p, q).Length, 1e-4)
	}
}
