package geom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
)

func anyVec(rng *rand.Rand) geom.Vec { return geom.V(20*rng.Float64()-10, 20*rng.Float64()-10) }

func TestTurnAgainstPackageMath(t *testing.T) {
	for degrees := -800.0; degrees < 800; degrees += 0.37 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		require.InDelta(t, 0, geom.V(2, 1).Turn(degrees).Dist(geom.V(2*cos-sin, 2*sin+cos)), 1e-14, degrees)
	}
	for degrees, want := range map[float64]geom.Vec{90: {X: -1, Y: 2}, -90: {X: 1, Y: -2}, 540: {X: -2, Y: -1}} {
		assert.Equal(t, want, geom.V(2, 1).Turn(degrees))
	}
}

func TestNearestAgainstSampling(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		s, p := geom.Segment{A: anyVec(rng), B: anyVec(rng)}, anyVec(rng)
		if i%20 == 0 {
			s.B = s.A
		}
		least := math.Inf(1)
		for share := 0.0; share <= 1; share += 1.0 / 1024 {
			least = min(least, s.A.Lerp(s.B, share).Dist(p))
		}
		require.LessOrEqual(t, s.Dist(p), least+1e-12)
		require.InDelta(t, least, s.Dist(p), s.Len()/2048+1e-12)
	}
}

func TestRect(t *testing.T) {
	r := geom.R(4, 5, 1, 1)
	assert.Equal(t, geom.BoundsOf(geom.V(1, 5), geom.V(2, 2), geom.V(4, 1)), r)
	assert.Equal(t, 5.0, r.Diagonal())
	assert.True(t, r.Contains(geom.V(4, 5)) && r.Intersects(geom.R(4, 5, 6, 6)), "edges belong to it")
	assert.False(t, r.Contains(geom.V(math.NaN(), 2)) || r.Intersects(geom.R(4.1, 0, 6, 6)))
	assert.Equal(t, geom.V(1, 3), r.Nearest(geom.V(-7, 3)))
	assert.Equal(t, r, geom.FromBound(r.Bound()))
}

func TestIsoGoesBothWays(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, iso := range []geom.Iso{{}, {TileWidth: 64, TileHeight: 32}, {TileWidth: 30, TileHeight: 17, Origin: geom.V(400, -9)}} {
		for range 100 {
			p := anyVec(rng)
			require.InDelta(t, 0, iso.ToGround(iso.ToScreen(p)).Dist(p), 1e-12)
		}
	}
}

func ExampleIso() {
	view := geom.Iso{TileWidth: 64, TileHeight: 32, Origin: geom.V(400, 0)}
	fmt.Println("a click is at", view.ToGround(geom.V(432, 80)), "on the ground")
	fmt.Println("the hero is drawn at", view.ToScreen(geom.V(1, 4)))
	// Output:
	// a click is at (3, 2) on the ground
	// the hero is drawn at (304, 80)
}
