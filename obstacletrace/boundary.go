package obstacletrace

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// An obstacle is left in one of two ways:
//
//   - At a corner, if a ray from there ends nearer to the goal than the hit and
//     every corner since. This is the usual way, and the rule of DistBug.
//   - Where the line from the hit to the goal comes out of it, as in Bug2. If the
//     goal can be reached there is such a place, so the walk is never trapped.
//
// Either way the next hit is nearer than the last. Rays start only at corners or
// go on along an earlier ray, so there are finitely many, and the walk ends.
//
// One who plans again in mid-round has forgotten the hit, and by those rules would
// turn back into every bay. So from a start on an outline the rule is Bug1's,
// which needs no memory: leave only by a ray that ends nearer to the goal than all
// of the obstacle. The way to such a place shrinks with every step along it, and
// each obstacle after it has a nearer point still.

// margin is more than a ray can gain by grazing along a wall that stops it.
const margin = 2 * lattice.Tolerance

// A follower goes along an obstacle's boundary in one direction.
type follower struct {
	backward bool
	// The follower is to go along wall, from one end of side to the other.
	wall int32
	side geom.Segment
	// length is that of the way from the hit to the end of side.
	length float64
	// nearest is the least distance to the goal from the hit or one of the corners.
	nearest float64
	corners []geom.Vec
}

// followBoundary goes round the obstacle that a ray has hit, on the side that can be left
// sooner, and returns the next hit. It is false if there is no leaving it.
func (t *tracer) followBoundary(hit hitPoint) (hitPoint, bool) { return t.followFrom(hit, hit) }

// resumeFollowing returns the end of the ray from the start, unless the start is on
// an outline that this ray may not leave.
func (t *tracer) resumeFollowing(start geom.Vec, ray hitPoint) (hitPoint, bool) {
	on := hitPoint{at: start, wall: t.wallUnder(start)}
	if on.wall == mesh.None {
		return ray, true
	}
	nearest, least := on, math.Inf(1)
	for wall, first := on.wall, true; first || wall != on.wall; wall, first = t.site.WallAfter(wall), false {
		if foot := t.site.FootOn(wall, t.goalPoint); foot.Dist < least {
			nearest, least = hitPoint{at: foot.At, wall: wall}, foot.Dist
		}
		if !t.spend() {
			return ray, true // It is the best partial path.
		}
	}
	if ray.at.Dist(t.goalPoint) < least-margin {
		return ray, true
	}
	return t.followFrom(on, nearest)
}

// wallUnder returns the nearest wall that the start touches, or None.
func (t *tracer) wallUnder(start geom.Vec) int32 {
	best, from := mesh.Foot{Edge: mesh.None, Dist: lattice.Tolerance}, t.goal.Starts[0]
	t.site.WallsIn(lattice.Around(geom.BoundsOf(start).Grow(lattice.Tolerance)), func(wall int32) {
		if foot := t.site.FootOn(wall, from.At.Vec()); foot.Dist < best.Dist && t.site.Island(t.site.FaceOf(wall)) == t.site.Island(from.Face) {
			best = foot
		}
	})
	return best.Edge
}

// followFrom goes round from one place on an outline, until it can get nearer to
// the goal than a hit on the same outline.
func (t *tracer) followFrom(from, hit hitPoint) (hitPoint, bool) {
	for i := range t.followers {
		h := &t.followers[i]
		*h = follower{backward: i == 1, nearest: hit.at.Dist(t.goalPoint), corners: h.corners[:0]}
		t.lay(h, from.wall, from.at)
	}
	t.resumed = from != hit
	for t.spend() {
		h, other := &t.followers[0], &t.followers[1]
		// The slack keeps a tie from being decided by rounding.
		if other.length < h.length-margin {
			h, other = other, h
		}
		if next, ok := t.leave(h, hit); ok {
			t.walked = append(t.walked, h.corners...)
			return next, true
		}
		if h.wall == other.wall && len(h.corners)+len(other.corners) > 0 {
			break
		}
		h.corners = append(h.corners, h.side.B)
		t.lay(h, t.wallBeyond(h), h.side.B)
	}
	return hitPoint{}, false
}

