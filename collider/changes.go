package collider

import (
	"iter"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/work"
)

// Changes returns rectangles outside which the ground and its costs are as they were in
// another space: what a planner of your own must look at again. It is false if the two differ
// in bounds or mover, or if only one has a floor. Links are not looked at.
func (s *Space) Changes(since *Space) (areas []geom.Rect, ok bool) {
	g := s.ground
	if since == nil || !g.isAkin(since.ground) || since.ground.mover.compare(g.mover) != 0 {
		return nil, false
	}
	changes := g.changesSince(since.ground, freeStage, func(now, before *item) bool { return now.terrain() == before.terrain() })
	for _, box := range g.cover(nil, changes, since.ground, freeStage) {
		areas = append(areas, s.frame.RectOut(box.Rect().Grow(2*blur)))
	}
	return areas, true
}

// differences yields, slot by slot, the items of a role that two versions don't share. One may be nil.
func (c *contents) differences(since *contents, role role) iter.Seq2[*item, *item] {
	return paged.Differences(&c.tables[role].items, &since.tables[role].items)
}

// A change is an item that a mover heeds in one version, and not alike in the other. One side may be nil.
type change struct {
	now, before *item
	// reshaped is set if only the shape changed, and so the ground only between the old outline and the new.
	reshaped bool
}

// stageRoles lists the items that a stage's outline depends on.
var stageRoles = [stages][]role{{floorRole, deckRole}, {regionRole, deckRole}, {floorRole, colliderRole, regionRole, deckRole}}

// changesSince compares items by value, so it serves between worlds that were loaded apart.
// Of two regions with one label, alike tells whether their terrains count as the same.
func (g *ground) changesSince(earlier *ground, s stage, alike func(now, before *item) bool) (changes []change) {
	for _, role := range stageRoles[s] {
		for now, before := range g.differences(&earlier.contents, role) {
			c := change{now: g.heeded(now), before: g.heeded(before)}
			if c.now != nil && c.before != nil {
				c.reshaped = now.id == before.id && now.stacking == before.stacking && now.sheet == before.sheet && now.label == before.label &&
					(role != regionRole || alike(now, before)) && (role != deckRole || slices.Equal(now.deck.Seams, before.deck.Seams))
			}
			if c.now != c.before && !(c.reshaped && now.region.Shape.equal(before.region.Shape)) {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

func (g *ground) heeded(it *item) *item {
	if g.mover.heeds(it) {
		return it
	}
	return nil
}

func (g *ground) barsAlike(now, before *item) bool {
	return g.mover.bars(now.kind()) == g.mover.bars(before.kind())
}

// isVast reports whether so much has come that a build is quicker. What has gone, the mesh judges by its faces.
func (g *ground) isVast(changes []change) bool {
	const few = 256
	weight := 0
	for _, c := range changes {
		if c.now != nil && !c.reshaped {
			weight += c.now.weight()
		}
	}
	return weight > few+g.weight/6
}

// cover returns boxes that hold each curve of a stage's outline that only one of two
// grounds has, and all within it. They are fitted to the faces of the earlier mesh.
func (g *ground) cover(meter *work.Meter, changes []change, earlier *ground, s stage) []lattice.Box {
	c := cover{ground: g, stage: s, mesh: earlier.meshes[s], meter: meter}
	for _, change := range changes {
		c.addChange(change)
	}
	for shore := range freeStage {
		if s != freeStage || !g.needs(shore) && !earlier.needs(shore) {
			continue
		}
		for _, wall := range g.meshOf(shore).ChangedWalls(earlier.meshOf(shore)) {
			// A neighbour may turn the wall's corner into any arc that fits a slightly wider one.
			stroke := contour.Stroke{Ring: []contour.Vertex{{At: wall[0].Vec()}, {At: wall[1].Vec()}}}
			c.addEdges(c.edgesOf([]contour.Stroke{stroke}, contour.Reach(g.growth(), shoreSkin(shore)), 0), lattice.Skin)
		}
	}
	if s == freeStage {
		c.addJoints(earlier)
	}
	return c.boxes
}

// addJoints covers all that a seam draws, in either version, if anything near it has changed.
func (c *cover) addJoints(earlier *ground) {
	if c.tables[deckRole].count+earlier.tables[deckRole].count == 0 {
		return
	}
	near, reach := make([]geom.Rect, len(c.boxes)), c.jointReach()
	for i, box := range c.boxes {
		near[i] = box.Rect()
	}
	joints := c.joints(near, reach)
	for _, j := range earlier.joints(near, reach) {
		if !slices.Contains(joints, j) {
			joints = append(joints, j)
		}
	}
	for _, j := range joints {
		c.addEdges(c.edgesOf([]contour.Stroke{{Ring: j.rect(nil, -reach, reach, reach)}}, 0, 0), lattice.Skin)
	}
}

type cover struct {
	*ground
	stage stage
	mesh  *mesh.Mesh
	meter *work.Meter
	boxes []lattice.Box
	pen
}

func (c *cover) addChange(change change) {
	now, before := change.now, change.before
	// The curves of a tile, a deep item or a deck depend on more than their own edges.
	if change.reshaped && now.isPlain() && before.isPlain() && !c.mesh.IsSmall(lattice.Around(c.frame.RectIn(now.bounds))) {
		c.addEdges(difference(c.curvesOf(now), c.curvesOf(before)), now.margin())
		return
	}
	for _, it := range [2]*item{now, before} {
		if it != nil {
			c.addEdges(c.curvesOf(it), it.margin())
		}
	}
}

func (it *item) isPlain() bool { return !it.isTile() && !it.isDeep() && it.deck == nil }

// margin bounds how far beyond its own curves an item changes an outline: by rounding, by
// the erasers of a deep stack or the rim of a deck's banks, and by the given corners of a shore.
func (it *item) margin() int32 {
	if it.isDeep() || it.deck != nil {
		return 2 * blur
	}
	if it.id.role == colliderRole {
		return lattice.Skin
	}
	return lattice.Tolerance
}

func (c *cover) curvesOf(it *item) []geom.Segment {
	if it.deck != nil && c.stage == bankStage {
		return c.edgesOf([]contour.Stroke{{Ring: appendCorners(nil, c.frame.RectIn(it.bounds))}}, 0, 0)
	}
	return c.edgesOf(it.figure.Strokes, c.growthOf(it), it.skin())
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

func (c *cover) edgesOf(strokes []contour.Stroke, growth, skin float64) (edges []geom.Segment) {
	for i := range strokes {
		curve := c.draw(c.frame, &strokes[i], growth, skin)
		c.meter.Spend(len(curve) / 2)
		edges = slices.Grow(edges, len(curve))
		for k, v := range curve {
			edges = append(edges, geom.Segment{A: v.At, B: curve[(k+1)%len(curve)].At})
		}
	}
	return edges
}

func (c *cover) addEdges(edges []geom.Segment, margin int32) {
	first := len(c.boxes)
	c.boxes = c.mesh.AppendCover(c.boxes, edges)
	for i := first; i < len(c.boxes); i++ {
		c.meter.Spend(4)
		c.boxes[i] = c.boxes[i].Grow(margin)
	}
}
