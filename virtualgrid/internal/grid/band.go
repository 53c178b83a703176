package grid

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A Box is the nodes from column X0 to X1 and row Y0 to Y1, all included.
type Box struct{ X0, Y0, X1, Y1 int }

// NoNodes is a box that is empty, however it is grown, and adds nothing to a Join.
var NoNodes = Box{4 * mostPerSide, 4 * mostPerSide, -4 * mostPerSide, -4 * mostPerSide}

// Join returns the least box that holds both.
func (b Box) Join(c Box) Box {
	return Box{min(b.X0, c.X0), min(b.Y0, c.Y0), max(b.X1, c.X1), max(b.Y1, c.Y1)}
}

// Meet returns what two boxes share.
func (b Box) Meet(c Box) Box {
	return Box{max(b.X0, c.X0), max(b.Y0, c.Y0), min(b.X1, c.X1), min(b.Y1, c.Y1)}
}

// Grown returns the box with more nodes on every side.
func (b Box) Grown(by int) Box { return Box{b.X0 - by, b.Y0 - by, b.X1 + by, b.Y1 + by} }

func (b Box) holds(x, y int) bool { return b.X0 <= x && x <= b.X1 && b.Y0 <= y && y <= b.Y1 }

func (b Box) empty() bool { return b.X0 > b.X1 || b.Y0 > b.Y1 }

// All returns the box of every node.
func (l *Layout) All() Box { return Box{0, 0, l.Cols - 1, l.Rows - 1} }

// Cover returns a box that holds every node in a rectangle.
func (l *Layout) Cover(r geom.Rect) Box {
	lo, hi := l.Local(r.Min), l.Local(r.Max)
	sx, sy := l.Lattice.slack()
	return l.All().Meet(Box{ceil(lo.X - sx), ceil(lo.Y - sy), floor(hi.X), floor(hi.Y + sy)})
}

// rect returns a rectangle that holds every node of a box.
func (l *Layout) rect(b Box) geom.Rect {
	r := geom.Rect{Min: l.At(b.X0, b.Y0), Max: l.At(b.X1, b.Y1)}
	if l.Lattice >= Hexagonal {
		r = r.Grow(l.Spacing / 2)
	}
	return r
}

// floor and ceil are safe for any distance from the grid.
func floor(x float64) int {
	if !(x > -2*mostPerSide) {
		return -2 * mostPerSide
	}
	if x > 2*mostPerSide {
		return 2 * mostPerSide
	}
	return int(math.Floor(x))
}

func ceil(x float64) int { return -floor(-x) }

// A band finds, row by row, the nodes that have a segment pass through a window
// about them. It may add a few that don't.
type band struct {
	Box
	top, bottom geom.Vec  // the segment, in columns and rows
	slope       float64   // columns a row
	window      geom.Rect // about a node at (0, 0)
}

// along is the band of the nodes, among those of a box, whose window meets s.
func (l *Layout) along(s geom.Segment, window geom.Rect, among Box) band {
	sx, sy := l.Lattice.slack()
	b := band{Box: among, top: l.Local(s.A), bottom: l.Local(s.B)}
	b.window = geom.Rect{Min: window.Min.Add(geom.V(0, -sy)), Max: window.Max.Add(geom.V(sx, sy))}
	if b.top.Y > b.bottom.Y {
		b.top, b.bottom = b.bottom, b.top
	}
	b.slope = (b.bottom.X - b.top.X) / (b.bottom.Y - b.top.Y)
	b.Y0, b.Y1 = max(b.Y0, ceil(b.top.Y-b.window.Max.Y)), min(b.Y1, floor(b.bottom.Y-b.window.Min.Y))
	return b
}

// near is the band of the nodes, among those of a box, within dist of s.
func (l *Layout) near(s geom.Segment, dist float64, among Box) band {
	reach := geom.V(dist/l.pitch.X, dist/l.pitch.Y)
	return l.along(s, geom.Rect{Min: reach.Scale(-1), Max: reach}, among)
}

// cols returns the first and the last column of the band in a row.
func (b *band) cols(y int) (x0, x1 int) {
	lo, hi := b.top.X, b.bottom.X
	if from := float64(y) + b.window.Min.Y; from > b.top.Y && b.top.Y < b.bottom.Y {
		lo = b.xAt(from)
	}
	if to := float64(y) + b.window.Max.Y; to < b.bottom.Y && b.top.Y < b.bottom.Y {
		hi = b.xAt(to)
	}
	if lo > hi {
		lo, hi = hi, lo
	}
	return max(b.X0, ceil(lo-b.window.Max.X)), min(b.X1, floor(hi-b.window.Min.X))
}

func (b *band) xAt(y float64) float64 { return b.top.X + float64((y-b.top.Y)*b.slope) }
