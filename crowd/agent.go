package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/pathqueue"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/crowd/internal/traffic"
	"github.com/gridless/gridless/geom"
)

// An Agent describes a body to add to a crowd, or the settings of one that is in it.
type Agent struct {
	// At is where it appears, or as near as there is room.
	At geom.Vec
	// Deck is the one that it appears on, or zero for the ground.
	Deck collider.ID
	// Radius must be over 0, unless a Mover gives it. Each radius in a crowd costs a planner of its own.
	Radius float64
	// Speed is its top speed, in units a second. With 0 it is rooted: it keeps its order, and only a push moves it.
	Speed float64
	// Rules reprice or forbid kinds of ground and links for it, or are nil.
	Rules *collider.Rules
	// Mover, if set, says what is solid to it. Radius must then be 0 or the mover's.
	Mover *collider.Mover

	// Priority decides who gives way: the lower to the higher. It is from −1,000,000 to 1,000,000.
	Priority int
	// HoldsGround keeps it from making way for anyone while it is at rest, and ever for one that is steered.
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
	// Layer is from 0 to 15. Two agents collide unless one Ignores the other's.
	Layer int
	// Ignores has the bit 1<<n for each layer n that it passes through. With
	// AllLayers it just follows its route, at a small part of the cost.
	Ignores Layers
}

// Layers is a set of the layers that agents are on.
type Layers uint16

// AllLayers is the set of all 16.
const AllLayers Layers = math.MaxUint16

func (a Agent) layers() proximity.Layers {
	return proximity.Layers{On: 1 << a.Layer, Ignores: uint16(a.Ignores)}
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

// An agent is plain data, but for its body, class and group, and for what never changes.
type agent struct {
	// Body.At is where it takes up room, or will. While it glides or rides it is seen elsewhere.
	*proximity.Body
	id    ID
	mode  mode
	class *class
	traits
	gait
	notes
	rightOfWay
	route corridor.Route
	queue traffic.Ticket
	push  push
	order
	transit transit
}

// gait is how an agent is moving.
type gait struct {
	speed          float64 // on the ground where it is; never 0
	facing         geom.Vec
	neighbourRange float64 // the widest gap at which it next looks for neighbours
	thoughtAt      int64   // the last tick in which it did not coast
	shortBy        float64 // how far short of its route's end it may be done with that
	grazing        bool    // a wall was in the way of its last step
	isNewcomer     bool    // it has appeared where it is, and those who coast have yet to hear
}

// notes pass from one part of a tick to the next, or spare work. No save holds them.
type notes struct {
	task    task
	partner int32 // the slot of the agent that its task concerns
	hint    ground.Hint
	// isQuarry is set once another has chased it.
	isQuarry bool
	// wish is the velocity with which it presses, wished where that would take it, and behind its turn in closeUp.
	wish   geom.Vec
	wished ground.Spot
	behind float64
}

// traits are the settings that an agent doesn't share with its class.
type traits struct {
	topSpeed, acceleration, turnRate float64
	priority                         int32
	holdsGround, speedByTerrain      bool
}

// ground answers all that is asked about walls and terrain on an agent's behalf.
func (a *agent) ground() *ground.Ground { return a.class.ground.On(a.Sheet) }

func (a *agent) spot() ground.Spot { return ground.Spot{At: a.At, Sheet: a.Sheet} }

func (a *agent) placeSpot() ground.Spot { return ground.Spot{At: a.place, Sheet: a.placeSheet} }

func (a *agent) setPlace(s ground.Spot) { a.place, a.placeSheet = s.At, s.Sheet }

func (a *agent) toGo() float64 { return a.route.ToGo(a.At) }

// setDown puts an agent somewhere at once.
func (c *Crowd) setDown(a *agent, at ground.Spot, m mode) {
	a.At, a.Sheet = at.At, at.Sheet
	a.mode, a.Solid, a.isNewcomer = m, m <= gliding, !a.IsGhost()
	a.Velocity, a.intent, a.queue, a.push, a.route.InSight = geom.Vec{}, geom.Vec{}, traffic.Ticket{}, push{}, false
	c.noteMoved(a)
	c.wake(a)
}

func (c *Crowd) noteMoved(a *agent) {
	c.index.Note(a.id.slot)
	c.everyone.Note(a.id.slot)
}

// beat is the agent's own measure of time, that in which it walks its radius.
func (a *agent) beat(dt float64) float64 { return max(a.Radius/a.speed, 2*dt) }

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
	under, err := c.groundFor(class, a.At, a.Deck)
	if err != nil {
		return nil, err
	}
	rooms := c.roomsAbout(occupant{under, a.layers(), -1}, a.At, count, math.Inf(1))
	if len(rooms) < count {
		return nil, fmt.Errorf("crowd: %w at %v: %d of %d agents of radius %g fit", ErrNoRoom, a.At, len(rooms), count, class.ground.Radius())
	}
	ids := make([]ID, count)
	for i, at := range rooms {
		ids[i] = c.enter(a, class, ground.Spot{At: at, Sheet: under.Sheet()})
	}
	return ids, nil
}

