package hubs

import (
	"math"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A lead is a corner that one end of a path sees, or gets to by an opening.
type lead struct {
	// dist is the length from the corner to that end.
	dist   float64
	onward wedge
	// The entries from first up to end may be taut.
	first, end uint32
	// via is the corner at which the opening begins, or none. tag is the caller's for the end.
	via, tag int32
}

// An end gathers the leads of the starts, or of the goals.
type end struct {
	leads []lead
	// box holds the end's points.
	box lattice.Box
}

// see adds a lead for each corner that sees a spot.
func (f *Finder) see(e *end, spot mesh.Spot, tag int32, other lattice.Box) {
	f.visible = f.visible[:0]
	f.sift(f.conesOf(spot.Face, other), spot.At, 0, math.MaxUint32)
	if gate := f.rooms[roomOf(spot.Face)].gate; gate != none {
		a, b := f.mesh.Ends(gate)
		right := angleOf(spot.At.Sub(a))
		f.sift(f.conesOf(f.mesh.FaceOf(f.mesh.Edge(gate).Twin), other), spot.At, right, angleOf(spot.At.Sub(b))-right)
	}
	for _, onward := range f.visible {
		f.addLead(e, onward, spot.At.Dist(f.places[f.wedgeOf(onward).corner()]), tag)
	}
}

// sift lists the cones that hold a point, and that come to it on a heading within some range.
func (f *Finder) sift(cones []cone, p lattice.Point, right, width angle) {
	places, shift, count := f.places, (f.countBits+1)&31, len(f.visible)
	visible := slices.Grow(f.visible, len(cones))[:count+len(cones)]
	// About half pass, so this loop has no branch to mispredict.
	for i := range cones {
		c := &cones[i]
		heading := angleOf(p.Sub(places[c.onward>>shift]))
		visible[count] = c.onward
		count += 1 + int(((int64(c.width)-int64(heading-c.right))|(int64(width)-int64(heading-right)))>>63)
	}
	f.visible = visible[:count]
}

func (f *Finder) addLead(e *end, o outlook, dist float64, tag int32) {
	w := f.wedgeOf(o)
	first, last, openings := f.shelved(o)
	e.leads = append(e.leads, lead{dist, w, first, last, none, tag})
	if openings == 0 {
		return
	}
	for _, o := range f.openings[f.shelves[w].opening:][:openings] {
		onward := f.wedgeOf(o)
		first, last, _ = f.shelved(o)
		e.leads = append(e.leads, lead{dist + f.places[w.corner()].Dist(f.places[onward.corner()]), onward, first, last, w.corner(), tag})
	}
}

// A Sightline is what a corner sees of a face: all between two rays.
type Sightline struct{ Corner, Right, Left lattice.Point }

// A glimpse is the best way yet from a corner to a goal that is more than a point.
type glimpse struct {
	rest   float64
	onward outlook
	tag    int32
}

// Toward adds a goal that is some part of a face. For each corner that sees
// into the face, finish gives the best way on from there: its length and a tag.
func (f *Finder) Toward(face int32, finish func(Sightline) (rest float64, tag int32, ok bool)) {
	for _, c := range f.conesOf(face, f.from.box) {
		f.glimpse(c, f.sightline(c), finish)
	}
	gate := f.rooms[roomOf(face)].gate
	if gate == none {
		return
	}
	a, b := f.mesh.Ends(gate)
	for _, c := range f.conesOf(f.mesh.FaceOf(f.mesh.Edge(gate).Twin), f.from.box) {
		s := f.sightline(c)
		right, left := b.Sub(s.Corner), a.Sub(s.Corner)
		if right.Cross(left) <= 0 {
			continue
		}
		var overlap bool
		if s.Right, s.Left, overlap = intersect(s.Right, s.Left, right, left); overlap {
			f.glimpse(c, s, finish)
		}
	}
}

func (f *Finder) sightline(c cone) Sightline {
	return Sightline{f.places[f.wedgeOf(c.onward).corner()], c.right.ray(), (c.right + c.width + 1).ray()}
}

// glimpse keeps one way for each wedge: the shortest, with the widest outlook.
func (f *Finder) glimpse(c cone, s Sightline, finish func(Sightline) (float64, int32, bool)) {
	rest, tag, ok := finish(s)
	if !ok {
		return
	}
	if len(f.glimpseOf) < len(f.shelves) {
		f.glimpseOf = make([]int32, len(f.shelves))
	}
	w := f.wedgeOf(c.onward)
	if i := int(f.glimpseOf[w]); i >= len(f.glimpses) || f.wedgeOf(f.glimpses[i].onward) != w {
		f.glimpseOf[w], f.glimpses = int32(len(f.glimpses)), append(f.glimpses, glimpse{rest, c.onward, tag})
		return
	}
	g := &f.glimpses[f.glimpseOf[w]]
	if g.onward = max(g.onward, c.onward); rest < g.rest {
		g.rest, g.tag = rest, tag
	}
}
