package navmesh_test

import (
	"fmt"
	"log"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

func Example() {
	// A wall with a door in it, and a gap at its far end.
	world := collider.NewWorld(geom.R(0, 0, 10, 10))
	if _, err := world.Add(collider.Box(geom.R(4, 0, 6, 8))); err != nil {
		log.Fatal(err)
	}
	if _, err := world.AddLink(collider.Link{From: geom.V(3, 2), To: geom.V(7, 2), Kind: "door"}); err != nil {
		log.Fatal(err)
	}
	nav, err := navmesh.New(world.Snapshot(), navmesh.Config{})
	if err != nil {
		log.Fatal(err)
	}

	owner := gridless.Query{From: geom.V(1, 2), To: geom.V(9, 2)}
	stranger := owner
	stranger.Rules = &collider.Rules{Forbid: []collider.Kind{"door"}}
	var path gridless.Path
	for _, q := range []gridless.Query{owner, stranger} {
		if err := nav.FindPath(&path, q); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v along %v for %.2f; links: %d\n", path.Status, path.Points, path.Cost, len(path.Jumps))
	}
	// Output:
	// reached along [(1, 2) (3, 2) (7, 2) (9, 2)] for 8.00; links: 1
	// reached along [(1, 2) (4, 8) (6, 8) (9, 2)] for 15.42; links: 0
}
