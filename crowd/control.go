package crowd

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/traffic"
	"github.com/gridless/gridless/geom"
)

// Agent returns an agent's settings, with where it is and how it faces, or false
// if there is no such agent. Its Rules and Mover are copies.
func (c *Crowd) Agent(id ID) (Agent, bool) {
	a := c.find(id)
	if a == nil {
		return Agent{}, false
	}
	settings := Agent{
		At: a.seenAt(), Deck: a.deck(), Radius: a.Radius, Speed: a.topSpeed, Rules: copyRules(a.ground().Rules),
		Priority: int(a.priority), HoldsGround: a.holdsGround, SpeedByTerrain: a.speedByTerrain,
		Acceleration: a.acceleration, TurnRate: a.turnRate, Facing: a.facing,
		Layer: bits.TrailingZeros16(a.On), Ignores: Layers(a.Ignores),
	}
	if mover := a.class.planner.Mover; !isPlain(mover) {
		mover = copyMover(mover)
		settings.Mover = &mover
	}
	return settings, true
}

// Set changes an agent's settings, and keeps its ID and its order. It ignores At and Deck,
// and a zero Facing. An agent that no longer fits where it is, or may not stand
// there, is put in the nearest room. On error nothing changes.
func (c *Crowd) Set(id ID, settings Agent) error {
	if err := c.checkIDs(id); err != nil {
		return err
	}
	a := &c.agents[id.slot]
	settings.At = a.At
	class, err := c.classFor(settings)
	if err != nil {
		return err
	}
	reshaped := class != a.class || settings.layers() != a.Layers
	// A game may set the same in every frame, and that must leave no trace.
	if !reshaped && settings.traits() == a.traits && (settings.Facing == a.facing || settings.Facing == geom.Vec{}) {
		return nil
	}
	room := a.spot()
	if reshaped && a.Solid {
		var fits bool
		if room, fits = c.roomFor(occupant{class.ground.On(a.Sheet), settings.layers(), id.slot}, a.At, a.ground()); !fits {
			return fmt.Errorf("crowd: %w at %v for agent %d with a radius of %g", ErrNoRoom, a.At, id.serial, class.ground.Radius())
		}
	}
	if a.barsTheWay() {
		c.openings++
	}
	reroutes := class != a.class || room != a.spot()
	c.apply(a, settings, class)
	if room != a.spot() {
		c.put(a, room)
	}
	if reshaped {
		a.isNewcomer = true
		c.noteMoved(a)
	}
	if reroutes {
		c.reroute(a)
	}
	c.touch(a)
	return nil
}

func (a Agent) traits() traits {
	return traits{a.Speed, a.Acceleration, a.TurnRate, int32(a.Priority), a.HoldsGround, a.SpeedByTerrain}
}

// barsTheWay reports whether others may have given up because of the agent.
func (a *agent) barsTheWay() bool {
	return a.holdsGround && a.mode == resting || a.topSpeed == 0 || a.stage == underControl
}

func (c *Crowd) apply(a *agent, settings Agent, class *class) {
	radius := class.ground.Radius()
	if g := a.group; !g.isIdle() && class != a.class {
		g.bulk = max(0, g.bulk+float64(radius*radius)-float64(a.Radius*a.Radius))
		g.march.Muster()
	}
	if a.class != nil {
		a.class.members--
	}
	class.members++
	a.class, a.Radius, a.Layers, a.traits = class, radius, settings.layers(), settings.traits()
	a.speed = cmp.Or(settings.Speed, a.speed, radius)
	a.noteFastest()
	if facing := direction(settings.Facing); facing != (geom.Vec{}) && settings.Facing != a.facing {
		a.facing, a.gaze = facing, geom.Vec{}
	}
	c.topSpeed = max(c.topSpeed, a.speed)
}

// direction is Unit for a vector from the game, whose square may overflow or vanish.
func direction(v geom.Vec) geom.Vec {
	if largest := max(math.Abs(v.X), math.Abs(v.Y)); largest > 0 {
		return geom.V(v.X/largest, v.Y/largest).Unit()
	}
	return geom.Vec{}
}

// Teleport puts an agent in the room nearest a point, even if it is on a link. It
// keeps its order. On error it stays where it is.
func (c *Crowd) Teleport(id ID, to geom.Vec) error { return c.TeleportOnto(id, to, collider.ID{}) }

