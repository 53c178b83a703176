package sectors_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/testkit/workload"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search/searchtest"
	"github.com/gridless/gridless/navmesh/internal/sectors"
	"github.com/gridless/gridless/navmesh/internal/wavefront"
)

// updated returns the index of a later space, and the work that it counted.
func updated(ix *sectors.Index, from, to *collider.Space) (next *sectors.Index, spent int64) {
	table, changes := links.New(from).Updated(to)
	job := work.Start(func(meter *work.Meter) { next = ix.Updated(meter, site.Of(to), table, changes) })
	job.Resume(math.MaxInt)
	return next, job.Spent()
}

func TestTreeGrowsAndShrinksWithItsTown(t *testing.T) {
	town := testworld.Town(144, 1)
	w := collider.NewWorld(town.Snapshot().Bounds())
	space := searchtest.Space(t, w, 0.2)
	ix := sectors.New(nil, site.Of(space), links.New(space), 0.2)
	sync := func(edits int) {
		if edits%24 == 0 {
			next := searchtest.Space(t, w, 0.2)
			ix, _ = updated(ix, space, next)
			space = next
			require.NoError(t, ix.Validate())
		}
	}
	var houses []collider.ID
	for _, shape := range town.Snapshot().Colliders() {
		id, err := w.Add(shape)
		require.NoError(t, err)
		houses = append(houses, id)
		sync(len(houses))
	}
	sync(0)
	assert.Greater(t, ix.Len(), 12)
	for i, id := range houses {
		require.NoError(t, w.Remove(id))
		sync(i)
	}
	sync(0)
	assert.Equal(t, 1, ix.Len())
}

func TestWorkOwesNothingToTheNumbersOfFaces(t *testing.T) {
	c := workload.Game{Kind: "roads", Size: 100}.New(t, 1)
	space := searchtest.Space(t, c.World, workload.CityRadius)
	ix := sectors.New(nil, site.Of(space), links.New(space), 0.2)
	for range 6 {
		c.Edit()
		patched := searchtest.Space(t, c.World, workload.CityRadius)
		rebuilt, err := testworld.Rebuilt(c.Snapshot()).Space(workload.CityRadius)
		require.NoError(t, err)
		other, otherWork := updated(ix, space, rebuilt)
		next, spent := updated(ix, space, patched)
		assert.Equal(t, spent, otherWork)
		require.NoError(t, other.Validate())
		ix, space = next, patched
	}
}

func TestRoutesAreWalksAndTheBestIsNeverRuledOut(t *testing.T) {
	c := workload.Game{Kind: "roads", Size: 400}.New(t, 1)
	space := searchtest.Space(t, c.World, workload.CityRadius)
	ix := sectors.New(nil, site.Of(space), links.New(space), 0.2)
	var s sectors.Search
	for range 20 {
		q := c.Trip(space)
		p := searchtest.Trip(space, nil, q.From, q.To)
		best := searchtest.Solve(new(wavefront.Engine), p) / p.Frame.Step
		s.Begin(ix, p, 0)
		require.True(t, s.Run() && s.Found())
		cost := p.RouteCost(s.AppendRoute(nil))
		assert.Greater(t, cost, best*(1-wavefront.Tolerance))
		s.Doubt(cost, cost, 0.03)
		isRuledOut, _ := s.Refute(1.03 * best)
		assert.False(t, isRuledOut, "%+v", q)
		s.Doubt(cost, cost, 0.2)
		isRuledOut, _ = s.Refute(best / 2)
		assert.True(t, isRuledOut, "%+v", q)
	}
}
