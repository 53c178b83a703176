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
	"github.com/gridless/gridless/navmesh/internal/sectors"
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

	goals   goalList
	reach   reach
	nearest nearestScan
	plan    plan
	cover   regionCover

	polyanya     polyanya.Engine
	wavefront    wavefront.Engine
	coarse       sectors.Search
	straightener taut.Straightener
	lookup       lookup
	// steps is a route that has yet to be straightened.
	steps []search.Step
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

type stage uint8

const (
	// resolving turns the next few goals into places where a walk may end.
	resolving stage = iota
	// scanning looks for the reachable point nearest to a goal, as none can be reached.
	scanning
	// probing is a fine search that gives way to the overlay if it takes long.
	probing
	// crossing finds a route on the overlay, and sharing takes a Destination's search as far as the start.
	crossing
	sharing
	// landing finds the best end of a route to a building or a range.
	landing
	// widening settles the band of the overlay to which refining, the last fine search, keeps.
	widening
	refining
	// sifting floods as far as the answer's cost, to rule out the goals that are left.
	sifting
	finished
)

func (p *Planner) newQuery(v *version) *query {
	u := p.queries.Get()
	u.planner, u.version = p, v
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
	if ok && u.reach.forbidsGround {
		from, ok = resolve.Bank(u.space, q.Rules, from)
	}
	u.origins = u.origins[:0]
	if ok {
		u.origins = u.allowedFooting(u.origins, u.Frame.In(from))
	}
	u.asked, u.from, u.Starts = q, from, u.origins
	u.budget, u.Meter, u.KeepsPartial, u.Everywhere = q.Budget, search.Meter{}, q.Budget > 0, false
	if q.Budget == 0 {
		u.budget = math.MaxInt
	}
	u.stage, u.status, u.plan = resolving, gridless.Reached, plan{}
	u.answer = answer{route: u.answer.route[:0], cost: math.Inf(1), goal: none}
	if len(u.origins) == 0 {
		u.stage, u.status = finished, gridless.Failed
	}
	return u.listGoals(Goal{path.Goal, q.Target}, many)
}

// allowedFooting appends where a point stands on allowed ground.
func (u *query) allowedFooting(dst []mesh.Spot, p geom.Vec) []mesh.Spot {
	kept := len(dst)
	dst = u.Footing(dst, p)
	for _, spot := range dst[kept:] {
		if !u.Allows(spot.Face) && u.OnEdge(spot) {
			// On a border the cheaper side counts.
			u.goals.faces = u.AppendFacesAt(u.goals.faces[:0], spot)
			for _, face := range u.goals.faces {
				if u.Allows(face) {
					spot.Face = face
				}
			}
		}
		if u.Allows(spot.Face) {
			dst[kept] = spot
			kept++
		}
	}
	return dst[:kept]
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
	// A destination that has been dropped serves no more, and the search starts over without it.
	if d := u.plan.destination; d != nil && d.tree == nil {
		if u.plan.destination = nil; u.stage >= crossing && u.stage <= widening {
			u.search()
		}
	}
	for u.stage != finished && u.advance() {
	}
	return u.Meter.Spent - before, u.stage == finished || u.Meter.Spent == u.budget
}

// advance takes the query to another stage, or is false if the meter stopped it.
func (u *query) advance() bool {
	switch u.stage {
	case resolving:
		return u.resolve()
	case scanning:
		return u.scan()
	case probing:
		return u.probe()
	case crossing:
		return u.cross()
	case sharing:
		return u.share()
	case landing:
		return u.land()
	case widening:
		return u.widen()
	case refining:
		return u.refine()
	default:
		return u.sift()
	}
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
	u.planner, u.version, u.Watch, u.asked, u.plan = nil, nil, nil, gridless.Query{}, plan{}
	u.lookup.Index, u.reach.zoning, u.goals.given = nil, nil, nil
	u.Ground.Forget()
	u.coarse.Forget()
	u.goals.area.Release()
	planner.queries.Put(u)
}
