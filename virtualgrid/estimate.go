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

// A guide is a heuristic toward one node.
type guide struct {
	heuristic Heuristic
	x, y      int
	ruler     ruler
	plain     bool // the lattice is square, and the ruler is the heuristic
}

func newGuide(h Heuristic, g *grid.Grid, goal grid.Node) guide {
	x, y := g.XY(goal)
	return guide{h, x, y, rulers[h], g.Lattice <= grid.Four && h != Euclidean}
}

// measure returns the estimate from a node, with straightStep to a spacing. Off
// the square lattices it serves only their counts of steps, and noEstimate.
func (g *guide) measure(x, y int) uint64 {
	dx, dy := x-g.x, y-g.y
	switch g.heuristic {
	case Euclidean:
		// It falls a hair short, or a rounding might let a step outrun it.
		return uint64(int64(math.Sqrt(float64(int64(dx)*int64(dx)+int64(dy)*int64(dy))) * (straightStep - 1e-3)))
	case hexSteps:
		slant := dx - y>>1 + g.y>>1
		return straightStep * uint64(max(abs(slant), abs(dy), abs(slant+dy)))
	case triangleSteps:
		// Each step crosses one line of the three families that bound the triangles.
		return straightStep * uint64(abs(dy)+abs((x+y)>>1-(g.x+g.y)>>1)+abs((x-y+1)>>1-(g.x-g.y+1)>>1))
	}
	return g.ruler.measure(dx, dy)
}

// distance returns the estimate from a node in spacings, on any lattice.
func (g *guide) distance(l *grid.Layout, x, y int) float64 {
	if l.Lattice <= grid.Four && g.heuristic != Euclidean || g.heuristic >= hexSteps {
		return float64(float64(int64(g.measure(x, y))) * (1.0 / straightStep))
	}
	v := l.Between(x, y, g.x, g.y)
	if g.heuristic == Euclidean {
		return v.Len()
	}
	v = geom.V(math.Abs(v.X), math.Abs(v.Y))
	return max(v.X, v.Y) + float64(min(v.X, v.Y)*(float64(g.ruler.short)/straightStep))
}

// A ruler is a heuristic that counts so much for each column or row of the longer
// side of a displacement, and so much for the shorter.
type ruler struct{ long, short uint64 }

var rulers = [noEstimate + 1]ruler{
	Octile:    {straightStep, diagonalStep - straightStep},
	Manhattan: {straightStep, straightStep},
	Chebyshev: {straightStep, 0},
}

func (r ruler) measure(dx, dy int) uint64 {
	dx, dy = abs(dx), abs(dy)
	return r.long*uint64(max(dx, dy)) + r.short*uint64(min(dx, dy))
}

func abs(x int) int { return max(x, -x) }
