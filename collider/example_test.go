package collider_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

func Example() {
	world := collider.NewWorld(geom.R(0, 0, 20, 10))
	wall, err := world.Add(collider.Box(geom.R(9, 0, 11, 7)))
	if err != nil {
		log.Fatal(err)
	}
	space, err := world.Snapshot().Space(0.5)
	if err != nil {
		log.Fatal(err)
	}
	hero, keep := geom.V(2, 2), geom.V(18, 2)

	if hit, ok := space.Raycast(hero, keep); ok {
		fmt.Printf("stopped at %.1f, by the wall: %t\n", hit.Point, hit.Collider == wall)
	}
	fmt.Printf("slid to %.1f\n", space.Slide(hero, geom.V(10, 3)))

	// A tower defence refuses the tower that would close the last way.
	cut, err := space.WouldCut(collider.Circle(geom.V(10, 8.5), 1), hero, keep)
	fmt.Println("a tower in the gap cuts the keep off:", cut, err)
	// Output:
	// stopped at {8.5 2.0}, by the wall: true
	// slid to {8.5 5.0}
	// a tower in the gap cuts the keep off: true <nil>
}
