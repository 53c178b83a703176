package obstacletrace

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// An obstacle is left in one of two ways:
//
//   - At a corner, if a ray from there ends nearer to the mark than the hit and
//     every corner since. This is the usual way, and the rule of DistBug.
//   - Where the line from the hit to the mark comes out of it, as in Bug2. If the
//     mark can be reached there is such a place, so the walk is never trapped.
//
// Either way the next hit is nearer than the last. Rays start only at corners or
// go on along an earlier ray, so there are finitely many, and the walk ends.
//
// One who plans again in mid-round has forgotten the hit, and by those rules would
// turn back into every bay. So from a start on an outline the rule is Bug1's,
// which needs no memory: leave only by a ray that ends nearer to the mark than all
// of the obstacle. The way to such a place shrinks with every step along it, and
// each obstacle after it has a nearer point still.

// margin is more than a ray can gain by grazing along a wall that stops it.
const margin = 2 * lattice.Tolerance

// A hand feels its way along an obstacle in one direction.
type hand struct {
	backward bool
	// The hand is to go along wall, from one end of side to the other.
	wall int32
	side geom.Segment
	// length is that of the way from the hit to the end of side.
	length float64
	// nearest is the least distance to the mark from the hit or one of the corners.
	nearest float64
	corners []geom.Vec
}

// round goes round the obstacle that a ray has hit, on the side that can be left
// sooner, and returns the next stop. It is false if there is no leaving it.
func (t *tracer) round(hit stop) (stop, bool) { return t.roundFrom(hit, hit) }

// resumeRound returns the stop of the ray from the start, unless the start is on
// an outline that this ray may not leave.
func (t *tracer) resumeRound(start geom.Vec, ray stop) (stop, bool) {
	on := stop{at: start, wall: t.wallUnder(start)}
	if on.wall == mesh.None {
		return ray, true
	}
	nearest, least := on, math.Inf(1)
	for wall, first := on.wall, true; first || wall != on.wall; wall, first = t.WallAfter(wall), false {
		if foot := t.FootOn(wall, t.mark); foot.Dist < least {
			nearest, least = stop{at: foot.At, wall: wall}, foot.Dist
		}
		if !t.spend() {
			return stop{}, false
		}
	}
	if ray.at.Dist(t.mark) < least-margin {
		return ray, true
	}
	return t.roundFrom(on, nearest)
}

// wallUnder returns the nearest wall that the start touches, or None.
func (t *tracer) wallUnder(start geom.Vec) int32 {
	best, from := mesh.Foot{Edge: mesh.None, Dist: lattice.Tolerance}, t.goal.Starts[0]
	t.WallsIn(lattice.Around(geom.BoundsOf(start).Grow(lattice.Tolerance)), func(wall int32) {
		if foot := t.FootOn(wall, from.At.Vec()); foot.Dist < best.Dist && t.Island(t.FaceOf(wall)) == t.Island(from.Face) {
			best = foot
		}
	})
	return best.Edge
}

// roundFrom goes round from one place on an outline, until it can get nearer to
// the mark than a hit on the same outline.
func (t *tracer) roundFrom(from, hit stop) (stop, bool) {
	for i := range t.hands {
		h := &t.hands[i]
		*h = hand{backward: i == 1, nearest: hit.at.Dist(t.mark), corners: h.corners[:0]}
		t.lay(h, from.wall, from.at)
	}
	t.resumed = from != hit
	for t.spend() {
		h, other := &t.hands[0], &t.hands[1]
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
	return stop{}, false
}

// lay puts a hand on a wall.
func (t *tracer) lay(h *hand, wall int32, at geom.Vec) {
	whole := t.Segment(wall)
	if h.wall, h.side = wall, (geom.Segment{A: at, B: whole.B}); h.backward {
		h.side.B = whole.A
	}
	h.length += h.side.Len()
}

func (t *tracer) wallBeyond(h *hand) int32 {
	if h.backward {
		return t.WallBefore(h.wall)
	}
	return t.WallAfter(h.wall)
}

// leave looks along a hand's side for the building, or a place to cast off from.
func (t *tracer) leave(h *hand, hit stop) (stop, bool) {
	if at, ok := t.firstTouch(h); ok {
		return stop{at: at, arrived: true}, true
	}
	if at, ok := t.emergence(h, hit); ok {
		spot := t.Settle(mesh.Foot{Edge: h.wall, At: at})
		if next, ok := t.castOff(h, spot, hit.at.Dist(t.mark)-1); ok {
			return next, true
		}
	}
	h.nearest = min(h.nearest, h.side.B.Dist(t.mark))
	if !t.opensOnMark(h) {
		return stop{}, false
	}
	return t.castOff(h, mesh.Spot{Face: t.FaceOf(h.wall), At: lattice.Round(h.side.B)}, h.nearest-margin)
}

// castOff casts a ray, and takes it if it arrives or ends within a distance of the mark.
func (t *tracer) castOff(h *hand, from mesh.Spot, within float64) (stop, bool) {
	next, ok := t.cast([]mesh.Spot{from}, from.At.Vec())
	if ok = ok && (next.arrived || next.at.Dist(t.mark) < within); ok {
		h.corners = append(h.corners, from.At.Vec())
	}
	return next, ok
}

// firstTouch returns where a hand's side first meets the building.
func (t *tracer) firstTouch(h *hand) (at geom.Vec, ok bool) {
	least := math.Inf(1)
	for _, stretch := range t.goal.On(h.wall) {
		if p := stretch.Nearest(h.side.A); h.side.Dist(p) <= lattice.Skin && p.Dist(h.side.A) < least {
			at, least, ok = p, p.Dist(h.side.A), true
		}
	}
	if ok {
		at = t.Settle(mesh.Foot{Edge: h.wall, At: at}).At.Vec()
	}
	return at, ok
}

// emergence returns where the line from the hit to the mark comes out through a
// hand's wall, if it does. In a resumed round that is the outline's nearest point.
func (t *tracer) emergence(h *hand, hit stop) (geom.Vec, bool) {
	wall, line := t.Segment(h.wall), t.mark.Sub(hit.at)
	if at := wall.Nearest(t.mark); at.Dist(t.mark) <= lattice.Tolerance {
		return at, true
	}
	if t.resumed {
		return hit.at, wall.Dist(hit.at) <= 1 && t.facesMark(h.wall)
	}
	a, b := line.Cross(wall.A.Sub(hit.at)), line.Cross(wall.B.Sub(hit.at))
	if a < 0 || b > 0 || a == b {
		return geom.Vec{}, false
	}
	at := wall.A.Lerp(wall.B, a/(a-b))
	return at, at.Sub(hit.at).Dot(line) > 0 && t.mark.Sub(at).Dot(line) >= 0
}

// opensOnMark reports whether the corner at the end of a hand's side juts out,
// and doesn't itself hide the mark.
func (t *tracer) opensOnMark(h *hand) bool {
	before, after := h.wall, t.wallBeyond(h)
	if h.backward {
		before, after = after, before
	}
	return t.Edge(after).Flags&mesh.Reflex != 0 && (t.facesMark(before) || t.facesMark(after))
}

func (t *tracer) facesMark(wall int32) bool {
	s := t.Segment(wall)
	return s.B.Sub(s.A).Cross(t.mark.Sub(s.A)) >= -margin*s.Len()
}
