package search

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/resolve"
)

// Goals are the places where a walk may end.
type Goals struct {
	// Pieces are in the mesh's order of faces, after Sort.
	Pieces []resolve.End
	// Anchors has a circle round each goal: no way to it costs less than one to that.
	Anchors []Circle
	// If CentrePrice is over 0, what is left from a walk's end to Centre counts too, at that price.
	Centre      geom.Vec
	CentrePrice float64
	// sieve has a bit set for each piece's face, to pass other faces by quickly.
	sieve [8]uint64
	// firsts has the first piece of each face.
	firsts Numbers
}

// A Circle is a disc.
type Circle struct {
	At     geom.Vec
	Radius float64
}

// Clear forgets all goals.
func (g *Goals) Clear() { *g = Goals{Pieces: g.Pieces[:0], Anchors: g.Anchors[:0], firsts: g.firsts} }

// AddPoint adds a spot at which a goal is reached.
func (g *Goals) AddPoint(spot mesh.Spot, goal int32, asGiven bool) {
	g.Pieces = append(g.Pieces, resolve.EndAt(spot, goal, asGiven))
	g.Anchors = append(g.Anchors, Circle{At: spot.At.Vec()})
}

// Anchor adds a circle about a point, round the pieces from first on, if there are any.
func (g *Goals) Anchor(first int, at geom.Vec) {
	if len(g.Pieces) == first {
		return
	}
	c := Circle{At: at}
	for i := range g.Pieces[first:] {
		c.Radius = max(c.Radius, at.Dist(g.Pieces[first+i].A), at.Dist(g.Pieces[first+i].B))
	}
	g.Anchors = append(g.Anchors, c)
}

// Nearest returns the index of the piece that is nearest to a point.
func (g *Goals) Nearest(p geom.Vec) int32 { return g.NearestOn(nil, None, p) }

// NearestOn is Nearest among those on the sheet of a face, if one is given.
func (g *Goals) NearestOn(m *mesh.Mesh, face int32, p geom.Vec) (nearest int32) {
	least := math.Inf(1)
	for i := range g.Pieces {
		if dist := g.Pieces[i].Dist(p); dist < least && (face == None || m.Sheet(g.Pieces[i].Face) == m.Sheet(face)) {
			nearest, least = int32(i), dist
		}
	}
	return nearest
}

// Sort makes the goals ready for a search.
func (g *Goals) Sort(m *mesh.Mesh) {
	if len(g.Pieces) > 1 {
		slices.SortStableFunc(g.Pieces, func(a, b resolve.End) int { return m.Compare(a.Face, b.Face) })
	}
	g.firsts.Clear()
	for i := range g.Pieces {
		face := g.Pieces[i].Face
		g.sieve[face>>6&7] |= 1 << (face & 63)
		g.firsts.Add(face, int32(i))
	}
}

// MayHold is false for most faces that hold no piece.
func (g *Goals) MayHold(face int32) bool { return g.sieve[face>>6&7]>>(face&63)&1 != 0 }

// In returns the range of the pieces that lie in a face.
func (g *Goals) In(face int32) (first, end int) {
	if !g.MayHold(face) {
		return 0, 0
	}
	first = max(int(g.firsts.Get(face)), 0)
	for end = first; end < len(g.Pieces) && g.Pieces[end].Face == face; {
		end++
	}
	return first, end
}

// HasStretches reports whether some piece is more than a point.
func (g *Goals) HasStretches() bool {
	return slices.ContainsFunc(g.Pieces, func(p resolve.End) bool { return p.IsStretch })
}

// Remainder returns what is added to the cost of a walk that ends at a point.
func (g *Goals) Remainder(at geom.Vec) float64 {
	if g.CentrePrice == 0 {
		return 0
	}
	return float64(at.Dist(g.Centre) * g.CentrePrice)
}

// EndOn returns the best point of a stretch for a straight walk from an origin, at a price.
func (g *Goals) EndOn(stretch geom.Segment, origin geom.Vec, price float64) geom.Vec {
	if g.CentrePrice == 0 {
		return stretch.Nearest(origin)
	}
	return Refract(stretch, origin, g.Centre, price, g.CentrePrice)
}
