// Package crowd moves many agents at once, as bodies that take up room.
//
// Agents are sent to a point or a building, after each other, or on a march in
// formation; or the game steers them. They follow routes from any planner, which
// a group shares, and avoid each other by ORCA (van den Berg, Guy, Lin and
// Manocha, "Reciprocal n-Body Collision Avoidance"). No agent enters a wall or
// another agent, or outruns its speed. Where avoidance alone would jam, rules of
// right of way decide who goes first.
//
// The same calls give the same positions, bit for bit, on every platform and
// with any number of cores. So does a crowd that was saved and restored, or cloned.
package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// Config sets up a crowd. The zero value is useful.
type Config struct {
	// Slack is the share by which a route may cost more than the best, as in
	// navmesh.Config. With 0 it is 0.2, and NoSlack asks for none.
	Slack float64
	// PlannerFor, if set, makes the planner for a mover in place of a navmesh, and the
	// crowd keeps that in sync. It lets go of one that no agent uses, and may ask again.
	// With a [flowfield.Planner], agents that share a goal share one field.
	PlannerFor func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error)
	// WorkPerStep is about the most planning that one Step does, in expansions of
	// a search. A navmesh's count six times among regions. With 0 it is 6,000, and
	// one more for each agent. A search goes on in the next Step if its planner is
	// [gridless.Resumable]; if not, it runs to its end and later ones wait for that.
	WorkPerStep int
	// Workers is the most goroutines that a Step uses; with 0, GOMAXPROCS.
	Workers int
}

// NoSlack is the [Config] Slack for the cheapest routes, which take longer to plan.
const NoSlack = -1

// A Crowd is a set of agents in one world. It is for one goroutine at a time.
type Crowd struct {
	config   Config
	world    *collider.Snapshot
	waived   rule
	planners []*planner
	// lent holds the planners that the game has asked for. They are no part of the state.
	lent []*planner
	state
	scratch
}

// state is all that a crowd's future depends on, but for its world and planners. A save holds it, and a clone copies it.
type state struct {
	tally
	classes   []*class
	agents    []agent
	vacant    []int32 // slots of agents that can be used again
	groups    pool[group, *group]
	byGoal    map[Goal]*group   // those that are no formation
	sights    []*collider.Mover // those of goals, each once
	corridors pool[corridor, *corridor]
	// shared holds the corridors that others may join, the last used first.
	shared   []*corridor
	searches [needOrder + 1]search
	passages []passage
	exits    []exit
	// events holds those of the last Step up to reported, and then those since.
	events []Event
}

// tally is the part of a crowd's state that is mere numbers.
type tally struct {
	now        float64 // in seconds
	tick       int64   // counts the parts of Steps
	serial     uint32  // of the last agent added
	topSpeed   float64 // of any agent so far
	version    int64   // counts the Syncs
	published  int64   // counts the corridors that have been shared
	openings   int64   // counts what may have freed a way that agents had blocked
	bypassedAt int64   // the tick in which the last search for another lane ended
	debt       int64   // the work done ahead of the budget
	arrears    int64   // and that of searches which could not be paused
	reported   int32
	stats      Stats
}

// scratch is memory that carries nothing from one call to the next.
type scratch struct {
	index      index
	team       team
	path       gridless.Path
	flood      ground.Flood
	lander     ground.Lander
	taken      discSet
	needy      []request
	slots      []int32
	points     []geom.Vec
	segments   []geom.Segment
	anyChase   bool // in this Step
	wanting    []int32
	evictees   []evictee
	displaced  []evictee // from their slots
	blocked    []exit    // the exits of the next tick
	catchments []disc    // by passage
	sorted     []ranked
}

