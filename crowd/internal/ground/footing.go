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
	face   int32
	// spots holds so many of the faces that it touches. On a side of one they are looked up only when asked for.
	spots [4]mesh.Spot
	count int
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
	f := Footing{ground: g, at: p, face: face}
	if depth > 0 {
		f.spots[0], f.count = mesh.Spot{Face: face, At: at}, 1
	}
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
	if !f.ground.Uneven {
		return 1
	}
	if f.face != mesh.None {
		// On a border the cheaper side counts, and none is cheaper than Least.
		if price := f.ground.priceOf(f.face); f.Clearance > 0 || price == f.ground.Least {
			return price
		}
	}
	return f.ground.Price(f.at)
}

// IsPlain reports whether a step is sure to meet no wall, and no ground of another price.
func (f *Footing) IsPlain(to geom.Vec) bool {
	g := f.ground
	end := g.site.Frame.In(to)
	return f.Clearance > 0 && g.site.Frame.Guard.Contains(end) && g.depth(f.face, lattice.Round(end)) > margin
}

// Cast is Ground.Cast from the footing.
func (f *Footing) Cast(to geom.Vec) (end geom.Vec, wall geom.Segment, stopped bool) {
	return f.ground.cast(f.touched(), f.at, to)
}

func (f *Footing) touched() []mesh.Spot {
	if f.count > 0 {
		return f.spots[:f.count]
	}
	spots := f.ground.footing(&f.spots, f.at)
	if len(spots) <= len(f.spots) {
		f.count = len(spots)
	}
	return spots
}

// PriceAfter returns the price at the end of a straight walk, and moves a hint there. It is false
// unless that walk surely meets no wall, no other sheet and no ground that is dearer than a ceiling.
func (f *Footing) PriceAfter(to geom.Vec, ceiling float64, hint *Hint) (price float64, ok bool) {
	g, from := f.ground, f.touched()
	if len(from) == 0 || !g.site.Frame.Guard.Contains(g.site.Frame.In(to)) {
		return 0, false
	}
	end := lattice.Round(g.site.Frame.In(to))
	face, _ := g.site.Trace(from[0], end)
	if face == mesh.None || g.site.Sheet(face) != g.site.On {
		return 0, false
	}
	*hint = Hint(face)
	isCheap := func(face int32) bool { return g.priceOf(face) <= min(ceiling, math.MaxFloat64) }
	switch {
	case !g.Uneven:
		return 1, true
	case face == from[0].Face:
		ok = isCheap(face)
	case g.HasDecks():
		ok = g.Ceiling(f.at, to) <= ceiling && g.CanWalk(f.at, to)
	default:
		ok = g.site.Passes(from[0].At, end, isCheap)
	}
	return g.priceOf(face), ok
}
