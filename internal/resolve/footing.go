package resolve

import (
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// allowedFooting appends where p stands on ground that is allowed. A point within the
// tolerance of such ground counts as on it, so one at which two forbidden tiles meet stands on both sides.
func allowedFooting(dst []mesh.Spot, m *mesh.Mesh, sheet int32, p geom.Vec, allows func(face int32) bool) []mesh.Spot {
	b := bankSearches.Get()
	defer bankSearches.Put(b)
	b.seen.Clear()
	b.spots = m.FootingOn(b.spots[:0], sheet, p)
	for _, spot := range b.spots {
		if b.seen.Add(spot.Face); allows(spot.Face) {
			dst = append(dst, spot)
		}
	}
	for i := 0; i < len(b.seen.List); i++ {
		face := b.seen.List[i]
		for _, side := range m.Sides(face) {
			if side.Twin == mesh.None {
				continue
			}
			foot, next := m.FootOn(side.Twin, p), m.FaceOf(side.Twin)
			if foot.Dist > lattice.Tolerance || !b.seen.Add(next) || allows(face) || !allows(next) {
				continue
			}
			if spot := m.Settle(foot); spot.At.Vec().Dist(p) <= 2*lattice.Tolerance {
				dst = append(dst, spot)
			}
		}
	}
	return dst
}
