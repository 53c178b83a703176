package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A Run is the stretch of a line, between two distances from its start, that counts as in one region.
type Run struct {
	From, To, Price float64
	Region          int32
}

// Cost is CostOn the ground.
func (m *Mesh) Cost(line geom.Segment, blur float64, price func(region int32) float64) float64 {
	return m.CostOn(0, line, blur, price)
}

// CostOn returns what a straight walk from a sheet costs, given the price of a unit of length
// in each region. Within blur of a border the cheaper side counts. What lies
// beyond a wall is priced as open ground.
func (m *Mesh) CostOn(sheet int32, line geom.Segment, blur float64, price func(region int32) float64) (total float64) {
	m.Runs(sheet, line, blur, price, func(run Run) { total += float64((run.To - run.From) * run.Price) })
	return total
}

// Runs visits, in order, the parts of a line as [Mesh.Cost] prices them. Several in
// a row may be of one region. Of equally cheap regions, that which goes on longest counts.
func (m *Mesh) Runs(sheet int32, line geom.Segment, blur float64, price func(region int32) float64, visit func(Run)) {
	var room [4]Spot
	starts := m.FootingOn(room[:0], sheet, line.A)
	s := getScratch()
	defer scratches.Put(s)
	st := newStrip(line, blur)
	m.sweepStrip(s, &st, starts)
	if st.passedSeam && !slices.ContainsFunc(s.spans, func(one span) bool { return one.To >= st.length }) {
		s.reset()
		st.takesSeams = true
		m.sweepStrip(s, &st, starts)
	}
	for i := range s.spans {
		s.spans[i].Price = price(s.spans[i].Region)
	}
	slices.SortFunc(s.spans, func(a, b span) int { return cmp.Compare(a.From, b.From) })

	// The spans before open are those under way; those from next on are yet to begin.
	spans, open, next := s.spans, 0, 0
	for at := 0.0; at < st.length; {
		for ; next < len(spans) && spans[next].From <= at; next++ {
			spans[open] = spans[next]
			open++
		}
		kept, best := 0, 0
		for _, one := range spans[:open] {
			if one.To <= at {
				continue
			}
			if spans[kept] = one; one.Price < spans[best].Price || one.Price == spans[best].Price && one.To > spans[best].To {
				best = kept
			}
			kept++
		}
		run := Run{From: at, To: st.length}
		if open = kept; open == 0 {
			run.Price = price(0)
		} else {
			run.To, run.Price, run.Region = min(run.To, spans[best].To), spans[best].Price, spans[best].Region
		}
		if next < len(spans) {
			run.To = min(run.To, spans[next].From)
		}
		visit(run)
		at = run.To
	}
}

// PriceAt returns the least price within blur of p, and +Inf where p is blocked.
func (m *Mesh) PriceAt(sheet int32, p geom.Vec, blur float64, price func(region int32) float64) float64 {
	var room [4]Spot
	starts := m.FootingOn(room[:0], sheet, p)
	s := getScratch()
	defer scratches.Put(s)
	for _, spot := range starts {
		s.Add(spot.Face)
	}
	m.spread(&s.flood, geom.Segment{A: p, B: p}, blur)
	least := math.Inf(1)
	for _, face := range s.List {
		least = min(least, price(m.Region(face)))
	}
	return least
}
