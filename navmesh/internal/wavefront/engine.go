// Package wavefront finds paths through terrain by continuous Dijkstra, after
// Mitchell, Mount and Papadimitriou (1987) and Mitchell and Papadimitriou (1991).
//
// A window is an interval of an edge over which the cost of arriving is that of a
// straight walk from one source. Windows cross ground of one price exactly, and
// trim each other where they overlap. At a border a window refracts, and the
// cost along the border is then matched by virtual sources beyond it: as many as
// keep the sum of all mismatches on the way within [Tolerance] of the cost. So the
// error is a share of the cost, however the prices differ and however thin a strip is.
package wavefront

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

const none = search.None

// Tolerance is the share by which the search may misjudge a way's cost, up or
// down. The way that it picks should thus be at most twice that over the cheapest: measured, not proved.
const Tolerance = 0.0035

// An Engine is a [search.Engine]. Its mark on a half-edge indexes edges.
type Engine struct {
	*search.Problem
	// Guide, if set, prunes the windows through which no way can beat Best.
	Guide Guide
	// KeepsBeams makes it remember all that it lights, for [Engine.Beams].
	KeepsBeams bool

	rings    mesh.Rings
	marks    search.Marks
	sources  []source
	windows  []window
	edges    []edgeState
	vertices []vertex
	fans     []fan
	open     queue.Queue
	// held is the entry that the meter stopped, or none; front is the greatest key so far.
	held  int32
	front float64

	beams  []Beam
	onward [mesh.MaxSides]opening
	wave   search.Wave
	spans  []span
	faces  []int32
}

// A Guide knows more than the heuristic, but too unevenly to order the queue by.
type Guide interface {
	// Admits is false if no best way goes on from a wave for under a cost in all.
	Admits(w *search.Wave, cost float64) bool
}

// A source sends straight walks at a price. They truly begin on its aperture: at
// the source itself if that is a root, or else on the border behind which it stands.
type source struct {
	at          geom.Vec
	cost, price float64
	// mismatch bounds how far cost is from that of the true way.
	mismatch float64
	aperture geom.Segment
	parent   int32
	// corner is set at a wall's vertex, face where a walk begins, and link at a link's far end.
	corner, face int32
	link         *links.Link
}

func (s *source) costAt(p geom.Vec) float64 { return s.cost + float64(s.price*s.at.Dist(p)) }

// Entries of the queue index one of three lists.
const (
	windowEntry = iota
	vertexEntry
	fanEntry
	entryKinds
)

// Begin starts a search.
func (e *Engine) Begin(p *search.Problem) {
	p.Prepare()
	e.marks.Clear(p.Size())
	e.rings = p.Rings()
	e.Problem, e.held, e.front = p, none, 0
	e.sources, e.windows, e.edges, e.vertices, e.fans, e.beams = e.sources[:0], e.windows[:0], e.edges[:0], e.vertices[:0], e.fans[:0], e.beams[:0]
	e.open.Clear()
	for _, start := range p.Starts {
		e.radiateAround(start, source{parent: none})
	}
}

// keptWindows is the most, some 20 MB with all that goes with them, that an idle engine has room for.
const keptWindows = 1 << 17

// Trim lets go of the world, and gives back the memory of a search that was vast.
func (e *Engine) Trim() {
	e.rings, e.Guide = mesh.Rings{}, nil
	if cap(e.windows) > keptWindows {
		*e = Engine{}
	}
}

// Run goes on until the best ending is known, or the meter stops it.
func (e *Engine) Run() bool {
	for e.held != none || e.open.Len() > 0 {
		if e.held == none {
			key, entry := e.open.Pop()
			if e.front = max(e.front, key); key >= e.Best.Cost {
				e.open.Clear()
				break
			}
			if e.isStale(entry) {
				continue
			}
			e.held = entry
		}
		if !e.Meter.Spend() {
			return false
		}
		kind, index := e.held%entryKinds, e.held/entryKinds
		switch e.held = none; kind {
		case windowEntry:
			e.expand(index)
		case vertexEntry:
			e.diffract(index)
		default:
			e.spread(e.fans[index])
		}
	}
	return true
}

func (e *Engine) isStale(entry int32) bool {
	switch index := entry / entryKinds; entry % entryKinds {
	case windowEntry:
		return e.windows[index].from >= e.windows[index].to || e.isOutrun(&e.windows[index], e.Next(e.windows[index].edge))
	case vertexEntry:
		return !e.vertices[index].pending
	}
	return false
}

