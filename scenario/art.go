package scenario

import (
	"fmt"
	"image"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/art"
	"github.com/gridless/gridless/scenario/internal/ldtk"
	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/mask"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tiled"
)

// Art is a level's own pictures, ready to be drawn. It is safe for concurrent use.
type Art struct {
	// View takes the ground to the screen, on which Bounds and the areas to draw lie.
	View View
	// Bounds holds all the art. It is the zero Rect if there is none.
	Bounds geom.Rect
	// Notes name the images that were not found or not read, and what is not drawn as in the editor.
	Notes []string
	// Files are the paths of all files that were read or looked for.
	Files []string

	scene art.Scene
}

// Art reads the level's file again, and the images that it refers to, which loading
// does not. Of a level with storeys it has one: the ground, or that of a [Scenario.Sheet].
// An image that can't be had is a note, and no error. One of more than
// 8,192 × 8,192 pixels, or past twice that in all, is not decoded.
func (e *Editor) Art() (*Art, error) {
	file, a := source.Open(e.fsys, e.File), &Art{}
	from := &level.Level{}
	switch format, root, _ := identify(file); format {
	case Tiled:
		from = tiled.Read(root, e.focus, &a.scene)
	case LDtk:
		from = ldtk.Read(root, e.pattern, e.focus.Shown, &a.scene)
	case Mask:
		mask.Draw(file, &a.scene)
	}
	if err := file.Job().Err(); err != nil {
		return nil, &LoadError{Files: file.Job().Tried(), err: err}
	}
	a.View, a.Bounds, a.Notes, a.Files = View{from.Isometric, from.Tile, from.Origin}, a.scene.Bounds(), a.scene.Notes(), file.Job().Tried()
	return a, nil
}

// Draw returns an area of the screen as an image of some size, at most 8,192 × 8,192
// pixels in all. It is transparent where there is no art. Memory follows the size of
// the image and not that of the area, so a large map can be drawn small.
func (a *Art) Draw(area geom.Rect, width, height int) (*image.RGBA, error) {
	picture, err := a.scene.Draw(area, width, height)
	if err != nil {
		return nil, fmt.Errorf("scenario: %w", err)
	}
	return picture, nil
}
