package contour

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
)

// Oversize is the most by which an arc acts larger than stated: 1/cos 11.25°, rounded up.
const Oversize = 1.02

// Reach bounds how far from its ring a curve lies that is grown by a radius and a
// skin. The sharpest mitre is two skins long, and rounding adds less than 2.
func Reach(radius, skin float64) float64 { return float64(radius*Oversize) + float64(2*skin) + 2 }

// A Figure is the strokes of one shape, indexed so that what lies near a
// window is found without a look at the rest.
type Figure struct {
	Strokes []Stroke
	// tree is nil for a figure that is quicker drawn whole.
	tree *bvh.Tree
}

// runLength is how many vertices of a long ring share a rectangle.
const runLength = 16

// NewFigure indexes strokes, which it keeps.
func NewFigure(strokes []Stroke) Figure {
	for i := range strokes {
		if s := &strokes[i]; len(s.Ring) > 4*runLength {
			var runs []geom.Rect
			for first := 0; first < len(s.Ring); first += runLength {
				// A run's rectangle also holds the edge that leaves it.
				after := s.Ring[min(first+runLength, len(s.Ring))%len(s.Ring)].At
				runs = append(runs, Bounds(s.Ring[first:min(first+runLength, len(s.Ring))]).Union(geom.BoundsOf(after)))
			}
			s.runs = new(bvh.New(runs))
		}
	}
	if len(strokes) < 2 {
		return Figure{Strokes: strokes}
	}
	bounds := make([]geom.Rect, len(strokes))
	for i, s := range strokes {
		bounds[i] = Bounds(s.Ring).Grow(float64(s.Pen * Oversize))
	}
	return Figure{strokes, new(bvh.New(bounds))}
}

// Bounds returns the least rectangle that holds a curve, which must have a vertex.
func Bounds(curve []Vertex) geom.Rect {
	r := geom.Rect{Min: curve[0].At, Max: curve[0].At}
	for i := range curve {
		at := curve[i].At
		if at.X < r.Min.X {
			r.Min.X = at.X
		} else if at.X > r.Max.X {
			r.Max.X = at.X
		}
		if at.Y < r.Min.Y {
			r.Min.Y = at.Y
		} else if at.Y > r.Max.Y {
			r.Max.Y = at.Y
		}
	}
	return r
}

// Near visits strokes whose curves, if grown by at most reach, have the edges and
// windings of the figure's own within a window; with no window, everywhere.
// One that is cut short is not Whole, and is good until visit returns. Spare is scratch.
func (f *Figure) Near(window *bvh.Tree, reach float64, spare *[]Vertex, visit func(number int, s Stroke)) {
	one := func(i int) bool {
		s := f.Strokes[i]
		if s.runs != nil && window != nil {
			*spare = s.appendNear((*spare)[:0], window, reach+float64(s.Pen*Oversize))
			s.Ring, s.Whole = *spare, false
		}
		visit(i, s)
		return true
	}
	if f.tree != nil && window != nil {
		f.tree.Search(func(r geom.Rect) bool { return window.Intersects(r.Grow(reach)) }, one)
		return
	}
	for i := range f.Strokes {
		one(i)
	}
}

// appendNear appends the ring with chords in the place of its far runs. A chord
// stays in a rectangle that is clear of the window, so no winding there changes.
func (s *Stroke) appendNear(dst []Vertex, window *bvh.Tree, reach float64) []Vertex {
	add := func(vertices []Vertex) {
		for _, v := range vertices {
			if len(dst) == 0 || dst[len(dst)-1].At != v.At {
				dst = append(dst, v)
			}
		}
	}
	s.runs.Partition(func(r geom.Rect) bool { return window.Intersects(r.Grow(reach)) }, func(first, end int, near bool) {
		// The corners at a near edge's ends depend on the edges beyond, so a far run keeps those.
		if run := s.Ring[first*runLength : min(end*runLength, len(s.Ring))]; near || len(run) < 4 {
			add(run)
		} else {
			add(run[:2])
			add(run[len(run)-1:])
		}
	})
	if len(dst) > 1 && dst[0].At == dst[len(dst)-1].At {
		return dst[:len(dst)-1]
	}
	return dst
}
