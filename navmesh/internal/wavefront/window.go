package wavefront

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A profile is the cost of arriving along an edge, from 0 at its start to 1 at its
// end. The source stands off the point foot, at a depth; rate is the cost of the edge's length.
type profile struct{ cost, rate, foot, depth float64 }

func (p *profile) distance(t float64) float64 {
	return math.Sqrt(float64((t-p.foot)*(t-p.foot)) + float64(p.depth*p.depth))
}

func (p *profile) at(t float64) float64 { return p.cost + float64(p.rate*p.distance(t)) }

// angle returns the sine and the cosine of the angle at which the ray to t meets the edge.
func (p *profile) angle(t float64) geom.Vec { return geom.V(t-p.foot, p.depth).Unit() }

// A span is an interval of an edge.
type span struct{ from, to float64 }

// A window leads into the face of its half-edge.
type window struct {
	profile
	span
	source, edge int32
	// next is another window of the half-edge.
	next     int32
	expanded bool
}

type edgeState struct {
	// windows heads a list, and vertex stands at the half-edge's start.
	windows, vertex int32
}

func (e *Engine) stateOf(edge int32) *edgeState {
	index := e.marks.Get(edge)
	if index == none {
		index = int32(len(e.edges))
		e.edges = append(e.edges, edgeState{none, none})
		e.marks.Set(edge, index)
	}
	return &e.edges[index]
}

func (e *Engine) windowsOf(edge int32) int32 {
	if index := e.marks.Get(edge); index != none {
		return e.edges[index].windows
	}
	return none
}

// margin is by how much one way must beat another to end it. Near a tangent two
// profiles differ by less than their rounding; to keep both there leaves no ray
// unlit. A virtual source may be 2⁴⁰ steps off, where a rounding is 2⁻¹² steps.
func margin(price, cost float64) float64 { return float64(0.01*price) + float64(1e-12*cost) }

// offer hands the face beyond a side what a source lights of that side, whose twin is edge.
func (e *Engine) offer(from, side, edge int32, low, high float64) {
	s := &e.sources[from]
	sides, index := e.rings.Around(edge)
	beyond := e.Price(edge - int32(index))
	if math.IsInf(beyond, 1) {
		return
	}
	next := index + 1
	if next == len(sides) {
		next = 0
	}
	line := geom.Segment{A: sides[index].From.Vec(), B: sides[next].From.Vec()}
	along, offset := line.B.Sub(line.A), s.at.Sub(line.A)
	square := along.Dot(along)
	length := math.Sqrt(square)
	w := window{
		profile: profile{s.cost, float64(s.price * length), offset.Dot(along) / square, offset.Cross(along) / square},
		span:    span{1 - high, 1 - low}, source: from, edge: edge,
	}
	switch beside := max(-w.foot, w.foot-1); {
	case w.depth*length >= search.OnLine:
	case beside >= 0:
		// A root in line with the edge lights nothing. The two corners of a thin wall's tip are so close that only the angle tells.
		if w.depth <= crack*beside {
			return
		}
	case w.depth*length < -grazing || e.isOnEdge(s.at, edge):
		// One on the edge lights the face beyond by itself. One beyond it lights nothing, though
		// rounding offers a sliver where its ray passes the edge's end.
		return
	default:
		w.depth = search.OnLine / length
	}
	if e.isOutrun(&w, edge+int32(next-index)) || !e.admits(s, geom.Segment{A: pointAt(line, w.from), B: pointAt(line, w.to)}, beyond) {
		return
	}
	first := len(e.spans)
	e.spans = append(e.spans, w.span)
	// Ways that have come through from the other side, at this side's price, may be cheaper.
	for i := e.windowsOf(side); i != none && len(e.spans) > first; i = e.windows[i].next {
		rival := e.windows[i]
		rival.foot, rival.span = 1-rival.foot, span{1 - rival.to, 1 - rival.from}
		e.subtract(first, &w.profile, &rival, s.price, false)
	}
	for i, end := first, len(e.spans); i < end; i++ {
		if w.span = e.spans[i]; beyond == e.sources[from].price {
			e.insert(w, line)
		} else {
			e.refract(w, line, length, beyond)
		}
	}
	e.spans = e.spans[:first]
}

// isOnEdge reports whether a point is one of the lattice, and exactly on an edge.
func (e *Engine) isOnEdge(p geom.Vec, edge int32) bool {
	from, to := e.Ends(edge)
	return lattice.Round(p).Vec() == p && lattice.OnSegment(from, to, lattice.Round(p))
}

// isOutrun reports whether all of a window is reached more cheaply by way of an
// end of its edge (Xin and Wang's filter).
func (e *Engine) isOutrun(w *window, next int32) bool {
	price := e.sources[w.source].price
	if cost := e.costOfVertex(w.edge) + float64(w.rate*w.to); cost+margin(price, cost) < w.at(w.to) {
		return true
	}
	cost := e.costOfVertex(next) + float64(w.rate*(1-w.from))
	return cost+margin(price, cost) < w.at(w.from)
}

