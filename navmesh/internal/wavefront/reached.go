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
func (e *Engine) Reached(limit float64, whole func(face int32), part func(face int32, rings [][]geom.Vec)) {
	// Each face's beams are chained from its last, and faces come in that order, which owes nothing to their numbers.
	before := make([]int32, len(e.beams))
	e.marks.Clear(e.Size())
	for i := range int32(len(e.beams)) {
		before[i] = e.marks.Get(e.beams[i].Face)
		e.marks.Set(e.beams[i].Face, i)
	}
	r := reacher{Engine: e, limit: limit}
	var beams []int32
	for last := range int32(len(e.beams)) {
		face := e.beams[last].Face
		if e.marks.Get(face) != last {
			continue
		}
		beams = beams[:0]
		for i := last; i != none; i = before[i] {
			beams = append(beams, i)
		}
		slices.Reverse(beams)
		if slices.ContainsFunc(beams, r.covers) {
			whole(face)
		} else {
			part(face, r.cover(face, beams))
		}
	}
}

// A reacher works on one face at a time. The cost by a beam is convex over its face, where a way
// may bend at the beam's sides. So what it reaches is convex too, and is known from a few points.
type reacher struct {
	*Engine
	limit      float64
	chosen     []int32
	rings      [][]geom.Vec
	ring, left []geom.Vec
	// sides are the face's, as rays.
	sides []Ray
}

func (r *reacher) reaches(beam int32, p geom.Vec, limit float64) bool {
	b := &r.beams[beam]
	return r.costTo(b, p)+r.sources[b.source].mismatch <= limit
}

func (r *reacher) entryCost(beam int32) float64 {
	b := &r.beams[beam]
	return r.sources[b.source].costAt(b.Right.From.Lerp(b.Left.From, 0.5))
}

func (r *reacher) covers(beam int32) bool {
	for _, side := range r.Sides(r.beams[beam].Face) {
		if !r.reaches(beam, side.From.Vec(), r.limit) {
			return false
		}
	}
	return true
}

// cover returns all that each beam reaches, but for those that add next to nothing to one before them.
func (r *reacher) cover(face int32, beams []int32) [][]geom.Vec {
	r.chosen, r.rings, r.sides = r.chosen[:0], r.rings[:0], r.sides[:0]
	for i := range r.Sides(face) {
		side := r.Segment(face + int32(i))
		r.sides = append(r.sides, Ray{side.A, side.B.Sub(side.A).Unit()})
	}
	standsIn := func(other int32) bool {
		return !slices.ContainsFunc(r.ring, func(p geom.Vec) bool { return !r.reaches(other, p, r.limit*(1+spare)) })
	}
	slices.SortStableFunc(beams, func(a, b int32) int { return cmp.Compare(r.entryCost(a), r.entryCost(b)) })
	for _, beam := range beams {
		r.ring = r.appendExtent(r.ring[:0], &r.beams[beam], r.limit)
		if r.clip(); len(r.ring) == 0 || slices.ContainsFunc(r.chosen, standsIn) {
			continue
		}
		last := len(r.rings)
		r.chosen, r.rings = append(r.chosen, beam), slices.Grow(r.rings, 1)[:last+1]
		r.ring = r.appendReach(r.ring[:0], &r.beams[beam], r.limit)
		r.clip()
		r.rings[last] = append(r.rings[last][:0], r.ring...)
	}
	return r.rings
}

// clip cuts the ring down to the face, with a skin to spare.
func (r *reacher) clip() {
	for i := 0; i < len(r.sides) && len(r.ring) > 0; i++ {
		side, last := &r.sides[i], r.ring[len(r.ring)-1]
		lastDepth := side.Offset(last) + lattice.Skin
		r.left = r.left[:0]
		for _, p := range r.ring {
			depth := side.Offset(p) + lattice.Skin
			if (depth < 0) != (lastDepth < 0) {
				r.left = append(r.left, last.Lerp(p, lastDepth/(lastDepth-depth)))
			}
			if depth >= 0 {
				r.left = append(r.left, p)
			}
			last, lastDepth = p, depth
		}
		r.ring, r.left = r.left, r.ring
	}
}
