package ground

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// IsOpen reports whether a body at p could move so far in every direction and meet no wall.
func (g *Ground) IsOpen(p geom.Vec, by float64) bool {
	wall, ok := g.space.NearestWall(p)
	return ok && wall.Dist >= by
}

// mostFaces bounds the search for an opening.
const mostFaces = 512

// Opening returns a spot that IsOpen, about the nearest by a walk over permitted ground, and the length of that
// walk. Unlike a Flood it crosses seams, and finds its way out of any crack: it goes from face to face of the mesh.
func (l *Lander) Opening(g *Ground, from geom.Vec, by float64) (at Spot, walk float64, ok bool) {
	var room [4]mesh.Spot
	l.feet = l.feet[:0]
	for _, spot := range g.footing(&room, from) {
		l.feet = append(l.feet, foot{from, 0, spot.Face})
	}
	for l.seen.Clear(); len(l.feet) > 0 && len(l.seen.List) < mostFaces; {
		f := slices.MinFunc(l.feet, compareFeet)
		l.feet = slices.DeleteFunc(l.feet, func(other foot) bool { return other.face == f.face })
		if math.IsInf(g.priceOf(f.face), 1) || !l.seen.Add(f.face) {
			continue
		}
		under, middle := g.On(g.site.Sheet(f.face)), g.middleOf(f.face)
		// A face may be vast, so the way to its middle is tried in doubling steps.
		for length, whole := by/2, middle.Dist(f.at); length < whole; {
			length = min(2*length, whole)
			if p := f.at.Lerp(middle, length/whole); under.IsOpen(p, by) {
				return Spot{p, under.Sheet()}, f.dist + length, true
			}
		}
		for i, edge := range g.site.Sides(f.face) {
			if edge.Twin != mesh.None && !l.seen.Has(g.site.FaceOf(edge.Twin)) {
				door := g.side(f.face + int32(i)).Nearest(f.at)
				l.feet = append(l.feet, foot{door, f.dist + door.Dist(f.at), g.site.FaceOf(edge.Twin)})
			}
		}
	}
	return at, 0, false
}

func compareFeet(a, b foot) int {
	return cmp.Or(cmp.Compare(a.dist, b.dist), cmp.Compare(a.at.X, b.at.X), cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.face, b.face))
}
