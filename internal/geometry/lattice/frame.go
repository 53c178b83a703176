package lattice

import (
	"fmt"
	"math"

	"github.com/gridless/gridless/geom"
)

// Lengths in lattice steps.
const (
	// Skin is what every obstacle is grown by. It outweighs all roundings
	// together, so it welds contacts and gives a thin wall a body.
	Skin = 4
	// Tolerance is how far a point may lie from free ground and yet count as
	// on it: the skin at its sharpest corner, and room for tidying a path.
	Tolerance = 32
	// GuardMargin is how far beyond the bounds shapes are cut off: far more than any skin.
	GuardMargin = 1 << 16
	// span is the most that the longer side of a world may measure.
	span = 1 << 29
	// far is where a distant point is held, so that squares stay finite.
	far = 1 << 52
)

// Shares of a world's size. Answers are promised to 1e-5 of its diagonal.
const (
	// accuracy is the most that one rounding may take of that: two leave a fifth for the rest.
	accuracy = 4e-6
	// coarsest is where doubling the step ends: the Tolerance, in steps of this, is within the accuracy.
	coarsest = 1.2e-7
)

// The longer side lies between these, so that its square, and its product with any cost, are finite.
const leastSide, mostSide = 1e-100, 1e100

// A Frame lays the lattice over one world. Its step is a power of two and its
// origin a multiple of that, so a lattice point converts to floats exactly.
type Frame struct {
	origin        geom.Vec
	Step, perStep float64
	// Bounds is the world in lattice units. Guard is a little larger: nothing
	// outside it can matter, so shapes are cut off there.
	Bounds, Guard geom.Rect
}

// NewFrame picks the finest lattice that holds the bounds.
func NewFrame(bounds geom.Rect) (Frame, error) {
	size := bounds.Size()
	side := max(size.X, size.Y)
	if !size.IsFinite() || !(size.X > 0 && size.Y > 0) {
		return Frame{}, fmt.Errorf("the bounds %v must be finite, with a width and a height over 0", bounds)
	}
	if side < leastSide || side > mostSide {
		return Frame{}, fmt.Errorf("the bounds %v must measure between 1e-100 and 1e100", bounds)
	}
	reach := max(-bounds.Min.X, -bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
	grain := math.Nextafter(reach, math.Inf(1)) - reach
	if grain > accuracy*side {
		return Frame{}, fmt.Errorf("the bounds %v lie so far from the origin that float64 can't tell their points apart; move the world nearer", bounds)
	}
	_, exponent := math.Frexp(side)
	step := math.Ldexp(1, exponent) / span
	// Far from the origin, floats are coarser than the lattice would be.
	for step < grain && step < coarsest*side {
		step *= 2
	}
	center := bounds.Center()
	f := Frame{Step: step, perStep: 1 / step}
	f.origin = geom.V(math.Round(center.X/step), math.Round(center.Y/step)).Scale(step)
	f.Bounds = f.RectIn(bounds)
	f.Guard = Around(f.Bounds.Grow(GuardMargin)).Rect()
	return f, nil
}

// In converts a point of the world to lattice units.
func (f *Frame) In(v geom.Vec) geom.Vec {
	v = v.Sub(f.origin).Scale(f.perStep)
	if math.Abs(v.X) > far || math.Abs(v.Y) > far {
		return geom.V(min(max(v.X, -far), far), min(max(v.Y, -far), far))
	}
	return v
}

// Out converts lattice units to a point of the world.
func (f *Frame) Out(v geom.Vec) geom.Vec { return f.origin.Add(v.Scale(f.Step)) }

// RectIn converts a rectangle of the world to lattice units.
func (f *Frame) RectIn(r geom.Rect) geom.Rect { return geom.Rect{Min: f.In(r.Min), Max: f.In(r.Max)} }

// RectOut converts lattice units to a rectangle of the world.
func (f *Frame) RectOut(r geom.Rect) geom.Rect {
	return geom.Rect{Min: f.Out(r.Min), Max: f.Out(r.Max)}
}

// Holds reports whether v is near enough for In to be true to it.
func (f *Frame) Holds(v geom.Vec) bool {
	v = f.In(v)
	return math.Abs(v.X) < far && math.Abs(v.Y) < far
}

// Arrival returns how near, in lattice units, one must come to a blocked goal for
// it to count as reached. Skins meet well short of the tip of a sharp corner.
func (f *Frame) Arrival() float64 { return accuracy * f.Bounds.Diagonal() }
