package proximity

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
)

// Heeded is how many neighbours a body avoids ahead of time.
const Heeded = 8

// A Sighting sorts as its gap does, to a float32's precision, and then by its place in the index.
type Sighting uint64

func sight(gap float64, index int32) Sighting {
	// A gap that rounding has made negative is as good as 0.
	return Sighting(math.Float32bits(float32(gap))&^(1<<31))<<32 | Sighting(index)
}

// Seen returns who was sighted.
func (x *Index) Seen(s Sighting) *Entry { return &x.entries[uint32(s)] }

// A Lookout is the memory of one goroutine that looks for neighbours.
type Lookout struct {
	spans   []span
	seen    []Sighting
	seams   []*site.Joint
	nearest [Heeded]Sighting
}

// Look returns, nearest first, the Heeded nearest whom a body can meet within a gap, and all others
// within a smaller one, touch. The index must be refreshed. Most of a throng's time goes here,
// and the loops are written so that they need not branch.
func (l *Lookout) Look(x *Index, b *Body, self int32, within, touch float64) []Sighting {
	if b.IsGhost() {
		return nil
	}
	at, reach, entries := b.At, b.Radius+within, x.entries
	l.spans = x.appendSpans(l.spans[:0], at, reach)
	count := 0
	for _, s := range l.spans {
		if most := count + int(s.to-s.from) + 1; most > len(l.seen) {
			l.seen = append(l.seen, make([]Sighting, most+64)...)
		}
		seen := l.seen
		for i := s.from; i < s.to; i++ {
			e := &entries[i]
			offset, limit := e.At.Sub(at), reach+e.Radius
			seen[count] = Sighting(i)
			count += int(math.Float64bits(offset.Dot(offset)-float64(limit*limit)) >> 63)
		}
	}
	if x.hasDecks {
		count = l.keepToGround(x, b, count, reach)
	}
	seen, nearest := l.seen[:0], [Heeded]Sighting{}
	for i := range nearest {
		nearest[i] = math.MaxUint64
	}
	for _, i := range l.seen[:count] {
		e := &entries[i]
		if e.Slot == self || !b.Meets(e.Layers) {
			continue
		}
		s := sight(e.At.Dist(at)-e.Radius-b.Radius, int32(i))
		seen = append(seen, s)
		for k := range nearest {
			nearest[k], s = min(nearest[k], s), max(nearest[k], s)
		}
	}
	if limit := sight(touch, math.MaxInt32); len(seen) > Heeded && nearest[Heeded-1] <= limit {
		seen = slices.DeleteFunc(seen, func(s Sighting) bool { return s > limit })
		slices.Sort(seen)
		return seen
	}
	l.nearest = nearest
	return l.nearest[:min(len(seen), Heeded)]
}

// keepToGround leaves, of so many who are seen, those who share a body's ground, or may after this tick.
func (l *Lookout) keepToGround(x *Index, b *Body, count int, reach float64) int {
	own := b.Presence()
	l.seams = x.seams.appendNear(l.seams[:0], b.At, b.Sheet, reach+float64(2*x.Largest()))
	return len(slices.DeleteFunc(l.seen[:count], func(i Sighting) bool {
		other := Presence{Disc: x.entries[i].Disc, Sheet: x.sheets[i]}
		return !shareGround(l.seams, &own, &other) && !flankAnEnd(l.seams, &own, &other)
	}))
}

// IsClear reports whether a step surely closes no more than half of the gap to anyone. The index must be refreshed.
func (l *Lookout) IsClear(x *Index, b *Body, self int32, step geom.Vec) bool {
	length := step.Len()
	// Those whom it could come too near lie in a disc ahead of it.
	reach, twice := b.Radius+length, step.Scale(2)
	centre := b.At.Add(step)
	l.spans = x.appendSpans(l.spans[:0], centre, reach)
	for _, s := range l.spans {
		for i := s.from; i < s.to; i++ {
			e := &x.entries[i]
			if off, limit := e.At.Sub(centre), reach+e.Radius; off.Dot(off) > limit*limit || e.Slot == self || !b.Meets(e.Layers) {
				continue
			}
			offset := e.At.Sub(b.At)
			dist := offset.Len()
			if twice.Dot(offset) > dist*max(0, dist-e.Radius-b.Radius) {
				return false
			}
		}
	}
	return true
}
