package navmesh

import (
	"fmt"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/resolve"
	"github.com/gridless/gridless/navmesh/internal/polyanya"
	"github.com/gridless/gridless/navmesh/internal/search"
	"github.com/gridless/gridless/navmesh/internal/taut"
	"github.com/gridless/gridless/navmesh/internal/wavefront"
)

const none = search.None

// A query is a [gridless.Search]. It goes through stages, any of which the meter can
// stop, and keeps its memory for the next query. It measures in lattice units.
type query struct {
	planner *Planner
	*version
	search.Problem
	asked gridless.Query
	// from is the start, on allowed ground and in world units; origins are its spots.
	from    geom.Vec
	origins []mesh.Spot
	budget  int

	stage  stage
	status gridless.Status
	answer answer
	// blank is a path that has been begun, and nothing more.
	blank gridless.Path

	reach    reach
	resolver resolve.Resolver
	// destination, if set, has lessons to share.
	destination *Destination

	goals     goalList
	scan      nearestScan
	probe     probe
	router    router
	certifier certifier

	// engine is the fine search that is under way, if any.
	engine       search.Engine
	polyanya     polyanya.Engine
	wavefront    wavefront.Engine
	straightener taut.Straightener
	lookup       lookup
	// steps is a route that has yet to be straightened.
	steps  []search.Step
	writer writer
}

// An answer is the best whole route so far.
type answer struct {
	// route is empty if the way is the lookup's.
	route []search.Step
	// cost is what answers are judged by, or +Inf if there is none; walk is the part of it spent on getting there.
	cost, walk float64
	goal       int32
	asGiven    bool
}

// A stage is a part of a query's work. For each batch of goals they are:
//
//	goalList ─→ (nearestScan) ─→ probe ─→ router ─→ certifier
//
// The probe may be passed over, or be the last.
type stage interface {
	// advance returns the next stage: itself if the meter has stopped it, and nil at the end.
	advance(u *query) stage
}

func (p *Planner) newQuery(v *version) *query {
	u := p.queries.Get()
	u.planner, u.version, u.straightener.Slack = p, v, p.slack
	return u
}

// begin checks a query, begins the path, and finds where the walk starts.
func (u *query) begin(path *gridless.Path, q gridless.Query, many []Goal) error {
	from, ok, err := path.Begin(u.space, q)
	if err != nil {
		return fmt.Errorf("navmesh: %w", err)
	}
	u.Ground.Set(u.space, u.site, u.links, q.Rules)
	u.reach.begin(u)
	u.resolver.Site, u.resolver.Start, u.resolver.Rules = u.site, &u.reach, nil
	if u.reach.forbidsGround {
		u.resolver.Rules = &u.Ground
	}
	u.origins = u.origins[:0]
	sheet := u.items.SheetOf(q.FromDeck)
	if ok {
		u.origins = append(u.origins, u.resolver.Footing(sheet, u.Frame.In(from))...)
	}
	if ok && len(u.origins) == 0 {
		if from, sheet, ok = resolve.BankAndSheet(u.space.On(q.FromDeck), q.Rules, from); ok {
			u.origins = append(u.origins, u.resolver.Footing(sheet, u.Frame.In(from))...)
		}
	}
	u.asked, u.from, u.Starts = q, from, u.origins
	u.budget, u.Meter, u.KeepsPartial, u.Everywhere = q.Budget, search.Meter{}, q.Budget > 0, false
	if q.Budget == 0 {
		u.budget = math.MaxInt
	}
	u.stage, u.status, u.scan.chosen = &u.goals, gridless.Reached, none
	u.answer = answer{route: u.answer.route[:0], cost: math.Inf(1), goal: none}
	if len(u.origins) == 0 {
		u.stage, u.status = nil, gridless.Failed
	}
	return u.goals.list(u, Goal{path.Goal, q.Target, q.ToDeck}, many)
}

// start begins a search that its caller will resume and drop.
func (u *query) start(q gridless.Query) (gridless.Search, error) {
	if err := u.begin(&u.blank, q, nil); err != nil {
		u.Drop()
		return nil, err
	}
	u.KeepsPartial = true
	return u, nil
}

// Resume goes on for at most so many expansions.
func (u *query) Resume(expansions int) (spent int, done bool) {
	if u.version == nil {
		return 0, true
	}
	before := u.Meter.Spent
	u.Meter.Limit = before + min(max(expansions, 0), u.budget-before)
	for u.stage != nil {
		current := u.stage
		if u.stage = current.advance(u); u.stage == current {
			break
		}
	}
	return u.Meter.Spent - before, u.stage == nil || u.Meter.Spent == u.budget
}

// Path replaces the path with the answer, or the most promising part of one.
func (u *query) Path(path *gridless.Path) {
	if u.version == nil {
		return
	}
	if _, _, err := path.Begin(u.space, u.asked); err == nil {
		u.report(path)
	}
}

// Drop lets go of the world, and hands the memory back.
func (u *query) Drop() {
	if u.version == nil {
		return
	}
	planner := u.planner
	u.planner, u.version, u.Watch, u.asked = nil, nil, nil, gridless.Query{}
	u.engine, u.destination = nil, nil
	u.resolver.Site = nil
	u.polyanya.Forget()
	u.lookup.Index, u.reach.zoning, u.goals.given = nil, nil, nil
	u.Ground.Forget()
	u.router.Forget()
	u.certifier.band.Forget()
	u.wavefront.Trim()
	u.goals.area.Release()
	planner.queries.Put(u)
}
