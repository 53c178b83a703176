package flowfield

import (
	"math"

	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A wave is an integration field: for each node, the time at which a front that
// spreads from the goals gets there.
//
// It is fast marching on eight neighbours (Tsitsiklis, 1995). A node is reached
// by a step, or across the triangle that it makes with a straight neighbour and
// the diagonal one beside that. Times are whole numbers, and each is the least
// of terms that never fall as a neighbour's time rises. So there is just one
// solution, whatever the order of the work, and a repair finds it to the bit.
type wave struct {
	grid.Pricer
	times []float64
	// upwind has a bit for each direction whose node a time was made from.
	upwind    []uint8
	scale     float64   // the time to cross one spacing of ground that costs 1
	perTime   float64   // the cost of walking for one unit of time
	stepTimes stepTimes // of the ground last met
	front     buckets

	// touched holds the nodes seeded, expanded or invalidated since a reset or the
	// start of a repair. Only those and their neighbours have had their times changed.
	touched   grid.Box
	cols      int  // of the grid that touched belongs to
	mending   bool // nodes that are not on the front may hold times that are too late
	expanded  int
	recording bool
	trail     []grid.Node // the nodes expanded, if recording
}

var never = math.Inf(1)

// scaleFor keeps the cheapest step's time between 2¹⁶ and 2²⁴: fine enough, and
// exact when squared. It changes seldom, since a change rules out a repair.
func scaleFor(least float64) float64 {
	scale := float64(1 << 20)
	for least*scale < 1<<16 && scale < 1e300 {
		scale *= 256
	}
	for least*scale >= 1<<24 && scale > 1e-300 {
		scale /= 256
	}
	return scale
}

// whole turns a cost in spacings into a time.
func (w *wave) whole(cost float64) float64 {
	if cost > math.MaxFloat64 {
		return never
	}
	return min(math.Floor(cost*w.scale), 1e100) // So the square of a sum of times is finite.
}

// reset forgets all times, and takes on a grid and its costs.
func (w *wave) reset(prices grid.Pricer) {
	if len(w.times) != prices.Len() || w.cols != prices.Cols {
		w.times, w.upwind, w.touched = make([]float64, prices.Len()), make([]uint8, prices.Len()), prices.All()
	}
	stale := w.touched.Grown(1).Meet(prices.All())
	for y := stale.Y0; y <= stale.Y1; y++ {
		row := w.times[prices.Node(stale.X0, y) : prices.Node(stale.X1, y)+1]
		for i := range row {
			row[i] = never
		}
	}
	w.touched, w.cols, w.mending = grid.NoNodes, prices.Cols, false
	w.Pricer, w.scale = prices, scaleFor(prices.Least)
	w.perTime = w.Spacing / w.scale
	w.resetFront()
}

// resetFront makes a bucket a little narrower than √2 − 1 steps: the least by which
// a time that a node offers can exceed its own.
func (w *wave) resetFront() {
	w.setStepTimes(w.Least)
	w.front.reset(0.4 * min(w.stepTimes.straight, 1<<24))
}

func (w *wave) touch(x, y int) {
	if b := &w.touched; x < b.X0 || x > b.X1 || y < b.Y0 || y > b.Y1 {
		b.X0, b.Y0, b.X1, b.Y1 = min(b.X0, x), min(b.Y0, y), max(b.X1, x), max(b.Y1, y)
	}
}

// seed starts the wave at a node, unless it is there as soon.
func (w *wave) seed(n grid.Node, time float64) {
	if time < w.times[n] {
		w.touch(w.XY(n))
		w.offer(n, time, 0)
	}
}

// offer gives a node a time, if that is sooner than the one it has.
func (w *wave) offer(n grid.Node, time float64, upwind uint8) {
	old := w.times[n]
	if time >= old {
		return
	}
	w.times[n], w.upwind[n] = time, upwind
	if bucket := w.front.of(time); old > math.MaxFloat64 || w.mending || bucket != w.front.of(old) {
		w.front.push(n, bucket)
	}
}

// spread moves the front on until it has got to a node, which may be None, or
// until w.expanded is at a limit. It reports false in the second case.
func (w *wave) spread(until grid.Node, limit int) bool {
	for bucket := w.front.advance(); bucket != nil; bucket = w.front.advance() {
		for i := 0; i < len(*bucket); i++ {
			n := (*bucket)[i]
			switch {
			case w.front.of(w.times[n]) != w.front.current:
				continue // it has been given a sooner time since
			case n == until:
				return true
			case w.expanded == limit:
				return false
			}
			if w.expanded++; w.recording {
				w.trail = append(w.trail, n)
			}
			w.expand(n)
		}
		*bucket = (*bucket)[:0]
	}
	return true
}

func (w *wave) bytes() int {
	return 8*cap(w.times) + cap(w.upwind) + 4*cap(w.trail) + w.front.bytes()
}
