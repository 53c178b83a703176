//go:build js && wasm

package main

import (
	"fmt"

	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/geom"
)

const (
	// leastOpeningZoom is that at which people are still large enough to be picked by a finger.
	leastOpeningZoom = 0.55
	mostZoom         = 3
)

// opening is the ground in the middle of a small page: the bridge that the first march crosses.
var opening = geom.V(25, 19.5)

// A camera looks at the picture, whose pixels are those of [art.View].
type camera struct {
	// picture is all that there is to see, and centre the point in the middle of the page.
	picture geom.Rect
	centre  geom.Vec
	// zoom is the page's pixels to one of the picture's, and page its size in those.
	zoom float64
	page geom.Vec
}

// newCamera shows the whole town if the page is large enough, and else its middle.
func newCamera(bounds geom.Rect, page geom.Vec) camera {
	corners := bounds.Corners()
	for i, corner := range corners {
		corners[i] = art.View.ToScreen(corner)
	}
	c := camera{picture: geom.BoundsOf(corners[:]...).Grow(50), page: page}
	c.centre, c.zoom = c.picture.Center(), c.wholeZoom()
	if c.zoom < leastOpeningZoom {
		c.centre, c.zoom = art.View.ToScreen(opening), leastOpeningZoom
	}
	return c
}

func (c *camera) wholeZoom() float64 {
	return min(c.page.X/c.picture.Size().X, c.page.Y/c.picture.Size().Y)
}

// toPicture takes a pixel of the page to the picture.
func (c *camera) toPicture(p geom.Vec) geom.Vec {
	return c.centre.Add(p.Sub(c.page.Scale(0.5)).Scale(1 / c.zoom))
}

// sight is the part of the picture that is on the page.
func (c *camera) sight() geom.Rect {
	return geom.Rect{Min: c.toPicture(geom.Vec{}), Max: c.toPicture(c.page)}
}

// move zooms by a factor, and brings what was at one pixel of the page to another.
func (c *camera) move(from, to geom.Vec, factor float64) {
	held := c.toPicture(from)
	c.zoom = max(min(c.zoom*factor, mostZoom), min(c.zoom, c.wholeZoom()))
	c.centre = c.picture.Nearest(c.centre.Add(held.Sub(c.toPicture(to))))
}

// String gives the zoom and the corner of the sight. The page carries it, for its test.
func (c *camera) String() string { return fmt.Sprint(c.zoom, c.sight().Min.X, c.sight().Min.Y) }
