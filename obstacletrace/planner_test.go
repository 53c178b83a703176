package obstacletrace_test

import (
	"errors"
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/obstacletrace"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

func build(s *collider.Snapshot, radius float64) (*obstacletrace.Planner, error) {
	return obstacletrace.New(s, obstacletrace.Config{Radius: radius})
}

func TestConformance(t *testing.T) {
	conformance.Run(t, build, conformance.Traits{Worlds: 11 * *soak})
}

func box(x0, y0, x1, y1 float64) collider.Shape { return collider.Box(geom.R(x0, y0, x1, y1)) }

// field is a world of 20 × 12.
func field(t *testing.T, shapes ...collider.Shape) (*obstacletrace.Planner, []collider.ID) {
	t.Helper()
	w := collider.NewWorld(geom.R(0, 0, 20, 12))
	var ids []collider.ID
	for _, shape := range shapes {
		id, err := w.Add(shape)
		require.NoError(t, err)
		ids = append(ids, id)
	}
	p, err := build(w.Snapshot(), 0)
	require.NoError(t, err)
	return p, ids
}

// rounded prints points without the skin.
func rounded(points []geom.Vec) (text string) {
	for _, p := range points {
		text += fmt.Sprintf("(%.4g %.4g)", p.X, p.Y)
	}
	return text
}

func TestItWalksUpToAnObstacleAndRoundItsCorners(t *testing.T) {
	type shapes = []collider.Shape
	for name, c := range map[string]struct {
		shapes shapes
		// toFirst walks to the first shape, and not to (19, 6).
		toFirst bool
		want    string
	}{
		"nothing in the way":       {want: "(1 6)(19 6)"},
		"by the nearer end":        {shapes: shapes{box(8, 1, 10, 8)}, want: "(1 6)(8 6)(8 8)(10 8)(19 6)"},
		"by the other end":         {shapes: shapes{box(8, 4, 10, 11)}, want: "(1 6)(8 6)(8 4)(10 4)(19 6)"},
		"by the end that is open":  {shapes: shapes{box(8, 1, 10, 12)}, want: "(1 6)(8 6)(8 1)(10 1)(19 6)"},
		"shapes that touch as one": {shapes: shapes{box(8, 1, 10, 7), box(8, 7, 10, 9)}, want: "(1 6)(8 6)(8 9)(10 9)(19 6)"},
		"each of a row in turn": {shapes: shapes{box(4, 2, 7, 8), box(13, 2, 15, 8)},
			want: "(1 6)(4 6)(4 8)(7 8)(13 7)(13 8)(15 8)(19 6)"},
		"into a U and out again": {shapes: shapes{box(5, 1, 11, 2), box(10, 2, 11, 8), box(5, 8, 11, 9)},
			want: "(1 6)(10 6)(10 8)(5 8)(5 9)(11 9)(19 6)"},
		"to where the ray meets a building": {shapes: shapes{box(9, 7, 13, 15)}, toFirst: true, want: "(1 6)(9 10)"},
		"along an annex to its building": {shapes: shapes{box(10, 4, 14, 8), box(8, 1, 10, 7)}, toFirst: true,
			want: "(1 6)(8 6)(8 7)(10 7)"},
	} {
		t.Run(name, func(t *testing.T) {
			p, ids := field(t, c.shapes...)
			q := gridless.Query{From: geom.V(1, 6), To: geom.V(19, 6)}
			if c.toFirst {
				q.Target = ids[0]
			}
			var path gridless.Path
			require.NoError(t, p.FindPath(&path, q))
			assert.Equal(t, gridless.Reached, path.Status)
			assert.Equal(t, c.want, rounded(path.Points))
		})
	}
}

func TestABuildingWhoseCentreIsNotInIt(t *testing.T) {
	wings := collider.Union(box(8, 1, 12, 2), box(8, 10, 12, 11))
	for name, shapes := range map[string][]collider.Shape{
		"open ground":     {wings},
		"another's":       {wings, box(9, 5, 11, 7)},
		"a closed yard's": {wings, collider.Polygon([]geom.Vec{{X: 7, Y: 3}, {X: 13, Y: 3}, {X: 13, Y: 9}, {X: 7, Y: 9}}, []geom.Vec{{X: 8, Y: 4}, {X: 12, Y: 4}, {X: 10, Y: 8}})},
	} {
		p, ids := field(t, shapes...)
		var path gridless.Path
		require.NoError(t, p.FindPath(&path, gridless.Query{From: geom.V(1, 6), Target: ids[0]}))
		require.Equal(t, gridless.Reached, path.Status, name)
		assert.Zero(t, p.Space().Gap(path.Points[len(path.Points)-1], ids[0]), name)
		assert.NoError(t, p.Space().Check(path.Points), name)
	}
}

// These worlds are too large for the oracle, and have the traps that it is easy to circle in.
func TestItArrivesInMazesAndCaves(t *testing.T) {
	for seed := range uint64(3 * *soak) {
		for _, w := range []*testworld.World{testworld.Maze(15, seed), testworld.Cave(60, seed), testworld.Town(100, seed)} {
			p, err := build(w.Snapshot(), float64(seed%2)*0.3)
			require.NoError(t, err)
			var path gridless.Path
			for range 100 {
				q := gridless.Query{From: w.Point(), To: w.Point()}
				require.NoError(t, p.FindPath(&path, q))
				require.NotEmpty(t, path.Points, "%s, from %v to %v", w.Name, q.From, q.To)
				require.NoError(t, p.Space().Check(path.Points), "%s, from %v to %v", w.Name, q.From, q.To)
				want, _ := p.Space().NearestConnected(path.Points[0], q.To)
				require.InDelta(t, want.Dist(q.To), path.Points[len(path.Points)-1].Dist(q.To), 1e-4, "%s, from %v to %v", w.Name, q.From, q.To)
			}
		}
	}
}

func TestInspectShowsRaysAndHits(t *testing.T) {
	p, _ := field(t, box(8, 1, 10, 8))
	insides, err := p.Inspect(gridless.Query{From: geom.V(1, 6), To: geom.V(19, 6)})
	require.NoError(t, err)
	require.Len(t, insides.Rays, 2)
	assert.Equal(t, "(1 6)(8 6)(10 8)(19 6)", rounded([]geom.Vec{insides.Rays[0].A, insides.Rays[0].B, insides.Rays[1].A, insides.Rays[1].B}))
	assert.Equal(t, "(8 6)", rounded(insides.Hits))
}

func TestRulesThatForbidAreRefused(t *testing.T) {
	p, _ := field(t)
	err := p.FindPath(new(gridless.Path), gridless.Query{Rules: &collider.Rules{Only: []collider.Kind{"road"}}})
	assert.ErrorIs(t, err, errors.ErrUnsupported)
}

func BenchmarkFindPath(b *testing.B) {
	for _, w := range []*testworld.World{testworld.Town(1000, 1), testworld.Cave(200, 1), testworld.Maze(50, 1)} {
		b.Run(w.Name, func(b *testing.B) { conformance.Benchmark(b, w, build) })
	}
}
