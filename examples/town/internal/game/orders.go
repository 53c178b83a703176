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

// Select chooses among the agents of whom a test holds: those of the first side that has
// any. The test is the client's, as a box on an isometric screen is no box on the ground.
func (g *Game) Select(holds func(crowd.Body) bool) {
	g.Selected = nil
	for _, side := range []Side{Blue, Red, Guard, Villager} {
		for id, body := range g.Crowd.Bodies() {
			if g.Units[id].Side == side && holds(body) {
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

// Formation returns the shape in which those selected march.
func (g *Game) Formation() crowd.Shape {
	if len(g.Selected) == 0 {
		return crowd.Box
	}
	return g.Units[g.Selected[0]].Formation
}

// Goals returns what the first who is selected has yet to reach, in order.
func (g *Game) Goals() []crowd.Goal {
	if len(g.Selected) == 0 {
		return nil
	}
	goal, ok := g.Crowd.Goal(g.Selected[0])
	if _, stands := g.World().Collider(goal.Target); !ok || !stands && isBuilding(goal) {
		return nil
	}
	return g.Crowd.AppendGoals([]crowd.Goal{goal}, g.Selected[0])
}

func isBuilding(goal crowd.Goal) bool { return goal.Target != collider.ID{} }

// Order sends those selected to stand round a building, or to a point in formation.
func (g *Game) Order(goal crowd.Goal) error {
	if err := g.checkOrder(goal); err != nil {
		return err
	}
	if len(g.Selected) == 1 || isBuilding(goal) {
		return g.Crowd.Send(goal, g.Selected...)
	}
	return g.Crowd.March(goal, crowd.Formation{Shape: g.Formation(), Spacing: rankSpacing}, g.Selected...)
}

// Queue gives those selected a goal to go on to, after those that they have.
func (g *Game) Queue(goal crowd.Goal) error {
	if err := g.checkOrder(goal); err != nil {
		return err
	}
	return g.Crowd.Queue(goal, g.Selected...)
}

func (g *Game) checkOrder(goal crowd.Goal) error {
	if len(g.Selected) == 0 {
		return errNobody
	}
	if goal.Deck != (collider.ID{}) && !g.climbs(g.Units[g.Selected[0]].Side) {
		return errors.New("only the navmesh leads onto a bridge or a wall")
	}
	return nil
}

// Reform has those selected take a formation, on the march or where they stand.
// If they are sent to a building, it is for their next march.
func (g *Game) Reform(shape crowd.Shape) error {
	for _, id := range g.Selected {
		unit := g.Units[id]
		unit.Formation = shape
		g.Units[id] = unit
	}
	goals := g.Goals()
	switch {
	case len(g.Selected) == 0:
		return errNobody
	case len(g.Selected) == 1 || len(goals) > 0 && isBuilding(goals[0]):
		return nil
	case len(goals) == 0:
		body, _ := g.Crowd.Body(g.Selected[0])
		return g.Order(crowd.Goal{To: body.At, Deck: body.Deck})
	}
	err := g.Order(goals[0])
	for _, goal := range goals[1:] {
		err = errors.Join(err, g.Queue(goal))
	}
	return err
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
	reaches := func(mover collider.Mover, to geom.Vec, deck collider.ID) bool {
		space, err := g.World().SpaceFor(mover)
		if err != nil {
			return false
		}
		there := space.On(deck)
		to, _ = there.Nearest(to)
		return space.On(body.Deck).Locate(body.At).Reaches(there.Locate(to))
	}
	if middle, ok := g.World().Centroid(goal.Target); ok {
		goal.To = middle
	}
	own := *g.mover(g.Units[id].Side)
	switch {
	case reaches(own, goal.To, goal.Deck):
		return "Nobody can stand there, so they go as near as they can."
	case reaches(*g.mover(g.GateKeeper()), goal.To, goal.Deck) && g.Units[id].Side != g.GateKeeper():
		return fmt.Sprintf("The gate opens only to %s, so they go as near as they can.", g.GateKeeper())
	case !reaches(own, g.Place("market"), collider.ID{}):
		return "Walled in! Remove a house to open a way, and they will go on by themselves."
	}
	return "That place is walled off, so they go as near as they can."
}
