package pathqueue

import (
	"math"
	"sync"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

// A Search is a query to a planner, on behalf of one agent. Its path is taken in
// the tick in which the work granted to it reaches what it took. So nothing depends
// on how far it has really got, and a save or a clone may finish it early.
type Search struct {
	Errand
	// Version is that of the world that it searches.
	Version int64
	granted int64
	run     *run // nil while there is no search
	spare   *run
}

// An Errand is what a search is for. The queue only keeps it.
type Errand struct {
	Slot    int32
	Ticket  int64
	Purpose uint8
	Corner  geom.Vec
	corridor.Destination
}

// A run is a search's insides, which clones share.
type run struct {
	sync.Mutex
	search gridless.Search // nil once it is done
	spent  int64
	weight int64 // the work of an expansion
	shared bool
	path   gridless.Path
	err    error
}

// Work, in expansions on even ground.
const (
	launchWork = 50
	// terrainWork is that of a navmesh's expansion among regions.
	terrainWork = 3
	// fieldWork is that of spreading a flow field, and traceWork that of reading a route off it.
	fieldWork, traceWork = 3000, 300
)

// advance reports whether the search takes no more than so much work, and how much if so.
func (r *run) advance(work int64) (spent int64, done bool) {
	r.Lock()
	defer r.Unlock()
	for r.search != nil && r.spent <= work {
		spent, done := r.search.Resume(int(min((work-r.spent)/r.weight, math.MaxInt32-1) + 1))
		r.spent += int64(spent) * r.weight
		if done {
			r.search.Path(&r.path)
			r.search.Drop()
			r.search = nil
		}
	}
	return r.spent, r.search == nil && r.spent <= work
}

// IsActive reports whether a search is under way.
func (s *Search) IsActive() bool { return s.run != nil }

// Sharing tells whether others have a search's goal, so that a flow field is worth making.
type Sharing uint8

// The kinds of sharing.
const (
	Alone Sharing = iota
	First
	Later
)

// Launch begins a search from a point of some ground, for a crowd that is in some world.
func (q *Queue) Launch(s *Search, e Errand, p *Planner, world *collider.Snapshot, from geom.Vec, g *ground.Ground, sharing Sharing) {
	r := s.spare
	if r == nil {
		r = new(run)
	}
	*s = Search{Errand: e, Version: p.Version, run: r}
	r.spent, r.weight, r.err, r.path.Expanded = 0, 1, nil, 0
	q.Launched++
	q.Spend(launchWork)

	p.Lock()
	defer p.Unlock()
	if q.Make != nil {
		if r.err = p.syncTo(world); r.err != nil {
			return
		}
	}
	query := gridless.Query{From: from, To: e.Point, Target: e.Target, Range: e.Reach, Sight: e.Sight, Rules: g.Rules}
	if g.Has(g.SheetOf(e.Deck)) {
		query.FromDeck, query.ToDeck = g.DeckOf(g.Sheet()), e.Deck
	} else {
		query.Target = collider.ID{} // one who keeps to the ground goes to below its goal
	}
	if grid, ok := p.Planner.(*flowfield.Planner); ok && sharing != Alone && e.Reach == 0 {
		if sharing == First {
			q.borrow(fieldWork)
		}
		q.Spend(traceWork)
		// A field has nothing to say to one who is cut off from its goal.
		if r.err = p.trace(grid, &r.path, query); r.err != nil || r.path.Status != gridless.Failed {
			return
		}
	}
	if p.mesh() != nil && p.world.HasRegions() {
		r.weight = terrainWork
	}
	resumable, ok := p.Planner.(gridless.Resumable)
	if !ok {
		r.err = p.FindPath(&r.path, query)
		q.borrow(int64(r.path.Expanded))
	} else if r.search, r.err = resumable.Start(query); r.err != nil {
		r.search = nil
	}
}

// Knows reports whether a planner's world has the decks and the collider of a search, for a crowd whose own has.
func (q *Queue) Knows(p *Planner, from collider.ID, to corridor.Destination) bool {
	if q.Make != nil {
		return true
	}
	known := site.ItemsOf(p.mesh().Space())
	_, stands := p.world.Collider(to.Target)
	return (stands || to.Target == collider.ID{}) && known.SheetOf(from) >= 0 && known.SheetOf(to.Deck) >= 0
}

// Resume grants a search more work. If that is enough it copies the path, ends the search, and returns its planner's error.
func (q *Queue) Resume(s *Search, work int64, path *gridless.Path) (done bool, err error) {
	spent, done := s.run.advance(s.granted + work)
	if !done {
		s.granted += work
		q.Spend(work)
		return false, nil
	}
	q.Spend(spent - s.granted)
	found, err := &s.run.path, s.run.err
	path.Status, path.Cost = found.Status, found.Cost
	path.Points = append(path.Points[:0], found.Points...)
	path.Jumps = append(path.Jumps[:0], found.Jumps...)
	path.Decks = append(path.Decks[:0], found.Decks...)
	s.End()
	return true, err
}

// End ends a search, done or not.
func (s *Search) End() {
	r := s.run
	if r == nil {
		return
	}
	r.Lock()
	defer r.Unlock()
	*s = Search{}
	if r.shared {
		return
	}
	if r.search != nil {
		r.search.Drop()
	}
	r.search, s.spare = nil, r
}

func (s *Search) share() {
	s.spare = nil
	if s.run != nil {
		s.run.Lock()
		s.run.shared = true
		s.run.Unlock()
	}
}
