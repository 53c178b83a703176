package collider

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Hit is where a ray meets an obstacle.
type Hit struct {
	// Point is where the agent's centre stops: walkable, and on the near side.
	Point geom.Vec
	// Normal has length 1 and points away from the obstacle.
	Normal geom.Vec
	// Dist is the distance from the ray's start to Point.
	Dist float64
	// Collider is what was hit, or zero for the bounds, the floor's edge and barred ground.
	Collider ID
	// Wall is the piece of the outline that was hit.
	Wall Wallside
}

// Raycast returns what stops an agent that goes straight from one point toward
// another. It is false if nothing does; grazing is no hit. A ray from a blocked
// point hits at that point, with no Normal and no Wall.
func (s *Space) Raycast(from, to geom.Vec) (Hit, bool) {
	var room footing
	start := s.footing(&room, from)
	if len(start) == 0 || !to.IsFinite() {
		return Hit{Point: from, Collider: s.colliderOver(from)}, true
	}
	end, wall := s.site.Cast(start, s.ray(from, to.Sub(from)))
	if wall == mesh.None {
		return Hit{}, false
	}
	point, side := s.position(end), s.site.Segment(wall)
	return Hit{point, side.B.Sub(side.A).Unit().Perp(), from.Dist(point), s.colliderBeside(point), Wallside{s.site.Mesh, wall}}, true
}

// ray returns a walk in lattice units, cut short if it goes far beyond the world.
func (s *Space) ray(from, by geom.Vec) geom.Segment {
	if far, most := max(math.Abs(by.X), math.Abs(by.Y)), 2*lattice.Limit*s.frame.Step; far > most {
		by = by.Scale(most / far)
	}
	return s.line(from, from.Add(by))
}

// reach bounds, in world units, how far from its bounds a collider can be touched.
func (s *Space) reach() float64 {
	return float64((contour.Reach(s.ground.growth(), regionSkin(maxDepth)) + lattice.Tolerance) * s.frame.Step)
}

// colliderOver returns a collider that blocks p, if any does.
func (s *Space) colliderOver(p geom.Vec) (id ID) {
	s.snapshot.trees[colliderRole].search(geom.BoundsOf(p).Grow(s.reach()), func(it *item) bool {
		if s.ground.mover.heeds(it) && it.gap(s.frame, p, s.ground.growth()) == 0 {
			id = it.id
		}
		return id == ID{}
	})
	return id
}

// colliderBeside returns the collider whose outline a point of a wall lies on.
// It measures to the shapes, which is far cheaper than growing them.
func (s *Space) colliderBeside(p geom.Vec) (id ID) {
	at, least := s.frame.In(p), math.Inf(1)
	s.snapshot.trees[colliderRole].search(geom.BoundsOf(p).Grow(s.reach()), func(it *item) bool {
		if !s.ground.mover.heeds(it) {
			return true
		}
		for _, stroke := range it.figure.Strokes {
			margin := stroke.Pen + s.ground.growth()
			if dist := distToCurve(stroke.Ring, at); dist <= float64(margin*contour.Oversize)+lattice.Tolerance && dist-margin < least {
				id, least = it.id, dist-margin
			}
		}
		return true
	})
	return id
}

// Slide moves an agent under direct control: straight by a displacement and,
// where a wall is in the way, along the wall by what is left of it. The result
// is walkable and never beyond a wall. A blocked agent is first moved to the
// nearest walkable point.
func (s *Space) Slide(from, by geom.Vec) geom.Vec {
	start, ok := s.Nearest(from)
	if !ok {
		return from
	}
	if !by.IsFinite() {
		return start
	}
	var room footing
	at := s.footing(&room, start)
	if len(at) == 0 {
		return start
	}
	line := s.ray(start, by)
	// The push keeps its direction; time is the share of it that is left.
	push, time := line.B.Sub(line.A), 1.0
	for bounce := range maxBounces {
		end, wall := s.site.Cast(at, line)
		if wall == mesh.None && bounce == 0 && end.At == lattice.Round(line.B) {
			return start.Add(by)
		}
		at = append(at[:0], end)
		if wall == mesh.None || line.Len() < 1 {
			break
		}
		time = float64(time * max(0, 1-line.A.Dist(end.At.Vec())/line.Len()))
		side := s.site.Segment(wall)
		along := side.B.Sub(side.A).Unit()
		step, corner := along.Scale(float64(push.Dot(along)*time)), side.B
		if push.Dot(along) < 0 {
			corner = side.A
		}
		// Reflex back would mean a corner that holds the agent.
		if bounce > 0 && step.Dot(line.B.Sub(line.A)) <= 0 {
			break
		}
		line = geom.Segment{A: end.At.Vec(), B: end.At.Vec().Add(step)}
		// Past the wall's end the push is free again.
		if ahead := line.A.Dist(corner); ahead < step.Len() {
			time = float64(time * (1 - ahead/step.Len()))
			at[0] = mesh.Spot{Face: s.site.FaceOf(wall), At: lattice.Round(corner)}
			line = geom.Segment{A: corner, B: corner.Add(push.Scale(time))}
		}
	}
	return s.position(at[0])
}

const maxBounces = 64
