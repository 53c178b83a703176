package testworld

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// lot is the side of the square on which one building of a town stands.
const lot = 4

// Town has a number of buildings, one to a lot of 4 × 4, so that towns of any
// size are equally dense. Streets are at least 0.6 wide. Its [World.Piece] is a
// building that may stand anywhere.
func Town(buildings int, seed uint64) *World {
	side := max(1, int(math.Ceil(math.Sqrt(float64(buildings)))))
	w := newWorld("town", seed, frame{unit: 1, cells: side * lot}, func(w *World) collider.Shape {
		return w.building(w.AnyPoint())
	})
	for i := range buildings {
		w.add(w.building(geom.V(float64(i%side)+0.5, float64(i/side)+0.5).Scale(lot)))
	}
	return w
}

func (w *World) building(near geom.Vec) collider.Shape {
	middle := near.Add(geom.V(w.between(-0.25, 0.25), w.between(-0.25, 0.25)))
	half := geom.V(w.between(0.5, 1), w.between(0.5, 1))
	return collider.TurnedBox(geom.Rect{Min: middle.Sub(half), Max: middle.Add(half)}, w.between(0, 90))
}

// Maze has side × side rooms, with one way between any two. Its walls and its
// corridors are 1 wide, and room (i, j) has its middle at (2i + 1.5, 2j + 1.5).
func Maze(side int, seed uint64) *World {
	w := newWorld("maze", seed, frame{unit: 1, cells: 2*side + 1}, (*World).tile)
	open := map[[2]int]bool{{1, 1}: true}
	for trail := [][2]int{{1, 1}}; len(trail) > 0; {
		at := trail[len(trail)-1]
		var fresh [][2]int
		for _, to := range [][2]int{{at[0] + 2, at[1]}, {at[0] - 2, at[1]}, {at[0], at[1] + 2}, {at[0], at[1] - 2}} {
			if min(to[0], to[1]) > 0 && max(to[0], to[1]) < 2*side && !open[to] {
				fresh = append(fresh, to)
			}
		}
		if len(fresh) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		to := fresh[w.rng.IntN(len(fresh))]
		open[to], open[[2]int{(at[0] + to[0]) / 2, (at[1] + to[1]) / 2}] = true, true
		trail = append(trail, to)
	}
	w.addRows(func(x, y int) bool { return !open[[2]int{x, y}] })
	return w
}

// Cave has side × side unit cells, about a third of them rock, in winding
// chambers with ragged walls. A few pockets are cut off.
func Cave(side int, seed uint64) *World {
	w := newWorld("cave", seed, frame{unit: 1, cells: side}, (*World).tile)
	rock := make([]bool, side*side)
	for i := range rock {
		rock[i] = w.rng.IntN(100) < 45
	}
	solid := func(x, y int) bool { return min(x, y) < 0 || max(x, y) >= side || rock[y*side+x] }
	for range 4 {
		smoothed := make([]bool, len(rock))
		for i := range smoothed {
			around := 0
			for k := range 9 {
				if solid(i%side+k%3-1, i/side+k/3-1) {
					around++
				}
			}
			smoothed[i] = around >= 5
		}
		rock = smoothed
	}
	w.addRows(solid)
	return w
}

// addRows adds a box for each run of solid cells in a row.
func (w *World) addRows(solid func(x, y int) bool) {
	for y := range w.frame.cells {
		for x := 0; x < w.frame.cells; x++ {
			first := x
			for x < w.frame.cells && solid(x, y) {
				x++
			}
			if x > first {
				w.add(collider.Box(geom.R(float64(first), float64(y), float64(x), float64(y+1))))
			}
		}
	}
}
