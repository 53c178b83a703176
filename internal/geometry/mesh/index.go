package mesh

import (
	"iter"
	"math/bits"
	"unsafe"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// The index is a quadtree whose shape follows the outline's detail, and nothing else.
// A leaf lists its faces in the order of [Mesh.Compare], each with the cells that it may touch.

// A node never changes, so versions share all but the branches that an edit copied.
type node struct {
	// A node has either kids or entries.
	kids    *[4]node
	entries []entry
	// faces counts those that may touch the node, and lines the walls and borders that start in it.
	faces, lines int32
}

type entry struct {
	face  int32
	cells cells
}

// cells has a bit for each of a leaf's 8 × 4 cells, row by row.
type cells uint32

const (
	columnShift, rowShift = 3, 2
	columns               = 1 << columnShift
	allCells              = ^cells(0)
)

// A square is where a node lies. Its side is 1 << shift.
type square struct {
	min   lattice.Point
	shift uint8
}

// root holds every guard.
var root = square{lattice.Point{X: -1 << 29, Y: -1 << 29}, 30}

func (s square) box() lattice.Box {
	return lattice.Box{Min: s.min, Max: lattice.Point{X: s.min.X + (1<<s.shift - 1), Y: s.min.Y + (1<<s.shift - 1)}}
}

func (s square) quarter(i int) square {
	s.shift--
	s.min.X += int32(i&1) << s.shift
	s.min.Y += int32(i>>1) << s.shift
	return s
}

// quarterOf returns the quarter that holds p, or is nearest to it.
func (s square) quarterOf(p lattice.Point) int {
	last := s.quarter(0).box().Max
	return int(uint32(last.X-p.X)>>31 | uint32(last.Y-p.Y)>>31<<1)
}

func (s square) column(x int32) int32 {
	return min(max(x-s.min.X, 0)>>(s.shift-columnShift), columns-1)
}

func (s square) row(y int32) int32 {
	return min(max(y-s.min.Y, 0)>>(s.shift-rowShift), 1<<rowShift-1)
}

// between returns the cells of the first row that lie between two x.
func (s square) between(low, high int32) cells { return 2<<s.column(high) - 1<<s.column(low) }

// cells returns those that a box touches, or is nearest to.
func (s square) cells(box lattice.Box) cells {
	rows := cells(1)<<(columns*s.row(box.Max.Y)+columns) - cells(1)<<(columns*s.row(box.Min.Y))
	return s.between(box.Min.X, box.Max.X) * 0x01010101 & rows
}

// leafAt returns the leaf that holds a point of the root, and that point's cell.
func (n *node) leafAt(p lattice.Point) (*node, cells) {
	x, y := uint32(p.X-root.min.X)<<2, uint32(p.Y-root.min.Y)<<2
	for ; n.kids != nil; x, y = x<<1, y<<1 {
		n = &n.kids[x>>31|y>>31<<1]
	}
	return n, 1 << (x>>(32-columnShift) | y>>(32-rowShift)<<columnShift)
}

// Locate is LocateOn the ground.
func (m *Mesh) Locate(p lattice.Point) int32 { return m.LocateOn(0, p) }

// LocateOn returns a face of a sheet that holds p, or None.
func (m *Mesh) LocateOn(sheet int32, p lattice.Point) int32 {
	leaf, cell := m.index.leafAt(p)
	for _, e := range leaf.entries {
		if e.cells&cell != 0 && m.Sheet(e.face) == sheet && m.Holds(e.face, p) {
			return e.face
		}
	}
	return None
}

// leavesIn visits the leaves that touch a box, until visit returns false.
func (n *node) leavesIn(at square, box *lattice.Box, visit func(*node, square) bool) bool {
	for n.kids != nil {
		first, last := at.quarterOf(box.Min), at.quarterOf(box.Max)
		for i := first; i < last; i++ {
			if i&first == first && i|last == last && !n.kids[i].leavesIn(at.quarter(i), box, visit) {
				return false
			}
		}
		n, at = &n.kids[last], at.quarter(last)
	}
	return visit(n, at)
}

// FacesNear yields each face that touches the box, some of them often, and a few others.
func (m *Mesh) FacesNear(box lattice.Box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		m.index.leavesIn(root, &box, func(leaf *node, at square) bool {
			wanted := at.cells(box)
			for _, e := range leaf.entries {
				if e.cells&wanted != 0 && !yield(e.face) {
					return false
				}
			}
			return true
		})
	}
}

// Faces yields every face once, in the order of [Mesh.Compare].
func (m *Mesh) Faces() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		m.index.leavesIn(root, new(root.box()), func(leaf *node, at square) bool {
			box := at.box()
			for _, e := range leaf.entries {
				if box.Contains(m.Edge(e.face).From) && !yield(e.face) {
					return false
				}
			}
			return true
		})
	}
}

// spansAtMost reports whether a box touches at most so many cells.
func (n *node) spansAtMost(box lattice.Box, most int) bool {
	return n.leavesIn(root, &box, func(_ *node, at square) bool {
		most -= bits.OnesCount32(uint32(at.cells(box)))
		return most >= 0
	})
}

func (n *node) bytes() int {
	total := int(unsafe.Sizeof(*n)) + len(n.entries)*int(unsafe.Sizeof(entry{}))
	for i := 0; n.kids != nil && i < 4; i++ {
		total += n.kids[i].bytes()
	}
	return total
}

// compareZ orders two distinct points as the leaves that hold them are.
func compareZ(p, q lattice.Point) int {
	p, q = p.Sub(root.min), q.Sub(root.min)
	if x, y := p.X^q.X, p.Y^q.Y; y < x && y < x^y {
		return int(p.X - q.X)
	}
	return int(p.Y - q.Y)
}
