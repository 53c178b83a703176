package collider

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/contour"
)

// depthOf counts the regions stacked under one along a shared border.
func (w *World) depthOf(region *item) (depth int32) {
	if region.id.role != regionRole {
		return 0
	}
	w.regionsAbout(region, func(under *item) bool {
		if under.id.serial < region.id.serial && under.depth >= depth && region.mayShareBorder(under) {
			depth = under.depth + 1
		}
		return depth < maxDepth
	})
	return min(depth, maxDepth)
}

// restack mends the depths of the regions over some that came or went, so that
// no depth depends on the order of the edits.
func (w *World) restack(changed ...*item) {
	var pending []*item
	addThoseOver := func(under *item) {
		w.regionsAbout(under, func(over *item) bool {
			if over.id.serial > under.id.serial && over.mayShareBorder(under) {
				if i, listed := slices.BinarySearchFunc(pending, over, byAge); !listed {
					pending = slices.Insert(pending, i, over)
				}
			}
			return true
		})
	}
	for _, it := range changed {
		if it.id.role == regionRole {
			addThoseOver(it)
		}
	}
	for len(pending) > 0 {
		it := pending[0]
		if pending = pending[1:]; w.depthOf(it) != it.depth {
			w.takeOut(it)
			w.putIn(&item{id: it.id, region: it.region, digest: it.digest, bounds: it.bounds, figure: it.figure, thin: it.thin})
			addThoseOver(it)
		}
	}
}

func (w *World) regionsAbout(it *item, visit func(*item) bool) {
	w.trees[regionRole].search(it.bounds.Grow(w.tolerance()), visit)
}

func (it *item) mayShareBorder(other *item) bool {
	return slices.ContainsFunc(it.figure.Strokes, func(s contour.Stroke) bool { return slices.ContainsFunc(other.figure.Strokes, s.MayRunAlong) })
}
