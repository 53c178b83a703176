package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A span is the stretch of a line that runs in or beside one face.
type span struct{ from, to, price float64 }

// Cost returns what a straight walk costs, given the price of a unit of length
// in each region. Within blur of a border the cheaper side counts. What lies
// beyond a wall is priced as open ground.
func (m *Mesh) Cost(line geom.Segment, blur float64, price func(region int32) float64) float64 {
	s := getScratch()
	defer scratches.Put(s)
	m.spreadFrom(s, line, blur)
	length, ahead := line.Len(), line.B.Sub(line.A).Unit()
	s.spans = s.spans[:0]
	for _, face := range s.List {
		if from, to := m.stretchNear(face, line.A, ahead, blur); from < to {
			s.spans = append(s.spans, span{from, to, price(m.Region(face))})
		}
	}
	slices.SortFunc(s.spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })

	// The spans before open are those under way; those from next on are yet to begin.
	spans, open, next, total := s.spans, 0, 0, 0.0
	for at := 0.0; at < length; {
		for ; next < len(spans) && spans[next].from <= at; next++ {
			spans[open] = spans[next]
			open++
		}
		open = len(slices.DeleteFunc(spans[:open], func(s span) bool { return s.to <= at }))
		until, least := length, math.Inf(1)
		if next < len(spans) {
			until = min(until, spans[next].from)
		}
		for _, s := range spans[:open] {
			until, least = min(until, s.to), min(least, s.price)
		}
		if open == 0 {
			least = price(0)
		}
		total += float64((until - at) * least)
		at = until
	}
	return total
}

// PriceAt returns the least price within blur of p, and +Inf where p is blocked.
func (m *Mesh) PriceAt(p geom.Vec, blur float64, price func(region int32) float64) float64 {
	s := getScratch()
	defer scratches.Put(s)
	m.spreadFrom(s, geom.Segment{A: p, B: p}, blur)
	least := math.Inf(1)
	for _, face := range s.List {
		least = min(least, price(m.Region(face)))
	}
	return least
}

func (m *Mesh) spreadFrom(s *scratch, line geom.Segment, width float64) {
	var buffer [4]Spot
	for _, spot := range m.Footing(buffer[:0], line.A) {
		s.Add(spot.Face)
	}
	m.spread(&s.flood, line, width)
}

// stretchNear returns between which distances a ray is within blur of a face.
func (m *Mesh) stretchNear(face int32, origin, ahead geom.Vec, blur float64) (from, to float64) {
	sides := m.Sides(face)
	from, to = math.Inf(-1), math.Inf(1)
	first, last := to, from
	a := sides[len(sides)-1].From.Vec().Sub(origin)
	for i := range sides {
		b := sides[i].From.Vec().Sub(origin)
		first, last = min(first, b.Dot(ahead)), max(last, b.Dot(ahead))
		inward := b.Sub(a).Unit().Perp()
		depth, rate := blur-a.Dot(inward), ahead.Dot(inward)
		if rate > 0 {
			from = max(from, -depth/rate)
		} else if rate < 0 {
			to = min(to, -depth/rate)
		}
		a = b
	}
	return max(from, first-blur), min(to, last+blur)
}
