package mesh

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// corridor is how far a walk may stray from its straight line to keep clear of
// the skin: the tolerance, and what settling on the lattice adds to it.
const corridor = lattice.Tolerance + 4

// Trace follows a straight line exactly. It returns the face that holds the
// end, or else None and the wall in the way. A line through a vertex passes
// just right of it, so one that only grazes may get None for both.
func (m *Mesh) Trace(from Spot, to lattice.Point) (face, wall int32) {
	return m.trace(from, to, nil)
}

// Passes reports whether Trace gets from one point to another through faces that are all accepted.
func (m *Mesh) Passes(from, to lattice.Point, accept func(face int32) bool) bool {
	face := m.Locate(from)
	if face != None {
		face, _ = m.trace(Spot{face, from}, to, accept)
	}
	return face != None
}

func (m *Mesh) trace(from Spot, to lattice.Point, accept func(face int32) bool) (face, wall int32) {
	ahead := to.Sub(from.At)
	for face = from.Face; accept == nil || accept(face); {
		sides := m.Sides(face)
		exit, end := len(sides)-1, 0
		for right := ahead.Cross(sides[exit].From.Sub(from.At)) < 0; ; exit, end = end, end+1 {
			if end == len(sides) {
				if m.Holds(face, to) {
					return face, None
				}
				return None, None
			}
			left := ahead.Cross(sides[end].From.Sub(from.At)) >= 0
			if right && left {
				break
			}
			right = !left
		}
		if lattice.Orient(sides[exit].From, sides[end].From, to) >= 0 {
			return face, None
		}
		if sides[exit].Twin == None {
			return None, face + int32(exit)
		}
		face = m.FaceOf(sides[exit].Twin)
	}
	return None, None
}

// spread floods through every portal within a width of a line. Faces and the
// strip are convex, so this finds exactly the free ground joined within it.
func (m *Mesh) spread(f *flood, line geom.Segment, width float64) {
	for ; !f.dry(); f.done++ {
		sides := m.Sides(f.List[f.done])
		to := sides[0].From.Vec()
		for i := len(sides) - 1; i >= 0; i-- {
			from := sides[i].From.Vec()
			if twin := sides[i].Twin; twin != None && within(line, geom.Segment{A: from, B: to}, width) {
				f.Add(m.FaceOf(twin))
			}
			to = from
		}
	}
}

// within reports whether two segments come within a width of each other.
func within(s, t geom.Segment, width float64) bool {
	along := s.B.Sub(s.A)
	a, b := along.Cross(t.A.Sub(s.A)), along.Cross(t.B.Sub(s.A))
	if (a < 0) == (b < 0) {
		if least := min(math.Abs(a), math.Abs(b)); least*least > width*width*along.Dot(along) {
			return false
		}
	} else if across := t.B.Sub(t.A); (across.Cross(s.A.Sub(t.A)) < 0) != (across.Cross(s.B.Sub(t.A)) < 0) {
		return true
	}
	return s.Dist(t.A) <= width || s.Dist(t.B) <= width || t.Dist(s.A) <= width || t.Dist(s.B) <= width
}

// Walk goes straight along a line from the footing of its start, and appends
// the footing of its end that is reached; none if the way is blocked. It may
// touch outlines and follow them, but never passes through a wall.
func (m *Mesh) Walk(dst, from []Spot, line geom.Segment) []Spot {
	if len(from) == 0 {
		return dst
	}
	end := lattice.Round(line.B)
	face, wall := m.Trace(from[0], end)
	// From the end of a seam, one line may lead both onto a deck and under it.
	if face != None && !m.HasDecks() {
		return append(dst, Spot{face, end})
	}
	if len(from) == 1 && m.hitsSquarely(wall, line) {
		return dst
	}
	s := getScratch()
	defer scratches.Put(s)
	return m.squeeze(dst, s, from, line)
}