// TeleportOnto is Teleport to a point of a deck.
func (c *Crowd) TeleportOnto(id ID, to geom.Vec, deck collider.ID) error {
	if err := c.checkIDs(id); err != nil {
		return err
	}
	if !to.IsFinite() {
		return fmt.Errorf("crowd: the place to teleport to is %v, which is not finite", to)
	}
	a := &c.agents[id.slot]
	under, err := c.groundFor(a.class, to, deck)
	if err != nil {
		return err
	}
	room, ok := c.roomFor(occupant{under, a.Layers, id.slot}, to, nil)
	if !ok {
		return fmt.Errorf("crowd: %w at %v for agent %d", ErrNoRoom, to, id.serial)
	}
	if a.barsTheWay() {
		c.openings++
	}
	c.put(a, room)
	c.reroute(a)
	c.touch(a)
	return nil
}

// put sets an agent down in a room at once.
func (c *Crowd) put(a *agent, room ground.Spot) {
	c.leaveLink(a)
	a.transit = transit{}
	c.setDown(a, room, a.footMode())
}

// footMode is the mode of an agent that has just come to stand on the ground.
func (a *agent) footMode() mode {
	if a.stage == underControl {
		return steered
	}
	return walking
}

// reroute has an agent that is no longer where or what it was find its way anew.
func (c *Crowd) reroute(a *agent) {
	switch {
	case a.stage == underControl:
		a.goStraight(a.spot())
	case a.group.isIdle():
		c.halt(a)
	default:
		c.dropRoute(a)
		c.resume(a)
	}
}

// Steer takes an agent's goal away and has it go at a velocity, up to its speed,
// until it is steered anew, sent or stopped. It slides along walls and bodies, all
// others make way for it unless they hold their ground, and none pushes it.
func (c *Crowd) Steer(id ID, velocity geom.Vec) error {
	if err := c.checkIDs(id); err != nil {
		return err
	}
	if !velocity.IsFinite() {
		return fmt.Errorf("crowd: the velocity is %v, which is not finite", velocity)
	}
	a := &c.agents[id.slot]
	if math.IsInf(velocity.Len(), 1) {
		velocity = direction(velocity).Scale(math.MaxFloat32)
	}
	if a.stage == underControl && a.command == velocity {
		return nil
	}
	if a.stage != underControl {
		moving := a.Velocity
		c.halt(a)
		a.stage, a.Velocity = underControl, moving
		if a.mode <= steered {
			a.mode = steered
		}
	} else if a.command == (geom.Vec{}) {
		c.openings++
	}
	a.command = velocity
	c.touch(a)
	return nil
}

// Stop takes agents' goals away. They stand where they are, make way for those
// who can't get round them, and then go back to that post. One on a link stops at
// its end, and one with an Acceleration where it can brake to.
func (c *Crowd) Stop(ids ...ID) error {
	if err := c.checkIDs(ids...); err != nil {
		return err
	}
	for _, id := range ids {
		a := &c.agents[id.slot]
		if a.group.isIdle() && a.stage != underControl {
			continue // a game may repeat an order in every frame
		}
		moving := a.Velocity
		c.halt(a)
		c.touch(a)
		if a.acceleration > 0 && a.mode == resting && moving != (geom.Vec{}) {
			if post := a.At.Add(moving.Scale(moving.Len() / (2 * a.acceleration))); a.ground().CanWalk(a.At, post) {
				a.place, a.placeSheet = post, a.ground().After(a.At, post).Sheet()
				a.Velocity, a.mode = moving, walking
				a.goStraight(a.placeSpot())
			}
		}
	}
	return nil
}

// halt makes the place where an agent stands its post.
func (c *Crowd) halt(a *agent) {
	c.leaveGroup(a)
	c.dropRoute(a)
	a.order = order{group: c.idle(), placing: placed, place: a.At, placeSheet: a.Sheet, stage: arrived, announced: true, retryAt: never}
	a.basis, a.rightOfWay, a.queue = currentBasis, newRightOfWay(c.now), traffic.Ticket{}
	if a.mode <= steered {
		a.mode, a.Velocity = resting, geom.Vec{}
		c.stir(a)
	}
}

// stir gets an agent that is being pushed off its spot.
func (c *Crowd) stir(a *agent) {
	if a.mode != resting || !a.push.isActive() {
		return
	}
	if a.holdsGround {
		c.openings++
	}
	a.mode, a.since = walking, c.now
}
