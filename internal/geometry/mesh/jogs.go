package mesh

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// Where shapes meet in line, as tiles do, rounding leaves jogs in the outline: walls
// so short that their direction means nothing.
const (
	// jog is the length under which rounding may turn a wall by more than a third of a degree.
	jog = 8 * lattice.Tolerance
	// A joint is taken to have no more jogs than this. Beyond, the shapes themselves are tiny.
	jointJogs = 12
)

func (m *Mesh) isJog(wall int32) bool {
	from, to := m.Ends(wall)
	return from.Dist(to) < jog
}

// WallPast returns the wall after one along the outline, or before it, leaving out a joint's jogs.
func (m *Mesh) WallPast(wall int32, forward bool) int32 {
	step := m.WallBefore
	if forward {
		step = m.WallAfter
	}
	next := wall
	for range jointJogs + 1 {
		if next = step(next); !m.isJog(next) {
			return next
		}
	}
	return step(wall)
}

// Facing returns the wall whose direction counts for something that hits one: itself,
// or for a jog the neighbour that is met more squarely, if one is met at all.
func (m *Mesh) Facing(wall int32, ahead geom.Vec) int32 {
	if !m.isJog(wall) {
		return wall
	}
	// A sine under this is the rounding of a wall that is parallel.
	best, most := wall, 2.0/jog
	for _, other := range [2]int32{m.WallPast(wall, true), m.WallPast(wall, false)} {
		s := m.Segment(other)
		if sine := ahead.Unit().Cross(s.B.Sub(s.A).Unit()); sine > most && !m.isJog(other) {
			best, most = other, sine
		}
	}
	return best
}

// Viewpoint returns from where an eye at a spot sees. At an obstacle's corner that is
// two jogs further out, or the skin would hide what lies round one side of it.
func (m *Mesh) Viewpoint(spot Spot) Spot {
	e := m.reflexNear(spot)
	if e == None {
		return spot
	}
	wall := m.Corner(e)
	before, after := m.Segment(m.WallPast(wall, false)), m.Segment(m.WallPast(m.WallBefore(wall), true))
	in, out := before.B.Sub(before.A).Unit(), after.B.Sub(after.A).Unit()
	// Both terms lie along the bisector: one vanishes at a joint, the other at the tip of a thin wall.
	bisector := in.Sub(out).Add(in.Add(out).Perp()).Unit()
	corner := Spot{m.FaceOf(e), m.Edge(e).From}
	to := lattice.Round(corner.At.Vec().Add(bisector.Scale(2 * jog)))
	for _, from := range [2]Spot{spot, corner} {
		if face, _ := m.Trace(from, to); face != None {
			return Spot{face, to}
		}
	}
	return corner
}

// reflexNear returns a half-edge that leaves a reflex vertex within the tolerance of a spot, on
// its side, or None. That need not be in the spot's face: a region's border may run between them.
func (m *Mesh) reflexNear(spot Spot) int32 {
	s := getScratch()
	defer scratches.Put(s)
	s.Add(spot.Face)
	m.spread(&s.flood, geom.Segment{A: spot.At.Vec(), B: spot.At.Vec()}, lattice.Tolerance)
	for _, face := range s.List {
		for i, edge := range m.Sides(face) {
			if edge.Flags&Reflex != 0 && edge.From.Dist(spot.At) <= lattice.Tolerance {
				return face + int32(i)
			}
		}
	}
	return None
}
