package mesh

import (
	"cmp"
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

// WallsIn calls visit once for each wall, of any sheet, that has a point in the box.
func (m *Mesh) WallsIn(box lattice.Box, visit func(wall int32)) {
	m.edgesIn(box, func(_ int32, edge *Edge) bool { return edge.Twin == None }, visit)
}

func (m *Mesh) edgesIn(box lattice.Box, wanted func(face int32, edge *Edge) bool, visit func(e int32)) {
	s := getScratch()
	defer scratches.Put(s)
	for face := range m.FacesNear(box) {
		if !s.Add(face) {
			continue
		}
		sides := m.Sides(face)
		for i := range sides {
			if e := face + int32(i); sides[i].EndsSheet() && wanted(face, &sides[i]) && box.Meets(m.Ends(e)) {
				visit(e)
			}
		}
	}
}

// rounding is how far a wall may lie from the curve that it was made of: its ends were
// rounded, and then it was bent through the pixels of crossings.
const rounding = 3

// AppendAlong appends the parts of walls that a line through some points became, or touches.
func (m *Mesh) AppendAlong(dst []Stretch, points []geom.Vec) []Stretch {
	// A house's edges share one look at the index.
	var boxes [32]lattice.Box
	for len(points) > 1 {
		count, all := 0, lattice.Around(geom.BoundsOf(points[0]))
		for ; count < min(len(boxes), len(points)-1); count++ {
			boxes[count] = lattice.BoxOf(lattice.Round(points[count]), lattice.Round(points[count+1])).Grow(rounding + 1)
			if count > 0 && !m.IsSmall(all.Union(boxes[count])) {
				break
			}
			all = all.Union(boxes[count])
		}
		m.WallsIn(all, func(wall int32) {
			from, to := m.Ends(wall)
			near := lattice.BoxOf(from, to)
			for i, box := range boxes[:count] {
				if !box.Intersects(near) {
					continue
				}
				if part, ok := partAlong(geom.Segment{A: from.Vec(), B: to.Vec()}, geom.Segment{A: points[i], B: points[i+1]}); ok {
					dst = append(dst, Stretch{wall, part})
				}
			}
		})
		points = points[count:]
	}
	return dst
}

// partAlong returns the part of a wall that is within rounding of a line.
func partAlong(wall, line geom.Segment) (geom.Segment, bool) {
	length := line.Len()
	if length == 0 {
		return wall, false
	}
	ahead, from, to := line.B.Sub(line.A).Scale(1/length), 0.0, 1.0
	keep := func(direction geom.Vec, low, high float64) {
		start, rate := wall.A.Sub(line.A).Dot(direction), wall.B.Sub(wall.A).Dot(direction)
		if rate != 0 {
			enter, leave := (low-start)/rate, (high-start)/rate
			from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
		} else if start < low || start > high {
			to = math.Inf(-1)
		}
	}
	keep(ahead, -rounding, length+rounding)
	keep(ahead.Perp(), -rounding, rounding)
	return geom.Segment{A: wall.A.Lerp(wall.B, from), B: wall.A.Lerp(wall.B, to)}, from <= to
}

// JoinStretches merges, in place, stretches of one wall that overlap.
func (m *Mesh) JoinStretches(stretches []Stretch) []Stretch {
	reach := func(s Stretch, p geom.Vec) float64 {
		along := p.Sub(m.Edge(s.Wall).From.Vec())
		return along.Dot(along)
	}
	slices.SortFunc(stretches, func(a, b Stretch) int {
		if a.Wall != b.Wall {
			return m.Compare(a.Wall, b.Wall)
		}
		return cmp.Compare(reach(a, a.A), reach(b, b.A))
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

// EdgesIn is WallsIn for one sheet, whose seams count too.
func (m *Mesh) EdgesIn(sheet int32, box lattice.Box, visit func(e int32)) {
	m.edgesIn(box, func(face int32, _ *Edge) bool { return m.Sheet(face) == sheet }, visit)
}
