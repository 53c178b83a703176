package collider

import (
	"iter"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/paged"
)

// Changes returns rectangles outside which the ground and its costs are as they
// were in another space. It is false if the two differ in bounds, floor or
// mover, or come from different worlds. Links are not looked at.
func (s *Space) Changes(since *Space) (areas []geom.Rect, ok bool) {
	if since == nil || since.snapshot == nil || since.snapshot.basis != s.snapshot.basis || since.ground.mover.compare(s.ground.mover) != 0 {
		return nil, false
	}
	c := cover{frame: s.frame, mesh: s.ground.mesh}
	c.addGround(s.ground, since.ground, func(now, before *item) bool { return now.terrain() == before.terrain() })
	for _, box := range c.boxes {
		areas = append(areas, s.frame.RectOut(box.Rect().Grow(2*blur)))
	}
	return areas, true
}

// differences yields, slot by slot, the items of a role that two versions don't share. One may be nil.
func (c *contents) differences(since *contents, role role) iter.Seq2[*item, *item] {
	return paged.Differences(&c.tables[role].items, &since.tables[role].items)
}

// changedGround covers each curve of the outline that only one of two grounds has.
func (g *ground) changedGround(since *ground) []lattice.Box {
	c := cover{frame: g.frame, mesh: since.mesh}
	c.addGround(g, since, g.barsAlike)
	return c.boxes
}

// changedBanks is changedGround for the outline of the banks.
func (g *ground) changedBanks(since *ground) []lattice.Box {
	c := cover{frame: g.frame, mesh: since.banks}
	c.addItems(g, since, regionRole, g.barsAlike)
	return c.boxes
}

func (g *ground) barsAlike(now, before *item) bool {
	return g.mover.bars(now.kind()) == g.mover.bars(before.kind())
}

// A cover is boxes that hold curves and all within them, fitted to the faces of a mesh.
type cover struct {
	frame *lattice.Frame
	mesh  *mesh.Mesh
	boxes []lattice.Box
	pen
}

// addGround covers what differs between two grounds. Of a region that kept its
// curves, alike tells whether it counts as unchanged.
func (c *cover) addGround(g, since *ground, alike func(now, before *item) bool) {
	c.addItems(g, since, colliderRole, func(_, _ *item) bool { return true })
	c.addItems(g, since, regionRole, alike)
	if g.banks != nil {
		changedBankWalls(g.banks, since.banks, func(wall geom.Segment) {
			// A neighbour may turn the band's corner into any arc that fits a slightly wider one.
			c.add([]contour.Stroke{{Ring: []contour.Vertex{{At: wall.A}, {At: wall.B}}}}, contour.Reach(g.growth(), bankSkin), 0)
		})
	}
}

func (c *cover) addItems(g, since *ground, role role, alike func(now, before *item) bool) {
	for now, before := range g.differences(&since.contents, role) {
		// Where only the shape changed, so did the ground only between the old outline and the new.
		reshaped := g.mover.heeds(now) && g.mover.heeds(before) && now.id == before.id && now.skin() == before.skin() && alike(now, before)
		if reshaped && now.region.Shape.equal(before.region.Shape) {
			continue
		}
		if reshaped && !c.mesh.IsSmall(lattice.Around(c.frame.RectIn(now.bounds))) {
			c.addEdges(difference(c.edgesOf(now.figure.Strokes, g.growthOf(now), now.skin()), c.edgesOf(before.figure.Strokes, g.growthOf(now), now.skin())))
			continue
		}
		for _, it := range [2]*item{now, before} {
			if g.mover.heeds(it) {
				c.add(it.figure.Strokes, g.growthOf(it), it.skin())
			}
		}
	}
}

// difference returns closed curves that wind as one set of them does less another.
func difference(now, before []geom.Segment) (edges []geom.Segment) {
	surplus := make(map[geom.Segment]int, len(now))
	for _, edge := range now {
		surplus[edge]++
	}
	for _, edge := range before {
		if surplus[edge]--; surplus[edge] < 0 {
			edges = append(edges, geom.Segment{A: edge.B, B: edge.A})
		}
	}
	for _, edge := range now {
		if surplus[edge]--; surplus[edge] >= 0 {
			edges = append(edges, edge)
		}
	}
	return edges
}

func (c *cover) add(strokes []contour.Stroke, growth, skin float64) {
	c.addEdges(c.edgesOf(strokes, growth, skin))
}

func (c *cover) edgesOf(strokes []contour.Stroke, growth, skin float64) (edges []geom.Segment) {
	for i := range strokes {
		curve := c.draw(c.frame, &strokes[i], growth, skin)
		edges = slices.Grow(edges, len(curve))
		for k, v := range curve {
			edges = append(edges, geom.Segment{A: v.At, B: curve[(k+1)%len(curve)].At})
		}
	}
	return edges
}

func (c *cover) addEdges(edges []geom.Segment) {
	first := len(c.boxes)
	c.boxes = c.mesh.AppendCover(c.boxes, edges)
	for i := first; i < len(c.boxes); i++ {
		c.boxes[i] = c.boxes[i].Grow(lattice.Skin)
	}
}
