//go:build js && wasm

package main

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

// mostRoutes is how many routes are drawn at once.
const mostRoutes = 40

// routes draws one route for each goal that those selected have, and flags for the goals after
// that. What lies on the ground goes under all that stands, and the rest over it.
func (s *scene) routes(g *game.Game) (low, high art.Sprite) {
	legs, ends := map[bool][]geom.Segment{}, map[bool][]geom.Vec{} // by whether they are on a deck
	add := func(points []geom.Vec, decks []collider.ID) {
		for i := 1; i < len(points); i++ {
			var deck collider.ID
			if len(decks) > 0 {
				deck = decks[i-1]
			}
			up := deck != collider.ID{}
			legs[up] = append(legs[up], geom.Segment{A: s.pixel(points[i-1], deck), B: s.pixel(points[i], deck)})
			if i == len(points)-1 {
				ends[up] = append(ends[up], s.pixel(points[i], deck))
			}
		}
	}
	// The crowd plans in its next step. While the game is paused, the panel's path stands in.
	if s.plannedAt == g.Ticks && len(s.planned.Points) > 1 {
		add(s.planned.Points, s.planned.Decks)
	} else {
		drawn := map[crowd.Goal]bool{}
		for _, id := range g.Selected {
			if goal, _ := g.Crowd.Goal(id); !drawn[goal] && len(drawn) < mostRoutes {
				body, _ := g.Crowd.Body(id)
				if route := g.Crowd.AppendRoute([]geom.Vec{body.At}, id); len(route) > 1 {
					drawn[goal] = true
					add(route, g.Crowd.AppendRouteDecks([]collider.ID{body.Deck}, id))
				}
			}
		}
	}
	high = art.Routes(legs[true], ends[true])
	if goals := g.Goals(); len(goals) > 1 {
		for _, goal := range goals {
			if middle, ok := s.world.Centroid(goal.Target); ok {
				goal.To = middle
			}
			high = append(high, art.Flag(s.pixel(goal.To, goal.Deck))...)
		}
	}
	return art.Routes(legs[false], ends[false]), high
}

func (s *scene) pixel(at geom.Vec, deck collider.ID) geom.Vec {
	return art.View.Raised(at, s.height(at, deck))
}