// groundFor returns the ground of a class on which the game means to put an agent.
func (c *Crowd) groundFor(k *class, at geom.Vec, deck collider.ID) (*ground.Ground, error) {
	if err := c.checkDeck(deck); err != nil {
		return nil, err
	}
	if c.takeInAt(at); k.ground.SheetOf(deck) < 0 {
		if err := c.takeInAll(); err != nil {
			return nil, err
		}
	}
	return k.ground.On(k.ground.SheetOf(deck)), nil
}

func (c *Crowd) checkDeck(deck collider.ID) error {
	if deck == (collider.ID{}) {
		return nil
	}
	if _, stands := c.World().Deck(deck); !stands {
		return fmt.Errorf("crowd: %w: %v is no deck of the crowd's world", collider.ErrStale, deck)
	}
	return nil
}

func (a Agent) validate() error {
	switch {
	case !a.At.IsFinite():
		return fmt.Errorf("the agent is at %v, which is not finite", a.At)
	case !isSize(a.Speed):
		return fmt.Errorf("the agent's speed is %g; it must be finite, and 0 or more", a.Speed)
	case !isSize(a.Acceleration) || !isSize(a.TurnRate):
		return fmt.Errorf("the agent's Acceleration is %g and its TurnRate %g; both must be finite, and 0 or more", a.Acceleration, a.TurnRate)
	case !a.Facing.IsFinite():
		return fmt.Errorf("the agent's Facing is %v, which is not finite", a.Facing)
	case a.Layer < 0 || a.Layer > 15:
		return fmt.Errorf("the agent's Layer is %d; it must be from 0 to 15", a.Layer)
	case a.Priority < -mostPriority || a.Priority > mostPriority:
		return fmt.Errorf("the agent's Priority is %d; it must be from %d to %d", a.Priority, -mostPriority, mostPriority)
	}
	return a.Rules.Validate()
}

// isSize reports whether x is finite, and 0 or more.
func isSize(x float64) bool { return x >= 0 && x <= math.MaxFloat64 }

func (c *Crowd) enter(settings Agent, class *class, at ground.Spot) ID {
	if len(c.vacant) == 0 {
		c.addSlot()
	}
	last := len(c.vacant) - 1
	slot := c.vacant[last]
	c.vacant, c.serial = c.vacant[:last], max(c.serial+1, 1)
	a := &c.agents[slot]
	a.id, a.group, a.facing, a.thoughtAt = ID{slot, c.serial}, c.idle(), geom.V(1, 0), c.tick
	c.apply(a, settings, class)
	c.setDown(a, at, resting)
	c.halt(a)
	c.touch(a)
	return a.id
}

func (c *Crowd) addSlot() {
	slot, moves := len(c.agents), len(c.bodies) == cap(c.bodies)
	c.bodies, c.alarms = append(c.bodies, proximity.Body{}), append(c.alarms, math.Inf(1))
	c.agents, c.figures = append(c.agents, agent{Body: &c.bodies[slot]}), append(c.figures, figure{})
	c.vacant = append(c.vacant, int32(slot))
	if moves {
		c.linkBodies()
	}
}

func (c *Crowd) linkBodies() {
	for i := range c.agents {
		c.agents[i].Body = &c.bodies[i]
	}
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
	slot := a.id.slot
	if a.isQuarry {
		c.wakeChasersOf(a)
	}
	c.leaveGroup(a)
	c.noteMoved(a)
	c.paths.Ask(slot, pathqueue.Request{})
	a.class.members--
	*a = agent{Body: a.Body}
	*a.Body, c.alarms[slot], c.figures[slot] = proximity.Body{}, math.Inf(1), figure{}
	c.vacant = append(c.vacant, slot)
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
