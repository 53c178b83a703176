package ldtk

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/art"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

type reader struct {
	definitions
	level level.Level
	// scene takes the art; it is nil unless that is wanted.
	scene *art.Scene
	shown string
}

func (r *reader) toGround(pixel geom.Vec) geom.Vec {
	return level.Tidy(geom.V(pixel.X/r.unit, pixel.Y/r.unit))
}

// readRoom adds a room as a group of layers.
func (r *reader) readRoom(room room, sheet *level.Sheet) {
	o := room.Object
	if external := o.Get("externalRelPath"); external.Text() != "" && !o.Has("layerInstances") {
		o = tree.ParseJSON(external.Open(external.Text())).Object()
	}
	if !o.Has("layerInstances") {
		o.Fail(`the level %s has no "layerInstances"`, source.Quote(room.name))
	}
	group := &level.Layer{Name: room.name, Properties: readFields(o), Decor: true, Deck: sheet.Deck}
	r.level.Layers = append(r.level.Layers, group)
	for v := range o.Get("layerInstances").Items() {
		v.Spend(source.Layers, 1)
		r.readLayer(v.Object(), group, room.box)
	}
	if r.scene != nil && sheet.Deck == r.shown {
		r.drawRoom(o, room.box, room.File)
	}
}

func (r *reader) gridOf(layer tree.Object, roomCorner geom.Vec) grid {
	return grid{
		corner: roomCorner.Add(layer.Vec("__pxTotalOffsetX", "__pxTotalOffsetY")), cell: layer.Get("__gridSize").PositiveOr(r.unit),
		pivot: r.layers[layer.Get("layerDefUid").IntOr(0)].pivot,
	}
}

func (r *reader) readLayer(o tree.Object, group *level.Layer, room geom.Rect) {
	definition := r.layers[o.Get("layerDefUid").IntOr(0)]
	g := r.gridOf(o, room.Min)
	// The last cells reach past a level whose size is no multiple of theirs.
	within := geom.Rect{Max: room.Size()}
	layer := &level.Layer{Name: o.Get("__identifier").Text(), Group: group, Deck: group.Deck}
	layer.Outline = func(runs []cells.Run) []collider.Shape {
		return cells.Shapes(o.Spot, runs, func(ring []geom.Vec) []geom.Vec {
			return level.Mapped(ring, func(p geom.Vec) geom.Vec { return r.toGround(g.corner.Add(within.Nearest(p.Scale(g.cell)))) })
		})
	}
	if definition.parallax {
		layer.Caveat = level.Parallax
	}
	r.level.Layers = append(r.level.Layers, layer)
	switch kind := o.Get("__type").Text(); source.Fold(kind) {
	case "intgrid":
		readIntGrid(o, layer, definition)
		r.readTiles(o, o.Get("autoLayerTiles"), layer, g, true)
	case "entities":
		for v := range o.Get("entityInstances").Items() {
			layer.Add(v.Spot, r.entity(v.Object(), g.corner))
		}
	case "tiles":
		r.readTiles(o, o.Get("gridTiles"), layer, g, false)
	case "autolayer":
		layer.Decor = true // It is drawn by rules from an IntGrid, which holds the truth.
		r.readTiles(o, o.Get("autoLayerTiles"), layer, g, false)
	default:
		o.Job().Warn("the layer %s is of the type %s, which is not supported, and was left out", source.Quote(layer.Name), source.Quote(kind))
	}
}

func readIntGrid(o tree.Object, layer *level.Layer, definition layerDefinition) {
	width, height := o.Get("__cWid").Int(), o.Get("__cHei").Int()
	if !o.Has("intGridCsv") {
		o.Fail(`the layer %s has no "intGridCsv"; save the project with LDtk 0.8 or later`, source.Quote(layer.Name))
	}
	o.SpendGrid(width, height)
	paint, count := layer.Painter(o.Spot, func(value uint32) level.Thing {
		names := definition.names[int(value)]
		return level.Thing{Values: append([]string{strconv.Itoa(int(value))}, names...), Pieces: make([]level.Piece, 1)}
	}), 0
	for v := range o.Get("intGridCsv").Items() {
		if value := v.Int(); value > 0 && count < width*height {
			paint(count%width, count/width, uint32(value))
		}
		count++
	}
	if count != width*height {
		o.Get("intGridCsv").Fail("the layer %s has data for %s, but is %d × %d", source.Quote(layer.Name), source.Count(count, "cell"), width, height)
	}
}

// entity is named by its field "name" if it has one, and else by its identifier.
func (r *reader) entity(o tree.Object, corner geom.Vec) level.Thing {
	identifier, fields := o.Get("__identifier").Text(), readFields(o)
	name := fields.Text("name")
	size := r.sizeOf(o)
	from := topLeft(o, corner, size)
	box := geom.BoundsOf(r.toGround(from), r.toGround(from.Add(size)))
	thing := level.Thing{
		Name: cmp.Or(name, identifier), ID: o.Get("iid").Text(), At: box.Center(),
		Classes: append([]string{identifier}, o.Get("__tags").Texts()...), Properties: []*level.Properties{fields},
		Pieces: make([]level.Piece, 1),
	}
	if size != (geom.Vec{}) {
		thing.Pieces[0].Draw = func(_, _ int) collider.Shape { return collider.Box(box) }
	}
	return thing
}

func (r *reader) sizeOf(entity tree.Object) geom.Vec {
	return geom.V(entity.Get("width").FloatOr(r.unit), entity.Get("height").FloatOr(r.unit))
}

// topLeft returns the corner of a box of some size that hangs on an entity's pivot.
func topLeft(entity tree.Object, layerCorner, size geom.Vec) geom.Vec {
	var pivot geom.Vec
	if entity.Has("__pivot") {
		pivot = entity.Get("__pivot").Point()
	}
	return layerCorner.Add(entity.Get("px").Point()).Sub(geom.V(pivot.X*size.X, pivot.Y*size.Y))
}

func readFields(o tree.Object) *level.Properties {
	fields := &level.Properties{}
	for v := range o.Get("fieldInstances").Items() {
		field := v.Object()
		name, value := field.Get("__identifier").Text(), field.Get("__value")
		if !strings.Contains(field.Get("__type").Text(), "EntityRef") {
			fields.Read(value, name)
			continue
		}
		for reference := range value.OneOrMore() {
			if property := fields.At(v.Spot, []string{name}); reference.Given() {
				property.IsReference = true
				property.Add(reference.Object().Get("entityIid").Text())
			}
		}
	}
	return fields
}
