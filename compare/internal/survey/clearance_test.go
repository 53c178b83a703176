package survey

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

// The graph of rooms must agree with growing every shape by the radius, which shares no step with it.
func TestTheWidestWayIsThatOfTheLargestBody(t *testing.T) {
	stopped, passed := 0, 0
	for seed := range uint64(40) {
		world := testworld.Small(seed)
		snapshot, rng := world.Snapshot(), rand.New(rand.NewPCG(seed, 0))
		bare, err := snapshot.Space(0)
		require.NoError(t, err)
		clearance := &Clearance{Necks: necksOf(bare, bare.Outlines(), 4*world.Unit()), space: bare}
		for range 3 {
			radius := (0.1 + rng.Float64()) * world.Unit()
			space, err := snapshot.Space(radius)
			require.NoError(t, err)
			pieces := islandsOf(space).all
			if len(pieces) == 0 {
				continue
			}
			from := pieces[0].Inside
			ways, err := clearance.Ways([]geom.Vec{from}, space)
			require.NoError(t, err)
			for _, piece := range pieces {
				for _, to := range piece.samples(4) {
					neck, narrowed := ways.Narrowest(to)
					switch connected := space.Connected(from, to); {
					case !bare.Connected(from, to):
						assert.False(t, narrowed, "seed %d: no way leads to %v", seed, to)
					case connected:
						passed++
						assert.True(t, !narrowed || neck.Len() >= 2*radius, "seed %d: radius %g passes %v", seed, radius, neck)
					default:
						stopped++
						assert.True(t, narrowed && neck.Fits() < radius, "seed %d: no gap stops radius %g before %v; the narrowest is %v", seed, radius, to, neck)
					}
				}
			}
		}
	}
	assert.Greater(t, min(stopped, passed), 100)
}
