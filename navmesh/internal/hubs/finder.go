package hubs

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A Finder answers queries one after another: Begin, From for each start, To or
// Toward for each goal, then Meet. The zero Finder is ready.
type Finder struct {
	*Index
	from, to  end
	heuristic Heuristic
	// ways holds the best way from a start to each hub.
	ways  []way
	round way
	// best is the shortest way to a goal, by that goal's access and a hub.
	best                way
	bestAccess, bestHub int32

	visible      []labelRef
	goalAccesses []goalAccess
	goalAccessOf []int32
	deferred     []deferredAccess
	search       search
}

// A Heuristic bounds what is left of a path: from any point, at least the distance to At less Radius.
type Heuristic struct {
	At     geom.Vec
	Radius float64
}

func (h Heuristic) from(p lattice.Point) float64 { return max(0, p.Vec().Dist(h.At)-h.Radius) }

// A way packs a round, a distance and the index of a start's access. Rounds count
// down, so the least way is the shortest of this query, and old ones need no wiping.
type way uint64

const (
	accessBits     = 20
	oneRound   way = 1 << (accessBits + 32)
	// noWay is of a round before the first, and leaves bucket to add a distance.
	noWay = math.MaxUint64/oneRound*oneRound - oneRound
)

// A deferredAccess has many entries and heads off the straight line, so it waits to
// see whether a path of its least length could still win.
type deferredAccess struct {
	least float64
	index int32
}

// Begin starts a query whose starts and goals lie in two boxes.
func (f *Finder) Begin(x *Index, starts, goals lattice.Box, heuristic Heuristic) {
	f.Index, f.heuristic, f.goalAccesses = x, heuristic, f.goalAccesses[:0]
	f.from, f.to = end{f.from.accesses[:0], starts}, end{f.to.accesses[:0], goals}
	if f.round == 0 || len(f.ways) < len(x.places) {
		f.ways, f.round = slices.Grow(f.ways[:0], len(x.places))[:len(x.places)], noWay
		for i := range f.ways {
			f.ways[i] = noWay
		}
	}
	f.round -= oneRound
}

// From adds a start, once for each face that holds it.
func (f *Finder) From(start mesh.Spot, tag int32) { f.see(&f.from, start, tag, f.to.box) }

// To adds a goal, once for each face that holds it.
func (f *Finder) To(goal mesh.Spot, tag int32) { f.see(&f.to, goal, tag, f.from.box) }

// A Meeting is the shortest way from a start to a goal that turns at least once.
type Meeting struct {
	// Length is +Inf if there is none.
	Length float64
	// Start and Goal are tags.
	Start, Goal int32
	// Expanded counts the corners that had to be searched.
	Expanded int
}

// Meet finds the shortest way, unless it is no shorter than a limit. It is false
// if the starts see more corners than a finder can number.
func (f *Finder) Meet(limit float64) (Meeting, bool) {
	for _, g := range f.goalAccesses {
		f.addAccess(&f.to, g.onward, g.rest, g.tag)
	}
	if len(f.from.accesses) >= 1<<accessBits {
		return Meeting{}, false
	}
	f.best, f.bestAccess, f.deferred = f.round+oneRound, none, f.deferred[:0]
	start := Heuristic{f.from.box.Rect().Center(), 2 * lattice.Tolerance}
	straight := f.heuristic.from(f.from.box.Min)
	for i := range f.from.accesses {
		if l := &f.from.accesses[i]; l.end-l.first <= fewEntries || !f.defers(l, i, f.heuristic, straight) {
			f.scatter(i)
		}
	}
	deferredStarts := len(f.deferred)
	for i := range f.to.accesses {
		if l := &f.to.accesses[i]; l.end-l.first <= fewEntries || !f.defers(l, i, start, straight) {
			f.gather(i)
		}
	}
	f.takeDeferred(f.deferred[:deferredStarts], f.deferred[deferredStarts:], limit)

	m := Meeting{Length: f.length()}
	if f.bestAccess != none {
		m.Start, m.Goal = f.from.accesses[f.best&(1<<accessBits-1)].tag, f.to.accesses[f.bestAccess].tag
	}
	if f.search.last = none; !f.Complete() {
		f.searchRest(&m, limit)
	}
	return m, true
}

// An access is deferred if it has more than fewEntries, and adds over this share of its length to the straight line.
const fewEntries, wideDetour = 16, 0.1

func (f *Finder) defers(l *access, index int, other Heuristic, straight float64) bool {
	least := l.dist + other.from(f.places[l.onward.corner()])
	if least-straight <= wideDetour*l.dist {
		return false
	}
	f.deferred = append(f.deferred, deferredAccess{least, int32(index)})
	return true
}

// takeDeferred takes those of the deferred accesses that may still matter.
func (f *Finder) takeDeferred(starts, goals []deferredAccess, limit float64) {
	again, bound := false, min(limit, f.length())
	for _, l := range starts {
		if l.least < bound {
			f.scatter(int(l.index))
			again = true
		}
	}
	for i := range f.to.accesses {
		if len(goals) > 0 && int(goals[0].index) == i {
			if goals[0].least < min(limit, f.length()) {
				f.gather(i)
			}
			goals = goals[1:]
		} else if again {
			f.gather(i)
		} else if len(goals) == 0 {
			return
		}
	}
}

func (f *Finder) length() float64 {
	if f.bestAccess == none {
		return math.Inf(1)
	}
	return float64(float64(uint32(f.best>>accessBits)) * f.unit)
}

func (f *Finder) scatter(index int) {
	l, ways := &f.from.accesses[index], f.ways
	base, corner := f.round|way(f.count(l.dist))<<accessBits|way(index), l.onward.corner()
	ways[corner] = min(ways[corner], base)
	for _, e := range f.entries[l.first:l.end] {
		ways[e.hub] = min(ways[e.hub], base+way(e.dist)<<accessBits)
	}
}

func (f *Finder) gather(index int) {
	l, ways := &f.to.accesses[index], f.ways
	least, hub := ways[l.onward.corner()], l.onward.corner()
	for _, e := range f.entries[l.first:l.end] {
		if total := ways[e.hub] + way(e.dist)<<accessBits; total < least {
			least, hub = total, e.hub
		}
	}
	if total := least + way(f.count(l.dist))<<accessBits; total < f.best {
		f.best, f.bestAccess, f.bestHub = total, int32(index), hub
	}
}

// AppendRoute appends the numbers of the meeting's corners, from the start to the goal.
func (f *Finder) AppendRoute(dst []int32) []int32 {
	if f.search.last != none {
		return f.appendSearched(dst)
	}
	dst = f.appendHalf(dst, &f.from.accesses[f.best&(1<<accessBits-1)])
	half := len(dst) - 1
	dst = f.appendHalf(dst[:half], &f.to.accesses[f.bestAccess])
	slices.Reverse(dst[half:])
	return dst
}

// appendHalf appends the corners from one end to the hub, which is the last.
func (f *Finder) appendHalf(dst []int32, l *access) []int32 {
	if l.via != none {
		dst = append(dst, l.via)
	}
	if dst = append(dst, l.onward.corner()); l.onward.corner() == f.bestHub {
		return dst
	}
	best := entry{dist: math.MaxUint32}
	for _, e := range f.entries[l.first:l.end] {
		if e.hub == f.bestHub && e.dist < best.dist {
			best = e
		}
	}
	for next := best.next; next != none; next = f.steps[next].next {
		dst = append(dst, f.steps[next].corner)
	}
	return dst
}
