package survey

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// Barrier returns the shortest line found from ground that a start reaches to a piece, both without a body.
// An object of its own, such as a door, goes before a plain wall. It is false if the two are the same ground.
func (s *Survey) Barrier(piece *Piece) (line geom.Segment, ok bool) {
	const mostTried, mostStarts, objectBonus = 200, 4, 0.4
	var points []geom.Vec
	step := max(piece.perimeter/mostTried, s.Stride()/2)
	for side := range sidesOf(piece.Rings[0]) {
		points = append(points, side.A.Lerp(side.B, 0.5))
		for along := 0.0; along < side.Len(); along += step {
			points = append(points, side.A.Lerp(side.B, along/side.Len()))
		}
	}
	least := math.Inf(1)
	for _, start := range s.footholds[:min(len(s.footholds), mostStarts)] {
		if s.Bare.Connected(start, piece.Inside) {
			return line, false
		}
		for i := 0; i < len(points); i += 1 + len(points)/(2*mostTried) {
			outer, _ := s.Bare.NearestConnected(start, points[i])
			inner, _ := s.Bare.NearestConnected(piece.Inside, outer)
			score := inner.Dist(outer)
			if c := s.ColliderNear(outer.Lerp(inner, 0.5)); c != nil && (c.Role == scenario.Destination || c.Kind != "" || c.Object.ID != "") {
				score *= objectBonus
			}
			if score < least-10*s.Bare.Tolerance() {
				line, least, ok = geom.Segment{A: outer, B: inner}, score, true
			}
		}
	}
	return line, ok
}
