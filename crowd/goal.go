package crowd

import (
	"errors"
	"fmt"
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
)

// A Goal is where agents are sent. Those with equal goals settle about it together.
type Goal struct {
	// To is the point to go to, unless there is a Target or a Chase.
	To geom.Vec
	// Deck is the one that To is on, or zero for the ground.
	Deck collider.ID
	// Target is a collider to walk up to, or the zero ID. Each agent of a group takes a
	// place against it, as far as there is room: on the near side if they are few, and else all round.
	Target collider.ID
	// Within is a stopping distance: an agent arrives with that much still to walk.
	Within float64
	// Spread is how much farther off an agent may settle when others have taken
	// the room. With 0 it is radius × (2 + 2√n) for n like agents. It is
	// exceeded only where the ground can't hold them all.
	Spread float64
	// Leave takes an agent out of the crowd in the Step after it arrives. It must
	// come Within the goal itself, so Spread plays no part.
	Leave bool

	// Chase is an agent to walk up to, and to follow wherever it goes, or the zero ID.
	Chase ID
	// Range, if over 0, takes the place of Within: an agent arrives when its centre is
	// within that straight distance of To, of the Chase's centre or of the Target's outline.
	Range float64
	// Sight, if set with a Range, asks also for a line to the goal that is clear to that mover, such as an arrow.
	Sight *collider.Mover
	// Surround spreads even a few agents evenly round a Target, or a Chase that stands.
	Surround bool
	// Facing is the way to look once it is there. With zero it looks at its Target, its Chase or what is in its Range.
	Facing geom.Vec
}

func (c *Crowd) checkGoal(g Goal, ids []ID) error {
	if err := c.checkIDs(ids...); err != nil {
		return err
	}
	if err := g.validate(); err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	if _, stands := c.World().Centroid(g.Target); g.hasTarget() && !stands {
		return fmt.Errorf("crowd: %w: the goal's target, %v, is no collider of the crowd's world", collider.ErrStale, g.Target)
	}
	if g.Chase == (ID{}) {
		return c.checkDeck(g.Deck)
	}
	for _, id := range ids {
		if id == g.Chase {
			return fmt.Errorf("crowd: agent %d can't chase itself", id.serial)
		}
	}
	return c.checkIDs(g.Chase)
}

func (g *Goal) validate() error {
	switch {
	case g.hasTarget() && g.Chase != (ID{}):
		return errors.New("the goal has both a Target and a Chase; give one of the two")
	case !g.hasTarget() && g.Chase == (ID{}) && !g.To.IsFinite():
		return fmt.Errorf("the goal is at %v, which is not finite", g.To)
	case !isSize(g.Within) || !isSize(g.Spread) || !isSize(g.Within+g.Spread):
		return fmt.Errorf("the goal's Within is %g and its Spread %g; both must be finite, and 0 or more", g.Within, g.Spread)
	case !isSize(g.Range):
		return fmt.Errorf("the goal's Range is %g; it must be finite, and 0 or more", g.Range)
	case g.Range > 0 && g.Within > 0:
		return errors.New("the goal has both Within and a Range; give one of the two")
	case g.Sight != nil && g.Range == 0:
		return errors.New("the goal has a Sight but no Range")
	case g.Surround && g.Chase == ID{} && (!g.hasTarget() || g.Range > 0):
		return errors.New("the goal's Surround needs a Target and no Range, or a Chase")
	case !g.Facing.IsFinite():
		return fmt.Errorf("the goal's Facing is %v, which is not finite", g.Facing)
	}
	return nil
}

func (g *Goal) hasTarget() bool { return g.Target != collider.ID{} }

// standsIn reports whether a world has the collider or the deck that the goal names.
func (g *Goal) standsIn(world *collider.Snapshot) (stands bool) {
	switch {
	case g.hasTarget():
		_, stands = world.Collider(g.Target)
	case g.Deck != collider.ID{}:
		_, stands = world.Deck(g.Deck)
	default:
		return true
	}
	return stands
}

// keyOf returns what is alike for all who share a goal. Equal sights get one pointer.
func (c *Crowd) keyOf(g Goal) (Goal, error) {
	if g.Spread = 0; g.hasTarget() || g.Chase != (ID{}) {
		g.To, g.Deck = geom.Vec{}, collider.ID{}
	}
	if !g.standsIn(c.world) {
		if err := c.takeInAll(); err != nil {
			return g, err
		}
	}
	if g.Sight == nil {
		return g, nil
	}
	if _, err := c.world.SpaceFor(*g.Sight); err != nil {
		return g, fmt.Errorf("crowd: the goal's Sight: %w", err)
	}
	for _, known := range c.sights {
		if known.Equal(*g.Sight) {
			g.Sight = known
			return g, nil
		}
	}
	sight := copyMover(*g.Sight)
	g.Sight, c.sights = &sight, append(c.sights, &sight)
	return g, nil
}

// touchingGap, in radii, is the gap at which one has walked up to another agent.
const touchingGap = 0.25

// within returns how much may be left of an agent's way to the goal's point when it arrives.
func (a *agent) within() float64 {
	g := a.group
	if g.goal.Chase != (ID{}) && g.goal.Range == 0 {
		return g.goal.Within + g.quarry + float64((1+touchingGap)*a.Radius)
	}
	return g.goal.Within
}

// spread returns how far from its goal the agent counts as arrived.
func (a *agent) spread() float64 {
	switch {
	case a.group.isIdle():
		return 4 * a.Radius
	case a.maxSpread > 0:
		return a.within() + a.maxSpread
	}
	return a.within() + float64(2*(a.Radius+math.Sqrt(a.group.bulk)))
}

// rangeSlack, in radii, is how far into its range a route leads, so that its end is in range whatever the rounding.
const rangeSlack = 0.05

// reach returns the goal's Range, but no less than a body can come to its goal.
func (a *agent) reach() float64 {
	switch g := a.group; {
	case g.goal.Chase != (ID{}):
		return max(g.goal.Range, g.quarry+float64((1+touchingGap)*a.Radius))
	case g.goal.hasTarget():
		return max(g.goal.Range, (1+touchingGap)*a.Radius)
	default:
		return g.goal.Range
	}
}

// isInRange reports whether the agent, at p, would be within its goal's Range, and in sight if that is asked.
func (a *agent) isInRange(p ground.Spot) bool {
	g := a.group
	if g.goal.hasTarget() {
		return a.area().Ranged() && a.area().HoldsOn(p.Sheet, p.At)
	}
	return p.At.Dist(g.point) <= a.reach() && a.area().sees(p, a.goalSpot())
}

func (a *agent) destination() corridor.Destination {
	g := a.group
	to := corridor.Destination{Point: g.point, Deck: g.deck, Target: g.goal.Target, Sight: g.goal.Sight}
	if g.goal.Range > 0 {
		to.Reach = max(a.reach()-float64(rangeSlack*a.Radius), a.reach()/2)
	}
	return to
}

func (a *agent) goalSpot() ground.Spot {
	return ground.Spot{At: a.group.point, Sheet: a.class.ground.SheetOf(a.group.deck)}
}
