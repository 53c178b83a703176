package collider

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// At a seam a body keeps its radius from what is solid on either side, each on its own sheet:
//
//	 deck          seam          ground
//	──────────┬─────●─────┐
//	  crate   │front│front│  crate
//	          │     │     │
//	──────────┴─────●─────┘
//
// So within a radius of the seam, in its fronts, a sheet's own solids don't count. In their place
// come those of the apron: the two sides put together, and only then grown. Behind the seam, each
// sheet is solid for a radius. The seam's ends are posts on both.

// A joint is a seam between two sheets that are there, with one to its left and one to its right.
type joint struct {
	geom.Segment
	sheets [2]int32
}

// leastGap is how far from its line a seam ignores what is solid: a shore's longest mitre, and rounding.
const leastGap = 4*lattice.Skin + 4

// frontDepth returns how far a seam's fronts reach, given its gap.
func (g *ground) frontDepth(gap float64) float64 {
	return contour.Reach(g.growth(), shoreSkin(bankStage)) + gap + lattice.Skin
}

// jointReach bounds how far from a seam its curves lie, and the shapes that they depend on.
func (g *ground) jointReach() float64 {
	return float64(3*g.frontDepth(leastGap+seamSlack(g.frame))) + blur
}

// joints returns those that come within a reach of some rectangles.
func (g *ground) joints(near []geom.Rect, reach float64) (joints []joint) {
	if g.tables[deckRole].count == 0 {
		return nil
	}
	var decks []*item
	for _, r := range near {
		g.trees[deckRole].search(g.frame.RectOut(r.Grow(float64(1.5*reach)+seamSlack(g.frame))), func(it *item) bool {
			decks = append(decks, it)
			return true
		})
	}
	slices.SortFunc(decks, bySlot)
	for _, it := range slices.Compact(decks) {
		for i, line := range it.deck.seams {
			j := joint{line, [2]int32{it.sheet, g.sheetOf(it.deck.Seams[i].Onto)}}
			bounds := contour.Bounds(j.rect(nil, -reach, reach, reach))
			if j.sheets[1] != noSheet && !g.isNamedTwice(j) && slices.ContainsFunc(near, bounds.Intersects) {
				joints = append(joints, j)
			}
		}
	}
	return joints
}

// isNamedTwice reports whether the deck beyond has the same joint, and its version counts.
func (g *ground) isNamedTwice(j joint) bool {
	if j.sheets[1] == 0 || j.sheets[1] > j.sheets[0] {
		return false
	}
	other := g.tables[deckRole].items.Get(j.sheets[1] - 1).deck
	for i, line := range other.seams {
		if g.sheetOf(other.Seams[i].Onto) == j.sheets[0] && isReverse(g.frame, line, j.Segment) {
			return true
		}
	}
	return false
}

// rect appends the rectangle between two distances to the left of the seam, longer by so much at each end.
func (j joint) rect(dst []contour.Vertex, from, to, longer float64) []contour.Vertex {
	ahead := j.B.Sub(j.A).Unit()
	a, b := j.A.Sub(ahead.Scale(longer)), j.B.Add(ahead.Scale(longer))
	near, far := ahead.Perp().Scale(min(from, to)), ahead.Perp().Scale(max(from, to))
	return append(dst, contour.Vertex{At: a.Add(near)}, contour.Vertex{At: b.Add(near)}, contour.Vertex{At: b.Add(far)}, contour.Vertex{At: a.Add(far)})
}

// across returns how far a point lies to the left of the seam.
func (j joint) across(p geom.Vec) float64 { return j.B.Sub(j.A).Unit().Cross(p.Sub(j.A)) }

// toward is the sign of across on the side of a joint's first sheet, and of its second.
var toward = [2]float64{1, -1}

