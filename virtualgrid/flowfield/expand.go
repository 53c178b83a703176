package flowfield

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// exactTimes is the limit below which no sum of times is rounded.
const exactTimes = 1 << 50

// A stepTimes is how long the steps take on one kind of ground.
type stepTimes struct {
	unit               float64 // the ground's cost
	straight, diagonal float64
	square             float64 // of straight
}

func (w *wave) setStepTimes(unit float64) {
	straight := max(1, w.whole(unit))
	w.stepTimes = stepTimes{unit, straight, math.Floor(straight * math.Sqrt2), float64(straight * straight)}
}

// expand offers each later neighbour the ways that lead over a node.
//
// Amid even ground and whole steps it takes a short cut, and leaves the node's
// diagonal steps to the two nodes beside each. Those are expanded in time, unless
// they keep their times from before a repair.
func (w *wave) expand(from grid.Node) {
	x, y := w.XY(from)
	w.touch(x, y)
	tile, times := w.Tile(x, y), w.times
	steps, time := tile.StepsAt(x, y), times[from]
	if !w.Even {
		if unit := w.PricesAt(x, y).Unit; unit != w.stepTimes.unit {
			w.setStepTimes(unit)
		}
	}
	if tile.Irregular(x, y) || !(time+w.stepTimes.straight < exactTimes) {
		w.expandIrregular(from, steps)
		return
	}
	if w.mending {
		w.offerDiagonals(from, steps)
	}
	// Where there is no step the node stands in for its neighbour, and so gains nothing.
	cols, toEast, toSouth, toWest, toNorth := grid.Node(w.cols), time, time, time, time
	if steps&(1<<grid.East) != 0 {
		toEast = times[from+1]
	}
	if steps&(1<<grid.South) != 0 {
		toSouth = times[from+cols]
	}
	if steps&(1<<grid.West) != 0 {
		toWest = times[from-1]
	}
	if steps&(1<<grid.North) != 0 {
		toNorth = times[from-cols]
	}
	if toEast > time {
		w.cross(from+1, grid.East, steps, time, toSouth, toNorth)
	}
	if toSouth > time {
		w.cross(from+cols, grid.South, steps, time, toWest, toEast)
	}
	if toWest > time {
		w.cross(from-1, grid.West, steps, time, toNorth, toSouth)
	}
	if toNorth > time {
		w.cross(from-cols, grid.North, steps, time, toEast, toWest)
	}
}

// cross offers a node the soonest way from a straight neighbour, given that one's
// steps and time, and the times to its right and left as it faces the node.
func (w *wave) cross(n grid.Node, d int, steps uint8, time, right, left float64) {
	// Times are compared by their bits, which are in the same order and need no branch.
	turned, beside, slant := bits.RotateLeft8(steps, -d), math.Float64bits(time), uint(0)
	if t := math.Float64bits(right); turned&(1<<grid.SouthEast) != 0 {
		if t < beside {
			beside, slant = t, 1<<grid.SouthWest
		}
	}
	if t := math.Float64bits(left); turned&(1<<grid.NorthEast) != 0 {
		if t < beside {
			beside, slant = t, 1<<grid.NorthWest
		}
	}
	lead := time - math.Float64frombits(beside)
	arrival, squared := math.Float64frombits(beside)+w.stepTimes.diagonal, float64(lead*lead)
	if squared+squared < w.stepTimes.square {
		arrival, slant = time+float64(int64(math.Sqrt(w.stepTimes.square-squared))), slant|1<<grid.West
	}
	if arrival < w.times[n] {
		w.offer(n, arrival, bits.RotateLeft8(uint8(slant), d))
	}
}

// offerDiagonals offers a regular node's diagonal neighbours the step from it, and
// the triangles that it makes with the nodes beside that step.
func (w *wave) offerDiagonals(from grid.Node, steps uint8) {
	time := w.times[from]
	for steps &= 0xaa; steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps) & 7
		n := from + w.Offsets[d]
		if w.times[n] <= time {
			continue
		}
		arrival, upwind := time+w.stepTimes.diagonal, uint8(1)<<(d^4)
		for _, turn := range [...]int{1, 7} {
			lead := w.times[from+w.Offsets[(d+turn)&7]] - time
			if squared := float64(lead * lead); lead > 0 && squared+squared < w.stepTimes.square {
				if across := time + lead + float64(int64(math.Sqrt(w.stepTimes.square-squared))); across < arrival {
					arrival, upwind = across, 1<<(d^4)|1<<((d+4-turn)&7)
				}
			}
		}
		if arrival < w.times[n] {
			w.offer(n, arrival, upwind)
		}
	}
}

func (w *wave) expandIrregular(from grid.Node, steps uint8) {
	for ; steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps) & 7
		if n := from + w.Offsets[d]; w.times[n] > w.times[from] {
			back := uint8(1) << (d ^ 4)
			if d&1 == 0 || w.mending {
				back |= bits.RotateLeft8(back, 1) | bits.RotateLeft8(back, -1)
			}
			best := w.bestWay(n, back)
			w.offer(n, best.time, best.upwind)
		}
	}
}
