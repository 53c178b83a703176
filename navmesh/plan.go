package navmesh

import (
	"math"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/search"
	"github.com/gridless/gridless/navmesh/internal/sectors"
	"github.com/gridless/gridless/navmesh/internal/wavefront"
)

// A plan is how a query searches for one batch of goals. A trip that is short, or on even
// ground looks straight, is probed by a fine search. Any other crosses the overlay; that route
// is straightened, and is the answer if the slack covers the overlay's error. If not, it bounds a fine search.
type plan struct {
	engine search.Engine
	// A probe gives up when the meter reads until, unless it has come nearer than it was at ahead.
	// It earns an expansion for each stride by which it has.
	until         int
	ahead, stride float64
	// floor is what those ways cost at least that the probe does not bound, or +Inf.
	floor float64
	// estimate is the overlay's: from its band if isClose.
	estimate sectors.Estimate
	isClose  bool
	// landing is where the route's last stretch is searched from.
	landing [1]mesh.Spot
	// destination, if set, has a search to share.
	destination *Destination
}

const (
	// terrainExcess is what a fine search through terrain may cost over the best.
	terrainExcess = 2 * wavefront.Tolerance
	// terrainSlack is the least slack of a route through terrain: a little under the 1% that is promised.
	terrainSlack = 0.009
)

func (u *query) search() {
	u.Goals.Sort()
	u.plan = plan{destination: u.plan.destination}
	if u.baked != nil && u.Watch == nil && u.lookUp() {
		u.nextBatch()
		return
	}
	if u.plan.destination.serves(u) && !u.plan.destination.isCoarse {
		u.stage = sharing
		return
	}
	price, even := u.Least, !u.Uneven
	if u.plan.floor = math.Inf(1); u.Uneven {
		price, even = u.passesTerrainBy()
	}
	if !u.overlay.Usable() || even && u.planner.slack == 0 {
		u.beginExhausting(price, even)
	} else if short := u.isShort(even); short || even && u.looksStraight() {
		u.beginProbing(price, even, short)
	} else {
		u.beginCrossing()
	}
}

// beginUnguided starts a fine search that has no help from the overlay.
func (u *query) beginUnguided() {
	u.beginFine(u.Least, !u.Uneven, u.answer.cost)
	u.stage = refining
}

// beginFine starts a search of the mesh for a way under a bound, on ground that costs at least a price, or just that.
func (u *query) beginFine(price float64, even bool, bound float64) {
	if u.Heuristic.Aim(&u.Ground, &u.Goals, price); even {
		u.beginPolyanya(price, 0, bound)
		return
	}
	u.wavefront.Guide, u.wavefront.KeepsBeams, u.wavefront.Backward = nil, false, false
	u.beginEngine(&u.wavefront, bound)
}

func (u *query) beginPolyanya(price, slack, bound float64) {
	u.polyanya.Rate, u.polyanya.Mixed, u.polyanya.Slack = price, u.Uneven, slack
	u.beginEngine(&u.polyanya, bound)
}

func (u *query) beginEngine(engine search.Engine, bound float64) {
	u.Best, u.Partial, u.plan.engine = search.NoEnding(bound), search.NoEnding(math.Inf(1)), engine
	engine.Begin(&u.Problem)
}

// runUntil runs an engine, but not past a reading of the meter.
func (u *query) runUntil(engine search.Engine, until int) (done, overdue bool) {
	limit := u.Meter.Limit
	u.Meter.Limit = min(limit, until)
	done, u.Meter.Limit = engine.Run(), limit
	return done, !done && u.Meter.Spent >= until
}

func (u *query) beginCrossing() {
	if u.plan.engine = nil; u.plan.destination.serves(u) {
		u.stage = sharing
		return
	}
	u.coarse.Begin(u.overlay, &u.Problem, nil, u.planner.slack)
	u.stage = crossing
}

func (u *query) cross() bool {
	if !u.coarse.Run() {
		return false
	}
	if !u.coarse.Found() {
		// Every way stays in one sector.
		u.beginUnguided()
		return true
	}
	u.steps, u.plan.estimate = u.coarse.AppendRoute(u.steps[:0]), u.coarse.Estimate()
	u.beginLanding()
	return true
}

