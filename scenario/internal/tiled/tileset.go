package tiled

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

type tileset struct {
	name       string
	properties *level.Properties
	// count is 0 where the file does not say.
	count        int
	size, offset geom.Vec
	// grid is the layout in which collision shapes were drawn.
	grid                  layout
	alignment             string
	fitsCell, keepsAspect bool
	tiles                 map[int]*tile
	// source is the tileset as its file has it, which is kept only to draw it.
	source tree.Object
}

type tile struct {
	set   *tileset
	id    int
	class string
	// defaults are those of the class.
	properties, defaults *level.Properties
	size                 geom.Vec
	shapes               []object
	terrains             []terrainMark
	source               tree.Object
}

// tilesets is those of one map or template, in order of their first tile numbers.
type tilesets []numberedSet

type numberedSet struct {
	first int
	*tileset
}

// alignments gives the anchor of a tile object, as a share of its box.
var alignments = map[string]geom.Vec{
	"topleft": {X: 0, Y: 0}, "top": {X: 0.5, Y: 0}, "topright": {X: 1, Y: 0},
	"left": {X: 0, Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {X: 0, Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

func (r *reader) readTilesets(list tree.Value) tilesets {
	var sets tilesets
	for v := range list.OneOrMore() {
		o := v.Object()
		numbered := numberedSet{first: o.Get("firstgid").IntOr(1)}
		switch reference := o.Get("source"); {
		case !v.Spend(source.Objects, 1):
			return nil
		case strings.HasPrefix(reference.Text(), ":/"): // Built into the editor, for its automapping rules.
			numbered.tileset = &tileset{name: reference.Text(), tiles: map[int]*tile{}}
		case reference.Text() != "":
			numbered.tileset = follow(r.tilesets, reference, "tileset", r.readTileset)
		default:
			numbered.tileset = r.readTileset(o)
		}
		sets = append(sets, numbered)
	}
	if list.Job().Failed() {
		return nil
	}
	slices.SortStableFunc(sets, func(a, b numberedSet) int { return cmp.Compare(a.first, b.first) })
	return sets
}

// follow reads the file that a reference names, once, and refuses one that leads back to itself.
func follow[T any](read map[string]*T, reference tree.Value, kind string, parse func(tree.Object) *T) *T {
	key := path.Join(path.Dir(reference.File.Name), reference.Text())
	if known, ok := read[key]; ok {
		if known == nil {
			reference.Fail("the %s %s refers back to itself, directly or through others; break the circle", kind, source.Quote(reference.Text()))
			return new(T)
		}
		return known
	}
	read[key] = nil
	root := Parse(reference.Open(reference.Text())).Object()
	if found := root.Get("type").Text(); source.Fold(found) != kind && (found != "" || !root.Has("tilewidth")) {
		reference.Fail("%s is not a Tiled %s", source.Quote(reference.Text()), kind)
	}
	read[key] = parse(root)
	return read[key]
}

func (r *reader) template(reference tree.Value) object {
	r.templateDepth++
	defer func() { r.templateDepth-- }()
	if r.templateDepth > source.MaxDepth {
		reference.Fail("this passes the limit of %d templates that refer to each other", source.MaxDepth)
	}
	return *follow(r.templates, reference, "template", func(o tree.Object) *object {
		if !o.Has("object") {
			o.Fail("the template has no object")
		}
		return new(r.readObject(o.Get("object"), r.readTilesets(o.Get("tileset"))))
	})
}

func (r *reader) readTileset(o tree.Object) *tileset {
	set := &tileset{
		name: o.Get("name").Text(), properties: r.types.resolved(o, "tileset"), count: o.Get("tilecount").IntOr(0),
		size:   geom.V(o.Get("tilewidth").NonNegative(), o.Get("tileheight").NonNegative()),
		offset: o.Get("tileoffset").Object().Vec("x", "y"),
		alignment: o.Get("objectalignment").Choice(
			"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"),
		fitsCell:    o.Get("tilerendersize").Choice("tile", "grid") == "grid",
		keepsAspect: o.Get("fillmode").Choice("stretch", "preserve-aspect-fit") == "preserve-aspect-fit",
		tiles:       map[int]*tile{},
	}
	if grid := o.Get("grid").Object(); grid.Get("orientation").Choice(orthogonal, isometric) == isometric {
		size := geom.V(grid.Get("width").Positive(), grid.Get("height").Positive())
		set.grid = layout{orientation: isometric, tile: size, origin: geom.V(size.X/2, 0)}
	}
	if r.scene != nil {
		set.source = o
	}
	terrains := r.readTerrains(o.Get("terrains"))
	// Before version 1.2, JSON held tiles and their properties in two objects, keyed by ID.
	if tiles := o.Get("tiles"); tiles.Kind == tree.Map {
		for v := range tiles.Members() {
			r.readTile(set.tile(keyAsID(v)), v.Object(), terrains)
		}
	} else {
		for v := range tiles.Items() {
			described := v.Object()
			r.readTile(set.tile(described.Get("id").Int()), described, terrains)
		}
	}
	for v := range o.Get("tileproperties").Members() {
		set.tile(keyAsID(v)).properties = r.types.properties(v)
	}
	r.readWangSets(set, o)
	return set
}

func keyAsID(v tree.Value) int {
	return tree.Value{Spot: v.Spot, Kind: tree.String, Key: "id", Raw: v.Key}.Int()
}

func (r *reader) readTile(t *tile, o tree.Object, terrains []*terrain) {
	o.Spend(source.Objects, 1)
	// Before version 1.1, properties could be set on the group of collision shapes.
	group := o.Get("objectgroup").Object()
	t.class, t.properties = readClass(o), r.types.properties(o.Get("properties"), group.Get("properties"))
	t.defaults = r.types.defaults(t.class, "tile")
	t.readCorners(o.Get("terrain"), terrains)
	if r.scene != nil {
		t.source = o
	}
	// In a collection each tile has its own image, of which it may use a part.
	width, height := o.Get("imagewidth"), o.Get("imageheight")
	if o.Get("image").Kind == tree.Map {
		image := o.Get("image").Object()
		width, height = image.Get("width"), image.Get("height")
	}
	width, height = o.Get("width").Or(width), o.Get("height").Or(height)
	t.size = geom.V(cmp.Or(width.NonNegative(), t.size.X), cmp.Or(height.NonNegative(), t.size.Y))

	for v := range group.Get("objects").Items() {
		if shape := r.readObject(v, nil); v.Spend(source.Objects, 1) && shape.hasArea() {
			shape.properties = append(slices.Clip(shape.properties), r.types.defaults(shape.class, "object"))
			t.shapes = append(t.shapes, shape)
		} else if shape.form != "point" {
			v.Job().Warn("left out collision shapes of size 0 in the tileset %s", source.Quote(t.set.name))
		}
	}
	switch {
	case len(t.shapes) == 0:
	case t.size.X == 0 || t.size.Y == 0:
		o.Fail("this tile has collision shapes, but neither it nor its tileset has a width and a height")
	case o.Has("image") && !height.Given():
		o.Job().Warn("the tileset %s does not give the size of each image, so its tile size was used to place collision shapes", source.Quote(t.set.name))
	}
}

func (s *tileset) tile(id int) *tile {
	if s.tiles[id] == nil {
		s.tiles[id] = &tile{set: s, id: id, size: s.size}
	}
	return s.tiles[id]
}

// tile returns the tile with a number. One that no tileset has is a plain tile, with a warning.
func (sets tilesets) tile(at source.Spot, number gid) *tile {
	plain := int(number &^ allFlags)
	after, _ := slices.BinarySearchFunc(sets, plain+1, func(s numberedSet, first int) int { return cmp.Compare(s.first, first) })
	if after == 0 {
		at.Job().Warn("some tiles belong to no tileset, so they have no shapes or properties")
		return &tile{set: &tileset{}, id: plain - 1}
	}
	set := sets[after-1]
	id := plain - set.first
	if set.count > 0 && id >= set.count && set.tiles[id] == nil {
		at.Job().Warn("some tiles lie past the end of the tileset %s, so they have no shapes or properties", source.Quote(set.name))
	}
	return set.tile(id)
}

// toImage takes a point relative to one of the tile's collision shapes to the tile's image.
func (t *tile) toImage(shape object, p geom.Vec) geom.Vec {
	p = shape.toScreen(t.set.grid, p)
	if t.set.grid.orientation == isometric { // The grid's diamond sits at the bottom of the image.
		p.Y += t.size.Y - t.set.grid.tile.Y
	}
	return p
}

// scale returns how the tile's image is stretched to fill a box.
func (t *tile) scale(size geom.Vec) geom.Vec {
	scale := over(size, t.size)
	if t.set.keepsAspect {
		return geom.V(min(scale.X, scale.Y), min(scale.X, scale.Y))
	}
	return scale
}

// shown returns the part of a box that the tile's image covers, measured from the box's bottom left.
func (t *tile) shown(size geom.Vec) geom.Rect {
	if t.size.X == 0 || t.size.Y == 0 || !t.set.keepsAspect && t.set.offset == (geom.Vec{}) {
		return geom.R(0, -size.Y, size.X, 0)
	}
	return geom.BoundsOf(t.toBox(geom.Vec{}, size, 0, false), t.toBox(t.size, size, 0, false))
}

// toBox takes a point of the tile's image to the box of some size in which the
// tile is drawn, measured from the box's bottom left.
func (t *tile) toBox(p, size geom.Vec, flags gid, hexagons bool) geom.Vec {
	scale := t.scale(size)
	p = times(p.Sub(t.size.Scale(0.5)), scale)
	if flags&flipDiagonal != 0 && !hexagons {
		p, size = geom.V(p.Y, p.X), geom.V(size.Y, size.X)
	}
	if flags&flipHorizontal != 0 {
		p.X = -p.X
	}
	if flags&flipVertical != 0 {
		p.Y = -p.Y
	}
	if flags&flipDiagonal != 0 && hexagons {
		p = p.Turn(60)
	}
	if flags&turn120 != 0 && hexagons {
		p = p.Turn(120)
	}
	return p.Add(times(size, geom.V(0.5, -0.5))).Add(times(t.set.offset, scale))
}
