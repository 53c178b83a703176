package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

type neighbour struct {
	*figure
	toward    geom.Vec // the unit vector to it
	dist, gap float64  // between the centres, and between the rims
}

type sighting struct {
	gap, dist float64
	index     int32
}

// look fills w.near, nearest first, with the heeded nearest agents within sight
// and all others that a could touch in this tick.
func (w *worker) look(a *agent, self int32, sight float64) {
	touch := 2 * a.fastest() * w.dt
	reach := a.radius + max(sight, touch)
	w.spans = w.index.appendSpans(w.spans[:0], a.at, reach)
	seen, at := w.seen[:0], a.at
	for _, s := range w.spans {
		for i, d := range w.index.discs[s.from:s.to] {
			offset, limit := d.at.Sub(at), reach+d.radius
			squared := offset.Dot(offset)
			if squared > limit*limit || s.from+int32(i) == self {
				continue
			}
			dist := math.Sqrt(squared)
			found, place := sighting{dist - d.radius - a.radius, dist, s.from + int32(i)}, len(seen)
			seen = append(seen, found)
			for ; place > 0 && seen[place-1].gap > found.gap; place-- {
				seen[place] = seen[place-1]
			}
			seen[place] = found
			if len(seen) > heeded && seen[len(seen)-1].gap > touch {
				seen = seen[:len(seen)-1]
				reach = a.radius + max(seen[len(seen)-1].gap, touch)
			}
		}
	}
	w.seen, w.near, w.anyResting = seen, resized(w.near, len(seen)), false
	for i, s := range seen {
		w.near[i] = neighbour{&w.index.figures[s.index], w.index.discs[s.index].at.Sub(at).Scale(1 / s.dist), s.dist, s.gap}
		w.anyResting = w.anyResting || w.near[i].resting
	}
	// In a throng the nearest are close by, and the next look need go no farther.
	if len(seen) >= heeded {
		a.sight = seen[heeded-1].gap + float64(a.radius/4)
	} else {
		a.sight = sight + a.radius
	}
	a.sight = min(a.sight, max(farthestSight*a.radius, 4*touch))
}