// gapOf returns how far from its line a seam ignores what is solid. Floors that were meant to end on it may miss it a little.
func (g *ground) gapOf(j joint) float64 {
	floors, slack, off := g.meshes[floorStage], seamSlack(g.frame), 0.0
	floors.WallsIn(lattice.Around(geom.BoundsOf(j.A, j.B).Grow(slack)), func(wall int32) {
		if s, found := stretchAlong(j.Segment, floors.Segment(wall), slack); found && slices.Contains(j.sheets[:], floors.Sheet(floors.FaceOf(wall))) {
			off = max(off, s.off)
		}
	})
	return math.Ceil(off) + leastGap
}

func (d *drawing) addRect(j joint, from, to, longer float64, l layer) {
	d.curve = contour.Clip(j.rect(d.curve[:0], from, to, longer), d.frame.Guard, &d.spare)
	d.add(d.curve, d.number(l), false)
}

// addLine draws a wall of no width, or a post.
func (d *drawing) addLine(l layer, points ...geom.Vec) {
	stroke := contour.Stroke{Thin: true}
	for _, p := range points {
		stroke.Ring = append(stroke.Ring, contour.Vertex{At: p})
	}
	d.addStroke(&stroke, d.margin, lattice.Skin, d.number(l))
}

// addJoints draws the seams near the window: as walls, for a mover that keeps off decks.
func (d *drawing) addJoints() error {
	for i, j := range d.joints(d.parts(), d.jointReach()) {
		if d.mover.isGrounded() {
			if j.sheets[1] == 0 {
				d.addLine(layer{role: wallLayer}, j.A, j.B)
			}
			continue
		}
		gap := d.gapOf(j)
		for side, sheet := range j.sheets {
			wall := layer{role: wallLayer, sheet: sheet}
			d.addRect(j, 0, toward[side]*d.frontDepth(gap), 0, layer{role: frontLayer, sheet: sheet, joint: int32(i)})
			d.addRect(j, 0, -toward[side]*(d.margin+lattice.Skin), 0, wall)
			d.addLine(wall, j.A)
			d.addLine(wall, j.B)
			d.addSeamErasers(j, side)
		}
		strokes, err := d.apron(j, gap)
		if err != nil {
			return err
		}
		for k := range strokes {
			d.addStroke(&strokes[k], d.margin, 0, d.number(layer{role: apronLayer, joint: int32(i)}))
		}
	}
	return nil
}

// An apron is what is solid about a seam to one who stands in it, before any radius.
type apron struct {
	*drawing
	// joints starts with the apron's own. The others are seen through it, or beside it.
	joints []joint
}

// apron returns the outline of a seam's. It depends on no window.
func (d *drawing) apron(j joint, gap float64) ([]contour.Stroke, error) {
	reach := 2 * d.frontDepth(gap)
	bounds := []geom.Rect{contour.Bounds(j.rect(nil, -reach, reach, reach)).Grow(lattice.Skin)}
	a := apron{d.newDrawing(d.meter, freeStage, &bvh.Tree{Leaves: bounds}, 0), []joint{j}}
	a.addSolids()
	a.addRect(j, -reach, reach, reach, layer{role: apronLayer})
	a.addRect(j, -reach, 0, reach, layer{role: frontLayer, sheet: j.sheets[1]})
	a.addRect(j, -gap, gap, reach, layer{role: gapLayer})
	a.addDoors(gap)
	for _, other := range d.joints(bounds, reach) {
		if other != j {
			a.addOther(other, gap)
		}
	}
	m, err := a.rings.Overlay(overlay.Options{Label: a.label, Meter: d.meter})
	if err != nil {
		return nil, err
	}
	strokes := a.rings.Strokes(m)
	if d.margin < 2*gap {
		strokes = a.appendPlugs(strokes, gap)
	}
	return strokes, nil
}

