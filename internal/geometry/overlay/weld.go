package overlay

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// weldReach covers a gap that must be closed and the rounding of both its sides.
const weldReach = 3

// Weld makes edges that all but coincide run through the same points, so that
// no crack opens between them. Unlike a skin it leaves a point contact a point.
// It also returns, for each new point, the index of the old one that it is.
func (r *Rings) Weld() (welded *Rings, source []int32) {
	moved, stands := r.mergeNearPoints()
	var stops []stop
	forEachLeaf(moved.segments(), weldReach, func(cell lattice.Box, segments []segment) bool {
		for i := range segments {
			p := segments[i].a
			if !cell.Contains(p) {
				continue
			}
			near := lattice.BoxOf(p, p).Grow(weldReach)
			for j := range segments {
				seg := &segments[j]
				if near.Intersects(seg.box()) && p != seg.a && p != seg.b &&
					(geom.Segment{A: seg.a.Vec(), B: seg.b.Vec()}).Dist(p.Vec()) <= weldReach {
					stops = append(stops, seg.stopAt(p, stands[segments[i].index]))
				}
			}
		}
		return true
	})
	slices.SortFunc(stops, compareStops)

	welded, source = &Rings{}, make([]int32, 0, len(r.Points)+len(stops))
	for _, ring := range r.rings {
		for i := ring.first; i < ring.end; i++ {
			source = append(source, stands[i])
			for ; len(stops) > 0 && stops[0].segment == i; stops = stops[1:] {
				source = append(source, stops[0].vertex)
			}
		}
		for _, old := range source[len(welded.Points):] {
			welded.Points = append(welded.Points, r.Points[old])
		}
		welded.Close(ring.layer)
	}
	return welded, source
}

// mergeNearPoints moves each point onto an earlier one within reach, and
// returns the index of the point that stands for each.
func (r *Rings) mergeNearPoints() (*Rings, []int32) {
	// Cells are offset so that round coordinates don't all fall on their edges.
	const shift, offset = 6, 21
	moved := &Rings{Points: slices.Clone(r.Points), rings: r.rings}
	stands, earlier := make([]int32, len(r.Points)), make([]int32, len(r.Points))
	latest := make(map[lattice.Point]int32, len(r.Points))
	cellOf := func(p lattice.Point) lattice.Point {
		return lattice.Point{X: (p.X + offset) >> shift, Y: (p.Y + offset) >> shift}
	}
	for i, p := range r.Points {
		stands[i] = int32(i)
		near := lattice.BoxOf(p, p).Grow(weldReach)
		low, high := cellOf(near.Min), cellOf(near.Max)
		for y := low.Y; y <= high.Y; y++ {
			for x := low.X; x <= high.X; x++ {
				for link := latest[lattice.Point{X: x, Y: y}]; link > 0; link = earlier[link-1] {
					if near.Contains(r.Points[link-1]) {
						stands[i] = min(stands[i], link-1)
					}
				}
			}
		}
		if moved.Points[i] = r.Points[stands[i]]; stands[i] == int32(i) {
			earlier[i], latest[cellOf(p)] = latest[cellOf(p)], int32(i+1)
		}
	}
	return moved, stands
}
