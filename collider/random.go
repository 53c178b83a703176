package collider

import (
	"math/rand/v2"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/pool"
)

// RandomPoint draws a point uniformly from the ground of its sheet that can be walked to from
// a point, links aside. If within is over 0, only ground within that straight
// distance counts. It is false if from is blocked, or within is negative or NaN.
func (s *Space) RandomPoint(rng *rand.Rand, from geom.Vec, within float64) (geom.Vec, bool) {
	var room footing
	start := s.footing(&room, from)
	if len(start) == 0 || !(within >= 0) {
		return geom.Vec{}, false
	}
	center, reach := s.frame.In(from), float64(4*lattice.Limit)
	if within > 0 {
		reach = min(reach, within/s.frame.Step)
	}
	box := geom.Rect{Min: s.frame.Bounds.Nearest(center.Sub(geom.V(reach, reach))), Max: s.frame.Bounds.Nearest(center.Add(geom.V(reach, reach)))}
	connected := func(face int32) bool {
		return s.site.Sheet(face) == s.site.On && slices.ContainsFunc(start, func(spot mesh.Spot) bool { return s.site.Island(spot.Face) == s.site.Island(face) })
	}
	accept := func(p geom.Vec) (geom.Vec, bool) {
		at := lattice.Round(p)
		face := s.site.LocateOn(s.site.On, at)
		return s.frame.Out(at.Vec()), face != mesh.None && connected(face) && at.Vec().Dist(center) <= reach
	}
	// Throwing darts at the box is quickest, unless little of it is wanted.
	for range darts {
		if p, ok := accept(box.Min.Add(geom.V(float64(rng.Float64()*box.Size().X), float64(rng.Float64()*box.Size().Y)))); ok {
			return p, true
		}
	}
	board := boards.Get()
	defer boards.Put(board)
	board.cover(s.site.Mesh, box, connected)
	for i := 0; i < 32*darts && len(board.triangles) > 0; i++ {
		if p, ok := accept(board.throw(rng)); ok {
			return p, true
		}
	}
	return from, true
}

const darts = 32

// A board is ground cut into triangles, to be drawn from by area.
type board struct {
	triangles [][3]geom.Vec
	// totals holds the area up to and with each triangle.
	totals []float64
	seen   mesh.Set
	pen
}

var boards pool.Of[board]

func (b *board) cover(m *mesh.Mesh, box geom.Rect, wanted func(face int32) bool) {
	b.triangles, b.totals = b.triangles[:0], b.totals[:0]
	b.seen.Clear()
	total := 0.0
	for face := range m.FacesNear(lattice.Around(box)) {
		if !wanted(face) || !b.seen.Add(face) {
			continue
		}
		b.curve = b.curve[:0]
		for _, edge := range m.Sides(face) {
			b.curve = append(b.curve, contour.Vertex{At: edge.From.Vec()})
		}
		b.curve = contour.Clip(b.curve, box, &b.spare)
		for i := 2; i < len(b.curve); i++ {
			p, q, r := b.curve[0].At, b.curve[i-1].At, b.curve[i].At
			total += max(0, q.Sub(p).Cross(r.Sub(p)))
			b.triangles, b.totals = append(b.triangles, [3]geom.Vec{p, q, r}), append(b.totals, total)
		}
	}
}

func (b *board) throw(rng *rand.Rand) geom.Vec {
	i, _ := slices.BinarySearch(b.totals, float64(rng.Float64()*b.totals[len(b.totals)-1]))
	t, u, v := b.triangles[i], float64(rng.Float64()), float64(rng.Float64())
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return t[0].Add(t[1].Sub(t[0]).Scale(u)).Add(t[2].Sub(t[0]).Scale(v))
}
