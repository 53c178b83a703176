package crowd

import (
	"fmt"
	"math"
	"sync"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

// A purpose is what a search's path is wanted for.
type purpose uint8

const (
	forGoal purpose = iota
	forPlace
	forBypass
	forDetour
)

// A search is a query to a planner, on behalf of one agent. Its path is taken in
// the Step in which the work granted to it reaches what it took. So nothing depends
// on how far it has really got, and a save or a clone may finish it early.
type search struct {
	agent   ID
	purpose purpose
	class   *class
	destination
	// If splice is set, the search is only as far as its stop joint, and may cost at most so much.
	splice *corridor
	joint  int32
	most   float64

	corner geom.Vec // by which the agent comes to the start of a bypass or a detour

	givenAt float64 // of the agent's order
	unseen  backlog
	// lagged is set if its planner lagged when it began.
	lagged  bool
	granted int64
	run     *run // nil while there is no search
	spare   *run
}

// A run is a search's insides, which clones share.
type run struct {
	sync.Mutex
	search gridless.Search // nil once it is done
	spent  int64
	weight int64 // the work of an expansion
	// prepaid is set if it could not be paused, and has been charged for in full.
	prepaid bool
	shared  bool
	path    gridless.Path
	err     error
}

// advance reports whether the search takes no more than so much work, and how much if so.
func (r *run) advance(work int64) (spent int64, done bool) {
	r.Lock()
	defer r.Unlock()
	for r.search != nil && r.spent <= work {
		spent, done := r.search.Resume(int(min((work-r.spent)/r.weight, math.MaxInt32-1) + 1))
		if r.spent += int64(spent) * r.weight; done {
			r.search.Path(&r.path)
			r.search.Drop()
			r.search = nil
		}
	}
	return r.spent, r.search == nil && r.spent <= work
}

func (s *search) prepare(a *agent, purpose purpose) {
	*s = search{agent: a.id, purpose: purpose, class: a.class, destination: a.destination(), givenAt: a.givenAt, spare: s.spare}
}

func (c *Crowd) beginSearch(s *search, a *agent) {
	s.prepare(a, forGoal)
	switch {
	case a.headsForPlace():
		s.purpose, s.destination = forPlace, destination{point: a.place}
	case a.route.need != needReview:
		c.chooseSplice(s, a)
	}
	c.launch(s, a, a.at)
}

func (c *Crowd) launch(s *search, a *agent, from geom.Vec) {
	q := gridless.Query{From: from, To: s.point, Target: s.target, Range: s.reach, Sight: s.sight, Rules: a.ground().Rules}
	if s.splice != nil {
		q = gridless.Query{From: from, To: s.splice.stops[s.joint].at, Rules: q.Rules}
	}
	if s.run, s.spare, s.granted = s.spare, nil, 0; s.run == nil {
		s.run = new(run)
	}
	r, p := s.run, a.class.planner
	r.spent, r.weight, r.prepaid, r.path.Expanded = 0, 1, true, 0
	c.stats.Searches++
	c.spend(searchWork)
	p.Lock()
	defer p.Unlock()
	if s.unseen, s.lagged, r.err = p.unseen, p.lag > 0, nil; !s.lagged {
		s.unseen = backlog{since: c.version}
		if r.err = p.syncTo(c.world); r.err != nil {
			return
		}
	}
	if grid, ok := p.Planner.(*flowfield.Planner); ok && s.splice == nil && s.purpose != forPlace && s.reach == 0 && a.group.members > 1 {
		if !a.group.hasField {
			c.borrow(fieldWork)
		}
		c.spend(traceWork)
		a.group.hasField = true
		// A field has nothing to say to one who is cut off from its goal.
		if r.err = p.trace(grid, &r.path, q); r.err != nil || r.path.Status != gridless.Failed {
			return
		}
	}
	if p.isMesh() && c.world.HasRegions() {
		r.weight = terrainWork
	}
	if resumable, ok := p.Planner.(gridless.Resumable); ok {
		if r.search, r.err = resumable.Start(q); r.err != nil {
			r.search = nil
		}
		r.prepaid = r.err != nil
		return
	}
	r.err = p.FindPath(&r.path, q)
	c.borrow(int64(r.path.Expanded))
}

// resumeSearch grants a search more work, and puts its path to use if that is enough.
func (c *Crowd) resumeSearch(s *search, work int64) error {
	if !s.run.prepaid {
		spent, done := s.run.advance(s.granted + work)
		if !done {
			s.granted += work
			c.spend(work)
			return nil
		}
		c.spend(spent - s.granted)
	}
	a, err := c.find(s.agent), s.run.err
	if err != nil {
		c.endSearch(s)
		c.fail(a, Refused)
		return fmt.Errorf("crowd: agent %d at %v: %w", a.id.serial, a.at, err)
	}
	path := &c.path
	found := &s.run.path
	path.Status, path.Cost, path.Goal = found.Status, found.Cost, found.Goal
	path.Points, path.Jumps = append(path.Points[:0], found.Points...), append(path.Jumps[:0], found.Jumps...)
	if !c.deliver(s, a, path) {
		// The short cut came to nothing, so search the whole way, in the world as it is.
		whole := *s
		c.endSearch(s)
		whole.splice, whole.spare = nil, s.spare
		*s = whole
		if p := a.class.planner; p.lag > 0 {
			p.granted = overtaken
			err = c.catchUp(p, c.debt+work)
		}
		c.launch(s, a, a.at)
		return err
	}
	c.endSearch(s)
	return nil
}

func (c *Crowd) endSearch(s *search) {
	r := s.run
	r.Lock()
	if !r.shared {
		if r.search != nil {
			r.search.Drop()
			r.search = nil
		}
		s.spare = r
	}
	r.Unlock()
	c.release(s.splice)
	*s = search{spare: s.spare}
}

// dropNeedlessSearches ends those whose agents have gone, have changed, or need them no more.
func (c *Crowd) dropNeedlessSearches() {
	for level := range c.searches {
		if s := &c.searches[level]; s.run != nil && !c.isWanted(s, need(level)) {
			c.endSearch(s)
		}
	}
}

func (c *Crowd) isWanted(s *search, level need) bool {
	a := c.find(s.agent)
	if a == nil || a.class != s.class || a.givenAt != s.givenAt || a.route.need != level || a.route.tried < 0 || a.mode == crammed {
		return false
	}
	return (s.purpose == forPlace) == a.headsForPlace() && (s.purpose != forPlace || s.point == a.place)
}
