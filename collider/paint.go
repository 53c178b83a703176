package collider

import (
	"maps"
	"slices"

	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// A layer is the curves of one region, or of many tiles of one terrain.
type layer struct {
	label int32
	// height orders the layers of unlike regions that overlap as their ages do.
	height uint64
	// owner tells apart the layers that may not be shared.
	owner *item
}

// layerOf returns where a region is drawn. A tile need only lie just over the
// latest unlike region under it, so its neighbours mostly share its layer.
func layerOf(it *item) layer {
	l := layer{label: it.label, height: 2 * it.id.serial}
	if it.isTile() {
		l.height = 2*it.over + 1
	}
	if !it.isTile() || it.isDeep() {
		l.owner = it
	}
	return l
}

// addRegions draws the regions that are wanted, and returns the numbers of their layers.
func (d *drawing) addRegions(wanted func(*item) bool) map[layer]int32 {
	numbers, tiles := map[layer]int32{}, map[int32]*contour.Tiles{}
	for _, it := range d.items(regionRole, 0) {
		if !wanted(it) {
			continue
		}
		l := layerOf(it)
		number, known := numbers[l]
		if !known {
			d.layers = append(d.layers, l)
			number = int32(len(d.layers))
			numbers[l] = number
		}
		if !it.isTile() {
			d.addFigure(&it.figure, it.skin(), number)
			continue
		}
		if !known {
			tiles[number] = &contour.Tiles{}
		}
		d.addTile(tiles[number], it)
	}
	for _, number := range slices.Sorted(maps.Keys(tiles)) {
		tiles[number].Rings(d.meter, func(ring []contour.Vertex) { d.add(ring, number, false) })
	}
	return numbers
}

// addTile adds a tile with its skin, less the skins of the later tiles beside it. So tiles
// of one terrain fit together exactly, and cost what their outline costs.
func (d *drawing) addTile(tiles *contour.Tiles, it *item) {
	d.meter.Spend(4)
	whole := it.skinned()
	parts, spare := append(d.boxes[0][:0], whole), d.boxes[1]
	d.trees[regionRole].search(it.bounds.Grow(d.stackReach()), func(other *item) bool {
		if other.id.serial > it.id.serial && other.isTile() && !other.tile.Overlaps(it.tile) {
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
func (d *drawing) addErasers(colliders []*item, numbers map[layer]int32) {
	for _, solid := range colliders {
		if solid.depth < maxColliderDepth {
			continue
		}
		d.trees[regionRole].search(solid.bounds.Grow(d.tolerance()), func(it *item) bool {
			number, drawn := numbers[layerOf(it)]
			if !drawn || !it.isDeep() {
				return true
			}
			for stretch := range it.figure.SharedWith(d.frame.RectIn(it.bounds), &solid.figure, d.frame.RectIn(solid.bounds)) {
				d.add(contour.AppendOutside(d.curve[:0], stretch, it.skin()), -number, false)
			}
			return true
		})
	}
}

// topLabel returns the label of the highest layer that covers a place, or 0 for open ground.
func (d *drawing) topLabel(windings []overlay.Winding) int32 {
	var top layer
	for _, w := range windings {
		if w.Layer <= solidLayer || w.Count <= 0 {
			continue
		}
		erased := slices.ContainsFunc(windings, func(eraser overlay.Winding) bool { return eraser.Layer == -w.Layer })
		if l := d.layers[w.Layer-1]; l.height > top.height && !erased {
			top = l
		}
	}
	return top.label
}
