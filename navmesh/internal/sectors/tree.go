package sectors

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A square holds the lattice points from its corner up to, and without, so many
// more. Its borders run half a step before those, so no vertex is ever on one.
type square struct {
	corner lattice.Point
	side   int32
}

// rect returns the square's true extent.
func (s square) rect() geom.Rect {
	corner := s.corner.Vec().Sub(geom.V(0.5, 0.5))
	return geom.Rect{Min: corner, Max: corner.Add(geom.V(float64(s.side), float64(s.side)))}
}

// box returns the least box of the lattice that holds the square.
func (s square) box() lattice.Box {
	return lattice.Box{
		Min: lattice.Point{X: s.corner.X - 1, Y: s.corner.Y - 1},
		Max: lattice.Point{X: min(s.corner.X+s.side, lattice.Limit), Y: min(s.corner.Y+s.side, lattice.Limit)},
	}
}

func (s square) holds(p lattice.Point) bool {
	return uint32(p.X-s.corner.X) < uint32(s.side) && uint32(p.Y-s.corner.Y) < uint32(s.side)
}

// leastSide is under the 1e-5 of a world to which lengths are right.
const leastSide = 1 << 10

func (s square) canSplit() bool { return s.side >= 2*leastSide && s.side%2 == 0 }

// A cell has four children in a row, or else a sector. Leaves that share a border differ in side by at most a factor of 2.
type cell struct {
	square
	children int32
	sector   *sector
}

// idealLoad is the number of half-edges that start in a sector of a town as it is
// built, some seven houses. Larger ones make edits dearer, and smaller ones routes worse.
const idealLoad = 280

// rootOf returns a square over the world that halves down to sectors of the ideal
// load, at the density that the mesh's own vertices see about them.
func rootOf(m *mesh.Mesh) square {
	corner, span := extentOf(m)
	ideal := span
	for side := span; side >= leastSide; side /= 2 {
		loads, total, squares := map[[2]int32]float64{}, 0.0, 0.0
		for face := range m.Faces() {
			sides := m.Sides(face)
			at, load := sides[0].From.Sub(corner), float64(len(sides))
			key := [2]int32{int32(float64(at.X) / side), int32(float64(at.Y) / side)}
			squares, total = squares+float64(load*(float64(2*loads[key])+load)), total+load
			loads[key] += load
		}
		// The mean load of the square that a half-edge is in.
		mean := squares / max(total, 1)
		if ideal = min(span, float64(side*math.Sqrt(idealLoad/max(mean, 1)))); mean <= 4*idealLoad {
			break
		}
		for ; mean > 64*idealLoad; mean /= 4 {
			side /= 2
		}
	}
	// Five significant bits leave a side that can be halved all the way down.
	share, exponent := math.Frexp(max(ideal, leastSide))
	side := math.Ldexp(math.Ceil(32*share), exponent-5)
	for side < span {
		side *= 2
	}
	return square{corner, int32(side)}
}

// extentOf returns the corner and the side of the least square that holds the world.
func extentOf(m *mesh.Mesh) (corner lattice.Point, side float64) {
	bounds := lattice.Around(m.Frame.Bounds)
	size := bounds.Max.Sub(bounds.Min)
	return bounds.Min, float64(max(size.X, size.Y) + 1)
}

// SideAt returns the side of the sector that holds a point.
func (ix *Index) SideAt(p geom.Vec) float64 { return float64(ix.cells.At(ix.cellAt(p)).side) }

// cellAt returns the leaf that holds a point, or is nearest to it.
func (ix *Index) cellAt(p geom.Vec) (index int32) {
	for c := ix.cells.At(0); c.children != 0; c = ix.cells.At(index) {
		if index = c.children; p.X+0.5 >= float64(c.corner.X+c.side/2) {
			index++
		}
		if p.Y+0.5 >= float64(c.corner.Y+c.side/2) {
			index += 2
		}
	}
	return index
}

// visit calls a function for each leaf under a cell that holds a point of a box.
func (ix *Index) visit(index int32, box lattice.Box, each func(index int32, c *cell)) {
	switch c := ix.cells.At(index); {
	case box.Max.X < c.corner.X || box.Max.Y < c.corner.Y || box.Min.X >= c.corner.X+c.side || box.Min.Y >= c.corner.Y+c.side:
	case c.children == 0:
		each(index, c)
	default:
		for child := range int32(4) {
			ix.visit(c.children+child, box, each)
		}
	}
}

// sectors yields every leaf, in an order that depends on the tree's shape alone.
func (ix *Index) sectors(yield func(index int32, s *sector) bool) {
	more := true
	ix.visit(0, ix.cells.At(0).box(), func(index int32, c *cell) { more = more && yield(index, c.sector) })
}

// neighbours calls a function for each leaf that shares a stretch of border with a
// square: across the x axis or the y axis, on the low or the high side.
func (ix *Index) neighbours(s square, each func(index int32, c *cell, axis, high int)) {
	for side := range 4 {
		axis, high := side/2, side%2
		strip := lattice.Box{Min: s.corner, Max: lattice.Point{X: s.corner.X + s.side - 1, Y: s.corner.Y + s.side - 1}}
		shift := int32(high)*(s.side+1) - 1
		if axis == 0 {
			strip.Min.X, strip.Max.X = s.corner.X+shift, s.corner.X+shift
		} else {
			strip.Min.Y, strip.Max.Y = s.corner.Y+shift, s.corner.Y+shift
		}
		ix.visit(0, strip, func(index int32, c *cell) { each(index, c, axis, high) })
	}
}

// split makes four leaves of one, and of any neighbour that would then be too large.
func (u *update) split(index int32) {
	s := u.cells.At(index).square
	var larger []int32
	u.neighbours(s, func(neighbour int32, c *cell, _, _ int) {
		if u.dirty.Add(neighbour); c.side > s.side {
			larger = append(larger, neighbour)
		}
	})
	for _, neighbour := range larger {
		if u.cells.At(neighbour).children == 0 {
			u.split(neighbour)
		}
	}
	u.divide(index)
}

func (u *update) divide(index int32) {
	c := u.cells.Edit(index)
	s, half := c.square, c.side/2
	c.children, u.leaves = u.cellCount, u.leaves+3
	for i := range int32(4) {
		*u.cells.Edit(u.cellCount) = cell{square: square{lattice.Point{X: s.corner.X + i%2*half, Y: s.corner.Y + i/2*half}, half}}
		u.dirty.Add(u.cellCount)
		u.cellCount++
	}
}
