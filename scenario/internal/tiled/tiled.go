// Package tiled reads the maps of the Tiled editor, as XML or JSON.
//
// Every shape is taken to the screen just as Tiled draws it, and from there to
// the ground. Doing so in one order for all forms is what keeps rotation,
// offsets and flips right on isometric maps.
package tiled

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

type reader struct {
	layout
	level level.Level
	sheet *level.Sheet
	sets  tilesets
	// tilesets and templates hold external files by path; nil while one is being read.
	tilesets      map[string]*tileset
	templates     map[string]*object
	templateDepth int
	infinite      bool
	// painted is the block of cells that hold any tile; the zero Rect if none does.
	painted geom.Rect
}

// Read reads a map, as [Parse] gives it.
func Read(root tree.Value) *level.Level {
	o := root.Object()
	r := reader{layout: readLayout(o), tilesets: map[string]*tileset{}, templates: map[string]*object{}}
	r.infinite = o.Get("infinite").Bool()
	r.level = level.Level{Isometric: r.isDiamond(), Tile: r.unit(), Origin: r.origin}
	r.sheet = &level.Sheet{Grid: r.layout}
	r.level.Sheets = []*level.Sheet{r.sheet}
	r.sets = r.readTilesets(o.Get("tilesets"))
	r.readLayers(o.Get("layers"), nil, geom.Vec{})

	block := r.painted
	if !r.infinite {
		block = geom.R(0, 0, float64(o.Get("width").Int()), float64(o.Get("height").Int()))
		if block.Max.X < 1 || block.Max.Y < 1 {
			o.Get("width").Fail("the map needs a width and a height over 0")
		}
	}
	if block != (geom.Rect{}) && !o.Job().Failed() {
		r.level.Bounds, r.level.Extent = r.extent(o.Spot, block)
	}
	return &r.level
}

func (r *reader) readLayers(list tree.Value, group *level.Layer, groupOffset geom.Vec) {
	for v := range list.Items() {
		v.Spend(source.Layers, 1)
		o := v.Object()
		offset := groupOffset.Add(o.Vec("offsetx", "offsety"))
		layer := &level.Layer{
			Name: o.Get("name").Text(), Class: o.Get("class").Text(), Properties: readProperties(o.Get("properties")), Group: group, Sheet: r.sheet,
		}
		if o.Get("parallaxx").FloatOr(1) != 1 || o.Get("parallaxy").FloatOr(1) != 1 {
			layer.Caveat = level.Parallax
		} else if group != nil {
			layer.Caveat = group.Caveat
		}
		r.level.Layers = append(r.level.Layers, layer)
		switch kind := o.Get("type").Text(); source.Fold(kind) {
		case "group":
			r.readLayers(o.Get("layers"), layer, offset)
		case "tilelayer":
			r.readTileLayer(o, layer, offset)
		case "objectgroup":
			for v := range o.Get("objects").Items() {
				layer.Add(v.Spot, r.objectThing(r.readObject(v, r.sets), offset))
			}
		case "imagelayer":
			r.sheet.Pictured = true
		default:
			v.Job().Warn("the layer %s is of the type %s, which is not supported, and was left out", source.Quote(layer.Name), source.Quote(kind))
		}
	}
}

func (r *reader) readTileLayer(o tree.Object, layer *level.Layer, offset geom.Vec) {
	layer.Outline = func(runs []cells.Run) []collider.Shape { return r.outline(o.Spot, runs, offset) }
	paint := layer.Painter(o.Spot, func(number uint32) level.Thing {
		return r.cellThing(r.sets.tile(o.Spot, gid(number)), gid(number)&allFlags, offset)
	})
	visit := func(x, y int, number gid) {
		paint(x, y, uint32(number))
		layer.Painted = cells.Append(layer.Painted, x, y)
		cell := geom.R(float64(x), float64(y), float64(x+1), float64(y+1))
		r.painted = cmp.Or(r.painted, cell).Union(cell)
	}
	if o.Has("chunks") {
		for chunk := range o.Get("chunks").Items() {
			readCells(o, chunk.Object(), visit)
		}
	} else if o.Has("data") {
		readCells(o, o, visit)
	} else if !r.infinite {
		o.Job().Warn("the tile layer %s has no data", source.Quote(layer.Name))
	}
}

// describe returns a tile as a thing that has a piece for each collision shape,
// or else one piece. toGround places a point of the tile's image.
func (t *tile) describe(toGround func(x, y int, p geom.Vec) geom.Vec) level.Thing {
	thing := level.Thing{
		Properties: []*level.Properties{t.properties, t.set.properties},
		Tile:       &level.Tile{Tileset: t.set.name, ID: t.id},
		Pieces:     make([]level.Piece, max(1, len(t.shapes))),
	}
	if t.class != "" {
		thing.Classes = []string{t.class}
	}
	for i := range t.shapes {
		shape := &t.shapes[i]
		thing.Pieces[i] = level.Piece{
			IsTileShape: true, Name: shape.name, Class: shape.class, Properties: shape.properties,
			Draw: func(x, y int) collider.Shape {
				return shape.draw(func(p geom.Vec) geom.Vec { return toGround(x, y, t.toImage(*shape, p)) })
			},
		}
	}
	return thing
}

