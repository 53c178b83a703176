package navmesh

import (
	"errors"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/polyanya"
)

// A Destination finds paths from many starts to one goal. Each has the status, and keeps the
// bound, of [Planner.FindPath], and is never much slower. On even ground with no slack, each search
// also leaves what it has learnt of the way to the goal, so later ones flood less.
// Among paths of equal cost, which is found may then depend on the starts that came before.
//
// It keeps to the version of the world that it began in, and is for one goroutine at a time.
type Destination struct {
	planner *Planner
	version *version
	asked   gridless.Query
	lessons *polyanya.Lessons
}

// Toward returns a destination for the goal of a query, whose From is ignored. Its
// Rules must not change until the destination is dropped.
func (p *Planner) Toward(q gridless.Query) (*Destination, error) {
	u := p.newQuery(p.current.Load())
	defer u.Drop()
	q.From, q.FromDeck = u.space.Snapshot().Bounds().Center(), collider.ID{}
	if err := u.begin(&u.blank, q, nil); err != nil {
		return nil, err
	}
	return &Destination{planner: p, version: u.version, asked: q, lessons: new(polyanya.Lessons)}, nil
}

// Start begins a search from a point of the ground, which can be spread over many frames.
func (d *Destination) Start(from geom.Vec) (gridless.Search, error) {
	return d.StartOn(collider.ID{}, from)
}

// StartOn is Start from a deck.
func (d *Destination) StartOn(deck collider.ID, from geom.Vec) (gridless.Search, error) {
	if d.version == nil {
		return nil, errors.New("navmesh: the destination has been dropped")
	}
	q, u := d.asked, d.planner.newQuery(d.version)
	q.From, q.FromDeck, u.destination = from, deck, d
	return u.start(q)
}

// FindPath replaces the path with that from a point of the ground.
func (d *Destination) FindPath(path *gridless.Path, from geom.Vec) error {
	return d.FindPathOn(path, collider.ID{}, from)
}

// FindPathOn is FindPath from a deck.
func (d *Destination) FindPathOn(path *gridless.Path, deck collider.ID, from geom.Vec) error {
	if path == nil {
		return errors.New("navmesh: the path is nil; pass a pointer to a Path")
	}
	started, err := d.StartOn(deck, from)
	if err != nil {
		return err
	}
	defer started.Drop()
	u := started.(*query)
	u.KeepsPartial = u.asked.Budget > 0
	u.Resume(math.MaxInt)
	u.Path(path)
	return nil
}

// Drop gives the destination's memory back. Searches that are under way go on without it.
func (d *Destination) Drop() { *d = Destination{} }

// lessonsFor returns those that hold for the query, or nil. Each start has a rim of its own
// round a goal with a range, and a place of its own to end if it is cut off.
func (u *query) lessonsFor() *polyanya.Lessons {
	if u.destination == nil || u.Uneven || u.asked.Range > 0 || u.scan.chosen != none {
		return nil
	}
	return u.destination.lessons
}
