package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

const rankSpacing = 0.8

var errNobody = errors.New("nobody is selected: drag a box round a squad first")

// Select chooses among the agents at whose feet a test holds: the blue soldiers
// or, if there are none, the red ones, or else the villagers. The test is the
// client's, as a box on an isometric screen is no box on the ground.
func (g *Game) Select(holds func(at geom.Vec) bool) {
	g.Selected = nil
	for _, side := range []Side{Blue, Red, Villager} {
		for id, body := range g.Crowd.Bodies() {
			if g.Units[id].Side == side && holds(body.At) {
				g.Selected = append(g.Selected, id)
			}
		}
		if len(g.Selected) > 0 {
			return
		}
	}
}

// IsSelected reports whether an agent takes the player's orders.
func (g *Game) IsSelected(id crowd.ID) bool { return slices.Contains(g.Selected, id) }

// March sends those selected to a point, in formation.
func (g *Game) March(to geom.Vec) error {
	switch len(g.Selected) {
	case 0:
		return errNobody
	case 1:
		return g.Crowd.Send(crowd.Goal{To: to}, g.Selected...)
	}
	return g.Crowd.March(crowd.Goal{To: to}, crowd.Formation{Shape: g.Formation, Spacing: rankSpacing}, g.Selected...)
}

// Reform has those selected take a formation, on the march or where they stand.
func (g *Game) Reform(shape crowd.Shape) error {
	if g.Formation = shape; len(g.Selected) == 0 {
		return nil
	}
	if goal, ok := g.Crowd.Goal(g.Selected[0]); ok && goal.Target == (collider.ID{}) {
		return g.March(goal.To)
	}
	body, _ := g.Crowd.Body(g.Selected[0])
	return g.March(body.At)
}

// Surround sends those selected to stand round a building.
func (g *Game) Surround(building collider.ID) error {
	if len(g.Selected) == 0 {
		return errNobody
	}
	return g.Crowd.Send(crowd.Goal{Target: building, Surround: len(g.Selected) > 1}, g.Selected...)
}

// excuse tells the player why an agent has given up.
func (g *Game) excuse(id crowd.ID, reason crowd.Reason) string {
	switch reason {
	case crowd.NoWay:
		return g.whyNoWay(id)
	case crowd.TargetGone:
		return "What they were sent to is gone."
	}
	return "Others are in the way."
}

// whyNoWay asks the world what would have to be different. None of this is a search.
func (g *Game) whyNoWay(id crowd.ID) string {
	body, _ := g.Crowd.Body(id)
	goal, _ := g.Crowd.Goal(id)
	reaches := func(mover collider.Mover, to geom.Vec) bool {
		space, err := g.World().SpaceFor(mover)
		if err != nil {
			return false
		}
		to, _ = space.Nearest(to)
		return space.Reachable(body.At, to)
	}
	if middle, ok := g.World().Centroid(goal.Target); ok {
		goal.To = middle
	}
	own := *movers[g.Units[id].Side]
	switch {
	case reaches(own, goal.To):
		return "Nobody can stand there, so they go as near as they can."
	case reaches(*movers[g.GateKeeper()], goal.To) && g.Units[id].Side != g.GateKeeper():
		return fmt.Sprintf("The gate opens only to %s, so they go as near as they can.", g.GateKeeper())
	case !reaches(own, g.Place("market")):
		return "Walled in! Remove a house to open a way, and they will go on by themselves."
	}
	return "That place is walled off, so they go as near as they can."
}
