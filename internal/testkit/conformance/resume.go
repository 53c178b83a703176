package conformance

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// An underWay is a search, with what the blocking call gave in the version that it began in.
type underWay struct {
	gridless.Search
	query gridless.Query
	space *collider.Space
	want  *gridless.Path
	spent int
}

// resume interleaves searches in slices of any size, while the world changes.
func (s suite) resume(t *testing.T) {
	maze, q := acrossMaze()
	p := s.planner(t, maze, 0)
	if _, ok := p.(gridless.Resumable); !ok {
		t.Skip("it is not Resumable")
	}
	s.resumeCalls(t, p, q)
	for i := range uint64(s.Worlds+1) / 2 {
		w := testworld.Small(6000 + i)
		if i%2 == 1 {
			w.AddRegions(3)
		}
		p := s.planner(t, w.Snapshot(), float64(i%3)*0.1*w.Unit())
		if i%4 >= 2 {
			w.AddLinks(3, p.Space())
			require.NoError(t, p.Sync(w.Snapshot()))
		}
		var searches []*underWay
		for k := range 12 {
			u := &underWay{query: anyQuery(w, k), space: p.Space(), want: new(gridless.Path)}
			refusal := p.FindPath(u.want, u.query)
			search, err := p.(gridless.Resumable).Start(u.query)
			if require.Equal(t, refusal == nil, err == nil, "%s: %v, %v", w.Name, refusal, err); err == nil {
				u.Search, searches = search, append(searches, u)
			}
			if k%4 == 3 {
				w.Change()
				require.NoError(t, p.Sync(w.Snapshot()))
			}
		}
		for frame := 0; len(searches) > 0; frame++ {
			require.Less(t, frame, 100_000, "%s: a search never ends", w.Name)
			if k := frame % len(searches); searches[k].step(t, w.Name, []int{1, 0, 2, 7, 1, 3, 150}[frame%7]+frame/50) {
				searches = append(searches[:k], searches[k+1:]...)
			}
		}
	}
}

// anyQuery uses each of a query's fields now and then.
func anyQuery(w *testworld.World, k int) gridless.Query {
	q := gridless.Query{From: w.Point(), To: w.Point()}
	if k%4 == 3 {
		q.Target, _ = w.AnyCollider()
	}
	if k%5 == 4 {
		q.Budget = 3 * k
	}
	if k%6 == 2 {
		q.Rules = &collider.Rules{Forbid: []collider.Kind{testworld.Mud}}
	}
	if k%3 == 1 {
		if q.Range = 2.5 * w.Unit(); k%2 == 1 {
			q.Sight = &collider.Mover{}
		}
	}
	return q
}

// step gives a search one frame, and reports whether that ended it.
func (u *underWay) step(t *testing.T, world string, expansions int) bool {
	spent, done := u.Resume(expansions)
	u.spent += spent
	require.GreaterOrEqual(t, spent, 0)
	var path gridless.Path
	if u.Path(&path); !done {
		require.Equal(t, gridless.OutOfBudget, path.Status, "%s: %+v", world, u.query)
		require.NoError(t, path.Check(u.space, u.query.Rules), "%s: %+v", world, u.query)
		return false
	}
	require.Equal(t, *u.want, path, "%s: %+v", world, u.query)
	spent, done = u.Resume(1)
	require.True(t, done && spent == 0, "a search that is done stays so")
	u.Drop()
	return true
}

// resumeCalls tries the calls themselves: slices are kept to, a search can be dropped, and none allocates.
func (s suite) resumeCalls(t *testing.T, p Planner, q gridless.Query) {
	start := p.(gridless.Resumable).Start
	_, err := start(gridless.Query{From: geom.V(math.NaN(), 0)})
	assert.Error(t, err)

	want := find(t, p, q)
	dropped, err := start(q)
	require.NoError(t, err)
	spent, done := dropped.Resume(1)
	assert.True(t, want.Expanded < 8 || !done && spent <= want.Expanded/2, "one slice made %d of %d expansions", spent, want.Expanded)
	dropped.Drop()

	var path gridless.Path
	sliced := func() {
		search, _ := start(q)
		for done := false; !done; {
			_, done = search.Resume(5)
			search.Path(&path)
		}
		search.Drop()
	}
	sliced()
	assert.Equal(t, want.Points, path.Points)
	assert.Zero(t, testing.AllocsPerRun(2, sliced))
}
