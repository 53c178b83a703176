package collider

import (
	"slices"
	"sync/atomic"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A quad is a node of a tree that files items by their centres. Nodes never
// change, so snapshots share all but the branches that an edit copied. The tree's
// shape, and so the order of a search, depends on the items and not on their history.
type quad struct {
	// bounds holds all the items below.
	bounds geom.Rect
	count  int
	// items is sorted by slot. A node has either items or kids.
	items  []*item
	kids   *[4]*quad
	summed atomic.Pointer[[]site.Terrain]
}

const (
	quadItems = 12
	quadDepth = 24
)

// quarter returns which quarter of a cell files an item, and that quarter.
func quarter(cell geom.Rect, it *item) (int, geom.Rect) {
	index, middle, p := 0, cell.Center(), it.bounds.Center()
	if p.X < middle.X {
		cell.Max.X = middle.X
	} else {
		cell.Min.X, index = middle.X, 1
	}
	if p.Y < middle.Y {
		cell.Max.Y = middle.Y
	} else {
		cell.Min.Y, index = middle.Y, index+2
	}
	return index, cell
}

// newQuad makes a tree of items that are sorted by slot. It may keep the list.
func newQuad(items []*item, cell geom.Rect, depth int) *quad {
	if len(items) == 0 {
		return nil
	}
	if len(items) <= quadItems || depth == quadDepth {
		leaf := &quad{bounds: items[0].bounds, count: len(items), items: slices.Clip(items)}
		for _, it := range items[1:] {
			leaf.bounds = leaf.bounds.Union(it.bounds)
		}
		return leaf
	}
	var (
		groups [4][]*item
		cells  [4]geom.Rect
		kids   [4]*quad
	)
	for _, it := range items {
		index, inner := quarter(cell, it)
		groups[index], cells[index] = append(groups[index], it), inner
	}
	for i := range kids {
		kids[i] = newQuad(groups[i], cells[i], depth+1)
	}
	return newBranch(kids)
}

func newBranch(kids [4]*quad) *quad {
	q := &quad{kids: &kids}
	for _, kid := range kids {
		if kid == nil {
			continue
		}
		if q.count == 0 {
			q.bounds = kid.bounds
		}
		q.bounds, q.count = q.bounds.Union(kid.bounds), q.count+kid.count
	}
	return q
}

func (q *quad) with(it *item, cell geom.Rect, depth int) *quad {
	if q == nil {
		return newQuad([]*item{it}, cell, depth)
	}
	if q.kids == nil {
		i, _ := slices.BinarySearchFunc(q.items, it, bySlot)
		return newQuad(slices.Concat(q.items[:i], []*item{it}, q.items[i:]), cell, depth)
	}
	kids := *q.kids
	index, inner := quarter(cell, it)
	kids[index] = kids[index].with(it, inner, depth+1)
	return newBranch(kids)
}

func (q *quad) without(it *item, cell geom.Rect, depth int) *quad {
	if q.kids == nil || q.count == quadItems+1 {
		rest := make([]*item, 0, q.count-1)
		q.search(q.bounds, func(other *item) bool {
			if other != it {
				rest = append(rest, other)
			}
			return true
		})
		slices.SortFunc(rest, bySlot)
		return newQuad(rest, cell, depth)
	}
	kids := *q.kids
	index, inner := quarter(cell, it)
	kids[index] = kids[index].without(it, inner, depth+1)
	return newBranch(kids)
}

// appendCover appends the bounds of a node's items, or else of its kids.
func (q *quad) appendCover(dst []geom.Rect) []geom.Rect {
	if q == nil {
		return dst
	}
	for _, it := range q.items {
		dst = append(dst, it.bounds)
	}
	if q.kids != nil {
		for _, kid := range q.kids {
			if kid != nil {
				dst = append(dst, kid.bounds)
			}
		}
	}
	return dst
}

// search visits the items whose bounds touch r, until visit returns false.
func (q *quad) search(r geom.Rect, visit func(*item) bool) bool {
	if q == nil || !q.bounds.Intersects(r) {
		return true
	}
	for _, it := range q.items {
		if it.bounds.Intersects(r) && !visit(it) {
			return false
		}
	}
	if q.kids != nil {
		for _, kid := range q.kids {
			if !kid.search(r, visit) {
				return false
			}
		}
	}
	return true
}

// each visits the items whose bounds are wanted. What holds a wanted rectangle must be wanted too.
func (q *quad) each(wanted func(geom.Rect) bool, visit func(*item)) {
	if q == nil || !wanted(q.bounds) {
		return
	}
	for _, it := range q.items {
		if wanted(it.bounds) {
			visit(it)
		}
	}
	for i := 0; q.kids != nil && i < len(q.kids); i++ {
		q.kids[i].each(wanted, visit)
	}
}
