package wavefront

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A Beam is the part of a face that one source lights: what lies between two rays.
type Beam struct {
	Face, source int32
	Right, Left  Ray
}

// A Ray begins on a face. Its direction is of length 1, or 0 if it bounds nothing.
type Ray struct{ From, Direction geom.Vec }

// Offset returns how far a point is to the left of the ray.
func (r *Ray) Offset(p geom.Vec) float64 { return r.Direction.Cross(p.Sub(r.From)) }

// grazing is how far, in lattice steps, a point may lie beside a beam and count as
// lit: a hundred times the rounding of a ray, and far less than a skin.
const grazing = 0.01

// crack is the widest angle that rounding opens between two beams, whose rays may be drawn
// through points just a step apart. Where virtual sources trim each other, their mismatch
// opens up to a gap. A vertex in either is reached by a slight bend.
const crack, gap = 1e-6, 0.1

// clip returns the part of a segment that the beam lights.
func (b *Beam) clip(s geom.Segment) (geom.Segment, bool) {
	from, to := between(b.Right.Offset(s.A)+grazing, b.Right.Offset(s.B)+grazing, b.Left.Offset(s.A)-grazing, b.Left.Offset(s.B)-grazing)
	return geom.Segment{A: pointAt(s, from), B: pointAt(s, to)}, from <= to
}

// between returns the shares of a segment within which it is left of a right ray
// and right of a left one, given its ends' offsets from them.
func between(aRight, bRight, aLeft, bLeft float64) (from, to float64) {
	if aRight < 0 && bRight < 0 || aLeft > 0 && bLeft > 0 {
		return 1, 0
	}
	to = 1
	if aRight < 0 {
		from = aRight / (aRight - bRight)
	} else if bRight < 0 {
		to = aRight / (aRight - bRight)
	}
	if bLeft > 0 {
		to = min(to, aLeft/(aLeft-bLeft))
	} else if aLeft > 0 {
		from = max(from, aLeft/(aLeft-bLeft))
	}
	return from, to
}

// pointAt is exact at both ends.
func pointAt(s geom.Segment, share float64) geom.Vec {
	if share == 1 {
		return s.B
	}
	return s.A.Lerp(s.B, share)
}

// bendFor returns where the way to a point of the face bends, if the beam misses it.
func (b *Beam) bendFor(p geom.Vec) (geom.Vec, bool) {
	if b.Right.Offset(p) < -grazing {
		return b.Right.From, true
	}
	return b.Left.From, b.Left.Offset(p) > grazing
}

// costTo returns the cost of a way by a beam to any point of its face.
func (e *Engine) costTo(b *Beam, p geom.Vec) float64 {
	s := &e.sources[b.source]
	if bend, bends := b.bendFor(p); bends {
		return s.costAt(bend) + float64(s.price*bend.Dist(p))
	}
	return s.costAt(p)
}

// sourceFor returns the source from which that way runs straight.
func (e *Engine) sourceFor(b *Beam, p geom.Vec) int32 {
	if bend, bends := b.bendFor(p); bends {
		return e.addRoot(b.source, bend, e.sources[b.source].price)
	}
	return b.source
}

// expand carries a window across its face.
func (e *Engine) expand(index int32) {
	w := &e.windows[index]
	w.expanded = true
	edge, origin := e.Segment(w.edge), e.sources[w.source].at
	right, left := pointAt(edge, w.to), pointAt(edge, w.from)
	if e.KeepsPartial {
		e.keepPartial(w.source, geom.Segment{A: right, B: left})
	}
	face := e.FaceOf(w.edge)
	e.cast(Beam{Face: face, source: w.source, Right: Ray{right, right.Sub(origin).Unit()}, Left: Ray{left, left.Sub(origin).Unit()}}, int(w.edge-face))
}

// An opening is the part of a side that a beam lights.
type opening struct {
	side     int
	from, to float64
}

// cast lights the vertices, goals and edges of a face, but for the side by which the beam came in.
func (e *Engine) cast(b Beam, entry int) {
	if e.Matters(b.Face) {
		e.enter(&b)
	}
	if e.KeepsBeams {
		e.beams = append(e.beams, b)
	}
	sides, _ := e.rings.Around(b.Face)
	unlit := crack
	if s := &e.sources[b.source]; s.aperture.A != s.aperture.B {
		unlit = gap
	}
	last := len(sides) - 1
	from := sides[last].From.Vec()
	fromRight, fromLeft := b.Right.Offset(from), b.Left.Offset(from)
	onward := e.onward[:0]
	for i := range sides {
		to := sides[i].From.Vec()
		toRight, toLeft := b.Right.Offset(to), b.Left.Offset(to)
		if miss := max(-toRight, toLeft); miss <= grazing {
			e.reachVertex(b.Face+int32(i), to, b.source, false)
		} else if way := to.Sub(b.Right.From); miss <= unlit*(math.Abs(way.X)+math.Abs(way.Y)) && e.costTo(&b, to) < e.costOfVertex(b.Face+int32(i)) {
			e.reachVertex(b.Face+int32(i), to, e.sourceFor(&b, to), true)
		}
		if last != entry && e.WorthCrossing(&sides[last]) {
			if low, high := between(fromRight, toRight, fromLeft, toLeft); low < high {
				onward = append(onward, opening{last, low, high})
			}
		}
		last, from, fromRight, fromLeft = i, to, toRight, toLeft
	}
	for _, o := range onward {
		e.offer(b.source, b.Face+int32(o.side), sides[o.side].Twin, o.from, o.to)
	}
}

// Beams returns, for reading only, all that were kept.
func (e *Engine) Beams() []Beam { return e.beams }
