package crowd

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

// A purpose is what a search's path is wanted for.
type purpose uint8

const (
	forGoal purpose = iota
	forPlace
	forBypass
)

// A search is a query to a planner, on behalf of one agent. Its path is taken in
// the Step in which the work granted to it reaches what it took. So nothing depends
// on how far it has really got, and a save or a clone may finish it early.
type search struct {
	agent   ID
	purpose purpose
	class   *class
	aim
	// If splice is set, the search is only as far as its stop joint, and may cost at most so much.
	splice *corridor
	joint  int32
	most   float64

	givenAt float64 // of the agent's order
	version int64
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

func (c *Crowd) beginSearch(s *search, a *agent) {
	*s = search{agent: a.id, class: a.class, aim: a.aim(), givenAt: a.givenAt, version: c.version, spare: s.spare}
	from := a.at
	switch r := &a.route; {
	case a.wantsBypass():
		s.purpose, c.bypassedAt = forBypass, c.tick
		_, from = a.bypassStart()
		if r.next <= r.last && r.corridor.cut < r.next {
			c.spliceInto(s, r.corridor, r.next, 0)
		}
	case a.headsForPlace():
		s.purpose, s.aim = forPlace, aim{point: a.place}
	case r.need != needReview:
		c.chooseSplice(s, a)
	}
	c.launch(s, a, from)
}

// chooseSplice has a search lead only to a corridor that is near: the agent's own, past where it is cut, or a shared one.
func (c *Crowd) chooseSplice(s *search, a *agent) {
	r := &a.route
	k, next := c.candidates(a)[0], int32(0)
	if k != nil && k.point == s.point && k.class == a.class {
		next, _ = nearestLeg(k.stops, a.at)
	} else if k = r.corridor; k != nil && r.need == needMending && r.basis == currentBasis && k.aim == s.aim && k.class == a.class && k.reached && !k.doubted {
		next = max(r.next, k.cut)
	} else {
		return
	}
	gap := a.at.Dist(k.stops[next].at)
	if gap < repairDrift*k.stops[next].toGo && c.spliceInto(s, k, next, 2*gap) {
		s.most = spliceRatio * (float64(gap*a.ground().Dear) + k.stops[next].cost - k.stops[s.joint].cost)
	}
}

// spliceInto aims a search at a stop of a corridor, well beyond another, unless the corridor ends before that.
func (c *Crowd) spliceInto(s *search, k *corridor, after int32, lead float64) bool {
	toGo := k.stops[after].toGo - max(lead, rejoinReach*k.class.radius)
	for i := after; int(i) < len(k.stops)-1; i++ {
		if k.stops[i].toGo <= toGo {
			s.splice, s.joint, s.most = k, i, math.Inf(1)
			k.users++
			return true
		}
	}
	return false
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
	if r.err = p.syncTo(c.world); r.err != nil {
		return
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
	if _, isMesh := p.Planner.(*navmesh.Planner); isMesh && c.world.HasRegions() {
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
		// The short cut came to nothing, so search the whole way.
		whole := *s
		c.endSearch(s)
		whole.splice, whole.version, whole.spare = nil, c.version, s.spare
		*s = whole
		c.launch(s, a, a.at)
		return nil
	}
	c.endSearch(s)
	return nil
}

func (c *Crowd) fail(a *agent, reason Reason) {
	if a.group.isIdle() {
		c.halt(a)
	} else {
		c.giveUp(a, reason)
	}
}

// deliver puts a search's path to use. It is false if the search was a splice that won't do.
func (c *Crowd) deliver(s *search, a *agent, path *gridless.Path) bool {
	found := path.Status != gridless.Failed && len(path.Points) > 0
	var out outcome
	var tail []stop
	if found && s.splice != nil {
		tail = s.splice.stops[s.joint:]
		out = a.complete(path, aim{point: tail[0].at})
		found = out.short <= a.ground().Space.Tolerance() && path.Cost <= s.most && s.splice.cut <= s.joint
		out, s.aim = s.splice.outcome, s.splice.aim
	} else if found {
		out = a.complete(path, s.aim)
	}
	if s.purpose == forBypass {
		if a.route.need == needReview {
			a.route.need = needNothing
		}
		if a.bypass.wanted, a.route.plannedAt = false, c.now; !found || !out.reached || !c.takesBypass(a, path, tail) {
			return true
		}
	}
	switch {
	case !found && s.splice != nil:
		return false
	case s.purpose == forPlace && (!found || out.short > a.radius):
		c.losePlace(a)
		return true
	case !found:
		c.countPlan(a)
		c.fail(a, NoWay)
		return true
	}
	k, open := c.newCorridor(s.class, path, tail, s.version != c.version)
	defer c.release(k)
	if !open {
		return true // an edit has overtaken it, and the agent asks again
	}
	k.aim, k.outcome, k.version = s.aim, out, s.version
	if s.splice != nil {
		k.version, k.doubted = s.splice.version, s.splice.doubted
	}
	r := a.route
	r.follow(k, 0)
	switch s.purpose {
	case forPlace:
		was := &a.route
		r.goal, r.searched, r.anchor, r.outcome = was.goal, was.searched, was.anchor, was.outcome
		r.corridor, r.need, r.basis = was.corridor, needNothing, currentBasis
		a.route, a.least = r, math.Inf(1)
		c.setCorridor(&a.route, k)
		c.countPlan(a)
	case forBypass:
		r.headFor(1)
		c.adopt(a, r)
		a.makeHeadway()
	default:
		c.share(k)
		c.adopt(a, r)
		a.group.march.rerouted = true
		if k.doubted = k.doubted || s.version < c.openedIn; k.doubted {
			a.route.doubt(c.version)
		}
	}
	return true
}

// complete walks the last bit of a path straight, since a grid's ends at a node, and returns how near it then comes.
func (a *agent) complete(path *gridless.Path, to aim) outcome {
	space, end := a.ground().Space, path.Points[len(path.Points)-1]
	reached := path.Status == gridless.Reached
	if to.reach > 0 && reached {
		return outcome{reached: true}
	}
	shortOf := func(p geom.Vec) float64 {
		if to.target != (collider.ID{}) {
			return space.Gap(p, to.target)
		}
		return p.Dist(to.point)
	}
	if reached && shortOf(end) > space.Tolerance() {
		last, _, _ := a.ground().Cast(end, to.point)
		if shortOf(last) < shortOf(end) && a.ground().CanWalk(end, last) {
			path.Points, end = append(path.Points, last), last
		}
	}
	return outcome{reached, min(shortOf(end), math.MaxFloat64)}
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

// A field is a flow field that an engine keeps for those who share a goal.
type field struct {
	*flowfield.Field
	goal  gridless.Query
	world *collider.Snapshot
}

// keptFields is how many an engine keeps.
const keptFields = 8

// trace reads a path off the field of the query's goal. It needs the lock.
func (e *engine) trace(grid *flowfield.Planner, path *gridless.Path, q gridless.Query) error {
	from := q.From
	q.From = geom.Vec{}
	goals := flowfield.Goals{Points: []geom.Vec{q.To}, Rules: q.Rules}
	if q.Target != (collider.ID{}) {
		goals.Points, goals.Targets = nil, []collider.ID{q.Target}
	}
	var f field
	if i := slices.IndexFunc(e.fields, func(f field) bool { return f.goal == q }); i >= 0 || len(e.fields) == keptFields {
		f = e.fields[max(i, 0)]
		e.fields = slices.Delete(e.fields, max(i, 0), max(i, 0)+1)
	}
	var err error
	switch {
	case f.Field == nil:
		f.Field, err = grid.NewField(goals)
	// Among regions a repair is right only to six digits, and a restored crowd has no field to repair.
	case f.goal != q || f.world != e.world && (e.world.HasRegions() || f.world.HasRegions()):
		err = f.Aim(goals)
	case f.world != e.world:
		f.Repair()
	}
	if err != nil {
		return err
	}
	e.fields = append(e.fields, field{f.Field, q, e.world})
	return f.FindPath(path, from)
}
