package crowd

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// An Agent describes a body to add to a crowd.
type Agent struct {
	// At is where it appears, or as near as there is room.
	At geom.Vec
	// Radius must be over 0. Each radius in a crowd costs a planner of its own.
	Radius float64
	// Speed is its top speed, in units a second.
	Speed float64
	// Rules reprice or forbid kinds of ground and links for it, or are nil.
	Rules *collider.Rules
}

// An ID names an agent of one crowd until it is removed. The zero ID names none.
// The error for an ID that names none wraps [collider.ErrStale].
type ID struct {
	slot   int32
	serial uint32
}

// State is what an agent is doing.
type State uint8

// The states of an agent.
const (
	// Arrived: it is at its goal or settled about it, or it has no goal.
	Arrived State = iota
	// Moving: it is on its way.
	Moving
	// Waiting: it has no route yet, is held up, or is giving way.
	Waiting
	// Unreachable: there is no way to its goal. It goes as near as it can, and
	// tries again when the world changes.
	Unreachable
)

// String returns "arrived", "moving", "waiting" or "unreachable".
func (s State) String() string {
	if s > Unreachable {
		return fmt.Sprintf("State(%d)", uint8(s))
	}
	return [...]string{"arrived", "moving", "waiting", "unreachable"}[s]
}

// A Body is an agent as it is now.
type Body struct {
	At, Velocity geom.Vec
	Radius       float64
	State        State
	// Link is the link that it is riding, or the zero ID.
	Link collider.ID
}

type agent struct {
	id            ID // the serial is 0 in a vacant slot
	at, velocity  geom.Vec
	radius, speed float64
	build         *build
	rules         *collider.Rules
	sight         float64 // the widest gap at which it next looks for neighbours
	clearance     float64 // no wall is nearer than this
	grazing       bool    // a wall was in the way of its last step

	errand
	manners
	route  route
	flight flight
}

// ErrNoRoom is wrapped by the error of adding an agent for which the ground has no room.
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

// AddGroup adds count like agents, packed about a.At on ground that is connected
// to it. If they don't all fit, it adds none.
func (c *Crowd) AddGroup(a Agent, count int) ([]ID, error) {
	if err := a.validate(); err != nil {
		return nil, fmt.Errorf("crowd: %w", err)
	}
	if count < 0 {
		return nil, fmt.Errorf("crowd: the count is %d; it must be 0 or more", count)
	}
	b, err := c.buildFor(a.Radius)
	if err != nil {
		return nil, err
	}
	entrant := agent{radius: a.Radius, speed: a.Speed, build: b, rules: c.keepRules(a.Rules)}
	ids := []ID{}
	for entrant.at = range c.roomsAbout(a.At, &entrant, math.Inf(1)) {
		if len(ids) < count {
			ids = append(ids, c.enter(entrant))
		}
		if len(ids) == count {
			break
		}
	}
	if len(ids) < count {
		for _, id := range slices.Backward(ids) {
			c.vacate(&c.agents[id.slot])
		}
		return nil, fmt.Errorf("crowd: %w at %v: %d of %d agents of radius %g fit", ErrNoRoom, a.At, len(ids), count, a.Radius)
	}
	return ids, nil
}

func (a Agent) validate() error {
	switch {
	case !a.At.IsFinite():
		return fmt.Errorf("the agent is at %v, which is not finite", a.At)
	case !(a.Radius > 0) || math.IsInf(a.Radius, 0):
		return fmt.Errorf("the agent's radius is %g; it must be finite and over 0", a.Radius)
	case !(a.Speed > 0) || math.IsInf(a.Speed, 0):
		return fmt.Errorf("the agent's speed is %g; it must be finite and over 0", a.Speed)
	}
	return a.Rules.Validate()
}

// keepRules returns the crowd's own copy of rules. Equal rules get the same one.
func (c *Crowd) keepRules(r *collider.Rules) *collider.Rules {
	if r == nil {
		return nil
	}
	for _, kept := range c.rules {
		if reflect.DeepEqual(kept, r) {
			return kept
		}
	}
	kept := &collider.Rules{Costs: maps.Clone(r.Costs), Forbid: slices.Clone(r.Forbid), Only: slices.Clone(r.Only)}
	c.rules = append(c.rules, kept)
	return kept
}

func (c *Crowd) enter(entrant agent) ID {
	slot := int32(len(c.agents))
	if last := len(c.vacant) - 1; last >= 0 {
		slot, c.vacant = c.vacant[last], c.vacant[:last]
	} else {
		c.agents = append(c.agents, agent{})
	}
	c.serial, c.topSpeed = max(c.serial+1, 1), max(c.topSpeed, entrant.speed)
	entrant.id = ID{slot, c.serial}
	a := &c.agents[slot]
	*a = entrant
	c.halt(a)
	c.index.add(a)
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
	c.leaveParty(a)
	c.vacant = append(c.vacant, a.id.slot)
	*a = agent{}
	c.index.stale = true
}

func (c *Crowd) has(id ID) bool {
	return id.serial != 0 && int(id.slot) < len(c.agents) && c.agents[id.slot].id == id
}

func (c *Crowd) checkIDs(ids ...ID) error {
	for _, id := range ids {
		if !c.has(id) {
			return fmt.Errorf("crowd: %w: there is no agent %d: it was removed, or never added", collider.ErrStale, id.serial)
		}
	}
	return nil
}

// Len returns the number of agents.
func (c *Crowd) Len() int { return len(c.agents) - len(c.vacant) }

// Body returns an agent as it is now, or false if there is no such agent.
func (c *Crowd) Body(id ID) (Body, bool) {
	if !c.has(id) {
		return Body{}, false
	}
	return c.agents[id.slot].body(), true
}

// Bodies yields every agent. The loop may send, stop and remove agents.
func (c *Crowd) Bodies() iter.Seq2[ID, Body] {
	return func(yield func(ID, Body) bool) {
		for i := range len(c.agents) {
			if a := &c.agents[i]; a.id.serial != 0 && !yield(a.id, a.body()) {
				return
			}
		}
	}
}

func (a *agent) body() Body {
	b := Body{At: a.at, Velocity: a.velocity, Radius: a.radius, State: a.state()}
	if f := &a.flight; f.active {
		b.At, b.Velocity, b.Link = f.at, f.velocity, f.link
	}
	return b
}

func (a *agent) state() State {
	switch {
	case a.route.cutOff:
		return Unreachable
	case a.flight.active:
		return Moving
	case a.route.need == needsFirst:
		return Waiting
	case a.resting || a.hasArrived && a.isNearEnough(a.toGo()):
		return Arrived
	case a.pace < heldUpPace || a.deference > 0:
		return Waiting
	}
	return Moving
}

// beat is the agent's own measure of time, that in which it walks its radius.
// All patience is counted in beats, so a crowd acts alike at every scale.
func (a *agent) beat(dt float64) float64 { return max(a.radius/a.speed, 2*dt) }
