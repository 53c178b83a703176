package oracle

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func rect(x0, y0, x1, y1 float64) Polygon {
	return Polygon{Outer: []Point{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}}
}

func area(polygons ...Polygon) Collider { return Collider{Polygons: polygons} }
func fence(line ...Point) Collider      { return Collider{Strokes: []Stroke{{Line: line}}} }
func yard(colliders ...Collider) World  { return World{Max: Point{10, 10}, Colliders: colliders} }

func TestShortest(t *testing.T) {
	ring := rect(3, 3, 7, 7)
	ring.Holes = [][]Point{rect(4, 4, 6, 6).Outer}
	bowTie := Polygon{Outer: []Point{{4, 1}, {6, 9}, {4, 9}, {6, 1}}}
	floor := func(polygons ...Polygon) World { return World{Max: Point{10, 10}, Floor: polygons} }
	none := math.Inf(1)
	for name, c := range map[string]struct {
		world World
		to    Point
		want  float64
	}{
		"open":               {yard(), Point{9, 5}, 8},
		"shared edge":        {yard(area(rect(4, 1, 6, 5)), area(rect(4, 5, 6, 9))), Point{9, 5}, 12},
		"hairline crack":     {yard(area(rect(4, 1, 6, 5)), area(rect(4, 5+1e-9, 6, 9))), Point{9, 5}, 12},
		"narrow gap":         {yard(area(rect(4, 1, 6, 5)), area(rect(4, 5+2e-4, 6, 9))), Point{9, 5}, 8},
		"point contact":      {yard(area(rect(4, 0, 5, 5)), area(rect(5, 5, 6, 10))), Point{9, 5}, none},
		"thin wall":          {yard(fence(Point{5, 0}, Point{5, 8})), Point{9, 5}, 10},
		"self-crossing":      {yard(area(bowTie)), Point{9, 5}, 12},
		"into a hole":        {yard(area(ring)), Point{5, 5}, none},
		"floors on an edge":  {floor(rect(0, 0, 5, 6), rect(5, 4, 10, 10)), Point{9, 5}, 8},
		"floors on a corner": {floor(rect(0, 0, 5, 5), rect(5, 5, 10, 10)), Point{9, 5}, none},
	} {
		got, ok := New(c.world).Shortest(Point{1, 5}, c.to)
		if assert.Equal(t, c.want != none, ok, name) && ok {
			assert.InDelta(t, c.want, got, 1e-5, name)
		}
	}
}

func TestCheckRemembersTheSideOfAThinWall(t *testing.T) {
	o := New(yard(fence(Point{5, 2}, Point{5, 8})))
	assert.NoError(t, o.Check([]Point{{4, 3}, {5, 4}, {5, 6}, {4, 7}}))
	assert.NoError(t, o.Check([]Point{{4, 3}, {5, 4}, {5, 8}, {5, 6}, {6, 7}}))
	assert.Error(t, o.Check([]Point{{4, 3}, {5, 4}, {5, 6}, {6, 7}}))
	assert.Error(t, o.Check([]Point{{4, 3}, {6, 3}}))
	assert.True(t, o.TwoSided(Point{5, 4}))
	assert.False(t, o.TwoSided(Point{5, 8}))
}

func TestNearestAndBuildings(t *testing.T) {
	o := New(yard(area(rect(2, 2, 4, 4)), fence(Point{7, 0}, Point{7, 10})))
	p, _ := o.NearestWalkable(Point{3, 2.2})
	assert.InDelta(t, 0, p.to(Point{3, 2}), 1e-9)
	p, _ = o.NearestReachable(Point{1, 1}, Point{9, 5})
	assert.InDelta(t, 0, p.to(Point{7, 5}), 1e-9)
	total, _ := o.ToCollider(Point{6, 7}, 0, Point{3, 3})
	assert.InDelta(t, 5, total, 1e-5)
	_, ok := o.ToCollider(Point{9, 9}, 0, Point{3, 3})
	assert.False(t, ok)
}

func TestCurvesAreBracketed(t *testing.T) {
	w := yard(Collider{Strokes: []Stroke{{Line: []Point{{5, 5}}, Radius: 1.5}}})
	w.Radius = 0.5
	exact := 2*math.Sqrt(12) + 2*math.Pi/3
	low, _ := New(w).Shortest(Point{1, 5}, Point{9, 5})
	high, _ := NewWide(w).Shortest(Point{1, 5}, Point{9, 5})
	assert.True(t, exact*0.99 < low && low < exact && exact < high && high < exact*1.01, "%v %v %v", low, exact, high)
	assert.InDelta(t, 0.5, New(w).Clearance([]Point{{1, 3}, {9, 3}}), 1e-12)
}

func TestCheapest(t *testing.T) {
	w := yard()
	w.Regions = []Region{{Polygon: rect(0, 5, 10, 10), Cost: 4.0 / 3}}
	// Snell's law puts the crossing at (5, 5): the sines are 4/5 and 3/5.
	cost, ok := New(w).Cheapest(Point{1, 2}, Point{8, 9})
	require.True(t, ok)
	assert.InDelta(t, 5+20.0/3, cost, 1e-4)
	assert.InDelta(t, 8, New(w).Cost([]Point{{1, 5}, {9, 5}}), 1e-9)

	w.Links = []Link{{From: Point{1, 1}, To: Point{8, 8}, Cost: 2, OneWay: true}}
	there, _ := New(w).Cheapest(Point{1, 2}, Point{8, 9})
	back, _ := New(w).Cheapest(Point{8, 9}, Point{1, 2})
	assert.InDelta(t, 3+4.0/3, there, 1e-4)
	assert.InDelta(t, cost, back, 1e-4)
}
