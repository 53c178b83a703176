package render_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/render"
)

// A path over its navmesh, seen isometrically. Save the image with image/png.
func Example() {
	world := collider.NewWorld(geom.R(0, 0, 10, 6))
	if _, err := world.Add(collider.Box(geom.R(4, 1, 6, 5))); err != nil {
		log.Fatal(err)
	}
	nav, err := navmesh.New(world.Snapshot(), navmesh.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var path gridless.Path
	query := gridless.Query{From: geom.V(1, 3), To: geom.V(9, 3)}
	if err := nav.FindPath(&path, query); err != nil {
		log.Fatal(err)
	}
	insides, err := nav.Inspect(query)
	if err != nil {
		log.Fatal(err)
	}

	img, err := render.Draw(render.Page{
		Title: "Round the mill",
		Panels: []render.Panel{{
			Space:   nav.Space(),
			Insides: insides,
			Routes:  []render.Route{{Path: path, Style: 1}},
			Trips:   []render.Trip{{From: query.From, To: query.To}},
		}},
	}, render.Config{Width: 800, Height: 600, Iso: &geom.Iso{}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds().Size())
	// Output: (800,600)
}

// A body that crosses a yard, close up, as an animation.
func ExampleWriteGIF() {
	space, err := collider.NewWorld(geom.R(0, 0, 40, 40)).Snapshot().Space(0)
	if err != nil {
		log.Fatal(err)
	}
	var frames []render.Page
	for x := range 3 {
		body := render.Body{At: geom.V(float64(2+x), 2), Radius: 0.4, Style: render.Style(1)}
		frames = append(frames, render.Page{Panels: []render.Panel{{Title: "The yard", Space: space, Area: geom.R(0, 0, 6, 4), Bodies: []render.Body{body}}}})
	}
	var file bytes.Buffer
	if err := render.WriteGIF(&file, frames, 100*time.Millisecond, render.Config{Width: 320}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.String()[:6])
	// Output: GIF89a
}

// One body on a bridge, and another under it.
func ExampleDraw_decks() {
	world := collider.NewWorld(geom.R(0, 0, 10, 6))
	bridge, err := world.AddDeck(collider.Deck{Floor: collider.Box(geom.R(2, 2, 8, 4)), Height: collider.Height{AtFrom: 1, AtTo: 1}})
	if err != nil {
		log.Fatal(err)
	}
	space, err := world.Snapshot().Space(0)
	if err != nil {
		log.Fatal(err)
	}
	img, err := render.Draw(render.Page{Panels: []render.Panel{{
		Space:  space,
		Trips:  []render.Trip{{From: geom.V(3, 3), FromDeck: bridge, To: geom.V(7, 3), ToDeck: bridge}},
		Bodies: []render.Body{{At: geom.V(5, 3), Deck: bridge, Radius: 0.4, Style: 1}, {At: geom.V(5, 3), Radius: 0.4, Style: 2}},
	}}}, render.Config{Width: 480, Height: 360, Iso: &geom.Iso{}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds().Size())
	// Output: (480,360)
}