// addDoors draws the walls of no width that lie in the gap. On the very line, they are on both sides.
func (a *apron) addDoors(gap float64) {
	j := a.joints[0]
	for _, it := range a.items(colliderRole, 0) {
		if !it.thin || !slices.Contains(j.sheets[:], it.sheet) {
			continue
		}
		for _, stroke := range it.figure.Strokes {
			for i, v := range stroke.Ring {
				next := stroke.Ring[(i+1)%len(stroke.Ring)].At
				if _, along := stretchAlong(j.Segment, geom.Segment{A: v.At, B: next}, gap); along && stroke.Thin {
					a.addLine(layer{role: wallLayer, sheet: it.sheet}, v.At, next)
				}
			}
		}
	}
}

// addOther draws another seam. From its front it shows the sheet beyond, and from behind it is a wall.
func (a *apron) addOther(other joint, gap float64) {
	own, number, otherGap := a.joints[0], int32(len(a.joints)), a.gapOf(other)
	a.joints = append(a.joints, other)
	for side, sheet := range other.sheets {
		ahead := [2]float64{toward[side] * other.across(own.A), toward[side] * other.across(own.B)}
		wall := layer{role: wallLayer, sheet: sheet}
		a.addLine(wall, other.A)
		a.addLine(wall, other.B)
		switch {
		case max(ahead[0], ahead[1]) > gap+otherGap:
			a.addRect(other, 0, -toward[side]*2*a.frontDepth(gap), 0, layer{role: frontLayer, sheet: other.sheets[1-side], joint: number})
			a.addRect(other, -otherGap, otherGap, 0, layer{role: gapLayer, sheet: sheet, joint: number})
		case min(ahead[0], ahead[1]) < -gap-otherGap:
			a.addLine(wall, other.A, other.B)
		}
	}
}

// label is 1 where the sheet that is seen from the seam is solid, and else 0.
func (a *apron) label(windings []overlay.Winding) int32 {
	own := a.joints[0].sheets
	if !a.covers(windings, layer{role: apronLayer}) {
		return 0
	}
	isSolid := func(solid bool) int32 {
		if solid {
			return 1
		}
		return 0
	}
	isWall := func(sheet int32) bool { return a.covers(windings, layer{role: wallLayer, sheet: sheet}) }
	if a.covers(windings, layer{role: gapLayer}) {
		return isSolid(isWall(own[0]) || isWall(own[1]))
	}
	sheet := own[0]
	if a.covers(windings, layer{role: frontLayer, sheet: own[1]}) {
		sheet = own[1]
	}
	// Each turn goes through one more seam, and a place lies behind only a few.
	for range a.joints {
		before := sheet
		for i, other := range a.joints[1:] {
			side := slices.Index(other.sheets[:], sheet)
			if side < 0 {
				continue
			}
			if a.covers(windings, layer{role: gapLayer, sheet: sheet, joint: int32(i + 1)}) {
				return isSolid(isWall(sheet))
			}
			if a.covers(windings, layer{role: frontLayer, sheet: other.sheets[1-side], joint: int32(i + 1)}) {
				sheet = other.sheets[1-side]
			}
		}
		if sheet == before {
			break
		}
	}
	return isSolid(isWall(sheet) || a.isSolid(sheet, windings))
}

// appendPlugs carries each solid that ends at the gap on across the seam's line, or a body of no size could slip along it.
func (a *apron) appendPlugs(strokes []contour.Stroke, gap float64) []contour.Stroke {
	j := a.joints[0]
	left := j.B.Sub(j.A).Unit().Perp()
	for _, stroke := range strokes {
		for i, v := range stroke.Ring {
			from, to := v.At, stroke.Ring[(i+1)%len(stroke.Ring)].At
			side := math.Copysign(1, j.across(from))
			if max(math.Abs(j.across(from)-float64(side*gap)), math.Abs(j.across(to)-float64(side*gap))) > 2 || side*to.Sub(from).Dot(j.B.Sub(j.A)) <= 0 {
				continue
			}
			over := left.Scale(-side * (gap + lattice.Skin))
			strokes = append(strokes, contour.Stroke{Ring: []contour.Vertex{{At: to}, {At: from}, {At: from.Add(over)}, {At: to.Add(over)}}})
		}
	}
	return strokes
}
