package gridless_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/obstacletrace"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/virtualgrid/flowfield"
	"github.com/gridless/gridless/waypoint"
)

// planners returns the navmesh, and all the planners with that one first.
func planners(t testing.TB, s *collider.Snapshot, mover collider.Mover) (*navmesh.Planner, []gridless.Planner) {
	nav, err := navmesh.New(s, navmesh.Config{Mover: &mover})
	require.NoError(t, err)
	return nav, append([]gridless.Planner{nav}, unsavedPlanners(t, s, mover)...)
}

// unsavedPlanners returns those that need no save, as their answers follow from the world alone.
func unsavedPlanners(t testing.TB, s *collider.Snapshot, mover collider.Mover) (all []gridless.Planner) {
	add := func(p gridless.Planner, err error) {
		require.NoError(t, err)
		all = append(all, p)
	}
	spacing := conformance.Spacing(s)
	add(obstacletrace.New(s, obstacletrace.Config{Mover: &mover}))
	add(waypoint.New(s, waypoint.Config{Mover: &mover}))
	add(flowfield.New(s, flowfield.Config{Mover: &mover, Spacing: spacing}))
	for _, c := range []virtualgrid.Config{{Smooth: true}, {Search: virtualgrid.JumpPoint}, {Search: virtualgrid.Theta}, {Lattice: virtualgrid.Hexagonal, ExactEnd: true}} {
		c.Mover, c.Spacing = &mover, spacing
		add(virtualgrid.New(s, c))
	}
	return all
}

func syncAll(t testing.TB, planners []gridless.Planner, s *collider.Snapshot) {
	for _, p := range planners {
		require.NoError(t, p.Sync(s))
	}
}

var (
	cheapMud = &collider.Rules{Costs: map[collider.Kind]float64{testworld.Mud: 0.7}}
	arrow    = &collider.Mover{Passes: []collider.Kind{testworld.Gate}}
)

// anyQuery uses, over six in a row, every field that all planners obey.
func anyQuery(w *testworld.World, k int) gridless.Query {
	q := gridless.Query{From: w.Point(), To: w.Point()}
	if k%3 == 0 {
		q.Target, _ = w.AnyCollider()
	}
	switch k % 6 {
	case 1:
		q.Rules = cheapMud
	case 2:
		q.Range = 2 * w.Unit()
	case 3, 4:
		q.Range, q.Sight = 4*w.Unit(), arrow
	}
	return q
}

func find(t testing.TB, p gridless.Planner, q gridless.Query) *gridless.Path {
	t.Helper()
	var path gridless.Path
	require.NoError(t, p.FindPath(&path, q))
	return &path
}

// inSlices answers a query so many expansions at a time.
func inSlices(t testing.TB, p gridless.Resumable, q gridless.Query, expansions int) *gridless.Path {
	search, err := p.Start(q)
	require.NoError(t, err)
	defer search.Drop()
	for done := false; !done; {
		_, done = search.Resume(expansions)
	}
	var path gridless.Path
	search.Path(&path)
	return &path
}

func reloaded(t testing.TB, s *collider.Snapshot) *collider.World {
	var file bytes.Buffer
	require.NoError(t, s.Save(&file))
	w, err := collider.Load(&file)
	require.NoError(t, err)
	return w
}
