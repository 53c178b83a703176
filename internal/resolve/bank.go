package resolve

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/internal/queue"
)

// A bankSearch floods forbidden faces, the nearest first.
type bankSearch struct {
	spots []mesh.Spot
	seen  mesh.Set
	open  queue.Queue
	feet  []mesh.Foot
}

var bankSearches pool.Of[bankSearch]

// Bank returns a walkable start, in world units, if the rules allow its ground,
// and else the nearest allowed point of its island. It is false if there is
// none. It looks at no face farther off than that point.
func Bank(space *collider.Space, rules *collider.Rules, start geom.Vec) (geom.Vec, bool) {
	start, _, ok := BankAndSheet(space, rules, start)
	return start, ok
}

// BankAndSheet is Bank where forbidden ground may reach across a seam.
func BankAndSheet(space *collider.Space, rules *collider.Rules, start geom.Vec) (_ geom.Vec, sheet int32, ok bool) {
	m := site.Of(space)
	if !access.Forbids(rules) {
		return start, m.On, true
	}
	b := bankSearches.Get()
	defer bankSearches.Put(b)
	allows := func(face int32) bool {
		terrain := m.Terrain(m.Region(face))
		return !math.IsInf(access.Price(rules, collider.Kind(terrain.Kind), terrain.Cost), 1)
	}
	from := m.Frame.In(start)
	if b.spots = m.FootingOn(b.spots[:0], m.On, from); slices.ContainsFunc(b.spots, func(s mesh.Spot) bool { return allows(s.Face) }) {
		return start, m.On, true
	}
	b.seen.Clear()
	b.open.Clear()
	for _, spot := range b.spots {
		b.reach(spot.Face, 0)
	}
	for b.feet = b.feet[:0]; b.open.Len() > 0; {
		dist, index := b.open.Pop()
		// One step more lets in the ties.
		if len(b.feet) > 0 && dist > b.feet[0].Dist+1 {
			break
		}
		for _, edge := range m.Sides(b.seen.List[index]) {
			if edge.Twin == mesh.None {
				continue
			}
			if next := m.FaceOf(edge.Twin); allows(next) {
				b.feet = mesh.KeepNearest(b.feet, m.FootOn(edge.Twin, from))
			} else if !b.seen.Has(next) {
				b.reach(next, distToFace(m.Mesh, next, from))
			}
		}
	}
	if len(b.feet) == 0 {
		return start, m.On, false
	}
	m.SortTies(b.feet)
	spot := m.Settle(b.feet[0])
	return m.Frame.Out(spot.At.Vec()), m.Sheet(spot.Face), true
}

func (b *bankSearch) reach(face int32, dist float64) {
	if b.seen.Add(face) {
		b.open.Push(dist, int32(len(b.seen.List)-1))
	}
}

func distToFace(m *mesh.Mesh, face int32, p geom.Vec) float64 {
	least := math.Inf(1)
	for i := range m.Sides(face) {
		least = min(least, m.FootOn(face+int32(i), p).Dist)
	}
	return least
}
