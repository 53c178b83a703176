package crowd

import (
	"cmp"
	"fmt"
	"time"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

// basis is the goal that an agent's route was made for.
type basis uint8

const (
	noBasis      basis = iota // none: the agent stands until it has a route
	oldBasis                  // an earlier one, which it follows meanwhile
	currentBasis              // its own, though that may have moved since
)

// planning is what is wrong with an agent's route. Each fact stays until a route comes that answers it.
type planning struct {
	basis   basis
	lost    bool // it is broken, or out of sight
	doubted bool // an edit may have opened a better way
	// planned is set once it has had a route for this order, or waits for its leader's; reviewed if the last was a review's.
	planned, reviewed bool
	// A search must be in version wants of the world, or later. To find no way, it must be in version askedIn.
	wants, askedIn int64
	ticket         int64 // a search with another is no longer wanted
	plannedAt      float64
}

func (a *agent) need() pathqueue.Need {
	switch {
	case a.stage == underControl || a.mode == crammed:
		return pathqueue.Nothing
	case a.basis != currentBasis && !a.planned:
		return pathqueue.Order
	case a.basis != currentBasis || a.lost, a.doubted && a.reason == NoWay && !a.reviewed:
		return pathqueue.Mending
	case a.doubted && !a.headsForPlace() || a.bypass.wanted:
		return pathqueue.Review
	}
	return pathqueue.Nothing
}

func (a *agent) awaitsRoute() bool { return a.mode == walking && a.basis == noBasis }

// headsForPlace reports whether the route that the agent needs is one to its place, not to its goal.
func (a *agent) headsForPlace() bool {
	return a.placing == placed && !(a.doubted && a.reason != 0)
}

func (c *Crowd) ask(a *agent) {
	r := pathqueue.Request{Need: a.need()}
	if r.Need != pathqueue.Nothing {
		r.Priority, r.Age, r.Version, r.Planner = a.priority, a.plannedAt, a.wants, a.class.planner
	}
	if r.Need == pathqueue.Order {
		r.Age = -a.givenAt // the player has just clicked
	} else if r.Need == pathqueue.Review && (a.reviewed || a.bypass.wanted) {
		r.NotBefore = a.plannedAt + reviewSeconds
	}
	c.paths.Ask(a.id.slot, r)
}

// reissue voids any search that is under way for an agent.
func (c *Crowd) reissue(a *agent) {
	c.tickets++
	a.ticket, a.askedIn = c.tickets, c.intake.version
}

// lose has an agent ask for a route, from a version of the world or later. It touches no other, so a worker may call it.
func (c *Crowd) lose(a *agent, version int64) {
	a.lost, a.wants, a.askedIn = true, max(a.wants, version), c.intake.version
}

func (a *agent) doubt(version int64) {
	if !a.doubted {
		a.doubted, a.wants = true, max(a.wants, version)
	}
}

func (a *agent) goStraight(to ground.Spot) { a.route.GoStraight(a.ground(), a.At, to) }

// dropRoute leaves an agent with no way to follow, and in need of one.
func (c *Crowd) dropRoute(a *agent) {
	a.route = corridor.Route{Version: c.version, Anchor: a.At, AnchorSheet: a.Sheet}
	a.goStraight(a.spot())
	a.basis, a.keepsUp = noBasis, false
	c.reissue(a)
}

// plan does as much planning as a tick may. New orders go first, then routes that are broken, and
// last those that might be bettered. Planners that lag get up to half of the work, and all that is left.
func (c *Crowd) plan(dt float64) (err error) {
	for i := range c.paths.Searches {
		if s := &c.paths.Searches[i]; s.IsActive() && !c.isWanted(s) {
			s.End()
		}
	}
	if c.paths.IsIdle(c.version) {
		return nil
	}
	began := time.Now()
	serve := func(slot int32, need pathqueue.Need) { err = cmp.Or(err, c.serve(&c.agents[slot], need, dt)) }
	c.paths.Age(c.version, dt)
	_, early := c.paths.CatchUp(c.world, c.version, 0.5)
	c.paths.Serve(c.now, serve)
	awaited, late := c.paths.CatchUp(c.world, c.version, 0)
	if awaited {
		c.paths.Serve(c.now, serve)
	}
	c.stats.Planning += time.Since(began)
	return cmp.Or(err, early, late)
}

func (c *Crowd) isWanted(s *pathqueue.Search) bool {
	a := &c.agents[s.Slot]
	if a.mode == absent || a.ticket != s.Ticket || a.need() == pathqueue.Nothing || c.paths.Lane(a.need()) != s {
		return false
	}
	return (s.Purpose == forPlace) == a.headsForPlace() && (s.Purpose != forPlace || s.Point == a.place)
}

// What a search's path is wanted for.
const (
	forGoal = iota
	forPlace
	forBypass
)

// serve gives an agent a route, or gets on with that: by the quick means if there are any, and else by a search.
func (c *Crowd) serve(a *agent, need pathqueue.Need, dt float64) (err error) {
	s := c.paths.Lane(need)
	if s.IsActive() {
		own := s.Slot == a.id.slot
		if err = c.resumeSearch(s, need, dt); own || s.IsActive() || c.paths.Left(need) <= 0 {
			return err
		}
	}
	c.rouse(a, dt)
	switch {
	case a.need() != need || a.class.planner.Version < a.wants:
	case need == pathqueue.Review && a.bypass.wanted:
		c.tryBypass(s, a)
	case c.planWithoutSearch(a):
	case !c.paths.Knows(a.class.planner, a.deck(), a.bound()):
		a.wants = c.version
	case c.paths.MayLaunch():
		errand := pathqueue.Errand{Destination: a.bound()}
		if a.headsForPlace() {
			errand.Purpose = forPlace
		}
		c.launch(s, a, errand, a.At, a.ground())
	}
	if s.IsActive() {
		err = cmp.Or(err, c.resumeSearch(s, need, dt))
	}
	c.publish(a)
	return err
}

// bound returns where the route that an agent needs is to lead.
func (a *agent) bound() corridor.Destination {
	if a.headsForPlace() {
		return corridor.Destination{Point: a.place, Deck: a.ground().DeckOf(a.placeSheet)}
	}
	return a.destination()
}

// rouse is wake in the midst of a tick's planning.
func (c *Crowd) rouse(a *agent, dt float64) {
	if c.alarms[a.id.slot] != 0 {
		c.wake(a)
		c.review(a, dt)
	}
}

func (c *Crowd) launch(s *pathqueue.Search, a *agent, e pathqueue.Errand, from geom.Vec, under *ground.Ground) {
	g, sharing := a.group, pathqueue.Alone
	if e.Purpose != forPlace && g.members > 1 {
		if sharing = pathqueue.Later; !g.hasField {
			sharing, g.hasField = pathqueue.First, true
		}
	}
	e.Slot, e.Ticket = a.id.slot, a.ticket
	c.paths.Launch(s, e, a.class.planner, c.world, from, under, sharing)
}

// resumeSearch grants a search more work, and puts its path to use if that is enough.
func (c *Crowd) resumeSearch(s *pathqueue.Search, need pathqueue.Need, dt float64) error {
	a := &c.agents[s.Slot]
	if c.rouse(a, dt); !c.isWanted(s) {
		s.End()
		return nil
	}
	errand, version := s.Errand, s.Version
	done, err := c.paths.Resume(s, max(0, c.paths.Left(need)), &c.path)
	switch {
	case err != nil:
		err = fmt.Errorf("crowd: agent %d at %v: %w", a.id.serial, a.At, err)
		c.giveUp(a, Refused)
	case done:
		c.deliver(a, errand, version, &c.path)
	}
	c.publish(a)
	return err
}

// deliver puts a search's path to use.
func (c *Crowd) deliver(a *agent, e pathqueue.Errand, version int64, path *gridless.Path) {
	g, found := a.ground(), path.Status != gridless.Failed && len(path.Points) > 0
	var out corridor.Outcome
	if found {
		if _, isTaut := a.class.planner.Engine().(*navmesh.Planner); !isTaut {
			corridor.Tighten(g, path)
		}
		out = corridor.Complete(g, path, e.Destination)
		// A target may have moved since that version.
		out.Reached = out.Reached && (version == c.version || out.Short < a.Radius)
		c.paths.Spend(legWork * int64(len(path.Points)))
	}
	fails := !found || e.Purpose == forPlace && out.Short > a.Radius
	switch {
	case e.Purpose == forBypass:
		if !c.favoursBypass(a, e.Corner, path, out.Reached) {
			return
		}
	case fails && version < a.askedIn:
		a.wants = a.askedIn
		return
	case fails && e.Purpose == forPlace && !a.group.isIdle():
		c.losePlace(a)
		return
	case fails:
		c.countPlan(a)
		c.giveUp(a, NoWay)
		a.route.Version = version
		return
	}
	k := corridor.New(g, path, e.Destination, out, a.class.id, version)
	r := corridor.Along(k, 0)
	switch was := &a.route; e.Purpose {
	case forPlace:
		r.Goal, r.Searched, r.Outcome = was.Goal, was.Searched, was.Outcome
		r.Anchor, r.AnchorSheet = was.Anchor, was.AnchorSheet
		c.countPlan(a)
		a.takeRoute(r)
		a.basis, a.lost = currentBasis, false
		c.heedEdits(a)
	case forBypass:
		c.takeBypass(a, r)
	default:
		c.shared.Use(k)
		c.adopt(a, r)
		a.group.march.Rerouted = true
		if version != c.version && out.Reached && k.Stops[0].Cost > float64(1.01*path.Cost)+a.Radius {
			a.doubt(c.version) // its ground has got dearer since
		}
	}
}

// takeRoute counts a new route as no headway, or one who keeps losing its way in a jam would never give up.
func (a *agent) takeRoute(r corridor.Route) {
	a.route = r
	a.least = a.toGo()
}

// adopt makes a route to an agent's goal its own, unless that is a review's and no better.
func (c *Crowd) adopt(a *agent, r corridor.Route) {
	g, old := a.ground(), &a.route
	isReview := a.doubted && !a.lost && a.basis == currentBasis
	// A goal at the foot of a wall is reached by the agent that covers it.
	cutOff := !r.Reached && (r.Short > max(a.within(), 1.5*a.Radius) || a.group.goal.Range > 0)
	// One who had no way to its place would only be handed another such.
	staysPlaceless := a.placing == placeless && a.lost && cutOff == (a.reason == NoWay)
	c.countPlan(a)
	a.basis, a.lost, a.doubted, a.reviewed = currentBasis, false, false, isReview
	switch {
	case isReview && cutOff && a.reason == NoWay && r.Anchor.Dist(old.Anchor) < a.Radius:
		old.Goal, old.Version = r.Goal, r.Version
	case isReview && r.Reached && old.Reached && a.reason == 0 && r.CostToGo(g, a.At) >= old.CostToGo(g, a.At):
		old.Version = r.Version
	default:
		if a.reason == NoWay && (isReview || !cutOff) {
			a.group.march.Reform()
		}
		a.takeRoute(r)
		if c.resume(a); staysPlaceless {
			a.placing = placeless
		}
		if !cutOff {
			a.setReason(0)
		} else if r.Version < a.askedIn {
			a.lost, a.wants = true, a.askedIn // it sets off, but the verdict waits for a planner that is up to date
		} else {
			a.setReason(NoWay)
			c.announce(a)
		}
	}
	if a.route.Version != c.version {
		c.heedEdits(a)
	}
}

func (c *Crowd) countPlan(a *agent) {
	c.stats.Plans++
	if a.plannedAt > 0 {
		c.stats.Replans++
	}
	c.tickets++
	a.planned, a.plannedAt, a.ticket = true, c.now, c.tickets
}
