package scenario_test

import (
	"embed"
	"fmt"
	"log"
	"os"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/scenario"
)

//go:embed testdata/levels
var assets embed.FS

// A game loads an isometric Tiled map from its embedded assets, turns a click
// into a goal, and turns the path into the map's pixels.
func Example() {
	level, err := scenario.Load(assets, "testdata/levels/town.tmx", scenario.Options{
		Solid: []scenario.Selector{{Layer: []string{"Colliders"}, Class: []string{"WALL", "WATER"}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	world, err := level.World()
	if err != nil {
		log.Fatal(err)
	}
	nav, err := navmesh.New(world.Snapshot(), navmesh.Config{})
	if err != nil {
		log.Fatal(err)
	}

	hero, _ := level.Place("gate")
	click := geom.V(304, 120)
	var path gridless.Path
	if err := nav.FindPath(&path, gridless.Query{From: hero, To: level.View.ToGround(click)}); err != nil {
		log.Fatal(err)
	}
	for _, p := range path.Points {
		fmt.Println("ground", p, "pixel", level.View.ToScreen(p))
	}
	// Output:
	// ground (0.5, 2.5) pixel (128, 48)
	// ground (3, 3) pixel (192, 96)
	// ground (5, 3) pixel (256, 128)
	// ground (5.5, 2) pixel (304, 120)
}

// With no selector, what is solid is guessed, and the notes say what was taken.
func ExampleLoadFile() {
	level, err := scenario.LoadFile("testdata/levels/keep.ldtk", scenario.Options{Level: "Hall"})
	if err != nil {
		log.Fatal(err)
	}
	for _, note := range level.Notes {
		fmt.Println(note)
	}
	// Output:
	// 1 level: "Hall"
	// solid (guessed): 1 object of layer "Hall/Things", by the property "solid"
	// solid (guessed): 2 cells of layer "Hall/Terrain", by the value "wall"
}

func ExampleParseSelectors() {
	solid, err := scenario.ParseSelectors("Trees", "layer=Colliders,except,class=ROAD")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solid[0].Layer, solid[1].Layer, solid[1].Except[0].Class)
	// Output: [Trees] [Colliders] [ROAD]
}

// Any level can be written as a scenario that needs no other file.
func ExampleScenario_WriteJSON() {
	level, err := scenario.Load(assets, "testdata/levels/keep.ldtk", scenario.Options{Level: "Yard"})
	if err != nil {
		log.Fatal(err)
	}
	if err := level.WriteJSON(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "version": 1,
	//   "name": "keep",
	//   "bounds": [0,0,3,3],
	//   "tile": [16,16],
	//   "colliders": [
	//     {"box":[1,1,2,2]}
	//   ]
	// }
}

// A level's art lies on the screen of its view, so a point of the ground can be marked on it.
func ExampleEditor_Art() {
	level, err := scenario.LoadFile("testdata/levels/isle.png", scenario.Options{})
	if err != nil {
		log.Fatal(err)
	}
	art, err := level.Editor.Art()
	if err != nil {
		log.Fatal(err)
	}
	picture, err := art.Draw(art.Bounds, 96, 64)
	if err != nil {
		log.Fatal(err)
	}
	pond := art.View.ToScreen(geom.V(14, 11)).Sub(art.Bounds.Min).Scale(2)
	fmt.Println(art.Bounds.Size(), picture.At(int(pond.X), int(pond.Y)))
	// Output: (48, 32) {48 80 200 255}
}
