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
	"github.com/gridless/gridless/internal/work"
)

const (
	// solidLayer holds all that blocks. Regions' layers count up from it, and their erasers down.
	solidLayer = 0
	// floorLayer is the only one of the floor's own stage.
	floorLayer = 0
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
	sheet contour.Sheet
	// thins tells which of the sheet's points belong to a wall of no width.
	thins []bool
	// depth is the number of backward rings that free ground must lie within.
	depth int32
	// layers has those of the regions, from 1 on.
	layers []layer
	boxes  [2][]lattice.Box
}

func (d *drawing) add(curve []contour.Vertex, layer int32, thin bool) {
	d.meter.Spend(1 + len(curve)/4)
	// The floor's cracks are found among whole edges.
	if d.window != nil && d.stage != floorStage {
		curve = contour.Shortcut(curve, d.view)
	}
	first := len(d.thins)
	d.sheet.Add(curve, layer)
	for range curve {
		d.thins = append(d.thins, thin)
	}
	if d.stage == freeStage && layer != solidLayer {
		clear(d.sheet.Given[first:])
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

func (d *drawing) addFigure(figure *contour.Figure, skin float64, layer int32) {
	figure.Near(d.window, contour.Reach(0, skin)+lattice.Skin, &d.ring, func(_ int, stroke contour.Stroke) {
		d.addStroke(&stroke, 0, skin, layer)
	})
}

func (d *drawing) addStroke(stroke *contour.Stroke, growth, skin float64, layer int32) {
	d.add(d.draw(d.frame, stroke, growth, skin), layer, stroke.Thin)
}

// items returns those of a role whose curves may touch the window.
func (d *drawing) items(role role, growth float64) (items []*item) {
	gather := func(it *item) bool {
		if d.meter.Spend(1); d.mover.heeds(it) {
			items = append(items, it)
		}
		return true
	}
	reach := contour.Reach(growth, 0) + 2*blur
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

func (d *drawing) addColliders(items []*item) {
	// Whole strokes wait, as many of them may be buried under the rest.
	strokes, skins := make([]*contour.Stroke, 0, len(items)), make([]float64, 0, len(items))
	for _, it := range items {
		d.meter.Spend(1)
		it.figure.Near(d.window, contour.Reach(d.growth(), it.skin())+lattice.Skin, &d.ring, func(i int, stroke contour.Stroke) {
			if stroke.Whole {
				strokes, skins = append(strokes, &it.figure.Strokes[i]), append(skins, it.skin())
			} else {
				d.addStroke(&stroke, d.growth(), it.skin(), solidLayer)
			}
		})
	}
	buried := contour.Buried(d.meter, strokes, d.growth(), skinAt(maxColliderDepth))
	for i, stroke := range strokes {
		if buried == nil || !buried[i] {
			d.addStroke(stroke, d.growth(), skins[i], solidLayer)
		}
	}
}

// audit, which only tests set, is shown the overlay of every build and patch.
var audit func(*overlay.Map)

// unite lays the curves over each other.
func (d *drawing) unite(label func([]overlay.Winding) int32) (mesh.Outline, error) {
	m, err := d.sheet.Overlay(overlay.Options{Label: label, Meter: d.meter})
	if err != nil {
		return mesh.Outline{}, err
	}
	if audit != nil {
		audit(m)
	}
	// sources has, for each vertex, one more than the ring point that it stands for.
	sources := make([]int32, len(m.Vertices))
	for i, vertex := range m.VertexOf {
		if d.meter.Tick(i); vertex != overlay.NoVertex && d.sheet.Given[i] != nil && d.outranks(int32(i), sources[vertex]-1) {
			sources[vertex] = int32(i + 1)
		}
	}
	outline := mesh.Outline{Vertices: m.Vertices, Lines: make([]mesh.Line, len(m.Borders))}
	for i, border := range m.Borders {
		d.meter.Tick(4*i + 3)
		line := &outline.Lines[i]
		line.Border = border
		if source := sources[border.A] - 1; source >= 0 {
			line.Given, line.Thin = d.sheet.Given[source], d.thins[source]
		}
	}
	return outline, nil
}

// outranks picks between two ring points at one vertex, whatever their order. The other may be −1.
func (d *drawing) outranks(point, other int32) bool {
	switch {
	case other < 0:
		return true
	case d.thins[point] != d.thins[other]:
		return d.thins[point]
	}
	return contour.GivenFirst(d.sheet.Given[point], d.sheet.Given[other])
}

// outline is the [mesh.Outliner] of a stage.
func (g *ground) outline(meter *work.Meter, s stage, window *bvh.Tree) (mesh.Outline, error) {
	d := &drawing{ground: g, stage: s, meter: meter, window: window, view: g.frame.Guard}
	if window != nil {
		d.view = window.Bounds().Grow(lattice.Skin)
	}
	switch s {
	case floorStage:
		return d.floorOutline()
	case bankStage:
		return d.bankOutline()
	}
	return d.freeOutline()
}

func (d *drawing) floorOutline() (mesh.Outline, error) {
	d.addFloor()
	return d.unite(func(windings []overlay.Winding) int32 {
		if len(windings) > 0 && windings[0].Count > 0 {
			return 0
		}
		return mesh.Solid
	})
}

func (d *drawing) bankOutline() (mesh.Outline, error) {
	// The rim lies halfway to the guard: clear of the bounds, and of where shapes are cut off.
	d.addRim(lattice.Around(d.frame.Bounds.Grow(lattice.GuardMargin/2)).Rect(), nil)
	d.addRegions(func(*item) bool { return true })
	return d.unite(func(windings []overlay.Winding) int32 {
		if d.isSolid(windings) || d.mover.bars(Kind(d.terrains.At(d.topLabel(windings)).Kind)) {
			return mesh.Solid
		}
		return 0
	})
}

func (d *drawing) freeOutline() (mesh.Outline, error) {
	inner := d.frame.Bounds.Grow(-d.growth())
	inner = geom.Rect{
		Min: geom.V(math.Ceil(inner.Min.X), math.Ceil(inner.Min.Y)),
		Max: geom.V(math.Floor(inner.Max.X), math.Floor(inner.Max.Y)),
	}
	if !(inner.Min.X < inner.Max.X && inner.Min.Y < inner.Max.Y) {
		return mesh.Outline{}, nil
	}
	if d.mover.Radius == 0 {
		d.addRim(inner, new(d.bounds.Corners()))
	} else {
		d.addRim(inner, nil)
	}
	d.addBeyond(floorStage)
	d.addBeyond(bankStage)
	colliders := d.items(colliderRole, d.growth())
	d.addColliders(colliders)
	// What shows of a barred region lies beyond the banks.
	layers := d.addRegions(func(it *item) bool { return !d.mover.bars(it.kind()) })
	if d.growth() < blur {
		d.addErasers(colliders, layers)
	}
	return d.unite(func(windings []overlay.Winding) int32 {
		if d.isSolid(windings) {
			return mesh.Solid
		}
		return d.topLabel(windings)
	})
}

func (d *drawing) isSolid(windings []overlay.Winding) bool {
	solid := d.depth
	for _, w := range windings {
		if w.Layer == solidLayer {
			solid += w.Count
		}
	}
	return solid > 0
}
