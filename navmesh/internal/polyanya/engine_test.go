package polyanya_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh/internal/polyanya"
	"github.com/gridless/gridless/navmesh/internal/search/searchtest"
)

func TestWayRoundABox(t *testing.T) {
	space := searchtest.Field(t, searchtest.Patch{Rect: geom.R(40, 20, 60, 90)})
	p, engine := searchtest.Trip(space, nil, geom.V(10, 60), geom.V(90, 60)), &polyanya.Engine{Rate: 1}
	assert.InDelta(t, 20+2*math.Sqrt2*30, searchtest.Solve(engine, p), 1e-4)
	route := engine.AppendRoute(nil, p.Best)
	require.Len(t, route, 4)
	assert.InDelta(t, 0, p.Frame.Out(route[1].At).Dist(geom.V(40, 90)), 1e-4)
	assert.Equal(t, route[1].At, p.Edge(route[1].Corner).From.Vec())
}

func TestWeightSlicesAndLessonsKeepTheirBounds(t *testing.T) {
	w := testworld.Town(400, 1)
	space := searchtest.Space(t, w.World, 0.2)
	goal, taught := w.FreePoint(space), &polyanya.Engine{Rate: 1, Lessons: new(polyanya.Lessons)}
	var plainWork, weightedWork, taughtWork int
	for range 60 {
		from := w.FreePoint(space)
		if !space.Connected(from, goal) {
			continue
		}
		plain, sliced := searchtest.Trip(space, nil, from, goal), searchtest.Trip(space, nil, from, goal)
		best := searchtest.Solve(&polyanya.Engine{Rate: 1}, plain)
		assert.Equal(t, best, searchtest.InSlices(&polyanya.Engine{Rate: 1}, sliced, 3))
		assert.Equal(t, plain.Meter.Spent, sliced.Meter.Spent)

		weighted, learning := searchtest.Trip(space, nil, from, goal), searchtest.Trip(space, nil, from, goal)
		assert.LessOrEqual(t, searchtest.Solve(&polyanya.Engine{Rate: 1, Slack: 0.05}, weighted), 1.05*best)
		assert.InEpsilon(t, best, searchtest.Solve(taught, learning), 1e-6)
		taught.Learn()
		plainWork, weightedWork, taughtWork = plainWork+plain.Meter.Spent, weightedWork+weighted.Meter.Spent, taughtWork+learning.Meter.Spent
	}
	assert.Less(t, weightedWork, plainWork/2)
	assert.Less(t, taughtWork, plainWork)
}
