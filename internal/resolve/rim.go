package resolve

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Piece is a segment within one face, but for the rounding of floats.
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
		for _, sheet := range a.sheets {
			splitter := newSplitter(a.walker, sheet)
			for _, s := range a.outline() {
				a.rim = splitter.appendPieces(a.rim, s)
			}
		}
		if a.sight != nil && a.sight.HasDecks() {
			a.rim = slices.DeleteFunc(a.rim, a.isOverOrUnder)
		}
	}
	return a.rim
}

// isOverOrUnder reports whether a piece is on another sheet than the line of sight that it stems from.
func (a *Area) isOverOrUnder(p Piece) bool {
	for _, share := range [...]float64{0.5, 0, 1} {
		if !a.ContainsOn(a.walker.Sheet(p.Face), p.A.Lerp(p.B, share)) {
			return true
		}
	}
	return false
}

// AppendRim appends the pieces of [Area.Rim] in world units.
func (a *Area) AppendRim(dst []geom.Segment) []geom.Segment {
	for _, p := range a.Rim() {
		dst = append(dst, geom.Segment{A: a.walker.Frame.Out(p.A), B: a.walker.Frame.Out(p.B)})
	}
	return dst
}

// A splitter cuts segments into the parts that lie on a sheet's free ground. It walks from
// face to face, and asks the mesh's index only for the way out of an obstacle.
type splitter struct {
	*mesh.Mesh
	sheet int32
	// stride is the side of the squares that the index is asked about: one holds a few faces.
	stride float64
	// end is that of the last segment, and face holds it, or is None.
	end  geom.Vec
	face int32
}

func newSplitter(m *mesh.Mesh, sheet int32) splitter {
	const edgesPerSquare = 16
	world := m.Frame.Bounds.Size()
	return splitter{Mesh: m, sheet: sheet, stride: math.Sqrt(float64(world.X*world.Y) * edgesPerSquare / float64(m.Size()+1)), face: mesh.None}
}

// appendPieces appends a segment's pieces in order, but for those under half a step long.
func (p *splitter) appendPieces(dst []Piece, s geom.Segment) []Piece {
	face := p.face
	if gap := s.A.Sub(p.end); gap.Dot(gap) > leastPiece*leastPiece {
		face = mesh.None
	}
	p.end, p.face = s.B, mesh.None
	l := line{s.A, s.B.Sub(s.A).Unit()}
	gone, length := l.within(p.Frame.Guard)
	gone, length = max(gone, 0), min(length, s.Len())
	for gone < length {
		enter, leave, exit := l.cross(p.Mesh, face)
		if exit == mesh.None || enter > gone+leastPiece {
			if face, gone = p.nextFace(l, gone, length); face == mesh.None {
				break
			}
			enter, leave, exit = l.cross(p.Mesh, face)
		}
		gone = max(gone, enter)
		if to := min(leave, length); to-gone >= leastPiece {
			dst = append(dst, Piece{face, geom.Segment{A: l.at(gone), B: l.at(to)}})
		}
		if gone = max(gone, leave); gone >= length {
			p.face = face
		} else if face = mesh.None; !p.Edge(exit).EndsSheet() {
			face = p.FaceOf(p.Edge(exit).Twin)
		}
	}
	return dst
}

// leastPiece is far more than a float is rounded on the lattice, and too little to end a walk on.
const leastPiece = 0.5

// nextFace returns the first face that a line runs through between two distances, and where it begins to.
func (p *splitter) nextFace(l line, gone, length float64) (first int32, enters float64) {
	first, enters = mesh.None, length
	stride := max(p.stride, (length-gone)/64)
	// The index lists a face in each of its cells. This forgets few of those tried.
	var tried [32]int32
	for from := gone; from < enters; from += stride {
		for face := range p.FacesNear(lattice.Around(geom.BoundsOf(l.at(from), l.at(min(from+stride, enters))))) {
			slot := &tried[uint32(face)%uint32(len(tried))]
			if *slot == face+1 || p.Sheet(face) != p.sheet {
				continue
			}
			*slot = face + 1
			if enter, leave, exit := l.cross(p.Mesh, face); exit != mesh.None && leave > gone+leastPiece && enter < enters {
				if first, enters = face, max(enter, gone); enter <= gone {
					return first, enters
				}
			}
		}
	}
	return first, enters
}

// A line has a direction of length 1.
type line struct{ origin, along geom.Vec }

func (l line) at(dist float64) geom.Vec { return l.origin.Add(l.along.Scale(dist)) }

// within returns the distances between which the line is in a rectangle.
func (l line) within(r geom.Rect) (from, to float64) {
	slab := func(origin, rate, low, high float64) (from, to float64) {
		if rate == 0 {
			// A line that is outside the slab meets no face anyway.
			return math.Inf(-1), math.Inf(1)
		}
		return min((low-origin)/rate, (high-origin)/rate), max((low-origin)/rate, (high-origin)/rate)
	}
	fromX, toX := slab(l.origin.X, l.along.X, r.Min.X, r.Max.X)
	fromY, toY := slab(l.origin.Y, l.along.Y, r.Min.Y, r.Max.Y)
	return max(fromX, fromY), min(toX, toY)
}

// cross returns where the line enters and leaves a face, and by which half-edge:
// None if it misses. A vertex on the line counts as left of it in every face, so
// neighbours agree.
func (l line) cross(m *mesh.Mesh, face int32) (enter, leave float64, exit int32) {
	if exit = mesh.None; face == mesh.None {
		return 0, 0, exit
	}
	sides := m.Sides(face)
	// One bit a vertex says that it is right of the line, with no branch to mispredict. Adding 0 turns −0 into 0.
	var right uint32
	for i := range sides {
		right |= uint32(math.Float64bits(l.along.Cross(sides[i].From.Vec().Sub(l.origin))+0)>>63) << (i & 31)
	}
	nextRight := right>>1 | right&1<<(len(sides)-1)
	if right == nextRight {
		return 0, 0, exit
	}
	meet := func(edge int) float64 {
		a, b := sides[edge].From.Vec().Sub(l.origin), sides[(edge+1)%len(sides)].From.Vec().Sub(l.origin)
		sideA, distA := l.along.Cross(a), l.along.Dot(a)
		return distA + float64((l.along.Dot(b)-distA)*(sideA/(sideA-l.along.Cross(b))))
	}
	out := bits.TrailingZeros32(right &^ nextRight)
	return meet(bits.TrailingZeros32(nextRight &^ right)), meet(out), face + int32(out)
}