// lay puts a follower on a wall.
func (t *tracer) lay(h *follower, wall int32, at geom.Vec) {
	whole := t.site.Segment(wall)
	if h.wall, h.side = wall, (geom.Segment{A: at, B: whole.B}); h.backward {
		h.side.B = whole.A
	}
	h.length += h.side.Len()
}

func (t *tracer) wallBeyond(h *follower) int32 {
	if h.backward {
		return t.site.WallBefore(h.wall)
	}
	return t.site.WallAfter(h.wall)
}

// leave looks along a follower's side for the building, or a place to leave from.
func (t *tracer) leave(h *follower, hit hitPoint) (hitPoint, bool) {
	if at, ok := t.firstTouch(h); ok {
		return hitPoint{at: at, arrived: true}, true
	}
	if at, ok := t.mLineExit(h, hit); ok {
		spot := t.site.Settle(mesh.Foot{Edge: h.wall, At: at})
		if next, ok := t.tryLeave(h, spot, hit.at.Dist(t.goalPoint)-1); ok {
			return next, true
		}
	}
	h.nearest = min(h.nearest, h.side.B.Dist(t.goalPoint))
	if !t.opensOnGoal(h) {
		return hitPoint{}, false
	}
	return t.tryLeave(h, mesh.Spot{Face: t.site.FaceOf(h.wall), At: lattice.Round(h.side.B)}, h.nearest-margin)
}

// tryLeave casts a ray, and takes it if it arrives or ends within a distance of the goal.
func (t *tracer) tryLeave(h *follower, from mesh.Spot, within float64) (hitPoint, bool) {
	next, ok := t.cast([]mesh.Spot{from}, from.At.Vec())
	if ok = ok && (next.arrived || next.at.Dist(t.goalPoint) < within); ok {
		h.corners = append(h.corners, from.At.Vec())
	}
	return next, ok
}

// firstTouch returns where a follower's side first meets the building.
func (t *tracer) firstTouch(h *follower) (at geom.Vec, ok bool) {
	least := math.Inf(1)
	for _, stretch := range t.goal.On(h.wall) {
		if p := stretch.Nearest(h.side.A); h.side.Dist(p) <= lattice.Skin && p.Dist(h.side.A) < least {
			at, least, ok = p, p.Dist(h.side.A), true
		}
	}
	if ok {
		at = t.site.Settle(mesh.Foot{Edge: h.wall, At: at}).At.Vec()
	}
	return at, ok
}

// mLineExit returns where the line from the hit to the goal comes out through a
// follower's wall, if it does. In a resumed round that is the outline's nearest point.
func (t *tracer) mLineExit(h *follower, hit hitPoint) (geom.Vec, bool) {
	wall, line := t.site.Segment(h.wall), t.goalPoint.Sub(hit.at)
	if at := wall.Nearest(t.goalPoint); at.Dist(t.goalPoint) <= lattice.Tolerance {
		return at, true
	}
	if t.resumed {
		return hit.at, wall.Dist(hit.at) <= 1 && t.facesGoal(h.wall)
	}
	a, b := line.Cross(wall.A.Sub(hit.at)), line.Cross(wall.B.Sub(hit.at))
	if a < 0 || b > 0 || a == b {
		return geom.Vec{}, false
	}
	at := wall.A.Lerp(wall.B, a/(a-b))
	return at, at.Sub(hit.at).Dot(line) > 0 && t.goalPoint.Sub(at).Dot(line) >= 0
}

// opensOnGoal reports whether the corner at the end of a follower's side juts out,
// and doesn't itself hide the goal.
func (t *tracer) opensOnGoal(h *follower) bool {
	before, after := h.wall, t.wallBeyond(h)
	if h.backward {
		before, after = after, before
	}
	return t.site.Edge(after).Flags&mesh.Reflex != 0 && (t.facesGoal(before) || t.facesGoal(after))
}

func (t *tracer) facesGoal(wall int32) bool {
	s := t.site.Segment(wall)
	return s.B.Sub(s.A).Cross(t.goalPoint.Sub(s.A)) >= -margin*s.Len()
}
