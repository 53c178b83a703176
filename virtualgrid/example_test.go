package virtualgrid_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid"
)

func Example() {
	world := collider.NewWorld(geom.R(0, 0, 20, 10))
	if _, err := world.Add(collider.Wall([]geom.Vec{geom.V(10, 0), geom.V(10, 8)}, 0)); err != nil {
		log.Fatal(err)
	}
	for _, search := range []virtualgrid.Search{virtualgrid.AStar, virtualgrid.JumpPoint, virtualgrid.Theta} {
		planner, err := virtualgrid.New(world.Snapshot(), virtualgrid.Config{Spacing: 1, Search: search})
		if err != nil {
			log.Fatal(err)
		}
		var path gridless.Path
		if err := planner.FindPath(&path, gridless.Query{From: geom.V(1.5, 4.5), To: geom.V(18.5, 4.5)}); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %v after %.1f\n", search, path.Status, path.Length)
	}
	// Output:
	// astar: reached after 20.3
	// jps: reached after 20.3
	// theta: reached after 18.8
}
