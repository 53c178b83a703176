package ground

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Hint remembers the face of the mesh that an agent was last on. It spares work, and changes no answer.
type Hint int32

// A Footing is a point that has been found in the mesh, so that questions about its surroundings are quick.
type Footing struct {
	// Clearance is a distance within which there is no wall, and no ground of another price. It may be 0.
	Clearance float64

	ground *Ground
	at     geom.Vec
	spot   [1]mesh.Spot
	inside bool // its face, and on no side of that
}

// margin, in lattice units, is more than any skin moves a border.
const margin = 16 * lattice.Tolerance

// Stand finds a point, which must be within the world's bounds or beside them.
func (g *Ground) Stand(p geom.Vec, hint *Hint) Footing {
	at, face, depth := lattice.Round(g.site.Frame.In(p)), int32(*hint), -1.0
	if g.site.IsFace(face) && (g.sheets == nil || g.site.Sheet(face) == g.site.On) {
		depth = g.depth(face, at)
	}
	if depth < 0 {
		if face = g.site.LocateOn(g.site.On, at); face != mesh.None {
			*hint, depth = Hint(face), g.depth(face, at)
		}
	}
	f := Footing{ground: g, at: p, spot: [1]mesh.Spot{{Face: face, At: at}}, inside: depth > 0}
	if depth > margin {
		f.Clearance = (depth - margin) * g.site.Frame.Step
	}
	return f
}

// depth returns how far, at least, a point is inside a face. It is negative outside.
func (g *Ground) depth(face int32, p lattice.Point) float64 {
	sides := g.site.Sides(face)
	from, area, length := sides[len(sides)-1].From, math.MaxFloat32, 1.0
	for i := range sides {
		// The length of a side is at most the sum of its spans.
		along := sides[i].From.Sub(from)
		a, l := float64(along.Cross(p.Sub(from))), math.Abs(float64(along.X))+math.Abs(float64(along.Y))
		if a*length < area*l {
			area, length = a, l
		}
		from = sides[i].From
	}
	return area / length
}

// Price is Ground.Price at the footing.
func (f *Footing) Price() float64 {
	if face := f.spot[0].Face; face != mesh.None {
		// On a border the cheaper side counts, and none is cheaper than Least.
		if price := f.ground.priceOf(face); f.Clearance > 0 || price == f.ground.Least {
			return price
		}
	}
	return f.ground.Price(f.at)
}

// IsPlain reports whether a step is sure to meet no wall, and no ground of another price.
func (f *Footing) IsPlain(to geom.Vec) bool {
	g := f.ground
	end := g.site.Frame.In(to)
	return f.Clearance > 0 && g.site.Frame.Guard.Contains(end) && g.depth(f.spot[0].Face, lattice.Round(end)) > margin
}

// Cast is Ground.Cast from the footing.
func (f *Footing) Cast(to geom.Vec) (end geom.Vec, wall geom.Segment, stopped bool) {
	if f.inside {
		return f.ground.cast(f.spot[:], f.at, to)
	}
	return f.ground.Cast(f.at, to)
}
