package collider

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// shoreSkin returns the skin of all that lies beyond a stage's shores. That of the banks outweighs
// the skins of three stacked regions, so that usable ones that touch only at a point stay parted.
func shoreSkin(s stage) float64 {
	return [...]float64{floorStage: lattice.Skin, bankStage: 2 * lattice.Skin}[s]
}

// addFloors draws the floors' shapes with no skin, which would join those that touch at a
// point. Only the cracks between edges that all but coincide are filled.
func (d *drawing) addFloors() {
	for _, it := range append(d.items(floorRole, 0), d.items(deckRole, 0)...) {
		number := d.number(layer{role: floorLayer, sheet: it.sheet})
		it.figure.Near(d.window, 2*lattice.Skin, &d.ring, func(_ int, stroke contour.Stroke) {
			if stroke.Pen > 0 {
				d.addStroke(&stroke, 0, 0, number)
			} else if !stroke.Thin {
				d.add(stroke.Ring, number, false)
			}
		})
	}
	for _, crack := range d.rings.Cracks(d.meter) {
		d.curve = d.rings.AppendFiller(d.curve[:0], crack)
		d.add(contour.Clip(d.curve, d.frame.Guard, &d.spare), crack.Layer, false)
	}
}

// addBankRims closes each sheet's banks a little beyond its edge.
func (d *drawing) addBankRims() {
	// The ground's lies halfway to the guard: clear of the bounds, and of where shapes are cut off.
	d.addRim(lattice.Around(d.frame.Bounds.Grow(lattice.GuardMargin/2)).Rect(), nil, layer{})
	for _, it := range d.items(deckRole, 0) {
		d.addRim(lattice.Around(d.frame.RectIn(it.bounds).Grow(blur)).Rect(), nil, layer{sheet: it.sheet})
	}
}

// addBeyond makes solid all that lies beyond a stage's shores, and within the radius of them.
func (d *drawing) addBeyond(s stage) {
	m := d.meshes[s]
	if m == nil {
		return
	}
	var near []lattice.Box
	if d.window != nil {
		for _, part := range d.window.Leaves {
			near = append(near, lattice.Around(part.Grow(contour.Reach(d.margin, shoreSkin(s))+lattice.Skin)))
		}
	}
	m.Shores(d.meter, near, func(walls []int32) {
		d.ring = d.ring[:0]
		for _, wall := range slices.Backward(walls) {
			v := contour.Vertex{At: m.Edge(wall).From.Vec()}
			// With the longest mitre of the shore's own skin, a given point must stay within the tolerance.
			// One of a region of no width would not tell its sides apart.
			if given, thin := m.Given(wall); given != nil && !thin && d.frame.In(*given).Dist(v.At) <= shoreSkin(s) {
				v.Given = given
			}
			d.ring = append(d.ring, v)
		}
		d.addStroke(&contour.Stroke{Ring: d.ring}, d.margin, shoreSkin(s), d.number(layer{sheet: m.Sheet(m.FaceOf(walls[0]))}))
	})
}
