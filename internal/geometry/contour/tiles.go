package contour

import (
	"cmp"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// Tiles unites upright boxes by their corners, without an overlay. A box adds 1 to its
// least and greatest corner and −1 to the other two, so the corners that neighbours share
// cancel, and those that are left are the outline's. The zero Tiles is empty.
type Tiles struct {
	// sums has the corners whose weight is not 0.
	sums  map[uint64]tileCorner
	given map[lattice.Point]*geom.Vec
}

type tileCorner struct {
	at     lattice.Point
	weight int32
}

// Add adds a box.
func (t *Tiles) Add(box lattice.Box) {
	if t.sums == nil {
		t.sums = map[uint64]tileCorner{}
	}
	for i, at := range [4]lattice.Point{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}} {
		if weight := t.sums[at.Key()].weight + int32(1-i%2*2); weight == 0 {
			delete(t.sums, at.Key())
		} else {
			t.sums[at.Key()] = tileCorner{at, weight}
		}
	}
}

// Note says which of the user's points the corners of a curve stand for, should they be left.
func (t *Tiles) Note(curve []Vertex) {
	if t.given == nil {
		t.given = map[lattice.Point]*geom.Vec{}
	}
	for _, v := range curve {
		if at := lattice.Round(v.At); v.Given != nil && GivenFirst(v.Given, t.given[at]) {
			t.given[at] = v.Given
		}
	}
}

// Rings visits closed curves that wind round each place as often as the boxes cover it.
// A curve is good until visit returns.
func (t *Tiles) Rings(meter *work.Meter, visit func([]Vertex)) {
	// Along a row, edges run from the starts to the ends, in order; along a column, back.
	starts, ends := t.cancel(meter)
	byColumn := func(corners []Vertex) []int32 {
		order := make([]int32, len(corners))
		for i := range order {
			order[i] = int32(i)
		}
		work.SortFunc(meter, order, func(i, j int32) int { return cmp.Or(cmp.Compare(corners[i].At.X, corners[j].At.X), cmp.Compare(i, j)) })
		return order
	}
	next, columnStarts := make([]int32, len(ends)), byColumn(starts)
	for k, end := range byColumn(ends) {
		next[end] = columnStarts[k]
	}
	var ring []Vertex
	for first := range next {
		ring = ring[:0]
		for i := int32(first); next[i] >= 0; {
			ring = append(ring, starts[i], ends[i])
			next[i], i = -1, next[i]
		}
		if len(ring) > 0 {
			visit(ring)
		}
	}
}

// cancel returns the corners that are left, by rows, each as often as it weighs.
func (t *Tiles) cancel(meter *work.Meter) (positive, negative []Vertex) {
	left := make([]tileCorner, 0, len(t.sums))
	for _, sum := range t.sums {
		left = append(left, sum)
	}
	work.SortFunc(meter, left, func(a, b tileCorner) int { return a.at.Compare(b.at) })
	for _, c := range left {
		v := Vertex{c.at.Vec(), t.given[c.at]}
		for range c.weight {
			positive = append(positive, v)
		}
		for range -c.weight {
			negative = append(negative, v)
		}
	}
	return positive, negative
}

// GivenFirst picks between two of the user's points for one vertex, whatever their order. b may be nil.
func GivenFirst(a, b *geom.Vec) bool { return b == nil || a.Y < b.Y || a.Y == b.Y && a.X < b.X }

// AppendLess appends boxes that cover one box less another.
func AppendLess(dst []lattice.Box, box, less lattice.Box) []lattice.Box {
	if !box.Overlaps(less) {
		return append(dst, box)
	}
	add := func(x0, y0, x1, y1 int32) {
		if x0 < x1 && y0 < y1 {
			dst = append(dst, lattice.Box{Min: lattice.Point{X: x0, Y: y0}, Max: lattice.Point{X: x1, Y: y1}})
		}
	}
	top, bottom := max(box.Min.Y, less.Min.Y), min(box.Max.Y, less.Max.Y)
	add(box.Min.X, box.Min.Y, box.Max.X, top)
	add(box.Min.X, top, less.Min.X, bottom)
	add(less.Max.X, top, box.Max.X, bottom)
	add(box.Min.X, bottom, box.Max.X, box.Max.Y)
	return dst
}
