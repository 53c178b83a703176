package collider_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

var (
	soak      = flag.Int("soak", 1, "try so many times more worlds")
	firstSeed = flag.Int("seed", 0, "start the test of edited against fresh from this world")
)

func TestMain(m *testing.M) {
	flag.Parse()
	collider.AuditOverlays(flag.Lookup("test.bench").Value.String() == "")
	m.Run()
}

func onlyInASoak(t *testing.T) {
	if *soak == 1 {
		t.Skip("it is large: run it with -soak 2 or more")
	}
}

// A trial is a space beside its oracles. What is walkable in wide must be so in
// the space, and what is walkable in the space must be so in tight.
type trial struct {
	*testworld.World
	space       *collider.Space
	tight, wide *oracle.Oracle
	ids         []collider.ID
	slack       float64
	// swell is how much larger than stated a curve may be in wide.
	swell float64
}

func newTrial(t *testing.T, w *testworld.World, mover collider.Mover) *trial {
	radius := mover.Radius
	data, ids := testworld.DataFor(w.Snapshot(), mover, nil)
	tr := &trial{World: w, space: spaceFor(t, w.World, mover), tight: oracle.New(data), ids: ids}
	tr.slack, tr.swell = tr.tight.Slack(), 0.03*radius
	for _, c := range data.Colliders {
		for _, stroke := range c.Strokes {
			tr.swell = max(tr.swell, 0.03*(radius+stroke.Radius))
		}
	}
	if tr.wide = tr.tight; tr.swell > 0 {
		tr.wide = oracle.NewWide(data)
	}
	return tr
}

// trials tries a property on small worlds, every fourth of them with a radius.
func trials(t *testing.T, first, count int, try func(t *testing.T, tr *trial)) {
	for i := range count * *soak {
		w, radius := testworld.Small(uint64(first+i)), 0.0
		if i%4 == 3 {
			radius = 0.21 * w.Unit()
		}
		t.Run(fmt.Sprint(w.Name, "/radius-", radius), func(t *testing.T) { try(t, newTrial(t, w, collider.Mover{Radius: radius})) })
	}
}

// openPoint returns a point that is walkable beyond doubt.
func (tr *trial) openPoint() geom.Vec {
	for {
		if p := tr.AnyPoint(); tr.wide.Walkable(oracle.Point(p)) && !tr.nearWall(p) {
			return p
		}
	}
}

func (tr *trial) nearWall(p geom.Vec) bool {
	return tr.tight.Clearance(walk(p)) < tr.space.Radius()+tr.slack
}

func walk(points ...geom.Vec) []oracle.Point { return testworld.Points(points) }

func joined(o *oracle.Oracle, a, b geom.Vec) bool {
	_, ok := o.Shortest(oracle.Point(a), oracle.Point(b))
	return ok
}

func spaceOf(t testing.TB, w *collider.World, radius float64) *collider.Space {
	t.Helper()
	return spaceFor(t, w, collider.Mover{Radius: radius})
}

func kinds(list ...collider.Kind) []collider.Kind { return list }

func spaceFor(t testing.TB, w *collider.World, mover collider.Mover) *collider.Space {
	t.Helper()
	space, err := w.Snapshot().SpaceFor(mover)
	require.NoError(t, err)
	require.NoError(t, space.Validate())
	return space
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func box(x0, y0, x1, y1 float64) collider.Shape { return collider.Box(geom.R(x0, y0, x1, y1)) }

func line(coordinates ...float64) (points []geom.Vec) {
	for i := 0; i < len(coordinates); i += 2 {
		points = append(points, geom.V(coordinates[i], coordinates[i+1]))
	}
	return points
}

func requireAt(t *testing.T, want, got geom.Vec) {
	t.Helper()
	require.InDelta(t, 0, want.Dist(got), 1e-5, "%v is not at %v", got, want)
}
