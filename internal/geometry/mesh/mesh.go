// Package mesh holds free ground as convex faces, answers geometric questions
// about it, and makes new versions that share all that an edit left alone.
//
// A face is a run of half-edges in one page, with the face to their left, and
// is named by its first. Positions are in lattice units unless said otherwise.
//
// Faces lie on sheets, which may overlap in plan and are stitched along seams. Whatever goes
// from face to face crosses those as any edge. Only finding a point needs to be told its sheet.
//
// A mesh is a function of its outline: patches give the faces that a build gives, each
// starting at its least point, and every list comes in the same order. Only the numbers
// of faces, half-edges and islands tell of its history, so no answer may depend on those.
package mesh

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
)

const (
	// None stands for a missing face or half-edge.
	None = -1
	// Solid labels what is not walkable. Open ground is 0, and regions follow.
	Solid = -1
	// MaxSides keeps a scan round one face short.
	MaxSides = 24
)

// Flags describe a half-edge.
type Flags uint16

const (
	// Reflex: a shortest path can bend round the edge's first point.
	Reflex Flags = 1 << iota
	// DeadEnd: beyond the edge lies a tree of faces, all of this region, with no other way out.
	DeadEnd
	// WayOut: the twin is a DeadEnd.
	WayOut
	// given: the wall's first point stands for one of the user's.
	given
	// thin: that point belongs to a wall of no width.
	thin
	// inRegion: the face is not open ground. It spares most searches a look at the details.
	inRegion
	// Seam: the twin is on another sheet.
	Seam
	// onDeck: the face is not on the ground, which is sheet 0.
	onDeck
)

// The bits of Flags from labelShift on have the face's region, if that fits, and else 0.
const labelShift = 8

// An Edge is what a search reads of a half-edge: four fit a cache line.
type Edge struct {
	From lattice.Point
	// Twin is the same edge in the next face, or None at a wall.
	Twin int32
	// Index is the edge's place among the face's Sides, which is 0 in unused memory.
	Index, Sides uint8
	Flags        Flags
}

type detail struct {
	// corner is the wall that leaves From in this wedge of free ground, or None.
	corner int32
	// ofFace is the face's district in its first edge, its region in its second, and its sheet in its third.
	ofFace int32
}

// A Mesh never changes once it is returned.
type Mesh struct {
	Frame *lattice.Frame
	// ThinWalls is set if some obstacle is only skin, so that sides are a hair apart.
	ThinWalls bool

	edges   paged.Flat[Edge]
	details paged.Array[detail]
	// given holds the user's points, in world units, by wall.
	given paged.Array[geom.Vec]
	index node

	districts                   paged.Array[district]
	lastDistrict, freeDistricts int32

	// free heads a list of unused runs for each length, linked through Twin.
	free           [MaxSides + 1]int32
	end            int32
	faces, islands int32
	deckFaces      int32
}

// A Spot is a lattice point with a face that holds it.
type Spot struct {
	Face int32
	At   lattice.Point
}

// Size bounds the numbers of half-edges, and so those of faces and corners.
func (m *Mesh) Size() int { return int(m.end) }

// FaceCount returns the number of faces.
func (m *Mesh) FaceCount() int { return int(m.faces) }

// Bytes returns the memory that the mesh takes.
func (m *Mesh) Bytes() int {
	return m.edges.Book.Bytes() + m.details.Book.Bytes() + m.given.Book.Bytes() + m.districts.Book.Bytes() + m.index.bytes()
}

// Edge returns a half-edge, for reading only.
func (m *Mesh) Edge(e int32) *Edge { return m.edges.At(e) }

// FaceOf returns the face to the left of a half-edge.
func (m *Mesh) FaceOf(e int32) int32 { return e - int32(m.edges.At(e).Index) }

// Sides returns the half-edges of a face, for reading only.
func (m *Mesh) Sides(face int32) []Edge {
	run := m.edges.Page(face)[face&(paged.PageSize-1):]
	return run[:run[0].Sides]
}

// Next returns the half-edge after e in its face.
func (m *Mesh) Next(e int32) int32 {
	if edge := m.edges.At(e); edge.Index+1 == edge.Sides {
		return e - int32(edge.Index)
	}
	return e + 1
}

// Prev returns the half-edge before e in its face.
func (m *Mesh) Prev(e int32) int32 {
	if edge := m.edges.At(e); edge.Index == 0 {
		return e + int32(edge.Sides) - 1
	}
	return e - 1
}

// EndsSheet reports whether a half-edge is a wall or a seam.
func (e *Edge) EndsSheet() bool { return e.Twin == None || e.Flags&Seam != 0 }

