package crowd_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	world := collider.NewWorld(geom.R(0, 0, 30, 20))
	army, err := crowd.New(world.Snapshot(), crowd.Config{})
	check(err)
	squad, err := army.AddGroup(crowd.Agent{At: geom.V(4, 10), Radius: 0.3, Speed: 3}, 20)
	check(err)
	check(army.Send(crowd.Goal{To: geom.V(26, 10)}, squad...))

	for frame := range 20 * 60 {
		if frame == 60 { // A tower goes up in their way.
			_, err := world.Add(collider.Circle(geom.V(15, 10), 3))
			check(err)
			check(army.Sync(world.Snapshot()))
		}
		check(army.Step(1.0 / 60))
	}

	states := map[crowd.State]int{}
	for _, body := range army.Bodies() {
		states[body.State]++
	}
	fmt.Println(states)
	// Output: map[arrived:20]
}
