package mesh

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A Stretch is a part of a wall.
type Stretch struct {
	Wall int32
	geom.Segment
}

// WallsIn calls visit once for each wall that has a point in the box.
func (m *Mesh) WallsIn(box lattice.Box, visit func(wall int32)) {
	s := getScratch()
	defer scratches.Put(s)
	for face := range m.FacesNear(box) {
		if !s.Add(face) {
			continue
		}
		for i, edge := range m.Sides(face) {
			if e := face + int32(i); edge.Twin == None && box.Meets(m.Ends(e)) {
				visit(e)
			}
		}
	}
}

// AppendAlong appends the parts of walls that a curve's edge became, or touches.
func (m *Mesh) AppendAlong(dst []Stretch, line geom.Segment) []Stretch {
	const rounding = 3
	length, ahead := line.Len(), line.B.Sub(line.A).Unit()
	if length == 0 {
		return dst
	}
	m.WallsIn(lattice.Around(geom.BoundsOf(line.A, line.B).Grow(rounding)), func(wall int32) {
		w := m.Segment(wall)
		from, to := 0.0, 1.0
		keep := func(direction geom.Vec, low, high float64) {
			start, rate := w.A.Sub(line.A).Dot(direction), w.B.Sub(w.A).Dot(direction)
			if rate != 0 {
				enter, leave := (low-start)/rate, (high-start)/rate
				from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
			} else if start < low || start > high {
				to = math.Inf(-1)
			}
		}
		keep(ahead, -rounding, length+rounding)
		keep(ahead.Perp(), -rounding, rounding)
		if from <= to {
			dst = append(dst, Stretch{wall, geom.Segment{A: w.A.Lerp(w.B, from), B: w.A.Lerp(w.B, to)}})
		}
	})
	return dst
}

// JoinStretches merges, in place, stretches of one wall that overlap.
func (m *Mesh) JoinStretches(stretches []Stretch) []Stretch {
	reach := func(s Stretch, p geom.Vec) float64 { return m.Edge(s.Wall).From.Vec().Dist(p) }
	slices.SortFunc(stretches, func(a, b Stretch) int {
		if a.Wall != b.Wall {
			return int(a.Wall - b.Wall)
		}
		return int(math.Round(reach(a, a.A))) - int(math.Round(reach(b, b.A)))
	})
	joined := stretches[:0]
	for _, s := range stretches {
		if n := len(joined) - 1; n < 0 || joined[n].Wall != s.Wall || reach(s, s.A) > reach(s, joined[n].B) {
			joined = append(joined, s)
		} else if reach(s, s.B) > reach(s, joined[n].B) {
			joined[n].B = s.B
		}
	}
	return joined
}
