package mesh

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// CornerAt returns the corner that lies exactly at p, or None.
func (m *Mesh) CornerAt(p geom.Vec) int32 {
	if at := lattice.Round(p); at.Vec() == p {
		if face := m.Locate(at); face != None {
			return m.cornerOf(Spot{face, at})
		}
	}
	return None
}

// Turn returns the point, in world units, at which a path reports its turn at a
// corner: the user's own vertex if there is one. A path that runs along a thin
// wall stays in the skin, or a walker on it could not tell which side it is on.
func (m *Mesh) Turn(corner int32, before, after geom.Vec) geom.Vec {
	edge := m.Edge(corner)
	if edge.Flags&given == 0 || edge.Flags&thin != 0 && (m.hugs(corner, before) || m.hugs(corner, after)) {
		return m.Frame.Out(edge.From.Vec())
	}
	return *m.given.At(corner)
}

// hugs reports whether the line from a corner to p runs along one of its walls.
func (m *Mesh) hugs(corner int32, p geom.Vec) bool {
	at, after := m.Ends(corner)
	toward := p.Sub(at.Vec())
	for _, end := range [2]lattice.Point{after, m.Edge(m.WallBefore(corner)).From} {
		wall := end.Sub(at).Vec()
		shorter := min(wall.Len(), toward.Len())
		if shorter > corridor && wall.Dot(toward) > 0 && math.Abs(wall.Unit().Cross(toward.Unit()))*shorter <= corridor {
			return true
		}
	}
	return false
}

// Straighten drops, in place, the points of a walk in world units that repeat
// or lie in line. The first and the last stay, unless they are all and equal.
func (m *Mesh) Straighten(points []geom.Vec) []geom.Vec {
	if len(points) < 2 {
		return points
	}
	slack := 3 * lattice.Skin * m.Frame.Step
	if m.ThinWalls {
		slack = m.Frame.Step
	}
	kept, anchor := 1, 0
	for i := 1; i+1 < len(points); i++ {
		// All that was dropped since the last point kept must lie on the new chord
		// too. Of a long straight run, a sample is enough to tell.
		chord := geom.Segment{A: points[kept-1], B: points[i+1]}
		for j := i; j > anchor; j -= 1 + (i-anchor)/16 {
			if !near(chord, points[j], slack) {
				points[kept], anchor = points[i], i
				kept++
				break
			}
		}
	}
	if last := points[len(points)-1]; last != points[kept-1] {
		points[kept] = last
		kept++
	}
	return points[:kept]
}

func near(chord geom.Segment, p geom.Vec, slack float64) bool {
	along := chord.B.Sub(chord.A)
	if math.Abs(along.Cross(p.Sub(chord.A))) > slack*(math.Abs(along.X)+math.Abs(along.Y)) {
		return false
	}
	return chord.Dist(p) <= slack
}

// Given returns the user's point, in world units, that a wall starts at, or nil.
// It also tells whether that belongs to a wall of no width.
func (m *Mesh) Given(wall int32) (point *geom.Vec, isThin bool) {
	if flags := m.Edge(wall).Flags; flags&given != 0 {
		return m.given.At(wall), flags&thin != 0
	}
	return nil, false
}

// copyOfGiven is Given for a wall whose place is about to be used again.
func (m *Mesh) copyOfGiven(wall int32) (point *geom.Vec, isThin bool) {
	if point, isThin = m.Given(wall); point != nil {
		point = new(*point)
	}
	return point, isThin
}
