// Package bvh is a bounding volume hierarchy over a list of rectangles that never changes.
package bvh

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
)

const fanout = 8

// A Tree is quick to search if neighbours in its list lie near each other. The zero Tree is empty.
type Tree struct {
	Leaves []geom.Rect
	// above holds the levels over the leaves: each rectangle bounds fanout of the level below.
	above [][]geom.Rect
}

// New makes a tree of the leaves, which it keeps, in their order.
func New(leaves []geom.Rect) Tree {
	t := Tree{Leaves: leaves}
	for level := leaves; len(level) > fanout; {
		next := make([]geom.Rect, 0, len(level)/fanout+1)
		for group := range slices.Chunk(level, fanout) {
			next = append(next, union(group))
		}
		t.above, level = append(t.above, next), next
	}
	return t
}

// OfSegments makes a tree of the bounds of segments, in their order.
func OfSegments(segments []geom.Segment) Tree {
	leaves := make([]geom.Rect, len(segments))
	for i, s := range segments {
		leaves[i] = geom.R(s.A.X, s.A.Y, s.B.X, s.B.Y)
	}
	return New(leaves)
}

// Sorted is [New] for leaves in no useful order. It reorders them, as a k-d tree would.
func Sorted(leaves []geom.Rect) Tree {
	arrange(leaves)
	return New(leaves)
}

func arrange(leaves []geom.Rect) {
	if len(leaves) <= fanout {
		return
	}
	size := union(leaves).Size()
	slices.SortStableFunc(leaves, func(a, b geom.Rect) int {
		if size.X > size.Y {
			return cmp.Compare(a.Min.X+a.Max.X, b.Min.X+b.Max.X)
		}
		return cmp.Compare(a.Min.Y+a.Max.Y, b.Min.Y+b.Max.Y)
	})
	// Parting at a power of two keeps each node's leaves on one side.
	half := fanout
	for 2*half < len(leaves) {
		half *= 2
	}
	arrange(leaves[:half])
	arrange(leaves[half:])
}

func union(rects []geom.Rect) geom.Rect {
	all := rects[0]
	for _, r := range rects[1:] {
		all = all.Union(r)
	}
	return all
}

func (t *Tree) level(height int) []geom.Rect {
	if height == 0 {
		return t.Leaves
	}
	return t.above[height-1]
}

// Bounds returns the least rectangle that holds the leaves. There must be one.
func (t *Tree) Bounds() geom.Rect { return union(t.level(len(t.above))) }

// Search visits in order the leaves that are wanted, until visit returns false, and
// reports whether it never did. What holds a wanted rectangle must be wanted too.
func (t *Tree) Search(wanted func(geom.Rect) bool, visit func(leaf int) bool) bool {
	return t.search(len(t.above), 0, wanted, visit)
}

func (t *Tree) search(height, first int, wanted func(geom.Rect) bool, visit func(leaf int) bool) bool {
	level := t.level(height)
	for i := first; i < min(first+fanout, len(level)); i++ {
		if wanted(level[i]) && (height == 0 && !visit(i) || height > 0 && !t.search(height-1, i*fanout, wanted, visit)) {
			return false
		}
	}
	return true
}

// Intersects reports whether r touches any leaf.
func (t *Tree) Intersects(r geom.Rect) bool { return t.intersects(len(t.above), 0, &r) }

func (t *Tree) intersects(height, first int, r *geom.Rect) bool {
	level := t.level(height)
	for i := first; i < min(first+fanout, len(level)); i++ {
		if r.Intersects(level[i]) && (height == 0 || t.intersects(height-1, i*fanout, r)) {
			return true
		}
	}
	return false
}

// Partition visits all leaves in order: each wanted one alone, and the others in
// ranges that one unwanted rectangle holds.
func (t *Tree) Partition(wanted func(geom.Rect) bool, visit func(first, end int, wanted bool)) {
	t.partition(len(t.above), 0, wanted, visit)
}

func (t *Tree) partition(height, first int, wanted func(geom.Rect) bool, visit func(first, end int, wanted bool)) {
	level, leaves := t.level(height), 1
	for range height {
		leaves *= fanout
	}
	for i := first; i < min(first+fanout, len(level)); i++ {
		if want := wanted(level[i]); want && height > 0 {
			t.partition(height-1, i*fanout, wanted, visit)
		} else {
			visit(i*leaves, min((i+1)*leaves, len(t.Leaves)), want)
		}
	}
}
