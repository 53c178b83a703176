//go:build js && wasm

package main

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

// A scene paints the ground on one canvas when it changes, and all else on
// another at every frame.
type scene struct {
	back, front     *canvas
	ground, overlay stamp
	stale           bool

	hero      stamp
	villagers []stamp
	things    map[collider.ID]stamp
	figures   []figure
}

// A figure is a stamp that stands somewhere on the ground.
type figure struct {
	stamp     stamp
	at, shift geom.Vec
}

func newScene() *scene {
	s := &scene{
		back: canvasOf(element("#ground")), front: canvasOf(element("#town")),
		ground: stampOf(art.Ground()), hero: stampOf(art.Hero()),
	}
	for i := range villagers {
		s.villagers = append(s.villagers, stampOf(art.Villager(i)))
	}
	return s
}

func (s *scene) setOverlay(overlay art.Sprite) { s.overlay, s.stale = stampOf(overlay), true }

// paint shows the game, with a mark on the ground and a ghost above it.
func (s *scene) paint(g *game.Game, mark, ghost art.Sprite) {
	if s.back.fit() || s.stale {
		s.back.clear()
		s.back.paint(slices.Concat(s.ground, s.overlay), geom.Vec{})
		s.stale = false
	}
	s.front.fit()
	s.front.clear()
	line, halo := art.Route(g.Hero, g.Path.Ahead())
	route := stampOf(line)
	s.front.paint(slices.Concat(stampOf(mark), stampOf(halo), route), geom.Vec{})
	for _, f := range s.backToFront(g) {
		s.front.paint(f.stamp, f.shift)
	}
	// The hero and the route show faintly through whatever hides them.
	s.front.setOpacity(0.3)
	s.front.paint(route, geom.Vec{})
	s.front.paint(s.hero, art.View.ToScreen(g.Hero))
	s.front.setOpacity(0.6)
	s.front.paint(stampOf(ghost), geom.Vec{})
	s.front.setOpacity(1)
}

func (s *scene) backToFront(g *game.Game) []figure {
	s.figures = append(s.figures[:0], figure{s.hero, g.Hero, art.View.ToScreen(g.Hero)})
	for _, body := range g.Crowd.Bodies() {
		s.figures = append(s.figures, figure{s.villagers[len(s.figures)-1], body.At, art.View.ToScreen(body.At)})
	}
	standing := make(map[collider.ID]stamp, len(g.Things))
	for _, thing := range g.Things {
		if standing[thing.ID] = s.things[thing.ID]; standing[thing.ID] == nil {
			standing[thing.ID] = stampOf(art.Thing(thing))
		}
		s.figures = append(s.figures, figure{stamp: standing[thing.ID], at: thing.At})
	}
	s.things = standing
	slices.SortStableFunc(s.figures, func(a, b figure) int { return cmp.Compare(a.at.X+a.at.Y, b.at.X+b.at.Y) })
	return s.figures
}
