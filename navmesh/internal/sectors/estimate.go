package sectors

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// An Estimate is what the overlay says of a trip. Having to pass portal points, it
// overprices a way: by a share for the small detours that all of them make, and by an
// error for one that a gap or a corner close to a border makes large. The
// constants for both are measured, on worlds made to be hard.
type Estimate struct {
	Cost, Share, Error float64
	// IsLocal is set if the ends share a sector: the overlay knows of no way that stays in it.
	IsLocal bool
}

// A margin is an estimate's share, and its error in spacings of portal points at the dearest price on the way.
type margin struct{ share, spacings float64 }

var (
	// plainMargin is for routes through the portal points themselves, and slidMargin for those that may pass beside them.
	plainMargin = margin{0.015, 1.25}
	slidMargin  = margin{0.005, 0.5}
)

// limitFor returns the most that the overlay would ask for a way of some cost.
func (e Estimate) limitFor(cost float64) float64 { return float64(cost*(1+e.Share)) + e.Error }

// RulesOut reports whether no way can cost less than wanted, given one that is known.
// If straightening gained much, the overlay errs much here, and that is no credit to the route.
func (e Estimate) RulesOut(wanted, known float64) bool {
	return !e.IsLocal && e.limitFor(wanted) <= min(e.Cost, known*(1+float64(2*e.Share)))
}

// Estimate returns that of the route which the search has found.
func (s *Search) Estimate() Estimate { return s.estimateOf(s.best.cost/s.weight, plainMargin) }

// straightening is the share of its cost that a route seldom keeps more of when it is straightened.
const straightening = 0.998

// weightFor returns the greatest weight with which a trip that costs at least so much is likely to
// be within a slack. Weighted A* finds a route within that factor of the best, though it
// reopens no node (Likhachev, Gordon and Thrun, 2003). A wrong guess costs only time.
func (s *Search) weightFor(slack, least float64) float64 {
	dearest := 0.0
	for _, ends := range [2]*Terminals{&s.sources, &s.targets} {
		for i := range ends.list {
			dearest = max(dearest, s.spacingCost(ends.list[i].cell, ends.list[i].samples[0].face))
		}
	}
	if s.ground.Uneven {
		dearest *= 2 // The way may cross dearer ground than its ends stand on.
	}
	weight := 1 / (float64(straightening*(1+plainMargin.share))/(1+slack) + float64(plainMargin.spacings*dearest)/least)
	if !(weight > leastWeight) {
		return 1
	}
	return min(weight, 1+search.GreatestWeight)
}

// Under leastWeight, a weight saves less than starting over risks.
const leastWeight = 1.003

func (s *Search) estimateOf(cost float64, m margin) Estimate {
	e, first, dearest := Estimate{Cost: cost, Share: m.share}, s.best.label, 0.0
	for i := first; i != none; i = s.labels[i].parent {
		n := s.ix.nodes.At(s.labels[i].node)
		first, dearest = i, max(dearest, s.spacingCost(n.cells[0], n.face))
	}
	for _, t := range [2]*terminal{&s.targets.list[s.best.terminal], &s.sources.list[s.sources.byCell.Get(s.labels[first].through)]} {
		dearest = max(dearest, s.spacingCost(t.cell, t.samples[0].face))
	}
	for i := range s.targets.list {
		e.IsLocal = e.IsLocal || s.sources.byCell.Get(s.targets.list[i].cell) != none
	}
	e.Error = float64(m.spacings * dearest)
	return e
}

// Where roads are over mildContrast times cheaper than open ground, a way has little choice of where
// it crosses a border, and may err in full at several. That counts up to steepFactor times.
const mildContrast, steepFactor = 3, 3

// spacingCost returns what it costs to walk from one portal point of a cell to the next, on a face's ground, by that count.
func (s *Search) spacingCost(cell, face int32) float64 {
	price := s.ground.Price(face)
	contrast := min(price, access.Price(s.ground.Rules, collider.Ground, 1)) / s.ground.Least
	return float64(s.ix.cells.At(cell).spacing() * price * min(max(contrast/mildContrast, 1), steepFactor))
}
