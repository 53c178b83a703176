package crowd

import (
	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/resolve"
)

// A group is the agents that share a goal. The first is that of the idle, who have none.
type group struct {
	pooled
	goal   Goal
	point  geom.Vec // where the goal is now
	quarry float64  // the radius of the agent that is chased
	gone   bool     // the target or the quarry has been removed
	// jostled is set while the quarry moves, if at all, only because others push it or those whom it chases.
	jostled bool
	members int32
	bulk    float64 // the sum of the members' squared radii
	// hasField is set once the work of a flow field has been charged for.
	hasField bool
	// allTouch is set if there is a place against the Target for every member.
	allTouch bool

	vacant []place
	// flow adds up the directions in which the comers came for their places.
	flow   geom.Vec
	comers float64
	march  march

	// What follows is worked out from the goal and the world.
	sight *collider.Space // that of the goal's Sight
	areas []*area
}

// An area is the ground in range of a group's Target, for those of one space.
type area struct {
	space *collider.Space
	resolve.Area
}

func (c *Crowd) idle() *group { return c.groups.all[0] }

func (g *group) isIdle() bool { return g.index == 0 }

func (c *Crowd) newGroup(goal Goal) *group {
	g := c.groups.take()
	*g = group{pooled: g.pooled, vacant: g.vacant[:0], march: g.march.emptied()}
	c.setGoal(g, goal)
	return g
}

func (c *Crowd) setGoal(g *group, goal Goal) {
	g.goal, g.point, g.gone, g.jostled = goal, goal.To, false, false
	c.locateGoal(g)
	c.locateQuarry(g)
}

// locateGoal looks up, in the crowd's world, what a group's goal names.
func (c *Crowd) locateGoal(g *group) {
	if g.goal.hasTarget() {
		centroid, stands := c.world.Centroid(g.goal.Target)
		if g.gone = !stands; stands {
			g.point = centroid
		}
	}
	if g.sight, g.areas = nil, nil; g.goal.Sight != nil {
		// The mover has been checked, and the world by the agents' own spaces.
		g.sight, _ = c.world.SpaceFor(*g.goal.Sight)
	}
}

// area returns the ground in range of the agent's Target. The first call for a
// space makes it, so that must come before the workers start.
func (a *agent) area() *area {
	g, space := a.group, a.ground().Space
	for _, known := range g.areas {
		if known.space == space {
			return known
		}
	}
	made := &area{space: space}
	made.Set(space, gridless.Query{Target: g.goal.Target, Range: a.reach(), Sight: g.goal.Sight})
	g.areas = append(g.areas, made)
	return made
}

func (c *Crowd) locateQuarry(g *group) {
	if g.goal.Chase != (ID{}) {
		quarry := c.find(g.goal.Chase)
		if g.gone = quarry == nil; quarry != nil {
			g.point, g.quarry, g.jostled = quarry.at, quarry.radius, quarry.stage == arrived || quarry.scuffled > 0
			// One who has only been jostled off its place will be back.
			if g.goal.Range == 0 && !g.goal.Leave && quarry.stage == arrived && quarry.placing == placed && quarry.toGo() < 2*quarry.radius {
				g.point = quarry.place
			}
		}
	}
}

func (c *Crowd) followQuarries() {
	c.anyChase = false
	for _, g := range c.groups.all {
		if g.members > 0 && g.goal.Chase != (ID{}) {
			c.locateQuarry(g)
			c.anyChase = true
		}
	}
}

// isChasing may be asked of a vacant slot.
func (a *agent) isChasing(quarry *agent) bool {
	return a.group != nil && a.group.goal.Chase == quarry.id
}

func (c *Crowd) joinGroup(a *agent, g *group) {
	g.members++
	g.bulk += float64(a.radius * a.radius)
	a.group = g
}

func (c *Crowd) leaveGroup(a *agent) {
	g := a.group
	if a.mode == resting && (a.holdsGround || g.goal.Range > 0) || a.stage == underControl {
		c.openings++
	}
	if g.isIdle() {
		return
	}
	g.march.dismiss(a.id.slot)
	a.group, g.bulk = c.idle(), max(0, g.bulk-float64(a.radius*a.radius))
	if g.members--; g.members == 0 {
		if g.march.phase == noMarch {
			delete(c.byGoal, g.goal)
		}
		g.sight, g.areas, g.vacant, g.march = nil, nil, g.vacant[:0], g.march.emptied()
		c.groups.give(g.index)
	}
}
