// Package crowd moves many agents at once, as bodies that take up room.
//
// Agents are sent to a point or a building, after each other, round a patrol or on a
// march in formation; or the game steers them. They follow routes from any planner, which
// a group shares, and avoid each other by ORCA (van den Berg, Guy, Lin and
// Manocha, "Reciprocal n-Body Collision Avoidance"). No agent enters a wall or
// another agent, or outruns its speed. Where avoidance alone would jam, rules of
// right of way decide who goes first.
//
// The same calls give the same positions, bit for bit, on every platform and
// with any number of cores. So does a crowd that was saved and restored, or cloned.
package crowd

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/formation"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/crowd/internal/traffic"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

// Config sets up a crowd. The zero value is useful.
type Config struct {
	// Slack is the share by which a route may cost more than the best, as in
	// navmesh.Config. With 0 it is 0.2, and NoSlack asks for none.
	Slack float64
	// PlannerFor, if set, makes the planner for a mover in place of a navmesh, and the
	// crowd keeps that in sync. It lets go of one that no agent uses, and may ask again.
	// With a flowfield.Planner, agents that share a goal share one field.
	PlannerFor func(world *collider.Snapshot, mover collider.Mover) (gridless.Planner, error)
	// WorkPerStep is about the most planning that a Step of 1/30 s does, in expansions of a
	// search. Other Steps do as much for each second of the game. With 0 it is 12,000, and
	// 2 more for each of up to 12,000 agents.
	WorkPerStep int
	// Workers is the most goroutines that a Step uses; with 0, GOMAXPROCS.
	Workers int
}

// NoSlack is the [Config] Slack for the cheapest routes, which take longer to plan.
const NoSlack = -1

// A Crowd is a set of agents in one world. It is for one goroutine at a time.
type Crowd struct {
	config Config
	waived rule
	// extras is how many agents it acts as if it had besides its own. Tests set it.
	extras int
	// lent holds the planners that the game has asked for.
	lent []*pathqueue.Planner
	state
	scratch
}

// state is all that a crowd's future depends on. A save holds it, and a clone copies it.
type state struct {
	tally
	// world is the one that the agents walk in. A later one may be on its way: see intake.
	world   *collider.Snapshot
	intake  intake
	journal corridor.Journal
	classes []*class

	// agents, bodies and alarms run in step. An agent coasts until its alarm, which is 0 while it is awake.
	agents []agent
	bodies []proximity.Body
	alarms []float64
	vacant []int32 // slots that can be used again

	groups       []*group
	vacantGroups []int32
	byGoal       map[Goal]*group   // those that are no formation
	sights       []*collider.Mover // those of goals, each once

	paths   pathqueue.Queue
	shared  corridor.Recent
	traffic traffic.Control
	exits   []exit
	// events holds those of the last Step up to reported, and then those since.
	events []Event
}

// tally is the part of a crowd's state that is mere numbers.
type tally struct {
	now        float64 // in seconds
	topSpeed   float64 // of any agent so far
	speedLimit float64 // what those who coast take others to keep to
	glideReach float64 // how far at most one who steps out from under a collider is seen from its body
	tick       int64   // counts the parts of Steps
	version    int64   // of the world
	tickets    int64   // counts the routes that have been asked for
	openings   int64   // counts what may have freed a way that agents had blocked
	bypassedAt int64   // the tick in which the last search for another lane ended
	serial     uint32  // of the last agent added
	classID    int32   // of the last class
	reported   int32
	history    wire.Hash // of the game's orders
	stats      Stats
}

// scratch is memory that carries nothing from one call to the next.
type scratch struct {
	// index has those who can collide, and everyone serves the game's questions.
	index, everyone proximity.Index
	figures         []figure // by slot
	// awake lists those who think in this tick, who are so many, and then those who coast warily.
	awake          []int32
	thinkers       int
	formations     []*group // by index
	untimed        []ID     // those who may have a push with no time
	pressing       []*agent
	blocked        []exit // the exits of the next tick
	team           team
	path           gridless.Path
	flood          ground.Flood
	lander         ground.Lander
	sorter         formation.Sorter
	taken          proximity.DiscSet
	slots, wanting []int32
	points         []geom.Vec
	segments       []geom.Segment
	areas          []geom.Rect
	evictees       []evictee
	displaced      []evictee // from their slots
}

// New returns an empty crowd.
func New(world *collider.Snapshot, config Config) (*Crowd, error) {
	switch {
	case world == nil:
		return nil, errors.New("crowd: the snapshot is nil")
	case !isSize(config.Slack) && config.Slack != NoSlack:
		return nil, fmt.Errorf("crowd: Slack is %g; it must be a finite share such as 0.03, or NoSlack", config.Slack)
	case config.Slack != 0 && config.PlannerFor != nil:
		return nil, errors.New("crowd: both Slack and PlannerFor are set; give the slack to the planners that PlannerFor makes")
	case config.WorkPerStep < 0:
		return nil, fmt.Errorf("crowd: WorkPerStep is %d; it must be 0 or more", config.WorkPerStep)
	case config.Workers < 0:
		return nil, fmt.Errorf("crowd: Workers is %d; it must be 0 or more", config.Workers)
	}
	return newCrowd(world, config), nil
}

func newCrowd(world *collider.Snapshot, config Config) *Crowd {
	c := &Crowd{config: config}
	c.world, c.intake.latest = world, world
	c.groups, c.byGoal = []*group{{}}, map[Goal]*group{}
	c.paths = pathqueue.Queue{Make: config.PlannerFor, Slack: max(0, cmp.Or(config.Slack, usualSlack))}
	c.everyone.Everyone = true
	return c
}

// World returns the snapshot that the crowd was last synced to.
func (c *Crowd) World() *collider.Snapshot { return c.intake.latest }

// Checksum digests the world, the orders so far, and where every agent is and goes.
// Peers of a lockstep game whose checksums differ are out of step.
func (c *Crowd) Checksum() uint64 {
	sum := c.history.Word(c.World().Checksum()).Float(c.now).Word(uint64(c.paths.Work))
	var bodies wire.Hash
	for i := range c.bodies {
		// A sum, so that the processor can work on several at once.
		b := &c.bodies[i]
		bodies += wire.Hash(i).Vec(b.At).Vec(b.Velocity)
	}
	return uint64(sum.Word(uint64(bodies)))
}

// touch is told of an agent that the game has changed.
func (c *Crowd) touch(a *agent) {
	c.wake(a)
	h := c.history.Word(uint64(a.id.slot)).Vec(a.group.point).Vec(a.command).Vec(a.push.left).Word(uint64(len(a.itinerary.goals)))
	c.history = h.Float(a.Radius).Float(a.topSpeed).Float(a.acceleration).Float(a.turnRate).Word(uint64(a.priority)).Word(uint64(a.On)<<16 | uint64(a.Ignores))
}
