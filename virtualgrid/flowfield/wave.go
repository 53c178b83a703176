package flowfield

import (
	"math"
	"math/bits"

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
	// sources has a bit for each direction whose node a time was made from.
	sources []uint8
	scale   float64 // the time to cross one spacing of ground that costs 1
	front   buckets

	low, high grid.Node // only from low to before high has a node a time
	mending   bool      // nodes that are not on the front may hold times that are too late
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
	return min(math.Floor(cost*w.scale), 1e100)
}

// reset forgets all times, and takes on a grid and its costs.
func (w *wave) reset(prices grid.Pricer) {
	stale := w.times
	if len(w.times) != prices.Len() {
		w.times, w.sources = make([]float64, prices.Len()), make([]uint8, prices.Len())
		stale = w.times
	} else {
		stale = stale[min(w.low, w.high):w.high]
	}
	for i := range stale {
		stale[i] = never
	}
	w.low, w.high, w.mending = grid.Node(len(w.times)), 0, false
	w.Pricer, w.scale = prices, scaleFor(prices.Least)
	w.resetFront()
}

func (w *wave) resetFront() { w.front.reset(0.7 * max(1, min(w.whole(w.Least), 1<<24))) }

// offer gives a node a time, if that is sooner than the one it has.
func (w *wave) offer(n grid.Node, time float64, sources uint8) {
	old := w.times[n]
	if time >= old {
		return
	}
	w.times[n], w.sources[n] = time, sources
	w.low, w.high = min(w.low, n), max(w.high, n+1)
	if bucket := w.front.of(time); w.mending || bucket != w.front.of(old) {
		w.front.push(n, bucket)
	}
}

// spread moves the front on until it has got to a node, which may be None, or
// until w.expanded is at a limit. It reports false in the second case.
func (w *wave) spread(until grid.Node, limit int) bool {
	straight := w.whole(w.Least)
	diagonal := math.Floor(straight * math.Sqrt2)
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
			if w.Even {
				w.expandEven(n, straight, diagonal)
			} else {
				w.expand(n)
			}
		}
		*bucket = (*bucket)[:0]
	}
	return true
}

// expand offers each later neighbour the ways that lead over a node.
func (w *wave) expand(from grid.Node) {
	x, y := w.XY(from)
	for steps := w.StepsAt(x, y); steps != 0; steps &= steps - 1 {
		d := bits.TrailingZeros8(steps) & 7
		if n := from + w.Offsets[d]; w.times[n] > w.times[from] {
			directions := uint8(1) << (d ^ 4)
			if d&1 == 1 && w.mending {
				directions |= bits.RotateLeft8(directions, 1) | bits.RotateLeft8(directions, -1)
			}
			best := w.bestWay(n, directions)
			w.offer(n, best.time, best.sources)
		}
	}
}

// expandEven is expand, made quick for ground that costs the same everywhere.
func (w *wave) expandEven(from grid.Node, straight, diagonal float64) {
	x, y := w.XY(from)
	steps, times := w.StepsAt(x, y), w.times
	time, square := times[from], float64(straight*straight)
	soonest := time + float64(0.7*straight)
	for d := 0; d < 8; d += 2 {
		if steps>>d&1 == 0 {
			continue
		}
		n := from + w.Offsets[d]
		if times[n] <= soonest {
			continue
		}
		theirs := w.StepsAt(x+grid.DX[d], y+grid.DY[d])
		lead, sources := 0.0, uint8(1)<<(d^4)
		for _, turn := range [...]int{1, -1} {
			side, slant := (d+2*turn)&7, (d+3*turn)&7
			if steps>>side&(theirs>>slant)&1 != 0 {
				if ahead := time - times[from+w.Offsets[side]]; ahead > lead && float64(2*ahead*ahead) < square {
					lead, sources = ahead, 1<<(d^4)|1<<slant
				}
			}
		}
		w.offer(n, time+math.Floor(math.Sqrt(square-float64(lead*lead))), sources)
	}
	for d := 1; d < 8; d += 2 {
		if steps>>d&1 == 0 {
			continue
		}
		n := from + w.Offsets[d]
		if times[n] > time+diagonal {
			w.offer(n, time+diagonal, 1<<(d^4))
		}
		if w.mending && times[n] > soonest {
			best := w.bestWay(n, 1<<((d+3)&7)|1<<((d+5)&7))
			w.offer(n, best.time, best.sources)
		}
	}
}

func (w *wave) bytes() int {
	return 8*cap(w.times) + cap(w.sources) + 4*cap(w.trail) + w.front.bytes()
}
