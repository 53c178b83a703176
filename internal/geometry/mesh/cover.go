package mesh

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// Sizes in cells of the index, each of which holds about one face.
const (
	// plainCells is the most for which one box is as good as a closer fit.
	plainCells = 128
	// grainCells is the most in one box of a closer fit.
	grainCells = 12
)

// IsSmall reports whether so few faces lie in a box that a closer fit would save nothing.
func (m *Mesh) IsSmall(box lattice.Box) bool { return m.index.spansAtMost(box, plainCells) }

// AppendCover appends boxes that hold the edges of some closed curves and all that
// they wind round, and few faces besides: a long slanted wall gets a chain of them.
func (m *Mesh) AppendCover(dst []lattice.Box, edges []geom.Segment) []lattice.Box {
	if len(edges) == 0 {
		return dst
	}
	all := lattice.Around(geom.BoundsOf(edges[0].A))
	for _, edge := range edges {
		all = all.Union(lattice.BoxOf(lattice.Round(edge.A), lattice.Round(edge.B)).Grow(1))
	}
	if m.IsSmall(all) {
		return append(dst, all)
	}
	c := coverer{&m.index, edges, bvh.OfSegments(edges), dst}
	c.cover(all)
	return c.boxes
}

type coverer struct {
	index *node
	edges []geom.Segment
	tree  bvh.Tree
	boxes []lattice.Box
}

func (c *coverer) cover(box lattice.Box) {
	// Rounding moves an edge by less than one step.
	near := box.Grow(1)
	uncrossed := c.tree.Search(near.Grow(1).Rect().Intersects, func(i int) bool {
		return !near.Meets(lattice.Round(c.edges[i].A), lattice.Round(c.edges[i].B))
	})
	if uncrossed && c.winding(box.Min.Vec()) == 0 {
		return
	}
	if uncrossed || c.index.spansAtMost(box, grainCells) {
		c.boxes = append(c.boxes, box)
		return
	}
	one, other := box, box
	if size := box.Max.Sub(box.Min); size.X > size.Y {
		one.Max.X = box.Min.X + size.X/2
		other.Min.X = one.Max.X + 1
	} else {
		one.Max.Y = box.Min.Y + size.Y/2
		other.Min.Y = one.Max.Y + 1
	}
	c.cover(one)
	c.cover(other)
}

func (c *coverer) winding(p geom.Vec) (winding int) {
	c.tree.Search(geom.R(p.X, p.Y, lattice.Limit, p.Y).Intersects, func(i int) bool {
		winding += lattice.Winds(c.edges[i].A.Sub(p), c.edges[i].B.Sub(p))
		return true
	})
	return winding
}

// appendAlong appends boxes that hold a line and a skin about it, and few faces besides.
func (m *Mesh) appendAlong(dst []geom.Rect, line geom.Segment) []geom.Rect {
	box := lattice.Around(geom.BoundsOf(line.A, line.B))
	size := box.Max.Sub(box.Min)
	if min(size.X, size.Y) <= 2*lattice.Skin || m.index.spansAtMost(box, 2*grainCells) {
		return append(dst, box.Grow(lattice.Skin).Rect())
	}
	middle := line.A.Lerp(line.B, 0.5)
	return m.appendAlong(m.appendAlong(dst, geom.Segment{A: line.A, B: middle}), geom.Segment{A: middle, B: line.B})
}
