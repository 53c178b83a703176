// Package contour turns shapes into closed curves on the lattice that wind
// positively round just the ground that they cover, grown by any margin. Such
// curves can be summed: whatever has a positive total is covered.
package contour

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A Vertex is a point of a curve, in lattice units.
type Vertex struct {
	At geom.Vec
	// Given is the user's own point that this one stands for, if any.
	Given *geom.Vec
}

// A Stroke is a ring with the covered ground to its left, and a pen that is
// drawn along it. A wall is a ring that goes out and back; a circle, one point.
type Stroke struct {
	Ring []Vertex
	Pen  float64
	// Thin is set where only the skin will give the stroke a body.
	Thin bool
	// Whole is set unless the stroke is a hole, or may have one: it covers all within its curve.
	Whole bool

	// runs bounds the stretches of a long ring, once that is in a Figure.
	runs *bvh.Tree
}

// Line returns the stroke of a wall, or of a circle if there is one point.
func Line(frame *lattice.Frame, points []geom.Vec, radius float64) Stroke {
	ring := make([]Vertex, 0, 2*len(points))
	for i := range points {
		at := frame.In(points[i])
		at = geom.V(math.Round(at.X), math.Round(at.Y))
		if i == 0 || at != ring[len(ring)-1].At {
			ring = append(ring, Vertex{at, &points[i]})
		}
	}
	for i := len(ring) - 2; i > 0; i-- {
		ring = append(ring, ring[i])
	}
	return Stroke{Ring: ring, Pen: radius / frame.Step, Thin: radius == 0, Whole: true}
}

// A fineness says into what turns a corner is broken.
type fineness struct {
	// widest is the cosine of the widest turn; twice is that of two of them.
	widest, twice float64
	turn          geom.Vec
}

func turnsOf(degrees float64) fineness {
	// The slack lets a right angle be a whole number of turns despite rounding.
	// It keeps within the 2%: 1/cos(1.004 × 11.25°) is 1.0198.
	const slack = 1.004
	east := geom.V(1, 0)
	return fineness{east.Turn(degrees * slack).X, east.Turn(2 * degrees * slack).X, east.Turn(degrees)}
}

var (
	// Turns of 22.5° lie at most 1.98% outside the true arc.
	arcs    = turnsOf(22.5)
	circles = turnsOf(11.25)
	// A skin needs no arcs: one point a corner, or two at the sharpest.
	mitres = fineness{widest: -0.5, twice: -2}
)

// Grow appends the curve round everything within radius of the stroke, and a
// skin more. Straight sides lie at just that distance, and arcs are
// circumscribed. The curve is the ring, plus a rectangle for each edge, plus a
// wedge for each convex corner, which is why its winding is never negative.
func (s *Stroke) Grow(dst []Vertex, radius, skin float64) []Vertex {
	g := grower{curve: dst, margin: s.Pen + radius + skin, fineness: arcs, sharp: s.Pen+radius == 0}
	if g.sharp {
		g.fineness = mitres
	}
	if len(s.Ring) == 1 {
		if !g.sharp {
			g.fineness = circles
		}
		g.wedge(s.Ring[0], geom.V(1, 0), geom.V(-1, 0))
		g.wedge(s.Ring[0], geom.V(-1, 0), geom.V(1, 0))
		return g.curve
	}
	in := s.Ring[0].At.Sub(s.Ring[len(s.Ring)-1].At)
	for i, v := range s.Ring {
		out := s.Ring[(i+1)%len(s.Ring)].At.Sub(v.At)
		g.corner(v, in, out)
		in = out
	}
	return g.curve
}

type grower struct {
	curve  []Vertex
	margin float64
	fineness
	// sharp is set when the margin is only skin, so corners still stand for the user's.
	sharp bool
}

func (g *grower) corner(v Vertex, in, out geom.Vec) {
	from, to := in.Unit().Perp().Scale(-1), out.Unit().Perp().Scale(-1)
	turn, cos := in.Cross(out), from.Dot(to)
	if turn > 0 || turn == 0 && cos < 0 {
		g.wedge(v, from, to)
		return
	}
	// In a concave corner the two rectangles overlap in a kite. Cutting it off
	// saves vertices, and is safe if it takes no more than half of either.
	// Within 8° of turning back, 1 + cos is too small to divide by.
	sin := -from.Cross(to)
	if cos > -0.99 && 2*g.margin*max(sin, sin/(1+cos)) <= min(in.Len(), out.Len()) {
		if cos < mitres.widest {
			v.Given = nil
		}
		g.mitre(v, from, to)
		return
	}
	g.curve = append(g.curve, Vertex{At: v.At.Add(from.Scale(g.margin))}, Vertex{At: v.At}, Vertex{At: v.At.Add(to.Scale(g.margin))})
}

// wedge turns left from one unit normal to another, by half a circle at most.
func (g *grower) wedge(v Vertex, from, to geom.Vec) {
	for cos := from.Dot(to); cos < g.widest; cos = from.Dot(to) {
		next := from.Sub(to).Perp().Unit()
		if cos < g.twice {
			next = from.Scale(g.turn.X).Add(from.Perp().Scale(g.turn.Y))
		}
		g.mitre(v, from, next)
		from = next
	}
	g.mitre(v, from, to)
}

// mitre adds the point where the sides with two unit normals meet.
func (g *grower) mitre(v Vertex, from, to geom.Vec) {
	v.At = v.At.Add(from.Add(to).Scale(g.margin / (1 + from.Dot(to))))
	if !g.sharp {
		v.Given = nil
	}
	g.curve = append(g.curve, v)
}
