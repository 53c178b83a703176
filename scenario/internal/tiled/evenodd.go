package tiled

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
)

// An evenOdd is the inside of a polygon as Tiled fills it: where its outline has
// been crossed an odd number of times. A world fills by the non-zero rule.
type evenOdd struct {
	at     source.Spot
	ring   []geom.Vec
	filled [][]geom.Vec
}

// rings returns the polygon itself if the two rules agree on it, and else trapezoids that tile its inside.
func (e *evenOdd) rings() [][]geom.Vec {
	if e.filled == nil {
		e.filled = [][]geom.Vec{e.ring}
		if len(e.ring) > 4 { // Fewer sides can't wind twice round any point.
			if s := sweepRing(e.at, e.ring); s.differs && len(s.trapezoids) > 0 {
				e.filled = s.trapezoids
			}
		}
	}
	return e.filled
}

// A side runs from its top to its bottom. Winding is +1 if the ring goes that way.
type side struct {
	top, bottom geom.Vec
	winding     int
}

func (s *side) x(y float64) float64 {
	if y == s.bottom.Y {
		return s.bottom.X
	}
	return s.top.Lerp(s.bottom, (y-s.top.Y)/(s.bottom.Y-s.top.Y)).X
}

// A sweep cuts the plane into level slabs, in which no sides end or cross.
type sweep struct {
	at source.Spot
	// thin is a width that only rounding can make.
	thin       float64
	trapezoids [][]geom.Vec
	// open holds the trapezoids that reach down to the last slab, by their left and right sides.
	open map[[2]*side]int
	// differs is whether any area has an even winding number other than 0.
	differs bool
}

func sweepRing(at source.Spot, ring []geom.Vec) sweep {
	var sides, active []*side
	var levels []float64
	for i, from := range ring {
		if to := ring[(i+1)%len(ring)]; from.Y < to.Y {
			sides = append(sides, &side{from, to, 1})
		} else if from.Y > to.Y {
			sides = append(sides, &side{to, from, -1})
		}
		levels = append(levels, from.Y)
	}
	slices.SortStableFunc(sides, func(a, b *side) int { return cmp.Compare(a.top.Y, b.top.Y) })
	slices.Sort(levels)
	levels = slices.Compact(levels)

	s := sweep{at: at, thin: 1e-9 * geom.BoundsOf(ring...).Diagonal()}
	for i := 1; i < len(levels) && !at.Job().Failed(); i++ {
		top := levels[i-1]
		active = slices.DeleteFunc(active, func(side *side) bool { return side.bottom.Y <= top })
		for ; len(sides) > 0 && sides[0].top.Y <= top; sides = sides[1:] {
			active = append(active, sides[0])
		}
		for _, bottom := range s.crossings(active, top, levels[i]) {
			if bottom > top && at.Spend(source.Crossings, len(active)) {
				s.fill(active, top, bottom)
				top = bottom
			}
		}
	}
	return s
}

// crossings returns the heights at which sides cross, in order, and then the bottom. The pairs
// that cross are those that an insertion sort swaps, from their order at the top to that at the bottom.
func (s *sweep) crossings(active []*side, top, bottom float64) []float64 {
	slices.SortStableFunc(active, func(a, b *side) int {
		return cmp.Or(cmp.Compare(a.x(top), b.x(top)), cmp.Compare(a.x(bottom), b.x(bottom)))
	})
	heights := []float64{bottom}
	for i := range active {
		for j := i; j > 0 && active[j-1].x(bottom) > active[j].x(bottom) && s.at.Spend(source.Crossings, 1); j-- {
			above, below := active[j].x(top)-active[j-1].x(top), active[j-1].x(bottom)-active[j].x(bottom)
			heights = append(heights, min(bottom, top+float64((bottom-top)*above)/(above+below)))
			active[j-1], active[j] = active[j], active[j-1]
		}
	}
	slices.Sort(heights)
	return heights
}

func (s *sweep) fill(active []*side, top, bottom float64) {
	middle := float64((top + bottom) / 2)
	slices.SortStableFunc(active, func(a, b *side) int { return cmp.Compare(a.x(middle), b.x(middle)) })
	open, winding := map[[2]*side]int{}, 0
	for i := 1; i < len(active); i++ {
		left, right := active[i-1], active[i]
		winding += left.winding
		known, goesOn := s.open[[2]*side{left, right}]
		switch wide := right.x(middle)-left.x(middle) > s.thin; {
		case winding&1 == 0:
			s.differs = s.differs || winding != 0 && wide && bottom-top > s.thin
		case wide || goesOn:
			if !goesOn {
				known = len(s.trapezoids)
				s.trapezoids = append(s.trapezoids, []geom.Vec{{X: left.x(top), Y: top}, {X: right.x(top), Y: top}, {}, {}})
			}
			s.trapezoids[known][2], s.trapezoids[known][3] = geom.V(right.x(bottom), bottom), geom.V(left.x(bottom), bottom)
			open[[2]*side{left, right}] = known
		}
	}
	if s.open = open; len(s.trapezoids) > s.at.Job().Left(source.Vertices) {
		s.at.Spend(source.Vertices, len(s.trapezoids))
	}
}
