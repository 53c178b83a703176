package wavefront

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// spare is the share of a limit by which a beam may reach further than another, and yet be left out for it.
// With twice the Tolerance and the sag of the arcs, it comes to under 1%.
const spare = 0.0015

// Reached tells what a search that kept its beams has lit for no more than a limit. It calls whole for each
// face that is all within that, and part with a few convex rings for each of the others, which may jut out of it by a skin.
func (e *Engine) Reached(limit float64, whole func(face int32), part func(face int32, ring []geom.Vec)) {
	order, entries := make([]int32, len(e.beams)), make([]float64, len(e.beams))
	// Faces come in the order in which they were lit, which owes nothing to their numbers.
	firsts := make([]int32, len(e.beams))
	e.marks.Clear(e.Size())
	for i := range int32(len(e.beams)) {
		b := &e.beams[i]
		if e.marks.Get(b.Face) == none {
			e.marks.Set(b.Face, i)
		}
		s := &e.sources[b.source]
		order[i], firsts[i], entries[i] = i, e.marks.Get(b.Face), min(s.costAt(b.Right.From), s.costAt(b.Left.From))
	}
	slices.SortFunc(order, func(a, b int32) int {
		if firsts[a] != firsts[b] {
			return cmp.Compare(firsts[a], firsts[b])
		}
		return cmp.Or(cmp.Compare(entries[a], entries[b]), cmp.Compare(a, b))
	})
	r := reacher{Engine: e, limit: limit}
	for len(order) > 0 {
		count := 1
		for count < len(order) && firsts[order[count]] == firsts[order[0]] {
			count++
		}
		if face := e.beams[order[0]].Face; slices.ContainsFunc(order[:count], r.covers) {
			whole(face)
		} else {
			r.cover(order[:count], func(ring []geom.Vec) { part(face, ring) })
		}
		order = order[count:]
	}
}

// A reacher works on one face at a time. The cost by a beam is convex over its face, where a way
// may bend at the beam's sides. So what it reaches is convex too, and is known from a few points.
type reacher struct {
	*Engine
	limit              float64
	chosen             []int32
	ring, points, left []geom.Vec
}

func (r *reacher) reaches(beam int32, p geom.Vec, limit float64) bool {
	b := &r.beams[beam]
	return r.costTo(b, p)+r.sources[b.source].mismatch <= limit
}

func (r *reacher) covers(beam int32) bool {
	for _, side := range r.Sides(r.beams[beam].Face) {
		if !r.reaches(beam, side.From.Vec(), r.limit) {
			return false
		}
	}
	return true
}

// cover visits all that each beam reaches, but for those that add next to nothing to one before them.
func (r *reacher) cover(beams []int32, visit func(ring []geom.Vec)) {
	r.chosen = r.chosen[:0]
	for _, beam := range beams {
		b := &r.beams[beam]
		r.ring = r.appendExtent(r.ring[:0], b, r.limit)
		r.clipTo(b.Face)
		standsIn := func(other int32) bool {
			return !slices.ContainsFunc(r.ring, func(p geom.Vec) bool { return !r.reaches(other, p, r.limit*(1+spare)) })
		}
		if len(r.ring) == 0 || slices.ContainsFunc(r.chosen, standsIn) {
			continue
		}
		r.chosen, r.points = append(r.chosen, beam), append(r.points[:0], r.ring...)
		s := &r.sources[b.source]
		for _, bend := range [2]geom.Vec{b.Right.From, b.Left.From} {
			radius := min((r.limit-s.costAt(bend)-s.mismatch)/s.price, 4*lattice.Limit)
			if radius > 0 && b.Right.Direction != (geom.Vec{}) {
				r.ring = newArc(bend, radius, r.limit/s.price).appendCircle(r.ring[:0])
				r.clipTo(b.Face)
				r.points = append(r.points, r.ring...)
			}
		}
		if r.ring = appendHull(r.ring[:0], r.points); len(r.ring) > 2 {
			visit(r.ring)
		}
	}
}

// clipTo cuts the ring down to a face, with a skin to spare.
func (r *reacher) clipTo(face int32) {
	sides := r.Sides(face)
	from := sides[len(sides)-1].From.Vec()
	for i := 0; i < len(sides) && len(r.ring) > 0; i++ {
		to := sides[i].From.Vec()
		way, last := to.Sub(from).Unit(), r.ring[len(r.ring)-1]
		lastDepth := way.Cross(last.Sub(from)) + lattice.Skin
		r.left = r.left[:0]
		for _, p := range r.ring {
			depth := way.Cross(p.Sub(from)) + lattice.Skin
			if (depth < 0) != (lastDepth < 0) {
				r.left = append(r.left, last.Lerp(p, lastDepth/(lastDepth-depth)))
			}
			if depth >= 0 {
				r.left = append(r.left, p)
			}
			last, lastDepth = p, depth
		}
		r.ring, r.left, from = r.left, r.ring, to
	}
}

// appendHull appends the convex hull of some points, which it sorts: Andrew's monotone chain.
func appendHull(hull, points []geom.Vec) []geom.Vec {
	slices.SortFunc(points, func(a, b geom.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	for range 2 {
		first := len(hull)
		for _, p := range points {
			for n := len(hull); n >= first+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}
