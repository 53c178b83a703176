package crowd

import (
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/formation"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/resolve"
)

// A group is the agents that share a goal. The first is that of the idle, who have none.
type group struct {
	index   int32
	members int32
	bulk    float64 // the sum of the members' squared radii
	goal    Goal
	point   geom.Vec    // where the goal is now
	deck    collider.ID // and on what
	version int64       // of the world in which that was looked up
	quarry  float64     // the radius of the agent that is chased
	gone    bool        // the target or the quarry has been removed
	// jostled is set while the quarry moves, if at all, only because others push it or those whom it chases.
	jostled bool
	// hasField is set once the work of a flow field has been charged for.
	hasField bool
	march    formation.March
	seating

	areas []*area // worked out from the goal and the world
}

// An area is the ground in range of a group's goal, for those of one space.
type area struct {
	space        *collider.Space
	sight        *ground.Ground
	resolve.Area // only of a Target
}

func (x *area) sees(from, to ground.Spot) bool {
	return x.sight == nil || x.sight.On(from.Sheet).Leads(from.At, to)
}

// area makes the agent's on the first call for a space, so that must come before the workers start.
func (a *agent) area() *area {
	g, space := a.group, a.class.ground.Space()
	for _, known := range g.areas {
		if known.space == space {
			return known
		}
	}
	made := &area{space: space}
	if g.goal.Sight != nil {
		// The mover has been checked, and the world by the agent's own space.
		if sight, err := space.Snapshot().SpaceFor(*g.goal.Sight); err == nil {
			made.sight = ground.New(sight, nil)
		}
	}
	if _, stands := space.Snapshot().Collider(g.goal.Target); stands {
		made.Set(space, gridless.Query{Target: g.goal.Target, Range: a.reach(), Sight: g.goal.Sight})
	}
	g.areas = slices.DeleteFunc(g.areas, func(old *area) bool { return old.space.Snapshot() != space.Snapshot() })
	g.areas = append(g.areas, made)
	return made
}

func (c *Crowd) idle() *group { return c.groups[0] }

func (g *group) isIdle() bool { return g.index == 0 }

func (g *group) marches() bool { return g.march.Phase != formation.None }

func (c *Crowd) newGroup(goal Goal) *group {
	if len(c.vacantGroups) == 0 {
		index := int32(len(c.groups))
		c.groups, c.vacantGroups = append(c.groups, &group{index: index}), append(c.vacantGroups, index)
	}
	last := len(c.vacantGroups) - 1
	g := c.groups[c.vacantGroups[last]]
	c.vacantGroups = c.vacantGroups[:last]
	c.setGoal(g, goal)
	return g
}

func (c *Crowd) setGoal(g *group, goal Goal) {
	g.goal, g.point, g.version, g.gone, g.jostled, g.hasField, g.areas = goal, goal.To, -1, false, false, false, nil
	c.locate(g)
}

// locate looks up where a group's goal is now.
func (c *Crowd) locate(g *group) {
	if g.version != c.version {
		g.version, g.vacant = c.version, g.vacant[:0]
		g.gone, g.deck = !g.goal.standsIn(c.world), g.goal.Deck
		if centroid, stands := c.world.Centroid(g.goal.Target); stands {
			g.point, g.deck = centroid, c.world.DeckOf(g.goal.Target)
		}
	}
	if g.goal.Chase == (ID{}) {
		return
	}
	quarry := c.find(g.goal.Chase)
	if g.gone = quarry == nil; g.gone {
		return
	}
	g.point, g.deck, g.quarry = quarry.At, quarry.deck(), quarry.Radius
	g.jostled = quarry.stage == arrived && !quarry.push.wasActive || quarry.scuffled > 0
	// One who has only been jostled off its place will be back.
	if g.goal.Range == 0 && !g.goal.Leave && quarry.stage == arrived && quarry.placing == placed && quarry.place.Dist(quarry.At) < 2*quarry.Radius {
		g.point, g.deck = quarry.place, quarry.ground().DeckOf(quarry.placeSheet)
	}
}

func (c *Crowd) joinGroup(a *agent, g *group) {
	g.members++
	g.bulk += float64(a.Radius * a.Radius)
	a.group = g
}

func (c *Crowd) leaveGroup(a *agent) {
	g := a.group
	if a.class != nil && a.barsTheWay() || a.mode == resting && g.goal.Range > 0 {
		c.openings++
	}
	if g.isIdle() {
		return
	}
	g.march.Dismiss(a.id.slot)
	a.group, g.bulk = c.idle(), max(0, g.bulk-float64(a.Radius*a.Radius))
	if g.members--; g.members > 0 {
		return
	}
	if g.marches() {
		c.formations = slices.DeleteFunc(c.formations, func(other *group) bool { return other == g })
	} else {
		delete(c.byGoal, g.goal)
	}
	*g = group{index: g.index, seating: seating{vacant: g.vacant[:0]}, march: g.march.Emptied()}
	c.vacantGroups = append(c.vacantGroups, g.index)
}
