package gridless_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

// A hero walks to a mill, and plans again when a wall goes up in the way.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	world := collider.NewWorld(geom.R(0, 0, 20, 10))
	mill, err := world.Add(collider.Box(geom.R(16, 4, 18, 6)))
	check(err)
	nav, err := navmesh.New(world.Snapshot(), navmesh.Config{})
	check(err)

	var path gridless.Path
	hero := geom.V(1, 5)
	check(nav.FindPath(&path, gridless.Query{From: hero, Target: mill}))
	hero, _ = path.Advance(hero, 4)

	_, err = world.Add(collider.Box(geom.R(9, 2, 10, 10)))
	check(err)
	check(nav.Sync(world.Snapshot()))
	if errors.Is(path.Check(nav.Space(), nil), collider.ErrBlocked) {
		check(nav.FindPath(&path, gridless.Query{From: hero, Target: mill}))
	}
	fmt.Printf("%v along %.1f\n", path.Status, path.Points)
	// Output: reached along [{5.0 5.0} {9.0 2.0} {10.0 2.0} {16.0 4.6}]
}

// A charger goes straight at its goal, and stops at the first wall.
type charger struct{ space *collider.Space }

func (c *charger) Sync(world *collider.Snapshot) (err error) {
	c.space, err = world.SpaceFor(collider.Mover{Radius: 0.5, KeepsOff: []collider.Kind{collider.Decks}})
	return err
}

func (c *charger) FindPath(path *gridless.Path, q gridless.Query) error {
	start, ok, err := path.Begin(c.space, q)
	if !ok {
		return err
	}
	end, status := path.Goal, gridless.Reached
	if hit, stopped := c.space.Raycast(start, end); stopped {
		end, status = hit.Point, gridless.Nearest
	}
	path.Points, path.Expanded = append(path.Points, start, end), 1
	path.Finish(c.space, q, status)
	return nil
}

// A planner of your own needs two methods.
func ExamplePlanner() {
	world := collider.NewWorld(geom.R(0, 0, 20, 10))
	_, err := world.Add(collider.Box(geom.R(9, 2, 10, 10)))
	var (
		bull gridless.Planner = new(charger)
		path gridless.Path
	)
	if err := errors.Join(err, bull.Sync(world.Snapshot()), bull.FindPath(&path, gridless.Query{From: geom.V(1, 5), To: geom.V(18, 5)})); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v after %.1f\n", path.Status, path.Length)
	// Output: nearest after 7.5
}
