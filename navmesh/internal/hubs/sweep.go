package hubs

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A sight is the directions in which a corner sees into a face.
type sight struct {
	face        int32
	right, left angle
}

// A sweeper finds all that one wedge after another sees.
//
// As in the plain search, views are closed and never of zero width: what lies
// along a ray beyond a corner is seen from that corner.
type sweeper struct {
	*graph
	views  []view
	fan    []edge
	sights []sight
}

// A view enters a face by one of its edges or, if it is the first, from that edge's start.
type view struct {
	edge        int32
	right, left lattice.Point
}

// sweep fills in a wedge's edges and sights.
func (s *sweeper) sweep(w wedge) {
	m, c := s.mesh, &s.corners[w.corner()]
	s.views, s.fan, s.sights = s.views[:0], s.fan[:0], s.sights[:0]
	right, left := s.rays(w)
	for e := c.wall; e != none; e = m.Edge(m.Prev(e)).Twin {
		if r, l, ok := intersect(right, left, m.Edge(m.Next(e)).From.Sub(c.at), m.Edge(m.Prev(e)).From.Sub(c.at)); ok {
			s.views = append(s.views, view{e, r, l})
		}
	}
	for len(s.views) > 0 {
		v := s.views[len(s.views)-1]
		s.views = s.views[:len(s.views)-1]
		s.cross(w, c.at, v)
	}
	s.graph.fans[w], s.graph.sights[w] = slices.Clone(s.tidyFan(w, s.fan)), slices.Clone(s.sights)
}

func (g *graph) isNook(face int32) bool { return g.rooms[roomOf(face)].gate != none }

// cross carries a view over its face, whose far sides run from the view's right round to its left.
func (s *sweeper) cross(w wedge, origin lattice.Point, v view) {
	face := s.mesh.FaceOf(v.edge)
	sides, entry := s.mesh.Sides(face), int(v.edge-face)
	s.sights = append(s.sights, sight{face, angleOf(v.right), angleOf(v.left)})
	for i := (entry + 1) % len(sides); ; {
		a := sides[i].From.Sub(origin)
		if v.left.Cross(a) > 0 {
			return
		}
		if sides[i].Flags&mesh.Reflex != 0 && v.right.Cross(a) >= 0 {
			s.meet(w, s.numbers[s.mesh.Corner(face+int32(i))], a)
		}
		if i == entry || v.left.Cross(a) == 0 {
			return
		}
		next := (i + 1) % len(sides)
		if b := sides[next].From.Sub(origin); sides[i].Twin != none && v.right.Cross(b) > 0 && !s.isNook(s.mesh.FaceOf(sides[i].Twin)) {
			onward := view{sides[i].Twin, v.right, v.left}
			if v.right.Cross(a) > 0 {
				onward.right = a
			}
			if v.left.Cross(b) < 0 {
				onward.left = b
			}
			s.views = append(s.views, onward)
		}
		i = next
	}
}

// meet adds the edge to a corner that is seen, if the line is tangent there too.
func (s *sweeper) meet(w wedge, corner int32, toward lattice.Point) {
	for _, onward := range [2]wedge{wedge(2 * corner), wedge(2*corner + 1)} {
		if right, left := s.rays(onward); right.Cross(toward) >= 0 && left.Cross(toward) <= 0 {
			s.fan = append(s.fan, edge{length: toward.Dist(lattice.Point{}), swing: s.swing(w, angleOf(toward)), onward: onward})
		}
	}
}
