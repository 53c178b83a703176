// Package lattice is the integer plane on which every side test is exact.
//
// "Left" always means the side to which a positive cross product points, that
// of geom.Vec.Perp. On a screen, where y runs down, it looks like the right.
package lattice

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
)

// Limit bounds every coordinate, so that no predicate overflows.
const Limit = 3 << 28

// Point is a point of the lattice, or the difference of two.
type Point struct{ X, Y int32 }

// Round returns the lattice point nearest to v, held within the Limit.
func Round(v geom.Vec) Point { return Point{round(v.X), round(v.Y)} }

func round(x float64) int32 {
	if x > -Limit && x < Limit {
		return int32(math.Floor(x + 0.5))
	}
	if x > 0 {
		return Limit
	}
	return -Limit
}

// Vec returns p as floats, exactly.
func (p Point) Vec() geom.Vec { return geom.Vec{X: float64(p.X), Y: float64(p.Y)} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Cross is positive when q points to the left of p.
func (p Point) Cross(q Point) int64 { return int64(p.X)*int64(q.Y) - int64(p.Y)*int64(q.X) }

// Dot returns the dot product.
func (p Point) Dot(q Point) int64 { return int64(p.X)*int64(q.X) + int64(p.Y)*int64(q.Y) }

// Dist returns the distance from p to q.
func (p Point) Dist(q Point) float64 {
	x, y := int64(p.X-q.X), int64(p.Y-q.Y)
	return math.Sqrt(float64(x*x + y*y))
}

// Orient is positive when c is left of the line from a to b, and 0 when on it.
func Orient(a, b, c Point) int64 {
	return int64(b.X-a.X)*int64(c.Y-a.Y) - int64(b.Y-a.Y)*int64(c.X-a.X)
}

// OnSegment reports whether p lies on the closed segment ab.
func OnSegment(a, b, p Point) bool { return Orient(a, b, p) == 0 && a.Sub(p).Dot(b.Sub(p)) <= 0 }

// InCircle reports whether d is inside the circle through the left turn a, b, c. Of four
// points on one circle, the greatest counts as a little outside it. That is a consistent
// perturbation (Edelsbrunner and Mücke, 1990), so a Delaunay triangulation is unique.
func InCircle(a, b, c, d Point) bool {
	a, b, c = a.Sub(d), b.Sub(d), c.Sub(d)
	hi, lo := mul128(a.Dot(a), b.Cross(c))
	hi2, lo2 := mul128(b.Dot(b), c.Cross(a))
	hi3, lo3 := mul128(c.Dot(c), a.Cross(b))
	lo, carry := bits.Add64(lo, lo2, 0)
	hi += hi2 + carry
	lo, carry = bits.Add64(lo, lo3, 0)
	hi += hi3 + carry
	if hi|lo != 0 {
		return int64(hi) >= 0
	}
	// Each point's height on the paraboloid is weighted by the turn of the other three.
	greatest, weight := Point{}, -Orient(a, b, c)
	for _, turn := range [3][3]Point{{a, b, c}, {b, c, a}, {c, a, b}} {
		if greatest.Less(turn[0]) {
			greatest, weight = turn[0], turn[1].Cross(turn[2])
		}
	}
	return weight > 0
}

// mul128 returns the two's complement product of a ≥ 0 and any b.
func mul128(a, b int64) (hi, lo uint64) {
	hi, lo = bits.Mul64(uint64(a), uint64(b))
	return hi - uint64(a&(b>>63)), lo
}

// Crossing returns the pixel in which the segments ab and cd cross. It is
// false unless they cross at one point that is an end of neither.
func Crossing(a, b, c, d Point) (Point, bool) {
	if !opposite(Orient(a, b, c), Orient(a, b, d)) {
		return Point{}, false
	}
	before, after := Orient(c, d, a), Orient(c, d, b)
	if !opposite(before, after) {
		return Point{}, false
	}
	part, whole := uint64(abs(before)), uint64(abs(before)+abs(after))
	return Point{a.X + share(b.X-a.X, part, whole), a.Y + share(b.Y-a.Y, part, whole)}, true
}

// share returns ⌊n × part / whole + ½⌋.
func share(n int32, part, whole uint64) int32 {
	hi, lo := bits.Mul64(uint64(abs(int64(n))), part)
	quotient, rest := bits.Div64(hi, lo, whole)
	if 2*rest > whole || 2*rest == whole && n > 0 {
		quotient++
	}
	if n < 0 {
		return -int32(quotient)
	}
	return int32(quotient)
}

// MeetsPixel reports whether the segment ab has a point that rounds to p.
func MeetsPixel(a, b, p Point) bool {
	if !BoxOf(a, b).Contains(p) {
		return false
	}
	along := b.Sub(a)
	x, y, offset := int64(along.X), int64(along.Y), 2*Orient(a, b, p)
	// Of the pixel's corners, only the least rounds to it.
	return abs(offset) < abs(x)+abs(y) || offset == x-y
}

func opposite(a, b int64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

func abs(n int64) int64 { return max(n, -n) }

// Winds returns what an edge adds to the winding number of its curve round the
// origin: ±1 if it crosses the ray toward +X, and else 0.
func Winds(a, b geom.Vec) int {
	switch {
	case a.Y <= 0 && b.Y > 0 && a.Cross(b) > 0:
		return 1
	case b.Y <= 0 && a.Y > 0 && a.Cross(b) < 0:
		return -1
	}
	return 0
}

// Less orders points by y, and then by x.
func (p Point) Less(q Point) bool { return p.Y < q.Y || p.Y == q.Y && p.X < q.X }

// Compare orders points as Less does.
func (p Point) Compare(q Point) int { return cmp.Compare(p.Key(), q.Key()) }

// Key is a number that orders points as Less does.
func (p Point) Key() uint64 { return uint64(uint32(p.Y)^1<<31)<<32 | uint64(uint32(p.X)^1<<31) }
