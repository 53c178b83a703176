package collider

import (
	"maps"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// layerOf returns where a region is drawn. A tile need only lie just over the
// latest unlike region under it, so its neighbours mostly share its layer.
func layerOf(it *item) layer {
	l := layer{role: regionLayer, sheet: it.sheet, label: it.label, height: 2 * it.id.serial}
	if it.isTile() {
		l.height = 2*it.over + 1
	}
	if !it.isTile() || it.isDeep() {
		l.owner = it
	}
	return l
}

func (d *drawing) addRegions() {
	tiles := map[int32]*contour.Tiles{}
	for _, it := range d.items(regionRole, 0) {
		// What shows of a barred region lies beyond the banks.
		if d.stage == freeStage && d.mover.bars(it.kind()) {
			continue
		}
		number := d.number(layerOf(it))
		if !it.isTile() {
			it.figure.Near(d.window, contour.Reach(0, it.skin())+lattice.Skin, &d.ring, func(_ int, stroke contour.Stroke) {
				d.addStroke(&stroke, 0, it.skin(), number)
			})
			continue
		}
		if tiles[number] == nil {
			tiles[number] = &contour.Tiles{}
		}
		d.addTile(tiles[number], it)
	}
	for _, number := range slices.Sorted(maps.Keys(tiles)) {
		tiles[number].Rings(d.meter, func(ring []contour.Vertex) { d.add(ring, number, false) })
	}
}

// addTile adds a tile with its skin, less the skins of the later tiles beside it. So tiles
// of one terrain fit together exactly, and cost what their outline costs.
func (d *drawing) addTile(tiles *contour.Tiles, it *item) {
	d.meter.Spend(4)
	whole := it.skinned()
	parts, spare := append(d.boxes[0][:0], whole), d.boxes[1]
	d.trees[regionRole].search(it.bounds.Grow(d.stackReach()), func(other *item) bool {
		if other.id.serial > it.id.serial && other.sheet == it.sheet && other.isTile() && !other.tile.Overlaps(it.tile) {
			spare = spare[:0]
			for _, part := range parts {
				spare = contour.AppendLess(spare, part, other.skinned())
			}
			parts, spare = spare, parts
		}
		return true
	})
	d.boxes = [2][]lattice.Box{parts, spare}
	if d.stage == bankStage {
		tiles.Note(d.draw(d.frame, &it.figure.Strokes[0], 0, it.skin()))
	}
	for _, part := range parts {
		tiles.Add(part)
	}
}

// addErasers takes from each deep region the skin that peeks out from under a collider.
func (d *drawing) addErasers(colliders []*item) {
	for _, solid := range colliders {
		if !solid.isDeep() || d.margin >= blur {
			continue
		}
		d.trees[regionRole].search(solid.bounds.Grow(d.tolerance()), func(it *item) bool {
			if it.sheet != solid.sheet || !it.isDeep() {
				return true
			}
			for stretch := range it.figure.SharedWith(d.frame.RectIn(it.bounds), &solid.figure, d.frame.RectIn(solid.bounds)) {
				d.add(contour.AppendOutside(d.curve[:0], stretch, it.skin()), d.number(layerOf(it).eraser()), false)
			}
			return true
		})
	}
}

// addSeamErasers takes from each region that ends at a seam, from behind, the skin that peeks out in front of it: water
// under a bridge must not bar the way onto that. A like region that begins there winds backward, and so keeps its own.
func (d *drawing) addSeamErasers(j joint, side int) {
	const rounding = 2
	ahead := j.B.Sub(j.A).Unit()
	d.trees[regionRole].search(d.frame.RectOut(geom.BoundsOf(j.A, j.B).Grow(blur)), func(it *item) bool {
		if it.sheet != j.sheets[side] || d.mover.bars(it.kind()) {
			return true
		}
		for _, stroke := range it.figure.Strokes {
			for i, v := range stroke.Ring {
				s, along := stretchAlong(j.Segment, geom.Segment{A: v.At, B: stroke.Ring[(i+1)%len(stroke.Ring)].At}, rounding)
				if !along || stroke.Pen > 0 {
					continue
				}
				piece := joint{Segment: geom.Segment{A: j.A.Add(ahead.Scale(min(s.from, s.to))), B: j.A.Add(ahead.Scale(max(s.from, s.to)))}}
				d.curve = piece.rect(d.curve[:0], -toward[side]*rounding, toward[side]*(skinAt(maxDepth)+2*rounding), 0)
				if isBehind := s.from < s.to == (toward[side] < 0); !isBehind {
					slices.Reverse(d.curve)
				}
				d.add(contour.Clip(d.curve, d.frame.Guard, &d.spare), d.number(layerOf(it).eraser()), false)
			}
		}
		return true
	})
}
