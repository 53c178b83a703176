package scenario

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/level"
)

// An Object says what a collider or place is in a level's editor. It is zero for
// a scenario's own, and has only a Layer for what is made of cells.
type Object struct {
	ID, Name, Class string
	// Layer is the layer's path, as "Town/Walls".
	Layer string
}

// String describes the object to a designer, as: "mill" (WALL, #12, layer "Colliders").
func (o Object) String() string {
	var details []string
	if o.Class != "" && o.Class != o.Name {
		details = append(details, o.Class)
	}
	if o.ID != "" {
		details = append(details, "#"+o.ID)
	}
	if o.Layer != "" {
		details = append(details, fmt.Sprintf("layer %q", o.Layer))
	}
	switch text := strings.Join(details, ", "); {
	case o.Name == "":
		return text
	case text == "":
		return fmt.Sprintf("%q", o.Name)
	default:
		return fmt.Sprintf("%q (%s)", o.Name, text)
	}
}

// An Editor relates the ground to the level from which a scenario was loaded.
// It is safe for concurrent use.
type Editor struct {
	// File and Format are the level's.
	File   string
	Format Format

	// fsys and pattern are what File was loaded with.
	fsys    fs.FS
	pattern string
	focus   level.Focus
	sheets  []sheet
	globe   bool
}

type sheet struct {
	level.Sheet
	// painted is the merged cells of the layers that are not wholly solid.
	painted []cells.Run
}

// A Location is a point in the terms of a level's editor.
type Location struct {
	// Level names the LDtk level, or the map of a Tiled world, from whose corner Pixel and Cell count.
	Level string
	// Pixel is the position that the editor would show for an object there. On an
	// isometric map that is not a pixel of the screen, which [View] gives. For
	// GeoJSON it is longitude and latitude, or else the file's own coordinates.
	Pixel geom.Vec
	// Cell is the column and row, if HasCell.
	Cell    [2]int
	HasCell bool
	// LonLat is whether Pixel is longitude and latitude.
	LonLat bool
}

// String describes the location to a designer, as: pixel (168, 40), cell (10, 2) of "Hall".
func (l Location) String() string {
	if l.LonLat {
		return fmt.Sprintf("longitude %.6f, latitude %.6f", l.Pixel.X, l.Pixel.Y)
	}
	rounded := func(parts float64) geom.Vec {
		return geom.V(math.Round(l.Pixel.X*parts)/parts+0, math.Round(l.Pixel.Y*parts)/parts+0) // Adding 0 makes −0 plain 0.
	}
	p := rounded(100)
	text := fmt.Sprintf("position (%.15g, %.15g)", p.X, p.Y)
	if p = rounded(1); l.HasCell {
		text = fmt.Sprintf("pixel (%.0f, %.0f), cell (%d, %d)", p.X, p.Y, l.Cell[0], l.Cell[1])
	}
	if l.Level != "" {
		text += fmt.Sprintf(" of %q", l.Level)
	}
	return text
}

// Locate says where a point of the ground is in the editor. Between the levels of a world it takes the nearest.
func (e *Editor) Locate(ground geom.Vec) Location {
	sheet := e.nearest(ground)
	found := Location{Level: sheet.Name, Pixel: sheet.Grid.Pixel(ground), HasCell: e.Format != GeoJSON && e.Format != Mask, LonLat: e.globe}
	if found.HasCell {
		found.Cell[0], found.Cell[1] = sheet.Grid.Cell(ground)
	}
	return found
}

// paint is an Editor as the review sees it.
type paint struct{ *Editor }

func (e paint) Painted(ground geom.Vec) bool {
	sheet := e.nearest(ground)
	x, y := sheet.Grid.Cell(ground)
	return len(sheet.painted) == 0 || cells.Holds(sheet.painted, x, y)
}

func (e *Editor) nearest(p geom.Vec) sheet {
	best, least := sheet{Sheet: level.Sheet{Grid: level.Squares{Pixels: geom.V(1, 1)}}}, math.Inf(1)
	for _, s := range e.sheets {
		if s.Deck != e.focus.Shown && (s.Deck != "" || e.hasSheetOn(e.focus.Shown)) {
			continue
		}
		distance := s.Box.Nearest(p).Dist(p)
		if distance == 0 && p.X < s.Box.Max.X && p.Y < s.Box.Max.Y { // As with cells, a shared edge belongs to the later.
			return s
		} else if distance < least {
			best, least = s, distance
		}
	}
	return best
}

func (e *Editor) hasSheetOn(deck string) bool {
	return slices.ContainsFunc(e.sheets, func(s sheet) bool { return s.Deck == deck })
}

func (im *importer) editor(pattern string) *Editor {
	solid := im.roles.solid
	e := &Editor{File: im.at.File.Name, Format: im.format, focus: im.focus, globe: im.Globe, fsys: im.at.Job().FS(), pattern: pattern}
	painted := map[*level.Sheet][]cells.Run{}
	for _, layer := range im.Layers {
		if layer.Deck == "" && slices.ContainsFunc(layer.Things, func(thing level.Thing) bool {
			return thing.Cells != nil && (solid[&thing.Pieces[0]] == "" || thing.Pieces[0].Draw != nil)
		}) {
			painted[layer.Sheet] = append(painted[layer.Sheet], layer.Painted...)
		}
	}
	for _, s := range im.Sheets {
		if s.Pictured {
			delete(painted, s)
		}
		e.sheets = append(e.sheets, sheet{*s, slices.Clone(cells.Merged(painted[s]))})
	}
	return e
}
