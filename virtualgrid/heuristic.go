package virtualgrid

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// Lengths are whole numbers where they can be, so that equal paths tie exactly.
// The ratio of these two is √2 to eleven places.
const (
	straightStep = 470832
	diagonalStep = 665857
)

var stepLengths = [2]uint64{straightStep, diagonalStep}

// A heuristic is a Heuristic bound to one goal node.
type heuristic struct {
	kind   Heuristic
	x, y   int
	metric metric
	plain  bool // the lattice is square, and the metric is the heuristic
}

func newHeuristic(h Heuristic, g *grid.Grid, goal grid.Node) heuristic {
	x, y := g.XY(goal)
	return heuristic{h, x, y, metrics[h], g.Lattice <= grid.Four && h != Euclidean}
}

// measure returns the estimate from a node, with straightStep to a spacing. Off
// the square lattices it serves only their counts of steps, and noHeuristic.
func (h *heuristic) measure(x, y int) uint64 {
	dx, dy := x-h.x, y-h.y
	switch h.kind {
	case Euclidean:
		// It falls a thousandth short for each step, far more than the root is rounded,
		// or a step might outrun it.
		return uint64(int64(math.Sqrt(float64(int64(dx)*int64(dx)+int64(dy)*int64(dy))) * (straightStep - 1e-3)))
	case hexSteps:
		slant := dx - y>>1 + h.y>>1
		return straightStep * uint64(max(abs(slant), abs(dy), abs(slant+dy)))
	case triangleSteps:
		// Each step crosses one line of the three families that bound the triangles.
		return straightStep * uint64(abs(dy)+abs((x+y)>>1-(h.x+h.y)>>1)+abs((x-y+1)>>1-(h.x-h.y+1)>>1))
	}
	return h.metric.measure(dx, dy)
}

// distance returns the estimate from a node in spacings, on any lattice.
func (h *heuristic) distance(l *grid.Layout, x, y int) float64 {
	if l.Lattice <= grid.Four && h.kind != Euclidean || h.kind >= hexSteps {
		return float64(float64(int64(h.measure(x, y))) * (1.0 / straightStep))
	}
	v := l.Between(x, y, h.x, h.y)
	if h.kind == Euclidean {
		return v.Len()
	}
	v = geom.V(math.Abs(v.X), math.Abs(v.Y))
	return max(v.X, v.Y) + float64(min(v.X, v.Y)*(float64(h.metric.short)/straightStep))
}

// A metric is a heuristic that counts so much for each column or row of the longer
// side of a displacement, and so much for the shorter.
type metric struct{ long, short uint64 }

var metrics = [noHeuristic + 1]metric{
	Octile:    {straightStep, diagonalStep - straightStep},
	Manhattan: {straightStep, straightStep},
	Chebyshev: {straightStep, 0},
}

func (r metric) measure(dx, dy int) uint64 {
	dx, dy = abs(dx), abs(dy)
	return r.long*uint64(max(dx, dy)) + r.short*uint64(min(dx, dy))
}

func abs(x int) int { return max(x, -x) }
