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
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// solidLayer holds all that blocks. A region's layer, and its label, is its slot plus one.
const solidLayer = 0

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
	window *bvh.Tree
	// view holds the window.
	view geom.Rect
	pen
	sheet contour.Sheet
	// thins tells which of the sheet's points belong to a wall of no width.
	thins []bool
	// depth is the number of backward rings that free ground must lie within.
	depth int32
}

func (g *ground) newDrawing(window *bvh.Tree) *drawing {
	d := &drawing{ground: g, window: window, view: g.frame.Guard}
	if window != nil {
		d.view = window.Bounds().Grow(lattice.Skin)
	}
	return d
}

func (d *drawing) add(curve []contour.Vertex, layer int32, thin bool) {
	if d.window != nil {
		curve = contour.Shortcut(curve, d.view)
	}
	d.sheet.Add(curve, layer)
	for range curve {
		d.thins = append(d.thins, thin)
	}
}

// addRim leaves only a rectangle free. Its corners may stand for given ones.
func (d *drawing) addRim(r geom.Rect, given *[4]geom.Vec) {
	d.curve = d.curve[:0]
	for i, corner := range r.Corners() {
		if d.curve = append(d.curve, contour.Vertex{At: corner}); given != nil {
			d.curve[i].Given = &given[i]
		}
	}
	slices.Reverse(d.curve)
	d.add(d.curve, solidLayer, false)
	d.depth++
}

func (d *drawing) addFigure(figure *contour.Figure, growth, skin float64, layer int32) {
	figure.Near(d.window, contour.Reach(growth, skin)+lattice.Skin, &d.ring, func(_ int, stroke contour.Stroke) {
		d.addStroke(&stroke, growth, skin, layer)
	})
}

func (d *drawing) addStroke(stroke *contour.Stroke, growth, skin float64, layer int32) {
	d.add(d.draw(d.frame, stroke, growth, skin), layer, stroke.Thin)
}

// items returns those of a role whose curves may touch the window.
func (d *drawing) items(role role, growth float64) (items []*item) {
	gather := func(it *item) bool {
		if d.mover.heeds(it) {
			items = append(items, it)
		}
		return true
	}
	reach := contour.Reach(growth, skinAt(maxDepth)) + lattice.Skin
	if d.window == nil {
		d.trees[role].search(d.frame.RectOut(d.view.Grow(reach)), gather)
		return items
	}
	for _, part := range d.window.Leaves {
		d.trees[role].search(d.frame.RectOut(part.Grow(reach)), gather)
	}
	slices.SortFunc(items, bySlot)
	return slices.Compact(items)
}

func bySlot(a, b *item) int { return cmp.Compare(a.id.slot, b.id.slot) }

func (d *drawing) addRegions() {
	for _, it := range d.items(regionRole, 0) {
		d.addFigure(&it.figure, 0, it.skin(), it.id.slot+1)
	}
}

func (d *drawing) addColliders() {
	// Whole strokes wait, as many of them may be buried under the rest.
	items := d.items(colliderRole, d.growth())
	strokes, skins := make([]*contour.Stroke, 0, len(items)), make([]float64, 0, len(items))
	for _, it := range items {
		it.figure.Near(d.window, contour.Reach(d.growth(), it.skin())+lattice.Skin, &d.ring, func(i int, stroke contour.Stroke) {
			if stroke.Whole {
				strokes, skins = append(strokes, &it.figure.Strokes[i]), append(skins, it.skin())
			} else {
				d.addStroke(&stroke, d.growth(), it.skin(), solidLayer)
			}
		})
	}
	buried := contour.Buried(strokes, d.growth(), skinAt(maxColliderDepth))
	for i, stroke := range strokes {
		if buried == nil || !buried[i] {
			d.addStroke(stroke, d.growth(), skins[i], solidLayer)
		}
	}
}

// label names an area: solid, or the latest region over it, or open ground.
func (d *drawing) label(windings []overlay.Winding) int32 {
	solid, top, latest := d.depth, int32(0), uint64(0)
	for _, w := range windings {
		if w.Layer == solidLayer {
			solid += w.Count
		} else if serial := d.tables[regionRole].items.Get(w.Layer - 1).id.serial; w.Count > 0 && serial > latest {
			top, latest = w.Layer, serial
		}
	}
	if solid > 0 || d.mover.bars(Kind(d.terrains.At(top).Kind)) {
		return mesh.Solid
	}
	return top
}

// audit, which only tests set, is shown the overlay of every build and patch.
var audit func(*overlay.Map)

// unite lays the curves over each other.
func (d *drawing) unite(label func([]overlay.Winding) int32) (mesh.Outline, error) {
	m, err := d.sheet.Overlay(overlay.Options{Label: label})
	if err != nil {
		return mesh.Outline{}, err
	}
	if audit != nil {
		audit(m)
	}
	outline := mesh.Outline{Vertices: m.Vertices, Lines: make([]mesh.Line, len(m.Borders))}
	for i, border := range m.Borders {
		line := &outline.Lines[i]
		line.Border = border
		if source := m.Source[border.A]; source != overlay.NoSource {
			line.Given, line.Thin = d.sheet.Given[source], d.thins[source]
		}
	}
	return outline, nil
}

// outline is the [mesh.Outliner] of the mover's free ground.
func (g *ground) outline(window *bvh.Tree) (mesh.Outline, error) {
	inner := g.frame.Bounds.Grow(-g.growth())
	inner = geom.Rect{
		Min: geom.V(math.Ceil(inner.Min.X), math.Ceil(inner.Min.Y)),
		Max: geom.V(math.Floor(inner.Max.X), math.Floor(inner.Max.Y)),
	}
	if !(inner.Min.X < inner.Max.X && inner.Min.Y < inner.Max.Y) {
		return mesh.Outline{}, nil
	}
	d := g.newDrawing(window)
	if g.mover.Radius == 0 {
		d.addRim(inner, new(g.bounds.Corners()))
	} else {
		d.addRim(inner, nil)
	}
	if len(g.floor) > 0 {
		d.addFigure(&g.offFloor, g.growth(), lattice.Skin, solidLayer)
		d.depth++
	}
	d.addColliders()
	d.addBanks()
	d.addRegions()
	return d.unite(d.label)
}
