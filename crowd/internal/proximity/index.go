// Package proximity finds a crowd's neighbours. It alone decides which bodies can meet.
package proximity

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A Body is the part of an agent that every tick reads, also while the agent is not thinking.
type Body struct {
	At, Velocity geom.Vec
	Radius       float64
	// Fastest is the most that it can go now.
	Fastest float64
	Layers
	Sheet int32
	// Solid is set while it takes up room.
	Solid bool
	// Wary is set while it coasts among others, and so must mind its contacts in each tick.
	Wary bool
}

// Layers has a bit for the layer that a body is on, and one for each that it passes through.
type Layers struct{ On, Ignores uint16 }

// Meets reports whether two bodies collide.
func (l Layers) Meets(m Layers) bool { return l.On&m.Ignores|m.On&l.Ignores == 0 }

// IsGhost reports whether a body collides with nobody.
func (l Layers) IsGhost() bool { return l.Ignores == math.MaxUint16 }

// Disc returns the room that a body takes.
func (b *Body) Disc() Disc { return Disc{b.At, b.Radius} }

// An Entry is a body as it was when the index was filled.
type Entry struct {
	Disc
	Slot int32
	Layers
}

// An Index finds the bodies near a point. Those of like size share a hashed grid,
// so neither a giant among dwarfs nor a vast world slows it.
type Index struct {
	// Everyone is set if it also holds those who collide with nobody, or take up no room.
	Everyone bool

	hasDecks bool
	seams    seams
	sheets   []int32 // in step with entries, if it has decks

	origin  geom.Vec
	tiers   []tier
	entries []Entry // sorted by tier, and then by bucket
	starts  []int32 // where each bucket begins in entries
	filed   []filing
	// late holds the slots of bodies that have been placed, moved or removed since it was filled.
	late  []int32
	fresh bool
}

type filing struct{ slot, bucket int32 }

type tier struct {
	radius  float64 // the greatest
	perCell float64 // the inverse of a cell's side
	// A cell's bucket is first + (row × stride + column) & mask.
	first, stride, mask int
}

func (x *Index) cell(t *tier, p geom.Vec) (column, row int) {
	p = p.Sub(x.origin).Scale(t.perCell)
	return int(int64(math.Floor(p.X))), int(int64(math.Floor(p.Y)))
}

// tierRatio is the most that radii in one tier differ by.
const tierRatio = 4

// Reset readies the index for bodies of some radii, in rising order, in a world with a corner at the origin.
func (x *Index) Reset(origin geom.Vec, radii []float64) {
	x.origin, x.tiers, x.fresh = origin, x.tiers[:0], false
	for len(radii) > 0 {
		count := 1
		for count < len(radii) && radii[count]/tierRatio <= radii[0] {
			count++
		}
		x.tiers = append(x.tiers, tier{radius: radii[count-1], perCell: 1 / (2 * (radii[0] + radii[count-1]))})
		radii = radii[count:]
	}
}

// Largest returns the greatest radius of any body.
func (x *Index) Largest() float64 {
	if len(x.tiers) == 0 {
		return 0
	}
	return x.tiers[len(x.tiers)-1].radius
}

// Outdate tells the index that any body may have moved.
func (x *Index) Outdate() { x.fresh = false }

// Note tells it of one body that has been placed, moved or removed.
func (x *Index) Note(slot int32) {
	// So many cost more to look through than a fill does.
	if len(x.late)*len(x.late) > 1024+len(x.entries) {
		x.fresh = false
	}
	if x.fresh {
		x.late = append(x.late, slot)
	}
}

// Refresh makes the index that of the bodies as they are now.
func (x *Index) Refresh(bodies []Body) {
	if !x.fresh || len(x.late) > 0 {
		x.fill(bodies)
	}
}

