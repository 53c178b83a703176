package ldtk

import (
	"cmp"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// definitions is what a project says of its layers and tilesets, by their IDs.
type definitions struct {
	// unit is the pixels to a unit of the ground: the first IntGrid layer's cell, or else the project's.
	unit     float64
	layers   map[int]layerDefinition
	tilesets map[int]tileset
}

type layerDefinition struct {
	// names holds the name and the group's name of each IntGrid value.
	names    map[int][]string
	parallax bool
}

type tileset struct {
	name string
	tags map[int][]string
	data map[int]*level.Properties
}

func readDefinitions(project tree.Object) definitions {
	d := definitions{layers: map[int]layerDefinition{}, tilesets: map[int]tileset{}}
	defs := project.Get("defs").Object()
	for v := range defs.Get("layers").Items() {
		o := v.Object()
		if d.unit == 0 && o.Get("__type").Or(o.Get("type")).Text() == "IntGrid" {
			d.unit = o.Get("gridSize").PositiveOr(0)
		}
		parallax := o.Vec("parallaxFactorX", "parallaxFactorY")
		d.layers[o.Get("uid").IntOr(0)] = layerDefinition{readValueNames(o), parallax.X != 0 || parallax.Y != 0}
	}
	d.unit = max(1, cmp.Or(d.unit, project.Get("defaultGridSize").PositiveOr(16)))
	for v := range defs.Get("tilesets").Items() {
		o := v.Object()
		d.tilesets[o.Get("uid").IntOr(0)] = readTileset(o)
	}
	return d
}

func readValueNames(layer tree.Object) map[int][]string {
	groups, names := map[int]string{}, map[int][]string{}
	for v := range layer.Get("intGridValuesGroups").Items() {
		group := v.Object()
		groups[group.Get("uid").Int()] = group.Get("identifier").Text()
	}
	for v := range layer.Get("intGridValues").Items() {
		value := v.Object()
		names[value.Get("value").IntOr(len(names)+1)] = []string{value.Get("identifier").Text(), groups[value.Get("groupUid").IntOr(0)]}
	}
	return names
}

func readTileset(o tree.Object) tileset {
	set := tileset{o.Get("identifier").Text(), map[int][]string{}, map[int]*level.Properties{}}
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
