package hubs

import (
	"math"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// An access is a corner by which one end of a path gets onto the graph: one
// that it sees, or the far end of a first edge from there.
type access struct {
	// dist is the length from the corner to that end.
	dist   float64
	onward wedge
	// The entries from first up to end may be taut.
	first, end uint32
	// via is the corner at which the first edge begins, or none. tag is the caller's for the end.
	via, tag int32
}

// An end gathers the accesses of the starts, or of the goals.
type end struct {
	accesses []access
	// box holds the end's points.
	box lattice.Box
}

// see adds an access for each corner that sees a spot.
func (f *Finder) see(e *end, spot mesh.Spot, tag int32, other lattice.Box) {
	f.visible = f.visible[:0]
	f.filterCones(f.conesOf(spot.Face, other), spot.At, 0, math.MaxUint32)
	if portal := f.buckets[bucketOf(spot.Face)].portal; portal != none {
		a, b := f.mesh.Ends(portal)
		right := angleOf(spot.At.Sub(a))
		f.filterCones(f.conesOf(f.mesh.FaceOf(f.mesh.Edge(portal).Twin), other), spot.At, right, angleOf(spot.At.Sub(b))-right)
	}
	for _, onward := range f.visible {
		f.addAccess(e, onward, spot.At.Dist(f.places[f.wedgeOf(onward).corner()]), tag)
	}
}

// filterCones lists the cones that hold a point, and that come to it on a heading within some range.
func (f *Finder) filterCones(cones []cone, p lattice.Point, right, width angle) {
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

func (f *Finder) addAccess(e *end, o labelRef, dist float64, tag int32) {
	w := f.wedgeOf(o)
	first, last, firstEdges := f.tautRun(o)
	e.accesses = append(e.accesses, access{dist, w, first, last, none, tag})
	if firstEdges == 0 {
		return
	}
	for _, o := range f.firstEdges[f.starts[w].firstEdge:][:firstEdges] {
		onward := f.wedgeOf(o)
		first, last, _ = f.tautRun(o)
		e.accesses = append(e.accesses, access{dist + f.places[w.corner()].Dist(f.places[onward.corner()]), onward, first, last, w.corner(), tag})
	}
}

// A Sightline is what a corner sees of a face: all between two rays.
type Sightline struct{ Corner, Right, Left lattice.Point }

// A goalAccess is the best way yet from a corner to a goal that is more than a point.
type goalAccess struct {
	rest   float64
	onward labelRef
	tag    int32
}

// Toward adds a goal that is some part of a face. For each corner that sees
// into the face, finish gives the best way on from there: its length and a tag.
func (f *Finder) Toward(face int32, finish func(Sightline) (rest float64, tag int32, ok bool)) {
	for _, c := range f.conesOf(face, f.from.box) {
		f.addGoalAccess(c, f.sightline(c), finish)
	}
	portal := f.buckets[bucketOf(face)].portal
	if portal == none {
		return
	}
	a, b := f.mesh.Ends(portal)
	for _, c := range f.conesOf(f.mesh.FaceOf(f.mesh.Edge(portal).Twin), f.from.box) {
		s := f.sightline(c)
		right, left := b.Sub(s.Corner), a.Sub(s.Corner)
		if right.Cross(left) <= 0 {
			continue
		}
		var overlap bool
		if s.Right, s.Left, overlap = intersect(s.Right, s.Left, right, left); overlap {
			f.addGoalAccess(c, s, finish)
		}
	}
}

func (f *Finder) sightline(c cone) Sightline {
	return Sightline{f.places[f.wedgeOf(c.onward).corner()], c.right.ray(), (c.right + c.width + 1).ray()}
}

// addGoalAccess keeps one way for each wedge: the shortest, with the most of its label.
func (f *Finder) addGoalAccess(c cone, s Sightline, finish func(Sightline) (float64, int32, bool)) {
	rest, tag, ok := finish(s)
	if !ok {
		return
	}
	if len(f.goalAccessOf) < len(f.starts) {
		f.goalAccessOf = make([]int32, len(f.starts))
	}
	w := f.wedgeOf(c.onward)
	if i := int(f.goalAccessOf[w]); i >= len(f.goalAccesses) || f.wedgeOf(f.goalAccesses[i].onward) != w {
		f.goalAccessOf[w], f.goalAccesses = int32(len(f.goalAccesses)), append(f.goalAccesses, goalAccess{rest, c.onward, tag})
		return
	}
	g := &f.goalAccesses[f.goalAccessOf[w]]
	if g.onward = max(g.onward, c.onward); rest < g.rest {
		g.rest, g.tag = rest, tag
	}
}
