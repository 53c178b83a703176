package collider

import (
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// A layer is curves whose windings are summed. Each sheet has layers of its own.
type layer struct {
	role  layerRole
	sheet int32
	// joint tells the layers of one seam from another's.
	joint int32

	// The rest is for regions and their erasers.
	label int32
	// height orders the layers of unlike regions that overlap as their ages do.
	height uint64
	// owner tells apart those that may not be shared.
	owner *item
}

type layerRole uint8

const (
	// solidLayer has colliders, and backward rings round the ground that may be used.
	solidLayer layerRole = iota
	// wallLayer is solid even in a seam's front.
	wallLayer
	// rimLayer has the backward ring of the bounds, for all sheets.
	rimLayer
	floorLayer
	regionLayer
	eraserLayer
	// The rest are a seam's.
	frontLayer
	apronLayer
	gapLayer
)

// number returns the overlay's name for a layer.
func (d *drawing) number(l layer) int32 {
	if l == (layer{}) {
		return 0
	}
	number, known := d.numbers[l]
	if !known {
		number = int32(len(d.layers))
		d.layers, d.numbers[l] = append(d.layers, l), number
	}
	return number
}

func (d *drawing) count(windings []overlay.Winding, l layer) int32 {
	for _, w := range windings {
		if d.layers[w.Layer] == l {
			return w.Count
		}
	}
	return 0
}

func (d *drawing) covers(windings []overlay.Winding, l layer) bool { return d.count(windings, l) > 0 }

// isSolid judges by a sheet's own solids. Free ground lies within one backward ring for each stage that bounds the sheet.
func (d *drawing) isSolid(sheet int32, windings []overlay.Winding) bool {
	solid := d.count(windings, layer{role: solidLayer, sheet: sheet})
	if sheet != 0 || d.hasFloor() {
		solid++
	}
	if d.needs(bankStage) {
		solid++
	}
	return solid > 0
}

// topLabel returns the label of the highest region that covers a place of a sheet, or else that of its open ground.
func (d *drawing) topLabel(sheet int32, windings []overlay.Winding) int32 {
	var top layer
	if sheet != 0 {
		top.label = d.tables[deckRole].items.Get(sheet - 1).label
	}
	for _, w := range windings {
		l := d.layers[w.Layer]
		if l.role == regionLayer && l.sheet == sheet && w.Count > 0 && l.height > top.height && !d.covers(windings, l.eraser()) {
			top = l
		}
	}
	return top.label
}

func (l layer) eraser() layer {
	l.role = eraserLayer
	return l
}

// label names what a sheet has at a place, in the drawing's stage.
func (d *drawing) label(sheet int32, windings []overlay.Winding) int32 {
	switch {
	case d.stage == floorStage && d.covers(windings, layer{role: floorLayer, sheet: sheet}):
		return 0
	case d.stage == bankStage && d.count(windings, layer{role: solidLayer, sheet: sheet}) < 0 && !d.mover.bars(Kind(d.terrains.At(d.topLabel(sheet, windings)).Kind)):
		return 0
	case d.stage == freeStage && d.isFree(sheet, windings):
		return d.topLabel(sheet, windings)
	}
	return mesh.Solid
}

func (d *drawing) isFree(sheet int32, windings []overlay.Winding) bool {
	if d.count(windings, layer{role: rimLayer}) == 0 || d.covers(windings, layer{role: wallLayer, sheet: sheet}) {
		return false
	}
	inFront := false
	for _, w := range windings {
		if l := &d.layers[w.Layer]; l.role == frontLayer && l.sheet == sheet {
			if d.covers(windings, layer{role: apronLayer, joint: l.joint}) {
				return false
			}
			inFront = true
		}
	}
	return inFront || !d.isSolid(sheet, windings)
}
