package taut

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// On even ground a route is taut from corner to corner, and loose only at its other steps. So only the
// stretches about those are straightened. One grows until the walk turns round the corners at both its ends.

// Two stretches that are within so many steps begin as one.
const nearSteps = 3

// appendByStretches is appendWalk for even ground. The last of dst is the walk's first step.
func (s *Straightener) appendByStretches(dst []search.Step, face int32, walk []search.Step) []search.Step {
	start := len(dst) - 1
	for done := 0; done+1 < len(walk); {
		loose := done + 1
		for done > 0 && loose+1 < len(walk) && walk[loose].Corner != none {
			loose++
		}
		dst, done = append(dst, walk[done+1:loose]...), loose-1
		first, last := len(dst)-1, stretchEnd(walk, loose)
		for reach := 2; ; reach *= 2 {
			for first = max(first, start); first > start && dst[first].Corner == none; {
				first--
			}
			s.stretch = append(append(s.stretch[:0], dst[first:]...), walk[done+1:last+1]...)
			from := face
			if first > start {
				from = s.faceToward(dst[first].Corner, s.stretch[1].At)
			}
			dst, done = s.appendWalk(dst[:first+1], from, s.stretch), last
			end := len(dst) - 1
			dst[end].Corner = walk[last].Corner
			holdsFirst := first == start || s.turnsRound(dst[first-1].At, &dst[first], dst[first+1].At)
			holdsLast := last+1 == len(walk) || s.turnsRound(dst[end-1].At, &dst[end], walk[last+1].At)
			if holdsFirst && holdsLast {
				break
			}
			if !holdsFirst {
				first -= reach
			}
			if !holdsLast {
				last = stretchEnd(walk, last+reach-1)
			}
		}
	}
	return dst
}

// stretchEnd returns where a stretch that holds some step ends. It takes in the next if that is near.
func stretchEnd(walk []search.Step, loose int) int {
	for i := loose + 1; i <= loose+nearSteps; i++ {
		if i >= len(walk)-1 {
			return len(walk) - 1
		}
		if walk[i].Corner == none {
			loose = i
		}
	}
	return loose + 1
}

// turnsRound reports whether a walk has both of a corner's walls on the inside of its turn there, or goes straight on.
func (s *Straightener) turnsRound(before geom.Vec, at *search.Step, after geom.Vec) bool {
	g, in, out := s.ground, at.At.Sub(before), after.Sub(at.At)
	turn := in.Cross(out)
	for _, edge := range [2]int32{g.Next(at.Corner), g.WallBefore(at.Corner)} {
		if wall := g.Edge(edge).From.Vec().Sub(at.At); turn*in.Cross(wall) < 0 || turn*out.Cross(wall) < 0 {
			return false
		}
	}
	return turn != 0 || in.Dot(out) > 0
}

// faceToward returns the face in which a leg leaves a corner.
func (s *Straightener) faceToward(corner int32, to geom.Vec) int32 {
	for g, edge := s.ground, corner; ; {
		right, left := g.Segment(edge), g.Edge(g.Prev(edge))
		way := to.Sub(right.A)
		if left.Twin == none || right.B.Sub(right.A).Cross(way) >= 0 && left.From.Vec().Sub(right.A).Cross(way) <= 0 {
			return g.FaceOf(edge)
		}
		edge = left.Twin
	}
}
