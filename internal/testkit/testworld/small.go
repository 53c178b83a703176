package testworld

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// Yard is a world of 12 × 12 with just the given colliders.
func Yard(shapes ...collider.Shape) (*collider.World, []collider.ID) {
	w := collider.NewWorld(geom.R(0, 0, 12, 12))
	ids := make([]collider.ID, len(shapes))
	for i, shape := range shapes {
		var err error
		ids[i], err = w.Add(shape)
		must(err)
	}
	return w, ids
}

// Small returns a world that is small enough for the oracle. Seeds in a row go
// through all the styles below.
func Small(seed uint64) *World {
	styles := []func(uint64) *World{Tiles, TurnedTiles, Fences, Rocks, Floors, Round, Mixed}
	return styles[seed%uint64(len(styles))](seed)
}

// Tiles has boxes, triangles and diamonds on a lattice: they share edges, touch
// at points and have corners in line.
func Tiles(seed uint64) *World { return small("tiles", seed, 0, 30, (*World).tile) }

// TurnedTiles is like [Tiles] at an angle, where contacts hold only up to rounding.
func TurnedTiles(seed uint64) *World {
	return small("turned", seed, []float64{45, 30, 7.3, 61.7, 0.01}[seed%5], 30, (*World).tile)
}

// Fences has thin walls that meet, cross, double back and close.
func Fences(seed uint64) *World { return small("fences", seed, float64(seed%2*20), 14, (*World).fence) }

// Rocks has concave, holed and self-crossing polygons in no special places.
func Rocks(seed uint64) *World { return small("rocks", seed, 0, 9, (*World).rock) }

// Round has circles and thick walls.
func Round(seed uint64) *World { return small("round", seed, 0, 7, (*World).round) }

// Mixed has all that is not curved.
func Mixed(seed uint64) *World {
	return small("mixed", seed, float64(seed%2*33), 18, func(w *World) collider.Shape {
		return []func() collider.Shape{w.tile, w.tile, w.fence, w.rock}[w.rng.IntN(4)]()
	})
}

// Floors has rooms that overlap, share edges or touch at corners, with a few
// tiles on them.
func Floors(seed uint64) *World {
	w := small("floors", seed, float64(seed%2*15), 6, (*World).tile)
	rooms := []collider.Shape{collider.Polygon(w.rect(geom.Vec{}, 3, 3, 9, 9), w.rect(geom.Vec{}, 5, 5, 7, 7))}
	for range 10 {
		rooms = append(rooms, collider.Polygon(w.rect(w.latticePoint(), -1, -1, w.whole(1, 3), w.whole(1, 3))))
	}
	must(w.SetFloor(rooms...))
	return w
}

// small draws on a lattice of 12 × 12, which by turns is in tiles, in pixels,
// tiny, or far from the origin.
func small(name string, seed uint64, degrees float64, count int, piece func(*World) collider.Shape) *World {
	f := []frame{
		{unit: 1},
		{unit: 32, origin: geom.V(-192, -64)},
		{unit: 1},
		{unit: 0.001},
		{unit: 1},
		{unit: 1.1, origin: geom.V(1e5, -3e5)},
	}[seed/2%6]
	f.degrees, f.cells = degrees, 12
	w := newWorld(name, seed, f, piece)
	for range count {
		w.add(w.Piece())
	}
	return w
}

func (w *World) tile() collider.Shape {
	at := w.latticePoint()
	switch w.rng.IntN(8) {
	case 0:
		return collider.Polygon(w.at(at, geom.V(0, -1), geom.V(1, 0), geom.V(0, 1), geom.V(-1, 0)))
	case 1:
		return collider.Polygon(w.at(at, geom.V(0, 0), geom.V(w.whole(1, 2), 0), geom.V(w.whole(0, 1), w.whole(1, 2))))
	case 2:
		return collider.Polygon(w.rect(at, 0, 0, w.whole(2, 4), 1))
	case 3:
		return collider.Polygon(w.at(at, geom.V(0, 0), geom.V(0, 1), geom.V(0, 3), geom.V(1, 3), geom.V(1, 3), geom.V(1, 0)))
	}
	return collider.Polygon(w.rect(at, 0, 0, 1, 1))
}

func (w *World) fence() collider.Shape {
	if w.rng.IntN(8) == 0 {
		pen := w.rect(w.latticePoint(), 0, 0, w.whole(1, 3), w.whole(1, 3))
		return collider.Wall(append(pen, pen[0]), 0)
	}
	ways := []geom.Vec{geom.V(1, 0), geom.V(1, 0), geom.V(1, 1), geom.V(2, 1)}
	line := []geom.Vec{{}}
	for range 1 + w.rng.IntN(3) {
		step := ways[w.rng.IntN(len(ways))].Turn(90 * w.whole(0, 3)).Scale(w.whole(1, 2))
		line = append(line, line[len(line)-1].Add(step))
	}
	return collider.Wall(w.at(w.latticePoint(), line...), 0)
}

func (w *World) rock() collider.Shape {
	switch w.rng.IntN(6) {
	case 0:
		ring := w.star(6, 0.8, 2)
		w.rng.Shuffle(len(ring), func(i, j int) { ring[i], ring[j] = ring[j], ring[i] })
		return collider.Polygon(ring)
	case 1:
		at := w.latticePoint().Add(geom.V(w.rng.Float64(), w.rng.Float64()))
		return collider.Polygon(w.rect(at, -1.5, -1.5, 1.5, 1.5), w.rect(at, -1, -1, 0.9, 0.6))
	}
	return collider.Polygon(w.star(3+w.rng.IntN(6), 0.4, 2))
}

// star returns a ring that does not cross itself, with corners between two
// distances from its middle.
func (w *World) star(corners int, near, far float64) []geom.Vec {
	ring := make([]geom.Vec, corners)
	for i := range ring {
		ring[i] = geom.V(w.between(near, far), 0).Turn((float64(i) + w.between(0, 0.45)) * 360 / float64(corners))
	}
	return w.at(w.latticePoint().Add(geom.V(w.rng.Float64(), w.rng.Float64())), ring...)
}

func (w *World) round() collider.Shape {
	size := float64(w.between(0.3, 1.4) * w.frame.unit)
	if w.rng.IntN(2) == 0 {
		return collider.Circle(w.AnyPoint(), size)
	}
	return collider.Wall(w.star(3, 1, 2.5)[:2+w.rng.IntN(2)], size/2)
}
