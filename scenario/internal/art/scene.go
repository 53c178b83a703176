// Package art holds a level's pictures as a list of sprites, and draws any part of it at any scale.
package art

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
)

// A Scene is sprites on the screen, the lowest first. The zero value is empty.
type Scene struct {
	sprites []sprite
	notes   []string
	images  map[imageKey]*image.RGBA
	// missing names the images that were not found, and pixels counts those of the rest.
	missing []string
	pixels  int
}

type sprite struct {
	look *Look
	by   geom.Vec
}

// A Look is an image as it is shown: tinted, and placed on the screen by an affine map.
type Look struct {
	pixels *image.RGBA
	tint   Tint
	// extent is what is shown, in pixels from the image's corner. Past its edge the image repeats.
	extent geom.Rect
	// A point p of the image appears at origin + p.X × across + p.Y × down, within bounds.
	origin, across, down geom.Vec
	bounds               geom.Rect
}

// NewLook places an image, given where the pixels counted from its corner appear.
func NewLook(pixels *image.RGBA, tint Tint, toScreen func(geom.Vec) geom.Vec) *Look {
	size := geom.V(float64(pixels.Rect.Dx()), float64(pixels.Rect.Dy()))
	l := &Look{pixels: pixels, tint: tint, origin: toScreen(geom.Vec{})}
	across, down := toScreen(geom.V(size.X, 0)).Sub(l.origin), toScreen(geom.V(0, size.Y)).Sub(l.origin)
	l.across, l.down = geom.V(across.X/size.X, across.Y/size.X), geom.V(down.X/size.Y, down.Y/size.Y)
	l.show(geom.Rect{Max: size})
	return l
}

// Repeat makes the image fill an area, given in its own pixels, along x, y or both.
func (l *Look) Repeat(along [2]bool, area geom.Rect) {
	extent := l.extent
	if along[0] {
		extent.Min.X, extent.Max.X = area.Min.X, area.Max.X
	}
	if along[1] {
		extent.Min.Y, extent.Max.Y = area.Min.Y, area.Max.Y
	}
	l.show(extent)
}

func (l *Look) show(extent geom.Rect) {
	corners := extent.Corners()
	for i, p := range corners {
		corners[i] = l.origin.Add(l.across.Scale(p.X)).Add(l.down.Scale(p.Y))
	}
	l.extent, l.bounds = extent, geom.BoundsOf(corners[:]...)
}

// Add shows a look, shifted, above all so far. It passes over one that is nil, invisible or out of all range.
func (s *Scene) Add(look *Look, by geom.Vec) {
	if look == nil || look.tint[3] == 0 || look.across.Cross(look.down) == 0 {
		return
	}
	if reach := look.bounds.Min.Len() + look.bounds.Max.Len() + by.Len(); reach <= source.MaxNumber && !math.IsNaN(reach) {
		s.sprites = append(s.sprites, sprite{look, by})
	}
}

func (s sprite) bounds() geom.Rect {
	return geom.Rect{Min: s.look.bounds.Min.Add(s.by), Max: s.look.bounds.Max.Add(s.by)}
}

// Bounds holds all that is shown; it is the zero Rect if nothing is.
func (s *Scene) Bounds() (all geom.Rect) {
	for _, sprite := range s.sprites {
		all = cmp.Or(all, sprite.bounds()).Union(sprite.bounds())
	}
	return all
}

const mostNotes = 20

// Note records something that is not drawn as the editor draws it.
func (s *Scene) Note(format string, args ...any) {
	switch note := source.Printable(fmt.Sprintf(format, args...)); {
	case len(s.notes) > mostNotes || slices.Contains(s.notes, note):
	case len(s.notes) == mostNotes:
		s.notes = append(s.notes, "there are more notes on the art, which are not shown")
	default:
		s.notes = append(s.notes, note)
	}
}

// Notes returns the notes, after one that names the images that were not found.
func (s *Scene) Notes() []string {
	if len(s.missing) == 0 {
		return s.notes
	}
	return append([]string{fmt.Sprintf("the art lacks %s that could not be found: %s", source.Count(len(s.missing), "image"), source.Few(s.missing))}, s.notes...)
}
