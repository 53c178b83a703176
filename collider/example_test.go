package collider_test

import (
	"bytes"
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

func ExampleMover() {
	world := collider.NewWorld(geom.R(0, 0, 20, 10))
	gate, err := world.AddKind(collider.Box(geom.R(9, 0, 11, 10)), "red gate")
	if err != nil {
		log.Fatal(err)
	}
	soldier := collider.Mover{Radius: 0.5, Passes: []collider.Kind{"red gate"}}
	for _, owner := range []collider.Kind{"red gate", "blue gate"} {
		if err := world.SetKind(gate, owner); err != nil {
			log.Fatal(err)
		}
		space, err := world.Snapshot().SpaceFor(soldier)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("at the %s, he gets to %.1f\n", owner, space.Slide(geom.V(2, 5), geom.V(16, 0)))
	}
	// Output:
	// at the red gate, he gets to {18.0 5.0}
	// at the blue gate, he gets to {8.5 5.0}
}

func ExampleLoad() {
	host := collider.NewWorld(geom.R(0, 0, 20, 10))
	tower, err := host.Add(collider.Circle(geom.V(5, 5), 1))
	if err != nil {
		log.Fatal(err)
	}
	var packet bytes.Buffer
	if err := host.Snapshot().Save(&packet); err != nil {
		log.Fatal(err)
	}
	guest, err := collider.Load(&packet)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(host.Remove(tower), guest.Remove(tower))
	fmt.Println("in step:", host.Snapshot().Checksum() == guest.Snapshot().Checksum())
	// Output:
	// <nil> <nil>
	// in step: true
}
