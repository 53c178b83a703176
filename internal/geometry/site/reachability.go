package site

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/pool"
)

type arc struct{ from, to int32 }

// A graph lists the ends of the arcs that leave each node.
type graph struct{ starts, ends []int32 }

func newGraph(nodes int, arcs []arc) graph {
	g := graph{make([]int32, nodes+1), make([]int32, len(arcs))}
	for _, a := range arcs {
		g.starts[a.from]++
	}
	for node := range nodes {
		g.starts[node+1] += g.starts[node]
	}
	for _, a := range arcs {
		g.starts[a.from]--
		g.ends[g.starts[a.from]] = a.to
	}
	return g
}

func (g graph) onward(node int32) []int32 { return g.ends[g.starts[node]:g.starts[node+1]] }

// search goes depth first from a root through nodes not yet seen.
func (g graph) search(root int32, seen []bool, enter, leave func(node int32)) {
	type frame struct{ node, next int32 }
	var stack []frame
	visit := func(node int32) {
		if !seen[node] {
			seen[node], stack = true, append(stack, frame{node, g.starts[node]})
			enter(node)
		}
	}
	for visit(root); len(stack) > 0; {
		if top := &stack[len(stack)-1]; top.next < g.starts[top.node+1] {
			top.next++
			visit(g.ends[top.next-1])
		} else {
			leave(top.node)
			stack = stack[:len(stack)-1]
		}
	}
}

// A reachability answers which islands lead to which, in memory that is linear in
// the arcs. Strong components become the nodes of an acyclic graph, which get
// interval labels as in GRAIL (Yildirim, Chaoji and Zaki, 2010). The labels settle
// chains and trees at once; otherwise they prune a search.
type reachability struct {
	component map[int32]int32
	acyclic   graph
	labels    []label
}

// A label holds ranks in post-order. A node reaches all from subtree up to its own
// rank, and none below least or above its own.
type label struct{ least, subtree, rank int32 }

func newReachability(arcs []arc) reachability {
	r := reachability{component: map[int32]int32{}}
	numberOf := func(island int32) int32 {
		if _, known := r.component[island]; !known {
			r.component[island] = int32(len(r.component))
		}
		return r.component[island]
	}
	for i, a := range arcs {
		arcs[i] = arc{numberOf(a.from), numberOf(a.to)}
	}
	components, count := strongComponents(len(r.component), arcs)
	for island, node := range r.component {
		r.component[island] = components[node]
	}
	for i, a := range arcs {
		arcs[i] = arc{components[a.from], components[a.to]}
	}
	r.acyclic, r.labels = newGraph(int(count), slices.DeleteFunc(arcs, func(a arc) bool { return a.from == a.to })), make([]label, count)
	seen, rank := make([]bool, count), int32(0)
	for root := range count {
		r.acyclic.search(root, seen, func(node int32) { r.labels[node] = label{least: rank, subtree: rank} }, func(node int32) {
			for _, next := range r.acyclic.onward(node) {
				r.labels[node].least = min(r.labels[node].least, r.labels[next].least)
			}
			r.labels[node].rank = rank
			rank++
		})
	}
	return r
}

// strongComponents numbers them so that arcs lead only upward, by Kosaraju's method.
func strongComponents(nodes int, arcs []arc) (components []int32, count int32) {
	backward := make([]arc, len(arcs))
	for i, a := range arcs {
		backward[i] = arc{a.to, a.from}
	}
	var finished []int32
	g, seen := newGraph(nodes, arcs), make([]bool, nodes)
	for root := range int32(nodes) {
		g.search(root, seen, func(int32) {}, func(node int32) { finished = append(finished, node) })
	}
	g, seen, components = newGraph(nodes, backward), make([]bool, nodes), make([]int32, nodes)
	for _, root := range slices.Backward(finished) {
		if !seen[root] {
			g.search(root, seen, func(node int32) { components[node] = count }, func(int32) {})
			count++
		}
	}
	return components, count
}

var sets pool.Of[mesh.Set]

func (r *reachability) leads(from, to int32) bool {
	start, leaves := r.component[from]
	goal, arrives := r.component[to]
	if !leaves || !arrives {
		return false
	}
	open, want := sets.Get(), r.labels[goal]
	defer sets.Put(open)
	open.Clear()
	open.Add(start)
	for i := 0; i < len(open.List); i++ {
		node := open.List[i]
		if l := r.labels[node]; node > goal || want.rank > l.rank || want.least < l.least {
			continue
		} else if want.rank >= l.subtree {
			return true
		}
		for _, next := range r.acyclic.onward(node) {
			open.Add(next)
		}
	}
	return false
}
