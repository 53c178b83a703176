package ldtk

import (
	"image"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/art"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// drawRoom draws a room's background, then its layers, which the file lists from the top down.
func (r *reader) drawRoom(o tree.Object, box geom.Rect, project *source.File) {
	if background := o.Get("__bgColor"); background.Given() {
		r.scene.Add(fitted(art.White(), art.TintOf(background), box.Size(), geom.Vec{}), box.Min)
	}
	path, position := o.Get("bgRelPath"), o.Get("__bgPos").Object()
	path.Spot = project.Whole() // The path is relative to the project, even in a level's own file.
	if whole := r.scene.Open(path, tree.Value{}); whole != nil && position.Has("cropRect") {
		crop, scale := position.Get("cropRect").Floats("x", "y", "width", "height"), position.Get("scale").Point()
		if pixels := cropped(whole, geom.V(crop[0], crop[1]), geom.V(crop[2], crop[3])); pixels != nil {
			r.scene.Add(fitted(pixels, art.Plain, geom.V(crop[2]*scale.X, crop[3]*scale.Y), geom.Vec{}), box.Min.Add(position.Get("topLeftPx").Point()))
		}
	}
	for _, v := range slices.Backward(slices.Collect(o.Get("layerInstances").Items())) {
		if layer := v.Object(); layer.Get("visible").BoolOr(true) {
			r.drawLayer(layer, r.gridOf(layer, box.Min), art.Plain.Faded(layer.Get("__opacity").FloatOr(1)))
		}
	}
}

func (r *reader) drawLayer(o tree.Object, g grid, tint art.Tint) {
	for v := range o.Get("entityInstances").Items() {
		r.drawEntity(v.Object(), g.corner, tint)
	}
	if uid := o.Get("__tilesetDefUid"); uid.Given() {
		r.drawTiles(o.Get("autoLayerTiles"), r.tilesets[uid.Int()], g, tint)
		r.drawTiles(o.Get("gridTiles"), r.tilesets[uid.Int()], g, tint)
		return
	}
	// An IntGrid without tiles shows its values' colours.
	looks, width, i := map[int]*art.Look{}, max(1, o.Get("__cWid").IntOr(1)), 0
	for value, color := range r.layers[o.Get("layerDefUid").IntOr(0)].colors {
		looks[value] = fitted(art.White(), tint.Times(art.TintOf(color)), geom.V(g.cell, g.cell), geom.Vec{})
	}
	for v := range o.Get("intGridCsv").Items() {
		if look := looks[v.Int()]; look != nil && v.Spend(source.Sprites, 1) {
			r.scene.Add(look, g.corner.Add(geom.V(float64(i%width), float64(i/width)).Scale(g.cell)))
		}
		i++
	}
}

func (r *reader) drawTiles(tiles tree.Value, set tileset, g grid, tint art.Tint) {
	type key struct {
		source, mirrored geom.Vec
		alpha            float64
	}
	looks, size := map[key]*art.Look{}, geom.V(set.size, set.size)
	for v := range tiles.Items() {
		tile := v.Object()
		if !tile.Has("src") || !v.Spend(source.Sprites, 1) {
			continue
		}
		k := key{tile.Get("src").Point(), flips(tile), tile.Get("a").FloatOr(1)}
		if _, known := looks[k]; !known {
			looks[k] = fitted(cropped(r.picture(set), k.source, size), tint.Faded(k.alpha), size, k.mirrored)
		}
		r.scene.Add(looks[k], g.corner.Add(tile.Get("px").Point()).Add(g.overhang(tile, set.size)))
	}
}

// drawEntity draws an entity's tile, if it has one, in its box.
func (r *reader) drawEntity(o tree.Object, corner geom.Vec, tint art.Tint) {
	tile := o.Get("__tile").Object()
	full := tile.Vec("w", "h")
	if full.X <= 0 || full.Y <= 0 {
		return
	}
	size := r.sizeOf(o)
	switch r.entityModes[o.Get("defUid").IntOr(0)] {
	case "FitInside":
		size = full.Scale(min(size.X/full.X, size.Y/full.Y))
	case "FullSizeUncropped":
		size = full
	}
	pixels := cropped(r.picture(r.tilesets[tile.Get("tilesetUid").IntOr(0)]), tile.Vec("x", "y"), full)
	r.scene.Add(fitted(pixels, tint, size, geom.Vec{}), topLeft(o, corner, size))
}

func (r *reader) picture(set tileset) *image.RGBA {
	if set.isBuiltIn {
		r.scene.Note("the art lacks the tileset %s, which is built into LDtk", source.Quote(set.name))
		return nil
	}
	return r.scene.Open(set.path, tree.Value{})
}

// cropped returns a part of an image, or nil if there is no such part or no image.
func cropped(whole *image.RGBA, corner, size geom.Vec) *image.RGBA {
	far := corner.Add(size)
	if whole == nil || min(corner.X, corner.Y) < 0 || min(size.X, size.Y) < 1 || int64(far.X) > int64(whole.Rect.Dx()) || int64(far.Y) > int64(whole.Rect.Dy()) {
		return nil
	}
	return whole.SubImage(image.Rect(int(corner.X), int(corner.Y), int(far.X), int(far.Y))).(*image.RGBA)
}

// fitted returns the look of an image, if there is one, stretched to a size.
func fitted(pixels *image.RGBA, tint art.Tint, size, mirrored geom.Vec) *art.Look {
	if pixels == nil {
		return nil
	}
	return art.NewLook(pixels, tint, func(p geom.Vec) geom.Vec {
		share := geom.V(p.X/float64(pixels.Rect.Dx()), p.Y/float64(pixels.Rect.Dy()))
		return geom.V(math.Abs(mirrored.X-share.X)*size.X, math.Abs(mirrored.Y-share.Y)*size.Y)
	})
}
