// Package polyanya finds exact shortest paths over ground of one price, by the
// method of Cui, Harabor and Grastien (IJCAI 2017).
//
// A search node's sides are rays through mesh vertices, so every side test is exact
// and floats only order the queue. Intervals are closed and never of zero width:
// what lies along a ray beyond a corner is seen from that corner. Faces are
// strictly convex, so a root is never in line with an edge that it looks through.
package polyanya

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

const none = search.None

// An Engine is a [search.Engine].
type Engine struct {
	*search.Problem
	// Rate is the price of a unit of length. If Mixed is set, ground of another price counts as solid.
	Rate  float64
	Mixed bool
	// Slack is a weight on the heuristic beyond a node's interval. No key is then over 1+Slack
	// times what it was, and no node of a best path is pruned, so that is the most by which an ending is too dear.
	Slack float64
	// Nearest is the least estimate beyond any interval, if there is slack.
	Nearest float64
	// StraightOnly keeps the search from turning.
	StraightOnly bool
	// Lessons, if set, are of earlier searches for the same goals.
	Lessons *Lessons

	rings    mesh.Rings
	hasDecks bool
	toward   lattice.Point
	// looksAtAll is set if more faces matter than those with goals.
	looksAtAll bool
	corners    corners
	roots      []root
	nodes      []node
	// spare lists the places in nodes that may be used again.
	spare []int32
	open  queue.Queue
	// next, unless it is none, is a node that stands before the queue. It is mostly the best, and so spares that the work.
	next      int32
	nextBound float64
	// held is the node that the meter stopped, if its root is not none.
	held node
	fan  []int32
}

// A root is a point at which a path starts or turns, with the cost of getting there.
type root struct {
	at   geom.Vec
	cost float64
	// floor is what any way on from it costs in all, by the lessons.
	floor float64
	// edge starts at a corner. It is beaten once that has been reached more cheaply.
	parent, edge int32
	isBeaten     bool
	// face is set at a start, and link at a link's exit.
	face int32
	link *links.Link
}

// A node is what a root sees through an edge. With no edge, it is all round a link's exit.
type node struct {
	root, edge int32
	Cone
}

// sameCost is how little, in lattice steps, two ways to a corner may differ and
// tie: some ten roundings of a length under 2³⁰.
const sameCost = 1e-6

// Begin starts a search.
func (e *Engine) Begin(p *search.Problem) {
	p.Prepare()
	e.Problem, e.roots, e.nodes, e.spare, e.held.root = p, e.roots[:0], e.nodes[:0], e.spare[:0], none
	e.Nearest, e.toward = math.Inf(1), lattice.Round(p.Heuristic.Toward)
	e.rings, e.hasDecks, e.next = p.Rings(), p.HasDecks(), none
	e.corners.clear()
	e.open.Clear()
	for _, start := range p.Starts {
		e.lookAround(e.addRoot(root{at: start.At.Vec(), parent: none, edge: none, face: start.Face}), start)
	}
}

// Run goes on until the best ending is known, or the meter stops it.
func (e *Engine) Run() bool {
	e.looksAtAll = e.Watch != nil || e.HasLinks || e.KeepsPartial
	if held := e.held; held.root != none {
		if e.held.root = none; !e.expand(held) {
			return false
		}
	}
	for e.next != none || e.open.Len() > 0 {
		bound, index := e.nextBound, e.next
		if e.next = none; index == none {
			bound, index = e.open.Pop()
		} else {
			bound, index = e.open.Swap(bound, index)
		}
		if bound >= e.Best.Cost {
			break
		}
		n := e.nodes[index]
		e.spare = append(e.spare, index)
		if e.roots[n.root].isBeaten || n.edge != none && e.Slack == 0 && e.isOutrun(&n) {
			continue
		}
		if !e.expand(n) {
			return false
		}
	}
	e.open.Clear()
	e.next = none
	return true
}

// Forget lets go of the world, and keeps the memory.
func (e *Engine) Forget() { e.rings, e.Lessons = mesh.Rings{}, nil }

// AppendRoute appends the steps from a start to an ending.
func (e *Engine) AppendRoute(dst []search.Step, end search.Ending) []search.Step {
	first := len(dst)
	dst = append(dst, search.Step{At: end.At, Price: e.Rate, Corner: none, Face: none})
	for i := end.From; i != none; i = e.roots[i].parent {
		r := &e.roots[i]
		step := search.Step{At: r.at, Link: r.link, Price: e.Rate, Corner: none, Face: r.face}
		if r.edge != none {
			step.Corner = e.Corner(r.edge)
		}
		dst = append(dst, step)
	}
	slices.Reverse(dst[first:])
	return dst
}

func (e *Engine) addRoot(r root) int32 {
	e.roots = append(e.roots, r)
	return int32(len(e.roots) - 1)
}

