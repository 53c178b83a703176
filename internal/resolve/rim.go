package resolve

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Piece is a segment within one face, to a thousandth of a lattice step.
type Piece struct {
	Face int32
	geom.Segment
}

// Rim returns pieces of the walker's mesh, on any island and in no order, which
// the caller may reorder. The area contains all their points, and a walk on foot
// from outside it meets one before it gets deeper in than 0.5% of the range, or
// than a building's curves act larger. Some may lie inside the area.
func (a *Area) Rim() []Piece {
	if !a.split {
		a.rim, a.split = a.rim[:0], true
		for _, s := range a.outline() {
			a.rim = appendPieces(a.rim, a.walker, s)
		}
	}
	return a.rim
}

// AppendRim appends the pieces of [Area.Rim] in world units.
func (a *Area) AppendRim(dst []geom.Segment) []geom.Segment {
	for _, p := range a.Rim() {
		dst = append(dst, geom.Segment{A: a.walker.Frame.Out(p.A), B: a.walker.Frame.Out(p.B)})
	}
	return dst
}

// hair is far more than the rounding of a float on the lattice, 2⁻²³, and far less than a step.
const hair = 1e-3

// appendPieces appends the parts of a segment that lie on free ground.
func appendPieces(dst []Piece, m *mesh.Mesh, s geom.Segment) []Piece {
	corners := m.Frame.Guard.Corners()
	s, ok := clip(s, len(corners), func(i int) geom.Vec { return corners[i] })
	if !ok {
		return dst
	}
	// The index is asked about squares of a few faces each, and not the whole box of a long diagonal.
	const edgesPerSquare, mostSquares = 16, 64
	along, world := s.B.Sub(s.A), m.Frame.Bounds.Size()
	side := math.Sqrt(float64(world.X*world.Y) * edgesPerSquare / float64(m.Size()+1))
	squares := int(min(math.Abs(along.X)/side, math.Abs(along.Y)/side, mostSquares)) + 1
	first, margin := len(dst), float64(hair*(math.Abs(along.X)+math.Abs(along.Y)))
	for i, from := 1, s.A; i <= squares; i++ {
		to := s.A.Lerp(s.B, float64(i)/float64(squares))
		for face := range m.FacesNear(lattice.Around(geom.BoundsOf(from, to))) {
			sides := m.Sides(face)
			if !straddles(sides, s.A, along, margin) || slices.ContainsFunc(dst[first:], func(p Piece) bool { return p.Face == face }) {
				continue
			}
			if part, ok := clip(s, len(sides), func(i int) geom.Vec { return sides[i].From.Vec() }); ok {
				dst = append(dst, Piece{face, part})
			}
		}
		from = to
	}
	return dst
}

// straddles reports whether a line touches a face.
func straddles(sides []mesh.Edge, origin, along geom.Vec, margin float64) bool {
	var left, right bool
	for i := range sides {
		side := along.Cross(sides[i].From.Vec().Sub(origin))
		left, right = left || side >= -margin, right || side <= margin
	}
	return left && right
}

// clip returns the part of a segment in a convex polygon, if that is half a step long or more.
func clip(s geom.Segment, corners int, corner func(int) geom.Vec) (geom.Segment, bool) {
	from, to, last := 0.0, 1.0, corner(corners-1)
	// The margins of a sliver's sides meet far beyond its tip, so its own extent counts too.
	along, least, most := s.B.Sub(s.A), math.Inf(1), math.Inf(-1)
	for i := range corners {
		next := corner(i)
		least, most = min(least, next.Sub(s.A).Dot(along)), max(most, next.Sub(s.A).Dot(along))
		side := next.Sub(last)
		margin := float64(hair / 2 * (math.Abs(side.X) + math.Abs(side.Y)))
		switch a, b := side.Cross(s.A.Sub(last))+margin, side.Cross(s.B.Sub(last))+margin; {
		case a < 0 && b < 0:
			return s, false
		case a < 0:
			from = max(from, a/(a-b))
		case b < 0:
			to = min(to, a/(a-b))
		}
		last = next
	}
	from, to = max(from, least/along.Dot(along)), min(to, most/along.Dot(along))
	return geom.Segment{A: s.A.Lerp(s.B, from), B: s.A.Lerp(s.B, to)}, (to-from)*s.Len() >= 0.5
}
