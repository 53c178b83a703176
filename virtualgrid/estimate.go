package virtualgrid

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// On square lattices with even ground, lengths are whole numbers, so that equal
// paths tie exactly. The ratio of these two is √2 to eleven places.
const (
	straightStep = 470832
	diagonalStep = 665857
)

var stepLengths = [2]uint64{straightStep, diagonalStep}

// estimate is the heuristic's length for a displacement.
func (h Heuristic) estimate(v geom.Vec) float64 {
	x, y := math.Abs(v.X), math.Abs(v.Y)
	long, short := x, y
	if y > x {
		long, short = y, x
	}
	switch h {
	case Octile:
		return long + float64((math.Sqrt2-1)*short)
	case Euclidean:
		return v.Len()
	case Manhattan:
		return x + y
	case Chebyshev:
		return long
	case hexSteps:
		const perHeight = 0.5773502691896257 // 1/√3
		half := float64(y * perHeight)
		return half + max(half, x)
	}
	return 0
}

// A ruler is a heuristic in whole numbers: so much for each column or row of
// the longer side of a displacement, and so much for the shorter.
type ruler struct{ long, short int }

// ruler is all zero for the heuristics that can't be put that way.
func (h Heuristic) ruler() ruler {
	switch h {
	case Octile:
		return ruler{straightStep, diagonalStep - straightStep}
	case Manhattan:
		return ruler{straightStep, straightStep}
	case Chebyshev:
		return ruler{straightStep, 0}
	}
	return ruler{}
}

func (r ruler) measure(dx, dy int) uint64 {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return uint64(r.long*max(dx, dy) + r.short*min(dx, dy))
}
