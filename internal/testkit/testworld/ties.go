package testworld

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Builder edits a world of 24 × 24 cells in every way there is. Its shapes keep to the cells,
// or miss them by a hair, so corners lie in line and on one circle, and borders are shared.
type Builder struct {
	*World
	floored bool
	// IDs holds every item, in the order added.
	IDs []collider.ID
}

// NewBuilder returns one that has made so many edits. By turns its world is at an angle, and has a floor.
func NewBuilder(seed uint64, edits int) *Builder {
	f := frame{unit: []float64{1, 0.1, 32}[seed%3], cells: 24, degrees: []float64{0, 0, 45, 0, 26.3}[seed%5]}
	b := &Builder{World: newWorld("ties", seed, f, (*World).tile), floored: seed%2 == 1}
	for i := 0; b.floored && i < 16; i++ {
		b.keep(b.AddFloor(b.chunk(geom.V(float64(i%4), float64(i/4)))))
	}
	for range edits {
		b.Edit()
	}
	return b
}

func (b *Builder) keep(id collider.ID, err error) {
	must(err)
	b.IDs = append(b.IDs, id)
}

func (b *Builder) chunk(at geom.Vec) collider.Shape {
	return collider.Polygon(b.rect(at.Scale(6), 0, 0, 6, 6))
}

// hair is mostly nothing, and else a few steps of the library's own lattice.
func (b *Builder) hair() geom.Vec {
	if b.rng.IntN(6) > 0 {
		return geom.Vec{}
	}
	return geom.V(b.whole(-2, 2), b.whole(-2, 2)).Scale(5e-8)
}

func (b *Builder) anyShape() collider.Shape {
	at := b.latticePoint().Add(b.hair())
	switch b.rng.IntN(10) {
	case 0:
		return collider.Circle(b.frame.place(at), float64(0.5*b.frame.unit))
	case 1:
		return b.fence()
	case 2:
		return collider.Wall(b.at(at, geom.Vec{}, geom.V(b.whole(-8, 8), b.whole(-8, 8))), b.frame.unit)
	case 3:
		return b.rock()
	case 4, 5:
		return b.tile()
	}
	return collider.Polygon(b.rect(at, 0, 0, b.whole(1, 3), b.whole(1, 2)))
}

func (b *Builder) anyRegion(shape collider.Shape) collider.Region {
	i := b.rng.IntN(4)
	return collider.Region{Shape: shape, Cost: []float64{0.5, 0.7, 2, 3}[i], Kind: []collider.Kind{Road, Mud}[i/2]}
}

// Edit makes one edit, or a few that belong together.
func (b *Builder) Edit() {
	switch dice := b.rng.IntN(20); {
	case dice < 5 || len(b.IDs) == 0:
		b.keep(b.AddKind(b.anyShape(), []collider.Kind{"", "", Gate}[b.rng.IntN(3)]))
	case dice < 7:
		b.keep(b.AddRegion(b.anyRegion(b.anyShape())))
	case dice < 9:
		b.paintTiles()
	case dice == 9:
		b.stack()
	case dice == 10 && b.floored:
		b.keep(b.AddFloor(b.anyShape()))
	case dice == 11 && b.floored:
		b.keep(b.AddFloor(b.chunk(geom.V(b.whole(0, 3), b.whole(0, 3)).Add(b.hair().Scale(1.0 / 6)))))
	case dice == 12:
		b.keep(b.AddLink(collider.Link{From: b.AnyPoint(), To: b.AnyPoint(), Kind: Ferry, OneWay: b.rng.IntN(2) == 0}))
	default:
		b.alter(b.rng.IntN(len(b.IDs)))
	}
}

func (b *Builder) paintTiles() {
	at, region := b.latticePoint(), b.anyRegion(collider.Shape{})
	for range 6 {
		region.Shape = collider.Polygon(b.rect(at.Add(geom.V(b.whole(0, 2), b.whole(0, 2))).Add(b.hair()), 0, 0, 1, 1))
		b.keep(b.AddRegion(region))
	}
}

// stack lays regions of one shape over each other, and perhaps a collider over them.
func (b *Builder) stack() {
	shape := b.tile()
	for range b.rng.IntN(8) {
		b.keep(b.AddRegion(b.anyRegion(shape)))
	}
	if b.rng.IntN(2) == 0 {
		b.keep(b.Add(shape))
	}
}

func (b *Builder) alter(i int) {
	id := b.IDs[i]
	region, isRegion := b.Snapshot().Region(id)
	_, isCollider := b.Snapshot().Collider(id)
	switch dice := b.rng.IntN(6); {
	case dice == 0:
		must(b.Move(id, geom.V(b.whole(-1, 1), b.whole(-1, 1)).Turn(b.frame.degrees).Scale(b.frame.unit)))
	case dice == 1 && isRegion:
		must(b.ReplaceRegion(id, b.anyRegion(region.Shape)))
	case dice == 1 && isCollider:
		must(b.SetKind(id, []collider.Kind{"", Gate}[b.rng.IntN(2)]))
	case dice == 2 && isRegion:
		region.Cost = b.between(0.3, 5)
		must(b.ReplaceRegion(id, region))
	case dice == 2 && isCollider:
		must(b.Replace(id, b.anyShape()))
	default:
		must(b.Remove(id))
		b.IDs = append(b.IDs[:i:i], b.IDs[i+1:]...)
	}
}
