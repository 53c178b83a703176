package overlay

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// CrackWidth covers a gap that must be closed and the rounding of both its sides.
const CrackWidth = 3

// A Crack is where two edges of one layer run opposite ways and all but coincide. It lies
// between two ring points, which are given by their indices.
type Crack struct {
	Ends  [2]int32
	Layer int32
}

// Cracks lists those among the rings. Each depends on its two edges alone. Edges
// that lie exactly in line leave none, and nor do those that meet only at a point.
func (r *Rings) Cracks(meter *work.Meter) (cracks []Crack) {
	ends, layers := make([]int32, len(r.Points)), make([]int32, len(r.Points))
	for _, ring := range r.rings {
		for i := ring.first; i < ring.end; i++ {
			ends[i], layers[i] = ring.after(i), ring.layer
		}
	}
	forEachLeaf(meter, r.segments(), CrackWidth, func(cell lattice.Box, segments []segment) bool {
		for i, s := range segments {
			meter.Spend(1 + i/32)
			near := s.box().Grow(CrackWidth)
			for _, t := range segments[:i] {
				if !near.Intersects(t.box()) || s.b.Sub(s.a).Dot(t.b.Sub(t.a)) >= 0 || layers[s.index] != layers[t.index] {
					continue
				}
				crack, found := r.crackOf([4]int32{s.index, ends[s.index], t.index, ends[t.index]})
				// Both edges are listed in the cell where it starts.
				if found && cell.Contains(r.Points[crack[0]]) {
					cracks = append(cracks, Crack{crack, layers[s.index]})
				}
			}
		}
		return true
	})
	return cracks
}

// crackOf takes the ends of two edges. A crack runs between the furthest two that lie by the other edge.
func (r *Rings) crackOf(ends [4]int32) (crack [2]int32, found bool) {
	beside, exact := make([]int32, 0, 4), true
	for i, end := range ends {
		p, a, b := r.Points[end], r.Points[ends[i&2^2]], r.Points[ends[i&2^3]]
		exact = exact && lattice.Orient(a, b, p) == 0
		if (geom.Segment{A: a.Vec(), B: b.Vec()}).Dist(p.Vec()) <= CrackWidth {
			beside = append(beside, end)
		}
	}
	if exact {
		return crack, false
	}
	slices.SortFunc(beside, func(i, j int32) int { return r.Points[i].Compare(r.Points[j]) })
	longest := float64(lattice.Tolerance)
	for k, i := range beside {
		for _, j := range beside[k+1:] {
			if length := r.Points[i].Dist(r.Points[j]); length > longest {
				crack, found, longest = [2]int32{i, j}, true, length
			}
		}
	}
	return crack, found
}
