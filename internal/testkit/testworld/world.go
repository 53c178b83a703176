// Package testworld makes seeded worlds for tests and benchmarks. A seed gives
// the same world, points and edits on every platform.
package testworld

import (
	"fmt"
	"math/rand/v2"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A World is a [collider.World] with the dice that made it. Its methods panic
// if the world refuses what they make, which is a fault of the library.
type World struct {
	*collider.World
	// Name tells the generator and the seed.
	Name string

	rng   *rand.Rand
	frame frame
	// piece makes one more collider in the world's style.
	piece func(*World) collider.Shape
}

// A frame carries the lattice on which shapes are drawn into the world.
type frame struct {
	origin  geom.Vec
	unit    float64
	degrees float64
	// cells is the length of the lattice's sides.
	cells int
}

func (f frame) place(p geom.Vec) geom.Vec {
	if f.degrees != 0 {
		middle := geom.V(float64(f.cells), float64(f.cells)).Scale(0.5)
		p = middle.Add(p.Sub(middle).Turn(f.degrees))
	}
	return f.origin.Add(p.Scale(f.unit))
}

func newWorld(name string, seed uint64, f frame, piece func(*World) collider.Shape) *World {
	side := geom.V(float64(f.cells), float64(f.cells)).Scale(f.unit)
	return &World{
		World: collider.NewWorld(geom.Rect{Min: f.origin, Max: f.origin.Add(side)}),
		Name:  fmt.Sprintf("%s-%d", name, seed),
		rng:   rand.New(rand.NewPCG(seed, uint64(len(name)))),
		frame: f,
		piece: piece,
	}
}

// Unit is the side of a lattice cell, which is the width of most passages.
func (w *World) Unit() float64 { return w.frame.unit }

func (w *World) between(low, high float64) float64 {
	return low + float64((high-low)*w.rng.Float64())
}

func (w *World) whole(low, high int) float64 { return float64(low + w.rng.IntN(high-low+1)) }

func (w *World) latticePoint() geom.Vec {
	return geom.V(w.whole(0, w.frame.cells-1), w.whole(0, w.frame.cells-1))
}

// at places points that are given relative to a lattice point.
func (w *World) at(origin geom.Vec, points ...geom.Vec) []geom.Vec {
	placed := make([]geom.Vec, len(points))
	for i, p := range points {
		placed[i] = w.frame.place(origin.Add(p))
	}
	return placed
}

func (w *World) rect(origin geom.Vec, x0, y0, x1, y1 float64) []geom.Vec {
	corners := geom.R(x0, y0, x1, y1).Corners()
	return w.at(origin, corners[:]...)
}

// AnyPoint returns a point in the bounds, in no special place.
func (w *World) AnyPoint() geom.Vec {
	cells := float64(w.frame.cells)
	return w.frame.origin.Add(geom.V(w.between(0, cells), w.between(0, cells)).Scale(w.frame.unit))
}

// Point returns a point for a query. About half are awkward: on a collider's
// corner or edge, on the lattice, or out of bounds.
func (w *World) Point() geom.Vec {
	dice := w.rng.IntN(16)
	if id, ok := w.AnyCollider(); ok && dice < 5 {
		shape, _ := w.Snapshot().Collider(id)
		ring := shape.Parts()[0].Points
		i := w.rng.IntN(len(ring))
		return ring[i].Lerp(ring[(i+1)%len(ring)], []float64{0, 0, 0.25, 0.5, w.rng.Float64()}[dice])
	}
	switch dice {
	case 5, 6:
		return w.frame.place(w.latticePoint())
	case 7:
		return w.frame.origin.Lerp(w.AnyPoint(), 1.5).Sub(geom.V(2, 2).Scale(w.frame.unit))
	}
	return w.AnyPoint()
}

// FreePoint returns a point in no special place that is walkable in the space,
// unless a thousand tries find none.
func (w *World) FreePoint(space *collider.Space) geom.Vec {
	p := w.AnyPoint()
	for tries := 0; tries < 1000 && !space.Walkable(p); tries++ {
		p = w.AnyPoint()
	}
	return p
}

// AnyCollider picks a collider, if there is one.
func (w *World) AnyCollider() (collider.ID, bool) {
	var ids []collider.ID
	for id := range w.Snapshot().Colliders() {
		ids = append(ids, id)
	}
	if len(ids) == 0 {
		return collider.ID{}, false
	}
	return ids[w.rng.IntN(len(ids))], true
}

// Piece returns a new shape in the world's style, without adding it.
func (w *World) Piece() collider.Shape { return w.piece(w) }

// Change adds, removes, replaces or moves a collider. Moves keep to the
// lattice, so that shapes go on touching.
func (w *World) Change() {
	id, ok := w.AnyCollider()
	switch dice := w.rng.IntN(4); {
	case !ok || dice == 0:
		w.add(w.Piece())
	case dice == 1:
		must(w.Remove(id))
	case dice == 2:
		must(w.Replace(id, w.Piece()))
	default:
		step := geom.V(w.whole(-1, 1), w.whole(-1, 1))
		must(w.Move(id, step.Turn(w.frame.degrees).Scale(w.frame.unit)))
	}
}

// The kinds of the regions and links that are generated.
const (
	Road  collider.Kind = "road"
	Mud   collider.Kind = "mud"
	Ferry collider.Kind = "ferry"
	// Gate is a kind of collider.
	Gate collider.Kind = "gate"
)

// AddRegions adds roads, which cost under 1, and mud, which costs more.
func (w *World) AddRegions(count int) {
	for range count {
		region := collider.Region{Kind: Mud, Cost: w.between(1.5, 5)}
		if w.rng.IntN(3) == 0 {
			region = collider.Region{Kind: Road, Cost: w.between(0.3, 0.9)}
		}
		if w.rng.IntN(2) == 0 {
			region.Shape = collider.Polygon(w.rect(w.latticePoint(), -1, -1, w.whole(0, 4), w.whole(0, 4)))
		} else {
			region.Shape = collider.Polygon(w.star(3+w.rng.IntN(3), 1.5, 3.5))
		}
		_, err := w.AddRegion(region)
		must(err)
	}
}

// AddLinks adds links of all sorts between points that are walkable in the space.
func (w *World) AddLinks(count int, space *collider.Space) {
	for range count {
		link := collider.Link{From: w.FreePoint(space), To: w.FreePoint(space), Kind: Ferry, OneWay: w.rng.IntN(3) == 0}
		switch w.rng.IntN(3) {
		case 0:
			link.Free = true
		case 1:
			link.Cost = float64(w.between(0.5, 8) * w.frame.unit)
		}
		_, err := w.AddLink(link)
		must(err)
	}
}

func (w *World) add(shape collider.Shape) {
	_, err := w.Add(shape)
	must(err)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
