package flowfield

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A heading is the way down across the cell right of and below a node, to a
// quarter of a degree. It is small so that a large field stays in the cache.
//
// It is zero where one way doesn't serve the whole cell: near a wall, a border or
// a goal, and on a ridge, where two routes part.
type heading struct{ x, y int8 }

func (h heading) unit() geom.Vec {
	x, y := float64(h.x), float64(h.y)
	perLength := 1 / math.Sqrt(float64(x*x)+float64(y*y))
	return geom.V(x*perLength, y*perLength)
}

// headingAt returns the heading of the cell that holds a point.
func (f *Field) headingAt(at geom.Vec) heading {
	local, g := f.flow.Local(at), f.flow.Grid
	if !(local.X >= 0 && local.Y >= 0 && local.X < float64(g.Cols) && local.Y < float64(g.Rows)) {
		return heading{}
	}
	return f.headings[int(local.Y)*g.Cols+int(local.X)]
}

// findHeadings works out those of the cells that have a corner in a box.
func (f *Field) findHeadings(nodes grid.Box) {
	flow := &f.flow
	cells := nodes.Grown(1).Meet(grid.Box{X1: flow.Cols - 2, Y1: flow.Rows - 2})
	for y := cells.Y0; y <= cells.Y1; y++ {
		for x := cells.X0; x <= cells.X1; x = x | grid.TileMask + 1 {
			f.findRow(x, min(x|grid.TileMask, cells.X1), y)
		}
	}
	for _, s := range flow.seeds {
		for _, back := range [...]int{0, 1, flow.Cols, flow.Cols + 1} {
			f.headings[max(int(s.node)-back, 0)] = heading{}
		}
	}
}

// findRow works out the headings of some cells of one tile.
func (f *Field) findRow(first, last, y int) {
	flow := &f.flow
	n, nearWalls := int(flow.Node(first, y)), flow.NearWalls(first, y)
	headings := f.headings[n : n+1+last-first]
	above, below := flow.times[n:][:len(headings)+1], flow.times[n+flow.Cols:][:len(headings)+1]
	step := flow.whole(flow.Least)
	for i := range headings {
		headings[i] = heading{}
		if nearWalls>>(i&grid.TileMask)&1 != 0 || flow.Forbids && !flow.amidRegular(first+i, y) {
			continue
		}
		if !flow.Even {
			step = flow.whole(flow.PricesAt(first+i, y).Unit)
		}
		// The fall across two rows and two columns is two steps, but less on a ridge.
		// A tenth under that is where two routes part by about 50°.
		down, up := above[i]-below[i+1], below[i]-above[i+1]
		fall, least := geom.V(down+up, down-up), 1.8*step
		if steep := fall.Dot(fall); steep > least*least && steep < never {
			fall = fall.Scale(math.MaxInt8 / math.Float64frombits(max(magnitude(fall.X), magnitude(fall.Y))))
			headings[i] = heading{int8(int(fall.X+256.5) - 256), int8(int(fall.Y+256.5) - 256)}
		}
	}
}

// magnitude returns the bits of |x|, which are in the same order and quicker to compare.
func magnitude(x float64) uint64 { return math.Float64bits(x) &^ (1 << 63) }

// amidRegular reports that no border comes near a cell, not even between its steps.
func (f *flow) amidRegular(x, y int) bool {
	for i := range 4 {
		if x, y := x+i&1, y+i>>1; f.Tile(x, y).Irregular(x, y) {
			return false
		}
	}
	return true
}

// timeAt interpolates the times of the corners of a cell that has a heading.
func (f *flow) timeAt(at geom.Vec) float64 {
	local := f.Local(at)
	x, y := int(local.X), int(local.Y)
	along := func(y int) float64 {
		times := f.times[f.Node(x, y):]
		return times[0] + float64((local.X-float64(x))*(times[1]-times[0]))
	}
	return along(y) + float64((local.Y-float64(y))*(along(y+1)-along(y)))
}
