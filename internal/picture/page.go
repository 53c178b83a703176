// Package picture draws the pictures of package render, and those of compare with their overlays, tables and notes.
//
// Describe a [Page], which holds one [Panel] or a sheet of them, and [Draw] it.
// The title, the key, the scale bar and the layout take care of themselves.
// Colours are safe for the colour-blind, and every [Style] has its own dashes,
// so that paths that coincide stay readable.
//
// Text is set in the Go fonts, which cover Latin, Greek and Cyrillic. Any other
// character appears as a box.
package picture

import (
	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Page is one picture. From the top, it shows the title, the panels, a key
// to their symbols, the table and the notes.
type Page struct {
	Title, Subtitle string
	Panels          []Panel
	Table           Table
	Notes           []Note
}

// A Panel is a map of one world. Only Space is needed.
type Panel struct {
	Title, Caption string
	// Space is drawn as its mover finds it: what that passes is see-through, and ground that it keeps off is tinted.
	Space *collider.Space
	// Area is the ground to zoom in on. The zero Rect shows the whole world.
	Area geom.Rect
	// Passing are obstacles that are there only part of the time. They are drawn see-through.
	Passing []collider.Shape
	// Decks, unless nil, replaces those of the Space's world.
	Decks   []Deck
	Insides *gridless.Insides
	Heat    Heat
	Routes  []Route
	Tracks  []Track
	Bodies  []Body
	Trips   []Trip
	Labels  []Label
	Marks   []Mark
	Art     *Art
	Zones   []Zone
	Spans   []Span
	Pins    []Pin
	// Banner is a warning, written across the map.
	Banner string
}

// A Route is a planner's path. Links, and an end short of the goal, are marked.
type Route struct {
	Path  gridless.Path
	Style Style
}

// A Track is where an agent has been, drawn thin so that hundreds can be seen.
type Track struct {
	Points []geom.Vec
	Style  Style
	// Decks is empty, or has the deck of each point.
	Decks []collider.ID
}

// A Body is an agent at one moment.
type Body struct {
	At     geom.Vec
	Radius float64
	Style  Style
	// Facing, unless zero, is the direction in which it is given a nose.
	Facing geom.Vec
	Deck   collider.ID
}

// A Trip marks a start and a goal. A short name, if given, stands beside both.
type Trip struct {
	From, To         geom.Vec
	FromDeck, ToDeck collider.ID
	// Target, if set, is the collider that the trip leads to. It is tinted.
	Target collider.ID
	Name   string
}

// A Label names a place. It is left out where it would cover another.
type Label struct {
	At   geom.Vec
	Text string
}

// A Mark rings a place, and refers to the [Note] with the same tag.
type Mark struct {
	At   geom.Vec
	Tag  string
	Deck collider.ID
}

// A Note is a paragraph below the table. Tag is empty, or that of a [Mark].
type Note struct{ Tag, Text string }

// Heat is a quantity sampled on the ground, drawn from pale (0) to dark.
type Heat struct {
	// Name says what is measured, in the key.
	Name string
	// Spacing is the distance between neighbouring points.
	Spacing float64
	Points  []geom.Vec
	// Values has one for each point. Those that are not finite are left out.
	Values []float64
	// Max is the value that is drawn darkest. With 0 it is the greatest of Values.
	Max float64
}

// A Table is the legend of a page, with its figures.
type Table struct {
	Header []string
	Rows   []Row
}

// A Row begins with a sample of its style's line, unless the style is 0.
type Row struct {
	Style Style
	Cells []string
	Bold  bool
}

// Config sets the size and the view. The zero Config is a top-down picture,
// 1,400 pixels wide and as high as it needs to be.
type Config struct {
	// Width and Height are in pixels, from [MinSize] to [MaxSize], or 0.
	Width, Height int
	// Iso, if set, is the isometric view. Only the shape of its tile counts.
	Iso *geom.Iso
}

// The least and the greatest width or height that can be asked for.
const (
	MinSize = 320
	MaxSize = 8192
)
