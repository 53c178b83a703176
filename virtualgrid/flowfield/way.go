package flowfield

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A way is how the wave gets to a node, seen from that node.
type way struct {
	time   float64
	upwind uint8
	// It leads to a point between the neighbours in two directions, a share of
	// the distance from the first to the second. A plain step has one, twice.
	first, second int
	share         float64
}

// heading points along the way. It is not of unit length.
func (v way) heading() geom.Vec { return stride(v.first).Lerp(stride(v.second), v.share) }

func stride(d int) geom.Vec { return geom.V(float64(grid.DX[d]), float64(grid.DY[d])) }

// bestWay returns the soonest way to a node from some directions. A straight
// direction stands for the triangles on both its sides as well.
func (w *wave) bestWay(n grid.Node, directions uint8) way {
	x, y := w.XY(n)
	steps, best := w.StepsAt(x, y), way{time: never}
	prices := w.PricesAt(x, y)
	stepTime := func(d int) float64 { return math.Floor(max(1, w.whole(w.Mean(prices, x, y, d))) * w.Lengths[d]) }
	for directions &= steps; directions != 0; directions &= directions - 1 {
		d := bits.TrailingZeros8(directions) & 7
		time := w.times[n+w.Offsets[d]]
		if time >= best.time {
			continue
		}
		step := stepTime(d)
		if arrival := after(time, step); arrival < best.time {
			best = way{time: arrival, upwind: 1 << d, first: d, second: d}
		}
		if d&1 == 1 {
			continue
		}
		theirs := w.StepsAt(x+grid.DX[d], y+grid.DY[d])
		for _, turn := range [...]int{1, -1} {
			slant, side := (d+turn)&7, (d+2*turn)&7
			if steps>>slant&(theirs>>side)&1 == 0 {
				continue
			}
			lead, cost := time-w.times[n+w.Offsets[slant]], step
			if lead > 0 && prices.Mixed != 0 {
				cost = max(step, math.Ceil(stepTime(slant)/math.Sqrt2))
			}
			if square := float64(cost * cost); lead > 0 && float64(2*lead*lead) < square {
				onward := math.Sqrt(square - float64(lead*lead))
				if arrival := after(time, math.Floor(onward)); arrival < best.time {
					best = way{arrival, 1<<d | 1<<slant, d, slant, lead / onward}
				}
			}
		}
	}
	return best
}

// after is time + step, and later than time even where costs are so far apart
// that the sum rounds the step away.
func after(time, step float64) float64 { return max(time+step, float64(time*(1+0x1p-52))) }
