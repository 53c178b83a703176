package scenario

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A namedLayer is the tiles of a layer that only its name makes solid. Explicit colliders outrank that.
type namedLayer struct {
	layer  *level.Layer
	pieces []*level.Piece
	cells  []cells.Run
	// rival says what in the layer itself outranks its name, if anything.
	why, rival string
	// holdsColliders is whether the layer, or any object in it, is there just to block.
	holdsColliders bool
}

// settleRivals picks the tiles that have only their layer's name to go by, unless
// what has been picked so far shows that the designer drew the colliders apart.
func (im *importer) settleRivals(layers []namedLayer, picked picking) {
	rivals := map[*level.Sheet]string{}
	for _, n := range layers {
		if n.holdsColliders {
			rivals[n.layer.Sheet] = cmp.Or(rivals[n.layer.Sheet], "the layer "+source.Quote(n.layer.Path())+" holds colliders")
		}
	}
	layers = slices.DeleteFunc(layers, func(n namedLayer) bool { return n.pieces == nil })
	if len(layers) == 0 {
		return
	}
	covered := im.underObjects(picked)
	for _, n := range layers {
		rival := cmp.Or(n.rival, rivals[n.layer.Sheet])
		// A crate that leans on a wall is no rival, and a collider along the foot of a wall four tiles high is.
		if rival == "" && 4*cells.CountShared(n.cells, covered[n.layer.Sheet]) >= cells.Count(n.cells) {
			rival = "solid objects lie over them"
		}
		if rival != "" {
			im.at.Job().Warn(`the tiles of layer %s were not taken as solid for %s, since %s; if they block too, give "solid" selectors`,
				source.Quote(n.layer.Path()), n.why, rival)
			continue
		}
		for _, piece := range n.pieces {
			picked[piece] = n.why
		}
	}
}

// underObjects returns the merged cells under the bounding boxes of the picked shapes that are not tiles.
func (im *importer) underObjects(picked picking) map[*level.Sheet][]cells.Run {
	covered, rowsLeft := map[*level.Sheet][]cells.Run{}, 1<<22 // Enough for any true level.
	for _, layer := range im.Layers {
		for c := range candidates(layer) {
			if layer.Sheet == nil || picked[c.piece] == "" || c.thing.Tile != nil || c.piece.Draw == nil {
				continue
			}
			box := c.piece.Draw(0, 0).Bounds().Grow(-1e-6) // Not the cells that it only touches.
			left, top := layer.Sheet.Grid.Cell(box.Min)
			right, bottom := layer.Sheet.Grid.Cell(box.Max)
			for y := top; y <= bottom && rowsLeft > 0; y, rowsLeft = y+1, rowsLeft-1 {
				covered[layer.Sheet] = append(covered[layer.Sheet], cells.Run{Y: int32(y), From: int32(left), To: int32(right + 1)})
			}
		}
	}
	for sheet, runs := range covered {
		covered[sheet] = cells.Merged(runs)
	}
	return covered
}
