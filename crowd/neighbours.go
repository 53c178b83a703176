package crowd

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

type neighbour struct {
	*figure
	toward    geom.Vec // the unit vector to it
	dist, gap float64  // between the centres, and between the rims
}

// A sighting sorts as its gap does, to a float32's precision, and then by its index in the index.
type sighting uint64

func sight(gap float64, index int32) sighting {
	// A gap that rounding has made negative is as good as 0.
	return sighting(math.Float32bits(float32(gap))&^(1<<31))<<32 | sighting(index)
}

// look fills w.near, nearest first, with the heeded nearest agents within a gap
// and all others that a could touch in this tick. Most of a step's time goes here,
// and the loops are written so that they need not branch.
func (w *worker) look(a *agent, self int32, within float64) {
	touch := 2 * a.fastest() * w.dt
	if within < touch {
		within = touch
	}
	at, reach, discs := a.at, a.radius+within, w.index.discs
	w.spans = w.index.appendSpans(w.spans[:0], at, reach)
	count := 0
	for _, s := range w.spans {
		if most := count + int(s.to-s.from) + 1; most > len(w.seen) {
			w.seen = append(w.seen, make([]sighting, most)...)
		}
		seen := w.seen
		for i := s.from; i < s.to; i++ {
			d := &discs[i]
			offset, limit := d.at.Sub(at), reach+d.radius
			seen[count] = sighting(i)
			count += int(math.Float64bits(offset.Dot(offset)-float64(limit*limit)) >> 63)
		}
	}
	seen, nearest := w.seen[:0], [heeded]sighting{}
	for i := range nearest {
		nearest[i] = math.MaxUint64
	}
	for _, i := range w.seen[:count] {
		if int32(i) == self {
			continue
		}
		d := &discs[i]
		s := sight(d.at.Dist(at)-d.radius-a.radius, int32(i))
		seen = append(seen, s)
		for k := range nearest {
			nearest[k], s = min(nearest[k], s), max(nearest[k], s)
		}
	}
	chosen, limit := nearest[:min(len(seen), heeded)], sight(touch, math.MaxInt32)
	if len(seen) > heeded && nearest[heeded-1] <= limit {
		chosen = slices.DeleteFunc(seen, func(s sighting) bool { return s > limit })
		slices.Sort(chosen)
	}
	w.near, w.anyResting = resized(w.near, len(chosen)), false
	for i, s := range chosen {
		d, n := &discs[uint32(s)], &w.near[i]
		offset := d.at.Sub(at)
		n.figure, n.dist = &w.index.figures[uint32(s)], offset.Len()
		n.toward, n.gap = offset.Scale(1/n.dist), n.dist-d.radius-a.radius
		w.anyResting = w.anyResting || n.resting
	}
	// In a throng the nearest are close by, and the next look need go no farther.
	if len(chosen) >= heeded {
		a.neighbourRange = w.near[heeded-1].gap + float64(a.radius/4)
	} else {
		a.neighbourRange = within + a.radius
	}
	if most := farthestNeighbour * a.radius; a.neighbourRange > most {
		a.neighbourRange = min(a.neighbourRange, max(most, 4*touch))
	}
}
