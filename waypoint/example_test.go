package waypoint_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/waypoint"
)

// A character sets out across a bridge, which vanishes before it gets there.
func Example() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	var graph waypoint.Graph
	for x := range 5 {
		at := geom.V(float64(x), 0)
		_, err := graph.Add(waypoint.Node{
			At:       at,
			Shape:    new(collider.Circle(at, 0.5)),
			Boundary: []geom.Vec{at.Add(geom.V(-0.5, 0)), at.Add(geom.V(0.5, 0))},
		})
		must(err)
	}
	hero, err := graph.NewWalker(0)
	must(err)

	var route waypoint.Route
	if clicked, ok := graph.NodeAt(geom.V(4.2, 0.1)); ok {
		must(graph.FindRoute(&route, waypoint.RouteQuery{From: hero.Node(), To: clicked}))
		must(hero.Follow(&route))
	}
	fmt.Println(route.Status, route.Nodes)
	fmt.Println(hero.Advance(1.5), hero.At())

	const bridge = 3
	must(graph.SetEnabled(bridge, false))
	fmt.Println(hero.Advance(1.5), hero.At())
	// Output:
	// reached [0 1 2 3 4]
	// walking (1.5, 0)
	// stopped (2, 0)
}

// With no graph, a planner makes its own from the obstacles' corners.
func ExampleNew() {
	world := collider.NewWorld(geom.R(0, 0, 20, 12))
	if _, err := world.Add(collider.Box(geom.R(8, 1, 10, 8))); err != nil {
		log.Fatal(err)
	}
	planner, err := waypoint.New(world.Snapshot(), waypoint.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var path gridless.Path
	if err := planner.FindPath(&path, gridless.Query{From: geom.V(1, 6), To: geom.V(19, 6)}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(path.Status, path.Points)
	// Output: reached [(1, 6) (8, 8) (10, 8) (19, 6)]
}
