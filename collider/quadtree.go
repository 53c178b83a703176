package collider

import (
	"slices"

	"github.com/gridless/gridless/geom"
)

// A quad is a node of a tree that files items by their centres. Nodes never
// change, so snapshots share all but the branches that an edit copied.
type quad struct {
	// bounds holds all the items below.
	bounds geom.Rect
	items  []*item
	kids   *[4]*quad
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

func (q *quad) with(it *item, cell geom.Rect, depth int) *quad {
	if q == nil {
		return &quad{bounds: it.bounds, items: []*item{it}}
	}
	grown := &quad{bounds: q.bounds.Union(it.bounds)}
	adding := []*item{it}
	if grown.kids = new([4]*quad); q.kids != nil {
		*grown.kids = *q.kids
	} else if adding = slices.Concat(q.items, adding); len(adding) <= quadItems || depth == quadDepth {
		grown.items, grown.kids = adding, nil
		return grown
	}
	for _, it := range adding {
		index, inner := quarter(cell, it)
		grown.kids[index] = grown.kids[index].with(it, inner, depth+1)
	}
	return grown
}

func (q *quad) without(it *item, cell geom.Rect) *quad {
	var rest *quad
	cover := func(bounds geom.Rect) {
		if rest == nil {
			rest = &quad{bounds: bounds}
		}
		rest.bounds = rest.bounds.Union(bounds)
	}
	if q.kids == nil {
		for _, other := range q.items {
			if other != it {
				cover(other.bounds)
				rest.items = append(rest.items, other)
			}
		}
		return rest
	}
	kids := *q.kids
	index, inner := quarter(cell, it)
	kids[index] = kids[index].without(it, inner)
	for _, kid := range kids {
		if kid != nil {
			cover(kid.bounds)
			rest.kids = &kids
		}
	}
	return rest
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
