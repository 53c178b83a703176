package mesh

import (
	"slices"

	"github.com/gridless/gridless/geom"
)

// AppendSeams appends, in order, where a straight walk from a spot crosses seams, each with
// the sheet beyond. It is false if the walk is blocked, or can't end on the sheet that is wanted.
func (m *Mesh) AppendSeams(dst []Crossing, from []Spot, line geom.Segment, wanted int32) ([]Crossing, bool) {
	s := getScratch()
	defer scratches.Put(s)
	// A flood as in spread, which remembers by which half-edge it came to each face.
	s.ways = s.ways[:0]
	for _, spot := range from {
		if s.Add(spot.Face) {
			s.ways = append(s.ways, None)
		}
	}
	for i := 0; i < len(s.List); i++ {
		for k, edge := range m.Sides(s.List[i]) {
			if e := s.List[i] + int32(k); edge.Twin != None && within(line, m.Segment(e), corridor) && s.Add(m.FaceOf(edge.Twin)) {
				s.ways = append(s.ways, e)
			}
		}
	}
	var room [4]Spot
	for _, end := range m.FootingOn(room[:0], wanted, line.B) {
		if !s.Has(end.Face) {
			continue
		}
		first := len(dst)
		for i := slices.Index(s.List, end.Face); s.ways[i] != None; {
			e := s.ways[i]
			if m.Edge(e).Flags&Seam != 0 {
				dst = append(dst, Crossing{m.meeting(e, line).At, m.Sheet(s.List[i])})
			}
			for s.List[i] != m.FaceOf(e) {
				i--
			}
		}
		slices.Reverse(dst[first:])
		return dst, true
	}
	return dst, false
}

// A Crossing is where a walk comes onto a sheet.
type Crossing struct {
	At    geom.Vec
	Sheet int32
}
