package crowd

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// An Agent describes a body to add to a crowd, or the settings of one that is in it.
type Agent struct {
	// At is where it appears, or as near as there is room.
	At geom.Vec
	// Radius must be over 0, unless a Mover gives it. Each radius in a crowd costs a planner of its own.
	Radius float64
	// Speed is its top speed, in units a second.
	Speed float64
	// Rules reprice or forbid kinds of ground and links for it, or are nil.
	Rules *collider.Rules
	// Mover, if set, says what is solid to it. Radius must then be 0 or the mover's.
	Mover *collider.Mover

	// Priority decides who gives way: the lower to the higher. It is from −1,000,000 to 1,000,000.
	Priority int
	// HoldsGround keeps it from making way for anyone while it is at rest.
	HoldsGround bool
	// SpeedByTerrain divides its Speed by what the ground under it costs, by its Rules.
	SpeedByTerrain bool
	// Acceleration, if over 0, is the most that its velocity changes in a second.
	// It brakes harder only so as not to touch a wall or another agent.
	Acceleration float64
	// TurnRate, if over 0, is the most degrees that its facing turns in a second.
	// It then walks the way that it faces, but for sidesteps among others.
	TurnRate float64
	// Facing is the way that it looks; zero stands for +X.
	Facing geom.Vec
}

const mostPriority = 1_000_000

// A mode is how an agent is moved.
type mode uint8

const (
	absent  mode = iota // the slot is vacant
	resting             // it stands still
	walking             // along its route, or out of another's way
	steered             // by the game
	gliding             // heeding nobody, to room that is kept for it
	riding              // on a link, where it takes up no room
	crammed             // it waits, on top of others, for room
)

// An agent is plain data, but for three pointers to what it shares: its class, its group and its corridor.
type agent struct {
	id   ID
	mode mode
	task task
	// grazing is set if a wall was in the way of its last step.
	grazing bool
	partner int32 // the slot of the agent that it would trade with

	// at is where it takes up room, or will. While it glides or rides it is seen elsewhere.
	at, velocity   geom.Vec
	radius         float64
	speed          float64 // on the ground where it is
	neighbourRange float64 // the widest gap at which it next looks for neighbours
	shortBy        float64 // how far short of its goal it may stop, noted in each Step to spare a look at its group
	facing         geom.Vec
	class          *class
	hint           ground.Hint

	traits
	rightOfWay
	route route
	order
	queue   queuing
	transit transit
}

// traits are the settings that an agent doesn't share with its class.
type traits struct {
	topSpeed, acceleration, turnRate float64
	priority                         int32
	holdsGround, speedByTerrain      bool
}

func (a *agent) ground() *ground.Ground { return a.class.ground }

func (a *agent) takesRoom() bool { return a.mode != absent && a.mode <= gliding }

// beat is the agent's own measure of time, that in which it walks its radius.
func (a *agent) beat(dt float64) float64 { return max(a.radius/a.speed, 2*dt) }

// ErrNoRoom is wrapped by the error of adding, moving or enlarging an agent for which the ground has no room.
var ErrNoRoom = errors.New("no room")

// Add puts an agent on the free ground nearest a.At, where it stands until it
// is given a goal.
func (c *Crowd) Add(a Agent) (ID, error) {
	ids, err := c.AddGroup(a, 1)
	if err != nil {
		return ID{}, err
	}
	return ids[0], nil
}

// AddGroup adds count like agents, packed about a.At on permitted ground that is
// joined to it. If a.At is blocked, a sealed pocket is passed over for open ground
// nearby. If they don't all fit, it adds none.
func (c *Crowd) AddGroup(a Agent, count int) ([]ID, error) {
	if count < 0 {
		return nil, fmt.Errorf("crowd: the count is %d; it must be 0 or more", count)
	}
	class, err := c.classFor(a)
	if err != nil {
		return nil, err
	}
	rooms := c.roomsAbout(class, a.At, count, math.Inf(1))
	if len(rooms) < count {
		return nil, fmt.Errorf("crowd: %w at %v: %d of %d agents of radius %g fit", ErrNoRoom, a.At, len(rooms), count, class.radius)
	}
	ids := make([]ID, count)
	for i, at := range rooms {
		ids[i] = c.enter(a, class, at)
	}
	return ids, nil
}

func (a Agent) validate() error {
	switch {
	case !a.At.IsFinite():
		return fmt.Errorf("the agent is at %v, which is not finite", a.At)
	case !(a.Speed > 0) || math.IsInf(a.Speed, 0):
		return fmt.Errorf("the agent's speed is %g; it must be finite and over 0", a.Speed)
	case !isSize(a.Acceleration) || !isSize(a.TurnRate):
		return fmt.Errorf("the agent's Acceleration is %g and its TurnRate %g; both must be finite, and 0 or more", a.Acceleration, a.TurnRate)
	case !a.Facing.IsFinite():
		return fmt.Errorf("the agent's Facing is %v, which is not finite", a.Facing)
	case a.Priority < -mostPriority || a.Priority > mostPriority:
		return fmt.Errorf("the agent's Priority is %d; it must be from %d to %d", a.Priority, -mostPriority, mostPriority)
	}
	return a.Rules.Validate()
}

// isSize reports whether x is finite, and 0 or more.
func isSize(x float64) bool { return x >= 0 && x <= math.MaxFloat64 }

func (c *Crowd) enter(settings Agent, class *class, at geom.Vec) ID {
	slot := int32(len(c.agents))
	if last := len(c.vacant) - 1; last >= 0 {
		slot, c.vacant = c.vacant[last], c.vacant[:last]
	} else {
		c.agents = append(c.agents, agent{})
	}
	c.serial = max(c.serial+1, 1)
	a := &c.agents[slot]
	*a = agent{id: ID{slot, c.serial}, mode: resting, at: at, facing: geom.V(1, 0)}
	a.group = c.idle()
	c.apply(a, settings, class)
	c.halt(a)
	c.index.note(a)
	return a.id
}

// Remove takes an agent out of the crowd.
func (c *Crowd) Remove(id ID) error {
	if err := c.checkIDs(id); err != nil {
		return err
	}
	c.vacate(&c.agents[id.slot])
	return nil
}

func (c *Crowd) vacate(a *agent) {
	c.leaveGroup(a)
	c.setCorridor(&a.route, nil)
	c.vacant = append(c.vacant, a.id.slot)
	c.index.note(a)
	*a = agent{}
}

// Len returns the number of agents.
func (c *Crowd) Len() int { return len(c.agents) - len(c.vacant) }

// present yields every agent.
func (c *Crowd) present(yield func(*agent) bool) {
	for i := range c.agents {
		if a := &c.agents[i]; a.mode != absent && !yield(a) {
			return
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