func (r *reader) cellThing(t *tile, flags gid, offset geom.Vec) level.Thing {
	size := t.size
	if t.set.fitsCell {
		size = r.tile
	}
	placer := func(offset geom.Vec) func(x, y int, p geom.Vec) geom.Vec {
		return func(x, y int, p geom.Vec) geom.Vec {
			bottomLeft := r.cellCorner(x, y).Add(geom.V(0, r.tile.Y)).Add(offset)
			return r.toGround(bottomLeft.Add(t.toBox(p, size, flags, r.orientation == hexagonal)))
		}
	}
	thing := t.describe(placer(offset))
	if r.orientation != hexagonal {
		// A shape that is just its cell can merge with its neighbours.
		for i, piece := range t.describe(placer(geom.Vec{})).Pieces {
			if piece.Draw != nil && len(t.shapes[i].points) <= 4 && isUnitSquare(piece.Draw(0, 0)) {
				thing.Pieces[i].Draw = nil
			}
		}
	}
	return thing
}

func isUnitSquare(shape collider.Shape) bool {
	part := shape.Parts()[0]
	if part.Form != collider.PolygonForm || len(part.Points) != 4 {
		return false
	}
	p, across := part.Points, geom.V(1, 1)
	return shape.Bounds() == geom.R(0, 0, 1, 1) && p[0].Add(p[2]) == across && p[1].Add(p[3]) == across &&
		p[0].Dist(p[1]) == 1 && p[1].Dist(p[2]) == 1
}

func (r *reader) objectThing(ob object, offset geom.Vec) level.Thing {
	var thing level.Thing
	if ob.tile != nil {
		thing = r.tileObjectThing(ob, offset)
	} else {
		toGround := func(p geom.Vec) geom.Vec { return r.toGround(ob.toScreen(r.layout, p).Add(offset)) }
		thing = level.Thing{At: toGround(ob.middle()), Pieces: make([]level.Piece, 1)}
		if thing.Annotation = ob.form == "text"; ob.form == "polyline" && len(ob.points) > 0 {
			thing.Ends = [2]geom.Vec{toGround(ob.points[0]), toGround(ob.points[len(ob.points)-1])}
		}
		if ob.hasArea() {
			thing.Pieces[0].Draw = func(_, _ int) collider.Shape { return ob.draw(toGround) }
		}
	}
	thing.Name, thing.ID = ob.name, ob.id
	if ob.class != "" {
		thing.Classes = []string{ob.class}
	}
	thing.Properties = slices.Concat(ob.properties, thing.Properties)
	return thing
}

// tileObjectThing projects only the anchor: the image stays upright, and its size is in pixels.
func (r *reader) tileObjectThing(ob object, offset geom.Vec) level.Thing {
	size := geom.V(cmp.Or(ob.size.X, ob.tile.size.X, r.tile.X), cmp.Or(ob.size.Y, ob.tile.size.Y, r.tile.Y))
	share, aligned := alignments[ob.tile.set.alignment]
	if !aligned && r.orientation == isometric {
		share = alignments["bottom"]
	} else if !aligned {
		share = alignments["bottomleft"]
	}
	anchor := r.project(ob.at)
	bottomLeft := anchor.Add(times(size, geom.V(-share.X, 1-share.Y)))
	fromBox := func(p geom.Vec) geom.Vec { return r.toGround(ob.turned(anchor, bottomLeft.Add(p)).Add(offset)) }
	thing := ob.tile.describe(func(_, _ int, p geom.Vec) geom.Vec {
		return fromBox(ob.tile.toBox(p, size, ob.flags, r.orientation == hexagonal))
	})

	// Its "whole cell" is its box or, where that stands upright, the diamond at its foot.
	footprint := geom.R(0, -size.Y, size.X, 0).Corners()
	if r.isDiamond() {
		across, up := size.X/2, float64(size.X*r.tile.Y)/r.tile.X/2
		footprint = [4]geom.Vec{{X: across, Y: -2 * up}, {X: size.X, Y: -up}, {X: across}, {Y: -up}}
	}
	thing.At = fromBox(footprint[0].Lerp(footprint[2], 0.5))
	if len(ob.tile.shapes) == 0 {
		thing.Pieces[0].Draw = func(_, _ int) collider.Shape { return collider.Polygon(level.Mapped(footprint[:], fromBox)) }
	}
	return thing
}
