package ground

import (
	"iter"
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/queue"
)

// A Flood finds standing room: points of the permitted ground of one sheet that is joined to a
// start, the shortest walk first. They lie on a triangular lattice of half the pitch. Where
// a wall cuts a step short, the point on the wall stands in, but comes later: so
// a passage that the lattice misses is still found, and the packing beside a wall
// stays regular. The zero Flood is ready for Begin, and keeps its memory.
type Flood struct {
	// Around, if set after Begin, is what nearness is measured to in place of the start.
	Around []geom.Segment
	// Ceiling, if set after Begin, is the price over which ground is left out.
	Ceiling float64

	// Bounds, if set after Begin, is what the flood keeps within.
	Bounds geom.Rect

	ground       *Ground
	pitch, limit float64
	metWall      bool
	bars         func(geom.Segment) bool // if set, the steps that it may not take
	latest       int32                   // the point that was last yielded
	points       []point
	front        queue.Queue
	// seen has a bit for each knot, in tiles of 8 × 8.
	seen  map[knot]int32
	tiles []uint64
	// last spares most look-ups of a tile.
	last      knot
	lastIndex int32
}

type knot struct{ u, v int32 }

type point struct {
	knot
	at     geom.Vec
	parent int32
	// The walk to it is reckoned as straight from bend, which is so far a walk from the start.
	bend geom.Vec
	walk float64
}

// Begin starts a flood that goes no farther than a limit.
func (f *Flood) Begin(g *Ground, start geom.Vec, pitch, limit float64) {
	if f.seen == nil {
		f.seen = map[knot]int32{}
	}
	clear(f.seen)
	f.front.Clear()
	f.metWall, f.bars = false, nil
	f.ground, f.pitch, f.limit, f.Around, f.Ceiling = g, pitch, limit, nil, math.MaxFloat64
	f.Bounds = g.space.Snapshot().Bounds().Grow(pitch)
	f.points, f.tiles, f.lastIndex = append(f.points[:0], point{at: start, bend: start}), f.tiles[:0], -1
	tile, bit := f.mark(knot{})
	*tile |= bit
	f.front.Push(0, 0)
}

func (f *Flood) mark(k knot) (tile *uint64, bit uint64) {
	if key := (knot{k.u >> 3, k.v >> 3}); f.lastIndex < 0 || key != f.last {
		index, ok := f.seen[key]
		if !ok {
			index, f.tiles = int32(len(f.tiles)), append(f.tiles, 0)
			f.seen[key] = index
		}
		f.last, f.lastIndex = key, index
	}
	return &f.tiles[f.lastIndex], 1 << (k.v&7<<3 | k.u&7)
}

// coarseFrom is how many must be housed for a first flood to look at only a quarter of the points.
const coarseFrom = 64

// Pitches yields those to flood with, in turn, while some agents a spacing apart still lack room.
// The coarse one is quick on open ground, and the fine one finds what that misses.
func Pitches(spacing float64, count int) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		if count < coarseFrom || yield(2*float64(spacing)) {
			yield(spacing)
		}
	}
}

// sin60 is the height of a row of the lattice, for a side of 1.
const sin60 = 0.8660254037844386

// Points yields the points.
func (f *Flood) Points(yield func(geom.Vec) bool) {
	g, start := f.ground, f.points[0].at
	u, v := geom.V(f.pitch/2, 0), geom.V(f.pitch/4, f.pitch/2*sin60)
	for f.front.Len() > 0 {
		_, i := f.front.Pop()
		from := f.points[i]
		if f.latest = i; !yield(from.at) {
			return
		}
		for _, step := range [...]knot{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}} {
			k := knot{from.u + step.u, from.v + step.v}
			tile, bit := f.mark(k)
			if *tile&bit != 0 {
				continue
			}
			at, late := start.Add(u.Scale(float64(k.u))).Add(v.Scale(float64(k.v))), 0.0
			if !g.space.Clear(from.at, at) {
				f.metWall = true
				slid := g.space.Slide(from.at, at.Sub(from.at))
				// A stand-in is nearer to its own knot than to the next, half a pitch away.
				if slid.Dist(at) > 0.45*f.pitch {
					continue
				}
				at, late = slid, f.pitch/2
			}
			if g.HasDecks() && (g.After(from.at, at) != g || !g.space.Walkable(at)) || f.bars != nil && f.bars(geom.Segment{A: from.at, B: at}) {
				continue
			}
			next := point{k, at, i, from.bend, from.walk}
			dist := f.distance(&next, from.at)
			if dist > f.limit || !f.Bounds.Contains(at) || g.Forbids() && math.IsInf(g.Toll(from.at, at), 1) || g.Uneven && f.Ceiling < math.MaxFloat64 && g.Price(at) > f.Ceiling {
				continue
			}
			*tile |= bit
			f.front.Push(dist+late, int32(len(f.points)))
			f.points = append(f.points, next)
		}
	}
}

// distance returns how near a point is, which the flood has come to from another.
func (f *Flood) distance(p *point, from geom.Vec) float64 {
	if len(f.Around) == 0 {
		if f.metWall && !f.ground.space.Clear(p.bend, p.at) {
			p.bend, p.walk = from, p.walk+from.Dist(p.bend)
		}
		return p.walk + p.at.Dist(p.bend)
	}
	least := math.Inf(1)
	for _, s := range f.Around {
		if dist := s.Dist(p.at); dist < least {
			least = dist
		}
	}
	return least
}
