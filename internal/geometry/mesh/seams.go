package mesh

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// AppendSeams appends, in order, where a straight walk from a spot crosses seams, each with
// the sheet beyond. It is false if the walk is blocked, or can't end on the sheet that is wanted.
func (m *Mesh) AppendSeams(dst []Crossing, from []Spot, line geom.Segment, wanted int32) ([]Crossing, bool) {
	var room [4]Spot
	ends := m.FootingOn(room[:0], wanted, line.B)
	dst, face := m.seamsTo(dst, from, line, corridor, func(face int32) bool {
		return slices.ContainsFunc(ends, func(end Spot) bool { return end.Face == face })
	})
	return dst, face != None
}

// FollowSeams is AppendSeams for a leg of a search's route, and returns the face at its end, or None. Such a leg
// keeps out of the skin, which tells whether it passes the end of a seam onto the deck or under it.
func (m *Mesh) FollowSeams(dst []Crossing, face int32, line geom.Segment) (_ []Crossing, end int32) {
	for _, width := range [...]float64{1, corridor} {
		if dst, end = m.seamsTo(dst, []Spot{{Face: face}}, line, width, func(face int32) bool { return m.isNear(face, line.B, width) }); end != None {
			break
		}
	}
	return dst, end
}

func (m *Mesh) isNear(face int32, p geom.Vec, dist float64) bool {
	if !m.Bounds(face).Rect().Grow(dist).Contains(p) {
		return false
	}
	for i := range m.Sides(face) {
		if m.FootOn(face+int32(i), p).Dist <= dist {
			return true
		}
	}
	return m.Holds(face, lattice.Round(p))
}

// seamsTo floods as spread does until it comes to an end, and appends the seams on the way there.
func (m *Mesh) seamsTo(dst []Crossing, from []Spot, line geom.Segment, width float64, isEnd func(face int32) bool) ([]Crossing, int32) {
	s := getScratch()
	defer scratches.Put(s)
	s.ways = s.ways[:0]
	for _, spot := range from {
		if s.Add(spot.Face) {
			s.ways = append(s.ways, None)
		}
	}
	last := 0
	for ; last < len(s.List) && !isEnd(s.List[last]); last++ {
		for k, edge := range m.Sides(s.List[last]) {
			if e := s.List[last] + int32(k); edge.Twin != None && within(line, m.Segment(e), width) && s.Add(m.FaceOf(edge.Twin)) {
				s.ways = append(s.ways, e)
			}
		}
	}
	if last == len(s.List) {
		return dst, None
	}
	first := len(dst)
	for i := last; s.ways[i] != None; {
		e := s.ways[i]
		if m.Edge(e).Flags&Seam != 0 {
			dst = append(dst, Crossing{m.meeting(e, line).At, m.Sheet(s.List[i])})
		}
		for s.List[i] != m.FaceOf(e) {
			i--
		}
	}
	slices.Reverse(dst[first:])
	return dst, s.List[last]
}

// A Crossing is where a walk comes onto a sheet.
type Crossing struct {
	At    geom.Vec
	Sheet int32
}
