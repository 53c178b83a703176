package mesh

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// LeadsOnto reports whether a straight walk from a footing is clear, and can end on a sheet.
func (m *Mesh) LeadsOnto(from []Spot, line geom.Segment, sheet int32) bool {
	var room [4]Spot
	return slices.ContainsFunc(m.Walk(room[:0], from, line), func(end Spot) bool { return m.Sheet(end.Face) == sheet })
}

// KeepsToSheet is LeadsOnto for a walk that may cross a seam only at its ends.
func (m *Mesh) KeepsToSheet(from []Spot, line geom.Segment, sheet int32) bool {
	var room [4]Spot
	ends := m.FootingOn(room[:0], sheet, line.B)
	s := getScratch()
	defer scratches.Put(s)
	return m.floodTo(s, from, line, corridor, func(e int32) bool {
		return m.Edge(e).Flags&Seam == 0 || min(m.FootOn(e, line.A).Dist, m.FootOn(e, line.B).Dist) <= 2*corridor
	}, func(face int32) bool {
		return slices.ContainsFunc(ends, func(end Spot) bool { return end.Face == face })
	}) != None
}

// FollowSeams appends, in order, where a leg of a search's route crosses seams, and returns the face at its end, or None. Such
// a leg keeps out of the skin, which tells whether it passes the end of a seam onto the deck or under it. Along
// a seam it keeps to the faces that are fit, which are those of its price.
func (m *Mesh) FollowSeams(dst []Crossing, face int32, line geom.Segment, isFit func(face int32) bool) ([]Crossing, int32) {
	s := getScratch()
	defer scratches.Put(s)
	for _, width := range [...]float64{1, corridor} {
		s.reset()
		fits := func(face int32) bool { return width > 1 || isFit(face) }
		last := m.floodTo(s, []Spot{{Face: face}}, line, width, func(e int32) bool {
			return fits(m.FaceOf(m.Edge(e).Twin)) && fits(m.FaceOf(e)) || m.FootOn(e, line.A).Dist <= width
		}, func(face int32) bool { return m.isNear(face, line.B, width) && (fits(face) || line.Len() <= width) })
		if last == None {
			continue
		}
		first := len(dst)
		for i := last; s.ways[i] != None; {
			e := s.ways[i]
			if m.Edge(e).Flags&Seam != 0 {
				if dst = append(dst, Crossing{m.FootOn(e, line.A).At, m.Sheet(s.List[i]), e}); m.FootOn(e, line.A).Dist > width {
					dst[len(dst)-1].At = m.meeting(e, line).At
				}
			}
			for s.List[i] != m.FaceOf(e) {
				i--
			}
		}
		slices.Reverse(dst[first:])
		return dst, s.List[last]
	}
	return dst, None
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

// floodTo floods as spread does, and returns the index of the first face that is an end, or None.
// It notes in the ways by which half-edge it came to each face.
func (m *Mesh) floodTo(s *scratch, from []Spot, line geom.Segment, width float64, mayCross func(e int32) bool, isEnd func(face int32) bool) int32 {
	s.ways = s.ways[:0]
	for _, spot := range from {
		if s.Add(spot.Face) {
			s.ways = append(s.ways, None)
		}
	}
	for i := 0; i < len(s.List); i++ {
		if isEnd(s.List[i]) {
			return int32(i)
		}
		for k, edge := range m.Sides(s.List[i]) {
			if e := s.List[i] + int32(k); edge.Twin != None && edge.Twin != s.ways[i] && within(line, m.Segment(e), width) && mayCross(e) && s.Add(m.FaceOf(edge.Twin)) {
				s.ways = append(s.ways, e)
			}
		}
	}
	return None
}

// A Crossing is where a walk comes onto a sheet, over a half-edge.
type Crossing struct {
	At          geom.Vec
	Sheet, Edge int32
}
