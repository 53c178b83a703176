package gridless_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/obstacletrace"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/virtualgrid/flowfield"
	"github.com/gridless/gridless/virtualgrid/swarm"
	"github.com/gridless/gridless/waypoint"
)

func TestEveryPlannerObeysItsMover(t *testing.T) {
	trips, short := 0, 0
	for seed := range uint64(2 * *soak) {
		w := testworld.Small(seed)
		w.AddRegions(4)
		mover := w.Movers()[seed%4]
		all := unsavedPlanners(t, w.Snapshot(), mover)
		for range 8 {
			w.Stir()
		}
		syncAll(t, all, w.Snapshot())
		judges := map[bool]*conformance.Judge{}
		for range 4 {
			q := gridless.Query{From: w.AnyPoint(), To: w.AnyPoint()}
			for i, p := range all {
				_, isGrid := p.(interface{ Spacing() float64 })
				if judges[isGrid] == nil {
					judges[isGrid] = conformance.NewJudgeFor(w.Snapshot(), mover, nil, conformance.Traits{Grid: isGrid})
				}
				trips++
				if err := judges[isGrid].Fault(q, find(t, p, q)); isGrid && errors.Is(err, conformance.ErrFellShort) {
					short++
				} else {
					assert.NoError(t, err, "%s, planner %d, %+v", w.Name, i, mover)
				}
			}
		}
	}
	assert.Less(t, short, trips/6)
}

func TestAGateOpensForOneSide(t *testing.T) {
	w, ids := testworld.Yard(collider.Box(geom.R(5, 4, 7, 8)), collider.Box(geom.R(5, 0, 7, 4)), collider.Box(geom.R(5, 8, 7, 12)))
	require.NoError(t, w.SetKind(ids[0], "red gate"))
	red := collider.Mover{Radius: 0.3, Passes: []collider.Kind{"red gate"}}
	all := unsavedPlanners(t, w.Snapshot(), red)
	// A planner keeps a copy of its mover.
	red.Passes[0] = "blue gate"
	through, into := gridless.Query{From: geom.V(1, 1), To: geom.V(11, 1)}, gridless.Query{From: geom.V(1, 1), Target: ids[0]}
	for i, p := range all {
		assert.Equal(t, gridless.Reached, find(t, p, through).Status, "planner %d", i)
		path := find(t, p, into)
		assert.Equal(t, gridless.Reached, path.Status, "planner %d", i)
		assert.InDelta(t, 0, path.Points[len(path.Points)-1].Dist(geom.V(6, 6)), 0.2, "planner %d: its own gate is a point to it", i)
	}
	require.NoError(t, w.SetKind(ids[0], "blue gate"))
	syncAll(t, all, w.Snapshot())
	for i, p := range all {
		assert.Equal(t, gridless.Nearest, find(t, p, through).Status, "planner %d", i)
	}
}

func TestARadiusBesideAMoverMustAgree(t *testing.T) {
	w, _ := testworld.Yard()
	s, mover := w.Snapshot(), &collider.Mover{Radius: 0.3}
	for radius, agrees := range map[float64]bool{0: true, 0.3: true, 0.2: false} {
		var errs [5]error
		_, errs[0] = obstacletrace.New(s, obstacletrace.Config{Radius: radius, Mover: mover})
		_, errs[1] = waypoint.New(s, waypoint.Config{Radius: radius, Mover: mover})
		_, errs[2] = virtualgrid.New(s, virtualgrid.Config{Radius: radius, Mover: mover, Spacing: 1})
		_, errs[3] = flowfield.New(s, flowfield.Config{Radius: radius, Mover: mover, Spacing: 1})
		_, errs[4] = swarm.New(s, swarm.Config{Radius: radius, Mover: mover, Spacing: 1})
		for i, err := range errs {
			assert.Equal(t, agrees, err == nil, "planner %d, radius %g: %v", i, radius, err)
		}
	}
}

func TestTheOtherPlannersKeepToTheGround(t *testing.T) {
	w, _ := testworld.Yard(collider.Box(geom.R(5, -1, 7, 13)))
	bridge, err := w.AddDeck(collider.Deck{Name: "footbridge", Floor: collider.Box(geom.R(4, 5, 8, 7)),
		Seams: []collider.Seam{{From: geom.V(4, 5), To: geom.V(4, 7)}, {From: geom.V(8, 5), To: geom.V(8, 7)}}})
	require.NoError(t, err)
	nav, all := planners(t, w.Snapshot(), collider.Mover{Radius: 0.2})
	across := gridless.Query{From: geom.V(1, 6), To: geom.V(11, 6)}
	assert.Equal(t, gridless.Reached, find(t, nav, across).Status)
	for _, p := range all[1:] {
		path := find(t, p, across)
		assert.Equal(t, gridless.Nearest, path.Status, "%T", p)
		assert.NoError(t, path.Check(nav.Space(), nil), "%T", p)
		assert.ErrorContains(t, p.FindPath(path, gridless.Query{From: across.From, To: geom.V(6, 6), ToDeck: bridge}), `the deck "footbridge"`, "%T", p)
	}
}
