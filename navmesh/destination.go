package navmesh

import (
	"errors"
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A Destination is one search, backward from a goal, that serves many starts. It
// grows only as far as they need, so later ones spend few expansions. Their paths
// have the statuses, and keep the bounds, of [Planner.FindPath]; none depends on
// the starts that came before it, unless a Budget runs out.
//
// It keeps to the version of the world that it began in, and is for one goroutine at a time.
type Destination struct {
	// tree is the query whose search is shared: over the overlay if isCoarse, and else over the mesh.
	tree     *query
	isCoarse bool
}

// sharedSlack is the least with which the overlay's routes will mostly do as they are.
const sharedSlack = 0.02

// Toward returns a destination for the goal of a query, whose From is ignored. Its
// Rules must not change until the destination is dropped. With a Range, the search is
// shared only by a planner with slack; with none, each start has its own.
func (p *Planner) Toward(q gridless.Query) (*Destination, error) {
	u := p.newQuery(p.current.Load())
	q.From = u.space.Snapshot().Bounds().Center()
	if err := u.begin(&u.blank, q, nil); err != nil {
		u.Drop()
		return nil, err
	}
	u.from, u.Starts, u.KeepsPartial = u.blank.Goal, nil, false
	if u.addGoal(0, u.Allows); len(u.Goals.Pieces) == 0 {
		for _, spot := range u.Nearest(u.goals.spots[:0], u.Frame.In(u.from), nil) {
			if u.Allows(spot.Face) {
				u.Goals.AddPoint(spot, 0, false)
			}
		}
	}
	d := &Destination{u, u.overlay.Usable() && p.slack >= sharedSlack}
	switch {
	case d.isCoarse:
		u.coarse.BeginBackward(u.overlay, &u.Problem)
	case q.Range > 0:
		u.Goals.Clear()
	default:
		u.Heuristic.Clear(0)
		u.Best, u.Everywhere = search.NoEnding(math.Inf(1)), true
		u.wavefront.BeginBackward(&u.Problem)
	}
	return d, nil
}

// Start begins a search from a point, which can be spread over many frames.
func (d *Destination) Start(from geom.Vec) (gridless.Search, error) {
	if d.tree == nil {
		return nil, errors.New("navmesh: the destination has been dropped")
	}
	q, u := d.tree.asked, d.tree.planner.newQuery(d.tree.version)
	q.From = from
	started, err := u.start(q)
	if err == nil {
		u.plan.destination = d
	}
	return started, err
}

// FindPath replaces the path with that from a point.
func (d *Destination) FindPath(path *gridless.Path, from geom.Vec) error {
	if path == nil {
		return errors.New("navmesh: the path is nil; pass a pointer to a Path")
	}
	started, err := d.Start(from)
	if err != nil {
		return err
	}
	defer started.Drop()
	started.Resume(math.MaxInt)
	started.Path(path)
	return nil
}

// Drop lets the planner use the destination's memory again.
func (d *Destination) Drop() {
	if d.tree != nil {
		d.tree.Drop()
		d.tree = nil
	}
}

// serves reports whether a query ends where the destination's search began. One that is cut off doesn't.
func (d *Destination) serves(u *query) bool {
	if d == nil || d.tree == nil || len(d.tree.Goals.Pieces) == 0 {
		return false
	}
	if first := u.Goals.Pieces[0]; u.asked.Range == 0 || u.status != gridless.Reached {
		return slices.Contains(d.tree.Goals.Pieces, first)
	}
	// Each start has a rim of its own, which differs by a vertex.
	return u.Goals.HasStretches()
}

// share takes a route from the destination's search, which goes on at the query's expense.
func (u *query) share() bool {
	d := u.plan.destination
	if !d.isCoarse {
		return u.shareFine(d.tree)
	}
	if !d.tree.coarse.Serve(&u.Problem) {
		return false
	}
	u.coarse.Begin(u.overlay, &u.Problem, &d.tree.coarse, 0)
	u.stage = crossing
	return true
}

func (u *query) shareFine(tree *query) bool {
	// The start is looked up after every so many expansions.
	const stride = 256
	end, final := tree.wavefront.Lookup(u.Starts)
	for ; !final; end, final = tree.wavefront.Lookup(u.Starts) {
		if u.Meter.Spent == u.Meter.Limit {
			return false
		}
		tree.Meter = search.Meter{Limit: min(stride, u.Meter.Limit-u.Meter.Spent)}
		tree.wavefront.RunTo(end.Cost)
		u.Meter.Spent += tree.Meter.Spent
	}
	if u.plan.destination = nil; end.From == none {
		u.search()
		return true
	}
	u.steps = tree.wavefront.AppendLookedUp(u.steps[:0], end)
	u.steps[0].Face = u.Starts[end.Goal].Face
	u.offerRoute(true, none)
	u.nextBatch()
	return true
}
