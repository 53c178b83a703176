package scenario_test

import (
	"fmt"
	"log"
	"os"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// A level generator can write scenarios for compare to check.
func ExampleScenario() {
	gate, camp := geom.V(1, 5), geom.V(19, 5)
	shove := scenario.Effect{At: 2, Seconds: 0.5, Push: geom.V(0, 2), Rooted: true}
	level := &scenario.Scenario{
		Name:            "pass",
		Description:     "A cart rolls into the way.",
		Bounds:          geom.R(0, 0, 20, 10),
		View:            scenario.View{Isometric: true, Tile: geom.V(64, 32)},
		ExpectReachable: true,
		Colliders:       []scenario.Collider{{Name: "cart", Shape: collider.Box(geom.R(9, 0, 11, 2))}},
		Waypoints:       &scenario.Graph{Nodes: []scenario.Node{{At: gate, Cost: 1, Estimate: new(18.0)}}},
		Trips: []scenario.Trip{{
			From: gate, To: camp, GridLength: 18,
			Expect: scenario.Expectation{MaxTravel: new(20.0), MaxCost: new(20.0), MaxExcess: new(5.0)},
		}},
		Groups: []scenario.Group{{
			Count: 8, From: gate, To: camp, Speed: 2, Radius: 0.3,
			Orders: &scenario.Orders{Via: []geom.Vec{geom.V(10, 5)}, Effects: []scenario.Effect{shove}},
		}},
		Events: []scenario.Event{{At: 3, Move: "cart", By: geom.V(0, 4)}},
	}
	if err := level.WriteJSON(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "version": 1,
	//   "name": "pass",
	//   "description": "A cart rolls into the way.",
	//   "bounds": [0,0,20,10],
	//   "view": "isometric",
	//   "tile": [64,32],
	//   "expect": {"reachable":true},
	//   "colliders": [
	//     {"name":"cart","box":[9,0,11,2]}
	//   ],
	//   "waypoints": {
	//     "nodes": [
	//       {"at":[1,5],"cost":1,"estimate":18}
	//     ]
	//   },
	//   "trips": [
	//     {"from":[1,5],"to":[19,5],"expect":{"maxTravel":20,"maxCost":20,"maxExcess":5},"gridLength":18}
	//   ],
	//   "groups": [
	//     {"count":8,"from":[1,5],"to":[19,5],"speed":2,"radius":0.3,"orders":{"via":[[10,5]],"effects":[{"at":2,"seconds":0.5,"push":[0,2],"rooted":true}]}}
	//   ],
	//   "events": [
	//     {"at":3,"move":"cart","by":[0,4]}
	//   ]
	// }
}

// Options has a field for each key of a scenario's "level".
func ExampleOptions() {
	none := []scenario.Selector{} // Nil would leave it to the guess.
	level, err := scenario.LoadFile("testdata/levels/town.tmx", scenario.Options{
		Solid:   []scenario.Selector{{Layer: []string{"Colliders"}}},
		Spawns:  []scenario.Selector{{Name: []string{"gate"}}},
		Ignore:  []scenario.Selector{{Class: []string{"ROAD"}}},
		Doors:   none,
		Storeys: none,
		Stairs:  none,
	})
	if err != nil {
		log.Fatal(err)
	}
	gate, _ := level.Place("gate")
	if at := level.Editor.Locate(gate); at.HasCell {
		fmt.Println("the gate is at", at.Pixel, "in cell", at.Cell, "of", level.Editor.File)
	}
	// Output:
	// the gate is at (16, 80) in cell [0 2] of testdata/levels/town.tmx
}

// A selector prints as it is written on the command line.
func ExampleSelector() {
	fmt.Println(scenario.Selector{Tileset: []string{"cliffs"}, Tile: []scenario.TileRange{{First: 16, Last: 31}}, Shapes: true})
	fmt.Println(scenario.Selector{Property: []string{"collides"}})
	fmt.Println(scenario.LinkSelector{Selector: scenario.Selector{Class: []string{"Warp"}}, Map: "scene", Entry: "door", BothWays: true})
	// Output:
	// tileset=cliffs,tile=16-31,shapes=true
	// property=collides
	// class=Warp,map=scene,entry=door,bothWays=true
}
