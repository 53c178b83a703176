package flowfield

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// Repair brings the field up to its planner's current version. It works only on
// the nodes whose way an edit has touched, and never drifts: it gives the very
// bits that a new field would have. A target that has been removed is no
// longer a goal.
func (f *Field) Repair() {
	flow, now := &f.flow, f.planner.versions.Load()
	was, prices := flow.Grid, now.Priced(f.goals.Rules)
	if now == was {
		return
	}
	if now.Layout != was.Layout || prices.Forbids != flow.Forbids || scaleFor(prices.Least) != flow.scale {
		f.spreadAnew(now)
		return
	}
	flow.Pricer, flow.mending, f.invalid = prices, true, f.invalid[:0]
	flow.resetFront()
	flow.touched = grid.NoNodes
	sampled := now.Changed(was, f.invalidate)
	f.oldSeeds = append(f.oldSeeds[:0], flow.seeds...)
	f.findTerminals()
	flow.sortSeeds()
	if !slices.Equal(f.oldSeeds, flow.seeds) {
		for _, old := range f.oldSeeds {
			flow.touch(flow.XY(old.node))
		}
	}
	for _, old := range f.oldSeeds {
		if seeds := flow.seedsFrom(old.node); len(seeds) == 0 || seeds[0].node != old.node || seeds[0].time > old.time {
			f.invalidate(old.node)
		}
	}
	if !f.invalidateDownstream() {
		f.spreadAnew(now)
		return
	}
	// The rim of what was lost gets its times from the nodes that kept theirs. It
	// is found first, or each new time would make its neighbours part of the rim.
	for _, n := range slices.DeleteFunc(f.invalid, flow.stranded) {
		way := flow.bestWay(n, 0xff)
		flow.offer(n, way.time, way.upwind)
	}
	flow.pushSeeds()
	flow.spread(grid.None, math.MaxInt)
	f.findHeadings(flow.touched.Join(sampled))
}

func (f *Field) invalidate(n grid.Node) {
	f.flow.times[n], f.flow.upwind[n] = never, 0
	f.flow.touch(f.flow.XY(n))
	f.invalid = append(f.invalid, n)
}

// invalidateDownstream forgets every time that was made from a lost one. It gives up
// when so many are lost that starting over is quicker.
func (f *Field) invalidateDownstream() bool {
	flow := &f.flow
	for i := 0; i < len(f.invalid); i++ {
		if len(f.invalid) > len(flow.times)/3 {
			return false
		}
		for d, offset := range flow.Offsets {
			if n := f.invalid[i] - offset; uint(n) < uint(len(flow.upwind)) && flow.upwind[n]>>d&1 != 0 && flow.times[n] < never {
				f.invalidate(n)
			}
		}
	}
	return true
}

// stranded reports that no neighbour of a node has a time.
func (w *wave) stranded(n grid.Node) bool {
	for steps := w.Steps(n); steps != 0; steps &= steps - 1 {
		if w.times[n+w.Offsets[bits.TrailingZeros8(steps)&7]] < never {
			return false
		}
	}
	return true
}
