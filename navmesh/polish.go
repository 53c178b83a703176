package navmesh

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// polish removes the last slack from a route through terrain: each turn in its
// turn goes, or slides along its edge. Then each is given its corner, if it is on one.
func (j *job) polish() {
	// From here on a turn's cost is the price of the leg that leads to it.
	route := j.route
	for i := len(route) - 1; i > 0; i-- {
		if length := route[i].at.Dist(route[i-1].at); length > 0 {
			route[i].cost = (route[i].cost - route[i-1].cost) / length
		}
	}
	for round, gained := 0, true; round < 12 && gained; round++ {
		gained = false
		for i := 1; i+1 < len(route); i++ {
			if route[i].edge == none {
				continue
			}
			from, t, to := route[i-1].at, &route[i], &route[i+1]
			cost := float64(from.Dist(t.at)*t.cost) + float64(t.at.Dist(to.at)*to.cost)
			if price := min(t.cost, to.cost); j.costsAtMost(from, to.at, price) {
				to.cost = price
				route, gained = slices.Delete(route, i, i+1), true
				i--
				continue
			}
			at := refract(j.Segment(t.edge), from, to.at, t.cost, to.cost)
			for range 3 {
				gain := cost - float64(from.Dist(at)*t.cost) - float64(at.Dist(to.at)*to.cost)
				if gain <= 1e-6*cost {
					break
				}
				if j.costsAtMost(from, at, t.cost) && j.costsAtMost(at, to.at, to.cost) {
					t.at, gained = at, true
					break
				}
				at = at.Lerp(t.at, 0.5)
			}
		}
	}
	for i := range route {
		if route[i].edge != none {
			route[i].edge = j.CornerAt(route[i].at)
		}
	}
	j.route = route
}

// costsAtMost reports whether a straight walk is clear, and nowhere dearer than a
// price. It may say no to one that runs along an edge.
func (j *job) costsAtMost(a, b geom.Vec, price float64) bool {
	// Both ends may be on edges, so step off them.
	if a.Dist(b) < 2*lattice.Skin {
		return false
	}
	step := b.Sub(a).Unit().Scale(2)
	return j.Passes(lattice.Round(a.Add(step)), lattice.Round(b.Sub(step)), func(face int32) bool {
		return j.priceOf(face) <= price*(1+1e-6)
	})
}