// beginLanding cuts the overlay's route short of a stretch, which it has only sampled.
func (u *query) beginLanding() {
	if len(u.steps) == 0 || !u.Goals.HasStretches() {
		u.judgeRoute()
		return
	}
	end := u.steps[len(u.steps)-1].At
	last, clearance := len(u.steps)-2, u.overlay.SideAt(end)/3
	for ; ; last-- {
		step, spot := &u.steps[last], &u.plan.landing[0]
		if *spot = (mesh.Spot{Face: step.Face, At: lattice.Round(step.At)}); last == 0 {
			break
		} else if step.Link != nil {
			*spot = step.Link.Exit
			break
		} else if step.At.Dist(end) > clearance {
			if spot.Face = u.Locate(spot.At); spot.Face != none && u.Price(spot.Face) == step.Price {
				break
			}
		}
	}
	u.steps, u.Starts = u.steps[:last+1], u.plan.landing[:]
	u.beginFine(u.Least, !u.Uneven, math.Inf(1))
	u.stage, u.Starts = landing, u.origins
}

func (u *query) land() bool {
	if !u.plan.engine.Run() {
		return false
	}
	if u.Best.From == none {
		u.beginUnguided()
		return true
	}
	joint := len(u.steps)
	u.steps = u.plan.engine.AppendRoute(u.steps, u.Best)
	u.steps[joint].Price, u.plan.engine = u.Price(u.plan.landing[0].Face), nil
	u.judgeRoute()
	return true
}

// judgeRoute straightens the overlay's route, and decides whether that will do.
func (u *query) judgeRoute() {
	if len(u.steps) > 0 {
		u.offerRoute(true, none)
	}
	switch {
	case u.plan.estimate.RulesOut(u.wanted(), u.answer.cost):
		u.nextBatch()
	case u.plan.isClose:
		u.beginRefining()
	case u.coarse.Unweight():
		u.stage = crossing
	default:
		u.stage = widening
	}
}

// wanted returns the cost under which a way would put the answer over its bound.
func (u *query) wanted() float64 {
	slack := u.planner.slack
	if search.ChangesPrice(u.answer.route) {
		slack = max(slack, terrainSlack)
	}
	return u.answer.cost / (1 + slack)
}

func (u *query) widen() bool {
	if !u.coarse.Widen(u.plan.estimate, u.wanted(), u.answer.cost) {
		return false
	}
	// An exact path on even ground needs the fine search whatever the band is.
	if u.planner.slack == 0 {
		if price, even := u.coarse.OnlyPrice(); even {
			u.beginFine(price, true, u.wanted())
			u.stage = refining
			return true
		}
	}
	u.plan.estimate, u.plan.isClose = u.coarse.DrawBand(), true
	u.steps = u.coarse.AppendBandRoute(u.steps[:0])
	u.beginLanding()
	return true
}

// beginRefining starts a fine search, which need only show that nothing beats the answer by more than is allowed.
func (u *query) beginRefining() {
	least, even := u.coarse.Guide()
	if u.stage = refining; even {
		u.beginFine(least, true, u.wanted())
		return
	}
	u.beginFine(least, false, float64(min(u.wanted(), u.answer.cost/(1+terrainExcess))*(1+wavefront.Tolerance)))
	u.wavefront.Guide = &u.coarse
}

func (u *query) refine() bool {
	if !u.plan.engine.Run() {
		return false
	}
	if u.Best.From != none {
		u.steps = u.plan.engine.AppendRoute(u.steps[:0], u.Best)
		u.offerRoute(u.plan.engine == &u.wavefront, u.Best.Goal)
	}
	u.plan.engine = nil
	u.nextBatch()
	return true
}

// offerRoute makes the steps the answer if they beat it. They end on a piece of the goals, if that is known.
func (u *query) offerRoute(straighten bool, piece int32) {
	route, end := u.steps, u.steps[len(u.steps)-1].At
	if straighten {
		u.steps = u.straightener.Append(u.steps, &u.Ground, route)
		route = u.steps[len(route):]
	}
	if piece == none {
		piece = u.Goals.Nearest(end)
	}
	walk := u.RouteCost(route)
	if cost := walk + u.Goals.Remainder(end); cost < u.answer.cost {
		u.answer = answer{append(u.answer.route[:0], route...), cost, walk, u.Goals.Pieces[piece].Goal, u.Goals.Pieces[piece].AsGiven}
	}
}
