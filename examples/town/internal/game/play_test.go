package game

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

var games = flag.Int("games", 1, "how many games of random play to try")

// TestRandomPlay does all that a player can, in any order, and looks for errors and for anyone in a wall.
func TestRandomPlay(t *testing.T) {
	for seed := range *games {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g, dice := start(t, 40), rand.New(rand.NewPCG(uint64(seed), 1))
			for range 40 {
				g = playAtRandom(t, g, dice)
				_, err := g.Plan(dice.IntN(8) == 0)
				require.NoError(t, err)
				g.play(t, 0.7) // Time enough to step out from under a new house.
				for id, body := range g.Crowd.Bodies() {
					space, err := g.World().SpaceFor(*g.mover(g.Units[id].Side))
					require.NoError(t, err)
					require.True(t, space.On(body.Deck).Walkable(body.At), "%v is in a wall: %+v", g.Units[id], body)
				}
			}
		})
	}
}

func playAtRandom(t *testing.T, g *Game, dice *rand.Rand) *Game {
	// Some points lie beside the map.
	anywhere := func() geom.Vec { return geom.V(dice.Float64()*48-2, dice.Float64()*48-2) }
	var things []collider.ID
	for id := range g.World().Colliders() {
		if g.CanRemove(id) {
			things = append(things, id)
		}
	}
	var err error
	thing, action := things[dice.IntN(len(things))], dice.IntN(16)
	t.Logf("tick %d: action %d, with %d selected", g.Ticks, action, len(g.Selected))
	switch action {
	case 0:
		box := geom.BoundsOf(anywhere(), anywhere())
		if g.Select(func(b crowd.Body) bool { return box.Contains(b.At) }); len(g.Selected) == 0 {
			g.Selected = g.side(Blue)
		}
	case 1, 2:
		err = g.march(anywhere())
	case 3:
		err = g.Order(crowd.Goal{Target: thing, Surround: true})
	case 4:
		err = g.Reform(crowd.Shape(dice.IntN(3)))
	case 5, 6:
		if house := HouseAt(g.at(g.Selected[0]).Lerp(anywhere(), 0.05), dice.Float64()*180); g.Fits(house) {
			err = g.Build(house)
		}
	case 7:
		from, to := anywhere(), anywhere()
		if _, ok := g.Survey(from, to); ok {
			err = g.Pave(from, to)
		}
	case 8:
		if goals := g.Goals(); len(goals) > 0 && isBuilding(goals[0]) {
			thing = goals[0].Target
		}
		err = g.Remove(thing)
	case 9:
		err = g.HandGateTo([]Side{Blue, Red}[dice.IntN(2)])
	case 10:
		err = g.Sail(anywhere())
	case 11:
		err = g.Use(dice.IntN(len(Planners)))
	case 12:
		var saved []byte
		saved, err = g.Save()
		require.NoError(t, err)
		g, err = Load(saved)
	case 13:
		err = g.Queue(crowd.Goal{To: anywhere()})
	case 14:
		body, _ := g.Crowd.Body(g.Selected[0])
		err = g.Detonate(body.At.Add(geom.V(0.5, 0.2)), body.Deck)
	case 15:
		for id, deck := range g.World().Decks() {
			if g.Planner == 0 && dice.IntN(3) == 0 {
				require.NoError(t, g.Order(crowd.Goal{To: deck.Floor.Centroid(), Deck: id}))
			}
		}
	}
	require.NoError(t, err)
	return g
}