// isOutrun reports whether all of a node's interval is reached more cheaply by way
// of an end of its edge, so that no best path uses it (Xin and Wang's filter).
func (e *Engine) isOutrun(n *node) bool {
	sides, index := e.rings.Around(n.edge)
	next := mesh.After(index, sides)
	a, b := sides[next].From.Sub(n.Apex), sides[index].From.Sub(n.Apex)
	return sides[next].Flags&mesh.Reflex != 0 && e.outruns(e.keyOf(n.edge+int32(next-index), sides[next].From), a, n.Left, a, b, n.root) ||
		sides[index].Flags&mesh.Reflex != 0 && e.outruns(e.keyOf(n.edge, sides[index].From), b, n.Right, a, b, n.root)
}

// keyOf names the reflex corner at which an edge starts. One sheet has at most one at a point.
func (e *Engine) keyOf(edge int32, at lattice.Point) uint64 {
	if e.hasDecks {
		return uint64(e.Corner(edge))
	}
	return at.Key()
}

// outruns tries a corner against the interval's far end, which lies on
// a ray. It must win by a whole step, which no rounding comes to.
func (e *Engine) outruns(key uint64, at, ray, a, b lattice.Point, root int32) bool {
	rival := e.corners.slots[e.corners.find(key)].root
	if rival == 0 {
		return false
	}
	far := pointOn(ray, a, b)
	return e.roots[rival].cost+float64((far.Dist(at.Vec())+1)*e.Rate) < e.roots[root].cost+float64(far.Len()*e.Rate)
}

// queue adds a node on the edge from a to b, which are relative to its root.
func (e *Engine) queue(n node, a, b lattice.Point) {
	var rest, beyond float64
	if h := &e.Heuristic; len(h.Anchors) == 1 && h.Price == e.Rate {
		rest, beyond = n.distanceThrough(a, b, h.Anchors[0].At)
		rest, beyond = float64(rest*h.Price)+h.Anchors[0].Rest, float64(beyond*h.Price)+h.Anchors[0].Rest
	} else {
		interval := n.interval(a, b)
		distance := interval.Dist(n.Apex.Vec())
		rest = h.Through(n.Apex.Vec(), interval, distance) + float64((e.Rate-h.Price)*distance)
		beyond = rest - float64(e.Rate*distance)
	}
	if e.Slack > 0 && beyond > 0 {
		rest, e.Nearest = rest+float64(e.Slack*beyond), min(e.Nearest, beyond)
	}
	r := &e.roots[n.root]
	if rest += r.cost; rest < r.floor {
		rest = r.floor
	}
	e.push(n, rest)
}

func (e *Engine) push(n node, bound float64) {
	if bound >= e.Best.Cost {
		return
	}
	index := int32(len(e.nodes))
	if last := len(e.spare) - 1; last >= 0 {
		index, e.spare = e.spare[last], e.spare[:last]
		e.nodes[index] = n
	} else {
		e.nodes = append(e.nodes, n)
	}
	if e.next != none && bound >= e.nextBound {
		e.open.Push(bound, index)
		return
	}
	if e.next != none {
		e.open.Push(e.nextBound, e.next)
	}
	e.next, e.nextBound = index, bound
}

// enter tries the goals and the links in a face.
func (e *Engine) enter(face, from int32, cone Cone) {
	if e.Watch != nil {
		e.Watch(face)
	}
	origin, cost := cone.Apex.Vec(), e.roots[from].cost
	first, end := e.Goals.In(face)
	for i := first; i < end; i++ {
		if seen, ok := cone.Clip(e.Goals.Pieces[i].Segment); ok {
			at := e.Goals.EndOn(seen, origin, e.Rate)
			e.Arrive(i, from, at, cost+float64(origin.Dist(at)*e.Rate))
		}
	}
	ends := e.Links.At(face)
	if ends == nil {
		return
	}
	reached := e.EntranceCosts(face, len(ends.Out))
	for i, link := range ends.Out {
		there := cost + float64(cone.Apex.Dist(link.Entry.At)*e.Rate)
		if there >= reached[i] || !cone.holds(link.Entry.At) {
			continue
		}
		reached[i] = there
		exit, beyond := link.Exit.At.Vec(), there+e.LinkCost(link)
		if bound := beyond + e.Heuristic.At(exit); bound < e.Best.Cost && e.mayEnter(link.Exit.Face) {
			entrance := e.addRoot(root{at: link.Entry.At.Vec(), cost: there, parent: from, edge: none, face: none})
			e.push(node{root: e.addRoot(root{at: exit, cost: beyond, parent: entrance, edge: none, face: link.Exit.Face, link: link}), edge: none}, bound)
		}
	}
}

func (e *Engine) mayEnter(face int32) bool { return !e.Mixed || e.Price(face) == e.Rate }

// keepPartial remembers a point of an interval, if none was nearer to a goal.
func (e *Engine) keepPartial(n node) {
	from, to := e.Ends(n.edge)
	at := n.interval(to.Sub(n.Apex), from.Sub(n.Apex)).Nearest(e.Heuristic.Toward)
	if rest := e.Heuristic.At(at); rest < e.Partial.Cost {
		e.Partial = search.Ending{At: at, Cost: rest, From: n.root, Goal: none}
	}
}
