// Package render draws worlds, paths and the insides of planners as pictures.
//
// Describe a [Page], which holds one [Panel] or a sheet of them, and [Draw] it.
// The key, the scale bar and the layout take care of themselves.
//
// Text is set in the Go fonts, which cover Latin, Greek and Cyrillic. Any other
// character appears as a box.
package render

import (
	"fmt"
	"image"
	"io"
	"time"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/picture"
)

// A Page is one picture: a title, the panels, and a key to their symbols.
type Page struct {
	Title  string
	Panels []Panel
}

// A Panel is a map of one world. Only Space is needed.
type Panel struct {
	Title string
	// Space is drawn as its mover finds it: what that passes is see-through, and ground that it keeps off is tinted.
	// Decks are see-through too, so that what passes under one is faint; in an isometric view they are at their heights.
	Space *collider.Space
	// Area is the ground to zoom in on. The zero Rect shows the whole world.
	Area    geom.Rect
	Insides *gridless.Insides
	Routes  []Route
	Trips   []Trip
	Bodies  []Body
}

// A Style is the colour and the dashes of a line, counted from 1. Colours are safe
// for the colour-blind, and the dashes keep paths that coincide readable.
type Style uint

// A Route is a planner's path. Links, and an end short of the goal, are marked.
type Route struct {
	Path  gridless.Path
	Style Style
}

// A Trip marks a start and a goal.
type Trip struct {
	From, To         geom.Vec
	FromDeck, ToDeck collider.ID
}

// A Body is an agent at one moment.
type Body struct {
	At     geom.Vec
	Deck   collider.ID
	Radius float64
	Style  Style
}

// Config sets the size and the view. The zero Config is a top-down picture,
// 1,400 pixels wide and as high as it needs to be.
type Config struct {
	// Width and Height are in pixels, from 320 to 8,192, or 0.
	Width, Height int
	// Iso, if set, is the isometric view. Only the shape of its tile counts.
	Iso *geom.Iso
}

// Draw makes the picture of a page. It is safe from many goroutines.
func Draw(page Page, config Config) (*image.RGBA, error) {
	drawn, err := picture.Draw(page.full(), picture.Config(config))
	return drawn, named(err)
}

// WriteGIF writes the pages as an animation that loops, showing each for the delay.
func WriteGIF(w io.Writer, frames []Page, delay time.Duration, config Config) error {
	var pages []picture.Page
	for _, frame := range frames {
		pages = append(pages, frame.full())
	}
	return named(picture.WriteGIF(w, pages, delay, picture.Config(config)))
}

func named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("render: %w", err)
}

func (p Page) full() picture.Page {
	page := picture.Page{Title: p.Title}
	for _, given := range p.Panels {
		panel := picture.Panel{Title: given.Title, Space: given.Space, Area: given.Area, Insides: given.Insides}
		for _, route := range given.Routes {
			panel.Routes = append(panel.Routes, picture.Route{Path: route.Path, Style: picture.Style(route.Style)})
		}
		for _, trip := range given.Trips {
			panel.Trips = append(panel.Trips, picture.Trip{From: trip.From, To: trip.To, FromDeck: trip.FromDeck, ToDeck: trip.ToDeck})
		}
		for _, body := range given.Bodies {
			panel.Bodies = append(panel.Bodies, picture.Body{At: body.At, Deck: body.Deck, Radius: body.Radius, Style: picture.Style(body.Style)})
		}
		page.Panels = append(page.Panels, panel)
	}
	return page
}
