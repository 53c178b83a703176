package visibility_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/visibility"
)

// A record keeps the windows on walls, and the corners.
type record struct {
	*mesh.Mesh
	walls   []visibility.Window
	corners map[lattice.Point]bool
}

func (r *record) Corner(edge int32) { r.corners[r.Edge(edge).From] = true }

func (r *record) Window(w visibility.Window) bool {
	if r.Edge(w.Edge).Twin == mesh.None {
		r.walls = append(r.walls, w)
	}
	return true
}

// firstWall tries a ray against every wall.
func firstWall(m *mesh.Mesh, from, toward geom.Vec) (first int32) {
	least := 1e300
	for face := range m.Faces() {
		for i, edge := range m.Sides(face) {
			s := m.Segment(face + int32(i))
			if edge.Twin == mesh.None && toward.Cross(s.A.Sub(from)) < 0 && toward.Cross(s.B.Sub(from)) > 0 {
				if far := s.A.Sub(from).Cross(s.B.Sub(s.A)) / toward.Cross(s.B.Sub(s.A)); far >= 0 && far < least {
					first, least = face+int32(i), far
				}
			}
		}
	}
	return first
}

// check wants the windows to tile the beam in order, each on the wall that its middle ray meets first.
func (r *record) check(t *testing.T, right, left visibility.Ray, source func(hit geom.Vec) geom.Vec) {
	t.Helper()
	same := func(a, b visibility.Ray) bool { return a.Toward.Cross(b.Toward) == 0 && a.Side(b.Through) == 0 }
	for _, w := range r.walls {
		require.True(t, same(right, w.Right), "a gap or an overlap")
		a, b := w.Right.Meet(r.Segment(w.Edge)), w.Left.Meet(r.Segment(w.Edge))
		if hit := a.Lerp(b, 0.5); a.Dist(b) > 1 {
			require.Equal(t, firstWall(r.Mesh, source(hit), hit.Sub(source(hit))), w.Edge)
		}
		right = w.Left
	}
	require.True(t, same(right, left), "the beam is cut short")
}

func TestBeamsAgainstEveryWall(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var sweep visibility.Sweep
	for seed := range uint64(28) {
		w := testworld.Small(seed)
		space, err := w.Snapshot().Space(0)
		require.NoError(t, err)
		m := site.Of(space).Mesh
		fresh := func() *record { return &record{Mesh: m, corners: map[lattice.Point]bool{}} }
		for range 12 {
			from := m.Footing(nil, m.Frame.In(w.FreePoint(space)))[0]
			heading := geom.V(1<<20, 0).Turn(float64(rng.IntN(24) * 15))
			right, left := lattice.Round(heading), lattice.Round(heading.Turn(1+178*rng.Float64()))
			if m.OnEdge(from) {
				continue
			}

			cone := fresh()
			sweep.Cone(m, from, right, left, cone)
			cone.check(t, visibility.Ray{Through: from.At, Toward: right}, visibility.Ray{Through: from.At, Toward: left},
				func(geom.Vec) geom.Vec { return from.At.Vec() })

			all := fresh()
			sweep.Around(m, from, all)
			all.check(t, all.walls[0].Right, all.walls[0].Right, func(geom.Vec) geom.Vec { return from.At.Vec() })
			for face := range m.Faces() {
				for _, edge := range m.Sides(face) {
					// A point a hair short of the corner is traced exactly, and grazes nothing.
					short := lattice.Round(edge.From.Vec().Add(from.At.Vec().Sub(edge.From.Vec()).Unit().Scale(2)))
					if end, _ := m.Trace(from, short); edge.Flags&mesh.Reflex != 0 && end != mesh.None && m.Holds(end, edge.From) {
						if end, _ := m.Trace(from, edge.From); end != mesh.None {
							require.True(t, all.corners[edge.From], "%s: a corner in sight is missed", w.Name)
						}
					}
				}
			}
			for corner := range all.corners {
				require.True(t, space.Clear(m.Frame.Out(from.At.Vec()), m.Frame.Out(corner.Vec())), "%s: a hidden corner is seen", w.Name)
			}

			other := lattice.Round(from.At.Vec().Lerp(m.Sides(from.Face)[0].From.Vec(), 0.9))
			along := other.Sub(from.At)
			toward, strip := lattice.Point{X: along.Y, Y: -along.X}, fresh()
			sweep.Strip(m, from.Face, from.At, other, toward, strip)
			strip.check(t, visibility.Ray{Through: from.At, Toward: toward}, visibility.Ray{Through: other, Toward: toward},
				geom.Segment{A: from.At.Vec(), B: other.Vec()}.Nearest)
		}
	}
}
