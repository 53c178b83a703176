package conformance

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func box(x0, y0, x1, y1 float64) collider.Shape { return collider.Box(geom.R(x0, y0, x1, y1)) }

func line(width float64, xy ...float64) collider.Shape {
	var points []geom.Vec
	for i := 0; i < len(xy); i += 2 {
		points = append(points, geom.V(xy[i], xy[i+1]))
	}
	return collider.Wall(points, width)
}

// traps are roomy enough that no planner, not even a grid, may fall short.
func (s suite) traps(t *testing.T) {
	type shapes = []collider.Shape
	const reached, nearest = gridless.Reached, gridless.Nearest
	west, east, middle := geom.V(1, 6), geom.V(11, 6), geom.V(6, 6)
	pen := line(0, 4, 4, 8, 4, 8, 8, 4, 8, 4, 4)
	spiral := line(0, 5, 7, 5, 5, 7, 5, 7, 8.5, 3.5, 8.5, 3.5, 3.5, 8.5, 3.5, 8.5, 10, 2, 10, 2, 2, 10, 2)
	doors := shapes{box(5, 0, 7, 5.6), box(5, 6.4, 7, 9)}
	for _, c := range []struct {
		name     string
		shapes   shapes
		radius   float64
		from, to geom.Vec
		// target walks to the first shape instead.
		target bool
		want   gridless.Status
	}{
		{name: "open ground", from: west, to: east, want: reached},
		{name: "standing still", from: middle, to: middle, want: reached},
		{name: "shared edge", shapes: shapes{box(5, 2, 7, 6), box(5, 6, 7, 10)}, from: west, to: east, want: reached},
		{name: "point contact", shapes: shapes{box(4, 0, 6, 6), box(6, 6, 8, 12)}, from: west, to: east, want: nearest},
		{name: "across a thin wall", shapes: shapes{line(0, 6, 0, 6, 10)}, from: geom.V(5.99, 1), to: geom.V(6.01, 1), want: reached},
		{name: "into a U", shapes: shapes{line(0.5, 3, 3, 8, 3, 8, 9, 3, 9)}, from: west, to: east, want: reached},
		{name: "into a spiral", shapes: shapes{spiral}, from: west, to: middle, want: reached},
		{name: "out of a spiral", shapes: shapes{spiral}, from: middle, to: west, want: reached},
		{name: "into a pen", shapes: shapes{pen}, from: west, to: geom.V(7, 6), want: nearest},
		{name: "out of a pen", shapes: shapes{pen}, from: middle, to: east, want: nearest},
		{name: "blocked start", shapes: shapes{box(4, 4, 8, 8)}, from: geom.V(4.5, 6), to: east, want: reached},
		{name: "blocked goal", shapes: shapes{box(4, 4, 8, 8)}, from: west, to: geom.V(7.9, 6), want: nearest},
		{name: "out of bounds", from: geom.V(-5, 3), to: geom.V(40, 30), want: nearest},
		{name: "corner to corner", shapes: shapes{box(4, 4, 8, 8)}, from: geom.V(4, 4), to: geom.V(8, 8), want: reached},
		{name: "a door that fits", shapes: doors, radius: 0.15, from: west, to: east, want: reached},
		{name: "a door too narrow", shapes: doors, radius: 0.41, from: west, to: east, want: reached},
		{name: "no door fits", shapes: doors, radius: 1.6, from: geom.V(2, 6), to: geom.V(10, 6), want: nearest},
		{name: "building", shapes: shapes{box(8, 5, 10, 7), box(4, 3, 5, 9)}, from: west, target: true, want: reached},
		{name: "building with radius", shapes: shapes{box(8, 5, 10, 7)}, radius: 0.5, from: west, target: true, want: reached},
		{name: "building behind its annex", shapes: shapes{box(6, 5, 8, 7), box(5, 3, 6, 9)}, from: west, target: true, want: reached},
		{name: "building from inside", shapes: shapes{box(4, 4, 8, 8)}, from: geom.V(5, 6), target: true, want: reached},
		{name: "building in a pen", shapes: shapes{box(6, 5, 7.5, 7), pen}, from: west, target: true, want: nearest},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, ids := testworld.Yard(c.shapes...)
			q := gridless.Query{From: c.from, To: c.to}
			if c.target {
				q.Target = ids[0]
			}
			path := find(t, s.planner(t, w.Snapshot(), c.radius), q)
			assert.Equal(t, c.want, path.Status)
			assert.NoError(t, NewJudge(w.Snapshot(), c.radius, nil, s.Traits).Fault(q, path))
		})
	}
}

func (s suite) noGround(t *testing.T) {
	w, _ := testworld.Yard(box(-1, -1, 13, 13))
	p, err := s.build(w.Snapshot(), 0)
	if s.Grid && err != nil {
		return // A grid with no node may refuse to be built.
	}
	require.NoError(t, err)
	path := find(t, p, gridless.Query{From: geom.V(1, 1), To: geom.V(5, 5)})
	assert.Equal(t, gridless.Failed, path.Status)
	assert.Empty(t, path.Points)
}

func (s suite) bank(t *testing.T) {
	w, _ := testworld.Yard()
	_, err := w.AddRegion(collider.Region{Shape: box(2, 1, 10, 11), Cost: 1, Kind: testworld.Mud})
	require.NoError(t, err)
	p := s.planner(t, w.Snapshot(), 0)
	q := gridless.Query{From: geom.V(5, 6), To: geom.V(11, 6), Rules: &collider.Rules{Forbid: []collider.Kind{testworld.Mud}}}
	var path gridless.Path
	if err = p.FindPath(&path, q); errors.Is(err, errors.ErrUnsupported) {
		t.Skip("it forbids nothing")
	}
	require.NoError(t, err)
	require.Equal(t, gridless.Reached, path.Status)
	assert.InDelta(t, 0, path.Points[0].Dist(geom.V(2, 6)), 1e-4)
	assert.NoError(t, path.Check(p.Space(), q.Rules))

	q.Rules = &collider.Rules{Only: []collider.Kind{testworld.Road}}
	assert.Equal(t, gridless.Failed, find(t, p, q).Status, "there is no bank")
}

func (s suite) rules(t *testing.T) {
	w, _ := testworld.Yard()
	_, err := w.AddRegion(collider.Region{Shape: box(4, 2, 8, 10), Cost: 10, Kind: testworld.Mud})
	require.NoError(t, err)
	p := s.planner(t, w.Snapshot(), 0)
	q := gridless.Query{From: geom.V(1, 6), To: geom.V(11, 6)}

	usual := find(t, p, q)
	assert.NoError(t, NewJudge(w.Snapshot(), 0, nil, s.Traits).Fault(q, usual))
	q.Rules = &collider.Rules{Costs: map[collider.Kind]float64{testworld.Mud: 0.5}}
	repriced := find(t, p, q)
	assert.NoError(t, NewJudge(w.Snapshot(), 0, q.Rules, s.Traits).Fault(q, repriced))
	if s.Weighs {
		assert.Less(t, usual.Cost, 22.0, "the way round the mud costs 14, the way through 46")
		assert.Less(t, repriced.Cost, 11.0, "the way through costs 8, the way round 12")
	}

	q.Rules = &collider.Rules{Forbid: []collider.Kind{testworld.Mud}}
	var path gridless.Path
	if err := p.FindPath(&path, q); !errors.Is(err, errors.ErrUnsupported) {
		require.NoError(t, err)
		assert.NoError(t, NewJudge(w.Snapshot(), 0, q.Rules, s.Traits).Fault(q, &path))
	}
}
