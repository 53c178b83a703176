package overlay

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// tangle draws rings that cross themselves and each other. With few places they also share points and edges.
func tangle(rng *rand.Rand, places, apart int32) *Rings {
	var r Rings
	for layer := range int32(6) {
		for range 3 + rng.IntN(5) {
			r.Points = append(r.Points, lattice.Point{X: rng.Int32N(places) * apart, Y: rng.Int32N(places) * apart})
		}
		r.Close(layer % 3)
	}
	return &r
}

// layers labels an area with a bit for each layer that winds round it.
func layers(windings []Winding) (label int32) {
	for _, w := range windings {
		label |= 1 << w.Layer
	}
	return label
}

func square(r *Rings, x, y, side int32) {
	r.Points = append(r.Points, lattice.Point{X: x, Y: y}, lattice.Point{X: x + side, Y: y}, lattice.Point{X: x + side, Y: y + side}, lattice.Point{X: x, Y: y + side})
	r.Close(0)
}

func TestLabelsAgainstCountingEachRing(t *testing.T) {
	rng, compared := rand.New(rand.NewPCG(1, 1)), 0
	for round := range 120 {
		scale := [][2]int32{{5, 1000}, {12, 1}, {60, 1}, {1 << 28, 1}}[round%4]
		r := tangle(rng, scale[0], scale[1])
		m, err := r.Overlay(Options{Label: layers})
		require.NoError(t, err)
		require.NoError(t, m.Validate())
		for i, v := range m.VertexOf {
			require.True(t, v == NoVertex || r.Points[i] == m.Vertices[v])
		}
		for range 100 {
			p := geom.V(rng.Float64(), rng.Float64()).Scale(float64(scale[0] * scale[1]))
			var counts [3]int
			near := false
			for _, ring := range r.rings {
				for i := ring.first; i < ring.end; i++ {
					edge := geom.Segment{A: r.Points[i].Vec(), B: r.Points[ring.after(i)].Vec()}
					counts[ring.layer], near = counts[ring.layer]+lattice.Winds(edge.A.Sub(p), edge.B.Sub(p)), near || edge.Dist(p) < 0.71
				}
			}
			got, want := 0, 0
			for layer, count := range counts {
				want += min(1, count*count) << layer
			}
			for _, b := range m.Borders {
				got += int(b.Left-b.Right) * lattice.Winds(m.Vertices[b.A].Vec().Sub(p), m.Vertices[b.B].Vec().Sub(p))
			}
			// Snap rounding moves nothing by more than half a pixel's diagonal.
			if !near {
				compared++
				require.Equal(t, want, got, "round %d at %v", round, p)
			}
		}
	}
	assert.Greater(t, compared, 6000)
}

func TestAreasThatTouchAtAPointGetALoopEach(t *testing.T) {
	var r Rings
	square(&r, 0, 0, 10)
	square(&r, 10, 10, 10)
	square(&r, 20, 10, 10)
	m, err := r.Overlay(Options{Label: layers})
	require.NoError(t, err)
	var lengths []int
	for _, loop := range m.Loops() {
		lengths = append(lengths, len(loop))
	}
	assert.ElementsMatch(t, []int{4, 6}, lengths)
}

func TestCracksAreNotGapsOrContacts(t *testing.T) {
	for _, c := range []struct{ gap, y, cracks int32 }{{0, 30, 0}, {1, 30, 1}, {CrackWidth, 30, 1}, {CrackWidth + 1, 30, 0}, {1, 100, 0}} {
		var r Rings
		square(&r, 0, 0, 100)
		square(&r, 100+c.gap, c.y, 50)
		assert.Len(t, r.Cracks(nil), int(c.cracks), "%v", c)
	}
}

func TestValidateNoticesDamage(t *testing.T) {
	for want, damage := range map[string]func(m *Map){
		"two vertices": func(m *Map) { m.Vertices[0] = m.Vertices[1] },
		"wrong labels": func(m *Map) { m.Borders[0].Left = 0 },
		"disagree":     func(m *Map) { m.Borders = m.Borders[1:] },
		"meet":         func(m *Map) { m.Vertices[slices.Index(m.Vertices, lattice.Point{X: 10, Y: 10})].X = 25 },
	} {
		var r Rings
		square(&r, 0, 0, 10)
		square(&r, 20, 5, 10)
		m, err := r.Overlay(Options{Label: layers})
		require.NoError(t, err)
		damage(m)
		assert.ErrorContains(t, m.Validate(), want)
	}
}