// New returns an empty crowd.
func New(world *collider.Snapshot, config Config) (*Crowd, error) {
	switch {
	case world == nil:
		return nil, errors.New("crowd: the snapshot is nil")
	case !isSize(config.Slack) && config.Slack != NoSlack:
		return nil, fmt.Errorf("crowd: Slack is %g; it must be a finite share such as 0.03, or NoSlack", config.Slack)
	case config.WorkPerStep < 0:
		return nil, fmt.Errorf("crowd: WorkPerStep is %d; it must be 0 or more", config.WorkPerStep)
	case config.Workers < 0:
		return nil, fmt.Errorf("crowd: Workers is %d; it must be 0 or more", config.Workers)
	case config.Slack != 0 && config.PlannerFor != nil:
		return nil, errors.New("crowd: both Slack and PlannerFor are set; give the slack to the planners that PlannerFor makes")
	}
	c := &Crowd{config: config, world: world}
	c.byGoal = map[Goal]*group{}
	c.groups.take() // that of the idle
	c.index.stale = true
	return c, nil
}

// A long Step is taken in parts, in which nobody moves more than half its radius,
// or three quarters if the part is no longer than a frame. The limits keep a tiny,
// fast agent or a huge dt from stalling a game.
const (
	frame        = 1.0 / 30
	shortestPart = 1.0 / 60
	mostParts    = 1000
	// Between these, in seconds, neither a velocity nor the clock overflows.
	shortestStep, longestStep = 1e-30, 1e12
	// partSlack is the share of a part by which a Step may be too long, so that a frame that runs a little late isn't split.
	partSlack = 0.1
)

// Step moves the crowd on by dt seconds. Once its memory has grown to fit, it
// allocates only when a planner catches up with an edit.
//
// If a planner refuses an agent's query, that agent becomes [Unreachable], the
// others move as usual, and Step returns the planner's error.
func (c *Crowd) Step(dt float64) error {
	if !(dt >= 0) || math.IsInf(dt, 0) {
		return fmt.Errorf("crowd: the time step is %g; it must be finite, and 0 or more", dt)
	}
	c.events = c.events[:copy(c.events, c.events[c.reported:])]
	c.followQuarries()
	longest := c.reviewOrders()
	err := c.planRoutes()
	if dt = min(dt, longestStep); dt >= shortestStep {
		parts := max(1, min(math.Ceil(dt/max(longest, min(1.5*longest, frame), shortestPart)-partSlack), mostParts))
		for range int(parts) {
			c.advance(dt / parts)
		}
	}
	c.reported = int32(len(c.events))
	return err
}

// advance takes the crowd through one tick.
func (c *Crowd) advance(dt float64) {
	c.tick++
	c.now += dt
	c.leadMarches(dt)
	c.listCatchments()
	c.index.beginTick(c)
	c.team.moveAll(c, dt)
	c.index.stale = true

	// What follows touches other agents, so they take it in turn.
	c.blocked = c.blocked[:0]
	c.slots = c.slots[:0]
	for slot, unfinished := range c.team.unfinished {
		if unfinished {
			c.followUp(&c.agents[slot], dt)
		}
	}
	c.exits, c.blocked = c.blocked, c.exits
	c.directTraffic()
	c.rehouse()
	c.index.stale = true
}

// A task is what an agent's move leaves to be done after all have moved.
type task uint8

const (
	noTask     task = iota
	toAnnounce      // it has come to rest
	toBoard         // it is at a link
	toBePlaced      // it is due for a place
	toTrade         // it would trade places with its partner
	toSurvey        // it has met a stream head on, perhaps in a passage
)

func (c *Crowd) followUp(a *agent, dt float64) {
	task := a.task
	a.task = noTask
	switch task {
	case toAnnounce:
		c.announce(a)
	case toBoard:
		c.board(a)
	case toBePlaced:
		c.handPlace(a)
	case toTrade:
		c.tradePlaces(a, &c.agents[a.partner])
	case toSurvey:
		c.slots = append(c.slots, a.id.slot)
	}
	if a.mode > steered {
		c.carry(a, dt)
	}
	if a.queue.role != unconcerned {
		c.countAtPassage(a)
	}
}

// isDue is true for each agent at one tick in every period, a power of two.
func (c *Crowd) isDue(a *agent, period int64) bool { return (c.tick+int64(a.id.slot))&(period-1) == 0 }
