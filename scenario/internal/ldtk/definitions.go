package ldtk

import (
	"cmp"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// definitions is what a project says of its layers and tilesets, by their IDs.
type definitions struct {
	// unit is the pixels to a unit of the ground: the first IntGrid layer's cell, or else the project's.
	unit     float64
	layers   map[int]layerDefinition
	tilesets map[int]tileset
	// entityModes says how each kind of entity fits its tile.
	entityModes map[int]string
}

type layerDefinition struct {
	// names holds the name and the group's name of each IntGrid value.
	names    map[int][]string
	colors   map[int]tree.Value
	pivot    geom.Vec
	parallax bool
}

type tileset struct {
	name string
	// size is a tile's side; 0 if the file does not say.
	size      float64
	path      tree.Value
	isBuiltIn bool
	tags      map[int][]string
	data      map[int]*level.Properties
}

func readDefinitions(project tree.Object) definitions {
	d := definitions{layers: map[int]layerDefinition{}, tilesets: map[int]tileset{}, entityModes: map[int]string{}}
	defs := project.Get("defs").Object()
	for v := range defs.Get("layers").Items() {
		o := v.Object()
		if d.unit == 0 && o.Get("__type").Or(o.Get("type")).Text() == "IntGrid" {
			d.unit = o.Get("gridSize").PositiveOr(0)
		}
		parallax := o.Vec("parallaxFactorX", "parallaxFactorY")
		names, colors := readValues(o)
		d.layers[o.Get("uid").IntOr(0)] = layerDefinition{names, colors, o.Vec("tilePivotX", "tilePivotY"), parallax != geom.Vec{}}
	}
	d.unit = max(1, cmp.Or(d.unit, project.Get("defaultGridSize").PositiveOr(16)))
	for v := range defs.Get("tilesets").Items() {
		o := v.Object()
		d.tilesets[o.Get("uid").IntOr(0)] = readTileset(o)
	}
	for v := range defs.Get("entities").Items() {
		o := v.Object()
		d.entityModes[o.Get("uid").IntOr(0)] = o.Get("tileRenderMode").Text()
	}
	return d
}

func readValues(layer tree.Object) (map[int][]string, map[int]tree.Value) {
	groups, names, colors := map[int]string{}, map[int][]string{}, map[int]tree.Value{}
	for v := range layer.Get("intGridValuesGroups").Items() {
		group := v.Object()
		groups[group.Get("uid").Int()] = group.Get("identifier").Text()
	}
	for v := range layer.Get("intGridValues").Items() {
		value := v.Object()
		number := value.Get("value").IntOr(len(names) + 1)
		if value.Has("color") {
			colors[number] = value.Get("color")
		}
		names[number] = []string{value.Get("identifier").Text(), groups[value.Get("groupUid").IntOr(0)]}
	}
	return names, colors
}

func readTileset(o tree.Object) tileset {
	set := tileset{
		name: o.Get("identifier").Text(), size: o.Get("tileGridSize").PositiveOr(0), path: o.Get("relPath"), isBuiltIn: o.Has("embedAtlas"),
		tags: map[int][]string{}, data: map[int]*level.Properties{},
	}
	for v := range o.Get("enumTags").Items() {
		tag := v.Object()
		name := tag.Get("enumValueId").Text()
		for id := range tag.Get("tileIds").Items() {
			set.tags[id.Int()] = append(set.tags[id.Int()], name)
		}
	}
	for v := range o.Get("customData").Items() {
		custom, data := v.Object(), &level.Properties{}
		data.Read(custom.Get("data"), "data")
		set.data[custom.Get("tileId").Int()] = data
	}
	return set
}
