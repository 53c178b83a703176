package crowd

import (
	"fmt"
	"math"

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
		At: a.seenAt(), Radius: a.radius, Speed: a.topSpeed, Rules: copyRules(a.ground().Rules),
		Priority: int(a.priority), HoldsGround: a.holdsGround, SpeedByTerrain: a.speedByTerrain,
		Acceleration: a.acceleration, TurnRate: a.turnRate, Facing: a.facing,
	}
	if mover := a.class.planner.mover; !isPlain(mover) {
		mover = copyMover(mover)
		settings.Mover = &mover
	}
	return settings, true
}

// Set changes an agent's settings, and keeps its ID and its order. It ignores At,
// and a zero Facing. An agent that no longer fits where it is, or may not stand
// there, is put in the nearest room. On error nothing changes.
func (c *Crowd) Set(id ID, settings Agent) error {
	if err := c.checkIDs(id); err != nil {
		return err
	}
	a := &c.agents[id.slot]
	settings.At = a.at
	class, err := c.classFor(settings)
	if err != nil {
		return err
	}
	changed, room := class != a.class, a.at
	if changed && a.takesRoom() {
		start, ok := c.lander.Land(class.ground, a.at, a.ground())
		if room, ok = c.roomFor(a, class, start, ok); !ok {
			return fmt.Errorf("crowd: %w at %v for agent %d with a radius of %g", ErrNoRoom, a.at, id.serial, class.radius)
		}
	}
	if a.holdsGround && (changed || !settings.HoldsGround) {
		c.openings++
	}
	c.apply(a, settings, class)
	if changed {
		if room != a.at {
			c.put(a, room)
		}
		c.index.note(a)
		c.reroute(a)
	}
	return nil
}

func (c *Crowd) apply(a *agent, settings Agent, class *class) {
	if g := a.group; !g.isIdle() && class != a.class {
		g.bulk = max(0, g.bulk+float64(class.radius*class.radius)-float64(a.radius*a.radius))
		g.march.muster()
	}
	// A game may set the same in every frame, and that must not undo the speed that the ground gives.
	if settings.Speed != a.topSpeed || settings.SpeedByTerrain != a.speedByTerrain || class != a.class {
		a.speed = settings.Speed
	}
	a.class, a.radius = class, class.radius
	a.traits = traits{settings.Speed, settings.Acceleration, settings.TurnRate, int32(settings.Priority), settings.HoldsGround, settings.SpeedByTerrain}
	if facing := direction(settings.Facing); facing != (geom.Vec{}) && settings.Facing != a.facing {
		a.facing = facing
	}
	c.topSpeed = max(c.topSpeed, settings.Speed)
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
func (c *Crowd) Teleport(id ID, to geom.Vec) error {
	if err := c.checkIDs(id); err != nil {
		return err
	}
	if !to.IsFinite() {
		return fmt.Errorf("crowd: the place to teleport to is %v, which is not finite", to)
	}
	a := &c.agents[id.slot]
	start, ok := c.lander.Land(a.ground(), to, nil)
	room, ok := c.roomFor(a, a.class, start, ok)
	if !ok {
		return fmt.Errorf("crowd: %w at %v for agent %d", ErrNoRoom, to, id.serial)
	}
	if a.holdsGround {
		c.openings++
	}
	c.put(a, room)
	c.reroute(a)
	return nil
}

// put sets an agent down in a room at once.
func (c *Crowd) put(a *agent, room geom.Vec) {
	c.leaveLink(a)
	a.at, a.velocity, a.intent, a.transit = room, geom.Vec{}, geom.Vec{}, transit{}
	a.mode, a.queue = a.footMode(), queuing{}
	c.index.note(a)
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
		c.goStraight(a, a.at)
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
	if a.stage != underControl {
		moving := a.velocity
		c.halt(a)
		if a.stage, a.velocity = underControl, moving; a.mode <= steered {
			a.mode = steered
		}
	}
	if a.mode == steered && a.command == (geom.Vec{}) && velocity != a.command {
		c.openings++
	}
	if a.command = velocity; math.IsInf(velocity.Len(), 1) {
		a.command = direction(velocity).Scale(math.MaxFloat32)
	}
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
		moving := a.velocity
		if c.halt(a); a.acceleration > 0 && a.mode == resting && moving != (geom.Vec{}) {
			if post := a.at.Add(moving.Scale(moving.Len() / (2 * a.acceleration))); a.ground().CanWalk(a.at, post) {
				a.place, a.velocity, a.mode = post, moving, walking
				c.goStraight(a, post)
			}
		}
	}
	return nil
}

// halt makes the place where an agent stands its post.
func (c *Crowd) halt(a *agent) {
	c.leaveGroup(a)
	a.order = order{group: c.idle(), placing: placed, place: a.at, stage: arrived, announced: true}
	c.dropRoute(a)
	a.route.need = needNothing
	a.rightOfWay, a.queue = newRightOfWay(c.now), queuing{}
	if a.mode <= steered {
		a.mode, a.velocity = resting, geom.Vec{}
	}
}