// push queues an entry for an interval that a source lights.
func (e *Engine) push(kind, index int32, s *source, interval geom.Segment) {
	h, distance := &e.Heuristic, interval.Dist(s.at)
	key := s.cost + float64((s.price-h.Price)*distance) + h.Through(s.at, interval, distance)
	e.pushIfUseful(kind, index, key)
}

// pushPoint queues an entry for a point that is reached at a cost.
func (e *Engine) pushPoint(kind, index int32, at geom.Vec, cost float64) {
	if e.admits(&source{at: at, cost: cost}, geom.Segment{A: at, B: at}, 0) {
		e.pushIfUseful(kind, index, cost+e.Heuristic.At(at))
	}
}

func (e *Engine) pushIfUseful(kind, index int32, key float64) {
	if key < e.Best.Cost {
		e.open.Push(max(key, 0), index*entryKinds+kind)
	}
}

// admits asks the guide about the ways from a source through an interval, onto ground of a price.
func (e *Engine) admits(s *source, interval geom.Segment, onward float64) bool {
	if e.Guide == nil {
		return true
	}
	e.wave = search.Wave{Segment: interval, Source: s.at, Cost: s.cost, Price: s.price, Onward: onward}
	return e.Guide.Admits(&e.wave, e.Best.Cost)
}

func (e *Engine) addSource(s source) int32 {
	e.sources = append(e.sources, s)
	return int32(len(e.sources) - 1)
}

// addRoot adds a point at which the walks from another source bend.
func (e *Engine) addRoot(parent int32, at geom.Vec, price float64) int32 {
	from := &e.sources[parent]
	return e.addSource(source{at, from.costAt(at), price, from.mismatch, geom.Segment{A: at, B: at}, parent, none, none, nil})
}

// AppendRoute appends the steps from a start to an ending.
func (e *Engine) AppendRoute(dst []search.Step, end search.Ending) []search.Step {
	first, at := len(dst), end.At
	dst = append(dst, search.Step{At: at, Corner: none, Face: none})
	for i := end.From; i != none; i = e.sources[i].parent {
		s := &e.sources[i]
		dst[len(dst)-1].Price, at = s.price, search.Via(s.aperture, s.at, at)
		dst = append(dst, search.Step{At: at, Link: s.link, Corner: s.corner, Face: s.face})
	}
	slices.Reverse(dst[first:])
	return dst
}

// enter tries the goals and the links in a face that a beam lights.
func (e *Engine) enter(b *Beam) {
	if e.Watch != nil {
		e.Watch(b.Face)
	}
	first, end := e.Goals.In(b.Face)
	for i := first; i < end; i++ {
		piece, s := &e.Goals.Pieces[i], &e.sources[b.source]
		if !piece.IsStretch {
			if cost := e.costTo(b, piece.A); cost+e.Goals.Remainder(piece.A) < e.Best.Cost {
				e.Arrive(i, e.sourceFor(b, piece.A), piece.A, cost)
			}
		} else if seen, ok := b.clip(piece.Segment); ok {
			at := e.Goals.EndOn(seen, s.at, s.price)
			e.Arrive(i, b.source, at, s.costAt(at))
		}
	}
	ends := e.Links.At(b.Face)
	if ends == nil {
		return
	}
	reached := e.EntranceCosts(b.Face, len(ends.Out))
	for i, link := range ends.Out {
		at := link.Entry.At.Vec()
		if cost := e.costTo(b, at); cost < reached[i] && !math.IsInf(e.LinkCost(link), 1) {
			reached[i] = cost
			e.queueExit(link, e.addRoot(e.sourceFor(b, at), at, 0))
		}
	}
}

// keepPartial remembers a point of an interval, if none was nearer to a goal. The
// way there never costs more than the queue's key, and so no more than the whole trip.
func (e *Engine) keepPartial(from int32, interval geom.Segment) {
	s, at := &e.sources[from], interval.Nearest(e.Heuristic.Toward)
	if s.costAt(at) > e.front {
		at = interval.Nearest(s.at)
	}
	if rest := e.Heuristic.At(at); rest < e.Partial.Cost {
		e.Partial = search.Ending{At: at, Cost: rest, From: from, Goal: none}
	}
}
