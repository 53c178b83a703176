package contour

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// A ConvexUnion joins convex rings that run to the left. The zero ConvexUnion is empty.
type ConvexUnion struct {
	curves       Curves
	curve, spare []Vertex
}

// overlap is how far a cut piece reaches past its ring, so that rounding opens no
// crack beside it. It is less than a skin.
const overlap = 2

// Add adds a ring of lattice points.
func (u *ConvexUnion) Add(ring []geom.Vec) {
	u.take(ring)
	u.curves.Add(u.curve, 0)
}

// AddShared adds what a piece shares with a strictly convex ring.
func (u *ConvexUnion) AddShared(piece, ring []geom.Vec) {
	u.take(piece)
	for i, at := range ring {
		before, after := at.Sub(ring[(i+len(ring)-1)%len(ring)]).Unit(), ring[(i+1)%len(ring)].Sub(at).Unit()
		u.cut(at, after.Perp())
		// A sharp tip is cut square, or it would reach far.
		if before.Dot(after) < 0 {
			u.cut(at, after.Sub(before).Unit())
		}
	}
	u.curves.Add(u.curve, 0)
}

func (u *ConvexUnion) take(ring []geom.Vec) {
	u.curve = u.curve[:0]
	for _, at := range ring {
		u.curve = append(u.curve, Vertex{At: at})
	}
}

func (u *ConvexUnion) cut(at, inward geom.Vec) {
	u.curve, u.spare = clipSide(u.spare[:0], u.curve, inward, at.Sub(inward.Scale(overlap))), u.curve
}

// Polygons returns the union in world units, less the jags and specks that the overlap makes.
func (u *ConvexUnion) Polygons(frame *lattice.Frame) (orb.MultiPolygon, error) {
	m, err := u.curves.Overlay(overlay.Options{Label: func(w []overlay.Winding) int32 {
		if len(w) > 0 && w[0].Count > 0 {
			return inside
		}
		return outside
	}})
	if err != nil {
		return nil, err
	}
	var outers, holes []loop
	for _, vertices := range m.Loops() {
		if l := newLoop(m, vertices); l.area > 0 {
			outers = append(outers, l)
		} else if l.area < 0 {
			holes = append(holes, l)
		}
	}
	// A hole belongs to the smallest ring round it.
	slices.SortStableFunc(outers, func(a, b loop) int { return cmp.Compare(b.area, a.area) })
	polygons := make(orb.MultiPolygon, len(outers))
	for i, outer := range outers {
		polygons[i] = orb.Polygon{outer.ring(frame)}
	}
	for _, hole := range holes {
		for i, outer := range slices.Backward(outers) {
			if outer.area > -hole.area && outer.bounds.Contains(hole.inner) && (i == 0 || Winding(outer.curve, hole.inner) != 0) {
				polygons[i] = append(polygons[i], hole.ring(frame))
				break
			}
		}
	}
	return polygons, nil
}

// A loop has no area if it is a mere speck or crack.
type loop struct {
	curve  []Vertex
	bounds geom.Rect
	area   float64
	// inner is a point of the loop that no other one touches.
	inner geom.Vec
}

func newLoop(m *overlay.Map, vertices []int32) (l loop) {
	perimeter, origin := 0.0, m.Vertices[vertices[0]].Vec()
	l.bounds, l.inner = geom.BoundsOf(origin), origin.Lerp(m.Vertices[vertices[1]].Vec(), 0.5)
	for i, vertex := range vertices {
		at, next := m.Vertices[vertex].Vec(), m.Vertices[vertices[(i+1)%len(vertices)]].Vec()
		l.area, perimeter = l.area+float64(at.Sub(origin).Cross(next.Sub(origin))/2), perimeter+at.Dist(next)
		l.bounds = l.bounds.Union(geom.BoundsOf(at))
		if n := len(l.curve); n == 0 || (geom.Segment{A: l.curve[n-1].At, B: next}).Dist(at) > 2*overlap {
			l.curve = append(l.curve, Vertex{At: at})
		}
	}
	if len(l.curve) < 3 || math.Abs(l.area) < perimeter/2 {
		l.area = 0
	}
	return l
}

func (l loop) ring(frame *lattice.Frame) orb.Ring {
	ring := make(orb.Ring, 0, len(l.curve)+1)
	for _, v := range l.curve {
		ring = append(ring, frame.Out(v.At).Point())
	}
	return append(ring, ring[0])
}

// Winding returns how often a closed curve runs to the left round a point.
func Winding(curve []Vertex, p geom.Vec) (winding int) {
	for i, v := range curve {
		winding += lattice.Winds(v.At.Sub(p), curve[(i+1)%len(curve)].At.Sub(p))
	}
	return winding
}
