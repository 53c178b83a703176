// Package game is the town's rules: all that it asks of the library, and nothing
// of the browser. Read it in this order:
//
//   - level.go loads the Tiled map
//   - units.go says who walks where, and how fast
//   - game.go makes the crowd, and steps it
//   - orders.go marches squads, and forecast.go tells when they will arrive
//   - villagers.go and rounds.go keep the others busy
//   - build.go edits the world
//   - save.go saves and loads it all
package game

import (
	"math/rand/v2"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/scenario"
)

// Tick is the seconds that one Step lasts. As it is fixed, the same orders give the same game.
const Tick = 1.0 / 30

// A Game is a town, with its villagers, two squads, a guard and a boat.
type Game struct {
	State
	Level *scenario.Scenario
	Crowd *crowd.Crowd
	// News is for the player, and for the client to clear once it is shown.
	News string
	// StepTime is what the crowd's last step took, and EditTime what it took to
	// catch up with the last edit.
	StepTime, EditTime time.Duration

	world *collider.World
	dice  *rand.Rand
	// errands are where villagers may go in the world as it is.
	errands []crowd.Goal
}

// State is what the game knows and the library doesn't. Handles can be stored, so it is saved as it is.
type State struct {
	Ticks    int
	Units    map[crowd.ID]Unit
	Selected []crowd.ID
	Gate     collider.ID
	Boat     crowd.ID
	// Rounds holds the patrol of each who has one.
	Rounds map[crowd.ID][]crowd.Goal
	// Blast is the last one, for the eye.
	Blast Blast
	// Planner is an index into [Planners].
	Planner int
}

// New starts a game, with the blue squad selected and on the march.
func New() (*Game, error) {
	level, err := loadLevel()
	if err != nil {
		return nil, err
	}
	world, err := level.World()
	if err != nil {
		return nil, err
	}
	g := &Game{Level: level, world: world.World}
	g.Units = map[crowd.ID]Unit{}
	g.Gate, _ = world.ID("gate")
	if err := g.begin(); err != nil {
		return nil, err
	}
	if _, err := g.muster(Red, g.Place("red camp"), 9); err != nil {
		return nil, err
	}
	if g.Selected, err = g.muster(Blue, g.Place("blue camp"), 16); err != nil {
		return nil, err
	}
	if err := g.postRounds(world); err != nil {
		return nil, err
	}
	if err := g.Populate(Village); err != nil {
		return nil, err
	}
	return g, g.Order(crowd.Goal{To: g.Place("green")})
}

// begin makes an empty crowd in the game's world.
func (g *Game) begin() (err error) {
	g.Crowd, err = crowd.New(g.world.Snapshot(), Planners[g.Planner].config())
	g.listErrands()
	g.seedDice()
	return err
}

// World returns the world as it is now.
func (g *Game) World() *collider.Snapshot { return g.world.Snapshot() }

// Step moves the game on by one [Tick].
func (g *Game) Step() error {
	g.Ticks++
	g.seedDice()
	if err := g.busyVillagers(); err != nil {
		return err
	}
	if err := g.resumeRounds(); err != nil {
		return err
	}
	began := time.Now()
	err := g.Crowd.Step(Tick)
	g.StepTime = time.Since(began)
	for _, event := range g.Crowd.Events() {
		if event.Kind == crowd.GaveUp && g.IsSelected(event.Agent) {
			g.News = g.excuse(event.Agent, event.Reason)
		}
	}
	return err
}

// seedDice makes chance follow from the tick, so that there is no more of it to save.
func (g *Game) seedDice() { g.dice = rand.New(rand.NewPCG(uint64(g.Ticks), 0x746f776e)) }
