package search_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

func TestCrossingsAgainstEveryPointOfTheBorder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	anywhere := func() geom.Vec { return geom.V(rng.Float64(), rng.Float64()).Scale(1e6) }
	for range 300 {
		w := search.Wave{Segment: geom.Segment{A: anywhere(), B: anywhere()}, Source: anywhere(), Price: math.Pow(10, 2*rng.Float64()-1)}
		to, least := anywhere(), math.Inf(1)
		by := func(p geom.Vec) float64 { return w.Price*w.Source.Dist(p) + p.Dist(to) }
		for i := range 1001 {
			least = min(least, by(w.A.Lerp(w.B, float64(i)/1000)))
		}
		assert.LessOrEqual(t, by(search.Refract(w.Segment, w.Source, to, w.Price, 1)), least*(1+1e-8))
		assert.LessOrEqual(t, w.CostTo(to, 1), least*(1+1e-8))
	}
}

func TestNumbersAgainstAMap(t *testing.T) {
	rng, numbers := rand.New(rand.NewPCG(1, 1)), search.Numbers{}
	for range 5 {
		want := map[int32]int32{}
		for value := range int32(500) {
			key := rng.Int32N(700) << 12
			first, known := want[key]
			if !known {
				assert.EqualValues(t, search.None, numbers.Get(key))
				first, want[key] = value, value
			}
			number, wasKnown := numbers.Add(key, value)
			assert.Equal(t, first, number)
			assert.Equal(t, known, wasKnown)
		}
		numbers.Clear()
	}
}
