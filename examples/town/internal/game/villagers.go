package game

import (
	"slices"

	"github.com/gridless/gridless/crowd"
)

// How many agents the town has, soldiers included.
const Village, Fair = 120, 2000

const (
	// meanRest is the seconds for which a villager stays where it has arrived.
	meanRest = 3
	// strollRange is less than the river is wide.
	strollRange = 4
)

// Populate adds villagers all over the town, or takes some away, until there are so many agents.
func (g *Game) Populate(agents int) error {
	space, err := g.World().SpaceFor(*g.mover(Villager))
	if err != nil {
		return err
	}
	market, _ := space.Nearest(g.Place("market"))
	for g.Crowd.Len() < agents {
		at, _ := space.RandomPoint(g.dice, market, 0)
		// With SpeedByTerrain they don't just prefer roads: they are quicker on them.
		id, err := g.Crowd.Add(crowd.Agent{At: at, Mover: g.mover(Villager), Speed: 0.9 + g.dice.Float64()/2, SpeedByTerrain: true})
		if err != nil {
			return err
		}
		g.Units[id] = Unit{Side: Villager, Look: uint8(g.dice.Uint32())}
	}
	for id := range g.Crowd.Bodies() {
		if g.Crowd.Len() > agents && g.Units[id].Side == Villager {
			if err := g.Crowd.Remove(id); err != nil {
				return err
			}
			delete(g.Units, id)
		}
	}
	g.Selected = slices.DeleteFunc(g.Selected, func(id crowd.ID) bool { return g.Units[id] == Unit{} })
	return nil
}

// listErrands finds the houses and the haunts. Those who go to the same one share a search.
func (g *Game) listErrands() {
	g.errands = g.errands[:0]
	for _, place := range g.Level.Places {
		if place.Object.Class == "haunt" {
			g.errands = append(g.errands, crowd.Goal{To: place.At, Within: 2})
		}
	}
	for id := range g.World().Colliders() {
		if kind, _ := g.World().Kind(id); kind == House {
			g.errands = append(g.errands, crowd.Goal{Target: id, Within: 0.5})
		}
	}
}

// busyVillagers finds something to do for some of those who are idle.
func (g *Game) busyVillagers() error {
	space, err := g.World().SpaceFor(*g.mover(Villager))
	if err != nil {
		return err
	}
	for id, body := range g.Crowd.Bodies() {
		if !isIdle(body) || g.dice.Float64() > Tick/meanRest || g.Units[id].Side != Villager || g.IsSelected(id) {
			continue
		}
		goal := g.errands[g.dice.IntN(len(g.errands))]
		// The streets can't carry a whole fair, so then most only stroll about.
		if g.dice.IntN(g.Crowd.Len()) >= Village {
			if to, ok := space.On(body.Deck).RandomPoint(g.dice, body.At, strollRange); ok {
				goal = crowd.Goal{To: to, Deck: body.Deck, Within: 0.5}
			}
		}
		if err := g.Crowd.Send(goal, id); err != nil {
			return err
		}
	}
	return nil
}
