// Package tiled reads the maps of the Tiled editor, as XML or JSON.
//
// Every shape is taken to the screen just as Tiled draws it, and from there to
// the ground. Doing so in one order for all forms is what keeps rotation,
// offsets and flips right on isometric maps.
package tiled

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/art"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// An atlas is what the maps of one load share.
type atlas struct {
	level level.Level
	// scene takes the art; it is nil unless that is wanted.
	scene *art.Scene
	focus level.Focus
	// tilesets and templates hold external files by path; nil while one is being read.
	tilesets      map[string]*tileset
	templates     map[string]*object
	templateDepth int
	// projects holds the types in force in each folder.
	projects map[string]*types
}

// A reader reads one map.
type reader struct {
	*atlas
	layout
	types    *types
	sheet    *level.Sheet
	idPrefix string
	sets     tilesets
	infinite bool
	// painted has, for each offset of a layer, the block of cells that hold any tile.
	painted []block
	artist
}

type block struct {
	cells  geom.Rect
	offset geom.Vec
}

// Read reads a map or a world, as [Parse] gives it. If scene is not nil, it also adds the art to that.
func Read(root tree.Value, focus level.Focus, scene *art.Scene) *level.Level {
	a := atlas{scene: scene, focus: focus, tilesets: map[string]*tileset{}, templates: map[string]*object{}, projects: map[string]*types{}}
	if o := root.Object(); IsWorld(o) {
		a.readWorld(o)
	} else {
		l := readLayout(o)
		if a.readMap(o, l, nil); !l.isShifted() {
			a.level.Extent = nil
		}
		a.level.Rules = holdsRules(a.level.Layers)
	}
	return &a.level
}

// readMap adds a map, in a group of its own if it is part of a world.
func (a *atlas) readMap(o tree.Object, l layout, group *level.Layer) {
	r := reader{atlas: a, layout: l, types: a.typesFor(o.File), sheet: &level.Sheet{Grid: l}, infinite: o.Get("infinite").Bool()}
	if group != nil {
		r.sheet.Name, r.idPrefix = group.Name, group.Name+"/"
	}
	if len(a.level.Sheets) == 0 {
		a.level.Isometric, a.level.Tile, a.level.Origin = r.isDiamond(), r.unit(), r.origin
	}
	a.level.Sheets = append(a.level.Sheets, r.sheet)
	r.sets = r.readTilesets(o.Get("tilesets"))
	r.beginArt(o)
	r.readLayers(o.Get("layers"), group, style{tint: art.Plain})

	if !r.infinite {
		r.painted = []block{{cells: geom.R(0, 0, float64(o.Get("width").Int()), float64(o.Get("height").Int()))}}
		if size := r.painted[0].cells.Max; size.X < 1 || size.Y < 1 {
			o.Get("width").Fail("the map needs a width and a height over 0")
		}
	}
	if len(r.painted) == 0 || o.Job().Failed() {
		return
	}
	var extent []collider.Shape
	for _, block := range r.painted {
		extent = append(extent, r.extent(o.Spot, block.cells, block.offset)...)
	}
	r.sheet.Box = collider.Union(extent...).Bounds()
	if !level.InRange(r.sheet.Box.Min, r.sheet.Box.Max) {
		o.Fail("the map spans %v on the ground, past the limit of ±1e15", r.sheet.Box)
	}
	a.level.Bounds, a.level.Extent = cmp.Or(a.level.Bounds, r.sheet.Box).Union(r.sheet.Box), append(a.level.Extent, extent...)
	r.endArt()
}

// holdsRules knows automapping by the names that it prescribes.
func holdsRules(layers []*level.Layer) bool {
	has := func(prefix string) bool {
		return slices.ContainsFunc(layers, func(layer *level.Layer) bool {
			return strings.HasPrefix(source.Fold(layer.Name), prefix) && strings.Contains(layer.Name, "_")
		})
	}
	return has("input") && has("output")
}

func (r *reader) readLayers(list tree.Value, group *level.Layer, ofGroup style) {
	for v := range list.Items() {
		v.Spend(source.Layers, 1)
		o := v.Object()
		style := r.readStyle(o, ofGroup)
		layer := &level.Layer{
			Name: o.Get("name").Text(), Class: o.Get("class").Text(), Properties: r.types.resolved(o, "layer"),
			Group: group, Sheet: r.sheet, IDPrefix: r.idPrefix,
		}
		if deck, isStorey := r.focus.Decks[layer.Path()]; isStorey {
			layer.Deck, style.offset, style.hidden = deck, ofGroup.offset, deck != r.focus.Shown
		} else if group != nil {
			layer.Deck = group.Deck
		}
		if o.Get("parallaxx").FloatOr(1) != 1 || o.Get("parallaxy").FloatOr(1) != 1 {
			layer.Caveat = level.Parallax
		} else if group != nil {
			layer.Caveat = group.Caveat
		}
		r.level.Layers = append(r.level.Layers, layer)
		switch kind := o.Get("type").Text(); source.Fold(kind) {
		case "group":
			r.readLayers(o.Get("layers"), layer, style)
		case "tilelayer":
			r.readTileLayer(o, layer, style)
		case "objectgroup":
			r.readObjectLayer(o, layer, style)
		case "imagelayer":
			r.sheet.Pictured = true
			r.drawImageLayer(o, style)
		default:
			v.Job().Warn("the layer %s is of the type %s, which is not supported, and was left out", source.Quote(layer.Name), source.Quote(kind))
		}
	}
}

func (r *reader) readObjectLayer(o tree.Object, layer *level.Layer, style style) {
	var shown []object
	for v := range o.Get("objects").Items() {
		ob := r.readObject(v, r.sets)
		if layer.Add(v.Spot, r.objectThing(ob, style.offset)); style.shows && ob.tile != nil && !ob.hidden {
			shown = append(shown, ob)
		}
	}
	r.drawObjects(o, shown, style)
}

func (r *reader) readTileLayer(o tree.Object, layer *level.Layer, style style) {
	offset := style.offset
	layer.Outline = func(runs []cells.Run) []collider.Shape { return r.outline(o.Spot, runs, offset) }
	layer.OutlineQuarters = func(runs []cells.Run) []collider.Shape { return r.outlineSquares(o.Spot, runs, 0.5, offset) }
	paint := layer.Painter(o.Spot, func(number uint32) level.Thing {
		return r.cellThing(r.sets.tile(o.Spot, gid(number)), gid(number)&allFlags, offset)
	})
	var shown []cell
	visit := func(x, y int, number gid) {
		paint(x, y, uint32(number))
		if layer.Painted = cells.Append(layer.Painted, x, y); style.shows && o.Spend(source.Sprites, 1) {
			shown = append(shown, cell{int32(x), int32(y), number})
		}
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
	r.drawCells(o.Spot, shown, style)
	r.notePainted(layer.Painted, offset)
}

func (r *reader) notePainted(runs []cells.Run, offset geom.Vec) {
	if len(runs) == 0 || !r.infinite {
		return
	}
	i := slices.IndexFunc(r.painted, func(b block) bool { return b.offset == offset })
	if i < 0 {
		i, r.painted = len(r.painted), append(r.painted, block{offset: offset})
	}
	for _, run := range runs {
		row := geom.R(float64(run.From), float64(run.Y), float64(run.To), float64(run.Y+1))
		r.painted[i].cells = cmp.Or(r.painted[i].cells, row).Union(row)
	}
}
