package hubs

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/visibility"
)

// A sweptCone is the directions in which a corner sees into a face.
type sweptCone struct {
	face        int32
	right, left angle
}

// A sweeper finds all that one wedge after another sees. What lies along a ray
// beyond a corner is seen from that corner.
type sweeper struct {
	*graph
	beams visibility.Sweep
	wedge wedge
	fan   []edge
	cones []sweptCone
}

// sweep fills in a wedge's edges and cones.
func (s *sweeper) sweep(w wedge) {
	m, c := s.mesh, &s.corners[w.corner()]
	s.wedge, s.fan, s.cones = w, s.fan[:0], s.cones[:0]
	right, left := s.rays(w)
	for e := c.wall; e != none; e = m.Edge(m.Prev(e)).Twin {
		if r, l, ok := intersect(right, left, m.Edge(m.Next(e)).From.Sub(c.at), m.Edge(m.Prev(e)).From.Sub(c.at)); ok {
			s.cones = append(s.cones, sweptCone{m.FaceOf(e), angleOf(r), angleOf(l)})
		}
	}
	s.beams.Cone(m, mesh.Spot{Face: m.FaceOf(c.wall), At: c.at}, right, left, s)
	s.fans[w], s.swept[w] = slices.Clone(s.tidyFan(w, s.fan)), slices.Clone(s.cones)
}

func (g *graph) isLeaf(face int32) bool { return g.buckets[bucketOf(face)].portal != none }

// Window notes the cone in the face beyond, unless that is a leaf.
func (s *sweeper) Window(w visibility.Window) bool {
	twin := s.mesh.Edge(w.Edge).Twin
	if twin == none || s.isLeaf(s.mesh.FaceOf(twin)) {
		return false
	}
	s.cones = append(s.cones, sweptCone{s.mesh.FaceOf(twin), angleOf(w.Right.Toward), angleOf(w.Left.Toward)})
	return true
}

// Corner adds the edge to a corner that is seen, if the line is tangent there too.
func (s *sweeper) Corner(e int32) {
	corner := s.numbers[s.mesh.Corner(e)]
	toward := s.corners[corner].at.Sub(s.corners[s.wedge.corner()].at)
	for _, onward := range [2]wedge{wedge(2 * corner), wedge(2*corner + 1)} {
		if right, left := s.rays(onward); right.Cross(toward) >= 0 && left.Cross(toward) <= 0 {
			s.fan = append(s.fan, edge{length: toward.Dist(lattice.Point{}), bearing: s.bearing(s.wedge, angleOf(toward)), onward: onward})
		}
	}
}
