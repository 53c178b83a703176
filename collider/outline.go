package collider

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/work"
)

// A pen holds the memory for drawing curves.
type pen struct {
	ring, curve, spare []contour.Vertex
	points             []geom.Vec
}

// draw returns a stroke's curve, which is good until the next call.
func (p *pen) draw(frame *lattice.Frame, stroke *contour.Stroke, growth, skin float64) []contour.Vertex {
	p.curve = stroke.Grow(p.curve[:0], growth, skin)
	p.curve = contour.Clip(p.curve, frame.Guard, &p.spare)
	return p.curve
}

// A drawing collects the curves of an outline that is right within a window, or
// everywhere if that is nil.
type drawing struct {
	*ground
	stage  stage
	meter  *work.Meter
	window *bvh.Tree
	// view holds the window.
	view geom.Rect
	pen
	// margin is what solids are grown by.
	margin float64
	rings  contour.Curves
	// thins tells which of the rings' points belong to a wall of no width.
	thins []bool
	// layers starts with the ground's solids, and numbers is its inverse.
	layers  []layer
	numbers map[layer]int32
	boxes   [2][]lattice.Box
}

func (g *ground) newDrawing(meter *work.Meter, s stage, window *bvh.Tree, margin float64) *drawing {
	d := &drawing{ground: g, stage: s, meter: meter, window: window, view: g.frame.Guard, margin: margin, layers: []layer{{}}, numbers: map[layer]int32{}}
	if window != nil {
		d.view = window.Bounds().Grow(lattice.Skin)
	}
	return d
}

// outline is the [mesh.Outliner] of a stage.
func (g *ground) outline(meter *work.Meter, s stage, window *bvh.Tree) (mesh.Outline, error) {
	d := g.newDrawing(meter, s, window, g.growth())
	switch s {
	case floorStage:
		d.addFloors()
	case bankStage:
		d.addBankRims()
		d.addRegions()
	case freeStage:
		if !d.addBounds() {
			return mesh.Outline{}, nil
		}
		colliders := d.addSolids()
		d.addRegions()
		d.addErasers(colliders)
		if err := d.addJoints(); err != nil {
			return mesh.Outline{}, err
		}
	}
	return d.unite()
}

// parts returns the rectangles of the window.
func (d *drawing) parts() []geom.Rect {
	if d.window == nil {
		return []geom.Rect{d.view}
	}
	return d.window.Leaves
}

func (d *drawing) add(curve []contour.Vertex, number int32, thin bool) {
	d.meter.Spend(4 + len(curve))
	// The floor's cracks are found among whole edges.
	if d.window != nil && d.stage != floorStage {
		curve = contour.Shortcut(curve, d.view)
	}
	first := len(d.thins)
	d.rings.Add(curve, number)
	for range curve {
		d.thins = append(d.thins, thin)
	}
	if d.stage == freeStage && d.layers[number].role == regionLayer {
		clear(d.rings.Given[first:])
	}
}

func appendCorners(dst []contour.Vertex, r geom.Rect) []contour.Vertex {
	for _, corner := range r.Corners() {
		dst = append(dst, contour.Vertex{At: corner})
	}
	return dst
}

// addRim draws a rectangle backward. Its corners may stand for given ones.
func (d *drawing) addRim(r geom.Rect, given *[4]geom.Vec, l layer) {
	d.curve = appendCorners(d.curve[:0], r)
	for i := 0; given != nil && i < len(given); i++ {
		d.curve[i].Given = &given[i]
	}
	slices.Reverse(d.curve)
	d.curve = contour.Clip(d.curve, d.frame.Guard, &d.spare)
	d.add(d.curve, d.number(l), false)
}

// addBounds is false if they leave the mover no room.
func (d *drawing) addBounds() bool {
	inner := d.frame.Bounds.Grow(-d.margin)
	inner = geom.Rect{
		Min: geom.V(math.Ceil(inner.Min.X), math.Ceil(inner.Min.Y)),
		Max: geom.V(math.Floor(inner.Max.X), math.Floor(inner.Max.Y)),
	}
	if !(inner.Min.X < inner.Max.X && inner.Min.Y < inner.Max.Y) {
		return false
	}
	var given *[4]geom.Vec
	if d.mover.Radius == 0 {
		given = new(d.bounds.Corners())
	}
	d.addRim(inner, given, layer{role: rimLayer})
	return true
}

func (d *drawing) addStroke(stroke *contour.Stroke, growth, skin float64, number int32) {
	d.add(d.draw(d.frame, stroke, growth, skin), number, stroke.Thin)
}

// items returns those of a role whose curves may touch the window.
func (d *drawing) items(role role, growth float64) (items []*item) {
	if role == deckRole && !d.hasDecks() {
		return nil
	}
	reach := contour.Reach(growth, 0) + 2*blur
	for _, part := range d.parts() {
		d.trees[role].search(d.frame.RectOut(part.Grow(reach)), func(it *item) bool {
			if d.meter.Spend(1); d.mover.heeds(it) {
				items = append(items, it)
			}
			return true
		})
	}
	if len(d.parts()) > 1 {
		slices.SortFunc(items, bySlot)
	}
	return slices.Compact(items)
}

func bySlot(a, b *item) int { return cmp.Compare(a.id.slot, b.id.slot) }

// addSolids draws each sheet's own, and returns the colliders among them.
func (d *drawing) addSolids() []*item {
	d.addBeyond(floorStage)
	d.addBeyond(bankStage)
	items := d.items(colliderRole, d.margin)
	if d.hasDecks() {
		work.SortFunc(d.meter, items, func(a, b *item) int { return cmp.Or(cmp.Compare(a.sheet, b.sheet), bySlot(a, b)) })
	}
	for first, end := 0, 0; first < len(items); first = end {
		for end < len(items) && items[end].sheet == items[first].sheet {
			end++
		}
		d.addColliders(items[first:end], d.number(layer{role: solidLayer, sheet: items[first].sheet}))
	}
	return items
}

func (d *drawing) addColliders(items []*item, number int32) {
	// Whole strokes wait, as many of them may be buried under the rest.
	strokes, skins := make([]*contour.Stroke, 0, len(items)), make([]float64, 0, len(items))
	for _, it := range items {
		d.meter.Spend(1)
		it.figure.Near(d.window, contour.Reach(d.margin, it.skin())+lattice.Skin, &d.ring, func(i int, stroke contour.Stroke) {
			if stroke.Whole {
				strokes, skins = append(strokes, &it.figure.Strokes[i]), append(skins, it.skin())
			} else {
				d.addStroke(&stroke, d.margin, it.skin(), number)
			}
		})
	}
	buried := contour.Buried(d.meter, strokes, d.margin, skinAt(maxColliderDepth))
	for i, stroke := range strokes {
		// What is buried still has curves that another sheet's lines are bent through.
		if buried == nil || !buried[i] || number != 0 || d.isNearADeck(stroke) {
			d.addStroke(stroke, d.margin, skins[i], number)
		}
	}
}

func (d *drawing) isNearADeck(stroke *contour.Stroke) bool {
	if !d.hasDecks() {
		return false
	}
	near := contour.Bounds(stroke.Ring).Grow(contour.Reach(stroke.Pen+d.margin, 0) + d.jointReach())
	return !d.trees[deckRole].search(d.frame.RectOut(near), func(*item) bool { return false })
}
