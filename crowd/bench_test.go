package crowd_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

// melee is a square of agents half a radius apart, each bound for a far point
// beyond its middle. So all press inward, and none ever arrives.
func melee(b *testing.B, count, workers int) *crowd.Crowd {
	const radius, far = 0.5, 5000
	world := collider.NewWorld(geom.R(-far, -far, far, far).Grow(10))
	c, err := crowd.New(world.Snapshot(), crowd.Config{Workers: workers, PlansPerStep: count})
	require.NoError(b, err)
	side := int(math.Ceil(math.Sqrt(float64(count))))
	for i := range count {
		at := geom.V(float64(i%side-side/2)+0.5, float64(i/side-side/2)+0.5).Scale(2.5 * radius)
		id, err := c.Add(crowd.Agent{At: at, Radius: radius, Speed: 1.5})
		require.NoError(b, err)
		require.NoError(b, c.Send(crowd.Goal{To: at.Unit().Scale(-far)}, id))
	}
	for range 30 {
		require.NoError(b, c.Step(tick))
	}
	return c
}

func BenchmarkStep(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%d-agents/%d-cores", count, workers), func(b *testing.B) {
				c := melee(b, count, workers)
				b.ReportAllocs()
				for b.Loop() {
					if err := c.Step(tick); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
