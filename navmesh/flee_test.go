package navmesh_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

func TestFleeAgainstAPathToEachPoint(t *testing.T) {
	liveWorlds(t, 600, 30, func(w *testworld.World, p *navmesh.Planner, rules *collider.Rules, excess float64) {
		for _, units := range []float64{0, 1, 4, math.Inf(1)} {
			q, threat, walk, within := gridless.Query{From: w.Point(), Rules: rules}, w.Point(), units*w.Unit(), slackOf(w.Snapshot())
			var path gridless.Path
			require.NoError(t, p.Flee(&path, q, threat, walk))
			if path.Status == gridless.Failed {
				require.Equal(t, gridless.Failed, find(t, p, q).Status)
				continue
			}
			require.NoError(t, path.Check(p.Space(), rules), w.Name)
			require.LessOrEqual(t, path.Cost, walk+10*within, "%s: %v", w.Name, path.Points)
			for range 80 {
				q.To = path.Points[0].Lerp(w.AnyPoint(), min(1, units/4))
				cost, status, err := p.Distance(q)
				require.NoError(t, err)
				if status == gridless.Reached && cost <= walk*(1-excess) {
					require.GreaterOrEqual(t, path.Goal.Dist(threat)+within, q.To.Dist(threat), "%s: from %v within %g of %v, %v beats %v", w.Name, q.From, walk, threat, q.To, path.Goal)
				}
			}
		}
	})
}

func TestFleeRunsStraightAwayOrRoundAWall(t *testing.T) {
	w, _ := testworld.Yard(box(7, 5.5, 7.2, 12))
	p := build(t, w.Snapshot(), 0)
	var path gridless.Path
	require.NoError(t, p.Flee(&path, gridless.Query{From: geom.V(3, 3)}, geom.V(2, 3), 2))
	assert.InDelta(t, 0, path.Goal.Dist(geom.V(5, 3)), 1e-5)
	require.NoError(t, p.Flee(&path, gridless.Query{From: geom.V(6.9, 6)}, geom.V(5, 6), 4))
	assert.Equal(t, []geom.Vec{geom.V(6.9, 6), geom.V(7, 5.5)}, path.Points[:2])
	assert.Greater(t, path.Goal.X, 10.0)

	require.NoError(t, p.Flee(&path, gridless.Query{From: geom.V(6.9, 6), Budget: 1}, geom.V(5, 6), 4))
	assert.Equal(t, gridless.OutOfBudget, path.Status)
	assert.ErrorContains(t, p.Flee(&path, gridless.Query{}, geom.V(math.NaN(), 0), 1), "threat")
	assert.ErrorContains(t, p.Flee(&path, gridless.Query{}, geom.Vec{}, -1), "walk")
}
