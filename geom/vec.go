// Package geom holds the plain geometry of the ground plane: vectors,
// rectangles, segments and the isometric projection. X runs right and Y runs
// down.
//
// Every function gives the same bits on every platform. Products are wrapped
// in float64(...), which forbids the compiler to fuse them with a sum, and no
// function of package math is used whose result depends on the processor.
package geom

import (
	"fmt"
	"math"
)

// Vec is a point or a displacement.
type Vec struct{ X, Y float64 }

// V is short for Vec{X: x, Y: y}.
func V(x, y float64) Vec { return Vec{float64(x), float64(y)} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v × k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross is positive when w points to the side of v that Perp does.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Perp returns v turned a quarter, +X toward +Y.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to w.
func (v Vec) Dist(w Vec) float64 {
	x, y := v.X-w.X, v.Y-w.Y
	return math.Sqrt(float64(x*x) + float64(y*y))
}

// Unit returns v scaled to length 1. The zero vector stays zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Lerp returns the point a share t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec {
	return Vec{v.X + float64((w.X-v.X)*t), v.Y + float64((w.Y-v.Y)*t)}
}

// Turn returns v turned about the origin, +X toward +Y. Multiples of 90° are exact.
func (v Vec) Turn(degrees float64) Vec {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	sin, cos := sinCos(float64((degrees - float64(quarters*90)) * (math.Pi / 180)))
	v = v.Scale(cos).Add(v.Perp().Scale(sin))
	for range int(quarters) & 3 {
		v = v.Perp()
	}
	return v
}

// sinCos sums the Taylor series, which ten terms exhaust for |x| ≤ π/4.
func sinCos(x float64) (sin, cos float64) {
	square := float64(x * x)
	sin, cos = 1, 1
	for n := 20; n > 0; n -= 2 {
		sin = 1 - float64(sin*square/float64(n*(n+1)))
		cos = 1 - float64(cos*square/float64(n*(n-1)))
	}
	return float64(sin * x), cos
}

// IsFinite reports whether neither coordinate is NaN or infinite.
func (v Vec) IsFinite() bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}

// String formats v as "(x, y)".
func (v Vec) String() string { return fmt.Sprintf("(%g, %g)", v.X, v.Y) }
