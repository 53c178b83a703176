package game

import (
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// pauseTicks is the most that the guard or the boat rests before it goes back to its round.
const pauseTicks = 5 / Tick

// postRounds adds the guard, who patrols the wall and the yard, and the boat, which plies the river.
// Both are in the one crowd: those on a bridge don't meet those under it.
func (g *Game) postRounds(world *scenario.World) error {
	g.Rounds = map[crowd.ID][]crowd.Goal{}
	post := func(side Side, agent crowd.Agent, places ...string) (crowd.ID, error) {
		var round []crowd.Goal
		for _, name := range places {
			for _, place := range g.Level.Places {
				if place.Name == name {
					deck, _ := world.Deck(place.Deck)
					round = append(round, crowd.Goal{To: place.At, Deck: deck})
				}
			}
		}
		last := round[len(round)-1]
		agent.At, agent.Deck, agent.Mover = last.To, last.Deck, movers[side]
		id, err := g.Crowd.Add(agent)
		if err != nil {
			return id, err
		}
		g.Units[id], g.Rounds[id] = Unit{Side: side}, round
		return id, g.Crowd.Patrol(round, id)
	}
	if _, err := post(Guard, crowd.Agent{Speed: 1.4, Priority: 1}, "north post", "yard post", "south post"); err != nil {
		return err
	}
	boat := crowd.Agent{Speed: 1.8, Acceleration: 2, TurnRate: 120, Facing: geom.V(0, 1), Priority: 2}
	var err error
	g.Boat, err = post(Boat, boat, "downstream", "upstream")
	return err
}

// Sail sends the boat to a point, or as near as it can float.
func (g *Game) Sail(to geom.Vec) error { return g.Crowd.Send(crowd.Goal{To: to}, g.Boat) }

// resumeRounds has those whom the player sent elsewhere go back to their patrols.
func (g *Game) resumeRounds() error {
	if g.Ticks%pauseTicks != 0 {
		return nil
	}
	for id, body := range g.Crowd.Bodies() {
		if round := g.Rounds[id]; round != nil && isIdle(body) && !g.IsSelected(id) {
			if err := g.Crowd.Patrol(round, id); err != nil {
				return err
			}
		}
	}
	return nil
}

func isIdle(body crowd.Body) bool {
	return body.State == crowd.Arrived || body.State == crowd.Unreachable
}
