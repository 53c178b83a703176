package conformance

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// A tally counts trips, and those that fell short.
type tally struct{ trips, short int }

// try judges random trips in one world, every fourth of them to a collider.
func (s suite) try(t *testing.T, count *tally, w *testworld.World, radius float64, rules *collider.Rules, trips int) {
	t.Helper()
	p, judge := s.planner(t, w.Snapshot(), radius), NewJudge(w.Snapshot(), radius, rules, s.Traits)
	var path gridless.Path
	for i := range trips {
		q := gridless.Query{From: w.Point(), To: w.Point(), Rules: rules}
		if i%4 == 3 {
			q.Target, _ = w.AnyCollider()
		}
		require.NoError(t, p.FindPath(&path, q), w.Name)
		count.trips++
		if err := judge.Fault(q, &path); s.Grid && errors.Is(err, ErrFellShort) {
			count.short++
		} else if err != nil {
			t.Errorf("%s, radius %g, trip %d: %v", w.Name, radius, i, err)
			return
		}
		if len(path.Points) > 0 {
			assert.NoError(t, path.Check(p.Space(), rules), "%s, radius %g, trip %d: %v", w.Name, radius, i, path.Points)
		}
	}
}

// overWorlds calls try with the given number of small worlds.
func overWorlds(t *testing.T, worlds int, firstSeed uint64, try func(*tally, *testworld.World)) {
	t.Helper()
	var count tally
	for i := range uint64(worlds) {
		try(&count, testworld.Small(firstSeed+i))
	}
	assert.LessOrEqual(t, float64(count.short), 0.15*float64(count.trips)+1, "too many of %d trips fell short", count.trips)
}

func (s suite) worlds(t *testing.T) {
	overWorlds(t, s.Worlds, 0, func(count *tally, w *testworld.World) { s.try(t, count, w, 0, nil, 24) })
}

func (s suite) radius(t *testing.T) {
	if s.Worlds < 3 {
		t.Skip("the oracle is slow with a radius: ask for three worlds or more")
	}
	overWorlds(t, (s.Worlds+3)/4, 1002, func(count *tally, w *testworld.World) {
		s.try(t, count, w, 0.21*w.Unit(), nil, 12)
	})
}

func (s suite) terrain(t *testing.T) {
	overWorlds(t, (s.Worlds+3)/4, 2002, func(count *tally, w *testworld.World) {
		w.AddRegions(3)
		s.try(t, count, w, 0, nil, 8)
		s.try(t, count, w, 0, &collider.Rules{Costs: map[collider.Kind]float64{testworld.Mud: 0.5}}, 3)
	})
}

// links also shows that a planner which takes none is not upset by them.
func (s suite) links(t *testing.T) {
	overWorlds(t, (s.Worlds+3)/4, 3003, func(count *tally, w *testworld.World) {
		space, err := w.Snapshot().Space(0)
		require.NoError(t, err)
		w.AddLinks(4, space)
		s.try(t, count, w, 0, nil, 12)
	})
}
