package grid

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gridless/gridless/geom"
)

// A Lattice is a pattern of nodes. Every one is stored as columns and rows, and
// uses some of the eight directions between them.
type Lattice uint8

// The lattices, in the order of virtualgrid's own constants.
const (
	Eight      Lattice = iota
	Four               // the nodes of Eight, without diagonal steps
	Hexagonal          // odd rows are shifted half a column to the right
	Triangular         // each row zigzags, and a node steps either up or down
)

// The directions of a step, as bit numbers. Odd ones are diagonal, and d^4 is
// the opposite of d.
const (
	East = iota
	SouthEast
	South
	SouthWest
	West
	NorthWest
	North
	NorthEast
)

// DX and DY are the columns and rows that a step in each direction moves.
var (
	DX = [8]int{1, 1, 0, -1, -1, -1, 0, 1}
	DY = [8]int{0, 1, 1, 1, 0, -1, -1, -1}
)

const (
	// DefaultMaxNodes is the node limit of a Config that names none.
	DefaultMaxNodes = 1 << 24
	mostNodes       = 1 << 28 // keeps the longest path's length within 48 bits
	mostPerSide     = 65000   // keeps a column or a row within 16 bits
	defaultNodes    = 100_000
	halfSqrt3       = 0.8660254037844386
	zigzag          = 1.0 / 6 // rows by which a triangular node is off its row's middle
)

// A Node is row × Cols + column.
type Node = int32

// None is no node.
const None Node = -1

// A Layout says where the nodes are, walkable or not.
type Layout struct {
	Lattice    Lattice
	Spacing    float64 // between neighbours; on Eight, those not diagonal
	Cols, Rows int
	// Offsets is what a step in each direction adds to a Node.
	Offsets [8]Node
	// Lengths is the length of a step in each direction, in spacings.
	Lengths [8]float64

	origin, pitch geom.Vec
	perRow        uint64 // 2⁴⁷/Cols rounded up, to divide by multiplying
}

func newLayout(bounds geom.Rect, c Config) (Layout, error) {
	limit, spacing := c.MaxNodes, c.Spacing
	if limit == 0 {
		limit = DefaultMaxNodes
	}
	if spacing == 0 {
		size := bounds.Size()
		spacing = min(spacingFor(bounds, c.Lattice, min(limit, defaultNodes)), roundUp(min(size.X, size.Y)/16))
		spacing = max(spacing, spacingFor(bounds, c.Lattice, limit))
	}
	cols, rows := extent(bounds, c.Lattice, spacing)
	if !fits(cols, rows, limit) {
		return Layout{}, fmt.Errorf("spacing %g needs %.6g × %.6g nodes, past the limit of %d in all or %d a side; spacing %g fits",
			spacing, cols, rows, limit, mostPerSide, spacingFor(bounds, c.Lattice, limit))
	}
	l := Layout{Lattice: c.Lattice, Spacing: spacing, Cols: int(cols), Rows: int(rows), origin: bounds.Min, pitch: pitches[c.Lattice].Scale(spacing)}
	l.perRow = 1<<47/uint64(l.Cols) + 1
	for d := range l.Offsets {
		l.Offsets[d], l.Lengths[d] = l.Node(DX[d], DY[d]), 1
		if d&1 == 1 && c.Lattice == Eight {
			l.Lengths[d] = math.Sqrt2
		}
	}
	return l, nil
}

// pitches has the width of a column and the height of a row, in spacings.
var pitches = [...]geom.Vec{Eight: {X: 1, Y: 1}, Four: {X: 1, Y: 1}, Hexagonal: {X: 1, Y: halfSqrt3}, Triangular: {X: halfSqrt3, Y: 1.5}}

// extent counts the columns and rows that may have a node within the bounds.
func extent(bounds geom.Rect, lattice Lattice, spacing float64) (cols, rows float64) {
	size, pitch := bounds.Size(), pitches[lattice].Scale(spacing)
	_, slack := lattice.slack()
	// A node is half a pitch into its cell. The millionth keeps one that rounding puts just beyond the bounds.
	const half = 0.5 + 1e-6
	return max(1, math.Floor(size.X/pitch.X+half)), max(1, math.Floor(size.Y/pitch.Y+half+slack))
}

