package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// Agents that share a point for a goal are each handed a place about it as they
// come near, the far side first. Places are not owned: two neighbours trade them
// whenever that untangles their ways, so one who is in the way moves up instead
// of being walked round.

// The distances between places, in radii. At the roomy one an agent can move up
// between two that stand.
const (
	roomySpacing = 2.4
	tightSpacing = 2.1
)

// A breed is what agents of a party must have in common to use each other's places.
type breed struct {
	build     *build
	rules     *collider.Rules
	maxSpread float64
}

type place struct {
	at geom.Vec
	breed
}

func (a *agent) breed() breed { return breed{a.build, a.rules, a.maxSpread} }

// lacksPlace reports whether the agent is one that will be handed a place.
func (a *agent) lacksPlace() bool {
	g := &a.party.goal
	return !a.placed && !a.shunsPlaces && a.party.members > 1 && !a.route.cutOff &&
		!g.Leave && g.Within == 0 && g.Target == collider.ID{}
}

// seekPlace notes whether the agent is due for a place, or whom it should trade with.
func (w *worker) seekPlace(a *agent, wish geom.Vec) {
	if a.lacksPlace() && a.route.need == needsNothing {
		a.wantsPlace = a.toGo() < a.spread()+float64(4*a.radius) || slices.ContainsFunc(w.near, func(n neighbour) bool {
			return n.resting && n.party == a.party && n.gap < a.radius
		})
	}
	if !a.placed {
		return
	}
	most := 0.01 * a.radius * a.radius
	for i := range w.near {
		n := &w.near[i]
		if !n.placed || n.party != a.party || n.radius != a.radius {
			continue
		}
		gain := n.dist * n.toward.Dot(a.route.end.Sub(n.end))
		if a.route.beyond > 0 && n.resting {
			gain = n.dist * n.toward.Dot(wish.Unit()) * a.toGo()
		}
		if gain > most && (!n.resting || n.gap < 2*a.radius) {
			most, a.partner = gain, &w.agents[n.slot]
		}
	}
}

// tradePlaces swaps the routes of two agents, if that lessens the sum of the
// squares of their lengths. Ways with the least such sum don't cross.
func tradePlaces(a, b *agent) {
	if a.breed() != b.breed() || b.flight.active || a.route.need != needsNothing || b.route.need != needsNothing {
		return
	}
	before := geom.V(a.toGo(), b.toGo())
	after := geom.V(a.at.Dist(b.route.target)+b.route.beyond, b.at.Dist(a.route.target)+a.route.beyond)
	if after.Dot(after) >= before.Dot(before) || !a.canWalk(a.at, b.route.target) ||
		!a.canWalk(b.at, a.route.target) && !b.resting {
		return
	}
	a.route, b.route = b.route, a.route
	a.place, b.place = b.place, a.place
	for _, trader := range [...]*agent{a, b} {
		trader.resting, trader.route.astray, trader.least, trader.fruitless = false, false, math.Inf(1), 0
	}
}

// handPlace gives an agent the vacant place that leaves most room for those to come.
func (c *Crowd) handPlace(a *agent) {
	p, centre := a.party, a.route.end
	if !slices.ContainsFunc(p.vacant, func(v place) bool { return v.breed == a.breed() }) {
		c.layOutPlaces(a)
	}
	// When they come from all sides the flow cancels out, and each takes the nearest.
	p.flow, p.comers = p.flow.Add(centre.Sub(a.at).Unit()), p.comers+1
	flow, best, most := p.flow.Scale(1/p.comers), -1, math.Inf(-1)
	for i, v := range p.vacant {
		if worth := v.at.Sub(centre).Dot(flow) - float64(v.at.Dist(a.at)/2); worth > most && v.breed == a.breed() {
			best, most = i, worth
		}
	}
	if best < 0 {
		a.shunsPlaces = true
		return
	}
	a.place, a.placed, a.least = p.vacant[best].at, true, math.Inf(1)
	p.vacant = slices.Delete(p.vacant, best, best+1)
	if !a.mindsGround() && a.canWalk(a.at, a.place) {
		a.route.goStraightTo(a.place)
	} else {
		a.planned, a.route.obsolete = false, true
		a.route.ask(needsMending)
	}
}

// layOutPlaces makes places for all of an agent's party that lack one. It leaves
// room between them, and keeps off the ground of others, as far as their spread allows.
func (c *Crowd) layOutPlaces(first *agent) {
	p := first.party
	var wanting []*agent
	var own, others []disc
	for i := range c.agents {
		a := &c.agents[i]
		if a.party == p && a.resting && a.lacksPlace() {
			a.place, a.placed = a.at, true
			a.route.goStraightTo(a.at)
		}
		switch {
		case a.id.serial == 0:
		case a.party == p && a.lacksPlace():
			wanting = append(wanting, a)
		case a.party == p && a.placed:
			own = append(own, disc{a.place, a.radius})
		case a.placed:
			others = append(others, disc{a.place, a.radius})
		case a.resting || a.party.members == 1 && !a.party.goal.Leave:
			others = append(others, disc{a.route.end, a.radius})
		}
	}
	for _, other := range c.parties {
		for _, v := range other.vacant {
			if other != p {
				others = append(others, disc{v.at, v.build.radius})
			}
		}
	}
	slices.SortStableFunc(wanting, func(a, b *agent) int {
		return cmp.Or(cmp.Compare(a.spread(), b.spread()), cmp.Compare(a.radius, b.radius))
	})
	all, centre := slices.Concat(own, others), first.route.end
	var fit bool
	for _, try := range [...]struct {
		spacing float64
		taken   []disc
	}{{roomySpacing, all}, {tightSpacing, all}, {tightSpacing, own}} {
		if p.vacant, fit = packPlaces(centre, wanting, try.spacing, try.taken); fit {
			return
		}
	}
}

// packPlaces returns a place for each agent that there is room for, nearest to
// centre first, and whether all are within their spread.
func packPlaces(centre geom.Vec, agents []*agent, spacing float64, taken []disc) (places []place, fit bool) {
	ground := newDiscSet(agents[0].radius)
	for _, d := range taken {
		ground.add(d)
	}
	fit = true
	for len(agents) > 0 {
		a := agents[0]
		count := slices.IndexFunc(agents, func(b *agent) bool { return b.breed() != a.breed() })
		if count < 0 {
			count = len(agents)
		}
		agents = agents[count:]
		for at := range a.groundAbout(centre, spacing, math.Inf(1)) {
			if !ground.overlaps(disc{at, float64((float64(0.99*spacing) - 1) * a.radius)}) {
				ground.add(disc{at, a.radius})
				places, fit = append(places, place{at, a.breed()}), fit && at.Dist(a.party.goal.To) <= a.spread()
				if count--; count == 0 {
					break
				}
			}
		}
	}
	return places, fit
}

// losePlace sends an agent on to the goal itself.
func (a *agent) losePlace() {
	a.placed, a.resting, a.route.obsolete = false, false, true
	a.route.ask(needsMending)
}
