package collider

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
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
	// Deck is the deck that Point is on, or zero for the ground. It is also set if a ray hits nothing: to where it ends.
	Deck ID
}

// Raycast returns what stops an agent that goes straight from one point toward
// another. It is false if nothing does; grazing is no hit. A ray from a blocked
// point hits at that point, with no Normal and no Wall.
func (s *Space) Raycast(from, to geom.Vec) (Hit, bool) {
	var room footing
	start := s.footing(&room, from)
	if len(start) == 0 || !to.IsFinite() {
		return Hit{Point: from, Collider: s.colliderOver(from), Deck: s.Deck()}, true
	}
	ray := s.ray(from, to.Sub(from))
	end, wall := s.site.Cast(start, ray)
	if wall == mesh.None {
		return Hit{Deck: s.deckAt(end)}, false
	}
	return s.hit(from, end, wall, ray.B.Sub(ray.A)), true
}

func (s *Space) hit(from geom.Vec, end mesh.Spot, wall int32, ahead geom.Vec) Hit {
	point, side := s.position(end), s.site.Segment(s.site.Facing(wall, ahead))
	return Hit{point, side.B.Sub(side.A).Unit().Perp(), from.Dist(point), s.colliderBeside(point, s.site.Sheet(end.Face)), Wallside{s.site.Mesh, wall}, s.deckAt(end)}
}

// NearestWall returns the nearest point of the outline. Its Dist is how far an agent
// at p can go in every direction: add the radius for the distance to the shape. Its
// Normal points back to p, or is the wall's if p lies on that. It is false if p is blocked.
func (s *Space) NearestWall(p geom.Vec) (Hit, bool) {
	var room footing
	start := s.footing(&room, p)
	if len(start) == 0 {
		return Hit{}, false
	}
	at := s.frame.In(p)
	foot := s.site.NearestWall(start[0], at)
	side := s.site.Segment(foot.Edge)
	hit := s.hit(p, s.site.Settle(foot), foot.Edge, side.A.Sub(side.B).Perp())
	if foot.Dist > lattice.Tolerance {
		hit.Normal = at.Sub(foot.At).Unit()
	}
	return hit, true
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
	return float64((contour.Reach(s.ground.growth(), skinAt(maxDepth)) + lattice.Tolerance) * s.frame.Step)
}

// colliderOver returns a collider that blocks p, if any does.
func (s *Space) colliderOver(p geom.Vec) (id ID) {
	s.snapshot.trees[colliderRole].search(geom.BoundsOf(p).Grow(s.reach()), func(it *item) bool {
		if it.sheet == s.site.On && s.ground.mover.heeds(it) && it.touches(s.frame, p, s.ground.growth()) {
			id = it.id
		}
		return id == ID{}
	})
	return id
}

// colliderBeside returns the collider whose outline a point of a wall lies on.
// It measures to the shapes, which is far cheaper than growing them.
func (s *Space) colliderBeside(p geom.Vec, sheet int32) (id ID) {
	at, least, pen := s.frame.In(p), math.Inf(1), pens.Get()
	defer pens.Put(pen)
	window := bvh.Tree{Leaves: []geom.Rect{geom.BoundsOf(at).Grow(lattice.Tolerance)}}
	s.snapshot.trees[colliderRole].search(geom.BoundsOf(p).Grow(s.reach()), func(it *item) bool {
		if !s.ground.mover.heeds(it) || it.sheet != sheet && !s.joins(at, sheet, it.sheet) {
			return true
		}
		it.figure.Near(&window, contour.Reach(s.ground.growth(), 0), &pen.ring, func(_ int, stroke contour.Stroke) {
			margin := stroke.Pen + s.ground.growth()
			if dist := distToCurve(stroke.Ring, at); dist <= float64(margin*contour.Oversize)+lattice.Tolerance && dist-margin < least {
				id, least = it.id, dist-margin
			}
		})
		return true
	})
	return id
}

// joins reports whether a seam between two sheets runs within the radius of a point.
func (s *Space) joins(at geom.Vec, one, other int32) bool {
	for face := range s.site.FacesNear(lattice.Around(geom.BoundsOf(at).Grow(contour.Reach(s.ground.growth(), lattice.Tolerance)))) {
		for _, edge := range s.site.Sides(face) {
			if edge.Flags&mesh.Seam != 0 && s.site.Sheet(face) == one && s.site.Sheet(s.site.FaceOf(edge.Twin)) == other {
				return true
			}
		}
	}
	return false
}
