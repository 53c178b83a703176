//go:build js && wasm

package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/examples/town/internal/art"
	"github.com/gridless/gridless/examples/town/internal/game"
	"github.com/gridless/gridless/geom"
)

// A scene paints the ground on one canvas when it changes, and all else on
// another in every frame.
type scene struct {
	back, front *canvas
	// world is what the stamps below were made of.
	world    *collider.Snapshot
	ground   *stamp
	decks    []figure
	standing map[collider.ID][]figure
	gate     map[bool]figure // by whether it is open

	planned       gridless.Path
	plannedAt     int
	insides, rays *stamp
	stale         bool
	ring          *stamp
	units         map[game.Unit]*stamp
	// figures are those of the last frame, from back to front.
	figures []figure
}

// A figure is a stamp that stands somewhere: a piece of a collider or a deck, or an agent.
type figure struct {
	stamp     *stamp
	at, shift geom.Vec
	collider  collider.ID
	agent     crowd.ID
}

func newScene() *scene {
	return &scene{back: canvasOf(element("#ground")), front: canvasOf(element("#town")), ring: stampOf(art.Ring()), units: map[game.Unit]*stamp{}}
}

// setPlan shows a plan that was made at some tick.
func (s *scene) setPlan(plan game.Plan, tick int) {
	s.planned, s.plannedAt = plan.Path, tick
	if plan.IsSample {
		s.planned = gridless.Path{}
	}
	in := cmp.Or(plan.Insides, &gridless.Insides{})
	s.insides, s.rays, s.stale = stampOf(art.Insides(in)), stampOf(art.Rays(in)), true
}

// follow draws what is new in the world. The town gives no collider another shape, so the rest is kept.
func (s *scene) follow(g *game.Game) {
	if s.world == g.World() {
		return
	}
	s.world, s.stale = g.World(), true
	s.ground = stampOf(art.Ground(s.world))
	if s.decks == nil {
		for _, deck := range s.world.Decks() {
			for _, f := range art.Deck(deck, len(s.world.CollidersAt(deck.Floor.Centroid())) > 0) {
				s.decks = append(s.decks, figure{stamp: stampOf(f.Sprite), at: f.At})
			}
		}
	}
	standing := map[collider.ID][]figure{}
	for id, shape := range s.world.Colliders() {
		if id == g.Gate {
			s.gate = map[bool]figure{}
			for _, open := range []bool{false, true} {
				f := art.Gate(shape, g.GateKeeper(), open)
				s.gate[open] = figure{stamp: stampOf(f.Sprite), at: f.At, collider: id}
			}
		} else if standing[id] = s.standing[id]; standing[id] == nil {
			kind, _ := s.world.Kind(id)
			for _, f := range art.Figures(kind, shape) {
				standing[id] = append(standing[id], figure{stamp: stampOf(f.Sprite), at: f.At, collider: id})
			}
		}
	}
	s.standing = standing
}

// paint shows the game as it was some seconds before its last step, which smooths
// the frames between steps. A mark goes on the ground, and a ghost over all.
func (s *scene) paint(g *game.Game, view *camera, lag float64, mark, ghost art.Sprite) {
	s.follow(g)
	scale := view.zoom * window.Get("devicePixelRatio").Float()
	if s.stale || s.back.sight != view.sight() || s.back.scale != scale {
		s.back.show(view.sight(), scale)
		s.back.paint(s.ground)
		s.back.paint(s.insides)
		s.front.element.Get("dataset").Set("camera", view.String())
		s.stale = false
	}
	front := s.front
	front.show(view.sight(), scale)
	boat, _ := g.Crowd.Body(g.Boat)
	boat.At = boat.At.Sub(boat.Velocity.Scale(lag))
	low, high := s.routes(g)
	// The boat comes first, as nothing stands behind it but what it passes under.
	front.paint(stampOf(slices.Concat(art.Wake(g.Crowd.AppendRoute([]geom.Vec{boat.At}, g.Boat)), art.Boat(boat, g.Crowd.Facing(g.Boat)), mark, low)))

	s.arrange(g, lag)
	selected := map[crowd.ID]bool{}
	for _, id := range g.Selected {
		selected[id] = true
	}
	var chosen []figure
	for _, f := range s.figures {
		if selected[f.agent] {
			chosen = append(chosen, f)
			front.print(s.ring, f.shift)
		}
		front.print(f.stamp, f.shift)
	}
	front.paint(stampOf(high))
	front.paint(s.rays)
	// Those who are selected show faintly through whatever hides them.
	front.setOpacity(0.3)
	for _, f := range chosen {
		front.print(f.stamp, f.shift)
	}
	front.setOpacity(0.7)
	if share := (float64(g.Ticks-g.Blast.Tick+2)*game.Tick - lag) / game.BlastSeconds; g.Blast.Tick > 0 && share < 1 {
		ghost = append(ghost, art.Blast(g.Blast.At, s.height(g.Blast.At, g.Blast.Deck), share)...)
	}
	front.paint(stampOf(ghost))
}

func (s *scene) height(at geom.Vec, deck collider.ID) float64 {
	return s.world.On(deck).Height().At(at)
}

// arrange sorts all that stands from back to front.
func (s *scene) arrange(g *game.Game, lag float64) {
	s.figures = append(append(s.figures[:0], s.gate[g.GateIsOpen()]), s.decks...)
	for id := range s.world.Colliders() {
		s.figures = append(s.figures, s.standing[id]...)
	}
	now := float64(g.Ticks)*game.Tick - lag
	for id, body := range g.Crowd.Bodies() {
		unit := g.Units[id]
		if unit.Side == game.Boat {
			continue
		}
		if s.units[unit] == nil {
			s.units[unit] = stampOf(art.Unit(unit))
		}
		at := body.At.Sub(body.Velocity.Scale(lag))
		hop := min(body.Velocity.Len(), 1.5) * math.Abs(math.Sin(9*now+float64(len(s.figures))))
		s.figures = append(s.figures, figure{stamp: s.units[unit], at: at, shift: art.View.Raised(at, body.Height).Sub(geom.V(0, hop)), agent: id})
	}
	slices.SortFunc(s.figures, func(a, b figure) int { return cmp.Compare(a.at.X+a.at.Y, b.at.X+b.at.Y) })
}

// figureAt returns the nearest figure that paints a point of the picture, of those that matter.
func (s *scene) figureAt(p geom.Vec, matters func(figure) bool) (figure, bool) {
	for _, f := range slices.Backward(s.figures) {
		if f.stamp.bounds.Contains(p.Sub(f.shift)) && matters(f) && f.stamp.covers(p.Sub(f.shift)) {
			return f, true
		}
	}
	return figure{}, false
}
