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

// mostRoutes is how many routes are drawn at once.
const mostRoutes = 40

// A scene paints the ground on one canvas when it changes, and all else on
// another in every frame.
type scene struct {
	back, front *canvas
	// world is what the stamps below were made of.
	world           *collider.Snapshot
	ground, bridges *stamp
	standing        map[collider.ID][]figure
	gate            map[bool]figure // by whether it is open

	planned       []geom.Vec
	plannedAt     int
	insides, rays *stamp
	stale         bool
	ring          *stamp
	units         map[game.Unit]*stamp
	// figures are those of the last frame, from back to front.
	figures []figure
}

// A figure is a stamp that stands somewhere: a piece of a collider, or an agent.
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
	s.planned, s.plannedAt = plan.Path.Points, tick
	in := cmp.Or(plan.Insides, &gridless.Insides{})
	s.insides, s.rays, s.stale = stampOf(art.Insides(in)), stampOf(art.Rays(in)), true
}

// follow draws what is new in the world. The town gives no collider another shape, so the rest is kept.
func (s *scene) follow(g *game.Game) {
	if s.world == g.World() {
		return
	}
	s.world, s.stale = g.World(), true
	s.ground, s.bridges = stampOf(art.Ground(s.world)), stampOf(art.Bridges(s.world))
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
		s.back.paint(s.bridges)
		s.back.paint(s.insides)
		s.front.element.Get("dataset").Set("camera", view.String())
		s.stale = false
	}
	front, boat := s.front, g.Boat
	front.show(view.sight(), scale)
	if boat.Rest == 0 {
		boat.At = boat.At.Sub(boat.Heading.Scale(game.BoatSpeed * lag))
	}
	front.paint(stampOf(slices.Concat(art.Wake(append([]geom.Vec{boat.At}, boat.Ahead()...)), art.Boat(boat))))
	front.erase(s.bridges) // So the boat is under them.
	front.paint(stampOf(slices.Concat(mark, art.Routes(s.routes(g)))))

	s.arrange(g, lag)
	selected := map[crowd.ID]bool{}
	for _, id := range g.Selected {
		selected[id] = true
	}
	var chosen []figure
	for _, f := range s.figures {
		if selected[f.agent] {
			chosen = append(chosen, f)
			front.print(s.ring, art.View.ToScreen(f.at))
		}
	}
	for _, f := range s.figures {
		front.print(f.stamp, f.shift)
	}
	front.paint(s.rays)
	// Those who are selected show faintly through whatever hides them.
	front.setOpacity(0.3)
	for _, f := range chosen {
		front.print(f.stamp, f.shift)
	}
	front.setOpacity(0.7)
	front.paint(stampOf(ghost))
}

// routes returns one route for each goal that those selected have.
func (s *scene) routes(g *game.Game) (routes [][]geom.Vec) {
	// The crowd plans in its next step. While the game is paused, the panel's path stands in.
	if s.plannedAt == g.Ticks && len(s.planned) > 1 {
		return [][]geom.Vec{s.planned}
	}
	drawn := map[crowd.Goal]bool{}
	for _, id := range g.Selected {
		if goal, _ := g.Crowd.Goal(id); !drawn[goal] && len(routes) < mostRoutes {
			body, _ := g.Crowd.Body(id)
			if route := g.Crowd.AppendRoute([]geom.Vec{body.At}, id); len(route) > 1 {
				routes, drawn[goal] = append(routes, route), true
			}
		}
	}
	return routes
}

// arrange sorts all that stands from back to front.
func (s *scene) arrange(g *game.Game, lag float64) {
	s.figures = append(s.figures[:0], s.gate[g.GateIsOpen()])
	for id := range s.world.Colliders() {
		s.figures = append(s.figures, s.standing[id]...)
	}
	now := float64(g.Ticks)*game.Tick - lag
	for id, body := range g.Crowd.Bodies() {
		unit := g.Units[id]
		if s.units[unit] == nil {
			s.units[unit] = stampOf(art.Unit(unit))
		}
		at := body.At.Sub(body.Velocity.Scale(lag))
		hop := min(body.Velocity.Len(), 1.5) * math.Abs(math.Sin(9*now+float64(len(s.figures))))
		s.figures = append(s.figures, figure{stamp: s.units[unit], at: at, shift: art.View.ToScreen(at).Sub(geom.V(0, hop)), agent: id})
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
