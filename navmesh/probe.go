package navmesh

import (
	"math"
	"slices"

	"github.com/gridless/gridless/navmesh/internal/search"
)

const (
	// A trip of so many sectors is probed for so many expansions. Those take as long as the overlay would.
	shortEvenTrip, shortUnevenTrip = 3, 1
	evenProbe, unevenProbe         = 500, 300
	// sectorProbe is how many more a probe may spend for each sector that it gets ahead: twice what a town takes.
	sectorProbe = 90
)

func (u *query) isShort(even bool) bool {
	start, sides := u.Starts[0].At.Vec(), float64(shortUnevenTrip)
	if even {
		sides = shortEvenTrip
	}
	reach := sides * u.overlay.SideAt(start)
	return slices.ContainsFunc(u.Goals.Anchors, func(anchor search.Circle) bool { return anchor.At.Dist(start)-anchor.Radius < reach })
}

// looksStraight reports whether a weighted fine search on even ground is likely to run to the goal without flooding.
func (u *query) looksStraight() bool {
	return len(u.Goals.Anchors) == 1 && !u.plan.destination.serves(u) &&
		u.overlay.Detour(u.Starts[0].At.Vec(), u.Goals.Anchors[0].At) < 1+min(u.planner.slack, search.GreatestWeight)
}

// beginExhausting starts a probe that never gives up. On even ground it is exact.
func (u *query) beginExhausting(price float64, even bool) {
	u.beginFine(price, even, u.probeBound())
	u.stage, u.plan.until = probing, math.MaxInt
}

// probeBound is the cost from which a probe's result is of no use: just over what its floor would prove.
func (u *query) probeBound() float64 {
	return min(u.answer.cost, math.Nextafter(u.plan.floor*(1+u.planner.slack), math.Inf(1)))
}

func (u *query) beginProbing(price float64, even, short bool) {
	if u.stage = probing; !even {
		u.beginFine(price, false, u.answer.cost)
		u.plan.until = u.Meter.Spent + unevenProbe
		return
	}
	start, bound := u.Starts[0].At.Vec(), u.probeBound()
	u.Heuristic.Aim(&u.Ground, &u.Goals, price)
	// The ground from which a goal is seen has spikes, and a search would flood the
	// circle round them. It heads for the nearest tip instead.
	if u.asked.Sight != nil && !short && !u.HasLinks {
		tip := u.Goals.Pieces[u.Goals.Nearest(start)].Nearest(start)
		u.Heuristic.Anchors[0], u.plan.floor = search.Anchor{At: tip}, min(u.plan.floor, float64(price*tip.Dist(start)))
	}
	u.beginPolyanya(price, min(u.planner.slack, search.GreatestWeight), bound)
	u.plan.until, u.plan.ahead, u.plan.stride = u.Meter.Spent+evenProbe, u.Heuristic.At(start), u.overlay.SideAt(start)*price/sectorProbe
}

func (u *query) probe() bool {
	p := &u.plan
	switch done, overdue := u.runUntil(p.engine, p.until); {
	case done && u.Best.Cost <= p.floor*(1+u.planner.slack):
		u.stage = refining
	case !done && !overdue:
		return false
	case overdue && p.stride > 0 && p.ahead-u.polyanya.Nearest >= p.stride:
		p.until, p.ahead = p.until+int((p.ahead-u.polyanya.Nearest)/p.stride), u.polyanya.Nearest
	case u.overlay.Usable():
		u.beginCrossing()
	default:
		u.beginUnguided()
	}
	return true
}
