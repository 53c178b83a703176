package ground

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// mostPoints bounds the search for a way round.
const mostPoints = 4096

// WayRound appends the points of a walk on one sheet that goes over no ground priced over a ceiling and, until it is near
// its end, takes no step that is barred. It appends none if it finds none. The count is of the points that it looked at.
func (f *Flood) WayRound(way []geom.Vec, g *Ground, from, to geom.Vec, near, ceiling float64, bars func(geom.Segment) bool) (_ []geom.Vec, count int) {
	leads := func(from, to geom.Vec) bool { return g.MayLead(from, Spot{to, g.Sheet()}, ceiling) }
	f.Begin(g, from, 4*g.Radius(), math.Inf(1))
	f.Around, f.Ceiling, f.bars = []geom.Segment{{A: to, B: to}}, ceiling, bars
	for at := range f.Points {
		if count++; count > mostPoints {
			break
		}
		if at.Dist(to) > near || !leads(at, to) {
			continue
		}
		// Back to the start, by the earliest point of the chain that each can be walked to from.
		first := len(way)
		way = append(way, to, at)
		for i := f.latest; i > 0; {
			end, earliest := f.points[i].at, f.points[i].parent
			for k := earliest; k > 0; {
				k = f.points[k].parent
				if p := f.points[k].at; !bars(geom.Segment{A: p, B: end}) && leads(p, end) {
					earliest = k
				}
				count++
			}
			i, way = earliest, append(way, f.points[earliest].at)
		}
		slices.Reverse(way[first:])
		return slices.Compact(way), count
	}
	return way, count
}
