package resolve_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/resolve"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

// A trial is one ranged query. Arrows pass rivers, and the walker may pass hedges.
type trial struct {
	*testworld.World
	name          string
	walker, sight *collider.Space
	query         gridless.Query
	area          *resolve.Area
	// gap is the true distance to the goal.
	gap func(geom.Vec) float64
}

func overTrials(t *testing.T, try func(trial)) {
	var area resolve.Area
	for seed := range uint64(14 * *soak) {
		w, rng := testworld.Small(seed), rand.New(rand.NewPCG(seed, 1))
		for _, kind := range []collider.Kind{"river", "river", "hedge", "hedge"} {
			id, _ := w.AnyCollider()
			require.NoError(t, w.SetKind(id, kind))
		}
		walker := collider.Mover{Radius: float64(rng.IntN(2)) * 0.12 * w.Unit(), Passes: []collider.Kind{"hedge"}[:rng.IntN(2)]}
		arrow := collider.Mover{Radius: float64(rng.IntN(4)/3) * 0.07 * w.Unit(), Passes: []collider.Kind{"river"}}
		c := trial{World: w, area: &area}
		var err error
		c.walker, err = w.Snapshot().SpaceFor(walker)
		require.NoError(t, err)
		c.sight, err = w.Snapshot().SpaceFor(arrow)
		require.NoError(t, err)
		data, ids := testworld.Data(w.Snapshot(), 0, nil)
		o := oracle.New(data)
		for i := range 8 {
			c.query = gridless.Query{From: w.Point(), To: w.Point(), Range: []float64{0.5, 2, 5, 40}[rng.IntN(4)] * w.Unit()}
			if c.gap = c.query.To.Dist; i%2 == 1 {
				c.query.Target, _ = w.AnyCollider()
				c.gap = func(p geom.Vec) float64 {
					if slices.Contains(w.Snapshot().CollidersAt(p), c.query.Target) {
						return 0
					}
					return o.Gap(oracle.Point(p), slices.Index(ids, c.query.Target))
				}
			}
			if i >= 2 {
				c.query.Sight = &arrow
			}
			c.name = fmt.Sprintf("%s, %+v, arrow %+v, %+v", w.Name, walker, arrow, c.query)
			require.True(t, area.Set(c.walker, c.query))
			try(c)
		}
	}
}

func TestEveryPointOfTheRimIsInRangeAndInSight(t *testing.T) {
	pieces := 0
	overTrials(t, func(c trial) {
		m := site.Of(c.walker)
		for _, piece := range slices.Clone(c.area.Rim()) {
			pieces++
			for _, at := range []geom.Vec{piece.A, piece.A.Lerp(piece.B, 0.37), piece.B} {
				near := lattice.Round(at)
				p := m.Frame.Out(near.Vec())
				ok := m.Touches(piece.Face, lattice.BoxOf(near, near).Grow(1)) && c.area.Contains(at) && c.area.Holds(p) &&
					c.area.Gap(at) == 0 && c.gap(p) <= c.query.Range
				if ok && c.query.Sight != nil && c.query.Target == (collider.ID{}) {
					ok = c.sight.Clear(p, c.query.To)
				}
				if !ok {
					t.Fatalf("%s: %v, of %v, is on the rim; %g away, contained: %t, and rounded: %t", c.name, p, piece, c.gap(p), c.area.Contains(at), c.area.Holds(p))
				}
			}
		}
	})
	assert.Greater(t, pieces, 1250**soak)
}

// Any clear line of some sort to the target is found by trying its outline, point by point.
func TestWhatIsContainedCanBeHit(t *testing.T) {
	overTrials(t, func(c trial) {
		approaches := access.AppendApproaches(nil, c.sight, c.query.Target)
		// A corner counts even where a neighbour leaves nothing else of its sides.
		shape, _ := c.Snapshot().Collider(c.query.Target)
		for _, part := range shape.Parts() {
			for _, corner := range part.Points {
				approaches = append(approaches, geom.Segment{A: corner, B: corner})
			}
		}
		for range 20 {
			p := c.FreePoint(c.walker)
			if !c.area.Holds(p) {
				continue
			}
			require.LessOrEqual(t, c.gap(p), c.query.Range, c.name)
			if kind, isTarget := c.Snapshot().Kind(c.query.Target); isTarget && kind != "river" && c.query.Sight != nil && c.sight.Gap(p, c.query.Target) > 0 {
				require.True(t, slices.ContainsFunc(approaches, func(s geom.Segment) bool {
					return s.Dist(p) <= c.query.Range && c.sight.Clear(p, s.Nearest(p))
				}), "%s: %v", c.name, p)
			}
		}
	})
}

