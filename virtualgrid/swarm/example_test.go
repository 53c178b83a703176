package swarm_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/swarm"
)

// Two robots change ends in a corridor, by way of its one niche.
func Example() {
	world := collider.NewWorld(geom.R(0, 0, 7, 2))
	if err := world.SetFloor(collider.Box(geom.R(0, 0, 7, 1)), collider.Box(geom.R(4, 1, 5, 2))); err != nil {
		log.Fatal(err)
	}
	robots, err := swarm.New(world.Snapshot(), swarm.Config{Spacing: 1, Method: swarm.LaCAM, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	ends := []geom.Vec{geom.V(0.5, 0.5), geom.V(6.5, 0.5)}
	for i, end := range ends {
		id, err := robots.Add(end)
		if err != nil {
			log.Fatal(err)
		}
		if err := robots.Send(swarm.Goal{To: ends[1-i]}, id); err != nil {
			log.Fatal(err)
		}
		alone, _ := robots.StepsToGo(id)
		fmt.Println(id, "would need", alone, "steps alone")
	}
	for busy := true; busy; {
		if busy, err = robots.Step(); err != nil {
			log.Fatal(err)
		}
	}
	for id, body := range robots.Bodies() {
		fmt.Println(id, body.State, body.At)
	}
	// Output:
	// 1 would need 6 steps alone
	// 2 would need 6 steps alone
	// 1 arrived (6.5, 0.5)
	// 2 arrived (0.5, 0.5)
}
