package geojson

import (
	"github.com/paulmach/orb"

	"github.com/gridless/gridless/geom"
)

// gateWidth is the metres that a gate opens, if it has no tag "width".
const gateWidth = 2

// gates holds the widths of the openings in barriers, which OpenStreetMap gives as points on them.
type gates map[orb.Point]float64

func findGates(features []feature) gates {
	found := gates{}
	for _, f := range features {
		if point, ok := f.geometry.(orb.Point); ok && (Tags{f.properties}).isOpening() {
			if found[point] = (Tags{f.properties}).number("width"); !(found[point] > 0) {
				found[point] = gateWidth
			}
		}
	}
	return found
}

// open returns a barrier's lines without its gates. It leaves any other geometry, and a barrier that is all gate, as it is.
func (g gates) open(barrier orb.Geometry) orb.Geometry {
	lines, ok := barrier.(orb.MultiLineString)
	if line, isLine := barrier.(orb.LineString); isLine {
		lines = orb.MultiLineString{line}
	} else if !ok {
		return barrier
	}
	var left orb.MultiLineString
	for _, line := range lines {
		joined := false
		for i := 1; i < len(line); i++ {
			from, to := geom.FromPoint(line[i-1]), geom.FromPoint(line[i])
			before, after := float64(g[line[i-1]]/2), float64(g[line[i]]/2)
			if before+after > 0 && before+after >= from.Dist(to) {
				joined = false
				continue
			}
			along := to.Sub(from).Unit()
			if !joined {
				left = append(left, orb.LineString{from.Add(along.Scale(before)).Point()})
			}
			left[len(left)-1], joined = append(left[len(left)-1], to.Sub(along.Scale(after)).Point()), after == 0
		}
	}
	if len(left) == 0 {
		return barrier
	}
	return left
}
