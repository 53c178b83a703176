package sectors

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A plot holds the lattice points from its corner up to, and without, so many
// more. Its borders run half a step before those, so no vertex is ever on one.
type plot struct{ corner, size lattice.Point }

// rect returns the plot's true extent.
func (p plot) rect() geom.Rect {
	corner := p.corner.Vec().Sub(geom.V(0.5, 0.5))
	return geom.Rect{Min: corner, Max: corner.Add(p.size.Vec())}
}

// box returns the least box of the lattice that holds the plot.
func (p plot) box() lattice.Box {
	return lattice.Box{
		Min: lattice.Point{X: p.corner.X - 1, Y: p.corner.Y - 1},
		Max: lattice.Point{X: p.corner.X + p.size.X, Y: p.corner.Y + p.size.Y},
	}
}

func (p plot) holds(at lattice.Point) bool {
	return uint32(at.X-p.corner.X) < uint32(p.size.X) && uint32(at.Y-p.corner.Y) < uint32(p.size.Y)
}

// meets reports whether the plot holds a point of a box.
func (p plot) meets(box lattice.Box) bool {
	return box.Max.X >= p.corner.X && box.Max.Y >= p.corner.Y && box.Min.X < p.corner.X+p.size.X && box.Min.Y < p.corner.Y+p.size.Y
}

func (p plot) area() int64 { return int64(p.size.X) * int64(p.size.Y) }

// side returns that of a square of the same area; but of a strip, half its length.
func (p plot) side() float64 {
	return max(math.Sqrt(float64(p.area())), float64(max(p.size.X, p.size.Y))/2)
}

// leastSide is under the 1e-5 of a world to which lengths are right.
const leastSide = 1 << 10

func (p plot) canSplit() bool { return max(p.size.X, p.size.Y) >= 2*leastSide }

// halves cuts a plot across its longer side.
func (p plot) halves() (low, high plot) {
	if p.size.X >= p.size.Y {
		p.size.X /= 2
		return p, plot{lattice.Point{X: p.corner.X + p.size.X, Y: p.corner.Y}, p.size}
	}
	p.size.Y /= 2
	return p, plot{lattice.Point{X: p.corner.X, Y: p.corner.Y + p.size.Y}, p.size}
}

func comparePoints(a, b lattice.Point) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

func coordinate(p lattice.Point, axis int) int32 {
	if axis == 0 {
		return p.X
	}
	return p.Y
}

// rootOf returns a plot over a frame's bounds. It juts out by odd shares, so that
// the borders of sectors don't run along those of a map's tiles.
func rootOf(frame *lattice.Frame) plot {
	bounds := lattice.Around(frame.Bounds)
	size := bounds.Max.Sub(bounds.Min)
	// Eight significant bits leave a side that can be halved all the way down.
	widen := func(side int32) int32 {
		side += side/31 + 2
		spare := max(bits.Len32(uint32(side))-8, 0)
		return (side>>spare + 1) << spare
	}
	return plot{lattice.Point{X: bounds.Min.X - size.X/73, Y: bounds.Min.Y - size.Y/89}, lattice.Point{X: widen(size.X), Y: widen(size.Y)}}
}

// A cell has two children in a row, or else a sector. The tree is the least one in which no
// leaf is overloaded, and leaves that share a border differ in area by at most a factor of balance.
type cell struct {
	plot
	parent, children int32
	// coarseness is the greatest of the sectors under it.
	coarseness float64
	sector     *sector
}

const balance = 4

// SideAt returns the side of the sector that holds a point.
func (ix *Index) SideAt(p geom.Vec) float64 { return ix.cells.At(ix.cellAt(p)).side() }

// cellAt returns the leaf that holds a point, or is nearest to it.
func (ix *Index) cellAt(p geom.Vec) (index int32) {
	at := lattice.Round(p)
	for c := ix.cells.At(0); c.children != 0; c = ix.cells.At(index) {
		// Signs pick the axis and the child, as a branch would be mispredicted at every other level.
		x, y := at.X-c.corner.X-c.size.X/2, at.Y-c.corner.Y-c.size.Y/2
		isTall := (c.size.X - c.size.Y) >> 31
		index = c.children + 1 + (x&^isTall|y&isTall)>>31
	}
	return index
}

// visit calls a function for each leaf under a cell that holds a point of a box.
func (ix *Index) visit(index int32, box lattice.Box, each func(index int32, c *cell)) {
	switch c := ix.cells.At(index); {
	case !c.meets(box):
	case c.children == 0:
		each(index, c)
	default:
		ix.visit(c.children, box, each)
		ix.visit(c.children+1, box, each)
	}
}

// sectors yields every leaf, in an order that depends on the tree's shape alone.
func (ix *Index) sectors(yield func(index int32, s *sector) bool) {
	more := true
	ix.visit(0, ix.cells.At(0).box(), func(index int32, c *cell) { more = more && yield(index, c.sector) })
}

// neighbours calls a function for each leaf that shares a stretch of border with a
// plot: across the x axis or the y axis, on the low or the high side.
func (ix *Index) neighbours(p plot, each func(index int32, c *cell, axis, high int)) {
	for side := range 4 {
		axis, high := side/2, side%2
		strip := p.box().Grow(-1)
		line := coordinate(p.corner, axis) + int32(high)*(coordinate(p.size, axis)+1) - 1
		if axis == 0 {
			strip.Min.X, strip.Max.X = line, line
		} else {
			strip.Min.Y, strip.Max.Y = line, line
		}
		ix.visit(0, strip, func(index int32, c *cell) { each(index, c, axis, high) })
	}
}

// mayBeLeaf reports whether a plot would be in balance with the leaves round it.
func (ix *Index) mayBeLeaf(p plot) bool {
	balanced := true
	ix.neighbours(p, func(_ int32, c *cell, _, _ int) { balanced = balanced && balance*c.area() >= p.area() })
	return balanced
}
