package flowfield_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	world := collider.NewWorld(geom.R(0, 0, 40, 20))
	planner, err := flowfield.New(world.Snapshot(), flowfield.Config{Spacing: 0.1})
	check(err)
	field, err := planner.NewField(flowfield.Goals{Points: []geom.Vec{geom.V(38, 10)}})
	check(err)

	creep, _ := field.Advance(geom.V(2, 10), 6)
	fmt.Printf("%.0f to go\n", field.Cost(creep))

	_, err = world.Add(collider.Box(geom.R(20, 0, 22, 18)))
	check(err)
	check(planner.Sync(world.Snapshot()))
	field.Repair()
	fmt.Printf("%.0f to go round the tower\n", field.Cost(creep))
	// Output:
	// 30 to go
	// 34 to go round the tower
}
