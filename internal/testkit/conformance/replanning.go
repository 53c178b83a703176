package conformance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func (s suite) replanning(t *testing.T) {
	if s.Wanders {
		t.Skip("it wanders")
	}
	bay, _ := testworld.Yard(line(0.5, 3, 3, 8, 3, 8, 9, 3, 9))
	p := s.planner(t, bay.Snapshot(), 0.1)
	for _, stride := range []float64{0.03, 0.1, 0.2, 1.7} {
		Replan(t, "a bay", p, gridless.Query{From: geom.V(6.1, 5.3), To: geom.V(11, 6)}, stride)
	}
	for i := range uint64(s.Worlds+1) / 2 {
		w := testworld.Small(7000 + i)
		if i%3 == 2 {
			w.AddRegions(2)
		}
		p := s.planner(t, w.Snapshot(), float64(i%2)*0.13*w.Unit())
		for k, stride := range []float64{0.13, 0.31, 0.5, 2.3} {
			q := gridless.Query{From: w.FreePoint(p.Space()), To: w.AnyPoint()}
			if k == int(i%4) {
				q.Target, _ = w.AnyCollider()
			}
			if k == int(i%5) {
				q.Range = 2 * w.Unit()
			}
			Replan(t, w.Name, p, q, stride*w.Unit())
		}
	}
}

// Replan holds that one who plans afresh before each stride gets to the end of a
// path, and to as good an end as the first path had.
func Replan(t *testing.T, world string, p Planner, q gridless.Query, stride float64) {
	t.Helper()
	first, from := find(t, p, q), q.From
	// Obstacle Tracing may go once round what it would otherwise have left sooner.
	frames := int((2*first.Length+4*p.Space().Snapshot().Bounds().Diagonal())/stride) + 2
	for done := false; !done; frames-- {
		path := find(t, p, q)
		require.Positive(t, frames, "%s: from %v, in strides of %g, never arrives: %+v gives %v", world, from, stride, q, path.Points)
		if q.From, done = path.Advance(q.From, stride); done && first.Status == gridless.Reached {
			require.Equal(t, first.Status, path.Status, "%s: from %v, in strides of %g: %+v", world, from, stride, q)
		}
	}
}