// squeeze is Walk where the exact line is blocked, but may only graze.
func (m *Mesh) squeeze(dst []Spot, s *scratch, from []Spot, line geom.Segment) []Spot {
	for _, spot := range from {
		s.Add(spot.Face)
	}
	m.spread(&s.flood, line, corridor)
	var buffer [4]Spot
	sheets := append(make([]int32, 0, 4), m.Sheet(from[0].Face))
	for i := 0; m.HasDecks() && i < len(s.List); i++ {
		if sheet := m.Sheet(s.List[i]); !slices.Contains(sheets, sheet) {
			sheets = append(sheets, sheet)
		}
	}
	for _, sheet := range sheets {
		for _, spot := range m.FootingOn(buffer[:0], sheet, line.B) {
			if s.Has(spot.Face) {
				dst = append(dst, spot)
			}
		}
	}
	return dst
}

// hitsSquarely reports whether a line meets a wall well away from the ends of both.
func (m *Mesh) hitsSquarely(wall int32, line geom.Segment) bool {
	if wall == None {
		return false
	}
	w, along := m.Segment(wall), line.B.Sub(line.A)
	margin := 2 * corridor * along.Len()
	return along.Cross(w.A.Sub(line.A)) < -margin && along.Cross(w.B.Sub(line.A)) > margin &&
		w.B.Sub(w.A).Cross(line.B.Sub(w.A)) < -2*corridor*w.Len()
}

// Cast goes straight along a line as far as it can. It returns where it ends
// on free ground, and the wall that stopped it or None. The footing of the
// start must not be empty.
func (m *Mesh) Cast(from []Spot, line geom.Segment) (end Spot, wall int32) {
	line = shortened(line)
	to := lattice.Round(line.B)
	face, wall := m.Trace(from[0], to)
	if face != None {
		return Spot{face, to}, None
	}
	if len(from) == 1 && m.hitsSquarely(wall, line) {
		return m.Settle(m.meeting(wall, line)), wall
	}
	s := getScratch()
	defer scratches.Put(s)
	var buffer [4]Spot
	if reached := m.squeeze(buffer[:0], s, from, line); len(reached) > 0 {
		return reached[0], None
	}
	// Walls on the way were only grazed; the furthest that faces the line stops it.
	along := line.B.Sub(line.A)
	best, bestScore := Foot{Edge: None}, math.Inf(-1)
	for _, face := range s.List {
		for i, edge := range m.Sides(face) {
			if edge.Twin != None {
				continue
			}
			foot := m.meeting(face+int32(i), line)
			w := m.Segment(foot.Edge)
			// At a corner, the wall that is met more squarely wins.
			facing := along.Unit().Cross(w.B.Sub(w.A).Unit())
			score := foot.At.Sub(line.A).Dot(along.Unit()) + float64(4*corridor*facing)
			if foot.Dist <= corridor && score > bestScore {
				best, bestScore = foot, score
			}
		}
	}
	if best.Edge == None {
		return from[0], None
	}
	return m.Settle(best), best.Edge
}

// meeting returns the point of a wall that is nearest to a line.
func (m *Mesh) meeting(wall int32, line geom.Segment) Foot {
	w, along := m.Segment(wall), line.B.Sub(line.A)
	candidates := [...]geom.Vec{w.Nearest(line.B), w.A, w.B, w.Nearest(line.A), w.A}
	if a, b := along.Cross(w.A.Sub(line.A)), along.Cross(w.B.Sub(line.A)); (a < 0) != (b < 0) {
		candidates[4] = w.A.Lerp(w.B, a/(a-b))
	}
	best := Foot{wall, w.A, math.Inf(1)}
	for _, p := range candidates {
		if dist := line.Dist(p); dist < best.Dist-tie {
			best.At, best.Dist = p, dist
		}
	}
	return best
}

// shortened cuts a line off where it has left the world, keeping its direction.
func shortened(line geom.Segment) geom.Segment {
	const reach = lattice.Limit / 2
	if math.Abs(line.B.X) > reach {
		line.B = line.A.Lerp(line.B, (math.Copysign(reach, line.B.X)-line.A.X)/(line.B.X-line.A.X))
	}
	if math.Abs(line.B.Y) > reach {
		line.B = line.A.Lerp(line.B, (math.Copysign(reach, line.B.Y)-line.A.Y)/(line.B.Y-line.A.Y))
	}
	return line
}