// Ends returns the two points of a half-edge.
func (m *Mesh) Ends(e int32) (from, to lattice.Point) { return m.Edge(e).From, m.Edge(m.Next(e)).From }

// Segment returns a half-edge as floats.
func (m *Mesh) Segment(e int32) geom.Segment {
	from, to := m.Ends(e)
	return geom.Segment{A: from.Vec(), B: to.Vec()}
}

// Corner names the first point of e by the wall that leaves it. Where free
// ground touches itself at a point, each side has its own name. It is None
// for a point that no wall touches.
func (m *Mesh) Corner(e int32) int32 { return m.details.At(e).corner }

// WallAfter returns the wall that follows one along the outline.
func (m *Mesh) WallAfter(wall int32) int32 { return m.Corner(m.Next(wall)) }

// WallBefore returns the wall that leads to one along the outline.
func (m *Mesh) WallBefore(wall int32) int32 {
	e := m.Prev(wall)
	for m.Edge(e).Twin != None {
		e = m.Prev(m.Edge(e).Twin)
	}
	return e
}

// Region returns the label of a face.
func (m *Mesh) Region(face int32) int32 {
	if flags := m.edges.At(face).Flags; flags&inRegion == 0 || flags>>labelShift != 0 {
		return int32(flags >> labelShift)
	}
	return m.details.At(face + 1).ofFace
}

// Sheet returns the sheet of a face: 0 for the ground.
func (m *Mesh) Sheet(face int32) int32 {
	if m.edges.At(face).Flags&onDeck == 0 {
		return 0
	}
	return m.details.At(face + 2).ofFace
}

// HasDecks reports whether any face is off the ground.
func (m *Mesh) HasDecks() bool { return m.deckFaces > 0 }

// Compare orders half-edges, and so faces and corners, by where they lie: along a Z-order curve.
func (m *Mesh) Compare(a, b int32) int {
	if a == b {
		return 0
	}
	if p, q := m.Edge(a).From, m.Edge(b).From; p != q {
		return compareZ(p, q)
	}
	return cmp.Or(m.Edge(m.Next(a)).From.Compare(m.Edge(m.Next(b)).From), cmp.Compare(m.Sheet(m.FaceOf(a)), m.Sheet(m.FaceOf(b))))
}

// stored yields every face, by number.
func (m *Mesh) stored(yield func(int32) bool) {
	for face := int32(0); face < m.end; face += max(1, int32(m.Edge(face).Sides)) {
		if m.Edge(face).Sides > 0 && !yield(face) {
			return
		}
	}
}

// Holds reports whether p is in a face or on its edge.
func (m *Mesh) Holds(face int32, p lattice.Point) bool {
	sides := m.Sides(face)
	last := sides[len(sides)-1].From.Sub(p)
	for i := range sides {
		next := sides[i].From.Sub(p)
		if last.Cross(next) < 0 {
			return false
		}
		last = next
	}
	return true
}

// Touches reports whether a face has a point in the box.
func (m *Mesh) Touches(face int32, box lattice.Box) bool {
	sides := m.Sides(face)
	last := sides[len(sides)-1].From
	for i := range sides {
		if box.RightOf(last, sides[i].From) {
			return false
		}
		last = sides[i].From
	}
	return box.Intersects(boundsOf(sides))
}

// Bounds returns the least box that holds a face.
func (m *Mesh) Bounds(face int32) lattice.Box { return boundsOf(m.Sides(face)) }

func boundsOf(sides []Edge) lattice.Box {
	box := lattice.Box{Min: sides[0].From, Max: sides[0].From}
	for i := range sides {
		box = box.Union(lattice.Box{Min: sides[i].From, Max: sides[i].From})
	}
	return box
}

// OnEdge reports whether a spot lies on an edge of its face.
func (m *Mesh) OnEdge(spot Spot) bool {
	sides := m.Sides(spot.Face)
	last := sides[len(sides)-1].From
	for i := range sides {
		if lattice.Orient(last, sides[i].From, spot.At) == 0 {
			return true
		}
		last = sides[i].From
	}
	return false
}

// AppendFacesAt appends the faces that hold a spot: several if it is on an edge or a vertex.
func (m *Mesh) AppendFacesAt(dst []int32, spot Spot) []int32 {
	first := len(dst)
	dst = append(dst, spot.Face)
	for i := first; i < len(dst); i++ {
		sides := m.Sides(dst[i])
		last := &sides[len(sides)-1]
		for k := range sides {
			if last.Twin != None && lattice.Orient(last.From, sides[k].From, spot.At) == 0 && !slices.Contains(dst[first:], m.FaceOf(last.Twin)) {
				dst = append(dst, m.FaceOf(last.Twin))
			}
			last = &sides[k]
		}
	}
	return dst
}
