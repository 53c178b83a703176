package search

import "github.com/gridless/gridless/geom"

// A Wave is the straight walks from a source to the points of a segment, and on.
type Wave struct {
	geom.Segment
	Source geom.Vec
	// Cost is that at the source. Price is that up to the segment, and Onward that beyond it, or 0 if it may be any.
	Cost, Price, Onward float64
}

// Least returns the least cost at the segment.
func (w *Wave) Least() float64 { return w.Cost + float64(w.Price*w.Dist(w.Source)) }

// CostTo returns a cost that no way through the segment to a point undercuts, if it goes on straight at a price.
func (w *Wave) CostTo(p geom.Vec, price float64) float64 {
	if w.A == w.B {
		return w.Cost + float64(w.Price*w.A.Dist(w.Source)) + float64(price*w.A.Dist(p))
	}
	// As far as both legs have one price, they make one walk. The rest of the dearer is at least its distance.
	via, shared := Via(w.Segment, w.Source, p), min(w.Price, price)
	cost := w.Cost + float64(shared*(via.Dist(w.Source)+via.Dist(p)))
	if w.Price > price {
		cost += float64((w.Price - price) * w.Dist(w.Source))
	} else if price > w.Price {
		cost += float64((price - w.Price) * w.Dist(p))
	}
	return cost
}
