package orca_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/crowd/internal/orca"
	"github.com/gridless/gridless/geom"
)

func polar(rng *rand.Rand, length float64) geom.Vec {
	return geom.V(length, 0).Turn(360 * rng.Float64())
}

func TestNoSampleBeatsTheSolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		planes := make([]orca.HalfPlane, rng.IntN(7))
		for i := range planes {
			planes[i] = orca.HalfPlane{Normal: polar(rng, 1), Least: -rng.Float64()}
		}
		allows := func(v geom.Vec) bool {
			return v.Len() <= 1+1e-9 && !slices.ContainsFunc(planes, func(h orca.HalfPlane) bool { return v.Dot(h.Normal) < h.Least-1e-9 })
		}
		preferred := polar(rng, 2*rng.Float64())
		v := orca.Solve(planes, len(planes), preferred, 1)
		require.True(t, allows(v))
		for range 300 {
			if sample := polar(rng, math.Sqrt(rng.Float64())); allows(sample) && sample.Dist(preferred) < v.Dist(preferred)-1e-9 {
				t.Fatalf("%v is nearer to %v than %v is", sample, preferred, v)
			}
		}
	}
}

func TestAnEscapeJustGrazes(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 1000 {
		toward, dist, v, urgency := polar(rng, 1), 1.01+4*rng.Float64(), polar(rng, 4*rng.Float64()), 0.2+rng.Float64()
		normal, change := orca.Escape(toward, dist, 1, v, urgency)
		way := geom.Segment{B: v.Add(normal.Scale(change)).Scale(1 / urgency)}
		require.InDelta(t, 1, way.Dist(toward.Scale(dist)), 1e-9)
	}
}
