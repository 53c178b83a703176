package hubs

import "github.com/gridless/gridless/internal/geometry/lattice"

// An angle is a direction, measured along a diamond so that it needs no
// trigonometry. It wraps round after a whole turn. Its order never contradicts
// that of exact directions, and two that it can't tell apart stay within 1.5
// lattice steps of each other across the whole world: well inside the skin.
type angle uint32

const (
	halfTurn angle = 1 << 31
	// tautTolerance is how far the wrong way a path may bend and still count as taut.
	// It is 1/512 of the diamond, about 0.7°. Of two ways that tie but for rounding only one is kept, and it must serve for both.
	tautTolerance angle = 1 << 23
)

// angleOf is exactly a half turn more for the opposite direction.
func angleOf(v lattice.Point) angle {
	x, y := int64(v.X), int64(v.Y)
	flip := (y<<32 + x) >> 63
	x, y = x^flip-flip, y^flip-flip
	// The tiny term is lost on any vector but zero, for which it averts a NaN.
	share := float64(x) / (float64(x^x>>63-x>>63+y) + 0x1p-60)
	return angle(flip)&halfTurn + angle(int64((1-share)*(1<<30)))
}

// ray returns a vector that has the angle.
func (a angle) ray() lattice.Point {
	x := 1<<30 - int32(a&^halfTurn)
	v := lattice.Point{X: x, Y: 1<<30 - max(x, -x)}
	if a&halfTurn != 0 {
		return lattice.Point{}.Sub(v)
	}
	return v
}

// intersect returns what two fans of under a half turn share, if it has any width.
func intersect(right, left, otherRight, otherLeft lattice.Point) (r, l lattice.Point, ok bool) {
	if right.Cross(otherRight) >= 0 && left.Cross(otherRight) < 0 {
		right = otherRight
	} else if otherRight.Cross(right) < 0 || otherLeft.Cross(right) >= 0 {
		return right, left, false
	}
	if left.Cross(otherLeft) < 0 {
		left = otherLeft
	}
	return right, left, true
}
