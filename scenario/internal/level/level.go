// Package level is what every editor's file is read into: layers of things,
// with all that a selector may ask about them. Nothing is solid yet, and no
// shape is drawn until it is picked.
package level

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A Level is a map on the ground.
type Level struct {
	// Bounds is the map's extent; the zero Rect if it has none of its own.
	Bounds geom.Rect
	// Extent is the part of Bounds that the map covers, where that is not all.
	Extent []collider.Shape
	// Isometric, Tile and Origin are the view.
	Isometric    bool
	Tile, Origin geom.Vec
	// Layers holds the groups too, each before its members.
	Layers []*Layer
	// Sheets has at least one. Globe is whether its pixels are longitude and latitude.
	Sheets []*Sheet
	Globe  bool
	// Palette is the commonest colours of a mask.
	Palette []string
	// Storeys are those that the format itself states, the lowest first.
	Storeys []Storey
	// Rules is whether the map holds rules for Tiled's automapping.
	Rules bool
	Notes []string
}

// A Storey is one of several planes of a level.
type Storey struct {
	Name string
	// Above counts the storeys from the ground, which has 0.
	Above int
	// Extent is its floor, unless that is to be found from its layers.
	Extent []collider.Shape
}

// A Focus says which groups of layers are storeys, and which of them the art is to show.
// A storey's offset only lifts it on the screen, so it is left out.
type Focus struct {
	// Decks gives each such group's deck by its path. That of the ground is "".
	Decks map[string]string
	Shown string
}

// A Layer is a layer or a group of layers.
type Layer struct {
	Name, Class string
	Properties  *Properties
	Group       *Layer
	Things      []Thing
	// Painted is the cells of the Sheet that hold any of the layer's tiles.
	Painted []cells.Run
	Sheet   *Sheet
	// Deck names the storey that the layer belongs to; it is empty for the ground.
	Deck string
	// IDPrefix makes a reference from the layer into a Thing's ID.
	IDPrefix string
	// Outline returns the ground that whole cells of the layer cover.
	Outline func([]cells.Run) []collider.Shape
	// OutlineQuarters is Outline for cells of half the size.
	OutlineQuarters func([]cells.Run) []collider.Shape
	// OpenStreetMap is whether properties are the tags of that map.
	OpenStreetMap bool
	// Decor marks a layer that is only art, whatever its name says.
	Decor bool
	// Caveat is a warning to give if anything is taken from the layer.
	Caveat string
}

// Path returns the layer's name after those of its groups, with slashes.
func (l *Layer) Path() string {
	if l.Group == nil {
		return l.Name
	}
	return l.Group.Path() + "/" + l.Name
}

// Parallax is the caveat of a layer that scrolls at its own pace.
const Parallax = "scrolls with parallax, which was ignored"

// Add adds a thing that stands at a spot of its file, within the limit on objects.
func (l *Layer) Add(at source.Spot, thing Thing) {
	thing.Spot = at
	at.Spend(source.Objects, len(thing.Pieces))
	l.Things = append(l.Things, thing)
}

// Painter returns a function that puts a tile or value in a cell. The first
// time that it meets one, it adds the thing that describe makes of it.
func (l *Layer) Painter(at source.Spot, describe func(key uint32) Thing) func(x, y int, key uint32) {
	thingOf := map[uint32]int{}
	return func(x, y int, key uint32) {
		if at.Job().Failed() {
			return
		}
		i, known := thingOf[key]
		if !known {
			i, thingOf[key] = len(l.Things), len(l.Things)
			l.Add(at, describe(key))
		}
		l.Things[i].Cells = cells.Append(l.Things[i].Cells, x, y)
	}
}

// A Thing is an object, or all the cells of a layer that hold the same tile or value.
type Thing struct {
	Spot source.Spot
	// Name, ID and At are an object's. At stands for it as the end of a trip.
	Name, ID string
	At       geom.Vec
	// Deck, unless empty, replaces the layer's.
	Deck string
	// Ends are a polyline's first and last points.
	Ends [2]geom.Vec
	// Points are those of a thing that is in several places at once, and has no area.
	Points []geom.Vec
	// Veneer marks tiles that rules paint over other cells of their layer. They are
	// picked only for what they are, and never for where they lie.
	Veneer bool
	// Colors are those of the selectors that a mask's pixels match.
	Colors []string
	// Annotation marks what is no place to go to: a text, or the line of a street.
	Annotation bool
	// Cells is nil for an object.
	Cells []cells.Run

	// Classes and Properties hold the object's own first, then its template's and tile's.
	Classes    []string
	Properties []*Properties
	// FormClasses counts the last of the Classes, which only tell the thing's form.
	FormClasses int
	Tile        *Tile
	// Values are the number, name and group of an IntGrid value.
	Values []string
	// Pieces has each collision shape of a tile, or else one piece for the whole thing.
	Pieces []Piece
}

// A Tile is a tile of a tileset.
type Tile struct {
	Tileset string
	ID      int
}

// A Piece is the least that can be picked.
type Piece struct {
	// IsTileShape marks a tile's collision shape, which alone has a name, class and properties.
	IsTileShape bool
	Name, Class string
	Properties  []*Properties
	// Terrains names the terrains that the piece shows, and their Wang sets.
	Terrains []string
	// Inherited holds the properties of those, which count after the thing's own.
	Inherited []*Properties
	// IsQuarter marks the four pieces of a cell that shows several terrains, in reading order.
	IsQuarter bool
	// IsFence marks the outline of another piece, which can be picked only as a solid.
	IsFence bool
	// Draw returns the piece on the ground, in the given cell if it is in any.
	// It is nil for a piece that fills its cell, and for an object with no area.
	Draw func(x, y int) collider.Shape
}

// Tidy rounds a point of the ground to ten decimals, which undoes the
// rounding errors of projecting it there and back.
func Tidy(p geom.Vec) geom.Vec {
	round := func(x float64) float64 {
		if math.Abs(x) > 1e5 {
			return x
		}
		return math.Round(x*1e10)/1e10 + 0 // Adding 0 makes −0 plain 0.
	}
	return geom.V(round(p.X), round(p.Y))
}

// InRange reports whether all coordinates are within the limit on numbers.
func InRange(points ...geom.Vec) bool {
	for _, p := range points {
		if !(math.Abs(p.X) <= source.MaxNumber && math.Abs(p.Y) <= source.MaxNumber) {
			return false
		}
	}
	return true
}

// Mapped returns the points, each taken through a function.
func Mapped(points []geom.Vec, to func(geom.Vec) geom.Vec) []geom.Vec {
	out := make([]geom.Vec, len(points))
	for i, p := range points {
		out[i] = to(p)
	}
	return out
}
