package workload

import (
	"math/rand/v2"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// lands lists the kinds of world other than towns. The size is the side of the square bounds.
// A unit is a tile, and suits an agent of radius 0.3.
var lands = map[string]func(seed uint64, size int) *collider.World{
	"tiles": tileCosts, "speckle": speckledTileCosts, "splines": splineRoads,
	"forest": forest, "cave": cave, "maze": maze, "villages": villages,
	"islands": archipelago, "dungeon": dungeon, "fields": fields,
	"rivers": rivers, "portals": portals, "fences": fences, "bogs": bogs, "slopes": slopes,
	"board": func(seed uint64, size int) *collider.World { return board(seed, size, 0.5, 10) },
	"steep": func(seed uint64, size int) *collider.World { return board(seed, size, 1, 100) },
}

// tileKinds and tilePrices are the five terrains of the tile maps. Grass is open ground.
var (
	tileKinds  = [5]collider.Kind{"dirt", "grass", "scrub", "sand", "swamp"}
	tilePrices = [5]float64{0.7, 1, 1.5, 2, 4}
)

// must is for edits that can't fail.
func must(_ collider.ID, err error) {
	if err != nil {
		panic(err)
	}
}

func begin(seed uint64, size int) (*collider.World, *rand.Rand) {
	return collider.NewWorld(geom.R(0, 0, float64(size), float64(size))), rand.New(rand.NewPCG(seed, 1))
}

func anywhere(rng *rand.Rand, size int) geom.Vec {
	return geom.V(rng.Float64(), rng.Float64()).Scale(float64(size))
}

func house(rng *rand.Rand, at geom.Vec) collider.Shape {
	return collider.TurnedBox(geom.R(at.X-2.4, at.Y-2, at.X+2.4, at.Y+2), 90*rng.Float64())
}

func tileAt(seed uint64, x, y int) int {
	n, kind := noise(seed, 16, float64(x), float64(y)), 0
	for _, level := range [4]float64{0.34, 0.52, 0.62, 0.72} {
		if n > level {
			kind++
		}
	}
	return kind
}

func tiles(seed uint64, size int, kindAt func(rng *rand.Rand, x, y int) int) *collider.World {
	w, rng := begin(seed, size)
	for i := range size * size {
		x, y := i%size, i/size
		if k := kindAt(rng, x, y); k != 1 {
			must(w.AddRegion(collider.Region{Shape: collider.Box(geom.R(float64(x), float64(y), float64(x+1), float64(y+1))), Cost: tilePrices[k], Kind: tileKinds[k]}))
		}
	}
	return w
}

// tileCosts has noise blobs of five costs, with one region for each tile.
func tileCosts(seed uint64, size int) *collider.World {
	return tiles(seed, size, func(_ *rand.Rand, x, y int) int { return tileAt(seed, x, y) })
}

// speckledTileCosts gives each tile one of five costs at random, as on a strategy game's board.
func speckledTileCosts(seed uint64, size int) *collider.World {
	return tiles(seed, size, func(rng *rand.Rand, _, _ int) int { return rng.IntN(5) })
}

// splineRoads has size/32 curved roads at cost 0.5, with a vertex every half unit, and scattered houses.
func splineRoads(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	for road := range max(size/32, 2) {
		var line []geom.Vec
		offset := float64(size) * (0.1 + 0.8*rng.Float64())
		for t := 0.0; t <= float64(size); t += 0.5 {
			p := geom.V(t, offset+60*(noise(seed+uint64(road), 70, t, 0)-0.5))
			if road%2 == 1 {
				p = geom.V(p.Y, p.X)
			}
			line = append(line, p)
		}
		must(w.AddRegion(collider.Region{Shape: collider.Wall(line, 3), Cost: 0.5, Kind: "road"}))
	}
	settle(w, rng, size, size*size/400)
	return w
}

// settle tries so many sites for a house, and builds on those that are open ground.
func settle(w *collider.World, rng *rand.Rand, size, sites int) {
	for range sites {
		at := anywhere(rng, size)
		if _, taken := w.Snapshot().RegionAt(at); !taken {
			must(w.Add(house(rng, at)))
		}
	}
}

// forest has a round tree for each 10 square units: 50,000 at a size of 707.
func forest(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	for range size * size / 10 {
		must(w.Add(collider.Circle(anywhere(rng, size), 0.15+0.25*rng.Float64())))
	}
	return w
}

// cave has organic rock, with a vertex about every unit.
func cave(seed uint64, size int) *collider.World {
	w, _ := begin(seed, size)
	for _, shape := range outlines(size, func(x, y int) bool { return noise(seed, 10, float64(x), float64(y)) > 0.55 }, wobble(seed)) {
		must(w.Add(shape))
	}
	return w
}

// maze is a perfect maze of rooms 2 wide.
func maze(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	n := size / 2
	open, seen := map[[2]int]bool{}, map[int]bool{0: true}
	for stack := []int{0}; len(stack) > 0; {
		at, next := stack[len(stack)-1], []int(nil)
		for _, d := range [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if x, y := at%n+d[0], at/n+d[1]; x >= 0 && y >= 0 && x < n && y < n && !seen[y*n+x] {
				next = append(next, y*n+x)
			}
		}
		if len(next) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		to := next[rng.IntN(len(next))]
		seen[to], open[[2]int{min(at, to), max(at, to)}], stack = true, true, append(stack, to)
	}
	for i := range n * n {
		x, y := float64(i%n*2+2), float64(i/n*2+2)
		if !open[[2]int{i, i + 1}] {
			must(w.Add(collider.Box(geom.R(x-0.2, y-2.2, x+0.2, y+0.2))))
		}
		if !open[[2]int{i, i + n}] {
			must(w.Add(collider.Box(geom.R(x-2.2, y-0.2, x+0.2, y+0.2))))
		}
	}
	return w
}

// villages has a dense village of 150 houses for each 250 × 250 of empty land.
func villages(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	for range max(size*size/62500, 2) {
		centre := anywhere(rng, size)
		for range 150 {
			at := centre.Add(geom.V(rng.NormFloat64(), rng.NormFloat64()).Scale(14))
			must(w.Add(collider.TurnedBox(geom.R(at.X-1, at.Y-0.8, at.X+1, at.Y+0.8), 90*rng.Float64())))
		}
	}
	return w
}

// archipelago has islands of kind "land" and cost 1, with trees, in "water" of cost 3.
func archipelago(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	must(w.AddRegion(collider.Region{Shape: collider.Box(w.Snapshot().Bounds()), Cost: 3, Kind: "water"}))
	isLand := func(x, y int) bool { return noise(seed, 24, float64(x), float64(y)) > 0.58 }
	for _, shape := range outlines(size, isLand, wobble(seed)) {
		must(w.AddRegion(collider.Region{Shape: shape, Cost: 1, Kind: "land"}))
	}
	for range size * size / 60 {
		if at := anywhere(rng, size); isLand(int(at.X), int(at.Y)) {
			must(w.Add(collider.Circle(at, 0.4)))
		}
	}
	return w
}

// dungeon has sealed rooms of 10 × 10 with a pillar, joined by links of kind "door": about 1,000 at a size of 250.
func dungeon(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	n := size / 10
	for i := range n * n {
		x, y := float64(i%n*10+10), float64(i/n*10+10)
		must(w.Add(collider.Box(geom.R(x-0.5, y-10.5, x+0.5, y+0.5))))
		must(w.Add(collider.Box(geom.R(x-10.5, y-0.5, x+0.5, y+0.5))))
		at := geom.V(x-7+4*rng.Float64(), y-7+4*rng.Float64())
		must(w.Add(collider.Box(geom.R(at.X-0.5, at.Y-0.5, at.X+0.5, at.Y+0.5))))
		if along := 2 + 6*rng.Float64(); i%n < n-1 && rng.Float64() < 0.85 {
			must(w.AddLink(collider.Link{From: geom.V(x-1, y-along), To: geom.V(x+1, y-along), Kind: "door"}))
		}
		if along := 2 + 6*rng.Float64(); i/n < n-1 && rng.Float64() < 0.85 {
			must(w.AddLink(collider.Link{From: geom.V(x-along, y-1), To: geom.V(x-along, y+1), Kind: "door"}))
		}
	}
	return w
}

// fields is a farm: ploughed strips one unit wide, at costs 1.5 and 2 in turn, in plots of 28 × 28.
func fields(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	n := size / 32
	for i := range n * n {
		x, y, upright := float64(i%n*32+2), float64(i/n*32+2), rng.IntN(2) == 0
		for k := range 28 {
			strip := geom.R(x, y+float64(k), x+28, y+float64(k+1))
			if upright {
				strip = geom.R(x+float64(k), y, x+float64(k+1), y+28)
			}
			must(w.AddRegion(collider.Region{Shape: collider.Box(strip), Cost: 1.5 + 0.5*float64(k%2), Kind: "crop"}))
		}
	}
	return w
}

// rivers has a town of houses and two winding rivers of cost 20, from 0.5 to 10 wide, each with two bridges.
func rivers(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	for river := range uint64(2) {
		var near, far []geom.Vec
		offset := float64(size) * (0.2 + 0.6*rng.Float64())
		turn := func(p geom.Vec) geom.Vec {
			if river == 1 {
				return geom.V(p.Y, p.X)
			}
			return p
		}
		for t := 0.0; t <= float64(size); t += 2 {
			mid, half := offset+16*(noise(seed+river, 90, t, 0)-0.5), max(0.25, 10*(noise(seed+river+9, 9, t, 0)-0.25))
			near, far = append(near, turn(geom.V(t, mid-half))), append([]geom.Vec{turn(geom.V(t, mid+half))}, far...)
		}
		must(w.AddRegion(collider.Region{Shape: collider.Polygon(append(near, far...)), Cost: 20, Kind: "water"}))
		for range 2 {
			t := float64(size) * rng.Float64()
			must(w.AddRegion(collider.Region{Shape: collider.Wall([]geom.Vec{turn(geom.V(t, offset-15)), turn(geom.V(t, offset+15))}, 3), Cost: 1, Kind: "bridge"}))
		}
	}
	settle(w, rng, size, size*size/200)
	return w
}

// portals is villages, with a teleport of cost 1 from each village to a ring, 12 across, in the empty land.
func portals(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	hub := anywhere(rng, size-20).Add(geom.V(10, 10))
	for village := range 6 {
		centre := anywhere(rng, size-80).Add(geom.V(40, 40))
		for range 100 {
			if by := geom.V(rng.NormFloat64(), rng.NormFloat64()).Scale(14); by.Len() > 3 {
				at := centre.Add(by)
				must(w.Add(collider.TurnedBox(geom.R(at.X-1, at.Y-0.8, at.X+1, at.Y+0.8), 90*rng.Float64())))
			}
		}
		must(w.AddLink(collider.Link{From: centre, To: hub.Add(geom.V(6, 0).Turn(60 * float64(village))), Cost: 1, Kind: "portal"}))
	}
	return w
}

// fences has long thin walls at right angles, in empty land with two villages.
func fences(seed uint64, size int) *collider.World {
	w, rng := villages(seed, size), rand.New(rand.NewPCG(seed, 2))
	for range size / 3 {
		at, way := anywhere(rng, size), geom.V(float64(size)*0.25*rng.Float64(), 0).Turn(90*float64(rng.IntN(2)))
		must(w.Add(collider.Wall([]geom.Vec{at, at.Add(way)}, 0)))
	}
	return w
}

// bogs has organic blobs of cost 30 over half of the ground, and trees.
func bogs(seed uint64, size int) *collider.World {
	w, rng := begin(seed, size)
	for _, shape := range outlines(size/2, func(x, y int) bool { return noise(seed, 8, float64(x), float64(y)) > 0.48 }, func(p geom.Vec) geom.Vec { return wobble(seed)(p).Scale(2) }) {
		must(w.AddRegion(collider.Region{Shape: shape, Cost: 30, Kind: "bog"}))
	}
	for range size * size / 150 {
		must(w.Add(collider.Circle(anywhere(rng, size), 0.4)))
	}
	return w
}

// slopes gives each tile a cost of its own, from 1 to 3 by the lie of the land, as from a height map.
func slopes(seed uint64, size int) *collider.World {
	w, _ := begin(seed, size)
	for i := range size * size {
		x, y := float64(i%size), float64(i/size)
		must(w.AddRegion(collider.Region{Shape: collider.Box(geom.R(x, y, x+1, y+1)), Cost: 1 + 2*noise(seed, 16, x, y), Kind: "hill"}))
	}
	return w
}

// board gives each tile at random a wall (one in six) or a cost: cheap, 1, 1, 3 or dear.
func board(seed uint64, size int, cheap, dear float64) *collider.World {
	w, rng := begin(seed, size)
	prices := [5]float64{cheap, 1, 1, 3, dear}
	for i := range size * size {
		x, y := float64(i%size), float64(i/size)
		if tile, k := collider.Box(geom.R(x, y, x+1, y+1)), rng.IntN(6); k == 5 {
			must(w.Add(tile))
		} else {
			must(w.AddRegion(collider.Region{Shape: tile, Cost: prices[k], Kind: tileKinds[k]}))
		}
	}
	return w
}
