package navmesh

import (
	"math"
	"slices"

	"github.com/gridless/gridless/navmesh/internal/search"
)

// A probe is the stage that searches even ground with Polyanya, so that its bound holds by construction.
// With slack it is weighted, and gives way to the router when it stops getting ahead.
type probe struct {
	// It gives up when the meter reads until, unless it has come nearer than it was at ahead.
	// It earns an expansion for each stride by which it has.
	until         int
	ahead, stride float64
	// floor is what those ways cost at least that it does not bound, or +Inf.
	floor float64
	cover regionCover
}

const (
	// A trip of so many sectors is short. It is probed for so many expansions, which take as long as the router would.
	shortTrip, shortProbe = 3.0, 300
	// sectorProbe is how many more a probe may spend for each sector that it gets ahead: twice what a town takes.
	sectorProbe = 50.0
	// greatestWeight is the most, as a share, that a probe adds to its heuristic. More saves little, and makes paths dearer.
	greatestWeight = 0.09
	// A long trip is probed only if the landmarks know of less than this share of detour.
	openDetour = 0.04
)

// begin starts a probe, or is false if the trip is one for the router.
func (p *probe) begin(u *query) bool {
	price := u.Least
	p.floor, p.until, p.stride = math.Inf(1), math.MaxInt, 0
	if u.Uneven {
		var passes bool
		if price, p.floor, passes = p.cover.isPassedBy(u); !passes {
			return false
		}
	}
	// A result is of no use if it costs more than the floor would prove.
	slack := u.planner.slack
	bound := min(u.answer.cost, math.Nextafter(p.floor*(1+slack), math.Inf(1)))
	if slack == 0 || !u.overlay.Usable() {
		u.polyanya.Lessons = u.lessonsFor()
		u.beginPolyanya(price, 0, bound)
		return true
	}
	start, weight := u.Starts[0].At.Vec(), min(slack, greatestWeight)
	side := u.overlay.SideAt(start)
	short := slices.ContainsFunc(u.Goals.Anchors, func(c search.Circle) bool { return c.At.Dist(start)-c.Radius < shortTrip*side })
	if !short && (len(u.Goals.Anchors) > 1 || u.overlay.Detour(start, u.Goals.Anchors[0].At) >= 1+min(weight, openDetour)) {
		return false
	}
	u.Heuristic.Aim(&u.Ground, &u.Goals, price)
	// The ground from which a goal is seen has spikes, and a search would flood the
	// circle round them. It heads for the nearest tip instead.
	if u.asked.Sight != nil && !short && !u.HasLinks {
		tip := u.Goals.Pieces[u.Goals.Nearest(start)].Nearest(start)
		u.Heuristic.Anchors[0] = search.Anchor{At: tip}
		p.floor = min(p.floor, float64(price*tip.Dist(start)))
	}
	u.polyanya.Rate, u.polyanya.Mixed, u.polyanya.Slack = price, u.Uneven, weight
	u.beginEngine(&u.polyanya, bound)
	p.until, p.ahead, p.stride = u.Meter.Spent+shortProbe, u.Heuristic.At(start), side*price/sectorProbe
	return true
}

func (p *probe) advance(u *query) stage {
	for {
		done, overdue := u.runUntil(&u.polyanya, p.until)
		gained := p.ahead - u.polyanya.Nearest
		switch {
		case done && u.Best.Cost <= p.floor*(1+u.planner.slack):
			u.polyanya.Learn()
			return u.conclude()
		case !done && !overdue:
			return p
		case done || gained < p.stride:
			return u.router.begin(u)
		}
		p.until, p.ahead = p.until+int(gained/p.stride), u.polyanya.Nearest
	}
}