func TestAWalkIntoTheAreaMeetsTheRim(t *testing.T) {
	entered := 0
	overTrials(t, func(c trial) {
		rim := c.area.AppendRim(nil)
		for range 60 {
			from, to := c.FreePoint(c.walker), c.AnyPoint()
			if hit, blocked := c.walker.Raycast(from, to); blocked {
				to = from.Lerp(hit.Point, 0.999)
			}
			// The targets' curves have a radius of under 2 units.
			if c.area.Holds(from) || !c.area.Holds(to) || c.gap(to) > 0.99*c.query.Range-0.04*c.Unit() {
				continue
			}
			entered++
			way := to.Sub(from)
			require.True(t, slices.ContainsFunc(rim, func(s geom.Segment) bool {
				along := s.B.Sub(s.A)
				return way.Cross(s.A.Sub(from))*way.Cross(s.B.Sub(from)) <= 0 && along.Cross(from.Sub(s.A))*along.Cross(to.Sub(s.A)) <= 0
			}), "%s: from %v to %v", c.name, from, to)
			cut, status := c.area.Finish([]geom.Vec{from, to}, gridless.Nearest)
			require.Equal(t, gridless.Reached, status)
			require.Less(t, from.Dist(cut[1]), from.Dist(to), c.name)
			require.True(t, c.area.Holds(cut[1]), c.name)
		}
	})
	assert.Greater(t, entered, 75**soak)
}

func TestRangesAndGoalsOfAnySize(t *testing.T) {
	w, ids := testworld.Yard(collider.Circle(geom.V(6, 6), 1), collider.Box(geom.R(50, 50, 51, 51)), collider.Wall([]geom.Vec{geom.V(-1e5, 1), geom.V(1e5, 1)}, 0))
	space, err := w.Snapshot().Space(0.1)
	require.NoError(t, err)
	var area resolve.Area
	assert.False(t, area.Set(space, gridless.Query{}))
	for _, reach := range []float64{math.SmallestNonzeroFloat64, 1, 1e9, math.MaxFloat64, math.Inf(1)} {
		for _, sight := range []*collider.Mover{nil, {}, {Radius: 1e30}} {
			for _, q := range []gridless.Query{{To: geom.V(3, 3)}, {To: geom.V(1e9, 3)}, {To: geom.V(-math.MaxFloat64, 0)}, {Target: ids[0]}, {Target: ids[1]}, {Target: ids[2]}} {
				q.Range, q.Sight = reach, sight
				area.Set(space, q)
				for _, piece := range area.Rim() {
					require.True(t, area.Contains(piece.A) && area.Contains(piece.B), "%+v: %v", q, piece)
				}
			}
		}
	}
}

func BenchmarkRim(b *testing.B) {
	w := testworld.Town(10_000, 1)
	space, err := w.Snapshot().Space(0.3)
	require.NoError(b, err)
	for _, buildings := range []float64{1, 3} {
		for _, kind := range []string{"point", "point in sight", "building", "building in sight"} {
			queries := make([]gridless.Query, 128)
			for i := range queries {
				q := gridless.Query{From: w.AnyPoint(), To: w.FreePoint(space), Range: buildings * w.Snapshot().Bounds().Size().X / 100}
				for id := range w.Snapshot().CollidersNear(geom.BoundsOf(q.To).Grow(q.Range)) {
					if kind[0] == 'b' {
						q.Target = id
					}
				}
				if queries[i] = q; len(kind) > len("building") {
					queries[i].Sight = &collider.Mover{}
				}
			}
			b.Run(fmt.Sprintf("%s, range of %g blocks", kind, buildings), func(b *testing.B) {
				var area resolve.Area
				pieces := 0
				area.Set(space, queries[0])
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					area.Set(space, queries[i%len(queries)])
					pieces += len(area.Rim())
				}
				b.ReportMetric(float64(pieces)/float64(b.N), "pieces")
			})
		}
	}
}
