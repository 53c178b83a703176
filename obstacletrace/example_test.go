package obstacletrace_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/obstacletrace"
)

func Example() {
	world := collider.NewWorld(geom.R(0, 0, 20, 12))
	if _, err := world.Add(collider.Box(geom.R(8, 1, 10, 8))); err != nil {
		log.Fatal(err)
	}
	tracer, err := obstacletrace.New(world.Snapshot(), obstacletrace.Config{})
	if err != nil {
		log.Fatal(err)
	}

	var path gridless.Path
	if err := tracer.FindPath(&path, gridless.Query{From: geom.V(1, 6), To: geom.V(19, 6)}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Status)
	for _, p := range path.Points {
		fmt.Printf("%.0f, %.0f\n", p.X, p.Y)
	}
	// Output:
	// reached
	// 1, 6
	// 8, 6
	// 8, 8
	// 10, 8
	// 19, 6
}
