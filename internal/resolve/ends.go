package resolve

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// An End is a place in one face where a walk may end: a lattice point, or a
// stretch of a building's wall or of a range's rim.
type End struct {
	geom.Segment
	// Wall is the half-edge that a building's stretch lies on, and else None.
	Face, Wall int32
	// Goal is the caller's number for the goal.
	Goal int32
	// AsGiven is set if the walk ends at that goal's own point, and IsStretch if it may end anywhere along.
	AsGiven, IsStretch bool
}

// EndAt returns the end at a spot.
func EndAt(spot mesh.Spot, goal int32, asGiven bool) End {
	at := spot.At.Vec()
	return End{Segment: geom.Segment{A: at, B: at}, Face: spot.Face, Wall: mesh.None, Goal: goal, AsGiven: asGiven}
}

// Spot returns an end that is a point.
func (e *End) Spot() mesh.Spot { return mesh.Spot{Face: e.Face, At: lattice.Round(e.A)} }

// A Start knows which faces can be walked to from it.
type Start interface{ LeadsTo(face int32) bool }

// Rules know which faces may be entered.
type Rules interface{ Allows(face int32) bool }

// A Resolver turns goals into ends, for every planner. It keeps its memory for the next.
type Resolver struct {
	Site  *site.Site
	Start Start
	// Rules, if set, forbid some ground.
	Rules Rules

	spots     []mesh.Spot
	stretches []mesh.Stretch
}

// Footing returns, until the next call, where a point of a sheet stands on allowed ground.
func (r *Resolver) Footing(sheet int32, p geom.Vec) []mesh.Spot {
	if r.Rules == nil {
		r.spots = r.Site.FootingOn(r.spots[:0], sheet, p)
	} else {
		r.spots = allowedFooting(r.spots[:0], r.Site.Mesh, sheet, p, r.Rules.Allows)
	}
	return r.spots
}

// AppendPoint appends the ends at a point: none if it is blocked or cut off, and several on a thin wall.
func (r *Resolver) AppendPoint(dst []End, goal, sheet int32, p geom.Vec) []End {
	for _, spot := range r.Footing(sheet, p) {
		if r.Start.LeadsTo(spot.Face) {
			dst = append(dst, EndAt(spot, goal, true))
		}
	}
	return dst
}

// AppendBuilding appends the stretches of wall along which a building is touched.
func (r *Resolver) AppendBuilding(dst []End, space *collider.Space, goal int32, building collider.ID) []End {
	r.stretches = site.ItemsOf(space).Approaches(r.stretches, building)
	for _, s := range r.stretches {
		if face := r.Site.FaceOf(s.Wall); r.Start.LeadsTo(face) {
			dst = append(dst, End{Segment: s.Segment, Face: face, Wall: s.Wall, Goal: goal, IsStretch: true})
		}
	}
	return dst
}

// AppendRim appends the stretches by which an area is entered on foot.
func (r *Resolver) AppendRim(dst []End, goal int32, area *Area) []End {
	for _, piece := range area.Rim() {
		if piece.A != piece.B && r.Start.LeadsTo(piece.Face) {
			dst = append(dst, End{Segment: piece.Segment, Face: piece.Face, Wall: mesh.None, Goal: goal, IsStretch: true})
		}
	}
	return dst
}

// AppendInside appends a spot at which one stands or lands, if that is in an area.
func (r *Resolver) AppendInside(dst []End, goal int32, area *Area, spot mesh.Spot) []End {
	if at := spot.At.Vec(); area.Gap(at) == 0 && r.Start.LeadsTo(spot.Face) && area.ContainsOn(r.Site.Sheet(spot.Face), at) {
		dst = append(dst, EndAt(spot, goal, false))
	}
	return dst
}

// Arrives reports whether a walk that ends so far from a point, and as near as can be, has reached it.
// A point that is itself open, and a hair away, is behind a thin wall.
func (r *Resolver) Arrives(sheet int32, p geom.Vec, distance float64) bool {
	return distance <= r.Site.Frame.Arrival() && len(r.Footing(sheet, p)) == 0
}
