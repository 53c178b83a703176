package contour

import (
	"fmt"

	"github.com/gridless/gridless/geom"
)

// Validate returns the first invariant that the figure breaks: rings have edges
// that can be grown, a whole one runs to the left, and the index holds every vertex.
func (f *Figure) Validate() error {
	for i, s := range f.Strokes {
		if len(s.Ring) == 0 || !(s.Pen >= 0) || s.Thin && s.Pen > 0 {
			return fmt.Errorf("stroke %d is empty, or has the wrong pen", i)
		}
		area, size := 0.0, Bounds(s.Ring).Diagonal()
		for k, v := range s.Ring {
			next := s.Ring[(k+1)%len(s.Ring)].At
			if !v.At.IsFinite() || len(s.Ring) > 1 && v.At == next {
				return fmt.Errorf("edge %d of stroke %d has no direction", k, i)
			}
			edge := geom.BoundsOf(v.At, next)
			if s.runs != nil && !holds(s.runs.Leaves[k/runLength], edge) || f.tree != nil && !holds(f.tree.Leaves[i], edge.Grow(s.Pen)) {
				return fmt.Errorf("edge %d of stroke %d is not where the index says", k, i)
			}
			area += v.At.Sub(s.Ring[0].At).Cross(next.Sub(s.Ring[0].At))
		}
		// A wall's area is 0 but for the rounding of each term.
		if s.Whole && area < -0x1p-50*size*size*float64(len(s.Ring)) {
			return fmt.Errorf("stroke %d is whole, and runs to the right", i)
		}
	}
	return nil
}

func holds(outer, inner geom.Rect) bool {
	return outer.Contains(inner.Min) && outer.Contains(inner.Max)
}
