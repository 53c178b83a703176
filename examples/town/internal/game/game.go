// Package game is the town's rules: all that it asks of the library, and
// nothing of the browser.
package game

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

const (
	radius    = 0.22
	heroSpeed = 3.5
)

// A Game is a town with a hero, who follows one path, and a crowd of villagers.
type Game struct {
	// Things are what stands in the town, oldest first.
	Things []Thing
	Hero   geom.Vec
	Path   gridless.Path
	// QueryTime is what the hero's path took to find, and SyncTime what the
	// planners took to catch up with the last edit.
	QueryTime, SyncTime time.Duration
	Crowd               *crowd.Crowd

	world   *collider.World
	planner planner
	errand  gridless.Query
	dice    *rand.Rand
}

// New lays out the town, with the first of the [Planners].
func New(villagers int) (*Game, error) {
	g := &Game{
		world: collider.NewWorld(Bounds), dice: rand.New(rand.NewPCG(1, 2)),
		Hero: geom.V(13, 11), errand: gridless.Query{To: geom.V(23.5, 16)},
	}
	if err := g.layOut(); err != nil {
		return nil, err
	}
	if err := g.Use(Planners[0]); err != nil {
		return nil, err
	}
	for range villagers {
		at, _ := g.planner.Space().RandomPoint(g.dice, g.Hero, 0)
		if _, err := g.Crowd.Add(g.villager(at)); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *Game) villager(at geom.Vec) crowd.Agent {
	return crowd.Agent{At: at, Radius: radius, Speed: 1 + g.dice.Float64()*0.7}
}

// Use makes everyone plan another way, from where they stand.
func (g *Game) Use(choice Choice) error {
	next, err := choice.build(g.world.Snapshot(), radius)
	if err != nil {
		return err
	}
	// Everyone has one radius, so the hero and the crowd share a planner.
	shared := func(*collider.Snapshot, float64) (gridless.Planner, error) { return next, nil }
	villagers, err := crowd.New(g.world.Snapshot(), crowd.Config{Planner: shared, PlansPerStep: 2})
	if err != nil {
		return err
	}
	if g.Crowd != nil {
		for _, body := range g.Crowd.Bodies() {
			if _, err := villagers.Add(g.villager(body.At)); err != nil {
				return err
			}
		}
	}
	g.planner, g.Crowd = next, villagers
	return g.plan()
}

// WalkTo sends the hero to a point, or as near as can be.
func (g *Game) WalkTo(p geom.Vec) error {
	g.errand = gridless.Query{To: p}
	return g.plan()
}

// Visit sends the hero up to a thing.
func (g *Game) Visit(thing Thing) error {
	g.errand = gridless.Query{Target: thing.ID}
	return g.plan()
}

func (g *Game) plan() error {
	g.errand.From = g.Hero
	began := time.Now()
	err := g.planner.FindPath(&g.Path, g.errand)
	g.QueryTime = time.Since(began)
	return err
}

// Insides returns the planner's structure, and its work on the hero's path.
func (g *Game) Insides() (*gridless.Insides, error) { return g.planner.Inspect(g.errand) }

// Fits reports whether a house would have ground under its middle and its
// corners. The library doesn't mind overlaps; the eye does.
func (g *Game) Fits(house Thing) bool {
	corners := house.Corners()
	return !slices.ContainsFunc(append(corners[:], house.At), func(p geom.Vec) bool {
		return !Bounds.Contains(p) || len(g.world.Snapshot().CollidersAt(p)) > 0
	})
}

// Build places a house, whoever stands there.
func (g *Game) Build(house Thing) error {
	if !g.Fits(house) {
		return errors.New("there is no room for a house there")
	}
	if err := g.add(house); err != nil {
		return err
	}
	return g.sync()
}

// Remove takes a thing away.
func (g *Game) Remove(thing Thing) error {
	if err := g.world.Remove(thing.ID); err != nil {
		return fmt.Errorf("removing what stands at %v: %w", thing.At, err)
	}
	g.Things = slices.DeleteFunc(g.Things, func(t Thing) bool { return t.ID == thing.ID })
	if g.errand.Target == thing.ID {
		g.errand = gridless.Query{To: thing.At}
	}
	return g.sync()
}

func (g *Game) sync() error {
	began := time.Now()
	err := errors.Join(g.planner.Sync(g.world.Snapshot()), g.Crowd.Sync(g.world.Snapshot()))
	if g.SyncTime = time.Since(began); err != nil {
		return err
	}
	// Path.Check would tell whether the way is blocked, but a shorter one may have opened.
	return g.plan()
}

// ThingAt returns what stands on a point of the ground.
func (g *Game) ThingAt(p geom.Vec) (Thing, bool) {
	ids := g.world.Snapshot().CollidersAt(p)
	if i := slices.IndexFunc(g.Things, func(t Thing) bool { return slices.Contains(ids, t.ID) }); i >= 0 {
		return g.Things[i], true
	}
	return Thing{}, false
}

// Step moves everyone on by dt seconds. Villagers who have nothing to do soon
// think of somewhere to go.
func (g *Game) Step(dt float64) error {
	g.Hero, _ = g.Path.Advance(g.Hero, heroSpeed*dt)
	for id, body := range g.Crowd.Bodies() {
		if idle := body.State == crowd.Arrived || body.State == crowd.Unreachable; idle && g.dice.Float64() < dt {
			if err := g.Crowd.Send(g.whim(), id); err != nil {
				return err
			}
		}
	}
	return g.Crowd.Step(dt)
}

// whim picks one of a few places, so that villagers can share flow fields.
func (g *Game) whim() crowd.Goal { return crowd.Goal{To: haunts[g.dice.IntN(len(haunts))], Within: 1} }