func (x *Index) fill(bodies []Body) {
	x.late, x.filed, x.fresh = x.late[:0], x.filed[:0], true
	for i := range bodies {
		if b := &bodies[i]; b.Solid && !b.IsGhost() || x.Everyone && b.Radius > 0 {
			x.filed = append(x.filed, filing{slot: int32(i)})
		}
	}
	// Some eight buckets to a body keep far squads from sharing them.
	order := bits.Len(uint(len(x.filed))) + 2
	for i := range x.tiers {
		t := &x.tiers[i]
		t.first, t.stride, t.mask = i<<order, 1<<(order/2)+3, 1<<order-1
	}
	x.starts = resized(x.starts, len(x.tiers)<<order+2)
	clear(x.starts)
	for i := range x.filed {
		f := &x.filed[i]
		b, tier := &bodies[f.slot], 0
		for x.tiers[tier].radius < b.Radius {
			tier++
		}
		t := &x.tiers[tier]
		column, row := x.cell(t, b.At)
		f.bucket = int32(t.first + (row*t.stride+column)&t.mask)
		x.starts[f.bucket+2]++
	}
	sum := int32(0)
	for i, count := range x.starts {
		sum += count
		x.starts[i] = sum
	}
	x.entries = resized(x.entries, len(x.filed))
	for _, f := range x.filed {
		b := &bodies[f.slot]
		x.entries[x.starts[f.bucket+1]] = Entry{b.Disc(), f.slot, b.Layers}
		x.starts[f.bucket+1]++
	}
	if x.hasDecks {
		x.sheets = resized(x.sheets, len(x.entries))
		for i := range x.entries {
			x.sheets[i] = bodies[x.entries[i].Slot].Sheet
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// A span is a run of entries.
type span struct{ from, to int32 }

// appendSpans appends runs that hold, once each, all entries whose rims come within reach of p.
func (x *Index) appendSpans(spans []span, p geom.Vec, reach float64) []span {
	for i := range x.tiers {
		t := &x.tiers[i]
		starts := x.starts[t.first : t.first+t.mask+2]
		if starts[0] == starts[t.mask+1] {
			continue
		}
		corner := geom.V(reach+t.radius, reach+t.radius)
		// A window that would wrap round onto itself covers the whole tier.
		if side := float64(2*corner.X*t.perCell) + 2; !(side <= float64(t.stride)) || side*float64(t.stride) > float64(t.mask) {
			spans = append(spans, span{starts[0], starts[t.mask+1]})
			continue
		}
		left, top := x.cell(t, p.Sub(corner))
		right, bottom := x.cell(t, p.Add(corner))
		for row := top; row <= bottom; row++ {
			from, to := (row*t.stride+left)&t.mask, (row*t.stride+right)&t.mask
			if from > to {
				spans = append(spans, span{starts[from], starts[t.mask+1]})
				from = 0
			}
			if starts[from] < starts[to+1] {
				spans = append(spans, span{starts[from], starts[to+1]})
			}
		}
	}
	return spans
}

// Each visits the slots of all bodies that overlap a disc, until it is told to stop, and reports whether
// it wasn't. It may visit others, some twice, and in any order. A body may have moved by the margin unnoted.
func (x *Index) Each(bodies []Body, d Disc, margin float64, visit func(slot int32) bool) bool {
	if !x.fresh {
		x.fill(bodies)
	}
	d.Radius += margin
	var room [16]span
	for _, s := range x.appendSpans(room[:0], d.At, d.Radius) {
		for i := s.from; i < s.to; i++ {
			if e := &x.entries[i]; d.At.Dist(e.At) <= d.Radius+e.Radius && !visit(e.Slot) {
				return false
			}
		}
	}
	for _, slot := range x.late {
		if !visit(slot) {
			return false
		}
	}
	return true
}

// IsFree reports whether a disc would collide with nobody but the one in a slot.
func (x *Index) IsFree(bodies []Body, p Presence, self int32, margin float64) bool {
	return p.IsGhost() || x.Each(bodies, p.Disc, margin, func(slot int32) bool {
		b := &bodies[slot]
		return slot == self || !b.Solid || !p.Overlaps(b.Disc()) || !x.Meets(p, b.Presence())
	})
}
