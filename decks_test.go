package gridless_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

func TestARegionThatEndsAtASeamStaysBehindIt(t *testing.T) {
	dry := &collider.Rules{Forbid: []collider.Kind{"water"}}
	for degrees := 0.0; degrees < 360; degrees += 45 {
		at := func(x, y float64) geom.Vec { return geom.V(x-6, y-6).Turn(degrees).Add(geom.V(6, 6)) }
		w, _ := testworld.Yard()
		floor := []geom.Vec{at(5, 5), at(7, 5), at(7, 7), at(5, 7)}
		_, err := w.AddDeck(collider.Deck{Floor: collider.Polygon(floor), Seams: []collider.Seam{{From: floor[0], To: floor[3]}, {From: floor[1], To: floor[2]}}})
		require.NoError(t, err)
		crossesAfterAFlood := func(from, to float64) bool {
			_, err := w.AddRegion(collider.Region{Shape: collider.Polygon([]geom.Vec{at(from, 2), at(to, 2), at(to, 10), at(from, 10)}), Cost: 1, Kind: "water"})
			require.NoError(t, err)
			nav, err := navmesh.New(w.Snapshot(), navmesh.Config{Radius: 0.2})
			require.NoError(t, err)
			path := find(t, nav, gridless.Query{From: at(2, 6), To: at(10, 6), Rules: dry})
			return path.Status == gridless.Reached && path.Length < 1.01*8
		}
		assert.True(t, crossesAfterAFlood(5, 7), "over the river, at %g°", degrees)
		assert.False(t, crossesAfterAFlood(4, 5), "now that its bank is flooded, at %g°", degrees)
	}
}