// insert queues what the other windows of its half-edge leave of a window.
func (e *Engine) insert(w window, line geom.Segment) {
	first, s, state := len(e.spans), &e.sources[w.source], e.stateOf(w.edge)
	e.spans = append(e.spans, w.span)
	for link := &state.windows; *link != none && len(e.spans) > first; {
		rival := &e.windows[*link]
		if rival.from >= rival.to {
			*link = rival.next
			continue
		}
		if link = &rival.next; rival.to <= w.from || rival.from >= w.to {
			continue
		}
		if e.subtract(first, &w.profile, rival, s.price, true); !rival.expanded {
			rival.span = outermost(rival.span, beaten(&rival.profile, rival.span, &w, s.price))
		}
	}
	for _, w.span = range e.spans[first:] {
		index := int32(len(e.windows))
		w.next, state.windows = state.windows, index
		e.windows = append(e.windows, w)
		e.push(windowEntry, index, s, geom.Segment{A: pointAt(line, w.to), B: pointAt(line, w.from)})
	}
	e.spans = e.spans[:first]
}

// outermost returns a span less those of two others that lie at its ends.
func outermost(s span, lost [2]span) span {
	for _, l := range lost {
		if l.from < l.to && l.from <= s.from {
			s.from = l.to
		} else if l.from < l.to && l.to >= s.to {
			s.to = l.from
		}
	}
	return s
}

// subtract takes from the spans, from first on, all where a rival beats a profile
// or, if it goes the same way across the edge, is its twin.
func (e *Engine) subtract(first int, p *profile, rival *window, price float64, sameWay bool) {
	for i := len(e.spans) - 1; i >= first; i-- {
		whole := e.spans[i]
		lost := beaten(p, whole, rival, price)
		if lost[0].from >= lost[0].to {
			if lost[0] = (span{max(whole.from, rival.from), min(whole.to, rival.to)}); !sameWay || !areTwins(p, &rival.profile, lost[0], price) {
				continue
			}
		}
		e.spans[i] = e.spans[len(e.spans)-1]
		e.spans = e.spans[:len(e.spans)-1]
		for _, l := range [3]span{lost[0], lost[1], {whole.to, math.Inf(1)}} {
			if l.from >= l.to {
				continue
			}
			// Where two rivals meet, rounding leaves a sliver that lights nothing.
			if width := l.from - whole.from; width*p.rate > search.OnLine*price || width > 1e-6*p.depth {
				e.spans = append(e.spans, span{whole.from, l.from})
			}
			whole.from = l.to
		}
	}
}

// areTwins reports whether two profiles have the same costs and rays over a span. Each
// vertex of a straight border sends a window along it, and they would pile up.
func areTwins(p, q *profile, s span, price float64) bool {
	same := func(t float64) bool {
		cost := p.at(t)
		return math.Abs(cost-q.at(t)) <= margin(price, cost) && math.Abs(p.angle(t).Cross(q.angle(t))) <= crack
	}
	return s.from < s.to && same(s.from) && same(s.to)
}

// beaten returns, in order, up to two parts of a span in all of which a rival of
// the same rate beats a profile. It may leave a little out at their ends.
func beaten(p *profile, s span, rival *window, price float64) (lost [2]span) {
	from, to := max(s.from, rival.from), min(s.to, rival.to)
	if from >= to {
		return lost
	}
	atFrom := p.at(from)
	slack := margin(price, atFrom)
	loses := func(t float64) bool { return p.at(t) > rival.at(t)+slack }
	// border narrows down on where the winner changes, and returns a point that is lost.
	border := func(lost, won float64) float64 {
		for range 6 {
			if middle := float64((lost + won) / 2); loses(middle) {
				lost = middle
			} else {
				won = middle
			}
		}
		return lost
	}
	first, last := atFrom > rival.at(from)+slack, loses(to)
	// The difference turns only where the two rays are one: in line with both sources.
	turn := p.foot + float64((rival.foot-p.foot)*p.depth)/(p.depth-rival.depth)
	switch turns := from < turn && turn < to; {
	case first && !last:
		lost[0] = span{from, border(from, to)}
	case last && !first:
		lost[0] = span{border(to, from), to}
	case !turns || loses(turn) == first:
		if first {
			lost[0] = span{from, to}
		}
	case first:
		if lost = [2]span{{from, border(from, turn)}, {border(to, turn), to}}; lost[0].from >= lost[0].to {
			lost = [2]span{lost[1]}
		}
	default:
		lost[0] = span{border(turn, from), border(turn, to)}
	}
	return lost
}
