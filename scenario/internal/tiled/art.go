package tiled

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/art"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A style is how a layer is shown, with what it inherits from its groups.
type style struct {
	offset geom.Vec
	tint   art.Tint
	// shows is whether the layer is to be drawn now.
	hidden, shows bool
}

// An artist is what a reader keeps in order to draw its map.
type artist struct {
	// order is 1 or −1: the direction in which an orthogonal map's columns and rows are drawn.
	order    [2]int
	repeated []repeatedImage
}

// A repeatedImage is an image layer that is to be stretched over the map, once the size of that is known.
type repeatedImage struct {
	look   *art.Look
	along  [2]bool
	offset geom.Vec
}

type cell struct {
	x, y   int32
	number gid
}

func (r *reader) beginArt(o tree.Object) {
	if r.order = [2]int{1, 1}; r.scene == nil {
		return
	}
	for i, backward := range [...]string{"left", "up"} {
		if strings.Contains(source.Fold(o.Get("renderorder").Text()), backward) {
			r.order[i] = -1
		}
	}
}

func (r *reader) readStyle(o tree.Object, s style) style {
	if s.offset = s.offset.Add(o.Vec("offsetx", "offsety")); r.scene == nil {
		return s
	}
	s.hidden = s.hidden || !o.Get("visible").BoolOr(true)
	s.tint, s.shows = s.tint.Times(art.TintOf(o.Get("tintcolor"))).Faded(o.Get("opacity").FloatOr(1)), !s.hidden
	if mode := o.Get("mode").Text(); s.shows && mode != "" && mode != "normal" {
		r.scene.Note("the layer %s was drawn without its blend mode %s", source.Quote(o.Get("name").Text()), source.Quote(mode))
	}
	return s
}

// picture returns the image of a tileset, a tile or an image layer, or nil.
func (r *reader) picture(o tree.Object) *image.RGBA {
	reference, key := o.Get("image"), o.Get("transparentcolor")
	if reference.Kind == tree.Map { // As XML has it.
		tag := reference.Object()
		if reference, key = tag.Get("source"), tag.Get("trans"); tag.Has("data") {
			return r.scene.Embedded(tag.Get("data"), key)
		}
	}
	return r.scene.Open(reference, key)
}

// pixels returns a tile's part of its image, and a copy of the tile that has that size; or nil.
// Like Tiled, it goes by the image's true size, and shows the first frame of an animation.
func (r *reader) pixels(t *tile) (*image.RGBA, *tile) {
	if t.set.source.File == nil {
		return nil, nil
	}
	frame := t
	if t.source.File != nil {
		for v := range t.source.Get("animation").Items() {
			frame = t.set.tile(v.Object().Get("tileid").Int())
			break
		}
	}
	var whole *image.RGBA
	var part image.Rectangle
	if o := frame.source; o.Has("image") {
		if whole = r.picture(o); whole != nil {
			x, y := o.Get("x").IntOr(0), o.Get("y").IntOr(0)
			part = image.Rect(x, y, x+cmp.Or(o.Get("width").IntOr(0), whole.Rect.Dx()), y+cmp.Or(o.Get("height").IntOr(0), whole.Rect.Dy()))
		}
	} else if whole = r.picture(t.set.source); whole != nil {
		o := t.set.source
		margin, spacing := o.Get("margin").IntOr(0), o.Get("spacing").IntOr(0)
		size := image.Pt(o.Get("tilewidth").IntOr(0), o.Get("tileheight").IntOr(0))
		if columns := (whole.Rect.Dx() - margin + spacing) / max(1, size.X+spacing); columns > 0 {
			corner := image.Pt(margin+frame.id%columns*(size.X+spacing), margin+frame.id/columns*(size.Y+spacing))
			part = image.Rectangle{corner, corner.Add(size)}
		}
	}
	if whole == nil || part.Empty() || !part.In(whole.Rect) {
		return nil, nil
	}
	sized := *t
	sized.size = geom.V(float64(part.Dx()), float64(part.Dy()))
	return whole.SubImage(part).(*image.RGBA), &sized
}

func (r *reader) drawCells(at source.Spot, shown []cell, s style) {
	slices.SortStableFunc(shown, func(a, b cell) int {
		if r.orientation == orthogonal {
			return cmp.Or(r.order[1]*cmp.Compare(a.y, b.y), r.order[0]*cmp.Compare(a.x, b.x))
		}
		p, q := r.cellCorner(int(a.x), int(a.y)), r.cellCorner(int(b.x), int(b.y))
		return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
	})
	looks := map[gid]*art.Look{}
	for _, c := range shown {
		look, known := looks[c.number]
		if !known {
			if pixels, t := r.pixels(r.sets.tile(at, c.number)); pixels != nil {
				look = art.NewLook(pixels, s.tint, func(p geom.Vec) geom.Vec {
					return r.toView(r.inCell(t, c.number&allFlags, p)).Sub(r.toView(geom.Vec{}))
				})
			}
			looks[c.number] = look
		}
		r.scene.Add(look, r.toView(r.cellCorner(int(c.x), int(c.y)).Add(s.offset)))
	}
}

func (r *reader) drawObjects(layer tree.Object, shown []object, s style) {
	if len(shown) > 0 && source.Fold(layer.Get("draworder").Text()) != "index" {
		slices.SortStableFunc(shown, func(a, b object) int { return cmp.Compare(a.at.Y, b.at.Y) })
	}
	for _, ob := range shown {
		var pixels *image.RGBA
		if pixels, ob.tile = r.pixels(ob.tile); pixels != nil {
			size, toScreen := ob.box(r.layout)
			r.scene.Add(art.NewLook(pixels, s.tint.Faded(1-ob.fade), func(p geom.Vec) geom.Vec {
				return r.toView(toScreen(ob.tile.toBox(p, size, ob.flags, r.orientation == hexagonal)).Add(s.offset))
			}), geom.Vec{})
		}
	}
}

func (r *reader) drawImageLayer(o tree.Object, s style) {
	if !s.shows {
		return
	}
	if !o.Has("offsetx") && !o.Has("offsety") { // Before version 0.15, x and y were in pixels.
		s.offset = s.offset.Add(o.Vec("x", "y"))
	}
	if pixels := r.picture(o); pixels != nil {
		look := art.NewLook(pixels, s.tint, func(p geom.Vec) geom.Vec { return r.toView(p.Add(s.offset)) })
		r.scene.Add(look, geom.Vec{})
		r.repeated = append(r.repeated, repeatedImage{look, [2]bool{o.Get("repeatx").Bool(), o.Get("repeaty").Bool()}, s.offset})
	}
}

func (r *reader) endArt() {
	corners := r.sheet.Box.Corners()
	for _, layer := range r.repeated {
		layer.look.Repeat(layer.along, geom.BoundsOf(level.Mapped(corners[:], func(p geom.Vec) geom.Vec { return r.toScreen(p).Sub(layer.offset) })...))
	}
}
