package cdt_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/internal/geometry/cdt"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// On a small lattice many points are in line, and many on one circle.
func TestConstrainedDelaunay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var points []lattice.Point
		for _, cell := range rng.Perm(81)[:3+rng.IntN(50)] {
			points = append(points, lattice.Point{X: int32(cell % 9), Y: int32(cell / 9)})
		}
		mesh := cdt.New(nil, points)
		var constraints [][2]lattice.Point
		for range 12 {
			u, v := rng.IntN(len(points)), rng.IntN(len(points))
			a, b := points[u], points[v]
			if u == v || slices.ContainsFunc(points, func(p lattice.Point) bool { return p != a && p != b && lattice.OnSegment(a, b, p) }) ||
				slices.ContainsFunc(constraints, func(c [2]lattice.Point) bool { _, crosses := lattice.Crossing(a, b, c[0], c[1]); return crosses }) {
				continue
			}
			e, err := mesh.Constrain(int32(u), int32(v))
			require.NoError(t, err)
			mesh.Mark[e], mesh.Mark[mesh.Twin[e]], constraints = 0, 0, append(constraints, [2]lattice.Point{a, b})
		}

		require.Len(t, mesh.Origin, 3*(2*len(points)+2))
		from := func(e int32) lattice.Point { return mesh.Points[mesh.Origin[e]] }
		var marked [][2]lattice.Point
		for e := range int32(len(mesh.Origin)) {
			a, b, c := from(e), from(cdt.Next(e)), from(cdt.Prev(e))
			require.Positive(t, lattice.Orient(a, b, c))
			if twin := mesh.Twin[e]; mesh.Mark[e] != cdt.None {
				marked = append(marked, [2]lattice.Point{a, b})
			} else if twin != cdt.None {
				require.True(t, mesh.Twin[twin] == e && from(twin) == b)
				require.False(t, lattice.InCircle(a, b, c, from(cdt.Prev(twin))), "%v with %v", points, constraints)
			}
		}
		require.Subset(t, marked, constraints)
	}
}
