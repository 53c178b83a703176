package navmesh

import (
	"math"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/sectors"
)

// A router is the stage that finds a route on the overlay, and straightens it for the certifier.
type router struct {
	sectors.Search
	// The overlay has only samples of a wall or a rim. So a route to one is cut
	// short at landing, and a fine search finds the best end from there.
	landing   [1]mesh.Spot
	isLanding bool
}

func (r *router) begin(u *query) stage {
	if !u.overlay.Usable() {
		return u.certifier.beginUnaided(u)
	}
	u.engine, r.isLanding = nil, false
	r.Begin(u.overlay, &u.Problem, u.planner.slack)
	return r
}

func (r *router) advance(u *query) stage {
	if !r.isLanding {
		if !r.Run() {
			return r
		}
		if !r.Found() {
			return u.certifier.beginUnaided(u)
		}
		u.steps = r.AppendRoute(u.steps[:0])
		if u.Goals.HasStretches() {
			r.beginLanding(u)
		}
	}
	if r.isLanding {
		if !u.engine.Run() {
			return r
		}
		if u.Best.From == none {
			return u.certifier.beginUnaided(u)
		}
		joint := len(u.steps)
		u.steps = u.engine.AppendRoute(u.steps, u.Best)
		u.steps[joint].Price, u.engine = u.Price(r.landing[0].Face), nil
	}
	u.offerRoute(true, none)
	return u.certifier.begin(u)
}

func (r *router) beginLanding(u *query) {
	last := len(u.steps) - 2
	for !r.mayLandFrom(u, last) {
		last--
	}
	u.steps, u.Starts = u.steps[:last+1], r.landing[:]
	u.beginFine(math.Inf(1))
	r.isLanding, u.Starts = true, u.origins
}

// mayLandFrom sets the landing to a step, and reports whether that is far enough from the route's end, or must do.
func (r *router) mayLandFrom(u *query, index int) bool {
	step, spot, end := &u.steps[index], &r.landing[0], u.steps[len(u.steps)-1].At
	*spot = mesh.Spot{Face: step.Face, At: lattice.Round(step.At)}
	switch {
	case index == 0:
		return true
	case step.Link != nil:
		*spot = step.Link.Exit
		return true
	case step.At.Dist(end) <= u.overlay.SideAt(end)/3:
		return false
	}
	sheet := int32(0)
	if u.HasDecks() {
		face := u.straightener.FaceAfter(&u.Ground, u.steps[:index+1])
		if face == none {
			return false
		}
		sheet = u.Sheet(face)
	}
	spot.Face = u.LocateOn(sheet, spot.At)
	return spot.Face != none && u.Price(spot.Face) == step.Price
}
