package collider

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Crossing is a stretch of a walk that lies in one region.
type Crossing struct {
	Region ID
	Kind   Kind
	// Enter and Leave are its ends. The walk may turn between them.
	Enter, Leave geom.Vec
	// From and To are the lengths walked up to those ends.
	From, To float64
}

// AppendCrossings appends, in order, the stretches of the walk through the points
// that lie in a region. They are those that [Space.Cost] charges under the rules:
// the topmost region counts, and along a border the cheaper side. A mere touch is
// left out. The walk should pass [Space.Check], as nothing is found beyond a wall.
func (s *Space) AppendCrossings(dst []Crossing, points []geom.Vec, rules *Rules) []Crossing {
	if !s.snapshot.HasRegions() {
		return dst
	}
	// A touch lasts for a blur to either side, and longer the more shallow it is.
	touch, first, walked := float64(s.frame.Arrival()*s.frame.Step), len(dst), 0.0
	var open Crossing
	end := func() {
		switch last := len(dst) - 1; {
		case open.Region == ID{} || open.To-open.From <= touch:
		case last >= first && dst[last].Region == open.Region && open.From-dst[last].To <= touch:
			dst[last].Leave, dst[last].To = open.Leave, open.To
		default:
			dst = append(dst, open)
		}
	}
	for i := 1; i < len(points) && s.frame.Holds(points[i-1]) && s.frame.Holds(points[i]); i++ {
		a, b := points[i-1], points[i]
		line, length := s.line(a, b), a.Dist(b)
		s.site.Runs(line, blur, func(region int32) float64 { return s.price(region, rules) }, func(run mesh.Run) {
			from, to := run.From/line.Len(), run.To/line.Len()
			next := Crossing{Enter: a.Lerp(b, from), From: walked + float64(from*length)}
			if it := s.snapshot.tables[regionRole].items.Get(run.Region - 1); it != nil {
				next.Region, next.Kind = it.id, it.kind()
			}
			if next.Region != open.Region {
				end()
				open = next
			}
			if open.Leave, open.To = a.Lerp(b, to), walked+float64(to*length); to == 1 {
				open.Leave = b
			}
		})
		walked += length
	}
	end()
	return dst
}