func fits(cols, rows float64, limit int) bool {
	return cols*rows <= float64(limit) && max(cols, rows) <= mostPerSide
}

// spacingFor returns the finest round spacing that keeps to a number of nodes.
func spacingFor(bounds geom.Rect, lattice Lattice, limit int) float64 {
	size := bounds.Size()
	for spacing := roundUp(max(size.X, size.Y) / (2 * mostPerSide)); ; spacing = roundUp(spacing * 1.5) {
		if cols, rows := extent(bounds, lattice, spacing); fits(cols, rows, limit) {
			return spacing
		}
	}
}

// roundUp returns the least of 1, 2 or 5 times a power of ten that is not below x.
func roundUp(x float64) float64 {
	text := strconv.FormatFloat(max(x, 1e-300), 'e', 9, 64)
	for _, digits := range [...]string{"1", "2", "5", "10"} {
		if round, err := strconv.ParseFloat(digits+text[len("1.000000000"):], 64); err == nil && round >= x {
			return round
		}
	}
	return x
}

// slack is how far a node may be from its column and from its row.
func (l Lattice) slack() (cols, rows float64) {
	switch l {
	case Hexagonal:
		return 0.5, 0
	case Triangular:
		return 0, zigzag
	}
	return 0, 0
}

// directions returns the steps that the lattice offers at a column and row.
func (l Lattice) directions(x, y int) uint8 {
	const level, upright = 1<<East | 1<<West, 1<<North | 1<<South
	switch {
	case l == Eight:
		return 0xff
	case l == Four:
		return level | upright
	case l == Hexagonal && y&1 == 0:
		return level | upright | 1<<NorthWest | 1<<SouthWest
	case l == Hexagonal:
		return level | upright | 1<<NorthEast | 1<<SouthEast
	case (x+y)&1 == 0:
		return level | 1<<South
	}
	return level | 1<<North
}

// Len is the number of nodes, walkable or not.
func (l *Layout) Len() int { return l.Cols * l.Rows }

// Node returns the node at a column and row.
func (l *Layout) Node(x, y int) Node { return Node(y*l.Cols + x) }

// XY returns a node's column and row.
func (l *Layout) XY(n Node) (x, y int) {
	y = int(uint64(n) * l.perRow >> 47)
	return int(n) - y*l.Cols, y
}

// Position returns where a node is.
func (l *Layout) Position(n Node) geom.Vec { return l.At(l.XY(n)) }

// At returns where the node of a column and row is.
func (l *Layout) At(x, y int) geom.Vec {
	u := l.site(x, y)
	return geom.V(l.origin.X+float64((u.X+0.5)*l.pitch.X), l.origin.Y+float64((u.Y+0.5)*l.pitch.Y))
}

// Between returns the way from one node to another, in spacings.
func (l *Layout) Between(x, y, toX, toY int) geom.Vec {
	way, pitch := l.site(toX, toY).Sub(l.site(x, y)), pitches[l.Lattice&3]
	return geom.V(float64(way.X*pitch.X), float64(way.Y*pitch.Y))
}

// site is a node's place, measured in columns and rows.
func (l *Layout) site(x, y int) geom.Vec {
	u := geom.V(float64(x), float64(y))
	if l.Lattice >= Hexagonal {
		u = u.Add(shifts[l.Lattice&1][y&1][x&1])
	}
	return u
}

var shifts = [2][2][2]geom.Vec{
	Hexagonal & 1:  {1: {{X: 0.5}, {X: 0.5}}},
	Triangular & 1: {{{Y: zigzag}, {Y: -zigzag}}, {{Y: -zigzag}, {Y: zigzag}}},
}

// Local measures a point in columns and rows: on a square lattice, nodes are at
// whole numbers.
func (l *Layout) Local(p geom.Vec) geom.Vec {
	return geom.V((p.X-l.origin.X)/l.pitch.X-0.5, (p.Y-l.origin.Y)/l.pitch.Y-0.5)
}
