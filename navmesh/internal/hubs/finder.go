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
	from, to end
	aim      Aim
	// ways holds the best way from a start to each hub.
	ways  []way
	round way
	// best is the shortest way to a goal, by that goal's lead and a hub.
	best              way
	bestLead, bestHub int32

	visible   []outlook
	glimpses  []glimpse
	glimpseOf []int32
	late      []lateLead
	search    search
}

// An Aim bounds what is left of a path: from any point, at least the distance to At less Radius.
type Aim struct {
	At     geom.Vec
	Radius float64
}

func (a Aim) from(p lattice.Point) float64 { return max(0, p.Vec().Dist(a.At)-a.Radius) }

// A way packs a round, a distance and the index of a start's lead. Rounds count
// down, so the least way is the shortest of this query, and old ones need no wiping.
type way uint64

const (
	leadBits     = 20
	oneRound way = 1 << (leadBits + 32)
	// noWay is of a round before the first, and leaves room to add a distance.
	noWay = math.MaxUint64/oneRound*oneRound - oneRound
)

// A lateLead has many entries and heads off the straight line, so it waits to
// see whether a path of its least length could still win.
type lateLead struct {
	least float64
	index int32
}

// Begin starts a query whose starts and goals lie in two boxes.
func (f *Finder) Begin(x *Index, starts, goals lattice.Box, aim Aim) {
	f.Index, f.aim, f.glimpses = x, aim, f.glimpses[:0]
	f.from, f.to = end{f.from.leads[:0], starts}, end{f.to.leads[:0], goals}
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
	for _, g := range f.glimpses {
		f.addLead(&f.to, g.onward, g.rest, g.tag)
	}
	if len(f.from.leads) >= 1<<leadBits {
		return Meeting{}, false
	}
	f.best, f.bestLead, f.late = f.round+oneRound, none, f.late[:0]
	start := Aim{f.from.box.Rect().Center(), 2 * lattice.Tolerance}
	straight := f.aim.from(f.from.box.Min)
	for i := range f.from.leads {
		if l := &f.from.leads[i]; l.end-l.first <= fewEntries || !f.putOff(l, i, f.aim, straight) {
			f.scatter(i)
		}
	}
	lateStarts := len(f.late)
	for i := range f.to.leads {
		if l := &f.to.leads[i]; l.end-l.first <= fewEntries || !f.putOff(l, i, start, straight) {
			f.gather(i)
		}
	}
	f.catchUp(f.late[:lateStarts], f.late[lateStarts:], limit)

	m := Meeting{Length: f.length()}
	if f.bestLead != none {
		m.Start, m.Goal = f.from.leads[f.best&(1<<leadBits-1)].tag, f.to.leads[f.bestLead].tag
	}
	if f.search.last = none; !f.Complete() {
		f.searchRest(&m, limit)
	}
	return m, true
}

// A lead is put off if it has more than fewEntries, and adds over this share of its length to the straight line.
const fewEntries, wideDetour = 16, 0.1

func (f *Finder) putOff(l *lead, index int, other Aim, straight float64) bool {
	least := l.dist + other.from(f.places[l.onward.corner()])
	if least-straight <= wideDetour*l.dist {
		return false
	}
	f.late = append(f.late, lateLead{least, int32(index)})
	return true
}

// catchUp takes those of the late leads that may still matter.
func (f *Finder) catchUp(starts, goals []lateLead, limit float64) {
	again, bound := false, min(limit, f.length())
	for _, l := range starts {
		if l.least < bound {
			f.scatter(int(l.index))
			again = true
		}
	}
	for i := range f.to.leads {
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
	if f.bestLead == none {
		return math.Inf(1)
	}
	return float64(float64(uint32(f.best>>leadBits)) * f.unit)
}

func (f *Finder) scatter(index int) {
	l, ways := &f.from.leads[index], f.ways
	base, corner := f.round|way(f.count(l.dist))<<leadBits|way(index), l.onward.corner()
	ways[corner] = min(ways[corner], base)
	for _, e := range f.entries[l.first:l.end] {
		ways[e.hub] = min(ways[e.hub], base+way(e.dist)<<leadBits)
	}
}

func (f *Finder) gather(index int) {
	l, ways := &f.to.leads[index], f.ways
	least, hub := ways[l.onward.corner()], l.onward.corner()
	for _, e := range f.entries[l.first:l.end] {
		if total := ways[e.hub] + way(e.dist)<<leadBits; total < least {
			least, hub = total, e.hub
		}
	}
	if total := least + way(f.count(l.dist))<<leadBits; total < f.best {
		f.best, f.bestLead, f.bestHub = total, int32(index), hub
	}
}

// AppendRoute appends the numbers of the meeting's corners, from the start to the goal.
func (f *Finder) AppendRoute(dst []int32) []int32 {
	if f.search.last != none {
		return f.appendSearched(dst)
	}
	dst = f.appendHalf(dst, &f.from.leads[f.best&(1<<leadBits-1)])
	half := len(dst) - 1
	dst = f.appendHalf(dst[:half], &f.to.leads[f.bestLead])
	slices.Reverse(dst[half:])
	return dst
}

// appendHalf appends the corners from one end to the hub, which is the last.
func (f *Finder) appendHalf(dst []int32, l *lead) []int32 {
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
