package waypoint

import (
	"math"
	"slices"

	"github.com/gridless/gridless/internal/queue"
)

const none NodeID = -1

// An arc is one step from a node.
type arc struct {
	to   NodeID
	cost float64
}

// A visit is the best way to a node so far, good if it bears the current stamp.
type visit struct {
	stamp  uint32
	closed bool
	depth  int32
	parent NodeID
	cost   float64
}

// A frontier is the state of any of the searches, which differ only in which
// node it gives out next. It keeps its memory from one search to the next.
type frontier struct {
	search Search
	open   queue.Queue
	visits []visit
	stamp  uint32

	expanded, budget int
	// ranOut is set if the budget ended the search.
	ranOut bool
	// exit is the node from which the best finish so far is made, at a cost of total.
	exit  NodeID
	total float64
}

func (f *frontier) begin(search Search, nodes, budget int) {
	if len(f.visits) < nodes || f.stamp == math.MaxUint32 {
		f.visits, f.stamp = make([]visit, nodes+nodes/4), 0
	}
	if budget == 0 {
		budget = math.MaxInt
	}
	f.open.Clear()
	f.stamp++
	f.search, f.expanded, f.budget, f.ranOut, f.exit, f.total = search, 0, budget, false, none, math.Inf(1)
}

// gain is what a way must save to count as cheaper, so that rounding opens no node
// again: a sum of ten thousand steps is rounded by less.
const gain = 1 - 1e-12

// offer notes a step from a node, or from none at the start. The estimate is of
// the cost that is left after it.
func (f *frontier) offer(from NodeID, step arc, estimate float64) {
	v := visit{stamp: f.stamp, parent: from, cost: step.cost}
	if from != none {
		v.depth, v.cost = f.visits[from].depth+1, f.visits[from].cost+step.cost
	}
	if old := &f.visits[step.to]; old.stamp == f.stamp && !f.prefers(&v, old) {
		return
	}
	f.visits[step.to] = v
	key := v.cost
	switch f.search {
	case AStar:
		key += estimate
	case BreadthFirst:
		key = float64(v.depth)
	case DepthFirst:
		key = float64(queue.Limit - v.depth)
	case Greedy:
		key = estimate
	}
	f.open.Push(key, int32(step.to))
}

// prefers reports whether a new way to a node replaces the old. A* opens a node
// again if need be, as given estimates may be inconsistent.
func (f *frontier) prefers(way, old *visit) bool {
	if f.search.weighs() {
		return way.cost < old.cost*gain
	}
	return f.search == DepthFirst && !old.closed
}

// finish notes that the goal can be had from a node at some further cost, and
// reports whether that is the best so far.
func (f *frontier) finish(from NodeID, rest float64) bool {
	total := f.visits[from].cost + rest
	if f.exit != none && total >= f.total {
		return false
	}
	f.exit, f.total = from, total
	return true
}

// next returns the node to expand. It is false when the search is over.
func (f *frontier) next() (NodeID, bool) {
	for f.open.Len() > 0 && (f.exit == none || f.search.weighs()) {
		key, node := f.open.Pop()
		if f.exit != none && key >= f.total*(1-queue.Rounding) {
			break
		}
		if v := &f.visits[node]; !v.closed {
			if f.ranOut = f.expanded == f.budget; f.ranOut {
				break
			}
			v.closed = true
			f.expanded++
			return NodeID(node), true
		}
	}
	return none, false
}

// appendWay appends the nodes from the start to one that was offered.
func (f *frontier) appendWay(dst []NodeID, last NodeID) []NodeID {
	first := len(dst)
	for ; last != none; last = f.visits[last].parent {
		dst = append(dst, last)
	}
	slices.Reverse(dst[first:])
	return dst
}
