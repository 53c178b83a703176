package contour

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// crowd is how many small strokes must lie in a square of two radii before their
// curves, each of which crosses all the others, cost more than finding those buried.
const crowd = 6

// Buried tells which strokes add nothing to the others when all are grown by a radius
// and by skins from lattice.Skin to the given one, as most of a block of tiles don't.
// Their curves lie so far within others that the outline is the very same without
// them. It may miss some, and returns nil if there are few.
func Buried(meter *work.Meter, strokes []*Stroke, radius, skin float64) []bool {
	if radius < lattice.Tolerance || len(strokes) < crowd {
		return nil
	}
	squares, counts, sizes := make([]lattice.Point, len(strokes)), map[lattice.Point]int{}, make([]float64, len(strokes))
	for i, s := range strokes {
		meter.Spend(1)
		r := Bounds(s.Ring).Grow(s.Pen)
		if size := max(r.Size().X, r.Size().Y); s.Whole && size < 2*radius && max(math.Abs(r.Min.X), math.Abs(r.Min.Y)) < lattice.Limit {
			squares[i], sizes[i] = lattice.Round(r.Center().Scale(0.5/radius)), size+1
			counts[squares[i]]++
		}
	}
	// In a scattered order, a few soon cover the ground of the rest.
	var order []uint64
	for i := range strokes {
		if sizes[i] > 0 && counts[squares[i]] >= crowd {
			order = append(order, uint64(uint32(i)*0x9e3779b1)<<32|uint64(i))
		}
	}
	if len(order) < 4*crowd {
		return nil
	}
	work.Sort(meter, order)
	// Cells must be finer than a tile to tell the second row from the first, but not too many.
	r := raster{cell: max(radius/128, min(radius, sizes[uint32(order[0])])/4), blocks: map[[2]int]*[64]uint64{}}
	buried := make([]bool, len(strokes))
	var curve []Vertex
	for _, key := range order {
		meter.Spend(16)
		s := strokes[uint32(key)]
		curve = s.Grow(curve[:0], radius, skin)
		if buried[uint32(key)] = r.covers(curve); buried[uint32(key)] {
			continue
		}
		// What is painted has no skin, and so lies a skin within the true curve.
		if s.isConvex() {
			curve = s.Grow(curve[:0], radius, 0)
			r.paint(curve)
			continue
		}
		for i, v := range s.Ring {
			edge := Stroke{Ring: []Vertex{v, s.Ring[(i+1)%len(s.Ring)]}}
			curve = edge.Grow(curve[:0], (s.Pen+radius)/Oversize, 0)
			r.paint(curve)
		}
	}
	return buried
}

// isConvex is for whole strokes, whose rings don't cross themselves unless they go out and back.
func (s *Stroke) isConvex() bool {
	for i, v := range s.Ring {
		b, c := s.Ring[(i+1)%len(s.Ring)].At, s.Ring[(i+2)%len(s.Ring)].At
		if len(s.Ring) > 2 && b.Sub(v.At).Cross(c.Sub(b)) <= 0 {
			return false
		}
	}
	return true
}

// A raster has a bit for each square cell, set if one curve holds all of it.
type raster struct {
	cell float64
	// blocks holds 64 × 64 cells each.
	blocks map[[2]int]*[64]uint64
	// lows and highs bound x, in cells, for each row or line between rows.
	lows, highs []float64
}

// scan finds how far a curve reaches along each line between rows, from the one at or above it.
func (r *raster) scan(curve []Vertex) (top int) {
	bounds := Bounds(curve)
	top = int(math.Floor(bounds.Min.Y / r.cell))
	r.lows, r.highs = r.lows[:0], r.highs[:0]
	for range int(math.Floor(bounds.Max.Y/r.cell)) - top + 2 {
		r.lows, r.highs = append(r.lows, math.Inf(1)), append(r.highs, math.Inf(-1))
	}
	for i, v := range curve {
		a, b := r.place(v.At), r.place(curve[(i+1)%len(curve)].At)
		if a.Y > b.Y {
			a, b = b, a
		}
		for y := math.Ceil(a.Y); y <= b.Y && a.Y < b.Y; y++ {
			r.widen(int(y)-top, a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).X)
		}
	}
	return top
}

func (r *raster) place(p geom.Vec) geom.Vec { return geom.Vec{X: p.X / r.cell, Y: p.Y / r.cell} }

func (r *raster) widen(line int, x float64) {
	r.lows[line], r.highs[line] = min(r.lows[line], x), max(r.highs[line], x)
}

// paint sets the cells within a convex curve.
func (r *raster) paint(curve []Vertex) {
	top := r.scan(curve)
	for i := range len(r.lows) - 1 {
		if low, high := max(r.lows[i], r.lows[i+1]), min(r.highs[i], r.highs[i+1]); low < high {
			r.row(top+i, int(math.Ceil(low)), int(math.Floor(high)), true)
		}
	}
}

// covers reports whether every cell is set that any curve touches.
func (r *raster) covers(curve []Vertex) bool {
	top := r.scan(curve)
	for i := range len(r.lows) - 1 {
		r.lows[i], r.highs[i] = min(r.lows[i], r.lows[i+1]), max(r.highs[i], r.highs[i+1])
	}
	for _, v := range curve {
		at := r.place(v.At)
		r.widen(int(math.Floor(at.Y))-top, at.X)
	}
	for i := range len(r.lows) - 1 {
		if r.lows[i] <= r.highs[i] && !r.row(top+i, int(math.Floor(r.lows[i])), int(math.Floor(r.highs[i]))+1, false) {
			return false
		}
	}
	return true
}

// row reports whether the cells from first up to end are all set, having set them if told to.
func (r *raster) row(y, first, end int, set bool) bool {
	for x := first; x < end; x = x | 63 + 1 {
		key, mask := [2]int{x >> 6, y >> 6}, ^uint64(0)>>(64-min(end-x, 64))<<(x&63)
		block := r.blocks[key]
		if set && block == nil {
			block = new([64]uint64)
			r.blocks[key] = block
		}
		if set {
			block[y&63] |= mask
		} else if block == nil || block[y&63]&mask != mask {
			return false
		}
	}
	return true
}
